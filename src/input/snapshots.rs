//! Cuts a stream that stays open into snapshots, each as soon as its last line is there.

use std::io::{self, BufRead, BufReader, Read};

/// The bytes of one snapshot, and the number of its first line.
pub type Snapshot = (Vec<u8>, u64);

pub struct Snapshots<'r> {
    reader: Box<dyn BufRead + 'r>,
    most_bytes: u64,
    /// A line that has turned out to start the next snapshot.
    held: Vec<u8>,
    lines: u64,
}

/// How far a snapshot has come.
#[derive(Default)]
struct Progress {
    /// How many brackets are open, in JSON.
    depth: usize,
    has_object: bool,
    /// Whether `kind: List` has come after `items:`, so that only the List's metadata is left.
    is_past_items: bool,
    has_items: bool,
}

impl Progress {
    /// Whether `line` starts another snapshot, although this one has not ended.
    fn breaks_before(&self, line: &[u8]) -> bool {
        self.has_object
            && (line.starts_with(b"apiVersion:")
                || line == b"{"
                || line.starts_with(b"{\"apiVersion"))
    }

    /// Takes a line, and returns whether it is the last.
    fn ends_with(&mut self, line: &[u8]) -> bool {
        if self.depth > 0 || line.starts_with(b"{") {
            self.has_object = true;
            self.count_brackets(line);
            return self.depth == 0;
        }
        self.has_object |= line.starts_with(b"apiVersion:");
        self.has_items |= line.starts_with(b"items:");
        self.is_past_items |= self.has_items && line.starts_with(b"kind:");
        (self.is_past_items && (line.starts_with(b"  resourceVersion:") || line == b"metadata: {}"))
            || (self.has_object && matches!(line, b"---" | b"..."))
    }

    fn count_brackets(&mut self, line: &[u8]) {
        let (mut is_quoted, mut is_escaped) = (false, false);
        for byte in line {
            match byte {
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = true,
                b'"' => is_quoted = !is_quoted,
                b'{' if !is_quoted => self.depth += 1,
                b'}' if !is_quoted => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
    }
}

impl<'r> Snapshots<'r> {
    pub fn new(stream: impl Read + 'r, most_bytes: u64) -> Self {
        let text = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .utf8_passthru(true)
            .build(stream);
        Self { reader: Box::new(BufReader::new(text)), most_bytes, held: Vec::new(), lines: 0 }
    }

    /// The next snapshot, or `None` at the end of the stream.
    pub fn next(&mut self) -> io::Result<Option<Snapshot>> {
        let (mut progress, mut bytes) = (Progress::default(), Vec::new());
        let mut first = self.lines;
        loop {
            let mut line = std::mem::take(&mut self.held);
            let room = self.most_bytes.saturating_sub(bytes.len() as u64);
            if line.is_empty() {
                match (&mut self.reader).take(room).read_until(b'\n', &mut line)? {
                    0 if room == 0 => {
                        return Err(io::Error::other(super::error::Limit::Size(self.most_bytes)));
                    }
                    0 => return Ok((!bytes.is_empty()).then_some((bytes, first))),
                    _ => self.lines += 1,
                }
            }
            let text = line.trim_ascii_end();
            if progress.breaks_before(text) {
                self.held = line;
                return Ok(Some((bytes, first)));
            }
            if bytes.is_empty() {
                // What is left of the snapshot before, such as the `selfLink` of an older List.
                if matches!(text, b"" | b"---" | b"...") || text.starts_with(b"  selfLink:") {
                    continue;
                }
                first = self.lines;
            }
            bytes.extend_from_slice(&line);
            if progress.ends_with(text) {
                return Ok(Some((bytes, first)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pipe that stays open: reading past its text would block.
    struct Open;

    impl Read for Open {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }

    #[test]
    fn a_snapshot_ends_with_its_last_line() {
        let yaml = "apiVersion: v1\r\nitems:\r\n- kind: Pod\r\n  resourceVersion: x\r\nkind: \
                    List\r\nmetadata:\r\n  resourceVersion: \"\"\r\n";
        let parts = [
            "{\n  \"a\": \"\\\"}\"\n}\n",
            "{\"apiVersion\":{}}\n",
            yaml,
            "{\n  \"cut\": [\n",
            yaml,
        ];
        let text = parts.concat();
        let mut snapshots = Snapshots::new(text.as_bytes().chain(Open), 1000);
        for (part, line) in parts.iter().zip([1, 4, 5, 12, 14]) {
            assert_eq!(snapshots.next().unwrap(), Some((part.as_bytes().to_vec(), line)));
        }
    }

    #[test]
    fn a_snapshot_without_an_end_is_refused() {
        assert!(Snapshots::new(io::repeat(b'x'), 1000).next().is_err());
    }
}
