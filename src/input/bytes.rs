//! Searches within one line, eight bytes at a time.
//!
//! A dump has millions of short lines. On those, a loop over bytes is slow, and `memchr` spends
//! longer on its call than on its search.

const fn splat(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// The offset of the first byte that is one of `wanted`.
#[inline(always)]
pub fn find<const N: usize>(bytes: &[u8], wanted: [u8; N]) -> Option<usize> {
    let Some(last) = bytes.last_chunk() else {
        return bytes.iter().position(|byte| wanted.iter().any(|wanted| wanted == byte));
    };
    for (index, word) in bytes.as_chunks().0.iter().enumerate() {
        if let Some(at) = find_in_word(word, wanted) {
            return Some(index * 8 + at);
        }
    }
    find_in_word(last, wanted).map(|at| bytes.len() - 8 + at)
}

#[inline(always)]
fn find_in_word<const N: usize>(word: &[u8; 8], wanted: [u8; N]) -> Option<usize> {
    let mut marks = 0;
    for byte in wanted {
        // Subtracting one from a zero byte sets its high bit. Only later bytes can be marked wrongly.
        let zeroed = u64::from_le_bytes(*word) ^ splat(byte);
        marks |= zeroed.wrapping_sub(splat(1)) & !zeroed & splat(0x80);
    }
    (marks != 0).then_some(marks.trailing_zeros() as usize / 8)
}

/// How many spaces the bytes start with.
#[inline(always)]
pub fn spaces(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks();
    for (index, word) in words.iter().enumerate() {
        let others = u64::from_le_bytes(*word) ^ splat(b' ');
        if others != 0 {
            return index * 8 + others.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + rest.iter().take_while(|byte| **byte == b' ').count()
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, sample::select};

    use super::*;
    use crate::input::tests::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn words_give_what_bytes_give(indent in 0..30_usize, rest in vec(select(&b" !9:;\n\0\x80\xba"[..]), 0..20)) {
            let bytes = [vec![b' '; indent], rest].concat();
            prop_assert_eq!(find(&bytes, *b":\n"), bytes.iter().position(|byte| b":\n".contains(byte)));
            prop_assert_eq!(spaces(&bytes), bytes.iter().take_while(|byte| **byte == b' ').count());
        }
    }
}
