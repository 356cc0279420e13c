//! The replay against what Knative's own code wrote: the vectors and the captures.

use std::fs;
use std::path::PathBuf;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use super::read;
use crate::graph::link;
use crate::knative::{ConditionSet, Release, Versions, propagate, replay};
use crate::model::{ConditionType, Kind};

fn fixtures() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

fn view(set: &ConditionSet) -> Value {
    let marks = set.marks().iter();
    marks.map(|it| (it.type_.as_str(), json!([it.status, it.reason, it.message]))).collect()
}

#[test]
fn every_vector_replays_as_the_real_reconciler_did() {
    let file = fs::File::open(fixtures().join("vectors/vectors.json.gz")).unwrap();
    let text = std::io::read_to_string(GzDecoder::new(file)).unwrap();
    let vectors: Value = serde_json::from_str(&text).unwrap();
    let dump = read(vectors["states"].to_string().as_bytes());
    let cluster = link(&dump.objects, &dump.logs);
    let mut checked = 0;
    for (release, expected) in vectors["expected"].as_object().unwrap() {
        for tree in &cluster.services {
            let versions = Versions::infer(&cluster, tree, Some(release.parse().unwrap()));
            let got = replay(&cluster, tree, &versions).unwrap().revisions.remove(0).unwrap();
            let got =
                json!({"conditions": view(&got.conditions), "reachability": got.reachability});
            assert_eq!(got, expected[tree.namespace], "{} at {release}", tree.namespace);
            checked += 1;
        }
    }
    assert_eq!(checked, 8000);
}

#[test]
fn every_capture_is_dated_and_replays_as_its_release_would() {
    let mut checked = 0;
    for folder in
        fs::read_dir(fixtures().join("captures")).unwrap().map(|entry| entry.unwrap().path())
    {
        let Ok(expected) = fs::read(folder.join("expected.json")) else { continue };
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        let dump = read(&fs::read(folder.join("dump.yaml")).unwrap());
        let cluster = link(&dump.objects, &dump.logs);
        let mut trees = cluster.services.iter();
        let tree = trees.find(|it| expected["service"] == format!("{}/{}", it.namespace, it.name));
        let (tree, case) = (tree.unwrap(), folder.display());
        let release: Release = expected["knative"].as_str().unwrap().parse().unwrap();

        let guessed = Versions::infer(&cluster, tree, None);
        assert!(guessed.candidates.contains(&release), "{case}: {guessed:?}");
        assert!(guessed.notes.is_empty(), "{case}: {guessed:?}");
        assert!(expected["hasDeployment"] == false || guessed.minors().len() <= 3, "{case}");

        let got = replay(&cluster, tree, &Versions::infer(&cluster, tree, Some(release))).unwrap();
        for (name, conditions) in expected["replayed"].as_object().unwrap() {
            let at = tree.revisions.iter().position(|it| it.name == name).unwrap();
            let replayed = &got.revisions[at].as_ref().unwrap().conditions;
            assert_eq!(view(replayed), *conditions, "{case}: {name}");
        }
        if expected["atRest"] == true {
            let reported = &tree.service.unwrap().status.conditions;
            let reported = ConditionSet::stored(Kind::Service, reported);
            assert_eq!(view(&got.top.unwrap()), view(&reported), "{case}");
            let guessed = replay(&cluster, tree, &guessed).unwrap();
            assert_eq!(view(&guessed.top.unwrap()), view(&reported), "{case}, guessed");

            let sets: Vec<_> = got.revisions.into_iter().map(|it| Some(it?.conditions)).collect();
            let verdict = |set: &ConditionSet| {
                set.get(ConditionType::Ready).map(|it| (it.status, it.reason.clone()))
            };
            let mut alone = tree.clone();
            (alone.configuration, alone.route, alone.ingress) = (None, None, None);
            for tree in [tree, &alone] {
                assert_eq!(verdict(&propagate(tree, &sets).unwrap()), verdict(&reported), "{case}");
            }
        }
        checked += 1;
    }
    assert!(checked > 100);
}
