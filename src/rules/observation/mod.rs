//! What a source shows of a link of a request's path. The state is decided from these alone.

pub mod entry;
pub mod revision;

use super::finding::Finding;
use super::finding::Problem;
use super::finding::health::Health;
use super::finding::link::Link;
use crate::model::{ApiRead, Component, ObjectRef, Time};

#[derive(Debug, Clone)]
pub struct Observation {
    /// None for an observation about the service as a whole.
    pub link: Option<Link>,
    pub health: Health,
    /// The revision that the observation is about. None if it is about the whole service.
    pub backend: Option<Backend>,
    /// How much of the service or the revision is lost to a fault, held up by a wait, or in doubt.
    pub impact: Impact,
    /// The words and the evidence of a fault or a wait.
    pub finding: Option<Finding>,
    /// For a wait, also one that has run out, the time from which it counts as a fault.
    pub deadline: Option<Time>,
    /// The object that shows this, where there is no finding to name it.
    pub object: Option<ObjectRef>,
    /// For an outage of the platform, the component that is down.
    pub outage: Option<Component>,
    /// For a link that is unseen, the read that would have shown it.
    pub unread: Option<ApiRead>,
}

/// A revision of a service, or a component of an InferenceService.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Backend {
    /// The index among the revisions or the components.
    pub index: usize,
    pub traffic: Traffic,
}

/// Which requests a backend gets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Traffic {
    #[default]
    None,
    /// The input does not show whether the backend gets any requests.
    Perhaps,
    /// A share, in percent if the input says.
    Share(Option<u32>),
    /// Every request passes through the backend, as with a transformer.
    Every,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Impact {
    /// Nothing that matters.
    Nothing,
    /// A change, a host or some replicas. What served before still does.
    Part,
    Everything,
}

impl Observation {
    pub fn new(link: impl Into<Option<Link>>, health: Health) -> Self {
        let link = link.into();
        Self {
            link,
            health,
            backend: None,
            impact: Impact::Part,
            finding: None,
            deadline: None,
            object: None,
            outage: None,
            unread: None,
        }
    }

    pub fn of(self, backend: Backend) -> Self {
        Self { backend: Some(backend), ..self }
    }

    pub fn is_fault(&self) -> bool {
        self.health == Health::Broken && self.impact != Impact::Nothing
    }

    /// True for a wait or a doubt, and false for what has failed.
    pub fn is_waiting(&self) -> bool {
        !matches!(self.health, Health::Broken | Health::ReportedFalse)
    }

    /// True for a fault that counts at any time, and false for a wait that has run out.
    pub fn is_definite(&self) -> bool {
        !self.is_waiting() && self.deadline.is_none()
    }

    /// True if the observation says that the input does not show the service as it is in the
    /// cluster.
    pub fn is_input_unusable(&self) -> bool {
        matches!(self.health, Health::Unclear(_)) && self.cuts_the_path() && self.finding.is_none()
    }

    /// True if no request gets past the observed link, for now or for good.
    pub fn cuts_the_path(&self) -> bool {
        self.impact == Impact::Everything && self.backend.is_none()
    }
}

impl Problem {
    pub fn with_impact(self, impact: Impact) -> Observation {
        let bare = Observation::new(self.link, self.health);
        Observation { impact, finding: Some(self.finding), deadline: self.deadline, ..bare }
    }

    /// Observes that the service itself says `Ready=False`, with this as the reason.
    pub fn reported_false(self, link: Option<Link>) -> Observation {
        Observation { link, health: Health::ReportedFalse, ..self.with_impact(Impact::Part) }
    }
}
