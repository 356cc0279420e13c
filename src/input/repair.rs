//! What people's tools do to a document, undone. A repair is tried only after a parse has failed.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::chunk::{Syntax, is_elision};
use super::keys::lines_before;
use super::lines::{NARROWEST, width};

/// Changes a text if it has the damage in question.
pub type Repair = fn(&str, Syntax) -> Option<Repaired>;

/// Each is tried alone, in this order, and then on top of those before it.
pub const REPAIRS: [Repair; 5] = [untabbed, unwrapped, unmasked, without_elisions, realigned];

pub struct Repaired {
    pub text: String,
    /// What the user should know, unless the repair gives back the original exactly.
    pub notice: Option<Notice>,
}

pub struct Notice {
    pub line: u32,
    pub message: String,
    /// Whether part of the object is gone.
    pub is_loss: bool,
}

impl From<String> for Repaired {
    fn from(text: String) -> Self {
        Self { text, notice: None }
    }
}

/// An editor has indented with tabs. Spaces that are left are too few to make one.
fn untabbed(text: &str, _: Syntax) -> Option<Repaired> {
    text.contains("\n\t").then_some(())?;
    let depth = |line: &str, filler: char| line.len() - line.trim_start_matches(filler).len();
    let spaces = text.lines().skip(1).map(|line| depth(line.trim_start_matches('\t'), ' '));
    let tab = (spaces.max().unwrap_or(0) + 1).next_power_of_two().clamp(2, 8);
    let lines = text
        .split_inclusive('\n')
        .map(|line| " ".repeat(tab * depth(line, '\t')) + line.trim_start_matches('\t'));
    Some(lines.collect::<String>().into())
}

/// A terminal has broken the lines that were wider than it.
fn unwrapped(text: &str, syntax: Syntax) -> Option<Repaired> {
    if syntax == Syntax::Flow {
        return text.trim_end().contains('\n').then(|| text.replace('\n', "").into());
    }
    let widest =
        text.lines().map(|line| width(line.as_bytes())).max().filter(|it| *it >= NARROWEST)?;
    let is_start = |line: &str| {
        line.is_empty()
            || ["  ", "\t", "- ", "kind: ", "metadata:", "spec:", "status:"]
                .iter()
                .any(|it| line.starts_with(it))
    };
    let (mut whole, mut is_broken) = (String::new(), false);
    for line in text.lines() {
        if is_broken && !is_start(line) {
            whole.pop();
        }
        whole.extend([line, "\n"]);
        is_broken = width(line.as_bytes()) == widest;
    }
    (whole.len() < text.len()).then(|| whole.into())
}

/// A CI log has put a mask at the start of a value, where YAML takes `***` for an alias and
/// `[REDACTED]` for a list.
fn unmasked(text: &str, _: Syntax) -> Option<Repaired> {
    static MASK: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let mask = r"\*\*\*|\[(?:[A-Z_ -]{3,}|(?i:redacted|masked|hidden|removed))\]";
        Regex::new(&format!("(?<lead>[:-] )(?<mask>{mask})(?<rest>.*)")).ok()
    });
    let first = MASK.as_ref()?.captures(text)?.name("mask")?;
    // Every copy of a masked name must stay the same name, also those that are valid YAML.
    let repaired = MASK.as_ref()?.replace_all(text, |found: &Captures<'_>| match &found["mask"] {
        "***" => format!("{}•••{}", &found["lead"], &found["rest"]),
        mask => format!("{}{}", &found["lead"], Value::from(format!("{mask}{}", &found["rest"]))),
    });
    let message =
        format!("a value is masked with `{}`; the rest of the object is read", first.as_str());
    let line = lines_before(text.as_bytes(), first.start());
    Some(Repaired { text: repaired.into(), notice: Some(Notice { line, message, is_loss: false }) })
}

/// Someone has written `...` for the lines that they left out.
fn without_elisions(text: &str, _: Syntax) -> Option<Repaired> {
    let (line, _) = (0..).zip(text.lines()).find(|(_, line)| is_elision(line.as_bytes()))?;
    let kept = text.lines().map(|line| if is_elision(line.as_bytes()) { "" } else { line });
    let message = "lines were left out here; the rest of the object is read".into();
    Some(Repaired {
        text: kept.collect::<Vec<_>>().join("\n"),
        notice: Some(Notice { line, message, is_loss: true }),
    })
}

/// A selection has started at the first letter of a piece, and lost the indentation before it.
fn realigned(text: &str, _: Syntax) -> Option<Repaired> {
    let (first, rest) = text.split_once('\n').filter(|_| !text.contains("kind:"))?;
    let indent = &rest[..rest.len() - rest.trim_start_matches(' ').len()];
    Some(format!("{indent}{}\n{rest}", first.trim_start()).into())
}
