//! The tables of `kubectl get`, `kubectl events` and `kn list`.

use serde_json::{Value, json};

use super::events::Told;
use super::rows::{self, Header, Row};
use super::{Draft, ago, condition};
use crate::model::{Form, Kind, Label, Role, Seconds};

/// The reasons of a pod that its node has turned away or ended.
const ENDED_BY_NODE: [&str; 7] = [
    "Evicted",
    "Terminated",
    "NodeAffinity",
    "NodeShutdown",
    "Shutdown",
    "Preempting",
    "UnexpectedAdmissionError",
];

/// Hands `add` the object of each row. `namespace` is the one that the command names, if any.
pub fn read(text: &str, namespace: &str, add: &mut dyn FnMut(Draft)) {
    let mut urls = text.lines().filter_map(|line| {
        let mut words = line.split_whitespace();
        namespace_in(words.next()?.rsplit('/').next()?, words.next()?)
    });
    let in_urls = urls.next().filter(|first| urls.all(|other| other == *first));
    let (mut header, mut tables) = (None, 0);
    for (number, line) in (0..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        if let Some(own) = rows::header(line.trim_start()) {
            (header, tables) = (Some(own), tables + 1);
            continue;
        }
        let line = rows::unquoted(line.trim_start());
        let usual = header.is_none().then(|| rows::usual_header(line)).flatten();
        let usual = usual.as_deref().and_then(rows::header);
        let Some(header) = header.as_ref().or(usual.as_ref()) else { continue };
        let row = Row::new(header, line);
        // A later table may be of another command.
        let named = if tables > 1 { "" } else { namespace };
        let told = [row.get("NAMESPACE"), named].into_iter().find(|it| !it.is_empty());
        let own =
            row.get("NAME").rsplit('/').next().and_then(|name| namespace_in(name, row.get("URL")));
        object(header, &row, told.or(own).or(in_urls).unwrap_or(namespace), number)
            .into_iter()
            .for_each(&mut *add);
    }
}

/// By default a service's host is NAME.NAMESPACE.DOMAIN.
fn namespace_in<'t>(name: &str, url: &'t str) -> Option<&'t str> {
    let (namespace, domain) =
        url.split_once("://")?.1.strip_prefix(name)?.strip_prefix('.')?.split_once('.')?;
    domain.contains('.').then_some(namespace)
}

/// The kind that has these columns. Only a table of several kinds names it.
fn kind_of(header: &Header<'_>, name: &str) -> Option<Kind> {
    let has = |wanted: &str| header.iter().any(|(title, _)| *title == wanted);
    Some(match () {
        () if has("CLUSTER-IP") => Kind::CoreService,
        () if has("NODE SELECTOR") => return None,
        () if let Some((kind, _)) = name.split_once('/') => {
            Kind::called(kind).filter(|kind| kind.role() != Role::Surroundings)?
        }
        () if has("PREVROLLEDOUTREVISION") => Kind::InferenceService,
        () if has("CONFIG NAME") || has("TAGS") => Kind::Revision,
        () if has("URL") && (has("LATESTCREATED") || has("LATEST")) => Kind::Service,
        () if has("LATESTCREATED") => Kind::Configuration,
        () if has("URL") && has("READY") && name.contains('.') => Kind::DomainMapping,
        () if has("URL") && has("READY") && header.len() <= 5 && !has("AGE") => Kind::Route,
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
    if !row.get("OBJECT").is_empty() {
        return event(row, namespace, line);
    }
    let kind = kind_of(header, row.get("NAME"))?;
    let name = row.get("NAME").rsplit('/').next().filter(|it| !it.is_empty())?;
    let mut draft = Draft::new(kind, Form::Table, (namespace, name), line);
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
        Kind::CoreService => {
            let address = (row.get("EXTERNAL-IP") != "<pending>").then(|| json!([{}]));
            let type_ = Some(row.get("TYPE")).filter(|it| *it == "LoadBalancer")?;
            (json!({"type": type_}), json!({"loadBalancer": {"ingress": address}}))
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
        "" | "<unknown>" if row.get("LATESTCREATED").is_empty() && row.get("REASON").is_empty() => {
            return Some(json!({}));
        }
        _ => return None,
    };
    let (reason, message) = row.get("REASON").split_once(" : ").unwrap_or((row.get("REASON"), ""));
    let ready = [row.get("LATESTREADY"), row.get("LATEST")].into_iter().find(|it| !it.is_empty());
    Some(json!({
        "conditions": [condition("Ready", status, reason, message)],
        "latestCreatedRevisionName": row.get("LATESTCREATED"),
        "latestReadyRevisionName": ready,
        "url": row.get("URL"),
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
    // The kubelet restarts a container within seconds, unless its pod has ended.
    let is_left = ready == 0 && restarts == Some(0);
    let is_old = is_left && Seconds::of_age(row.get("AGE")) > Some(Seconds(120));
    match said {
        "Pending" => json!({"phase": said}),
        "SchedulingGated" => {
            let gated = condition("PodScheduled", "False", said, "");
            json!({"phase": "Pending", "conditions": [gated]})
        }
        "Completed" if is_old || is_left && all == 1 => json!({"phase": "Succeeded"}),
        "Error" | "OOMKilled" if is_old => {
            json!({"phase": "Failed", "containerStatuses": container(said)})
        }
        "Unknown" | "NodeLost" => json!({"phase": "Running", "reason": "NodeLost"}),
        _ if said.starts_with("OutOf") || ENDED_BY_NODE.contains(&said) => {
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
