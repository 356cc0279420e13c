//! The steps of `--try`: where each request went, and what it got.

use schemars::JsonSchema;
use serde::Serialize;

use crate::graph::ServiceTree;
use crate::model::{RequestSource, Requests};
use crate::rules::{duration, labelled, what_it_got};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TriedStep {
    pub to: Recipient,
    /// The host of the URL, or the `namespace/name` of the gateway's Service or of the pod.
    pub name: String,
    /// Null if the request got no answer, or was not sent.
    pub status: Option<u32>,
    /// What the request got, or why it was not sent, in words.
    pub result: String,
    pub was_sent: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Recipient {
    Url,
    Gateway,
    Pod,
}

pub fn steps(service: &ServiceTree<'_>) -> Vec<TriedStep> {
    let all = || service.parts().iter().flat_map(|part| &part.requests);
    let recipients = [Recipient::Url, Recipient::Gateway, Recipient::Pod];
    let steps = RequestSource::STEPS.into_iter().zip(recipients).filter_map(|(source, to)| {
        Some(step(to, all().find(|requests| requests.request_source == source)?, all()))
    });
    steps.collect()
}

fn step<'a>(
    to: Recipient,
    requests: &Requests,
    all: impl Iterator<Item = &'a &'a Requests>,
) -> TriedStep {
    let request = requests.latest.last();
    let of_pod =
        all.filter(|it| it.request_source == RequestSource::Pod).find_map(|it| it.latest.last());
    let result = request.map_or_else(
        || labelled("not asked", &requests.not_sent),
        |request| {
            let got = what_it_got(request, requests.request_source);
            let is_of_a_login =
                request.may_want_login() && of_pod.is_some_and(|pod| pod.status != request.status);
            let login = if is_of_a_login { "; a login on the way may want --header" } else { "" };
            format!("got {got} after {}{login}", duration(request.millis))
        },
    );
    let name = if to == Recipient::Url { &requests.host } else { &requests.forwarded_to };
    TriedStep {
        to,
        name: name.to_string(),
        status: request.and_then(|request| request.status),
        result,
        was_sent: request.is_some(),
    }
}

impl Recipient {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Url => "URL",
            Self::Gateway => "gateway",
            Self::Pod => "pod",
        }
    }
}
