use super::StatusScope;
use crate::knative::{Teardown, teardown};
use crate::rules::Code;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem, count};

pub const RULE: Rule = Rule {
    title: "a failed revision still has pods",
    detects: "A revision that never reached its initial scale has failed, and still has pods. The \
              finding says when they will go, and the evidence with them.",
    knative: "Such a revision has no metrics, so the autoscaler keeps its pods until the progress \
              deadline plus 30 s, even after a newer revision has replaced it. Every release is \
              affected.",
    fix: "Read the pods' logs before they go. To free them sooner, delete the revision once it is \
          replaced, or set a shorter `serving.knative.dev/progress-deadline`.",
    upstream: &[12691, 14656],

    ..Rule::STATUS
};

pub fn find(status: &StatusScope<'_>) -> Option<Problem> {
    let scope = &status.scope;
    status.fault()?;
    if scope.reached_initial_scale() != Some(false) || status.facts.ready_pods() > 0 {
        return None;
    }
    let mut live = scope.tree.pods.iter().filter(|pod| pod.is_live());
    let first = live.next()?;
    let when = match teardown(scope.tree)? {
        Teardown::At(time) if scope.now.is_some_and(|now| now < time) => {
            format!("until {}", time.clock())
        }
        Teardown::At(time) => format!("although the autoscaler was due to act at {}", time.clock()),
        Teardown::NotWhileWanted(time) => {
            format!("until {}, and longer if requests or `min-scale` ask for it", time.clock())
        }
        Teardown::Never => "for good, since the HPA has no activation timeout".into(),
    };
    let summary = format!(
        "failed {} keeps {} {when} (knative/serving#12691)",
        scope.subject(),
        count(1 + live.count(), "pod")
    );
    let finding =
        Problem::new(Code::FailedRevisionHoldsPods, "a failed revision still has pods", summary)
            .evidence([Evidence::field(
                &first.metadata,
                "status.phase",
                first.status.phase.as_str(),
            )])
            .note(
                "every release waits for the progress deadline plus 30 s; the pods' logs go with \
                 them",
            );
    let is_replaced =
        scope.service.revisions.first().is_some_and(|newest| newest.name != scope.tree.name);
    let finding = if is_replaced {
        finding.help_with(
            "to free them now, delete the revision",
            scope.kubectl().command("delete revision {}", &[scope.tree.name]),
        )
    } else {
        finding.help("save the logs that you need before then")
    };
    Some(finding.info())
}
