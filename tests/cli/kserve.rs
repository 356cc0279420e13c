//! InferenceServices, in every command.

use super::*;

const WRONG_PATH: &str = "fixtures/cases/kserve/gs-wrong-path/dump.yaml";

#[test]
fn a_component_keeps_its_entry_and_is_shown_once() {
    let report = kdiag(&["explain", WRONG_PATH, "-ojson"]).json();
    let entries: Vec<_> = report["services"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["name"], it["kind"], it["partOf"]]))
        .collect();
    assert_eq!(
        entries,
        [
            json!(["petals", "InferenceService", null]),
            json!(["petals-predictor", "Service", "petals"])
        ]
    );
    assert_eq!(kdiag(&["explain", WRONG_PATH]).stdout.matches("error[").count(), 1);
    kdiag(&["explain", WRONG_PATH, "--service", "petals-predictor"])
        .assert(1, &["ml-108/petals-predictor:"]);
}

#[test]
fn the_timeline_and_the_gate_know_it_by_its_own_name() {
    let story = kdiag(&["timeline", WRONG_PATH, "-ojson"]).json()["services"][0].take();
    assert_eq!(
        (&story["name"], &story["cause"]),
        (&json!("petals"), &json!("model-download-failed"))
    );
    piped(&["wait", "--service", "petals", "--grace", "0"], &read(WRONG_PATH))
        .assert(1, &["model-download-failed"]);
    for name in ["good", "standard-good"] {
        piped(&["wait"], &read(format!("fixtures/captures/kserve/{name}/dump.yaml")))
            .assert(0, &[]);
    }
}

#[test]
fn an_expectation_of_any_version_shows_a_more_exact_answer() {
    let folder = tempfile::tempdir().unwrap();
    let dump = folder.path().join("d.yaml");
    fs::copy(WRONG_PATH, &dump).unwrap();
    let services =
        "services:\n  ml-108/petals-predictor: {state: failed, cause: init-container-failed}\n";
    for version in [1, 2] {
        fs::write(
            folder.path().join("d.yaml.expect.yaml"),
            format!("version: {version}\n{services}"),
        )
        .unwrap();
        kdiag(&["check", dump.to_str().unwrap()]).assert(1, &["model-download-failed"]);
    }
}

#[test]
fn describe_text_and_tables_are_read() {
    let described = "\
Name:         iris
Namespace:    ml
API Version:  serving.kserve.io/v1beta1
Kind:         \
                     InferenceService
Spec:
  Predictor:
    Model:
      Model Format:
        Name:       \
                     sklearn
      Storage Uri:  https://reader:hunter2x@models.example.com/iris
Status:
  Model Status:
    Last Failure Info:
      Message:          No runtime found to support specified framework/version
      Reason:           NoSupportingRuntime
    Transition Status:  InvalidSpec
";
    let run = piped(&["explain", "-v"], described);
    run.assert(1, &["ml/iris", "runtime-not-found", "sklearn"]);
    assert!(!(run.stdout + &piped(&["redact"], described).stdout).contains("hunter2x"));
    let table = "\
NAME   URL   READY   PREV   LATEST   PREVROLLEDOUTREVISION   LATESTREADYREVISION   AGE
iris         False                                                                 25m
";
    assert_eq!(
        piped(&["explain", "-ojson"], table).json()["services"][0]["kind"],
        "InferenceService"
    );
    assert_ne!(piped(&["explain"], table).code, 0);
}

fn llm_service(ready: &str, reason: &str) -> Value {
    json!({
        "apiVersion": "serving.kserve.io/v1alpha2",
        "kind": "LLMInferenceService",
        "metadata": {"name": "quill", "namespace": "shop", "generation": 1},
        "status": {"conditions": [{"type": "Ready", "status": ready, "reason": reason}]},
    })
}

#[test]
fn an_llm_service_is_judged_by_its_conditions() {
    let explain = |service| piped(&["explain"], &list_of(&[service]));
    explain(llm_service("True", "")).assert(0, &["healthy  shop/quill"]);
    explain(llm_service("False", "ConfigNotFound")).assert(1, &["reported-failure", "llmisvc"]);
}

#[test]
fn the_crash_of_an_llm_service_is_named_by_the_error_that_its_last_line_points_at() {
    let log = "\
(EngineCore_DP0 pid=271) torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB
(APIServer pid=1) Traceback (most recent call last):
(APIServer pid=1) RuntimeError: Engine core initialization failed. See root cause above.";
    let mut pod = crashed_pod("quill", log);
    pod["metadata"]["labels"] = json!({
        "app.kubernetes.io/part-of": "llminferenceservice",
        "app.kubernetes.io/name": "quill",
    });
    let dump = list_of(&[llm_service("False", "MinimumReplicasUnavailable"), pod]);
    let entry = piped(&["explain", "-ojson"], &dump).json()["services"][0].take();
    assert_eq!(
        json!([entry["kind"], entry["state"], entry["cause"]["code"]]),
        json!(["LLMInferenceService", "failed", "container-crashed"])
    );
    let summary = entry["summary"].as_str().unwrap();
    assert!(summary.contains("CUDA out of memory"), "{summary}");
}
