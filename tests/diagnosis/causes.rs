//! For each cause, a case that fires and a near miss that must not.

use serde_json::{Value, json};

use crate::cluster::{Cluster, condition};

const APP: &str = "user-container";

fn ends(code: i64, reason: &str, message: &str) -> impl Fn(&mut Value) {
    let end = json!({"terminated": {"exitCode": code, "reason": reason, "message": message}});
    move |status| (status["state"], status["lastState"]) = (end.clone(), json!({}))
}

#[test]
fn image_unresolved_has_its_own_help_for_each_trouble() {
    for (name, help) in [
        ("tag-missing", "push that image"),
        ("registry-login", "imagePullSecrets"),
        ("registry-name", "check the spelling"),
        ("registry-certificate", "a host that its certificate lists"),
    ] {
        Cluster::of(name).is("failed", "image-unresolved").says(&[help]);
    }
    let untrusted = Cluster::of("registry-certificate")
        .reword("certificate is valid for", "certificate signed by unknown authority");
    untrusted.is("failed", "image-unresolved").says(&["SSL_CERT_DIR"]);
    Cluster::of("image-pull-late").service().lacks("image-unresolved");
}

#[test]
fn image_pull_failed_takes_the_reason_from_events_and_gives_a_timeout_30_seconds() {
    let waits = |message: &'static str| {
        move |status: &mut Value| {
            status["state"] = json!({"waiting": {"reason": "ImagePullBackOff", "message": message}})
        }
    };
    let bare =
        Cluster::of("image-pull-early").container(APP, waits("Back-off pulling image \"r.io/a\""));
    bare.is("failed", "image-pull-failed").says(&["not found", "push that image"]);
    let slow = bare.without(&["Event"]).container(APP, waits("dial tcp 10.0.0.1:443: i/o timeout"));
    let born = slow.time(-5);
    let slow = slow.edit("Pod", |pod| pod["metadata"]["creationTimestamp"] = born.clone());
    slow.is("progressing", "image-pull-failed");
    slow.later(30).is("failed", "image-pull-failed").says(&["proxy, firewall"]);
    Cluster::of("queue-proxy-image")
        .is("failed", "image-pull-failed")
        .says(&["queue-sidecar-image"]);
    Cluster::of("image-deleted-restored").is("healthy", "");
}

#[test]
fn container_crashed_names_the_signal_and_spares_a_restart_that_recovered() {
    Cluster::of("crash-early")
        .container(APP, ends(139, "Error", ""))
        .is("failed", "container-crashed")
        .says(&["SIGSEGV"]);
    let runs_again = Cluster::of("crash-early")
        .container(APP, |status| status["state"] = json!({"running": {}}));
    runs_again.is("failed", "container-crashed").says(&["lastState.terminated"]);
    Cluster::of("old-restart").is("healthy", "").lacks("container-crashed");
}

#[test]
fn queue_proxy_is_blamed_only_for_its_own_fault() {
    let own = Cluster::of("wrong-port-early").container("queue-proxy", ends(2, "Error", ""));
    assert_eq!(own.is("failed", "container-crashed").0["cause"]["container"], "queue-proxy");
    let long_ago = json!({"terminated": {"exitCode": 2, "finishedAt": "2020-01-01T00:00:00Z"}});
    let old = Cluster::of("wrong-port-late")
        .container("queue-proxy", |status| status["lastState"] = long_ago.clone());
    assert_eq!(old.is("failed", "probe-failed").0["cause"]["container"], APP);
}

#[test]
fn container_exited_is_for_code_0_and_not_for_an_init_container() {
    Cluster::of("exits-then-replaced-before").is("failed", "container-exited");
    Cluster::of("exits-then-replaced-before")
        .container(APP, ends(1, "Error", ""))
        .is("failed", "container-crashed");
    let done = json!([{"name": "prepare", "state": {"terminated": {"exitCode": 0}}}]);
    let prepared = Cluster::of("slow-start-starting")
        .edit("Pod", |pod| pod["status"]["initContainerStatuses"] = done.clone());
    prepared.is("progressing", "probe-failed");
}

#[test]
fn container_oom_killed_is_only_likely_for_a_bare_137_under_a_limit() {
    Cluster::of("out-of-memory").is("failed", "container-oom-killed").says(&["\"shown\"", "64Mi"]);
    let bare = Cluster::of("out-of-memory-bare-137");
    bare.is("failed", "container-oom-killed").says(&["\"likely\""]);
    let kill = "Container user-container failed liveness probe, will be restarted";
    bare.clone().event(("Pod", APP), "Killing", kill, 5).is("failed", "probe-failed");
    bare.clone()
        .event(("Pod", APP), "FailedPostStartHook", "PostStartHook failed", 5)
        .is("failed", "container-start-failed");
    bare.clone()
        .event(("Pod", ""), "Evicted", "The node was low on resource: memory.", 5)
        .is("failed", "pod-evicted");
    bare.edit("Pod", |pod| pod["spec"]["containers"][0]["resources"] = json!({}))
        .is("failed", "container-crashed");
}

#[test]
fn container_start_failed_is_not_a_program_that_logs_the_same_words() {
    Cluster::of("bad-command").is("failed", "container-start-failed").says(&["entrypoint"]);
    for runtime in [
        "exec container process `/s`: Exec format error",
        "standard_init_linux.go:211: exec user process caused \"exec format error\"",
    ] {
        Cluster::of("crash-early")
            .container(APP, ends(1, "Error", runtime))
            .is("failed", "container-start-failed")
            .says(&["--platform"]);
    }
    for logged in
        ["starting\nfork/exec ./helper: exec format error", "exec plan for shard 3 is empty"]
    {
        Cluster::of("crash-early")
            .container(APP, ends(1, "Error", logged))
            .is("failed", "container-crashed");
    }
}

#[test]
fn container_config_invalid_is_for_the_environment_and_not_for_a_volume() {
    Cluster::of("secret-missing-gone")
        .is("failed", "container-config-invalid")
        .says(&["create the Secret `db-password`"]);
    let key = Cluster::of("secret-missing-early")
        .reword("secret \"db-password\" not found", "couldn't find key url in Secret shop/db");
    key.is("failed", "container-config-invalid").says(&["add the key `url`"]);
    Cluster::of("volume-missing-late").service().lacks("container-config-invalid");
}

#[test]
fn a_native_sidecar_need_only_start_and_is_the_container_that_the_chain_shows() {
    let text = Cluster::incident("mesh-unready").text();
    assert!(text.contains("until this native sidecar has started"), "{text}");
    assert!(text.contains("istio-proxy: running, not ready"), "{text}");
}

#[test]
fn init_container_failed_waits_for_one_that_still_runs() {
    let kserve = Cluster::of("init-fails-late").reword("prepare", "storage-initializer");
    kserve.is("failed", "init-container-failed").says(&["storage-initializer"]);
    let running = json!([{"name": "prepare", "state": {"running": {}}}]);
    let slow = Cluster::of("init-fails-early")
        .edit("Pod", |pod| pod["status"]["initContainerStatuses"] = running.clone());
    assert_eq!(slow.service().verdict().0, "progressing");
    slow.later(600).is("failed", "init-container-failed").says(&["progress-deadline"]);
}

#[test]
fn probe_failed_is_a_wait_until_the_deadline_and_never_names_the_proxys_port() {
    let starting = Cluster::of("slow-start-starting");
    starting.is("progressing", "probe-failed").says(&["port 8080", "counts as a fault from"]);
    assert!(
        !starting.text().contains("8012")
            && !Cluster::of("wrong-port-gone").text().contains("8012")
    );
    starting.later(600).is("failed", "probe-failed");
    Cluster::of("liveness-kills").is("failed", "probe-failed").says(&["GET /live on port 8080"]);
    // Its pod failed probes while it was being stopped.
    Cluster::of("idle").is("healthy", "");
}

#[test]
fn volume_mount_failed_gives_a_new_pod_30_seconds_and_ends_with_the_mount() {
    let cluster = Cluster::of("volume-missing-early");
    cluster.is("failed", "volume-mount-failed");
    let born = cluster.time(-5);
    cluster
        .clone()
        .edit("Pod", |pod| pod["metadata"]["creationTimestamp"] = born.clone())
        .is("progressing", "volume-mount-failed");
    cluster.event(("Pod", APP), "Pulling", "Pulling image", 0).is("progressing", "");
}

#[test]
fn pod_sandbox_failed_ends_when_the_pod_gets_further() {
    Cluster::of("no-sandbox").is("failed", "pod-sandbox-failed").says(&["runtimeClassName"]);
    Cluster::of("no-sandbox")
        .event(("Pod", APP), "Pulling", "Pulling image", 0)
        .service()
        .lacks("pod-sandbox-failed");
}

#[test]
fn pod_unschedulable_waits_for_a_node_that_is_on_its_way() {
    Cluster::of("no-gpu").is("failed", "pod-unschedulable").says(&["less nvidia.com/gpu"]);
    let growing = Cluster::of("too-big-early").event(
        ("Pod", ""),
        "TriggeredScaleUp",
        "pod triggered scale-up",
        1,
    );
    assert!(
        growing.is("progressing", "pod-unschedulable").surfaces("Ready").starts_with("Unknown")
    );
    growing.later(600).is("failed", "pod-unschedulable");
}

#[test]
fn pod_create_rejected_ends_when_a_pod_is_created() {
    for (name, help) in [
        ("quota", "describe resourcequota team"),
        ("service-account", "create serviceaccount runner"),
        ("pod-security", "secure-pod-defaults"),
    ] {
        Cluster::of(name).is("failed", "pod-create-rejected").says(&[help]);
    }
    let refusal = "Error creating: pods \"a\" is forbidden: exceeded quota: team";
    Cluster::of("healthy").event(("ReplicaSet", ""), "FailedCreate", refusal, 1).is("healthy", "");
    Cluster::of("idle").event(("ReplicaSet", ""), "FailedCreate", refusal, 900).is("healthy", "");
}

#[test]
fn pod_evicted_needs_every_pod_to_be_unready() {
    Cluster::of("evicted").is("failed", "pod-evicted");
    let with_corpse = |mut cluster: Cluster| {
        let mut corpse = cluster.first("Pod").clone();
        corpse["metadata"]["name"] = json!("a-corpse");
        corpse["status"] = json!({"phase": "Failed", "reason": "Evicted", "conditions": [{"type": "Ready", "status": "False", "lastTransitionTime": cluster.time(-7200)}]});
        cluster.items.push(corpse);
        cluster
    };
    with_corpse(Cluster::of("healthy")).is("healthy", "");
    with_corpse(Cluster::of("crash-early")).is("failed", "container-crashed");
}

#[test]
fn revision_create_failed_reads_the_controllers_event_but_not_a_retry() {
    Cluster::of("revision-quota")
        .is("failed", "revision-create-failed")
        .says(&["describe resourcequota objects"]);
    let bare = Cluster::of("slow-start-starting").only(&["Service", "Revision"]).edit(
        "Revision",
        |revision| {
            revision["status"]["conditions"]
                .as_array_mut()
                .unwrap()
                .retain(|it| it["type"] != "Active");
        },
    );
    let fails = |why: &str| {
        bare.clone().event(
            ("Revision", ""),
            "InternalError",
            &format!("failed to create deployment \"d\": {why}"),
            1,
        )
    };
    fails("admission webhook \"policy.example.com\" denied the request: no")
        .is("failed", "revision-create-failed")
        .says(&["policy.example.com"]);
    fails("deployments.apps \"d\" already exists").is("progressing", "");
}

#[test]
fn resource_not_owned_is_not_knatives_own_service_of_the_same_name() {
    Cluster::of("service-name-taken")
        .is("failed", "resource-not-owned")
        .says(&["get service ranker"]);
    Cluster::of("not-owned")
        .is("failed", "resource-not-owned")
        .says(&["get deployment notifier-00001-deployment"]);
    let mut healthy = Cluster::of("healthy");
    let placeholder = json!({"apiVersion": "v1", "kind": "Service", "metadata": healthy.first("Service")["metadata"]});
    healthy.items.push(placeholder);
    healthy.is("healthy", "");
}

#[test]
fn traffic_target_missing_is_one_of_five_revision_missing_messages() {
    Cluster::of("traffic-typo")
        .is("failed", "traffic-target-missing")
        .says(&["indexer-00007", "the dump has indexer-00001"]);
    let stored = json!([{"revisionName": "indexer-00001", "percent": 100}]);
    let serving = Cluster::of("traffic-typo")
        .only(&["Service"])
        .edit("Service", |it| it["status"]["traffic"] = stored.clone());
    serving.is("degraded", "traffic-target-missing");
    Cluster::of("crash-late").only(&["Service"]).service().lacks("traffic-target-missing");
}

#[test]
fn ingress_not_ready_waits_600_seconds_and_only_once_traffic_is_assigned() {
    Cluster::of("no-ingress").is("progressing", "ingress-not-ready");
    let stuck = Cluster::of("no-ingress").later(600).is("failed", "ingress-not-ready");
    assert!(
        stuck
            .surfaces("RoutesReady")
            .starts_with("False IngressNotConfigured: The ingress of class kourier")
    );
    Cluster::of("no-ingress").only(&["Service"]).later(600).is("failed", "ingress-not-ready");
    // Its Route has `IngressNotConfigured` too.
    Cluster::of("crash-late").later(600).service().lacks("ingress-not-ready");
}

#[test]
fn certificate_not_ready_is_a_warning_where_plain_http_stands_in() {
    Cluster::of("no-certificate").later(600).is("failed", "certificate-not-ready");
    let downgraded = Cluster::of("healthy").edit("Route", |route| {
        let certificate = condition(&mut route["status"]["conditions"], "CertificateProvisioned");
        (certificate["reason"], certificate["message"]) =
            (json!("HTTPDowngrade"), json!("Certificate c is not ready downgrade HTTP."));
    });
    downgraded.is("healthy", "").finds("certificate-not-ready", &["\"warning\"", "plain HTTP"]);
}

#[test]
fn not_reconciled_names_the_component_and_spares_a_manifest() {
    Cluster::of("no-autoscaler")
        .later(600)
        .is("failed", "not-reconciled")
        .says(&["logs deployment/autoscaler"]);
    Cluster::of("no-controller")
        .later(600)
        .is("failed", "not-reconciled")
        .says(&["logs deployment/controller"]);
    let edited =
        Cluster::of("healthy").edit("Service", |it| it["metadata"]["generation"] = json!(2));
    edited.is("progressing", "not-reconciled");
    edited.later(900).is("progressing", "not-reconciled");
    Cluster::of("no-controller")
        .edit("Service", |it| it["metadata"]["uid"] = Value::Null)
        .is("unknown", "");
}

#[test]
fn deadline_exceeded_is_the_last_resort() {
    Cluster::of("image-pull-gone")
        .without(&["Event"])
        .is("failed", "deadline-exceeded")
        .says(&["Events"])
        .lacks("status-lost-cause");
    Cluster::of("image-pull-gone").service().lacks("deadline-exceeded");
    let creating = Cluster::of("volume-missing-early").without(&["Event"]);
    creating.is("progressing", "");
    creating.later(600).is("failed", "deadline-exceeded");
}

#[test]
fn reported_failure_passes_on_what_no_rule_knows() {
    let lone = Cluster::of("crash-late").only(&["Service"]);
    lone.is("failed", "container-crashed");
    lone.reword("Container failed with:", "The moon is full:")
        .is("failed", "reported-failure")
        .says(&["The moon is full"]);
}
