//! What is known of one revision before the other sources are asked.

use super::Traffic;
use super::entry::Fate;
use crate::model::{Mode, Status};
use crate::rules::finding::Problem;
use crate::rules::finding::health::{Health, Proof};
use crate::rules::scope::RevisionScope;
use crate::rules::signs::Sign;

pub struct RevisionFacts<'a> {
    pub scope: RevisionScope<'a>,
    /// Whether the revision can take a request: proved by its ready pods, sound at zero, waiting
    /// for its first pod, broken, or unseen if the input holds nothing about it.
    pub health: Health,
    /// Every sign of a fault, also those that were set aside.
    pub signs: Vec<SignEntry<'a>>,
    /// The fault, or the wait that may become one.
    pub fault: Option<Problem>,
    /// Further faults that do not follow from the first.
    pub others: Vec<Problem>,
    pub share: Share,
}

pub struct SignEntry<'a> {
    pub sign: Sign<'a>,
    pub fate: Fate,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Share {
    /// True if the revision counts for the service's state.
    pub matters: bool,
    pub traffic: Traffic,
    /// The share that the Route gives the revision, even if the revision is gone.
    pub percent: u32,
}

impl Share {
    pub fn is_routed(self) -> bool {
        matches!(self.traffic, Traffic::Share(_))
    }
}

impl<'a> RevisionFacts<'a> {
    pub fn name(&self) -> &'a str {
        self.scope.tree.name
    }

    pub fn ready_pods(&self) -> u32 {
        if let Health::Proof(Proof::ReadyPods(count)) = self.health { count } else { 0 }
    }

    /// True for the revision that `@latest` stands for.
    pub fn is_latest_ready(&self) -> bool {
        self.scope.service.upper().any(|it| it.status.latest_ready_revision_name == self.name())
    }

    pub fn is_idle(&self) -> bool {
        self.health == Health::Sound
    }

    pub fn is_starting(&self) -> bool {
        matches!(self.health, Health::Waiting(_))
    }

    pub fn is_down(&self) -> bool {
        self.health == Health::Broken
    }

    /// True if a request for the revision would have to wait for a pod.
    pub fn sleeps(&self) -> bool {
        let was_ready = self.share.is_routed() || self.scope.reports(Status::True);
        was_ready && self.ready_pods() == 0 && !self.is_down()
    }

    /// True if each request is known to go through the activator, as all do at zero.
    pub fn is_behind_activator(&self) -> bool {
        let serverless = self.scope.tree.serverless;
        self.ready_pods() == 0 || serverless.is_some_and(|it| it.spec.mode == Mode::Proxy)
    }

    /// True if the revision can take requests, as far as the dump shows.
    pub fn is_sound(&self) -> bool {
        let is_unconfirmed = self.ready_pods() > 0 && self.scope.reports(Status::Unknown);
        self.fault.is_none() && !self.scope.is_deleted() && !self.is_starting() && !is_unconfirmed
    }

    /// Whether the only fault is that Knative reports one that is over.
    pub fn has_stale_status(&self) -> bool {
        self.fault.as_ref().is_some_and(|finding| finding.code.is_about_status())
    }
}

/// What speaks against giving a revision the traffic.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Objection {
    NotReady,
    FailedRequests,
    ErrorInLog,
}

impl std::fmt::Display for Objection {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::NotReady => "it is not ready",
            Self::FailedRequests => "requests have failed that may be its own",
            Self::ErrorInLog => "its log has errors",
        })
    }
}
