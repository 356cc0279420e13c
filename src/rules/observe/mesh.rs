//! What the objects of a mesh show. Two cases are sure, and any other object only keeps the network
//! from being sound until a request is answered.

use crate::graph::{Cluster, Station, Stop};
use crate::model::{Kind, Label, Labelled, MeshObject, ObjectRef};
use crate::rules::cause::network_blocked;
use crate::rules::facts::Facts;
use crate::rules::finding::Problem;
use crate::rules::finding::health::Health;
use crate::rules::finding::link::Link;
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::observation::{Impact, Observation};

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let (scope, cluster) = (&facts.scope, facts.scope.cluster);
    let applying = cluster.mesh_objects(scope.service);
    if applying.is_empty() {
        return Vec::new();
    }
    let before = cluster.stops_before(scope.service);
    let at = |station| before.iter().filter(move |stop| stop.station == station);
    let mut all = Vec::new();
    if scope.service.load_balancer().is_some() {
        let closed = all_closed(facts, at(Station::Gateway));
        all.extend(closed.map(|finding| finding.with_impact(Impact::Everything)));
    }
    for (backend, revision) in facts.backends() {
        if revision.is_down() || !revision.sleeps() && revision.ready_pods() == 0 {
            continue;
        }
        let pods = cluster.stop(Station::Pods, scope.service.namespace, revision.scope.tree);
        let of_activator = || {
            all_closed(facts, at(Station::Activator))
                .or_else(|| demands_tls(revision, &pods, at(Station::Activator)))
        };
        let finding = all_closed(facts, [&pods].into_iter())
            .or_else(|| revision.is_behind_activator().then(of_activator).flatten());
        all.extend(finding.map(|finding| finding.with_impact(Impact::Everything).of(backend)));
    }
    if facts.requests.all.counts.answered == 0 && !facts.requests.has_answered_a_client() {
        all.extend(applying.iter().map(|(_, object)| unevaluated(object)));
    }
    all
}

fn unevaluated(object: &MeshObject) -> Observation {
    let meta = &object.metadata;
    let name = format!("{}/{}", meta.namespace, meta.name).into();
    let object = Some(ObjectRef::Object(meta.kind, name));
    Observation { object, ..Observation::new(Link::Network, Health::Unseen) }
}

/// The objects of `kind` that govern a stop. None unless its proxy is sure to get each request, and
/// the input has all such objects of its namespace.
fn governing<'a>(
    cluster: &Cluster<'a>,
    stop: &Stop<'_, 'a>,
    kind: Kind,
) -> Option<Vec<&'a MeshObject>> {
    let may_pass_by = stop.workload.metas().any(|meta| meta.annotations.has(Label::InboundPorts));
    let is_sure = stop.has_proxy == Some(true)
        && !may_pass_by
        && stop.workload.pod_labels().is_some()
        && cluster.lists_of_istio(kind, stop.namespace);
    let objects = cluster.governing(stop).into_iter().filter(|it| it.metadata.kind == kind);
    is_sure.then(|| objects.collect())
}

/// The finding if, at each of `stops`, there are ALLOW policies and none of them has a rule.
fn all_closed<'s, 'a: 's>(
    facts: &Facts<'a>,
    stops: impl Iterator<Item = &'s Stop<'s, 'a>>,
) -> Option<Problem> {
    let (cluster, kind) = (facts.scope.cluster, Kind::AuthorizationPolicy);
    let closed = stops.map(|stop| {
        let mut policies = governing(cluster, stop, kind)?;
        policies.retain(|policy| policy.is_allow_policy());
        let first = *policies.iter().find(|policy| !policy.has_target())?;
        policies.iter().all(|policy| policy.spec.rules.is_empty()).then_some((stop.station, first))
    });
    let (station, policy) = *closed.collect::<Option<Vec<_>>>()?.first()?;
    (cluster.lists_of_istio(kind, cluster.mesh_root()))
        .then(|| network_blocked::by_empty_policy(&facts.scope, station, policy))
}

/// The finding if the `pods` take only mutual TLS, which no activator can speak.
fn demands_tls<'s, 'a: 's>(
    revision: &RevisionFacts<'a>,
    pods: &Stop<'_, 'a>,
    activators: impl Iterator<Item = &'s Stop<'s, 'a>>,
) -> Option<Problem> {
    let (cluster, port) = (revision.scope.cluster, revision.scope.tree.revision?.serving_port());
    let mut policies = governing(cluster, pods, Kind::PeerAuthentication)?;
    // The narrowest policy counts, and of several that are as narrow, the oldest.
    let scope =
        |it: &MeshObject| (it.metadata.namespace != pods.namespace, it.pod_selector().is_none());
    policies.sort_by_key(|policy| (scope(policy), policy.metadata.created()));
    policies.dedup_by_key(|policy| scope(policy));
    let (policy, is_strict) = policies.iter().find_map(|it| Some((it, it.is_strict_on(port)?)))?;
    let speak_plain_text =
        activators.map(|stop| stop.has_proxy == Some(false) && !is_ambient(cluster, stop));
    (is_strict && speak_plain_text.reduce(|all, each| all && each)?)
        .then(|| network_blocked::by_strict_tls(&revision.scope, policy, port))
}

/// In ambient mode, a pod speaks mutual TLS without a sidecar.
fn is_ambient(cluster: &Cluster<'_>, stop: &Stop<'_, '_>) -> bool {
    let own = stop.workload.pod_labels().map_or(Labelled::Unknown, Labelled::With);
    let places = [own, cluster.shared.namespace(stop.namespace)];
    places.iter().any(|it| it.value(Label::DataplaneMode.key()) == Some(Some("ambient")))
}
