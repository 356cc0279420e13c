//! The tables of `kubectl get`, `kubectl events` and `kn list`.

use serde_json::{Value, json};

use super::rows::{self, Row};
use super::{Draft, NAMELESS, ago, condition, events};
use crate::model::{Form, Kind, Label, Role, Seconds};
use crate::pattern::pattern;

/// The object of each row. `namespace` is the one that the command names, if any.
pub fn read<'t>(text: &'t str, namespace: &'t str) -> impl Iterator<Item = Draft> {
    let mut urls = text.lines().filter_map(|line| {
        let mut words = line.split_whitespace();
        namespace_in(words.next()?, words.next()?)
    });
    let in_urls = urls.next().filter(|first| urls.all(|other| other == *first));
    let (mut header, mut tables, mut is_after_blank) = (None, 0, false);
    (0..).zip(text.lines().map(str::trim)).filter_map(move |(number, line)| {
        if let Some(own) = rows::header(line) {
            (header, tables) = (Some(own), tables + 1);
            return None;
        }
        // Rows that were picked out with grep can follow a table.
        if std::mem::replace(&mut is_after_blank, line.is_empty())
            && rows::usual_header(line).is_some()
        {
            header = None;
        }
        let usual = header.is_none().then(|| rows::usual_header(line)).flatten();
        let row = Row::new(header.as_ref().or(usual.as_ref())?, rows::unquoted(line));
        // A later table may be of another command.
        let named = Some(namespace).filter(|it| tables < 2 && !it.is_empty());
        let own =
            row.any(&["NAMESPACE"]).or(named).or(namespace_in(row.get("NAME"), row.get("URL")));
        object(&row, own.or(in_urls).unwrap_or(namespace), number)
    })
}

/// By default a service's host is NAME.NAMESPACE.DOMAIN.
fn namespace_in<'t>(name: &str, url: &'t str) -> Option<&'t str> {
    let rest = url.split_once("://")?.1.strip_prefix(name.rsplit('/').next()?)?;
    let (namespace, domain) = rest.strip_prefix('.')?.split_once('.')?;
    domain.contains('.').then_some(namespace)
}

/// The kind that has these columns. Only a table of several kinds names it.
fn kind_of(row: &Row<'_>) -> Option<Kind> {
    let (has, name) = (|title| row.has(title), row.get("NAME"));
    Some(match name.split_once('/') {
        _ if has("CLUSTER-IP") => Kind::CoreService,
        _ if has("NODE SELECTOR") => return None,
        Some((kind, _)) => Kind::called(kind).filter(|kind| kind.role() != Role::Shared)?,
        _ if has("PREV") => Kind::InferenceService,
        _ if has("CONFIG NAME") || has("TAGS") => Kind::Revision,
        _ if has("URL") && (has("LATESTCREATED") || has("LATEST")) => Kind::Service,
        _ if has("LATESTCREATED") => Kind::Configuration,
        _ if has("URL") && has("READY") && name.contains('.') => Kind::DomainMapping,
        _ if has("URL") && has("READY") && row.width() <= 4 && !has("AGE") => Kind::Route,
        _ if has("DESIREDSCALE") => Kind::PodAutoscaler,
        _ if has("UP-TO-DATE") => Kind::Deployment,
        _ if has("DESIRED") && has("CURRENT") && has("READY") => Kind::ReplicaSet,
        _ if has("RESTARTS") => Kind::Pod,
        _ if has("ROLES") && has("STATUS") => Kind::Node,
        _ if !has("READY") || !has("REASON") || row.width() != 3 => return None,
        _ if name.starts_with("route-") => Kind::Certificate,
        _ => Kind::Ingress,
    })
}

fn object(row: &Row<'_>, namespace: &str, line: u32) -> Option<Draft> {
    if let Some((kind, name)) = row.get("OBJECT").split_once('/') {
        let cells = ["TYPE", "REASON", "LAST SEEN", "SUBOBJECT", "MESSAGE"].map(|it| row.get(it));
        let mut draft =
            events::event((Form::Table, line), (Kind::called(kind)?, namespace, name), cells);
        if let Some(count) = row.number("COUNT") {
            draft.value["count"] = count.into();
            draft.value["firstTimestamp"] = ago(row.get("FIRST SEEN"));
        }
        return Some(draft);
    }
    let (kind, name) = (kind_of(row)?, row.any(&["NAME"])?.rsplit('/').next()?);
    let counts = row.counts("READY");
    let value = match kind {
        Kind::Pod => pod(row, counts?),
        Kind::Deployment => json!({"spec": {"replicas": counts?.1}, "status": {
            "observedGeneration": 1,
            "replicas": row.number("UP-TO-DATE").max(Some(counts?.0)),
            "readyReplicas": counts?.0,
            "availableReplicas": row.number("AVAILABLE"),
        }}),
        Kind::ReplicaSet => json!({
            "spec": {"replicas": row.number("DESIRED")?},
            "status": {"replicas": row.number("CURRENT"), "readyReplicas": row.number("READY")},
        }),
        Kind::CoreService => {
            let address = (row.get("EXTERNAL-IP") != "<pending>").then(|| json!([{}]));
            let type_ = row.any(&["TYPE"]).filter(|it| *it == "LoadBalancer")?;
            json!({"spec": {"type": type_}, "status": {"loadBalancer": {"ingress": address}}})
        }
        Kind::Node => {
            let status = if row.get("STATUS").starts_with("Ready") { "True" } else { "Unknown" };
            json!({"status": {"conditions": [condition("Ready", status, "", "")]}})
        }
        _ => json!({"status": knative_status(row)?}),
    };
    // kn cuts a long name, so that only the generation tells two revisions apart.
    let (cut, generation) = (name.strip_suffix(" ..."), row.any(&["GENERATION"]));
    let made_up = cut.map(|start| format!("{start}...{}", row.get("GENERATION")));
    let is_deleted = row.get("STATUS") == "Terminating";
    let draft =
        Draft::new(kind, Form::Table, [namespace, made_up.as_deref().unwrap_or(name)], value)
            .labelled(Label::Service, row.any(&["CONFIG NAME", "SERVICE"]))
            .labelled(Label::ConfigurationGeneration, generation)
            .with("creationTimestamp", ago(row.get("AGE")))
            .with("deletionTimestamp", is_deleted.then(|| ago("0s")));
    Some(draft.with(NAMELESS, cut.is_some()).at(line))
}

fn knative_status(row: &Row<'_>) -> Option<Value> {
    let status = match row.get("READY") {
        status @ ("True" | "False" | "Unknown") => status,
        "<unknown>" => return Some(json!({})),
        "" if row.any(&["LATESTCREATED", "REASON"]).is_none() => return Some(json!({})),
        _ => return None,
    };
    let (reason, message) = row.get("REASON").split_once(" : ").unwrap_or((row.get("REASON"), ""));
    Some(json!({
        "conditions": [condition("Ready", status, reason, message)],
        "latestCreatedRevisionName": row.get("LATESTCREATED"),
        "latestReadyRevisionName": row.any(&["LATESTREADY", "LATEST"]),
        "components": {"predictor": {"latestReadyRevision": row.get("LATESTREADYREVISION")}},
        "url": row.get("URL"),
        "actualReplicas": row.number("ACTUAL REPLICAS"),
        "desiredReplicas": row.number("DESIRED REPLICAS"),
        "actualScale": row.number("ACTUALSCALE"),
        "desiredScale": row.number("DESIREDSCALE"),
    }))
}

/// Builds a pod's status from its row. One unnamed container stands for all, as the column STATUS
/// does.
fn pod(row: &Row<'_>, (ready, all): (u32, u32)) -> Value {
    let (said, restarts) = (row.get("STATUS"), row.number("RESTARTS"));
    let container = |said: &str| {
        let ended =
            |code: &str, reason| json!({"terminated": {"exitCode": code, "reason": reason}});
        let state = match said {
            "OOMKilled" => ended("137", said),
            // kubectl has `NotReady` where one container has completed and another runs.
            "Completed" | "NotReady" => ended("0", "Completed"),
            _ if let Some(code) = said.strip_prefix("ExitCode:") => ended(code, ""),
            _ if said.starts_with("Signal:") => json!({"waiting": {"reason": "Error"}}),
            _ if pattern!("^(?:Running|Terminating)$|/").fits(said) => json!({"running": {}}),
            _ => json!({"waiting": {"reason": said}}),
        };
        json!([{"ready": ready == all, "restartCount": restarts, "state": state}])
    };
    // The kubelet restarts a container within seconds, unless its pod has ended.
    let is_left = ready == 0 && restarts == Some(0);
    let is_old = is_left && Seconds::of_age(row.get("AGE")) > Some(Seconds(120));
    let turned_away = pattern!("^(?:OutOf.*|Evicted|NodeAffinity|UnexpectedAdmissionError)$");
    let (phase, mut status) = match said {
        "Pending" | "Failed" | "Succeeded" => (said, json!({})),
        "SchedulingGated" => {
            ("Pending", json!({"conditions": [condition("PodScheduled", "False", said, "")]}))
        }
        "Completed" if is_old || is_left && all == 1 => ("Succeeded", json!({})),
        "Error" | "OOMKilled" if is_old => {
            ("Failed", json!({"containerStatuses": container(said)}))
        }
        "Unknown" | "NodeLost" => ("Running", json!({"reason": "NodeLost"})),
        "Terminated" | "Shutdown" | "NodeShutdown" | "Preempting" => {
            let disrupted = [condition("DisruptionTarget", "True", "", "")];
            ("Failed", json!({"reason": said, "conditions": disrupted}))
        }
        _ if pattern!("ContainerStatusUnknown|DeadlineExceeded").fits(said) => {
            ("Failed", json!({}))
        }
        _ if turned_away.fits(said) => ("Failed", json!({"reason": said})),
        _ if let Some(init) = said.strip_prefix("Init:").map(container) => {
            let others = container("PodInitializing");
            ("Pending", json!({"initContainerStatuses": init, "containerStatuses": others}))
        }
        _ => ("Running", json!({"containerStatuses": container(said)})),
    };
    if ready == all && row.counts("READINESS GATES").is_some_and(|(open, gates)| open < gates) {
        status["conditions"] = json!([condition("Ready", "False", "ReadinessGatesNotReady", "")]);
    }
    let node = |title| row.any(&[title]).filter(|it| !it.starts_with('<'));
    (status["phase"], status["nominatedNodeName"]) = (phase.into(), node("NOMINATED NODE").into());
    json!({"spec": {"nodeName": node("NODE")}, "status": status})
}
