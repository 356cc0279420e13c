//! The rules by which an observation is a consequence of another, or is out of date.
//!
//! They run in this order. What one has set aside explains nothing in a later one.

pub mod signs;

use foldhash::HashMap;

use super::Code;
use super::finding::Finding;
use super::finding::health::{Doubt, Health, Proof, Wait};
use super::finding::link::Link;
use super::observation::entry::{Entry, Fate, Justification, Source, explained, overruled};
use super::observation::revision::RevisionFacts;
use super::observation::{Backend, Impact, Traffic};
use crate::graph::ServiceTree;
use crate::model::{Component, Detail, Form};

/// The service or the component that an observation is about.
pub struct Subject<'s, 'a> {
    pub tree: &'s ServiceTree<'a>,
    pub revisions: &'s [RevisionFacts<'a>],
}

impl<'a> Subject<'_, 'a> {
    fn revision_of(&self, entry: &Entry<'_>) -> Option<&RevisionFacts<'a>> {
        self.revisions.get(entry.backend?.index)
    }
}

struct SetAside {
    justification: Justification,
    within: Within,
    /// Whether an observation can explain others. The first one that does is the cause.
    is_cause: fn(&Entry<'_>, &Subject<'_, '_>) -> bool,
    /// Whether an observation follows from the cause, which is given last.
    follows: fn(&Entry<'_>, &Subject<'_, '_>, &Entry<'_>) -> bool,
}

/// What a cause and its consequence must have in common.
#[derive(Clone, Copy)]
enum Within {
    Revision,
    /// A ksvc, or one component of an InferenceService.
    Component,
    Service,
}

static RULES: &[SetAside] = &[
    SetAside {
        justification: overruled("taken-name-explains-refusal", "the revision's name is taken"),
        within: Within::Component,
        is_cause: |it, _| it.source == Source::Change && has_code(it, &[Code::ResourceNotOwned]),
        follows: |it, _, _| it.source == Source::Change,
    },
    SetAside {
        justification: overruled("route-explains-ingress", "the Route itself cannot be set up"),
        within: Within::Component,
        is_cause: |it, _| blocks_route(it),
        follows: |it, _, _| it.source == Source::Ingress,
    },
    SetAside {
        justification: overruled("certificate-explains-ingress", "it waits for the certificate"),
        within: Within::Component,
        is_cause: |it, _| matters(it) && has_code(it, &[Code::CertificateNotReady]),
        follows: |it, _, _| it.source == Source::Ingress,
    },
    SetAside {
        justification: overruled("autoscaler-explains-activator", "it needs the autoscaler"),
        within: Within::Component,
        is_cause: |it, _| it.outage == Some(Component::Autoscaler),
        follows: |it, _, _| it.outage == Some(Component::Activator),
    },
    SetAside {
        justification: overruled("outage-explains-way-in", "the gateway has no ready pod at all"),
        within: Within::Service,
        is_cause: |it, _| it.is_fault() && matches!(it.outage, Some(Component::Gateway(_))),
        follows: |it, _, _| it.source == Source::WayIn,
    },
    SetAside {
        justification: overruled("way-in-explains-route", "a reference on its way leads nowhere"),
        within: Within::Service,
        is_cause: |it, _| it.source == Source::WayIn && it.is_fault(),
        follows: |it, _, cause| match it.source {
            Source::Ingress | Source::Stall | Source::InferenceStatus => true,
            Source::WayIn => has(it, |own| has(cause, |first| first.culprit == own.culprit)),
            Source::Policy => false,
            source => source.is_about_requests() && it.finding.is_some() && cause.cuts_the_path(),
        },
    },
    SetAside {
        justification: overruled(
            "incomplete-input-outranks-fault",
            "the input is too incomplete to judge this component",
        ),
        within: Within::Component,
        is_cause: |entry, _| entry.is_input_unusable() && entry.component.is_some(),
        follows: |entry, _, _| entry.is_fault() || entry.health == Health::ReportedFalse,
    },
    SetAside {
        justification: overruled(
            "count-lags-pods",
            "as many pods are ready as are wanted, so the count was taken earlier",
        ),
        within: Within::Revision,
        is_cause: |entry, subject| {
            // A row counts ready containers, which a pod on a lost node seems to keep.
            let pods =
                subject.revision_of(entry).map_or(&[][..], |revision| &revision.scope.tree.pods);
            matches!(entry.health, Health::Proof(Proof::ReadyPods(_)))
                && pods.iter().all(|pod| pod.metadata.shows(Detail::WholeStatus))
        },
        follows: |entry, _, cause| match (entry.health, cause.health) {
            (
                Health::Waiting(Wait::Short(count)) | Health::Unclear(Doubt::Short(count)),
                Health::Proof(Proof::ReadyPods(ready)),
            ) => ready >= count.wanted,
            _ => false,
        },
    },
    SetAside {
        justification: overruled(
            "false-repeats-node-wait",
            "Knative reports a failure for a pod whose node is still on its way",
        ),
        within: Within::Component,
        is_cause: |it, _| it.health == Health::Waiting(Wait::ReportedAsFailure),
        follows: |entry, _, _| entry.health == Health::ReportedFalse,
    },
    SetAside {
        justification: overruled(
            "false-repeats-first-certificate",
            "Knative reports a failure while the first certificate is being issued",
        ),
        within: Within::Component,
        is_cause: |it, _| has_code(it, &[Code::CertificateNotReady]) && it.is_waiting(),
        follows: |entry, _, _| entry.health == Health::ReportedFalse,
    },
    SetAside {
        justification: explained(
            "own-log-explains-component",
            "what a part of the platform logs says more than that its pod is not ready",
        ),
        within: Within::Component,
        is_cause: |entry, _| entry.source == Source::OwnLog,
        follows: |entry, _, _| entry.finding.is_some(),
    },
    SetAside {
        justification: overruled(
            "deletion-explains-wait",
            "no controller works on an object that has been deleted",
        ),
        within: Within::Component,
        is_cause: |entry, _| entry.source == Source::Deletion && entry.is_fault(),
        follows: |entry, _, _| {
            entry.source != Source::Deletion
                && has(entry, |finding| finding.code.rule().gives_no_reason())
        },
    },
    SetAside {
        justification: overruled(
            "fault-explains-stall",
            "the service stays Unknown because something below it fails or is still starting",
        ),
        within: Within::Component,
        is_cause: |entry, subject| {
            let is_below = matches!(
                entry.source,
                Source::Revision | Source::Route | Source::Ingress | Source::Change
            );
            is_below
                && (matters(entry)
                    || subject.revision_of(entry).is_some_and(|revision| revision.is_starting()))
        },
        follows: |entry, _, _| entry.source == Source::Stall,
    },
    SetAside {
        justification: overruled(
            "change-explains-route",
            "the route is not updated while the newest revision cannot be made",
        ),
        within: Within::Component,
        is_cause: |entry, _| entry.source == Source::Change,
        follows: |entry, _, _| has_code(entry, &[Code::IngressNotReady, Code::CertificateNotReady]),
    },
    SetAside {
        justification: overruled(
            "same-outage",
            "the same outage is already reported for the idle revision",
        ),
        within: Within::Component,
        is_cause: |entry, _| entry.source == Source::Platform && entry.backend.is_some(),
        follows: |entry, _, cause| {
            entry.source == Source::Platform
                && entry.backend.is_none()
                && entry.link == cause.link
                && entry.impact != Impact::Everything
        },
    },
    SetAside {
        justification: explained(
            "platform-explains-wait",
            "this is what a fault of the platform looks like from below",
        ),
        within: Within::Component,
        is_cause: |entry, _| is_of_platform(entry) && entry.is_fault(),
        follows: |entry, _, cause| !is_of_platform(entry) && may_follow_outage(entry, cause),
    },
    SetAside {
        justification: overruled(
            "fault-explains-requests",
            "requests are bound to fail where their way is cut or their pod fails",
        ),
        within: Within::Component,
        is_cause: |it, _| makes_requests_fail(it),
        follows: |entry, _, _| entry.source.is_about_requests() && entry.finding.is_some(),
    },
    SetAside {
        justification: overruled(
            "new-service-explains-requests",
            "no revision has been routed to yet, so requests cannot be answered",
        ),
        within: Within::Component,
        is_cause: |entry, subject| {
            is_unready_object(entry) && !subject.revisions.iter().any(|it| it.share.is_routed())
        },
        follows: |entry, _, _| entry.source.is_about_requests() && entry.finding.is_some(),
    },
    SetAside {
        justification: overruled(
            "policy-explains-requests",
            "a policy keeps the requests from the pods",
        ),
        within: Within::Component,
        is_cause: |entry, _| entry.source == Source::Policy && entry.finding.is_some(),
        follows: |entry, _, cause| {
            let is_same_sign =
                entry.source == Source::ProxyLog && entry.link == Some(Link::Network);
            entry.source.is_about_requests()
                && entry.finding.is_some()
                && (cause.is_fault() || is_same_sign)
        },
    },
    SetAside {
        justification: overruled(
            "one-fault-of-requests",
            "another source has reported the same failed requests",
        ),
        within: Within::Component,
        is_cause: |entry, _| entry.source.is_about_requests() && entry.is_fault(),
        follows: |entry, _, _| {
            entry.source.is_about_requests()
                && entry.source != Source::Policy
                && entry.finding.is_some()
        },
    },
    SetAside {
        justification: overruled(
            "finding-outranks-lone-log-line",
            "a good cluster logs errors too, so a line is the cause only if there is no other",
        ),
        within: Within::Component,
        is_cause: |entry, _| {
            entry.finding.is_some() && !matches!(entry.source, Source::LoneLog | Source::ErrorLine)
        },
        follows: |entry, _, _| entry.source == Source::LoneLog,
    },
    SetAside {
        justification: overruled(
            "fault-outranks-exposure",
            "from where it can be reached matters only once it works",
        ),
        within: Within::Component,
        is_cause: |it, _| matters(it),
        follows: |entry, _, _| entry.source == Source::Exposure,
    },
    SetAside {
        justification: explained(
            "spec-explains-component",
            "a component that KServe cannot make is bound to be reported as not ready",
        ),
        within: Within::Service,
        is_cause: |entry, _| entry.source == Source::InferenceSpec,
        follows: |entry, _, _| {
            entry.component.is_some() && has_code(entry, &[Code::ReportedFailure])
        },
    },
    SetAside {
        justification: overruled(
            "component-explains-inference-service",
            "an InferenceService waits while its spec is refused or a component is not ready",
        ),
        within: Within::Service,
        is_cause: |it, _| it.source == Source::InferenceSpec || is_unready_component(it),
        follows: |entry, _, _| entry.source == Source::InferenceStatus,
    },
    SetAside {
        justification: explained(
            "fault-explains-false",
            "the service reports a failure because of a fault that is known",
        ),
        within: Within::Component,
        is_cause: |entry, _| entry.is_fault() || entry.is_input_unusable(),
        follows: |entry, _, _| entry.health == Health::ReportedFalse,
    },
    SetAside {
        justification: explained(
            "component-explains-false",
            "an InferenceService reports the failure of its component",
        ),
        within: Within::Service,
        is_cause: |entry, _| {
            entry.component.is_some() && (entry.is_fault() || entry.health == Health::ReportedFalse)
        },
        follows: |entry, _, _| entry.health == Health::ReportedFalse && entry.component.is_none(),
    },
    SetAside {
        justification: overruled(
            "false-during-kserve-start",
            "KServe reports False for as long as a component or its route is not ready",
        ),
        within: Within::Service,
        is_cause: |entry, _| {
            matches!(entry.health, Health::Waiting(_) | Health::Unclear(_))
                && entry.impact != Impact::Nothing
        },
        follows: |entry, subject, _| {
            entry.health == Health::ReportedFalse && may_start_as_false(subject)
        },
    },
    SetAside {
        justification: overruled(
            "fault-outranks-error-line",
            "a known fault is the likely reason for an error that no rule knows",
        ),
        within: Within::Service,
        is_cause: |entry, _| {
            entry.is_fault() && has(entry, |finding| !finding.code.rule().is_vague)
        },
        follows: |entry, _, _| entry.source == Source::ErrorLine,
    },
    SetAside {
        justification: explained(
            "error-line-outranks-wait",
            "beside an error, a wait may not end by itself",
        ),
        within: Within::Service,
        is_cause: |entry, _| entry.source == Source::ErrorLine && entry.impact != Impact::Nothing,
        follows: |entry, _, _| matches!(entry.health, Health::Waiting(_)),
    },
];

fn has(entry: &Entry<'_>, fits: impl Fn(&Finding) -> bool) -> bool {
    entry.finding.as_ref().is_some_and(fits)
}

fn has_code(entry: &Entry<'_>, codes: &[Code]) -> bool {
    has(entry, |finding| codes.contains(&finding.code))
}

/// True if the entry has a finding that affects the state.
fn matters(entry: &Entry<'_>) -> bool {
    entry.finding.is_some() && entry.impact != Impact::Nothing
}

/// True if a finding is what an `outage` of the platform can look like from below.
fn may_follow_outage(entry: &Entry<'_>, outage: &Entry<'_>) -> bool {
    let Some(rule) = entry.finding.as_ref().map(|finding| finding.code.rule()) else {
        return false;
    };
    let is_wait_for_platform = rule.waits_on_platform && !entry.is_definite();
    let both_stop_next_pod = entry.link == Some(Link::NextPod) && outage.link == entry.link;
    rule.is_vague || is_wait_for_platform || both_stop_next_pod
}

/// True if the Route cannot be given its targets or its host.
fn blocks_route(entry: &Entry<'_>) -> bool {
    let codes = [Code::ResourceNotOwned, Code::TrafficTargetMissing, Code::DomainNotReady];
    entry.source == Source::Route && entry.link == Some(Link::Route) && has_code(entry, &codes)
}

fn makes_requests_fail(entry: &Entry<'_>) -> bool {
    if entry.source.is_about_requests() {
        return false;
    }
    if entry.cuts_the_path() && entry.finding.is_some() {
        return true;
    }
    let is_routed_fault = entry.is_fault() && matches!(entry.traffic, Traffic::Share(_));
    let is_of_a_pod =
        has(entry, |finding| finding.container.is_some() || entry.link == Some(Link::Node));
    is_routed_fault && (entry.impact == Impact::Everything || is_of_a_pod)
}

/// True if an object of the service, and not a log or a request, shows that it is not ready.
fn is_unready_object(entry: &Entry<'_>) -> bool {
    if matches!(entry.source, Source::Rollout | Source::LoneLog) || entry.source.is_about_requests()
    {
        return false;
    }
    entry.is_fault() || matches!(entry.health, Health::Waiting(_) | Health::ReportedFalse)
}

fn is_unready_component(entry: &Entry<'_>) -> bool {
    if entry.component.is_none() {
        return false;
    }
    match entry.health {
        Health::Waiting(_) | Health::Unclear(_) => {
            entry.impact != Impact::Nothing && entry.source != Source::Rollout
        }
        Health::ReportedFalse => true,
        _ => entry.is_fault(),
    }
}

fn is_of_platform(entry: &Entry<'_>) -> bool {
    matches!(entry.source, Source::Platform | Source::ControllerLog)
}

/// True if `Ready=False` may only mean that KServe is starting. A whole status shows whether it is,
/// a row of a table does not, and through Knative a start is Unknown.
fn may_start_as_false(subject: &Subject<'_, '_>) -> bool {
    subject.tree.inference_service().is_some_and(|parent| {
        let is_standard =
            parent.parts.iter().any(|tree| !tree.is_knative() && !tree.is_bare_component());
        parent.object.metadata.form != Form::Table || is_standard
    })
}

/// `subject_of` gives the component that an observation is about, or else the service.
pub fn set_aside<'s, 'a: 's>(
    entries: &mut [Entry<'_>],
    subject_of: impl Fn(Option<Backend>) -> Subject<'s, 'a>,
) {
    let takes_part = |entry: &Entry<'_>| entry.counts() && !entry.source.is_remark();
    for rule in RULES {
        let key = |entry: &Entry<'_>| match rule.within {
            Within::Revision => {
                (entry.component_index(), entry.backend.map(|backend| backend.index))
            }
            Within::Component => (entry.component_index(), None),
            Within::Service => (None, None),
        };
        let mut causes = HashMap::default();
        for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| takes_part(entry)) {
            if (rule.is_cause)(entry, &subject_of(entry.component)) {
                causes.entry(key(entry)).or_insert((at, *entry));
            }
        }
        if causes.is_empty() {
            continue;
        }
        for (at, entry) in entries.iter_mut().enumerate().filter(|(_, entry)| takes_part(entry)) {
            if let Some((place, cause)) = causes.get(&key(entry))
                && *place != at
                && (rule.follows)(entry, &subject_of(entry.component), cause)
            {
                entry.fate = Fate::SetAside(&rule.justification);
            }
        }
    }
}

#[cfg(test)]
mod tests;
