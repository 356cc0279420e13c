//! Faults that several services have from one root.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{ServiceReport, SharedCause};
use crate::rules::{Finding, Group, Severity};

pub fn causes(services: &[ServiceReport]) -> Vec<SharedCause> {
    let broken = services.iter().filter(|service| service.state.is_broken() && !service.is_covered);
    group(broken.filter_map(|service| Some((service, service.cause.as_ref()?))))
}

/// The warnings that several services share. Each is marked, so that it is reported only once.
pub fn warnings(services: &mut [ServiceReport]) -> Vec<SharedCause> {
    let is_warning = |finding: &Finding| {
        (finding.severity == Severity::Warning || finding.code.rule().group == Group::Advice)
            && finding.is_harmless
    };
    let all = services
        .iter()
        .filter(|service| !service.is_covered)
        .flat_map(|service| service.findings.iter().map(move |finding| (service, finding)));
    let shared = group(all.filter(|(_, finding)| is_warning(finding)));
    let roots: foldhash::HashSet<_> = shared.iter().map(|cause| Some(&cause.culprit)).collect();
    for finding in services.iter_mut().flat_map(|service| &mut service.findings) {
        if is_warning(finding) && roots.contains(&finding.culprit.as_ref()) {
            Arc::make_mut(finding).is_shared = true;
        }
    }
    shared
}

fn group<'r>(
    findings: impl Iterator<Item = (&'r ServiceReport, &'r Arc<Finding>)>,
) -> Vec<SharedCause> {
    let mut groups = BTreeMap::new();
    for (service, finding) in findings {
        if let Some(culprit) = &finding.culprit {
            groups.entry(culprit).or_insert((finding, Vec::new())).1.push(service.id());
        }
    }
    let shared = groups.into_iter().filter(|(_, (_, services))| services.len() > 1);
    let mut shared: Vec<_> = shared
        .map(|(culprit, (first, services))| SharedCause {
            code: first.code,
            culprit: culprit.clone(),
            services,
            first: first.clone(),
        })
        .collect();
    shared.sort_by_key(|cause| Reverse(cause.services.len()));
    shared
}
