//! What holds for every capture, whatever its label.

use serde_json::{Value, json};

use crate::cluster::{Cluster, Service, names};

/// Less evidence may hide a fault. It must never make one up.
#[test]
fn no_healthy_capture_looks_broken_with_a_kind_left_out_or_alone() {
    let kinds = [
        "Service",
        "Configuration",
        "Route",
        "Revision",
        "PodAutoscaler",
        "Deployment",
        "ReplicaSet",
        "Pod",
        "Event",
    ];
    for name in names() {
        let cluster = Cluster::of(&name);
        for kind in kinds.into_iter().filter(|_| cluster.expected["state"] == json!(["healthy"])) {
            for part in [cluster.clone().without(&[kind]), cluster.clone().only(&[kind])] {
                if part
                    .items
                    .iter()
                    .any(|item| item["kind"] != "Service" || item["apiVersion"] != "v1")
                {
                    let report = part.json();
                    let mut states =
                        report["services"].as_array().unwrap().iter().map(|it| &it["state"]);
                    assert!(
                        states.all(|it| it == "healthy" || it == "unknown"),
                        "{name}, {kind}:\n{}",
                        part.text()
                    );
                }
            }
        }
    }
}

#[test]
fn names_are_not_evidence() {
    let words = ["timeout", "unauthorized", "quota", "denied", "authentication", "taint", "memory"];
    for (at, name) in names().iter().enumerate() {
        let cluster = Cluster::of(name);
        let (namespace, service) =
            cluster.expected["service"].as_str().unwrap().split_once('/').unwrap();
        let gist = |Service(it): Service| {
            let findings = it["findings"].as_array().unwrap().iter();
            json!([
                it["state"],
                findings.map(|it| json!([it["code"], it["help"]])).collect::<Value>()
            ])
            .to_string()
        };
        let before = gist(cluster.service());
        // Images are named after both. A name that is hashed into its children's cannot be
        // replaced.
        for old in [namespace, service].into_iter().filter(|old| old.len() < 40) {
            for word in words.iter().cycle().skip(at).take(3) {
                let after = gist(cluster.clone().reword(old, word).service());
                assert_eq!(after, before.replace(old, word), "{name}: {old} as {word}");
            }
        }
    }
}
