//! `kdiag timeline`.

use serde_json::{Value, json};

use super::{FAILED, HEALTHY, crashed_pod, fixtures, kdiag, piped, read};

const STREAMS: &str = "fixtures/captures/1.23.0-watch/streams";

fn capture(name: &str) -> String {
    format!("fixtures/captures/1.23.0-{name}/dump.yaml")
}

fn story(paths: &[&str]) -> Value {
    kdiag(&[&["timeline", "-o", "json"], paths].concat()).json()["services"][0].take()
}

fn piped_story(input: &str) -> Value {
    piped(&["timeline", "-o", "json", "--at", "dump"], input).json()["services"][0].take()
}

fn entries(story: &Value) -> impl Iterator<Item = &Value> {
    story["entries"].as_array().unwrap().iter()
}

fn states(story: &Value) -> Vec<&str> {
    entries(story).filter_map(|entry| entry["state"].as_str()).collect()
}

/// The text of a dump without its Events.
fn without_events(path: &str) -> String {
    let text = read(path);
    let (items, end) = text.split_once("\nkind: List").unwrap();
    let items = items.split("\n- ").filter(|item| !item.contains("\n  kind: Event\n"));
    items.collect::<Vec<_>>().join("\n- ") + "\nkind: List" + end
}

#[test]
fn streams_show_each_verdict_and_that_knative_never_reported_the_fault() {
    let story = story(&[STREAMS]);
    let mut states = states(&story);
    states.dedup();
    assert_eq!(states.first(), Some(&"progressing"));
    assert!(states.contains(&"healthy"));
    assert_eq!(states.iter().position(|it| *it == "failed"), Some(states.len() - 1));
    let fault = &story["fault"];
    assert_eq!(fault["code"], "image-pull-failed");
    assert_eq!(fault["firstSign"], "2026-12-25T10:16:03Z");
    assert_eq!((&fault["reported"], &fault["outcome"]), (&json!(false), &json!("ongoing")));
    kdiag(&["timeline", STREAMS]).assert(0, &["^ first sign", "never", "11 times"]);
}

#[test]
fn a_snapshot_beside_the_streams_adds_no_verdict() {
    assert_eq!(states(&story(&["fixtures/captures/1.23.0-watch"])), states(&story(&[STREAMS])));
}

#[test]
fn a_service_that_is_deleted_at_the_end_keeps_its_verdict() {
    let files = std::fs::read_dir(STREAMS).unwrap().map(|it| it.unwrap().path());
    let mut deletions = String::new();
    for (api_version, kind, name) in [
        ("serving.knative.dev/v1", "Service", "ranker"),
        ("serving.knative.dev/v1", "Revision", "ranker-00001"),
    ] {
        let metadata = json!({"namespace": "chat-141", "name": name, "resourceVersion": "99999"});
        let object = json!({"apiVersion": api_version, "kind": kind, "metadata": metadata});
        deletions += &format!("{}\n", json!({"type": "DELETED", "object": object}));
    }
    let paths: Vec<_> = files.map(|it| it.to_str().unwrap().to_owned()).collect();
    let paths = paths.iter().map(String::as_str);
    let args: Vec<_> =
        ["timeline", "-o", "json", "--at", "dump", "-"].into_iter().chain(paths).collect();
    let story = piped(&args, &deletions).json()["services"][0].take();
    assert_eq!(story["cause"], "image-pull-failed");
    assert!(entries(&story).any(|it| it["object"] == "Service/ranker" && it["text"] == "deleted"));
}

#[test]
fn snapshots_tell_one_story_in_any_order_and_when_knative_reported_it() {
    let [early, late, gone] =
        ["early", "late", "gone"].map(|it| capture(&format!("image-pull-{it}")));
    let story = story(&[&early, &late, &gone]);
    assert_eq!(story, self::story(&[&gone, &early, &late]));
    let fault = &story["fault"];
    assert_eq!(fault["code"], "image-pull-failed");
    assert!(fault["reportedAt"].as_str().unwrap() > fault["firstSign"].as_str().unwrap());
}

#[test]
fn an_earlier_snapshot_recovers_the_cause_that_the_last_has_lost() {
    for (incident, first) in [("image-pull", "early"), ("image-deleted", "waking")] {
        let [first, last] =
            [first, "gone"].map(|it| without_events(&capture(&format!("{incident}-{it}"))));
        assert_ne!(piped_story(&last)["fault"]["code"], "image-pull-failed");
        let story = piped_story(&format!("{first}\n---\n{last}"));
        assert_eq!(story["fault"]["code"], "image-pull-failed", "{incident}");
        assert_eq!(story["fault"]["outcome"], "lost", "{incident}");
    }
}

#[test]
fn a_ready_pod_ends_a_fault() {
    let story = story(&[FAILED, &capture("image-deleted-restored")]);
    assert_eq!(states(&story), ["failed", "healthy"]);
    assert_eq!(story["fault"]["outcome"], "over");
}

#[test]
fn the_first_sign_of_a_crash_loop_comes_before_its_last_exit() {
    let sign = |name| story(&[&capture(name)])["fault"]["firstSign"].take();
    assert_eq!(sign("crash-late"), sign("crash-early"));
}

#[test]
fn a_healthy_service_has_no_fault() {
    assert_eq!(story(&[HEALTHY])["fault"], Value::Null);
}

#[test]
fn every_capture_ends_in_the_verdict_of_explain_and_fits_80_columns() {
    for dump in fixtures() {
        let explained = kdiag(&["explain", "-o", "json", &dump]).json()["services"][0].take();
        let story = story(&[&dump, "--service", explained["name"].as_str().unwrap()]);
        assert_eq!(story["state"], explained["state"], "{dump}");
        assert_eq!(story["cause"], explained["cause"]["code"], "{dump}");
        assert!(entries(&story).map(|it| it["time"].as_str()).is_sorted(), "{dump}");
        let text = kdiag(&["timeline", &dump]).stdout;
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    }
}

/// A pod whose container has exited with `message`.
fn exited_pod(number: u32, message: &str) -> String {
    let mut pod = crashed_pod("cart", message);
    pod["metadata"]["name"] = json!(format!("cart-00001-deployment-675d6cdb8b-{number}"));
    pod["status"]["containerStatuses"][0]["lastState"]["terminated"]["finishedAt"] =
        json!(format!("2026-01-05T08:01:{number:02}Z"));
    format!("{pod}\n")
}

#[test]
fn the_same_exit_in_many_pods_is_one_entry() {
    let story = piped_story(&(0..50).map(|it| exited_pod(it, "boom")).collect::<String>());
    let exits: Vec<_> = entries(&story).filter(|it| it["source"] == "exit").collect();
    assert_eq!(exits.len(), 1);
    assert_eq!(
        (&exits[0]["objects"], &exits[0]["until"]),
        (&json!(50), &json!("2026-01-05T08:01:49Z"))
    );
}

#[test]
fn text_from_a_dump_stays_text() {
    let pod = exited_pod(1, "\u{1b}[2J ::error::x ##[error]y");
    for format in ["text", "json"] {
        let run = piped(&["timeline", "-o", format], &pod);
        run.assert(0, &["exited with code 1"]);
        assert!(!run.stdout.contains('\u{1b}') && !run.stdout.contains("##[error]"));
    }
    assert!(!piped(&["timeline"], &pod).stdout.contains("::error::"));
}

#[test]
fn selecting_nothing_lists_what_there_is() {
    kdiag(&["timeline", FAILED, "--service", "other"]).assert(2, &["sync-227/invoices"]);
}

#[test]
fn a_verdict_that_lasts_one_snapshot_among_hundreds_is_told() {
    let snapshot = |number: u32| {
        let time = format!("2026-01-05T{:02}:{:02}:00Z", number / 60, number % 60);
        let mut pod = crashed_pod("cart", "no database");
        let name = format!("cart-00001-deployment-675d6cdb8b-{number:05}");
        pod["metadata"]["name"] = json!(name);
        pod["metadata"]["uid"] = json!(name);
        pod["metadata"]["creationTimestamp"] = json!(time);
        if number != 277 {
            pod["status"] = json!({"phase": "Running", "conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": time}]});
        }
        let revision = json!({
            "apiVersion": "serving.knative.dev/v1",
            "kind": "Revision",
            "metadata": {"name": "cart-00001", "namespace": "shop", "uid": "r", "labels": pod["metadata"]["labels"]},
            "status": {"conditions": [{"type": "Ready", "status": "True"}]},
        });
        let events = ["Scheduled", "Pulled", "Created", "Started"].map(|reason| {
            json!({
                "apiVersion": "v1",
                "kind": "Event",
                "metadata": {"name": format!("{name}.{reason}"), "namespace": "shop"},
                "involvedObject": {"apiVersion": "v1", "kind": "Pod", "name": name},
                "reason": reason,
                "lastTimestamp": time,
            })
        });
        super::list_of(&[&[revision, pod][..], &events].concat())
    };
    let story = piped_story(&(0..400).map(snapshot).collect::<String>());
    assert_eq!(states(&story), ["healthy", "failed", "healthy"]);
    assert_eq!(story["notes"], json!([]));
}

#[test]
fn the_timeline_ends_with_an_incidents_cause() {
    for (name, cause, object) in [
        ("gateway-down-running", "platform-down", "3scale"),
        ("node-lost-early", "node-lost", "Node/node-2"),
        ("domain-unclaimed", "domain-not-ready", "DomainMapping/"),
    ] {
        let folder = format!("fixtures/incidents/{name}");
        let files = ["dump.yaml", "platform.yaml"].map(|file| format!("{folder}/{file}"));
        let run = super::command(&["timeline", "-ojson"])
            .args(files.iter().filter(|it| std::fs::exists(it).unwrap()))
            .output();
        let story = super::Run::from(run.unwrap()).json()["services"][0].take();
        assert_eq!(story["cause"], cause);
        assert!(story["entries"].to_string().contains(object), "{name}");
    }
}
