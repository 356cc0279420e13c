use crate::messages::Signature;
use crate::messages::answers::Stop;
use crate::messages::platform_log::{Failure, Heard};
use crate::rules::advice::not_exposed;
use crate::rules::prelude::*;
use crate::rules::signs::requests::{Extent, Failed, outcome};

pub const RULE: Rule = Rule {
    title: "nothing else is wrong, and its requests fail",
    detects: "In the gateway's access log, its last requests of the past five minutes got a 5xx, \
        no route or no answer. Or a pasted response says so, or queue-proxy keeps logging a \
        timeout, a dropped connection or the wrong protocol. A later request that was answered \
        ends the matter.",
    knative: "`Ready=True`.",
    fix: "The finding says where the requests end: at the host's name, the gateway, the \
        activator or the program.",
    ..Rule::CAUSE
};

fn finding(scope: &ServiceScope<'_>, headline: String) -> Finding {
    let summary = format!("requests for {} fail: {headline}", scope.service.name);
    Finding::new(Code::RequestsFailing, headline.clone(), summary)
        .surface(Reason::from("RequestsFailing"), format!("Requests fail: {headline}"))
}

/// A line of queue-proxy's or the activator's says why.
pub fn by_log(scope: &ServiceScope<'_>, remark: &Remark, row: &Signature<Heard>) -> Finding {
    let timeout = scope.timeout();
    let values = [("timeout", &*timeout)];
    let wording = Wording::new(scope, &values);
    let finding = finding(scope, wording.text(row.headline)).evidence([Evidence::remark(remark)]);
    let failure = if let Heard::Request(failure) = row.meaning { Some(failure) } else { None };
    with_scale(scope, wording.advise(finding, Some(row)), failure)
}

/// Only the requests themselves do.
pub fn by_answer(scope: &ServiceScope<'_>, failed: &Failed<'_>) -> Finding {
    let (timeout, got) = (scope.timeout(), outcome(failed.last));
    let host = Some(failed.host).filter(|it| !it.is_empty()).unwrap_or("its host");
    let audiences = [
        (host.ends_with(".example.com"), Audience::Placeholder),
        (scope.service.is_private() || host.contains(".svc."), Audience::Private),
    ];
    let audiences: Vec<_> =
        audiences.into_iter().filter_map(|(holds, it)| holds.then_some(it)).collect();
    let wording =
        Wording { scope, values: &[("host", host), ("timeout", &timeout)], audiences: &audiences };
    let (mut finding, stop) = match failed.row {
        Some(row) => {
            (wording.advise(finding(scope, wording.text(row.headline)), Some(row)), row.meaning)
        }
        None if failed.last.status == Some(404) => {
            let finding =
                finding(scope, format!("{host} gives 404, from a server that is not Envoy")).help(
                    "check that the host leads to the gateway's address, and not to another \
                    server",
                );
            (finding, Stop::Domain)
        }
        None => {
            let lead =
                if failed.extent == Extent::Slight { "its last request" } else { "its requests" };
            let selector = format!("{}={}", Label::Service.key(), scope.service.name);
            let logs = scope.kubectl().command("logs -l {} --all-containers", &[&selector]);
            let finding = finding(scope, format!("{lead} got {got}"));
            (finding.help_with("the program's log should say why", logs), Stop::Pod(None))
        }
    };
    finding.evidence.insert(0, failed.evidence.clone());
    finding.link = match stop {
        Stop::Domain => Link::Domain,
        Stop::Gateway => Link::Gateway,
        Stop::NoRoute => Link::Route,
        Stop::Network => Link::Network,
        Stop::Pod(failure) => return with_scale(scope, finding, failure),
    };
    // A client cannot have reached a gateway that has no address.
    let is_unreached = failed.witness == Witness::Client && finding.link <= Link::Gateway;
    if let Some(pending) = not_exposed::without_address(scope).filter(|_| is_unreached) {
        finding.help.splice(..0, pending.help);
        finding = finding.note(pending.summary).evidence(pending.evidence);
    }
    finding
}

/// Says so if requests queue because no more pods may start.
fn with_scale(scope: &ServiceScope<'_>, mut finding: Finding, failure: Option<Failure>) -> Finding {
    let at_most = scope.service.revisions.iter().find_map(|tree| {
        let revision = tree.revision?;
        let most = revision
            .metadata
            .annotations
            .get(Label::MaxScale)?
            .parse()
            .ok()
            .filter(|it| *it > 0)?;
        let may_queue = failure == Some(Failure::Overload)
            || failure == Some(Failure::Timeout) && revision.spec.container_concurrency > 0;
        (may_queue && tree.replicas()?.ready >= most).then_some((revision, most))
    });
    if let Some((revision, most)) = at_most {
        let full = format!("it is at its `max-scale` of {most}, so requests queue");
        finding.headline = format!("{full}, and {}", finding.headline);
        let text = format!("raise the template's `{}` annotation", Label::MaxScale.key());
        finding.help.insert(0, Help { text, command: None });
        finding =
            finding.evidence([Evidence::field(&revision.metadata, "metadata.annotations", full)]);
    }
    finding
}
