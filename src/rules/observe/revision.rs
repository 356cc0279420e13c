//! What a revision's pods, counts and faults show.

use crate::model::{ConditionType, Detail, Kind, Pod, Serving, Status, Write};
use crate::rules::Code;
use crate::rules::facts::Facts;
use crate::rules::finding::Problem;
use crate::rules::finding::health::{Doubt, Health, Proof, Wait};
use crate::rules::finding::link::Link;
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::observation::{Backend, Impact, Observation, Traffic};
use crate::rules::scope::RevisionScope;
use crate::rules::signs::edits;

/// Which revisions may get requests, also those that the input only hints at.
pub fn traffic(facts: &Facts<'_>) -> Vec<Observation> {
    let tree = facts.scope.service;
    // Nothing shows the routing, so a revision before those in the dump may serve.
    let oldest = tree.revisions.last().and_then(|revision| revision.number());
    let may_have_older = tree.upper().next().is_none() && oldest > Some(1);
    let is_new = tree.log_entries.iter().any(|it| it.refuses == Some(Write::Create));
    // A service that appears only in a log may have pods that the input does not show.
    let is_only_in_logs = !is_new && !tree.has_status() && tree.logged_metas().next().is_some();
    let unnamed = (may_have_older || is_only_in_logs)
        .then_some(Backend { index: facts.revisions.len(), traffic: Traffic::Perhaps });
    let named = facts.backends().map(|(backend, _)| backend);
    let backends = named.filter(|backend| backend.traffic != Traffic::None).chain(unnamed);
    backends.map(|backend| Observation::new(None, Health::Unseen).of(backend)).collect()
}

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let each = |(backend, revision)| {
        of_one(facts, revision).map(move |observation| observation.of(backend))
    };
    facts.backends().flat_map(each).collect()
}

/// The idle revisions whose next pod will not be like their last.
pub fn edits(facts: &Facts<'_>) -> Vec<Observation> {
    let idle =
        facts.backends().filter(|(_, revision)| revision.share.is_routed() && revision.is_idle());
    let command = || facts.scope.kubectl().kdiag("why {} --try", &[facts.scope.service.name]);
    idle.filter_map(|(backend, revision)| {
        let finding = edits::since_last_pod(&revision.scope)?
            .help_with("or see whether a pod starts", command())
            .about(revision.name());
        let health = Health::Unclear(Doubt::MayNotStart);
        Some(Problem { health, ..finding }.with_impact(Impact::Part).of(backend))
    })
    .collect()
}

fn of_one(facts: &Facts<'_>, revision: &RevisionFacts<'_>) -> impl Iterator<Item = Observation> {
    let scope = &revision.scope;
    let faults = revision.fault.iter().chain(&revision.others);
    let faults = faults.map(|fault| {
        let is_lost = revision.is_down() && !may_keep_its_pods(scope, fault);
        let impact = if is_lost { Impact::Everything } else { Impact::Part };
        facts.with_controller_error(fault.clone()).with_impact(impact)
    });
    let deleted = scope.is_deleted().then(|| Observation {
        impact: Impact::Everything,
        ..Observation::new(None, Health::Broken)
    });
    let is_placed = |pod: &&Pod| pod.is_ready() || pod.is_live() && !pod.spec.node_name.is_empty();
    let node = scope.tree.pods.iter().any(is_placed).then_some((Some(Link::Node), Health::Sound));
    let ready = is_reported_ready(scope).then_some((None, Health::Proof(Proof::ReportedReady)));
    let of_pods = pods(revision).into_iter().flatten().map(|health| (Some(Link::Pod), health));
    let others = of_pods.chain(node).chain(ready);
    faults.chain(deleted).chain(others.map(|(link, health)| Observation::new(link, health)))
}

/// Whether a fault stops only new pods, and the input cannot show whether the old ones still run.
fn may_keep_its_pods(scope: &RevisionScope<'_>, fault: &Problem) -> bool {
    let has_been_ready = scope
        .service
        .upper()
        .any(|object| object.status.latest_ready_revision_name == scope.tree.name);
    matches!(fault.code, Code::PodCreateRejected | Code::PodUnschedulable)
        && has_been_ready
        && scope.tree.metas().next().is_none()
}

/// True if the Revision reports that it is ready or, if the dump lacks it, an object above it does.
fn is_reported_ready(scope: &RevisionScope<'_>) -> bool {
    let name = scope.tree.name;
    let vouches = |above: &Serving| {
        above.status.latest_ready_revision_name == name
            || above.status.traffic.iter().any(|target| target.revision_name == name)
    };
    scope.reports(Status::True)
        || scope.tree.revision.is_none() && scope.service.upper().any(vouches)
}

/// What a revision's pods show, and what speaks against that.
fn pods(revision: &RevisionFacts<'_>) -> [Option<Health>; 2] {
    let scope = &revision.scope;
    let replicas = scope.tree.replicas();
    let short = replicas.filter(|count| count.ready < count.wanted);
    let is_at_zero = replicas.is_some_and(|count| count.wanted == 0)
        || scope
            .conditions()
            .is_some_and(|conditions| conditions.is(ConditionType::Active, Status::False));
    let doubt = match short {
        Some(count) if is_unaccounted(scope) => Some(Health::Unclear(Doubt::Short(count))),
        _ => None,
    };
    let waits = |wait| Some(Health::Waiting(wait));
    match revision.health {
        Health::Proof(_) => {
            let against = match short {
                _ if scope.reports(Status::Unknown) => waits(Wait::Starting),
                Some(replicas) => doubt.or(waits(Wait::Short(replicas))),
                None => None,
            };
            [Some(revision.health), against]
        }
        Health::Waiting(_) if revision.fault.is_some() => [Some(Health::Unseen), None],
        Health::Waiting(_) if lacks_pods(scope) => [waits(Wait::PodsUnseen), doubt],
        Health::Waiting(_) if scope.reports(Status::True) => [waits(Wait::Waking), doubt],
        Health::Waiting(_) => [waits(Wait::Starting), doubt],
        Health::Sound if is_at_zero => [Some(Health::Sound), None],
        Health::Broken => [None, None],
        _ => [Some(Health::Unseen), None],
    }
}

/// True if a revision that has been ready is short of pods, and no pod in the dump accounts for
/// that.
fn is_unaccounted(scope: &RevisionScope<'_>) -> bool {
    let is_coming = scope.tree.pods.iter().any(|pod| pod.is_live() && !pod.is_ready())
        || scope.tree.own_deployment().is_some_and(|deployment| {
            deployment.metadata.shows(Detail::WholeStatus)
                && deployment.status.replicas < deployment.wanted()
        })
        || scope.tree.pods.iter().any(|pod| pod.metadata.is_deleting());
    is_reported_ready(scope) && !is_coming && !scope.has_every_pod()
}

fn lacks_pods(scope: &RevisionScope<'_>) -> bool {
    !scope.cluster.has(Kind::Pod, scope.service.namespace)
        && !scope.has_every_pod()
        && scope.tree.own_deployment().is_none_or(|deployment| deployment.status.replicas > 0)
}
