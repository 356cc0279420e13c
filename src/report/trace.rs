//! Every observation of a service, and what became of it.

use crate::rules::{Entry, Judgement, Observed, Standing};

#[derive(Debug, Clone, PartialEq)]
pub struct TraceRow {
    /// Whether the observation has decided, counts, was not selected or was set aside.
    pub fate: &'static str,
    /// The observation's source, subject and link, what it shows, and its impact.
    pub observation: String,
    /// The finding, the read that is missing, and the rule that has set it aside.
    pub details: Vec<String>,
}

pub fn rows(observed: &Observed<'_>, judgement: &Judgement<'_, '_>) -> Vec<TraceRow> {
    let basis = judgement.decision.basis.map(|entry| entry.observation);
    let row = |entry: &Entry<'_>| {
        let (fate, justification) = match entry.standing {
            _ if basis.is_some_and(|observation| std::ptr::eq(observation, entry.observation)) => {
                ("decides", None)
            }
            Standing::Counts => ("counts", None),
            Standing::NotSelected => ("not selected", None),
            Standing::SetAside(justification) => ("set aside", Some(justification)),
        };
        let facts = observed.facts(entry.component);
        let subject =
            facts.revision_of(entry).map_or(facts.scope.service.name, |revision| revision.name());
        let link = entry.link.map(|link| format!(", {}", link.noun())).unwrap_or_default();
        let traffic = entry.backend.map(|_| format!(", traffic {:?}", entry.traffic));
        let details = [
            entry.finding.as_ref().map(|finding| format!("{}: {}", finding.code, finding.headline)),
            entry.unread.as_ref().map(|read| format!("{}: {:?}", read.kind.name(), read.outcome)),
            justification.map(|it| format!("by the rule {}: {}", it.name, it.why)),
        ];
        TraceRow {
            fate,
            observation: format!(
                "{:?} of {subject}{link}: {:?}, impact {:?}{}",
                entry.source,
                entry.shows,
                entry.impact,
                traffic.unwrap_or_default()
            ),
            details: details.into_iter().flatten().collect(),
        }
    };
    judgement.entries.iter().map(row).collect()
}
