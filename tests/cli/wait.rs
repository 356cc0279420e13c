//! `kdiag wait` on a real pipe. The tests with a clock are in `src/wait`.

use super::*;

fn snapshots(paths: &[&str], is_json: bool) -> String {
    paths.iter().map(|path| if is_json { list_of(&items(path)) } else { read(path) }).collect()
}

/// Runs with a pipe that is still open when kdiag ends.
fn with_open_pipe(args: &[&str], input: &str) -> Run {
    let mut command = command(&[&["wait"], args].concat());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn it_passes_once_the_service_is_up_without_waiting_for_more() {
    for is_json in [false, true] {
        let input = snapshots(
            &[PROGRESSING, "fixtures/captures/1.23.0-slow-start-started/dump.yaml"],
            is_json,
        );
        let run = with_open_pipe(&["--grace", "1h"], &input);
        run.assert(0, &["healthy"]);
        assert_eq!(run.stderr.lines().filter(|it| it.contains("0s ")).count(), 2, "{run:?}");
    }
}

#[test]
fn a_failed_update_fails_it_with_the_report() {
    let run = with_open_pipe(&["--grace", "0", "-o", "json"], &snapshots(&[DEGRADED], true));
    run.assert(1, &["`--grace 0` gives it no time to recover"]);
    assert_eq!(run.json()["services"][0]["cause"]["code"], "container-crashed");
}

#[test]
fn time_runs_out_while_no_input_comes() {
    with_open_pipe(&["--timeout", "0"], "").assert(4, &["no snapshot has come"]);
}

#[test]
fn an_absent_service_is_waited_for_until_the_input_ends() {
    let input = list_of(&[]) + &snapshots(&[HEALTHY], true);
    piped(&["wait", "--service", "absent"], &input)
        .assert(3, &["no service `absent` yet; the nearest is"]);
}

#[test]
fn an_update_that_knative_has_not_seen_does_not_pass() {
    let mut items = items(HEALTHY);
    items
        .iter_mut()
        .filter(|it| it["kind"] == "Service")
        .for_each(|it| it["metadata"]["generation"] = json!(2));
    assert_eq!(piped(&["wait"], &list_of(&items)).code, 3);
}

#[test]
fn a_damaged_snapshot_is_skipped() {
    let whole = snapshots(&[HEALTHY], true);
    let cut: String = whole.split_inclusive('\n').take(400).collect();
    piped(&["wait"], &cut).assert(3, &["skipped a snapshot"]);
    piped(&["wait"], &(cut + &whole)).assert(0, &["skipped a snapshot", "healthy"]);
}

#[test]
fn the_printed_rollback_passes_once_it_is_done() {
    let way_back = "kdiag wait indexer --revision indexer-00001";
    assert!(says(&kdiag(&["explain", DEGRADED]).stdout, way_back));
    let run = with_open_pipe(&["--revision", "indexer-00001"], &snapshots(&[DEGRADED], true));
    run.assert(0, &["healthy"]);
}

#[test]
fn a_revision_that_has_never_run_is_undecided() {
    let mut items = items("fixtures/captures/1.23.0-idle/dump.yaml");
    items.retain(|it| it["kind"] != "Event");
    with_open_pipe(&["--grace", "0"], &list_of(&items)).assert(0, &["scaled to zero"]);
    items.iter_mut().find(|it| it["kind"] == "Deployment").unwrap()["metadata"]["generation"] =
        json!(1);
    with_open_pipe(&["--grace", "0"], &list_of(&items)).assert(3, &["send it a request"]);
}

#[test]
fn every_format_agrees_with_a_gate_that_has_not_passed() {
    let signs = [
        ("text", "undecided  the input ended"),
        ("json", r#""outcome": "undecided""#),
        ("junit", r#"errors="1""#),
        ("markdown", "## kdiag wait: undecided"),
        ("github", "::error title=kdiag wait%3A undecided"),
    ];
    let both = ["--service", "absent", "--service", "other"];
    for (format, sign) in signs {
        let run =
            piped(&[&["wait", "-o", format], &both[..]].concat(), &snapshots(&[HEALTHY], true));
        assert!(run.code == 3 && run.stdout.contains(sign), "{run:?}");
    }
}

#[test]
fn a_change_to_an_inference_service_passes_only_once_kserve_has_passed_it_on() {
    let run = |component_written: &str| {
        let mut items = items("fixtures/captures/kserve/idle/dump.yaml");
        for item in &mut items {
            let time = match item["kind"].as_str() {
                Some("InferenceService") => "2099-01-01T00:00:10Z",
                Some("Service") => component_written,
                _ => continue,
            };
            item["metadata"]["managedFields"] = json!([{"manager": "any", "time": time}]);
            if item["kind"] == "InferenceService" {
                item["metadata"]["generation"] = json!(2);
            }
        }
        piped(&["wait"], &list_of(&items))
    };
    run("2099-01-01T00:00:00Z").assert(3, &["waiting for KServe to pass the last change on"]);
    run("2099-01-01T00:00:11Z").assert(0, &["healthy"]);
}

#[test]
fn arguments_that_kserve_has_added_to_the_runtimes_pass() {
    let mut items = items("fixtures/captures/kserve/idle/dump.yaml");
    for it in &mut items {
        if it["kind"] == "InferenceService" {
            it["spec"]["predictor"]["model"]["args"] = json!(["--name={{.Name}}", "--key=zq7"]);
        } else if let Some(container) = it.pointer_mut("/spec/template/spec/containers/0") {
            container["args"] = json!(["--port=8080", "--name=iris", "--key=zq7"]);
        }
    }
    piped(&["wait"], &list_of(&items)).assert(0, &[]);
    let redacted = piped(&["redact"], &list_of(&items)).stdout;
    assert!(!redacted.contains("zq7") && !redacted.contains("args: hidden\n"), "{redacted}");
}
