//! An observation in a service's list, and what the steps after observing have made of it.

use super::{Backend, Observation, Traffic};

/// Where an observation comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// What the input shows to be stripped, lost or withheld.
    Input,
    /// Which reads were whole.
    Reads,
    Platform,
    /// The log of a component of the platform, when that component is what is judged.
    OwnLog,
    ControllerLog,
    /// Which revisions get requests.
    Traffic,
    Revision,
    Route,
    /// The KIngress and its certificates.
    Ingress,
    /// The VirtualServices, Gateways, Ingresses and HTTPRoutes that lead to the service.
    WayIn,
    /// What keeps Knative from making the newest revision.
    Change,
    /// A condition that stays Unknown.
    Stall,
    /// The service's own conditions.
    Conditions,
    Refusal,
    /// NetworkPolicies, and the objects of a mesh.
    Policy,
    AccessLog,
    /// The logs of queue-proxy and the activator.
    ProxyLog,
    /// A pasted response.
    Response,
    /// The request of `--try`.
    Try,
    /// Lines of Knative's logs, pasted without objects.
    LoneLog,
    ErrorLine,
    Exposure,
    /// Requests for a host that the service no longer has.
    FormerHost,
    /// Finalizers, and a namespace that is being deleted.
    Deletion,
    Rollout,
    /// The log of a model server that is ready.
    ModelServer,
    /// What keeps KServe from making the components.
    InferenceSpec,
    /// An InferenceService that is not ready.
    InferenceStatus,
    /// What may break a revision later.
    Advice,
    /// How Knative's status of a revision misleads.
    Status,
    /// The fault of a revision that has been replaced.
    Replaced,
}

impl Source {
    /// True if the source only adds to a report. It explains nothing, and is never set aside.
    pub fn is_remark(self) -> bool {
        matches!(self, Self::Advice | Self::Status | Self::Replaced)
    }

    pub fn is_about_requests(self) -> bool {
        use Source::*;
        matches!(self, Policy | AccessLog | ProxyLog | Response | Try)
    }
}

/// An observation in a service's list. The later steps only mark the entry, and cannot change the
/// observation.
#[derive(Debug, Clone, Copy)]
pub struct Entry<'o> {
    pub observation: &'o Observation,
    pub source: Source,
    /// The component of an InferenceService that the observation is about.
    pub component: Option<Backend>,
    /// The requests that the observation's revision is taken to get. A revision named by
    /// `--revision` counts as routed.
    pub traffic: Traffic,
    pub fate: Fate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Counts,
    NotSelected,
    SetAside(&'static Justification),
}

/// Why an observation is set aside.
#[derive(Debug, PartialEq, Eq)]
pub struct Justification {
    pub name: &'static str,
    pub why: &'static str,
    stays_in_effect: bool,
}

/// The observation is out of date, or adds nothing to another.
pub const fn overruled(name: &'static str, why: &'static str) -> Justification {
    Justification { name, why, stays_in_effect: false }
}

/// The observation is true, and still shows what is lost. Another observation explains it.
pub const fn explained(name: &'static str, why: &'static str) -> Justification {
    Justification { name, why, stays_in_effect: true }
}

impl Fate {
    /// True if the observation counts, or is the consequence of one that does.
    pub fn is_in_effect(self) -> bool {
        match self {
            Self::Counts => true,
            Self::SetAside(justification) => justification.stays_in_effect,
            Self::NotSelected => false,
        }
    }
}

impl Entry<'_> {
    pub fn counts(&self) -> bool {
        self.fate == Fate::Counts
    }

    pub fn is_in_effect(&self) -> bool {
        self.fate.is_in_effect()
    }

    pub fn component_index(&self) -> Option<usize> {
        self.component.map(|backend| backend.index)
    }
}

impl std::ops::Deref for Entry<'_> {
    type Target = Observation;

    fn deref(&self) -> &Observation {
        self.observation
    }
}
