//! Every capture against its labels.

use serde_json::{Value, json};

use crate::cluster::{Cluster, Service, condition, names};

const STATUS_CODES: [&str; 6] = [
    "status-hides-failure",
    "status-not-refreshed",
    "status-lost-cause",
    "status-stuck-failed",
    "serving-revision-unreachable",
    "failed-revision-holds-pods",
];

fn has(list: &Value, item: &Value) -> bool {
    list.as_array().unwrap().contains(item)
}

fn assert_accepted(name: &str, Service(service): &Service, accepted: &Value) {
    let (state, cause) = (&service["state"], &service["cause"]["code"]);
    assert!(
        has(&accepted["state"], state) && has(&accepted["cause"], cause),
        "{name}: {state}, {cause}"
    );
}

#[test]
fn each_gets_its_state_cause_findings_and_message() {
    for name in names() {
        let cluster = Cluster::of(&name);
        let (mut service, want) = (cluster.service(), &cluster.expected);
        assert_accepted(&name, &service, want);
        for code in STATUS_CODES {
            let (is_found, is_wanted) =
                (service.codes().contains(&code), has(&want["findings"], &json!(code)));
            assert!(
                is_found == is_wanted || (is_found && has(&want["mayFind"], &json!(code))),
                "{name}: {code}"
            );
        }
        let state = service.verdict().0.to_owned();
        if state == "healthy" {
            assert_eq!(service.surfaces("Ready"), "True", "{name}");
            assert!(!service.0["findings"].to_string().contains(r#""severity":"error""#), "{name}");
        } else if state == "progressing" {
            assert!(service.surfaces("Ready").starts_with("Unknown"), "{name}");
            assert_eq!(
                cluster.clone().later(3600).service().verdict(),
                ("failed", service.verdict().1),
                "{name}"
            );
        } else if want["revision"].is_string() {
            assert_eq!(service.0["cause"]["revision"], want["revision"], "{name}");
            let message = service.surfaces("ConfigurationsReady");
            let mut revisions = service.0["revisions"].as_array_mut().unwrap().iter_mut();
            let revision = revisions.find(|it| it["name"] == want["revision"]).unwrap();
            let ready = condition(&mut revision["conditions"]["shouldSurface"], "Ready");
            assert_eq!(ready["status"], want["revisionShouldBe"], "{name}");
            for phrase in want["mentions"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|_| ready["status"] == "False")
            {
                assert!(message.contains(phrase.as_str().unwrap()), "{name}: {message}");
            }
        }
    }
}

#[test]
fn five_kinds_give_what_they_can_and_ask_for_events() {
    for name in names() {
        let cluster =
            Cluster::of(&name).only(&["Service", "Revision", "Deployment", "ReplicaSet", "Pod"]);
        assert_accepted(&name, &cluster.service(), &cluster.expected["fiveKinds"]);
        let missing = cluster.json()["missing"].take();
        let events = missing.as_array().unwrap().iter().find(|it| it["kind"] == "Event").unwrap();
        assert!(
            events["command"].as_str().unwrap().starts_with("kubectl get events -n "),
            "{name}"
        );
    }
}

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
