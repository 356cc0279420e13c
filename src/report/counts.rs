//! An outage in a few rows: how many services have each state and cause, and since when.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Count, Report, ServiceReport, shared};
use crate::model::Time;

impl Report {
    /// Leaves only the services that are `wanted`. A warning that several share stays.
    pub(crate) fn keep(&mut self, wanted: impl Fn(&ServiceReport) -> bool) {
        self.services.retain(wanted);
        self.shared_causes = shared::causes(&self.services);
        self.counts = of(&self.services, &self.shared_causes, self.now);
    }
}

pub fn of(
    services: &[ServiceReport],
    shared: &[super::SharedCause],
    now: Option<Time>,
) -> Vec<Count> {
    let roots: foldhash::HashMap<_, _> =
        shared.iter().map(|cause| (&cause.culprit, cause.code)).collect();
    let mut groups = BTreeMap::<_, (usize, Option<Time>)>::new();
    for service in services.iter().filter(|service| !service.is_covered) {
        let cause = service.cause.as_ref();
        let root = cause.and_then(|finding| roots.get_key_value(finding.culprit.as_ref()?));
        let code = root.map(|(_, code)| *code).or(cause.map(|finding| finding.code));
        let (count, since) =
            groups.entry((service.state, code, root.map(|(culprit, _)| *culprit))).or_default();
        *count += 1;
        *since = cause
            .iter()
            .flat_map(|finding| &finding.evidence)
            .filter_map(|evidence| evidence.since)
            .chain(service.since)
            .chain(*since)
            .min();
    }
    let mut counts: Vec<_> = groups
        .into_iter()
        .map(|((state, code, culprit), (services, since))| Count {
            state,
            code,
            culprit: culprit.cloned(),
            services,
            since: since.filter(|time| time.is_dated()),
            lasted: now.zip(since).map(|(now, since)| now.since(since)),
        })
        .collect();
    counts.sort_by_key(|count| (count.state, Reverse(count.services)));
    counts
}
