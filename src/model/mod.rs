//! Narrow, lenient types for the fields that kdiag reads.
//!
//! A field that is not named here is never kept, so it cannot reach any output.

#[macro_use]
mod macros;

mod admission;
mod capture;
mod condition;
mod config_map;
mod container;
mod container_role;
mod dump;
mod env;
mod event;
mod form;
mod free_text;
mod hidden;
mod journal;
mod kind;
mod kind_guess;
mod kserve;
mod labels;
mod mesh;
mod meta;
mod network;
mod object;
mod part;
mod platform;
mod pod;
mod probe;
mod quantity;
mod reference;
mod requests;
mod selector;
mod serving;
mod text;
mod time;
mod tolerant;
mod way_in;
mod workload;

pub use admission::{LimitRange, QuotaSpec, ResourceQuota, ServiceAddress, Webhook, Webhooks};
pub use capture::{ApiRead, Asked, Capture, EventListing, Loss, PodCount, ReadOutcome};
pub use condition::{Condition, ConditionType, Conditions, Reason, Status};
pub use config_map::ConfigMap;
pub use container::{
    Container, Keep, Pairs, PodNeed, PodSpec, Present, ReadinessGate, SecurityContext, Template,
    Volume,
};
pub use container_role::{ContainerRole, INITIALIZER, MODEL_SERVER, QUEUE_PROXY};
pub use dump::{Change, Dump, ObjectCopy, Warning};
pub use env::{Env, Marker, Reference, ValueSource, Variable};
pub use event::{Event, EventType, Subject};
pub use form::{Detail, Form};
pub use hidden::Hidden;
pub use journal::{Log, LogEntry, StoredLog, Write};
pub use kind::{Kind, Role};
pub use kserve::{InferenceService, LLM_PART_OF, ModelFailure, Transition};
pub use labels::{AllLabels, Label, Labels};
pub use mesh::{ISTIO_NAMESPACE, MESH_KINDS, MeshObject};
pub use meta::{Edit, Meta, NO_NAMESPACE, Origin, Resource, UNNAMED, is_uuid};
pub use network::{
    CoreService, Direction, LoadBalancerEntry, Mode, NetworkPolicy, Networking, Peer, PolicyPort,
    Protocol,
};
pub use object::{Object, ObjectParser};
pub use part::Part;
pub use platform::{
    Component, DNS_APP, DNS_NAMESPACE, KNATIVE_NAMESPACE, KSERVE_CONTROLLER, Layer,
    OPENSHIFT_DNS_NAMESPACE,
};
pub use pod::{ContainerState, ContainerStatus, Phase, Pod, PodStatus, Terminated};
pub use probe::{Endpoint, Probe};
pub use quantity::Quantity;
pub use reference::{Key, LogName, ObjectRef, split_url};
pub use requests::{Answerer, LineDigest, Request, RequestSource, Requests};
pub use selector::{Labelled, Selector, all_of, any_of};
pub use serving::{
    Autoscaler, DomainMapping, Plain, PlainStatus, Reachability, Revision, RevisionMention,
    RevisionStatus, RoutingState, Serving, ServingSpec, ServingStatus, Target, revision_in,
};
pub use text::Text;
pub use time::{Seconds, Stamp, Time};
pub use tolerant::Tolerant;
pub use way_in::{
    Binding, CoreIngress, HttpRoute, IstioGateway, Server, VirtualService, host_fits,
};
pub use workload::{Deployment, Named, Node, ReplicaSet, WorkloadStatus};
