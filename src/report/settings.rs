//! What a user has set on a revision, field by field. What Knative fills in is left out.

use std::collections::BTreeMap;

use crate::model::{
    Container, Endpoint, Hidden, Label, Probe, Reference, Revision, SecurityContext, ValueSource,
    Variable, Volume,
};
use crate::rules::Setting;

/// The value of a field.
#[derive(Debug)]
pub struct Value {
    pub setting: Setting,
    /// The value as a report may show it. None if it must not be shown.
    pub shown: Option<String>,
    /// A digest that tells the value from another.
    pub identity: Hidden,
}

#[derive(Default)]
pub struct Settings {
    pub fields: BTreeMap<String, Value>,
    /// What the names of the fields that come next start with.
    prefix: String,
}

const ANNOTATIONS: [(Setting, Label); 13] = [
    (Setting::Scaling, Label::MinScale),
    (Setting::Scaling, Label::MaxScale),
    (Setting::Scaling, Label::InitialScale),
    (Setting::Scaling, Label::AutoscalerClass),
    (Setting::Scaling, Label::ScaleMetric),
    (Setting::Scaling, Label::ScaleTarget),
    (Setting::Scaling, Label::ProgressDeadline),
    (Setting::Resources, Label::ProxyCpu),
    (Setting::Resources, Label::ProxyCpuLimit),
    (Setting::Resources, Label::ProxyMemory),
    (Setting::Resources, Label::ProxyMemoryLimit),
    (Setting::Image, Label::ProxyImage),
    (Setting::Security, Label::SidecarInject),
];

impl Settings {
    /// The settings of `revision`. A container that `other` lacks counts as one field.
    pub fn of(revision: &Revision, other: &Revision) -> Self {
        let (mut all, spec) = (Self::default(), &revision.spec);
        all.add_pod(revision);
        let is_single = [spec, &other.spec].iter().all(|spec| spec.containers.len() == 1);
        let statuses = || {
            revision
                .status
                .container_statuses
                .iter()
                .chain(&revision.status.init_container_statuses)
        };
        // The fields of the only container need no prefix.
        let lists = [
            ("containers", &spec.containers, is_single),
            ("initContainers", &spec.init_containers, false),
        ];
        for (list, containers, is_only) in lists {
            for container in containers {
                let name = format!("{list}[{}]", container.name);
                all.prefix.clear();
                if is_only || other.spec.container(&container.name).is_some() {
                    all.prefix = if is_only { String::new() } else { name + "." };
                    let resolved = statuses().find(|it| it.name == container.name);
                    all.add_container(container, resolved.and_then(|it| it.image_digest.filled()));
                } else {
                    all.show(Setting::Image, &name, &container.image);
                }
            }
        }
        all
    }

    fn add(&mut self, setting: Setting, field: &str, shown: Option<String>, identity: Hidden) {
        if identity != Hidden::Unset {
            self.fields
                .insert(format!("{}{field}", self.prefix), Value { setting, shown, identity });
        }
    }

    fn show(&mut self, setting: Setting, field: &str, value: &str) {
        self.add(setting, field, Some(value.into()), Hidden::of(value));
    }

    fn show_all(&mut self, setting: Setting, field: &str, values: impl Iterator<Item = String>) {
        self.show(setting, field, &values.collect::<Vec<_>>().join(", "));
    }

    fn add_pod(&mut self, Revision { metadata, spec, .. }: &Revision) {
        use Setting::*;
        self.show(
            Account,
            "serviceAccountName",
            Some(&*spec.service_account_name).filter(|it| *it != "default").unwrap_or_default(),
        );
        self.show_all(
            Account,
            "imagePullSecrets",
            spec.image_pull_secrets.iter().map(|reference| reference.name.to_string()),
        );
        self.show_all(
            Placement,
            "nodeSelector",
            spec.node_selector.0.iter().map(|(key, value)| format!("{key}={value}")),
        );
        self.show(Placement, "runtimeClassName", &spec.runtime_class_name);
        self.add(Placement, "tolerations", None, spec.tolerations);
        if let Some(affinity) = &spec.affinity {
            self.add(Placement, "affinity.nodeAffinity", None, affinity.node_affinity);
            self.add(Placement, "affinity.podAffinity", None, affinity.pod_affinity);
        }
        self.add_security("pod's securityContext", &spec.security_context);
        self.show_all(Scaling, "containerConcurrency", unless(spec.container_concurrency, 0));
        self.show_all(Scaling, "timeoutSeconds", unless(spec.timeout_seconds, 300));
        for (setting, label) in ANNOTATIONS {
            let value = metadata.annotations.get(label).or(metadata.labels.get(label));
            self.show(setting, label.key(), value.unwrap_or_default());
        }
        self.show(
            Variables,
            "storageUri",
            metadata.annotations.get(Label::StorageUri).unwrap_or_default(),
        );
        for volume in &spec.volumes {
            self.show_all(Volumes, &format!("volumes.{}", volume.name), sources_of(volume));
        }
    }

    fn add_container(&mut self, container: &Container, resolved: Option<&str>) {
        use Setting::*;
        self.show(Image, "image", &container.image);
        self.show(
            Image,
            DIGEST,
            resolved.unwrap_or(&container.image).rsplit_once('@').map_or("", |(_, digest)| digest),
        );
        self.add(Command, "command", None, container.command);
        self.add(Command, "args", None, container.args);
        for Variable { name, value, value_from } in &container.env.variables {
            let field = format!("env.{name}");
            match value_from.as_deref().and_then(source) {
                Some(source) => self.show(Variables, &field, &source),
                None => self.add(
                    Variables,
                    &field,
                    None,
                    if *value == Hidden::Unset { Hidden::Numbered(0) } else { *value },
                ),
            }
        }
        self.show_all(Variables, "envFrom", container.env_from.iter().filter_map(source));
        self.show_all(
            Ports,
            "ports",
            container.ports.iter().flat_map(|port| unless(port.container_port, 0)),
        );
        for (side, amounts) in
            [("limits", &container.resources.limits), ("requests", &container.resources.requests)]
        {
            for (resource, amount) in &amounts.0 {
                self.show(Resources, &format!("resources.{side}.{resource}"), amount);
            }
        }
        for mount in &container.volume_mounts {
            self.show(Volumes, &format!("volumeMounts.{}", mount.mount_path), &mount.name);
        }
        self.add_probes(container);
        self.add_security("securityContext", &container.security_context);
    }

    fn add_probes(&mut self, container: &Container) {
        // Knative gives a container a TCP readiness probe if it has no other.
        let is_default = |probe: &Probe| {
            probe.tcp_socket.as_ref().is_some_and(|endpoint| own_port(endpoint).is_empty())
        };
        let probes = [
            ("readinessProbe", &container.readiness_probe, true),
            ("livenessProbe", &container.liveness_probe, false),
            ("startupProbe", &container.startup_probe, false),
        ];
        for (field, probe, has_default) in probes {
            let Some(probe) = probe.as_deref() else { continue };
            let check = if has_default && is_default(probe) { None } else { check_of(probe) };
            self.show_all(Setting::Probes, field, check.into_iter().chain(timing_of(probe)));
            self.add(Setting::Probes, &format!("{field}.exec"), None, probe.exec);
        }
    }

    fn add_security(&mut self, field: &str, context: &SecurityContext) {
        let values = [
            ("runAsUser", context.run_as_user.map(|value| value.to_string())),
            ("runAsNonRoot", context.run_as_non_root.map(|value| value.to_string())),
            (
                "readOnlyRootFilesystem",
                context.read_only_root_filesystem.map(|value| value.to_string()),
            ),
        ];
        for (key, value) in values {
            self.show(Setting::Security, &format!("{field}.{key}"), &value.unwrap_or_default());
        }
    }
}

/// The field that stands for the digest behind a container's `image`.
pub const DIGEST: &str = "image digest";

/// A number, unless it is unset or the default.
fn unless(number: u32, default: u32) -> std::option::IntoIter<String> {
    (number != 0 && number != default).then(|| number.to_string()).into_iter()
}

fn named(kind: &str, it: &Option<Reference>) -> Option<String> {
    let Reference { name, key, .. } = it.as_ref()?;
    Some(format!("{kind} {name}{}{key}", if key.is_empty() { "" } else { ", key " }))
}

fn source(it: &ValueSource) -> Option<String> {
    named("ConfigMap", &it.config_map).or(named("Secret", &it.secret))
}

fn sources_of(it: &Volume) -> impl Iterator<Item = String> {
    let scratch =
        it.empty_dir.as_ref().map(|it| format!("emptyDir {}", it.size_limit).trim_end().into());
    let single = [
        named("ConfigMap", &it.config_map),
        named("Secret", &it.secret),
        named("claim", &it.persistent_volume_claim),
        scratch,
    ];
    single.into_iter().flatten().chain(it.projected.sources.iter().filter_map(source))
}

fn own_port(it: &Endpoint) -> String {
    it.port
        .filled()
        .filter(|it| *it != "0")
        .map(|port| format!(" on port {port}"))
        .unwrap_or_default()
}

fn check_of(probe: &Probe) -> Option<String> {
    let http = probe.http_get.as_ref().map(|endpoint| {
        format!("GET {}{}", endpoint.path.filled().unwrap_or("/"), own_port(endpoint))
    });
    let plain = |name, it: &Option<Endpoint>| {
        it.as_ref().map(|endpoint| format!("{name}{}", own_port(endpoint)))
    };
    http.or(plain("TCP", &probe.tcp_socket)).or(plain("gRPC", &probe.grpc))
}

fn timing_of(it: &Probe) -> impl Iterator<Item = String> {
    let timings = [
        ("initialDelaySeconds", it.initial_delay_seconds, 0),
        ("timeoutSeconds", it.timeout_seconds, 1),
        ("periodSeconds", it.period_seconds, 10),
        ("failureThreshold", it.failure_threshold, 3),
    ];
    timings.into_iter().flat_map(|(name, value, default)| {
        unless(value, default).map(move |it| format!("{name} {it}"))
    })
}
