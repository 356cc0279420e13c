//! One pass of the Service controller. It marks the Route last, so of two failures `Ready`
//! carries the Route's.

use super::chain::Chain;
use super::conditions::{is_foreign, is_unobserved};
use super::configuration::Configured;
use super::route::Routed;
use super::{ConditionSet, Trace};
use crate::model::ConditionType::{self, ConfigurationsReady, Ready, RoutesReady};
use crate::model::Status::{True, Unknown};
use crate::model::{Kind, Reason, Serving};

pub(super) fn reconcile(
    chain: &Chain,
    service: &Serving,
    configuration: Option<&Configured>,
    route: Option<&Routed>,
) -> ConditionSet {
    let mut pass = Pass { chain, service, set: chain.begin(Kind::Service, service) };
    if !chain.skips(service) {
        pass.run(configuration, route);
    }
    pass.set
}

struct Pass<'a> {
    chain: &'a Chain<'a>,
    service: &'a Serving,
    set: ConditionSet,
}

impl Pass<'_> {
    /// Returns `None` where the pass stops early.
    fn run(&mut self, configuration: Option<&Configured>, route: Option<&Routed>) -> Option<()> {
        let (tree, spec) = (self.chain.tree, &self.service.spec);
        // With a new spec the pass updates a child, which cannot have seen that yet.
        let is_new = is_unobserved(&self.service.metadata, self.service.status.observed_generation);
        let is_named = !spec.template.metadata.name.is_empty();

        self.require_own(ConfigurationsReady, tree.configuration)?;
        if is_new
            && tree
                .configuration
                .is_some_and(|configuration| configuration.spec.template != spec.template)
        {
            self.await_child(ConfigurationsReady, Kind::Configuration, "spec.template");
            if is_named {
                return None;
            }
        } else {
            self.follow(ConfigurationsReady, Kind::Configuration, &configuration?.set);
        }

        // Only the status shows whether a revision of the chosen name has another spec.
        if is_named && *self.set.reason(RoutesReady) == Reason::RevisionNameTaken {
            self.set.repeat(RoutesReady);
            return None;
        }

        self.require_own(RoutesReady, tree.route)?;
        if is_new && tree.route.is_some_and(|route| !splits_alike(self.service, route)) {
            self.await_child(RoutesReady, Kind::Route, "spec.traffic");
            return None;
        }
        self.follow(RoutesReady, Kind::Route, &route?.set);
        if self.set.is(RoutesReady, True) && !route?.matches_spec? {
            let message = "Traffic is not yet migrated to the latest revision.";
            let field = format!("Route/{} status.traffic", tree.name);
            let trace = Trace { rule: "the Route's traffic differs from its spec", field };
            self.set.mark(RoutesReady, Unknown, Reason::TrafficNotMigrated, message, Some(trace));
        }
        Some(())
    }

    fn require_own(&mut self, type_: ConditionType, child: Option<&Serving>) -> Option<()> {
        match child.filter(|child| is_foreign(&child.metadata, &self.service.metadata)) {
            Some(child) => {
                self.set.mark_not_owned(type_, &child.metadata);
                None
            }
            None => Some(()),
        }
    }

    fn await_child(&mut self, type_: ConditionType, kind: Kind, path: &str) {
        let kind = kind.name();
        let message =
            format!("The {kind} is still working to reflect the latest desired specification.");
        let trace = Trace::of("a child has yet to catch up", &self.service.metadata, path);
        self.set.mark(type_, Unknown, Reason::OutOfDate, &message, trace);
    }

    fn follow(&mut self, type_: ConditionType, kind: Kind, child: &ConditionSet) {
        if let Some(ready) = child.get(Ready) {
            // The child's own trace says more, and the child is not shown.
            let trace = ready.trace.clone().unwrap_or_else(|| Trace {
                rule: "the Service follows its children",
                field: format!("{}/{} status.conditions[Ready]", kind.name(), self.chain.tree.name),
            });
            self.set.follow(type_, ready, |it| self.chain.carry(it), Some(trace));
        }
    }
}

fn splits_alike(service: &Serving, route: &Serving) -> bool {
    let (wanted, given) = (&service.spec.traffic, &route.spec.traffic);
    let alike = wanted.iter().zip(given).all(|(a, b)| {
        (&a.revision_name, &a.tag, a.percent) == (&b.revision_name, &b.tag, b.percent)
    });
    wanted.is_empty() || wanted.len() == given.len() && alike
}
