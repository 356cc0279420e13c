//! What another program can read off a report.

#![allow(clippy::unwrap_used, reason = "helpers fail the test that calls them")]

use kdiag::{Confidence, Options, Reader, Release, Report, Severity, State};

fn report(options: &Options) -> Report {
    let mut reader = Reader::new();
    reader.read_path("fixtures/captures/1.23.0-bad-rollout/dump.yaml").unwrap();
    reader.read("other.yaml", &b"apiVersion: v1\nkind: Pod\nmetadata: [\n"[..]).unwrap();
    kdiag::analyze(&reader.finish().unwrap(), options)
}

#[test]
fn the_parts_of_a_report() {
    let report = report(&Options::default());
    let service = &report.services()[0];
    let cause = service.cause().unwrap();
    assert_eq!(service.findings().next().as_ref(), Some(&cause));
    assert_eq!(
        (cause.code, cause.severity, cause.confidence),
        ("container-crashed", Severity::Error, Confidence::Shown)
    );
    assert!(cause.evidence[0].object.starts_with("Pod/") && cause.evidence[0].line > 0);
    assert!(cause.help.iter().any(|it| it.command.is_some_and(|it| it.starts_with("kn "))));
    let revisions: Vec<_> = service.revisions().map(|it| (it.state, it.traffic_percent)).collect();
    assert_eq!((revisions[0], revisions[1].1), ((State::Failed, 0), 100));
    let surface = service.should_surface().unwrap();
    assert_eq!(
        (surface.type_, surface.is_true, surface.reason),
        ("ConfigurationsReady", false, "RevisionFailed")
    );
    assert_eq!(report.warnings().map(|it| it.file).collect::<Vec<_>>(), ["other.yaml"]);
}

#[test]
fn a_release_and_a_revision_can_be_chosen() {
    let whole = report(&Options::default());
    let old = whole.services()[0].revisions().last().unwrap().name;
    let chosen = report(&Options::default().revision(old).release("v1.15.2".parse().unwrap()));
    assert_eq!(chosen.services()[0].cause_code(), None);
    assert_eq!(serde_json::to_value(&chosen).unwrap()["services"][0]["knativeVersions"][0], "1.15");
    assert!("latest".parse::<Release>().unwrap_err().to_string().contains("such as 1.15"));
}
