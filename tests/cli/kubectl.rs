//! The ways in which kubectl is set up, and the names that people give, with a stand-in for it.

use std::os::unix::fs::PermissionsExt;

use super::stand_in::StandIn;
use super::*;

const ABSENT: &str = "echo 'Error from server (NotFound): no such resource' >&2; exit 1";
const FORBIDDEN: &str = r#"echo 'Error from server (Forbidden): x is forbidden: User "a" cannot get resource "serviceaccounts" in API group "" in the namespace "shop"' >&2; exit 1"#;

fn with_cases(cases: &[(&str, &str)]) -> StandIn {
    let cluster = StandIn::of(HEALTHY);
    let cases: String =
        cases.iter().map(|(pattern, script)| format!("{pattern}) {script} ;;\n")).collect();
    cluster.write("hook", &format!("case \"$*\" in\n{cases}esac"));
    cluster
}

/// A cluster that wants the token which `script` prints as a login plugin.
fn with_plugin(script: &str, command: &str) -> StandIn {
    let cluster = with_cases(&[
        ("*--flatten*", r#"cat "$STAND_IN/kubeconfig"; exit"#),
        (r#"*"config view"*"#, "printf 'shop,client.authentication.k8s.io/v1,'; exit"),
        ("version", r#"touch "$STAND_IN/cached"; exit"#),
        ("*", r#"[ -f "$STAND_IN/cached" ] || grep -q t0ken "${KUBECONFIG%%:*}" || exit 1"#),
    ]);
    let plugin = cluster.0.path().join("plugin");
    fs::write(&plugin, format!("#!/bin/sh\necho run >> runs\n{script}\n")).unwrap();
    fs::set_permissions(&plugin, fs::Permissions::from_mode(0o700)).unwrap();
    let exec = json!({"apiVersion": "client.authentication.k8s.io/v1", "command": command.replace("PLUGIN", plugin.to_str().unwrap())});
    cluster.write(
        "kubeconfig",
        &json!({"users": [{"name": "a", "user": {"exec": exec}}], "clusters": [{"cluster": {}}]})
            .to_string(),
    );
    cluster
}

const GIVES_TOKEN: &str = r#"echo '{"status": {"token": "t0ken"}}'"#;

#[test]
fn a_login_plugin_runs_once_and_its_token_is_in_no_command_line_and_no_file_that_stays() {
    let (cluster, scratch) = (with_plugin(GIVES_TOKEN, "PLUGIN"), tempfile::tempdir().unwrap());
    let run =
        Run::from(cluster.command(&["why", "-v"]).env("TMPDIR", scratch.path()).output().unwrap());
    run.assert(0, &["healthy"]);
    assert_eq!(read(cluster.0.path().join("runs")), "run\n");
    assert!(!cluster.calls().contains("t0ken") && !run.stderr.contains("t0ken"));
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
}

#[test]
fn a_plugin_that_kuberc_may_forbid_or_that_has_a_relative_path_is_left_to_kubectl() {
    for (command, kuberc) in [("PLUGIN", "credentialPluginPolicy: DenyAll"), ("./plugin", "")] {
        let cluster = with_plugin(GIVES_TOKEN, command);
        cluster.write("kuberc", kuberc);
        Run::from(cluster.command(&["why"]).env("KUBERC", "kuberc").output().unwrap())
            .assert(0, &["healthy"]);
        assert!(!cluster.0.path().join("runs").exists());
    }
}

#[test]
fn a_plugin_that_fails_or_hangs_ends_the_gate_with_its_masked_error() {
    for (ending, phrase) in [("exit 1", "has failed"), ("sleep 600", "has not finished within")] {
        let cluster = with_plugin(
            &format!("echo 'refresh_token=a1b2c3d4e5 has expired' >&2; {ending}"),
            "PLUGIN",
        );
        let run = cluster.run(&["wait", "cart", "--request-timeout", "3s"]);
        run.assert(2, &[phrase, "refresh_token=REDACTED has expired"]);
    }
}

#[test]
fn the_path_of_the_servers_url_is_added_only_if_kubectl_drops_it() {
    for (probe, is_added) in [(r#"echo '{"gitVersion": "v1.33.0"}'; exit"#, true), (ABSENT, false)]
    {
        let context = "printf 'shop,,https://example.com/k8s/clusters/c-1'; exit";
        let cluster =
            with_cases(&[(r#"*"config view"*"#, context), ("*/k8s/clusters/c-1/version", probe)]);
        cluster.run(&["why"]);
        assert_eq!(
            cluster.calls().contains("--raw /k8s/clusters/c-1/api/v1/namespaces/shop/pods"),
            is_added
        );
    }
}

#[test]
fn each_get_overrides_the_defaults_of_kuberc() {
    let cluster = StandIn::of("fixtures/captures/1.23.0-secret-missing-late/dump.yaml");
    cluster.run(&["why"]);
    let calls = cluster.calls();
    assert!(calls.contains(" secrets "));
    for call in calls.lines().filter(|call| call.starts_with("get")) {
        assert!(
            ["--sort-by= ", "--show-kind=false", "--output= "]
                .iter()
                .all(|flag| call.contains(flag)),
            "{call}"
        );
    }
}

#[test]
fn a_refusal_of_a_kind_that_is_not_installed_is_no_refusal() {
    let cluster = with_cases(&[("*/inferenceservices*", FORBIDDEN)]);
    let run = cluster.run(&["why"]);
    run.assert(0, &["healthy"]);
    assert!(!format!("{run:?}").contains("inferenceservices"), "{run:?}");
    let installed =
        with_cases(&[("*/inferenceservices*", FORBIDDEN), ("*kserve.io/v1beta1", "echo {}; exit")]);
    installed.run(&["why"]).assert(0, &["may not list the inferenceservices"]);
}

#[test]
fn in_a_pod_no_right_is_needed_in_its_own_namespace() {
    let no_context = "echo 'error: current-context must exist in order to minify' >&2; exit 1";
    let cluster = with_cases(&[
        (r#"*"config view"*"#, no_context),
        (r#"*"serviceaccount default"*"#, FORBIDDEN),
    ]);
    cluster.run(&["why", "-n", "shop"]).assert(0, &["healthy  shop/cart"]);
    assert!(!cluster.calls().contains("serviceaccount default"));
    cluster.run(&["why"]).assert(0, &["healthy  shop/cart"]);
}

#[test]
fn a_flood_on_standard_error_hides_neither_an_answer_nor_an_error() {
    let flood = "yes 'Warning: this is deprecated' | head -n 9000 >&2";
    with_cases(&[("*shop/pods*", flood)]).run(&["why"]).assert(0, &["2 pods are ready"]);
    with_cases(&[("*shop/pods*", &format!("{flood}; {FORBIDDEN}"))])
        .run(&["why"])
        .assert(3, &["may not list the pods"]);
}

#[test]
fn a_page_token_that_repeats_is_an_error() {
    let same_page = r#"echo '{"metadata":{"continue":"a"},"items":[]}'; exit"#;
    with_cases(&[("*shop/pods*", same_page)]).run(&["why"]).assert(2, &["never end"]);
}

#[test]
fn a_service_is_found_by_each_name_that_people_have_at_hand() {
    let cluster = with_cases(&[(r#"*"config view"*"#, "printf 'default,,'; exit")]);
    let in_shop =
        ["ksvc/cart", "service.serving.knative.dev/cart", "cart-00001", "revision/cart-00001"];
    for name in in_shop {
        cluster.run(&["why", name, "-n", "shop"]).assert(0, &["healthy  shop/cart"]);
    }
    for name in
        ["shop/cart", "shop/ksvc/cart", "http://cart.shop.example.com/orders?id=1", "cart.shop.svc"]
    {
        cluster.run(&["why", name]).assert(0, &["healthy  shop/cart"]);
    }
    cluster.run(&["wait", "shop/cart-00001"]).assert(0, &["healthy  shop/cart"]);
    cluster.run(&["why", "shop/cart", "-n", "mail"]).assert(2, &["must agree on one namespace"]);
}

#[test]
fn an_absent_service_is_looked_for_elsewhere_and_a_dead_webhook_is_named() {
    let cluster = StandIn::of(HEALTHY);
    let in_shop =
        read(cluster.0.path().join("_apis_serving.knative.dev_v1_namespaces_shop_services"));
    cluster.write("/apis/serving.knative.dev/v1/services", &in_shop);
    let labels = json!({"app.kubernetes.io/name": "knative-serving", "app.kubernetes.io/component": "webhook"});
    let webhook = json!({
        "apiVersion": "apps/v1", "kind": "Deployment", "status": {"replicas": 1},
        "metadata": {"name": "webhook", "namespace": "knative-serving", "labels": labels},
    });
    let list = json!({"kind": "List", "metadata": {}, "items": [webhook]});
    cluster.write("/apis/apps/v1/namespaces/knative-serving/deployments", &list.to_string());
    cluster
        .run(&["why", "cart", "-n", "mail"])
        .assert(2, &["one of that name in shop", "Knative's webhook"]);
}
