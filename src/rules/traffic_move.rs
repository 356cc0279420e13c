//! Every command that moves traffic. People paste these without reading them, so each is a method
//! of `TrafficTarget`, which exists only for a revision against which nothing speaks.

use serde_json::{Value, json};

use super::facts::Facts;
use super::finding::Help;
use super::observation::revision::{Objection, RevisionFacts};
use super::requests::seen::{Owner, Seen};
use super::requests::suspect::logs_error;
use crate::graph::Membership;
use crate::model::{Label, RequestSource, RoutingState, Status};

/// A revision that may be given the traffic.
#[derive(Clone, Copy)]
pub struct TrafficTarget<'f, 'a> {
    facts: &'f Facts<'a>,
    revision: &'f RevisionFacts<'a>,
}

impl<'f, 'a> TrafficTarget<'f, 'a> {
    pub fn check(facts: &'f Facts<'a>, revision: &'f RevisionFacts<'a>) -> Result<Self, Objection> {
        let is_ready = match revision.scope.reported() {
            Some(ready) => ready.status == Status::True,
            None => revision.share.is_routed() || revision.is_latest_ready(),
        };
        if !is_ready || !revision.is_sound() {
            Err(Objection::NotReady)
        } else if logs_error(revision) {
            Err(Objection::ErrorInLog)
        } else if may_have_failed(facts, revision) {
            Err(Objection::FailedRequests)
        } else {
            Ok(Self { facts, revision })
        }
    }

    /// The revision that `@latest` stands for, if it may be given the traffic.
    pub fn latest(facts: &'f Facts<'a>) -> Option<Self> {
        Self::check(facts, facts.revisions.iter().find(|it| it.is_latest_ready())?).ok()
    }

    /// The command that lets the traffic follow the latest revision. None for any other.
    pub fn unpin(self) -> Option<String> {
        let scope = &self.facts.scope;
        match scope.service.part_of {
            _ if !self.revision.is_latest_ready() => None,
            Some(membership) => self.set_canary(membership, 100),
            None => {
                scope.kubectl().kn("service update {} --traffic @latest=100", &[scope.service.name])
            }
        }
    }

    /// The same in a few words, for a headline.
    pub fn how_to_unpin(self) -> &'static str {
        match self.facts.scope.service.part_of {
            Some(_) => "raise `canaryTrafficPercent`",
            None if self.revision.is_latest_ready() => "unpin it with `--traffic @latest=100`",
            None => "give it a share",
        }
    }

    /// Help that pins all traffic to the revision.
    pub fn roll_back(self) -> Vec<Help> {
        let (scope, good) = (&self.facts.scope, self.revision.name());
        if let Some(membership) = scope.service.part_of {
            return vec![self.roll_back_component(membership)];
        }
        // A tag on a revision that is not ready would block the Route.
        let fails = |name: &str| {
            self.facts
                .revisions
                .iter()
                .any(|revision| revision.name() == name && !revision.is_sound())
        };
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
        // Without --no-wait, kn reports the failure of the latest revision although the route is
        // set.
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
            ("or move all traffic; a later deploy gets none until you unpin it", Some(by_kn)),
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

    /// With no share for the canary, all requests go to the last revision that was rolled out.
    fn roll_back_component(self, membership: Membership<'_>) -> Help {
        let good = self.revision.name();
        let status = membership.object.and_then(|it| it.status.components.get(membership.part));
        if status.is_some_and(|it| it.latest_rolledout_revision == good) {
            Help {
                text: format!(
                    "or roll back to {good}; after the fix, raise `canaryTrafficPercent` again"
                ),
                command: self.set_canary(membership, 0),
            }
        } else {
            Help {
                text: format!("or roll back: give the InferenceService the spec that made {good}"),
                command: None,
            }
        }
    }

    /// Gives the latest ready revision of a component this share of the traffic.
    fn set_canary(self, membership: Membership<'_>, percent: u32) -> Option<String> {
        let change = format!(r#""canaryTrafficPercent":{percent}"#);
        membership.patch(self.facts.scope.kubectl(), &change)
    }
}

/// True if a request has failed that may have been the revision's own.
fn may_have_failed(facts: &Facts<'_>, revision: &RevisionFacts<'_>) -> bool {
    let requests = &facts.requests;
    let is_failure = |seen: &&Seen<'_>| seen.outcome.is_failure();
    let mut current = requests.all.seen.iter().chain(requests.responses()).filter(is_failure);
    // A response may be from before the route changed, too.
    let mut earlier = requests.earlier.iter().chain(requests.responses()).filter(is_failure);
    if current.clone().chain(earlier.clone()).next().is_none() {
        return false;
    }
    let Some(index) = facts.revisions.iter().position(|it| it.name() == revision.name()) else {
        return true;
    };
    let may_be_own = |seen: &Seen<'_>| match seen.owner {
        Owner::Revision(owner) => owner == index,
        // A log's hint is enough to go back to an older revision, and not to go on to a newer one.
        Owner::Likely(owner) => owner >= index && requests.leads_to(seen, index),
        Owner::Route => requests.leads_to(seen, index),
    };
    current.any(may_be_own) || earlier.any(|seen| may_have_got(facts, index, seen))
}

/// Whether a revision may have got a request from before the last change of the route. Once a newer
/// revision exists, a failure is taken to be that one's.
fn may_have_got(facts: &Facts<'_>, index: usize, seen: &Seen<'_>) -> bool {
    let start = seen.request.at.time();
    let was_in_use = |revision: &RevisionFacts<'_>| {
        let tree = revision.scope.tree;
        let had_left = tree.revision.is_some_and(|object| {
            object.metadata.routing_state() == RoutingState::Reserve
                && object.routing_change().is_some_and(|left| Some(left) < start)
        });
        start.is_none() || tree.created() <= start && !had_left
    };
    match seen.owner {
        Owner::Revision(owner) if seen.log.request_source == RequestSource::Gateway => {
            owner == index
        }
        _ => facts.revisions.iter().position(was_in_use) == Some(index),
    }
}
