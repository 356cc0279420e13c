//! Every code has an explanation, a case that fires it, and a near miss.

use std::process::Command;

use serde_json::json;

use crate::cluster::Cluster;

/// Each code, with a cluster in which it must be found and a similar one in which it must not.
fn cases() -> Vec<(&'static str, Cluster, Cluster)> {
    let captured = [
        ("image-unresolved", "tag-missing", "image-pull-late"),
        ("image-pull-failed", "image-deleted-waking", "image-deleted-restored"),
        ("container-crashed", "recovers-down", "recovers-up"),
        ("container-exited", "exits-then-replaced-before", "crash-early"),
        ("container-oom-killed", "out-of-memory", "liveness-kills"),
        ("container-start-failed", "bad-command", "crash-late"),
        ("container-config-invalid", "secret-missing-early", "volume-missing-early"),
        ("init-container-failed", "init-fails-early", "sidecar-crash"),
        ("probe-failed", "slow-start-starting", "slow-start-started"),
        ("volume-mount-failed", "volume-missing-late", "secret-missing-late"),
        ("pod-sandbox-failed", "no-sandbox", "volume-missing-late"),
        ("pod-unschedulable", "too-big-early", "limit-range"),
        ("pod-create-rejected", "quota", "revision-quota"),
        ("pod-evicted", "evicted", "out-of-memory"),
        ("revision-create-failed", "revision-quota", "quota"),
        ("resource-not-owned", "service-name-taken", "healthy"),
        ("traffic-target-missing", "traffic-typo", "crash-late"),
        ("ingress-not-ready", "no-ingress", "slow-start-starting"),
        ("certificate-not-ready", "no-certificate", "no-ingress"),
        ("not-reconciled", "no-autoscaler", "slow-start-starting"),
        ("status-hides-failure", "image-deleted-waking", "idle"),
        ("status-not-refreshed", "crash-early", "crash-late"),
        ("status-lost-cause", "image-pull-gone", "image-pull-late"),
        ("status-stuck-failed", "1.15.2-crashes-twice", "crashes-twice"),
        ("serving-revision-unreachable", "1.12.0-webhook-outage-begun", "webhook-outage-begun"),
        ("failed-revision-holds-pods", "crash-early", "crash-gone"),
    ];
    let with_second_pod = |code: i64| {
        let mut cluster = Cluster::of("crash-early");
        let mut pod = cluster.first("Pod").clone();
        pod["metadata"]["name"] = json!("z-last");
        pod["status"]["containerStatuses"][1]["lastState"]["terminated"]["exitCode"] = json!(code);
        cluster.items.push(pod);
        cluster
    };
    let (gone, lone) =
        (Cluster::of("image-pull-gone"), Cluster::of("crash-late").only(&["Service"]));
    let edited = [
        ("deadline-exceeded", gone.clone().without(&["Event"]), gone),
        ("reported-failure", lone.clone().reword("Container failed with:", "Odd:"), lone),
        ("status-depends-on-pod-order", with_second_pod(2), with_second_pod(1)),
    ];
    let captured = captured.map(|(code, hit, miss)| (code, Cluster::of(hit), Cluster::of(miss)));
    let incidents = [
        ("domain-not-ready", "domain-unclaimed", "pinned-traffic"),
        ("platform-down", "gateway-down-running", "ingress-class"),
        ("node-lost", "node-lost-early", "turns-unready"),
        ("next-start-fails", "config-gone-running", "config-gone-idle"),
        ("autoscaling-blind", "hpa-without-metrics", "pinned-traffic"),
        ("traffic-pinned", "pinned-traffic", "rollout-port"),
    ];
    let incidents =
        incidents.map(|(code, hit, miss)| (code, Cluster::incident(hit), Cluster::incident(miss)));
    let real = |name| Cluster::at(&format!("captures/kserve/{name}"));
    let edited_case = |name| Cluster::at(&format!("cases/kserve/{name}"));
    let kserve = [
        ("model-download-failed", real("wrong-path"), edited_case("canary-out-of-memory")),
        (
            "storage-initializer-missing",
            edited_case("initializer-not-injected"),
            real("standard-server-crashes"),
        ),
        ("runtime-not-found", real("no-runtime"), edited_case("ksvc-rejected")),
        ("component-create-failed", edited_case("ksvc-rejected"), real("no-runtime")),
        ("service-stopped", real("stopped"), real("idle")),
        ("model-not-loaded", real("no-model"), real("good")),
    ];
    let clusters = [
        ("network-blocked", "policy-denies-running", "policy-allows"),
        ("requests-failing", "handler-hangs", "mended"),
        ("not-exposed", "default-domain", "woken"),
    ];
    let case = |name| Cluster::at(&format!("cases/clusters/{name}"));
    let clusters = clusters.map(|(code, hit, miss)| (code, case(hit), case(miss)));
    let held = [(
        "deletion-blocked",
        Cluster::at("cases/platform/stuck-finalizer"),
        Cluster::of("healthy"),
    )];
    let mut refused = Cluster::of("healthy");
    refused.items.push(json!({
        "apiVersion": "kdiag/v1", "kind": "Remark", "metadata": {"name": "refused"},
        "about": "service.yaml", "refuses": "update", "text": "must not set the field(s): spec.x",
    }));
    let refused = [("apply-rejected", refused, Cluster::of("healthy"))];
    captured
        .into_iter()
        .chain(clusters)
        .chain(refused)
        .chain(held)
        .chain(incidents)
        .chain(kserve)
        .chain(edited)
        .collect()
}

#[test]
fn every_code_is_explained_fires_and_has_a_near_miss() {
    let rules = Command::new(env!("CARGO_BIN_EXE_kdiag")).args(["rules", "-omarkdown"]).output();
    let rules = String::from_utf8(rules.unwrap().stdout).unwrap();
    let (entries, cases): (Vec<_>, _) = (rules.split("\n## ").skip(1).collect(), cases());
    assert_eq!(entries.len(), cases.len());
    for entry in entries {
        let (code, text) = entry.split_once('\n').unwrap();
        let sections = text.lines().filter_map(|line| line.split_once(".** "));
        assert!(sections.filter(|(_, text)| text.len() > 10).count() >= 3, "{code}");
        let (_, hit, miss) =
            cases.iter().find(|it| it.0 == code).unwrap_or_else(|| panic!("no case for {code}"));
        hit.service().finding(code);
        miss.service().lacks(code);
    }
}
