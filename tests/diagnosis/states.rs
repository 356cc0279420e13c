//! How evidence is weighed into a state.

use serde_json::json;

use crate::cluster::{Cluster, condition, names};

#[test]
fn the_upper_objects_alone_give_the_cause_from_their_messages() {
    for (name, state, cause) in [
        ("bad-rollout", "degraded", "container-crashed"),
        ("quota", "failed", "pod-create-rejected"),
        ("no-gpu", "failed", "pod-unschedulable"),
        ("image-pull-late", "failed", "image-pull-failed"),
        ("secret-missing-late", "failed", "container-config-invalid"),
        ("tag-missing", "failed", "image-unresolved"),
        ("not-owned", "failed", "resource-not-owned"),
        ("wrong-port-gone", "failed", "deadline-exceeded"),
        ("slow-start-starting", "progressing", ""),
    ] {
        for kind in ["Service", "Configuration", "Revision"] {
            Cluster::of(name).only(&[kind]).is(state, cause);
        }
    }
}

#[test]
fn pods_alone_are_grouped_by_their_labels() {
    Cluster::of("bad-rollout").only(&["Pod"]).is("degraded", "container-crashed");
    Cluster::of("crash-early").only(&["Pod"]).is("failed", "container-crashed");
}

#[test]
fn events_alone_cannot_tell_the_state() {
    Cluster::of("image-deleted-gone")
        .only(&["Event"])
        .is("unknown", "")
        .finds("image-pull-failed", &["\"warning\""]);
}

#[test]
fn a_terminating_pod_is_no_failure() {
    let cluster = Cluster::of("one-of-three");
    let now = cluster.time(0);
    let cluster = cluster.edit("Pod", |pod| {
        if condition(&mut pod["status"]["conditions"], "Ready")["status"] == "False" {
            pod["metadata"]["deletionTimestamp"] = now.clone();
        }
    });
    cluster.is("progressing", "");
}

#[test]
fn the_events_of_a_pod_that_recovered_before_the_scale_down_do_not_count() {
    let gone = Cluster::of("crash-on-wake-gone");
    gone.is("failed", "container-crashed");
    let recovered = gone.time(-90);
    let served = gone.edit("Deployment", |it| {
        condition(&mut it["status"]["conditions"], "Available")["lastTransitionTime"] =
            recovered.clone()
    });
    served.is("healthy", "");
}

#[test]
fn only_the_newest_pods_events_count() {
    let cluster =
        Cluster::of("image-deleted-restored").without(&["Pod"]).edit("Deployment", |it| {
            (it["spec"]["replicas"], it["status"]) = (json!(0), json!({"observedGeneration": 9}));
        });
    cluster.is("healthy", "");
}

#[test]
fn a_failed_revision_with_only_a_tag_degrades_the_service() {
    let tagged = Cluster::of("broken-canary-after").edit("Route", |route| {
        for target in route["status"]["traffic"].as_array_mut().unwrap() {
            target["percent"] = json!(if target["percent"] == 10 { 0 } else { 100 });
        }
    });
    tagged.is("degraded", "container-crashed");
}

#[test]
fn a_service_whose_only_routed_revision_is_down_has_failed() {
    let all = Cluster::of("broken-canary-after").edit("Route", |route| {
        for target in route["status"]["traffic"].as_array_mut().unwrap() {
            target["percent"] = json!(if target["percent"] == 10 { 100 } else { 0 });
        }
    });
    all.is("failed", "container-crashed");
}

#[test]
fn other_workloads_are_ignored_unless_they_are_all_there_is() {
    let mut stranger = Cluster::of("crash-early").only(&["Pod"]).edit("Pod", |pod| {
        (pod["metadata"]["labels"], pod["metadata"]["ownerReferences"]) = (json!({}), json!([]));
    });
    stranger.is("failed", "container-crashed");
    stranger.items.extend(Cluster::of("healthy").items);
    stranger.is("healthy", "");
}

#[test]
fn a_percent_sign_surfaces_unmangled() {
    let service = Cluster::of("crash-early").reword("DATABASE_URL", "100%3A").service();
    assert!(service.surfaces("ConfigurationsReady").contains("panic: 100%3A is not set"));
    assert!(service.0["conditions"]["replayed"].to_string().contains("%!A(MISSING)"));
}

#[test]
fn services_that_share_a_culprit_are_grouped() {
    let mut cluster = Cluster::of("webhook-outage-later");
    for name in ["1.12.0-webhook-outage-later", "quota", "1.15.2-quota"] {
        cluster.items.extend(Cluster::of(name).items);
    }
    // The two quotas have one name, in two namespaces.
    let shared = json!([{
        "code": "pod-create-rejected",
        "culprit": "the webhook injector.example.com is down",
        "services": ["maps-785/geocoder", "media-473/invoices"],
    }]);
    assert_eq!(cluster.json()["sharedCauses"], shared);
}

#[test]
fn a_failure_in_cloud_runs_words_is_passed_on_with_no_kubectl_command() {
    let message = "The user-provided container failed to start and listen on the port 8080.";
    let cluster = Cluster::of("crash-late").only(&["Service"]).edit("Service", |service| {
        service["metadata"]["annotations"] = json!({"run.googleapis.com/ingress": "all"});
        for it in service["status"]["conditions"].as_array_mut().unwrap() {
            (it["reason"], it["message"]) = (json!("HealthCheckContainerError"), json!(message));
        }
    });
    let service = cluster.is("failed", "reported-failure");
    assert!(service.says(&[message]).0["conditions"]["replayed"].is_null());
    assert!(!cluster.text().contains("kubectl"), "{}", cluster.text());
}

#[test]
fn a_service_that_reports_false_never_passes_for_one_that_is_starting() {
    for name in names() {
        let mut lone = Cluster::of(&name).only(&["Service"]).edit("Service", |service| {
            for it in service["status"]["conditions"].as_array_mut().into_iter().flatten() {
                (it["reason"], it["message"]) = (json!("Unheard"), json!("of"));
            }
        });
        let conditions = &mut lone.items[0]["status"]["conditions"];
        if conditions.is_array() && condition(conditions, "Ready")["status"] == "False" {
            assert_eq!(lone.service().verdict().1, "reported-failure", "{name}");
        }
    }
}

#[test]
fn the_message_to_surface_is_that_of_the_cause_when_two_revisions_fail() {
    let both = Cluster::of("broken-canary-after").container("user-container", |status| {
        if status["ready"] == true {
            *status = json!({"name": "user-container", "state": {"terminated": {"exitCode": 7}}});
        }
    });
    let both = both.edit("Pod", |pod| {
        condition(&mut pod["status"]["conditions"], "Ready")["status"] = json!("False")
    });
    assert_eq!(both.is("failed", "container-crashed").0["cause"]["revision"], "gateway-00001");
    assert!(
        both.text().contains("Should surface on the Revision\n  Ready=False ExitCode7"),
        "{}",
        both.text()
    );
}

#[test]
fn events_stand_in_for_pods_that_were_not_captured() {
    Cluster::of("one-of-three")
        .without(&["Pod"])
        .is("degraded", "container-crashed")
        .says(&["\"likely\""]);
    Cluster::of("evicted").without(&["Pod"]).is("failed", "pod-evicted");
}
