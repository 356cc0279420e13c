//! Links an InferenceService with its components.

use foldhash::HashMap;

use super::link::{Linker, revisions_named_by};
use super::{Membership, RevisionTree, ServiceKind, ServiceTree};
use crate::model::{Detail, InferenceService, Kind, Label, Meta, Part};

/// The InferenceService and the component that `NAME-predictor` and its children are named after.
pub(super) fn named_after(name: &str) -> impl Iterator<Item = (&str, Part)> {
    Part::ALL.into_iter().filter_map(move |part| {
        let (head, rest) = name.rsplit_once(part.name())?;
        (rest.is_empty() || rest.starts_with('-')).then_some((head.strip_suffix('-')?, part))
    })
}

impl<'a> Linker<'a> {
    fn inference_service(&self, namespace: &str, name: &str) -> Option<&'a InferenceService> {
        match self.homes.get(&(Kind::InferenceService, namespace, name))? {
            (_, super::link::Home::Inference(at)) => Some(self.inference[*at].object),
            _ => None,
        }
    }

    /// Goes by labels and owners, and by the name where the form has none of those.
    pub(super) fn membership(
        &self,
        namespace: &str,
        name: &'a str,
        meta: Option<&'a Meta>,
    ) -> Option<Membership<'a>> {
        let told = meta.and_then(|meta| {
            meta.labels
                .get(Label::InferenceService)
                .or(meta.controller_name(Kind::InferenceService))
        });
        let (parent, part) = match told {
            Some(parent) => {
                let labelled = Part::ALL.into_iter().find(|part| {
                    meta.and_then(|meta| meta.labels.get(Label::Part)) == Some(part.name())
                });
                (
                    parent,
                    labelled
                        .or(named_after(name).last().map(|(_, part)| part))
                        .unwrap_or(Part::Predictor),
                )
            }
            None if meta.is_some_and(|meta| meta.shows(Detail::Labels)) => return None,
            None => named_after(name)
                .find(|(parent, _)| self.inference_service(namespace, parent).is_some())?,
        };
        let object = self.inference_service(namespace, parent);
        let canary = object.and_then(|object| object.canary_index(name));
        Some(Membership { name: parent, part, canary, object })
    }

    /// Marks the components, and adds a tree for each InferenceService.
    pub(super) fn add_inference_services(&mut self) {
        let mut parts = HashMap::<_, Vec<_>>::default();
        for at in 0..self.cluster.services.len() {
            let tree = &self.cluster.services[at];
            let meta = tree
                .metas()
                .find(|meta| meta.labels.has(Label::InferenceService))
                .or(tree.metas().next());
            let Some(membership) = self.membership(tree.namespace, tree.name, meta) else {
                continue;
            };
            let tree = &mut self.cluster.services[at];
            tree.part_of = Some(membership);
            parts.entry((tree.namespace, membership.name)).or_default().push(tree.clone());
        }
        for mut parent in std::mem::take(&mut self.inference) {
            let Meta { namespace, name, .. } = &parent.object.metadata;
            parent.parts = completed(
                parent.object,
                parts.remove(&(&**namespace, &**name)).unwrap_or_default(),
            );
            let revisions = parent.parts.iter().flat_map(|tree| tree.revisions.clone()).collect();
            let kind = ServiceKind::InferenceService(Box::new(parent));
            self.cluster.services.push(ServiceTree {
                namespace,
                name,
                revisions,
                kind,
                ..ServiceTree::default()
            });
        }
    }
}

/// Returns the components of an InferenceService. What the dump lacks of one is filled in from the
/// InferenceService's status.
fn completed<'a>(
    object: &'a InferenceService,
    mut parts: Vec<ServiceTree<'a>>,
) -> Vec<ServiceTree<'a>> {
    for part in Part::ALL {
        let status = object.status_of(part);
        // Without Knative, KServe has nothing to repeat but whether it is ready.
        let is_knatives = status
            .status
            .conditions
            .iter()
            .any(|condition| condition.type_ != crate::model::ConditionType::Ready);
        let is_own =
            |tree: &ServiceTree<'_>| tree.part_of.is_some_and(|membership| membership.part == part);
        if !parts.iter().any(is_own) && !status.status.conditions.is_empty() {
            let (namespace, name) = (&*object.metadata.namespace, object.component_name(part));
            let only = (!is_knatives).then(|| RevisionTree { name, ..RevisionTree::default() });
            parts.push(ServiceTree {
                namespace,
                name,
                kind: if is_knatives { ServiceKind::Ksvc } else { ServiceKind::Workload },
                part_of: Some(Membership {
                    name: &object.metadata.name,
                    part,
                    canary: None,
                    object: Some(object),
                }),
                revisions: only.into_iter().collect(),
                ..ServiceTree::default()
            });
        }
        let lacks_top = |tree: &&mut ServiceTree<'_>| {
            is_knatives && is_own(tree) && tree.is_knative() && tree.upper().next().is_none()
        };
        if let Some(tree) = parts.iter_mut().find(lacks_top) {
            tree.service = Some(status);
            let mut known: foldhash::HashSet<_> =
                tree.revisions.iter().map(|revision| revision.name).collect();
            let named = revisions_named_by(status).filter(|name| known.insert(name));
            tree.revisions
                .extend(named.map(|name| RevisionTree { name, ..RevisionTree::default() }));
            tree.sort_revisions();
        }
    }
    parts.sort_by_key(|tree| {
        (tree.part_of.map(|membership| (membership.part, membership.canary)), tree.name)
    });
    parts
}
