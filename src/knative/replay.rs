//! Replays a whole service, bottom up, under the rules that fit it best.

use super::chain::{Chain, Mode};
use super::profile::Profile;
use super::release::ranges;
use super::revision::Controller;
use super::{ConditionSet, RevisionReplay, Versions};
use crate::graph::{Cluster, RevisionTree, ServiceTree};
use crate::model::{ConditionType, ConfigMap, Reachability};

/// What one pass of each of Knative's controllers would write.
#[derive(Debug, Clone)]
pub struct Replay {
    /// Parallel to the tree's revisions; `None` without a Revision object.
    pub revisions: Vec<Option<RevisionReplay>>,
    /// The conditions of the Service, else of the Route, else of the Configuration.
    pub top: Option<ConditionSet>,
    /// Where the releases that fit would disagree.
    pub notes: Vec<String>,
}

/// Uses the newest rules that reproduce the reported status, else the newest.
/// Returns `None` for what no known release has written.
pub fn replay(cluster: &Cluster, tree: &ServiceTree, versions: &Versions) -> Option<Replay> {
    let pods_always_schedulable = cluster.settings.is_some_and(ConfigMap::pods_always_schedulable);
    let fitting = Profile::NEWEST_FIRST
        .into_iter()
        .filter(|profile| versions.replayable().any(|release| Profile::of(release) == *profile));
    let mut runs: Vec<_> = fitting
        .map(|profile| Run::new(Controller { profile, pods_always_schedulable }, tree))
        .collect();
    let best = match runs.len() {
        0 => return None,
        1 => 0,
        _ => runs.iter().position(|run| run.reproduces(tree)).unwrap_or(0),
    };
    let chosen = runs.remove(best);
    let notes = disagreements(tree, versions, &chosen, &runs);

    let Run { controller, mut revisions } = chosen;
    for (revision, replay) in tree.revisions.iter().zip(&mut revisions) {
        if let Some(replay) = replay {
            let ready = replay.conditions.get(ConditionType::Ready);
            replay.with_other_pod =
                ready.and_then(|mark| controller.dissenting_pod(revision, mark));
        }
    }
    let conditions = revisions.iter().map(|it| it.as_ref().map(|replay| &replay.conditions));
    let top = Chain::new(tree, conditions, Mode::OnePass(controller.profile)).top();
    Some(Replay { revisions, top, notes })
}

/// The revisions of a service under one profile.
struct Run {
    controller: Controller,
    revisions: Vec<Option<RevisionReplay>>,
}

impl Run {
    fn new(controller: Controller, tree: &ServiceTree) -> Self {
        let revisions =
            tree.revisions.iter().map(|revision| controller.reconcile(revision)).collect();
        Self { controller, revisions }
    }

    fn reproduces(&self, tree: &ServiceTree) -> bool {
        let is_as_stored = |tree: &RevisionTree, replay: &RevisionReplay| {
            tree.revision.is_none_or(|object| replay.conditions.equals(&object.status.conditions))
                && tree
                    .autoscaler
                    .is_none_or(|autoscaler| autoscaler.spec.reachability == replay.reachability)
        };
        let mut pairs = tree.revisions.iter().zip(&self.revisions);
        pairs.all(|(tree, replay)| replay.as_ref().is_none_or(|replay| is_as_stored(tree, replay)))
    }

    /// How this replay differs from `chosen`, for the newest revision on which they differ.
    fn difference(&self, chosen: &Self, tree: &ServiceTree) -> Option<String> {
        let pairs = self.revisions.iter().zip(&chosen.revisions);
        tree.revisions.iter().zip(pairs).find_map(|(revision, (own, chosen))| {
            let (name, own, chosen) = (revision.name, own.as_ref()?, chosen.as_ref()?);
            let ready = own.conditions.get(ConditionType::Ready)?;
            let other = chosen.conditions.get(ConditionType::Ready)?;
            if (ready.status, &ready.reason) != (other.status, &other.reason) {
                let said = format!("give revision {name} Ready={} {}", ready.status, ready.reason);
                return Some(said.trim_end().into());
            }
            let gives_up = own.reachability == Reachability::Unreachable;
            let verb = if gives_up { "mark" } else { "not mark" };
            (gives_up != (chosen.reachability == Reachability::Unreachable))
                .then(|| format!("{verb} revision {name} unreachable"))
        })
    }
}

fn disagreements(
    tree: &ServiceTree,
    versions: &Versions,
    chosen: &Run,
    others: &[Run],
) -> Vec<String> {
    let mut camps: Vec<(String, Vec<Profile>)> = Vec::new();
    for run in others {
        let Some(difference) = run.difference(chosen, tree) else { continue };
        match camps.iter_mut().find(|(known, _)| *known == difference) {
            Some((_, profiles)) => profiles.push(run.controller.profile),
            None => camps.push((difference, vec![run.controller.profile])),
        }
    }
    let named = |profiles: &[Profile]| {
        let releases =
            versions.replayable().filter(|release| profiles.contains(&Profile::of(*release)));
        ranges(&releases.collect::<Vec<_>>())
    };
    let notes = camps.iter().map(|(difference, profiles)| {
        format!(
            "replayed as Knative {}; {} would {difference} (--knative-version settles it)",
            named(&[chosen.controller.profile]),
            named(profiles)
        )
    });
    notes.collect()
}
