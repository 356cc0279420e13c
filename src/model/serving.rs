//! Knative Serving's own kinds.

use super::{Conditions, Label, Meta, PodSpec, Present, Resource, Template, Text, Time};

/// A Service, Configuration or Route. The Service's fields are those of the other two together.
pub type Serving = Resource<ServingSpec, ServingStatus>;
pub type Revision = Resource<PodSpec, RevisionStatus>;
pub type Autoscaler = Resource<AutoscalerSpec, AutoscalerStatus>;
pub type DomainMapping = Resource<DomainSpec, PlainStatus>;
/// A kind of which only the metadata and the conditions are read.
pub type Plain = Resource<Present, PlainStatus>;

record! {
    DomainSpec {
        #[serde(rename = "ref")]
        target: super::Subject,
    }
}

record! {
    ServingSpec {
        template: Template,
        traffic: Vec<Target>,
    }
}

record! {
    ServingStatus {
        observed_generation: i64,
        conditions: Conditions,
        latest_created_revision_name: Text,
        latest_ready_revision_name: Text,
        url: Text,
        traffic: Vec<Target>,
    }
}

record! {
    /// One entry of `spec.traffic` or `status.traffic`.
    Target {
        revision_name: Text,
        configuration_name: Text,
        latest_revision: Option<bool>,
        percent: u32,
        tag: Text,
        /// The URL of the target's tag.
        url: Text,
    }
}

record! {
    RevisionStatus {
        observed_generation: i64,
        conditions: Conditions,
        container_statuses: Box<[Resolved]>,
        init_container_statuses: Box<[Resolved]>,
        actual_replicas: Option<u32>,
        desired_replicas: Option<u32>,
    }
}

record! {
    /// A container whose image tag the controller has resolved.
    Resolved {
        name: Text,
        image_digest: Text,
    }
}

impl Revision {
    /// True if its port is named `h2c`, as that of a gRPC server is.
    /// The port on which queue-proxy takes the revision's requests.
    pub fn serving_port(&self) -> u32 {
        if self.speaks_h2c() { 8013 } else { 8012 }
    }

    pub fn speaks_h2c(&self) -> bool {
        let mut ports = self.spec.containers.iter().flat_map(|container| &container.ports);
        ports.any(|port| port.name == "h2c")
    }

    /// When a Route last began or ceased to refer to the revision.
    pub fn routing_change(&self) -> Option<Time> {
        self.metadata.annotations.get(Label::RoutingStateModified)?.parse().ok()
    }

    pub fn digests_are_resolved(&self) -> bool {
        self.status.container_statuses.len() + self.status.init_container_statuses.len()
            == self.spec.containers.len() + self.spec.init_containers.len()
    }
}

open_enum! {
    Reachability { Reachable, Unreachable }
}

record! {
    AutoscalerSpec {
        reachability: Reachability,
    }
}

record! {
    AutoscalerStatus {
        observed_generation: i64,
        conditions: Conditions,
        service_name: Text,
        desired_scale: Option<i64>,
        actual_scale: Option<i64>,
    }
}

record! {
    PlainStatus {
        url: Text,
        observed_generation: i64,
        conditions: Conditions,
    }
}

/// Whether a Route refers to a Revision, by its `routingState` label.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RoutingState {
    Active,
    Reserve,
    Undecided,
}

impl Meta {
    pub fn routing_state(&self) -> RoutingState {
        match self.labels.get(Label::RoutingState) {
            Some("active") => RoutingState::Active,
            Some("reserve") => RoutingState::Reserve,
            _ => RoutingState::Undecided,
        }
    }

    /// The generation of the Configuration that this object descends from.
    pub fn configuration_generation(&self) -> Option<i64> {
        self.labels.get(Label::ConfigurationGeneration)?.parse().ok()
    }

    /// True if a label asks that the service be reachable only inside the cluster.
    pub fn is_cluster_local(&self) -> bool {
        self.labels.get(Label::Visibility) == Some("cluster-local")
    }

    pub fn has_hpa_class(&self) -> bool {
        self.annotations.get(Label::AutoscalerClass) == Some("hpa.autoscaling.knative.dev")
    }

    pub fn is_cloud_run(&self) -> bool {
        self.annotations.has(Label::CloudRun) || self.labels.has(Label::CloudRun)
    }
}

/// What a condition of a Service, Configuration or Route says about one Revision.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RevisionMention<'a> {
    /// The Revision has failed. This has its own message, if that is passed on.
    Failed(Option<&'a str>),
    NotYetReady,
    NotFound,
}

/// The Revision that a pod or ReplicaSet is named after, if its name shows that.
pub fn revision_in(child: &str) -> Option<&str> {
    child.rsplit_once("-deployment-").map(|(revision, _)| revision)
}
