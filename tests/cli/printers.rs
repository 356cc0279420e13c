//! Each branch of kubectl's and kn's printers that bears on a verdict.

use super::*;

/// The kind, name, state and cause of each entry.
#[track_caller]
fn verdicts(text: &str) -> Vec<String> {
    let run = piped(&["-o", "json", "--at", "dump"], text);
    let report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
    let entry = |it: &Value| {
        let parts = [&it["kind"], &it["name"], &it["state"], &it["cause"]["code"]];
        parts.iter().filter_map(|part| part.as_str()).collect::<Vec<_>>().join(" ")
    };
    report["services"].as_array().unwrap().iter().map(entry).collect()
}

fn described_by_kn(name: &str, body: &str, rows: &[&str]) -> String {
    let rows: String = rows.iter().map(|row| format!("  {row}\n")).collect();
    format!(
        "Name:       {name}\nNamespace:  shop\nAge:        9m\n{body}\n\nConditions:  \n  \
         OK TYPE  AGE REASON\n{rows}"
    )
}

#[test]
fn what_kn_describes_of_eventing_is_no_service() {
    for (body, row) in [
        ("\nAddress:\n  URL:  http://broker.example/shop", "++ Addressable  9m"),
        ("Broker:  default\n\nSink:\n  Name:  cart", "++ BrokerReady  9m"),
        ("Image:  r.example/feed\n\nSink:\n  Name:  cart", "++ SinkBindingReady  9m"),
    ] {
        let text = described_by_kn("feed", body, &["++ Ready  9m", "++ IngressReady  9m", row]);
        piped(&[], &text).assert(2, &["nothing to explain"]);
    }
}

#[test]
fn kn_describes_routes_and_domains_too() {
    let rows = ["!! Ready  9m DomainAlreadyClaimed", "!! DomainClaimed  9m DomainAlreadyClaimed"];
    let domain = described_by_kn("shop.example.org", "\nURL:  http://shop.example.org", &rows);
    assert_eq!(verdicts(&domain), ["DomainMapping shop.example.org failed domain-not-ready"]);
    let rows = ["!! Ready  9m RevisionMissing", "!! AllTrafficAssigned  9m RevisionMissing"];
    let route = described_by_kn("cart", "Service:  cart\n\nTraffic Targets:", &rows);
    piped(&[], &route).assert(1, &["--> Route/cart"]);
}

#[test]
fn kns_count_of_replicas_counts() {
    for (count, verdict) in [("1/1", "healthy"), ("0/0", "healthy"), ("0/1", "unknown")] {
        let body = format!(
            "\nRevisions:\n  100%  @latest (cart-00001) [1] (9m)\n        Image:     \
             r.example/cart\n        Replicas:  {count}"
        );
        let rows = ["++ Ready  9m", "++ ConfigurationsReady  9m", "++ RoutesReady  9m"];
        let text = described_by_kn("cart", &body, &rows);
        assert_eq!(verdicts(&text), [format!("Service cart {verdict}")]);
    }
}

#[test]
fn kns_verbose_message_is_read_over_all_its_lines_and_without_an_age() {
    let body =
        "\nRevisions:\n     !  cart-00001 (latest created) [1] (9m)\n        Error:  ExitCode1";
    let rows = [
        "!! Ready                   RevisionMissing (Configuration \"cart\" does not have any \
         ready Revision.)",
        "!! ConfigurationsReady     RevisionFailed (Revision \"cart-00001\" failed with message: \
         Container failed with: starting\npanic: no database\n.)",
        "!! RoutesReady             RevisionMissing",
    ];
    piped(&[], &described_by_kn("cart", body, &rows)).assert(
        1,
        &["failed  shop/cart: its container crashes with exit code 1: panic: no database"],
    );
}

#[test]
fn a_row_of_kn_without_conditions_is_not_dropped() {
    let list = "NAME   URL   LATEST   AGE   CONDITIONS   READY       REASON\n\
                cart                  15m   0 OK / 0     <unknown>   <unknown>\n";
    assert_eq!(verdicts(list), ["Service cart failed not-reconciled"]);
}

#[test]
fn revisions_whose_names_kn_has_cut_stay_apart() {
    let service = "the-checkout-flow-of-the-shop-for-the-whole-world";
    let row = |rest| format!("{} ... {service} {rest}\n", &service[..46]);
    let list = "NAME SERVICE TRAFFIC TAGS GENERATION AGE CONDITIONS READY REASON\n".to_owned()
        + &row("2 5m 0 OK / 3 False ExitCode1")
        + &row("100% 1 9m 4 OK / 4 True");
    assert_eq!(verdicts(&list), [format!("Service {service} degraded container-crashed")]);
    assert!(!piped(&[], &list).stdout.contains("kubectl patch"));
}

#[test]
fn kns_progress_ends_as_kn_says() {
    let waits = "  0.031s Ingress has not yet been reconciled.\n";
    let crashes =
        "  9.031s Revision \"cart-00001\" failed with message: Container failed with: x.\n";
    let none = "  9.100s Configuration \"cart\" does not have any ready Revision.\n";
    for (start, lines, verdict) in [
        ("Creating service", [waits, "  3.300s Ready to serve.\n"], "healthy"),
        ("Waiting for Service", [waits, "Service 'cart' in namespace 'shop' is ready."], "healthy"),
        ("Importing service", [crashes, ""], "failed container-crashed"),
        ("Updating Service", [crashes, ""], "degraded container-crashed"),
        ("Updating Service", [crashes, none], "failed container-crashed"),
    ] {
        let text = format!("{start} 'cart' in namespace 'shop':\n\n{}", lines.concat());
        assert_eq!(verdicts(&text), [format!("Service cart {verdict}")], "{text}");
    }
    piped(&[], "  3.300s Ready to serve.\n").assert(2, &["nothing to explain"]);
}

const POD: &str = "cart-00001-deployment-5d8f7c9b6d-x2x4k";

#[test]
fn each_status_in_a_table_of_pods() {
    for (cells, verdict) in [
        ("1/2 ExitCode:2 3", "failed container-crashed"),
        ("1/2 Signal:9 3", "failed container-crashed"),
        ("0/2 Init:ExitCode:1 3", "failed init-container-failed"),
        ("1/2 NotReady 3", "failed container-exited"),
        ("1/2 ContainerCannotRun 3", "failed container-start-failed"),
        ("0/2 NodeShutdown 0", "failed pod-evicted"),
        ("0/2 OutOfcpu 0", "failed pod-unschedulable"),
        ("0/2 Failed 0", "unknown"),
        ("0/2 Init:ContainerStatusUnknown 0", "unknown"),
    ] {
        let table = format!("NAME READY STATUS RESTARTS AGE\n{POD} {cells} 5m\n");
        assert_eq!(verdicts(&table), [format!("Service cart {verdict}")], "{cells}");
    }
}

#[test]
fn a_closed_readiness_gate_in_a_wide_table() {
    for (gates, verdict) in
        [("0/1", "failed probe-failed"), ("1/1", "healthy"), ("<none>", "healthy")]
    {
        let table = format!(
            "NAME READY STATUS RESTARTS AGE IP NODE NOMINATED NODE READINESS GATES\n\
             {POD} 2/2 Running 0 15m 10.1.0.4 n1 <none> {gates}\n"
        );
        assert_eq!(verdicts(&table), [format!("Service cart {verdict}")], "{gates}");
    }
}

#[test]
fn a_row_of_kubectl_events_without_its_header() {
    let row = format!(
        "53s (x3 over 119s)   Warning   Failed   Pod/{POD}   Failed to pull image \"cart\": not \
            found"
    );
    assert_eq!(verdicts(&row), ["Service cart failed image-pull-failed"]);
}

fn described_pod(container: &str, rest: &str) -> String {
    format!(
        "Name:  {POD}\nNode:  n1/10.0.0.1\nLabels:  serving.knative.dev/revision=cart-00001\n\
         Status:  Running\nContainers:\n  app:\n    State:  Running\n{container}\
         Conditions:\n  Type  Status\n  Ready  False\n{rest}"
    )
}

#[test]
fn an_open_readiness_gate_is_not_blamed() {
    for (gate, cause) in
        [("False", "probe-failed"), ("<none>", "probe-failed"), ("True", "node-lost")]
    {
        let gates = format!("Readiness Gates:\n  Type  Status\n  example.com/lb  {gate}\n");
        assert!(
            verdicts(&described_pod("    Ready:  True\n", &gates))[0].ends_with(cause),
            "{gate}"
        );
    }
}

#[test]
fn a_probes_output_does_not_end_the_events_and_does_not_swallow_what_follows() {
    let unready = "    Ready:  False\n    Readiness:  http-get http://:80/up%3Fall=1 delay=0s\n";
    let events = "Events:\n  Warning  Unhealthy  9s (x30 over 15m)  kubelet  Readiness probe \
                  failed: checking\nERROR: the database is down\n";
    piped(&[], &described_pod(unready, events)).assert(0, &["/up?all=1", "the database is down"]);
    let next =
        "NAME READY STATUS RESTARTS AGE\ntill-00001-deployment-5d8f7-x2x4k 2/2 Running 0 5m\n";
    assert_eq!(verdicts(&(described_pod(unready, events) + next)).len(), 2);
    let kill =
        "  Normal  Killing  5s  kubelet  Container app failed liveness probe, will be restarted\n";
    let restarted = format!("{unready}    Restart Count:  2\n");
    piped(&[], &described_pod(&restarted, &format!("{events}{kill}"))).assert(1, &["liveness"]);
}

#[test]
fn a_table_without_reasons_does_not_claim_a_timeout() {
    let table = "NAME CONFIG NAME GENERATION READY\ncart-00001 cart 1 False\n";
    assert_eq!(verdicts(table), ["Service cart failed reported-failure"]);
}
