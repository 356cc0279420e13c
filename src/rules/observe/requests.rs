//! What requests, and the network that they cross, show of a service.

use super::observed::Observed;
use super::platform::Platform;
use super::revision::JudgedRevision;
use crate::messages::platform_log::{Failure, Heard};
use crate::rules::cause::{self, network_blocked, requests_failing};
use crate::rules::prelude::*;
use crate::rules::remarks::KnownLine;
use crate::rules::signs::policy::Fence;
use crate::rules::signs::requests::{Extent, Failed, Tried, horizon};
use crate::rules::signs::{SETTLING, containers};
use crate::rules::verdict::Readiness;

/// What the sources say, before any of it is weighed.
struct Witnesses<'o, 'a> {
    scope: &'o ServiceScope<'a>,
    /// The revisions that get requests, and that nothing else speaks against.
    serving: Vec<&'o JudgedRevision<'a>>,
    failed: Option<Failed<'a>>,
    answered: Option<&'a Request>,
    /// A line of a log counts from this time on.
    start: Option<Time>,
}

pub fn observe(observed: &Observed<'_>, platform: &Platform<'_>) -> Vec<Observation> {
    let (scope, service) = (&observed.scope, observed.scope.service);
    let has_policies = !scope.cluster.surroundings.policies(service.namespace).is_empty();
    if service.heard().next().is_none() && !has_policies {
        return Vec::new();
    }
    let [gateway, client] = [Witness::Gateway, Witness::Client].map(|it| Tried::by(it, scope));
    let answered = client.last_answered().or(gateway.last_answered());
    let takes_requests = |revision: &&JudgedRevision<'_>| {
        revision.share.is_routed()
            && !matches!(revision.verdict.readiness, Readiness::Down | Readiness::Starting)
    };
    let witnesses = Witnesses {
        scope,
        serving: observed.that_matter().filter(takes_requests).collect(),
        // The first that is more than slight, or else the first.
        failed: [gateway.failed(), client.failed()]
            .into_iter()
            .flatten()
            .min_by_key(|it| it.extent == Extent::Slight),
        answered,
        start: horizon(scope).max(answered.and_then(|it| it.at.time().or(scope.now))),
    };
    // Where the service is known not to serve, or not yet, failed requests are no news.
    let is_explained = observed.observations.iter().any(|observation| {
        observation.cuts_the_path() && observation.finding.is_some()
            || observation.is_fault()
                && observation.impact == Impact::Everything
                && matches!(observation.traffic(), Traffic::Share(_))
    }) || witnesses.serving.is_empty()
        && observed
            .observations
            .iter()
            .any(|it| matches!(it.shows, Shows::Waiting(_) | Shows::Broken | Shows::ReportedFalse));
    let proof = answered
        .filter(|_| witnesses.failed.is_none())
        .map(|_| Observation::new(Link::Gateway, Shows::Proof(Proof::AnsweredRequest)));
    let fault = (!is_explained).then(|| witnesses.fenced(platform).or_else(|| witnesses.failing()));
    fault.flatten().into_iter().chain(proof).collect()
}

impl<'a> Witnesses<'_, 'a> {
    fn lines(&self) -> impl Iterator<Item = KnownLine<'a>> {
        let remarks = self.serving.iter().flat_map(|it| &it.scope.tree.remarks);
        let remarks =
            remarks.chain(&self.scope.service.remarks).filter(|it| it.times_since(self.start) > 0);
        remarks.filter_map(|remark| remark.known())
    }

    fn has_sure_failure(&self) -> bool {
        self.failed.as_ref().is_some_and(|it| it.extent != Extent::Slight)
    }

    /// A probe that keeps failing, long after each of the pods has turned ready.
    fn unreachable(&self) -> Option<KnownLine<'a>> {
        let pods = self.serving.iter().flat_map(|it| &it.scope.tree.pods);
        let ready = pods.map(|pod| pod.last_change().filter(|_| pod.is_ready()));
        let settled = ready.collect::<Option<Vec<_>>>()?.into_iter().max()?.plus(SETTLING);
        let probes = self.lines().filter(|(remark, row)| {
            matches!(row.meaning, Heard::PodUnreachable | Heard::MetricsUnreachable)
                && self.scope.keeps_coming(remark, self.start.max(Some(settled)))
        });
        probes.max_by_key(|(_, row)| row.meaning == Heard::PodUnreachable)
    }

    fn fenced(&self, platform: &Platform<'_>) -> Option<Observation> {
        let senders = platform.senders(self.scope);
        let (revision, fence, kept_out) = self.serving.iter().find_map(|revision| {
            let fence = Fence::around(revision.scope)?;
            let kept_out: Vec<_> =
                senders.into_iter().filter(|(_, it)| fence.keeps_out(*it)).collect();
            (!kept_out.is_empty()).then_some((revision, fence, kept_out))
        })?;
        let is_answered_since = self
            .answered
            .is_some_and(|it| it.at.time().is_none_or(|time| Some(time) > fence.since()));
        // A request that has failed at the program has got through.
        let has_arrived = self.lines().any(|(remark, row)| {
            matches!(row.meaning, Heard::Request(_))
                && remark.is_queue_proxys()
                && remark.last() > fence.since()
        });
        let (probe, is_whole) = (self.unreachable(), kept_out.len() == senders.len());
        let failed =
            self.failed.as_ref().filter(|it| it.last.status.is_none_or(|status| status > 502));
        if has_arrived || (is_answered_since && failed.is_none()) {
            return None;
        }
        let mut finding = network_blocked::by_policy(self.scope, &fence, &kept_out);
        if failed.is_some() || probe.is_some() && is_whole {
            finding = finding
                .evidence(failed.map(|it| it.evidence.clone()))
                .evidence(probe.map(|(it, _)| Evidence::remark(it)));
            return Some(match is_whole {
                true => finding.with_impact(Impact::Everything),
                false => finding.likely().with_impact(Impact::Part),
            });
        }
        let finding =
            finding.likely().note("not every network enforces policies; a request would show it");
        is_whole.then(|| match revision.verdict.ready_pods {
            0 => Observation {
                shows: Shows::Unclear(Doubt::MayBeUnenforced),
                ..finding.with_impact(Impact::Part)
            },
            _ => finding.with_impact(Impact::Nothing),
        })
    }

    fn failing(&self) -> Option<Observation> {
        let failures = self.lines().filter_map(|line| match line.1.meaning {
            Heard::Request(failure) => Some((failure, line)),
            _ => None,
        });
        let told = failures.min_by_key(|(failure, _)| *failure);
        let is_dropped = told.is_some_and(|(failure, _)| failure == Failure::Dropped);
        let repeats =
            told.is_some_and(|(_, (remark, _))| self.scope.keeps_coming(remark, self.start));
        let crash = self.crash().filter(|_| {
            is_dropped || self.failed.as_ref().is_some_and(|it| it.last.status == Some(502))
        });
        let crashes_again = crash.is_some()
            && (self.failed.is_some() || told.is_some_and(|(_, (it, _))| it.count > 1));
        let probe = self.unreachable();
        let failed = self.failed.as_ref();
        let is_cut_off = probe.is_some_and(|(_, row)| row.meaning == Heard::PodUnreachable)
            && self.answered.is_none();
        // A busy service logs some failures among its answers, and the access log lags behind.
        let is_answering = self.answered.is_some_and(|it| it.at.time() > self.scope.ago(SETTLING));
        if !(self.has_sure_failure() || crashes_again || !is_answering && (repeats || is_cut_off)) {
            let warning = probe.map(|(remark, row)| {
                network_blocked::by_log(self.scope, remark, row).with_impact(Impact::Nothing)
            });
            let doubt = failed.map(|failed| {
                let finding = requests_failing::by_answer(self.scope, failed).likely();
                Observation {
                    shows: Shows::Unclear(Doubt::MayBeChance),
                    ..finding.with_impact(Impact::Part)
                }
            });
            return doubt.or(warning);
        }
        let explained = crash
            .or(probe.map(|(remark, row)| network_blocked::by_log(self.scope, remark, row)))
            .or(told.map(|(_, (remark, row))| requests_failing::by_log(self.scope, remark, row)));
        let finding = match explained {
            Some(finding) => finding.evidence(failed.map(|it| it.evidence.clone())),
            None => requests_failing::by_answer(self.scope, failed?),
        };
        Some(match failed.map(|it| (it.witness, it.extent)) {
            Some((Witness::Gateway, Extent::All)) => finding.with_impact(Impact::Everything),
            Some((Witness::Gateway, Extent::Some)) => finding.with_impact(Impact::Part),
            _ => finding.likely().with_impact(Impact::Part),
        })
    }

    /// The last end of a container that is ready again.
    fn crash(&self) -> Option<Finding> {
        self.serving.iter().find_map(|JudgedRevision { scope, .. }| {
            let sign =
                scope.tree.pods.iter().find_map(|pod| containers::last_run(pod, self.start))?;
            let finding = cause::explain(scope, &sign, &[]).about(scope.tree.name);
            let headline = format!("on a request, {}", finding.headline);
            Some(Finding { headline, ..finding }.note("it is ready again between two crashes"))
        })
    }
}
