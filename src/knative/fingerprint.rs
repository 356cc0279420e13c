//! Features of a workload that show which release of the controller wrote it.

use super::Release;
use crate::graph::{RevisionTree, ServiceTree};
use crate::model::{ConditionType, Label, Marker, PodSpec, QUEUE_PROXY};

type Releases = fn((u32, u32)) -> bool;

/// A feature, the releases that write it, and whether the dump has it.
#[derive(Clone, Copy)]
pub(super) struct Fingerprint {
    written_by: Releases,
    present: bool,
}

impl Fingerprint {
    pub fn fits(self, release: Release) -> bool {
        (self.written_by)(release.numbers()) == self.present
    }
}

const VARIABLES: [(Marker, Releases); 8] = [
    (Marker::RootCa, |it| it >= (9, 0)),
    (Marker::ConcurrencyState, |it| it < (10, 0)),
    (Marker::MetricsPeriod, |it| matches!(it, (11..=18, _))),
    (Marker::FullDuplex, |it| it >= (13, 0)),
    (Marker::MultiContainerProbes, |it| it >= (14, 0)),
    (Marker::MetricsDomain, |it| it < (19, 0)),
    (Marker::Observability, |it| it >= (19, 0)),
    (Marker::TlsMinVersion, |it| it >= (21, 2)),
];
const SECCOMP_PROFILE: Releases = |it| matches!(it, (8, 0) | (10, 3..) | (11, 1..) | (12.., _));
const ADMIN_PORT: u32 = 8022;

/// The fingerprints of the newest Deployment, else of the newest pod, and of the Route.
pub(super) fn fingerprints(tree: &ServiceTree) -> Vec<Fingerprint> {
    let of_deployment = tree.revisions.iter().find_map(of_deployment);
    let mut found =
        of_deployment.or_else(|| tree.revisions.iter().find_map(of_pod)).unwrap_or_default();
    found.extend(of_route(tree));
    found
}

fn of_deployment(revision: &RevisionTree) -> Option<Vec<Fingerprint>> {
    let deployment = revision.own_deployment()?;
    let mut found = of_pod_spec(revision, &deployment.spec.template.spec)?;
    let keeps_no_history = deployment.spec.revision_history_limit == Some(0);
    let is_hashed = deployment.metadata.labels.has(Label::DeploymentHash);
    found.push(Fingerprint { written_by: |it| it >= (17, 0), present: keeps_no_history });
    found.push(Fingerprint { written_by: |it| it >= (22, 0), present: is_hashed });
    Some(found)
}

fn of_pod(revision: &RevisionTree) -> Option<Vec<Fingerprint>> {
    let pod = revision.pods.iter().max_by_key(|pod| pod.metadata.created())?;
    let mut found = of_pod_spec(revision, &pod.spec)?;
    let present = pod.metadata.annotations.has(Label::DefaultContainer);
    found.push(Fingerprint { written_by: |it| it >= (17, 0), present });
    Some(found)
}

/// `None` if queue-proxy or its environment has been cut from the dump.
fn of_pod_spec(revision: &RevisionTree, spec: &PodSpec) -> Option<Vec<Fingerprint>> {
    let proxy = spec.container(QUEUE_PROXY).filter(|proxy| proxy.env.user_port.is_some())?;
    let mut found = Vec::new();
    let mut add = |written_by: Releases, present| found.push(Fingerprint { written_by, present });
    for (marker, written_by) in VARIABLES {
        add(written_by, proxy.env.has(marker));
    }
    add(SECCOMP_PROFILE, proxy.security_context.seccomp_profile.is_some());
    if !proxy.ports.is_empty() {
        add(|it| it < (21, 0), proxy.ports.iter().any(|port| port.container_port == ADMIN_PORT));
    }
    // The default anti-affinity can be switched off, so only its presence counts.
    let spreads =
        |spec: &PodSpec| spec.affinity.as_ref().is_some_and(|it| it.pod_anti_affinity.is_some());
    if spreads(spec) && revision.revision.is_some_and(|object| !spreads(&object.spec)) {
        add(|it| it >= (15, 0), true);
    }
    Some(found)
}

fn of_route(tree: &ServiceTree) -> Option<Fingerprint> {
    let tls = tree
        .upper()
        .find_map(|object| object.status.conditions.get(ConditionType::CertificateProvisioned))?;
    let present = match tls.message.as_str() {
        "external-domain-tls is not enabled" => true,
        "autoTLS is not enabled" => false,
        _ => return None,
    };
    Some(Fingerprint { written_by: |it| it >= (12, 0), present })
}
