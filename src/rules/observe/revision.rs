//! What a revision's pods, counts and faults show.

use super::traffic::{self, Share};
use crate::rules::decision::decide;
use crate::rules::judge::judge;
use crate::rules::prelude::*;
use crate::rules::state::State;
use crate::rules::verdict::{Readiness, Verdict};

pub struct JudgedRevision<'a> {
    pub scope: RevisionScope<'a>,
    pub verdict: Verdict,
    pub share: Share,
    /// The state that its service would have if this revision were all of it.
    pub state: State,
}

impl<'a> JudgedRevision<'a> {
    /// Judges each revision of a service, newest first.
    pub fn all(scope: ServiceScope<'a>) -> Vec<Self> {
        let verdicts: Vec<_> = scope.revisions().map(|it| judge(&it)).collect();
        let shares = traffic::shares(&scope, &verdicts);
        let judged =
            scope.revisions().zip(verdicts).zip(shares).map(|((scope, verdict), share)| {
                let alone = Backend { index: 0, traffic: Traffic::Share(None) };
                let state = decide(&observe(&scope, &verdict, alone)).state;
                Self { scope, verdict, share, state }
            });
        judged.collect()
    }

    /// Whether it can take requests, for all that the dump shows.
    pub fn is_sound(&self) -> bool {
        self.verdict.fault.is_none()
            && !self.scope.is_deleted()
            && match self.verdict.readiness {
                Readiness::Serving => !self.scope.reports(Status::Unknown),
                Readiness::Idle | Readiness::Unseen => true,
                Readiness::Starting | Readiness::Down => false,
            }
    }

    pub(super) fn observe(&self, index: usize) -> Vec<Observation> {
        let backend = Backend { index, traffic: self.share.traffic };
        match self.share.matters {
            true => observe(&self.scope, &self.verdict, backend),
            false => vec![Observation::new(None, Shows::Unseen).of(backend)],
        }
    }
}

fn observe(scope: &RevisionScope<'_>, verdict: &Verdict, backend: Backend) -> Vec<Observation> {
    let impact =
        if verdict.readiness == Readiness::Down { Impact::Everything } else { Impact::Part };
    let faults = verdict.fault.iter().chain(&verdict.others);
    let is_placed = |pod: &&Pod| pod.is_ready() || pod.is_live() && !pod.spec.node_name.is_empty();
    let node = scope.tree.pods.iter().any(is_placed).then_some((Some(Link::Node), Shows::Sound));
    let ready = is_reported_ready(scope).then_some((None, Shows::Proof(Proof::ReportedReady)));
    let of_pods = pods(scope, verdict).into_iter().flatten().map(|shows| (Some(Link::Pod), shows));
    let others =
        of_pods.chain(node).chain(ready).map(|(link, shows)| Observation::new(link, shows));
    faults.map(|it| it.clone().with_impact(impact)).chain(others).map(|it| it.of(backend)).collect()
}

/// Whether it says so itself or, if the dump lacks it, an object above it does.
fn is_reported_ready(scope: &RevisionScope<'_>) -> bool {
    let name = scope.tree.name;
    let vouches = |above: &Serving| {
        above.status.latest_ready_revision_name == name
            || above.status.traffic.iter().any(|target| target.revision_name == name)
    };
    scope.reports(Status::True)
        || scope.tree.revision.is_none() && scope.service.upper().any(vouches)
}

/// What its pods show, and what speaks against that.
fn pods(scope: &RevisionScope<'_>, verdict: &Verdict) -> [Option<Shows>; 2] {
    let replicas = scope.tree.replicas();
    let short = replicas.filter(|it| it.ready < it.wanted);
    let is_at_zero = replicas.is_some_and(|it| it.wanted == 0)
        || scope.conditions().is_some_and(|it| it.is(ConditionType::Active, Status::False));
    let doubt = short.filter(|_| is_unaccounted(scope)).map(|it| Shows::Unclear(Doubt::Short(it)));
    let waits = |wait| Some(Shows::Waiting(wait));
    match verdict.readiness {
        Readiness::Serving => {
            let against = match short {
                _ if scope.reports(Status::Unknown) => waits(Wait::Starting),
                Some(replicas) => doubt.or(waits(Wait::Short(replicas))),
                None => None,
            };
            [Some(Shows::Proof(Proof::ReadyPods(verdict.ready_pods))), against]
        }
        Readiness::Starting if verdict.fault.is_some() => [Some(Shows::Unseen), None],
        Readiness::Starting if lacks_pods(scope) => [waits(Wait::PodsUnseen), doubt],
        Readiness::Starting if scope.reports(Status::True) => [waits(Wait::Waking), doubt],
        Readiness::Starting => [waits(Wait::Starting), doubt],
        Readiness::Idle if is_at_zero => [Some(Shows::Sound), None],
        Readiness::Idle | Readiness::Unseen => [Some(Shows::Unseen), None],
        Readiness::Down => [None, None],
    }
}

/// Whether a revision that has been ready is short of pods, with none that shows it on its way.
fn is_unaccounted(scope: &RevisionScope<'_>) -> bool {
    let is_coming = scope.tree.pods.iter().any(|pod| pod.is_live() && !pod.is_ready())
        || scope.tree.own_deployment().is_some_and(|it| {
            it.metadata.shows(Detail::WholeStatus) && it.status.replicas < it.wanted()
        })
        || scope.tree.pods.iter().any(|pod| pod.metadata.is_deleting());
    is_reported_ready(scope) && !is_coming
}

fn lacks_pods(scope: &RevisionScope<'_>) -> bool {
    !scope.cluster.has(Kind::Pod, scope.service.namespace)
        && scope.tree.own_deployment().is_none_or(|it| it.status.replicas > 0)
}
