//! From the cause to the fix: what changed, the way back, and a log that the user gives.

use super::*;

const VARIABLES: &str = "fixtures/incidents/rollout-variable/dump.yaml";

fn newest_revision(dump: &str) -> Value {
    piped(&["explain", "-ojson", "--at", "dump"], dump).json()["services"][0]["revisions"][0].take()
}

/// A failed update, in which each revision has its own value for a variable and for an argument.
fn with_values() -> String {
    let mut items = items(DEGRADED);
    for revision in items.iter_mut().filter(|it| it["kind"] == "Revision") {
        let value = format!("PRIVATE-{}", revision["metadata"]["name"].as_str().unwrap());
        let container = &mut revision["spec"]["containers"][0];
        container["env"] =
            json!([{"name": "MODE", "value": value}, {"name": "SAME", "value": "PRIVATE"}]);
        container["args"] = json!([value]);
    }
    list_of(&items)
}

#[test]
fn the_change_that_bears_on_the_cause_comes_first() {
    let revision = newest_revision(&read("fixtures/incidents/rollout-port/dump.yaml"));
    assert_eq!(revision["comparedWith"], "importer-00001");
    assert!(revision["changes"][0].to_string().contains("9000"), "{revision}");
    kdiag(&["explain", VARIABLES]).assert(1, &["changed since notifier-00001", "ORDERS_DSN"]);
}

#[test]
fn values_are_compared_and_never_shown() {
    let dump = with_values();
    let changes = newest_revision(&dump)["changes"].take();
    let named =
        |word| changes.as_array().unwrap().iter().find(|it| says(&it["field"].to_string(), word));
    for word in ["MODE", "args"] {
        assert_eq!(
            named(word).map(|it| (&it["from"], &it["to"])),
            Some((&Value::Null, &Value::Null))
        );
    }
    assert_eq!(named("SAME"), None);
    let small = piped(&["redact"], &dump).stdout;
    assert_eq!(newest_revision(&small)["changes"], changes);
    let verbose = piped(&["explain", "-v", "--show-secrets"], &dump).stdout;
    assert!(!(verbose + &small).contains("PRIVATE"));
}

#[test]
fn the_way_back_leads_to_a_revision_that_works() {
    let help = |path| {
        kdiag(&["explain", "-ojson", path]).json()["services"][0]["cause"]["help"].to_string()
    };
    let back = help(VARIABLES);
    assert!(back.contains("kn service update notifier --traffic notifier-00001=100"), "{back}");
    assert!(back.contains("patch ksvc notifier") && !back.contains("@latest"), "{back}");
    assert!(!help(FAILED).contains("--traffic"));
}

#[test]
fn a_given_log_names_the_error_and_a_wrong_container_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("app.log");
    fs::write(&log, "starting\nKeyError: 'SHARD'\n    at main\n").unwrap();
    let dump = crashed_pod("cart", "").to_string();
    let run = |container: &str| {
        piped(&["explain", "--log", &format!("{container}{}", log.display())], &dump)
    };
    for container in ["", "app="] {
        let text = run(container).stdout;
        assert!(says(text.split("\n\n").next().unwrap(), "KeyError: 'SHARD'"), "{text}");
    }
    let other = run("other=");
    assert!(!other.stdout.contains("SHARD") && says(&other.stdout, "no such container is failing"));
}
