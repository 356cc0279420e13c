//! What a dump records of itself.

use super::{Kind, Meta, Pairs, Stamp, Text};

record! {
    /// What is known about objects that were lost to damage.
    #[derive(Eq, PartialOrd, Ord)]
    Loss {
        kind: Option<Kind>,
        namespace: Option<Text>,
        /// True if kubectl could not list the objects, and false if the dump is damaged.
        is_withheld: bool,
    }
}

impl Loss {
    pub fn is_in(&self, namespace: &str) -> bool {
        self.namespace.as_ref().is_none_or(|it| it == namespace || namespace.is_empty())
    }
}

record! {
    /// What a redacted dump records of its original, so that it gets the same verdict.
    /// Its creation time is the original's newest time.
    Capture {
        metadata: Meta,
        losses: Vec<Loss>,
        /// The time of the capture, if the user gave it.
        taken_at: Stamp,
        /// The lists that the cluster has answered in full, so that an object which is not in them
        /// does not exist.
        asked: Vec<Asked>,
        /// The selectors of Gateways whose pods were listed in all namespaces.
        searched: Vec<Pairs>,
        /// The reads that gave less than a whole answer, and those of the gateways' logs.
        reads: Vec<ApiRead>,
        /// The pods that take room in a quota, in each namespace that has one. A capture keeps
        /// only the pods of services, so they cannot be counted later.
        pod_counts: Vec<PodCount>,
        /// True if kdiag has fetched the dump itself, so that there is no more to get.
        is_fetched: bool,
        /// True if the capture keeps the Service of each local gateway, so that an absent one is
        /// gone.
        keeps_local_gateway: bool,
        /// Whether the access log had a request for any host, also for one that was dropped.
        gateway_has_requests: bool,
        /// From when the access log of every gateway pod has its requests.
        access_log_start: Stamp,
        /// What Events the original had, also of namespaces that were dropped.
        events: EventListing,
    }
}

/// What a dump's Events show about which namespaces they were listed in.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum EventListing {
    #[default]
    NoEvents,
    /// No namespace that has Events has a pod or a service in the dump.
    OtherNamespaces,
    /// Some Events are of a namespace whose pods or services are in the dump.
    SameNamespaces,
}

record! {
    /// A kind that was listed. Of Secrets, those that a revision or a Gateway needs.
    #[derive(Eq, PartialOrd, Ord)]
    Asked {
        kind: Kind,
        /// None for all namespaces.
        namespace: Option<Text>,
    }
}

record! {
    /// What came of asking for a kind. `Requests` stands for the access log of a gateway, and `Log`
    /// for any other log.
    #[derive(Eq, PartialOrd, Ord)]
    ApiRead {
        kind: Kind,
        /// None for all namespaces, and for a cluster-scoped kind.
        namespace: Option<Text>,
        outcome: ReadOutcome,
    }
}

/// The outcome of a read. Of several reads of one kind, the report mentions the one with the latest
/// variant.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum ReadOutcome {
    #[default]
    NotAsked,
    Whole,
    /// The gateway's log has no request at all, so its access log is off.
    NoAccessLog,
    /// The gateway logs requests in a format that kdiag cannot read.
    UnknownFormat,
    /// One of kdiag's bounds has left a part out.
    Cut,
    Failed,
    Forbidden,
}

record! {
    #[derive(Eq, PartialOrd, Ord)]
    PodCount {
        namespace: Text,
        pods: u32,
    }
}

impl Capture {
    pub fn meta(creation_timestamp: Stamp) -> Meta {
        Meta { kind: Kind::Capture, name: "redacted".into(), creation_timestamp, ..Meta::default() }
    }
}
