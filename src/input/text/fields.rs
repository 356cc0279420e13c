//! The `Key:  value` lines of describe text, as a tree by their indentation.

use serde_json::Value;

use crate::pattern::pattern;

/// Marks a line that only continues a message.
pub const CONTINUED: &str = "\u{e000}";

#[derive(Clone, Copy)]
pub struct DescribeLine<'t> {
    pub number: u32,
    pub indent: usize,
    pub text: &'t str,
}

/// A line, and the lines that are indented below it.
#[derive(Clone, Copy, Default)]
pub struct Field<'t> {
    /// Empty if the line has no key.
    pub key: &'t str,
    pub value: &'t str,
    pub body: &'t [DescribeLine<'t>],
}

pub fn key_of(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_key = key.len() < 100 && pattern!(r"^[[:alnum:]][-\w ./]*:(?:[ \t]|$)").fits(line);
    is_key.then(|| (key, value.trim()))
}

pub fn lines(text: &str) -> Vec<DescribeLine<'_>> {
    let each = (0..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
    let each = each.map(|(number, text)| {
        let blanks = text.chars().take_while(|c| c.is_whitespace());
        let indent = blanks.map(|c| if c == '\t' { 8 } else { 1 }).sum();
        let (indent, text) =
            text.strip_prefix(CONTINUED).map_or((indent, text.trim()), |it| (usize::MAX, it));
        DescribeLine { number, indent, text }
    });
    let mut lines: Vec<_> = each.collect();
    // A selection often starts at the first letter, and so loses the indentation of one line.
    if let [first, second, ..] = &mut lines[..]
        && second.indent != usize::MAX
        && let Some((key, value)) = key_of(first.text)
        && !(value.is_empty() || ["State", "Last State", "Labels", "Annotations"].contains(&key))
    {
        first.indent = first.indent.max(second.indent);
    }
    lines
}

impl<'t> Field<'t> {
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let mut lines = self.body;
        std::iter::from_fn(move || {
            let head = lines.split_off_first()?;
            let body = lines
                .split_off(..lines.iter().take_while(|line| line.indent > head.indent).count())?;
            let (key, value) = key_of(head.text).unwrap_or(("", head.text));
            let value = if ["<none>", "<nil>", "<unset>"].contains(&value) { "" } else { value };
            Some(Field { key, value, body })
        })
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.children().find(|field| field.key == key)
    }

    pub fn has(self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The child with this key, or an empty field.
    pub fn part(self, key: &str) -> Self {
        self.get(key).unwrap_or_default()
    }

    pub fn value_of(self, key: &str) -> &'t str {
        self.part(key).value
    }

    /// The field's value, and each line below it.
    pub fn entries(self) -> impl Iterator<Item = &'t str> {
        [self.value]
            .into_iter()
            .chain(self.body.iter().map(|line| line.text))
            .filter(|it| !it.is_empty())
    }

    pub fn text(self) -> String {
        self.entries().collect::<Vec<_>>().join("\n")
    }

    /// Each line below the field, with its number. The lines that continue a message are joined to
    /// it.
    pub fn rows(self) -> impl Iterator<Item = (u32, String)> {
        let rows = self.body.chunk_by(|_, next| next.indent == usize::MAX);
        rows.map(|body| (body[0].number, Self { body, ..Self::default() }.text()))
    }

    /// The field's entries of the form `key=value`, as a mapping.
    pub fn pairs(self) -> Value {
        self.entries().filter_map(|it| it.split_once('=')).collect()
    }
}
