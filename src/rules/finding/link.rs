//! The links of a request's path.

use schemars::JsonSchema;
use serde::Serialize;

/// A link of a request's path. They are in the order in which a request reaches them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    Domain,
    Gateway,
    Route,
    Activator,
    Autoscaler,
    Network,
    Node,
    Pod,
    /// What a pod that does not exist yet will need.
    NextPod,
    /// What requests got.
    Requests,
}

impl Link {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Domain => "domain",
            Self::Gateway => "gateway",
            Self::Route => "route",
            Self::Activator => "activator",
            Self::Autoscaler => "autoscaler",
            Self::Network => "network",
            Self::Node => "node",
            Self::Pod => "pod",
            Self::NextPod => "next-pod",
            Self::Requests => "requests",
        }
    }
}

/// What the input shows of a link. Of several observations, the latest variant wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum LinkState {
    Sound,
    Unseen,
    Waiting,
    Broken,
}

/// One link of a request's path.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Hop {
    pub link: Link,
    pub state: LinkState,
}
