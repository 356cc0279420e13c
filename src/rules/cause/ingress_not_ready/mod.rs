pub mod references;

use super::mesh_suspects;
use crate::graph::ServiceTree;
use crate::messages;
use crate::messages::Signature;
use crate::messages::mesh::{MeshSymptom, SYMPTOMS};
use crate::messages::platform_log::{LINES, LogTopic};
use crate::model::{
    Component, Condition, ConditionType, Event, Kind, Label, Layer, LogEntry, Meta, Reason,
    Seconds, Status, Time,
};
use crate::rules::Code;
use crate::rules::finding::health::Health;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::wording::Wording;
use crate::rules::finding::{Evidence, Problem, labelled};
use crate::rules::scope::known_line::KnownLine;
use crate::rules::scope::{PATIENCE, ServiceScope, Stated, lasting_error, unmet};
use crate::rules::signs::SETTLING;

pub const RULE: Rule = Rule {
    title: "the revision is fine and the ingress is not ready",
    detects: "Traffic is assigned, and the KIngress is not ready: no controller has taken it, or \
              the controller's probe through the gateway fails. Slow and stuck look the same, so \
              this is a wait for 600 s, unless an Event names a lasting error or the dump shows \
              that no controller serves its class. On Istio and for KServe, also a reference that \
              leads nowhere: a Gateway, its pods, its server for the host, its certificate, a \
              destination, or the controller of an Ingress or an HTTPRoute.",
    knative: "`RoutesReady` stays Unknown for ever, with `IngressNotConfigured` or \
              `Uninitialized`.",
    fix: "Install the networking layer whose class the KIngress names, or match `ingress-class` \
          in `config-network` to the one installed. For a failing probe, only that controller's \
          log has the reason.",
    surfaces_on: &ConditionType::IngressReady,
    waits_on_platform: true,
    link: Link::Route,
    has_no_deadline: true,
    ..Rule::CAUSE
};

fn is_about_ingress(condition: &Condition) -> bool {
    use Reason::*;
    condition.reason != RolloutInProgress
        && (condition.type_ == ConditionType::IngressReady
            || matches!(
                condition.reason,
                IngressNotConfigured
                    | Uninitialized
                    | ReconcileIngressFailed
                    | DomainConflict
                    | EndpointsNotReady
                    | HTTPRouteNotReady
                    | GatewayDoesNotExist
                    | ReconcileVirtualServiceFailed
            ))
}

/// The condition that says that the ingress is not ready, once the Route has got that far.
fn stated<'a>(service: &ServiceTree<'a>) -> Option<Stated<'a>> {
    let assigned = service
        .route
        .and_then(|route| route.status.conditions.get(ConditionType::AllTrafficAssigned));
    let own = service.ingress.and_then(|object| {
        Some((&object.metadata, object.status.conditions.unmet(ConditionType::Ready)?))
    });
    // During a gradual rollout the Route does not pass a failure on.
    let own = own.filter(|(_, condition)| {
        condition.status == Status::False || service.upper().next().is_none()
    });
    unmet(service)
        .find(|(_, condition)| {
            is_about_ingress(condition) && assigned.is_none_or(|own| own.status == Status::True)
        })
        .or(own)
}

pub fn find(scope: &ServiceScope<'_>) -> Option<Problem> {
    let ingress = UnreadyIngress::of(scope)?;
    let mut finding = ingress.finding(scope);
    if let Some((log_entry, row)) = logged(scope, ingress.start) {
        let is_rejected = row.meaning == LogTopic::GatewayConfig;
        // A route that the gateway takes is there within seconds.
        if is_rejected && ingress.start.is_some_and(|start| Some(start) < scope.ago(SETTLING)) {
            finding.notes.clear();
            finding = Problem { health: Health::Broken, deadline: None, ..finding };
        }
        let lead = if finding.is_waiting() { "waiting for its ingress: " } else { "" };
        finding.headline = format!("{lead}{}", row.headline);
        finding.evidence.insert(0, Evidence::log_entry(log_entry));
        if ingress.waits_for_contour(scope) {
            finding = with_httpproxy_help(scope, finding);
        }
        let finding = Wording::new(scope, &[]).advise(finding, Some(row));
        return Some(match SYMPTOMS.meaning(&log_entry.text) {
            _ if is_rejected => mesh_suspects::name(scope, MeshSymptom::NoRoute, finding),
            Some(symptom) => mesh_suspects::name(scope, symptom, finding),
            None => finding,
        });
    }
    if let Some(row) = ingress.error.and_then(|event| LINES.find(event.text()))
        && row.meaning == LogTopic::Ingress
    {
        finding.headline = row.headline.into();
        return Some(Wording::new(scope, &[]).advise(finding, Some(row)));
    }
    Some(ingress.with_help(scope, finding))
}

/// What the dump shows of an ingress that is not ready.
#[derive(Clone, Copy)]
struct UnreadyIngress<'a> {
    meta: &'a Meta,
    condition: &'a Condition,
    /// Since when the service has waited for it.
    start: Option<Time>,
    /// True if no controller has processed the KIngress.
    is_untaken: bool,
    /// True if the dump has ingress controllers, and none serves its class.
    is_unserved: bool,
    /// The error that its controller keeps running into.
    error: Option<&'a Event>,
}

impl<'a> UnreadyIngress<'a> {
    fn of(scope: &ServiceScope<'a>) -> Option<Self> {
        let service = scope.service;
        let (meta, condition) = stated(service)?;
        // The Route has had this condition since before its revision was ready.
        let assigned = service
            .route
            .and_then(|route| route.status.conditions.get(ConditionType::AllTrafficAssigned));
        let ready = service.service.and_then(|ksvc| {
            ksvc.status.conditions.with(ConditionType::ConfigurationsReady, Status::True)
        });
        let start =
            scope.unmet_since(meta, condition).max(assigned.or(ready).and_then(Condition::since));
        let class = service.ingress_class();
        let is_untaken = condition.reason == Reason::IngressNotConfigured
            && service.ingress.is_none_or(|ingress| {
                ingress.status.conditions.is_empty()
                    || ingress.status.observed_generation < ingress.metadata.generation
            });
        let served = served_classes(scope);
        let is_unserved = is_untaken
            && !served.is_empty()
            && class.is_some_and(|class| !served.iter().any(|it| it == class));
        let error =
            lasting_error(&service.events, start, |kind| kind == Kind::Ingress).filter(|it| {
                it.controller_error() != Some(messages::knative::ControllerError::FailedProbe)
            });

        Some(Self { meta, condition, start, is_untaken, is_unserved, error })
    }

    fn finding(self, scope: &ServiceScope<'a>) -> Problem {
        let Self { meta, condition, start, is_untaken, is_unserved, error } = self;
        let (service, class) = (scope.service, scope.service.ingress_class());
        let of_class = class.map(|class| format!(" of class {class}")).unwrap_or_default();
        let mut errors = service.events.iter().rev().filter(|event| {
            event.subject_kind() == Some(Kind::Ingress) && event.reason == Reason::InternalError
        });
        let event = error
            .or(errors.find(|event| !event.is_routine_retry() && event.last() >= start).copied());

        let state = if is_untaken {
            format!("no ingress controller{of_class} has taken its KIngress")
        } else {
            format!("its ingress{of_class} is not ready")
        };
        let mut finding = Problem::new(
            Code::IngressNotReady,
            "",
            format!("{} has waited {}: {state}", service.name, scope.since(start)),
        )
        .evidence([Evidence::condition(meta, condition)])
        .evidence(event.map(Evidence::event))
        .surface(
            condition.reason.clone(),
            labelled(&format!("The ingress{of_class} is not ready"), &condition.message),
        )
        .culprit(class.map(|class| format!("the ingress of class {class} is not ready")));
        if is_unserved {
            finding.summary = format!(
                "{} asks for an ingress{of_class}, and the cluster serves only {}",
                service.name,
                served_classes(scope).join(" and ")
            );
        } else if condition.status == Status::False || error.is_some() {
            finding.summary = format!("the ingress{of_class} of {} has failed", service.name);
        } else {
            finding = finding.until(start.map(|time| time.plus(PATIENCE)), scope);
        }
        finding.headline = match (finding.is_waiting(), is_untaken) {
            _ if is_unserved => "no ingress controller serves its ingress class",
            (true, _) => "waiting for its ingress",
            (false, true) => "no ingress controller has taken its route",
            (false, false) => "its ingress is not ready",
        }
        .into();

        finding
    }

    fn waits_for_contour(self, scope: &ServiceScope<'_>) -> bool {
        scope.layer() == Some(Layer::Contour) && !self.is_untaken
    }

    fn with_help(self, scope: &ServiceScope<'a>, finding: Problem) -> Problem {
        let Self { condition, is_untaken, is_unserved, error, .. } = self;
        let (system, controller) = (scope.system(), controller(scope));
        let pods = match controller {
            Some(tree) => system
                .within(tree.namespace)
                .command("logs {}", &[&format!("deployment/{}", tree.name)]),
            None => system.command("get pods", &[]),
        };
        let network = system.command("get configmap config-network -o yaml", &[]);
        let was_read = controller
            .is_some_and(|tree| tree.revisions.iter().any(|revision| !revision.logs.is_empty()));
        match condition.reason {
        Reason::DomainConflict => finding.help_with(
            "remove the other ingress that claims this host",
            scope.kubectl().cluster().command("get king -A", &[]),
        ),
        _ if is_unserved => finding.help_with(
            format!(
                "name a class that is served in the service's `{}` annotation, or else in \
                 `ingress-class`",
                Label::IngressClass.key()
            ),
            network,
        ),
        _ if error.is_some() => finding.help_with(
            "correct what the Event names; the log of the net-* controller has more",
            pods,
        ),
        _ if self.waits_for_contour(scope) => with_httpproxy_help(scope, finding)
            .help_with("otherwise read the log of net-contour", pods),
        _ if was_read => finding
            .note("the end of the ingress controller's log has no error that kdiag knows")
            .help_with(
                "see what the KIngress waits for",
                scope.kubectl().command("describe kingress {}", &[scope.service.name]),
            ),
        _ if is_untaken && controller.is_some() => finding
            .note("this takes seconds")
            .help_with("if it lasts, read the ingress controller's log", pods),
        _ if is_untaken => finding
            .note(
                "this takes seconds; if it lasts, the networking layer is not installed, is down, \
                 or has another class",
            )
            .help_with("check that a net-* controller runs", pods)
            .help_with("check that `ingress-class` names that controller", network),
        _ => finding
            .note(
                "if it lasts, the ingress controller cannot program the gateway or probe through \
                 it; only its log says why",
            )
            .help_with(
                "read the net-* controller's log, then check the gateway's pods and \
                 TLS Secrets",
                pods,
            ),
    }
    }
}

fn with_httpproxy_help(scope: &ServiceScope<'_>, finding: Problem) -> Problem {
    finding.help_with(
        "see whether Contour calls an HTTPProxy invalid, as it does if two have one host",
        scope.kubectl().command("get httpproxies", &[]),
    )
}

fn served_classes(scope: &ServiceScope<'_>) -> Vec<String> {
    scope.cluster.layers().into_iter().map(Layer::class).collect()
}

fn controller<'a>(scope: &ServiceScope<'a>) -> Option<&'a ServiceTree<'a>> {
    scope.cluster.workloads_of(Component::IngressController(scope.layer()?)).next()
}

/// The last thing that the ingress controller has logged since `start`, of this service or of all.
fn logged<'a>(scope: &ServiceScope<'a>, start: Option<Time>) -> Option<KnownLine<'a>> {
    let layer = scope.layer().into_iter();
    let components = layer.flat_map(|it| [Component::Gateway(it), Component::ControlPlane(it)]);
    let gateways: Vec<_> = components.flat_map(|it| scope.cluster.workloads_of(it)).collect();
    let workloads = controller(scope).into_iter().chain(gateways.iter().copied());
    // istiod also logs what sidecars reject.
    let of_all = workloads.flat_map(|tree| {
        let is_control_plane = matches!(tree.component(), Some(Component::ControlPlane(_)));
        let names_gateway = |line: &LogEntry| gateways.iter().any(|it| line.text.contains(it.name));
        tree.all_log_entries().filter(move |line| !is_control_plane || names_gateway(line))
    });
    let log_entries = scope.service.log_entries.iter().copied().chain(of_all);
    let current = log_entries
        .filter(|log_entry| log_entry.times_since(start.map(|time| time.plus(Seconds(-1)))) > 0);
    let lines = current.filter_map(LogEntry::known);
    lines
        .filter(|(_, row)| {
            matches!(
                row.meaning,
                LogTopic::Ingress | LogTopic::GatewayConfig | LogTopic::CannotWork
            )
        })
        .max_by_key(|(log_entry, row)| (row.meaning == LogTopic::GatewayConfig, log_entry.last()))
}

/// The finding for a log line that has come without any object.
pub fn by_log(
    scope: &ServiceScope<'_>,
    log_entry: &LogEntry,
    row: &Signature<LogTopic>,
) -> Problem {
    let summary = format!("the ingress of {} is not ready", scope.service.name);
    let finding = Problem::new(Code::IngressNotReady, row.headline, summary)
        .evidence([Evidence::log_entry(log_entry)])
        .surface(Reason::Uninitialized, &*log_entry.text);
    Wording::new(scope, &[]).advise(finding, Some(row))
}
