//! Finds the NetworkPolicies that select a pod, without trying each policy of its namespace.

use foldhash::HashMap;

use crate::model::{Direction, Labelled, NetworkPolicy, Selector, Time};

/// The policies of one namespace that have the same `podSelector` and limit the same direction.
#[derive(Debug)]
pub struct PolicyGroup<'a> {
    /// Unique among the groups of a cluster.
    pub id: usize,
    pub selector: &'a Selector,
    pub policies: Vec<&'a NetworkPolicy>,
    /// When the newest policy of the group was created.
    pub created: Option<Time>,
}

#[derive(Debug, Default)]
pub struct PolicyIndex<'a> {
    groups: Vec<PolicyGroup<'a>>,
    ids: HashMap<(&'a str, Direction, &'a Selector), usize>,
    namespaces: HashMap<(&'a str, Direction), ByLabel<'a>>,
}

/// The ids of groups, by the key and the value of the first label that their selector demands.
#[derive(Debug, Default)]
struct ByLabel<'a> {
    labelled: HashMap<&'a str, HashMap<&'a str, Vec<usize>>>,
    others: Vec<usize>,
}

impl<'a> PolicyIndex<'a> {
    pub fn add(&mut self, policy: &'a NetworkPolicy) {
        for direction in [Direction::Ingress, Direction::Egress] {
            if policy.spec.rules(&direction).is_some() {
                let id = self.group_for(policy, direction);
                let group = &mut self.groups[id];
                group.policies.push(policy);
                group.created = group.created.max(policy.metadata.created());
            }
        }
    }

    fn group_for(&mut self, policy: &'a NetworkPolicy, direction: Direction) -> usize {
        let (namespace, selector) = (&*policy.metadata.namespace, &policy.spec.pod_selector);
        let new_id = self.groups.len();
        let id = *self.ids.entry((namespace, direction.clone(), selector)).or_insert(new_id);
        if id == new_id {
            self.groups.push(PolicyGroup { id, selector, policies: Vec::new(), created: None });
            let index = self.namespaces.entry((namespace, direction)).or_default();
            match selector.match_labels.0.first() {
                Some((key, value)) => {
                    index.labelled.entry(key).or_default().entry(value).or_default().push(id)
                }
                None => index.others.push(id),
            }
        }
        id
    }

    /// The groups that select a pod, or that may if its labels are not known.
    pub fn selecting<'s>(
        &'s self,
        namespace: &'s str,
        direction: Direction,
        pod: Labelled<'_>,
    ) -> Vec<&'s PolicyGroup<'s>> {
        let Some(index) = self.namespaces.get(&(namespace, direction)) else { return Vec::new() };
        let mut ids = index.others.clone();
        for (key, by_value) in &index.labelled {
            match pod.value(key) {
                Some(Some(value)) => ids.extend(by_value.get(value).into_iter().flatten()),
                Some(None) => {}
                None => ids.extend(by_value.values().flatten()),
            }
        }
        ids.sort_unstable();
        let groups = ids.into_iter().map(|id| &self.groups[id]);
        groups.filter(|group| group.selector.selects(pod) != Some(false)).collect()
    }
}
