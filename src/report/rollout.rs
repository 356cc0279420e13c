//! What still stands between a deploy and its requests, and how a gate has ended.

use schemars::JsonSchema;
use serde::Serialize;

use crate::graph::{InferenceTree, RevisionTree, ServiceTree};
use crate::model::*;
use crate::rules::ServiceScope;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Gate {
    pub outcome: Outcome,
    pub reason: String,
    /// What has kept it from passing, a line for each service.
    pub awaited: Vec<String>,
}

/// Each has its exit code, from 0 to 4 in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Passed,
    Failed,
    Error,
    Undecided,
    TimedOut,
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Error => "error",
            Self::Undecided => "undecided",
            Self::TimedOut => "timed out",
        })
    }
}

/// Why a deploy does not serve yet. Its service can be healthy on an old revision meanwhile.
#[derive(Debug, Clone, PartialEq)]
pub struct Pending {
    pub hold: Hold,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hold {
    /// Waiting may end it.
    Underway,
    /// The traffic is sent elsewhere on purpose.
    Pinned,
    /// No pod of it has run, and none is wanted.
    Untried,
}

fn underway(text: impl Into<String>) -> Option<Pending> {
    Some(Pending { hold: Hold::Underway, text: text.into() })
}

/// `target` is the revision in question, if it is not the newest.
pub fn pending(scope: &ServiceScope<'_>, target: Option<&str>) -> Option<Pending> {
    let tree = scope.service;
    let Some(Serving { metadata, spec, status }) = tree.service else {
        let deployment = tree.revisions.iter().find_map(|it| it.deployment);
        return match deployment.filter(|_| tree.is_plain_workload) {
            Some(it) if it.is_rolled_out() => None,
            Some(_) => underway("its Deployment is still rolling out"),
            None if tree.lone_domain().is_some() => None,
            None => underway("the input lacks the Service itself"),
        };
    };
    let target = target.unwrap_or(&status.latest_created_revision_name);
    let is_newest = status.latest_created_revision_name == target;
    let is_routed = [ConditionType::Ready, ConditionType::RoutesReady]
        .map(|it| status.conditions.is(it, Status::True))
        .contains(&true);
    let gives = |it: &Target| it.percent > 0 && it.revision_name == target;
    let is_meant = spec
        .traffic
        .iter()
        .any(|it| gives(it) || it.percent > 0 && it.revision_name.is_empty() && is_newest);
    if !metadata.shows(Detail::EveryField) {
        underway("text does not show its generation; pipe in YAML or JSON")
    } else if status.observed_generation != metadata.generation {
        underway(format!("Knative has not seen generation {} yet", metadata.generation))
    } else if !is_routed || is_newest && status.latest_ready_revision_name != target {
        underway(format!("Knative has not routed to {target} yet"))
    } else if status.traffic.iter().any(gives) {
        let revision = tree.revisions.iter().find(|it| it.name == target);
        revision.is_some_and(has_never_run).then(|| Pending {
            hold: Hold::Untried,
            text: format!(
                "no pod of {target} has run; send it a request, or give it an \
                `initial-scale` of 1"
            ),
        })
    } else if is_meant || spec.traffic.is_empty() && is_newest {
        underway(format!("Knative has not routed to {target} yet"))
    } else {
        let way = match tree.part_of {
            Some(_) => "raise `canaryTrafficPercent`",
            None if is_newest => "unpin it with `--traffic @latest=100`",
            None => "give it a share",
        };
        let text = format!(
            "its traffic is pinned, and {target} gets none; {way}, or wait for \
            the one that serves with --revision"
        );
        Some(Pending { hold: Hold::Pinned, text })
    }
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
pub fn of_inference_service(parent: &InferenceTree<'_>) -> Option<Pending> {
    let object = parent.object;
    if object.is_model_mesh() {
        let is_loaded = object.status.model_status.transition_status == Transition::UpToDate;
        return underway("ModelMesh has not loaded the model yet").filter(|_| !is_loaded);
    }
    Part::ALL.into_iter().find_map(|part| {
        let asked = object.spec.get(part);
        let tree = parent.parts.iter().find(|it| it.part_of.is_some_and(|it| it.part == part));
        match tree.filter(|it| !it.has_stand_in() && it.metas().next().is_some()) {
            Some(tree) => underway(format!(
                "KServe has not passed the new `{}` on yet",
                withheld(asked?, tree)?
            )),
            None if asked.is_none() && part != Part::Predictor => None,
            None => underway(format!("the input lacks its {}; get `isvc,all`", part.name())),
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
