//! Runs the rules on one service.

use super::member::Member;
use super::{faults, surface};
use crate::knative::{ConditionSet, Replay};
use crate::model::{ConditionType, Form, Status};
use crate::rules::{
    Course, Demand, Finding, Platform, Reach, Readiness, RouteFault, ServiceScope, outages,
    route_faults, unexplained,
};

/// What the rules have found in a service.
pub struct Judged<'a> {
    pub scope: ServiceScope<'a>,
    pub members: Vec<Member<'a>>,
    /// The faults that lie above the revisions.
    pub above: Vec<RouteFault>,
    /// The conditions that the top-most object should have.
    pub surface: Option<ConditionSet>,
    pub is_one_revision: bool,
}

impl<'a> Judged<'a> {
    pub fn new(
        scope: ServiceScope<'a>,
        platform: &Platform<'_>,
        replay: Option<&'a Replay>,
    ) -> Self {
        let (members, above) = (Member::all(scope, replay), route_faults(&scope));
        let mut judged = Self { scope, members, above, surface: None, is_one_revision: false };
        judged.carry_up();
        let should_be = judged.should_be();
        let is_starting =
            judged.that_matter().any(|it| it.verdict.readiness == Readiness::Starting);
        if (should_be == Some(Status::False) || !is_starting)
            && judged.faults().is_empty()
            && let Some(finding) = unexplained(&scope, should_be)
        {
            judged.above.push(RouteFault { finding, reach: Reach::Part });
            judged.carry_up();
        }
        if scope.service.is_knative() {
            judged.blame_platform(platform);
        }
        judged
    }

    /// Adds the platform's outages, in the place of the waits that they explain.
    fn blame_platform(&mut self, platform: &Platform<'_>) {
        let mut outages = outages(&self.scope, platform, self.demand());
        if let Some(first) = outages.iter_mut().find(|it| it.reach != Reach::Nothing) {
            let follows = |it: &Finding| {
                it.code.rule().is_vague
                    || (it.code.rule().waits_on_platform && it.course != Course::Definite)
            };
            if self.above.iter().any(|it| follows(&it.finding) && it.reach == Reach::Everything) {
                first.reach = Reach::Everything;
            }
            self.above.retain(|it| !follows(&it.finding));
            for member in self.members.iter_mut().filter(|it| it.share.matters) {
                member.verdict.fault.take_if(|it| follows(it));
            }
        }
        if !outages.is_empty() {
            self.above.splice(..0, outages);
            self.carry_up();
        }
    }

    pub fn demand(&self) -> Demand {
        let routed = || self.members.iter().filter(|it| it.share.is_routed);
        let is_new = |it: &&Member<'_>| {
            !it.scope.reports(Status::True)
                && !it.share.is_routed
                && (it.verdict.readiness != Readiness::Down
                    || it.verdict.fault.as_ref().is_some_and(|it| it.code.rule().waits_on_platform))
        };
        let new: Vec<_> = self
            .that_matter()
            .filter(is_new)
            .filter(|it| {
                it.scope.tree.revision.is_some() || it.verdict.readiness == Readiness::Starting
            })
            .collect();
        let top = self
            .scope
            .service
            .upper()
            .next()
            .map(|it| (it, it.status.conditions.get(ConditionType::Ready)));
        let is_unseen = top.is_some_and(|(it, ready)| {
            ready.is_none() || (1..it.metadata.generation).contains(&it.status.observed_generation)
        });
        let is_unsettled =
            top.and_then(|(_, ready)| ready).is_some_and(|it| it.status == Status::Unknown)
                && self.that_matter().all(|it| it.verdict.readiness != Readiness::Down);
        Demand {
            runs: routed().any(|it| it.verdict.ready_pods > 0),
            sleeps: routed()
                .any(|it| it.verdict.ready_pods == 0 && it.verdict.readiness != Readiness::Down),
            awaits_revision: !new.is_empty(),
            awaits_change: is_unseen || is_unsettled || !new.is_empty(),
            awaits_creation: is_unseen || (is_unsettled && self.members.is_empty()),
        }
    }

    fn carry_up(&mut self) {
        let revisions: Vec<_> = self.members.iter().map(|it| it.surface.clone()).collect();
        self.surface = surface::of_service(self.scope.service, &revisions, &self.above);
    }

    /// Leaves only one revision to be judged.
    pub fn narrow_to(&mut self, revision: &str) {
        self.is_one_revision = true;
        self.above.clear();
        self.members.retain(|it| it.scope.tree.name == revision);
        self.members.iter_mut().for_each(|it| it.share.matters = true);
    }

    /// The `Ready` that the service should have.
    pub fn should_be(&self) -> Option<Status> {
        let carried = self.surface.as_ref()?.get(ConditionType::Ready)?.status;
        // From a form that has only `Ready`, nothing can be carried up to it but a failure.
        let summed_up = self.scope.service.upper().next().filter(|it| {
            matches!(it.metadata.form, Form::Table | Form::Message) && carried != Status::False
        });
        summed_up
            .and_then(|it| it.status.conditions.get(ConditionType::Ready))
            .map(|it| it.status)
            .or(Some(carried))
    }

    pub fn that_matter(&self) -> impl Iterator<Item = &Member<'a>> {
        self.members.iter().filter(|it| it.share.matters)
    }

    pub fn faults(&self) -> Vec<&Finding> {
        faults::ranked(&self.members, &self.above)
    }
}
