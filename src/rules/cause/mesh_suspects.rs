//! Names the objects of a mesh that can cause a symptom. kdiag does not evaluate them.

use crate::graph::Station;
use crate::messages::mesh::MeshSymptom;
use crate::model::{Kind, MeshObject};
use crate::rules::finding::{Evidence, Help, Problem};
use crate::rules::scope::ServiceScope;

const MOST_NAMED: usize = 3;

/// The kinds that can cause a symptom, the likeliest first, and what to look for in each.
fn causes(symptom: MeshSymptom) -> &'static [(Kind, &'static str)] {
    const FILTER: (Kind, &str) = (Kind::EnvoyFilter, "correct or delete the EnvoyFilter");
    match symptom {
        MeshSymptom::Denied => &[(
            Kind::AuthorizationPolicy,
            "let Knative's own requests through: the activator's probes and requests have no \
             user's token, and no identity unless the activator has a sidecar",
        )],
        MeshSymptom::Reset => &[
            (
                Kind::DestinationRule,
                "check `trafficPolicy.tls` in the DestinationRule: a pod without a sidecar cannot \
                 speak mutual TLS, and the activator takes the requests of a revision's Service \
                 too",
            ),
            (
                Kind::Sidecar,
                "let the activator reach the service's namespace, in `egress.hosts` of the Sidecar",
            ),
            (
                Kind::PeerAuthentication,
                "under STRICT, whatever sends the requests needs a sidecar, the activator included",
            ),
            FILTER,
        ],
        MeshSymptom::NoRoute => &[FILTER],
        MeshSymptom::NoWayOut => &[(
            Kind::Sidecar,
            "istio-proxy answers so for a host that the mesh does not let it reach: add the host \
             to `egress.hosts` of the Sidecar, with a ServiceEntry if it is outside the cluster",
        )],
    }
}

/// Adds the objects that apply to the service's path and can cause `symptom`, if there are any.
pub fn name(scope: &ServiceScope<'_>, symptom: MeshSymptom, mut finding: Problem) -> Problem {
    let mut applying = scope.cluster.mesh_objects(scope.service);
    // A Sidecar limits only what a pod sends.
    let is_outbound = symptom == MeshSymptom::NoWayOut;
    applying.retain(|(station, object)| {
        object.metadata.kind != Kind::Sidecar || (*station == Station::Pods) == is_outbound
    });
    // What applies to the pods is nearest to the symptom.
    applying.sort_by_key(|(station, _)| *station != Station::Pods);
    let suspects = causes(symptom).iter().flat_map(|(kind, help)| {
        let of_kind = applying.iter().filter(move |(_, object)| object.metadata.kind == *kind);
        of_kind.map(move |(station, object)| (*station, *object, *help))
    });
    let suspects: Vec<_> = suspects.take(MOST_NAMED).collect();
    let Some((_, first, help)) = suspects.first() else { return finding };
    let names: Vec<_> = suspects.iter().map(|(_, object, _)| in_words(scope, object)).collect();
    let symptom = finding.headline.trim_end_matches('.');
    finding.headline = format!("{symptom}; the likely cause is {}", names.join(" or "));
    finding.help.insert(0, Help { text: (*help).into(), command: edit(scope, first) });
    let after_symptom = finding.evidence.len().min(1);
    let evidence = suspects.iter().map(|(station, object, _)| applies_to(*station, object));
    finding.evidence.splice(after_symptom..after_symptom, evidence);
    finding
}

/// "the AuthorizationPolicy `sso` in istio-system".
pub fn in_words(scope: &ServiceScope<'_>, object: &MeshObject) -> String {
    let meta = &object.metadata;
    let is_own = meta.namespace == scope.service.namespace;
    let place = if is_own { String::new() } else { format!(" in {}", meta.namespace) };
    format!("the {} `{}`{place}", meta.kind.name(), meta.name)
}

pub fn edit(scope: &ServiceScope<'_>, object: &MeshObject) -> Option<String> {
    let meta = &object.metadata;
    scope
        .kubectl()
        .within(&meta.namespace)
        .command("edit {} {}", &[meta.kind.resource(), &meta.name])
}

fn applies_to(station: Station, object: &MeshObject) -> Evidence {
    let meta = &object.metadata;
    Evidence::field(meta, "spec", format!("it applies to {}", station.noun())).at(0, meta.created())
}
