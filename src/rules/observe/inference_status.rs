//! What an InferenceService's own status says, where nothing below it explains that.

use crate::graph::InferenceTree;
use crate::messages;
use crate::messages::kserve::{ControllerFailure, ERRORS, refused_fields};
use crate::model::{
    Component, Condition, ConditionType, InferenceService, Label, Part, Phase, Reason, Status,
    Time, Transition,
};
use crate::rules::finding::health::{Doubt, Health};
use crate::rules::finding::wording::Wording;
use crate::rules::finding::{Evidence, Problem, labelled};
use crate::rules::observation::{Impact, Observation};
use crate::rules::scope::{PATIENCE, ServiceScope};
use crate::rules::signs::model_failure::{self, failure_evidence, last_error};
use crate::rules::signs::recurring::{self, RecurringError};
use crate::rules::signs::{Sign, Symptom, stored};
use crate::rules::{Code, cause};

fn describe(scope: &ServiceScope<'_>, object: &InferenceService) -> Option<String> {
    scope.kubectl().command("describe isvc {}", &[&object.metadata.name])
}

/// A failure that is passed on as KServe words it.
fn reported(
    scope: &ServiceScope<'_>,
    object: &InferenceService,
    what: &str,
    evidence: Evidence,
) -> Problem {
    let pods = if object.is_model_mesh() {
        scope.kubectl().command("get pods -l modelmesh-service", &[])
    } else {
        scope.kubectl().command(
            "get pods -l {}",
            &[&format!("{}={}", Label::InferenceService.key(), object.metadata.name)],
        )
    };
    Problem::new(
        Code::ReportedFailure,
        format!("KServe reports that {what}"),
        format!("KServe reports of {} that {what}", object.metadata.name),
    )
    .surface(Reason::Failed, &evidence.value)
    .evidence([evidence])
    .help_with("the cause is in its pods and their logs", pods)
}

/// A failure that KServe has got over, in a piece of a status that shows nothing else.
pub fn earlier_failure(scope: &ServiceScope<'_>, object: &InferenceService) -> Option<Observation> {
    let failure = &object.status.model_status.last_failure_info;
    if !object.status.conditions.is_empty()
        || failure.reason == Reason::Unset
        || object.failure().is_some()
    {
        return None;
    }
    let mut what = "its model has failed to load before".to_owned();
    if failure.exit_code != 0 {
        what += &format!(
            ", with exit code {}",
            cause::container_crashed::with_signal(failure.exit_code)
        );
    }
    let finding = reported(scope, object, &what, failure_evidence(object, failure)).likely();
    Some(
        Problem { health: Health::Unclear(Doubt::UnknownError), ..finding }
            .with_impact(Impact::Part),
    )
}

/// The fault or the wait of a component without Knative, of which the dump has no object.
pub fn of_bare_part(scope: &ServiceScope<'_>) -> Option<Problem> {
    let membership = scope.service.part_of?;
    let (object, revision) = (membership.object?, scope.revisions().next()?);
    let unmet = object.status.conditions.unmet(membership.part.condition(&ConditionType::Ready));
    let stated = unmet.map(|condition| {
        stored::sign_of(
            &revision,
            &object.metadata,
            condition,
            &condition.reason,
            &condition.message,
        )
    });
    let is_known = |sign: &Sign<'_>| !sign.message.is_empty() && sign.symptom != Symptom::Reported;
    let failure = if object.is_model_mesh() { None } else { model_failure::sign(&revision) };
    if let Some(sign) = failure.or(stated.filter(is_known)) {
        return Some(cause::explain(&revision, &sign, &[]));
    }
    if let Some(failure) = object.failure()
        && membership.part == Part::Predictor
    {
        let what = labelled(
            "its model does not load",
            &crate::messages::log_tail::error_line(&failure.message).unwrap_or_default(),
        );
        return Some(reported(scope, object, &what, failure_evidence(object, failure)));
    }
    Some(not_ready(scope, object, unmet?, &format!("its {}", membership.part.name())))
}

/// Without Knative, a normal start is False too.
fn not_ready(
    scope: &ServiceScope<'_>,
    object: &InferenceService,
    unmet: &Condition,
    who: &str,
) -> Problem {
    let finding = reported(
        scope,
        object,
        &format!("{who} is not ready"),
        Evidence::condition(&object.metadata, unmet),
    );
    let may_be_starting = unmet.status == Status::Unknown
        || unmet.reason == Reason::MinimumReplicasUnavailable
        || object.status.model_status.transition_status == Transition::InProgress;
    let start = unmet.since().or(object.metadata.created());
    if may_be_starting {
        finding.until(start.map(|time| time.plus(PATIENCE)), scope)
    } else {
        finding
    }
}

/// Why an InferenceService is not ready although no component has a fault.
pub fn unsettled(scope: &ServiceScope<'_>, parent: &InferenceTree<'_>) -> Option<Observation> {
    let (object, conditions) = (parent.object, &parent.object.status.conditions);
    let (meta, ready) = (&object.metadata, conditions.get(ConditionType::Ready));
    // A piece of a status can have the model's state, and no condition.
    let is_loaded = object.status.model_status.transition_status == Transition::UpToDate;
    if ready.map_or(is_loaded && !meta.is_listed(), |condition| condition.status == Status::True) {
        return None;
    }
    if let Some(unmet) = ready
        && parent.parts.is_empty()
    {
        let has_served =
            !object.status_of(Part::Predictor).status.latest_ready_revision_name.is_empty();
        return Some(not_ready(scope, object, unmet, "it").with_impact(if has_served {
            Impact::Part
        } else {
            Impact::Everything
        }));
    }
    if let Some(error) = recurring::of_service(scope, Component::KServe) {
        return Some(by_controller_log(scope, parent, error));
    }
    let evidence = ready.map_or_else(
        || Evidence::field(meta, "status.conditions", "it has no `Ready` condition"),
        |own| Evidence::condition(meta, own),
    );
    let start = waiting_since(scope, parent);
    let explained = conditions
        .iter()
        .find(|condition| condition.status == Status::Unknown && !condition.message.is_empty());
    let evidence = explained.map_or(evidence, |own| Evidence::condition(meta, own));
    let error = last_error(scope, parent).filter(|event| {
        event.reason == Reason::VirtualServiceCRDNotFound || event.is_lasting_error()
    });
    let ingress = conditions
        .with(ConditionType::IngressReady, Status::False)
        .filter(|condition| !messages::kserve::waits_for_component(&condition.reason));
    let finding = if parent.parts.is_empty() {
        without_predictor(scope, object, start)
    } else if let Some(ingress) = ingress {
        route_not_ready(scope, object, ingress)
    } else {
        status_behind(scope, object, start)
    };
    let finding = finding
        .evidence(error.map(Evidence::event))
        .evidence([evidence])
        .surface(Reason::IngressNotConfigured, "");
    let finding = if error.is_some() {
        finding
    } else {
        finding.until(start.map(|time| time.plus(PATIENCE)), scope)
    };
    Some(finding.with_impact(if parent.parts.is_empty() || ingress.is_some() {
        Impact::Everything
    } else {
        Impact::Part
    }))
}

/// The last time that anything in or below an InferenceService has changed its status.
fn waiting_since(scope: &ServiceScope<'_>, parent: &InferenceTree<'_>) -> Option<Time> {
    let (object, conditions) = (parent.object, &parent.object.status.conditions);
    let (meta, ready) = (&object.metadata, conditions.get(ConditionType::Ready));
    let below = parent
        .parts
        .iter()
        .flat_map(|tree| tree.upper())
        .flat_map(|object| object.status.conditions.iter())
        .filter_map(Condition::since);
    let pods = scope
        .service
        .revisions
        .iter()
        .flat_map(|revision| &revision.pods)
        .filter_map(|pod| pod.status.conditions.get(ConditionType::Ready)?.since())
        .min();
    let start = conditions
        .iter()
        .filter_map(Condition::since)
        .chain(below)
        .chain(pods)
        .max()
        .or(meta.created());
    // A row of a table has no time but its age, and what has no address yet has never been ready.
    let is_new =
        object.status.url.is_empty() && ready.is_some_and(|condition| condition.since().is_none());
    if is_new { meta.created().or(start) } else { start }
}

fn without_predictor(
    scope: &ServiceScope<'_>,
    object: &InferenceService,
    start: Option<Time>,
) -> Problem {
    let meta = &object.metadata;
    Problem::new(
        Code::NotReconciled,
        "KServe has not made its predictor",
        format!("{} has waited {} for KServe's controller", meta.name, scope.since(start)),
    )
    .culprit("KServe's controller is not at work".to_string())
    .help_with(
        "its Events may say why; else check that KServe's controller runs",
        describe(scope, object),
    )
}

fn route_not_ready(
    scope: &ServiceScope<'_>,
    object: &InferenceService,
    ingress: &Condition,
) -> Problem {
    let meta = &object.metadata;
    Problem::new(
        Code::IngressNotReady,
        "its predictor is ready, and KServe's route to it is not",
        format!("the ingress of {} is not ready", meta.name),
    )
    .evidence([Evidence::condition(meta, ingress)])
    .help_with(
        "check its Ingress or HTTPRoute, and the gateway in `inferenceservice-config`",
        describe(scope, object),
    )
}

fn status_behind(
    scope: &ServiceScope<'_>,
    object: &InferenceService,
    start: Option<Time>,
) -> Problem {
    let meta = &object.metadata;
    Problem::new(
        Code::IngressNotReady,
        "its predictor is ready, and the InferenceService does not say so",
        format!(
            "{} has waited {} for KServe to route to its predictor",
            meta.name,
            scope.since(start)
        ),
    )
    .note("the components answer at their own addresses")
    .help("without Istio, set `disableIstioVirtualHost` in `inferenceservice-config`")
    .help_with(
        "otherwise its Events, or the log of KServe's controller, say what fails",
        describe(scope, object),
    )
}

fn by_controller_log(
    scope: &ServiceScope<'_>,
    parent: &InferenceTree<'_>,
    error: RecurringError<'_>,
) -> Observation {
    let (code, what, impact) = if parent.parts.is_empty() {
        (Code::ComponentCreateFailed, "make the predictor of", Impact::Everything)
    } else {
        (Code::IngressNotReady, "route to the predictor of", Impact::Part)
    };
    let name = scope.service.name;
    let values = [("part", "predictor"), ("name", name), ("fields", &refused_fields(error.text))];
    let wording = Wording::new(scope, &values);
    let row = ERRORS.find(error.text).filter(|row| row.meaning == ControllerFailure::Component);
    let headline =
        wording.headline(row, &format!("KServe's controller keeps failing with: {}", error.gist()));
    let finding = Problem::new(code, headline, format!("KServe cannot {what} {name}"))
        .surface(Reason::ReconcileFailed, error.text)
        .evidence([error.evidence]);
    wording.advise(finding, row).with_impact(impact)
}

/// What keeps KServe from making or running the components.
pub fn own_fault(scope: &ServiceScope<'_>, parent: &InferenceTree<'_>) -> Option<Observation> {
    if let Some(stopped) = cause::service_stopped::find(scope, parent.object) {
        return Some(stopped.with_impact(Impact::Everything));
    }
    let fault = cause::runtime_not_found::find(scope, parent)
        .or_else(|| cause::component_create_failed::find(scope, parent))?;
    Some(fault.with_impact(Impact::Part))
}

/// `Ready=False`, with what its pods show where no rule has more to say.
pub fn reported_false(
    scope: &ServiceScope<'_>,
    parent: &InferenceTree<'_>,
    ready: &Condition,
) -> Problem {
    let evidence = Evidence::condition(&parent.object.metadata, ready);
    let pods = scope.service.revisions.iter().flat_map(|revision| &revision.pods);
    let pending = pods.filter(|pod| pod.status.phase == Phase::Pending).take(1);
    let pending =
        pending.map(|pod| Evidence::field(&pod.metadata, "status.phase", "it is Pending"));
    reported(scope, parent.object, "it is not ready", evidence).evidence(pending)
}
