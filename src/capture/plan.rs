//! What to ask a cluster for, given what it has answered so far. The rows of `READS` say what a
//! service needs, and this turns them into requests.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::logs::FEW_SERVICES;
use super::request::{Request, is_valid_name};
use crate::graph::{Cluster, RevisionTree, ServiceTree};
use crate::model::{ApiRead, Kind, LLM_PART_OF, Label, ReadOutcome, Role, Text};
use crate::rules::{Filter, PARTS, Place, READS, Read, When};

/// The most lists that are read for the webhooks: two in each of their namespaces.
const MOST_WEBHOOK_LISTS: usize = 24;
const MOST_SECRETS: usize = 200;
const MOST_LOGS: usize = 24;
const MOST_GATEWAY_LOGS: usize = 106;

/// The kinds in `PARTS` that are Knative's own.
const KNATIVES_PARTS: &[Kind] = PARTS.split_at(2).1;

#[derive(Debug, Clone)]
pub struct Target {
    /// None for all namespaces.
    pub namespace: Option<Text>,
    /// The names of the services. Empty for all services.
    pub names: Vec<Text>,
    /// True to ask only for objects that carry those names, as a poll does. That is cheaper, but
    /// misses an object that has taken a name which a service needs.
    pub is_narrow: bool,
}

/// The requests, and what has been left out of them.
#[derive(Default)]
pub struct Plan {
    pub requests: IndexSet<Request>,
    pub warnings: Vec<String>,
    pub cut: Vec<ApiRead>,
}

impl Target {
    pub fn list(&self, kind: Kind, filter: Filter) -> Request {
        Request::List { kind, namespace: self.namespace.clone(), filter }
    }

    /// True if there can be no verdict without the answer to `request`.
    pub fn is_essential(&self, request: &Request) -> bool {
        let Request::List { kind, namespace, filter } = request else { return false };
        let is_of_platform = matches!(
            filter,
            Filter::Others
                | Filter::Labelled(Label::AppName | Label::ControlPlane | Label::K8sApp, _)
        );
        *namespace == self.namespace && kind.role() <= Role::Record && !is_of_platform
    }

    pub fn selects(&self, tree: &ServiceTree<'_>) -> bool {
        !tree.is_unrelated()
            && tree.inference_service().is_none()
            && self.namespace.as_ref().is_none_or(|it| it == tree.namespace)
            && (self.names.is_empty() || self.names.iter().any(|name| tree.is_called(name)))
    }

    fn valid_names(&self) -> Vec<Text> {
        self.names.iter().filter(|name| is_valid_name(name)).cloned().collect()
    }
}

/// `cluster` is what has been answered so far, if anything has been asked.
pub fn plan(target: &Target, cluster: Option<&Cluster<'_>>) -> Plan {
    let mut plan = Plan::default();
    let services = cluster.iter().flat_map(|cluster| &cluster.services);
    let trees: Vec<_> = services.filter(|tree| target.selects(tree)).collect();
    for row in READS {
        if matches!(row.place, Place::Service) && target.is_narrow {
            plan.requests.extend(narrow(target, cluster));
            continue;
        }
        let most = if let Place::Webhooks = row.place { MOST_WEBHOOK_LISTS } else { usize::MAX };
        let lists = lists(row, target, cluster, &trees).into_iter();
        let new: Vec<_> = lists.filter(|request| !plan.covers(request)).collect();
        plan.add_up_to(most, new);
    }
    let Some(cluster) = cluster.filter(|_| !trees.is_empty()) else { return plan };
    let searches = pods_of_gateways(cluster, &trees).into_iter();
    let searches: Vec<_> = searches.filter(|request| !plan.covers(request)).collect();
    plan.requests.extend(searches);
    plan.add_up_to(MOST_SECRETS, secrets(cluster, &trees));
    plan.add_up_to(MOST_GATEWAY_LOGS, super::logs::of_gateways(cluster));
    let logs = super::logs::wanted(cluster, &trees);
    if logs.len() > MOST_LOGS {
        plan.warnings
            .push(format!("only {MOST_LOGS} logs were read; name a service to read its own"));
    }
    plan.requests.extend(logs.into_iter().take(MOST_LOGS));
    plan
}

/// The lists that one row asks for.
fn lists<'a>(
    row: &Read,
    target: &Target,
    cluster: Option<&Cluster<'a>>,
    trees: &[&ServiceTree<'a>],
) -> Vec<Request> {
    let is_allowed = match row.when {
        When::NotPolled(_) => !target.is_narrow,
        When::FewServices(_) => !target.is_narrow && trees.len() <= FEW_SERVICES,
        When::Unnamed(_) => target.names.is_empty(),
        _ => true,
    };
    let has_kserve = cluster
        .is_some_and(|it| it.shared.was_asked(Kind::InferenceService, target.namespace.as_deref()));
    let needs_no_service = match row.when {
        When::NoService => has_kserve && trees.is_empty(),
        when => matches!(when, When::Always),
    };
    let fixed = match row.place {
        Place::Service | Place::Namespace => Some(target.namespace.clone()),
        Place::Named(name) => Some(Some(name.into())),
        Place::Cluster => Some(None),
        Place::Gateways | Place::Referenced(_) | Place::Webhooks | Place::Platform(_) => None,
    };
    let mut wanted = BTreeSet::new();
    // Secrets are never listed.
    for kind in row.kinds.iter().copied().filter(|kind| is_allowed && *kind != Kind::Secret) {
        let mut needy = trees.iter().filter_map(|tree| {
            let cluster = cluster.filter(|it| row.is_needed(kind, it, tree, &tree.revisions))?;
            Some((cluster, tree))
        });
        match &fixed {
            Some(namespace) if needs_no_service || needy.next().is_some() => {
                wanted.insert((namespace.clone(), kind));
            }
            Some(_) => {}
            None => {
                let namespaces = needy.flat_map(|(cluster, tree)| row.namespaces(cluster, tree));
                wanted.extend(namespaces.map(|namespace| (namespace, kind)));
            }
        }
    }
    let list = |(namespace, kind)| Request::List { kind, namespace, filter: (row.filter)() };
    wanted.into_iter().map(list).collect()
}

/// The services' own objects, by their name or label.
fn narrow(target: &Target, cluster: Option<&Cluster<'_>>) -> Vec<Request> {
    let tops = Kind::SERVICES;
    let whole = |kind| target.list(kind, Filter::All);
    let (names, trees) =
        (target.valid_names(), cluster.map_or(&[][..], |cluster| &cluster.services));
    let labelled = |label, kinds: &[Kind], values: &[Text]| -> Vec<_> {
        if values.is_empty() {
            return Vec::new();
        }
        kinds
            .iter()
            .map(|kind| target.list(*kind, Filter::Labelled(label, values.into())))
            .collect()
    };
    let mut requests: Vec<_> = names
        .iter()
        .flat_map(|name| tops.map(|kind| target.list(kind, Filter::Name(name.clone()))))
        .collect();
    requests.extend(labelled(Label::Service, &PARTS, &names));
    if trees
        .iter()
        .any(|tree| tree.inference_service().is_some() && names.iter().any(|it| it == tree.name))
    {
        let parts = trees
            .iter()
            .filter(|tree| target.selects(tree) && tree.part_of.is_some() && tree.is_knative());
        requests.extend(labelled(
            Label::Service,
            KNATIVES_PARTS,
            &parts.map(|tree| tree.name.into()).collect::<Vec<_>>(),
        ));
        let kinds = [Kind::Service, Kind::Deployment, Kind::ReplicaSet, Kind::Pod];
        requests.extend(labelled(Label::InferenceService, &kinds, &names));
    }
    if trees.iter().any(|tree| tree.llm_service().is_some()) {
        requests.extend(labelled(
            Label::AppPartOf,
            &[Kind::Deployment, Kind::Pod],
            &[LLM_PART_OF.into()],
        ));
    }
    // The other services are listed only to suggest the nearest name.
    if cluster.is_some()
        && target.names.iter().any(|name| trees.iter().all(|tree| name != tree.name))
    {
        requests.extend(tops.map(whole));
    }
    requests
}

/// A Gateway selects pods in all namespaces, so those are searched if it fits none of the known
/// ones.
fn pods_of_gateways(cluster: &Cluster<'_>, trees: &[&ServiceTree<'_>]) -> IndexSet<Request> {
    let way_in = &cluster.shared.way_in;
    let gateways = trees.iter().flat_map(|tree| way_in.gateways_of(tree));
    let lonely =
        gateways.filter(|it| way_in.pod_of(it).is_none() && !it.spec.selector.0.is_empty());
    let filters = lonely.map(|gateway| Filter::Selector(gateway.spec.selector.clone()));
    filters.map(|filter| Request::List { kind: Kind::Pod, namespace: None, filter }).collect()
}

/// The Secrets that the Gateways and the revisions need. Those of idle revisions come before those
/// of running ones, since no pod shows that one of them is gone.
fn secrets(cluster: &Cluster<'_>, trees: &[&ServiceTree<'_>]) -> IndexSet<Request> {
    let mut revisions: Vec<_> = trees.iter().flat_map(|tree| &tree.revisions).collect();
    revisions.sort_by_key(|revision| !revision.pods.is_empty());
    let needs = revisions.into_iter().flat_map(RevisionTree::needs);
    let secrets = needs.filter(|need| need.kind == Kind::Secret).map(|need| Request::Secret {
        namespace: need.named_by.namespace.clone(),
        name: need.name.into(),
    });
    let of_gateways = trees.iter().flat_map(|tree| cluster.shared.way_in.secrets_of(tree));
    let of_gateways = of_gateways.map(|(namespace, name)| Request::Secret {
        namespace: namespace.into(),
        name: name.into(),
    });
    of_gateways.chain(secrets).collect()
}

impl Plan {
    /// True if the plan has a list that holds all the objects of `request`.
    fn covers(&self, request: &Request) -> bool {
        let Request::List { kind, namespace, .. } = request else { return false };
        let whole = |namespace| Request::List { kind: *kind, namespace, filter: Filter::All };
        [request.clone(), whole(None), whole(namespace.clone())]
            .iter()
            .any(|request| self.requests.contains(request))
    }

    /// Adds the first `most` requests, and records the others as cut.
    fn add_up_to(&mut self, most: usize, requests: impl IntoIterator<Item = Request>) {
        let mut requests = requests.into_iter();
        self.requests.extend(requests.by_ref().take(most));
        self.cut.extend(requests.map(|request| request.read(ReadOutcome::Cut)));
    }
}
