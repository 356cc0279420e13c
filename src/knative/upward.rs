//! Carries the conditions of revisions up through the Configuration and the Route to the Service.

use super::chain::{Chain, Mode};
use super::{ConditionSet, configuration, route, service};
use crate::graph::ServiceTree;

/// The conditions of the top object if its revisions had these, once everything has settled.
///
/// `revisions` is parallel to `tree.revisions`, with `None` for unknown. Messages arrive
/// unmangled, and a Service stands in for an absent Configuration or Route.
pub fn propagate(tree: &ServiceTree, revisions: &[Option<ConditionSet>]) -> Option<ConditionSet> {
    Chain::new(tree, revisions.iter().map(Option::as_ref), Mode::Settled).top()
}

impl Chain<'_> {
    /// The conditions of the Service, else the Route, else the Configuration.
    pub fn top(&self) -> Option<ConditionSet> {
        let configuration = configuration::reconcile(self);
        let route = route::reconcile(self, configuration.as_ref());
        match self.tree.service {
            Some(object) => {
                Some(service::reconcile(self, object, configuration.as_ref(), route.as_ref()))
            }
            None => route.map(|it| it.set).or(configuration.map(|it| it.set)),
        }
    }
}
