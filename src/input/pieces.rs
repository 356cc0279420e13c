//! Pieces of an object: a status, some conditions, or the status of a container.

use serde_json::{Value, json};

use super::document::{Document, Flaw};
use super::respell::respell;
use crate::model::{
    Change, ConditionType, Conditions, Kind, Label, Object, ObjectParser, Reason, Sighting,
};

/// What a piece that came without a name is called.
pub const FRAGMENT: &str = "fragment";

/// Makes an object of a status, or of a mapping that holds one.
pub fn fragment(value: &Value) -> Result<Option<Sighting>, Flaw> {
    let mut status =
        value.get("status").filter(|status| status.is_object()).unwrap_or(value).clone();
    keep_whole_conditions(&mut status);
    let Some(kind) = kind_of_status(&status) else { return Ok(None) };
    let labels = revision_in(kind, &status).map(|it| json!({Label::Revision.key(): it}));
    let metadata = json!({"name": FRAGMENT, "kdiagNameless": true, "labels": labels});
    let mut whole = json!({"metadata": metadata, "spec": value["spec"], "status": status});
    respell(&mut whole);
    Ok(Some(Sighting {
        object: Object::read(kind, &Document::Tree(&whole))?,
        change: Change::Listed,
    }))
}

/// Makes an object of entries of `conditions`, or of `containerStatuses`.
pub fn of_entries(entries: Vec<Value>) -> Option<Sighting> {
    let is_container = |it: &Value| it["state"].is_object() || it["lastState"].is_object();
    let key = if entries.iter().any(is_container) { "containerStatuses" } else { "conditions" };
    let entries: Value = entries.into_iter().filter(Value::is_object).collect();
    fragment(&json!({key: entries})).ok()?
}

/// Drops the conditions that a cut has left without a status. One without a type may be `Ready`.
pub fn keep_whole_conditions(status: &mut Value) {
    let Some(Value::Array(conditions)) = status.get_mut("conditions") else { return };
    let is_status =
        |it: &Value| it.is_boolean() || ["True", "False", "Unknown"].iter().any(|word| it == word);
    conditions.retain(|it| is_status(&it["status"]));
    let has_ready = conditions.iter().any(|it| it["type"] == "Ready");
    for condition in conditions
        .iter_mut()
        .filter(|it| it["type"].is_null() && it["reason"].is_string() && !has_ready)
    {
        condition["type"] = "Ready".into();
    }
    conditions.retain(|it| it["type"].is_string());
}

/// The kind that has such a status.
pub fn kind_of_status(status: &Value) -> Option<Kind> {
    use ConditionType::*;
    let conditions: Conditions = Document::Tree(&status["conditions"]).read().unwrap_or_default();
    let has_any = |types: &[ConditionType]| conditions.iter().any(|it| types.contains(&it.type_));
    if status.get("modelStatus").is_some()
        || conditions.iter().any(|it| crate::model::Part::has_condition(&it.type_))
    {
        return Some(Kind::InferenceService);
    }
    let by_type = [
        (Kind::Service, &[ConfigurationsReady, RoutesReady][..]),
        (Kind::DomainMapping, &[DomainClaimed, ReferenceResolved]),
        (Kind::Revision, &[ResourcesAvailable, ContainerHealthy]),
        (Kind::Route, &[AllTrafficAssigned, IngressReady]),
        (Kind::Ingress, &[LoadBalancerReady, NetworkConfigured]),
        (Kind::PodAutoscaler, &[ScaleTargetInitialized, SKSReady]),
        (Kind::Deployment, &[Progressing, ReplicaFailure]),
        (Kind::Pod, &[PodScheduled, ContainersReady]),
    ];
    let has_state =
        |list: &str| ["state", "lastState"].iter().any(|it| status[list][0].get(it).is_some());
    let by_reason = || match &conditions.unmet(Ready)?.reason {
        Reason::RevisionFailed
        | Reason::RevisionMissing
        | Reason::IngressNotConfigured
        | Reason::Uninitialized => Some(Kind::Service),
        Reason::ContainerMissing | Reason::ProgressDeadlineExceeded | Reason::FailedCreate => {
            Some(Kind::Revision)
        }
        reason => reason.exit_code().map(|_| Kind::Revision),
    };
    (by_type.into_iter().find(|(_, types)| has_any(types)).map(|(kind, _)| kind))
        .or((has_state("containerStatuses") || has_state("initContainerStatuses"))
            .then_some(Kind::Pod))
        .or(status.get("latestCreatedRevisionName").map(|_| Kind::Configuration))
        .or_else(by_reason)
}

fn quoted<'s>(status: &'s Value, leads: &[&str]) -> Option<&'s str> {
    let mut messages =
        status["conditions"].as_array()?.iter().filter_map(|it| it["message"].as_str());
    messages.find_map(|it| {
        leads.iter().find_map(|lead| Some(it.split_once(lead)?.1.split_once('"')?.0))
    })
}

/// The name of the object that has this status, if the status gives it away.
pub fn name_in(kind: Kind, status: &Value) -> Option<String> {
    let latest =
        status["latestCreatedRevisionName"].as_str().and_then(|it| Some(it.rsplit_once('-')?.0));
    quoted(status, &["Configuration \""])
        .or(latest)
        .filter(|_| kind.role() == crate::model::Role::Top)
        .map(Into::into)
}

/// The Revision that a Deployment's messages name, as part of the name of a pod or a ReplicaSet.
fn revision_in(kind: Kind, status: &Value) -> Option<&str> {
    let child = quoted(status, &["pods \"", "eplica set \"", "ReplicaSet \""])
        .filter(|_| kind == Kind::Deployment)?;
    Some(child.rsplit_once("-deployment-")?.0)
}
