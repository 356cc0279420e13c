use super::FailedStep;
use crate::messages;
use crate::messages::model_store::Store;
use crate::model::{ConditionType, INITIALIZER};
use crate::rules::Code;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::signs::Symptom;

pub const RULE: Rule = Rule {
    title: "the model needs a download, and the pod has no storage initializer",
    detects: "The model server fails, its `storageUri` is one that is downloaded, and KServe's \
              webhook has not added `storage-initializer` to the pod. Claims, images and a \
              LocalModelCache need none.",
    knative: "A crash of the model server, which finds no `/mnt/models`.",
    fix: "Deploy to a namespace without the label `control-plane`, which KServe's own has. \
          Otherwise check KServe's pod webhook.",
    surfaces_on: &ConditionType::ContainerHealthy,
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Option<Problem> {
    let (scope, sign) = (step.scope, step.sign);
    let uri = scope
        .storage_uri()
        .filter(|it| Store::of(it).is_downloaded() && !scope.has_cached_model())?;
    let pod = sign.pod.filter(|pod| !pod.spec.containers.is_empty());
    let is_missing = match pod {
        // A user's own init container may do the job.
        Some(pod) => {
            pod.spec.init_containers.iter().all(|container| container.role().is_of_a_mesh())
        }
        None => step
            .known_error()
            .is_some_and(|row| row.meaning == messages::program::Error::NoModelFolder),
    };
    if !is_missing
        || sign.is_queue_proxy() && sign.symptom != Symptom::Unready
        || !matches!(
            sign.symptom,
            Symptom::Crash | Symptom::ExitZero | Symptom::ProbeKill | Symptom::Unready
        )
    {
        return None;
    }
    let absence = pod.map(|pod| {
        Evidence::field(
            &pod.metadata,
            "spec.initContainers",
            format!("there is no `{INITIALIZER}`"),
        )
    });
    let finding = step
        .finding(
            Code::StorageInitializerMissing,
            "its pod has no storage initializer, so /mnt/models is empty",
            format!("has a pod without `{INITIALIZER}`, so nothing downloads {uri}"),
        )
        .evidence(absence)
        .surface(
            step.exit_reason(),
            format!(
                "The pod has no storage initializer, so {uri} was not downloaded to /mnt/models"
            ),
        )
        .culprit(format!("KServe's webhook skips the pods in {}", scope.service.namespace))
        .help_with(
            "KServe's webhook skips a namespace with the label `control-plane`, such as its own; \
             if this one has it, deploy to another",
            scope
                .kubectl()
                .cluster()
                .command("get namespace {} --show-labels", &[scope.service.namespace]),
        )
        .help_with(
            "otherwise check that KServe's pod webhook is there, and delete the pod",
            scope.kubectl().cluster().command("get mutatingwebhookconfigurations", &[]),
        );
    Some(step.with_output(if pod.is_some() { finding } else { finding.likely() }))
}
