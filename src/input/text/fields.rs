//! The `Key:  value` lines of describe text, as a tree by their indentation.

/// What stands before a line that only goes on with a message.
pub const CONTINUED: &str = "\u{e000}";

#[derive(Debug, Clone, Copy)]
pub struct Line<'t> {
    pub number: u32,
    pub indent: usize,
    pub text: &'t str,
}

/// A line, and the lines that are indented below it.
#[derive(Debug, Clone, Copy)]
pub struct Field<'t> {
    /// Empty if the line has none.
    pub key: &'t str,
    pub value: &'t str,

    pub body: &'t [Line<'t>],
}

pub fn key_of(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_key = key.starts_with(|c: char| c.is_ascii_alphanumeric())
        && key.len() < 100
        && key.chars().all(|c| c.is_ascii_alphanumeric() || " -_./".contains(c))
        && (value.is_empty() || value.starts_with([' ', '\t']));
    is_key.then(|| (key, value.trim()))
}

pub fn lines(text: &str) -> Vec<Line<'_>> {
    let each = (0..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
    let mut lines: Vec<_> = each
        .map(|(number, text)| match text.strip_prefix(CONTINUED) {
            Some(text) => Line { number, indent: usize::MAX, text },
            None => {
                let blanks = text.chars().take_while(|c| c.is_whitespace());
                Line {
                    number,
                    indent: blanks.map(|c| if c == '\t' { 8 } else { 1 }).sum(),
                    text: text.trim(),
                }
            }
        })
        .collect();
    // A selection often starts at the first letter, and so loses the indentation of one line.
    if let [first, second, ..] = &mut lines[..]
        && second.indent != usize::MAX
        && key_of(first.text).is_some_and(|(key, value)| {
            !value.is_empty() && !["State", "Last State", "Labels", "Annotations"].contains(&key)
        })
    {
        first.indent = first.indent.max(second.indent);
    }
    lines
}

pub fn fields<'t>(mut lines: &'t [Line<'t>]) -> impl Iterator<Item = Field<'t>> + Clone {
    std::iter::from_fn(move || {
        let (head, rest) = lines.split_first()?;
        let (body, after) =
            rest.split_at(rest.iter().take_while(|it| it.indent > head.indent).count());
        lines = after;
        let (key, value) = key_of(head.text).unwrap_or(("", head.text));
        let value = if ["<none>", "<nil>", "<unset>"].contains(&value) { "" } else { value };
        Some(Field { key, value, body })
    })
}

impl<'t> Field<'t> {
    /// The field that has all of `lines` below it.
    pub fn root(lines: &'t [Line<'t>]) -> Self {
        Self { key: "", value: "", body: lines }
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        fields(self.body)
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.children().find(|it| it.key == key)
    }

    /// The value of a child, or the empty text.
    pub fn value_of(self, key: &str) -> &'t str {
        self.get(key).map_or("", |it| it.value)
    }

    /// Its value and each line below it.
    pub fn entries(self) -> impl Iterator<Item = &'t str> {
        std::iter::once(self.value)
            .chain(self.body.iter().map(|it| it.text))
            .filter(|it| !it.is_empty())
    }

    pub fn text(self) -> String {
        self.entries().collect::<Vec<_>>().join("\n")
    }
}
