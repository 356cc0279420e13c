use super::StatusScope;
use crate::model::Status;
use crate::rules::Code;
use crate::rules::finding::Problem;
use crate::rules::finding::rule::Rule;
use crate::rules::signs::stored::is_generic;

pub const RULE: Rule = Rule {
    title: "Knative reports a failure without its cause",
    detects: "The Revision is False with an empty message, a bare `Container failed with:` or the \
              text of a deadline, and the dump shows the cause.",
    knative: "It reads neither init containers nor Events, and when the autoscaler gives up, \
              `Initial scale was never achieved` replaces what it had found. Every release is \
              affected; the proposed fix was closed unmerged.",
    fix: "Fix the cause. Capture Events with the dump, since they are all that is left of the pod.",
    upstream: &[15326],

    ..Rule::STATUS
};

pub fn find(status: &StatusScope<'_>) -> Option<Problem> {
    let (ready, evidence) = status
        .reported()
        .filter(|(ready, _)| ready.status == Status::False && is_generic(&ready.message))?;
    status.known_cause()?;
    let says = ready.message.trim();
    let says = if says.is_empty() { "an empty message".into() } else { format!("only `{says}`") };
    let summary =
        format!("Knative's status lacks the cause and has {says} (knative/serving#15326)");
    let finding = Problem::new(Code::StatusLostCause, "Knative's status lacks the cause", summary)
        .evidence([evidence])
        .note("every release loses it; there is no fix to upgrade to")
        .help("go by the cause above, and keep this dump: Events expire after an hour");
    Some(finding)
}
