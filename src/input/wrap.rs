//! Tells which lines a terminal may have broken at its right edge.

/// The narrowest terminal that kdiag expects.
const NARROWEST: usize = 60;

/// The widths of the lines that have been read so far.
#[derive(Debug, Clone, Copy, Default)]
pub struct Widths {
    last: usize,
    widest: usize,
}

impl Widths {
    pub fn of(text: &str) -> Self {
        let mut widths = Self::default();
        text.lines().for_each(|line| widths.measure(line.as_bytes()));
        widths
    }

    /// Takes the next line, without its line break.
    pub fn measure(&mut self, line: &[u8]) {
        self.last = width(line);
        self.widest = self.widest.max(self.last);
    }

    /// The width of the terminal, if the text can have come from one that breaks lines.
    pub fn terminal(self) -> Option<usize> {
        (self.widest >= NARROWEST).then_some(self.widest)
    }

    /// Whether the last line reaches the edge, so that the next one may be its rest.
    pub fn last_is_full(self) -> bool {
        self.terminal() == Some(self.last)
    }

    pub fn is_full(self, line: &str) -> bool {
        self.terminal() == Some(width(line.as_bytes()))
    }
}

/// Whether a line of this many bytes is long enough for some terminal to have broken it.
pub fn may_be_full(bytes: usize) -> bool {
    bytes >= NARROWEST
}

/// How many columns a terminal gives a line.
fn width(line: &[u8]) -> usize {
    line.iter().filter(|byte| **byte & 0xc0 != 0x80).count()
}
