//! Pod and container specs. Commands, arguments and the values of users' variables are not kept.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    AllLabels, ContainerRole, Env, Hidden, Kind, Labels, Probe, Reference, Text, ValueSource,
};

record! {
    Template {
        metadata: TemplateMeta,
        spec: PodSpec,
    }
}

record! {
    TemplateMeta {
        name: Text,
        labels: AllLabels,
        annotations: Labels,
    }
}

record! {
    /// The spec of a pod, or of a Revision, which adds its concurrency and its timeouts.
    PodSpec {
        containers: Box<[Container]>,
        init_containers: Box<[Container]>,
        volumes: Box<[Volume]>,
        service_account_name: Text,
        image_pull_secrets: Box<[Reference]>,
        security_context: SecurityContext,
        node_name: Text,
        node_selector: Pairs,
        affinity: Option<Box<Affinity>>,
        tolerations: Hidden,
        runtime_class_name: Text,
        scheduling_gates: Box<[Reference]>,
        readiness_gates: Box<[ReadinessGate]>,
        container_concurrency: u32,
        timeout_seconds: u32,
        response_start_timeout_seconds: u32,
        idle_timeout_seconds: u32,
    }
}

/// How much of a pod spec is kept. That depends on the kind that has it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// What explains a pod's state.
    Least,
    /// Also the objects that a new pod needs.
    Needs,
    /// Also what tells one revision from the next.
    Settings,
}

const SECRETS_STORE_DRIVER: &str = "secrets-store.csi.k8s.io";

/// An object in the pod's namespace that the pod cannot start without.
#[derive(Clone, Copy)]
pub struct PodNeed<'a> {
    pub kind: Kind,
    pub name: &'a str,
    /// None for the service account.
    pub reference: Option<&'a Reference>,
    /// The container that reads variables from it. None if the whole pod needs it.
    pub container: Option<&'a Container>,
}

impl PodSpec {
    pub fn all_containers(&self) -> impl Iterator<Item = &Container> + Clone {
        self.containers.iter().chain(&self.init_containers)
    }

    pub fn container(&self, name: &str) -> Option<&Container> {
        self.all_containers().find(|container| container.name == name)
    }

    pub fn has_mesh_proxy(&self) -> bool {
        self.all_containers().any(|container| container.role() == ContainerRole::MeshProxy)
    }

    /// The container that takes requests: the first with a port, else the first.
    pub fn serving_container(&self) -> Option<&Container> {
        let mut own = self.containers.iter().filter(|container| !container.role().is_queue_proxy());
        own.clone().find(|container| !container.ports.is_empty()).or(own.next())
    }

    /// The objects without which its pod does not start, in the order in which a start needs them.
    pub fn needs(&self) -> impl Iterator<Item = PodNeed<'_>> {
        let claims =
            self.volumes.iter().map(|volume| (Kind::Claim, &volume.persistent_volume_claim));
        let mounted = self.volumes.iter().flat_map(|volume| {
            let projected = volume.projected.sources.iter().flat_map(ValueSource::references);
            projected.chain([(Kind::ConfigMap, &volume.config_map), (Kind::Secret, &volume.secret)])
        });
        let read = self.all_containers().flat_map(|container| {
            let keys = container
                .env
                .variables
                .iter()
                .filter_map(|variable| variable.value_from.as_deref());
            let sources = keys.chain(&container.env_from).flat_map(ValueSource::references);
            sources.map(move |source| (source, Some(container)))
        });
        let referenced = claims.chain(mounted).map(|source| (source, None)).chain(read);
        let referenced = referenced.filter_map(|((kind, reference), container)| {
            let reference = reference.as_ref().filter(|reference| !reference.optional)?;
            let name = reference.name.filled()?;
            Some(PodNeed { kind, name, reference: Some(reference), container })
        });
        let account = self.service_account_name.filled().map(|name| PodNeed {
            kind: Kind::ServiceAccount,
            name,
            reference: None,
            container: None,
        });
        // This driver makes its Secrets when a pod mounts the volume, and deletes them with the
        // last pod. The pod does not say which Secrets those are.
        let driver_makes_secrets =
            self.volumes.iter().any(|volume| volume.csi.driver == SECRETS_STORE_DRIVER);
        let needs = account.into_iter().chain(referenced);
        needs.filter(move |need| need.kind != Kind::Secret || !driver_makes_secrets)
    }

    /// The values that are kept only as digests.
    pub fn hidden_mut(&mut self) -> impl Iterator<Item = &mut Hidden> {
        let of_containers =
            self.containers.iter_mut().chain(&mut self.init_containers).flat_map(|container| {
                let probes = [
                    &mut container.readiness_probe,
                    &mut container.liveness_probe,
                    &mut container.startup_probe,
                ];
                let commands = probes.into_iter().flatten().map(|probe| &mut probe.exec);
                let values = container.env.variables.iter_mut().map(|variable| &mut variable.value);
                commands.chain(values).chain([&mut container.command, &mut container.args])
            });
        let affinities =
            self.affinity.iter_mut().flat_map(|it| [&mut it.node_affinity, &mut it.pod_affinity]);
        of_containers.chain([&mut self.tolerations]).chain(affinities)
    }

    pub fn trim(&mut self, keep: Keep) {
        for it in self.containers.iter_mut().chain(&mut self.init_containers) {
            it.env.trim(it.role().is_queue_proxy(), |variable| match keep {
                Keep::Least => false,
                Keep::Needs => {
                    variable.value_from.as_deref().is_some_and(|it| *it != ValueSource::default())
                }
                Keep::Settings => true,
            });
            if keep != Keep::Settings {
                (it.command, it.args, it.volume_mounts) = Default::default();
            }
            if keep == Keep::Least {
                it.env_from = Default::default();
            }
        }
        if keep == Keep::Least {
            (self.volumes, self.tolerations) = Default::default();
        }
    }
}

record! {
    /// A field of which only the presence matters.
    Present {}
}

record! {
    ReadinessGate {
        condition_type: Text,
    }
}

record! {
    Affinity {
        node_affinity: Hidden,
        pod_affinity: Hidden,
        pod_anti_affinity: Option<Present>,
    }
}

record! {
    Volume {
        name: Text,
        config_map: Option<Reference>,
        secret: Option<Reference>,
        persistent_volume_claim: Option<Reference>,
        projected: Projection,
        csi: CsiVolume,
        empty_dir: Option<EmptyDir>,
    }
}

record! {
    CsiVolume {
        driver: Text,
    }
}

record! {
    Projection {
        sources: Box<[ValueSource]>,
    }
}

record! {
    EmptyDir {
        size_limit: Text,
    }
}

record! {
    Container {
        name: Text,
        image: Text,
        image_pull_policy: Policy,
        command: Hidden,
        args: Hidden,
        ports: Box<[Port]>,
        env: Env,
        env_from: Box<[ValueSource]>,
        volume_mounts: Box<[Mount]>,
        resources: Resources,
        readiness_probe: Option<Box<Probe>>,
        liveness_probe: Option<Box<Probe>>,
        startup_probe: Option<Box<Probe>>,
        security_context: SecurityContext,
        restart_policy: Policy,
    }
}

impl Container {
    pub fn role(&self) -> ContainerRole {
        ContainerRole::of(&self.name)
    }

    /// True for the sidecar of a mesh, and for what Contour runs beside Envoy.
    pub fn is_helper(&self) -> bool {
        matches!(self.role(), ContainerRole::MeshProxy | ContainerRole::ShutdownManager)
    }

    /// For an init container, whether it keeps running beside the others.
    pub fn is_native_sidecar(&self) -> bool {
        self.restart_policy == Policy::Always
    }
}

open_enum! {
    /// When to pull an image, or to restart a container.
    Policy { Always }
}

record! {
    Port {
        name: Text,
        container_port: u32,
    }
}

record! {
    Mount {
        name: Text,
        mount_path: Text,
    }
}

record! {
    Resources {
        limits: Pairs,
        requests: Pairs,
    }
}

/// A small mapping, sorted by key.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(from = "BTreeMap<Text, Text>", into = "BTreeMap<Text, Text>")]
pub struct Pairs(pub Box<[(Text, Text)]>);

impl Pairs {
    pub fn get(&self, wanted: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == wanted)?.1.filled()
    }
}

impl From<BTreeMap<Text, Text>> for Pairs {
    fn from(map: BTreeMap<Text, Text>) -> Self {
        Self(map.into_iter().collect())
    }
}

impl From<Pairs> for BTreeMap<Text, Text> {
    fn from(pairs: Pairs) -> Self {
        pairs.0.into_iter().collect()
    }
}

record! {
    SecurityContext {
        seccomp_profile: Option<Present>,
        run_as_non_root: Option<bool>,
        run_as_user: Option<u32>,
        read_only_root_filesystem: Option<bool>,
    }
}
