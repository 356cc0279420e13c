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

#[test]
fn the_status_settles_the_state_and_the_gate() {
    for (status, of_why, of_wait) in
        [(200, 0, 0), (302, 0, 0), (404, 1, 1), (500, 1, 1), (401, 3, 3)]
    {
        let cluster = StandIn::of(RUNNING);
        cluster.write("response", &head(status));
        let got = format!("got {status}");
        run(&cluster, &["why", "cart", "--try"]).assert(of_why, &[&got]);
        run(&cluster, &["wait", "cart", "--grace=0", "--try"]).assert(of_wait, &[&got]);
    }
}

#[test]
fn nothing_is_sent_without_the_flag() {
    let cluster = StandIn::of(RUNNING);
    assert_eq!(run(&cluster, &["why", "cart"]).code, 0);
    assert_eq!(file(&cluster, "curl-arguments"), "");
}

#[test]
fn the_path_and_the_headers_reach_only_the_input_of_curl() {
    let cluster = StandIn::of(RUNNING);
    cluster.write("response", &head(500));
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
fn a_url_that_reaches_no_gateway_is_told_from_a_broken_service() {
    let cluster = StandIn::of(RUNNING);
    cluster.write("forwarded", &head(200));
    run(&cluster, &["why", "cart", "--try"]).assert(0, &["the service works", "port forward"]);
    cluster.write("forwarded", &head(500));
    run(&cluster, &["why", "cart", "--try"]).assert(1, &["--try got 500"]);
    let cluster =
        cluster.with("port-forward", "echo 'error: pods is forbidden: User ci' >&2; exit 1");
    run(&cluster, &["why", "cart", "--try"]).assert(3, &["pods/portforward"]);
}

#[test]
fn what_cannot_be_sent_gets_a_clear_message() {
    let cluster = StandIn::of(RUNNING);
    run(&cluster, &["why", "--try", "cart"]).assert(2, &["must start with `/`"]);
    run(&cluster, &["why", "cart", "--try", "--header=nothing"]).assert(2, &["NAME: VALUE"]);
    let list = "_apis_serving.knative.dev_v1_namespaces_shop_services";
    cluster.write(list, &file(&cluster, list).replace("http://", "file://"));
    run(&cluster, &["why", "cart", "--try"]).assert(2, &["only an http or https host"]);
    assert_eq!(file(&cluster, "curl-arguments"), "");
}
