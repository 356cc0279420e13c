//! The progress lines of `kn service create` and `kn service update`.

use super::words::word_after;
use crate::pattern::pattern;

fn single_quoted_after<'l>(line: &'l str, lead: &str) -> Option<&'l str> {
    word_after(line, lead, &['\''])
}

/// kn writes both `service 'cart'` and `Service 'cart'`.
pub fn service_named(line: &str) -> Option<&str> {
    single_quoted_after(line, "ervice '")
}

pub fn namespace_named(line: &str) -> Option<&str> {
    single_quoted_after(line, "' in namespace '")
}

pub fn revision_named(line: &str) -> Option<&str> {
    single_quoted_after(line, "latest revision '")
}

pub fn is_ready(line: &str) -> bool {
    pattern!(r"ervice '.*(?:' is ready|is available at URL)|\.\d{3}s Ready to serve").fits(line)
}

pub fn is_creation(line: &str) -> bool {
    pattern!("Creating|Importing").fits(line)
}

/// For how many seconds kn has waited before it gave up.
pub fn gave_up_after(line: &str) -> Option<u32> {
    word_after(line, "' not ready after ", &[' '])?.parse().ok()
}
