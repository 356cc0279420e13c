//! No input may make kdiag panic or hang, and how a pipe splits it may not change the result.

#![no_main]

use std::io::{self, Read};

use kdiag::Reader;

/// Keeps a compression bomb from taking the fuzzer's time.
const MAX_SIZE: u64 = 1 << 20;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let whole = outcome(data);
    // Where a damaged gzip stream is given up does depend on the size of the reads.
    if !data.windows(2).any(|pair| pair == [0x1f, 0x8b]) {
        assert_eq!(whole, outcome(Trickle(data)));
    }
});

fn outcome(input: impl Read) -> String {
    let mut reader = Reader::with_max_size(MAX_SIZE);
    match reader.read("input", input).and_then(|()| reader.finish()) {
        Ok(dump) => {
            let report = kdiag::analyze(&dump, &kdiag::Options::default());
            format!("{dump:?} {:?}", report.write(kdiag::Format::Text, io::sink()))
        }
        Err(error) => error.to_string(),
    }
}

/// Delivers a few bytes at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, to: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(61).read(to)
    }
}
