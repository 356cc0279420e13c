//! Many services on one screen.

use super::*;

const ALL: [&str; 5] = ["explain", FAILED, DEGRADED, PROGRESSING, HEALTHY];

fn run(flags: &[&str]) -> Run {
    kdiag(&[&ALL, flags].concat())
}

#[test]
fn the_counts_come_last_and_are_all_of_the_summary() {
    let summary = run(&["--summary"]);
    summary.assert(1, &["4 services", "image-pull-failed", "container-crashed"]);
    assert!(summary.stdout.lines().count() < 10, "{}", summary.stdout);
    assert!(run(&[]).stdout.ends_with(&summary.stdout));
    assert_eq!(run(&["--summary", "-ojson"]).json()["counts"].as_array().unwrap().len(), 4);
}

#[test]
fn a_state_filters_the_report_and_not_the_exit_code() {
    let run = run(&["--state", "healthy", "-ojson"]);
    let services = run.json()["services"].take();
    assert_eq!((run.code, services.as_array().unwrap().len()), (1, 1));
    assert_eq!(services[0]["state"], "healthy");
}

#[test]
fn every_report_fits_60_columns_but_for_words_that_cannot_be_broken() {
    for path in fixtures() {
        let text =
            Run::from(command(&["explain", &path]).env("COLUMNS", "60").output().unwrap()).stdout;
        for line in text.lines().filter(|line| line.chars().count() > 60) {
            assert!(line.split_whitespace().count() <= 3, "{path}: {line}");
        }
    }
}

#[test]
fn a_shared_warning_stays_when_its_services_are_not_shown() {
    let folder = "fixtures/cases/clusters";
    let private = read(format!("{folder}/default-domain/dump.yaml"));
    let both = private.replace("geocoder", "other").replace("uid: ", "uid: x") + &private;
    piped(&["explain", "--state", "failed"], &both)
        .assert(0, &["no domain is set up, which hits 2"]);
}
