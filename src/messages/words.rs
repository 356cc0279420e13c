//! Picks names and values out of a message.

/// The quoted name that follows `lead`, as in `secret "db" not found`.
pub fn quoted_after<'m>(message: &'m str, lead: &str) -> Option<&'m str> {
    let rests = message.match_indices(lead).map(|(at, _)| &message[at + lead.len()..]);
    rests.filter_map(|rest| Some(rest.strip_prefix(" \"")?.split_once('"')?.0)).next()
}

/// The text between `lead` and the next of `ends`.
pub fn word_after<'m>(message: &'m str, lead: &str, ends: &[char]) -> Option<&'m str> {
    message.split_once(lead)?.1.split(ends).next().filter(|word| !word.is_empty())
}

/// What follows the last of `leads` that occurs: the end of a chain of wrapped errors.
pub fn innermost<'m>(message: &'m str, leads: &[&str]) -> &'m str {
    leads
        .iter()
        .fold(message, |rest, lead| rest.rsplit_once(lead).map_or(rest, |(_, rest)| rest))
        .trim()
}
