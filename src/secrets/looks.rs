//! Finds the tokens that look generated, wherever they stand.

use std::ops::Range;

use super::Names;
use crate::pattern::pattern;

/// For each letter, the letters that often follow it in English words. Nearly every pair of a word
/// is among these, and less than half of the pairs of a random text.
const FOLLOWERS: [&str; 26] = [
    "abcdfgiklmnprstuvwxy",
    "abceijlorsuy",
    "acehiklmorstuy",
    "abdeilorstu",
    "abcdefgiklmnopqrstuvwxy",
    "aefilorstu",
    "aceghilnorsu",
    "aeiort",
    "abcdefglmnoprstvxz",
    "eu",
    "eils",
    "acdeilnopstuy",
    "abdeimopstu",
    "acdefgiklnopstuv",
    "abcdfgiklmnoprstuvw",
    "adehiloprstuy",
    "u",
    "acdefgiklmnoprstuvwy",
    "acefghiklmnoprstuy",
    "acdefhilmnoprstuwy",
    "abcdefgilmnprst",
    "aeio",
    "aehinors",
    "ceipt",
    "einpst",
    "e",
];

pub const SHORTEST: usize = 10;
/// Kubernetes puts ten characters in a pod's name, and a short ID has twelve hexadecimal digits.
const SHORTEST_IN_ONE_CASE: usize = 12;
const SHORTEST_LIKE_AN_ID: usize = 16;
/// The marks that the two alphabets of base 64 have besides letters and digits.
const JOINTS: &[u8] = b"+/_-";
/// How much text on each side of a token can show what it is.
const CONTEXT: usize = 200;

/// The places of the generated tokens in `text`, in order.
pub fn generated_tokens(text: &[u8], names: &Names) -> Vec<Range<usize>> {
    let (mut tokens, mut at, mut judged) = (Vec::<Range<usize>>::new(), 0, 0);
    while at < text.len() {
        let piece = at..at + length_of_piece(text[at..].iter());
        at = piece.end + 1;
        let is_generated = looks_generated(text, &piece);
        // The marks of base 64 can cut a token into pieces that are each too short to tell.
        let may_be_part = || piece.start >= judged && is_odd_part(&text[piece.clone()]);
        if !(is_generated || may_be_part()) || is_spared(text, &piece, names) {
            continue;
        }
        let token = whole_token(text, piece, tokens.last().map_or(0, |last| last.end));
        judged = token.end;
        if is_generated || is_odd_run(&text[token.clone()]) {
            at = token.end + 1;
            tokens.push(token);
        }
    }
    tokens
}

fn has_both_cases(piece: &[u8]) -> bool {
    piece.iter().any(u8::is_ascii_lowercase) && piece.iter().any(u8::is_ascii_uppercase)
}

fn is_odd_part(piece: &[u8]) -> bool {
    piece.len() > 3 && has_both_cases(piece) && odd_pairs(piece) >= 3.max(piece.len() / 2)
}

fn is_odd_run(run: &[u8]) -> bool {
    let odd: usize = run.split(|byte| JOINTS.contains(byte)).map(odd_pairs).sum();
    run.len() >= 2 * SHORTEST && odd >= 2 + run.len() / 3
}

/// A piece is a run of letters, digits and the marks that generators of passwords add.
fn length_of_piece<'t>(bytes: impl Iterator<Item = &'t u8>) -> usize {
    let is_mark = |byte: u8| matches!(byte, b'!' | b'#' | b'$' | b'^' | b'*' | b'~');
    bytes.take_while(|byte| byte.is_ascii_alphanumeric() || is_mark(**byte)).count()
}

/// How many neighbours in a piece would not stand side by side in a word or a number.
fn odd_pairs(piece: &[u8]) -> usize {
    let is_usual = |first: u8, second: u8| {
        if !first.is_ascii_alphabetic() || !second.is_ascii_alphabetic() {
            return first == second || first.is_ascii_digit() && second.is_ascii_digit();
        }
        let followers = FOLLOWERS[usize::from(first.to_ascii_lowercase() - b'a')].as_bytes();
        let starts_a_word = first.is_ascii_lowercase() && second.is_ascii_uppercase();
        !starts_a_word && followers.contains(&second.to_ascii_lowercase())
    };
    piece.windows(2).filter(|pair| !is_usual(pair[0], pair[1])).count()
}

fn looks_generated(text: &[u8], place: &Range<usize>) -> bool {
    let piece = &text[place.clone()];
    if piece.len() < SHORTEST || !piece.iter().any(u8::is_ascii_alphabetic) {
        return false;
    }
    if has_both_cases(piece) {
        // Each word of a name in camel case adds one odd pair.
        return odd_pairs(piece) >= 3 + piece.len() / 4;
    }
    if piece.iter().all(u8::is_ascii_hexdigit) {
        return piece.len() >= SHORTEST_LIKE_AN_ID && piece.iter().any(u8::is_ascii_digit);
    }
    let is_suffix = text[..place.start].ends_with(b"-");
    let shortest = if is_suffix { SHORTEST_LIKE_AN_ID } else { SHORTEST_IN_ONE_CASE };
    piece.len() >= shortest && odd_pairs(piece) >= 2 + piece.len() / 4
}

/// True for a digest, an address in memory, a symbol, a name in the dump, and a part of a host, a
/// file's path or an image.
fn is_spared(text: &[u8], place: &Range<usize>, names: &Names) -> bool {
    let piece = &text[place.clone()];
    let before = &text[place.start.saturating_sub(CONTEXT)..place.start];
    let after = &text[place.end..text.len().min(place.end + CONTEXT)];
    if before.ends_with(b"sha256:") || piece.len() <= 18 && piece.starts_with(b"0x") {
        return true;
    }
    let is_break = |byte: &u8| byte.is_ascii_whitespace() || b"\"'`()[]{}<>,;=|\\".contains(byte);
    let head = before.rsplit(is_break).next().unwrap_or_default();
    let tail = after.split(is_break).next().unwrap_or_default();
    let word = [head, piece, tail].concat();
    let line = before.rsplit(|byte| *byte == b'\n').next().unwrap_or_default();
    let is_digest = piece.iter().all(u8::is_ascii_hexdigit)
        && pattern!(
            r"(?i)\b(?:sha-?\d*(?:sum)?|md5|digest|checksum|commit|built from)\b[^=&]*=?.?$",
            r#"|\b(?:sandbox|container|revision|version)(?: ?id)?[ :="\\/]*$"#,
        )
        .fits(line);
    let is_place = pattern!(
        // A file, a place in a store, or a symbol of C++.
        r"^(?:/(?:app|data|etc|go|home|mnt|models?|nix|opt|proc|root|run|srv|sys|tmp|usr|var",
        r"|workspace)/|(?:s3a?|gs|pvc|hf|oci|file|hdfs|runs|models):/|_Z)[^?]*$",
        // An image, and its address in a registry.
        r"|^(?:[a-z0-9][a-z0-9.-]*(?::\d+)?(?:/[a-z0-9._-]+)+(?::[\w.-]+)?",
        r"|[a-z0-9._-]+:[0-9a-f]{40})(?:@sha256:\w+)?[:.]?$",
        r"|/v2/[^?]*/(?:manifests|blobs)/[^?]*$",
    );
    // A host, a file's name, or the name that Knative gives to a child of a long-named revision.
    let is_name = pattern!(
        r"^[\w-]*(?:\.[a-z0-9-]+)*\.[a-z]{2,12}(?:[:/]|\.?$)",
        r"|^-(?:deployment|private|\d{5}\b)",
    );
    // Knative and Kubernetes shorten a name with a hash, so that it has just this length.
    let name = word.rsplit(|byte| *byte == b'/').next().unwrap_or_default();
    let is_shortened =
        pattern!(r"^[a-z][a-z0-9-]{62}(?:[:._]|$)").fits(name) && name.contains(&b'-');
    is_digest
        || is_shortened
        || is_place.fits(&word)
        || is_name.fits(tail)
        || names.contains(&String::from_utf8_lossy(piece).as_ref().into())
}

/// A generated piece with its neighbours, as far as the marks of base 64 join them to it and they
/// are no words. The text before `from` is taken.
fn whole_token(text: &[u8], mut token: Range<usize>, from: usize) -> Range<usize> {
    let joins = |at: usize| text.get(at).is_some_and(|byte| JOINTS.contains(byte));
    let is_word = |piece: &[u8]| {
        piece.len() > 2 && piece.iter().all(u8::is_ascii_lowercase) && odd_pairs(piece) < 2
    };
    while token.start > from && joins(token.start - 1) {
        let end = token.start - 1;
        let start = end - length_of_piece(text[from..end].iter().rev());
        // The end of a host, and the slashes after a scheme, are no part of it.
        let before = &text[..start];
        if is_word(&text[start..end]) || before.ends_with(b".") || before.ends_with(b":/") {
            break;
        }
        token.start = start;
    }
    while joins(token.end) {
        let start = token.end + 1;
        let end = start + length_of_piece(text[start..].iter());
        if is_word(&text[start..end]) {
            break;
        }
        token.end = end;
    }
    token
}
