//! Undoes what a terminal or an editor did to every line of a file: wrapping, and tabs for spaces.

use super::decode::Line;

/// How much of a file is looked at.
pub const SAMPLE_BYTES: u64 = 64 << 10;
/// No terminal is narrower.
const NARROWEST: usize = 60;

#[derive(Debug, Default)]
pub struct Layout {
    /// The column at which lines were broken.
    wrapped_at: Option<usize>,
    /// How many spaces a tab at the start of a line stands for.
    tab: usize,
    /// A line that reaches that column, and its number, while the next may be more of it.
    held: Option<(Vec<u8>, u32)>,
}

fn columns(line: &[u8]) -> usize {
    String::from_utf8_lossy(line).chars().count()
}

/// Whether a line starts where only the rest of a broken one does.
fn is_rest(line: &[u8]) -> bool {
    const STARTS: [&str; 9] =
        ["  ", "\t", "- ", "---", "```", "kind: ", "apiVersion: ", "metadata:", "status:"];
    !line.is_empty() && !STARTS.iter().any(|start| line.starts_with(start.as_bytes()))
}

impl Layout {
    pub fn of(sample: &[u8]) -> Self {
        let lines: Vec<_> = sample
            .split(|byte| *byte == b'\n')
            .map(|it| it.strip_suffix(b"\r").unwrap_or(it))
            .collect();
        let widest = lines.iter().map(|it| columns(it)).max().unwrap_or(0);
        let is_broken = |pair: &&[&[u8]]| {
            pair[0].starts_with(b"  ") && is_rest(pair[1]) && columns(pair[0]) == widest
        };
        let is_wrapped = widest >= NARROWEST && lines.windows(2).filter(is_broken).count() >= 2;
        // Spaces that are left beside tabs are too few to make one.
        let tabbed = lines.iter().filter(|it| it.starts_with(b"\t"));
        let spaces = |line: &[u8]| {
            line.iter().skip_while(|it| **it == b'\t').take_while(|it| **it == b' ').count()
        };
        let most = tabbed.map(|it| spaces(it)).max().unwrap_or(0);
        Self {
            wrapped_at: is_wrapped.then_some(widest),
            tab: (most + 1).next_power_of_two().clamp(2, 8),
            held: None,
        }
    }

    /// Whether each line is handed on as it comes.
    pub fn is_unwrapped(&self) -> bool {
        self.wrapped_at.is_none()
    }

    /// Hands `each` the lines as they were written.
    #[inline]
    pub fn push<E>(
        &mut self,
        line: Line<'_>,
        each: &mut impl FnMut(Line<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(width) = self.wrapped_at else { return self.pass(line, each) };
        if !is_rest(line.bytes) || !line.ends {
            self.finish(each)?;
        }
        if !line.starts || !line.ends {
            return self.pass(line, each);
        }
        let (held, _) = self.held.get_or_insert((Vec::new(), line.number));
        held.extend_from_slice(line.bytes);
        let goes_on = columns(line.bytes) == width && held.len() <= super::error::OBJECT_BYTES;
        if goes_on { Ok(()) } else { self.finish(each) }
    }

    pub fn finish<E>(&mut self, each: &mut impl FnMut(Line<'_>) -> Result<(), E>) -> Result<(), E> {
        let Some((bytes, number)) = self.held.take() else { return Ok(()) };
        self.pass(
            Line { bytes: &bytes, number, starts: true, ends: true, may_have_escapes: true },
            each,
        )
    }

    #[inline]
    fn pass<E>(
        &self,
        line: Line<'_>,
        each: &mut impl FnMut(Line<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        if !line.starts || line.bytes.first() != Some(&b'\t') {
            return each(line);
        }
        let tabs = line.bytes.iter().take_while(|it| **it == b'\t').count();
        each(Line { bytes: &[&b" ".repeat(tabs * self.tab), &line.bytes[tabs..]].concat(), ..line })
    }
}
