//! What still stands between a deploy and its requests. Only the gate selects these.

use crate::graph::{InferenceTree, RevisionTree};
use crate::rules::facts::Facts;
use crate::rules::prelude::*;

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let tree = facts.scope.service;
    let holds = |hold| Observation::new(None, Shows::Waiting(Wait::Deploy(hold)));
    let own = match &tree.inference_service {
        Some(parent) => of_inference_service(parent),
        None => of_service(tree),
    };
    let of_revisions = facts.backends().filter_map(|(backend, revision)| {
        Some(holds(of_revision(tree.service?, revision.scope.tree)?).of(backend))
    });
    own.map(holds).into_iter().chain(of_revisions).chain(of_requests(facts).map(holds)).collect()
}

fn of_service(tree: &ServiceTree<'_>) -> Option<Hold> {
    let Some(Serving { metadata, status, .. }) = tree.service else {
        let deployment = tree.revisions.iter().find_map(|it| it.deployment);
        return match deployment.filter(|_| tree.is_plain_workload) {
            Some(it) => (!it.is_rolled_out()).then_some(Hold::DeploymentRollsOut),
            None => tree.lone_domain().is_none().then_some(Hold::ServiceUnseen),
        };
    };
    if !metadata.shows(Detail::EveryField) {
        Some(Hold::GenerationUnseen)
    } else if status.observed_generation != metadata.generation {
        Some(Hold::Generation(metadata.generation))
    } else {
        tree.revisions.is_empty().then_some(Hold::NotRouted)
    }
}

fn of_revision(service: &Serving, revision: &RevisionTree<'_>) -> Option<Hold> {
    let Serving { spec, status, .. } = service;
    let is_newest = status.latest_created_revision_name == revision.name;
    let is_settled = [ConditionType::Ready, ConditionType::RoutesReady]
        .into_iter()
        .any(|it| status.conditions.is(it, Status::True));
    // A tag gives a revision a host of its own.
    let is_open = |target: &&Target| target.percent > 0 || !target.tag.is_empty();
    let is_meant = spec.traffic.is_empty() && is_newest
        || spec.traffic.iter().filter(is_open).any(|target| {
            target.revision_name == revision.name || target.revision_name.is_empty() && is_newest
        });
    if !is_settled || is_newest && status.latest_ready_revision_name != revision.name {
        Some(Hold::NotRouted)
    } else if status.traffic.iter().filter(is_open).any(|it| it.revision_name == revision.name) {
        has_never_run(revision).then_some(Hold::NeverRan)
    } else {
        Some(if is_meant { Hold::NotRouted } else { Hold::Pinned })
    }
}

fn of_requests(facts: &Facts<'_>) -> Option<Hold> {
    if facts.scope.cluster.surroundings.has_failed(Kind::Requests) {
        return Some(Hold::AccessLog);
    }
    facts.requests.is_too_early(&facts.scope).then_some(Hold::FewRequests)
}

/// Each change of its scale raises the generation of its Deployment.
fn has_never_run(revision: &RevisionTree<'_>) -> bool {
    let starts_at_zero =
        revision.metas().any(|it| it.annotations.get(Label::InitialScale) == Some("0"));
    let is_unscaled =
        revision.own_deployment().is_some_and(|it| it.wanted() == 0 && it.metadata.generation == 1);
    revision.pods.is_empty() && revision.pod_events.is_empty() && (is_unscaled || starts_at_zero)
}

/// KServe records no generation of its own, so this goes by what it has passed on.
fn of_inference_service(parent: &InferenceTree<'_>) -> Option<Hold> {
    let object = parent.object;
    if object.is_model_mesh() {
        let is_loaded = object.status.model_status.transition_status == Transition::UpToDate;
        return (!is_loaded).then_some(Hold::ModelLoads);
    }
    Part::ALL.into_iter().find_map(|part| {
        let asked = object.spec.get(part);
        let tree = parent.parts.iter().find(|it| it.part_of.is_some_and(|it| it.part == part));
        match tree.filter(|it| !it.has_stand_in() && it.metas().next().is_some()) {
            Some(tree) => withheld(asked?, tree).map(Hold::Field),
            None if asked.is_none() && part != Part::Predictor => None,
            None => Some(Hold::PartUnseen(part)),
        }
    })
}

/// A field of a component's spec that its ksvc or Deployment does not have yet.
fn withheld(asked: &PartSpec, tree: &ServiceTree<'_>) -> Option<&'static str> {
    let newest = tree.revisions.first();
    let (annotations, spec) = match (tree.service, newest.and_then(|it| it.deployment)) {
        (Some(ksvc), _) => (&ksvc.spec.template.metadata.annotations, &ksvc.spec.template.spec),
        (None, deployment) => (&deployment?.metadata.annotations, &deployment?.spec.template.spec),
    };
    let Model { storage_uri, runtime_version, image, env, args, resources, .. } =
        asked.model.as_ref().or(asked.containers.first())?;
    let container = spec.container("kserve-container").or(spec.containers.first());
    let differs =
        |asked: Option<&str>, label| asked.zip(annotations.get(label)).is_some_and(|(a, b)| a != b);
    let lacks = |asked: &Pairs, given: &Pairs| {
        asked.0.iter().any(|(key, amount)| {
            given.get(key).and_then(Quantity::parse) != Quantity::parse(amount)
        })
    };
    // Only a Revision is read with the identities of its variables.
    let variables =
        newest.and_then(|it| Some(&it.revision?.spec.container(&container?.name)?.env.variables));
    let version = runtime_version.filled();
    let fields = [
        ("storageUri", differs(storage_uri.filled(), Label::StorageUri)),
        (
            "minReplicas",
            differs(asked.min_replicas.map(|it| it.to_string()).as_deref(), Label::MinScale),
        ),
        // KServe adds a tag to an image that has none.
        (
            "image",
            container.is_some_and(|container| {
                image.filled().is_some_and(|image| {
                    container.image != image && !container.image.starts_with(&format!("{image}:"))
                })
            }),
        ),
        (
            "runtimeVersion",
            container
                .zip(version)
                .is_some_and(|(it, version)| image.is_empty() && !it.image.contains(version)),
        ),
        (
            "resources",
            container.is_some_and(|container| {
                lacks(&resources.limits, &container.resources.limits)
                    || lacks(&resources.requests, &container.resources.requests)
            }),
        ),
        // KServe puts them after the runtime's own.
        ("args", container.is_some_and(|container| !container.args.has_all(args))),
        ("env", variables.is_some_and(|given| env.variables.iter().any(|it| !given.contains(it)))),
    ];
    fields.into_iter().find(|(_, is_withheld)| *is_withheld).map(|(field, _)| field)
}
