//! The tables of `kubectl get`, `kubectl events` and `kn list`.

use serde_json::{Value, json};

use super::events::Told;
use super::rows::{self, Header, Row};
use super::{Draft, ago, condition};
use crate::model::{Form, Kind, Label};

pub fn read(text: &str) -> Vec<Draft> {
    let indent = text.lines().last().map_or(0, |it| it.len() - it.trim_start().len());
    let (mut header, mut namespace, mut drafts) = (None, "", Vec::new());
    for (number, line) in (0..)
        .zip(text.lines().map(|it| it.get(indent..).filter(|_| it.starts_with(' ')).unwrap_or(it)))
    {
        if let Some(own) = rows::header(line.trim_start()) {
            header = Some(own);
        } else if let Some(usual) =
            header.clone().or_else(|| rows::header(rows::usual_header(line)?))
        {
            drafts.extend(object(&usual, &Row::new(&usual, line), namespace, number));
        } else {
            namespace = namespace_in(line).unwrap_or_default();
        }
    }
    drafts
}

/// The namespace that a command names.
fn namespace_in(command: &str) -> Option<&str> {
    let mut words = command.split([' ', '=']);
    words.find(|it| ["-n", "--namespace"].contains(it)).and(words.next())
}

/// The kind that has these columns. Only a table of several kinds names it.
fn kind_of(header: &Header<'_>, name: &str) -> Option<Kind> {
    let has = |wanted: &str| header.iter().any(|(title, _)| *title == wanted);
    Some(match () {
        () if has("CLUSTER-IP") || has("NODE SELECTOR") => return None,
        () if let Some((kind, _)) = name.split_once('/') => Kind::called(kind)?,
        () if has("PREVROLLEDOUTREVISION") => Kind::InferenceService,
        () if has("CONFIG NAME") || has("TAGS") => Kind::Revision,
        () if has("URL") && (has("LATESTCREATED") || has("LATEST")) => Kind::Service,
        () if has("LATESTCREATED") => Kind::Configuration,
        () if has("URL") && has("READY") && name.contains('.') => Kind::DomainMapping,
        () if has("URL") && has("READY") && header.len() <= 5 => Kind::Route,
        () if has("DESIREDSCALE") => Kind::PodAutoscaler,
        () if has("UP-TO-DATE") => Kind::Deployment,
        () if has("DESIRED") && has("CURRENT") && has("READY") => Kind::ReplicaSet,
        () if has("RESTARTS") => Kind::Pod,
        () if has("ROLES") && has("STATUS") => Kind::Node,
        () if has("READY")
            && has("REASON")
            && header.len() == 3 + usize::from(has("NAMESPACE")) =>
        {
            if name.starts_with("route-") {
                Kind::Certificate
            } else {
                Kind::Ingress
            }
        }
        () => return None,
    })
}

fn object(header: &Header<'_>, row: &Row<'_>, namespace: &str, line: u32) -> Option<Draft> {
    let told = [row.get("NAMESPACE"), namespace].into_iter().find(|it| !it.is_empty());
    if !row.get("OBJECT").is_empty() {
        return event(row, told.unwrap_or_default(), line);
    }
    let kind = kind_of(header, row.get("NAME"))?;
    let name = row.get("NAME").rsplit('/').next().filter(|it| !it.is_empty())?;
    // By default a service's host is NAME.NAMESPACE.DOMAIN.
    let host = row
        .get("URL")
        .split_once("://")
        .and_then(|(_, host)| host.strip_prefix(name)?.strip_prefix('.'));
    let in_url = host
        .and_then(|it| it.split_once('.'))
        .filter(|(_, domain)| domain.contains('.'))
        .map(|(namespace, _)| namespace);
    let mut draft =
        Draft::new(kind, Form::Table, (told.or(in_url).unwrap_or_default(), name), line);
    let meta = &mut draft.value["metadata"];
    meta["creationTimestamp"] = ago(row.get("AGE"));
    let counts = row
        .get("READY")
        .split_once('/')
        .and_then(|(a, b)| a.parse::<u32>().ok().zip(b.parse::<u32>().ok()));
    let (spec, status) = match kind {
        Kind::Pod => {
            meta["deletionTimestamp"] =
                (row.get("STATUS") == "Terminating").then(|| ago("0s")).into();
            let node = Some(row.get("NODE")).filter(|it| !it.starts_with('<'));
            (json!({"nodeName": node}), pod_status(row, counts?))
        }
        Kind::Deployment => {
            let (ready, wanted) = counts?;
            let made = row.number("UP-TO-DATE").unwrap_or(0).max(ready);
            (
                json!({"replicas": wanted}),
                json!({
                    "observedGeneration": 1,
                    "replicas": made,
                    "readyReplicas": ready,
                    "availableReplicas": row.number("AVAILABLE"),
                }),
            )
        }
        Kind::ReplicaSet => (
            json!({"replicas": row.number("DESIRED")?}),
            json!({"replicas": row.number("CURRENT"), "readyReplicas": row.number("READY")}),
        ),
        Kind::InferenceService => {
            let mut status = knative_status(row)?;
            status["components"] =
                json!({"predictor": {"latestReadyRevision": row.get("LATESTREADYREVISION")}});
            (Value::Null, status)
        }
        Kind::Node => {
            let status = if row.get("STATUS").starts_with("Ready") { "True" } else { "Unknown" };
            (Value::Null, json!({"conditions": [condition("Ready", status, "", "")]}))
        }
        _ => {
            let service =
                [row.get("CONFIG NAME"), row.get("SERVICE")].into_iter().find(|it| !it.is_empty());
            let generation = Label::ConfigurationGeneration.key();
            meta["labels"] = service
                .map(|it| json!({Label::Service.key(): it, generation: row.get("GENERATION")}))
                .into();
            (Value::Null, knative_status(row)?)
        }
    };
    Some(draft.with("spec", spec).with("status", status))
}

fn event(row: &Row<'_>, namespace: &str, line: u32) -> Option<Draft> {
    let (kind, name) = row.get("OBJECT").split_once('/')?;
    let (type_, reason, age, message) =
        (row.get("TYPE"), row.get("REASON"), row.get("LAST SEEN"), row.get("MESSAGE"));
    let mut draft =
        Told { line, namespace, subject: (Kind::called(kind)?, name), type_, reason, age, message }
            .draft(Form::Table);
    draft.value["involvedObject"]["fieldPath"] = row.get("SUBOBJECT").into();
    Some(match row.number("COUNT") {
        Some(count) => {
            draft.with("count", count.into()).with("firstTimestamp", ago(row.get("FIRST SEEN")))
        }
        None => draft,
    })
}

fn knative_status(row: &Row<'_>) -> Option<Value> {
    let status = match row.get("READY") {
        status @ ("True" | "False" | "Unknown") => status,
        // An object with no status has nothing after its name.
        "" | "<unknown>" if row.get("LATESTCREATED").is_empty() && row.get("REASON").is_empty() => {
            "Unknown"
        }
        _ => return None,
    };
    let (reason, message) = row.get("REASON").split_once(" : ").unwrap_or((row.get("REASON"), ""));
    let ready = [row.get("LATESTREADY"), row.get("LATEST")].into_iter().find(|it| !it.is_empty());
    Some(json!({
        "conditions": [condition("Ready", status, reason, message)],
        "latestCreatedRevisionName": row.get("LATESTCREATED"),
        "latestReadyRevisionName": ready,
        "actualReplicas": row.number("ACTUAL REPLICAS"),
        "desiredReplicas": row.number("DESIRED REPLICAS"),
        "actualScale": row.number("ACTUALSCALE"),
        "desiredScale": row.number("DESIREDSCALE"),
    }))
}

/// One status with no name stands for all the containers, as the column STATUS does.
fn pod_status(row: &Row<'_>, (ready, all): (u32, u32)) -> Value {
    let (said, restarts) = (row.get("STATUS"), row.number("RESTARTS"));
    let container = |said: &str| {
        let state = match said {
            "Running" | "Terminating" | "NotReady" => json!({"running": {}}),
            "OOMKilled" => json!({"terminated": {"exitCode": 137, "reason": said}}),
            "Completed" => json!({"terminated": {"exitCode": 0, "reason": said}}),
            _ if said.contains('/') => json!({"running": {}}),
            _ => json!({"waiting": {"reason": said}}),
        };
        json!([{"ready": ready == all, "restartCount": restarts, "state": state}])
    };
    match said {
        "Pending" => json!({"phase": said}),
        "SchedulingGated" => {
            let gated = condition("PodScheduled", "False", said, "");
            json!({"phase": "Pending", "conditions": [gated]})
        }
        "Completed" if ready == 0 && restarts == Some(0) && all == 1 => {
            json!({"phase": "Succeeded"})
        }
        _ if said.starts_with("OutOf") || ["Evicted", "Terminated"].contains(&said) => {
            json!({"phase": "Failed", "reason": said})
        }
        "ContainerStatusUnknown" => json!({"phase": "Failed"}),
        _ if let Some(init) = said.strip_prefix("Init:") => {
            json!({
                "phase": "Pending",
                "initContainerStatuses": container(init),
                "containerStatuses": container("PodInitializing"),
            })
        }
        _ => json!({"phase": "Running", "containerStatuses": container(said)}),
    }
}
