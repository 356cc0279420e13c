//! A prefix that a CI system or a log viewer has put on every line, whatever it is.

use crate::pattern::pattern;

/// A prefix of lines. Its digits may differ from line to line, as those of a time do.
#[derive(Debug)]
pub struct Prefix(Vec<u8>);

impl Prefix {
    /// What stands before the first line of kubectl's output, if this may be such a line.
    pub fn before_start(line: &[u8]) -> Option<Self> {
        let start = pattern!(
            r"^(.{1,300}?)(?:apiVersion: \S+|\{|Name: {2,}\S+|NAME(?:SPACE)? {2,}[A-Z][-A-Z() ]*",
            r"|LAST SEEN {2,}[A-Z ]*)\s*$",
        );
        let may_start =
            line.len() < 1000 && pattern!(r"apiVersion: |\{\s*$|Name: |NAME|LAST SEEN").fits(line);
        if !may_start {
            return None;
        }
        let [prefix] = start.groups(str::from_utf8(line).ok()?)?;
        // Indentation, the dash of an item and the marks of a diff are a part of the text.
        let is_own = prefix.chars().all(|c| c.is_whitespace() || "-+".contains(c));
        (!is_own).then(|| Self(prefix.into()))
    }

    /// True if the next line has the prefix too. A manifest that is commented out stays a comment.
    pub fn goes_on_in(&self, next: &[u8]) -> bool {
        let is_comment = self.0.iter().all(|byte| b"# \t".contains(byte));
        self.strip(next).is_some_and(|rest| {
            !rest.is_empty()
                && (!is_comment || pattern!(r#"^(?:items:|\s+"apiVersion")"#).fits(rest))
        })
    }

    /// The line without the prefix. A line that is otherwise blank may have lost its last spaces.
    pub fn strip<'l>(&self, mut line: &'l [u8]) -> Option<&'l [u8]> {
        let digits = |bytes: &[u8]| bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let mut prefix = &self.0[..];
        while let Some(first) = prefix.first() {
            let (own, theirs) = match (digits(prefix), digits(line)) {
                _ if line.is_empty() => return prefix.trim_ascii().is_empty().then_some(line),
                (own @ 1.., theirs @ 1..) => (own, theirs),
                _ if line.first() == Some(first) => (1, 1),
                _ => return None,
            };
            (prefix, line) = (&prefix[own..], &line[theirs..]);
        }
        Some(line)
    }
}
