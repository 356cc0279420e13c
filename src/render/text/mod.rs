//! The report for a person. It reads without colour, and one service fits on a screen.

mod chain;
mod command;
mod finding;
mod overview;
mod page;
mod service;
mod table;

use std::io::{self, Write};

use owo_colors::Style as Paint;

pub(super) use self::page::{Page, clip};
use super::groups::groups;
use super::plain;
use crate::report::{Outcome, Report, State};

const SCREEN_LINES: usize = 45;

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub verbose: bool,
    pub width: usize,
    /// What to call kdiag in a hint.
    pub program: &'static str,
}

/// How much to show. Without `-v`, the first level that fits on a screen is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    Full,
    Normal,
    Tight,
    Least,
}

impl Detail {
    fn pick(self, [normal, tight, least]: [usize; 3]) -> usize {
        match self {
            Self::Full => usize::MAX,
            Self::Normal => normal,
            Self::Tight => tight,
            Self::Least => least,
        }
    }

    fn quoted_lines(self) -> usize {
        self.pick([8, 5, 3])
    }

    fn findings(self) -> usize {
        self.pick([6, 4, 2])
    }

    /// How many revisions, and how many pods of each.
    fn rows(self) -> usize {
        self.pick([3, 2, 1])
    }
}

pub(super) fn state_style(state: State) -> Paint {
    let bold = Paint::new().bold();
    match state {
        State::Failed => bold.red(),
        State::Degraded => bold.yellow(),
        State::Unknown => bold.magenta(),
        State::Progressing => bold.blue(),
        State::Healthy => bold.green(),
    }
}

/// Writes the report with colour codes.
pub fn write(out: &mut dyn Write, report: &Report, style: Style) -> io::Result<()> {
    let levels: &[Detail] = match (style.verbose, report.shown().count()) {
        (true, _) => &[Detail::Full],
        (false, 1) => &[Detail::Normal, Detail::Tight, Detail::Least],
        (false, _) => &[Detail::Tight],
    };
    let mut lines = Vec::new();
    for detail in levels {
        lines = page(report, style, *detail).lines;
        lines.pop_if(|line| line.is_empty());
        if lines.len() <= SCREEN_LINES {
            break;
        }
    }
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// Writes only the count by state and by cause.
pub fn summary(out: &mut dyn Write, report: &Report, style: Style) -> io::Result<()> {
    let mut page = Page { width: style.width, is_exact: style.verbose, lines: Vec::new() };
    overview::tally(
        &mut page,
        report,
        report.shown().next().map_or(State::Healthy, |service| service.state),
    );
    overview::counts(&mut page, report);
    page.lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}

fn page(report: &Report, style: Style, detail: Detail) -> Page {
    let mut page = Page { width: style.width, is_exact: style.verbose, lines: Vec::new() };
    let shown: Vec<_> = report.shown().collect();
    // If a service is broken, its report is the answer, and the gate adds nothing.
    if let Some((outcome, lines)) = plain::gate(report).filter(|(outcome, _)| {
        *outcome != Outcome::Failed || shown.iter().all(|service| !service.state.is_broken())
    }) {
        let mut lines = lines.iter();
        let first = lines.next().map_or("", String::as_str);
        page.paragraph(&format!("{outcome}  "), state_style(State::Failed), 2, first, usize::MAX);
        lines.for_each(|line| page.paragraph("  ", Paint::new(), 4, line, usize::MAX));
        page.blank();
    }
    match shown[..] {
        [] if report.gate.is_some() => {}
        [] => page.lines.push("no service is in that state".into()),
        [only] => service::write(&mut page, report, only, detail),
        [worst, ..] => {
            overview::tally(&mut page, report, worst.state);
            overview::services(&mut page, report);
            many(&mut page, report, detail);
        }
    }
    shared_warnings(&mut page, report, detail);
    caveats(&mut page, report, style.program, detail);
    if let [worst, _, ..] = shown[..]
        && worst.state != State::Healthy
    {
        page.blank();
        overview::tally(&mut page, report, worst.state);
        overview::counts(&mut page, report);
    }
    page
}

fn many(page: &mut Page, report: &Report, detail: Detail) {
    let shown: Vec<_> = match detail {
        Detail::Full => report.shown().map(|service| (service, None)).collect(),
        _ => groups(report)
            .into_iter()
            .filter(|group| group.service.state != State::Healthy)
            .map(|group| (group.service, group.shared))
            .collect(),
    };
    for (service, shared) in shown {
        page.blank();
        page.lines.push("─".repeat(page.width));
        if let Some(shared) = shared {
            page.paragraph("shared: ", Paint::new().bold(), 8, &plain::shared(shared), usize::MAX);
            page.blank();
        }
        service::write(page, report, service, detail);
    }
    page.blank();
}

fn shared_warnings(page: &mut Page, report: &Report, detail: Detail) {
    for warning in &report.shared_warnings {
        page.blank();
        page.lines.push("─".repeat(page.width));
        page.paragraph("shared: ", Paint::new().bold(), 8, &plain::shared(warning), usize::MAX);
        finding::write(
            page,
            &warning.first,
            &[],
            None,
            finding::Portion { evidence: 1, notes: 0, help: 2 },
            detail,
        );
        page.blank();
    }
}

/// What the dump lacks, and what of it could not be read.
fn caveats(page: &mut Page, report: &Report, program: &str, detail: Detail) {
    if let Some(line) = super::unchecked::line(report) {
        page.paragraph("not checked: ", Paint::new().bold(), 2, &line, usize::MAX);
    }
    let telling: Vec<_> = report
        .missing
        .iter()
        .filter(|missing| missing.could_change_answer || detail == Detail::Full)
        .collect();
    if let Some(first) = telling.first() {
        if detail == Detail::Full {
            for it in &report.missing {
                page.paragraph(
                    "missing: ",
                    Paint::new().bold(),
                    9,
                    &format!("{}: {}", it.kind, it.why),
                    usize::MAX,
                );
            }
        }
        let text = if telling.iter().any(|it| it.noun.is_some()) {
            format!("{}; for the whole picture:", plain::gaps(&telling))
        } else {
            "for the whole picture:".into()
        };
        page.paragraph("note: ", Paint::new().bold(), 6, &text, usize::MAX);
        page.command(8, &format!("{} | {program} explain", first.capture));
    }
    let most = detail.rows();
    for warning in plain::warnings(report).take(most) {
        page.paragraph(
            "warning: ",
            Paint::new().yellow().bold(),
            9,
            &warning,
            detail.quoted_lines(),
        );
    }
    if report.warnings.len() > most {
        page.lines.push(format!(
            "… and {} about the input; -v shows all",
            plain::count(report.warnings.len() - most, "more warning")
        ));
    }
}
