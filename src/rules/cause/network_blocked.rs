use crate::messages::Signature;
use crate::messages::platform_log::Heard;
use crate::rules::prelude::*;
use crate::rules::signs::policy::{Fence, Sender};

pub const RULE: Rule = Rule {
    title: "one hop cannot reach the next",
    detects: "NetworkPolicies select the revision's pods and let in neither the activator nor \
        the gateway, or the activator keeps failing to reach pods that are ready. Not every \
        network enforces policies, so without a failed request or probe a policy is a warning on \
        a running service, and makes an idle one unknown.",
    knative: "`Ready=True`.",
    fix: "Allow ingress from Knative's namespace and the gateway's.",
    brief: Brief::WayOut,
    link: Link::Network,
    ..Rule::CAUSE
};

/// `senders` are those that the fence keeps out, each with what to call it.
pub fn by_policy(
    scope: &ServiceScope<'_>,
    fence: &Fence<'_>,
    senders: &[(&str, Sender<'_>)],
) -> Finding {
    let names: Vec<_> =
        fence.policies.iter().take(3).map(|it| format!("`{}`", it.metadata.name)).collect();
    let who =
        senders.iter().map(|(noun, _)| format!("the {noun}")).collect::<Vec<_>>().join(" and ");
    let headline = format!("the NetworkPolicy {} keeps {who} from its pods", names.join(" with "));
    let mut namespaces: Vec<_> = senders.iter().filter_map(|(_, it)| it.namespace).collect();
    namespaces.dedup();
    let evidence = fence.policies.iter().map(|policy| {
        let value = format!("it selects the pods, and no rule lets {who} in");
        Evidence::field(&policy.metadata, "spec.ingress", value).at(0, policy.metadata.created())
    });
    Finding::new(
        Code::NetworkBlocked,
        &headline,
        format!("{who} may not reach the pods of {}", scope.service.name),
    )
    .evidence(evidence)
    .culprit(format!("NetworkPolicies keep Knative out of {}", scope.service.namespace))
    .help(format!(
        "add a policy that allows ingress from {}, by a `namespaceSelector` on \
             `kubernetes.io/metadata.name`",
        if namespaces.is_empty() {
            "Knative's namespace and the gateway's".into()
        } else {
            namespaces.join(" and ")
        }
    ))
}

pub fn by_log(scope: &ServiceScope<'_>, remark: &Remark, row: &Signature<Heard>) -> Finding {
    let finding = Finding::new(
        Code::NetworkBlocked,
        row.headline,
        format!("{}: {}", remark.about, row.headline),
    )
    .evidence([Evidence::remark(remark)])
    .likely()
    .help(
        "check what lies between Knative's pods and these: NetworkPolicies, a mesh's mTLS, \
            and the pod network between their nodes",
    );
    match scope.service.revisions.iter().any(|it| !it.pods.is_empty()) {
        true => finding,
        false => finding.note("a pod that is not ready gives the same line"),
    }
}
