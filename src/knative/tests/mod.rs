//! Small clusters, written as JSON, and short forms of what the replay makes of them.

mod recorded;
mod revision;
mod upper;
mod versions;

use serde_json::{Value, json};

use super::replay::Replay;
use super::{ConditionSet, Versions, replay};
use crate::Reader;
use crate::graph::{Cluster, ServiceTree, link};
use crate::model::{ConditionType, Dump};

fn read(bytes: &[u8]) -> Dump {
    let mut reader = Reader::new();
    reader.read("dump", bytes).unwrap();
    reader.finish().unwrap()
}

/// Hands the service `app` among `objects` to `look`.
fn with_tree<T>(objects: &[Value], look: impl FnOnce(&Cluster, &ServiceTree) -> T) -> T {
    let dump = read(json!(objects).to_string().as_bytes());
    let cluster = link(&dump.objects, &dump.logs);
    look(&cluster, cluster.services.iter().find(|tree| tree.name == "app").unwrap())
}

fn replayed(release: &str, objects: &[Value]) -> Replay {
    with_tree(objects, |cluster, tree| {
        let versions = Versions::infer(cluster, tree, Some(release.parse().unwrap()));
        replay(cluster, tree, &versions).unwrap()
    })
}

/// A condition as `Status Reason: message`, without the parts that are empty.
fn said(set: &ConditionSet, type_: ConditionType) -> String {
    let mark = set.get(type_).unwrap();
    let head = format!("{} {}", mark.status, mark.reason);
    match mark.message.as_str() {
        "" => head.trim_end().into(),
        message => format!("{head}: {message}"),
    }
}

/// Conditions from lines of the form `Type Status Reason message`.
fn conditions(lines: &[&str]) -> Value {
    let parts = lines.iter().map(|line| line.splitn(4, ' ').collect::<Vec<_>>());
    parts
        .map(
            |it| json!({"type": it[0], "status": it[1], "reason": it.get(2), "message": it.get(3)}),
        )
        .collect()
}

fn object(api_version: &str, kind: &str, name: &str, status: &[&str]) -> Value {
    json!({
        "apiVersion": api_version,
        "kind": kind,
        "metadata": {
            "namespace": "ns", "name": name, "uid": format!("{kind}-{name}"), "generation": 1,
            "labels": {"serving.knative.dev/service": "app"},
        },
        "status": {"observedGeneration": 1, "conditions": conditions(status)},
    })
}

fn owned(mut child: Value, kind: &str, name: &str) -> Value {
    child["metadata"]["ownerReferences"] = json!([{
        "apiVersion": "serving.knative.dev/v1", "kind": kind, "name": name, "controller": true,
    }]);
    child
}

const READY: &[&str] = &["Ready True", "ResourcesAvailable True", "ContainerHealthy True"];
const STARTING: &[&str] = &[
    "Ready Unknown Deploying",
    "ResourcesAvailable Unknown Deploying",
    "ContainerHealthy Unknown Deploying",
];
const CRASHED: &[&str] = &[
    "Ready False ExitCode1 boom",
    "ResourcesAvailable True",
    "ContainerHealthy False ExitCode1 boom",
];

/// The revision `app-<generation>`.
fn revision(generation: u32, status: &[&str]) -> Value {
    let mut it = object("serving.knative.dev/v1", "Revision", &format!("app-{generation}"), status);
    let labels = &mut it["metadata"]["labels"];
    labels["serving.knative.dev/configuration"] = json!("app");
    labels["serving.knative.dev/configurationGeneration"] = json!(generation.to_string());
    labels["serving.knative.dev/routingState"] = json!("active");
    it["spec"] = json!({"containers": [{"name": "app"}]});
    it["status"]["containerStatuses"] = json!([{"name": "app"}]);
    it
}

/// The Deployment of `app-1`, which wants one pod.
fn deployment(ready: u32, status: &[&str]) -> Value {
    let mut it =
        owned(object("apps/v1", "Deployment", "app-1-deployment", status), "Revision", "app-1");
    it["spec"] = json!({"replicas": 1});
    it["status"]["readyReplicas"] = json!(ready);
    it["status"]["availableReplicas"] = json!(ready);
    it
}

/// The PodAutoscaler of `app-1`.
fn autoscaler(status: &[&str]) -> Value {
    let it = object("autoscaling.internal.knative.dev/v1alpha1", "PodAutoscaler", "app-1", status);
    let mut it = owned(it, "Revision", "app-1");
    it["spec"] = json!({"reachability": "Reachable"});
    it["status"]["serviceName"] = json!("app-1");
    it
}
