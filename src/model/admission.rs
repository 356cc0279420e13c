//! What can keep the API server from taking a pod: quotas and webhooks.

use super::{Meta, Pairs, Present, Resource, Selector, Text};

pub type ResourceQuota = Resource<QuotaSpec, QuotaStatus>;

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
        resources: Box<[Text]>,
    }
}

impl Webhook {
    /// Whether a new pod that its selectors fit is refused if it does not answer. Conditions are
    /// programs, so of a webhook that has some this cannot be told.
    pub fn guards_pods(&self) -> bool {
        let has = |list: &[Text], wanted| {
            list.iter().any(|it| [wanted, "*", "*/*"].contains(&it.as_str()))
        };
        let is_for_pods = |rule: &WebhookRule| {
            has(&rule.operations, "CREATE")
                && has(&rule.api_groups, "")
                && has(&rule.resources, "pods")
        };
        self.failure_policy != FailurePolicy::Ignore
            && self.match_conditions.is_empty()
            && self.client_config.service.is_some()
            && self.rules.iter().any(is_for_pods)
    }
}
