//! Signs in what Knative has stored: the Revision's conditions, or what its parents say of it.

use super::{
    ReadFrom, Sign, Symptom, events, exit_symptom, is_about_config, model_failure, waiting_symptom,
};
use crate::messages;
use crate::messages::knative::EXIT_LEAD;
use crate::messages::quotes::{CLEAN_EXIT, LOST};
use crate::model::{
    Condition, ConditionType, Detail, Meta, Reason, RevisionMention, Serving, Status,
};
use crate::rules::finding::Evidence;
use crate::rules::scope::RevisionScope;

pub fn of_revision<'a>(scope: &RevisionScope<'a>) -> Vec<Sign<'a>> {
    let own = scope.tree.revision.into_iter().flat_map(|revision| {
        let failed =
            revision.status.conditions.iter().filter(|condition| condition.status == Status::False);
        let mut failed: Vec<_> = failed
            .filter(|condition| {
                condition.type_ != ConditionType::Active || condition.reason == Reason::NotOwned
            })
            .collect();
        failed.sort_by_key(|condition| condition.type_ == ConditionType::Ready);
        // kn and tables have the reason alone, and the Service beside them may have the message.
        let is_terse = !revision.metadata.shows(Detail::WholeStatus);
        let above = mentions_above(scope).find_map(|told| match told {
            (meta, condition, RevisionMention::Failed(Some(text))) => Some((meta, condition, text)),
            _ => None,
        });
        failed.into_iter().map(move |it| {
            let own = (&revision.metadata, it, &*it.message);
            let (meta, condition, message) =
                if is_terse && it.message.is_empty() { above.unwrap_or(own) } else { own };
            sign_of(scope, meta, condition, &it.reason, message)
        })
    });
    let mut signs: Vec<_> = own.collect();
    if scope.tree.revision.is_none() {
        signs.extend(mentions_above(scope).filter_map(|(meta, condition, said)| match said {
            RevisionMention::Failed(Some(message)) => {
                Some(sign_of(scope, meta, condition, &Reason::Unset, message))
            }
            RevisionMention::Failed(None) => Some(Sign {
                is_guess: true,
                ..sign_of(scope, meta, condition, &condition.reason, &condition.message)
            }),
            RevisionMention::NotYetReady | RevisionMention::NotFound => None,
        }));
        // `failed to become ready` adds nothing to a message that says how.
        if signs.iter().any(|sign| sign.reason != Reason::RevisionMissing) {
            signs.retain(|sign| sign.reason != Reason::RevisionMissing);
        }
        signs.extend(in_other_words(scope));
        if signs.is_empty() {
            signs.extend(by_summary(scope));
        }
    }
    signs.extend(model_failure::sign(scope));
    signs
}

/// A failure of the latest revision that is not worded as Knative words it, as on Cloud Run.
fn in_other_words<'a>(scope: &RevisionScope<'a>) -> Option<Sign<'a>> {
    let holders = [
        (scope.service.configuration, ConditionType::Ready),
        (scope.service.service, ConditionType::ConfigurationsReady),
    ];
    holders.into_iter().find_map(|(object, type_)| {
        let object = object
            .filter(|object| object.status.latest_created_revision_name == scope.tree.name)?;
        let failure = object.status.conditions.with(type_, Status::False)?;
        let is_knatives = matches!(
            failure.reason,
            Reason::RevisionFailed | Reason::NotOwned | Reason::NewObservedGenFailure
        );
        (!is_knatives)
            .then(|| sign_of(scope, &object.metadata, failure, &failure.reason, &failure.message))
    })
}

/// A bare `Ready=False` above a newest revision that never became ready.
fn by_summary<'a>(scope: &RevisionScope<'a>) -> Option<Sign<'a>> {
    scope.service.upper().find_map(|Serving { metadata, status, .. }| {
        let failure = status.conditions.with(ConditionType::Ready, Status::False)?;
        let is_its_fault = match failure.reason {
            Reason::RevisionFailed => status.latest_ready_revision_name != scope.tree.name,
            Reason::RevisionMissing => status.latest_ready_revision_name.is_empty(),
            _ => false,
        };
        let evidence = Evidence::condition(metadata, failure);
        (is_its_fault
            && failure.message.is_empty()
            && status.latest_created_revision_name == scope.tree.name)
            .then(|| Sign::new(Symptom::Reported, ReadFrom::Stored, &Reason::Unset, "", evidence))
    })
}

/// What the Service, Configuration and Route say about this revision.
pub fn mentions_above<'a>(
    scope: &RevisionScope<'a>,
) -> impl Iterator<Item = (&'a Meta, &'a Condition, RevisionMention<'a>)> {
    let name = scope.tree.name;
    scope.service.upper().flat_map(move |object| {
        object.status.conditions.iter().filter_map(move |condition| {
            let (_, said) = condition.revision_mention().filter(|(about, _)| *about == name)?;
            Some((&object.metadata, condition, said))
        })
    })
}

/// Whether a stored message says that something failed and not what.
pub fn is_generic(message: &str) -> bool {
    let message = message.trim();
    message.is_empty() || message == EXIT_LEAD || by_message(message) == Some(Symptom::Deadline)
}

pub fn sign_of<'a>(
    scope: &RevisionScope<'a>,
    meta: &Meta,
    condition: &Condition,
    reason: &Reason,
    message: &'a str,
) -> Sign<'a> {
    let evidence = Evidence::condition(meta, condition);
    let mut sign = Sign::new(Symptom::Reported, ReadFrom::Stored, reason, message, evidence);
    if let Some(tail) =
        message.strip_prefix(EXIT_LEAD).map(str::trim).or(reason.exit_code().map(|_| message))
    {
        // The kubelet makes this exit up for a pod that it has lost, as after an eviction.
        if tail.starts_with(LOST) {
            return events::last_eviction(scope).unwrap_or(sign);
        }
        let container = scope.container(None);
        sign.exit_code = reason.exit_code().or((tail == CLEAN_EXIT).then_some(0));
        sign.message = if tail == CLEAN_EXIT { "" } else { tail };
        sign.container = container.and_then(|container| container.name.filled());
        (sign.symptom, sign.is_guess) =
            exit_symptom(sign.exit_code, &Reason::Unset, tail, container);
        return sign;
    }
    let init = scope.spec().map_or(&[][..], |spec| &spec.init_containers);
    sign.symptom = match reason {
        Reason::PodInitializing if !init.is_empty() => {
            sign.is_guess = true;
            sign.container = match init {
                [only] => only.name.filled(),
                _ => None,
            };
            Symptom::Init
        }
        Reason::Unset if sign.message.is_empty() && meta.shows(Detail::WholeStatus) => {
            Symptom::Deadline
        }
        _ => by_reason(reason).or_else(|| by_message(message)).unwrap_or(Symptom::Reported),
    };
    if matches!(sign.symptom, Symptom::Crash | Symptom::Unready) {
        // These are the kubelet's words, and not the program's.
        sign.message = "";
    }
    sign
}

fn by_reason(reason: &Reason) -> Option<Symptom> {
    Some(match reason {
        Reason::ContainerMissing => Symptom::Unresolved,
        Reason::NotOwned => Symptom::NotOwned,
        Reason::FailedCreate => Symptom::PodRefused,
        Reason::Unschedulable | Reason::SchedulingGated => Symptom::Unschedulable,
        Reason::Evicted => Symptom::Evicted,
        Reason::FailedMount => Symptom::Mount,
        Reason::FailedCreatePodSandBox => Symptom::Sandbox,
        Reason::Killing => Symptom::ProbeKill,
        Reason::CrashLoopBackOff => Symptom::Crash,
        Reason::Unhealthy => Symptom::Unready,
        Reason::ProgressDeadlineExceeded | Reason::ContainerCreating | Reason::PodInitializing => {
            Symptom::Deadline
        }
        _ => return waiting_symptom(reason),
    })
}

/// The symptom of a message whose reason was dropped on its way up.
fn by_message(message: &str) -> Option<Symptom> {
    let known = messages::knative::reason_of(message).and_then(|reason| by_reason(&reason));
    known.or(is_about_config(message).then_some(Symptom::Config))
}
