//! Requests as the rules see them: with their outcome, and the revision that they were for.

use super::outcome::{RequestOutcome, duration, flag_of, row_of, what_it_got};
use crate::graph::ServiceTree;
use crate::messages::answers::Stop;
use crate::model::{Answerer, LogName, ObjectRef, Request, RequestSource, Requests};
use crate::rules::finding::{Evidence, labelled};

/// Requests that ended alike, and the log or the response that has them.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub log: &'a Requests,
    pub request: &'a Request,
    pub outcome: RequestOutcome,
    pub owner: Owner,
}

/// Whose a request is. A revision is given by its index among those of the service.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// The input does not show which of the route's revisions got it.
    Route,
    Revision(usize),
    /// It has failed, and only this revision shows an error at that time.
    Likely(usize),
}

impl Owner {
    pub fn revision(self) -> Option<usize> {
        match self {
            Self::Route => None,
            Self::Revision(index) | Self::Likely(index) => Some(index),
        }
    }
}

impl<'a> Seen<'a> {
    /// All the requests for a service that one source has.
    pub fn by(
        request_source: RequestSource,
        service: &ServiceTree<'a>,
    ) -> impl Iterator<Item = Self> {
        let logs = service.requests.iter().filter(move |log| log.request_source == request_source);
        logs.flat_map(|log| Self::all_of(log))
    }

    pub fn all_of(log: &'a Requests) -> impl Iterator<Item = Self> {
        let outcome = |request| RequestOutcome::of(request, log.request_source);
        log.latest.iter().map(move |request| Self {
            log,
            request,
            outcome: outcome(request),
            owner: Owner::Route,
        })
    }

    pub fn got(&self) -> String {
        what_it_got(self.request, self.log.request_source)
    }

    pub fn stop(&self) -> Option<Stop> {
        row_of(self.request, self.log.request_source).map(|row| row.meaning)
    }

    pub fn evidence(&self) -> Evidence {
        let Self { log, request, .. } = self;
        let host = log.host.filled().map(|host| format!(" for {host}")).unwrap_or_default();
        let mut value = format!("a request{host} got {}", self.got());
        if request.millis > 0 {
            value += &format!(" after {}", duration(request.millis));
        }
        if let Some(upstream) = request.upstream.filled()
            && request.answerer == Answerer::Gateway
        {
            value += &format!("; the backend was {upstream}");
        }
        if flag_of(request, log.request_source).is_none() {
            value = labelled(&value, &request.said);
        }
        let source = if log.request_source == RequestSource::Gateway {
            LogName::Gateway
        } else {
            LogName::Client
        };
        let evidence = Evidence::field(&log.metadata, "log", value);
        let evidence = evidence.at(request.line, request.at.time());
        Evidence { object: ObjectRef::Log(source), ..evidence }
    }
}

/// How many requests there are.
pub fn sum<'s, 'a: 's>(seen: impl IntoIterator<Item = &'s Seen<'a>>) -> u64 {
    seen.into_iter().map(|seen| seen.request.count()).sum()
}
