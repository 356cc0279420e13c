//! From a dump to its report.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    Options, Report, SCHEMA_VERSION, ServiceReport, SharedCause, TimeSource,
    missing::Gaps,
    service::{Setting, diagnose},
};
use crate::{graph::link, model::Dump};

/// Diagnoses every service in `dump`. The same dump and options always give the same report.
pub fn analyze(dump: &Dump, options: &Options) -> Report {
    let cluster = link(&dump.objects, &dump.logs);
    let (now, as_of_source) = options
        .at
        .map_or_else(|| (dump.newest(), TimeSource::Dump), |(time, source)| (Some(time), source));

    let setting = Setting { cluster: &cluster, options, now, losses: &dump.losses };
    let chosen = cluster.services.iter().filter(|tree| options.selects(tree));
    let mut gaps = Gaps::new(dump);
    let mut services: Vec<_> =
        chosen.inspect(|tree| gaps.add(tree)).map(|tree| diagnose(&setting, tree)).collect();
    services.sort_by_key(|service| service.state);
    Report {
        schema_version: SCHEMA_VERSION,
        as_of: now,
        as_of_source,
        shared_causes: shared_causes(&services),
        services,
        missing: gaps.finish(),
        warnings: dump.warnings.clone(),
    }
}

fn shared_causes(services: &[ServiceReport]) -> Vec<SharedCause> {
    let mut groups = BTreeMap::<_, Vec<String>>::new();
    for service in services.iter().filter(|service| service.state.is_broken()) {
        if let Some((code, culprit)) =
            service.cause.as_ref().and_then(|it| Some((it.code, it.culprit.as_ref()?)))
        {
            groups.entry((code, culprit)).or_default().push(service.id());
        }
    }
    let shared = groups.into_iter().filter(|(_, services)| services.len() > 1);
    let mut shared: Vec<_> = shared
        .map(|((code, culprit), services)| SharedCause { code, culprit: culprit.clone(), services })
        .collect();
    shared.sort_by_key(|cause| Reverse(cause.services.len()));
    shared
}
