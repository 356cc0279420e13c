//! The sources of observations. Each is given the facts, and never what another has observed.

mod conditions;
mod deletion;
mod deploy_requests;
mod doubts;
mod inference;
mod inference_status;
mod llm;
mod logs;
mod mesh;
mod outages;
mod policy;
mod reads;
mod remarks;
mod requests;
mod responses;
mod revision;
mod rollout;
mod route;
mod trial;
mod way_in;

use super::facts::Facts;
use super::observation::entry::Source;
use super::observation::{Backend, Observation};
use crate::graph::ServiceKind;

type Sources = &'static [(Source, fn(&Facts<'_>) -> Vec<Observation>)];

/// The sources for any workload. Of two observations that weigh the same, the one from the earlier
/// source explains the state.
const OF_ANY_WORKLOAD: Sources = &[
    (Source::Input, doubts::observe),
    (Source::Traffic, revision::traffic),
    (Source::Revision, revision::observe),
    (Source::Revision, revision::edits),
    (Source::Change, route::change),
    (Source::Route, route::faults),
    (Source::Ingress, route::ingress),
    (Source::Route, route::others),
    (Source::Stall, route::stall),
    (Source::Conditions, conditions::observe),
    (Source::Refusal, logs::refusals),
    (Source::LoneLog, logs::alone),
    (Source::Exposure, route::exposure),
    (Source::Deletion, deletion::observe),
];
const OF_THE_PLATFORM: Sources = &[
    (Source::Platform, outages::observe),
    (Source::ControllerLog, logs::controller),
    (Source::ControllerLog, logs::autoscaler),
    (Source::WayIn, way_in::observe),
];
const OF_REQUESTS: Sources = &[
    (Source::ModelServer, logs::model_server),
    (Source::Policy, policy::observe),
    (Source::Policy, mesh::observe),
    (Source::AccessLog, requests::access_log),
    (Source::FormerHost, requests::former_host),
    (Source::ProxyLog, requests::proxy_log),
    (Source::Response, responses::pasted),
    (Source::Try, trial::observe),
    (Source::Reads, reads::observe),
];
const OF_A_PLATFORM_PART: Sources = &[(Source::OwnLog, logs::own)];
const OF_A_BARE_COMPONENT: Sources =
    &[(Source::Input, doubts::without_objects), (Source::Conditions, inference::bare_component)];
const OF_AN_INFERENCE_SERVICE: Sources = &[
    (Source::Input, inference::doubts),
    (Source::InferenceSpec, inference::own_fault),
    (Source::Platform, outages::of_kserve),
    (Source::WayIn, way_in::observe),
    (Source::InferenceStatus, inference::unsettled),
    (Source::Conditions, inference::conditions),
    (Source::Deletion, deletion::observe),
];
const OF_AN_LLM_SERVICE: Sources = &[
    (Source::Conditions, llm::conditions),
    (Source::Stall, llm::stall),
    (Source::Try, trial::observe),
    (Source::Reads, reads::observe),
];
const OF_ALL: Sources = &[
    (Source::ErrorLine, logs::error_lines),
    (Source::Rollout, rollout::observe),
    (Source::Advice, remarks::advice),
    (Source::Replaced, remarks::replaced),
    (Source::Status, remarks::status),
];

/// All that the sources show of one service, and of its components if it has any.
pub struct Observed<'a> {
    pub own: Facts<'a>,
    pub components: Vec<Facts<'a>>,
    /// Each observation, with its source and its component.
    pub list: Vec<(Source, Option<Backend>, Observation)>,
}

impl<'a> Observed<'a> {
    pub fn new(own: Facts<'a>, components: Vec<Facts<'a>>) -> Self {
        let of_components = components.iter().enumerate().map(|(index, facts)| {
            (Some(Backend { index, traffic: inference::traffic(facts.scope.service) }), facts)
        });
        let mut list = Vec::new();
        for (component, facts) in std::iter::once((None, &own)).chain(of_components) {
            for (source, observe) in sources(facts).iter().copied().flatten() {
                list.extend(
                    observe(facts).into_iter().map(|observation| (*source, component, observation)),
                );
            }
        }
        Self { own, components, list }
    }

    pub fn facts(&self, component: Option<Backend>) -> &Facts<'a> {
        component.and_then(|backend| self.components.get(backend.index)).unwrap_or(&self.own)
    }
}

fn sources(facts: &Facts<'_>) -> &'static [Sources] {
    let tree = facts.scope.service;
    let is_judged_by_requests = tree.part_of.is_some() || tree.is_knative();
    match tree.kind {
        ServiceKind::InferenceService(_) => &[OF_AN_INFERENCE_SERVICE, OF_ALL],
        _ if tree.is_bare_component() => &[OF_A_BARE_COMPONENT, OF_ALL],
        ServiceKind::LlmInferenceService(_) => &[OF_ANY_WORKLOAD, OF_AN_LLM_SERVICE, OF_ALL],
        ServiceKind::Platform(_) => &[OF_A_PLATFORM_PART, OF_ANY_WORKLOAD, OF_ALL],
        _ if is_judged_by_requests && !tree.is_cloud_run() => {
            &[OF_THE_PLATFORM, OF_ANY_WORKLOAD, OF_REQUESTS, OF_ALL]
        }
        ServiceKind::Ksvc | ServiceKind::Workload | ServiceKind::Domain(_) => {
            &[OF_ANY_WORKLOAD, OF_ALL]
        }
    }
}
