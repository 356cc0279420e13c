//! What the program itself logs about its failed requests.

use crate::messages::log_tail::{Complaint, complaint};
use crate::model::{Kind, Label, Log, LogName, Meta, ObjectRef};
use crate::rules::Code;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::requests::proxy_log::ProxyLog;
use crate::rules::requests::suspect::running_logs;

/// Quotes each revision that logs an error. `what` says what the requests got.
pub fn explain(proxies: &ProxyLog<'_, '_>, what: &str, status: Option<u32>) -> Problem {
    let scope = proxies.scope;
    let mut complaints: Vec<_> =
        proxies.routed.iter().filter_map(|revision| of_revision(revision)).collect();
    let is_sure = complaints.iter().any(|(.., complaint)| complaint.is_error);
    complaints.retain(|(.., complaint)| complaint.is_error == is_sure);
    let selector = match proxies.routed[..] {
        [only] if scope.service.is_knative() && scope.service.revisions.len() > 1 => {
            format!("{}={}", Label::Revision.key(), only.name())
        }
        _ => format!("{}={}", Label::Service.key(), scope.service.name),
    };
    let logs = scope.kubectl().command("logs -l {} --all-containers", &[&selector]);
    let summary = format!("requests for {} fail", scope.service.name);
    if matches!(status, Some(..500)) {
        let finding = Problem::new(Code::RequestsFailing, what, summary);
        let finding = finding.help("check that the program serves this path and this method");
        return match status {
            Some(404) => finding.help(
                "check the `Host` header, since a gateway on the way \
                answers so for a host that it does not know",
            ),
            _ => finding,
        };
    }
    let Some((revision, _, Complaint { gist, .. })) = complaints.first() else {
        let finding = Problem::new(Code::RequestsFailing, what, summary);
        return finding.help_with("look for the reason in the program's log", logs);
    };
    let is_one_of_several = complaints.len() == 1 && proxies.routed.len() > 1;
    let who = if is_one_of_several { revision.name() } else { "the program" };
    let evidence = complaints.iter().map(|(_, log, complaint)| Evidence {
        object: ObjectRef::Log(LogName::of(&log.container)),
        about: log.pod.filled().map(|pod| ObjectRef::Object(Kind::Pod, pod.into())),
        ..Evidence::field(
            &Meta { origin: log.origin.clone(), ..Meta::default() },
            "log",
            &complaint.gist,
        )
    });
    let summary = format!("{summary}, and {who} logs an error");
    Problem::new(Code::RequestsFailing, format!("{what}: {who} logs: {gist}"), summary)
        .evidence(evidence)
        .help_with("fix what the program's log names", logs)
}

fn of_revision<'f, 'a>(
    revision: &'f RevisionFacts<'a>,
) -> Option<(&'f RevisionFacts<'a>, &'a Log, Complaint<'a>)> {
    let complaints = running_logs(revision).filter_map(|log| Some((log, complaint(&log.tail)?)));
    let (log, complaint) = complaints.max_by_key(|(_, complaint)| complaint.is_error)?;
    Some((revision, log, complaint))
}
