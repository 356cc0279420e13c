//! What became of one request.

use crate::graph::ServiceTree;
use crate::messages::Signature;
use crate::messages::answers::{ANSWERS, NO_CONNECTION, NO_ROUTE, Stop, is_known_body};
use crate::messages::envoy::{Effect, Flag, main_flag};
use crate::model::{Answerer, Request, RequestSource, Serving, Text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RequestOutcome {
    Answered,
    /// The path works, and the program does not.
    ProgramError,
    /// A hop has failed.
    Lost,
    /// The gateway has answered by itself, which says nothing about the service.
    Redirected,
    Denied,
    /// The client has hung up.
    Abandoned,
}

impl RequestOutcome {
    pub fn of(request: &Request, request_source: RequestSource) -> Self {
        match request_source {
            RequestSource::Gateway => Self::of_logged(request),
            // Nothing shows whether a login or the program has given a pasted response.
            RequestSource::Client if request.may_want_login() && request.said.is_empty() => {
                if request.status < Some(400) {
                    Self::Redirected
                } else {
                    Self::Denied
                }
            }
            _ => Self::of_response(request),
        }
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::ProgramError | Self::Lost)
    }

    fn of_logged(request: &Request) -> Self {
        match (main_flag(&request.said).map(|flag| flag.effect), request.status) {
            // Envoy flags even a WebSocket that was closed cleanly.
            _ if request.is_upgraded() => Self::Answered,
            // gRPC fails with 200, so the flag comes before the status.
            (Some(Effect::Failure), _) => Self::Lost,
            (Some(Effect::Denial), _) => Self::Denied,
            (_, None) => Self::Abandoned,
            (_, Some(502..=504)) => Self::Lost,
            (_, Some(500..)) => Self::ProgramError,
            // A client may leave a stream whenever it has had enough.
            (Some(Effect::HangUp), _) => Self::Answered,
            (None, Some(status)) => Self::by_answerer(request, status),
        }
    }

    fn of_response(request: &Request) -> Self {
        let stop = row_of(request, RequestSource::Client).map(|row| row.meaning);
        match request.status {
            _ if request.answerer == Answerer::Proxy => Self::Denied,
            None | Some(502..=504) => Self::Lost,
            Some(500..) if stop.is_some() => Self::Lost,
            Some(500..) => Self::ProgramError,
            Some(404) if request.answerer == Answerer::Stranger => Self::Lost,
            Some(400..) if stop.is_some_and(|it| !matches!(it, Stop::Pod(Some(_)))) => Self::Lost,
            Some(status) => Self::by_answerer(request, status),
        }
    }

    fn by_answerer(request: &Request, status: u32) -> Self {
        match (request.answerer, status) {
            (Answerer::Gateway, 300..400) => Self::Redirected,
            (Answerer::Gateway, 400..) => Self::Denied,
            _ => Self::Answered,
        }
    }
}

pub fn flag_of(request: &Request, request_source: RequestSource) -> Option<&'static Flag> {
    if request_source == RequestSource::Gateway { main_flag(&request.said) } else { None }
}

/// The row that explains a flag, an error or a body.
pub fn row_of(
    request: &Request,
    request_source: RequestSource,
) -> Option<&'static Signature<Stop>> {
    // Envoy answers a host that it does not know with an empty 404.
    let is_unrouted = request.status == Some(404)
        && request.answerer == Answerer::Gateway
        && request_source != RequestSource::Gateway;
    let known = flag_of(request, request_source).map(|flag| flag.code).or(request.said.filled());
    let row = known.or(is_unrouted.then_some(NO_ROUTE)).and_then(|text| ANSWERS.find(text));
    let is_explained = row.is_some_and(|row| matches!(row.meaning, Stop::Domain | Stop::Gateway));
    if request.is_unconnected && !is_explained { ANSWERS.find(NO_CONNECTION) } else { row }
}

/// `504`, `no answer`, or `503 (the backend closed the connection)`.
pub fn what_it_got(request: &Request, request_source: RequestSource) -> String {
    let status = match request.status {
        Some(status) => status.to_string(),
        None if is_known_body(&request.said) => "an error".into(),
        None if request.is_unconnected => "no connection".into(),
        None => "no answer".into(),
    };
    match flag_of(request, request_source) {
        Some(flag) => format!("{status} ({})", flag.meaning),
        None => status,
    }
}

/// `40 ms`, or `1.2 s`.
pub fn duration(millis: u32) -> String {
    match millis {
        ..1000 => format!("{millis} ms"),
        1000..10_000 => format!("{:.1} s", f64::from(millis) / 1000.0),
        _ => format!("{} s", millis / 1000),
    }
}

/// True if any source shows a request that was not answered, so that logs may say why.
pub fn has_failed_request(service: &ServiceTree<'_>) -> bool {
    service.requests.iter().any(|log| {
        let mut outcomes =
            log.latest.iter().map(|request| RequestOutcome::of(request, log.request_source));
        outcomes.any(|it| it.is_failure() || it == RequestOutcome::Abandoned)
    })
}

/// True if an error in a program's log could explain a request, or speak against moving the traffic
/// to its revision.
pub fn needs_program_logs(service: &ServiceTree<'_>) -> bool {
    let is_rolled_out = |ksvc: &Serving| {
        let is_newest = |name: &Text| *name == ksvc.status.latest_created_revision_name;
        ksvc.status.traffic.iter().all(|target| is_newest(&target.revision_name))
    };
    let has_choice = service.revisions.len() > 1
        && (service.has_unready_pod() || !service.service.is_some_and(is_rolled_out));
    has_choice || has_failed_request(service)
}
