//! The state of a service, and why in a few words.

use super::judged::Judged;
use super::member::Member;
use super::{State, blind_spots, faults};
use crate::model::{ConditionType, Kind, Reason, Status};
use crate::rules::{Course, Finding, Group, Readiness, Severity};

pub fn of_service(judged: &Judged<'_>) -> (State, String) {
    let Judged { members, above, is_one_revision, .. } = judged;
    let (tree, should_be, is_one_revision) =
        (judged.scope.service, judged.should_be(), *is_one_revision);
    // Whoever pastes Events alone does so because the trouble lasts.
    let is_pasted =
        tree.metas().next().is_none() && tree.all_events().any(|it| it.metadata.form.is_text());
    let has_fault = judged.faults().iter().any(|it| !it.is_waiting());
    if let Some(why) = blind_spots::blind_spot(tree).filter(|_| !(is_pasted && has_fault)) {
        return (State::Unknown, why.into());
    }
    let matter = || judged.that_matter();

    let cause = faults::ranked(members, above).first().copied();
    if let Some(cause) = cause.filter(|it| !it.is_waiting()) {
        let serves = if is_one_revision {
            matter().any(|it| it.verdict.ready_pods > 0)
        } else {
            faults::serves(tree, members, above)
        };
        return if serves {
            (State::Degraded, partly(cause, members))
        } else {
            (State::Failed, cause.headline.clone())
        };
    }
    if let Some(why) = blind_spots::hidden_fault(judged) {
        return (State::Unknown, why);
    }
    if let Some(doubt) = cause.filter(|it| it.course == Course::Unverified) {
        return (
            State::Unknown,
            format!(
                "Events say that {}, and the dump has no pod to show whether that is over",
                doubt.headline
            ),
        );
    }
    let reported = tree
        .upper()
        .find_map(|it| it.status.conditions.get(ConditionType::Ready))
        .filter(|_| !is_one_revision);
    let starting = matter().find(|it| it.state() == State::Progressing);
    let pods: u32 = matter().map(|it| it.verdict.ready_pods).fold(0, u32::saturating_add);
    let progressing = |why: String| (State::Progressing, why);
    match (cause, starting, reported) {
        (Some(wait), ..) => progressing(wait.headline.clone()),
        (_, Some(it), _) if lacks_pods(it) => progressing(format!(
            "{} is not ready, and the dump has no pods to show why",
            it.scope.subject()
        )),
        (_, Some(it), _) if it.scope.reports(Status::True) => {
            progressing(format!("{} is waking up, with no fault so far", it.scope.subject()))
        }
        (_, Some(it), _) => {
            progressing(format!("{} is starting, with no fault so far", it.scope.subject()))
        }
        (.., Some(it)) if it.reason == Reason::RolloutInProgress => {
            progressing("a gradual rollout is under way".into())
        }
        (.., Some(it)) if it.status == Status::Unknown || should_be == Some(Status::Unknown) => {
            progressing("Knative has not finished routing to it".into())
        }
        _ if tree.lone_domain().is_some() => {
            (State::Healthy, "the domain is ready, and the dump does not have its service".into())
        }
        _ if pods == 1 => (State::Healthy, format!("1 pod is ready{}", restarts(judged))),
        _ if pods > 1 => (State::Healthy, format!("{pods} pods are ready{}", restarts(judged))),
        _ if matter().any(|it| it.scope.tree.own_deployment().is_some()) => {
            (State::Healthy, "scaled to zero, with no sign of a fault".into())
        }
        _ if tree.is_plain_workload => {
            (State::Healthy, "it has no pod that should be running".into())
        }
        _ if reported.is_none() && matter().all(|it| it.scope.reported().is_none()) => {
            (State::Unknown, "the dump has no status for it and no live pod".into())
        }
        _ => (State::Healthy, "Knative reports it ready, and the dump has no pods to check".into()),
    }
}

/// `summary`, with what threatens a healthy service. An overview shows nothing else of it.
pub fn with_threat(state: State, summary: String, findings: &[Finding]) -> String {
    let is_threat =
        |it: &&Finding| it.code.rule().group == Group::Advice && it.severity == Severity::Warning;
    match findings.iter().find(is_threat).filter(|_| state == State::Healthy) {
        Some(threat) => format!("{summary}; {}", threat.headline),
        None => summary,
    }
}

/// The headline of a fault that leaves the service serving: which part of it is hit.
fn partly(cause: &Finding, members: &[Member<'_>]) -> String {
    let Some(member) =
        members.iter().find(|it| Some(it.scope.tree.name) == cause.revision.as_deref())
    else {
        return cause.headline.clone();
    };
    let (name, headline) = (member.scope.tree.name, &cause.headline);
    match (member.verdict.readiness, member.share.percent) {
        (Readiness::Down, 0) => {
            let serving = members
                .iter()
                .filter(|it| it.share.is_routed && it.is_sound())
                .max_by_key(|it| it.share.percent);
            let serving = serving.map_or("another revision", |it| it.scope.tree.name);
            format!(
                "{headline}; {} fails, and {} still serves",
                member.scope.short_name(name),
                member.scope.short_name(serving)
            )
        }
        (Readiness::Down, percent) => {
            format!("{name}, with {percent}% of the traffic, fails: {headline}")
        }
        _ if cause.code.is_about_status() => headline.clone(),
        _ => format!("it serves, but {headline}"),
    }
}

fn lacks_pods(Member { scope, .. }: &Member<'_>) -> bool {
    !scope.cluster.has(Kind::Pod, scope.service.namespace)
        && scope.tree.own_deployment().is_none_or(|it| it.status.replicas > 0)
}

/// What to add about ready pods whose containers have ended more than once.
fn restarts(judged: &Judged<'_>) -> String {
    let pods = judged.that_matter().flat_map(|it| &it.scope.tree.pods).filter(|pod| pod.is_ready());
    let restless =
        pods.flat_map(|pod| &pod.status.container_statuses).filter(|it| it.restart_count > 1);
    let Some(worst) = restless.max_by_key(|it| it.restart_count) else { return String::new() };
    let who = worst.name.filled().map_or("a container".into(), |name| format!("`{name}`"));
    let last = worst.last_state.terminated.as_ref().map(|end| {
        let age = judged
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
