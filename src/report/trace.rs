//! Every observation of a service in words: what was seen, where, and what became of it.

use crate::model::{Kind, ObjectRef, ReadOutcome};
use crate::rules::{
    Entry, Facts, Fate, Impact, Judgement, Observed, SignEntry, Source, Traffic, in_words, labelled,
};

/// A sign's message is cut after this many bytes.
const LONGEST_MESSAGE: usize = 120;

#[derive(Debug, Clone, PartialEq)]
pub struct TraceRow {
    /// Whether the observation has decided, counts, was not selected or was set aside.
    pub fate: &'static str,
    /// Where it was seen, and what.
    pub observation: String,
    /// What it costs, the read that is missing, and the rule that has set it aside.
    pub details: Vec<String>,
}

pub fn rows(observed: &Observed<'_>, judgement: &Judgement<'_, '_>) -> Vec<TraceRow> {
    let all_facts = std::iter::once(&observed.own).chain(&observed.components);
    let signs = all_facts.flat_map(|facts| &facts.revisions).flat_map(|revision| &revision.signs);
    let basis = judgement.decision.basis.map(|entry| entry.observation);
    let observations = judgement.entries.iter().map(|entry| {
        let row = of_observation(entry, observed.facts(entry.component));
        let decides = basis.is_some_and(|basis| std::ptr::eq(basis, entry.observation));
        if decides { TraceRow { fate: "decides", ..row } } else { row }
    });
    let mut rows: Vec<_> = signs.map(of_sign).chain(observations).collect();
    rows.dedup();
    rows
}

fn row(fate: Fate, observation: String, mut details: Vec<String>) -> TraceRow {
    let fate = match fate {
        Fate::Counts => "counts",
        Fate::NotSelected => "not selected",
        Fate::SetAside(rule) => {
            details.push(format!("by the rule {}: {}", rule.name, rule.why));
            "set aside"
        }
    };
    TraceRow { fate, observation, details }
}

fn of_sign(SignEntry { sign, fate }: &SignEntry<'_>) -> TraceRow {
    let evidence = sign.evidence.first();
    let place = evidence.map(|evidence| evidence.subject().in_words()).unwrap_or_default();
    let said = evidence.map_or(sign.message, |evidence| &evidence.value);
    let said = said.lines().next().unwrap_or_default();
    let container = sign.container.map(|name| format!("container `{name}`")).unwrap_or_default();
    let seen = labelled(&container, &said[..said.floor_char_boundary(LONGEST_MESSAGE)]);
    row(*fate, labelled(&place, &seen), Vec::new())
}

fn of_observation(entry: &Entry<'_>, facts: &Facts<'_>) -> TraceRow {
    let revision = facts.revision_of(entry).map(|revision| revision.name());
    let seen = match (&entry.finding, entry.source) {
        (Some(finding), _) => format!("{} [{}]", finding.summary, finding.code),
        (None, Source::Traffic) => share(revision.unwrap_or("an older revision"), entry.traffic),
        (None, _) => in_words(entry, facts),
    };
    let evidence = entry.finding.as_ref().and_then(|finding| finding.evidence.first());
    let object = entry.object.as_ref().or(evidence.map(|evidence| evidence.subject()));
    let owner = revision.unwrap_or(facts.scope.service.name);
    let place =
        object.map_or_else(|| format!("{} of {owner}", noun(entry.source)), ObjectRef::in_words);
    let cost = entry.finding.as_ref().map(|_| match (entry.impact, entry.is_waiting()) {
        (Impact::Nothing, _) => "this affects no request".into(),
        (_, true) => format!("this holds {owner} up, or puts it in doubt"),
        (Impact::Part, false) => format!("this breaks a part of {owner}"),
        (Impact::Everything, false) => format!("no request gets to {owner}"),
    });
    let unread = entry.unread.as_ref().map(|read| {
        let what = if read.kind == Kind::Requests { "the access log" } else { read.kind.plural() };
        format!("{what}: {}", outcome(read.outcome))
    });
    row(entry.fate, format!("{place}: {seen}"), cost.into_iter().chain(unread).collect())
}

fn share(revision: &str, traffic: Traffic) -> String {
    match traffic {
        Traffic::Share(Some(percent)) => format!("{revision} gets {percent}% of the traffic"),
        Traffic::Share(None) | Traffic::Every => format!("{revision} gets traffic"),
        Traffic::Perhaps => format!("{revision} may get traffic"),
        Traffic::None => format!("{revision} gets no traffic"),
    }
}

fn outcome(outcome: ReadOutcome) -> &'static str {
    match outcome {
        ReadOutcome::NotAsked | ReadOutcome::Whole => "not in the input",
        ReadOutcome::NoAccessLog => "turned off",
        ReadOutcome::UnknownFormat => "in a format that kdiag cannot read",
        ReadOutcome::Cut => "cut at one of kdiag's bounds",
        ReadOutcome::Failed => "the read has failed",
        ReadOutcome::Forbidden => "forbidden",
    }
}

/// Where an observation was made that names no object.
fn noun(source: Source) -> &'static str {
    match source {
        Source::Input | Source::Reads => "the evidence",
        Source::Traffic | Source::Route | Source::Ingress | Source::WayIn => "the route",
        Source::Revision => "the status and pods",
        Source::AccessLog | Source::Response | Source::Try => "the requests",
        Source::Rollout => "the rollout",
        _ => "the status",
    }
}
