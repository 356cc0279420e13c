//! What a program's error names, and help that has been followed.

use serde_json::{Value, json};

use crate::cluster::Cluster;

/// The program cannot reach port 6379 of the Service `redis`, which now selects a ready pod.
fn with_cache(port: u32, target: Value) -> Cluster {
    let mut cluster = Cluster::at("cases/programs/cache-has-no-pod");
    let redis = cluster.items.iter_mut().find(|item| item["metadata"]["name"] == "redis").unwrap();
    redis["spec"]["ports"] = json!([{"port": port, "targetPort": target}]);
    let metadata =
        json!({"name": "redis-0", "namespace": "o13", "labels": redis["spec"]["selector"]});
    cluster.items.push(json!({
        "apiVersion": "v1", "kind": "Pod", "metadata": metadata,
        "spec": {"containers": [{"name": "a", "ports": [{"name": "db", "containerPort": 6379}]}]},
        "status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]},
    }));
    cluster
}

#[test]
fn the_report_says_how_the_service_is_that_an_error_names() {
    let summary = |cluster: Cluster| cluster.service().0["summary"].to_string();
    let unready = Cluster::at("cases/programs/cache-has-no-pod");
    assert!(summary(unready).contains("`redis` has no ready pod"));
    assert!(summary(with_cache(6380, json!(6379))).contains("`redis` has no port 6379"));
    assert!(summary(with_cache(6379, json!(80))).contains("port 80, which none of its pods"));
    for target in [json!(6379), json!("db")] {
        assert!(!summary(with_cache(6379, target)).contains("`redis`"));
    }
}

#[test]
fn a_refusal_that_was_mended_waits_for_the_next_attempt() {
    let mut cluster = Cluster::of("service-account");
    assert!(!cluster.service().0.to_string().contains("has not tried again"));
    let metadata = json!({
        "name": cluster.first("Revision")["spec"]["serviceAccountName"],
        "namespace": cluster.first("Revision")["metadata"]["namespace"],
        "creationTimestamp": cluster.time(1),
    });
    cluster.items.push(json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata}));
    cluster.later(5).service().says(&["has been created since", "has not tried again"]);
}
