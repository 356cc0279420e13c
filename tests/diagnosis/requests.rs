//! Requests, policies and the next pod, on recorded clusters that are changed a little.

use serde_json::{Value, json};

use crate::cluster::Cluster;

fn recorded(name: &str) -> Cluster {
    Cluster::at(&format!("cases/clusters/{name}"))
}

/// A running service whose requests got these statuses: so many, so many seconds ago.
fn with_requests(requests: &[(u32, i64, u32)]) -> Cluster {
    let cluster = recorded("woken").without(&["Remark"]).later(200);
    let latest = requests.iter().map(|(number, age, status)| {
        json!({"at": cluster.time(-age), "status": status, "repeats": number - 1})
    });
    let latest: Value = latest.collect();
    cluster.edit("Requests", |it| it["latest"] = latest.clone())
}

#[test]
fn requests_are_judged_by_their_numbers() {
    for (state, requests) in [
        ("failed", &[(2, 20, 503)][..]),
        ("unknown", &[(1, 20, 503)]),
        ("unknown", &[(4, 20, 500)]),
        ("degraded", &[(5, 20, 500)]),
        ("degraded", &[(5, 30, 502), (245, 20, 200)]),
        ("healthy", &[(5, 30, 502), (246, 20, 200)]),
        ("healthy", &[(1, 30, 200), (4, 20, 502)]),
        ("degraded", &[(45, 30, 200), (5, 20, 500)]),
        ("healthy", &[(46, 30, 200), (5, 20, 500)]),
        ("healthy", &[(9, 30, 404), (9, 20, 401)]),
        // A fault is over after a quiet minute and ten answers.
        ("healthy", &[(9, 61, 502), (10, 20, 200)]),
        ("degraded", &[(9, 59, 502), (10, 20, 200)]),
        ("degraded", &[(9, 61, 502), (9, 20, 200)]),
    ] {
        let cause = if state == "healthy" { "" } else { "requests-failing" };
        with_requests(requests).is(state, cause);
    }
    with_requests(&[(9, 20, 503)]).later(300).is("healthy", "");
}

#[test]
fn the_report_has_the_counts_and_the_start() {
    let cluster = with_requests(&[(3, 100, 500), (20, 50, 200), (4, 10, 500), (1, 5, 504)]);
    let counts = &cluster.service().0["requests"];
    assert_eq!([&counts["answered"], &counts["programErrors"], &counts["lost"]], [20, 7, 1]);
    assert_eq!(cluster.json()["counts"][0]["since"], cluster.time(-100));
    assert!(cluster.text().contains("7 of 28 requests got 500"));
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
    let cluster = cluster.edit("Requests", |it| {
        it["latest"].as_array_mut().unwrap().iter_mut().for_each(|it| it["millis"] = json!(5000));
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
