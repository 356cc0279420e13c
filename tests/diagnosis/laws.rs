//! The laws of the decision, on random parts of the captures and incidents.

use std::io::Seek;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::cluster::{Cluster, names, written};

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
    let incidents = incidents().into_iter().map(|name| Cluster::at(&format!("incidents/{name}")));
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

/// Each incident as describe text and as tables, cut into the blocks of its objects or kinds.
static TEXTS: LazyLock<Vec<(Cluster, Vec<String>)>> = LazyLock::new(|| {
    let forms = incidents().into_iter().flat_map(|name| {
        [("describe.txt", "\nName: "), ("table.txt", "\nNAME ")].map(|(file, start)| {
            let text =
                std::fs::read_to_string(format!("fixtures/incidents/{name}/{file}")).unwrap();
            let blocks = text.replace(start, &format!("\n\0{}", &start[1..]));
            (Cluster::incident(&name), blocks.split('\0').map(String::from).collect())
        })
    });
    forms.collect()
});

/// The captures that `kdiag capture` wrote.
static FETCHED: LazyLock<Vec<Cluster>> = LazyLock::new(|| {
    let folders = ["clusters", "traffic"].into_iter().flat_map(|group| {
        folders(&format!("fixtures/cases/{group}"))
            .into_iter()
            .map(move |it| format!("cases/{group}/{it}"))
    });
    folders.map(|folder| Cluster::at(&folder)).collect()
});

fn folders(path: &str) -> Vec<String> {
    let entries = std::fs::read_dir(path).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn incidents() -> Vec<String> {
    folders("fixtures/incidents")
}

fn explain_text(text: &str) -> Vec<Value> {
    let mut reader = kdiag::Reader::new();
    reader.read("paste.txt", text.as_bytes()).unwrap();
    let Ok(dump) = reader.finish() else { return Vec::new() };
    let report = kdiag::analyze(&dump, &kdiag::Options::default());
    let json: Value = serde_json::from_str(&written(&report, kdiag::Format::Json)).unwrap();
    json["services"].as_array().unwrap().clone()
}

fn gate(cluster: &Cluster) -> Option<i32> {
    let mut snapshot = tempfile::tempfile().unwrap();
    serde_json::to_writer_pretty(
        &snapshot,
        &json!({"apiVersion": "v1", "items": cluster.items, "kind": "List"}),
    )
    .unwrap();
    snapshot.rewind().unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_kdiag"));
    command.args(["wait", "--grace=0", "--at", cluster.time(0).as_str().unwrap()]);
    command.stdin(snapshot).output().unwrap().status.code()
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(29), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_laws_hold_for_any_part_of_a_text(which: Index, kept: u64) {
        let (whole, blocks) = which.get(&TEXTS);
        let chosen = blocks.iter().enumerate().filter(|(at, _)| kept >> (at % 64) & 1 == 1);
        let text: String = chosen.map(|(_, block)| block.as_str()).collect();
        let is_false_row = |row: &str| row.starts_with("service.serving") && row.contains(" \
            False ");
        for entry in explain_text(&text).iter().filter(|it| it["kind"] == "Service") {
            let passes = entry["state"] == "healthy" || entry["state"] == "progressing";
            prop_assert!(!(passes && text.lines().any(is_false_row)), "{text}");
            let is_good = whole.expected["state"] == json!(["healthy"]);
            prop_assert!(!(is_good && is_broken(&entry["state"])), "{text}");
            prop_assert!(entry["state"] != "healthy" || entry["unchecked"] != json!([]), "{text}");
            for name in [&entry["name"], &entry["namespace"]].map(|it| it.as_str().unwrap()) {
                prop_assert!(text.contains(name) || name.starts_with("(unnamed"), "{name}");
            }
        }
    }

    #[test]
    fn an_error_beside_a_service_that_seems_fine_is_quoted(which: Index, at: Index) {
        let mut blocks = which.get(&TEXTS).1.clone();
        blocks.insert(at.index(blocks.len()), "\n$ ./run\nZeroDivisionError: shard 7 is \
            empty\n\n".into());
        let entries = explain_text(&blocks.concat());
        if let [entry] = &entries[..] && !is_broken(&entry["state"]) {
            prop_assert!(entry["findings"].to_string().contains("shard 7 is empty"), "{entry}");
            prop_assert_eq!(&entry["state"], "unknown");
        }
    }

    #[test]
    fn a_refused_read_leaves_its_link_unchecked(which: Index, kind: Index, outcome: Index) {
        let (kind, object, link) = *kind.get(&[
            ("Requests", "Requests", "requests"),
            ("NetworkPolicy", "NetworkPolicy", "network"),
            ("ResourceQuota", "ResourceQuota", "next-pod"),
            ("MutatingWebhooks", "MutatingWebhookConfiguration", "next-pod"),
        ]);
        let (whole, outcome) = (which.get(&FETCHED), *outcome.get(&["forbidden", "failed", "cut"]));
        let part = whole.clone().without(&[object]).edit("Capture", |it| {
            it["asked"].as_array_mut().unwrap().retain(|asked| asked["kind"] != kind);
            it["reads"] = json!([{"kind": kind, "outcome": outcome}]);
        });
        let entry = part.service().0;
        if entry["state"] == "healthy" {
            prop_assert!(entry["unchecked"].as_array().unwrap().contains(&json!(link)), "{entry}");
            prop_assert!(part.text().contains("not checked: "));
        }
        prop_assert!(whole.service().0["state"] != "healthy" || !is_broken(&entry["state"]));
    }

    #[test]
    fn no_routed_revision_of_a_failed_service_is_fine(which: Index, kept: [bool; 10]) {
        let part = part(which, kept).filter(|(.., entry)| entry["state"] == "failed");
        let Some((_, part, entry)) = part else { return Ok(()) };
        for revision in entry["revisions"].as_array().unwrap().iter().filter(|it| it["trafficPercent"] != 0) {
            let options = kdiag::Options::default().revision(revision["name"].as_str().unwrap());
            prop_assert_ne!(part.report_with(options).services()[0].state(), kdiag::State::Healthy);
        }
    }

    #[test]
    fn the_gate_passes_nothing_that_has_failed(which: Index, kept: [bool; 10]) {
        if let Some((_, part, _)) = part(which, kept).filter(|(.., entry)| entry["state"] == "failed") {
            prop_assert_ne!(gate(&part), Some(0), "{}", part.text());
        }
    }
}

#[test]
fn a_fault_before_the_pods_fails_each_revision_and_the_gate() {
    for name in ["gateway-down-running", "activator-down-idle", "routed-revision-deleted"] {
        let cluster = Cluster::incident(name);
        let entry = cluster.service().0;
        let routed =
            entry["revisions"].as_array().unwrap().iter().find(|it| it["trafficPercent"] == 100);
        let options = kdiag::Options::default().revision(routed.unwrap()["name"].as_str().unwrap());
        assert_eq!(
            cluster.report_with(options).services()[0].state(),
            kdiag::State::Failed,
            "{name}"
        );
        assert_ne!(gate(&cluster), Some(0), "{name}");
    }
}
