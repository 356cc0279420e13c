//! `kdiag redact`: the same verdict, and nothing private.

use super::*;

/// The time, and each service's state, cause and finding codes.
fn verdict(dump: &str) -> Value {
    let report = piped(&["explain", "-o", "json", "--at", "dump"], dump).json();
    let services = report["services"].as_array().unwrap().iter().map(|it| {
        let codes: Value =
            it["findings"].as_array().unwrap().iter().map(|it| it["code"].clone()).collect();
        json!([
            it["namespace"],
            it["name"],
            it["state"],
            it["cause"]["code"],
            codes,
            it["knativeVersions"]
        ])
    });
    json!([report["asOf"], services.collect::<Value>()])
}

fn redacted(dump: &str) -> String {
    let run = piped(&["redact", "--at=dump"], dump);
    run.assert(0, &["Read the result before you share it"]);
    run.stdout
}

#[test]
fn every_capture_keeps_its_verdict_and_shrinks() {
    for path in fixtures() {
        let original = read(&path);
        let small = redacted(&original);
        assert_eq!(verdict(&small), verdict(&original), "{path}");
        assert!(small.len() < original.len(), "{path}");
    }
}

#[test]
fn other_forms_keep_their_verdict() {
    let forms = ["cluster-info-dump.txt", "five-kinds.yaml", "k8s.dump-e2e-tests.sh.txt"];
    let forms = forms.map(|name| read(format!("fixtures/captures/1.23.0-forms/{name}")));
    let fragment = "status:\n  conditions:\n  - {type: Ready, status: 'False', reason: Odd}\n  - \
                    {type: ConfigurationsReady, status: 'False', reason: Odd, message: odd}\n";
    for dump in forms.iter().map(String::as_str).chain([MANIFEST, fragment]) {
        assert_eq!(verdict(&redacted(dump)), verdict(dump));
    }
}

#[test]
fn damage_is_told_and_remembered() {
    let damaged = format!("{}---\napiVersion: v1\nkind: Pod\nmetadata: [\n", read(HEALTHY));
    piped(&["redact"], &damaged).assert(0, &["warning: <stdin>:"]);
    let small = redacted(&damaged);
    piped(&["explain", "--at", "dump"], &small).assert(3, &["unknown"]);
    assert_eq!(redacted(&small), small);
}

#[test]
fn nothing_private_is_left() {
    let mut pod = crashed_pod("cart", "dial postgres://app:PRIVATE@db/x failed; API_TOKEN=PRIVATE");
    let probe = json!({"httpGet": {
        "path": "/healthz?token=PRIVATE",
        "port": 8080,
        "httpHeaders": [{"name": "Authorization", "value": "PRIVATE"}],
    }});
    pod["metadata"]["labels"]["team"] = "PRIVATE".into();
    pod["metadata"]["annotations"] = json!({
        "kubectl.kubernetes.io/last-applied-configuration": "PRIVATE",
        "serving.knative.dev/creator": "PRIVATE",
    });
    pod["spec"]["containers"] = json!([
        {
            "name": "app",
            "command": ["PRIVATE"],
            "args": ["PRIVATE"],
            "env": [{"name": "A", "value": "PRIVATE"}, {"name": "ROOT_CA", "value": "PRIVATE"}],
            "readinessProbe": probe,
            "livenessProbe": {"exec": {"command": ["PRIVATE"]}},
        },
        {
            "name": "queue-proxy",
            "env": [{"name": "SERVING_READINESS_PROBE", "value": probe.to_string()}],
        },
    ]);
    let other = |kind| json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": "PRIVATE"}});
    let dump = json!([pod, other("Secret"), other("ConfigMap"), other("Pod"), other("Event")]);
    let small = redacted(&dump.to_string());
    assert!(!small.contains("PRIVATE"), "{small}");
    assert!(small.contains("postgres://app:REDACTED@db/x failed"), "{small}");
    assert_eq!(small.matches("/healthz?token=REDACTED").count(), 2, "{small}");
}

#[test]
fn strict_keeps_every_verdict_and_nothing_that_a_program_printed() {
    for path in fixtures() {
        let original = read(&path);
        let small = piped(&["redact", "--strict", "--at=dump"], &original).stdout;
        assert_eq!(verdict(&small), verdict(&original), "{path}");
        for printed in ["DATABASE_URL is not set", "lost the connection to the queue", "http-alt"] {
            assert!(!small.contains(printed), "{path}");
        }
    }
}

#[test]
fn the_time_of_the_capture_is_kept_for_explain_and_check() {
    let (late, folder) = ("2026-12-26T00:00:00Z", tempfile::tempdir().unwrap());
    let (small, whole) = (folder.path().join("small.yaml"), folder.path().join("whole.yaml"));
    fs::write(&small, kdiag(&["redact", PROGRESSING, "--at", late]).stdout).unwrap();
    let report = kdiag(&["explain", "-ojson", small.to_str().unwrap()]).json();
    assert_eq!(
        (&report["asOf"], &report["services"][0]["state"]),
        (&json!(late), &json!("failed"))
    );

    kdiag(&["check", "--update", small.to_str().unwrap()]).assert(0, &[]);
    fs::copy(PROGRESSING, &whole).unwrap();
    fs::copy(small.with_extension("yaml.expect.yaml"), whole.with_extension("yaml.expect.yaml"))
        .unwrap();
    kdiag(&["check", whole.to_str().unwrap(), "--at", late]).assert(0, &[]);
    kdiag(&["check", whole.to_str().unwrap()]).assert(1, &["progressing"]);
}
