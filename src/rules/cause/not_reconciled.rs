use crate::messages::Signature;
use crate::messages::platform_log::{LINES, LogTopic};
use crate::model::{
    Component, Condition, ConditionType, Conditions, Detail, Label, LogEntry, Meta, Reason,
    Seconds, Status, Time,
};
use crate::rules::Code;
use crate::rules::finding::health::{Health, Wait};
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::wording::Wording;
use crate::rules::finding::{Evidence, Help, Problem, labelled};
use crate::rules::scope::{PATIENCE, RevisionScope, ServiceScope, Stated};
use crate::rules::signs::edits;
use crate::rules::signs::recurring::RecurringError;

pub const RULE: Rule = Rule {
    title: "the controller or the autoscaler has not touched an object",
    detects: "An object has no status, its status is of an older generation, or it stays Unknown \
              although all below it is ready. A busy controller looks the same at first, so this \
              is a wait for 600 s. An update leaves no time behind, so the clock alone never ends \
              the wait for one. It also fires when a paused Deployment makes no pod, when the \
              autoscaler keeps failing to scale a revision, and when a finalizer holds a deleted \
              object that the service needs. An idle service whose Deployment was edited by \
              hand after its last pod is `unknown`.",
    knative: "No status at all, the status of the previous generation, or `Deploying` while pods \
              are ready.",
    fix: "Get the pods in `knative-serving` healthy, and read the log of the one that is named.",
    holds_back_routing: true,
    waits_on_platform: true,
    link: Link::Route,
    has_no_deadline: true,
    ..Rule::CAUSE
};

/// Since when an object has waited, and the field that shows it.
type Untouched = (Option<Time>, Evidence);

fn finding(
    scope: &ServiceScope<'_>,
    component: Component,
    (start, evidence): Untouched,
) -> Problem {
    let (name, system) = (component.noun(), scope.system());
    let (kind, object) = evidence.object.parts();
    let object = format!("{kind} {object}");
    let summary = match start {
        Some(_) => format!("{object} has waited {} for Knative's {name}", scope.since(start)),
        None => format!("Knative's {name} has not seen the latest change of {object}"),
    };
    let mut finding = Problem::new(
        Code::NotReconciled,
        format!("Knative's {name} has not processed it"),
        summary,
    )
    .evidence([evidence])
    .until(start.map(|time| time.plus(PATIENCE)), scope)
    .culprit(format!("Knative's {name} is not at work"))
    .note(format!(
        "this takes seconds; if it lasts, the {name} is down or cannot write to the cluster"
    ));
    if component == Component::HpaAutoscaler {
        finding = finding.help(
            "only autoscaler-hpa handles the HPA class, and it is not part of Knative's core: \
             install it, or drop the class",
        );
    }
    if finding.is_waiting() {
        finding.headline = format!("waiting for Knative's {name}");
    }
    if scope.cluster.workloads_of(component).next().is_none() {
        finding = finding.help_with("check that it runs", system.command("get pods", &[]));
    }
    finding.help_with("read its log", system.command("logs {}", &[&format!("deployment/{name}")]))
}

/// An object that the cluster has, and that has no status or one of an older generation.
fn untouched(meta: &Meta, observed: i64, conditions: &Conditions) -> Option<Untouched> {
    if !meta.is_listed() || meta.is_deleting() {
        None
    } else if conditions.is_empty() {
        Some((
            meta.created(),
            Evidence::field(meta, "status", "it has no status").at(0, meta.created()),
        ))
    } else {
        let value = format!(
            "its status is of generation {observed}, and its spec of generation {}",
            meta.generation
        );
        (1..meta.generation)
            .contains(&observed)
            .then(|| (None, Evidence::field(meta, "status.observedGeneration", value)))
    }
}

pub fn of_service(scope: &ServiceScope<'_>) -> Option<Problem> {
    let wait = scope.service.upper().find_map(|object| {
        untouched(&object.metadata, object.status.observed_generation, &object.status.conditions)
    })?;
    Some(finding(scope, Component::Controller, wait))
}

pub fn of_revision(scope: &RevisionScope<'_>, ready_pods: u32) -> Option<Problem> {
    if scope.reports(Status::True) {
        return None;
    }
    let revision = scope.tree.revision?;
    if let Some(wait) = untouched(&revision.metadata, 0, &revision.status.conditions) {
        return Some(finding(scope, Component::Controller, wait));
    }
    let wait = match scope.tree.autoscaler {
        Some(autoscaler) => untouched(&autoscaler.metadata, 0, &autoscaler.status.conditions)?,
        // With no PodAutoscaler in the dump, the Revision's `Active` shows that it has no status.
        None => {
            let active = revision.status.conditions.with(ConditionType::Active, Status::Unknown);
            // A table has only `Ready`.
            let is_terse = !revision.metadata.shows(Detail::WholeStatus);
            let ready = revision.status.conditions.with(ConditionType::Ready, Status::Unknown);
            let active = active
                .or(ready.filter(|_| is_terse))
                .filter(|condition| condition.reason == Reason::Deploying && ready_pods > 0)?;
            (
                scope.unmet_since(&revision.metadata, active),
                Evidence::condition(&revision.metadata, active),
            )
        }
    };
    let has_hpa = scope.tree.metas().any(Meta::has_hpa_class);
    let mut finding = finding(
        scope,
        if has_hpa { Component::HpaAutoscaler } else { Component::Autoscaler },
        wait,
    );
    finding.link = Link::Autoscaler;
    if scope
        .tree
        .autoscaler
        .is_some_and(|autoscaler| !autoscaler.metadata.annotations.has(Label::AutoscalerClass))
    {
        let text = format!(
            "its PodAutoscaler lacks the `{}` annotation, so no autoscaler takes it; check that \
             Knative's webhook, which adds that, runs, and deploy again",
            Label::AutoscalerClass.key()
        );
        finding.help.insert(0, Help { text, command: scope.redeploy() });
    }
    Some(finding)
}

/// A condition that stays unmet with nothing below it to wait for.
pub fn stalled(scope: &ServiceScope<'_>, (meta, condition): Stated<'_>) -> Problem {
    let pods = scope
        .service
        .revisions
        .iter()
        .flat_map(|revision| &revision.pods)
        .filter_map(|pod| pod.last_change());
    let start = scope.unmet_since(meta, condition).max(pods.max());
    finding(scope, Component::Controller, (start, Evidence::condition(meta, condition)))
}

/// The finding for a controller whose log says why it makes no progress.
pub fn by_log(
    scope: &ServiceScope<'_>,
    log_entry: &LogEntry,
    row: &Signature<LogTopic>,
) -> Problem {
    let summary =
        format!("{} cannot be set up: {}", log_entry.about.filled().unwrap_or("it"), row.headline);
    let finding = Problem::new(Code::NotReconciled, row.headline, summary)
        .evidence([Evidence::log_entry(log_entry)])
        .surface(Reason::InternalError, &*log_entry.text)
        .culprit((row.meaning == LogTopic::Forbidden).then(|| row.headline.into()));
    Wording::new(scope, &[]).advise(finding, Some(row))
}

/// A paused Deployment that should have a pod, and has no ReplicaSet to make one.
pub fn of_paused(scope: &RevisionScope<'_>) -> Option<Problem> {
    let deployment = scope.tree.own_deployment()?;
    let is_idle = deployment.status.observed_generation == deployment.metadata.generation
        && deployment.status.replicas == 0
        && !scope.tree.pods.iter().any(|pod| pod.is_live());
    if deployment.wanted() == 0 || !is_idle {
        return None;
    }
    let headline = "its Deployment is paused, so it gets no pod";
    let summary = format!("the Deployment of {} is paused, and makes no pod", scope.subject());
    let mut finding =
        Problem { link: Link::Pod, ..Problem::new(Code::NotReconciled, headline, summary) };
    // A paused Deployment still scales a ReplicaSet that it has, which takes a moment.
    let wanted_since =
        deployment.status.conditions.unmet(ConditionType::Available).and_then(Condition::since);
    if wanted_since.is_some() && wanted_since > scope.ago(Seconds(5)) {
        finding.health = Health::Waiting(Wait::Explained);
    }
    edits::with_pause(scope, finding)
}

/// The finding for an error about a revision that the autoscaler keeps running into.
pub fn of_autoscaler(scope: &RevisionScope<'_>, error: &RecurringError<'_>) -> Problem {
    let headline = labelled("the autoscaler keeps failing on it", &error.gist());
    let summary = format!("the autoscaler cannot scale {}", scope.subject());
    let finding =
        Problem::new(Code::NotReconciled, headline, summary).evidence([error.evidence.clone()]);
    let finding = Problem { link: Link::Autoscaler, ..finding };
    match LINES.find(&format!("Reconcile error: {}", error.text)) {
        Some(row) if row.meaning == LogTopic::Forbidden => {
            Wording::new(scope, &[]).advise(finding, Some(row))
        }
        _ => finding.help_with(
            "correct what the error names; the autoscaler's log has more",
            scope.system().command("logs deployment/autoscaler", &[]),
        ),
    }
}
