//! The links of a request outside the service. Only Kourier's objects are from a cluster.

use serde_json::{Value, json};

use crate::cluster::{Cluster, condition};

fn workload(kind: &str, name: &str, labels: &Value, ready: u32) -> Value {
    let (namespace, name) = name.split_once('/').unwrap();
    let status = match kind {
        "DaemonSet" => json!({"desiredNumberScheduled": 2, "numberReady": ready}),
        _ => json!({"replicas": 1, "readyReplicas": ready}),
    };
    json!({
        "apiVersion": "apps/v1", "kind": kind,
        "metadata": {"name": name, "namespace": namespace, "labels": labels},
        "status": status,
    })
}

fn with(mut cluster: Cluster, objects: impl IntoIterator<Item = Value>) -> Cluster {
    cluster.items.extend(objects);
    cluster
}

fn on_layer(layer: &str) -> Cluster {
    Cluster::incident("config-gone-running")
        .without(&["ConfigMap"])
        .reword("kourier.ingress", &format!("{layer}.ingress"))
}

#[test]
fn the_summary_of_a_healthy_service_names_what_threatens_it() {
    for (name, summary) in [
        (
            "config-gone-running",
            "1 pod is ready; no new pod can start: the ConfigMap `settings` is gone",
        ),
        ("hpa-without-metrics", "1 pod is ready; it cannot scale, for lack of metrics"),
        ("pinned-traffic", "2 pods are ready"),
    ] {
        assert_eq!(Cluster::incident(name).is("healthy", "").0["summary"], summary);
    }
}

#[test]
fn each_layers_gateway_is_known_by_its_labels() {
    for (layer, kind, labels) in [
        ("istio", "Deployment", json!({"istio": "ingressgateway"})),
        ("contour", "DaemonSet", json!({"app": "envoy"})),
        ("gateway-api", "Deployment", json!({"gateway.networking.k8s.io/gateway-name": "a"})),
    ] {
        let gateway = |ready| [workload(kind, "anywhere/edge", &labels, ready)];
        with(on_layer(layer), gateway(0)).is("failed", "platform-down").says(&["anywhere/edge"]);
        let service = json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "edge", "namespace": "anywhere"}});
        let is_unchecked = |layer, ready, has_service: bool| {
            let mut cluster = with(on_layer(layer), gateway(ready));
            cluster.items.extend(has_service.then(|| service.clone()));
            cluster.is("healthy", "").0["unchecked"][0] == "gateway"
        };
        // On Istio the link also needs the VirtualServices.
        assert_eq!(is_unchecked(layer, 1, true), layer == "istio");
        assert!(is_unchecked(layer, 1, false));
        assert!(is_unchecked("kourier", 0, true));
    }
}

#[test]
fn a_public_service_needs_the_external_gateway() {
    let envoys = |external, internal| {
        [("contour-external/envoy", external), ("contour-internal/envoy", internal)]
            .map(|(name, ready)| workload("DaemonSet", name, &json!({"app": "envoy"}), ready))
    };
    with(on_layer("contour"), envoys(0, 1)).is("failed", "platform-down");
    with(on_layer("contour"), envoys(1, 0)).is("healthy", "").lacks("platform-down");
}

#[test]
fn what_an_outage_does_depends_on_the_service() {
    for (component, states) in [
        ("activator", ["healthy", "failed", "progressing"]),
        ("autoscaler", ["healthy", "failed", "failed"]),
        ("controller", ["healthy", "healthy", "failed"]),
        ("webhook", ["healthy", "healthy", "progressing"]),
    ] {
        let labels = json!({"app.kubernetes.io/name": "knative-serving", "app.kubernetes.io/component": component});
        for (capture, state) in ["healthy", "idle", "slow-start-starting"].into_iter().zip(states) {
            let down = workload("Deployment", &format!("serving/{component}"), &labels, 0);
            let service = with(Cluster::of(capture), [down]).service();
            assert_eq!(service.verdict().0, state, "{component}, {capture}");
            assert_eq!(service.finding("platform-down")["severity"] == "error", state == "failed");
        }
    }
}

#[test]
fn one_outage_is_told_once() {
    let labels = json!({"app.kubernetes.io/name": "knative-serving", "app.kubernetes.io/component": "webhook"});
    let both = with(Cluster::of("healthy"), Cluster::of("idle").items);
    let text = with(both, [workload("Deployment", "serving/webhook", &labels, 0)]).text();
    assert_eq!(text.matches("[platform-down]").count(), 1, "{text}");
    assert!(text.contains("hits 2 services"), "{text}");
}

#[test]
fn what_a_pod_needs_is_absent_only_from_a_whole_list() {
    let idle = Cluster::incident("config-gone-idle");
    idle.clone().without(&["ConfigMap"]).is("healthy", "");
    let spec = |change: fn(&mut Value)| idle.clone().edit("Revision", |it| change(&mut it["spec"]));
    spec(|it| it["containers"][0]["envFrom"][0]["configMapRef"]["optional"] = json!(true))
        .is("healthy", "");
    spec(|it| it["volumes"] = json!([{"name": "v", "configMap": {"name": "files"}}]))
        .is("failed", "volume-mount-failed")
        .says(&["files"]);
    spec(|it| it["serviceAccountName"] = json!("builder"))
        .is("failed", "pod-create-rejected")
        .says(&["create serviceaccount builder"]);
}

#[test]
fn a_readiness_gate_that_stays_shut_is_a_fault() {
    let gated = Cluster::of("healthy").edit("Pod", |pod| {
        condition(&mut pod["status"]["conditions"], "Ready")["status"] = json!("False");
    });
    gated.clone().later(3600).is("failed", "node-lost");
    let gated =
        gated.edit("Pod", |pod| pod["spec"]["readinessGates"] = json!([{"conditionType": "lb"}]));
    gated.later(3600).is("failed", "probe-failed").says(&["readiness gate"]);
}
