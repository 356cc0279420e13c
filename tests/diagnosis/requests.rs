//! Requests, policies and the next pod, on recorded clusters that are changed a little.

use serde_json::{Value, json};

use crate::cluster::Cluster;

fn recorded(name: &str) -> Cluster {
    Cluster::at(&format!("cases/clusters/{name}"))
}

/// A running service whose last requests got these statuses, so many seconds ago.
fn with_requests(requests: &[(i64, u32)]) -> Cluster {
    let cluster = recorded("woken").without(&["Remark"]).later(100);
    let latest =
        requests.iter().map(|(age, status)| json!({"at": cluster.time(-age), "status": status}));
    let latest: Value = latest.collect();
    cluster.edit("Requests", |it| it["latest"] = latest.clone())
}

#[test]
fn only_a_run_of_failures_at_the_end_counts() {
    with_requests(&[(30, 500), (20, 500)]).is("failed", "requests-failing");
    with_requests(&[(40, 200), (30, 503), (20, 503), (10, 503)]).is("degraded", "requests-failing");
    with_requests(&[(30, 500)]).is("unknown", "requests-failing");
    with_requests(&[(30, 500), (20, 500), (10, 200)]).is("healthy", "");
    with_requests(&[(30, 200), (20, 500), (10, 500)]).is("healthy", "");
    with_requests(&[(10, 200), (10, 500), (10, 500), (9, 500)]).is("healthy", "");
    with_requests(&[(30, 404), (20, 401), (10, 404)]).is("healthy", "");
    with_requests(&[(30, 500), (20, 500)]).later(300).is("healthy", "");
}

#[test]
fn without_an_access_log_a_line_counts_while_it_keeps_coming() {
    let cluster = recorded("wrong-protocol").without(&["Requests"]);
    cluster.is("degraded", "requests-failing").says(&["h2c"]);
    cluster.later(120).is("healthy", "");
    recorded("crash-per-request").without(&["Requests"]).is("degraded", "container-crashed");
}

#[test]
fn a_revision_at_its_max_scale_says_so() {
    let cluster = recorded("handler-hangs").edit("Revision", |it| {
        it["metadata"]["annotations"]["autoscaling.knative.dev/max-scale"] = json!("1");
        it["spec"]["containerConcurrency"] = json!(1);
    });
    cluster.is("failed", "requests-failing").says(&["`max-scale` of 1"]);
}

#[test]
fn a_policy_is_judged_as_kubernetes_defines_it() {
    let knative = json!({"matchLabels": {"kubernetes.io/metadata.name": "knative-serving"}});
    let specs = [
        (json!({"ingress": [{}]}), false),
        (json!({"policyTypes": ["Egress"]}), false),
        (json!({"podSelector": {"matchLabels": {"app": "other"}}}), false),
        (json!({"ingress": [{"from": [{"ipBlock": {"cidr": "10.0.0.0/8"}}]}]}), false),
        (json!({"ingress": [{"from": [{"namespaceSelector": knative}]}]}), false),
        (json!({"ingress": [{"ports": [{"port": 8000, "endPort": 9000}]}]}), false),
        (json!({"ingress": [{"ports": [{"port": 8080}]}]}), true),
        (json!({"ingress": [{"from": [{"podSelector": {}}]}]}), true),
        (
            json!({"ingress": [{"from": [{"namespaceSelector": knative, "podSelector": {"matchLabels": {"app": "x"}}}]}]}),
            true,
        ),
    ];
    for (spec, blocks) in specs {
        let cluster =
            recorded("policy-denies-idle").edit("NetworkPolicy", |it| it["spec"] = spec.clone());
        assert_eq!(
            cluster.service().verdict().0,
            if blocks { "unknown" } else { "healthy" },
            "{spec}"
        );
    }
    let running = recorded("policy-denies-running").without(&["Requests", "Remark"]);
    running.is("healthy", "").finds("network-blocked", &["default-deny", "warning"]);
}

#[test]
fn a_quota_is_held_against_the_whole_pod() {
    let with = |spec: Value, hard: &str| {
        recorded("quota-full").edit("ResourceQuota", |it| {
            it["spec"] = spec.clone();
            it["status"] =
                json!({"hard": {"requests.cpu": hard}, "used": {"requests.cpu": "990m"}});
        })
    };
    with(json!({}), "1").is("failed", "pod-create-rejected").says(&["requests.cpu", "990m of 1"]);
    with(json!({}), "4").is("healthy", "");
    with(json!({"scopes": ["BestEffort"]}), "1").is("healthy", "");
}

#[test]
fn what_was_not_asked_for_is_not_gone() {
    recorded("secret-gone").without(&["Capture"]).is("healthy", "");
    recorded("pod-webhook-dead").without(&["Capture"]).is("healthy", "");
    let elsewhere = recorded("pod-webhook-dead").edit("MutatingWebhookConfiguration", |it| {
        it["webhooks"][0]["objectSelector"] = json!({"matchLabels": {"inject": "yes"}});
    });
    elsewhere.is("healthy", "");
}

#[test]
fn a_blocked_port_for_metrics_is_only_a_warning() {
    let cluster = recorded("policy-denies-running").without(&["Requests", "NetworkPolicy"]);
    cluster.is("healthy", "").finds("network-blocked", &["the autoscaler cannot reach"]);
}
