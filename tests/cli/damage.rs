//! No damage that people's tools do turns a broken service into exit code 0.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use regex::{Captures, Regex};

use super::*;

fn replace(text: &str, pattern: &str, with: &str) -> String {
    Regex::new(pattern).unwrap().replace_all(text, with).into()
}

/// The dump as JSON, with its items changed.
fn edited(dump: &str, change: impl FnOnce(&mut Vec<Value>)) -> String {
    let mut list: Value = serde_yaml::from_str(dump).unwrap();
    change(list["items"].as_array_mut().unwrap());
    serde_json::to_string_pretty(&list).unwrap()
}

fn forbidden(dump: &str, kind: &str) -> String {
    let resource = kind.to_lowercase() + "s";
    let error = format!(
        r#"{resource} is forbidden: User "ci" cannot list resource "{resource}" in API group """#
    );
    format!(
        "Error from server (Forbidden): {error}\n{}",
        edited(dump, |all| all.retain(|it| it["kind"] != kind))
    )
}

/// Changes after which the answer must be that of the clean file.
fn respellings(dump: &str, width: usize) -> Vec<(&'static str, String)> {
    let json = edited(dump, |_| ());
    let to_snake = |it: &Captures| replace(&it[0], "[A-Z]", "_$0").to_lowercase();
    let to_tabs = |it: &Captures| "\t".repeat(it[0].len() / 2);
    let wrapped = dump.lines().flat_map(|line| {
        let letters: Vec<_> = line.chars().collect();
        letters.chunks(width).map(|it| it.iter().chain(&['\n']).collect()).collect::<Vec<String>>()
    });
    let behind = edited(dump, |all| {
        for event in all.iter_mut().filter(|it| it["source"]["component"] == "kubelet") {
            for key in ["firstTimestamp", "lastTimestamp"] {
                let time: jiff::Timestamp = event[key].as_str().unwrap().parse().unwrap();
                event[key] = (time - jiff::SignedDuration::from_mins(5)).to_string().into();
            }
        }
    });
    vec![
        ("snake_case", Regex::new(r#""[a-zA-Z]+": "#).unwrap().replace_all(&json, to_snake).into()),
        (
            "Ansible",
            json.replacen(r#""apiVersion": "v1""#, r#""changed": false"#, 1)
                .replacen(r#""items""#, r#""resources""#, 1)
                .replace(r#""kind": "List""#, r#""failed": false"#),
        ),
        ("masked UIDs", replace(dump, r"(?m)^    uid: .*", "    uid: xxx")),
        ("no zone", replace(dump, r#"(\d)Z""#, "$1\"")),
        ("slow clock", behind),
        ("wrapped", wrapped.collect()),
        ("tabs", Regex::new(r"(?m)^(  )+").unwrap().replace_all(dump, to_tabs).into()),
        ("quoted counts", replace(dump, r"(?m)(: )(\d+)$", "$1\"$2\"")),
        ("fractions", replace(&json, r"(?m)((?:eplicas|Count|Code)\x22: \d+)(,?)$", "$1.0$2")),
    ]
}

/// Changes that take evidence away, and leave a trace of that.
fn withholdings(dump: &str) -> Vec<(&'static str, String)> {
    let elsewhere = |it: &mut Value| it["metadata"]["namespace"] = "elsewhere".into();
    vec![
        ("no Events", forbidden(dump, "Event")),
        ("no pods", forbidden(dump, "Pod")),
        (
            "no statuses",
            edited(dump, |all| all.iter_mut().for_each(|it| it["status"] = Value::Null)),
        ),
        (
            "pods left out",
            edited(dump, |all| {
                all.retain(|it| {
                    it["kind"] != "Pod"
                        || it["status"]["conditions"]
                            .to_string()
                            .contains(r#""True","type":"Ready""#)
                })
            }),
        ),
        (
            "other Events",
            edited(dump, |all| {
                all.iter_mut().filter(|it| it["kind"] == "Event").for_each(elsewhere)
            }),
        ),
    ]
}

/// The state and the cause of the worst service, and the exit code.
fn answer(dump: &str, at: &str) -> (Value, i32) {
    let run = piped(&["explain", "-ojson", "--at", at], dump);
    let worst = run.json()["services"][0].take();
    (json!([worst["state"], worst["cause"]["code"]]), run.code)
}

proptest! {
    #![proptest_config(Config { cases: 1, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_broken_capture_never_passes(widths in prop::collection::vec(80..160_usize, 200)) {
        for (path, width) in fixtures().iter().zip(widths) {
            let label: Value = serde_json::from_str(&read(path.replace("dump.yaml", "expected.json"))).unwrap();
            let (dump, at) = (read(path), label["capturedAt"].as_str().unwrap());
            let clean = answer(&dump, at);
            if clean.1 == 0 {
                continue;
            }
            for (name, text) in respellings(&dump, width) {
                prop_assert_eq!(&answer(&text, at), &clean, "{}: {} at {}", path, name, width);
            }
            for (name, text) in withholdings(&dump) {
                prop_assert_ne!(answer(&text, at).1, 0, "{}: {}", path, name);
            }
        }
    }
}

#[test]
fn the_newest_snapshot_decides_in_any_order() {
    for (older, newer) in [
        ("recovers-down", "recovers-up"),
        ("crash-early", "crash-gone"),
        ("image-deleted-waking", "image-deleted-restored"),
    ] {
        let [older, newer] =
            [older, newer].map(|it| read(format!("fixtures/captures/1.23.0-{it}/dump.yaml")));
        let alone = answer(&newer, "dump");
        assert_eq!(answer(&format!("{older}{newer}"), "dump"), alone);
        assert_eq!(answer(&format!("{newer}{older}"), "dump"), alone);
    }
}
