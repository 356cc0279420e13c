//! The five laws of the decision, on random parts of the captures and incidents.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::cluster::{Cluster, names};

const KINDS: [&str; 10] = [
    "Service",
    "Configuration",
    "Route",
    "Ingress",
    "Revision",
    "PodAutoscaler",
    "Deployment",
    "ReplicaSet",
    "Pod",
    "Event",
];

static WHOLES: LazyLock<Vec<Cluster>> = LazyLock::new(|| {
    let incidents = std::fs::read_dir("fixtures/incidents").unwrap();
    let mut incidents: Vec<_> =
        incidents.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    incidents.sort();
    let incidents = incidents.into_iter().map(|name| Cluster::at(&format!("incidents/{name}")));
    names().iter().map(|name| Cluster::of(name)).chain(incidents).collect()
});

/// A cluster, the part of it that has the `kept` kinds, and that part's entry for the service.
fn part(which: Index, kept: [bool; 10]) -> Option<(&'static Cluster, Cluster, Value)> {
    let whole = which.get(&WHOLES);
    let kinds: Vec<_> =
        KINDS.into_iter().zip(kept).filter_map(|(kind, is_kept)| is_kept.then_some(kind)).collect();
    let part =
        whole.clone().only(&kinds).keep(|it| it["kind"] != "Service" || it["apiVersion"] != "v1");
    part.items.first()?;
    let (_, name) = whole.expected["service"].as_str().unwrap().split_once('/').unwrap();
    let entry =
        part.json()["services"].as_array().unwrap().iter().find(|it| it["name"] == name)?.clone();
    Some((whole, part, entry))
}

fn is_ready(item: &Value, status: &str) -> bool {
    let mut conditions = item["status"]["conditions"].as_array().into_iter().flatten();
    conditions.any(|it| it["type"] == "Ready" && it["status"] == status)
}

fn is_broken(state: &Value) -> bool {
    state == "failed" || state == "degraded"
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

    #[test]
    fn healthy_needs_a_proof_and_no_short_count(which: Index, kept: [bool; 10]) {
        if let Some((_, part, entry)) = part(which, kept).filter(|(.., it)| it["state"] == "healthy") {
            let is_proof = |it: &Value| {
                is_ready(it, "True") || ["readyReplicas", "actualScale"].iter().any(|key| it["status"][key].as_u64() > Some(0))
            };
            prop_assert!(part.items.iter().any(is_proof), "{}", part.text());
            let routed = entry["revisions"].as_array().unwrap().iter().filter(|it| it["trafficPercent"] != 0);
            for name in routed.map(|it| &it["name"]) {
                let is_short = |it: &Value| {
                    it["kind"] == "Deployment" && it["metadata"]["labels"]["serving.knative.dev/revision"] == *name
                        && it["status"]["readyReplicas"].as_u64().unwrap_or(0) < it["spec"]["replicas"].as_u64().unwrap()
                };
                prop_assert!(!part.items.iter().any(is_short), "{}", part.text());
            }
        }
    }

    #[test]
    fn a_reported_false_never_passes(which: Index, kept: [bool; 10]) {
        if let Some((_, part, entry)) = part(which, kept) {
            let says_false = part.items.iter().any(|it| it["kind"] == "Service" && is_ready(it, "False"));
            let passes = entry["state"] == "healthy" || entry["state"] == "progressing";
            prop_assert!(!(says_false && passes), "{}", part.text());
        }
    }

    #[test]
    fn less_evidence_never_breaks_a_good_service(which: Index, kept: [bool; 10]) {
        if let Some((whole, part, entry)) = part(which, kept) {
            let is_good = whole.expected["state"] == json!(["healthy"]);
            prop_assert!(!(is_good && is_broken(&entry["state"])), "{}", part.text());
        }
    }

    #[test]
    fn what_serves_has_never_failed(which: Index, kept: [bool; 10]) {
        if let Some((whole, part, entry)) = part(which, kept) {
            // Only the routing, or the revisions' labels, can show that something else serves.
            let shows_routing = kept[0] || kept[2] || kept[4];
            let serves = whole.expected["state"] == json!(["degraded"]) && shows_routing;
            prop_assert!(!(serves && entry["state"] == "failed"), "{}", part.text());
        }
    }

    #[test]
    fn evidence_is_in_the_input(which: Index, kept: [bool; 10]) {
        if let Some((_, part, entry)) = part(which, kept) {
            let findings = entry["findings"].as_array().unwrap().iter();
            for evidence in findings.flat_map(|it| it["evidence"].as_array().unwrap()) {
                let (kind, name) = evidence["object"].as_str().unwrap().split_once('/').unwrap();
                let is_it = |it: &Value| it["kind"] == kind && it["metadata"]["name"] == name;
                prop_assert!(part.items.iter().any(is_it), "{evidence}");
            }
        }
    }
}
