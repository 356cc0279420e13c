use super::mesh_suspects;
use crate::graph::Station;
use crate::messages::Signature;
use crate::messages::mesh::SYMPTOMS;
use crate::messages::platform_log::LogTopic;
use crate::model::{Direction, LogEntry, MeshObject};
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::{Brief, Rule};
use crate::rules::finding::wording::Wording;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::scope::ServiceScope;
use crate::rules::signs::policy::Blocked;

pub const RULE: Rule = Rule {
    title: "one hop cannot reach the next",
    detects: "NetworkPolicies leave a request no way from the gateway to the revision's pods, \
        either directly or through the activator. Or the activator keeps failing to reach pods \
        that are ready. Or Istio is sure to stop every request: no ALLOW policy has a rule, or \
        mutual TLS is STRICT and the activator has no sidecar. Not every network enforces \
        policies, so without a failed request or probe a policy is a warning on a running service, \
        and makes an idle one unknown.",
    knative: "`Ready=True`.",
    fix: "Allow ingress from Knative's namespace and the gateway's. In a mesh, the finding names \
        the objects that can cause the fault.",
    brief: Brief::WayOut,
    link: Link::Network,
    ..Rule::CAUSE
};

/// More policies than this would only repeat that none of them allows the connection.
const MOST_POLICIES: usize = 3;

/// Explains the first of the `blocked` hops, together with those that end at the same pods.
pub fn by_policy(scope: &ServiceScope<'_>, blocked: &[Blocked<'_>]) -> Option<Problem> {
    let first = blocked.first()?;
    let receiver = first.connection.to;
    let alike = blocked.iter().filter(|hop| {
        hop.direction == first.direction && hop.connection.to.workload == receiver.workload
    });
    let senders: Vec<_> = alike.map(|hop| hop.connection.from).collect();
    let who = senders.iter().map(|sender| sender.noun).collect::<Vec<_>>().join(" and ");
    let policies: Vec<_> =
        first.policies().take(MOST_POLICIES).map(|policy| &policy.metadata).collect();
    let names: Vec<_> = policies.iter().map(|policy| format!("`{}`", policy.name)).collect();
    let namespace = &policies.first()?.namespace;
    let place = if namespace == scope.service.namespace {
        String::new()
    } else {
        format!(" in {namespace}")
    };
    let headline = format!(
        "the NetworkPolicy {}{place} keeps {who} from {}",
        names.join(" with "),
        receiver.noun
    );
    let (field, rule, mut peers) = if first.direction == Direction::Egress {
        ("spec.egress", "egress to", Vec::from_iter(receiver.namespace))
    } else {
        (
            "spec.ingress",
            "ingress from",
            senders.iter().filter_map(|sender| sender.namespace).collect(),
        )
    };
    peers.dedup();
    let peers = if peers.is_empty() {
        "Knative's namespace and the gateway's".into()
    } else {
        peers.join(" and ")
    };
    let port = first.port();
    let evidence = policies.iter().map(|policy| {
        let value = format!("no rule lets {who} reach {} on port {port}", receiver.noun);
        Evidence::field(policy, field, value).at(0, policy.created())
    });
    let summary = format!(
        "requests for {} are blocked: {who} may not reach {}",
        scope.service.name, receiver.noun
    );
    let finding = Problem::new(Code::NetworkBlocked, &headline, summary)
        .evidence(evidence)
        .culprit(format!("NetworkPolicies in {namespace} block Knative"))
        .help(format!(
            "add a policy{place} that allows {rule} {peers} on port {port}, \
            by a `namespaceSelector` on `kubernetes.io/metadata.name`"
        ));
    Some(finding)
}

/// The finding for a `policy` that allows nothing, where no other one allows anything.
pub fn by_empty_policy(scope: &ServiceScope<'_>, station: Station, policy: &MeshObject) -> Problem {
    let name = mesh_suspects::in_words(scope, policy);
    let value = "it has no rule, and no other ALLOW policy that applies has one";
    by_mesh(
        scope,
        format!("{name} lets no request reach {}", station.noun()),
        policy,
        "spec",
        value,
    )
    .help_with(
        "add a rule, or another ALLOW policy, for the requests that should pass. The \
             activator's have no identity unless it has a sidecar, so allow them by their port",
        mesh_suspects::edit(scope, policy),
    )
}

/// The finding for a `policy` that demands mutual TLS of an activator without a proxy.
pub fn by_strict_tls(scope: &ServiceScope<'_>, policy: &MeshObject, port: u32) -> Problem {
    let name = mesh_suspects::in_words(scope, policy);
    let headline = format!("{name} demands mutual TLS, and the activator has no sidecar");
    by_mesh(scope, headline, policy, "spec.mtls", &format!("the mode is STRICT on port {port}"))
        .help_with(
            "set the mode to PERMISSIVE, which lets plain text in too",
            mesh_suspects::edit(scope, policy),
        )
        .help(
            "or give the activator and the autoscaler sidecars: label their namespace \
             `istio-injection=enabled`, and restart them",
        )
}

fn by_mesh(
    scope: &ServiceScope<'_>,
    headline: String,
    policy: &MeshObject,
    field: &str,
    value: &str,
) -> Problem {
    let meta = &policy.metadata;
    let summary = format!("requests for {} are blocked by Istio", scope.service.name);
    Problem::new(Code::NetworkBlocked, headline, summary)
        .evidence([Evidence::field(meta, field, value).at(0, meta.created())])
        .culprit(format!(
            "the {} {}/{} blocks requests",
            meta.kind.name(),
            meta.namespace,
            meta.name
        ))
}

pub fn by_log(
    scope: &ServiceScope<'_>,
    log_entry: &LogEntry,
    row: &Signature<LogTopic>,
) -> Problem {
    let finding = Problem::new(
        Code::NetworkBlocked,
        row.headline,
        format!("{}: {}", log_entry.about, row.headline),
    )
    .evidence([Evidence::log_entry(log_entry)])
    .likely();
    if row.advice().next().is_some() {
        let finding = Wording::new(scope, &[]).advise(finding, Some(row));
        return match SYMPTOMS.meaning(&log_entry.text) {
            Some(symptom) => mesh_suspects::name(scope, symptom, finding),
            None => finding,
        };
    }
    let finding = finding.help(
        "check what lies between Knative's pods and these: NetworkPolicies, a mesh's mTLS, \
            and the pod network between their nodes",
    );
    if scope.service.revisions.iter().any(|revision| !revision.pods.is_empty()) {
        finding
    } else {
        finding.note("a pod that is not ready gives the same line")
    }
}
