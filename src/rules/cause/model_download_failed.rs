use super::{FailedStep, mesh_suspects};
use crate::graph::Membership;
use crate::messages::mesh::{MeshSymptom, is_bad_gateway};
use crate::messages::model_store::{DOWNLOADS, Store};
use crate::messages::{Audience, log_tail};
use crate::model::{ConditionType, ContainerRole, Event, INITIALIZER, Reason};
use crate::rules::Code;
use crate::rules::finding::rule::{Rule, Setting};
use crate::rules::finding::{Evidence, Problem, labelled};
use crate::rules::signs::{ReadFrom, Sign, Symptom};

pub const RULE: Rule = Rule {
    title: "KServe's storage initializer cannot download the model",
    detects: "The init container `storage-initializer` fails, runs out of memory, or is still at \
              work at the progress deadline. The finding says whether it is the path, the \
              credentials or the network. A download that is under way is a wait.",
    knative: "`failed with message: .`, then `Initial scale was never achieved`. KServe keeps the \
              end of the log in `status.modelStatus.lastFailureInfo`.",
    fix: "Correct `storageUri`, or put the store's credentials in a Secret of the service \
          account. For a large model, raise the progress deadline.",
    surfaces_on: &ConditionType::ContainerHealthy,
    follows_from: &[Setting::Variables, Setting::Account],
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Option<Problem> {
    let (scope, sign) = (step.scope, step.sign);
    let membership = scope.service.part_of?;
    let uri = scope.storage_uri();
    let is_own = |sign: &Sign<'_>| {
        sign.symptom == Symptom::Init
            && sign.container_role().is_none_or(|role| role == ContainerRole::StorageInitializer)
    };
    let has_initializer =
        sign.container.is_some() || uri.is_none_or(|it| Store::of(it) != Store::Image);
    if sign.symptom == Symptom::Deadline {
        return out_of_time(step, uri);
    } else if !is_own(sign) || !has_initializer {
        return None;
    } else if sign.reason == Reason::PodInitializing && sign.read_from == ReadFrom::State {
        return Some(slow(step, uri, sign.evidence.clone()));
    }
    // Events show only that the initializer ended, and KServe's status has its message.
    let told = if sign.exit_code.is_none() {
        step.signs.iter().find(|sign| is_own(sign) && sign.exit_code.is_some())
    } else {
        None
    };
    let sign = Sign { container: Some(INITIALIZER), pod: sign.pod, ..told.unwrap_or(sign).clone() };
    let finding = failed(&FailedStep { sign: &sign, ..*step }, membership, uri);
    Some(finding.evidence(
        told.into_iter().flat_map(|_| step.sign.evidence.iter().cloned().map(Evidence::echo)),
    ))
}

fn finding(step: &FailedStep<'_, '_>, headline: String, predicate: &str) -> Problem {
    let summary = format!("`{INITIALIZER}` of {} {predicate}", step.scope.subject());
    Problem::new(Code::ModelDownloadFailed, headline, summary).in_container(Some(INITIALIZER))
}

fn failed(step: &FailedStep<'_, '_>, membership: Membership<'_>, uri: Option<&str>) -> Problem {
    let (log, place) = (step.output(), uri.unwrap_or("its storage URI"));
    let is_killed = step.sign.reason == Reason::OOMKilled || step.sign.exit_code == Some(137);
    if is_killed {
        let limit =
            step.memory_limit().map(|it| format!(" at its limit of {it}")).unwrap_or_default();
        let predicate = format!("runs out of memory{limit} while it downloads {place}");
        let finding = finding(step, format!("the storage initializer {predicate}"), &predicate)
            .evidence(step.sign.evidence.clone())
            .gist("exit code 137")
            .surface(step.exit_reason(), format!("The storage initializer {predicate}"))
            .help(format!(
                "raise its memory limit in the ClusterStorageContainer, or in \
                 `inferenceservice-config`; {} does not apply to it",
                membership.container_field("resources")
            ));
        return if step.sign.reason == Reason::OOMKilled { finding } else { finding.likely() };
    }
    let store = uri.map_or(Store::Other, Store::of);
    let values = [
        ("uri", place),
        ("store", &*place.split('/').take(3).collect::<Vec<_>>().join("/")),
        ("storage", &*membership.storage_field()),
        ("keys", store.secret_keys()),
    ];
    let audience = match store {
        Store::S3 => Some(Audience::S3),
        Store::HuggingFace => Some(Audience::HuggingFace),
        Store::Claim => Some(Audience::Claim),
        Store::Gcs | Store::Azure | Store::Http | Store::Image | Store::Other => None,
    };
    let (wording, row) =
        (step.wording(&values, audience.as_slice()), DOWNLOADS.find(&log_tail::errors(&log)));
    let headline = wording.headline(row, "its model cannot be downloaded from {uri}");
    let message = labelled(
        &format!("The model cannot be downloaded from {place}"),
        &log_tail::error_line(&log).unwrap_or_default(),
    );
    let finding = finding(step, headline, &format!("cannot download {place}"))
        .evidence(step.sign.evidence.clone())
        .surface(step.exit_reason(), message);
    let may_be_mesh = is_bad_gateway(&log_tail::errors(&log));
    let has_advice = !log.is_empty() && (row.is_some() || !may_be_mesh);
    let finding = step.with_output(if has_advice { wording.advise(finding, row) } else { finding });
    let finding = if may_be_mesh {
        mesh_suspects::name(step.scope, MeshSymptom::NoWayOut, finding)
    } else {
        finding
    };
    match row {
        Some(_) if uri.is_some() => finding,
        Some(_) => finding.culprit(None),
        None => step.with_log_help(finding),
    }
}

/// A revision that timed out, whose last pod never got past the initializer.
fn out_of_time(step: &FailedStep<'_, '_>, uri: Option<&str>) -> Option<Problem> {
    let mut starts = step
        .scope
        .tree
        .pod_events
        .iter()
        .filter(|event| matches!(event.reason, Reason::Pulling | Reason::Started));
    let last = starts.clone().max_by_key(|event| (event.last(), !is_of_initializer(event)));
    let is_downloading =
        last.is_some_and(|event| event.reason == Reason::Started && is_of_initializer(event));
    // Knative has an empty message for a pod that is held up by an init container.
    let is_implied = starts.next().is_none()
        && step.sign.message.is_empty()
        && step.scope.tree.pods.is_empty()
        && uri.is_some_and(|it| Store::of(it).is_downloaded())
        && !step.scope.has_cached_model();
    let evidence = last
        .map(|other| Evidence::event(other))
        .into_iter()
        .chain(step.sign.evidence.clone())
        .collect();
    let finding = slow(step, uri, evidence).likely();
    if is_downloading {
        Some(finding)
    } else if is_implied {
        Some(finding.note("it may as well have failed; the pod and its Events would tell"))
    } else {
        None
    }
}

fn slow(step: &FailedStep<'_, '_>, uri: Option<&str>, evidence: Vec<Evidence>) -> Problem {
    let (scope, place) = (step.scope, uri.unwrap_or("its model"));
    let (headline, predicate) = match step.sign.running_grace(scope.now) {
        Some(grace) => (
            format!("waiting for the download of {place}"),
            format!("has waited {} for the download of {place}", scope.since(grace.since)),
        ),
        None => (
            format!("the download of {place} did not finish within {}", scope.deadline()),
            format!("did not finish downloading {place} in time"),
        ),
    };
    let finding = finding(step, headline, &predicate).evidence(evidence).surface(
        Reason::PodInitializing,
        format!("The storage initializer has not finished downloading {place}"),
    );
    let finding = if scope.service.is_knative() {
        finding
            .note(format!(
                "scheduling, pulling, downloading and loading share the deadline of {}; then \
                 Knative removes the pod",
                scope.deadline()
            ))
            .help(format!("for a large model, raise {}, say to 30m", scope.deadline_field()))
    } else {
        finding.note("the Deployment's deadline removes no pod, so the download goes on")
    };
    let progress = step
        .sign
        .pod
        .and_then(|pod| step.command("logs {} -c {}", &[&pod.metadata.name, INITIALIZER]));
    match progress {
        Some(command) => finding.help_with("see how far it is", command),
        None => finding.help(
            "or serve the model from a claim (`pvc://`) or an image (`oci://`), which need no \
             download",
        ),
    }
}

fn is_of_initializer(event: &Event) -> bool {
    event.container().map(ContainerRole::of) == Some(ContainerRole::StorageInitializer)
}
