//! The one decision: from the observations of a service to its state.
//!
//! It keeps the laws in `docs/diagnosis.md`, rests on one of the observations, and knows no finding
//! code.

pub mod judgement;
pub mod state;
pub mod summary;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use self::state::State;
use super::finding::health::{Doubt, Health, Wait};
use super::finding::link::{Hop, Link, LinkState};
use super::observation::entry::Entry;
use super::observation::{Impact, Traffic};

#[derive(Debug, Clone, Copy)]
pub struct Decision<'o> {
    pub state: State,
    /// The observation that decides. There is none if nothing proves or disproves health.
    pub basis: Option<Entry<'o>>,
}

/// How much an observation weighs. The first variant that occurs settles the state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// The input does not show the service as it is in the cluster, as with a manifest.
    UnusableInput,
    Fault,
    ReportedFalse,
    Doubt,
    Wait,
    /// Nothing is wrong with the service, and a deploy has yet to get its requests.
    Hold,
    Proof,
}

pub fn decide<'o>(entries: &[Entry<'o>]) -> Decision<'o> {
    let basis = ranked(entries).first().copied();
    let state = match basis.as_ref().and_then(weight) {
        Some(Weight::Fault | Weight::ReportedFalse) if may_serve(entries) => State::Degraded,
        Some(Weight::Fault | Weight::ReportedFalse) => State::Failed,
        Some(Weight::UnusableInput | Weight::Doubt) | None => State::Unknown,
        Some(Weight::Wait | Weight::Hold) => State::Progressing,
        Some(Weight::Proof) if components(entries).all(has_proof) => State::Healthy,
        Some(Weight::Proof) => return Decision { state: State::Unknown, basis: None },
    };
    Decision { state, basis }
}

fn weight(entry: &Entry<'_>) -> Option<Weight> {
    Some(match entry.health {
        _ if entry.impact == Impact::Nothing || !entry.counts() => return None,
        Health::Unseen | Health::Sound => return None,
        Health::Unclear(_) if entry.is_input_unusable() && entry.component.is_none() => {
            Weight::UnusableInput
        }
        Health::Broken => Weight::Fault,
        Health::ReportedFalse => Weight::ReportedFalse,
        Health::Unclear(_) => Weight::Doubt,
        Health::Waiting(Wait::Deploy(_)) => Weight::Hold,
        Health::Waiting(_) => Weight::Wait,
        Health::Proof(_) => Weight::Proof,
    })
}

/// The observations that affect the state, the one that explains it best first.
pub fn ranked<'o>(entries: &[Entry<'o>]) -> Vec<Entry<'o>> {
    let mut ranked: Vec<_> =
        entries.iter().copied().filter(|entry| weight(entry).is_some()).collect();
    ranked.sort_by_key(Rank::of);
    ranked
}

/// Orders the observations by how well they explain the state. The fields are compared in turn, and
/// the lowest rank is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    weight: Option<Weight>,
    lacks_finding: bool,
    is_about_status: bool,
    /// Without a finding, a component's observation says more than the InferenceService's own.
    is_parents_own: bool,
    subject: Subject,
    percent: Reverse<Option<u32>>,
}

/// What an observation is about, the most urgent first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    /// A routed revision that loses all its requests.
    LostRevision,
    /// The service, where the observation has a finding. Without one, a revision says more.
    Foremost,
    Other,
}

impl Rank {
    fn of(entry: &Entry<'_>) -> Self {
        let finding = entry.finding.as_ref();
        let is_about_revision =
            entry.backend.is_some() && finding.is_none_or(|finding| finding.revision.is_some());
        let share = match entry.traffic {
            Traffic::Share(percent) if is_about_revision => Some(percent),
            _ => None,
        };
        let subject = match (finding, is_about_revision) {
            _ if share.is_some() && entry.impact == Impact::Everything => Subject::LostRevision,
            (Some(_), false) | (None, true) => Subject::Foremost,
            (Some(_), true) | (None, false) => Subject::Other,
        };
        Self {
            weight: weight(entry),
            lacks_finding: finding.is_none(),
            is_about_status: finding.is_some_and(|finding| finding.code.is_about_status()),
            is_parents_own: entry.component.is_none() && finding.is_none(),
            subject,
            percent: Reverse(share.flatten()),
        }
    }
}

/// The entries of each component that has a selected one. A component's entries lie together in the
/// list.
fn components<'e, 'o>(entries: &'e [Entry<'o>]) -> impl Iterator<Item = &'e [Entry<'o>]> {
    let groups = entries.chunk_by(|one, next| one.component == next.component);
    groups
        .filter(|group| group.iter().any(|entry| entry.component.is_some() && entry.is_in_effect()))
}

fn has_proof(entries: &[Entry<'_>]) -> bool {
    entries.iter().any(|it| weight(it) == Some(Weight::Proof))
}

/// False only if the path is cut, or nothing is left that could answer a request.
fn may_serve(entries: &[Entry<'_>]) -> bool {
    let own: Vec<_> = entries.iter().copied().filter(|entry| entry.component.is_none()).collect();
    let mut is_left = has_way(&own);
    for group in components(entries) {
        let has_failed =
            group.iter().any(|entry| weight(entry).is_some_and(|it| it < Weight::Doubt));
        match group.first().and_then(|entry| entry.component).map(|backend| backend.traffic) {
            Some(Traffic::Every) if has_failed && !has_way(group) => return false,
            Some(Traffic::Share(_)) => is_left |= has_way(group),
            _ => {}
        }
    }
    is_left && !own.iter().any(|entry| entry.is_in_effect() && entry.cuts_the_path())
}

/// True if a request can reach a revision of one ksvc or component that is not down.
fn has_way(entries: &[Entry<'_>]) -> bool {
    let held = || entries.iter().filter(|entry| entry.is_in_effect());
    let backends = || held().filter_map(|entry| Some((entry.backend?.index, entry)));
    let down: BTreeSet<_> = backends()
        .filter(|(_, entry)| entry.is_fault() && entry.impact == Impact::Everything)
        .map(|(index, _)| index)
        .collect();
    let is_left = backends().any(|(index, entry)| {
        matches!(entry.traffic, Traffic::Share(_) | Traffic::Perhaps) && !down.contains(&index)
    });
    // A route that is ready has a target, also where the input does not name it.
    let has_unnamed = !held().any(|entry| matches!(entry.traffic, Traffic::Share(_)))
        && held().any(|it| (it.link, it.health) == (Some(Link::Route), Health::Sound));
    (is_left || has_unnamed) && !held().any(|entry| entry.cuts_the_path())
}

/// The worst that was observed of each link that a request needs, in the order of the path.
pub fn path(entries: &[Entry<'_>]) -> Vec<Hop> {
    let mut worst = BTreeMap::new();
    for entry in
        entries.iter().filter(|entry| entry.is_in_effect() && entry.impact != Impact::Nothing)
    {
        let Some(link) = entry.link else { continue };
        let state = match entry.health {
            Health::Sound | Health::Proof(_) => LinkState::Sound,
            Health::Waiting(_) | Health::Unclear(Doubt::MayBeOverdue) => LinkState::Waiting,
            Health::Broken | Health::ReportedFalse => LinkState::Broken,
            Health::Unseen | Health::Unclear(_) => LinkState::Unseen,
        };
        let known = worst.entry(link).or_insert(state);
        *known = state.max(*known);
    }
    worst.into_iter().map(|(link, state)| Hop { link, state }).collect()
}

#[cfg(test)]
mod tests {
    use super::State::*;
    use super::*;
    use crate::rules::finding::health::Proof;
    use crate::rules::observation::entry::{Fate, Source};
    use crate::rules::observation::{Backend, Observation};

    fn entries(observations: &[Observation]) -> Vec<Entry<'_>> {
        let entries = observations.iter().map(|observation| Entry {
            observation,
            source: Source::Revision,
            component: None,
            traffic: observation.backend.map_or(Traffic::Every, |it| it.traffic),
            fate: Fate::Counts,
        });
        entries.collect()
    }

    const ROUTED: Traffic = Traffic::Share(Some(50));

    fn service(link: Link, health: Health, impact: Impact) -> Observation {
        Observation { impact, ..Observation::new(link, health) }
    }

    fn revision(index: usize, traffic: Traffic, health: Health, impact: Impact) -> Observation {
        service(Link::Pod, health, impact).of(Backend { index, traffic })
    }

    #[test]
    fn the_table() {
        use Impact::{Everything, Nothing, Part};
        let serves = || revision(0, ROUTED, Health::Proof(Proof::ReadyPods(1)), Part);
        let at_zero = || revision(0, ROUTED, Health::Sound, Part);
        let down = |index, traffic| revision(index, traffic, Health::Broken, Everything);
        let replica_down = || revision(0, ROUTED, Health::Broken, Part);
        let starts = || revision(1, Traffic::None, Health::Waiting(Wait::Starting), Part);
        let may_be_routed = || revision(1, Traffic::Perhaps, Health::Unseen, Part);
        let route = |health| service(Link::Route, health, Part);
        let gateway = |health, impact| service(Link::Gateway, health, impact);
        let doubt = |impact| service(Link::Pod, Health::Unclear(Doubt::Damaged), impact);
        #[rustfmt::skip]
        let table = [
            (Unknown,     vec![]),
            (Unknown,     vec![at_zero(), gateway(Health::Sound, Part)]),
            (Healthy,     vec![at_zero(), route(Health::Proof(Proof::ReportedReady))]),
            (Healthy,     vec![serves(), gateway(Health::Unseen, Part)]),
            (Healthy,     vec![serves(), gateway(Health::Broken, Nothing)]),
            (Progressing, vec![serves(), starts()]),
            (Unknown,     vec![serves(), starts(), doubt(Part)]),
            (Degraded,    vec![serves(), route(Health::ReportedFalse)]),
            (Failed,      vec![starts(), route(Health::ReportedFalse)]),
            (Degraded,    vec![serves(), replica_down()]),
            (Degraded,    vec![serves(), down(1, Traffic::None)]),
            (Degraded,    vec![serves(), down(1, ROUTED)]),
            (Failed,      vec![down(0, ROUTED), down(1, ROUTED), route(Health::Sound)]),
            (Degraded,    vec![down(0, ROUTED), may_be_routed()]),
            (Degraded,    vec![down(0, Traffic::None), route(Health::Sound)]),
            (Failed,      vec![down(0, Traffic::None)]),
            (Failed,      vec![serves(), gateway(Health::Broken, Everything)]),
            (Failed,      vec![down(0, ROUTED), doubt(Part)]),
            (Unknown,     vec![down(0, ROUTED), doubt(Everything)]),
        ];
        for (row, (state, mut observations)) in table.into_iter().enumerate() {
            assert_eq!(decide(&entries(&observations)).state, state, "row {row}");
            observations.reverse();
            assert_eq!(decide(&entries(&observations)).state, state, "row {row}, reversed");
        }
    }

    #[test]
    fn the_path_has_the_worst_of_each_link_and_no_harmless_fault() {
        let observations = [
            revision(0, ROUTED, Health::Proof(Proof::ReadyPods(1)), Impact::Part),
            revision(1, Traffic::None, Health::Broken, Impact::Everything),
            service(Link::Activator, Health::Broken, Impact::Nothing),
            Observation::new(Link::Gateway, Health::Unseen),
        ];
        let hops: Vec<_> =
            path(&entries(&observations)).iter().map(|it| (it.link, it.state)).collect();
        assert_eq!(hops, [(Link::Gateway, LinkState::Unseen), (Link::Pod, LinkState::Broken)]);
    }
}
