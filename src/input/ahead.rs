//! Takes the inside of an object in one step, since nearly every line of a dump is such a line.

use super::decode::leading_spaces;

/// How many bytes are tested at once.
const BLOCK: usize = 32;
/// The test costs a step for each column, and no tool indents an item further.
const DEEPEST: usize = 16;

/// What has been read past the current line. It has no carriage return and no escape sequence.
#[derive(Debug, Default)]
pub struct Ahead<'a> {
    bytes: &'a [u8],
    taken: usize,
    lines: u32,
}

impl<'a> Ahead<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, taken: 0, lines: 0 }
    }

    /// Takes the lines that are indented by more than `indent` and by at least two spaces, if the
    /// line after them starts with `next` at `indent`. An empty `next` fits whatever follows.
    pub fn take_deeper(&mut self, indent: usize, next: &[u8]) -> Option<&'a [u8]> {
        (indent <= DEEPEST).then_some(())?;
        let (run, rest) = self.bytes.split_at(run_length(self.bytes, (indent + 1).max(2)));
        let fits =
            next.is_empty() || (leading_spaces(rest) == indent && rest[indent..].starts_with(next));
        (fits && !run.is_empty()).then(|| {
            self.taken = run.len();
            self.lines = memchr::memchr_iter(b'\n', run).count() as u32;
            run
        })
    }

    pub fn bytes_taken(&self) -> usize {
        self.taken
    }

    pub fn lines_taken(&self) -> u32 {
        self.lines
    }
}

/// The length of the whole lines at the start of `bytes` that each start with `spaces` spaces.
fn run_length(bytes: &[u8], spaces: usize) -> usize {
    if leading_spaces(bytes) < spaces {
        return 0;
    }
    let mut from = 0;
    while bytes.get(from..from + BLOCK + spaces).is_some_and(|it| !has_shallow_line(it)) {
        from += BLOCK;
    }
    let starts = memchr::memchr_iter(b'\n', &bytes[from..]).map(|at| from + at + 1);
    let shallow = starts.into_iter().find(|at| leading_spaces(&bytes[*at..]) < spaces);
    shallow.or_else(|| memchr::memrchr(b'\n', bytes).map(|at| at + 1)).unwrap_or(0)
}

/// Whether a line feed in the first block lacks as many spaces after it as there are further bytes.
/// It has no early exit, so that the compiler can vectorise it.
#[inline]
fn has_shallow_line(bytes: &[u8]) -> bool {
    let mut others = [0; BLOCK];
    for shifted in bytes.array_windows::<BLOCK>().skip(1) {
        others.iter_mut().zip(shifted).for_each(|(other, byte)| *other |= byte ^ b' ');
    }
    let ends =
        others.iter().zip(bytes).map(|(other, byte)| if *byte == b'\n' { *other } else { 0 });
    ends.fold(0, |found, other| found | other) != 0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::input::tests::seeded(256))]

        #[test]
        fn a_run_is_what_one_line_at_a_time_gives(
            text in "( {3,9}[a ]{0,40}\n){0,12}[a \n]{0,60}",
            spaces in 2_usize..6,
        ) {
            let is_deep = |it: &&str| it.starts_with(&" ".repeat(spaces)) && it.ends_with('\n');
            let lines = text.split_inclusive('\n').take_while(is_deep);
            let length: usize = lines.map(str::len).sum();
            prop_assert_eq!(run_length(text.as_bytes(), spaces), length);
        }
    }
}
