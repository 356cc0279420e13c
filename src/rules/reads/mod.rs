//! The one table of what kdiag reads of a cluster: each kind, where and when it is needed, and
//! which link of a request's path it bears on. What `why` and the gate ask for, and which links a
//! report lists as unchecked, both follow from it. A test holds the manual's ClusterRole against
//! it.

mod conditions;

use self::conditions::*;
use super::facts::calls;
use super::finding::link::Link;
use crate::graph::{Cluster, RevisionTree, ServiceTree};
use crate::model::{
    ApiRead, DNS_APP, DNS_NAMESPACE, ISTIO_NAMESPACE, KNATIVE_NAMESPACE, KSERVE_CONTROLLER, Kind,
    Label, MESH_KINDS, OPENSHIFT_DNS_NAMESPACE, Pairs, ReadOutcome, Text,
};

/// Which objects of a list are asked for.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Filter {
    All,
    /// The objects that belong to no revision and to no InferenceService.
    Others,
    Name(Text),
    Labelled(Label, Vec<Text>),
    Selector(Pairs),
}

pub struct Read {
    pub kinds: &'static [Kind],
    pub place: Place,
    pub when: When,
    pub filter: fn() -> Filter,
    /// The links that are unseen without this read.
    links: &'static [Link],
    check: Check,
}

#[derive(Clone, Copy)]
pub enum Place {
    /// The service's own objects, which the gate picks by their name or label.
    Service,
    /// The service's namespace.
    Namespace,
    Named(&'static str),
    /// The namespaces of the service's gateways.
    Gateways,
    /// The namespaces that the objects on the service's path name.
    Referenced(for<'a> fn(&Cluster<'a>, &ServiceTree<'a>) -> Vec<Text>),
    /// The namespaces of the webhooks that the service's pods may have to pass.
    Webhooks,
    /// The namespaces of the platform's workloads for which this holds.
    Platform(fn(&Cluster<'_>, &ServiceTree<'_>) -> bool),
    /// A cluster-scoped kind, or a search of all namespaces.
    Cluster,
}

#[derive(Clone, Copy)]
pub enum When {
    Always,
    Service(for<'a> fn(&Cluster<'a>, &ServiceTree<'a>) -> bool),
    Revision(fn(&RevisionTree<'_>) -> bool),
    /// A revision's next pod needs an object of the kind.
    Needed,
    /// Like `Service`, for a list that is too large for each poll of the gate.
    NotPolled(fn(&ServiceTree<'_>) -> bool),
    /// Like `NotPolled`, and only if few services are asked about.
    FewServices(fn(&ServiceTree<'_>) -> bool),
    /// Like `Service`, if no service was named.
    Unnamed(fn(&ServiceTree<'_>) -> bool),
    /// KServe is installed, and the service was not found.
    NoService,
}

/// When a read leaves its links unseen.
#[derive(Clone, Copy)]
enum Check {
    /// Unless the input has the whole list.
    Listed,
    /// Only if a capture has asked for it in vain, since a dump can show the link without it.
    NotRefused,
    /// Unless the input shows of each object that the pod needs whether it exists.
    NeedsKnown,
    /// Unless the input shows of each webhook whether it has a ready pod.
    WebhooksKnown,
}

const fn read(kinds: &'static [Kind], place: Place, when: When) -> Read {
    Read { kinds, place, when, filter: || Filter::All, links: &[], check: Check::Listed }
}

impl Read {
    const fn of_others(self) -> Self {
        self.only(|| Filter::Others)
    }

    const fn only(self, filter: fn() -> Filter) -> Self {
        Self { filter, ..self }
    }

    const fn bears_on(self, links: &'static [Link], check: Check) -> Self {
        Self { links, check, ..self }
    }
}

/// The kinds that make up a service, besides its own and its Events.
pub const PARTS: [Kind; 7] = [
    Kind::Pod,
    Kind::Deployment,
    Kind::Revision,
    Kind::PodAutoscaler,
    Kind::Ingress,
    Kind::Route,
    Kind::Configuration,
];

const WORKLOADS: &[Kind] = &[Kind::Pod, Kind::Deployment];
const KNATIVE: Place = Place::Named(KNATIVE_NAMESPACE);

/// The longest lists come first, so that they are asked for first.
#[rustfmt::skip]
pub static READS: &[Read] = {
    use Check::*;
    use Kind::*;
    &[
        // Only Events show a pod that has failed and is gone.
        read(&[Event], Place::Namespace, When::Always).bears_on(&[Link::Pod], Listed),
        read(&PARTS, Place::Service, When::Always),
        read(&Kind::SERVICES, Place::Service, When::Always),
        read(&[DomainMapping], Place::Namespace, When::Always),
        read(&[Certificate], Place::Namespace, When::Service(awaits_certificate)),
        read(&[HorizontalPodAutoscaler], Place::Namespace, When::Revision(has_hpa_class)),
        read(&[ServerlessService], Place::Namespace, When::Service(may_be_in_proxy_mode)),
        // A finalizer on one of these shows in no other object.
        read(&[ServerlessService, ReplicaSet], Place::Namespace, When::FewServices(is_in_doubt)),
        // ReplicaSets link the pods of a plain Deployment to it.
        read(&[ReplicaSet], Place::Namespace, When::NotPolled(is_kserves)),
        read(&[InferenceGraph], Place::Namespace, When::Unnamed(is_kserves)),
        // A label on the Kubernetes Service of a Route makes it private too.
        read(&[CoreService], Place::Namespace, When::Service(is_private_without_label))
            .only(|| labelled(Label::Visibility, "cluster-local")),

        // The gateway's Service may select none of its pods.
        read(WORKLOADS, Place::Gateways, When::Always).of_others()
            .bears_on(&[Link::Gateway], NotRefused),
        read(&[CoreService], Place::Gateways, When::Always).of_others()
            .bears_on(&[Link::Gateway], Listed),
        read(&[DaemonSet], Place::Gateways, When::Service(may_have_gateway_per_node)).of_others(),
        read(WORKLOADS, KNATIVE, When::Always).of_others()
            .bears_on(&[Link::Activator, Link::Autoscaler], NotRefused),
        read(&[Deployment], Place::Cluster, When::Service(has_knative_elsewhere))
            .only(|| labelled(Label::AppName, "knative-serving")),
        read(&[Deployment], Place::Cluster, When::Service(|_, tree| is_kserves(tree)))
            .only(|| labelled(Label::ControlPlane, KSERVE_CONTROLLER)),
        read(&[Deployment], Place::Cluster, When::NoService)
            .only(|| labelled(Label::ControlPlane, KSERVE_CONTROLLER)),
        read(&[Pod], Place::Platform(|_, tree| !is_dns(tree)), When::Always).of_others(),
        read(&[Event], Place::Platform(has_trouble), When::Always),
        // Without an annotation, the limit on scale is the autoscaler's default.
        read(&[ConfigMap], Place::Platform(is_autoscaler), When::Service(may_queue))
            .only(|| Filter::Name(crate::model::ConfigMap::AUTOSCALER.into())),

        read(&[VirtualService], Place::Namespace, When::Service(is_routed_by_istio))
            .bears_on(&[Link::Gateway], Listed),
        read(&[IstioGateway], Place::Referenced(namespaces_of_istio_gateways), When::Always)
            .bears_on(&[Link::Gateway], Listed),
        read(&[CoreService], Place::Referenced(namespaces_of_destinations), When::Always)
            .of_others().bears_on(&[Link::Gateway], Listed),
        read(&[CoreIngress, HttpRoute], Place::Namespace, When::Service(is_in_standard_mode)),
        read(&[IngressClass], Place::Cluster, When::Service(has_ingress_without_address)),
        read(WORKLOADS, Place::Named(ISTIO_NAMESPACE), When::Service(uses_istio)).of_others(),
        read(&MESH_KINDS, Place::Namespace, When::Service(uses_istio))
            .bears_on(&[Link::Network], Listed),
        read(&MESH_KINDS, Place::Referenced(namespaces_of_proxies), When::Service(uses_istio))
            .bears_on(&[Link::Network], Listed),

        // The Services that a program's error names.
        read(&[CoreService, Pod], Place::Referenced(calls::namespaces), When::Always).of_others(),
        read(&[CoreService], Place::Cluster, When::Service(calls::names_address_elsewhere))
            .of_others(),

        // The DNS shares its namespace with many pods that do not matter here.
        read(&[Deployment], Place::Named(DNS_NAMESPACE), When::Always)
            .only(|| labelled(Label::K8sApp, DNS_APP)),
        read(&[Pod], Place::Named(DNS_NAMESPACE), When::Service(is_dns_short))
            .only(|| labelled(Label::K8sApp, DNS_APP)),
        read(&[DaemonSet], Place::Named(OPENSHIFT_DNS_NAMESPACE), When::Service(has_no_kube_dns)),
        read(&[Pod], Place::Named(OPENSHIFT_DNS_NAMESPACE), When::Service(is_dns_short))
            .of_others(),

        read(&[NetworkPolicy], Place::Namespace, When::Always).bears_on(&[Link::Network], Listed),
        read(&[NetworkPolicy], KNATIVE, When::Always).bears_on(&[Link::Network], NotRefused),
        read(&[Namespace], Place::Cluster, When::Service(may_select_namespace)),

        read(&[ConfigMap, ServiceAccount, Secret, Claim], Place::Namespace, When::Needed)
            .bears_on(&[Link::NextPod], NeedsKnown),
        read(&[ResourceQuota], Place::Namespace, When::Always).bears_on(&[Link::NextPod], Listed),
        read(&[LimitRange], Place::Namespace, When::Service(has_quota))
            .bears_on(&[Link::NextPod], Listed),
        read(&[Node], Place::Cluster, When::Revision(|tree| tree.pods.is_empty()))
            .bears_on(&[Link::NextPod], NotRefused),
        read(&[Node], Place::Cluster, When::Service(depends_on_nodes)),
        read(&[MutatingWebhooks, ValidatingWebhooks], Place::Cluster, When::Always)
            .bears_on(&[Link::NextPod], Listed),
        read(&[CoreService, Pod], Place::Webhooks, When::Always).of_others()
            .bears_on(&[Link::NextPod], WebhooksKnown),
    ]
};

fn labelled(label: Label, value: &str) -> Filter {
    Filter::Labelled(label, vec![value.into()])
}

impl Read {
    /// Whether these revisions of a service need `kind`, as far as that depends on them alone.
    pub fn is_needed<'a>(
        &self,
        kind: Kind,
        cluster: &Cluster<'a>,
        service: &ServiceTree<'a>,
        revisions: &[RevisionTree<'_>],
    ) -> bool {
        match self.when {
            When::Always => true,
            When::Service(holds) => holds(cluster, service),
            When::Revision(holds) => revisions.iter().any(holds),
            When::Needed => {
                revisions.iter().flat_map(RevisionTree::needs).any(|it| it.kind == kind)
            }
            When::NotPolled(holds) | When::FewServices(holds) | When::Unnamed(holds) => {
                holds(service)
            }
            When::NoService => false,
        }
    }

    /// Where the read is needed for a service. None stands for all namespaces.
    pub fn namespaces<'a>(
        &self,
        cluster: &Cluster<'a>,
        service: &ServiceTree<'a>,
    ) -> Vec<Option<Text>> {
        let named = |name: &str| Some(Text::from(name));
        match self.place {
            Place::Service | Place::Namespace => vec![named(service.namespace)],
            Place::Named(name) => vec![named(name)],
            Place::Cluster => vec![None],
            Place::Gateways => gateway_namespaces(cluster, service).into_iter().map(Some).collect(),
            Place::Referenced(named) => named(cluster, service).into_iter().map(Some).collect(),
            Place::Platform(holds) => {
                let workloads = cluster.platform.iter().filter(|tree| holds(cluster, tree));
                workloads.map(|tree| named(tree.namespace)).collect()
            }
            Place::Webhooks => {
                let own = cluster.shared.namespace(service.namespace);
                let hooks = cluster.shared.webhooks.iter().flat_map(|it| &it.webhooks);
                let hooks =
                    hooks.filter(|hook| hook.namespace_selector.selects(own) != Some(false));
                let services = hooks.filter_map(|hook| hook.client_config.service.as_ref());
                services.map(|address| Some(address.namespace.clone())).collect()
            }
        }
    }
}

/// The reads that a link depends on, and that the input lacks. `found_in` is the namespace in which
/// the input has the link's workload, which need not be the usual one.
pub fn lacking<'a>(
    link: Link,
    cluster: &Cluster<'a>,
    service: &ServiceTree<'a>,
    revisions: &[RevisionTree<'_>],
    found_in: Option<&str>,
) -> Vec<ApiRead> {
    let mut lacking = Vec::new();
    for row in READS.iter().filter(|row| row.links.contains(&link)) {
        for kind in row.kinds.iter().copied() {
            if !row.is_needed(kind, cluster, service, revisions) {
                continue;
            }
            let namespaces = match (row.check, found_in) {
                (Check::WebhooksKnown, _) => unread_webhook(kind, cluster, service),
                (_, Some(namespace)) if matches!(row.place, Place::Gateways | Place::Named(_)) => {
                    vec![Some(namespace.into())]
                }
                _ => row.namespaces(cluster, service),
            };
            let reads = namespaces.into_iter().filter_map(|namespace| {
                let namespace = namespace.filter(|name| !name.is_empty());
                let outcome = shortfall(row.check, kind, namespace.as_deref(), cluster, revisions)?;
                Some(ApiRead { kind, namespace, outcome })
            });
            lacking.extend(reads);
        }
    }
    lacking
}

fn shortfall(
    check: Check,
    kind: Kind,
    namespace: Option<&str>,
    cluster: &Cluster<'_>,
    revisions: &[RevisionTree<'_>],
) -> Option<ReadOutcome> {
    let recorded = || cluster.shared.recorded_outcome(kind, namespace);
    match check {
        Check::Listed => {
            Some(cluster.outcome(kind, namespace)).filter(|it| *it != ReadOutcome::Whole)
        }
        Check::NotRefused => Some(recorded()).filter(|outcome| *outcome > ReadOutcome::Whole),
        Check::NeedsKnown => {
            let mut needs = revisions.iter().flat_map(RevisionTree::needs);
            needs.any(|need| need.kind == kind && !cluster.knows_of(&need)).then(recorded)
        }
        Check::WebhooksKnown => Some(recorded()),
    }
}

/// The namespace of a webhook of which the input lacks the Service or the pods, whichever `kind`
/// is.
fn unread_webhook(
    kind: Kind,
    cluster: &Cluster<'_>,
    service: &ServiceTree<'_>,
) -> Vec<Option<Text>> {
    let own = cluster.shared.namespace(service.namespace);
    let mut unread = cluster.shared.unread_webhooks.iter();
    let first = unread.find(|it| it.webhook.namespace_selector.selects(own) != Some(false));
    let lacks_kind = first.filter(|it| it.service.is_some() == (kind == Kind::Pod));
    lacks_kind.map(|it| Some(it.address.namespace.clone())).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde::Deserialize;

    use super::*;

    #[derive(Deserialize)]
    struct Role {
        rules: Vec<RoleRule>,
    }

    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct RoleRule {
        api_groups: [String; 1],
        resources: Vec<String>,
    }

    #[test]
    fn the_manuals_cluster_role_grants_what_the_role_view_does_not() {
        let page = include_str!("../../../docs/cluster.md");
        let yaml = page.split("```yaml").nth(1).unwrap().split("```").next().unwrap();
        let role: Role = serde_yaml::from_str(yaml).unwrap();
        let granted = role.rules.iter().flat_map(|rule| {
            let kinds = rule.resources.iter().filter(|resource| *resource != "pods/log");
            kinds.map(|plural| Kind::of_resource(plural, &rule.api_groups[0]).unwrap())
        });
        let needed = READS.iter().flat_map(|row| {
            let is_own = matches!(row.place, Place::Service | Place::Namespace);
            let is_in_view =
                |kind: &Kind| !kind.is_custom() || kind.api_version().contains("knative");
            row.kinds.iter().copied().filter(move |kind| !is_own || !is_in_view(kind))
        });
        assert_eq!(granted.collect::<BTreeSet<_>>(), needed.collect());
    }
}
