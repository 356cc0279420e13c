use super::FailedStep;
use super::pod_create_rejected::refused;
use crate::messages;
use crate::messages::knative::{Child, is_failure_to_create, uncreated_child};
use crate::model::{Condition, ConditionType, Reason, Status};
use crate::rules::Code;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem, labelled};
use crate::rules::scope::{ServiceScope, unmet};

pub const RULE: Rule = Rule {
    title: "Knative cannot create a Revision or one of its children",
    detects: "The API server refuses an object that Knative needs: the Configuration, Route or \
              Revision, or the Revision's Deployment or PodAutoscaler. A quota on object counts \
              or a webhook is the usual reason.",
    knative: "`Revision creation failed with message` for a Revision. For the others only an \
              `InternalError` Event, while the status stays Unknown.",
    fix: "Meet the rule that the message names, or change it. Knative retries by itself.",

    ..Rule::CAUSE
};

fn finding(
    scope: &ServiceScope<'_>,
    child: &str,
    message: &str,
    evidence: Vec<Evidence>,
) -> Problem {
    let detail = messages::admission::detail(message);
    let summary = format!("Knative cannot create a {child} for {}", scope.service.name);
    let finding = Problem::new(Code::RevisionCreateFailed, "", summary)
        .evidence(evidence)
        .gist(detail)
        .surface(Reason::FailedCreate, message);
    refused(scope, finding, &format!("its {child}"), detail)
}

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let message = step.sign.message;
    let Some(child) = uncreated_child(message) else {
        return step
            .finding(
                Code::RevisionCreateFailed,
                labelled("Knative cannot set its revision up", message),
                "gets no Deployment, because the controller keeps failing",
            )
            .surface(Reason::InternalError, message)
            .help_with(
                "provide what the message names; the controller's log has more",
                step.scope.system().command("logs deployment/controller", &[]),
            );
    };
    let child = if child == Child::Deployment { "Deployment" } else { "child object" };
    finding(step.scope, child, message, step.sign.evidence.clone())
}

pub fn of_service(scope: &ServiceScope<'_>) -> Option<Problem> {
    let service = scope.service;
    let is_refusal = |condition: &Condition| {
        condition.status == Status::False
            && messages::knative::has_reason(&condition.message, &Reason::CreationFailed)
    };
    if let Some((meta, condition)) = unmet(service).find(|(_, condition)| is_refusal(condition)) {
        return Some(finding(
            scope,
            "Revision",
            &condition.message,
            vec![Evidence::condition(meta, condition)],
        ));
    }
    // A Service reports a child that it cannot create only in an Event.
    let ksvc = service
        .service
        .filter(|ksvc| !ksvc.status.conditions.is(ConditionType::Ready, Status::True))?;
    let children = [
        ("Configuration", service.configuration, ConditionType::ConfigurationsReady),
        ("Route", service.route, ConditionType::RoutesReady),
    ];
    children.into_iter().find_map(|(child, object, type_)| {
        let is_untouched = ksvc.status.conditions.get(type_).is_none_or(|condition| {
            condition.status == Status::Unknown && condition.reason == Reason::Unset
        });
        if object.is_some() || !is_untouched {
            return None;
        }
        let mut events = service.events.iter().rev();
        let event = events.find(|event| {
            event.reason == Reason::CreationFailed
                && !event.is_routine_retry()
                && is_failure_to_create(event.text(), child)
        })?;
        Some(finding(scope, child, event.text(), vec![Evidence::event(event)]))
    })
}
