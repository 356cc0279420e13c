//! The layouts that kubectl has of its own for pods, Deployments and ReplicaSets.

use serde_json::{Value, json};

use super::condition;
use super::fields::Field;
use crate::model::Kind;

pub fn labels(parent: Field<'_>) -> Value {
    parent
        .get("Labels")
        .into_iter()
        .flat_map(Field::entries)
        .filter_map(|it| it.split_once('='))
        .collect()
}

/// A time such as `Sat, 26 Dec 2026 07:26:11 +0000`.
pub fn time(text: &str) -> Value {
    let parsed = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(text);
    parsed.map_or_else(|_| text.into(), |time| time.to_string().into())
}

/// The table of a built-in kind's conditions, which has no messages and seldom times.
pub fn conditions(top: Field<'_>) -> Vec<Value> {
    let rows = top.get("Conditions").into_iter().flat_map(Field::entries);
    let rows = rows.filter_map(|row| match row.split_whitespace().collect::<Vec<_>>()[..] {
        [type_, status @ ("True" | "False" | "Unknown"), ref rest @ ..] => {
            // A Node's have two times of six words each before the reason.
            let (times, rest) = rest.split_at(if rest.len() > 12 { 12 } else { 0 });
            let mut found = condition(
                type_,
                status,
                rest.first().unwrap_or(&""),
                &rest.get(1..).unwrap_or_default().join(" "),
            );
            found["lastTransitionTime"] =
                times.get(6..).filter(|it| !it.is_empty()).map(|it| time(&it.join(" "))).into();
            Some(found)
        }
        _ => None,
    });
    rows.collect()
}

/// The kind, spec and status of a Deployment or a ReplicaSet.
pub fn workload(top: Field<'_>) -> Option<(Kind, Value, Value)> {
    let count = |key, noun: &str| {
        let mut parts = top.value_of(key).split(['|', '/']).map(str::trim);
        parts.find_map(|part| part.strip_suffix(noun)?.trim().parse::<u32>().ok())
    };
    let template = top
        .get("Pod Template")
        .map(|it| json!({"metadata": {"labels": labels(it)}, "spec": spec(it)}));
    let spec = json!({"replicas": count("Replicas", "desired"), "template": template});
    // A ReplicaSet counts the pods that run, and not those that are ready.
    let (kind, replicas, ready) = match count("Replicas", "current") {
        Some(current) => (Kind::ReplicaSet, Some(current), count("Pods Status", "Running")),
        None => {
            (Kind::Deployment, count("Replicas", "total"), Some(count("Replicas", "available")?))
        }
    };
    Some((
        kind,
        spec,
        json!({
            "replicas": replicas,
            "readyReplicas": ready,
            "availableReplicas": ready,
            "conditions": conditions(top),
        }),
    ))
}

/// The spec and status of a pod, or of a piece that has some of its containers.
pub fn pod(top: Field<'_>) -> Option<(Value, Value)> {
    let listed = |key| {
        top.get(key)
            .into_iter()
            .flat_map(Field::children)
            .filter_map(container_status)
            .collect::<Vec<_>>()
    };
    // A piece may start inside the list of containers, or inside one of them.
    let loose = std::iter::once(top)
        .chain(top.children().filter(|it| it.key.starts_with(char::is_lowercase)))
        .filter_map(container_status);
    let (init, others): (_, Vec<_>) =
        (listed("Init Containers"), loose.chain(listed("Containers")).collect());
    let conditions = conditions(top);
    let is_pod = top.get("Node").is_some()
        || !init.is_empty()
        || !others.is_empty()
        || conditions.iter().any(|it| it["type"] == "PodScheduled");
    let phase =
        Some(top.value_of("Status")).filter(|it| !it.is_empty() && !it.starts_with("Terminating"));
    let status = json!({
        "phase": phase.unwrap_or("Running"),
        "reason": top.value_of("Reason"),
        "message": top.get("Message").map(Field::text),
        "nominatedNodeName": top.value_of("NominatedNodeName"),
        "conditions": conditions,
        "initContainerStatuses": init,
        "containerStatuses": others,
    });
    is_pod.then(|| (spec(top), status))
}

fn spec(pod: Field<'_>) -> Value {
    let containers =
        |key| pod.get(key).into_iter().flat_map(Field::children).map(container).collect::<Value>();
    let selector = pod
        .get("Node-Selectors")
        .into_iter()
        .flat_map(Field::entries)
        .filter_map(|it| it.split_once('='));
    json!({
        "containers": containers("Containers"),
        "initContainers": containers("Init Containers"),
        "serviceAccountName": pod.value_of("Service Account"),
        "nodeName": pod.value_of("Node").split('/').next(),
        "readinessGates": pod.get("Readiness Gates").map(|_| json!([{}])),
        "nodeSelector": selector.collect::<Value>(),
    })
}

fn container(it: Field<'_>) -> Value {
    let pairs =
        |key| it.get(key).into_iter().flat_map(Field::children).map(|it| (it.key, it.value));
    let ports =
        [it.value_of("Port"), it.value_of("Ports")].into_iter().flat_map(|it| it.split(", "));
    let ports = ports.filter_map(|port| {
        Some(json!({"containerPort": port.split_once('/')?.0.parse::<u16>().ok()?}))
    });
    let env = pairs("Environment").map(|(name, value)| json!({"name": name, "value": value}));
    let [limits, requests] = ["Limits", "Requests"].map(|key| pairs(key).collect::<Value>());
    json!({
        "name": it.key,
        "image": it.value_of("Image"),
        "ports": ports.collect::<Value>(),
        "env": env.collect::<Value>(),
        "resources": {"limits": limits, "requests": requests},
        "readinessProbe": probe(it.value_of("Readiness")),
        "livenessProbe": probe(it.value_of("Liveness")),
        "startupProbe": probe(it.value_of("Startup")),
    })
}

/// From `http-get http://:8080/healthz delay=0s …` and the like.
fn probe(text: &str) -> Option<Value> {
    let mut words = text.split(' ');
    let (how, target) = (words.next()?, words.next()?);
    let address = target.split_once("://").map_or(target, |(_, rest)| rest);
    let (host, path) = address.split_at(address.find('/').unwrap_or(address.len()));
    let endpoint = json!({"port": host.rsplit(':').next(), "path": path});
    Some(match how {
        "http-get" => json!({"httpGet": endpoint}),
        "tcp-socket" => json!({"tcpSocket": endpoint}),
        "grpc" => json!({"grpc": endpoint}),
        _ => json!({"exec": {}}),
    })
}

fn container_status(it: Field<'_>) -> Option<Value> {
    let (now, last) = (it.get("State"), it.get("Last State"));
    now.or(last)?;
    // Where the text ends before `Ready`, a container that runs is taken to be well.
    let runs = last.is_none() && now.is_some_and(|it| it.value == "Running");
    Some(json!({
        "name": it.key,
        "ready": it.get("Ready").map_or(runs, |it| it.value == "True"),
        "restartCount": it.value_of("Restart Count").parse::<u32>().ok(),
        "state": now.and_then(state),
        "lastState": last.and_then(state),
    }))
}

fn state(it: Field<'_>) -> Option<Value> {
    let exit_code = it.value_of("Exit Code").parse::<i64>().ok();
    let name = match it.value {
        // With its exit code cut off, all that is known is that it is down.
        "Terminated" if exit_code.is_none() => "waiting".into(),
        "Terminated" | "Waiting" | "Running" => it.value.to_lowercase(),
        _ => return None,
    };
    Some(json!({name: {
        "reason": it.value_of("Reason"),
        "message": it.get("Message").map(Field::text),
        "exitCode": exit_code,
        "startedAt": time(it.value_of("Started")),
        "finishedAt": time(it.value_of("Finished")),
    }}))
}
