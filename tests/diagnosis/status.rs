//! The findings about Knative's status, named after the upstream threads that they come from.

use serde_json::json;

use crate::cluster::Cluster;

#[test]
fn upstream_14157_a_failed_scale_from_zero_surfaces_and_a_normal_start_does_not() {
    for name in ["1.12.0-image-deleted-waking", "image-deleted-waking"] {
        let service = Cluster::of(name).is("failed", "image-pull-failed");
        service.finds("status-hides-failure", &["#14157", "no release"]);
        let surfaced = service.surfaces("ConfigurationsReady");
        assert!(
            surfaced.starts_with("False RevisionFailed") && surfaced.ends_with(": not found."),
            "{surfaced}"
        );
    }
    let starting = Cluster::of("slow-start-starting").service();
    assert!(starting.lacks("status-hides-failure").surfaces("Ready").starts_with("Unknown"));
    let creating = json!({"waiting": {"reason": "ContainerCreating"}});
    let waking = Cluster::of("image-deleted-waking")
        .without(&["Event"])
        .container("user-container", |it| it["state"] = creating.clone());
    assert!(
        !waking
            .is("progressing", "")
            .lacks("status-hides-failure")
            .surfaces("Ready")
            .starts_with("False")
    );
}

#[test]
fn upstream_15326_the_diagnosis_survives_the_scale_down_and_clears_on_recovery() {
    Cluster::of("image-deleted-gone")
        .is("failed", "image-pull-failed")
        .says(&["from Events, last seen"]);
    Cluster::of("image-pull-gone")
        .is("failed", "image-pull-failed")
        .finds("status-lost-cause", &["#15326", "Initial scale"]);
    assert_eq!(Cluster::of("image-deleted-restored").is("healthy", "").surfaces("Ready"), "True");
    Cluster::of("crash-gone").service().lacks("status-lost-cause");
}

#[test]
fn upstream_15487_container_healthy_is_stuck_only_on_affected_releases() {
    let stuck = Cluster::of("1.15.2-crashes-twice").is("degraded", "status-stuck-failed");
    assert_eq!(stuck.says(&["#15487", "1.15.3", "\"shown\""]).surfaces("Ready"), "True");
    for name in ["crashes-twice", "old-restart", "1.15.2-old-restart"] {
        Cluster::of(name).is("healthy", "").lacks("status-stuck-failed");
    }
    assert_eq!(
        Cluster::of("one-of-three").is("degraded", "container-crashed").surfaces("Ready"),
        "True"
    );
}

#[test]
fn upstream_14660_a_refused_pod_takes_down_a_serving_revision_only_before_the_fix() {
    let begun = Cluster::of("1.12.0-webhook-outage-begun").is("degraded", "pod-create-rejected");
    begun.finds("serving-revision-unreachable", &["#14660", "about to remove", "1.12.4"]);
    let later = Cluster::of("1.12.0-webhook-outage-later").is("failed", "pod-create-rejected");
    later
        .finds("serving-revision-unreachable", &["removed"])
        .finds("status-stuck-failed", &["delete deployment"]);
    let fixed = Cluster::of("webhook-outage-later").is("degraded", "pod-create-rejected");
    assert_eq!(fixed.lacks("serving-revision-unreachable").surfaces("Ready"), "True");
    // It is unreachable too, but it never served.
    Cluster::of("1.12.0-quota").service().lacks("serving-revision-unreachable");
}

#[test]
fn upstream_12691_a_crashing_first_revision_stays_deploying_and_keeps_its_pods() {
    let early = Cluster::of("crash-early").is("failed", "container-crashed");
    early.finds("status-not-refreshed", &["Unknown/Deploying", "False/ExitCode1"]);
    // Its autoscaler began at 10:06:53, and its deadline is 90 s.
    early.finds("failed-revision-holds-pods", &["#12691", "until 10:08:53Z"]);
    Cluster::of("exits-then-replaced-after")
        .is("healthy", "")
        .finds("failed-revision-holds-pods", &["delete revision importer-00001"]);
    Cluster::of("crash-late").service().lacks("status-not-refreshed");
    for name in ["crash-gone", "sidecar-crash"] {
        Cluster::of(name).service().lacks("failed-revision-holds-pods");
    }
}

#[test]
fn pod_order_is_reported_only_where_it_changes_knatives_answer() {
    let with_second_pod = |code: i64| {
        let mut cluster = Cluster::of("crash-early");
        let mut pod = cluster.first("Pod").clone();
        pod["metadata"]["name"] = json!("z-last");
        pod["status"]["containerStatuses"][1]["lastState"]["terminated"]["exitCode"] = json!(code);
        cluster.items.push(pod);
        cluster.is("failed", "container-crashed")
    };
    with_second_pod(2)
        .finds("status-depends-on-pod-order", &["False/ExitCode1", "False/ExitCode2"]);
    with_second_pod(1).lacks("status-depends-on-pod-order");
}
