//! One ordered story per service: what changed, what kdiag would have said at each point, and
//! when Knative said so too.

mod cast;
mod entries;
mod fault;
mod fold;
mod moments;
mod types;
mod verdicts;

pub use types::*;

use self::{cast::Cast, moments::Moment};
use super::Options;
use crate::{
    graph::link,
    model::{Dump, History},
};

/// Tells the story of every service that `options` selects.
pub fn timeline(history: &History, options: &Options) -> Timeline {
    let moments = moments::order(&history.files);
    let objects = cast::last_copies(&moments);
    let forest = link(&objects, &history.merged.logs);
    let casts = cast::split(&forest, &objects, &moments, options);
    let mut services: Vec<_> =
        casts.iter().filter_map(|cast| story(cast, &history.merged, options)).collect();
    services.sort_by_key(|story| (story.state, story.fault.is_none()));
    Timeline { schema_version: SCHEMA_VERSION, services, warnings: history.merged.warnings.clone() }
}

fn story(cast: &Cast, merged: &Dump, options: &Options) -> Option<Story> {
    let (verdicts, is_sampled) = verdicts::judge(cast, merged, options);
    let last = &verdicts.last()?.report;
    let mut entries = entries::gather(cast, &verdicts);
    if let Some(wanted) = &options.revision {
        entries.retain(|entry| entry.revision.as_ref().is_none_or(|name| name == wanted));
    }
    let last_ready_pod = entries.iter().filter(|it| it.is_ready_pod).map(|it| it.time).max();
    let mut entries = fold::fold(entries);
    let fault = fault::trace(cast, &verdicts, last_ready_pod, &mut entries);
    entries.extend(verdicts::entries(&verdicts));
    entries.sort_by_key(|entry| entry.time);

    let mut notes = Vec::new();
    if is_sampled {
        notes.push("the service is large, so verdicts that lasted a moment may be missing".into());
    }
    if let [Moment { is_snapshot: true, .. }] = cast.moments[..] {
        notes.push(
            "one snapshot holds only the last change of each condition; \
             more snapshots or watch streams tell more"
                .into(),
        );
    }
    Some(Story {
        namespace: last.namespace.clone(),
        name: last.name.clone(),
        state: last.state,
        summary: last.summary.clone(),
        cause: last.cause.as_ref().map(|cause| cause.code),
        fault,
        notes,
        entries,
    })
}
