//! The one decision: from what was observed of a service to its state.
//!
//! 1. `healthy` needs a proof and no contradiction.
//! 2. A reported False is never `healthy` or `progressing`.
//! 3. Less evidence never flips a verdict: a link that is unseen decides nothing.
//! 4. `failed` needs to know that nothing serves.
//! 5. A decision rests on one of the observations, and adds nothing to them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::link::{Hop, Link, LinkState};
use super::observation::{Doubt, Impact, Observation, Shows, Traffic};
use super::state::State;

#[derive(Debug, Clone, Copy)]
pub struct Decision<'o> {
    pub state: State,
    /// The observation that settles it. There is none where nothing proves or disproves health.
    pub basis: Option<&'o Observation>,
    /// Whether any request may be answered.
    pub may_serve: bool,
}

/// How much an observation weighs. The first variant that occurs settles the state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// The input is not a picture of the service, whatever it seems to show.
    Void,
    Fault,
    ReportedFalse,
    Doubt,
    Wait,
    Proof,
}

pub fn decide(observations: &[Observation]) -> Decision<'_> {
    let basis = ranked(observations).first().copied();
    let may_serve = may_serve(observations);
    let state = match basis.and_then(weight) {
        Some(Weight::Fault | Weight::ReportedFalse) if may_serve => State::Degraded,
        Some(Weight::Fault | Weight::ReportedFalse) => State::Failed,
        Some(Weight::Void | Weight::Doubt) | None => State::Unknown,
        Some(Weight::Wait) => State::Progressing,
        Some(Weight::Proof) => State::Healthy,
    };
    Decision { state, basis, may_serve }
}

fn weight(observation: &Observation) -> Option<Weight> {
    Some(match observation.shows {
        _ if observation.impact == Impact::Nothing => return None,
        Shows::Unseen | Shows::Sound => return None,
        Shows::Unclear(_) if observation.cuts_the_path() && observation.finding.is_none() => {
            Weight::Void
        }
        Shows::Broken => Weight::Fault,
        Shows::ReportedFalse => Weight::ReportedFalse,
        Shows::Unclear(_) => Weight::Doubt,
        Shows::Waiting(_) => Weight::Wait,
        Shows::Proof(_) => Weight::Proof,
    })
}

/// The observations that bear on the state, the one that explains it best first.
pub fn ranked(observations: &[Observation]) -> Vec<&Observation> {
    let mut ranked: Vec<_> = observations.iter().filter(|it| weight(it).is_some()).collect();
    ranked.sort_by_key(|observation| {
        let is_about_status = observation.finding.as_ref().map(|it| it.code.is_about_status());
        let (is_lost, percent) =
            match (observation.backend.map(|it| it.traffic), observation.impact) {
                (Some(Traffic::Share(percent)), impact) => (impact == Impact::Everything, percent),
                (Some(Traffic::Every), impact) => (impact == Impact::Everything, None),
                _ => (false, None),
            };
        // What has words, and of that a backend that loses requests, then the route, then the rest.
        let has_words = (observation.finding.is_none(), is_about_status);
        let is_aside = observation.backend.is_some() == observation.finding.is_some();
        (weight(observation), has_words, !is_lost, is_aside, Reverse(percent))
    });
    ranked
}

/// False only if the path is cut, or no backend is left that could get a request.
fn may_serve(observations: &[Observation]) -> bool {
    let backends = || observations.iter().filter_map(|it| Some((it.backend?, it)));
    let down: BTreeSet<_> = backends()
        .filter(|(_, it)| it.is_fault() && it.impact == Impact::Everything)
        .map(|(backend, _)| backend.index)
        .collect();
    let is_left = backends().any(|(backend, _)| {
        matches!(backend.traffic, Traffic::Share(_) | Traffic::Perhaps)
            && !down.contains(&backend.index)
    });
    // A route that is ready has a target, also where the input does not name it.
    let has_unnamed = !observations.iter().any(|it| matches!(it.traffic(), Traffic::Share(_)))
        && observations.iter().any(|it| (it.link, it.shows) == (Some(Link::Route), Shows::Sound));
    (is_left || has_unnamed) && !observations.iter().any(Observation::cuts_the_path)
}

/// What was observed of each link that a request needs.
pub fn path(observations: &[Observation]) -> Vec<Hop> {
    worst_of(observations.iter().filter(|it| it.impact != Impact::Nothing).filter_map(
        |observation| {
            let state = match observation.shows {
                Shows::Sound | Shows::Proof(_) => LinkState::Sound,
                Shows::Waiting(_) | Shows::Unclear(Doubt::MayBeOverdue) => LinkState::Waiting,
                Shows::Broken | Shows::ReportedFalse => LinkState::Broken,
                Shows::Unseen | Shows::Unclear(_) => LinkState::Unseen,
            };
            Some(Hop { link: observation.link?, state })
        },
    ))
}

/// Each link once, in the order of the path.
pub fn worst_of(hops: impl IntoIterator<Item = Hop>) -> Vec<Hop> {
    let mut worst = BTreeMap::new();
    for Hop { link, state } in hops {
        let known = worst.entry(link).or_insert(state);
        *known = state.max(*known);
    }
    worst.into_iter().map(|(link, state)| Hop { link, state }).collect()
}

#[cfg(test)]
mod tests {
    use super::State::*;
    use super::*;
    use crate::rules::observation::{Backend, Proof, Wait};

    const ROUTED: Traffic = Traffic::Share(Some(50));

    fn service(link: Link, shows: Shows, impact: Impact) -> Observation {
        Observation { impact, ..Observation::new(link, shows) }
    }

    fn revision(index: usize, traffic: Traffic, shows: Shows, impact: Impact) -> Observation {
        service(Link::Pod, shows, impact).of(Backend { index, traffic })
    }

    #[test]
    fn the_table() {
        use Impact::{Everything, Nothing, Part};
        let serves = || revision(0, ROUTED, Shows::Proof(Proof::ReadyPods(1)), Part);
        let at_zero = || revision(0, ROUTED, Shows::Sound, Part);
        let down = |index, traffic| revision(index, traffic, Shows::Broken, Everything);
        let replica_down = || revision(0, ROUTED, Shows::Broken, Part);
        let starts = || revision(1, Traffic::None, Shows::Waiting(Wait::Starting), Part);
        let may_be_routed = || revision(1, Traffic::Perhaps, Shows::Unseen, Part);
        let route = |shows| service(Link::Route, shows, Part);
        let gateway = |shows, impact| service(Link::Gateway, shows, impact);
        let doubt = |impact| service(Link::Pod, Shows::Unclear(Doubt::Damaged), impact);
        #[rustfmt::skip]
        let table = [
            (Unknown,     vec![]),
            (Unknown,     vec![at_zero(), gateway(Shows::Sound, Part)]),
            (Healthy,     vec![at_zero(), route(Shows::Proof(Proof::ReportedReady))]),
            (Healthy,     vec![serves(), gateway(Shows::Unseen, Part)]),
            (Healthy,     vec![serves(), gateway(Shows::Broken, Nothing)]),
            (Progressing, vec![serves(), starts()]),
            (Unknown,     vec![serves(), starts(), doubt(Part)]),
            (Degraded,    vec![serves(), route(Shows::ReportedFalse)]),
            (Failed,      vec![starts(), route(Shows::ReportedFalse)]),
            (Degraded,    vec![serves(), replica_down()]),
            (Degraded,    vec![serves(), down(1, Traffic::None)]),
            (Degraded,    vec![serves(), down(1, ROUTED)]),
            (Failed,      vec![down(0, ROUTED), down(1, ROUTED), route(Shows::Sound)]),
            (Degraded,    vec![down(0, ROUTED), may_be_routed()]),
            (Degraded,    vec![down(0, Traffic::None), route(Shows::Sound)]),
            (Failed,      vec![down(0, Traffic::None)]),
            (Failed,      vec![serves(), down(1, Traffic::Every)]),
            (Failed,      vec![serves(), gateway(Shows::Broken, Everything)]),
            (Failed,      vec![down(0, ROUTED), doubt(Part)]),
            (Unknown,     vec![down(0, ROUTED), doubt(Everything)]),
        ];
        for (row, (state, mut observations)) in table.into_iter().enumerate() {
            assert_eq!(decide(&observations).state, state, "row {row}");
            observations.reverse();
            assert_eq!(decide(&observations).state, state, "row {row}, reversed");
        }
    }

    #[test]
    fn the_path_has_the_worst_of_each_link_and_no_harmless_fault() {
        let observations = [
            revision(0, ROUTED, Shows::Proof(Proof::ReadyPods(1)), Impact::Part),
            revision(1, Traffic::None, Shows::Broken, Impact::Everything),
            service(Link::Activator, Shows::Broken, Impact::Nothing),
            Observation::new(Link::Gateway, Shows::Unseen),
        ];
        let hops: Vec<_> = path(&observations).iter().map(|it| (it.link, it.state)).collect();
        assert_eq!(hops, [(Link::Gateway, LinkState::Unseen), (Link::Pod, LinkState::Broken)]);
    }
}
