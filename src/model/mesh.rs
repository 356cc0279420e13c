//! Istio's five kinds that govern a proxy. kdiag reads what they apply to, and evaluates none.

use std::collections::BTreeMap;

use super::{Kind, Label, Pairs, Present, Resource, Text};

/// The namespace whose objects apply to the whole mesh, unless istiod runs in another.
pub const ISTIO_NAMESPACE: &str = "istio-system";

pub const MESH_KINDS: [Kind; 5] = [
    Kind::AuthorizationPolicy,
    Kind::PeerAuthentication,
    Kind::DestinationRule,
    Kind::Sidecar,
    Kind::EnvoyFilter,
];

pub type MeshObject = Resource<MeshSpec, Present>;

record! {
    MeshSpec {
        selector: WorkloadSelector,
        workload_selector: WorkloadSelector,
        target_ref: Option<Present>,
        target_refs: Box<[Present]>,
        host: Text,
        action: Action,
        rules: Box<[Present]>,
        mtls: Mtls,
        port_level_mtls: BTreeMap<Text, Mtls>,
    }
}

record! {
    /// Some of the kinds say `matchLabels`, and the others `labels`.
    WorkloadSelector {
        match_labels: Pairs,
        labels: Pairs,
    }
}

record! {
    Mtls {
        mode: MtlsMode,
    }
}

open_enum! {
    #[expect(clippy::upper_case_acronyms, reason = "a variant is spelt as in the API")]
    Action { ALLOW }
}

open_enum! {
    #[expect(clippy::upper_case_acronyms, reason = "a variant is spelt as in the API")]
    MtlsMode { UNSET, STRICT }
}

impl MeshObject {
    /// The labels of the pods that it applies to. None if it applies to all.
    pub fn pod_selector(&self) -> Option<&Pairs> {
        let selectors = [&self.spec.selector, &self.spec.workload_selector].into_iter();
        selectors.flat_map(|it| [&it.match_labels, &it.labels]).find(|pairs| !pairs.0.is_empty())
    }

    /// True if it names a Gateway or a Service of the Gateway API, and so applies to no sidecar.
    pub fn has_target(&self) -> bool {
        self.spec.target_ref.is_some() || !self.spec.target_refs.is_empty()
    }

    pub fn is_dry_run(&self) -> bool {
        self.metadata.annotations.get(Label::DryRun) == Some("true")
    }

    pub fn is_allow_policy(&self) -> bool {
        self.metadata.kind == Kind::AuthorizationPolicy
            && matches!(self.spec.action, Action::Unset | Action::ALLOW)
    }

    /// Whether a PeerAuthentication demands mutual TLS on a port. None if it leaves that to
    /// another.
    pub fn is_strict_on(&self, port: u32) -> Option<bool> {
        let own = self.spec.port_level_mtls.get(&Text::from(port.to_string()));
        let mut modes = own.into_iter().chain([&self.spec.mtls]).map(|mtls| &mtls.mode);
        let mode = modes.find(|mode| !matches!(mode, MtlsMode::Unset | MtlsMode::UNSET))?;
        Some(*mode == MtlsMode::STRICT)
    }
}
