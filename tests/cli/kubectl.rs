//! The ways in which kubectl is set up, and the names that people give, with a stand-in for it.

use super::stand_in::StandIn;
use super::*;

const FORBIDDEN: &str = r#"echo 'Error from server (Forbidden): x is forbidden: User "a" cannot get resource "serviceaccounts" in API group "" in the namespace "shop"' >&2; exit 1"#;

fn with_cases(cases: &[(&str, &str)]) -> StandIn {
    let cluster = StandIn::of(HEALTHY);
    let cases: String =
        cases.iter().map(|(pattern, script)| format!("{pattern}) {script} ;;\n")).collect();
    cluster.write("hook", &format!("case \"$*\" in\n{cases}esac"));
    cluster
}

const WITH_PLUGIN: (&str, &str) =
    (r#"*"config view"*"#, "printf 'shop,client.authentication.k8s.io/v1,prod'; exit");

fn times(cluster: &StandIn, part: &str) -> usize {
    cluster.calls().lines().filter(|call| call.contains(part)).count()
}

#[test]
fn one_proxy_that_refuses_writes_serves_the_run_from_a_private_folder() {
    let (cluster, scratch) = (StandIn::of(HEALTHY), tempfile::tempdir().unwrap());
    for parent in [scratch.path(), Path::new("/nonexistent")] {
        let run = cluster.command(&["why"]).env("TMPDIR", parent).output().unwrap();
        Run::from(run).assert(0, &["healthy"]);
        assert!(read(cluster.0.path().join("folder")).starts_with("drwx------"));
    }
    assert_eq!((times(&cluster, "kubectl "), times(&cluster, "--reject-methods=^[^G]")), (4, 2));
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
}

#[test]
fn a_login_that_fails_is_tried_once_and_its_error_is_masked() {
    let failing = "refuse 500 'getting credentials: refresh_token=a1b2c3d4e5 has expired'";
    let cluster = with_cases(&[WITH_PLUGIN, ("GET*", failing)]);
    cluster.run(&["wait", "cart"]).assert(2, &["log in again", "REDACTED has expired"]);
    assert_eq!(times(&cluster, "GET "), 1);
}

#[test]
fn a_plugins_prompt_is_passed_on_and_kubectls_log_is_not() {
    let prompt = "(until [ -f asked ]; do sleep 0.05; done; \
        printf 'E0105 08:00:00.1 noise\\nenter ABCD: ' >&2; touch told) &";
    let slowly = "touch asked; until [ -f told ]; do sleep 0.05; done";
    let cases = [WITH_PLUGIN, ("proxy*", &format!("{prompt} :")), ("*/version", slowly)];
    let run = with_cases(&cases).run(&["why"]);
    assert_eq!((run.code, &*run.stderr), (0, "enter ABCD: "));
}

#[test]
fn a_401_is_tried_once_more() {
    let once = "if mkdir once 2>/dev/null; then refuse 401; fi";
    with_cases(&[("*shop/pods*", once)]).run(&["why"]).assert(0, &["2 pods are ready"]);
    let cluster = with_cases(&[("*shop/pods*", "refuse 401")]);
    cluster.run(&["why"]).assert(2, &["log in again"]);
    assert_eq!(times(&cluster, "shop/pods?"), 2);
}

#[test]
fn a_429_is_named_and_its_pause_is_kept() {
    let cluster = with_cases(&[("*shop/pods*", "refuse 429 '' 'Retry-After: 600'")]);
    let run = cluster.run(&["why"]);
    run.assert(2, &["throttles this user"]);
    assert!(!run.stderr.contains("network") && times(&cluster, "shop/pods?") == 1, "{run:?}");
    let once = "if mkdir once 2>/dev/null; then refuse 429 '' 'Retry-After: 1'; fi";
    with_cases(&[("*shop/pods*", once)]).run(&["why"]).assert(0, &["2 pods are ready"]);
}

#[test]
fn the_clock_is_the_api_servers() {
    let dated = r#"printf '200\nDate: Mon, 05 Jan 2032 08:00:00 GMT' >&2"#;
    let cluster = with_cases(&[(
        "GET*",
        &format!("[ -f \"$(echo \"${{2%%\\?*}}\" | tr / _)\" ] && {dated}"),
    )]);
    let report = cluster.run(&["why", "-ojson"]).json();
    assert!(report["asOf"].as_str().unwrap().starts_with("2032-01-05T08:0"), "{report}");
}

#[test]
fn a_proxy_that_cannot_start_or_that_dies_ends_the_run_with_what_it_said() {
    let old = with_cases(&[("proxy*", "echo 'unknown command \"proxy\"' >&2; exit 1")]);
    old.run(&["why"]).assert(2, &["proxy` could not start", "unknown command"]);
    let dying = with_cases(&[("*shop/pods*", "kill -9 $(cat proxy); refuse cut")]);
    dying.run(&["why"]).assert(2, &["proxy` has stopped"]);
}

#[test]
fn a_secret_is_asked_for_only_as_a_table_without_its_object() {
    let cluster = StandIn::of("fixtures/captures/1.23.0-secret-missing-late/dump.yaml");
    cluster.run(&["why"]);
    let as_table = "?includeObject=None application/json;as=Table;v=v1;g=meta.k8s.io";
    assert_eq!((times(&cluster, "/secrets"), times(&cluster, as_table)), (1, 1));
}

#[test]
fn a_refusal_of_a_kind_that_is_not_installed_is_no_refusal() {
    let cluster = with_cases(&[("*/inferenceservices*", "refuse 403")]);
    let run = cluster.run(&["why"]);
    run.assert(0, &["healthy"]);
    assert!(!format!("{run:?}").contains("inferenceservices"), "{run:?}");
    let installed = with_cases(&[
        ("*/inferenceservices*", "refuse 403"),
        ("*kserve.io/v1beta1", "echo {}; exit"),
    ]);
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
