//! The incidents and the cases in `fixtures/`, each against its label.

use std::path::PathBuf;

use super::*;

/// The folders under `fixtures/{group}`, each with its label.
pub fn labelled(group: &str) -> Vec<(PathBuf, Value)> {
    let folders = fs::read_dir(format!("fixtures/{group}")).unwrap().map(|it| it.unwrap().path());
    let all: Vec<_> = folders
        .map(|it| (it.clone(), serde_json::from_str(&read(it.join("expected.json"))).unwrap()))
        .collect();
    assert!(all.len() > 10);
    all
}

pub fn list(value: &Value) -> Vec<&str> {
    value.as_array().into_iter().flatten().map(|it| it.as_str().unwrap_or_default()).collect()
}

/// Whether `text` has `phrase`, however it is wrapped.
pub fn says(text: &str, phrase: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    letters(text).contains(&letters(phrase))
}

/// Explains `args` in `folder`, holds the entry of `service` against `want`, and returns it.
#[track_caller]
pub fn hold(folder: &Path, args: &[&str], service: &Value, want: &Value) -> Value {
    let run = |format| {
        Run::from(
            command(&["explain", "-o", format]).args(args).current_dir(folder).output().unwrap(),
        )
    };
    let (text, report) = (run("text").stdout, run("json").json());
    let context = format!("{} {args:?}\n{text}", folder.display());
    let id = |it: &Value| {
        format!("{}/{}", it["namespace"].as_str().unwrap(), it["name"].as_str().unwrap())
    };
    let mut entries = report["services"].as_array().unwrap().iter();
    let entry = entries
        .find(|it| service.is_null() || *service == id(it))
        .unwrap_or_else(|| panic!("{context}"));
    let accepts =
        |key, found: &Value| want.get(key).is_none_or(|it| it.as_array().unwrap().contains(found));
    assert!(
        accepts("state", &entry["state"]) && accepts("cause", &entry["cause"]["code"]),
        "{context}"
    );
    let codes: Vec<_> =
        entry["findings"].as_array().unwrap().iter().map(|it| &it["code"]).collect();
    assert!(list(&want["also"]).iter().all(|code| codes.contains(&&json!(code))), "{context}");
    assert!(
        list(&want["unchecked"]).iter().all(|it| list(&entry["unchecked"]).contains(it)),
        "{context}"
    );
    assert!(
        list(&want["summary"]).iter().all(|it| says(&entry["summary"].to_string(), it)),
        "{context}"
    );
    assert!(list(&want["mentions"]).iter().all(|it| says(&text, it)), "{context}");
    assert!(!list(&want["never"]).iter().any(|it| says(&text, it)), "{context}");
    entry.clone()
}

pub fn hold_all(group: &str) {
    for (folder, want) in labelled(group) {
        hold(
            &folder,
            &[list(&want["files"]), list(&want["options"])].concat(),
            &want["service"],
            &want,
        );
    }
}

fn incident_files(folder: &Path) -> Vec<&'static str> {
    ["dump.yaml", "platform.yaml"].into_iter().filter(|it| folder.join(it).exists()).collect()
}

#[test]
fn incidents_get_the_answer_that_real_requests_got() {
    for (folder, want) in labelled("incidents") {
        let at = ["--at", want["capturedAt"].as_str().unwrap()];
        hold(&folder, &[&incident_files(&folder)[..], &at].concat(), &want["service"], &want);
        if let Some(alone) = want.get("alone") {
            hold(&folder, &["dump.yaml", at[0], at[1]], &want["service"], alone);
        }
    }
}

#[test]
fn an_incident_keeps_its_verdict_when_it_is_redacted() {
    for (folder, want) in labelled("incidents") {
        let small =
            command(&["redact"]).args(incident_files(&folder)).current_dir(&folder).output();
        let scratch = tempfile::tempdir().unwrap();
        fs::write(scratch.path().join("small.yaml"), small.unwrap().stdout).unwrap();
        hold(
            scratch.path(),
            &["small.yaml", "--at", want["capturedAt"].as_str().unwrap()],
            &want["service"],
            &want,
        );
    }
}

#[test]
fn the_timeline_ends_with_an_incidents_cause() {
    for (name, cause, object) in [
        ("gateway-down-running", "platform-down", "3scale"),
        ("node-lost-early", "node-lost", "Node/node-2"),
        ("domain-unclaimed", "domain-not-ready", "DomainMapping/"),
    ] {
        let folder = Path::new("fixtures/incidents").join(name);
        let run = command(&["timeline", "-ojson"])
            .args(incident_files(&folder))
            .current_dir(&folder)
            .output();
        let story = Run::from(run.unwrap()).json()["services"][0].take();
        assert_eq!(story["cause"], cause);
        assert!(story["entries"].to_string().contains(object), "{name}");
    }
}

#[test]
fn damaged_and_mixed_evidence() {
    hold_all("cases/evidence");
}

#[test]
fn help_that_names_the_right_cause() {
    hold_all("cases/help");
}

#[test]
fn version_1_does_not_know_of_a_lone_domain_and_version_2_does() {
    let folder = tempfile::tempdir().unwrap();
    let (dump, expectation) =
        (folder.path().join("d.yaml"), folder.path().join("d.yaml.expect.yaml"));
    fs::copy("fixtures/incidents/domain-wrong-target/dump.yaml", &dump).unwrap();
    for (version, code) in [(1, 0), (2, 1)] {
        fs::write(
            &expectation,
            format!("version: {version}\nservices:\n  search-444/ledger: {{state: healthy}}\n"),
        )
        .unwrap();
        assert_eq!(kdiag(&["check", dump.to_str().unwrap()]).code, code);
    }
}
