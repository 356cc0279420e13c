//! The rules by which an observation is a consequence of another, or is out of date.
//!
//! They run in this order. What one has set aside explains nothing in a later one.

use foldhash::HashMap;

use super::Code;
use super::entry::Effect::{Consequence, Overruled};
use super::entry::{Effect, Entry, Justification, Source, Standing};
use super::facts::Facts;
use super::finding::Finding;
use super::link::Link;
use super::observation::{Impact, Traffic};
use super::observe::Observed;
use super::shows::{Doubt, Proof, Shows, Wait};
use crate::model::{Detail, Form};

struct SetAside {
    justification: Justification,
    within: Within,
    /// Whether an observation can explain others. The first one that does is the cause.
    is_cause: fn(&Entry<'_>, &Facts<'_>) -> bool,
    /// Whether an observation follows from the cause, which is given last.
    follows: fn(&Entry<'_>, &Facts<'_>, &Entry<'_>) -> bool,
}

/// What a cause and its consequence must have in common.
#[derive(Clone, Copy)]
enum Within {
    Revision,
    /// A ksvc, or one component of an InferenceService.
    Component,
    Service,
}

const fn justification(name: &'static str, effect: Effect, why: &'static str) -> Justification {
    Justification { name, why, effect }
}

static RULES: &[SetAside] = &[
    SetAside {
        justification: justification(
            "no-picture-of-component",
            Overruled,
            "the input is no picture of this component, whatever it seems to show",
        ),
        within: Within::Component,
        is_cause: |entry, _| entry.is_void() && entry.component.is_some(),
        follows: |entry, _, _| entry.is_fault() || entry.shows == Shows::ReportedFalse,
    },
    SetAside {
        justification: justification(
            "count-lags-pods",
            Overruled,
            "as many pods are ready as are wanted, so the count was taken earlier",
        ),
        within: Within::Revision,
        is_cause: |entry, facts| {
            // A row counts ready containers, which a pod on a lost node seems to keep.
            let pods =
                facts.revision_of(entry).map_or(&[][..], |revision| &revision.scope.tree.pods);
            matches!(entry.shows, Shows::Proof(Proof::ReadyPods(_)))
                && pods.iter().all(|pod| pod.metadata.shows(Detail::WholeStatus))
        },
        follows: |entry, _, cause| match (entry.shows, cause.shows) {
            (
                Shows::Waiting(Wait::Short(count)) | Shows::Unclear(Doubt::Short(count)),
                Shows::Proof(Proof::ReadyPods(ready)),
            ) => ready >= count.wanted,
            _ => false,
        },
    },
    SetAside {
        justification: justification(
            "false-repeats-node-wait",
            Overruled,
            "Knative reports a failure for a pod whose node is still on its way",
        ),
        within: Within::Component,
        is_cause: |it, _| it.shows == Shows::Waiting(Wait::ReportedAsFailure),
        follows: |entry, _, _| entry.shows == Shows::ReportedFalse,
    },
    SetAside {
        justification: justification(
            "false-repeats-first-certificate",
            Overruled,
            "Knative reports a failure while the first certificate is being issued",
        ),
        within: Within::Component,
        is_cause: |it, _| {
            has(it, |finding| finding.code == Code::CertificateNotReady && finding.is_waiting())
        },
        follows: |entry, _, _| entry.shows == Shows::ReportedFalse,
    },
    SetAside {
        justification: justification(
            "own-log-explains-component",
            Consequence,
            "what a part of the platform logs says more than that its pod is not ready",
        ),
        within: Within::Component,
        is_cause: |entry, _| entry.source == Source::OwnLog,
        follows: |entry, _, _| entry.finding.is_some(),
    },
    SetAside {
        justification: justification(
            "deletion-explains-wait",
            Overruled,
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
        justification: justification(
            "fault-explains-stall",
            Overruled,
            "the service stays Unknown because something below it fails or is still starting",
        ),
        within: Within::Component,
        is_cause: |entry, facts| {
            let is_below =
                matches!(entry.source, Source::Revision | Source::Route | Source::Change);
            is_below
                && (matters(entry)
                    || facts.revision_of(entry).is_some_and(|revision| revision.is_starting()))
        },
        follows: |entry, _, _| entry.source == Source::Stall,
    },
    SetAside {
        justification: justification(
            "change-explains-route",
            Overruled,
            "the route is not updated while the newest revision cannot be made",
        ),
        within: Within::Component,
        is_cause: |entry, _| entry.source == Source::Change,
        follows: |entry, _, _| {
            has(entry, |finding| {
                matches!(finding.code, Code::IngressNotReady | Code::CertificateNotReady)
            })
        },
    },
    SetAside {
        justification: justification(
            "same-outage",
            Overruled,
            "what this outage does to a revision at zero is told already",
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
        justification: justification(
            "platform-explains-wait",
            Consequence,
            "this is what a fault of the platform looks like from below",
        ),
        within: Within::Component,
        is_cause: |entry, _| is_of_platform(entry) && entry.is_fault(),
        follows: |entry, _, cause| {
            !is_of_platform(entry) && has(entry, |finding| may_follow_outage(finding, cause))
        },
    },
    SetAside {
        justification: justification(
            "fault-explains-requests",
            Overruled,
            "requests are bound to fail where their way is cut or their pod fails",
        ),
        within: Within::Component,
        is_cause: |it, _| makes_requests_fail(it),
        follows: |entry, _, _| entry.source.is_about_requests() && entry.finding.is_some(),
    },
    SetAside {
        justification: justification(
            "new-service-explains-requests",
            Overruled,
            "no revision has been routed to yet, so requests cannot be answered",
        ),
        within: Within::Component,
        is_cause: |entry, facts| is_unready_object(entry) && facts.routed().next().is_none(),
        follows: |entry, _, _| entry.source.is_about_requests() && entry.finding.is_some(),
    },
    SetAside {
        justification: justification(
            "policy-explains-requests",
            Overruled,
            "a NetworkPolicy keeps the requests from the pods",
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
        justification: justification(
            "one-fault-of-requests",
            Overruled,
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
        justification: justification(
            "finding-outranks-lone-log-line",
            Overruled,
            "a good cluster logs errors too, so a line is the cause only if there is no other",
        ),
        within: Within::Component,
        is_cause: |entry, _| {
            entry.finding.is_some() && !matches!(entry.source, Source::LoneLog | Source::ErrorLine)
        },
        follows: |entry, _, _| entry.source == Source::LoneLog,
    },
    SetAside {
        justification: justification(
            "fault-outranks-exposure",
            Overruled,
            "from where it can be reached matters only once it works",
        ),
        within: Within::Component,
        is_cause: |it, _| matters(it),
        follows: |entry, _, _| entry.source == Source::Exposure,
    },
    SetAside {
        justification: justification(
            "spec-explains-component",
            Consequence,
            "a component that KServe cannot make is bound to be reported as not ready",
        ),
        within: Within::Service,
        is_cause: |entry, _| entry.source == Source::InferenceSpec,
        follows: |entry, _, _| {
            entry.component.is_some() && has(entry, |finding| finding.code == Code::ReportedFailure)
        },
    },
    SetAside {
        justification: justification(
            "component-explains-inference-service",
            Overruled,
            "an InferenceService waits while its spec is refused or a component is not ready",
        ),
        within: Within::Service,
        is_cause: |it, _| it.source == Source::InferenceSpec || is_unready_component(it),
        follows: |entry, _, _| entry.source == Source::InferenceStatus,
    },
    SetAside {
        justification: justification(
            "fault-explains-false",
            Consequence,
            "the service reports a failure because of a fault that is known",
        ),
        within: Within::Component,
        is_cause: |entry, _| entry.is_fault() || entry.is_void(),
        follows: |entry, _, _| entry.shows == Shows::ReportedFalse,
    },
    SetAside {
        justification: justification(
            "component-explains-false",
            Consequence,
            "an InferenceService reports the failure of its component",
        ),
        within: Within::Service,
        is_cause: |entry, _| {
            entry.component.is_some() && (entry.is_fault() || entry.shows == Shows::ReportedFalse)
        },
        follows: |entry, _, _| entry.shows == Shows::ReportedFalse && entry.component.is_none(),
    },
    SetAside {
        justification: justification(
            "false-during-kserve-start",
            Overruled,
            "KServe reports False for as long as a component or its route is not ready",
        ),
        within: Within::Service,
        is_cause: |entry, _| {
            matches!(entry.shows, Shows::Waiting(_) | Shows::Unclear(_))
                && entry.impact != Impact::Nothing
        },
        follows: |entry, facts, _| entry.shows == Shows::ReportedFalse && may_start_as_false(facts),
    },
    SetAside {
        justification: justification(
            "fault-outranks-error-line",
            Overruled,
            "a known fault is the likely reason for an error that no rule knows",
        ),
        within: Within::Service,
        is_cause: |entry, _| {
            entry.is_fault() && has(entry, |finding| !finding.code.rule().is_vague)
        },
        follows: |entry, _, _| entry.source == Source::ErrorLine,
    },
    SetAside {
        justification: justification(
            "error-line-outranks-wait",
            Consequence,
            "beside an error, a wait may not end by itself",
        ),
        within: Within::Service,
        is_cause: |entry, _| entry.source == Source::ErrorLine && entry.impact != Impact::Nothing,
        follows: |entry, _, _| matches!(entry.shows, Shows::Waiting(_)),
    },
];

fn has(entry: &Entry<'_>, fits: impl Fn(&Finding) -> bool) -> bool {
    entry.finding.as_ref().is_some_and(fits)
}

/// True if the entry has a finding that affects the state.
fn matters(entry: &Entry<'_>) -> bool {
    entry.finding.is_some() && entry.impact != Impact::Nothing
}

/// True if a finding is what an `outage` of the platform can look like from below.
fn may_follow_outage(finding: &Finding, outage: &Entry<'_>) -> bool {
    let rule = finding.code.rule();
    let is_wait_for_platform = rule.waits_on_platform && !finding.is_definite();
    let both_stop_next_pod = finding.link == Link::NextPod && outage.link == Some(Link::NextPod);
    rule.is_vague || is_wait_for_platform || both_stop_next_pod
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
        has(entry, |finding| finding.container.is_some() || finding.link == Link::Node);
    is_routed_fault && (entry.impact == Impact::Everything || is_of_a_pod)
}

/// True if an object of the service, and not a log or a request, shows that it is not ready.
fn is_unready_object(entry: &Entry<'_>) -> bool {
    if matches!(entry.source, Source::Rollout | Source::LoneLog) || entry.source.is_about_requests()
    {
        return false;
    }
    entry.is_fault() || matches!(entry.shows, Shows::Waiting(_) | Shows::ReportedFalse)
}

fn is_unready_component(entry: &Entry<'_>) -> bool {
    if entry.component.is_none() {
        return false;
    }
    match entry.shows {
        Shows::Waiting(_) | Shows::Unclear(_) => {
            entry.impact != Impact::Nothing && entry.source != Source::Rollout
        }
        Shows::ReportedFalse => true,
        _ => entry.is_fault(),
    }
}

fn is_of_platform(entry: &Entry<'_>) -> bool {
    matches!(entry.source, Source::Platform | Source::ControllerLog)
}

/// True if `Ready=False` may only mean that KServe is starting. A whole status shows whether it is,
/// a row of a table does not, and through Knative a start is Unknown.
fn may_start_as_false(facts: &Facts<'_>) -> bool {
    facts.scope.service.inference_service.as_ref().is_some_and(|parent| {
        let is_standard =
            parent.parts.iter().any(|tree| !tree.is_knative() && !tree.is_bare_component());
        parent.object.metadata.form != Form::Table || is_standard
    })
}

pub fn set_aside(entries: &mut [Entry<'_>], observed: &Observed<'_>) {
    for rule in RULES {
        let key = |entry: &Entry<'_>| match rule.within {
            Within::Revision => {
                (entry.component_index(), entry.backend.map(|backend| backend.index))
            }
            Within::Component => (entry.component_index(), None),
            Within::Service => (None, None),
        };
        let mut causes = HashMap::default();
        for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.counts()) {
            if (rule.is_cause)(entry, observed.facts(entry.component)) {
                causes.entry(key(entry)).or_insert((at, *entry));
            }
        }
        if causes.is_empty() {
            continue;
        }
        for (at, entry) in entries.iter_mut().enumerate().filter(|(_, entry)| entry.counts()) {
            if let Some((place, cause)) = causes.get(&key(entry))
                && *place != at
                && (rule.follows)(entry, observed.facts(entry.component), cause)
            {
                entry.standing = Standing::SetAside(&rule.justification);
            }
        }
    }
}

#[cfg(test)]
mod tests;
