//! Whether NetworkPolicies let one hop of a request reach the next, as Kubernetes defines them.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use crate::graph::PolicyGroup;
use crate::model::{
    Direction, Kind, Label, Labelled, Meta, NetworkPolicy, Peer, PolicyPort, Protocol, QUEUE_PROXY,
    Text, Time, all_of, any_of,
};
use crate::rules::scope::{RevisionScope, ServiceScope};

/// The ports on which queue-proxy and the activator take requests.
const HTTP1_PORT: u32 = 8012;
const H2C_PORT: u32 = 8013;
const TLS_PORT: u32 = 8112;
/// In Istio's ambient mode, requests arrive through a tunnel on this port.
const AMBIENT_PORT: u32 = 15008;

/// The pods at one end of a connection.
#[derive(Clone, Copy)]
pub struct Pods<'a> {
    /// What a sentence calls the pods.
    pub noun: &'static str,
    /// The name of their workload or revision, if the dump has that.
    pub workload: Option<&'a str>,
    pub namespace: Option<&'a str>,
    pub labels: Labelled<'a>,
}

impl<'a> Pods<'a> {
    pub fn of_revision(scope: &RevisionScope<'a>) -> Self {
        Self {
            noun: "its pods",
            workload: Some(scope.tree.name),
            namespace: Some(scope.service.namespace),
            labels: scope.tree.pod_labels().map_or(Labelled::Unknown, Labelled::With),
        }
    }
}

/// The port that a connection goes to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Destination {
    /// None if the dump does not show which protocol the revision speaks.
    port: Option<u32>,
    is_activator: bool,
    may_be_ambient: bool,
}

/// One hop of a request for a revision.
#[derive(Clone, Copy)]
pub struct Connection<'a> {
    pub from: Pods<'a>,
    pub to: Pods<'a>,
    destination: Destination,
}

/// A connection that policies forbid.
pub struct Blocked<'a> {
    pub connection: Connection<'a>,
    pub direction: Direction,
    groups: Vec<&'a PolicyGroup<'a>>,
}

/// Whether a group of policies allows a connection. Many services ask the same question.
#[derive(Default)]
pub struct PolicyVerdicts(Mutex<HashMap<Question, Option<bool>>>);

/// The id of the group, the peer's namespace and workload, and the port.
type Question = (usize, [Option<Text>; 2], Destination);

impl<'a> Connection<'a> {
    pub fn to_pods(scope: &RevisionScope<'a>, from: Pods<'a>) -> Self {
        Self::new(scope, from, Pods::of_revision(scope), false)
    }

    pub fn to_activator(scope: &RevisionScope<'a>, gateway: Pods<'a>, activator: Pods<'a>) -> Self {
        Self::new(scope, gateway, activator, true)
    }

    fn new(scope: &RevisionScope<'a>, from: Pods<'a>, to: Pods<'a>, is_activator: bool) -> Self {
        let namespace =
            to.namespace.map_or(Labelled::Unknown, |name| scope.cluster.shared.namespace(name));
        let may_be_ambient = [namespace, to.labels].iter().any(|labels| {
            labels.value(Label::DataplaneMode.key()).is_none_or(|mode| mode == Some("ambient"))
        });
        Self {
            from,
            to,
            destination: Destination { port: port_of(scope), is_activator, may_be_ambient },
        }
    }

    /// Returns the connection as blocked only if it is sure that no rule for `direction` allows it.
    pub fn blocked(
        self,
        scope: &ServiceScope<'a>,
        verdicts: &PolicyVerdicts,
        direction: Direction,
    ) -> Option<Blocked<'a>> {
        let (own, peer) = if direction == Direction::Egress {
            (self.from, self.to)
        } else {
            (self.to, self.from)
        };
        let groups = scope.cluster.shared.policy_index.selecting(
            own.namespace?,
            direction.clone(),
            own.labels,
        );
        // A policy that may select the pods may also allow the connection, and cannot forbid it.
        let is_limited =
            groups.iter().any(|group| group.selector.selects(own.labels) == Some(true));
        if !is_limited || scope.may_have_lost(Kind::NetworkPolicy) {
            return None;
        }
        let mut verdicts = verdicts.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_allowed = any_of(groups.iter().map(|group| {
            let question = (
                group.id,
                [peer.namespace, peer.workload].map(|name| name.map(Text::from)),
                self.destination,
            );
            *verdicts
                .entry(question)
                .or_insert_with(|| allows(scope, group, &direction, peer, self.destination))
        }));
        (is_allowed == Some(false)).then_some(Blocked { connection: self, direction, groups })
    }
}

impl<'a> Blocked<'a> {
    pub fn policies(&self) -> impl Iterator<Item = &'a NetworkPolicy> {
        self.groups.iter().flat_map(|group| group.policies.iter().copied())
    }

    /// When the newest of the policies was made.
    pub fn since(&self) -> Option<Time> {
        self.groups.iter().filter_map(|group| group.created).max()
    }

    pub fn port(&self) -> u32 {
        self.connection.destination.port.unwrap_or(HTTP1_PORT)
    }
}

/// A port named `h2c` is reached on 8013, and any other on 8012.
fn port_of(scope: &RevisionScope<'_>) -> Option<u32> {
    if scope.tree.revision.is_some_and(|revision| revision.speaks_h2c()) {
        return Some(H2C_PORT);
    }
    let of_proxy = scope.spec()?.container(QUEUE_PROXY)?.ports.iter();
    of_proxy.map(|port| port.container_port).find(|port| [HTTP1_PORT, H2C_PORT].contains(port))
}

/// Whether a rule allows the connection. None if that depends on something that the dump does not
/// show.
fn allows(
    scope: &ServiceScope<'_>,
    group: &PolicyGroup<'_>,
    direction: &Direction,
    peer: Pods<'_>,
    destination: Destination,
) -> Option<bool> {
    any_of(group.policies.iter().flat_map(|policy| {
        let rules = policy.spec.rules(direction).unwrap_or_default().iter();
        rules.map(move |rule| {
            let peers =
                rule.peers().iter().map(|allowed| matches(scope, &policy.metadata, allowed, peer));
            let ports = rule.ports.iter().map(|port| opens(port, destination));
            all_of([any_unless_empty(peers), any_unless_empty(ports)])
        })
    }))
}

fn matches(
    scope: &ServiceScope<'_>,
    policy: &Meta,
    allowed: &Peer,
    pods: Pods<'_>,
) -> Option<bool> {
    if allowed.ip_block.is_some() {
        return None;
    }
    let shared = &scope.cluster.shared;
    let namespace = match &allowed.namespace_selector {
        Some(selector) => selector
            .selects(pods.namespace.map_or(Labelled::Unknown, |name| shared.namespace(name))),
        None => pods.namespace.map(|name| policy.namespace == name),
    };
    let labels =
        allowed.pod_selector.as_ref().map_or(Some(true), |selector| selector.selects(pods.labels));
    all_of([namespace, labels])
}

/// An empty list allows everything.
fn any_unless_empty(answers: impl ExactSizeIterator<Item = Option<bool>>) -> Option<bool> {
    if answers.len() == 0 { Some(true) } else { any_of(answers) }
}

fn opens(allowed: &PolicyPort, destination: Destination) -> Option<bool> {
    if !matches!(allowed.protocol, Protocol::Unset | Protocol::TCP) {
        return Some(false);
    }
    let has = |port: u32| match allowed.port.parse::<u32>() {
        Ok(first) => (first..=allowed.end_port.max(first)).contains(&port),
        Err(_) => allowed.port.is_empty() || allowed.port == name_of(port, destination),
    };
    if destination.port.is_some_and(has) {
        return Some(true);
    }
    // No object shows whether Knative uses TLS inside the cluster.
    let may_be_used = has(TLS_PORT)
        || (destination.may_be_ambient && has(AMBIENT_PORT))
        || (destination.port.is_none() && (has(HTTP1_PORT) || has(H2C_PORT)));
    if may_be_used { None } else { Some(false) }
}

/// The name that the pod at the destination gives a port, if it has one.
fn name_of(port: u32, destination: Destination) -> &'static str {
    match (port, destination.is_activator) {
        (HTTP1_PORT, true) => "http1",
        (H2C_PORT, true) => "h2c",
        (HTTP1_PORT | H2C_PORT, false) => "queue-port",
        (TLS_PORT, false) => "https-port",
        _ => "",
    }
}
