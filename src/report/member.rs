//! A revision as a member of its service.

use super::traffic::{self, Share};
use super::{State, surface};
use crate::knative::{ConditionSet, Replay, RevisionReplay};
use crate::model::Status;
use crate::rules::{Readiness, RevisionScope, ServiceScope, Verdict, judge};

pub struct Member<'a> {
    pub scope: RevisionScope<'a>,
    pub verdict: Verdict,
    pub share: Share,
    pub replay: Option<&'a RevisionReplay>,
    /// The conditions that it should have.
    pub surface: Option<ConditionSet>,
}

impl<'a> Member<'a> {
    /// Judges each revision of a service, newest first.
    pub fn all(scope: ServiceScope<'a>, replay: Option<&'a Replay>) -> Vec<Self> {
        let verdicts: Vec<_> = scope.revisions().map(|it| judge(&it)).collect();
        let shares = traffic::shares(scope.service, &verdicts);
        let judged = scope.revisions().zip(verdicts).zip(shares).enumerate();
        let members = judged.map(|(at, ((scope, verdict), share))| Self {
            surface: surface::of_revision(&scope, &verdict),
            replay: replay.and_then(|it| it.revisions.get(at)?.as_ref()),
            scope,
            verdict,
            share,
        });
        members.collect()
    }

    /// Whether it can take requests, for all that the dump shows.
    pub fn is_sound(&self) -> bool {
        self.verdict.fault.is_none() && self.state() == State::Healthy && !self.scope.is_deleted()
    }

    pub fn state(&self) -> State {
        match (self.verdict.readiness, &self.verdict.fault) {
            (Readiness::Down, _) => State::Failed,
            (_, Some(fault)) if fault.is_waiting() => State::Progressing,
            (_, Some(_)) => State::Degraded,
            (Readiness::Starting, None) => State::Progressing,
            (Readiness::Serving, None) if self.scope.reports(Status::Unknown) => State::Progressing,
            (Readiness::Unseen, None) if self.scope.service.upper().next().is_none() => {
                State::Unknown
            }
            (Readiness::Serving | Readiness::Idle | Readiness::Unseen, None) => State::Healthy,
        }
    }
}
