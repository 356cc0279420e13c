//! Knative's condition set: how marking one condition moves `Ready`.

use std::cmp::Reverse;

use crate::model::{Condition, ConditionType, Conditions, Kind, Meta, Reason, Status, Text};

/// The transition time of a mark that this pass sets. It is later than any stored time, which has
/// 32 bits.
const THIS_PASS: i64 = 1 << 32;

/// Which step of a controller set a condition, and what it read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trace {
    pub rule: &'static str,
    pub field: String,
}

impl Trace {
    pub(super) fn of(rule: &'static str, object: &Meta, path: &str) -> Option<Self> {
        Some(Self { rule, field: format!("{}/{} {path}", object.kind.name(), object.name) })
    }
}

/// One condition of a [`ConditionSet`].
#[derive(Debug, Clone)]
pub struct Mark {
    pub type_: ConditionType,
    pub status: Status,
    pub reason: Reason,
    pub message: Text,
    /// `None` if no step has touched the stored condition.
    pub trace: Option<Trace>,
    /// Orders the marks by their last change.
    changed: i64,
}

impl Mark {
    fn says(&self, status: Status, reason: &Reason, message: &str) -> bool {
        self.status == status && self.reason == *reason && self.message == message
    }
}

impl From<&Condition> for Mark {
    fn from(condition: &Condition) -> Self {
        Self {
            type_: condition.type_.clone(),
            status: condition.status,
            reason: condition.reason.clone(),
            message: condition.message.clone(),
            trace: None,
            changed: condition.since().map_or(0, |time| time.seconds()),
        }
    }
}

/// The conditions of a Service, Configuration, Route or Revision.
#[derive(Debug, Clone)]
pub struct ConditionSet {
    /// The conditions that `Ready` sums up, sorted by type.
    dependents: &'static [ConditionType],
    marks: Vec<Mark>,
    clock: i64,
}

impl ConditionSet {
    /// The conditions as they are in the dump.
    pub fn stored(kind: Kind, conditions: &Conditions) -> Self {
        use ConditionType::*;
        let dependents: &[ConditionType] = match kind {
            Kind::Service => &[ConfigurationsReady, RoutesReady],
            Kind::Route => &[AllTrafficAssigned, CertificateProvisioned, IngressReady],
            Kind::Revision => &[ContainerHealthy, ResourcesAvailable],
            _ => &[],
        };
        let mut marks: Vec<_> = conditions.iter().map(Mark::from).collect();
        marks.sort_by(|a, b| a.type_.as_str().cmp(b.type_.as_str()));
        marks.dedup_by(|a, b| a.type_ == b.type_);
        Self { dependents, marks, clock: THIS_PASS }
    }

    pub fn get(&self, type_: ConditionType) -> Option<&Mark> {
        self.position(&type_).ok().and_then(|at| self.marks.get(at))
    }

    /// Sorted by type.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn is(&self, type_: ConditionType, status: Status) -> bool {
        self.get(type_).is_some_and(|mark| mark.status == status)
    }

    /// Sets a condition, and moves `Ready` as Knative does.
    pub fn mark(
        &mut self,
        type_: ConditionType,
        status: Status,
        reason: Reason,
        message: &str,
        trace: Option<Trace>,
    ) {
        let (is_dependent, is_ready) =
            (self.dependents.contains(&type_), type_ == ConditionType::Ready);
        let was_failed = self.is(ConditionType::Ready, Status::False);
        self.set(type_, status, &reason, message, trace.clone());
        let ready = match status {
            Status::True => return self.recompute(trace),
            Status::Unknown if self.newest_dependent(Status::False).is_some() => {
                (is_ready || !was_failed).then_some(Status::False)
            }
            Status::Unknown | Status::False => is_dependent.then_some(status),
        };
        if let Some(status) = ready {
            self.set(ConditionType::Ready, status, &reason, message, trace);
        }
    }

    pub(super) fn mark_true(&mut self, type_: ConditionType, trace: Option<Trace>) {
        self.mark(type_, Status::True, Reason::Unset, "", trace);
    }

    /// Marks `type_` as `source` is marked, with its message put through `carry`.
    pub(super) fn follow(
        &mut self,
        type_: ConditionType,
        source: &Mark,
        carry: impl Fn(&str) -> String,
        trace: Option<Trace>,
    ) {
        match source.status {
            Status::True => self.mark_true(type_, trace),
            unmet => self.mark(type_, unmet, source.reason.clone(), &carry(&source.message), trace),
        }
    }

    /// Marks a condition again with its stored value, for a step whose input no dump holds.
    pub(super) fn repeat(&mut self, type_: ConditionType) {
        if let Some(mark) = self.get(type_).cloned() {
            self.mark(mark.type_, mark.status, mark.reason, &mark.message, mark.trace);
        }
    }

    pub(super) fn reason(&self, type_: ConditionType) -> &Reason {
        self.get(type_).map_or(&Reason::Unset, |mark| &mark.reason)
    }

    /// Adds the conditions that are absent, as every pass does first.
    pub(super) fn initialize(&mut self) {
        let status = if self.is(ConditionType::Ready, Status::True) {
            Status::True
        } else {
            Status::Unknown
        };
        for type_ in std::iter::once(&ConditionType::Ready).chain(self.dependents) {
            if self.position(type_).is_err() {
                self.set(type_.clone(), status, &Reason::Unset, "", None);
            }
        }
    }

    /// Marks `Ready` Unknown if the spec has changed since the last pass.
    pub(super) fn observe(&mut self, object: &Meta, observed_generation: i64) {
        if is_unobserved(object, observed_generation) {
            self.mark(
                ConditionType::Ready,
                Status::Unknown,
                Reason::NewObservedGenFailure,
                "unsuccessfully observed a new generation",
                Trace::of("a new generation starts out unknown", object, "metadata.generation"),
            );
        }
    }

    /// Whether these are the `stored` conditions, apart from their times.
    pub(super) fn equals(&self, stored: &Conditions) -> bool {
        self.marks.len() == stored.len()
            && stored.iter().all(|condition| {
                let mark = self.get(condition.type_.clone());
                mark.is_some_and(|mark| {
                    mark.says(condition.status, &condition.reason, &condition.message)
                })
            })
    }

    fn position(&self, type_: &ConditionType) -> Result<usize, usize> {
        self.marks.binary_search_by(|mark| mark.type_.as_str().cmp(type_.as_str()))
    }

    fn set(
        &mut self,
        type_: ConditionType,
        status: Status,
        reason: &Reason,
        message: &str,
        trace: Option<Trace>,
    ) {
        let position = self.position(&type_);
        if let Ok(at) = position
            && self.marks[at].says(status, reason, message)
        {
            self.marks[at].trace = trace.or(self.marks[at].trace.take());
            return;
        }
        self.clock += 1;
        let (reason, message) = (reason.clone(), message.into());
        let mark = Mark { type_, status, reason, message, trace, changed: self.clock };
        match position {
            Ok(at) => self.marks[at] = mark,
            Err(at) => self.marks.insert(at, mark),
        }
    }

    /// The newest dependent condition with this status. Of equally new ones, the first by type.
    fn newest_dependent(&self, status: Status) -> Option<&Mark> {
        let dependents = self.dependents.iter().filter_map(|type_| self.get(type_.clone()));
        dependents.filter(|mark| mark.status == status).min_by_key(|mark| Reverse(mark.changed))
    }

    fn recompute(&mut self, trace: Option<Trace>) {
        let unmet = [Status::False, Status::Unknown].into_iter();
        if let Some(mark) = unmet.filter_map(|status| self.newest_dependent(status)).next().cloned()
        {
            self.set(ConditionType::Ready, mark.status, &mark.reason, &mark.message, mark.trace);
        } else if !self.dependents.is_empty() {
            let all_met = self.dependents.iter().all(|type_| self.position(type_).is_ok());
            let status = if all_met { Status::True } else { Status::Unknown };
            self.set(ConditionType::Ready, status, &Reason::Unset, "", trace);
        }
    }
}

/// Whether the controller has yet to see the object's spec. Edited dumps may lack a generation.
pub(super) fn is_unobserved(object: &Meta, observed_generation: i64) -> bool {
    object.generation != 0 && object.generation != observed_generation
}

/// Whether `child` is not controlled by `parent`. Without a UID it is a manifest or has been
/// edited, so a missing owner proves nothing.
pub(super) fn is_foreign(child: &Meta, parent: &Meta) -> bool {
    !child.is_controlled_by(parent) && (child.controller().is_some() || !child.uid.is_empty())
}

impl ConditionSet {
    /// Marks `type_` False because another owner's object has the name that a child needs.
    pub(super) fn mark_not_owned(&mut self, type_: ConditionType, child: &Meta) {
        let (kind, name) = (child.kind.name(), child.name.as_str());
        let message = format!("There is an existing {kind} {name:?} that we do not own.");
        let trace = Trace::of("a child must be its own", child, "metadata.ownerReferences");
        self.mark(type_, Status::False, Reason::NotOwned, &message, trace);
    }
}
