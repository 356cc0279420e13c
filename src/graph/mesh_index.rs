//! Finds a mesh's objects by the pods or the host that they are for.

use foldhash::HashMap;

use crate::model::{AllLabels, MeshObject};

/// The objects of each namespace, by what a pod or a host must have for them to apply.
#[derive(Debug, Default)]
pub struct MeshIndex<'a>(HashMap<(&'a str, Filed<'a>), Vec<&'a MeshObject>>);

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Filed<'a> {
    AnyPod,
    /// The first label of a selector.
    Label((&'a str, &'a str)),
    AnyService,
    /// The name of the Service in a DestinationRule's host.
    Service(&'a str),
}

impl<'a> MeshIndex<'a> {
    pub(super) fn add(&mut self, object: &'a MeshObject) {
        let host = &*object.spec.host;
        let filed = match object.pod_selector().and_then(|selector| selector.0.first()) {
            _ if host.starts_with('*') => Filed::AnyService,
            _ if !host.is_empty() => Filed::Service(host.split('.').next().unwrap_or(host)),
            Some((key, value)) => Filed::Label((key, value)),
            None => Filed::AnyPod,
        };
        if !object.is_dry_run() {
            self.0.entry((&object.metadata.namespace, filed)).or_default().push(object);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn filed(&self, namespace: &str, filed: Filed<'_>) -> Vec<&'a MeshObject> {
        self.0.get(&(namespace, filed)).cloned().unwrap_or_default()
    }

    pub(super) fn selecting(
        &self,
        namespace: &str,
        labels: Option<&AllLabels>,
    ) -> Vec<&'a MeshObject> {
        let pairs = labels.into_iter().flat_map(AllLabels::pairs).map(Filed::Label);
        let filed = pairs.chain([Filed::AnyPod]).flat_map(|it| self.filed(namespace, it));
        filed.filter(|object| selects(object, labels)).collect()
    }
}

pub(super) fn selects(object: &MeshObject, labels: Option<&AllLabels>) -> bool {
    object.pod_selector().is_none_or(|selector| labels.is_some_and(|it| selector.selects(it)))
}
