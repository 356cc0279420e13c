//! What a source shows of a link of a request's path. The state is decided from these alone.

use super::finding::{Finding, Timing};
use super::link::Link;
use crate::graph::Replicas;
use crate::model::Kind;

#[derive(Debug, Clone)]
pub struct Observation {
    /// None for what bears on the service and on no one link.
    pub link: Option<Link>,
    pub shows: Shows,
    /// The revision or component that it is about, if it is not about the whole service.
    pub backend: Option<Backend>,
    /// How much of that is lost to a fault, is held up by a wait, or is in doubt.
    pub impact: Impact,
    /// The words and the evidence of a fault or a wait.
    pub finding: Option<Finding>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shows {
    /// A request needs the link, and the input does not show it.
    Unseen,
    /// The link is in order, which does not prove that a request is answered.
    Sound,
    Proof(Proof),
    Waiting(Wait),
    Unclear(Doubt),
    Broken,
    /// The service itself says `Ready=False`. That is the cause only if nothing else is broken.
    ReportedFalse,
}

/// A sign that a request would be answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    ReadyPods(u32),
    ReportedReady,
    AnsweredRequest,
}

/// What is not ready yet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// The finding says what.
    Explained,
    Starting,
    Waking,
    /// A revision is not ready, and the input has no pods.
    PodsUnseen,
    Short(Replicas),
    /// The route has no ready revision yet.
    Revision,
    Rollout,
    Routing,
}

/// Why the input cannot tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    Deleting,
    OnlyEvents,
    Manifest,
    Stripped,
    NoSubject,
    /// kubectl could not list this kind, or did not say which.
    Withheld(Option<Kind>),
    Damaged,
    PodUnlisted,
    /// A count is short, and no pod in the input accounts for that.
    Short(Replicas),
    OthersEvents,
    UnreadableTimes,
    /// The finding's fault may be over.
    MayBeOver,
    /// The finding's wait may have run out, since the time of the input is not known.
    MayBeOverdue,
    /// The finding holds only if the network enforces policies.
    MayBeUnenforced,
    /// The finding rests on one request, or on an answer that may be the program's own.
    MayBeChance,
    NoProof,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Backend {
    /// Its place among the service's revisions or components.
    pub index: usize,
    pub traffic: Traffic,
}

/// Which requests a backend gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Traffic {
    None,
    /// The input does not show whether it gets any.
    Perhaps,
    /// A share, in percent if the input says.
    Share(Option<u32>),
    /// No request is answered without it, as with a transformer.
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
    pub fn new(link: impl Into<Option<Link>>, shows: Shows) -> Self {
        Self { link: link.into(), shows, backend: None, impact: Impact::Part, finding: None }
    }

    pub fn of(self, backend: Backend) -> Self {
        Self { backend: Some(backend), ..self }
    }

    pub fn is_fault(&self) -> bool {
        self.shows == Shows::Broken && self.impact != Impact::Nothing
    }

    pub fn traffic(&self) -> Traffic {
        self.backend.map_or(Traffic::Every, |it| it.traffic)
    }

    /// Whether no request gets past it, for now or for good.
    pub fn cuts_the_path(&self) -> bool {
        self.impact == Impact::Everything && self.traffic() == Traffic::Every
    }
}

impl Finding {
    pub fn with_impact(self, impact: Impact) -> Observation {
        let shows = match self.timing {
            _ if impact == Impact::Nothing => Shows::Broken,
            Timing::Definite | Timing::Overdue => Shows::Broken,
            Timing::Waiting(_) => Shows::Waiting(Wait::Explained),
            Timing::MayBeOver => Shows::Unclear(Doubt::MayBeOver),
        };
        Observation { link: Some(self.link), shows, backend: None, impact, finding: Some(self) }
    }
}
