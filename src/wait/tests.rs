use serde_json::json;

use super::*;
use crate::Reader;

/// Plays captures at the given seconds. The pipe stays open after the last, unless it `ends`.
struct Script {
    steps: Vec<(u64, String)>,
    ends: bool,
    now: Duration,
    told: Vec<String>,
}

impl Feed for Script {
    fn next(&mut self, deadline: Duration) -> (Arrival, Duration) {
        let due = self.steps.first().map(|(second, _)| Duration::from_secs(*second));
        match due.filter(|it| *it <= deadline) {
            None if self.steps.is_empty() && self.ends => {
                (Arrival::End(Outcome::Undecided, String::new()), self.now)
            }
            None => {
                self.now = deadline;
                (Arrival::Nothing, deadline)
            }
            Some(due) => {
                let mut reader = Reader::new();
                reader.read("-", self.steps.remove(0).1.as_bytes()).unwrap();
                self.now = due;
                (Arrival::Snapshot(reader.finish().unwrap_or_default().into(), Box::default()), due)
            }
        }
    }

    fn tell(&mut self, _: Duration, verdict: &str) {
        self.told.push(verdict.into());
    }
}

/// A ksvc that has seen `observed` of its two generations, and routes to revision `routed`.
fn ksvc(observed: u32, ready: bool, routed: u32) -> String {
    let (status, latest_ready) = if ready { ("True", observed) } else { ("False", 1) };
    let message = if ready {
        ""
    } else {
        "Revision \"a-2\" failed with message: Container failed with: boom."
    };
    json!({
        "apiVersion": "serving.knative.dev/v1", "kind": "Service",
        "metadata": {"name": "a", "namespace": "n", "uid": "u", "generation": 2},
        "spec": {"traffic": [{"revisionName": format!("a-{routed}"), "percent": 100}]},
        "status": {
            "observedGeneration": observed,
            "latestCreatedRevisionName": format!("a-{observed}"),
            "latestReadyRevisionName": format!("a-{latest_ready}"),
            "traffic": [{"revisionName": format!("a-{routed}"), "percent": 100}],
            "conditions": [
                {
                    "type": "ConfigurationsReady",
                    "status": status,
                    "reason": if ready { "" } else { "RevisionFailed" },
                    "message": message,
                },
                {"type": "Ready", "status": status},
                {"type": "RoutesReady", "status": "True"},
            ],
        },
    })
    .to_string()
}

fn play(steps: &[(u64, &String)], ends: bool) -> (Outcome, u64, Vec<String>) {
    let steps = steps.iter().map(|(second, text)| (*second, text.to_string())).collect();
    let mut script = Script { steps, ends, now: Duration::ZERO, told: Vec::new() };
    let gate = Gate::new(None, Duration::from_secs(600), Vec::new());
    let ending = gate.run(&mut script).gate.unwrap().outcome;
    (ending, script.now.as_secs(), script.told)
}

#[test]
fn it_passes_only_once_the_new_generation_has_the_traffic() {
    let (unseen, pinned, routed) = (ksvc(1, true, 1), ksvc(2, true, 1), ksvc(2, true, 2));
    let (ending, second, told) =
        play(&[(0, &unseen), (2, &unseen), (4, &pinned), (6, &routed)], false);
    assert_eq!((ending, second, told.len()), (Outcome::Passed, 6, 3));
    assert!(told[1].contains("is pinned"), "{told:?}");
}

#[test]
fn a_crash_gets_its_grace_and_no_more() {
    let (crashed, routed) = (ksvc(2, false, 1), ksvc(2, true, 2));
    assert!(matches!(
        play(&[(5, &crashed), (50, &crashed), (70, &routed)], false),
        (Outcome::Failed, 65, _)
    ));
    assert!(matches!(play(&[(5, &crashed), (64, &routed)], false), (Outcome::Passed, 64, _)));
    assert!(matches!(play(&[(5, &crashed)], true), (Outcome::Undecided, 5, _)));
}

#[test]
fn silence_and_a_bystander_time_out() {
    assert!(matches!(play(&[], false), (Outcome::TimedOut, 600, _)));
    let other = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: db, uid: u}, status: \
                 {replicas: 1, readyReplicas: 1, updatedReplicas: 1}}"
        .to_string();
    assert_eq!(
        play(&[(1, &other), (3, &other)], false),
        (Outcome::TimedOut, 600, vec!["there is no such service yet".into()])
    );
}

#[test]
fn pinned_traffic_fails_after_the_grace() {
    assert!(matches!(play(&[(1, &ksvc(2, true, 1))], false), (Outcome::Failed, 61, _)));
}

#[test]
fn one_empty_list_is_not_a_service_that_is_gone() {
    let (crashed, routed) = (ksvc(2, false, 1), ksvc(2, true, 2));
    let empty = "apiVersion: v1\nitems: []\nkind: List\n".to_string();
    assert!(matches!(
        play(&[(0, &crashed), (2, &empty), (4, &routed)], false),
        (Outcome::Passed, 4, _)
    ));
    assert!(matches!(play(&[(0, &crashed), (2, &empty)], false), (Outcome::Undecided, 7, _)));
}

/// Plays the capture of a canary with 5% of the traffic again and again, with these requests.
fn play_canary(answers: u32, failures: u32, log: &str) -> (Outcome, u64) {
    let text =
        std::fs::read("fixtures/cases/revisions/small-canary-answers-500/dump.yaml").unwrap();
    let mut list: serde_json::Value = serde_yaml::from_slice(&text).unwrap();
    let items = list["items"].as_array_mut().unwrap();
    items.retain(|item| item["kind"] != "Log");
    for item in items {
        if item["kind"] == "Requests" {
            let at = item["latest"].as_array().unwrap().last().unwrap()["at"].clone();
            let counts = [(200, answers), (500, failures)].into_iter().filter(|(_, it)| *it > 0);
            let entries =
                counts.map(|(got, it)| json!({"at": at, "status": got, "repeats": it - 1}));
            item["latest"] = entries.collect();
        } else if item["kind"] == "Capture" {
            item["reads"] = json!([{"kind": "Requests", "outcome": log}]);
        }
    }
    let snapshot = list.to_string();
    let steps: Vec<_> = (0..30).map(|step| (step * 10, &snapshot)).collect();
    let (outcome, second, _) = play(&steps, false);
    (outcome, second)
}

#[test]
fn a_canary_is_judged_by_its_own_share_of_the_requests() {
    assert_eq!(play_canary(200, 0, "whole"), (Outcome::Passed, 0));
    // At this rate, its ten requests can come within two minutes.
    assert_eq!(play_canary(100, 0, "whole"), (Outcome::Passed, 130));
    // At this rate they cannot.
    assert_eq!(play_canary(3, 0, "whole"), (Outcome::Passed, 20));
    assert_eq!(play_canary(380, 20, "whole").0, Outcome::Undecided);
    assert_eq!(play_canary(999, 2, "whole"), (Outcome::Passed, 0));
}

#[test]
fn a_log_that_does_not_arrive_is_no_pass_and_a_forbidden_one_is() {
    assert_eq!(play_canary(0, 0, "failed"), (Outcome::Undecided, 60));
    assert_eq!(play_canary(0, 0, "forbidden"), (Outcome::Passed, 0));
}
