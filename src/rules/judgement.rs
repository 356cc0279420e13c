//! The steps after observing, in their order: select, set aside, decide.

use super::decision::{Decision, decide};
use super::entry::{Entry, Source, Standing};
use super::facts::Facts;
use super::finding::Finding;
use super::observation::{Backend, Traffic};
use super::observe::{Observed, observe_revision};
use super::revision::RevisionFacts;
use super::select::{Focus, Selection, select};
use super::set_aside::set_aside;
use super::state::State;

pub struct Judgement<'o, 'a> {
    pub selection: Selection<'o, 'a>,
    pub entries: Vec<Entry<'o>>,
    pub decision: Decision<'o>,
}

impl<'o, 'a> Judgement<'o, 'a> {
    pub fn of(observed: &'o Observed<'a>, focus: Focus<'o>) -> Self {
        let mut entries = select(observed, focus);
        set_aside(&mut entries, observed);
        let decision = decide(&entries);
        Self { selection: Selection::new(&observed.own, focus), entries, decision }
    }

    /// Judges one component of an InferenceService from the same list of observations.
    pub fn of_component(&self, index: usize, facts: &'o Facts<'a>) -> Self {
        let own = self.entries.iter().filter(|entry| entry.component_index() == Some(index));
        let entries: Vec<_> = own.map(|entry| Entry { component: None, ..*entry }).collect();
        let decision = decide(&entries);
        Self { selection: Selection::new(facts, self.selection.focus), entries, decision }
    }

    pub fn facts(&self) -> &'o Facts<'a> {
        self.selection.facts
    }

    pub fn cause(&self) -> Option<&'o Finding> {
        self.decision.basis?.observation.finding.as_ref()
    }
}

/// The state of a revision by its own pods and status, as if it had all the traffic.
pub fn state_of_revision(facts: &Facts<'_>, revision: &RevisionFacts<'_>) -> State {
    let alone = Backend { index: 0, traffic: Traffic::Share(None) };
    let observations: Vec<_> =
        observe_revision(facts, revision).map(|observation| observation.of(alone)).collect();
    let entries = observations.iter().map(|observation| Entry {
        observation,
        source: Source::Revision,
        component: None,
        traffic: alone.traffic,
        standing: Standing::Counts,
    });
    decide(&entries.collect::<Vec<_>>()).state
}
