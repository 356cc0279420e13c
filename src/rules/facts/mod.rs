//! What several sources need to know of a service. It is worked out once, before any of them runs.

pub mod calls;
mod gateway;
mod platform;
mod revision;
mod traffic;

pub use self::platform::Platform;
use super::Code;
use super::finding::Problem;
use super::finding::link::Link;
use super::observation::revision::RevisionFacts;
use super::observation::{Backend, Observation};
use super::requests::proxy_log::ProxyLog;
use super::requests::service::ServiceRequests;
use super::scope::ServiceScope;
use super::scope::known_line::KnownLine;
use super::set_aside::Subject;
use super::signs::recurring;
use crate::graph::ServiceTree;
use crate::knative::{Replay, RevisionReplay, replay};
use crate::messages::platform_log::LogTopic;
use crate::model::{
    ApiRead, Component, Condition, ConditionType, Detail, Kind, ObjectRef, ReadOutcome, Seconds,
    Status, Text,
};

pub struct Facts<'a> {
    pub scope: ServiceScope<'a>,
    pub platform: &'a Platform<'a>,
    /// The revisions, newest first. A backend's index is an index into this.
    pub revisions: Vec<RevisionFacts<'a>>,
    pub requests: ServiceRequests<'a>,
    pub replay: Option<Replay>,
    /// The latest error that Knative's controller has logged for a change that is not done.
    pub controller_error: Option<KnownLine<'a>>,
}

impl<'a> Facts<'a> {
    pub fn of(scope: ServiceScope<'a>, platform: &'a Platform<'a>) -> Self {
        let tree = scope.service;
        // The revisions of an InferenceService are those of its components.
        let has_revisions = tree.inference_service().is_none() && !tree.is_bare_component();
        let mut revisions = Vec::new();
        if has_revisions {
            revisions.extend(scope.revisions().map(|it| revision::facts_of(&it)));
            let shares = traffic::shares(&scope, &revisions);
            revisions.iter_mut().zip(shares).for_each(|(revision, share)| revision.share = share);
        }
        let controller_error = controller_error(tree, &revisions);
        let requests = ServiceRequests::of(&scope, &revisions);
        let is_whole = tree.shows(Detail::EveryField);
        let replay = is_whole.then(|| replay(scope.cluster, tree, scope.versions)).flatten();
        Self { scope, platform, revisions, requests, replay, controller_error }
    }

    pub fn subject(&self) -> Subject<'_, 'a> {
        Subject { tree: self.scope.service, revisions: &self.revisions }
    }

    /// What Knative's own controller would make of a revision.
    pub fn replay_of(&self, index: usize) -> Option<&RevisionReplay> {
        self.replay.as_ref()?.revisions.get(index)?.as_ref()
    }

    pub fn that_matter(&self) -> impl Iterator<Item = &RevisionFacts<'a>> {
        self.revisions.iter().filter(|revision| revision.share.matters)
    }

    pub fn routed(&self) -> impl Iterator<Item = &RevisionFacts<'a>> {
        self.revisions.iter().filter(|revision| revision.share.is_routed())
    }

    pub fn backends(&self) -> impl Iterator<Item = (Backend, &RevisionFacts<'a>)> {
        let numbered = self.revisions.iter().enumerate();
        numbered
            .map(|(index, revision)| (Backend { index, traffic: revision.share.traffic }, revision))
    }

    pub fn revision_of(&self, observation: &Observation) -> Option<&RevisionFacts<'a>> {
        self.revisions.get(observation.backend?.index)
    }

    pub fn backend(&self, index: usize) -> Option<Backend> {
        Some(Backend { index, traffic: self.revisions.get(index)?.share.traffic })
    }

    /// What the proxies log about the requests of one revision, or else of all that are routed.
    pub fn proxy_log(&self, revision: Option<usize>) -> ProxyLog<'_, 'a> {
        let routed = match revision.and_then(|index| self.revisions.get(index)) {
            Some(revision) => vec![revision],
            None => self.routed().collect(),
        };
        ProxyLog { scope: &self.scope, routed, start: self.requests.all.window.start() }
    }

    /// True if a routed revision has an `h2c` port, where a call that fails is logged as 200.
    pub fn speaks_h2c(&self) -> bool {
        self.routed().filter_map(|revision| revision.scope.tree.revision).any(|it| it.speaks_h2c())
    }

    fn gateway_namespace(&self) -> Option<Text> {
        let scope = &self.scope;
        let workloads = self.platform.gateway(scope)?;
        let found = workloads.first().map(|workload| workload.namespace.clone());
        let named = || Some(scope.service.load_balancer()?.service()?.namespace);
        let usual = || Some((*scope.layer()?.usual_namespaces().first()?).into());
        found.or_else(named).or_else(usual)
    }

    /// The read of the gateway's access log, unless it was whole.
    pub fn unread_access_log(&self) -> Option<ApiRead> {
        let (cluster, namespace) = (self.scope.cluster, self.gateway_namespace());
        match cluster.shared.recorded_outcome(Kind::Requests, namespace.as_deref()) {
            ReadOutcome::Whole => None,
            ReadOutcome::NotAsked if cluster.has_access_log => None,
            outcome => Some(ApiRead { kind: Kind::Requests, namespace, outcome }),
        }
    }

    /// Adds to a finding without a reason the error that the responsible component keeps running
    /// into.
    pub fn with_controller_error(&self, finding: Problem) -> Problem {
        let has_quote =
            finding.evidence.iter().any(|evidence| matches!(evidence.object, ObjectRef::Log(_)));
        if has_quote || !finding.code.rule().gives_no_reason() {
            return finding;
        }
        let component = match (finding.code, finding.link, self.scope.layer()) {
            (Code::IngressNotReady, _, Some(layer)) => Component::IngressController(layer),
            (_, Link::Autoscaler, _) => Component::Autoscaler,
            _ => Component::Controller,
        };
        recurring::quote(&self.scope, component, finding)
    }
}

fn controller_error<'a>(
    service: &ServiceTree<'a>,
    revisions: &[RevisionFacts<'a>],
) -> Option<KnownLine<'a>> {
    let top = service.upper().next()?;
    let ready = top.status.conditions.get(ConditionType::Ready);
    let is_done = ready.is_some_and(|condition| condition.status == Status::True)
        && top.status.observed_generation >= top.metadata.generation;
    let start = ready.and_then(Condition::since).map(|time| time.plus(Seconds(-1)));
    let that_matter = revisions.iter().filter(|revision| revision.share.matters);
    let log_entries = that_matter
        .flat_map(|revision| &revision.scope.tree.log_entries)
        .chain(&service.log_entries);
    let current = log_entries.filter(|log_entry| !is_done && log_entry.times_since(start) > 0);
    current
        .filter_map(|log_entry| log_entry.known())
        .filter(|(_, row)| matches!(row.meaning, LogTopic::Forbidden | LogTopic::ReconcileError))
        .max_by_key(|(log_entry, row)| (row.meaning == LogTopic::Forbidden, log_entry.last()))
}
