//! What the form of the input means for the report. `src/input/tests` has the forms themselves.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

fn fixture(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/captures").join(name))
        .unwrap()
}

fn explain(input: impl AsRef<[u8]>, flags: &[&str]) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_kdiag"));
    command.arg("explain").args(flags).arg(file.path()).output().unwrap()
}

/// The one service of the JSON report, without the places of its evidence.
fn service(input: impl AsRef<[u8]>) -> Value {
    let mut report: Value =
        serde_json::from_slice(&explain(input, &["-o", "json"]).stdout).unwrap();
    assert_eq!(report["services"].as_array().unwrap().len(), 1);
    forget_places(&mut report);
    report["services"][0].take()
}

fn forget_places(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(forget_places),
        Value::Object(fields) => {
            fields.retain(|key, _| key != "file" && key != "line");
            fields.values_mut().for_each(forget_places);
        }
        _ => {}
    }
}

#[test]
fn every_full_form_gives_the_report_of_the_clean_file() {
    let clean = service(fixture("1.23.0-forms/dump.yaml"));
    for name in [
        "appended.json",
        "appended.yaml",
        "k8s.dump-e2e-tests.sh.txt",
        "kyaml.yaml",
        "list.json",
        "managed-fields.yaml",
        "terminal.txt",
    ] {
        assert_eq!(service(fixture(&format!("1.23.0-forms/{name}"))), clean, "{name}");
    }
}

#[test]
fn a_loss_makes_a_healthy_service_unknown_and_leaves_a_failed_one_failed() {
    let cut = |dump: &str| dump[..dump.find("\n  kind: Pod\n").unwrap()].to_owned();
    let healthy = fixture("1.23.0-healthy/dump.yaml");
    assert_eq!(service(&healthy)["state"], "healthy");
    assert_eq!(service(cut(&healthy))["state"], "unknown");
    assert_eq!(explain(cut(&healthy), &[]).status.code(), Some(3));
    assert_eq!(service(cut(&fixture("1.23.0-crash-late/dump.yaml")))["state"], "failed");
}

#[test]
fn damage_in_another_namespace_changes_no_verdict() {
    let damaged = "apiVersion: v1\nkind: Pod\nmetadata:\n  namespace: other\nstatus: a: b\n";
    assert_eq!(service(fixture("1.23.0-healthy/dump.yaml") + damaged)["state"], "healthy");
}

#[test]
fn a_status_fragment_is_explained() {
    let fragment = "status:\n  conditions:\n  - type: ContainerHealthy\n    status: \"False\"\n  \
          reason: \
         ExitCode1\n    message: 'Container failed with: boom'\n";
    assert_eq!(service(fragment)["cause"]["code"], "container-crashed");
}

#[test]
fn a_manifest_is_unknown_and_the_report_says_what_to_run() {
    let manifest = "apiVersion: serving.knative.dev/v1\nkind: Service\nmetadata:\n  name: hello\n";
    let output = explain(manifest, &[]);
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8(output.stdout).unwrap().contains("kubectl"));
}

#[test]
fn a_log_stands_in_for_a_missing_termination_message() {
    let silent = fixture("1.23.0-crash-early/dump.yaml")
        .replace("          message: |\n            panic: DATABASE_URL is not set\n", "");
    let names =
        "container user-container of pod ads-765/checkout-00001-deployment-74d7f95b9d-cj4rc";
    let log = format!(
        "==== START logs for {names} ====\nout of cheese\n==== END logs for {names} ====\n"
    );
    assert!(service(silent + &log)["cause"].to_string().contains("out of cheese"));
}

#[test]
fn secrets_and_environment_values_reach_no_output() {
    let variable = "- name: TOKEN\n      value: hunter2\n    - name: K_REVISION";
    let dump = fixture("1.23.0-crash-early/dump.yaml").replace(
        "\n      - name: K_REVISION",
        &format!("\n      {}", variable.replace('\n', "\n  ")),
    ) + "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\nstringData:\n  token: \
                    hunter2\n";
    assert!(dump.contains("value: hunter2"));
    for format in ["text", "json", "yaml", "markdown", "junit", "github"] {
        let output = explain(&dump, &["-v", "-o", format]);
        assert_eq!(output.status.code(), Some(1));
        assert!(
            !String::from_utf8([output.stdout, output.stderr].concat())
                .unwrap()
                .contains("hunter2")
        );
    }
}

#[test]
fn a_limit_exits_2_and_says_how_to_raise_it() {
    let output = explain(fixture("1.23.0-healthy/dump.yaml"), &["--max-size", "1KiB"]);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]));
    assert!(String::from_utf8(output.stderr).unwrap().contains("raise it with --max-size"));
}
