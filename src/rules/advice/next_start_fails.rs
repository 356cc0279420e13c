use crate::rules::Verdict;
use crate::rules::prelude::*;
use crate::rules::signs::needs;

pub const RULE: Rule = Rule {
    title: "its pods run, and a new one could not start",
    detects: "A ConfigMap or the service account that the revision names is gone. The dump lists \
              all of a namespace's ConfigMaps if it has `kube-root-ca.crt`, and all its accounts \
              if it has `default`.",
    knative: "`Ready=True`, also after the next pod has failed.",
    fix: "Create the object again before the service scales up, or wakes from zero.",
    ..Rule::ADVICE
};

pub fn find(scope: &RevisionScope<'_>, verdict: &Verdict) -> Option<Finding> {
    let (need, evidence) =
        needs::first_absent(scope).filter(|_| verdict.ready_pods > 0 && verdict.fault.is_none())?;
    let object = format!("the {} `{}`", need.kind.name(), need.name);
    let summary = format!("{} serves, but no new pod can start: {object} is gone", scope.subject());
    let finding = Finding::new(
        Code::NextStartFails,
        format!("{object} that its next pod needs is gone"),
        summary,
    )
    .evidence([evidence])
    .help(format!("create {object} again before the service scales up, or wakes from zero"));
    Some(finding)
}
