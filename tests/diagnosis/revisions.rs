//! Which revision a request belongs to, and which lines of an access log count.

use kdiag::{Format, Options};
use serde_json::{Value, json};

use crate::cluster::{Cluster, Service, written};

const HOST: &str = "renderer.billing-572.example.com";
const ACTIVATOR: &str = "\"10.244.0.4:8012\"";
const OLD_POD: &str = "\"10.244.0.177:8012\"";
const NEW_POD: &str = "\"10.244.0.178:8012\"";

/// A service whose second revision has 5% of the traffic, without any log.
fn canary() -> Cluster {
    Cluster::at("cases/revisions/small-canary-answers-500").without(&["Requests", "Log", "Remark"])
}

/// So many lines of the access log, of ten seconds ago, each with an ID of its own.
fn lines(cluster: &Cluster, number: u32, status: &str, upstream: &str) -> String {
    let time = cluster.time(-10);
    let line = |at| {
        let (time, id) =
            (time.as_str().unwrap(), format!("{status}{upstream}{at}").replace('"', ""));
        format!(
            "[{time}] \"GET / HTTP/1.1\" {status} 0 3 5 4 \"-\" \"curl\" \"{id}\" \"{HOST}\" \
                {upstream}\n"
        )
    };
    (0..number).map(line).collect()
}

fn judged(cluster: &Cluster, log: &str) -> Service {
    let report = written(&cluster.report_beside(log, Options::default()), Format::Json);
    Service(serde_json::from_str::<Value>(&report).unwrap()["services"][0].take())
}

fn states(service: &Service) -> [&Value; 2] {
    [1, 0].map(|at| &service.0["revisions"][at]["state"])
}

#[test]
fn the_upstream_names_the_revision_by_its_address_or_its_cluster() {
    let cluster = canary();
    let named = |number| format!("{ACTIVATOR} outbound|80||renderer-0000{number}.billing-572.svc");
    for (old, new) in [(OLD_POD.into(), NEW_POD.into()), (named(1), named(2))] {
        let log = lines(&cluster, 200, "200 -", &old) + &lines(&cluster, 6, "500 -", &new);
        let service = judged(&cluster, &log);
        service.says(&["renderer-00001=100", "\"revision\":\"renderer-00002\"", "shown"]);
        assert_eq!(states(&service), ["healthy", "degraded"]);

        let log = lines(&cluster, 200, "500 -", &old) + &lines(&cluster, 9, "200 -", &new);
        let service = judged(&cluster, &log);
        service.says(&["renderer-00002=100", "\"revision\":\"renderer-00001\""]);
        assert_eq!(states(&service), ["degraded", "healthy"]);
    }
}

#[test]
fn a_canary_that_loses_all_its_requests_does_not_fail_the_service() {
    let cluster = canary();
    let service = judged(&cluster, &lines(&cluster, 3, "502 -", NEW_POD));
    assert_eq!(service.verdict().0, "degraded");
    assert_eq!(states(&service), ["healthy", "failed"]);
    let both = lines(&cluster, 1, "502 -", NEW_POD) + &lines(&cluster, 1, "502 -", OLD_POD);
    assert_eq!(judged(&cluster, &both).verdict().0, "failed");
}

#[test]
fn failures_of_the_route_blame_no_revision_and_move_no_traffic() {
    let cluster = canary();
    let log = lines(&cluster, 50, "200 -", ACTIVATOR) + &lines(&cluster, 50, "500 -", ACTIVATOR);
    let service = judged(&cluster, &log);
    assert_eq!(service.0["cause"]["revision"], Value::Null);
    assert!(!service.0.to_string().contains("=100"));
    assert_eq!(states(&service), ["degraded", "degraded"]);
}

#[test]
fn an_error_counts_only_at_the_time_of_a_failure_and_within_the_share() {
    let whole = Cluster::at("cases/revisions/small-canary-answers-500");
    let long_ago = json!([whole.time(-280)]);
    whole.clone().edit("Log", |it| it["errorTimes"] = long_ago.clone()).is("healthy", "");
    let half_fail = whole.edit("Requests", |it| {
        let requests = it["latest"].as_array_mut().unwrap();
        requests.iter_mut().step_by(2).for_each(|request| request["status"] = json!(500));
    });
    assert_eq!(half_fail.is("degraded", "requests-failing").0["cause"]["revision"], Value::Null);
}

#[test]
fn lines_of_one_id_are_one_request_while_they_overlap() {
    let cluster = canary();
    let once = lines(&cluster, 1, "503 -", ACTIVATOR);
    assert_eq!(judged(&cluster, &once.repeat(2)).0["requests"]["lost"], 1);
    let again = lines(&cluster.clone().later(-20), 1, "503 -", ACTIVATOR);
    assert_eq!(judged(&cluster, &(again + &once)).0["requests"]["lost"], 2);
}

#[test]
fn a_websocket_is_answered_however_it_ends() {
    let cluster = canary();
    let service = judged(&cluster, &lines(&cluster, 6, "101 UC", ACTIVATOR));
    assert_eq!((service.verdict().0, &service.0["requests"]["answered"]), ("healthy", &json!(6)));
    service.lacks("requests-failing");
}

#[test]
fn a_shared_host_counts_by_the_path_of_the_url() {
    let cluster = Cluster::at("captures/kserve/good").edit("InferenceService", |it| {
        it["status"]["url"] = json!(format!("http://{HOST}/serving/team/churn"));
    });
    let cluster = cluster.without(&["Requests"]).later(60);
    let at = |path, status| lines(&cluster, 6, status, ACTIVATOR).replace("GET / ", path);
    let own = at("POST /serving/team/churn/v1/models/churn:predict?x=1 ", "200 -");
    let others = at("POST /serving/team/churn-2/v1 ", "500 -");
    let service = judged(&cluster, &(own + &others));
    assert_eq!((service.verdict().0, &service.0["requests"]["answered"]), ("healthy", &json!(6)));
    assert_eq!(judged(&cluster, &at("GET /serving/team/churn ", "500 -")).verdict().0, "degraded");
}

#[test]
fn requests_are_checked_only_by_an_answer_and_for_the_time_that_the_log_covers() {
    let cluster = canary();
    let others = lines(&cluster, 3, "200 -", ACTIVATOR).replace(HOST, "other.team.example.com");
    assert_eq!(judged(&cluster, &others).0["unchecked"], json!(["requests"]));
    let text = written(&cluster.report_beside(&others, Options::default()), Format::Text);
    assert!(text.contains("where the log begins"), "{text}");
    let own = lines(&cluster, 1, "200 -", ACTIVATOR);
    assert_eq!(judged(&cluster, &own).0["unchecked"], json!([]));
}
