//! The commands that ask a cluster, with a stand-in for kubectl.

use std::time::Duration;

use super::stand_in::{KUBECTL, StandIn};
use super::*;

#[test]
fn why_only_reads_and_its_help_reaches_the_same_cluster() {
    let cluster = StandIn::of(DEGRADED);
    let run = cluster.run(&["why", "cart", "--context", "prod 1", "-v"]);
    run.assert(1, &["degraded  shop/cart", "--context 'prod 1'", "+ "]);
    assert!(!run.stdout.contains("| kdiag explain"), "{run:?}");
    for call in cluster.calls().lines() {
        assert!(
            call.starts_with("GET ") || call.starts_with("kubectl --context=prod 1 "),
            "{call}"
        );
        assert!(!call.contains("/secrets"), "{call}");
    }
}

#[test]
fn a_capture_gives_the_same_verdict_and_masks_the_log_that_it_keeps() {
    let cluster = StandIn::of("fixtures/captures/1.23.0-crash-early/dump.yaml");
    let cluster =
        cluster.with("container=user-container", "echo 'fatal: password=hunter2x is wrong'; exit");
    let why = cluster.run(&["why", "-o", "json", "--save", "kept.yaml"]).json();
    let kept = read(cluster.0.path().join("kept.yaml"));
    assert!(kept.contains("fatal: password=REDACTED"), "{kept}");
    assert_eq!(why["services"][0]["cause"]["evidence"][0]["file"], "kept.yaml");
    let strict = cluster.run(&["capture", "--strict"]).stdout;
    assert!(!strict.contains("fatal") && !strict.contains("DATABASE_URL is not"), "{strict}");
    for capture in [kept, strict] {
        let later = piped(&["explain", "-o", "json"], &capture).json();
        assert_eq!(later["services"][0]["cause"]["code"], "container-crashed");
        assert_eq!(later["missing"], json!([]));
    }
}

#[test]
fn a_panic_is_named_however_many_stacks_follow_it() {
    let frame = "goroutine 7 [select]:\npanic({0x6a, 0x7b})\nmain.work()\n\t/app/main.go:9 +0x1d\n";
    let cluster = StandIn::of("fixtures/captures/1.23.0-crash-early/dump.yaml");
    cluster.write("log", &format!("panic: the ledger is locked\n\n{}", frame.repeat(50)));
    let capture = cluster.with("container=user-container", "cat log; exit").run(&["capture"]);
    capture.assert(0, &["panic: the ledger is locked"]);
}

#[test]
fn a_long_list_is_read_page_by_page() {
    let first = r#"echo '{"metadata":{"continue":"a+b"},"items":[]}'; exit"#;
    let cluster = StandIn::of(HEALTHY);
    cluster.write("hook", &format!("case \"$*\" in *shop/pods?limit=1500) {first} ;; esac"));
    cluster.run(&["why"]).assert(0, &["2 pods are ready"]);
    assert!(cluster.calls().contains("&continue=a%2Bb"));
}

#[test]
fn each_bad_condition_is_named() {
    let refusals = [
        ("GET", "refuse 500 'dial tcp 192.0.2.1:6443: i/o timeout'", "cannot be reached"),
        ("GET", "refuse 401", "log in again"),
        ("GET", "refuse 500 'dial tcp 127.0.0.1:8080: refused'", "not set up for a cluster"),
        ("knative.dev", "refuse 404", "neither Knative Serving nor KServe is installed"),
        ("GET", "refuse 403", "the role `view`"),
        ("GET", "refuse 302", "check the server's URL"),
    ];
    for (pattern, script, phrase) in refusals {
        StandIn::of(HEALTHY).with(pattern, script).run(&["why"]).assert(2, &[phrase]);
    }
    let cut = r#"printf '{"metadata":{},"items":['"#;
    let endings = [
        ("refuse cut".into(), "is cut short"),
        (format!("{cut}; exit"), "is cut short"),
        ("refuse hang".into(), "has not answered within"),
    ];
    for (script, phrase) in endings {
        let cluster = StandIn::of(HEALTHY).with("shop/pods", &script);
        cluster.run(&["why", "--request-timeout", "3s", "--save", "kept"]).assert(2, &[phrase]);
        assert!(!cluster.0.path().join("kept").exists());
    }
    let cluster = StandIn::of(HEALTHY);
    cluster.run(&["why", "--kubectl", "no-such-kubectl"]).assert(2, &["is not on the PATH"]);
    cluster.run(&["why", "crat"]).assert(2, &["the nearest is `cart`"]);
    cluster.run(&["why", "--", "--all"]).assert(2, &["no service `--all`"]);
    cluster.run(&["wait", "--timeout", "0", "--", "--all"]).assert(4, &["no service `--all`"]);
    assert!(!cluster.calls().contains("--all&") && !cluster.calls().contains("--all "));
}

#[test]
fn a_forbidden_platform_is_unchecked_and_forbidden_pods_are_unknown() {
    let report =
        StandIn::of(HEALTHY).refusing("knative-serving", 403).run(&["why", "-ojson"]).json();
    assert_eq!(report["services"][0]["state"], "healthy");
    let unchecked = json!(["gateway", "network", "next-pod", "requests"]);
    assert_eq!(report["services"][0]["unchecked"], unchecked);
    let run = StandIn::of(HEALTHY).refusing("shop/pods", 403).run(&["why"]);
    run.assert(3, &["may not list the pods in shop"]);
}

#[test]
fn a_signal_leaves_no_child_and_the_gate_still_reports() {
    for (args, code, phrase) in
        [(&["why"][..], 130, "interrupted"), (&["wait", "cart", "-ojunit"], 3, r#"errors="1""#)]
    {
        let cluster = StandIn::of(HEALTHY).with("shop/events", "touch asked; refuse hang");
        let child =
            cluster.command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let pid = cluster.0.path().join("proxy");
        eventually(|| cluster.0.path().join("asked").exists());
        assert!(signal(if code == 3 { "USR1" } else { "INT" }, &child.id().to_string()));
        Run::from(child.wait_with_output().unwrap()).assert(code, &[phrase]);
        eventually(|| {
            let pid = read(&pid).trim().to_owned();
            let is_zombie =
                fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|it| it.contains(") Z"));
            is_zombie || !signal("0", &pid)
        });
    }
}

fn signal(name: &str, pid: &str) -> bool {
    Command::new("sh")
        .args(["-c", r#"kill -"$0" "$1""#, name, pid])
        .output()
        .unwrap()
        .status
        .success()
}

fn eventually(holds: impl Fn() -> bool) {
    let mut attempts = (0..1200).inspect(|_| std::thread::sleep(Duration::from_millis(25)));
    assert!(attempts.any(|_| holds()));
}

#[test]
fn a_failed_poll_is_tried_again() {
    let thrice = "for n in 1 2 3; do if mkdir $n 2>/dev/null; then refuse 500; fi; done";
    let run = StandIn::of(HEALTHY).with("shop/revisions", thrice).run(&["wait", "cart"]);
    run.assert(0, &["a poll has failed, and is tried again", "healthy"]);
}

#[test]
fn each_poll_reads_everything_but_other_services() {
    let cluster = StandIn::of(DEGRADED);
    cluster.run(&["wait", "cart", "--timeout", "5s"]).assert(4, &["timed out"]);
    let calls = cluster.calls();
    let times = |part| calls.lines().filter(|call| call.contains(part)).count();
    assert!(times("shop/pods?") > 1 && times("shop/events") == times("shop/pods?"), "{calls}");
    assert_eq!(times("shop/pods?"), times("shop/pods?limit=1500&labelSelector"), "{calls}");
}

#[test]
fn the_proxy_of_a_revision_without_a_route_is_not_asked_for_its_log() {
    let cluster = StandIn::of("fixtures/cases/clusters/mended/dump.yaml");
    cluster.run(&["why", "cart"]);
    let calls = cluster.calls();
    let logs: Vec<_> =
        calls.lines().filter(|call| call.contains("container=queue-proxy")).collect();
    assert!(matches!(logs[..], [only] if only.contains("00002")), "{calls}");
}

#[test]
fn the_plugin_takes_a_bare_name_and_completes_its_flags() {
    let cluster = StandIn::of(HEALTHY);
    let run = |name: &str, args: &[&str]| {
        let link = cluster.0.path().join(name);
        _ = std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_kdiag"), &link);
        let mut command = Command::new(link);
        Run::from(
            command
                .args(args)
                .env("KUBECTL", KUBECTL)
                .env("STAND_IN", cluster.0.path())
                .output()
                .unwrap(),
        )
    };
    for args in [&["cart", "-n", "shop"][..], &["shop/cart"], &["-n", "shop"], &[]] {
        run("kubectl-kdiag", args).assert(0, &["healthy  shop/cart"]);
    }
    run("kubectl-kdiag", &[FAILED]).assert(1, &["failed"]);
    assert_eq!(run("kubectl_complete-kdiag", &["why", "--fail"]).stdout, "--fail-on\n:4\n");
}
