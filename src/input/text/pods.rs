//! The special layouts in which kubectl describes pods, Deployments and ReplicaSets.

use serde_json::{Value, json};

use super::condition;
use super::fields::Field;
use crate::model::Kind;
use crate::pattern::pattern;

/// A time such as `Sat, 26 Dec 2026 07:26:11 +0000`.
pub fn time(text: &str) -> Value {
    let parsed = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(text);
    parsed.map_or_else(|_| text.into(), |time| time.to_string().into())
}

/// The table of a built-in kind's conditions. Only a Node's has times and messages.
pub fn conditions(top: Field<'_>) -> Vec<Value> {
    let row = pattern!(
        r"^(\S+)\s+(True|False|Unknown)\b\s*",
        r"(?:(?:\S+\s+){6}(\S+(?:\s+\S+){5})\s+)?(\S*)\s*",
    );
    let rows = top.part("Conditions").entries().filter_map(|it| row.split(it));
    let rows = rows.map(|([type_, status, since, reason], message)| {
        let mut found = condition(type_, status, reason, message);
        found["lastTransitionTime"] = time(since);
        found
    });
    rows.collect()
}

/// A Deployment or a ReplicaSet.
pub fn workload(top: Field<'_>) -> Option<(Kind, Value)> {
    let count = |key, noun: &str| {
        let mut parts = top.value_of(key).split(['|', '/']).map(str::trim);
        parts.find_map(|part| part.strip_suffix(noun)?.trim().parse::<u32>().ok())
    };
    let pod = top.part("Pod Template");
    let template = json!({"metadata": {"labels": pod.part("Labels").pairs()}, "spec": spec(pod)});
    // A ReplicaSet counts the pods that run, and not those that are ready.
    let (kind, made, ready) = match count("Replicas", "current") {
        Some(current) => (Kind::ReplicaSet, Some(current), count("Pods Status", "Running")),
        None => {
            (Kind::Deployment, count("Replicas", "total"), Some(count("Replicas", "available")?))
        }
    };
    let value = json!({
        "spec": {"replicas": count("Replicas", "desired"), "template": template},
        "status": {
            "replicas": made, "readyReplicas": ready, "availableReplicas": ready,
            "conditions": conditions(top),
        },
    });
    Some((kind, value))
}

/// Reads a pod, or a fragment that has some of its containers.
pub fn pod(top: Field<'_>) -> Option<Value> {
    let listed = |key| top.part(key).children().filter_map(container_status);
    // A fragment may start inside the list of containers, or inside one of them.
    let named = top.children().filter(|field| field.key.starts_with(char::is_lowercase));
    let loose = [top].into_iter().chain(named).filter_map(container_status);
    let init: Vec<_> = listed("Init Containers").collect();
    let others: Vec<_> = loose.chain(listed("Containers")).collect();
    let conditions = conditions(top);
    let is_scheduled = conditions.iter().any(|value| value["type"] == "PodScheduled");
    let is_pod = top.has("Node") || is_scheduled || init.len() + others.len() > 0;
    let phase =
        Some(top.value_of("Status")).filter(|it| !it.is_empty() && !it.starts_with("Terminating"));
    let status = json!({
        "phase": phase.unwrap_or("Running"),
        "reason": top.value_of("Reason"),
        "message": top.part("Message").text(),
        "nominatedNodeName": top.value_of("NominatedNodeName"),
        "conditions": conditions,
        "initContainerStatuses": init,
        "containerStatuses": others,
    });
    is_pod.then(|| json!({"spec": spec(top), "status": status}))
}

fn spec(pod: Field<'_>) -> Value {
    let shut = pod.part("Readiness Gates").entries().skip(1).filter(|row| !row.ends_with("True"));
    let gates: Value =
        shut.map(|row| json!({"conditionType": row.split_whitespace().next()})).collect();
    json!({
        "containers": Value::from_iter(pod.part("Containers").children().map(container)),
        "initContainers": Value::from_iter(pod.part("Init Containers").children().map(container)),
        "serviceAccountName": pod.value_of("Service Account"),
        "nodeName": pod.value_of("Node").split('/').next(),
        "readinessGates": gates,
        "nodeSelector": pod.part("Node-Selectors").pairs(),
    })
}

fn container(it: Field<'_>) -> Value {
    let pairs = |key| it.part(key).children().map(|field| (field.key, field.value));
    let ports = it.get("Ports").unwrap_or(it.part("Port")).value.split(", ");
    let ports = ports.filter_map(|port| port.split_once('/')?.0.parse::<u16>().ok());
    let env = pairs("Environment").map(|(name, value)| json!({"name": name, "value": value}));
    let [limits, requests] = ["Limits", "Requests"].map(|key| pairs(key).collect::<Value>());
    json!({
        "name": it.key,
        "image": it.value_of("Image"),
        "ports": ports.map(|port| json!({"containerPort": port})).collect::<Value>(),
        "env": env.collect::<Value>(),
        "resources": {"limits": limits, "requests": requests},
        "readinessProbe": probe(it.value_of("Readiness")),
        "livenessProbe": probe(it.value_of("Liveness")),
        "startupProbe": probe(it.value_of("Startup")),
    })
}

/// Reads a probe from `http-get http://:8080/healthz delay=0s …` and the like.
fn probe(text: &str) -> Option<Value> {
    let [how, port, path] =
        pattern!(r"^(\S+) (?:\w+://)?(?:[^/ ]*:)?([^/ ]*)(\S*)").groups(text)?;
    let key = match how {
        "http-get" => "httpGet",
        "tcp-socket" => "tcpSocket",
        "grpc" => "grpc",
        _ => return Some(json!({"exec": {}})),
    };
    let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
    Some(json!({key: {"port": port, "path": path}}))
}

fn container_status(it: Field<'_>) -> Option<Value> {
    let (now, last) = (it.get("State"), it.get("Last State"));
    now.or(last)?;
    // If the text ends before `Ready`, a running container is taken to be ready.
    let runs = last.is_none() && it.value_of("State") == "Running";
    Some(json!({
        "name": it.key,
        "ready": it.get("Ready").map_or(runs, |field| field.value == "True"),
        "restartCount": it.value_of("Restart Count").parse::<u32>().ok(),
        "state": now.and_then(state),
        "lastState": last.and_then(state),
    }))
}

fn state(it: Field<'_>) -> Option<Value> {
    let exit_code = it.value_of("Exit Code").parse::<i64>().ok();
    let name = match it.value {
        // The exit code is cut off, so all that is known is that the container is not running.
        "Terminated" if exit_code.is_none() => "waiting".into(),
        "Terminated" | "Waiting" | "Running" => it.value.to_lowercase(),
        _ => return None,
    };
    Some(json!({name: {
        "reason": it.value_of("Reason"),
        "message": it.part("Message").text(),
        "exitCode": exit_code,
        "startedAt": time(it.value_of("Started")),
        "finishedAt": time(it.value_of("Finished")),
    }}))
}
