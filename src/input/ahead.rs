//! Takes the inside of an object in one step, since nearly every line of a dump is such a line.

use std::ops::Range;

use wide::u8x16;

use super::decode::leading_spaces;

/// Lines are so short that a call to search or copy each one costs more than a whole block does.
const BLOCK: usize = 64;

/// A bit for each line feed, the first byte's lowest.
fn line_ends(block: &[u8; BLOCK]) -> u64 {
    let bits = |part: &[u8; 16]| u8x16::from(*part).simd_eq(u8x16::splat(b'\n')).to_bitmask();
    block.as_chunks().0.iter().rev().fold(0, |all, part| all << 16 | u64::from(bits(part)))
}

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

    /// Takes the whole lines that are indented by more than `indent` and by at least two spaces.
    pub fn take_deeper(&mut self, indent: usize) -> Option<&'a [u8]> {
        (self.taken, self.lines) = self.deeper(indent, |_| {});
        (self.lines > 0).then_some(&self.bytes[..self.taken])
    }

    /// Takes the same lines if a closing brace at `indent` follows them, and puts them into
    /// `bodies` without their indentation, which is a third of a JSON dump.
    pub fn take_braced(&mut self, indent: usize, bodies: &mut Vec<u8>) -> bool {
        bodies.clear();
        let (length, lines) =
            self.deeper(indent, |body| match self.bytes[body.start..].first_chunk::<BLOCK>() {
                Some(block) if body.len() <= BLOCK => {
                    let length = bodies.len() + body.len();
                    bodies.extend_from_slice(block);
                    bodies.truncate(length);
                }
                _ => bodies.extend_from_slice(&self.bytes[body]),
            });
        let rest = &self.bytes[length..];
        let fits = lines > 0 && leading_spaces(rest) == indent && rest.get(indent) == Some(&b'}');
        if fits {
            (self.taken, self.lines) = (length, lines);
        }
        fits
    }

    /// The length and the number of those lines. `each` gets where they are, less indentation.
    fn deeper(&self, indent: usize, mut each: impl FnMut(Range<usize>)) -> (usize, u32) {
        let (mut start, mut lines) = (0, 0);
        let (blocks, rest) = self.bytes.as_chunks();
        let mut last = [0; BLOCK];
        last[..rest.len()].copy_from_slice(rest);
        for (number, block) in blocks.iter().chain([&last]).enumerate() {
            let mut ends = line_ends(block);
            while ends != 0 {
                let spaces = leading_spaces(&self.bytes[start..]);
                if spaces <= indent.max(1) {
                    return (start, lines);
                }
                let end = number * BLOCK + ends.trailing_zeros() as usize + 1;
                each(start + spaces..end);
                (start, lines, ends) = (end, lines + 1, ends & (ends - 1));
            }
        }
        (start, lines)
    }

    pub fn bytes_taken(&self) -> usize {
        self.taken
    }

    pub fn lines_taken(&self) -> u32 {
        self.lines
    }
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
            let lines: String = text.split_inclusive('\n').take_while(is_deep).collect();
            let run = Ahead::new(text.as_bytes()).take_deeper(spaces - 1);
            prop_assert_eq!(run.unwrap_or_default(), lines.as_bytes());
        }
    }

    #[test]
    fn only_whole_deeper_lines_are_taken() {
        for rest in ["  d\n    e\n", "\n    e\n", "    e"] {
            let text = format!("   a\n     b\n{rest}");
            let mut ahead = Ahead::new(text.as_bytes());
            assert_eq!(ahead.take_deeper(2), Some(&b"   a\n     b\n"[..]));
            assert_eq!((ahead.bytes_taken(), ahead.lines_taken()), (12, 2));
        }
        assert_eq!(Ahead::new(b" a\n").take_deeper(0), None);
    }

    #[test]
    fn lines_and_indentation_may_end_anywhere_in_a_block() {
        for spaces in 3..140 {
            let bodies: String = (1..140).map(|length| "x".repeat(length) + "\n").collect();
            let inside: String =
                bodies.split_inclusive('\n').map(|it| " ".repeat(spaces) + it).collect();
            let text = format!("{inside}  }}\n");
            let (mut ahead, mut taken) = (Ahead::new(text.as_bytes()), Vec::new());
            assert!(ahead.take_braced(2, &mut taken));
            assert_eq!(String::from_utf8(taken).unwrap(), bodies);
            assert_eq!((ahead.bytes_taken(), ahead.lines_taken()), (inside.len(), 139));
        }
    }

    #[test]
    fn the_inside_of_braces_is_taken_only_up_to_their_end() {
        let (mut ahead, mut bodies) = (Ahead::new(b"    a\n      b\n  },\n"), b"old".to_vec());
        assert!(ahead.take_braced(2, &mut bodies));
        assert_eq!((&bodies[..], ahead.bytes_taken()), (&b"a\nb\n"[..], 14));
        for text in ["    a\n", "    a\n }\n", "    a\n  {\n", "  }\n"] {
            let mut ahead = Ahead::new(text.as_bytes());
            assert!(!ahead.take_braced(2, &mut bodies) && ahead.bytes_taken() == 0, "{text:?}");
        }
    }
}
