//! Links Deployments, ReplicaSets and pods: those of Knative and of the platform, and all others if
//! the dump has no service.

use std::collections::BTreeMap;

use super::ServiceKind;
use super::deployment_name;
use super::link::{Home, Linker};
use super::names::{configuration_in, possible_stems, stem};
use crate::model::{
    Component, CoreService, Detail, Kind, Label, Labels, Layer, Meta, Object, Phase, revision_in,
};

impl<'a> Linker<'a> {
    pub(super) fn add_workloads(&mut self, mut workloads: Vec<&'a Object>) {
        workloads.retain(|object| !self.add_workload(object));
        self.explains_workloads = self.cluster.services.is_empty() && self.inference.is_empty();
        // Beside other workloads, the pod of a job that is done needs no explaining.
        let is_done = |object: &&Object| match object {
            Object::Pod(pod) => pod.status.phase == Phase::Succeeded,
            _ => false,
        };
        if !workloads.iter().all(is_done) {
            workloads.retain(|object| !is_done(object));
        }
        let shared = &self.cluster.shared;
        let gateways = self.cluster.services.iter().flat_map(|tree| {
            let layer = tree.ingress_class().and_then(Layer::of_class).unwrap_or(Layer::GatewayApi);
            let services = tree.gateway_addresses().filter_map(|address| shared.service(&address));
            services.map(move |service| (service.metadata.key(), (service, layer)))
        });
        self.gateways = gateways.collect::<BTreeMap<_, _>>().into_values().collect();
        workloads.iter().for_each(|object| self.add_other(object));
    }

    /// Adds a Deployment, ReplicaSet or pod of Knative's. Returns whether it was one.
    fn add_workload(&mut self, object: &'a Object) -> bool {
        let meta = object.meta();
        if meta.kind == Kind::Deployment {
            self.cluster.add_shared(object);
        }
        let named = meta.labels.get(Label::Revision).or(meta.controller_name(Kind::Revision));
        let at = match named {
            Some(name) => Some(self.revision_of(meta, name)),
            None => self
                .parents_revision(meta)
                .or_else(|| self.namesake(meta))
                .or_else(|| self.named_after(meta)),
        };
        let Some(at) = at else { return false };
        let tree = &self.revisions[at];
        let uid = meta.labels.get(Label::RevisionUid).unwrap_or_default();
        let belongs = match meta.kind {
            Kind::Deployment => {
                tree.deployment.is_none() || meta.name == *deployment_name(tree.name)
            }
            // The object must not be left over from an earlier Revision, or belong to another
            // owner's Deployment.
            _ if named.is_some() => {
                tree.revision.is_none_or(|object| object.metadata.may_have_uid(uid))
            }
            _ => tree.own_deployment().is_some() || tree.deployment.is_none(),
        };
        if belongs {
            self.place(object, Home::Revision(at));
        }
        true
    }

    fn parents_revision(&self, meta: &Meta) -> Option<usize> {
        [Kind::Deployment, Kind::DaemonSet, Kind::ReplicaSet].into_iter().find_map(
            |kind| match self.homes.get(&(kind, &meta.namespace, meta.controller_name(kind)?))? {
                (parent, Home::Revision(at)) if meta.is_controlled_by(parent) => Some(*at),
                _ => None,
            },
        )
    }

    /// The revision whose Deployment would have this Deployment's name.
    fn namesake(&self, meta: &Meta) -> Option<usize> {
        let at = *self.stems.get(meta.namespace.as_str())?.get(stem(&meta.name))?;
        let is_taken =
            meta.kind == Kind::Deployment && meta.name == *deployment_name(self.revisions[at].name);
        is_taken.then_some(at)
    }

    /// The revision that a row of a table is named after, since a table has no labels.
    fn named_after(&mut self, meta: &'a Meta) -> Option<usize> {
        if meta.shows(Detail::Labels) {
            return None;
        }
        let name = &*meta.name;
        self.by_stem(meta).or_else(|| {
            let revision = name.strip_suffix("-deployment").or(revision_in(name))?;
            let service = self.service(&meta.namespace, configuration_in(revision)?);
            Some(self.revision(service, revision))
        })
    }

    /// The revision or workload after whose Deployment a pod or a ReplicaSet is named.
    fn by_stem(&self, meta: &Meta) -> Option<usize> {
        if meta.kind == Kind::Deployment {
            return None;
        }
        let stems = self.stems.get(&*meta.namespace)?;
        possible_stems(&meta.name).find_map(|stem| stems.get(stem).copied())
    }

    /// Adds a workload that is not Knative's.
    fn add_other(&mut self, object: &'a Object) {
        let meta = object.meta();
        if let Some(at) = self.llm_workload(meta) {
            return self.place(object, Home::Revision(at));
        }
        let (known, labels) = match object {
            Object::Deployment(deployment) | Object::DaemonSet(deployment) => {
                (deployment.component(), &deployment.spec.template.metadata.labels)
            }
            _ => (Component::of(meta, &Labels::default()), &meta.labels),
        };
        let selects = |service: &CoreService| {
            service.metadata.namespace == meta.namespace && service.spec.selector.selects(labels)
        };
        let gateway = self.gateways.iter().find(|(service, _)| selects(service));
        let component = known.or(gateway.map(|(_, layer)| Component::Gateway(*layer)));
        // A dump of the platform seldom has its ReplicaSets.
        let is_generated =
            !meta.shows(Detail::EveryField) || (component.is_some() && meta.controller().is_some());
        let by_name = || if is_generated { self.by_stem(meta) } else { None };
        let is_free = !self.service_index.contains_key(&(&meta.namespace, &meta.name));
        let is_kserves = || self.membership(&meta.namespace, &meta.name, Some(meta)).is_some();
        let at = match self.parents_revision(meta).or_else(by_name) {
            Some(at) => at,
            None if self.explains_workloads
                || (is_free && (component.is_some() || is_kserves())) =>
            {
                self.plain_workload(&meta.namespace, &meta.name, component)
            }
            None => return,
        };
        self.place(object, Home::Revision(at));
    }

    /// The workload of an LLMInferenceService that an object is or belongs to. The pods of a
    /// LeaderWorkerSet have no Deployment, and are grouped by their owner.
    fn llm_workload(&mut self, meta: &'a Meta) -> Option<usize> {
        let name = meta.controller_name(Kind::LlmInferenceService).or(meta.llm_service())?;
        let (_, Home::Service(service)) =
            *self.homes.get(&(Kind::LlmInferenceService, &meta.namespace, name))?
        else {
            return None;
        };
        if meta.kind == Kind::Deployment {
            return Some(self.revision(service, &meta.name));
        }
        let of_deployment = self.parents_revision(meta).or_else(|| self.by_stem(meta));
        Some(of_deployment.unwrap_or_else(|| {
            let group = meta.controller().map_or(&meta.name, |owner| &owner.name);
            self.revision(service, group)
        }))
    }

    pub fn plain_workload(
        &mut self,
        namespace: &'a str,
        name: &'a str,
        component: Option<Component>,
    ) -> usize {
        let service = self.service(namespace, name);
        let tree = &mut self.cluster.services[service];
        if tree.llm_service().is_none() {
            tree.kind = component.map_or(ServiceKind::Workload, ServiceKind::Platform);
        }
        self.revision(service, name)
    }
}
