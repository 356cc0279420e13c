//! The timeline, for a person.

use std::io::{self, Write};

use owo_colors::Style as Paint;
use textwrap::core::display_width;

use super::text::{Page, Style, clip, state_style};
use crate::model::{Kind, ObjectRef, Time};
use crate::report::State;
use crate::timeline::{Entry, Fault, FaultStatus, Milestone, ServiceTimeline, Timeline, Weight};

/// The most entries for one service without `-v`. Earlier milestones are shown in addition.
const MOST_ENTRIES: usize = 40;
/// The most characters of a message without `-v`.
const MOST_CHARACTERS: usize = 170;
const OBJECT_COLUMNS: usize = 14;
/// Where the text of an entry starts.
const MARGIN: usize = "00:00:00  ".len() + OBJECT_COLUMNS + 2;

/// Writes the timeline with colour codes.
pub fn write(out: &mut dyn Write, timeline: &Timeline, style: Style) -> io::Result<()> {
    let mut page = Page { width: style.width, is_exact: style.verbose, lines: Vec::new() };
    let shown: Vec<_> = timeline.services.iter().filter(|service| !service.is_covered).collect();
    for service in &shown {
        let ServiceTimeline { namespace, name, state, summary, .. } = service;
        let slash = if namespace.is_empty() { "" } else { "/" };
        let head = format!("{namespace}{slash}{name}: {summary}");
        page.paragraph(&format!("{state}  "), state_style(*state), 2, &head, usize::MAX);
        let is_uneventful = *state == State::Healthy && service.fault.is_none();
        if style.verbose || shown.len() == 1 || !is_uneventful {
            if let Some(it) = &service.fault {
                fault(&mut page, it);
            }
            entries(&mut page, service, style.verbose);
            page.blank();
            service.notes.iter().for_each(|note| labelled(&mut page, "note: ", note));
            page.blank();
        }
    }
    page.lines.pop_if(|line| line.is_empty());
    page.lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}

fn labelled(page: &mut Page, label: &str, text: &str) {
    page.paragraph(label, Paint::new().bold(), label.len(), text, usize::MAX);
}

fn fault(page: &mut Page, fault: &Fault) {
    let outcome = match fault.outcome {
        FaultStatus::Ongoing => "",
        FaultStatus::Lost => "; its evidence has gone since, but nothing shows a recovery",
        FaultStatus::Over => "; this is over",
    };
    page.blank();
    labelled(page, "fault:      ", &format!("{} [{}]{outcome}", fault.summary, fault.code));
    if let Some(time) = fault.first_sign {
        labelled(page, "first sign: ", &time.to_string());
    }
    let reported = match (fault.reported, fault.reported_at, fault.first_sign) {
        (None, ..) => return,
        (Some(false), ..) => "never by Knative, as far as the input shows".into(),
        (_, None, _) => "yes, but the input does not tell when".into(),
        (_, Some(time), Some(sign)) if time > sign => format!("{time}, {} later", time.since(sign)),
        (_, Some(time), _) => time.to_string(),
    };
    labelled(page, "reported:   ", &reported);
}

fn entries(page: &mut Page, service: &ServiceTimeline, verbose: bool) {
    let shown: Vec<_> =
        service.entries.iter().filter(|entry| verbose || entry.weight != Weight::Routine).collect();
    let excess = if verbose { 0 } else { shown.len().saturating_sub(MOST_ENTRIES) };
    let (mut day, mut skipped) = (String::new(), 0);
    for (at, it) in shown.into_iter().enumerate() {
        if at < excess && it.marks.is_empty() {
            skipped += 1;
            continue;
        }
        let (date, _) = date_and_clock(it.time);
        if date != day {
            page.blank();
            page.lines.push(format!("{date}, UTC"));
            day = date;
        }
        if skipped > 0 {
            page.lines.push(format!("… {} more; -v shows them", std::mem::take(&mut skipped)));
        }
        entry(page, it, &service.name, verbose);
    }
}

fn entry(page: &mut Page, entry: &Entry, service: &str, verbose: bool) {
    let (subject, paint) = match (entry.state, entry.weight) {
        (Some(state), _) => (format!("=> {state}"), state_style(state)),
        (_, Weight::Routine) => (short_name(entry, service), Paint::new().dimmed()),
        (_, Weight::Notable) => (short_name(entry, service), Paint::new()),
        (_, Weight::Trouble) => (short_name(entry, service), Paint::new().yellow()),
    };
    let subject = clip(&subject, OBJECT_COLUMNS);
    let padding = OBJECT_COLUMNS.saturating_sub(display_width(&subject));
    let label = format!("{}  {subject}{:padding$}  ", date_and_clock(entry.time).1, "");
    let text = if verbose { entry.text.clone() } else { abridge(&entry.text) };
    page.paragraph(&label, paint, MARGIN, &(text + &repeats(entry)), usize::MAX);
    for mark in &entry.marks {
        let said = match mark {
            Milestone::FirstSign => "^ first sign of the fault",
            Milestone::FirstReported => "^ Knative reports a failure",
        };
        page.lines.push(format!("{:MARGIN$}{}", "", Paint::new().bold().style(said)));
    }
}

/// Drops digests, and then the middle: a chain of errors ends with its cause.
fn abridge(text: &str) -> String {
    let mut parts = text.split("@sha256:");
    let first = parts.next().unwrap_or_default().to_owned();
    let text = parts.fold(first, |text, part| {
        text + "@…" + part.trim_start_matches(|c: char| c.is_ascii_hexdigit())
    });
    let mut chars: Vec<_> = text.chars().collect();
    if chars.len() > MOST_CHARACTERS {
        let (head, tail) = (MOST_CHARACTERS / 2, chars.len() - MOST_CHARACTERS / 2);
        let start = chars[..head].iter().rposition(|c| *c == ' ').unwrap_or(head);
        let end = chars[tail..].iter().position(|c| *c == ' ').map_or(tail, |at| tail + at + 1);
        chars.splice(start..end, " … ".chars());
    }
    chars.into_iter().collect()
}

fn date_and_clock(time: Time) -> (String, String) {
    let text = time.to_string();
    let (date, clock) = text.split_once('T').unwrap_or_default();
    (date.into(), clock.trim_end_matches('Z').into())
}

fn repeats(entry: &Entry) -> String {
    let mut parts = Vec::new();
    if entry.count as usize > entry.objects.max(1) {
        parts.push(format!("{} times", entry.count));
    }
    if entry.until > entry.time {
        let (day, clock) = date_and_clock(entry.until);
        let day = if day == date_and_clock(entry.time).0 { String::new() } else { day + " " };
        parts.push(format!("until {day}{clock}"));
    }
    if let Some(restarts) = entry.restarts.filter(|it| *it > entry.count) {
        parts.push(format!("{restarts} restarts in all"));
    }
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) }
}

/// The kind, with as much of the name as tells the object from its siblings.
fn short_name(entry: &Entry, service: &str) -> String {
    let Some(object) = &entry.object else { return String::new() };
    let (kind, name) = object.parts();
    let kind = match object {
        _ if entry.objects > 1 => return format!("{} {kind}s", entry.objects),
        _ if object.is(Kind::Pod) => {
            return format!("Pod …{}", name.rsplit('-').next().unwrap_or(name));
        }
        ObjectRef::Object(Kind::Deployment, _) => "Deploy",
        ObjectRef::Object(Kind::ReplicaSet, _) => "RS",
        ObjectRef::Object(Kind::InferenceService, _) => "ISVC",
        ObjectRef::Object(Kind::PodAutoscaler, _) => "PA",
        ObjectRef::Object(Kind::ServerlessService, _) => "SKS",
        _ => kind,
    };
    let Some(name) = &entry.revision else { return kind.into() };
    let name = name.strip_prefix(service).and_then(|rest| rest.strip_prefix('-')).unwrap_or(name);
    // Names differ at their ends.
    let excess = (kind.len() + 1 + name.chars().count()).saturating_sub(OBJECT_COLUMNS);
    match excess {
        0 => format!("{kind} {name}"),
        _ => format!("{kind} …{}", name.chars().skip(excess + 1).collect::<String>()),
    }
}
