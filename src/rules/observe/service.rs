//! Gathers what every source shows of one service.

use super::platform::{Platform, PlatformNeeds, outages};
use super::revision::JudgedRevision;
use super::{doubts, inference_status, route, traffic};
use crate::rules::prelude::*;
use crate::rules::verdict::Readiness;

pub struct Observed<'a> {
    pub scope: ServiceScope<'a>,
    /// Newest first. A backend's index is a place in here.
    pub revisions: Vec<JudgedRevision<'a>>,
    pub observations: Vec<Observation>,
}

impl<'a> Observed<'a> {
    pub fn of_service(scope: ServiceScope<'a>, platform: &Platform<'_>) -> Self {
        let tree = scope.service;
        if tree.part_of.is_some_and(|it| it.object.is_some()) && tree.all_metas().next().is_none() {
            return Self::of_bare_component(scope);
        }
        let mut all = Self::of_revisions(scope, JudgedRevision::all(scope));
        all.observations.extend(route::faults(&scope));
        let is_explained = all.that_matter().any(|it| it.verdict.readiness == Readiness::Starting)
            || all
                .observations
                .iter()
                .any(|it| it.finding.is_some() && it.impact != Impact::Nothing);
        let stalled = route::stalled(&scope).filter(|_| !is_explained);
        all.observations.extend(stalled.map(|it| it.with_impact(Impact::Part)));
        let is_wait = all.that_matter().any(|it| it.verdict.is_wait_reported);
        let reported = route::reported(&scope).into_iter();
        all.observations.extend(reported.filter(|it| !is_wait || it.shows != Shows::ReportedFalse));
        if traffic::may_have_older(tree) {
            let older = Backend { index: all.revisions.len(), traffic: Traffic::Perhaps };
            all.observations.push(Observation::new(None, Shows::Unseen).of(older));
        }
        if tree.is_knative() && !tree.is_cloud_run() {
            all.add_platform(platform);
        }
        all.doubting_waits()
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
        let is_ready = scope.service.part_of.is_some_and(|it| {
            it.object.is_some_and(|object| {
                object.stand_in(it.part).status.conditions.is(ConditionType::Ready, Status::True)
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

    pub fn that_matter(&self) -> impl Iterator<Item = &JudgedRevision<'a>> {
        self.revisions.iter().filter(|it| it.share.matters)
    }

    /// Adds the platform. An outage takes the place of the findings that it explains.
    fn add_platform(&mut self, platform: &Platform<'_>) {
        let needs = self.needs();
        let mut outages = outages(&self.scope, platform, needs);
        if let Some(first) = outages.iter_mut().find(|it| it.is_fault()) {
            let follows = |it: &mut Finding| {
                let rule = it.code.rule();
                rule.is_vague || (rule.waits_on_platform && it.timing != Timing::Definite)
            };
            for observation in &mut self.observations {
                if observation.finding.take_if(follows).is_some() && observation.cuts_the_path() {
                    first.impact = Impact::Everything;
                }
            }
        }
        self.observations.splice(..0, outages);
        self.observations.extend(platform.links(&self.scope, needs));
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
            awaits_revision,
            awaits_change: is_unseen || is_unsettled || awaits_revision,
            awaits_creation: is_unseen || (is_unsettled && self.revisions.is_empty()),
        }
    }
}
