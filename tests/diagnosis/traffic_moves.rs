//! Help never makes things worse: no command moves traffic to a revision that may fail.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::cluster::{Cluster, condition};

/// Each fixture that is one List, with the revisions that its report moves traffic to.
static MOVING: LazyLock<Vec<(Cluster, Vec<String>)>> = LazyLock::new(|| {
    let files = walkdir::WalkDir::new("fixtures").sort_by_file_name().into_iter();
    let folders = files.map(Result::unwrap).filter_map(|file| {
        let folder = file.path().parent()?;
        let text = (file.file_name() == "dump.yaml").then(|| std::fs::read_to_string(file.path()));
        let list: Value = serde_yaml::from_str(&text?.ok()?).ok()?;
        let has_revision = list["items"].as_array()?.iter().any(|it| {
            it["kind"] == "Revision"
                && it["metadata"]["creationTimestamp"]
                    .as_str()
                    .is_some_and(|time| time.ends_with('Z'))
        });
        let name = folder.strip_prefix("fixtures").ok()?.to_str()?.to_owned();
        (has_revision && folder.join("expected.json").exists()).then_some(name)
    });
    let clusters = folders.map(|folder| Cluster::at(&folder));
    let moving = clusters.map(|cluster| (targets(&cluster), cluster));
    moving.filter(|(targets, _)| !targets.is_empty()).map(|(to, cluster)| (cluster, to)).collect()
});

/// The revisions that a command of the report would give all the traffic.
fn targets(cluster: &Cluster) -> Vec<String> {
    let report = cluster.json();
    let said = report.to_string();
    let services = cluster.items.iter().filter(|it| it["kind"] == "Service");
    let latest: Vec<_> = services.map(|it| &it["status"]["latestReadyRevisionName"]).collect();
    let unpins = said.contains("@latest=100") || said.contains(r#"canaryTrafficPercent\":100"#);
    let revisions = cluster.items.iter().filter(|it| it["kind"] == "Revision");
    let names = revisions.filter_map(|it| it["metadata"]["name"].as_str()).filter(|name| {
        said.contains(&format!("{name}=100"))
            || said.contains(&format!("roll back to {name}"))
            || unpins && latest.contains(&&json!(name))
    });
    names.map(String::from).collect()
}

#[test]
fn each_fixture_moves_traffic_only_to_a_healthy_revision() {
    assert!(MOVING.len() > 10);
    for (cluster, targets) in MOVING.iter() {
        let report = cluster.json();
        let services = report["services"].as_array().unwrap().iter();
        // Here the route itself is at fault, and the command mends it.
        let services = services.filter(|it| it["cause"]["code"] != "traffic-target-missing");
        for revision in services.flat_map(|it| it["revisions"].as_array().unwrap()) {
            let is_target = targets.iter().any(|name| revision["name"] == *name);
            assert!(!is_target || revision["state"] == "healthy", "{}", cluster.text());
        }
    }
}

/// The cluster, with one of three things that speak against a revision.
fn spoiled(cluster: &Cluster, name: &str, how: u8, status: u32) -> Option<Cluster> {
    let mut cluster = cluster.clone();
    let of_revision = |kind: &str, it: &Value| {
        let meta = &it["metadata"];
        it["kind"] == kind
            && (meta["name"] == name || meta["labels"]["serving.knative.dev/revision"] == name)
    };
    let added = match how {
        0 => {
            let revision = cluster.items.iter_mut().find(|it| of_revision("Revision", it))?;
            condition(&mut revision["status"]["conditions"], "Ready")["status"] = json!("Unknown");
            return Some(cluster);
        }
        1 => {
            let pod = cluster.items.iter().find(|it| of_revision("Pod", it))?;
            json!({
                "apiVersion": "kdiag/v1", "kind": "Log", "tail": "ERROR no such table",
                "container": pod["spec"]["containers"][0]["name"],
                "metadata": {"name": pod["metadata"]["name"], "namespace": pod["metadata"]["namespace"]},
            })
        }
        _ => {
            let url = cluster.items.iter().find_map(|it| it["status"]["url"].as_str())?;
            json!({
                "apiVersion": "kdiag/v1", "kind": "Requests", "metadata": {"name": "added"},
                "host": url.rsplit('/').next(),
                "latest": [{"at": cluster.time(-1), "status": status, "upstream": format!("{name}.ns.svc")}],
            })
        }
    };
    cluster.items.push(added);
    Some(cluster)
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(38), failure_persistence: None, ..Config::default() })]

    #[test]
    fn anything_against_a_revision_takes_its_command_away(which: Index, how in 0..3_u8, status in 500..505_u32) {
        let (cluster, names) = which.get(&MOVING);
        if let Some(spoiled) = spoiled(cluster, &names[0], how, status) {
            prop_assert!(!targets(&spoiled).contains(&names[0]), "{}", spoiled.text());
        }
    }
}
