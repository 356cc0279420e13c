//! Which revision a request was for, where the gateway's log and the route can show that.

use foldhash::HashMap;

use super::seen::{Owner, Seen};
use crate::graph::{ServiceTree, host_of};
use crate::model::{ConditionType, Pod, Status, Time};
use crate::rules::observation::revision::RevisionFacts;

pub struct Routing<'a> {
    /// The index of each revision, by its name.
    revisions: HashMap<&'a str, usize>,
    /// Each pod with its revision, by its address.
    pods: HashMap<&'a str, (&'a Pod, usize)>,
    /// The hosts that the route names, each with the revisions that it leads to.
    hosts: HashMap<&'a str, Vec<usize>>,
    /// The revisions that have a share. A custom domain leads to them too.
    shared: Vec<usize>,
    /// False while the gateway may still have the route from before.
    is_settled: bool,
}

impl<'a> Routing<'a> {
    pub fn of(service: &ServiceTree<'a>, facts: &[RevisionFacts<'a>]) -> Self {
        let numbered = || facts.iter().enumerate();
        let revisions: HashMap<_, _> = numbered().map(|(at, it)| (it.name(), at)).collect();
        let pods = numbered().flat_map(|(at, revision)| {
            let pods = revision.scope.tree.pods.iter();
            pods.filter_map(move |pod| Some((pod.status.pod_ip.filled()?, (*pod, at))))
        });
        let mut hosts = HashMap::default();
        for target in service.upper().flat_map(|object| &object.status.traffic) {
            let revision = revisions.get(&*target.revision_name);
            hosts.extend(host_of(&target.url).zip(revision.map(|at| vec![*at])));
        }
        for rule in service.ingress.iter().flat_map(|ingress| &ingress.spec.rules) {
            let mut targets: Vec<_> =
                rule.revisions().filter_map(|name| revisions.get(name).copied()).collect();
            targets.sort_unstable();
            targets.dedup();
            if !targets.is_empty() {
                hosts.extend(rule.hosts.iter().map(|host| (&**host, targets.clone())));
            }
        }
        let shared = numbered().filter(|(_, it)| it.share.is_routed()).map(|(at, _)| at).collect();
        let is_settled = facts.len() == 1 || is_settled(service);
        Self { pods: pods.collect(), revisions, hosts, shared, is_settled }
    }

    /// The revisions that the route sends a request to, now.
    pub fn targets(&self, seen: &Seen<'_>) -> &[usize] {
        self.hosts.get(&*seen.log.host).unwrap_or(&self.shared)
    }

    /// True if the request was for the host of a tag, and not for one that all shares have.
    pub fn is_for_tag(&self, seen: &Seen<'_>) -> bool {
        let targets = self.targets(seen);
        !self.shared.iter().all(|revision| targets.contains(revision))
    }

    /// The owner of a request that came after the last change of the route.
    pub fn owner(&self, seen: &Seen<'_>) -> Owner {
        match (self.by_upstream(seen), self.targets(seen)) {
            (Owner::Route, [only]) if self.is_settled => Owner::Revision(*only),
            (owner, _) => owner,
        }
    }

    /// The owner by Istio's name of the backend or by the pod's address, which hold at any time.
    pub fn by_upstream(&self, seen: &Seen<'_>) -> Owner {
        let request = seen.request;
        let by_name = request.upstream.split('.').next().and_then(|name| self.revisions.get(name));
        // An address may have been another pod's before.
        let pod = self.pods.get(&*request.address);
        let by_address = pod.filter(|(pod, _)| pod.metadata.created() <= request.at.time());
        by_name.or(by_address.map(|(_, at)| at)).map_or(Owner::Route, |at| Owner::Revision(*at))
    }
}

fn is_settled(service: &ServiceTree<'_>) -> bool {
    let ingress_waits = service.ingress.is_some_and(|ingress| {
        ingress.status.conditions.unmet(ConditionType::Ready).is_some()
            || ingress.status.observed_generation < ingress.metadata.generation
    });
    !ingress_waits && !awaits_ingress(service)
}

/// True from a change of the route until the gateway has it, and all through a gradual rollout.
fn awaits_ingress(service: &ServiceTree<'_>) -> bool {
    let conditions = service.route.map(|route| &route.status.conditions);
    conditions.is_some_and(|it| it.unmet(ConditionType::IngressReady).is_some())
}

/// When the route last changed. A request from before that was not for what serves now.
pub fn last_change(service: &ServiceTree<'_>) -> Option<Time> {
    let revisions = service.revisions.iter().filter_map(|tree| tree.revision?.routing_change());
    let of_route = service.route.and_then(|route| {
        route.status.conditions.with(ConditionType::IngressReady, Status::True)?.since()
    });
    // Each step of a gradual rollout changes the KIngress, and leaves the same revisions routed.
    let of_ingress = service.ingress.filter(|_| !awaits_ingress(service)).and_then(|ingress| {
        ingress.status.conditions.with(ConditionType::Ready, Status::True)?.since()
    });
    // This condition also changes when a pod restarts, so it stands in only for the others.
    let of_service = || {
        let conditions = &service.service.filter(|_| service.ingress.is_none())?.status.conditions;
        conditions.with(ConditionType::RoutesReady, Status::True)?.since()
    };
    revisions.chain(of_route.max(of_ingress).or_else(of_service)).max()
}
