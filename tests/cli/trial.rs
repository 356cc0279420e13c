//! `--try`, with stand-ins for kubectl and curl.

use super::stand_in::StandIn;
use super::*;

const RUNNING: &str = "fixtures/incidents/config-gone-running/dump.yaml";

fn head(status: u32) -> String {
    format!("HTTP/1.1 {status} X\r\nx-envoy-upstream-service-time: 1\r\n\r\n")
}

fn run(cluster: &StandIn, args: &[&str]) -> Run {
    let path = format!("{}/tests/cli/curl:/usr/bin:/bin", env!("CARGO_MANIFEST_DIR"));
    cluster.command(args).env("PATH", path).output().unwrap().into()
}

fn file(cluster: &StandIn, name: &str) -> String {
    fs::read_to_string(cluster.0.path().join(name)).unwrap_or_default()
}

/// A cluster in which the URL, the gateway and the pod give these statuses. 0 is no connection.
fn answering(fixture: &str, statuses: [u32; 3]) -> StandIn {
    let cluster = StandIn::of(fixture);
    for (step, status) in ["url", "gateway", "pod"].into_iter().zip(statuses) {
        cluster.write(step, &if status == 0 { String::new() } else { head(status) });
    }
    cluster
}

fn replacing(cluster: StandIn, from: &str, to: &str) -> StandIn {
    for list in fs::read_dir(cluster.0.path()).unwrap().flatten() {
        let name = list.file_name().into_string().unwrap();
        if name.starts_with("_api") {
            cluster.write(&name, &file(&cluster, &name).replace(from, to));
        }
    }
    cluster
}

fn without_forwards(cluster: StandIn) -> StandIn {
    cluster.with("port-forward", "echo 'error: pods is forbidden: User ci' >&2; exit 1")
}

#[test]
fn the_steps_settle_the_state_and_the_gate() {
    #[rustfmt::skip]
    let table = [
        // The statuses, the steps that are taken, the exit codes without a path and with one.
        ([200, 0, 0],     1, [0, 0], "got 200"),
        ([500, 0, 0],     1, [1, 1], "--try got 500"),
        ([405, 0, 0],     1, [0, 1], "got 405"),
        ([404, 404, 404], 3, [0, 1], "got 404"),
        ([302, 302, 302], 3, [0, 0], "got 302"),
        ([401, 401, 401], 3, [0, 1], "got 401"),
        ([302, 302, 200], 3, [0, 0], "a login on the way"),
        ([302, 302, 500], 3, [1, 1], "asked the pod, and got 500"),
        ([302, 200, 0],   2, [0, 0], "got 200"),
        ([503, 503, 200], 3, [1, 1], "between the gateway and the pod"),
        ([404, 404, 200], 3, [1, 1], "between the gateway and the pod"),
        ([0, 200, 0],     2, [0, 0], "the program answers, but its URL does not work"),
        ([0, 500, 0],     2, [1, 1], "--try got 500"),
    ];
    for (statuses, steps, exits, words) in table {
        for (flag, exit) in ["--try", "--try=/orders"].into_iter().zip(exits) {
            let cluster = answering(RUNNING, statuses);
            run(&cluster, &["why", "cart", flag, "--save=capture"]).assert(exit, &[words]);
            assert_eq!(
                file(&cluster, "curl-arguments").matches("--disable").count(),
                steps,
                "{statuses:?}"
            );
            run(&cluster, &["explain", "capture"]).assert(exit, &[words]);
            run(&cluster, &["wait", "cart", "--grace=0", flag]).assert(exit, &[words]);
        }
    }
}

#[test]
fn a_login_leaves_the_way_unchecked_and_needs_the_pod() {
    let cluster = answering(RUNNING, [403, 403, 200]);
    let report = run(&cluster, &["why", "cart", "--try", "-ojson"]).json();
    assert!(report["services"][0]["unchecked"].as_array().unwrap().contains(&json!("network")));
    assert_eq!(report["services"][0]["tried"][2]["status"], 200);
    let cluster = without_forwards(cluster);
    run(&cluster, &["why", "cart", "--try"])
        .assert(3, &["may not create pods/portforward in shop"]);
    run(&cluster, &["wait", "cart", "--grace=0", "--try"]).assert(3, &["got 403"]);
}

#[test]
fn a_request_that_hangs_leaves_time_for_the_next_step() {
    let cluster = answering(RUNNING, [0, 0, 200]);
    cluster.write("gateway.hangs", "");
    run(&cluster, &["why", "cart", "--try", "--try-timeout=8s"])
        .assert(1, &["between the gateway and the pod", "got no answer"]);
}

#[test]
fn a_forward_that_dies_is_left_out() {
    let dies =
        "echo 'Forwarding from 127.0.0.1:41999 -> 1'; echo 'error: lost connection' >&2; exit 1";
    let cluster = answering(RUNNING, [302, 302, 0]).with("port-forward*pod/", dies);
    run(&cluster, &["why", "cart", "--try"]).assert(3, &["has ended: error: lost connection"]);
}

#[test]
fn a_canary_is_asked_itself() {
    let canary = "fixtures/captures/1.23.0-broken-canary-before/dump.yaml";
    run(&answering(canary, [200, 0, 0]), &["wait", "cart", "--try"]).assert(0, &["canary-cart"]);
    let untagged =
        |statuses| replacing(answering(canary, statuses), r#""url":"http://canary-"#, r#""was":""#);
    let cluster = untagged([200, 0, 500]);
    run(&cluster, &["wait", "cart", "--grace=0", "--try"]).assert(1, &["cart-00001=100"]);
    let cluster = without_forwards(cluster);
    run(&cluster, &["wait", "cart", "--grace=0", "--try"]).assert(3, &["could be asked"]);
    let cluster = untagged([500, 0, 200]);
    run(&cluster, &["wait", "cart", "--grace=0", "--try"]).assert(0, &["got 200"]);
    assert!(!run(&cluster, &["why", "cart", "--try"]).stdout.contains("cart-00001=100"));
}

#[test]
fn nothing_is_sent_without_the_flag() {
    let cluster = StandIn::of(RUNNING);
    assert_eq!(run(&cluster, &["why", "cart"]).code, 0);
    assert_eq!(file(&cluster, "curl-arguments"), "");
}

#[test]
fn the_path_and_the_headers_reach_only_the_input_of_curl() {
    let cluster = answering(RUNNING, [500; 3]);
    cluster.write("headers", "\u{feff}X-Team: marmalade-7\r\n\r\n");
    let cluster = cluster.with("/log?", "echo 'error: no user for quince-tart at orders-91'; exit");
    let flags = ["--try=/orders-91?x=\"1", "--header=X-Key: quince-tart", "--header=@headers"];
    let run = run(&cluster, &[&["why", "cart", "-v", "--save=capture"], &flags[..]].concat());
    run.assert(1, &["no user for"]);
    let elsewhere =
        [run.stdout, run.stderr, file(&cluster, "capture"), file(&cluster, "curl-arguments")];
    for private in ["orders-91", "quince-tart", "marmalade-7"] {
        assert!(file(&cluster, "curl-input").contains(private), "{private}");
        assert!(!elsewhere.concat().contains(private), "{private}");
    }
}

#[test]
fn a_real_host_must_lead_to_the_gateway_unless_the_users_proxy_refuses() {
    let cluster = replacing(answering(RUNNING, [0, 200, 0]), "example.com", "example.org");
    cluster.write("url", "\nfigures 0.000000 000\n");
    cluster.write("url.error", "curl: (28) a new wording");
    run(&cluster, &["why", "cart", "--try"]).assert(1, &["nothing takes a connection"]);
    cluster.write("url", "\nfigures 0.001 403\n");
    run(&cluster, &["why", "cart", "--try"]).assert(0, &["your own proxy"]);
    cluster.write("url", "HTTP/1.1 407 X\r\n\r\n");
    run(&cluster, &["why", "cart", "--try"]).assert(0, &["your own proxy"]);
    run(&without_forwards(cluster), &["why", "cart", "--try"]).assert(3, &["pods/portforward"]);
}

#[test]
fn what_cannot_be_sent_gets_a_clear_message() {
    let cluster = StandIn::of(RUNNING);
    run(&cluster, &["why", "--try", "cart"]).assert(2, &["must start with `/`"]);
    run(&cluster, &["why", "cart", "--try", "--header=nothing"]).assert(2, &["NAME: VALUE"]);
    let list = "_apis_serving.knative.dev_v1_namespaces_shop_services";
    cluster.write(list, &file(&cluster, list).replace("http://", "file://"));
    run(&cluster, &["why", "cart", "--try"]).assert(2, &["only a plain http or https URL"]);
    assert_eq!(file(&cluster, "curl-arguments"), "");
}
