//! Whether NetworkPolicies let Knative reach a revision's pods, as Kubernetes defines them.

use crate::rules::prelude::*;

/// Where queue-proxy takes requests: HTTP/1, HTTP/2 and TLS.
const PORTS: [u32; 3] = [8012, 8013, 8112];

/// The pods that send a revision its requests.
#[derive(Clone, Copy)]
pub struct Sender<'a> {
    pub namespace: Option<&'a str>,
    pub labels: Labelled<'a>,
}

/// The policies that select a revision's pods.
pub struct Fence<'a> {
    pub policies: Vec<&'a NetworkPolicy>,
    scope: RevisionScope<'a>,
}

impl<'a> Fence<'a> {
    pub fn around(scope: RevisionScope<'a>) -> Option<Self> {
        let all = scope.cluster.surroundings.policies(scope.service.namespace);
        let pod = || scope.tree.pod_labels().map_or(Labelled::Unknown, Labelled::With);
        let selecting = all.iter().filter(|it| it.spec.limits_ingress());
        let selecting = selecting.map(|it| (*it, it.spec.pod_selector.selects(pod())));
        // One that may select them may also let Knative in, and cannot show that they are fenced.
        let (policies, answers): (Vec<_>, Vec<_>) =
            selecting.filter(|(_, it)| *it != Some(false)).unzip();
        (any_of(answers) == Some(true) && !scope.may_have_lost(Kind::NetworkPolicy))
            .then_some(Self { policies, scope })
    }

    /// Whether it is sure that no rule lets `sender` in.
    pub fn keeps_out(&self, sender: Sender<'_>) -> bool {
        let rules = self.policies.iter().flat_map(|policy| &policy.spec.ingress);
        any_of(rules.map(|rule| {
            let peers = rule.from.iter().map(|peer| self.admits(peer, sender));
            all_of([unless_empty(peers), unless_empty(rule.ports.iter().map(opens))])
        })) == Some(false)
    }

    fn admits(&self, peer: &Peer, sender: Sender<'_>) -> Option<bool> {
        if peer.ip_block.is_some() {
            return None;
        }
        let around = &self.scope.cluster.surroundings;
        let namespace = match &peer.namespace_selector {
            Some(selector) => selector
                .selects(sender.namespace.map_or(Labelled::Unknown, |it| around.namespace(it))),
            None => sender.namespace.map(|name| name == self.scope.service.namespace),
        };
        all_of([
            namespace,
            peer.pod_selector.as_ref().map_or(Some(true), |it| it.selects(sender.labels)),
        ])
    }

    /// When the newest of them was made.
    pub fn since(&self) -> Option<Time> {
        self.policies.iter().filter_map(|it| it.metadata.created()).max()
    }
}

/// An empty list allows everything.
fn unless_empty(answers: impl ExactSizeIterator<Item = Option<bool>>) -> Option<bool> {
    if answers.len() == 0 { Some(true) } else { any_of(answers) }
}

fn opens(port: &PolicyPort) -> Option<bool> {
    match port.port.parse::<u32>() {
        _ if !matches!(port.protocol, Protocol::Unset | Protocol::TCP) => Some(false),
        Ok(first) => Some(PORTS.iter().any(|it| (first..=port.end_port.max(first)).contains(it))),
        Err(_) if port.port.is_empty() => Some(true),
        Err(_) => None,
    }
}
