//! What the vectors leave out of the Revision's pass, and the autoscaler's clock.

use serde_json::{Value, json};

use super::*;
use crate::knative::percent::mangle;
use crate::knative::{RevisionReplay, Teardown, progress_deadline, teardown};
use crate::model::ConditionType::*;
use crate::model::{Reachability, Seconds};

const PROGRESSING: &[&str] = &["Progressing True"];
const SCALED: &[&str] = &["Ready True", "ScaleTargetInitialized True"];
const QUEUED: &[&str] = &["Ready Unknown Queued", "Active Unknown Queued"];

fn pass(release: &str, objects: &[Value]) -> RevisionReplay {
    replayed(release, objects).revisions.remove(0).unwrap()
}

fn pod(name: &str, exit_code: Option<i64>) -> Value {
    let mut it = object("v1", "Pod", name, &[]);
    it["metadata"]["labels"]["serving.knative.dev/revision"] = json!("app-1");
    let exit = exit_code.map(|code| json!({"exitCode": code, "message": "boom"}));
    it["status"]["containerStatuses"] = json!([{"name": "app", "lastState": {"terminated": exit}}]);
    it
}

#[test]
fn an_absent_deployment_is_unknown_and_not_deleted() {
    let got = pass("1.23", &[revision(1, CRASHED), autoscaler(SCALED)]);
    assert_eq!(said(&got.conditions, Ready), "False ExitCode1: boom");
    assert_eq!(got.reachability, Reachability::Reachable);
    assert!(!got.complete);
}

#[test]
fn an_absent_autoscaler_ends_the_pass_with_the_marks_so_far() {
    let got = pass("1.23", &[revision(1, READY), deployment(0, PROGRESSING), pod("a", Some(3))]);
    assert_eq!(said(&got.conditions, Ready), "False ExitCode3: Container failed with: boom");
    assert!(got.conditions.get(Active).is_none());
    assert!(!got.complete);
    let trace = got.conditions.get(Ready).unwrap().trace.clone().unwrap();
    assert_eq!(trace.field, "Pod/a status.containerStatuses[app].lastState.terminated");
}

#[test]
fn an_unobserved_generation_shows_only_if_nothing_rewrites_ready() {
    let unobserved = |status| {
        let mut it = revision(1, status);
        it["metadata"]["generation"] = json!(2);
        it
    };
    let ready = |objects: &[Value]| said(&pass("1.23", objects).conditions, Ready);
    assert!(ready(&[unobserved(READY)]).starts_with("Unknown NewObservedGenFailure"));
    assert!(ready(&[unobserved(CRASHED)]).starts_with("False NewObservedGenFailure"));
    assert_eq!(ready(&[unobserved(READY), deployment(1, PROGRESSING), autoscaler(SCALED)]), "True");
}

#[test]
fn of_two_failures_the_newer_wins_and_a_tie_goes_by_type() {
    let ready = |resources_at: &str| {
        let mut it =
            revision(1, &["ContainerHealthy False Crash", "ResourcesAvailable False Full"]);
        it["status"]["conditions"][0]["lastTransitionTime"] = json!("2026-01-01T00:00:05Z");
        it["status"]["conditions"][1]["lastTransitionTime"] = json!(resources_at);
        let mut set = pass("1.23", &[it]).conditions;
        set.mark_true(Active, None);
        said(&set, Ready)
    };
    assert_eq!(ready("2026-01-01T00:00:06Z"), "False Full");
    assert_eq!(ready("2026-01-01T00:00:05Z"), "False Crash");
}

#[test]
fn unresolved_digests_stop_the_pass() {
    let ready = |status| {
        let mut it = revision(1, status);
        it["status"]["containerStatuses"] = json!([]);
        said(&pass("1.23", &[it]).conditions, Ready)
    };
    assert_eq!(ready(&[]), "Unknown ResolvingDigests");
    assert_eq!(
        ready(&["ContainerHealthy False ContainerMissing 5%"]),
        "False ContainerMissing: 5%"
    );
}

#[test]
fn a_child_without_its_owner_is_not_owned() {
    let mut orphan = autoscaler(SCALED);
    orphan["metadata"]["ownerReferences"] = json!([]);
    let got = pass("1.23", &[revision(1, READY), deployment(1, PROGRESSING), orphan]);
    assert_eq!(
        said(&got.conditions, Ready),
        "False NotOwned: There is an existing PodAutoscaler \"app-1\" that we do not own."
    );
}

#[test]
fn a_revision_that_is_being_deleted_gets_no_pass() {
    let mut leaving = revision(1, READY);
    leaving["metadata"]["deletionTimestamp"] = json!("2026-01-01T00:00:00Z");
    let got = pass("1.23", &[leaving, deployment(0, PROGRESSING), pod("a", Some(1))]);
    assert_eq!(said(&got.conditions, Ready), "True");
}

#[test]
fn another_first_pod_is_named_only_if_it_changes_the_answer() {
    let other = |first, second| {
        let upper = [revision(1, STARTING), deployment(0, PROGRESSING), autoscaler(QUEUED)];
        let got = pass("1.23", &[&upper[..], &[pod("a", first), pod("b", second)]].concat());
        got.with_other_pod.map(|(pod, ready)| format!("{pod} {}", ready.reason))
    };
    assert_eq!(other(None, Some(2)).as_deref(), Some("b ExitCode2"));
    assert_eq!(other(Some(2), Some(2)), None);
}

#[test]
fn only_recent_releases_can_be_told_to_ignore_scheduling() {
    let mut waiting = pod("a", None);
    waiting["status"]["conditions"] = conditions(&["PodScheduled False Unschedulable"]);
    let mut settings = object("v1", "ConfigMap", "config-deployment", &[]);
    settings["metadata"]["namespace"] = json!("knative-serving");
    settings["data"] = json!({"pod-is-always-schedulable": "true"});
    let objects =
        [revision(1, STARTING), deployment(0, PROGRESSING), autoscaler(QUEUED), waiting, settings];
    assert_eq!(said(&pass("1.21", &objects).conditions, Ready), "Unknown Deploying");
    assert_eq!(said(&pass("1.20", &objects).conditions, Ready), "False Unschedulable");
}

#[test]
fn percent_signs_are_mangled_as_go_does() {
    for (message, mangled) in [
        ("no sign", "no sign"),
        ("a%3Ab", "a%!A(MISSING)b"),
        ("%!A(MISSING)", "%!!(MISSING)A(MISSING)"),
        ("100%% sure", "100% sure"),
        ("95% full", "95%!f(MISSING)ull"),
        ("at 95%", "at 95%!(NOVERB)"),
        ("at 95%.", "at 95%!.(MISSING)"),
        ("%-8.2é", "%!é(MISSING)"),
        ("%*d", "%!(BADWIDTH)%!d(MISSING)"),
    ] {
        assert_eq!(mangle(message), mangled);
    }
}

#[test]
fn the_deadline_is_the_deployments_else_the_annotations_else_ten_minutes() {
    let deadline =
        |objects: &[Value]| with_tree(objects, |_, it| progress_deadline(&it.revisions[0]));
    let mut annotated = revision(1, STARTING);
    annotated["metadata"]["annotations"] = json!({"serving.knative.dev/progress-deadline": "2m"});
    let mut effective = deployment(0, PROGRESSING);
    effective["spec"]["progressDeadlineSeconds"] = json!(45);
    assert_eq!(deadline(&[annotated.clone(), effective]), Seconds(45));
    assert_eq!(deadline(&[annotated]), Seconds(120));
    assert_eq!(deadline(&[revision(1, STARTING)]), Seconds(600));
}

#[test]
fn an_activation_times_out_unless_pods_are_wanted_or_an_hpa_scales() {
    let fate = |autoscaler: &Value| {
        with_tree(std::slice::from_ref(autoscaler), |_, it| teardown(&it.revisions[0]))
    };
    let mut it = autoscaler(&["Active Unknown Queued"]);
    it["status"]["conditions"][0]["lastTransitionTime"] = json!("2026-01-01T00:00:00Z");
    assert_eq!(fate(&it), Some(Teardown::At("2026-01-01T00:10:30Z".parse().unwrap())));
    it["status"]["desiredScale"] = json!(1);
    assert_eq!(fate(&it), Some(Teardown::NotWhileWanted("2026-01-01T00:10:30Z".parse().unwrap())));
    it["metadata"]["annotations"] =
        json!({"autoscaling.knative.dev/class": "hpa.autoscaling.knative.dev"});
    assert_eq!(fate(&it), Some(Teardown::Never));
    assert_eq!(fate(&autoscaler(&["Active False NoTraffic"])), None);
}
