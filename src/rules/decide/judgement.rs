//! The steps after observing, in their order: select, set aside, decide.

use super::state::State;
use super::{Decision, decide};
use crate::rules::facts::Facts;
use crate::rules::finding::Finding;
use crate::rules::observation::Backend;
use crate::rules::observation::entry::Entry;
use crate::rules::observe::Observed;
use crate::rules::select::{Focus, Selection, select};
use crate::rules::set_aside::set_aside;

pub struct Judgement<'o, 'a> {
    pub selection: Selection<'o, 'a>,
    pub entries: Vec<Entry<'o>>,
    pub decision: Decision<'o>,
    /// The components of an InferenceService.
    components: &'o [Facts<'a>],
}

impl<'o, 'a> Judgement<'o, 'a> {
    pub fn of(observed: &'o Observed<'a>, focus: Focus<'o>) -> Self {
        let mut entries = select(observed, focus);
        set_aside(&mut entries, |component| observed.facts(component).subject());
        let decision = decide(&entries);
        Self {
            selection: Selection::new(&observed.own, focus),
            entries,
            decision,
            components: &observed.components,
        }
    }

    /// The judgement of each component, with whether it decides the state. A component that has
    /// nothing to do with the revision in question is left out.
    pub fn components(&self) -> impl Iterator<Item = (Self, bool)> {
        let deciding = self.decision.basis.and_then(|entry| entry.component_index());
        let all = self.components.iter().enumerate();
        let all = all.map(move |(at, facts)| (self.of_component(at, facts), deciding == Some(at)));
        all.filter(|(own, decides)| *decides || !own.selection.is_irrelevant())
    }

    /// Judges one component of an InferenceService from the same list of observations.
    fn of_component(&self, index: usize, facts: &'o Facts<'a>) -> Self {
        let own = self.entries.iter().filter(|entry| entry.component_index() == Some(index));
        let entries: Vec<_> = own.map(|entry| Entry { component: None, ..*entry }).collect();
        let decision = decide(&entries);
        Self {
            selection: Selection::new(facts, self.selection.focus),
            entries,
            decision,
            components: &[],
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
                .map(|entry| selection.entry(entry.source, None, entry.observation))
                .collect();
            set_aside(&mut entries, |_| facts.subject());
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
