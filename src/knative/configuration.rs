//! One pass of the Configuration controller.

use std::cmp::Reverse;

use super::chain::{Chain, Link};
use super::conditions::is_unobserved;
use super::{ConditionSet, Trace};
use crate::messages::knative::has_reason;
use crate::model::ConditionType::{self, Ready};
use crate::model::Status::{False, True, Unknown};
use crate::model::{Conditions, Kind, Label, Reason, Serving};

/// What the Configuration controller would write.
pub(super) struct Configured<'a> {
    pub set: ConditionSet,
    pub latest_ready: Option<&'a str>,
}

pub(super) fn reconcile<'a>(chain: &Chain<'a>) -> Option<Configured<'a>> {
    let (object, set) = match chain.tree.configuration {
        Some(object) => (object, chain.begin(Kind::Configuration, object)),
        None => chain.stand_in().map(|object| (object, implied_by(object)))?,
    };
    let latest_ready = object.status.latest_ready_revision_name.filled();
    let mut state = Configured { set, latest_ready };
    if !chain.skips(object) {
        run(chain, object, &mut state);
    }
    Some(state)
}

/// The conditions of a Configuration, as far as its Service shows them.
fn implied_by(service: &Serving) -> ConditionSet {
    let mut set = ConditionSet::stored(Kind::Configuration, &Conditions::default());
    if let Some(stored) = service.status.conditions.get(ConditionType::ConfigurationsReady) {
        set.follow(Ready, &stored.into(), str::to_owned, None);
    }
    set
}

/// Returns `None` at a revision that is not in the dump.
fn run<'a>(chain: &Chain<'a>, object: &'a Serving, state: &mut Configured<'a>) -> Option<()> {
    let created = latest_created(chain, object, &state.set)?;
    let (name, ready) = (created.tree.name, created.ready?);
    let trace = |rule| Some(Trace { rule, field: created.ready_field() });
    if state.latest_ready != Some(name) {
        let trace = trace("the latest revision is not ready yet");
        state.set.mark(Ready, Unknown, Reason::Unset, "", trace);
    }
    match ready.status {
        True => {
            state.latest_ready = Some(name);
            state.set.mark_true(Ready, trace("the latest revision is ready"));
            return Some(());
        }
        False => {
            let message = format!("Revision {name:?} failed with message: {}.", ready.message);
            let trace = trace("the latest revision has failed");
            state.set.mark(Ready, False, Reason::RevisionFailed, &message, trace);
        }
        Unknown => {}
    }

    // The latest ready revision only moves forward, and stays even if it has failed since.
    let floor = match state.latest_ready {
        Some(stored) => Some(chain.link(stored)?.tree.generation()?),
        None => None,
    };
    let ready = chain.links.iter().filter(|link| link.is(True) && belongs(link, chain));
    let newest = ready.min_by_key(|link| Reverse(link.tree.generation()));
    state.latest_ready = Some(newest.filter(|link| link.tree.generation() >= floor)?.tree.name);
    Some(())
}

fn latest_created<'a>(chain: &Chain<'a>, object: &Serving, set: &ConditionSet) -> Option<Link<'a>> {
    let (meta, status) = (&object.metadata, &object.status);
    let mut own = chain.links.iter().copied().filter(|link| belongs(link, chain));
    let stored = chain.link(&status.latest_created_revision_name);
    // After either of these failures, the stored name is that of an earlier generation, if any.
    let was_refused = status.conditions.iter().any(|condition| {
        condition.reason == Reason::RevisionFailed
            && has_reason(&condition.message, &Reason::CreationFailed)
    });
    let is_behind = was_refused || is_unobserved(meta, status.observed_generation);

    if meta.kind != Kind::Configuration {
        // A Service's generation also counts changes of traffic, so it selects no revision.
        return match set.reason(Ready) {
            Reason::NotOwned => None,
            Reason::OutOfDate => stored.filter(|link| link.is(False)),
            _ if was_refused => None,
            _ => stored.or_else(|| own.next()),
        };
    }
    let is_current = |link: &Link| link.tree.generation() == Some(meta.generation);
    match object.spec.template.metadata.name.filled() {
        // Only the status shows whether an older revision of the chosen name has the same spec.
        Some(name) => own.find(|link| link.tree.name == name && (is_current(link) || !was_refused)),
        None if is_behind => own.find(is_current),
        None => own.find(is_current).or(stored),
    }
}

fn belongs(link: &Link, chain: &Chain) -> bool {
    let own = chain.tree.configuration.map_or(chain.tree.name, |object| &object.metadata.name);
    let label = link.tree.metas().find_map(|meta| meta.labels.get(Label::Configuration));
    label.is_none_or(|name| name == own)
}
