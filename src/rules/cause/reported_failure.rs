use super::FailedStep;
use crate::messages;
use crate::model::{ConditionType, Reason};
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Help, Problem, labelled};
use crate::rules::scope::{ServiceScope, Stated};

pub const RULE: Rule = Rule {
    title: "Knative reports a failure that no other rule knows",
    detects: "A condition is False with a reason and a message that kdiag has no rule for, or \
              that only points at an object that is not in the dump. The message is passed on.",
    knative: "The same message.",
    fix: "Run `kdiag why NAME`, which reads the objects and the logs below the one that \
         has the message.",
    is_vague: true,
    ..Rule::CAUSE
};

fn finding(scope: &ServiceScope<'_>, subject: &str, reason: &Reason, message: &str) -> Problem {
    let headline = match reason {
        Reason::Unset | Reason::RevisionMissing | Reason::RevisionFailed => {
            "Knative reports a failure".into()
        }
        reason => format!("Knative reports {reason}"),
    };
    let finding = Problem::new(
        Code::ReportedFailure,
        headline,
        format!("Knative reports that {subject} has failed"),
    )
    .surface(
        reason.clone(),
        if message.is_empty() { labelled("Failed", reason.as_str()) } else { message.into() },
    );
    if message.is_empty() {
        finding.help_with("the warnings around it may say why", scope.kubectl().warnings())
    } else {
        scope.with_unknown_message(finding)
    }
}

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    if step.sign.reason == Reason::Unavailable {
        return step
            .finding(
                Code::ReportedFailure,
                "some of its pods are not ready, and the dump lacks them",
                "has pods that are not ready, and the dump lacks them",
            )
            .surface(Reason::Unavailable, "Some pods are not ready")
            .help_with("capture them too", step.command("get pods,events -o yaml", &[]));
    }
    let reason = step.reason_or(Reason::RevisionFailed);
    let (scope, message) = (step.scope, step.sign.message);
    let mut finding = finding(scope, &scope.subject(), &reason, message);
    if message.is_empty() && scope.service.is_knative() {
        finding.headline =
            format!("{} has failed, and the input does not show why", scope.subject());
        let command = step.command("describe revision {}", &[scope.tree.name]);
        finding.help.insert(0, Help { text: "the Revision has the message".into(), command });
    }
    finding.evidence(step.sign.evidence.clone())
}

pub fn of_service(scope: &ServiceScope<'_>, (meta, condition): Stated<'_>) -> Problem {
    let finding = finding(scope, scope.service.name, &condition.reason, &condition.message);
    Problem { link: Link::Route, ..finding }.evidence([Evidence::condition(meta, condition)])
}

/// A Service that waits for ever for its Route, which has merged two equal traffic entries.
pub fn of_repeated_targets(scope: &ServiceScope<'_>) -> Option<Problem> {
    let ksvc = scope.service.service?;
    let waiting = ksvc
        .status
        .conditions
        .unmet(ConditionType::RoutesReady)
        .filter(|condition| condition.reason == Reason::TrafficNotMigrated)?;
    let targets: std::collections::BTreeSet<_> =
        ksvc.spec.traffic.iter().map(|target| (&target.revision_name, &target.tag)).collect();
    let headline = "two entries of `spec.traffic` are the same, so Knative never calls it ready";
    (targets.len() < ksvc.spec.traffic.len()).then(|| {
        Problem::new(
            Code::ReportedFailure,
            headline,
            format!(
                "{} waits for its Route, which has merged two equal traffic entries",
                scope.service.name
            ),
        )
        .evidence([Evidence::condition(&ksvc.metadata, waiting)])
        .surface(
            Reason::TrafficNotMigrated,
            "Two entries of spec.traffic name the same revision and tag",
        )
        .help_with(
            "merge them into one",
            scope.kubectl().command("edit ksvc {}", &[scope.service.name]),
        )
    })
}

/// Quotes the lines of the input's prose that report an error which no table knows.
pub fn of_error_lines(scope: &ServiceScope<'_>) -> Option<Problem> {
    let mut lines = scope.service.error_lines.clone();
    lines.sort_by_key(|line| std::cmp::Reverse(line.metadata.origin.line));
    let last = &lines.first()?.text;
    let gist = messages::log_tail::error_line(last).unwrap_or_else(|| last.to_string());
    let summary =
        format!("beside {}, the input has an error that kdiag does not know", scope.service.name);
    let finding =
        Problem::new(Code::ReportedFailure, format!("the input reports: {gist}"), summary);
    let finding = finding.evidence(lines.into_iter().map(Evidence::log_entry)).likely();
    Some(scope.with_unknown_message(
        finding.note("if the service's program has printed it, that is the likely cause"),
    ))
}
