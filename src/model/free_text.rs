//! The fields that hold whatever a program, a controller or a user wrote, and not a name.

use super::{Label, Object, Pod, PodSpec, Probe, Terminated, Text};

impl Object {
    /// Calls `visit` with each message and each address that is not empty.
    pub fn visit_free_text(&mut self, visit: &mut impl FnMut(&mut Text)) {
        let visit = &mut |text: &mut Text| {
            if !text.is_empty() {
                visit(text);
            }
        };
        self.meta_mut().annotations.get_mut(Label::StorageUri).map(&mut *visit);
        let conditions = self.conditions_mut().into_iter().flat_map(|conditions| &mut conditions.0);
        conditions.for_each(|condition| visit(&mut condition.message));
        match self {
            Self::Service(it) | Self::Configuration(it) | Self::Route(it) => {
                it.spec.template.metadata.annotations.get_mut(Label::StorageUri).map(&mut *visit);
                it.spec.template.spec.addresses().for_each(visit);
            }
            Self::Deployment(deployment) | Self::DaemonSet(deployment) => {
                deployment.spec.template.spec.addresses().for_each(visit)
            }
            Self::Revision(object) => object.spec.addresses().for_each(visit),
            Self::Event(event) => visit(&mut event.message),
            Self::LogEntry(log_entry) => visit(&mut log_entry.text),
            Self::Requests(requests) => {
                visit(&mut requests.not_sent);
                requests.latest.iter_mut().for_each(|request| visit(&mut request.said))
            }
            Self::Log(log) => visit(&mut log.tail),
            Self::InferenceService(object) => object.free_text().for_each(visit),
            Self::Pod(pod) => {
                pod.ends_mut().for_each(|end| visit(&mut end.message));
                pod.waiting_messages().for_each(&mut *visit);
                pod.spec.addresses().chain([&mut pod.status.message]).for_each(visit);
            }
            Self::DomainMapping(_)
            | Self::Ingress(_)
            | Self::Certificate(_)
            | Self::PodAutoscaler(_)
            | Self::ServerlessService(_)
            | Self::HorizontalPodAutoscaler(_)
            | Self::ReplicaSet(_)
            | Self::Definition(_)
            | Self::Node(_)
            | Self::LlmInferenceService(_)
            | Self::InferenceGraph(_)
            | Self::ConfigMap(_)
            | Self::ServiceAccount(_)
            | Self::Secret(_)
            | Self::Claim(_)
            | Self::Namespace(_)
            | Self::CoreService(_)
            | Self::NetworkPolicy(_)
            | Self::ResourceQuota(_)
            | Self::LimitRange(_)
            | Self::MutatingWebhooks(_)
            | Self::ValidatingWebhooks(_)
            | Self::VirtualService(_)
            | Self::IstioGateway(_)
            | Self::CoreIngress(_)
            | Self::HttpRoute(_)
            | Self::IngressClass(_)
            | Self::AuthorizationPolicy(_)
            | Self::PeerAuthentication(_)
            | Self::DestinationRule(_)
            | Self::Sidecar(_)
            | Self::EnvoyFilter(_)
            | Self::Capture(_) => {}
        }
    }
}

impl Pod {
    fn states_mut(&mut self) -> impl Iterator<Item = &mut super::ContainerState> {
        let all = self
            .status
            .init_container_statuses
            .iter_mut()
            .chain(&mut self.status.container_statuses);
        all.flat_map(|status| [&mut status.state, &mut status.last_state])
    }

    pub fn ends_mut(&mut self) -> impl Iterator<Item = &mut Terminated> {
        self.states_mut().filter_map(|it| it.terminated.as_deref_mut())
    }

    fn waiting_messages(&mut self) -> impl Iterator<Item = &mut Text> {
        self.states_mut().filter_map(|it| Some(&mut it.waiting.as_mut()?.message))
    }
}

impl PodSpec {
    /// The images, and the paths of the probes.
    fn addresses(&mut self) -> impl Iterator<Item = &mut Text> {
        self.containers.iter_mut().chain(&mut self.init_containers).flat_map(|container| {
            let own = [
                &mut container.readiness_probe,
                &mut container.liveness_probe,
                &mut container.startup_probe,
            ];
            let probes =
                own.into_iter().filter_map(|it| it.as_deref_mut()).chain(&mut container.env.probes);
            let paths =
                probes.filter_map(|probe: &mut Probe| Some(&mut probe.http_get.as_mut()?.path));
            paths.chain([&mut container.image])
        })
    }
}
