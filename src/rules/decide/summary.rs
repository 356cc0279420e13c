//! A decision in a few words.

use super::judgement::Judgement;
use super::state::State;
use crate::graph::Replicas;
use crate::model::Reason;
use crate::rules::facts::Facts;
use crate::rules::finding::health::{Doubt, Health, Hold, Proof, Wait};
use crate::rules::finding::link::Link;
use crate::rules::finding::{Finding, count};
use crate::rules::observation::entry::Entry;
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::observation::{Impact, Traffic};
use crate::rules::select::Selection;
use crate::rules::traffic_move::TrafficTarget;

pub fn summary(judgement: &Judgement<'_, '_>) -> String {
    let Judgement { selection, decision, .. } = judgement;
    let Some(basis) = decision.basis else { return doubt(Doubt::NoProof, "") };
    let revision = selection.facts.revision_of(&basis);
    let headline = basis.finding.as_ref().map_or("it reports a failure", Finding::headline);
    match (basis.health, revision.zip(basis.finding.as_ref())) {
        (Health::Broken, Some(_)) if basis.source.is_about_requests() => headline.into(),
        (Health::Broken, Some((revision, _)))
            if revision.is_down() && basis.impact == Impact::Part =>
        {
            format!("{headline}; the input does not show whether its older pods still serve")
        }
        (Health::Broken, Some((revision, cause))) if decision.state == State::Degraded => {
            partly(selection, revision, cause)
        }
        (Health::Proof(_) | Health::Sound | Health::Unseen, _) => proof(selection),
        _ => in_words(&basis, selection.facts),
    }
}

/// What one observation says, whatever the others do.
pub fn in_words(entry: &Entry<'_>, facts: &Facts<'_>) -> String {
    let revision = facts.revision_of(entry);
    let subject = revision.map_or("it".into(), |revision| revision.scope.subject());
    let link = entry.link.map_or("service", Link::noun);
    let headline = entry.finding.as_ref().map_or("it reports a failure", Finding::headline);
    match entry.health {
        Health::Broken if entry.finding.is_none() => format!("{subject} has been deleted"),
        Health::Broken
        | Health::ReportedFalse
        | Health::Waiting(Wait::Explained | Wait::ReportedAsFailure) => headline.into(),
        Health::Waiting(Wait::Deploy(why)) => hold(why, facts, revision),
        Health::Unclear(why) => doubt(why, headline),
        Health::Waiting(Wait::Starting) => {
            format!("{subject} is starting, with no fault so far")
        }
        Health::Waiting(Wait::Waking) => {
            format!("{subject} is waking up, with no fault so far")
        }
        Health::Waiting(Wait::PodsUnseen) => {
            format!("{subject} is not ready, and the dump has no pods to show why")
        }
        Health::Waiting(Wait::Short(Replicas { ready, wanted })) => {
            format!("{subject} serves with {ready} of {wanted} pods, and no fault so far")
        }
        Health::Waiting(Wait::Revision) => "waiting for a revision to become ready".into(),
        Health::Waiting(Wait::Rollout) => "a gradual rollout is under way".into(),
        Health::Waiting(Wait::Routing) => "Knative has not finished routing to it".into(),
        Health::Proof(Proof::ReadyPods(pods)) => {
            format!("{subject} has {}", count(pods, "ready pod"))
        }
        Health::Proof(Proof::ReportedReady) => format!("{subject} is reported as ready"),
        Health::Proof(Proof::AnsweredRequest) => "a request was answered".into(),
        Health::Sound => format!("the link `{link}` is in order"),
        Health::Unseen => format!("the input does not show all of the link `{link}`"),
    }
}

fn hold(hold: Hold, facts: &Facts<'_>, revision: Option<&RevisionFacts<'_>>) -> String {
    let name = revision.map_or("it", RevisionFacts::name);
    match hold {
        Hold::ServiceUnseen => "the input lacks the Service itself".into(),
        Hold::PartUnseen(part) => format!("the input lacks its {}; get `isvc,all`", part.name()),
        Hold::GenerationUnseen => "text does not show its generation; pipe in YAML or JSON".into(),
        Hold::Generation(number) => format!("its controller has not seen generation {number} yet"),
        Hold::DeploymentRollsOut => "its Deployment is still rolling out".into(),
        Hold::ModelLoads => "ModelMesh has not loaded the model yet".into(),
        Hold::KServeSettles => "waiting for KServe to pass the last change on".into(),
        Hold::KServeDown => {
            "KServe's controller is down, and has not passed the last change on".into()
        }
        Hold::NotRouted => format!("Knative has not routed to {name} yet"),
        Hold::Pinned => {
            let target = revision.and_then(|revision| TrafficTarget::check(facts, revision).ok());
            let way =
                target.map_or(String::new(), |target| format!("{}, or ", target.how_to_unpin()));
            format!(
                "its traffic is pinned, and {name} gets none; {way}wait for the one that \
                 serves with --revision"
            )
        }
        Hold::NeverRan => format!(
            "no pod of {name} has run; send it a request with --try, or give it an \
             `initial-scale` of 1"
        ),
        Hold::FewRequests(_) => {
            format!("{name} is routed; waiting for the access log to show its answers")
        }
        Hold::MayFailRequests => {
            format!("the requests that have failed could be all of those that {name} got")
        }
        Hold::PodNotAsked => {
            format!("another revision may have answered --try, and no pod of {name} could be asked")
        }
        Hold::AccessLog => "it is routed, and reading the access log has failed".into(),
    }
}

fn doubt(doubt: Doubt, headline: &str) -> String {
    let could_hide = |what: &str| format!("no fault shows, but {what} could hide one");
    match doubt {
        Doubt::Deleting => "it is being deleted".into(),
        Doubt::OnlyEvents => {
            "the dump has only its Events, which do not show whether it has recovered".into()
        }
        Doubt::Manifest => "this is a manifest with no status, not a dump from a cluster".into(),
        Doubt::Stripped => "the statuses were stripped from this dump, as export tools do".into(),
        Doubt::NoSubject => "the dump has neither its Service nor its revisions or pods".into(),
        Doubt::Withheld(Some(kind)) => {
            could_hide(&format!("kubectl was not allowed to list {}s, which", kind.name()))
        }
        Doubt::Withheld(None) => could_hide("kubectl reported an error, and what it left out"),
        Doubt::Damaged => could_hide("part of the dump is damaged and"),
        Doubt::PodUnlisted => could_hide("a pod that is not ready is not in the dump, and"),
        Doubt::Short(Replicas { ready, wanted }) => {
            format!("a count says that {ready} of {wanted} pods are ready, and no pod shows why")
        }
        Doubt::OthersEvents => {
            could_hide("the dump has only the Events of other namespaces, and its own")
        }
        Doubt::UnreadableTimes => could_hide("its times cannot be read, which"),
        Doubt::MayBeOver => {
            format!(
                "Events say that {headline}, and the dump has no pod to show whether that is over"
            )
        }
        Doubt::MayBeOverdue => format!("{headline}, and the dump does not show for how long"),
        Doubt::MayBeUnenforced => {
            format!("{headline}, and no request shows whether it is enforced")
        }
        Doubt::MayHaveNoChildren => {
            format!("{headline}, and no request shows whether it still serves")
        }
        Doubt::MayNotStart => format!("{headline}, and no pod has run since"),
        Doubt::MayBeChance | Doubt::UnknownError => headline.into(),
        Doubt::ClientGaveUp => {
            "the client stopped waiting for it, and does not say for what".into()
        }
        Doubt::NoProof => "the dump has no ready pod, and no status that says it is ready".into(),
    }
}

fn proof(selection: &Selection<'_, '_>) -> String {
    let tree = selection.facts.scope.service;
    let pods =
        selection.revisions().map(|revision| revision.ready_pods()).fold(0, u32::saturating_add);
    let reporter =
        if tree.is_knative() && tree.inference_service().is_none() { "Knative" } else { "KServe" };
    match pods {
        _ if tree.lone_domain().is_some() => {
            "the domain is ready, and the dump does not have its service".into()
        }
        1 => format!("1 pod is ready{}", restarts(selection)),
        2.. => format!("{pods} pods are ready{}", restarts(selection)),
        0 if selection.revisions().any(|revision| revision.scope.is_at_zero()) => {
            "scaled to zero, with no sign of a fault".into()
        }
        0 if tree.metas().next().is_none() => "a request was answered".into(),
        0 => format!("{reporter} reports it ready, and the dump has no pods to check"),
    }
}

/// The headline of a revision's fault that leaves the service serving: which part of it is hit.
fn partly(selection: &Selection<'_, '_>, failing: &RevisionFacts<'_>, cause: &Finding) -> String {
    let (name, headline) = (failing.scope.tree.name, cause.headline());
    if !failing.is_down() {
        let lead = if cause.code.is_about_status() { "" } else { "it serves, but " };
        return format!("{lead}{headline}");
    } else if let Traffic::Share(Some(percent)) = failing.share.traffic {
        return format!("{name}, with {percent}% of the traffic, fails: {headline}");
    }
    let sound = selection
        .facts
        .revisions
        .iter()
        .filter(|revision| revision.share.is_routed() && revision.is_sound());
    let rest = match sound.max_by_key(|revision| revision.share.percent) {
        Some(good) => {
            format!("{} still serves", selection.facts.scope.short_name(good.scope.tree.name))
        }
        None => "the input does not show whether another revision serves".into(),
    };
    let headline = headline.trim_end_matches('.');
    format!("{headline}; {} fails, and {rest}", selection.facts.scope.short_name(name))
}

/// What to add about ready pods whose containers have ended more than once.
fn restarts(selection: &Selection<'_, '_>) -> String {
    let pods = selection
        .revisions()
        .flat_map(|revision| &revision.scope.tree.pods)
        .filter(|pod| pod.is_ready());
    let restless = pods
        .flat_map(|pod| &pod.status.container_statuses)
        .filter(|status| status.restart_count > 1);
    let Some(worst) = restless.max_by_key(|status| status.restart_count) else {
        return String::new();
    };
    let who = worst.name.filled().map_or("a container".into(), |name| format!("`{name}`"));
    let last = worst.last_state.terminated.as_ref().map(|end| {
        let age = selection
            .facts
            .scope
            .now
            .zip(end.finished_at.time())
            .map(|(now, then)| format!(" {} ago", now.since(then)));
        let how = if end.reason == Reason::OOMKilled {
            "running out of memory".into()
        } else {
            format!("exit code {}", end.exit_code)
        };
        format!(", last{} after {how}", age.unwrap_or_default())
    });
    format!(", but {who} has restarted {} times{}", worst.restart_count, last.unwrap_or_default())
}
