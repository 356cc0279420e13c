//! Parts of a report as safe, unwrapped lines, which the CI formats put in their own frames.

use super::safe;
use crate::messages::quotes::Quoting;
use crate::model::{ConditionType, Kind, Status};
use crate::report::{
    ChangeKind, Count, FieldChange, Gate, Missing, Outcome, Report, ServiceReport, SharedCause,
    State, TimeSource, find,
};
pub use crate::rules::count;
use crate::rules::{Confidence, Evidence, Finding, Hop, Link, LinkState, labelled};

/// The most services that are named where one cause hits many.
const MOST_NAMED: usize = 50;
const MOST_FOLDED: usize = 12;

/// Why a service is in its state, and whether Knative says otherwise.
pub fn why(service: &ServiceReport) -> String {
    format!("{}{}", safe::line(&service.summary), denial(service))
}

/// What to say after the answer when a broken service reports that it is ready.
pub fn denial(service: &ServiceReport) -> &'static str {
    let ready = find(&service.conditions.reported, &ConditionType::Ready);
    match service.top {
        _ if !service.state.is_broken()
            || ready.is_none_or(|condition| condition.status != Status::True) =>
        {
            ""
        }
        Some(Kind::Service) => " (Knative says Ready=True)",
        Some(Kind::InferenceService | Kind::LlmInferenceService) => " (KServe says Ready=True)",
        // A Route is right to stay ready while an update fails.
        _ => "",
    }
}

/// A service's cause, the message that should surface, its other findings and its notes.
pub fn service(report: &Report, service: &ServiceReport, quoting: Quoting) -> Vec<String> {
    let mut findings = service.findings.iter().filter(|finding| !finding.is_shared);
    let first = findings.next().map(|cause| finding(cause, service.compared(cause), quoting));
    let findings = findings.map(|cause| finding(cause, None, quoting));
    let surface = surface(service, quoting).map(|it| vec![format!("should surface: {it}")]);
    let notes = service
        .notes
        .iter()
        .cloned()
        .chain(time_note(report, service))
        .chain(service.request_line.clone())
        .chain(
            service.tried.iter().map(|step| format!("--try, {}: {}", step.to.noun(), step.result)),
        )
        .chain(path(service).map(|it| format!("path: {it}")));
    let notes = notes.map(|note| format!("note: {}", safe::line(&note))).collect();
    let blocks = first.into_iter().chain(surface).chain(findings).chain([notes]);
    blocks.filter(|block| !block.is_empty()).collect::<Vec<_>>().join(&String::new())
}

/// The lines of a finding. The help comes first, since CI pages cut long text.
pub fn finding(
    finding: &Finding,
    compared: Option<(&str, &[FieldChange])>,
    quoting: Quoting,
) -> Vec<String> {
    let Finding { severity, code, summary, .. } = finding;
    let likely = if finding.confidence == Confidence::Likely { " (likely)" } else { "" };
    let mut lines = vec![format!("{}[{code}]: {summary}{likely}", severity.as_str())];
    for help in &finding.help {
        let colon = if help.command.is_some() { ":" } else { "" };
        lines.push(format!("  help: {}{colon}", help.text));
        lines.extend(help.command.iter().map(|command| format!("        {command}")));
    }
    let changed = compared.into_iter().flat_map(|(good, all)| changes(good, all, usize::MAX));
    lines.extend(
        changed
            .enumerate()
            .map(|(at, line)| format!("{}{line}", if at == 0 { "  " } else { "    " })),
    );
    for evidence in &finding.evidence {
        lines.push(
            format!("  --> {}  {}", evidence.subject().in_words(), place(evidence))
                .trim_end()
                .into(),
        );
        lines.extend(evidence.quoted(quoting).lines().map(|line| format!("   |  {line}")));
    }
    lines.extend(finding.notes.iter().map(|note| format!("  note: {note}")));
    lines.iter().map(|line| safe::line(line).into_owned()).collect()
}

/// A heading, and a line for each of the first `most` changes since the revision `good`.
pub fn changes(good: &str, all: &[FieldChange], most: usize) -> Vec<String> {
    if all.is_empty() {
        return vec![format!("no setting that kdiag compares has changed since {good}")];
    }
    let shown = &all[..all.len().min(most)];
    let column =
        shown.iter().map(|change| change.field.len()).filter(|it| *it <= 36).max().unwrap_or(0);
    let lines = shown.iter().map(|FieldChange { field, change, from, to, .. }| {
        let values = match (change, from, to) {
            (_, Some(from), Some(to)) => format!("{from} → {to}"),
            (ChangeKind::Added, _, Some(to)) => format!("added: {to}"),
            (ChangeKind::Removed, Some(from), _) => format!("removed; it was {from}"),
            (ChangeKind::Added, ..) => "added".into(),
            (ChangeKind::Removed, ..) => "removed".into(),
            (ChangeKind::Changed, ..) => "has another value".into(),
        };
        format!("{field:column$}  {values}")
    });
    // A change that can have caused the fault keeps its name.
    let bearing = all.iter().skip(most).filter(|change| change.bears_on_cause).take(MOST_FOLDED);
    let names: Vec<_> = bearing.map(|change| &*change.field).collect();
    let rest = (all.len() > most).then(|| {
        let count = format!("… and {} more", all.len() - most);
        format!("{}; -v shows all", labelled(&count, &names.join(", ")))
    });
    [format!("changed since {good}:")].into_iter().chain(lines).chain(rest).collect()
}

pub const COUNT_HEADER: [&str; 4] = ["Services", "State", "For", "Cause"];

pub fn count_cells(it: &Count) -> [String; 4] {
    let code = it.code.map(|code| code.as_str()).unwrap_or_default();
    let lasted = it.lasted.map(|span| span.to_string()).unwrap_or_default();
    [
        it.services.to_string(),
        it.state.to_string(),
        lasted,
        labelled(code, it.culprit.as_deref().unwrap_or_default()),
    ]
}

/// `Type=Status Reason: message` of the condition that should carry the cause.
fn surface(service: &ServiceReport, quoting: Quoting) -> Option<String> {
    let it = service.to_surface()?;
    let message = quoting.of_message(&it.message).unwrap_or_else(|| it.message.to_string());
    Some(safe::line(&format!("{}={} {}: {}", it.type_, it.status, it.reason, message)).into())
}

pub fn time_note(report: &Report, service: &ServiceReport) -> Option<String> {
    if !service.depends_on_time {
        return None;
    }
    let time = report.as_of?;
    let source = match report.as_of_source {
        TimeSource::Clock => return Some(format!("judged as of {time}, by the clock")),
        TimeSource::Dump => "the newest time in the dump",
        TimeSource::Given => "as given",
    };
    Some(if service.state == State::Unknown && report.as_of_source == TimeSource::Dump {
        format!("the dump was saved at {time} or later; say when with `--at TIME` or `--at now`")
    } else {
        format!("judged as of {time}, {source}; --at changes that")
    })
}

/// A shared root cause, and the services that it affects.
pub fn shared(cause: &SharedCause) -> String {
    let SharedCause { culprit, services, .. } = cause;
    let mut names = services[..services.len().min(MOST_NAMED)].join(", ");
    if services.len() > MOST_NAMED {
        names += &format!(" and {} more", services.len() - MOST_NAMED);
    }
    safe::line(&format!("{culprit}, which hits {} services: {names}", services.len())).into()
}

/// What the input lacks, as a sentence.
pub fn gaps(missing: &[&Missing]) -> String {
    match &missing.iter().filter_map(|missing| missing.noun.as_deref()).collect::<Vec<_>>()[..] {
        [] => "this text shows only a part of each object".into(),
        [only] => format!("the input does not show {only}"),
        [rest @ .., last] => format!("the input does not show {} or {last}", rest.join(", ")),
    }
}

/// The kinds that the dump lacks, each with the command that gets it.
pub fn missing(report: &Report) -> impl Iterator<Item = String> {
    let kinds = report.missing.iter();
    let kinds = kinds
        .map(|missing| format!("{}: {}; run: {}", gaps(&[missing]), missing.why, missing.command));
    let unchecked = super::unchecked::line(report).map(|it| format!("not checked: {it}"));
    kinds.chain(unchecked).map(|line| safe::line(&line).into())
}

/// The parts of the input that were skipped or repaired.
pub fn warnings(report: &Report) -> impl Iterator<Item = String> {
    report.warnings.iter().map(|warning| safe::line(&warning.to_string()).into())
}

/// How many services are in each state, such as `3 services: 1 failed, 2 healthy`.
pub fn tally(report: &Report) -> String {
    let total = |counts: &[Count]| counts.iter().map(|count| count.services).sum::<usize>();
    let runs = report.counts.chunk_by(|a, b| a.state == b.state);
    let counts: Vec<_> = runs.map(|run| format!("{} {}", total(run), run[0].state)).collect();
    let subject = if report.shown().any(|service| service.is_platform) {
        format!("the platform, {}", count(total(&report.counts), "workload"))
    } else {
        count(total(&report.counts), "service")
    };
    labelled(&subject, &counts.join(", "))
}

/// The links of a request's path, such as `gateway ? → route ✓ → pod ✗`.
pub fn path(service: &ServiceReport) -> Option<String> {
    // Beside a fault, an unseen link could only show another fault, so it is left out.
    let is_news = |hop: &&Hop| {
        let is_minor = matches!(hop.link, Link::Network | Link::NextPod | Link::Requests);
        let is_cause = service.cause_link == Some(hop.link);
        !is_minor || is_cause || service.state == State::Healthy || hop.state > LinkState::Unseen
    };
    let hops = service.path.iter().filter(is_news).map(|hop| {
        let mark = match hop.state {
            LinkState::Sound => '✓',
            LinkState::Broken => '✗',
            LinkState::Waiting => '…',
            LinkState::Unseen => '?',
        };
        format!("{} {mark}", hop.link.noun())
    });
    Some(hops.collect::<Vec<_>>().join(" → ")).filter(|line| !line.is_empty())
}

/// A warning that many services have, and which they are.
pub fn shared_warning(warning: &SharedCause, quoting: Quoting) -> Vec<String> {
    [vec![shared(warning)], finding(&warning.first, None, quoting)].concat()
}

/// `file:line`, or nothing for what was read from the cluster.
pub fn place(evidence: &Evidence) -> String {
    evidence.file.filled().map(|file| format!("{file}:{}", evidence.line)).unwrap_or_default()
}

/// Why the deploy gate has not passed, and then what it has waited for.
pub fn gate(report: &Report) -> Option<(Outcome, Vec<String>)> {
    let Gate { outcome, reason, awaited } = report.gate.as_ref()?;
    let lines = reason
        .lines()
        .chain(awaited.iter().map(String::as_str))
        .map(|line| safe::line(line).into());
    (*outcome != Outcome::Passed).then(|| (*outcome, lines.collect()))
}
