//! Reads what happened off the copies of a service's objects.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::{
    Entry, Source,
    Weight::{self, Notable, Routine, Trouble},
    cast::Cast,
    moments::Key,
    verdicts::Verdict,
};
use crate::{
    model::{
        Aspect, Change, Condition, Event, Kind, Object, Origin, Pod, Reason, Status, Time, Tone,
    },
    rules::{Code, labelled},
};

/// Everything that has a time, in no order.
pub(super) fn gather(cast: &Cast, verdicts: &[Verdict]) -> Vec<Entry> {
    let mut causes = verdicts.iter().filter(|it| it.report.state.is_broken());
    let mut reader = Reader {
        cast,
        blames_readiness: causes.any(|it| {
            let code = it.report.cause.as_ref().map(|cause| cause.code);
            matches!(code, Some(Code::ProbeFailed | Code::DeadlineExceeded))
        }),
        entries: Vec::new(),
        previous: HashMap::default(),
        exits: HashSet::default(),
        events: BTreeMap::new(),
    };
    for moment in &cast.moments {
        for sighting in &moment.sightings {
            reader.read(&sighting.object);
            let (kind, ..) = sighting.object.key();
            let is_gone = sighting.change == Change::Deleted && kind != Kind::Event;
            if let Some(time) = moment.time.filter(|_| is_gone) {
                let entry = Entry::new(time, Source::Deleted, lifetime(kind), "deleted".into());
                reader.add(&sighting.object, entry);
            }
        }
    }
    for (object, event) in std::mem::take(&mut reader.events).into_values() {
        reader.read_event(object, event);
    }
    reader.entries
}

struct Reader<'a> {
    cast: &'a Cast<'a>,
    /// Readiness probes fail at every start and stop, so they matter only if they are the fault.
    blames_readiness: bool,
    entries: Vec<Entry>,
    previous: HashMap<Key<'a>, &'a Object>,
    /// By pod, container and time.
    exits: HashSet<(&'a str, &'a str, Time)>,
    /// The last copy of each Event, which sums up the others.
    events: BTreeMap<Key<'a>, (&'a Object, &'a Event)>,
}

impl<'a> Reader<'a> {
    fn add(&mut self, object: &'a Object, entry: Entry) {
        self.add_at(object, 0, entry);
    }

    fn add_at(&mut self, object: &'a Object, line: u32, entry: Entry) {
        let meta = object.meta();
        let subject = match object {
            Object::Event(event) => event.subject(),
            _ => meta.reference(),
        };
        let origin = Origin { line: line.max(meta.origin.line), ..meta.origin.clone() };
        self.entries.push(entry.about(subject, self.cast.revision_of(object), &origin));
    }

    fn read(&mut self, object: &'a Object) {
        if let Object::Event(event) = object {
            self.events.insert(object.key(), (object, event));
            return;
        }
        let meta = object.meta();
        let previous = self.previous.insert(object.key(), object);
        let previous = previous.filter(|it| it.meta().may_have_uid(&meta.uid));
        if let Some(time) = meta.created().filter(|_| previous.is_none()) {
            self.add(
                object,
                Entry::new(time, Source::Created, lifetime(meta.kind), "created".into()),
            );
        }
        for condition in object.conditions().into_iter().flat_map(|it| it.iter()) {
            let before = previous.and_then(|it| it.conditions()?.get(condition.aspect.clone()));
            self.read_condition(object, condition, before);
        }
        if let Object::Pod(pod) = object {
            self.read_exits(object, pod);
        }
    }

    fn read_condition(&mut self, object: &'a Object, now: &Condition, before: Option<&Condition>) {
        let is_new = before.is_none_or(|it| {
            (it.status, &it.reason, &it.message) != (now.status, &now.reason, &now.message)
                || object.meta().kind == Kind::Pod && it.since() != now.since()
        });
        let Some(time) = now.last_update_time.time().or(now.since()).filter(|_| is_new) else {
            return;
        };
        let kind = object.meta().kind;
        let is_knatives =
            matches!(kind, Kind::Service | Kind::Configuration | Kind::Route | Kind::Revision);
        let is_report = is_knatives && now.status == Status::False && now.aspect != Aspect::Active;
        let is_ready_pod =
            kind == Kind::Pod && now.aspect == Aspect::Ready && now.status == Status::True;
        let state = format!("{}={} {}", now.aspect, now.status, now.reason);
        // These messages say no more than their reasons.
        let is_terse = now.aspect == Aspect::Active && now.reason != Reason::NotOwned;
        let text = labelled(state.trim_end(), if is_terse { "" } else { &now.message });
        let entry = Entry::new(time, Source::Condition, self.weigh(object, now, before), text);
        // A failure that Knative rewords is still the same one.
        let topic = if is_report { Reason::RevisionFailed } else { Reason::Unset };
        self.add_at(object, now.line, Entry { topic, is_report, is_ready_pod, ..entry });
    }

    /// Most conditions only repeat one of a child or a parent.
    fn weigh(&self, object: &Object, now: &Condition, before: Option<&Condition>) -> Weight {
        use {Aspect::*, Status::*};
        let (meta, was) = (object.meta(), before.map(|it| it.status));
        let is_top = self.cast.tree.service.is_none();
        match (meta.kind, &now.aspect, now.status) {
            (Kind::Configuration | Kind::Route, ..) if !is_top => Routine,
            (Kind::Revision, Active, False) => Notable,
            (Kind::Revision, Active, Unknown) if was.is_none() || was == Some(False) => {
                if now.reason == Reason::Queued { Notable } else { Routine }
            }
            (Kind::Service | Kind::Configuration | Kind::Route | Kind::Revision, Ready, status) => {
                match status {
                    False => Trouble,
                    _ if was == Some(status) => Routine,
                    _ => Notable,
                }
            }
            (Kind::Ingress | Kind::Certificate, Ready, False)
            | (Kind::Deployment, ReplicaFailure, True)
            | (Kind::Deployment, Progressing, False)
            | (Kind::Pod, PodScheduled, False)
            | (Kind::Pod, DisruptionTarget, True) => Trouble,
            (Kind::Pod, Ready, True) => Notable,
            (Kind::Pod, Ready, False) if was == Some(True) && !meta.is_deleting() => Notable,
            _ => Routine,
        }
    }

    fn read_exits(&mut self, object: &'a Object, pod: &'a Pod) {
        let init = pod.status.init_container_statuses.iter().map(|it| (it, true));
        for (container, is_init) in
            init.chain(pod.status.container_statuses.iter().map(|it| (it, false)))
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
                let last_words = exit.message.lines().rfind(|line| !line.trim().is_empty());
                let text = labelled(&how, last_words.unwrap_or_default());
                let entry = Entry::new(
                    time,
                    Source::Exit,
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
        // The kubelet names the pod again, with its UID.
        let said = match event.text().split_once(" in pod ") {
            Some((said, _)) if event.reason == Reason::BackOff => said,
            _ => event.text(),
        };
        let text = labelled(event.reason.as_str(), said);
        let is_report =
            matches!(event.reason, Reason::LatestCreatedFailed | Reason::LatestReadyFailed);
        let entry = Entry::new(first, Source::Event, self.weigh_event(event), text);
        let (count, topic) = (event.times_seen(), event.reason.clone());
        self.add_at(object, event.line, Entry { until: last, count, topic, is_report, ..entry });
    }

    /// A ReplicaSet's Events are all that is left of the pods that are gone.
    fn read_pod_news(&mut self, object: &'a Object, event: &Event, pod: &str, time: Time) {
        let is_seen = self.previous.contains_key(&(Kind::Pod, self.cast.tree.namespace, pod));
        let (source, text) = match event.reason {
            Reason::SuccessfulCreate if is_seen => return,
            Reason::SuccessfulCreate => (Source::Created, "created"),
            _ => (Source::Event, "scaled away"),
        };
        let (revision, origin) = (self.cast.revision_of(object), &event.metadata.origin);
        let entry = Entry::new(time, source, Notable, text.into());
        self.entries.push(entry.about(format!("Pod/{pod}"), revision, origin));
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
            _ if event.tone == Tone::Warning => Trouble,
            Reason::TriggeredScaleUp => Notable,
            _ => Routine,
        }
    }
}

/// How much the creation or deletion of an object matters.
fn lifetime(kind: Kind) -> Weight {
    if matches!(kind, Kind::Service | Kind::Revision | Kind::Pod) { Notable } else { Routine }
}
