use crate::model::Detail;
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::{Brief, Rule};
use crate::rules::finding::{Evidence, Problem};
use crate::rules::scope::ServiceScope;

pub const RULE: Rule = Rule {
    title: "it can be reached only inside the cluster, though nobody asked for that",
    detects: "Its hosts are all cluster-local and it has no label that asks for this, because no \
        domain is set up. Or the Service of its gateway is a LoadBalancer without an address.",
    knative: "`Ready=True`.",
    fix: "Set a domain in `config-domain`, and give the gateway's Service an address.",
    link: Link::Domain,
    brief: Brief::Summary,
    ..Rule::ADVICE
};

pub fn find(scope: &ServiceScope<'_>, is_reached: bool) -> Option<Problem> {
    let service = scope.service;
    let finding = if service.is_private() {
        let is_meant =
            scope.cluster.labelled_cluster_local(service).is_some() || !service.domains.is_empty();
        if is_meant { None } else { without_domain(scope) }
    } else if is_reached {
        // Requests do arrive, with or without an address.
        None
    } else {
        without_address(scope)
    };
    let culprit = finding.as_ref()?.headline.clone();
    Some(finding?.info().culprit(culprit))
}

fn without_domain(scope: &ServiceScope<'_>) -> Option<Problem> {
    let service = scope.service;
    // Only labels show whether somebody has asked for a private service.
    let top = service.upper().find(|object| object.metadata.shows(Detail::Labels))?;
    let summary = "it is cluster-local, since config-domain has no domain";
    Some(
        Problem::new(Code::NotExposed, "no domain is set up", summary)
            .evidence(
                top.status
                    .url
                    .filled()
                    .map(|url| Evidence::field(&top.metadata, "status.url", url)),
            )
            .help_with(
                "to expose it, add a domain to config-domain",
                scope.system().command("edit configmap config-domain", &[]),
            ),
    )
}

pub fn without_address(scope: &ServiceScope<'_>) -> Option<Problem> {
    let gateway = &scope
        .cluster
        .gateway_service(scope.service)
        .filter(|service| service.is_pending())?
        .metadata;
    let summary = format!("the LoadBalancer `{}` is pending", gateway.name);
    Some(
        Problem::new(Code::NotExposed, "the gateway has no outside address", summary)
            .evidence([Evidence::field(gateway, "status.loadBalancer", "it has no address")])
            .help("unless its node ports are used, install a load balancer such as MetalLB"),
    )
}
