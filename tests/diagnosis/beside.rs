//! Causes that lie beside the service, and predictions about its next pod.

use serde_json::{Value, json};

use crate::cluster::Cluster;

fn platform(name: &str) -> Cluster {
    Cluster::at(&format!("cases/platform/{name}"))
}

fn idle() -> Cluster {
    platform("limit-range-on-wake")
}

fn namespace_of(cluster: &Cluster) -> Value {
    cluster.first("Revision")["metadata"]["namespace"].clone()
}

fn policy(namespace: &Value, name: &str, spec: Value) -> Value {
    json!({
        "apiVersion": "networking.k8s.io/v1", "kind": "NetworkPolicy",
        "metadata": {"name": name, "namespace": namespace}, "spec": spec,
    })
}

#[test]
fn a_policy_opens_queue_proxy_by_the_number_or_the_name_of_its_port() {
    for (port, state) in [
        (json!(8012), "healthy"),
        (json!("queue-port"), "healthy"),
        (json!(8013), "unknown"),
        (json!("user-port"), "unknown"),
    ] {
        let mut cluster = idle();
        let spec = json!({"podSelector": {}, "ingress": [{"ports": [{"port": port}]}]});
        cluster.items.push(policy(&namespace_of(&cluster), "ports", spec));
        assert_eq!(cluster.service().verdict().0, state, "{port}");
    }
}

#[test]
fn a_policy_in_knatives_namespace_can_cut_off_the_activator() {
    for (direction, phrase) in [
        ("Ingress", "the gateway may not reach the activator"),
        ("Egress", "the activator may not reach its pods"),
    ] {
        let mut cluster = idle();
        let spec = json!({"podSelector": {}, "policyTypes": [direction]});
        cluster.items.push(policy(&json!("knative-serving"), "deny", spec));
        cluster.is("unknown", "network-blocked").says(&[phrase, "in knative-serving"]);
    }
}

#[test]
fn a_finding_names_only_a_few_of_many_policies() {
    let mut cluster = idle();
    let namespace = namespace_of(&cluster);
    cluster.items.extend(
        (0..50).map(|number| {
            policy(&namespace, &format!("deny-{number}"), json!({"podSelector": {}}))
        }),
    );
    let service = cluster.is("unknown", "network-blocked");
    assert_eq!(service.0["cause"]["evidence"].as_array().unwrap().len(), 3);
}

#[test]
fn a_webhook_for_every_subresource_of_pods_guards_the_pod_too() {
    let dead = Cluster::at("cases/clusters/pod-webhook-dead");
    for (resource, state) in [("pods/*", "failed"), ("pods/exec", "healthy")] {
        let cluster = dead.clone().edit("MutatingWebhookConfiguration", |configuration| {
            configuration["webhooks"][0]["rules"][0]["resources"] = json!([resource]);
        });
        assert_eq!(cluster.service().verdict().0, state, "{resource}");
    }
}

#[test]
fn a_limit_range_with_defaults_meets_a_quota_on_limits() {
    let mut cluster = platform("quota-demands-limits");
    cluster.items.push(json!({
        "apiVersion": "v1", "kind": "LimitRange",
        "metadata": {"name": "defaults", "namespace": namespace_of(&cluster)},
        "spec": {"limits": [{"type": "Container", "default": {"cpu": "1", "memory": "64Mi"}}]},
    }));
    cluster.is("healthy", "");
}

#[test]
fn a_config_map_whose_data_was_stripped_lacks_no_key() {
    let renamed = Cluster::at("cases/next-pod/configmap-key-renamed");
    renamed
        .edit("ConfigMap", |config_map| config_map["data"] = json!("<removed>"))
        .is("healthy", "");
}

#[test]
fn shortened_managed_fields_cost_no_object() {
    for shortened in [json!("..."), json!(["..."]), json!(null)] {
        let cluster = Cluster::of("crash-late")
            .edit("Pod", |pod| pod["metadata"]["managedFields"] = shortened.clone());
        assert_eq!(cluster.json()["warnings"], json!([]));
    }
}

#[test]
fn a_finalizer_is_named_on_any_object_and_a_namespace_that_is_terminating() {
    let mut cluster = idle();
    let (deleted, namespace) = (cluster.time(-120), namespace_of(&cluster));
    cluster = cluster.edit("Route", |route| {
        route["metadata"]["deletionTimestamp"] = deleted.clone();
        route["metadata"]["finalizers"] = json!(["foregroundDeletion", "example.com/hold"]);
    });
    cluster.service().finds(
        "deletion-blocked",
        &["example.com/hold", "routes.serving.knative.dev", "finalizers/1"],
    );
    cluster.items.push(json!({
        "apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace, "deletionTimestamp": deleted},
    }));
    cluster.service().finds("deletion-blocked", &["Terminating"]);
}

#[test]
fn a_host_that_was_answered_and_now_has_no_route_degrades_the_service() {
    let cluster = platform("made-private");
    let answered = json!({"at": cluster.time(-100), "status": 200, "answerer": "upstream"});
    let cluster = cluster.edit("Requests", |requests| {
        requests["latest"].as_array_mut().unwrap().insert(0, answered.clone())
    });
    cluster.is("degraded", "requests-failing").says(&["cluster-local", "svc.cluster.local"]);
}

#[test]
fn a_component_with_one_crashing_pod_beside_a_ready_one_is_a_warning() {
    let mut cluster = idle();
    let is_activator =
        |item: &&Value| item["kind"] == "Pod" && item["metadata"]["labels"]["app"] == "activator";
    let mut pod = cluster.items.iter().find(is_activator).unwrap().clone();
    pod["metadata"]["name"] = json!("activator-5d8f7c9b64-x2k8p");
    pod["metadata"]["uid"] = json!("new");
    pod["status"] = json!({"phase": "Running", "containerStatuses": [{
        "name": "activator", "restartCount": 3,
        "lastState": {"terminated": {"exitCode": 1, "message": "fatal: bad config-logging"}},
    }]});
    cluster.items.push(pod);
    cluster
        .is("healthy", "")
        .finds("platform-down", &["another still works", "bad config-logging"]);
}

#[test]
fn an_unready_pod_gets_the_status_from_queue_proxys_log() {
    let mut cluster = Cluster::of("slow-start-starting");
    cluster.items.push(json!({
        "apiVersion": "kdiag/v1", "kind": "Log", "container": "queue-proxy",
        "metadata": cluster.first("Pod")["metadata"],
        "tail": "HTTP probe did not respond Ready, got status code: 404",
    }));
    let service = cluster.is("progressing", "probe-failed");
    assert!(service.0["summary"].as_str().unwrap().ends_with("which gets 404"));
}

#[test]
fn a_held_object_explains_a_wait_however_long_that_has_lasted() {
    let service = platform("kingress-held").later(3600).is("degraded", "not-reconciled");
    service.says(&["backup.example.com/keep"]).lacks("ingress-not-ready");
}

#[test]
fn a_deletion_that_has_just_begun_is_no_fault() {
    let cluster = platform("autoscaler-held");
    let just_now = cluster.time(-5);
    let delete =
        |autoscaler: &mut Value| autoscaler["metadata"]["deletionTimestamp"] = just_now.clone();
    cluster.edit("PodAutoscaler", delete).is("healthy", "");
}

#[test]
fn an_edit_of_an_idle_deployment_counts_only_if_no_pod_has_run_since() {
    let cluster = platform("idle-deployment-edited");
    for (manager, seconds, state) in [
        ("kubectl-edit", 0, "unknown"),
        ("kubectl-edit", -600, "healthy"),
        ("kubectl-label", 0, "healthy"),
    ] {
        let edits = json!([{"manager": manager, "time": cluster.time(seconds)}]);
        let edited = cluster.clone().edit("Deployment", |deployment| {
            deployment["metadata"]["managedFields"] = edits.clone()
        });
        assert_eq!(edited.service().verdict().0, state, "{manager} at {seconds}");
    }
}
