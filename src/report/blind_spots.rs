//! Why a dump cannot tell how a service is.

use super::member::Member;
use crate::{
    graph::ServiceTree,
    model::{ConditionType, Kind, Loss},
};

/// Why the dump cannot tell how a service is, whatever the rules have found.
pub fn blind_spot(tree: &ServiceTree<'_>) -> Option<&'static str> {
    let has_status = tree.upper().any(|it| !it.status.conditions.is_empty())
        || tree.ingress.is_some_and(|it| !it.status.conditions.is_empty())
        || tree.revisions.iter().any(|it| {
            it.revision.is_some_and(|it| !it.status.conditions.is_empty())
                || it.deployment.is_some_and(|it| it.status != Default::default())
                || it.replica_sets.iter().any(|it| it.status != Default::default())
                || it.pods.iter().any(|it| it.status != Default::default())
        });
    let has_subject = tree.upper().next().is_some()
        || tree
            .revisions
            .iter()
            .flat_map(|it| it.metas())
            .any(|it| !matches!(it.kind, Kind::PodAutoscaler | Kind::ServerlessService));
    if tree.service.is_some_and(|it| it.metadata.is_deleting()) {
        Some("it is being deleted")
    } else if tree.metas().next().is_none() {
        Some("the dump has only its Events, which do not show whether it has recovered")
    } else if !has_status && tree.metas().all(|meta| meta.uid.is_empty()) {
        Some("this is a manifest with no status, not a dump from a cluster")
    } else if !has_subject
        && tree.ingress.is_none_or(|it| it.status.conditions.unmet(ConditionType::Ready).is_none())
    {
        Some("the dump has neither its Service nor its revisions or pods")
    } else {
        None
    }
}

/// Whether damage to the dump may have hidden a fault of a service that looks fine.
pub fn may_have_lost(tree: &ServiceTree<'_>, members: &[Member<'_>], losses: &[Loss]) -> bool {
    let is_proved =
        members.iter().filter(|it| it.share.matters).all(|it| it.verdict.ready_pods > 0);
    losses.iter().any(|loss| {
        loss.namespace.as_ref().is_none_or(|it| *it == tree.namespace)
            && !(is_proved && loss.kind == Some(Kind::Event))
    })
}
