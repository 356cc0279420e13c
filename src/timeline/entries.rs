//! Reads what happened off the copies of a service's objects.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::Weight::{self, Notable, Routine, Trouble};
use super::service_history::ServiceHistory;
use super::verdicts::Verdict;
use super::{Entry, EntryKind};
use crate::messages::log_tail;
use crate::model::{
    Change, Condition, ConditionType, Event, EventType, Key, Kind, Object, ObjectRef, Origin, Pod,
    Reason, Role, Status, Time,
};
use crate::rules::labelled;

/// Everything that has a time, in no order.
pub(super) fn gather(service: &ServiceHistory, verdicts: &[Verdict]) -> Vec<Entry> {
    let mut causes = verdicts.iter().filter(|verdict| verdict.report.state.is_broken());
    let mut reader = Reader {
        service,
        blames_readiness: causes.any(|verdict| {
            verdict
                .report
                .cause
                .as_ref()
                .is_some_and(|finding| finding.code.rule().rests_on_readiness)
        }),
        entries: Vec::new(),
        previous: HashMap::default(),
        exits: HashSet::default(),
        events: BTreeMap::new(),
        logged: BTreeMap::new(),
    };
    for moment in &service.moments {
        for copy in &moment.copies {
            reader.read(&copy.object);
            let (kind, ..) = copy.object.key();
            let is_gone = copy.change == Change::Deleted && kind != Kind::Event;
            if let Some(time) = moment.time
                && is_gone
            {
                let entry = Entry::new(time, EntryKind::Deleted, lifetime(kind), "deleted".into());
                reader.add(&copy.object, entry);
            }
        }
    }
    for (object, event) in std::mem::take(&mut reader.events).into_values() {
        reader.read_event(object, event);
    }
    let is_cited = |object: &Object| {
        let findings = verdicts.iter().filter_map(|verdict| verdict.report.cause.as_ref());
        let origin = &object.meta().origin;
        findings
            .flat_map(|finding| &finding.evidence)
            .any(|evidence| (&evidence.file, evidence.line) == (&origin.file, origin.line))
    };
    for object in reader.logged.values() {
        let revision = service.revision_of(object);
        reader.entries.extend(super::logs::entries(object, revision, is_cited(object)));
    }
    reader.entries
}

struct Reader<'a> {
    service: &'a ServiceHistory<'a>,
    /// Readiness probes fail at every start and stop, so they matter only if they are the fault.
    blames_readiness: bool,
    entries: Vec<Entry>,
    previous: HashMap<Key<'a>, &'a Object>,
    /// The exits that were seen, by pod, container and time.
    exits: HashSet<(&'a str, &'a str, Time)>,
    /// The last copy of each Event, which sums up the others.
    events: BTreeMap<Key<'a>, (&'a Object, &'a Event)>,
    /// The last copy of each log line and of the requests for each host.
    logged: BTreeMap<Key<'a>, &'a Object>,
}

impl<'a> Reader<'a> {
    fn add(&mut self, object: &'a Object, entry: Entry) {
        self.add_at(object, 0, entry);
    }

    fn add_at(&mut self, object: &'a Object, line: u32, entry: Entry) {
        let meta = object.meta();
        let subject = match object {
            Object::Event(event) if let Some(subject) = event.subject() => subject,
            _ => meta.reference(),
        };
        let origin = Origin { line: line.max(meta.origin.line), ..meta.origin.clone() };
        let revision = self.service.revision_of(object);
        // The platform's workloads are in a service's timeline only when they have trouble.
        let is_of_platform = revision.is_none() && meta.kind.role() == Role::Workload;
        let weight = if is_of_platform && entry.weight == Notable { Routine } else { entry.weight };
        let is_ready_pod = entry.is_ready_pod && !is_of_platform;
        self.entries
            .push(Entry { weight, is_ready_pod, ..entry }.about(subject, revision, &origin));
    }

    fn read(&mut self, object: &'a Object) {
        if let Object::Event(event) = object {
            self.events.insert(object.key(), (object, event));
            return;
        } else if matches!(object, Object::LogEntry(_) | Object::Requests(_) | Object::Capture(_)) {
            self.logged.insert(object.key(), object);
            return;
        }
        let meta = object.meta();
        let previous = self.previous.insert(object.key(), object);
        let previous = previous.filter(|object| object.meta().may_have_uid(&meta.uid));
        if let Some(time) = meta.created()
            && previous.is_none()
        {
            self.add(
                object,
                Entry::new(time, EntryKind::Created, lifetime(meta.kind), "created".into()),
            );
        }
        for condition in object.conditions().into_iter().flat_map(|conditions| conditions.iter()) {
            let before =
                previous.and_then(|object| object.conditions()?.get(condition.type_.clone()));
            self.read_condition(object, condition, before);
        }
        if let Object::Pod(pod) = object {
            self.read_exits(object, pod);
        }
    }

    fn read_condition(&mut self, object: &'a Object, now: &Condition, before: Option<&Condition>) {
        let is_new = before.is_none_or(|earlier| {
            (earlier.status, &earlier.reason, &earlier.message)
                != (now.status, &now.reason, &now.message)
                || object.meta().kind == Kind::Pod && earlier.since() != now.since()
        });
        let time = if is_new { now.last_update_time.time().or(now.since()) } else { None };
        let Some(time) = time else {
            return;
        };
        let kind = object.meta().kind;
        let is_knatives = kind.role() == Role::Top || kind == Kind::Revision;
        let is_report =
            is_knatives && now.status == Status::False && now.type_ != ConditionType::Active;
        let is_ready_pod =
            kind == Kind::Pod && now.type_ == ConditionType::Ready && now.status == Status::True;
        let state = format!("{}={} {}", now.type_, now.status, now.reason);
        // These messages say no more than their reasons.
        let is_terse = now.type_ == ConditionType::Active && now.reason != Reason::NotOwned;
        let text = labelled(state.trim_end(), if is_terse { "" } else { &now.message });
        let entry = Entry::new(time, EntryKind::Condition, self.weigh(object, now, before), text);
        // A failure that Knative rewords is still the same one.
        let topic = if is_report { Reason::RevisionFailed } else { Reason::Unset };
        self.add_at(object, now.line, Entry { topic, is_report, is_ready_pod, ..entry });
    }

    /// Most conditions only repeat one of a child or a parent.
    fn weigh(&self, object: &Object, now: &Condition, before: Option<&Condition>) -> Weight {
        use ConditionType::*;
        use Status::*;
        let (meta, was) = (object.meta(), before.map(|condition| condition.status));
        let is_top =
            self.service.tree.service.is_none() && self.service.tree.inference_service().is_none();
        let news = match now.status {
            False => Trouble,
            status if was == Some(status) => Routine,
            _ => Notable,
        };
        let state = (&now.type_, now.status);
        match meta.kind.role() {
            Role::Top if *state.0 == Ready && (is_top || meta.kind == Kind::Service) => news,
            Role::Parent if *state.0 == Ready => news,
            Role::RouteSide if state == (&Ready, False) => Trouble,
            Role::ClusterWide if *state.0 == Ready && now.status != True => Trouble,
            Role::RevisionSide if state == (&ScalingActive, False) => Trouble,
            Role::RevisionSide if meta.kind == Kind::Revision => match state {
                (Ready, _) => news,
                (Active, False) => Notable,
                (Active, Unknown)
                    if now.reason == Reason::Queued && was.is_none_or(|status| status == False) =>
                {
                    Notable
                }
                _ => Routine,
            },
            Role::Workload if meta.kind != Kind::ReplicaSet => match state {
                (ReplicaFailure | DisruptionTarget, True) | (Progressing | PodScheduled, False) => {
                    Trouble
                }
                (Ready, True) => Notable,
                (Ready, False) if was == Some(True) && !meta.is_deleting() => Notable,
                _ => Routine,
            },
            Role::Top | Role::RouteSide | Role::RevisionSide | Role::Workload => Routine,
            Role::Parent
            | Role::Record
            | Role::Shared
            | Role::ClusterWide
            | Role::PodNeed
            | Role::Unjudged => Routine,
        }
    }

    fn read_exits(&mut self, object: &'a Object, pod: &'a Pod) {
        let init = pod.status.init_container_statuses.iter().map(|status| (status, true));
        for (container, is_init) in
            init.chain(pod.status.container_statuses.iter().map(|status| (status, false)))
        {
            for (state, is_final) in [(&container.last_state, false), (&container.state, true)] {
                let Some(exit) = &state.terminated else { continue };
                let Some(time) = exit.finished_at.time() else { continue };
                if !self.exits.insert((&pod.metadata.name, &container.name, time)) {
                    continue;
                }
                let is_expected =
                    is_init && exit.exit_code == 0 || is_final && pod.metadata.is_deleting();
                let mut how = format!("`{}` exited with code {}", container.name, exit.exit_code);
                if !matches!(exit.reason.as_str(), "" | "Error" | "Completed") {
                    how += &format!(" ({})", exit.reason);
                }
                let error = log_tail::error_line(&exit.message);
                let text = labelled(&how, &error.unwrap_or_default());
                let entry = Entry::new(
                    time,
                    EntryKind::Exit,
                    if is_expected { Routine } else { Trouble },
                    text,
                );
                let restarts = Some(container.restart_count).filter(|count| *count > 0);
                self.add_at(
                    object,
                    container.line,
                    Entry { restarts, topic: Reason::BackOff, ..entry },
                );
            }
        }
    }

    fn read_event(&mut self, object: &'a Object, event: &Event) {
        let (Some(first), Some(last)) = (event.first(), event.last()) else { return };
        let pod = event.text().split_once(" pod: ").map(|(_, name)| name);
        if let (Reason::SuccessfulCreate | Reason::SuccessfulDelete, Some(pod)) =
            (&event.reason, pod)
        {
            return self.read_pod_news(object, event, pod, last);
        }
        let text = labelled(event.reason.as_str(), event.short_text());
        let is_report =
            matches!(event.reason, Reason::LatestCreatedFailed | Reason::LatestReadyFailed);
        let entry = Entry::new(first, EntryKind::Event, self.weigh_event(event), text);
        let (count, topic) = (event.times_seen(), event.reason.clone());
        self.add_at(object, event.line, Entry { until: last, count, topic, is_report, ..entry });
    }

    /// Reads a ReplicaSet's Event about a pod, which is all that is left of a pod that is gone.
    fn read_pod_news(&mut self, object: &'a Object, event: &Event, pod: &str, time: Time) {
        let is_seen = self.previous.contains_key(&(Kind::Pod, self.service.tree.namespace, pod));
        let (source, text) = match event.reason {
            Reason::SuccessfulCreate if is_seen => return,
            Reason::SuccessfulCreate => (EntryKind::Created, "created"),
            _ => (EntryKind::Event, "scaled away"),
        };
        let (revision, origin) = (self.service.revision_of(object), &event.metadata.origin);
        let entry = Entry::new(time, source, Notable, text.into());
        self.entries.push(entry.about(ObjectRef::Object(Kind::Pod, pod.into()), revision, origin));
    }

    fn weigh_event(&self, event: &Event) -> Weight {
        let text = event.text();
        match event.reason {
            Reason::Unhealthy if text.starts_with("Readiness") && !self.blames_readiness => Routine,
            Reason::Failed if matches!(text, "Error: ErrImagePull" | "Error: ImagePullBackOff") => {
                Routine
            }
            Reason::FailedPreStopHook | Reason::LatestCreatedFailed | Reason::LatestReadyFailed => {
                Routine
            }
            _ if event.is_routine_retry() || event.is_about_ephemeral_container() => Routine,
            Reason::BackOff => Trouble,
            Reason::Killing if text.contains("probe") => Trouble,
            _ if event.type_ == EventType::Warning => Trouble,
            Reason::TriggeredScaleUp => Notable,
            _ => Routine,
        }
    }
}

/// How much the creation or deletion of an object matters.
fn lifetime(kind: Kind) -> Weight {
    if matches!(kind, Kind::Service | Kind::Revision | Kind::Pod) { Notable } else { Routine }
}
