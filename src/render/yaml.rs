//! YAML that keeps every character of the dump, yet is safe to print.

use std::io::{self, Write};

use serde::Serialize;

use super::{json, safe};

/// Writes block style if that is safe. The YAML library cannot be told to escape a string, so
/// anything else is written as JSON, which is the same data in YAML's flow style.
pub fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let text = crate::yaml::to_string(value)?;
    if text.split('\n').all(is_inert) {
        out.write_all(text.as_bytes())
    } else {
        json::write(out, value)
    }
}

fn is_inert(line: &str) -> bool {
    !line.trim_start().starts_with("::")
        && !line.contains(safe::is_hazard)
        && !line.match_indices('#').any(|(at, _)| safe::opens_log_command(&line[at..]))
}
