//! How evidence is weighed into a state.

use serde_json::json;

use crate::cluster::{Cluster, condition};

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
    cluster.is("healthy", "");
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
