//! Logs and responses beside a dump.

use super::*;

const CRASHED: &str = "fixtures/captures/1.23.0-crash-early/dump.yaml";

fn host() -> String {
    let ksvc = items(HEALTHY).into_iter().find(|it| it["status"]["url"].is_string()).unwrap();
    ["name", "namespace"].map(|key| ksvc["metadata"][key].as_str().unwrap()).join(".")
        + ".example.com"
}

fn with_dump(command: &str, dump: &str, text: &str) -> Run {
    piped(&[command, "--at", "dump"], &(read(dump) + text))
}

#[test]
fn an_access_log_counts_in_each_format_and_leaves_no_path_behind() {
    let (host, time) = (host(), "2027-01-05T08:00:01.000Z");
    let lines = [
        format!(r#"[{time}] "GET /u?t=zq7 HTTP/1.1" 503 UF 0 91 1 - "-" "curl" "id" "{host}:80" "-""#),
        format!(r#"[pod/gw/envoy] {time} [{time}] "GET /u?t=zq7 HTTP/2" 503 UF reset - "-" 0 9 1 - "-" "curl" "id" "{host}" "-" outbound|80"#),
        json!({"authority": host, "path": "/u?t=zq7", "response_code": 503, "response_flags": "UF", "start_time": time}).to_string(),
    ];
    for line in lines {
        let log =
            ["a", "b", "c"].map(|id| line.replace("\"id\"", &format!("\"{id}\"")) + "\n").concat();
        with_dump("explain", HEALTHY, &log).assert(1, &["requests-failing", "3 of 3 requests"]);
        with_dump("timeline", HEALTHY, &log).assert(0, &["a request for"]);
        assert!(!with_dump("redact", HEALTHY, &log).stdout.contains("zq7"));
        with_dump(
            "explain",
            HEALTHY,
            &log.replace("curl", "Knative-Ingress-Probe").replace("/u", "kube-probe/"),
        )
        .assert(0, &["healthy"]);
    }
}

#[test]
fn a_response_says_which_hop_has_answered() {
    let responses = [
        ("HTTP/1.1 404 Not Found\nserver: envoy\n\n", 1, "has no route"),
        (
            "HTTP/1.1 404 Not Found\nserver: envoy\nx-envoy-upstream-service-time: 1\n\n",
            3,
            "got 404",
        ),
        ("< HTTP/2 503\n< server: istio-envoy\n<\nno healthy upstream\n", 1, "neither a pod"),
        ("upstream request timeout\n", 1, "does not answer"),
        ("activator request timeout\n", 1, "timeoutSeconds"),
        ("HTTP/1.1 404 Not Found\nServer: nginx\n\n", 3, "not Envoy"),
        (
            "curl: (7) Failed to connect to it\n$ curl -i HOST\nHTTP/1.1 200 OK\n\nok\n",
            0,
            "healthy",
        ),
    ];
    for (response, code, phrase) in responses {
        let run = with_dump(
            "explain",
            HEALTHY,
            &format!("$ curl -i HOST\n{response}").replace("HOST", &host()),
        );
        assert!(run.code == code && says(&run.stdout, phrase), "{response}: {run:?}");
    }
    let unrelated =
        "$ curl https://example.org/install.sh\ncurl: (6) Could not resolve host: example.org\n";
    with_dump("explain", HEALTHY, unrelated).assert(0, &["healthy"]);
}

#[test]
fn a_log_below_its_command_gives_a_crash_its_message() {
    let table = "NAME                                    READY   STATUS             RESTARTS   AGE
cart-00001-deployment-675d6cdb8b-k8q8b  0/2     CrashLoopBackOff   4          3m
$ kubectl -n shop logs cart-00001-deployment-675d6cdb8b-k8q8b -c user-container
starting
error: no key at /tls/key.pem, token=ghp_0000000000000000example
$ echo done
";
    let run = piped(&["explain"], table);
    assert!(says(&run.stdout, "no key at /tls/key.pem, token=REDACTED"), "{run:?}");
}

#[test]
fn a_line_about_another_service_changes_nothing() {
    let line = r#"{"logger":"controller","message":"Reconcile error","knative.dev/key":"x/y","error":"y is forbidden: User \"c\" cannot get"}"#;
    assert_eq!(
        with_dump("explain", CRASHED, line).stdout,
        with_dump("explain", CRASHED, "").stdout
    );
}

#[test]
fn a_refusal_or_a_line_alone_is_explained_in_each_form() {
    let denied =
        r#"admission webhook "validation.webhook.serving.knative.dev" denied the request:"#;
    let pastes = [
        (
            format!(
                "$ kn service create cart\nError: {denied} must not set the field(s): \
            spec.template.spec.tolerations"
            ),
            "failed  cart",
        ),
        (
            format!(
                "deploy error: {denied} Persistent volume claim support is \
            disabled"
            ),
            "podspec-persistent-volume-claim",
        ),
        (
            format!(
                "{:#}",
                json!({"logger": "activator", "message": "Failed probing \
            pods", "knative.dev/key": "shop/cart-00001"})
            ),
            "network-blocked",
        ),
        (
            "E0304 10:15:17.935700 1 reflector.go:150] knative.dev/pkg: Failed to watch \
            *v1.Gateway: the server could not find the requested resource"
                .into(),
            "is not \
            installed",
        ),
    ];
    for (paste, phrase) in pastes {
        let run = piped(&["explain"], &paste);
        assert!(run.code == 1 && says(&run.stdout, phrase), "{run:?}");
    }
}

#[test]
fn a_pasted_log_finds_its_revision_by_name_or_says_that_it_is_not_used() {
    let table = "NAME CONFIG NAME GENERATION READY REASON\ncart-00001 cart 1 False ExitCode1\n";
    let with_log_of =
        |pod| piped(&[], &format!("{table}$ kubectl logs {pod}\npanic: no database\n"));
    let own = with_log_of("cart-00001-deployment-5d8f7-x2x4k");
    own.assert(1, &["exit code 1: panic: no database"]);
    assert!(!format!("{own:?}").contains("not used"));
    let other = format!("{:?}", with_log_of("till-00001-deployment-5d8f7-x2x4k"));
    assert!(other.contains("this log is not used") && !other.contains("no database"), "{other}");
}

#[test]
fn a_pasted_log_is_not_given_to_one_of_two_revisions_of_its_name() {
    let table = "NAMESPACE NAME CONFIG NAME GENERATION READY REASON\n\
                 shop cart-00001 cart 1 False ExitCode1\ntest cart-00001 cart 1 False ExitCode1\n";
    let with_log = |flags| {
        let command = format!("$ kubectl logs cart-00001-deployment-5d8f7-x2x4k{flags}");
        format!("{:?}", piped(&[], &format!("{table}{command}\npanic: no database\n")))
    };
    let unclear = with_log("");
    assert!(
        unclear.contains("this log is not used") && !unclear.contains("no database"),
        "{unclear}"
    );
    assert!(with_log(" -n shop").contains("no database"));
}
