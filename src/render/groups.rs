//! The order in which the CI formats report faults: each shared cause once, then the rest.

use foldhash::{HashMap, HashSet};

use crate::report::{Report, ServiceReport, SharedCause, State};

/// A service to show in full, and the other services that have the same cause.
pub struct Group<'r> {
    pub service: &'r ServiceReport,
    pub shared: Option<&'r SharedCause>,
}

/// The groups of a report. Healthy services without findings are left out.
pub fn groups(report: &Report) -> Vec<Group<'_>> {
    let by_id: HashMap<_, _> = report.shown().map(|service| (service.id(), service)).collect();
    let causes = report.shared_causes.iter();
    let covered: HashSet<_> = causes.clone().flat_map(|cause| &cause.services).collect();
    let shared = causes.filter_map(|cause| {
        Some(Group { service: by_id.get(cause.services.first()?)?, shared: Some(cause) })
    });
    let single = report
        .shown()
        .filter(|service| {
            service.state != State::Healthy
                || service.findings.iter().any(|finding| !finding.is_shared)
        })
        .filter(|service| !covered.contains(&service.id()))
        .map(|service| Group { service, shared: None });
    shared.chain(single).collect()
}
