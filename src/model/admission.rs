//! What can keep the API server from taking a pod: quotas and webhooks.

use super::{Meta, Pairs, Present, Resource, Selector, Text};

pub type ResourceQuota = Resource<QuotaSpec, QuotaStatus>;

pub type LimitRange = Resource<LimitRangeSpec, Present>;

record! {
    LimitRangeSpec {
        limits: Box<[Limits]>,
    }
}

record! {
    /// What a LimitRange gives a container that sets nothing itself.
    Limits {
        default: Pairs,
        default_request: Pairs,
    }
}

record! {
    QuotaSpec {
        scopes: Box<[Text]>,
        scope_selector: Option<Present>,
    }
}

record! {
    QuotaStatus {
        hard: Pairs,
        used: Pairs,
    }
}

record! {
    /// A mutating or a validating configuration.
    Webhooks {
        metadata: Meta,
        webhooks: Vec<Webhook>,
    }
}

record! {
    Webhook {
        name: Text,
        client_config: ClientConfig,
        rules: Box<[WebhookRule]>,
        failure_policy: FailurePolicy,
        namespace_selector: Selector,
        object_selector: Selector,
        match_conditions: Box<[Present]>,
    }
}

open_enum! { FailurePolicy { Ignore, Fail } }

record! {
    ClientConfig {
        service: Option<ServiceAddress>,
    }
}

record! {
    #[derive(Eq, Hash)]
    ServiceAddress {
        namespace: Text,
        name: Text,
    }
}

record! {
    WebhookRule {
        operations: Box<[Text]>,
        api_groups: Box<[Text]>,
        api_versions: Box<[Text]>,
        resources: Box<[Text]>,
        scope: RuleScope,
    }
}

impl Webhook {
    /// True if a new pod that the selectors fit is refused while the webhook does not answer. False
    /// for a webhook with `matchConditions`, which kdiag does not evaluate.
    pub fn guards_pods(&self) -> bool {
        self.failure_policy != FailurePolicy::Ignore
            && self.match_conditions.is_empty()
            && self.client_config.service.is_some()
            && self.rules.iter().any(WebhookRule::matches_new_pods)
    }
}

open_enum! {
    RuleScope { Cluster }
}

impl WebhookRule {
    fn matches_new_pods(&self) -> bool {
        let lists = |list: &[Text], wanted: &[&str]| {
            list.iter().any(|entry| wanted.contains(&entry.as_str()))
        };
        // `pods/*` stands for the pod itself as well as for its subresources.
        self.scope != RuleScope::Cluster
            && lists(&self.operations, &["CREATE", "*"])
            && lists(&self.api_groups, &["", "*"])
            && (self.api_versions.is_empty() || lists(&self.api_versions, &["v1", "*"]))
            && lists(&self.resources, &["pods", "pods/*", "*", "*/*"])
    }
}
