//! Finding facts in the prose of Kubernetes' messages.

/// The value of the first row that has a phrase in `message`. Phrases are lower case.
pub fn classify<T: Copy>(message: &str, table: &[(T, &[&str])]) -> Option<T> {
    let message = without_names(message).to_lowercase();
    let row =
        table.iter().find(|(_, phrases)| phrases.iter().any(|phrase| message.contains(phrase)));
    row.map(|(value, _)| *value)
}

/// The words of a message that are not the name of an image, a URL, a host or an object.
fn without_names(message: &str) -> String {
    let is_name = |word: &str| {
        let bare = word.trim_matches([':', ',', '.', ';', '(', ')', '[', ']', '\\']);
        let is_quoted =
            bare.len() > 1 && bare.starts_with(['"', '\'']) && bare.ends_with(['"', '\'']);
        let is_generated = bare.contains('-') && bare.contains(|c: char| c.is_ascii_digit());
        is_quoted || is_generated || bare.contains(['/', '@', '.'])
    };
    // Some runtimes word their errors as JSON.
    let words = message.split_whitespace().flat_map(|word| word.split("\",\""));
    words.filter(|word| !is_name(word)).collect::<Vec<_>>().join(" ")
}

pub fn mentions(message: &str, phrases: &[&str]) -> bool {
    classify(message, &[((), phrases)]).is_some()
}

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

/// `1 pod`, `2 pods`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}
