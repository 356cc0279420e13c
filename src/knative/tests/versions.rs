//! Releases, their profiles and defects, and how they are inferred.

use serde_json::{Value, json};

use super::*;
use crate::knative::release::ranges;
use crate::knative::{Defect, Release};

fn release(text: &str) -> Release {
    text.parse().unwrap()
}

fn inferred(objects: &[Value], told: Option<&str>) -> Versions {
    with_tree(objects, |cluster, tree| Versions::infer(cluster, tree, told.map(release)))
}

fn is_replayed(objects: &[Value], told: Option<&str>) -> bool {
    let versions = inferred(objects, told);
    with_tree(objects, |cluster, tree| replay(cluster, tree, &versions).is_some())
}

const OF_1_14: &[&str] = &[
    "ROOT_CA",
    "SERVING_REQUEST_METRICS_REPORTING_PERIOD_SECONDS",
    "ENABLE_HTTP_FULL_DUPLEX",
    "ENABLE_MULTI_CONTAINER_PROBES",
    "METRICS_DOMAIN",
];

/// A Deployment with a ready pod, whose queue-proxy has these variables.
fn proxied(variables: &[&str]) -> Value {
    let names = variables.iter().chain(&["USER_PORT"]);
    let env: Value = names.map(|name| json!({"name": name, "value": "8080"})).collect();
    let mut it = deployment(1, &["Progressing True"]);
    it["spec"]["template"] = json!({"spec": {"containers": [
        {"name": "queue-proxy", "env": env, "securityContext": {"seccompProfile": {}}},
    ]}});
    it
}

#[test]
fn releases_are_read_with_or_without_a_patch() {
    let shown = ["1.15", "1.15.2", "v1.15.2"].map(|text| release(text).to_string());
    assert_eq!(shown, ["1.15", "1.15.2", "1.15.2"]);
    for text in ["", "1", "1.", "0.26", "2.0", "1.15.x", "1.15.2.1", "latest"] {
        assert!(text.parse::<Release>().is_err(), "{text}");
    }
}

#[test]
fn a_defect_names_the_releases_that_its_profiles_cover() {
    for defect in [Defect::LatchedContainerHealth, Defect::UnreachableOnCreateError] {
        let affected: Vec<_> = Release::known().filter(|it| defect.affects(*it)).collect();
        assert_eq!(ranges(&affected).replace(", ", " and "), defect.releases());
        assert!(affected.iter().all(|it| !defect.affects(defect.first_fixed(*it))));
    }
    let fix = |text| Defect::LatchedContainerHealth.first_fixed(release(text)).to_string();
    assert_eq!(["1.14.1", "1.15.0", "1.16.0"].map(fix), ["1.15.3", "1.15.3", "1.16.1"]);
}

#[test]
fn a_flag_beats_the_controllers_label_which_beats_fingerprints() {
    let part = |name, version| {
        let mut it = object("apps/v1", "Deployment", name, &[]);
        it["metadata"]["labels"] = json!({
            "app.kubernetes.io/name": "knative-serving", "app.kubernetes.io/version": version,
        });
        it
    };
    let objects =
        [proxied(OF_1_14), part("3scale-kourier-gateway", "1.9.0"), part("controller", "1.18.2")];
    let described = |objects, told| inferred(objects, told).describe().unwrap();
    assert_eq!(described(&objects[..2], None), "1.14 to 1.16, going by the objects that it made");
    assert_eq!(described(&objects, None), "1.18.2, by its version label");
    assert_eq!(described(&objects, Some("1.12")), "1.12, as given");
}

#[test]
fn without_fingerprints_every_release_fits() {
    let versions = inferred(&[revision(1, READY)], None);
    assert_eq!((versions.minors().len(), versions.describe()), (16, None));
}

#[test]
fn conflicting_fingerprints_give_the_closest_releases_and_a_note() {
    let versions = inferred(&[proxied(&[OF_1_14, &["CONCURRENCY_STATE_ENDPOINT"]].concat())], None);
    assert_eq!(versions.minors(), ["1.14", "1.15", "1.16"]);
    assert!(versions.notes[0].contains("vendor builds"));
}

#[test]
fn a_newer_release_is_replayed_with_a_note() {
    let objects = [revision(1, READY)];
    assert!(inferred(&objects, Some("1.40")).notes[0].contains("rules of 1.23"));
    assert!(is_replayed(&objects, Some("1.40")));
}

#[test]
fn old_releases_and_cloud_run_are_not_replayed() {
    assert!(!is_replayed(&[revision(1, READY)], Some("1.7")));
    let mut old = revision(1, READY);
    old["metadata"]["creationTimestamp"] = json!("2021-06-01T00:00:00Z");
    assert!(!is_replayed(std::slice::from_ref(&old), None));
    assert!(is_replayed(&[old, proxied(OF_1_14)], None));
    let mut managed = revision(1, READY);
    managed["metadata"]["annotations"] = json!({"run.googleapis.com/ingress": "all"});
    assert!(!is_replayed(&[managed], None));
}

#[test]
fn the_rules_that_reproduce_the_status_are_chosen_and_the_others_noted() {
    let scaled = autoscaler(&["Ready True", "ScaleTargetInitialized True"]);
    let latched = revision(1, &[CRASHED, &["Active True"]].concat());
    let got = replayed("1.15", &[latched, proxied(OF_1_14), scaled]);
    let conditions = &got.revisions[0].as_ref().unwrap().conditions;
    assert_eq!(said(conditions, ConditionType::Ready), "False ExitCode1: boom");
    assert_eq!(
        got.notes,
        ["replayed as Knative 1.15.0 to 1.15.2; 1.15.3 to 1.15.x would give revision app-1 \
          Ready=True (--knative-version settles it)"]
    );
}
