use super::{StatusScope, state, state_of};
use crate::model::{ConditionType, Status};
use crate::rules::Code;
use crate::rules::finding::Problem;
use crate::rules::finding::rule::Rule;

pub const RULE: Rule = Rule {
    title: "Knative has not looked at a revision since it changed",
    detects: "One pass of Knative's own rules over the dump gives the Revision another `Ready` \
              than it reports.",
    knative: "The controller watches the Deployment and the PodAutoscaler, not pods, and sets no \
              timer. A pod can crash for minutes before anything makes it look. Every release is \
              affected. A dump is not an atomic snapshot, so this also shows for a change in the \
              second of the capture.",
    fix: "Trust the replayed status. Any change to the Revision, such as a new annotation, makes \
          Knative look.",
    upstream: &[12691],

    ..Rule::STATUS
};

pub fn find(status: &StatusScope<'_>) -> Option<Problem> {
    let (reported, evidence) = status.reported()?;
    let replayed = status.replay.filter(|it| it.complete || status.fault().is_some())?;
    let ready = replayed.conditions.get(ConditionType::Ready)?;
    // A pass that ends early has made only some of its marks, and of those only False is final.
    let is_final =
        replayed.complete || (ready.status == Status::False && reported.status != Status::False);
    let differs = ready.status != reported.status
        || (ready.status == Status::False && ready.reason != reported.reason);
    if !is_final || !differs {
        return None;
    }
    let scope = &status.scope;
    let summary = format!(
        "Knative has not looked at {} since it changed: it says {}, and its own rules give {}",
        scope.subject(),
        state(reported.status, &reported.reason),
        state_of(ready),
    );
    let nudge = scope
        .kubectl()
        .command("annotate --overwrite revision {} refreshed=\"$(date +%s)\"", &[scope.tree.name]);
    let finding =
        Problem::new(Code::StatusNotRefreshed, "Knative's status is out of date", summary)
            .evidence([evidence])
            .note(
                "no release watches pods (knative/serving#12691); the status moves when the \
                 Deployment or the autoscaler does",
            )
            .help_with("to make it look now, touch the Revision", nudge);
    Some(finding)
}
