//! Runs the real binary as a user would.

#![allow(clippy::unwrap_used, clippy::panic, reason = "helpers fail the test that calls them")]

mod check;
mod damage;
mod explain;
mod fix;
mod formats;
mod kserve;
#[cfg(unix)]
mod kubectl;
mod logs;
mod manual;
mod outage;
mod pasted;
mod printers;
mod reading;
#[cfg(unix)]
mod reads;
mod redact;
mod secrets;
#[cfg(unix)]
mod stand_in;
mod timeline;
mod trace;
#[cfg(unix)]
mod trial;
mod wait;
#[cfg(unix)]
mod why;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

const FAILED: &str = "fixtures/captures/1.23.0-image-deleted-waking/dump.yaml";
const DEGRADED: &str = "fixtures/captures/1.23.0-bad-rollout/dump.yaml";
const PROGRESSING: &str = "fixtures/captures/1.23.0-slow-start-starting/dump.yaml";
const HEALTHY: &str = "fixtures/captures/1.23.0-healthy/dump.yaml";
/// A manifest, whose state is unknown.
const MANIFEST: &str = "\
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: draft, namespace: shop}
spec: {template: {spec: {containers: [{image: example.com/draft}]}}}
";

#[derive(Debug)]
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: status.code().unwrap(), stdout, stderr }
    }
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// Asserts the exit code, and that standard output or standard error has each phrase.
    #[track_caller]
    fn assert(&self, code: i32, phrases: &[&str]) {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        for phrase in phrases {
            let is_said = self.stdout.contains(phrase) || self.stderr.contains(phrase);
            assert!(is_said, "no `{phrase}` in:\n{}{}", self.stdout, self.stderr);
        }
    }
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kdiag"));
    command.args(args).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env_remove("CLICOLOR");
    command
}

fn kdiag(args: &[&str]) -> Run {
    command(args).output().unwrap().into()
}

fn piped(args: &[&str], input: &str) -> Run {
    let mut command = command(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap().into()
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

/// The objects of the List at `path`.
fn items(path: impl AsRef<Path>) -> Vec<Value> {
    let mut list: Value = serde_yaml::from_str(&read(path)).unwrap();
    serde_json::from_value(list["items"].take()).unwrap()
}

fn list_of(items: &[Value]) -> String {
    format!("{:#}\n", json!({"apiVersion": "v1", "items": items, "kind": "List"}))
}

/// The `dump.yaml` of every capture.
fn fixtures() -> Vec<String> {
    let dumps =
        fs::read_dir("fixtures/captures").unwrap().map(|it| it.unwrap().path().join("dump.yaml"));
    let mut dumps: Vec<_> =
        dumps.filter(|it| it.exists()).map(|it| it.to_str().unwrap().to_owned()).collect();
    dumps.sort();
    assert!(dumps.len() > 100);
    dumps
}

/// The one pod of service `name`, whose container has crashed with `message`.
fn crashed_pod(name: &str, message: &str) -> Value {
    json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "name": format!("{name}-00001-deployment-675d6cdb8b-k8q8b"),
            "namespace": "shop",
            "uid": format!("uid-{name}"),
            "creationTimestamp": "2026-01-05T08:00:00Z",
            "labels": {
                "serving.knative.dev/service": name,
                "serving.knative.dev/revision": format!("{name}-00001"),
            },
        },
        "spec": {"containers": [{"name": "app", "image": "example.com/app"}]},
        "status": {
            "phase": "Running",
            "containerStatuses": [{
                "name": "app",
                "restartCount": 3,
                "state": {"waiting": {"reason": "CrashLoopBackOff"}},
                "lastState": {"terminated": {"exitCode": 1, "reason": "Error", "message": message}},
            }],
        },
    })
}

/// Whether `text` has `phrase`, however it is wrapped.
fn says(text: &str, phrase: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    letters(text).contains(&letters(phrase))
}
