//! References on the way into a service that lead nowhere, while every status stays Ready.

use crate::model::{Component, CoreIngress, HttpRoute, IstioGateway, Meta, Reason, ServiceAddress};
use crate::rules::Code;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::scope::ServiceScope;

pub enum DeadEnd<'a> {
    Gateway(ServiceAddress),
    Pod(&'a IstioGateway),
    Server(&'a IstioGateway),
    Secret { gateway: &'a IstioGateway, namespace: &'a str, name: &'a str },
    Destination(ServiceAddress),
}

/// A host whose VirtualService leads nowhere.
pub struct Unrouted<'u> {
    pub scope: &'u ServiceScope<'u>,
    pub virtual_service: &'u Meta,
    pub host: &'u str,
    pub is_local: bool,
}

impl Unrouted<'_> {
    pub fn explain(&self, dead_end: &DeadEnd<'_>) -> Problem {
        let (scope, host) = (self.scope, self.host);
        let (reason, evidence, setting_help) = match dead_end {
            DeadEnd::Gateway(gateway) => (
                format!("its Gateway {gateway} does not exist"),
                Evidence::field(
                    self.virtual_service,
                    "spec.gateways",
                    format!("it names {gateway}"),
                ),
                format!("create that Gateway, or name one that exists in {}", self.setting()),
            ),
            DeadEnd::Destination(service) => (
                format!("its requests are sent to the Service {service}, which does not exist"),
                Evidence::field(self.virtual_service, "spec.http", format!("it names {service}")),
                "name the local gateway's Service in `localGatewayService` of \
                 inferenceservice-config, and in `knativeLocalGatewayService` if that is set"
                    .into(),
            ),
            DeadEnd::Pod(gateway) => {
                let value = format!("no ready pod has {}", gateway.spec.selector);
                let help = "make the selector fit the labels of the gateway's pods".into();
                let reason = "has a selector that fits no ready pod";
                return self.of_gateway(gateway, reason, "spec.selector", value, help);
            }
            DeadEnd::Server(gateway) => {
                let hosts = gateway.spec.servers.iter().flat_map(|server| &server.hosts);
                let hosts: Vec<_> = hosts.map(|host| host.as_str()).take(8).collect();
                let value = format!("its hosts are {}", hosts.join(", "));
                let help = format!("add {host}, or a wildcard for it, to the `hosts` of a server");
                let reason = format!("has no server for {host}");
                return self.of_gateway(gateway, &reason, "spec.servers", value, help);
            }
            DeadEnd::Secret { gateway, namespace, name } => {
                let value = format!("its `credentialName` is {name}");
                let help = format!(
                    "create the TLS Secret `{name}` in {namespace}, where the gateway's pods are, \
                     or correct `credentialName`"
                );
                let reason = format!("needs the Secret {namespace}/{name}, which does not exist");
                return self.of_gateway(gateway, &reason, "spec.servers", value, help);
            }
        };
        let finding = unrouted(scope, self.headline(&reason), evidence).culprit(reason);
        let finding = finding.evidence(self.controllers_error(dead_end));
        if scope.service.inference_service().is_some() {
            return with_kserve_setting(scope, finding, setting_help);
        }
        finding.help_with(setting_help, scope.system().command("edit configmap config-istio", &[]))
    }

    /// The line in which the ingress controller has run into the same absent Gateway.
    fn controllers_error(&self, dead_end: &DeadEnd<'_>) -> Option<Evidence> {
        let DeadEnd::Gateway(gateway) = dead_end else { return None };
        let name = gateway.to_string();
        let mut lines = self.scope.service.all_log_entries();
        lines.find(|line| line.text.contains(&name)).map(Evidence::log_entry)
    }

    fn headline(&self, reason: &str) -> String {
        let lead = if self.is_local { "calls from inside the cluster fail: " } else { "" };
        format!("{lead}{reason}")
    }

    /// The setting that has put the Gateway's name into the VirtualService.
    fn setting(&self) -> &'static str {
        match (self.scope.service.inference_service().is_some(), self.is_local) {
            (true, false) => "`ingressGateway` of inferenceservice-config",
            (true, true) => "`localGateway` of inferenceservice-config",
            (false, false) => "`external-gateways` of config-istio",
            (false, true) => "`local-gateways` of config-istio",
        }
    }

    fn of_gateway(
        &self,
        gateway: &IstioGateway,
        predicate: &str,
        field: &str,
        value: String,
        help: String,
    ) -> Problem {
        let meta = &gateway.metadata;
        let name = format!("the Gateway {}/{}", meta.namespace, meta.name);
        let edit = self.scope.kubectl().within(&meta.namespace);
        let headline = self.headline(&format!("{name} {predicate}"));
        unrouted(self.scope, headline, Evidence::field(meta, field, value))
            .culprit(format!("{name} lets no request in"))
            .help_with(help, edit.command("edit {} {}", &[meta.kind.resource(), &meta.name]))
            .help(format!("or name another Gateway in {}", self.setting()))
    }
}

fn unrouted(scope: &ServiceScope<'_>, headline: String, evidence: Evidence) -> Problem {
    let summary = format!("the way into {} leads nowhere", scope.service.name);
    Problem::new(Code::IngressNotReady, headline, summary).evidence([evidence])
}

/// KServe does not watch its settings, so it takes an edit to make it apply them.
fn with_kserve_setting(scope: &ServiceScope<'_>, finding: Problem, help: String) -> Problem {
    let controller = scope.cluster.workloads_of(Component::KServe).next();
    let edit = controller.and_then(|tree| {
        scope
            .kubectl()
            .within(tree.namespace)
            .command("edit configmap inferenceservice-config", &[])
    });
    let words = r#"annotate isvc {} --overwrite reconciled="$(date +%s)""#;
    finding.help_with(help, edit).help_with(
        "KServe applies that setting when the InferenceService changes; this also replaces its \
         pods",
        scope.kubectl().command(words, &[scope.service.name]),
    )
}

/// The finding for an Ingress that has neither an address nor an IngressClass.
pub fn of_ingress(scope: &ServiceScope<'_>, ingress: &CoreIngress) -> Problem {
    let reason = match ingress.spec.ingress_class_name.filled() {
        Some(class) => {
            format!("no controller serves its Ingress: there is no IngressClass `{class}`")
        }
        None => "its Ingress has no address, and the cluster has no IngressClass".into(),
    };
    let classes = scope.cluster.shared.way_in.ingress_classes.iter().take(8);
    let classes: Vec<_> = classes.map(|class| class.name.as_str()).collect();
    let evidence = Evidence::field(&ingress.metadata, "status.loadBalancer", "it has no address");
    let finding = unrouted(scope, reason.clone(), evidence)
        .culprit(reason)
        .notes((!classes.is_empty()).then(|| format!("the cluster has {}", classes.join(", "))))
        .note("its Service can still be called from inside the cluster");
    let help = "install that controller, or name a class that exists in `ingressClassName` of \
                inferenceservice-config";
    with_kserve_setting(scope, finding, help.into())
}

/// The finding for an HTTPRoute that no parent has accepted, for this `reason` if one says.
pub fn of_http_route(
    scope: &ServiceScope<'_>,
    route: &HttpRoute,
    reason: Option<&Reason>,
) -> Problem {
    let value = reason.map_or("it has none".into(), |reason| format!("Accepted=False {reason}"));
    let evidence = Evidence::field(&route.metadata, "status.parents", value);
    let help = "name a Gateway that exists, and whose `allowedRoutes` take this namespace, in \
                `kserveIngressGateway` of inferenceservice-config";
    let finding = unrouted(scope, "no Gateway has accepted its HTTPRoute".into(), evidence);
    with_kserve_setting(scope, finding, help.into())
}
