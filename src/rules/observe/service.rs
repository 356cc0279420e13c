//! Gathers what every source shows of one service.

use super::observed::Observed;
use super::outages::{PlatformNeeds, links, outages};
use super::platform::Platform;
use super::revision::JudgedRevision;
use super::{doubts, inference_status, logs, requests, route, traffic};
use crate::rules::advice::not_exposed;
use crate::rules::cause::platform_down;
use crate::rules::prelude::*;
use crate::rules::verdict::Readiness;

/// Which of the things that Knative reports of a service count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Concern {
    All,
    /// A revision is on its way, so a failure is that of the one which it replaces.
    Coming,
    /// Only an older revision matters, so only what is said of the route does.
    Older,
}

impl<'a> Observed<'a> {
    pub fn of_service(scope: ServiceScope<'a>, platform: &Platform<'_>) -> Self {
        Self::of_whole(scope, platform, JudgedRevision::all(scope), Concern::All)
    }

    /// The service as far as it bears on one revision: `target`, or else the newest.
    pub fn of_deploy(
        scope: ServiceScope<'a>,
        platform: &Platform<'_>,
        target: Option<&str>,
    ) -> Self {
        let newest = scope.service.revisions.first().map(|it| it.name);
        // The revision of a change that Knative has not seen is yet to be made.
        let is_unseen =
            scope.service.upper().any(|it| it.status.observed_generation < it.metadata.generation);
        let chosen = target.or(newest.filter(|_| !is_unseen));
        let mut revisions = JudgedRevision::all(scope);
        revisions.iter_mut().for_each(|it| it.share.matters = Some(it.scope.tree.name) == chosen);
        let is_coming = |it: &JudgedRevision<'_>| {
            it.share.matters && !it.share.is_routed() && it.verdict.readiness != Readiness::Down
        };
        let concern = match () {
            () if target.is_some() && target != newest => Concern::Older,
            () if is_unseen || revisions.iter().any(is_coming) => Concern::Coming,
            () => Concern::All,
        };
        Self::of_whole(scope, platform, revisions, concern)
    }

    fn of_whole(
        scope: ServiceScope<'a>,
        platform: &Platform<'_>,
        revisions: Vec<JudgedRevision<'a>>,
        concern: Concern,
    ) -> Self {
        let tree = scope.service;
        if tree.part_of.is_some_and(|it| it.object.is_some())
            && tree.metas().next().is_none()
            && tree.all_events().next().is_none()
        {
            return Self::of_bare_component(scope);
        }
        let mut all = Self::of_revisions(scope, revisions);
        all.add_route(concern);
        if traffic::may_have_older(tree) || logs::may_serve_unseen(tree) {
            let older = Backend { index: all.revisions.len(), traffic: Traffic::Perhaps };
            all.observations.push(Observation::new(None, Shows::Unseen).of(older));
        }
        all.observations.extend(logs::refusals(&scope));
        if tree.component.is_some() {
            all.add_own_outage(platform);
        } else if (tree.is_knative() || tree.part_of.is_some()) && !tree.is_cloud_run() {
            all.add_platform(platform);
            all.observations.extend(requests::observe(&all, platform));
        }
        if all.observations.iter().all(|it| it.finding.is_none()) {
            all.observations.extend(logs::alone(&scope));
        }
        if tree.is_knative()
            && all
                .observations
                .iter()
                .all(|it| it.finding.is_none() || it.impact == Impact::Nothing)
        {
            all.observations
                .extend(not_exposed::find(&scope).map(|it| it.with_impact(Impact::Nothing)));
        }
        all.doubting_waits()
    }

    fn add_route(&mut self, concern: Concern) {
        let scope = self.scope;
        let is_of_the_newest = |it: &Observation| {
            it.finding.as_ref().is_some_and(|it| it.code == Code::RevisionCreateFailed)
        };
        let faults = route::faults(&scope).into_iter();
        self.observations
            .extend(faults.filter(|it| concern != Concern::Older || !is_of_the_newest(it)));
        let is_explained = self.that_matter().any(|it| it.verdict.readiness == Readiness::Starting)
            || self
                .observations
                .iter()
                .any(|it| it.finding.is_some() && it.impact != Impact::Nothing);
        let stalled = route::stalled(&scope).filter(|_| !is_explained && concern != Concern::Older);
        self.observations.extend(stalled.map(|it| it.with_impact(Impact::Part)));
        let is_issuing = |it: &Finding| it.code == Code::CertificateNotReady && it.is_waiting();
        let is_wait = self.that_matter().any(|it| it.verdict.is_wait_reported)
            || self.observations.iter().filter_map(|it| it.finding.as_ref()).any(is_issuing);
        let counts = |observation: &Observation| match (observation.shows, concern) {
            // Without a link, it is not about the route, and so about the newest revision.
            (Shows::ReportedFalse | Shows::Waiting(_), Concern::Older) => {
                observation.link.is_some()
            }
            (Shows::ReportedFalse, Concern::Coming) => false,
            (Shows::ReportedFalse, Concern::All) => !is_wait,
            _ => true,
        };
        self.observations.extend(route::reported(&scope).into_iter().filter(counts));
    }

    /// One revision, as if it had all the traffic.
    pub fn of_revision(scope: ServiceScope<'a>, name: &str) -> Self {
        let mut revisions = JudgedRevision::all(scope);
        revisions.retain(|it| it.scope.tree.name == name);
        for share in revisions.iter_mut().map(|it| &mut it.share) {
            share.matters = true;
            share.traffic = if share.is_routed() { share.traffic } else { Traffic::Share(None) };
        }
        Self::of_revisions(scope, revisions).doubting_waits()
    }

    fn of_revisions(scope: ServiceScope<'a>, revisions: Vec<JudgedRevision<'a>>) -> Self {
        let own = revisions.iter().enumerate().flat_map(|(index, it)| it.observe(index));
        let observations = doubts::observe(&scope, &revisions).into_iter().chain(own).collect();
        Self { scope, revisions, observations }
    }

    /// A component of which the dump has only what its InferenceService says.
    fn of_bare_component(scope: ServiceScope<'a>) -> Self {
        let is_ready = scope.service.part_of.is_some_and(|membership| {
            membership.object.is_some_and(|object| {
                object
                    .stand_in(membership.part)
                    .status
                    .conditions
                    .is(ConditionType::Ready, Status::True)
            })
        });
        let traffic = if is_ready { Traffic::Share(None) } else { Traffic::None };
        let own = match inference_status::of_bare_part(&scope) {
            Some(finding) => finding.with_impact(Impact::Part),
            None => Observation::new(None, Shows::Proof(Proof::ReportedReady)),
        };
        let doubt =
            doubts::hidden_fault(&scope, &[]).map(|it| Observation::new(None, Shows::Unclear(it)));
        let seen =
            [own.of(Backend { index: 0, traffic }), Observation::new(Link::Pod, Shows::Unseen)];
        Self { scope, revisions: Vec::new(), observations: seen.into_iter().chain(doubt).collect() }
    }

    pub(super) fn doubting_waits(mut self) -> Self {
        for observation in &mut self.observations {
            if observation.finding.as_ref().is_some_and(|it| self.scope.may_be_overdue(it)) {
                observation.shows = Shows::Unclear(Doubt::MayBeOverdue);
            }
        }
        self
    }

    /// Adds the platform. A fault of its takes the place of the findings that it explains.
    fn add_platform(&mut self, platform: &Platform<'_>) {
        let needs = self.needs();
        let mut faults = outages(&self.scope, platform, needs);
        faults.extend(logs::controller_error(self));
        if let Some(first) = faults.iter_mut().find(|it| it.is_fault()) {
            let follows = |finding: &mut Finding| {
                let rule = finding.code.rule();
                rule.is_vague
                    || (rule.waits_on_platform && finding.timing != Timing::Definite)
                    || finding.link == Link::NextPod && first.link == Some(Link::NextPod)
            };
            let mut is_cut = false;
            for observation in &mut self.observations {
                is_cut |=
                    observation.finding.take_if(follows).is_some() && observation.cuts_the_path();
            }
            first.impact = if is_cut { Impact::Everything } else { first.impact };
        }
        self.observations.splice(..0, faults);
        if self.scope.service.is_knative() {
            self.observations.extend(links(&self.scope, platform, needs));
        }
    }

    /// For a part of the platform, what its log says is more than that it is not ready.
    fn add_own_outage(&mut self, platform: &Platform<'_>) {
        let workload = platform.workload(self.scope.service);
        let Some((workload, outage)) =
            workload.and_then(|it| Some((it, it.outage.as_ref().filter(|it| it.is_logged)?)))
        else {
            return;
        };
        let finding = platform_down::finding(workload, "").map(|it| Finding {
            headline: outage.why.clone(),
            link: Link::Pod,
            ..it
        });
        let impact =
            if self.scope.service.has_status() { Impact::Everything } else { Impact::Part };
        self.observations.iter_mut().for_each(|it| it.finding = None);
        self.observations.splice(..0, finding.map(|it| it.with_impact(impact)));
    }

    fn needs(&self) -> PlatformNeeds {
        let routed = || self.revisions.iter().filter(|it| it.share.is_routed());
        let awaits_revision =
            self.that_matter().any(|JudgedRevision { scope, verdict, share, .. }| {
                let may_come = verdict.readiness != Readiness::Down
                    || verdict.fault.as_ref().is_some_and(|it| it.code.rule().waits_on_platform);
                let is_made =
                    scope.tree.revision.is_some() || verdict.readiness == Readiness::Starting;
                !scope.reports(Status::True) && !share.is_routed() && may_come && is_made
            });
        let top = self.scope.service.upper().next();
        let ready = top.and_then(|it| it.status.conditions.get(ConditionType::Ready));
        let is_unseen = top.is_some_and(|it| {
            ready.is_none() || (1..it.metadata.generation).contains(&it.status.observed_generation)
        });
        let is_unsettled = ready.is_some_and(|it| it.status == Status::Unknown)
            && self.that_matter().all(|it| it.verdict.readiness != Readiness::Down);
        PlatformNeeds {
            runs: routed().any(|it| it.verdict.ready_pods > 0),
            sleeps: routed()
                .any(|it| it.verdict.ready_pods == 0 && it.verdict.readiness != Readiness::Down),
            is_proxied: routed().any(|revision| {
                revision.verdict.ready_pods > 0
                    && revision.scope.tree.serverless.is_some_and(|it| it.spec.mode == Mode::Proxy)
            }),
            awaits_revision,
            awaits_change: is_unseen || is_unsettled || awaits_revision,
            awaits_creation: is_unseen || (is_unsettled && self.revisions.is_empty()),
        }
    }
}
