//! What a rule may look at.

mod events;
pub mod known_line;
pub mod kubectl;

use self::kubectl::{Kubectl, Reach};
use crate::graph::{Cluster, RevisionTree, ServiceTree};
use crate::knative::{Versions, progress_deadline};
use crate::model::{
    Condition, ConditionType, Conditions, Container, Detail, Event, Kind, Label, Layer, LogEntry,
    Loss, Meta, PodSpec, RevisionMention, Seconds, Serving, Status, Template, Time,
};

/// How long anything but a pod may take before the wait counts as a fault.
pub const PATIENCE: Seconds = Seconds(600);

/// One cluster, at one time.
#[derive(Clone, Copy)]
pub struct ClusterScope<'a> {
    pub cluster: &'a Cluster<'a>,
    /// What the dump is known to have lost.
    pub losses: &'a [Loss],
    pub now: Option<Time>,
    /// Whether `now` is only the newest time in a file, which may have been saved much later.
    pub may_be_later: bool,
    pub reach: &'a Reach,
}

impl<'a> ClusterScope<'a> {
    pub fn service(self, service: &'a ServiceTree<'a>, versions: &'a Versions) -> ServiceScope<'a> {
        ServiceScope { above: self, service, versions }
    }

    pub fn ago(&self, span: Seconds) -> Option<Time> {
        self.now.map(|now| now.plus(Seconds(-span.0)))
    }

    /// Whether a line of a log has kept coming since `start`, and up to now.
    pub fn keeps_coming(&self, log_entry: &LogEntry, start: Option<Time>) -> bool {
        log_entry.times_since(start) >= LogEntry::LATEST
            && log_entry.times_since(self.ago(Seconds(60))) > 0
    }

    /// How long a wait has lasted, for a sentence: `2m (since 10:08:51Z)`.
    pub fn since(&self, start: Option<Time>) -> String {
        let Some((start, now)) = start.zip(self.now) else { return "an unknown time".into() };
        let lasted = now.since(start);
        let time = if lasted < Seconds(86_400) { start.clock() } else { start.to_string() };
        match (start.is_dated(), self.may_be_later) {
            (false, _) => lasted.to_string(),
            (true, true) if lasted < Seconds(60) => format!("since {time}"),
            (true, true) => format!("at least {lasted} (since {time})"),
            (true, false) => format!("{lasted} (since {time})"),
        }
    }
}

/// One service, and all that its cluster sees.
#[derive(Clone, Copy)]
pub struct ServiceScope<'a> {
    above: ClusterScope<'a>,
    pub service: &'a ServiceTree<'a>,
    pub versions: &'a Versions,
}

impl<'a> std::ops::Deref for ServiceScope<'a> {
    type Target = ClusterScope<'a>;

    fn deref(&self) -> &Self::Target {
        &self.above
    }
}

impl<'a> ServiceScope<'a> {
    pub fn kubectl(&self) -> Kubectl<'a> {
        Kubectl::of(self.cluster, self.service, self.reach)
    }

    /// Since when `condition` has been unmet. Where only ages are known, a service that is still
    /// at its first revision has waited for as long as it has existed.
    pub fn unmet_since(&self, meta: &Meta, condition: &Condition) -> Option<Time> {
        let is_first = self.service.revisions.iter().all(|revision| revision.is_first());
        let born = || self.service.metas().filter_map(Meta::created).min();
        match condition.since() {
            None if is_first && !meta.shows(Detail::WholeStatus) => born(),
            since => since,
        }
    }

    /// `00002` for the revision `cart-00002` of `cart`.
    pub fn short_name<'n>(&self, revision: &'n str) -> &'n str {
        revision
            .strip_prefix(self.service.name)
            .and_then(|it| it.strip_prefix('-'))
            .unwrap_or(revision)
    }

    /// The service's networking layer: the one that its class names, else the only one in the dump.
    pub fn layer(&self) -> Option<Layer> {
        match (self.service.ingress_class(), &self.cluster.layers()[..]) {
            (Some(class), _) => Layer::of_class(class),
            (None, [only]) => Some(*only),
            (None, _) => None,
        }
    }

    /// Whether the dump may have lost an object of this kind in the service's namespace.
    pub fn may_have_lost(&self, kind: Kind) -> bool {
        self.losses
            .iter()
            .any(|loss| loss.is_in(self.service.namespace) && loss.kind.is_none_or(|it| it == kind))
    }

    pub fn revisions(self) -> impl Iterator<Item = RevisionScope<'a>> {
        self.service.revisions.iter().map(move |tree| RevisionScope { above: self, tree })
    }
}

/// One revision, and all that its service sees.
#[derive(Clone, Copy)]
pub struct RevisionScope<'a> {
    above: ServiceScope<'a>,
    pub tree: &'a RevisionTree<'a>,
}

impl<'a> std::ops::Deref for RevisionScope<'a> {
    type Target = ServiceScope<'a>;

    fn deref(&self) -> &Self::Target {
        &self.above
    }
}

impl<'a> RevisionScope<'a> {
    /// True if the Route has looked for the revision and not found it.
    pub fn is_deleted(&self) -> bool {
        let gone = Some((self.tree.name, RevisionMention::NotFound));
        self.tree.revision.is_none()
            && unmet(self.service).any(|(_, condition)| condition.revision_mention() == gone)
    }

    /// True if the input is known to list all the revision's pods, so that a count of them adds
    /// nothing.
    pub fn has_every_pod(&self) -> bool {
        let shared = &self.cluster.shared;
        let is_services = self.service.component().is_none() && self.service.is_knative();
        let was_asked = shared.was_asked(Kind::Pod, self.service.namespace);
        shared.is_fetched() && (is_services || was_asked) && !self.may_have_lost(Kind::Pod)
    }

    /// Whether a count shows pods that are not ready, and that the input has left out.
    pub fn lacks_unready_pods(&self) -> bool {
        self.tree.lacks_unready_pods() && !self.has_every_pod()
    }

    /// True if the revision's Deployment is scaled to zero.
    pub fn is_at_zero(&self) -> bool {
        self.tree.own_deployment().is_some_and(|deployment| deployment.wanted() == 0)
    }

    /// Where a revision's model is downloaded from.
    pub fn storage_uri(&self) -> Option<&'a str> {
        let membership = self.service.part_of?;
        let asked =
            || membership.object?.spec.get(membership.part)?.model.as_ref()?.storage_uri.filled();
        self.tree.metas().find_map(|meta| meta.annotations.get(Label::StorageUri)).or_else(asked)
    }

    /// True if the model comes from a LocalModelCache, which is mounted and not downloaded.
    pub fn has_cached_model(&self) -> bool {
        let own = self
            .service
            .part_of
            .and_then(|membership| membership.object)
            .map(|object| &object.metadata);
        self.tree.metas().chain(own).any(|meta| {
            meta.labels.has(Label::LocalModel) || meta.annotations.has(Label::LocalModel)
        })
    }

    pub fn service_account(&self) -> &'a str {
        self.spec().and_then(|spec| spec.service_account_name.filled()).unwrap_or("default")
    }

    /// `revision x`, or the bare name of a workload that is not Knative's.
    pub fn subject(&self) -> String {
        let noun = if self.service.is_knative() { "revision " } else { "" };
        format!("{noun}{}", self.tree.name)
    }

    pub fn conditions(&self) -> Option<&'a Conditions> {
        self.tree.revision.map(|revision| &revision.status.conditions)
    }

    /// The Revision's `Ready` condition.
    pub fn reported(&self) -> Option<&'a Condition> {
        self.conditions()?.get(ConditionType::Ready)
    }

    pub fn reports(&self, status: Status) -> bool {
        self.reported().is_some_and(|ready| ready.status == status)
    }

    /// Whether the autoscaler has seen enough ready pods once, if the dump says.
    pub fn reached_initial_scale(&self) -> Option<bool> {
        let reached =
            self.tree.autoscaler?.status.conditions.get(ConditionType::ScaleTargetInitialized)?;
        Some(reached.status == Status::True)
    }

    pub fn deadline(&self) -> Seconds {
        let asked = self
            .latest_template()
            .and_then(|template| template.metadata.annotations.get(Label::ProgressDeadline));
        let asked = if self.tree.metas().next().is_none() { asked } else { None };
        asked
            .and_then(Seconds::parse)
            .filter(|it| it.0 > 0)
            .unwrap_or_else(|| progress_deadline(self.tree))
    }

    /// The template of the Service or Configuration, if this revision was made from it.
    fn latest_template(&self) -> Option<&'a Template> {
        let is_latest =
            |object: &&Serving| object.status.latest_created_revision_name == self.tree.name;
        self.service.upper().find(is_latest).map(|object| &object.spec.template)
    }

    pub fn spec(&self) -> Option<&'a PodSpec> {
        let template = self.latest_template().map(|template| &template.spec);
        self.tree.pod_spec().or(template.filter(|spec| !spec.containers.is_empty()))
    }

    /// The container of this name or, with no name, the only one of the user's.
    pub fn container(&self, name: Option<&str>) -> Option<&'a Container> {
        let spec = self.spec()?;
        match name {
            Some(name) => spec.container(name),
            None => {
                let own =
                    spec.containers.iter().filter(|container| !container.role().is_queue_proxy());
                if own.count() == 1 { spec.serving_container() } else { None }
            }
        }
    }
}

/// A condition and the object that has it.
pub type Stated<'a> = (&'a Meta, &'a Condition);

/// The unmet conditions of the upper objects, the object nearest to the fault first.
pub fn unmet<'a>(service: &ServiceTree<'a>) -> impl Iterator<Item = Stated<'a>> + use<'a> {
    let objects = [service.route, service.configuration, service.service].into_iter().flatten();
    objects.flat_map(|object| {
        let unmet =
            object.status.conditions.iter().filter(|condition| condition.status != Status::True);
        let (summary, parts): (Vec<_>, Vec<_>) =
            unmet.partition(|condition| condition.type_ == ConditionType::Ready);
        parts.into_iter().chain(summary).map(|condition| (&object.metadata, condition))
    })
}

/// The newest of `events` in which a controller keeps failing, if it has `since` then.
pub fn lasting_error<'a>(
    events: &[&'a Event],
    since: Option<Time>,
    about: impl Fn(Kind) -> bool,
) -> Option<&'a Event> {
    let mut newest_first = events.iter().rev().copied();
    newest_first.find(|event| {
        event.subject_kind().is_some_and(&about)
            && event.is_lasting_error()
            && event.last() >= since
    })
}
