//! Whether Knative has finished routing to a service's current generation.

use crate::graph::InferenceTree;
use crate::graph::ServiceTree;
use crate::model::{ConditionType, Detail, Status};
use crate::model::{Label, Transition};

/// What is still to come, if anything. A service can be healthy on its old revision meanwhile.
pub fn pending(tree: &ServiceTree<'_>) -> Option<String> {
    let Some(ksvc) = tree.service else {
        let deployment =
            tree.revisions.iter().find_map(|it| it.deployment).filter(|_| tree.is_plain_workload);
        return match deployment {
            Some(it) if it.is_rolled_out() => None,
            Some(_) => Some("its Deployment is still rolling out".into()),
            None if tree.lone_domain().is_some() => None,
            None => Some("the input lacks the Service itself".into()),
        };
    };
    let (status, latest) = (&ksvc.status, &ksvc.status.latest_created_revision_name);
    if !ksvc.metadata.shows(Detail::EveryField) {
        Some("text does not show its generation; pipe in YAML or JSON".into())
    } else if status.observed_generation != ksvc.metadata.generation {
        Some(format!("Knative has not seen generation {} yet", ksvc.metadata.generation))
    } else if !status.conditions.is(ConditionType::Ready, Status::True)
        || status.latest_ready_revision_name != *latest
    {
        Some(format!("Knative has not routed to {latest} yet"))
    } else if status.traffic.iter().all(|it| it.revision_name != *latest) {
        Some(format!("`spec.traffic` is pinned, and gives {latest} neither a share nor a tag"))
    } else {
        None
    }
}

/// KServe records no generation of its own, so this goes by what it has passed on.
pub fn of_inference_service(parent: &InferenceTree<'_>) -> Option<String> {
    let object = parent.object;
    let predictor = parent.parts.first();
    let passed_on = predictor.and_then(|tree| {
        let of_ksvc = tree.service.map(|it| &it.spec.template.metadata.annotations);
        of_ksvc
            .or(tree.revisions.first()?.deployment.map(|it| &it.metadata.annotations))?
            .get(Label::StorageUri)
    });
    let asked = object.model().and_then(|it| it.storage_uri.filled());
    if object.is_model_mesh() {
        (object.status.model_status.transition_status != Transition::UpToDate)
            .then(|| "ModelMesh has not loaded the model yet".into())
    } else if predictor.is_none_or(|it| it.has_stand_in() || it.metas().next().is_none()) {
        Some("the input lacks its predictor; get `isvc,all`".into())
    } else {
        asked
            .zip(passed_on)
            .filter(|(asked, passed_on)| asked != passed_on)
            .map(|_| "KServe has not passed the new `storageUri` on yet".into())
    }
}
