//! What people's tools do to a document, undone. A repair is tried only after a parse has failed.

use serde_json::Value;

use super::chunk::{Syntax, is_elision};
use super::wrap::Widths;
use crate::pattern::pattern;

/// Changes a text if it has the damage in question. It leaves a notice, unless it gives back the
/// original exactly.
type Repair = fn(&str, Syntax, &mut Vec<Notice>) -> Option<String>;

const REPAIRS: [Repair; 5] = [untabbed, unwrapped, unmasked, without_elisions, realigned];

pub struct Notice {
    pub line: u32,
    pub message: String,
    /// True if part of the object is gone.
    pub is_loss: bool,
}

/// The text after each repair alone, in their order, and then on top of those before it.
pub fn attempts(text: &str, syntax: Syntax) -> impl Iterator<Item = (String, Vec<Notice>)> {
    let together = (2..=REPAIRS.len()).map(|count| &REPAIRS[..count]);
    REPAIRS.chunks(1).chain(together).filter_map(move |repairs| {
        let (mut repaired, mut notices) = (None::<String>, Vec::new());
        for repair in repairs {
            repaired =
                repair(repaired.as_deref().unwrap_or(text), syntax, &mut notices).or(repaired);
        }
        Some((repaired?, notices))
    })
}

/// An editor has indented with tabs. Spaces that are left are too few to make one.
fn untabbed(text: &str, _: Syntax, _: &mut Vec<Notice>) -> Option<String> {
    text.contains("\n\t").then_some(())?;
    let depth = |line: &str, filler: char| line.len() - line.trim_start_matches(filler).len();
    let spaces = text.lines().skip(1).map(|line| depth(line.trim_start_matches('\t'), ' '));
    let tab = (spaces.max().unwrap_or(0) + 1).next_power_of_two().clamp(2, 8);
    let untabbed = |line| " ".repeat(tab * depth(line, '\t')) + line.trim_start_matches('\t');
    Some(text.split_inclusive('\n').map(untabbed).collect())
}

/// A terminal has broken the lines that were wider than it.
fn unwrapped(text: &str, syntax: Syntax, _: &mut Vec<Notice>) -> Option<String> {
    if syntax == Syntax::Flow {
        return text.trim_end().contains('\n').then(|| text.replace('\n', ""));
    }
    let widths = Widths::of(text);
    let start = pattern!("^(?:$|  |\t|- |kind: |metadata:|spec:|status:)");
    let lines: Vec<_> = text.lines().collect();
    let parts = lines.chunk_by(|one, next| widths.is_full(one) && !start.fits(next));
    Some(parts.map(|parts| parts.concat() + "\n").collect::<String>())
        .filter(|it| it.len() < text.len())
}

/// A CI log has put a mask at the start of a value, where YAML takes `***` for an alias and
/// `[REDACTED]` for a list. Every copy of a masked name stays the same name, also a valid one.
fn unmasked(text: &str, _: Syntax, notices: &mut Vec<Notice>) -> Option<String> {
    let masked =
        pattern!(r"^(.*?[:-] )(\*\*\*|\[(?:[A-Z_ -]{3,}|(?i:redacted|masked|hidden|removed))\])");
    let (line, [_, mask]) =
        (0..).zip(text.lines()).find_map(|it| Some((it.0, masked.groups(it.1)?)))?;
    let message = format!("a value is masked with `{mask}`; the rest of the object is read");
    notices.push(Notice { line, message, is_loss: false });
    let lines = text.lines().map(|line| match masked.split(line) {
        Some(([lead, "***"], rest)) => format!("{lead}•••{rest}\n"),
        Some(([lead, mask], rest)) => format!("{lead}{}\n", Value::from(format!("{mask}{rest}"))),
        None => format!("{line}\n"),
    });
    Some(lines.collect())
}

/// Someone has written `...` for the lines that they left out.
fn without_elisions(text: &str, _: Syntax, notices: &mut Vec<Notice>) -> Option<String> {
    let (line, _) = (0..).zip(text.lines()).find(|(_, line)| is_elision(line.as_bytes()))?;
    let message = "lines were left out here; the rest of the object is read".into();
    notices.push(Notice { line, message, is_loss: true });
    let kept = text.lines().map(|line| if is_elision(line.as_bytes()) { "" } else { line });
    Some(kept.collect::<Vec<_>>().join("\n"))
}

/// A selection has started at the first letter of a fragment, and lost the indentation before it.
fn realigned(text: &str, _: Syntax, _: &mut Vec<Notice>) -> Option<String> {
    if text.contains("kind:") {
        return None;
    }
    let (first, rest) = text.split_once('\n')?;
    let indent = &rest[..rest.len() - rest.trim_start_matches(' ').len()];
    Some(format!("{indent}{}\n{rest}", first.trim_start()))
}
