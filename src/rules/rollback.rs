//! The commands that roll a service back to a revision that works.

use serde_json::{Value, json};

use super::finding::Help;
use super::scope::ServiceScope;
use crate::graph::Membership;
use crate::model::Label;

/// Help that pins all traffic to `good`. A tag on a revision that `fails` would block the Route.
pub fn to(scope: &ServiceScope<'_>, good: &str, fails: impl Fn(&str) -> bool) -> Vec<Help> {
    if let Some(membership) = scope.service.part_of {
        return vec![of_component(scope, membership, good)];
    }
    let targets = scope.service.service.map_or(&[][..], |object| &object.spec.traffic);
    let (blocking, kept): (Vec<_>, Vec<_>) = targets
        .iter()
        .filter(|target| !target.tag.is_empty())
        .partition(|target| fails(&target.revision_name));
    let is_pinned = blocking.is_empty()
        && targets.iter().any(|target| target.revision_name == good && target.percent == 100);
    let is_ksvc = scope.service.service.is_some()
        || scope.service.metas().any(|meta| meta.labels.has(Label::Service));
    if is_pinned || !is_ksvc {
        return Vec::new();
    }
    let (kubectl, name) = (scope.kubectl(), scope.service.name);
    // Without --no-wait, kn reports the failure of the latest revision although the route is set.
    let words = format!(
        "service update {{}} --traffic {{}}=100{} --no-wait",
        " --untag {}".repeat(blocking.len())
    );
    let names: Vec<_> =
        [name, good].into_iter().chain(blocking.iter().map(|target| &*target.tag)).collect();
    let tags = kept.iter().map(|target| match target.revision_name.filled() {
        Some(revision) => json!({"revisionName": revision, "tag": target.tag, "percent": 0}),
        None => json!({"latestRevision": true, "tag": target.tag, "percent": 0}),
    });
    let traffic: Value =
        [json!({"revisionName": good, "percent": 100})].into_iter().chain(tags).collect();
    let patch = json!({"spec": {"traffic": traffic}}).to_string();
    // The patch has the same names as kn's command, so if those are unsafe there is neither.
    let Some(by_kn) = kubectl.kn(&words, &names) else { return Vec::new() };
    let ways = [
        ("or roll back; after the fix, unpin with `--traffic @latest=100`", Some(by_kn)),
        (
            "the same without kn",
            kubectl.command("patch ksvc {} --type merge -p {}", &[name, &patch]),
        ),
        ("then confirm that it serves", kubectl.kdiag("wait {} --revision {}", &[name, good])),
    ];
    ways.into_iter()
        .filter_map(|(text, command)| Some(Help { text: text.into(), command: Some(command?) }))
        .collect()
}

/// The rollback of a component. With no share for the canary, all requests go to the last revision
/// that was rolled out.
fn of_component(scope: &ServiceScope<'_>, membership: Membership<'_>, good: &str) -> Help {
    let status = membership.object.and_then(|object| object.status.components.get(membership.part));
    if status.is_some_and(|it| it.latest_rolledout_revision == good) {
        Help {
            text: format!(
                "or roll back to {good}; after the fix, raise `canaryTrafficPercent` again"
            ),
            command: membership.shift(scope.kubectl(), 0),
        }
    } else {
        Help {
            text: format!("or roll back: give the InferenceService the spec that made {good}"),
            command: None,
        }
    }
}
