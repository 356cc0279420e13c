//! `--trace` shows all the weighing, on every fixture.

use std::collections::BTreeSet;

use super::*;

/// The JSON report and the trace of each fixture's files.
fn traces() -> impl Iterator<Item = (String, Run)> {
    let files = walkdir::WalkDir::new("fixtures").sort_by_file_name().into_iter();
    let labels = files.map(Result::unwrap).filter(|file| file.file_name() == "expected.json");
    labels.map(|file| {
        let (folder, label) = (file.path().parent().unwrap(), read(file.path()));
        let label: Value = serde_json::from_str(&label).unwrap();
        let words = |key| label[key].as_array().into_iter().flatten().filter_map(Value::as_str);
        let usual = ["dump.yaml", "platform.yaml"].into_iter();
        let usual = usual.filter(|name| label["files"].is_null() && folder.join(name).exists());
        let at = label["capturedAt"].as_str().map(|time| format!("--at={time}"));
        let mut command = command(&["explain", "--trace", "-ojson"]);
        command.args(words("files").chain(usual).chain(words("options"))).args(at);
        (folder.display().to_string(), command.current_dir(folder).output().unwrap().into())
    })
}

#[test]
fn each_finding_is_in_its_trace_and_each_rule_fires_on_a_fixture() {
    let sources = ["mod.rs", "signs.rs"].map(|file| read(format!("src/rules/set_aside/{file}")));
    let names = regex::Regex::new(r#"(?:overruled|explained)\(\s*"([-a-z]+)""#).unwrap();
    let mut idle: BTreeSet<_> =
        names.captures_iter(&sources.concat()).map(|found| found[1].to_owned()).collect();
    assert!(idle.len() > 30);
    for (folder, run) in traces().filter(|(_, run)| run.code != 2) {
        let report = run.json();
        let services = report["services"].as_array().unwrap().iter();
        for finding in services.flat_map(|service| service["findings"].as_array().unwrap()) {
            let code = format!("[{}]", finding["code"].as_str().unwrap());
            assert!(run.stderr.contains(&code), "{folder} lacks {code}:\n{}", run.stderr);
        }
        idle.retain(|name| !run.stderr.contains(&format!("by the rule {name}:")));
    }
    assert_eq!(idle, BTreeSet::new());
}
