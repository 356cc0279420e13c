//! What was not checked and why, in one line of words.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::ReadOutcome;
use crate::report::{Report, State, Unchecked, Unread};

/// The most reads or objects that are named for one reason.
const MOST_READS: usize = 4;

/// The line `not checked:`. What was never asked for is mentioned only for a service that seems
/// fine.
pub fn line(report: &Report) -> Option<String> {
    let mut by_outcome = BTreeMap::<_, (BTreeSet<_>, BTreeSet<_>)>::new();
    let (mut unasked, mut unevaluated) = (BTreeSet::new(), BTreeSet::new());
    for service in report.shown() {
        for read in &service.unread {
            let (links, reads) = by_outcome.entry(read.outcome).or_default();
            links.insert(read.link);
            reads.insert(name_of(read));
        }
        if service.state == State::Healthy {
            unevaluated.extend(service.unevaluated.iter().cloned());
            // If the access log was read, the service's line on requests says what it lacks.
            let is_explained = |link| link == Unchecked::Requests && service.requests.is_some();
            unasked.extend(service.unchecked.iter().filter(|link| !is_explained(**link)));
        }
    }
    unasked.retain(|link| by_outcome.values().all(|(links, _)| !links.contains(link)));
    let of_mesh = (!unevaluated.is_empty()).then(|| {
        unasked.remove(&Unchecked::Network);
        format!("the network, since kdiag does not evaluate {}", first_few(unevaluated))
    });
    let refused = by_outcome.into_iter().rev().map(|(outcome, (links, reads))| {
        let reads = first_few(reads);
        let why = match outcome {
            ReadOutcome::Forbidden => format!("this user may not read {reads}"),
            ReadOutcome::Cut => format!("{reads} went past one of kdiag's bounds"),
            ReadOutcome::NoAccessLog => "the gateway writes no access log".into(),
            ReadOutcome::UnknownFormat => {
                "the gateway's access log has a format that kdiag cannot read".into()
            }
            _ => format!("reading {reads} has failed"),
        };
        format!("{}, since {why}", nouns(links))
    });
    let unasked =
        (!unasked.is_empty()).then(|| format!("{}, which the input does not show", nouns(unasked)));
    let parts: Vec<_> = of_mesh.into_iter().chain(refused).chain(unasked).collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}

fn first_few(names: BTreeSet<String>) -> String {
    let more = (names.len() > MOST_READS).then(|| "more".to_owned());
    listed(names.into_iter().take(MOST_READS).chain(more))
}

fn name_of(read: &Unread) -> String {
    match &read.namespace {
        Some(namespace) => format!("{} in {namespace}", read.resource),
        None => read.resource.clone(),
    }
}

fn nouns(links: BTreeSet<Unchecked>) -> String {
    let nouns = links.into_iter().map(|link| match link {
        Unchecked::Gateway => "the gateway",
        Unchecked::Activator => "the activator",
        Unchecked::Autoscaler => "the autoscaler",
        Unchecked::Network => "the network",
        Unchecked::Pods => "pods",
        Unchecked::NextPod => "what a new pod needs (Secrets, quotas, webhooks)",
        Unchecked::Requests => "requests",
    });
    listed(nouns.map(String::from))
}

/// Joins items as `a, b and c`.
fn listed(items: impl Iterator<Item = String>) -> String {
    match &items.collect::<Vec<_>>()[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        one => one.concat(),
    }
}
