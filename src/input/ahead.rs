//! Takes the inside of an object in one step, since nearly every line of a dump is such a line.

use super::decode::leading_spaces;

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
        let (length, lines) = self.deeper(indent, |body| bodies.extend_from_slice(body));
        let rest = &self.bytes[length..];
        let fits = lines > 0 && leading_spaces(rest) == indent && rest.get(indent) == Some(&b'}');
        if fits {
            (self.taken, self.lines) = (length, lines);
        }
        fits
    }

    /// The length and the number of those lines. `each` gets them without their indentation.
    fn deeper(&self, indent: usize, mut each: impl FnMut(&[u8])) -> (usize, u32) {
        let (mut start, mut lines) = (0, 0);
        for end in memchr::memchr_iter(b'\n', self.bytes) {
            let spaces = leading_spaces(&self.bytes[start..]);
            if spaces <= indent.max(1) {
                break;
            }
            each(&self.bytes[start + spaces..=end]);
            (start, lines) = (end + 1, lines + 1);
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
    use super::*;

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
