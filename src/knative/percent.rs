//! What Go's formatter makes of a message that is used as a format without arguments.

/// The message after one such use: `%3A` becomes `%!A(MISSING)`.
pub(super) fn mangle(message: &str) -> String {
    let mut out = String::with_capacity(message.len());
    let mut rest = message;
    while let Some((plain, directive)) = rest.split_once('%') {
        out.push_str(plain);
        rest = directive.trim_start_matches(['#', '0', '+', '-', ' ']);
        rest = skip_number(rest, "%!(BADWIDTH)", &mut out);
        if let Some(precision) = rest.strip_prefix('.').filter(|after| !after.is_empty()) {
            rest = skip_number(precision, "%!(BADPREC)", &mut out);
        }
        let mut chars = rest.chars();
        match chars.next() {
            None => out.push_str("%!(NOVERB)"),
            Some('%') => out.push('%'),
            Some(verb) => {
                out.push_str("%!");
                out.push(verb);
                out.push_str("(MISSING)");
            }
        }
        rest = chars.as_str();
    }
    out + rest
}

/// Skips a width or a precision. A `*` needs an argument, so Go prints `complaint` for it.
fn skip_number<'a>(text: &'a str, complaint: &str, out: &mut String) -> &'a str {
    match text.strip_prefix('*') {
        Some(rest) => {
            out.push_str(complaint);
            rest
        }
        None => text.trim_start_matches(|c: char| c.is_ascii_digit()),
    }
}
