//! Runs the rules on one service.

use super::{faults, member::Member, surface};
use crate::{
    knative::{ConditionSet, Replay},
    model::{ConditionType, Status},
    rules::{Finding, Reach, Readiness, RouteFault, ServiceScope, route_faults, unexplained},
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
    pub fn new(scope: ServiceScope<'a>, replay: Option<&'a Replay>) -> Self {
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
            judged.above.push(RouteFault { finding, reach: Reach::Changes });
            judged.carry_up();
        }
        judged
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
        Some(self.surface.as_ref()?.get(ConditionType::Ready)?.status)
    }

    pub fn that_matter(&self) -> impl Iterator<Item = &Member<'a>> {
        self.members.iter().filter(|it| it.share.matters)
    }

    pub fn faults(&self) -> Vec<&Finding> {
        faults::ranked(&self.members, &self.above)
    }
}
