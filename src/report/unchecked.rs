//! What was not checked, and why.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use crate::model::{ApiRead, Kind, ReadOutcome};
use crate::rules::{Entry, Health, Hop, Link, LinkState, Source};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Unchecked {
    Gateway,
    Activator,
    Autoscaler,
    Network,
    Pods,
    NextPod,
    Requests,
}

/// A read that has given less than a whole answer.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Unread {
    pub link: Unchecked,
    /// As in a Role, such as `resourcequotas` or `pods/log`.
    pub resource: String,
    /// Null for a cluster-scoped kind.
    pub namespace: Option<String>,
    pub outcome: ReadOutcome,
}

impl Unchecked {
    fn of(link: Link) -> Option<Self> {
        Some(match link {
            Link::Gateway => Self::Gateway,
            Link::Activator => Self::Activator,
            Link::Autoscaler => Self::Autoscaler,
            Link::Network => Self::Network,
            Link::Pod => Self::Pods,
            Link::NextPod => Self::NextPod,
            Link::Requests => Self::Requests,
            Link::Domain | Link::Route | Link::Node => return None,
        })
    }
}

pub fn links(path: &[Hop]) -> Vec<Unchecked> {
    let unseen = path.iter().filter(|hop| hop.state == LinkState::Unseen);
    unseen.filter_map(|hop| Unchecked::of(hop.link)).collect()
}

pub fn reads(entries: &[Entry<'_>]) -> Vec<Unread> {
    let reads = entries.iter().filter(|entry| entry.is_in_effect()).filter_map(|entry| {
        let ApiRead { kind, namespace, outcome } = entry.unread.as_ref()?;
        let resource = if *kind == Kind::Requests { "pods/log" } else { kind.plural() };
        (*outcome > ReadOutcome::Whole).then_some(Unread {
            link: Unchecked::of(entry.link?)?,
            resource: resource.into(),
            namespace: namespace.as_deref().map(String::from),
            outcome: *outcome,
        })
    });
    reads.collect::<BTreeSet<_>>().into_iter().collect()
}

/// The objects that govern a link, and that kdiag does not evaluate.
pub fn objects(entries: &[Entry<'_>]) -> Vec<String> {
    let unseen = entries.iter().filter(|it| it.is_in_effect() && it.health == Health::Unseen);
    let objects =
        unseen.filter(|it| it.source == Source::Policy).filter_map(|it| it.object.as_ref());
    objects.map(ToString::to_string).collect::<BTreeSet<_>>().into_iter().collect()
}
