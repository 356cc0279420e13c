//! Puts the report of one service together.

use super::{
    ConditionView, Options, ReachabilityViews, RevisionReport, ServiceReport, State, TraceView,
    Views, chain,
    state::{self, Member},
    surface, traffic,
};
use crate::{
    graph::{Forest, ServiceTree},
    knative::{ConditionSet, RevisionReplay, Versions, replay},
    model::{Aspect, Conditions, Loss, Reachability, Reason, Status, Time},
    rules::{
        Case, Course, Finding, Reach, Readiness, RouteFault, Severity, StatusCase, judge,
        route_faults, status_findings, unexplained,
    },
};

/// What all the services of a dump share.
pub struct Setting<'a> {
    pub forest: &'a Forest<'a>,
    pub options: &'a Options,
    pub now: Option<Time>,
    pub losses: &'a [&'a Loss],
}

pub fn diagnose(setting: &Setting<'_>, tree: &ServiceTree<'_>) -> ServiceReport {
    let now = setting.now;
    let versions = Versions::infer(setting.forest, tree, setting.options.release);
    let replayed = replay(setting.forest, tree, &versions);
    let cases = tree.revisions.iter().map(|revision| Case { service: tree, tree: revision, now });
    let verdicts: Vec<_> = cases.clone().map(|case| judge(&case, &versions)).collect();
    let roles = traffic::roles(tree, &verdicts);
    let mut members: Vec<_> = cases
        .zip(&verdicts)
        .zip(roles)
        .map(|((case, verdict), role)| Member { case, verdict, role })
        .collect();

    let mut above = route_faults(tree, now);
    let surfaces: Vec<_> = members.iter().map(surface::of_revision).collect();
    let mut top = surface::of_service(tree, &surfaces, &above);
    let is_starting =
        |it: &Member<'_>| it.role.matters && it.verdict.readiness == Readiness::Starting;
    let should_be = ready(top.as_ref());
    let needs_reason = should_be == Some(Status::False) || !members.iter().any(is_starting);
    if needs_reason && state::faults(&members, &above).is_empty() {
        above.extend(
            unexplained(tree, now, should_be)
                .map(|finding| RouteFault { finding, reach: Reach::Changes }),
        );
        top = top.and_then(|top| {
            if above.is_empty() { Some(top) } else { surface::of_service(tree, &surfaces, &above) }
        });
    }
    let only = setting.options.revision.as_deref();
    if let Some(only) = only {
        above.clear();
        members.iter_mut().for_each(|it| it.role.matters = it.case.tree.name == only);
    }
    let (state, summary) = verdict(setting, tree, &members, &above, ready(top.as_ref()));

    let faults = state::faults(&members, &above);
    let has_cause = state != State::Unknown && !faults.is_empty();
    let is_error = |fault: &Finding| state.is_broken() && !fault.is_waiting();
    let graded = |fault: &Finding, severity| Finding { severity, ..fault.clone() };
    let mut findings: Vec<_> = faults
        .iter()
        .map(|it| graded(it, if is_error(it) { Severity::Error } else { Severity::Warning }))
        .collect();
    findings
        .extend(above.iter().filter(|it| it.reach == Reach::Nothing).map(|it| it.finding.clone()));
    let mut revisions = Vec::new();
    for (at, (member, surface)) in members.iter().zip(&surfaces).enumerate() {
        if only.is_some() && !member.role.matters {
            continue;
        }
        let replay = replayed.as_ref().and_then(|it| it.revisions.get(at)?.as_ref());
        let about_status = status_findings(&StatusCase {
            case: member.case,
            verdict: member.verdict,
            replay,
            versions: &versions,
        });
        if member.role.matters {
            findings.extend(about_status);
        } else {
            let own = member.verdict.fault.iter().filter(|it| !it.is_waiting());
            let own = own.map(|it| Finding {
                summary: format!("{}; it is replaced and takes no traffic", it.summary),
                ..it.clone()
            });
            findings.extend(
                own.chain(about_status).map(|it| Finding { severity: Severity::Info, ..it }),
            );
        }
        revisions.push(revision_report(member, replay, surface.as_ref()));
    }
    findings.sort_by_key(|finding| finding.severity);

    let top_object = tree.service.or(tree.route).or(tree.configuration);
    let is_unverified =
        |it: &Member<'_>| it.role.matters && it.verdict.readiness == Readiness::Idle;
    let unverified = (state == State::Healthy && members.iter().any(is_unverified))
        .then(|| "no pod is there to check, and Events expire after an hour, so a failed wake-up before that would not show".into());
    ServiceReport {
        namespace: tree.namespace.into(),
        name: tree.name.into(),
        state,
        summary,
        cause: findings.first().filter(|_| has_cause).cloned(),
        depends_on_time: state == State::Progressing
            || faults.first().is_some_and(|it| it.course != Course::Definite),
        findings,
        notes: versions
            .notes
            .iter()
            .chain(replayed.iter().flat_map(|it| &it.notes))
            .cloned()
            .collect(),
        knative_versions: versions.minors(),
        conditions: views(
            top_object.map(|it| &it.status.conditions),
            replayed.as_ref().and_then(|it| it.top.as_ref()),
            top.as_ref(),
        ),
        revisions,
        asides: unverified.into_iter().collect(),
        release: versions.describe(),
        chain: chain::of_service(tree),
        is_knative: !tree.is_plain_workload,
        top: top_object.map(|it| it.metadata.kind),
    }
}

fn ready(set: Option<&ConditionSet>) -> Option<Status> {
    Some(set?.get(Aspect::Ready)?.status)
}

/// The service's state, and why in a few words.
fn verdict(
    setting: &Setting<'_>,
    tree: &ServiceTree<'_>,
    members: &[Member<'_>],
    above: &[RouteFault],
    should_be: Option<Status>,
) -> (State, String) {
    if let Some(why) = state::blind_spot(tree) {
        return (State::Unknown, why.into());
    }
    let matter = || members.iter().filter(|it| it.role.matters);
    let is_one_revision = setting.options.revision.is_some();
    let cause = state::faults(members, above).first().copied();
    if let Some(cause) = cause.filter(|it| !it.is_waiting()) {
        let serves = if is_one_revision {
            matter().any(|it| it.verdict.ready_pods > 0)
        } else {
            state::serves(tree, members, above)
        };
        return if serves {
            (State::Degraded, partly(cause, members))
        } else {
            (State::Failed, cause.headline.clone())
        };
    }
    if state::may_have_lost(tree, members, setting.losses) {
        return (
            State::Unknown,
            "no fault shows, but part of the dump is damaged and could hide one".into(),
        );
    }
    let reported = tree
        .upper()
        .find_map(|it| it.status.conditions.get(Aspect::Ready))
        .filter(|_| !is_one_revision);
    let starting =
        matter().find(|it| state::of_revision(&it.case, it.verdict) == State::Progressing);
    let pods: u32 = matter().map(|it| it.verdict.ready_pods).fold(0, u32::saturating_add);
    let progressing = |why: String| (State::Progressing, why);
    match (cause, starting, reported) {
        (Some(wait), ..) => progressing(wait.headline.clone()),
        (_, Some(it), _) if it.case.reports(Status::True) => {
            progressing(format!("{} is waking up, with no fault so far", it.case.subject()))
        }
        (_, Some(it), _) => {
            progressing(format!("{} is starting, with no fault so far", it.case.subject()))
        }
        (.., Some(it)) if it.reason == Reason::RolloutInProgress => {
            progressing("a gradual rollout is under way".into())
        }
        (.., Some(it)) if it.status == Status::Unknown || should_be == Some(Status::Unknown) => {
            progressing("Knative has not finished routing to it".into())
        }
        _ if pods == 1 => (State::Healthy, "1 pod is ready".into()),
        _ if pods > 1 => (State::Healthy, format!("{pods} pods are ready")),
        _ if matter().any(|it| it.case.tree.own_deployment().is_some()) => {
            (State::Healthy, "scaled to zero, with no sign of a fault".into())
        }
        _ if tree.is_plain_workload => {
            (State::Healthy, "it has no pod that should be running".into())
        }
        _ if reported.is_none() && matter().all(|it| it.case.reported().is_none()) => {
            (State::Unknown, "the dump has no status for it and no live pod".into())
        }
        _ => (State::Healthy, "Knative reports it ready, and the dump has no pods to check".into()),
    }
}

/// The headline of a fault that leaves the service serving: which part of it is hit.
fn partly(cause: &Finding, members: &[Member<'_>]) -> String {
    let Some(member) =
        members.iter().find(|it| Some(it.case.tree.name) == cause.revision.as_deref())
    else {
        return cause.headline.clone();
    };
    let (name, headline) = (member.case.tree.name, &cause.headline);
    match (member.verdict.readiness, member.role.percent) {
        (Readiness::Down, 0) => format!("{name} fails and another revision serves: {headline}"),
        (Readiness::Down, percent) => {
            format!("{name}, with {percent}% of the traffic, fails: {headline}")
        }
        _ if cause.code.is_about_status() => headline.clone(),
        _ => format!("it serves, but {headline}"),
    }
}

fn revision_report(
    member: &Member<'_>,
    replay: Option<&RevisionReplay>,
    surface: Option<&ConditionSet>,
) -> RevisionReport {
    let case = &member.case;
    let if_set = |it: &Reachability| Some(it.clone()).filter(|it| *it != Reachability::Unset);
    RevisionReport {
        name: case.tree.name.into(),
        state: state::of_revision(case, member.verdict),
        traffic_percent: member.role.percent,
        conditions: views(case.conditions(), replay.map(|it| &it.conditions), surface),
        reachability: ReachabilityViews {
            reported: case.tree.autoscaler.and_then(|it| if_set(&it.spec.reachability)),
            replayed: replay.and_then(|it| if_set(&it.reachability)),
        },
        matters: member.role.matters,
        chain: chain::of_revision(case.tree),
    }
}

fn views(
    reported: Option<&Conditions>,
    replayed: Option<&ConditionSet>,
    surface: Option<&ConditionSet>,
) -> Views {
    let view = |set: &ConditionSet, is_traced: bool| {
        let views = set.marks().iter().map(|mark| ConditionView {
            aspect: mark.aspect.clone(),
            status: mark.status,
            reason: mark.reason.clone(),
            message: mark.message.clone(),
            trace: mark
                .trace
                .as_ref()
                .filter(|_| is_traced)
                .map(|it| TraceView { rule: it.rule, field: it.field.clone() }),
        });
        views.collect::<Vec<_>>()
    };
    let reported = reported.iter().flat_map(|it| it.iter()).map(|it| ConditionView {
        aspect: it.aspect.clone(),
        status: it.status,
        reason: it.reason.clone(),
        message: it.message.to_string(),
        trace: None,
    });
    Views {
        reported: reported.collect(),
        replayed: replayed.map(|set| view(set, true)),
        should_surface: surface.map(|set| view(set, false)).unwrap_or_default(),
    }
}
