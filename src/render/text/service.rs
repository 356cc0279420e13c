//! One service: the answer, the cause, the message that should surface, and the chain.

use std::sync::Arc;

use owo_colors::{OwoColorize, Style};

use super::finding::{self, Portion};
use super::page::Page;
use super::{Detail, chain, state_style};
use crate::model::Kind;
use crate::render::plain::{count, denial, path, time_note};
use crate::render::safe;
use crate::report::{ConditionView, Report, ServiceReport, State, Views};
use crate::rules::{Brief, Finding, Help, Severity};

pub fn write(page: &mut Page, report: &Report, service: &ServiceReport, detail: Detail) {
    answer(page, service);
    if let Some(path) = path(service) {
        page.paragraph("  ", Style::new(), 4, &path, usize::MAX);
    }
    if let Some(line) = &service.request_line {
        page.paragraph("  ", Style::new(), 4, line, usize::MAX);
    }
    tried(page, service, detail);
    findings(page, service, detail);
    should_surface(page, service, detail);
    chain::write(page, service, detail);
    if detail == Detail::Full {
        conditions(
            page,
            service.top.map(|kind| format!("{} {}", kind.name(), service.name)),
            &service.conditions,
        );
        for revision in &service.revisions {
            conditions(page, Some(format!("Revision {}", revision.name)), &revision.conditions);
        }
    }
    page.blank();
    // Only what is said of Knative's status depends on its release.
    let depends_on_release = service.findings.iter().any(|finding| {
        finding.code.is_about_status()
            && finding.severity != Severity::Info
            && finding.code.rule().brief == Brief::WayOut
    });
    let release =
        if depends_on_release || detail == Detail::Full { service.release.as_ref() } else { None };
    let release = release.map(|release| format!("Knative {release}"));
    let asides: &[String] = if detail == Detail::Full { &service.asides } else { &[] };
    let notes = release
        .into_iter()
        .chain(service.notes.iter().chain(asides).cloned())
        .chain(time_note(report, service));
    for note in notes {
        page.paragraph("note: ", Style::new().bold(), 6, &note, detail.quoted_lines());
    }
    for Help { text, command } in &service.request_hints {
        let colon = if command.is_some() { ":" } else { "" };
        page.paragraph("note: ", Style::new().bold(), 6, &format!("{text}{colon}"), usize::MAX);
        command.iter().for_each(|command| page.command(8, command));
    }
}

/// The steps of `--try`, as a table. A name that does not fit its row is left to `-v`.
fn tried(page: &mut Page, service: &ServiceReport, detail: Detail) {
    for (at, step) in service.tried.iter().enumerate() {
        let label = format!("  {:7}{:9}", if at == 0 { "--try" } else { "" }, step.to.noun());
        let named = format!("{} ({})", step.result, step.name);
        let fits = label.len() + named.len() <= page.width || detail == Detail::Full;
        let text = if fits && !step.name.is_empty() { &named } else { &step.result };
        page.paragraph(&label, Style::new(), label.len(), text, 3);
    }
}

fn findings(page: &mut Page, service: &ServiceReport, detail: Detail) {
    let is_cause = |at: usize| at == 0 && service.cause.is_some();
    let is_shown = |(at, finding): &(usize, &Arc<Finding>)| {
        !finding.is_shared && (detail == Detail::Full || is_cause(*at) || !changes_nothing(finding))
    };
    let shown: Vec<_> = service.findings.iter().enumerate().filter(is_shown).collect();
    let most = detail.findings();
    for (place, &(at, finding)) in shown.iter().take(most).enumerate() {
        let portion = portion(finding, is_cause(at), detail);
        if place <= 1 || portion.help > 0 || detail == Detail::Full {
            page.blank();
        }
        let earlier = if detail == Detail::Full { &[] } else { &service.findings[..at] };
        let compared = if at == 0 { service.compared(finding) } else { None };
        finding::write(page, finding, earlier, compared, portion, detail);
    }
    if shown.len() > most {
        page.lines
            .push(format!("… and {}; -v shows all", count(shown.len() - most, "more finding")));
    }
}

/// True for a finding about Knative's status alone, which asks nothing of the user.
fn changes_nothing(finding: &Finding) -> bool {
    finding.code.is_about_status() && finding.code.rule().brief == Brief::Summary
}

/// Writes the first line. The service's name is never broken, however long it is.
fn answer(page: &mut Page, service: &ServiceReport) {
    let aside = denial(service);
    let (state, id) = (service.state.to_string(), safe::line(&service.id()).into_owned());
    let start = state.len() + 2 + textwrap::core::display_width(&id) + 2;
    // No-break spaces keep the text in parentheses on one line.
    let why =
        format!("{}{}", service.summary, aside.replace(' ', "\u{a0}").replacen('\u{a0}', " ", 1));
    let first_word = why.split(' ').next().unwrap_or_default();
    let lines = if start + first_word.len() <= page.width {
        page.wrap(&why, start, 2)
    } else {
        std::iter::once(String::new()).chain(page.wrap(&why, 2, 2)).collect()
    };
    let mut lines = lines.into_iter().take(6).map(|line| line.replace('\u{a0}', " "));
    let first = format!(
        "{}  {}: {}",
        state.style(state_style(service.state)),
        id.bold(),
        lines.next().unwrap_or_default()
    );
    page.lines.push(first.trim_end().into());
    page.lines.extend(lines.map(|line| format!("  {line}")));
}

fn portion(finding: &Finding, is_cause: bool, detail: Detail) -> Portion {
    const ALL: usize = usize::MAX;
    let brief = finding.code.rule().brief;
    let is_fault = finding.severity == Severity::Error && !finding.code.is_about_status();
    let needs_action = finding.severity == Severity::Error || brief == Brief::WayOut;
    let (evidence, notes, help) = match detail {
        Detail::Full => (ALL, ALL, ALL),
        Detail::Normal if is_cause => (2, ALL, ALL),
        Detail::Tight if is_cause => (1, ALL, ALL),
        Detail::Least if is_cause => (1, 0, ALL),
        Detail::Normal if needs_action => (usize::from(!finding.code.is_about_status()), 1, 2),
        Detail::Tight | Detail::Least if is_fault => (1, 0, 1),
        Detail::Tight if needs_action => (0, 0, 2),
        Detail::Normal if brief == Brief::FirstNote => (0, 1, 0),
        _ => (0, 0, 0),
    };
    Portion { evidence, notes, help }
}

fn should_surface(page: &mut Page, service: &ServiceReport, detail: Detail) {
    let has_conditions = service.is_knative || service.kind == Kind::InferenceService;
    if service.state == State::Unknown || !has_conditions {
        return;
    }
    let Some(condition) = service.to_surface() else { return };
    let is_on_top = service.conditions.should_surface.contains(condition);
    let holder = match service.top {
        Some(kind) if is_on_top => kind.name(),
        _ => "Revision",
    };
    let same = |view: &ConditionView| {
        (&view.type_, view.status, &view.message)
            == (&condition.type_, condition.status, &condition.message)
    };
    let blamed = service.cause.as_ref().and_then(|finding| finding.revision.as_ref());
    let revision =
        service.revisions.iter().find(|revision| Some(&revision.name) == blamed && !is_on_top);
    let title = if revision
        .map_or(&service.conditions, |revision| &revision.conditions)
        .reported
        .iter()
        .any(same)
    {
        format!("Surfaces on the {holder}, as it should")
    } else {
        format!("Should surface on the {holder}")
    };
    page.blank();
    page.lines.push(title.bold().to_string());
    page.quote(
        "  ",
        Style::new(),
        &format!("{}={} {}", condition.type_, condition.status, condition.reason),
        1,
    );
    page.quote("  ", Style::new(), &condition.message, detail.quoted_lines());
}

/// Every condition in every view, and for a replayed one the rule and the field that set it.
fn conditions(page: &mut Page, holder: Option<String>, views: &Views) {
    let Some(holder) = holder else { return };
    let replayed = views.replayed.as_deref().unwrap_or_default();
    for (view, conditions) in [
        ("reported", &views.reported[..]),
        ("replayed by Knative's own rules", replayed),
        ("should surface", &views.should_surface),
    ] {
        if conditions.is_empty() {
            continue;
        }
        page.blank();
        page.paragraph("", Style::new(), 2, &format!("{holder}, {view}"), usize::MAX);
        for it in conditions {
            let state = format!("{}={} {}", it.type_, it.status, it.reason);
            let text = if it.message.is_empty() {
                state
            } else {
                format!("{}: {}", state.trim_end(), it.message)
            };
            page.paragraph("  ", Style::new(), 6, text.trim_end(), usize::MAX);
            if let Some(trace) = &it.trace {
                page.paragraph(
                    "    set by: ",
                    Style::new().dimmed(),
                    12,
                    &format!("{}, from {}", trace.rule, trace.field),
                    usize::MAX,
                );
            }
        }
    }
}
