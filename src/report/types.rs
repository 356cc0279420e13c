//! The report. Its JSON form is public interface: fields are added, never renamed or removed.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::gate::Gate;
use super::trace::TraceRow;
use super::trial::TriedStep;
use super::unchecked::{Unchecked, Unread};
use crate::messages::knative::revision_named;
use crate::model::{
    ConditionType, Kind, Reachability, Reason, Seconds, Status, Text, Time, Warning,
};
use crate::rules::{Code, Finding, Help, Hold, Hop, Link, RequestCounts, State};

pub const SCHEMA_VERSION: u32 = 1;

/// The diagnosis of every service in a dump.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub(crate) schema_version: u32,
    /// The time that waits were judged by. Null if the dump holds no time.
    pub(crate) as_of: Option<Time>,
    pub(crate) as_of_source: TimeSource,
    /// Like `as_of`, but also set where the input has only ages.
    #[serde(skip)]
    pub(crate) now: Option<Time>,
    /// How `kdiag wait` has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) gate: Option<Gate>,
    /// Worst first, then by namespace and name.
    pub(crate) services: Vec<ServiceReport>,
    /// Faults that hit several services, the widest first.
    pub(crate) shared_causes: Vec<SharedCause>,
    /// Warnings that several services have, which still serve.
    pub(crate) shared_warnings: Vec<SharedCause>,
    /// How many services have each state and cause, worst first.
    pub(crate) counts: Vec<Count>,
    /// Kinds that the dump lacks and that could change an answer.
    pub(crate) missing: Vec<Missing>,
    /// Parts of the input that were skipped or repaired.
    pub(crate) warnings: Vec<Warning>,
}

impl Report {
    /// The services, worst first.
    pub fn services(&self) -> &[ServiceReport] {
        &self.services
    }

    /// The services, without the components whose InferenceService is in the report.
    pub(crate) fn shown(&self) -> impl Iterator<Item = &ServiceReport> + Clone {
        self.services.iter().filter(|service| !service.is_covered)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TimeSource {
    /// The clock, for a pipe or `--at now`.
    Clock,
    /// The newest time in the dump.
    Dump,
    /// The time given with `--at`.
    Given,
}

/// The diagnosis of one service.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ServiceReport {
    pub(crate) namespace: String,
    pub(crate) name: String,
    /// `Service` for Knative's, else `InferenceService`, `DomainMapping` or the kind of a
    /// workload.
    #[serde(serialize_with = "kind_name")]
    #[schemars(with = "String")]
    pub(crate) kind: Kind,
    /// The InferenceService of which this service is a component.
    pub(crate) part_of: Option<String>,
    /// The file that the service was read from, if the input has another service of its name.
    pub(crate) file: Option<String>,
    pub(crate) state: State,
    /// Why the service is in that state, in a few words.
    pub(crate) summary: String,
    /// The parts that a request needs, and that the dump does not show.
    pub(crate) unchecked: Vec<Unchecked>,
    /// The reads that were forbidden, have failed or were cut, and that left those unchecked.
    pub(crate) unread: Vec<Unread>,
    /// The objects of a mesh that apply to the path, and that leave `network` unchecked until a
    /// request is answered, as `Kind/namespace/name`. Left out if there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) unevaluated: Vec<String>,
    /// What became of the service's requests. Null if no access log was read.
    pub(crate) requests: Option<RequestCounts>,
    /// The requests of the access log, in words.
    #[serde(skip)]
    pub(crate) request_line: Option<String>,
    /// The steps of `--try`, from the outside in. Left out without that flag.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) tried: Vec<TriedStep>,
    /// How to find out what requests get, where nothing shows that.
    #[serde(skip)]
    pub(crate) request_hints: Vec<Help>,
    /// Every observation, if that was asked for.
    #[serde(skip)]
    pub(crate) trace: Vec<TraceRow>,
    /// What the dump shows of each link that a request passes.
    pub(crate) path: Vec<Hop>,
    /// The finding that explains the state. A healthy service has none.
    pub(crate) cause: Option<Arc<Finding>>,
    /// The link that the cause is about.
    #[serde(skip)]
    pub(crate) cause_link: Option<Link>,
    /// All findings, the cause first.
    pub(crate) findings: Vec<Arc<Finding>>,
    /// What limits this answer.
    pub(crate) notes: Vec<String>,
    /// The minor releases of Knative that fit.
    #[schemars(with = "Vec<String>")]
    pub(crate) knative_versions: Vec<Text>,
    pub(crate) conditions: Views,
    /// Newest first.
    pub(crate) revisions: Vec<RevisionReport>,
    /// What keeps a deploy from getting its requests, if nothing else is wrong.
    #[serde(skip)]
    pub(crate) hold: Option<Hold>,
    /// Everything that keeps a deploy from getting its requests, even if something else is wrong.
    #[serde(skip)]
    pub(crate) holds: Vec<Hold>,
    /// True for a component whose InferenceService is in the report.
    #[serde(skip)]
    pub(crate) is_covered: bool,
    /// Since when the revision at fault has had a pod that is not ready.
    #[serde(skip)]
    pub(crate) since: Option<Time>,
    /// Notes that only `-v` shows.
    #[serde(skip)]
    pub(crate) asides: Vec<String>,
    /// The release range and where it comes from, such as `1.23, by its version label`.
    #[serde(skip)]
    pub(crate) release: Option<String>,
    /// Whether another time would give another state.
    #[serde(skip)]
    pub(crate) depends_on_time: bool,
    /// The objects above the revisions that are worth a row in the chain.
    #[serde(skip)]
    pub(crate) chain: Vec<ChainRow>,
    /// False for a workload that has nothing to do with Knative.
    #[serde(skip)]
    pub(crate) is_knative: bool,
    /// True for a component of the platform that is explained because the dump has no service.
    #[serde(skip)]
    pub(crate) is_platform: bool,
    /// The kind of the object whose conditions `conditions` holds.
    #[serde(skip)]
    pub(crate) top: Option<Kind>,
}

impl ServiceReport {
    /// The service's namespace.
    pub fn namespace(&self) -> &str {
        &self.namespace
    }

    /// The service's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The state of the service.
    pub fn state(&self) -> State {
        self.state
    }

    /// The code of the finding that explains the state, such as `image-pull-failed`.
    pub fn cause_code(&self) -> Option<&str> {
        self.cause.as_ref().map(|cause| cause.code.as_str())
    }

    /// Why the service is in its state, in a few words.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// `namespace/name`, with no namespace if the dump gives none, and with its file if it needs
    /// one.
    pub(crate) fn id(&self) -> String {
        let slash = if self.namespace.is_empty() { "" } else { "/" };
        let file = self.file.as_ref().map(|file| format!(" ({file})")).unwrap_or_default();
        format!("{}{slash}{}{file}", self.namespace, self.name)
    }

    /// True for a workload that is explained only because the dump has no service.
    pub(crate) fn is_bystander(&self) -> bool {
        self.kind.role() == crate::model::Role::Workload && self.part_of.is_none()
    }

    /// The revision that `finding` is about, if it has been compared with another.
    pub(crate) fn compared(&self, finding: &Finding) -> Option<(&str, &[FieldChange])> {
        let revision = self
            .revisions
            .iter()
            .find(|revision| Some(&revision.name) == finding.revision.as_ref())?;
        Some((revision.compared_with.as_ref()?, &revision.changes))
    }

    /// The condition that should carry the cause to the user.
    pub(crate) fn to_surface(&self) -> Option<&ConditionView> {
        let revision = self.cause.as_ref().and_then(|cause| cause.revision.as_ref());
        let revision = self.revisions.iter().find(|it| Some(&it.name) == revision);
        let own = &self.conditions.should_surface;
        let of_revision = revision.map_or(&[][..], |revision| &revision.conditions.should_surface);
        let places = [
            (&own[..], ConditionType::ConfigurationsReady),
            (own, ConditionType::RoutesReady),
            (own, ConditionType::Ready),
        ];
        let failed = places.into_iter().chain([(of_revision, ConditionType::Ready)]).filter_map(
            |(conditions, type_)| {
                find(conditions, &type_).filter(|condition| condition.status == Status::False)
            },
        );
        // Another revision may have failed too, and its message is not this cause's.
        let is_anothers = |condition: &ConditionView| {
            revision
                .zip(revision_named(&condition.message))
                .is_some_and(|(own, named)| own.name != named)
        };
        let failed = failed.filter(|condition| self.state.is_broken() && !is_anothers(condition));
        // `RevisionMissing` only points at the revision, which has the message.
        let failed = failed.min_by_key(|condition| {
            condition.reason == Reason::RevisionMissing && !of_revision.is_empty()
        });
        // Where Knative reports a failure and should not, the news is that it is ready.
        let says_failed = find(&self.conditions.reported, &ConditionType::Ready)
            .is_some_and(|condition| condition.status == Status::False);
        failed.or(find(own, &ConditionType::Ready)
            .filter(|condition| says_failed && condition.status == Status::True))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RevisionReport {
    pub name: String,
    pub state: State,
    pub traffic_percent: u32,
    pub conditions: Views,
    pub reachability: ReachabilityViews,
    /// For a failing revision, the one that serves, or else the last one that was ready.
    pub compared_with: Option<String>,
    /// What differs from that revision. What can cause the fault comes first.
    pub changes: Vec<FieldChange>,
    /// True if the revision counts for the service's state.
    #[serde(skip)]
    pub matters: bool,
    /// The rows for the revision's Deployment and pods.
    #[serde(skip)]
    pub chain: Vec<ChainRow>,
}

/// A row of the chain for an object that has no three views.
#[derive(Debug, Clone, PartialEq)]
pub struct ChainRow {
    pub kind: Kind,
    pub name: Text,
    pub detail: Text,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Views {
    /// The conditions in the dump.
    pub reported: Vec<ConditionView>,
    /// What one pass of Knative's controllers would write. Null where there is no replay.
    pub replayed: Option<Vec<ConditionView>>,
    /// What the user should have been told.
    pub should_surface: Vec<ConditionView>,
}

pub fn find<'c>(
    conditions: &'c [ConditionView],
    type_: &ConditionType,
) -> Option<&'c ConditionView> {
    conditions.iter().find(|condition| condition.type_ == *type_)
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct ConditionView {
    #[serde(rename = "type")]
    #[schemars(with = "String")]
    pub type_: ConditionType,
    pub status: Status,
    #[schemars(with = "String")]
    pub reason: Reason,
    #[schemars(with = "String")]
    pub message: Text,
    /// For a replayed condition, what set it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<TraceView>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct TraceView {
    /// The step of Knative's reconciler.
    pub rule: &'static str,
    /// The field that the step read.
    pub field: String,
}

/// The PodAutoscaler's `spec.reachability`. Null when unset.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct ReachabilityViews {
    #[schemars(with = "Option<String>")]
    pub reported: Option<Reachability>,
    #[schemars(with = "Option<String>")]
    pub replayed: Option<Reachability>,
}

/// One webhook, registry, quota or controller that is the cause for several services.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct SharedCause {
    pub code: Code,
    pub culprit: String,
    /// `namespace/name` of each service, in the order of the report.
    pub services: Vec<String>,
    /// The finding of the first service.
    #[serde(skip)]
    pub first: Arc<Finding>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Missing {
    pub kind: &'static str,
    /// The kind as a sentence names it. None if it is the form of the input that lacks something.
    #[serde(skip)]
    pub noun: Option<String>,
    /// False if the kind would only add detail to an answer that is sure.
    #[serde(skip)]
    pub could_change_answer: bool,
    pub why: &'static str,
    pub command: String,
    /// The command that gets this kind and all the others at once.
    #[serde(skip)]
    pub capture: String,
}

fn kind_name<S: serde::Serializer>(kind: &Kind, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(kind.name())
}

/// The services that have one state for one cause.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Count {
    pub state: State,
    pub code: Option<Code>,
    /// The root cause that the services share, such as a webhook or a registry.
    pub culprit: Option<String>,
    pub services: usize,
    /// The earliest sign of the cause in any of the services.
    pub since: Option<Time>,
    #[serde(skip)]
    pub lasted: Option<Seconds>,
}

/// One field in which two revisions differ.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct FieldChange {
    pub field: String,
    pub change: ChangeKind,
    /// Null where the field is not set, or its value is not shown.
    pub from: Option<String>,
    pub to: Option<String>,
    /// True if such a change can cause the revision's fault.
    #[serde(skip)]
    pub bears_on_cause: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    Added,
    Changed,
    Removed,
}
