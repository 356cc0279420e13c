//! One timeline per service: what changed, what kdiag would have said at each point, and
//! when Knative said so too.

mod entries;
mod fault;
mod fold;
mod history;
mod logs;
mod moments;
mod overtaken;
mod service_history;
mod types;
mod verdicts;

pub use history::History;
use types::SCHEMA_VERSION;
pub use types::{
    Entry, EntryKind, Fault, FaultStatus, Milestone, ServiceTimeline, Timeline, Weight,
};

use self::moments::Moment;
use self::service_history::ServiceHistory;
use crate::graph::link;
use crate::model::Dump;
use crate::report::Options;

/// Makes the timeline of every service that `options` selects.
pub fn timeline(history: &History, merged: &Dump, options: &Options) -> Timeline {
    let moments = moments::order(&history.files);
    let objects = service_history::last_copies(&moments);
    let cluster = link(objects.iter().copied(), &merged.logs);
    let services = service_history::split(&cluster, &moments, options);
    let mut services: Vec<_> =
        services.iter().filter_map(|service| of_service(service, merged, options)).collect();
    services.sort_by_key(|service| (service.state, service.fault.is_none()));
    Timeline { schema_version: SCHEMA_VERSION, services, warnings: merged.warnings.clone() }
}

fn of_service(
    service: &ServiceHistory,
    merged: &Dump,
    options: &Options,
) -> Option<ServiceTimeline> {
    let verdicts = verdicts::judge(service, merged, options);
    let last = &verdicts.last()?.report;
    let mut entries = entries::gather(service, &verdicts);
    if let Some(wanted) = &options.revision {
        entries.retain(|entry| entry.revision.as_ref().is_none_or(|name| name == wanted));
    }
    let last_ready_pod =
        entries.iter().filter(|entry| entry.is_ready_pod).map(|entry| entry.time).max();
    let mut entries = fold::fold(entries);
    let fault = fault::trace(service, &verdicts, last_ready_pod, &mut entries);
    entries.extend(verdicts::entries(&verdicts));
    entries.sort_by_key(|entry| entry.time);

    let mut notes = Vec::new();
    if let [Moment { is_snapshot: true, .. }] = service.moments[..] {
        notes.push(
            "one snapshot holds only the last change of each condition; more snapshots or watch \
             streams tell more"
                .into(),
        );
    }
    Some(ServiceTimeline {
        namespace: last.namespace.clone(),
        name: last.name.clone(),
        part_of: last.part_of.clone(),
        is_covered: options.covers(service.tree),
        state: last.state,
        summary: last.summary.clone(),
        cause: last.cause.as_ref().map(|cause| cause.code),
        fault,
        notes,
        entries,
    })
}
