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

/// Writes a Kubernetes List, an item at a time.
pub fn write_list(
    out: &mut dyn Write,
    items: impl Iterator<Item = serde_json::Result<impl Serialize>>,
) -> io::Result<()> {
    writeln!(out, "apiVersion: v1\nitems:")?;
    let mut text = Vec::new();
    for item in items {
        text.clear();
        write(&mut text, &item?)?;
        for (at, line) in text.split_inclusive(|byte| *byte == b'\n').enumerate() {
            out.write_all(if at == 0 {
                b"- "
            } else if line == b"\n" {
                b""
            } else {
                b"  "
            })?;
            out.write_all(line)?;
        }
    }
    writeln!(out, "kind: List")
}

fn is_inert(line: &str) -> bool {
    !line.trim_start().starts_with("::")
        && !line.contains(safe::is_hazard)
        && !line.match_indices('#').any(|(at, _)| safe::opens_log_command(&line[at..]))
}
