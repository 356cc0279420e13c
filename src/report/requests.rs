//! What a report says of requests, whatever the state.

use crate::model::{Layer, ReadOutcome};
use crate::rules::{Facts, Help, Judgement, RequestCounts, State, count};

/// The counts of requests. None if no access log was read.
pub fn counts(judgement: &Judgement<'_, '_>) -> Option<RequestCounts> {
    let facts = judgement.facts();
    let tree = facts.scope.service;
    let has_gateway =
        tree.is_knative() && tree.inference_service().is_none() && !tree.is_cloud_run();
    let is_read = has_gateway && facts.unread_access_log().is_none();
    (is_read || !facts.requests.all.seen.is_empty()).then_some(facts.requests.all.counts)
}

pub fn line(judgement: &Judgement<'_, '_>) -> Option<String> {
    let facts = judgement.facts();
    counts(judgement).map(|counts| {
        let mut line = facts.requests.all.line();
        if counts.total() > 0 {
            line.extend(of_chosen(judgement).map(|part| format!("; {part}")));
        }
        if counts.answered > 0 && facts.speaks_h2c() {
            line += "; a gRPC call that fails is logged as 200 too";
        }
        line
    })
}

/// How many of the requests were for the revision in question, unless they all were.
fn of_chosen(judgement: &Judgement<'_, '_>) -> Option<String> {
    let (index, revision) = judgement.selection.chosen()?;
    let (requests, name) = (&judgement.facts().requests, revision.name());
    let own = requests.of_revision(index).filter(|tally| !tally.is_likely());
    let known = own.map_or(0, |tally| tally.counts.total());
    let percent = revision.share.percent;
    Some(match (known, requests.expected_for(percent)) {
        _ if known == requests.all.counts.total() => return None,
        (0, 0) => format!("none is known to have been for {name}"),
        (known, 0) => format!("{name} got {}", count(known, "request")),
        (known, expected) => {
            format!("{name} got about {} of them, by its share of {percent}%", known + expected)
        }
    })
}

/// How to see what requests get, for a service that seems fine and of which no request shows that.
pub fn hints(judgement: &Judgement<'_, '_>) -> Vec<Help> {
    let facts = judgement.facts();
    let (tree, requests) = (facts.scope.service, &facts.requests);
    let is_answered = requests.all.counts.answered > 0 || requests.responses().next().is_some();
    if judgement.decision.state != State::Healthy || !tree.is_knative() || is_answered {
        return Vec::new();
    }
    let name = tree.part_of.map_or(tree.name, |membership| membership.name);
    let to_try = |text: &str| {
        let command = facts.scope.kubectl().kdiag("why {} --try", &[name])?;
        Some(Help { text: text.into(), command: Some(command) })
    };
    let mut revisions = judgement.selection.revisions().peekable();
    let is_idle = revisions.peek().is_some() && revisions.all(|it| it.scope.is_at_zero());
    let setting = access_log_setting(facts).map(|text| Help { text, command: None });
    let trial = if is_idle {
        to_try("nothing has tried to wake it; a request would show whether a pod starts")
    } else {
        let is_governed = !facts.scope.cluster.mesh_objects(tree).is_empty();
        to_try("a request would show whether it is answered")
            .filter(|_| is_governed || setting.is_some())
    };
    setting.into_iter().chain(trial).collect()
}

/// How to get an access log that kdiag can read, if the gateway has none.
fn access_log_setting(facts: &Facts<'_>) -> Option<String> {
    let setting = match facts.scope.layer() {
        Some(Layer::Kourier) => "`enable-service-access-logging` in config-kourier",
        Some(Layer::Istio) => "`accessLogging` in a Telemetry object of the gateway's namespace",
        Some(Layer::Contour) => "`accesslog-level: info` in Contour's configuration",
        _ => "the gateway's own settings",
    };
    match facts.unread_access_log()?.outcome {
        ReadOutcome::NoAccessLog => Some(format!("turn the access log on with {setting}")),
        ReadOutcome::UnknownFormat => {
            Some("kdiag reads the default formats of Envoy and Istio, as text or JSON".into())
        }
        _ => None,
    }
}
