//! Markdown for a step summary or a bug report.

use std::io::{self, Write};

use super::groups::{Group, groups};
use super::{plain, safe};
use crate::messages::quotes::Quoting;
use crate::report::{Report, ServiceReport};

// GitHub refuses a step summary of over 1 MiB. Each part of the page has its share of that.
const TABLE_BYTES: usize = 250_000;
const SECTION_BYTES: usize = 650_000;
const GAP_BYTES: usize = 100_000;
/// Keeps one huge message from pushing its whole service off the page.
const LINE_BYTES: usize = 4_000;

pub fn write(out: &mut dyn Write, report: &Report, quoting: Quoting) -> io::Result<()> {
    if let Some((outcome, lines)) = plain::gate(report) {
        writeln!(out, "## kdiag wait: {outcome}\n{}", fenced(&lines[..lines.len().min(20)]))?;
    }
    writeln!(out, "## kdiag: {}\n", plain::tally(report))?;
    writeln!(out, "| State | Service | Cause | Why |\n|---|---|---|---|")?;
    let rows = write_within(out, TABLE_BYTES, report.shown().map(row))?;
    let sections = groups(report).into_iter().map(|group| section(report, &group, quoting));
    let warnings = report.shared_warnings.iter().map(|warning| {
        format!(
            "\n### One warning for {} services\n{}",
            warning.services.len(),
            fenced(&plain::shared_warning(warning, quoting))
        )
    });
    let sections = write_within(out, SECTION_BYTES, warnings.chain(sections))?;
    if !(report.missing.is_empty() && report.warnings.is_empty()) {
        writeln!(out, "\n### Gaps in the input")?;
    }
    let gaps = plain::missing(report).chain(plain::warnings(report));
    let gaps = write_within(out, GAP_BYTES, gaps.map(|gap| fenced(&[gap])))?;
    let left_out = [(rows, "table row"), (sections, "service section"), (gaps, "input warning")];
    let left_out = left_out.iter().filter(|(number, _)| *number > 0);
    let left_out: Vec<_> = left_out.map(|(number, noun)| plain::count(*number, noun)).collect();
    if !left_out.is_empty() {
        let what = left_out.join(", ");
        writeln!(out, "\nLeft out to stay under 1 MiB: {what}. `-o json` has everything.")?;
    }
    Ok(())
}

/// Writes only the count by state and by cause.
pub fn summary(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    writeln!(out, "## kdiag: {}\n", plain::tally(report))?;
    writeln!(out, "| {} |\n|---|---|---|---|", plain::COUNT_HEADER.join(" | "))?;
    let rows =
        report.counts.iter().map(|count| plain::count_cells(count).map(|cell| inline(&cell)));
    rows.into_iter().try_for_each(|cells| writeln!(out, "| {} |", cells.join(" | ")))
}

/// Writes the `pieces` that fit in `room` bytes, and returns how many did not.
fn write_within(
    out: &mut dyn Write,
    mut room: usize,
    pieces: impl Iterator<Item = String>,
) -> io::Result<usize> {
    let mut left_out = 0;
    for piece in pieces {
        match room.checked_sub(piece.len()) {
            Some(rest) => room = out.write_all(piece.as_bytes()).map(|()| rest)?,
            None => left_out += 1,
        }
    }
    Ok(left_out)
}

fn row(service: &ServiceReport) -> String {
    let state = service.state;
    let state = if state.is_broken() { format!("**{state}**") } else { state.to_string() };
    let cause = service.cause_code().map(|code| format!("`{code}`")).unwrap_or_default();
    format!(
        "| {state} | {} | {cause} | {} |\n",
        inline(&service.id()),
        inline(&plain::why(service))
    )
}

fn section(report: &Report, Group { service, shared }: &Group<'_>, quoting: Quoting) -> String {
    let id = inline(&service.id());
    let mut text = match shared {
        Some(cause) => format!(
            "\n### One cause for {} services\n\n{}\n\nThe first of them is {id}.\n",
            cause.services.len(),
            // A fixed start keeps the dump's text from opening a list or a heading.
            format_args!("`{}`: {}", cause.code, inline(&plain::shared(cause))),
        ),
        None => format!("\n### {id}: {}\n", service.state),
    };
    match &service.cause {
        Some(cause) => text += &format!("\n**Cause:** {}\n", inline(&cause.summary)),
        None => text += &format!("\n**Why:** {}\n", inline(&service.summary)),
    }
    // The first block is the cause with its fix, which must show without a click.
    let details = plain::service(report, service, quoting);
    let (fix, rest) =
        details.split_at(details.iter().position(String::is_empty).unwrap_or(details.len()));
    if !fix.is_empty() {
        text += &fenced(fix);
    }
    if let Some(rest) = rest.get(1..) {
        text += &format!(
            "\n<details><summary>Knative's status, and other findings</summary>\n{}\n</details>\n",
            fenced(rest)
        );
    }
    text
}

/// A code block of safe `lines`, whose fence is longer than any run of backticks in them.
fn fenced(lines: &[String]) -> String {
    let body = lines.iter().map(|line| clipped(line)).collect::<Vec<_>>().join("\n");
    let longest = body.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("\n{fence}text\n{body}\n{fence}\n")
}

/// Text for a table cell or a sentence. Simple names in backticks stay code; all else is escaped.
fn inline(text: &str) -> String {
    let text = clipped(&safe::line(text));
    let parts: Vec<_> = text.split('`').collect();
    let inner = parts.get(1..parts.len() - 1).unwrap_or_default();
    let has_simple_spans = parts.len() % 2 == 1
        && inner.iter().all(|part| !part.is_empty())
        && inner.iter().step_by(2).all(|code| !code.contains(['|', '\\']));
    if !has_simple_spans {
        return escaped(&text);
    }
    let shown = parts.iter().enumerate().map(|(at, part)| match at % 2 {
        0 => escaped(part),
        _ => format!("`{part}`"),
    });
    shown.collect()
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if "\\`*_[]<>|&~$#@".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn clipped(line: &str) -> String {
    let (kept, rest) = line.split_at(line.floor_char_boundary(LINE_BYTES));
    match rest.len() {
        0 => kept.into(),
        bytes => format!("{kept}… ({bytes} bytes left out)"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_simple_code_spans_are_kept() {
        assert_eq!(inline("no `<a_b>` in *c*"), r"no `<a_b>` in \*c\*");
        assert_eq!(inline("`a|b`"), r"\`a\|b\`");
        assert_eq!(inline("`a``<b>`"), r"\`a\`\`\<b\>\`");
        assert_eq!(inline("odd ` one"), r"odd \` one");
        assert_eq!(inline(""), "");
    }
}
