//! Selects the observations of a service that matter to the question that was asked.

use super::facts::Facts;
use super::finding::health::{Health, Hold, Wait};
use super::finding::link::Link;
use super::observation::entry::{Entry, Fate, Source};
use super::observation::revision::RevisionFacts;
use super::observation::{Backend, Impact, Observation, Traffic};
use super::observe::Observed;
use crate::model::Seconds;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Focus<'n> {
    Service,
    /// Would this revision answer, if it had the traffic?
    Revision(&'n str),
    /// Does a deploy serve: this revision, or else the newest?
    Deploy {
        revision: Option<&'n str>,
        /// How long the gate has waited for the access log to show requests.
        waited_for_requests: Seconds,
        awaits_kserve: bool,
    },
}

/// The focus, as it applies to one service or component.
#[derive(Clone, Copy)]
pub struct Selection<'f, 'a> {
    pub facts: &'f Facts<'a>,
    pub focus: Focus<'f>,
    /// The one revision in question. None if it is that of a change which Knative has not seen yet.
    chosen: Option<&'f RevisionFacts<'a>>,
}

pub fn select<'o>(observed: &'o Observed<'_>, focus: Focus<'o>) -> Vec<Entry<'o>> {
    let own = Selection::new(&observed.own, focus);
    let of_components: Vec<_> =
        observed.components.iter().map(|facts| Selection::new(facts, focus)).collect();
    let entries = observed.list.iter().map(|(source, component, observation)| {
        let selection =
            component.and_then(|backend| of_components.get(backend.index)).unwrap_or(&own);
        selection.entry(*source, *component, observation)
    });
    entries.collect()
}

impl<'f, 'a> Selection<'f, 'a> {
    pub fn new(facts: &'f Facts<'a>, focus: Focus<'f>) -> Self {
        let chosen = match focus {
            Focus::Service => None,
            Focus::Revision(name) | Focus::Deploy { revision: Some(name), .. } => {
                facts.revisions.iter().find(|revision| revision.name() == name)
            }
            Focus::Deploy { .. } if has_unseen_change(facts) => None,
            Focus::Deploy { .. } => facts.revisions.first(),
        };
        Self { facts, focus, chosen }
    }

    /// The selection of `--revision`.
    pub fn of_revision(facts: &'f Facts<'a>, revision: &'f RevisionFacts<'a>) -> Self {
        Self { facts, focus: Focus::Revision(revision.name()), chosen: Some(revision) }
    }

    /// The one revision in question, with its index.
    pub fn chosen(&self) -> Option<(usize, &'f RevisionFacts<'a>)> {
        let mut numbered = self.facts.revisions.iter().enumerate();
        numbered.find(|(_, revision)| self.chosen.is_some() && self.includes(revision))
    }

    pub fn entry<'o>(
        &self,
        source: Source,
        component: Option<Backend>,
        observation: &'o Observation,
    ) -> Entry<'o> {
        let traffic = match (observation.backend.map(|backend| backend.traffic), self.focus) {
            (None, _) => Traffic::Every,
            (Some(Traffic::None | Traffic::Perhaps), Focus::Revision(_)) => Traffic::Share(None),
            (Some(traffic), _) => traffic,
        };
        let is_selected = self.selects(source, observation);
        let fate = if is_selected { Fate::Counts } else { Fate::NotSelected };
        Entry { observation, source, component, traffic, fate }
    }

    /// Whether a revision takes part in the state.
    pub fn includes(&self, revision: &RevisionFacts<'_>) -> bool {
        match self.focus {
            Focus::Service => revision.share.matters,
            _ => self.chosen.is_some_and(|facts| facts.name() == revision.name()),
        }
    }

    pub fn revisions(&self) -> impl Iterator<Item = &'f RevisionFacts<'a>> {
        self.facts.revisions.iter().filter(|revision| self.includes(revision))
    }

    /// True for a component that has nothing to do with the revision in question.
    pub fn is_irrelevant(&self) -> bool {
        let is_named =
            matches!(self.focus, Focus::Revision(_) | Focus::Deploy { revision: Some(_), .. });
        let tree = self.facts.scope.service;
        is_named && self.chosen.is_none() && tree.inference_service().is_none()
    }

    fn selects(&self, source: Source, observation: &Observation) -> bool {
        let is_wanted = match (self.focus, observation.health) {
            (
                Focus::Deploy { awaits_kserve, .. },
                Health::Waiting(Wait::Deploy(Hold::KServeSettles)),
            ) => awaits_kserve,
            (
                Focus::Deploy { waited_for_requests, .. },
                Health::Waiting(Wait::Deploy(Hold::FewRequests(patience))),
            ) => waited_for_requests < patience,
            (Focus::Deploy { .. }, _) => true,
            _ => source != Source::Rollout,
        };
        is_wanted
            && !self.is_irrelevant()
            && match self.facts.revision_of(observation) {
                Some(revision) => self.selects_of_revision(source, observation, revision),
                None if self.focus == Focus::Service => true,
                None => self.matters_to_chosen(source, observation),
            }
    }

    fn selects_of_revision(
        &self,
        source: Source,
        observation: &Observation,
        revision: &RevisionFacts<'_>,
    ) -> bool {
        let is_of_waking = matches!(observation.link, Some(Link::Activator | Link::Autoscaler))
            && source != Source::Revision
            && !source.is_remark();
        match (self.focus, source) {
            // What else serves makes the difference between failed and degraded.
            (Focus::Service | Focus::Deploy { .. }, Source::Traffic) => true,
            (Focus::Service, Source::Status | Source::Replaced) => true,
            (_, Source::Replaced) => false,
            // A service needs an answer from only one of its revisions.
            (Focus::Service, Source::Reads) if observation.link == Some(Link::Requests) => false,
            (Focus::Service, _) if is_of_waking => revision.share.traffic != Traffic::None,
            _ => self.includes(revision),
        }
    }

    /// True if an observation about the whole service matters to the revision in question.
    fn matters_to_chosen(&self, source: Source, observation: &Observation) -> bool {
        let is_deploy = matches!(self.focus, Focus::Deploy { .. });
        let newest = self.facts.revisions.first().map(RevisionFacts::name);
        let is_newest = self.chosen.is_none_or(|revision| Some(revision.name()) == newest);
        match (source, observation.health) {
            (Source::Try, _) => true,
            (Source::Traffic, _) => is_deploy,
            // Another revision may be the one that is ready, or that has answered.
            (_, Health::Proof(_)) => is_deploy,
            (Source::Change | Source::Stall | Source::ControllerLog, _) => is_newest,
            (Source::Platform, _) => is_newest || observation.impact != Impact::Part,
            // Without a link, a condition is not the route's, and so about the newest revision.
            (Source::Conditions, _) if observation.link.is_none() && !is_newest => false,
            (Source::Conditions, Health::ReportedFalse) => !self.replaces_another(),
            (Source::AccessLog, _) if self.has_only_others_failures() => false,
            (Source::AccessLog | Source::ProxyLog | Source::Response, _) => {
                self.chosen.is_some_and(|revision| revision.share.is_routed())
            }
            _ => true,
        }
    }

    /// True if requests have failed, and each belongs to another revision than the one in question.
    fn has_only_others_failures(&self) -> bool {
        let is_anothers = |index: usize| {
            self.facts.revisions.get(index).is_some_and(|revision| !self.includes(revision))
        };
        let tally = &self.facts.requests.shared;
        let mut failures = tally.seen.iter().filter(|seen| seen.outcome.is_failure());
        tally.counts.failures() > 0
            && failures.all(|seen| seen.owner.revision().is_some_and(is_anothers))
    }

    /// Whether a revision is on its way, so that a failure is that of the one before it.
    fn replaces_another(&self) -> bool {
        match (self.focus, self.chosen) {
            (Focus::Deploy { .. }, None) => has_unseen_change(self.facts),
            (Focus::Deploy { .. }, Some(revision)) => {
                !revision.share.is_routed() && !revision.is_down()
            }
            _ => false,
        }
    }
}

fn has_unseen_change(facts: &Facts<'_>) -> bool {
    facts
        .scope
        .service
        .upper()
        .any(|object| object.status.observed_generation < object.metadata.generation)
}
