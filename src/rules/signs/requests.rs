//! What became of a service's latest requests, by the gateway's access log or by a client.

use crate::messages::Signature;
use crate::messages::answers::{ANSWERS, Stop};
use crate::rules::prelude::*;

/// How long a request says anything about now.
pub const MEMORY: Seconds = Seconds(300);
/// So many failures in a row are no chance, unless a request was answered a moment before.
const RUN: usize = 3;
const MOMENT: Seconds = Seconds(5);

/// The requests of one witness that count, oldest first.
pub struct Tried<'a>(Vec<(&'a Requests, &'a Request)>);

/// The failed requests at the end of those.
pub struct Failed<'a> {
    pub host: &'a str,
    pub last: &'a Request,
    pub witness: Witness,
    pub extent: Extent,
    pub row: Option<&'static Signature<Stop>>,
    pub evidence: Evidence,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// It may be chance, or the program's own answer.
    Slight,
    Some,
    /// Several have failed, and none was answered.
    All,
}

/// From when a request counts: one that came before the route last changed was not for what serves
/// now.
pub fn horizon(scope: &ServiceScope<'_>) -> Option<Time> {
    let service = scope.service;
    // A KIngress changes only with the route. The others also follow a pod that restarts.
    let conditions = service
        .ingress
        .map(|it| &it.status.conditions)
        .or(service.upper().next().map(|it| &it.status.conditions));
    let ready = conditions.and_then(|conditions| {
        conditions
            .with(ConditionType::RoutesReady, Status::True)
            .or(conditions.with(ConditionType::Ready, Status::True))
    });
    ready.and_then(Condition::since).max(scope.ago(MEMORY))
}

impl<'a> Tried<'a> {
    pub fn by(witness: Witness, scope: &ServiceScope<'a>) -> Self {
        let logs = scope.service.requests.iter().filter(|it| it.witness == witness);
        let all = logs.flat_map(|log| log.latest.iter().map(move |request| (*log, request)));
        let start = horizon(scope);
        let counts = |request: &Request| {
            // The public gateway has rightly no route to a private service, whoever tries it.
            let is_strangers = witness == Witness::Gateway
                && scope.service.is_private()
                && stop_of(request) == Some(Stop::NoRoute);
            !is_strangers
                && request.at.time().is_none_or(|time| {
                    Some(time) > start || !has_failed(request) && Some(time) > scope.ago(MEMORY)
                })
        };
        let mut all: Vec<_> = all.filter(|(_, request)| counts(request)).collect();
        all.sort_by_key(|(_, request)| (request.at.time(), request.line));
        Self(all)
    }

    pub fn last_answered(&self) -> Option<&'a Request> {
        self.0.iter().map(|(_, request)| *request).rfind(|request| !has_failed(request))
    }

    pub fn failed(&self) -> Option<Failed<'a>> {
        let run = self.0.iter().rev().take_while(|(_, request)| has_failed(request)).count();
        let (log, last) = *self.0.last().filter(|_| run > 0)?;
        let row = ANSWERS.find(&last.said);
        let has_lasted =
            |answered: &Request| answered.at.time().map(|time| time.plus(MOMENT)) <= last.at.time();
        let extent = match (log.witness, self.last_answered()) {
            (Witness::Client, _) if row.is_some() || last.status >= Some(500) => Extent::Some,
            (Witness::Client, _) => Extent::Slight,
            (Witness::Gateway, None) if run == 1 => Extent::Slight,
            (Witness::Gateway, None) => Extent::All,
            (Witness::Gateway, Some(answered)) if run >= RUN && has_lasted(answered) => {
                Extent::Some
            }
            (Witness::Gateway, Some(_)) => return None,
        };
        let requests =
            if run == 1 { "the last request".into() } else { format!("the last {run} requests") };
        let host = log.host.filled().map(|host| format!(" for {host}")).unwrap_or_default();
        let value = labelled(&format!("{requests}{host} got {}", outcome(last)), &last.said);
        let source = if log.witness == Witness::Gateway { "gateway" } else { "client" };
        let since = self.0.get(self.0.len() - run).and_then(|(_, first)| first.at.time());
        let evidence = Evidence::field(&log.metadata, "log", value).at(last.line, since);
        let evidence = Evidence { object: ObjectRef::Log(source.into()), ..evidence };
        Some(Failed { host: &log.host, last, witness: log.witness, extent, row, evidence })
    }
}

/// `504`, or `no answer`.
pub fn outcome(request: &Request) -> String {
    match request.status {
        Some(status) => status.to_string(),
        None if request.said.filled().is_some() && request.at == Stamp::Absent => "an error".into(),
        None => "no answer".into(),
    }
}

fn stop_of(request: &Request) -> Option<Stop> {
    ANSWERS.meaning(request.said.filled()?)
}

/// A 4xx is the program's answer, unless something else has given it.
pub fn has_failed(request: &Request) -> bool {
    match request.status {
        None | Some(500..) => true,
        Some(404) if request.answerer == Answerer::Stranger => true,
        Some(400..) => stop_of(request).is_some_and(|stop| !matches!(stop, Stop::Pod(Some(_)))),
        Some(_) => false,
    }
}
