//! Finds the latest fault of a service, its first sign, and Knative's first report of it.

use super::service_history::ServiceHistory;
use super::verdicts::Verdict;
use super::{Entry, EntryKind, Fault, FaultStatus, Milestone, Weight};
use crate::model::{ConditionType, Kind, Origin, Reason, Seconds, Status, Time};
use crate::report::find;
use crate::rules::{Evidence, Finding};

/// A finding may date from its pod's creation. An entry this soon after is the same sign.
const SAME_SIGN: Seconds = Seconds(30);
/// Nodes and the control plane do not share a clock.
const SKEW: Seconds = Seconds(2);

/// Marks the milestones in the sorted `entries`, and adds one for a sign that has none.
pub(super) fn trace(
    service: &ServiceHistory,
    verdicts: &[Verdict],
    last_ready_pod: Option<Time>,
    entries: &mut Vec<Entry>,
) -> Option<Fault> {
    let (at, cause) = latest(verdicts, last_ready_pod)?;
    let (until_then, afterwards) = verdicts.split_at(at + 1);
    let is_same =
        |finding: &&Finding| (finding.code, &finding.revision) == (cause.code, &cause.revision);
    let run = until_then
        .iter()
        .rev()
        .map_while(|verdict| verdict.report.cause.as_deref().filter(is_same));
    let dated = run
        .flat_map(|finding| &finding.evidence)
        .filter_map(|evidence| Some((evidence.since?, evidence)));
    let last_seen = until_then.last()?;
    let earliest = dated.min_by_key(|(since, _)| *since);
    let first_sign = earliest.map(|(since, evidence)| mark_sign(entries, cause, evidence, since));
    let reported_at = mark_report(entries, cause, first_sign);

    let revisions = last_seen.report.revisions.iter();
    let revision = revisions.filter(|revision| Some(&revision.name) == cause.revision.as_ref());
    let views = revision.map(|revision| &revision.conditions).chain([&last_seen.report.conditions]);
    let ready: Vec<_> = views.filter_map(|it| find(&it.reported, &ConditionType::Ready)).collect();
    let is_failed = ready.iter().any(|condition| condition.status == Status::False);
    let has_status = service.tree.upper().next().is_some() || !ready.is_empty();

    let outcome = match afterwards {
        [] => FaultStatus::Ongoing,
        _ if is_over(cause, last_seen, afterwards, last_ready_pod) => FaultStatus::Over,
        _ => FaultStatus::Lost,
    };
    Some(Fault {
        code: cause.code,
        summary: cause.summary.clone(),
        revision: cause.revision.clone(),
        outcome,
        first_sign: first_sign.map(|sign| reported_at.map_or(sign, |time| time.min(sign))),
        reported: has_status.then_some(is_failed || reported_at.is_some()),
        reported_at,
    })
}

/// The last verdict of a broken service, or an earlier one that knew more about the same fault.
fn latest(verdicts: &[Verdict], last_ready_pod: Option<Time>) -> Option<(usize, &Finding)> {
    let broken =
        verdicts.iter().enumerate().rev().filter(|(_, verdict)| verdict.report.state.is_broken());
    let mut causes =
        broken.filter_map(|(at, verdict)| Some((at, verdict.report.cause.as_deref()?)));
    let last = causes.next()?;
    let is_vague = |finding: &Finding| finding.code.rule().is_vague;
    let mut earlier = causes.take_while(|(at, finding)| {
        is_vague(last.1)
            && finding.revision == last.1.revision
            && verdicts[*at].time >= last_ready_pod
    });
    earlier.find(|(_, finding)| !is_vague(finding)).or(Some(last))
}

/// A fault of a revision needs a ready pod to end it. Without pods there is no evidence either way.
fn is_over(
    cause: &Finding,
    last_seen: &Verdict,
    afterwards: &[Verdict],
    last_ready_pod: Option<Time>,
) -> bool {
    let Some(last) = afterwards.last().filter(|verdict| !verdict.report.state.is_broken()) else {
        return false;
    };
    let mut revisions = last.report.revisions.iter();
    let still_matters = revisions
        .any(|revision| revision.matters && Some(&revision.name) == cause.revision.as_ref());
    !still_matters || last_ready_pod >= last_seen.time || !needs_pod(cause)
}

fn needs_pod(cause: &Finding) -> bool {
    cause.evidence.iter().any(|evidence| evidence.subject().is(Kind::Pod))
}

fn concerns(entry: &Entry, cause: &Finding) -> bool {
    entry.revision.is_none() || cause.revision.is_none() || entry.revision == cause.revision
}

/// Marks the first entry of the trouble that `evidence` shows, or of an earlier stage of it.
fn mark_sign(entries: &mut Vec<Entry>, cause: &Finding, evidence: &Evidence, since: Time) -> Time {
    let is_trouble = |entry: &Entry| entry.weight == Weight::Trouble && concerns(entry, cause);
    let is_current = |entry: &Entry| entry.until >= since && entry.time <= since.plus(SAME_SIGN);
    let at = entries
        .iter()
        .position(|entry| is_trouble(entry) && is_current(entry))
        .unwrap_or_else(|| {
            let at = entries.partition_point(|entry| entry.time < since);
            entries.insert(at, entry_for(evidence, since, cause));
            at
        });
    let (earlier, topic) = (&entries[..at], &entries[at].topic);
    let ready_pods = earlier.iter().filter(|entry| entry.is_ready_pod && concerns(entry, cause));
    let last_well = ready_pods.map(|entry| entry.until).max();
    let stage = earlier.iter().position(|entry| {
        is_trouble(entry)
            && entry.topic == *topic
            && *topic != Reason::Unset
            && Some(entry.until) > last_well
    });
    mark(&mut entries[stage.unwrap_or(at)], Milestone::FirstSign)
}

/// Marks Knative's first report of a failure, or the `Ready` condition that came with it.
fn mark_report(entries: &mut [Entry], cause: &Finding, first_sign: Option<Time>) -> Option<Time> {
    let mut reports = entries.iter_mut().filter(|entry| {
        entry.is_report && concerns(entry, cause) && Some(entry.until.plus(SKEW)) >= first_sign
    });
    let first = reports.next()?;
    let soon = if first.weight == Weight::Routine { Some(first.time.plus(SKEW)) } else { None };
    let ready = reports
        .take_while(|entry| Some(entry.time) <= soon)
        .find(|entry| entry.weight != Weight::Routine);
    Some(mark(ready.unwrap_or(first), Milestone::FirstReported))
}

fn mark(entry: &mut Entry, milestone: Milestone) -> Time {
    entry.marks.push(milestone);
    entry.weight = Weight::Trouble;
    entry.time
}

fn entry_for(evidence: &Evidence, time: Time, cause: &Finding) -> Entry {
    let object = evidence.subject().clone();
    let origin = Origin::new(evidence.file.as_str(), evidence.line);
    Entry::new(time, EntryKind::Evidence, Weight::Trouble, evidence.value.clone()).about(
        object,
        cause.revision.as_deref(),
        &origin,
    )
}
