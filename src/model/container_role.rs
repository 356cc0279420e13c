//! What a container is to its pod. Knative, KServe and meshes mark theirs only by name.

/// The name of Knative's sidecar.
pub const QUEUE_PROXY: &str = "queue-proxy";
/// The name of the init container that downloads a model.
pub const INITIALIZER: &str = "storage-initializer";
/// The name of the container that runs a model server.
pub const MODEL_SERVER: &str = "kserve-container";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ContainerRole {
    QueueProxy,
    StorageInitializer,
    ModelServer,
    /// The sidecar of a mesh.
    MeshProxy,
    /// An init container of a mesh, which sets up the pod's network or checks it.
    MeshInit,
    /// What Contour runs beside Envoy.
    ShutdownManager,
    Application,
}

impl ContainerRole {
    pub fn of(name: &str) -> Self {
        match name {
            QUEUE_PROXY => Self::QueueProxy,
            INITIALIZER => Self::StorageInitializer,
            MODEL_SERVER => Self::ModelServer,
            "istio-proxy" => Self::MeshProxy,
            "istio-init" | "istio-validation" => Self::MeshInit,
            "shutdown-manager" => Self::ShutdownManager,
            _ => Self::Application,
        }
    }

    pub fn is_queue_proxy(self) -> bool {
        self == Self::QueueProxy
    }

    pub fn is_of_a_mesh(self) -> bool {
        matches!(self, Self::MeshProxy | Self::MeshInit)
    }
}
