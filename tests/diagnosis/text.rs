//! The report for a person.

use kdiag::{Format, Options, Reader};
use serde_json::json;

use crate::cluster::{Cluster, names, written};

fn text_of(captures: &[&str]) -> String {
    let mut reader = Reader::new();
    for name in captures {
        let file = std::fs::File::open(format!("fixtures/captures/{name}/dump.yaml")).unwrap();
        reader.read("dump.yaml", file).unwrap();
    }
    written(&kdiag::analyze(&reader.finish().unwrap(), &Options::default()), Format::Text)
}

#[track_caller]
fn assert_fits_a_screen(text: &str) {
    assert!(
        text.lines().count() <= 50 && text.lines().all(|line| line.chars().count() <= 80),
        "{text}"
    );
}

#[test]
fn chosen_reports_stay_as_they_are() {
    for name in [
        "1.23.0-image-deleted-waking",
        "1.23.0-broken-canary-after",
        "1.23.0-init-fails-gone",
        "1.23.0-readiness-path-early",
        "1.23.0-registry-login",
        "1.23.0-idle",
        "1.15.2-crashes-twice",
        "1.12.0-webhook-outage-later",
    ] {
        insta::assert_snapshot!(name, text_of(&[name]));
    }
    insta::assert_snapshot!(
        "many",
        text_of(&[
            "1.23.0-healthy",
            "1.23.0-webhook-outage-later",
            "1.12.0-webhook-outage-begun",
            "1.23.0-quota"
        ])
    );
}

#[test]
fn every_report_starts_with_the_answer_and_fits_a_screen() {
    for name in names() {
        let cluster = Cluster::of(&name);
        let (text, service) = (cluster.text(), cluster.service());
        let answer =
            format!("{}  {}:", service.verdict().0, cluster.expected["service"].as_str().unwrap());
        assert!(text.starts_with(&answer), "{text}");
        assert_fits_a_screen(&text);
    }
}

#[test]
fn a_long_log_tail_and_many_pods_still_fit_a_screen() {
    let tail: String =
        (0..80).map(|line| format!("line {line} {}\n", "x".repeat(line * 3))).collect();
    let mut cluster = Cluster::of("broken-canary-after")
        .reword("lost the connection to the queue", &(tail + "the end"));
    let pods: Vec<_> = cluster.items.iter().filter(|it| it["kind"] == "Pod").cloned().collect();
    for (copy, mut pod) in pods.into_iter().cycle().take(40).enumerate() {
        pod["metadata"]["name"] = json!(format!("copy-{copy}"));
        cluster.items.push(pod);
    }
    let text = cluster.without(&["Event", "PodAutoscaler"]).text();
    assert_fits_a_screen(&text);
    assert!(text.contains("more lines") && text.contains("|  the end"), "{text}");
}

#[test]
fn only_a_services_own_ready_is_held_against_knative() {
    let aside = "(Knative says Ready=True)";
    assert!(Cluster::of("one-of-three").text().contains(aside));
    assert!(!Cluster::of("bad-rollout").without(&["Service"]).text().contains(aside));
}
