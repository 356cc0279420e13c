//! The steps after observing, in their order: select, set aside, decide.

use super::decision::{Decision, decide};
use super::entry::Entry;
use super::facts::Facts;
use super::finding::Finding;
use super::observation::Backend;
use super::observe::Observed;
use super::select::{Focus, Selection, select};
use super::set_aside::set_aside;
use super::state::State;

pub struct Judgement<'o, 'a> {
    pub selection: Selection<'o, 'a>,
    pub entries: Vec<Entry<'o>>,
    pub decision: Decision<'o>,
    observed: &'o Observed<'a>,
    /// Set if this is the judgement of one component.
    component: Option<Backend>,
}

impl<'o, 'a> Judgement<'o, 'a> {
    pub fn of(observed: &'o Observed<'a>, focus: Focus<'o>) -> Self {
        let mut entries = select(observed, focus);
        set_aside(&mut entries, observed);
        let decision = decide(&entries);
        Self {
            selection: Selection::new(&observed.own, focus),
            entries,
            decision,
            observed,
            component: None,
        }
    }

    /// Judges one component of an InferenceService from the same list of observations.
    pub fn of_component(&self, index: usize, facts: &'o Facts<'a>) -> Self {
        let own = self.entries.iter().filter(|entry| entry.component_index() == Some(index));
        let component = own.clone().find_map(|entry| entry.component);
        let entries: Vec<_> = own.map(|entry| Entry { component: None, ..*entry }).collect();
        let decision = decide(&entries);
        Self {
            selection: Selection::new(facts, self.selection.focus),
            entries,
            decision,
            observed: self.observed,
            component,
        }
    }

    /// The state of each revision, as `--revision` would give it.
    pub fn revision_states(&self) -> Vec<State> {
        let facts = self.facts();
        let mut of_service = Vec::new();
        let mut of_revisions = vec![Vec::new(); facts.revisions.len()];
        for entry in self.entries.iter().filter(|entry| entry.component.is_none()) {
            match entry.backend {
                None => of_service.push(entry),
                Some(Backend { index, .. }) => {
                    of_revisions.get_mut(index).into_iter().for_each(|own| own.push(entry))
                }
            }
        }
        let states = facts.revisions.iter().zip(&of_revisions).map(|(revision, own)| {
            let selection = Selection::of_revision(facts, revision);
            let mut entries: Vec<_> = (own.iter().chain(&of_service))
                .map(|entry| selection.entry(entry.source, self.component, entry.observation))
                .collect();
            set_aside(&mut entries, self.observed);
            entries.iter_mut().for_each(|entry| entry.component = None);
            decide(&entries).state
        });
        states.collect()
    }

    pub fn facts(&self) -> &'o Facts<'a> {
        self.selection.facts
    }

    pub fn cause(&self) -> Option<&'o Finding> {
        self.decision.basis?.observation.finding.as_ref()
    }
}
