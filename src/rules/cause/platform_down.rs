use crate::model::{AllLabels, Component, Text};
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::{Brief, Rule};
use crate::rules::finding::{Evidence, Help, Problem};

pub const RULE: Rule = Rule {
    title: "a part of the platform that the service depends on is down",
    detects: "A gateway, what programs it, the cluster's DNS, KServe's controller, or Knative's \
        controller, webhook, activator or autoscaler has no ready pod. It is the cause where \
        requests or a change fail for it. It is a warning where the service still serves, or \
        where one of its pods fails and another works. The dump must hold the platform's \
        namespaces.",
    knative: "`Ready=True` for a service that was ready, and Unknown for ever for a new one.",
    fix: "Repair that workload; the finding has its own fault. The service needs no change.",
    brief: Brief::WayOut,
    ..Rule::CAUSE
};

/// A workload of the platform.
#[derive(Clone)]
pub struct Workload<'a> {
    pub component: Component,
    pub namespace: Text,
    pub name: Text,
    /// The labels of its pods.
    pub labels: Option<&'a AllLabels>,
    pub outage: Option<Outage>,
    /// The fault of some of its pods, while another one works.
    pub failing_pod: Option<Outage>,
}

/// Why a workload of the platform has no ready pod.
#[derive(Clone)]
pub struct Outage {
    pub why: String,
    pub evidence: Vec<Evidence>,
    pub help: Vec<Help>,
    /// True if the workload's pods run, so that it may only be waiting for another component.
    pub is_only_unready: bool,
    /// True if the workload's own log says why it is down.
    pub is_logged: bool,
}

pub fn finding(workload: &Workload<'_>, effect: &str) -> Option<Problem> {
    let Workload { component, namespace, name, outage, .. } = workload;
    let (noun, outage) = (component.noun(), outage.as_ref()?);
    let place = match (&**namespace, *name == noun) {
        ("", true) => String::new(),
        ("", false) => format!(" {name}"),
        (_, true) => format!(" in {namespace}"),
        (_, false) => format!(" {namespace}/{name}"),
    };
    let culprit = format!("the {noun}{place} is down");
    let finding = Problem::new(
        Code::PlatformDown,
        format!("the {noun} is down, so {effect}"),
        format!("{culprit}: {}", outage.why),
    )
    .evidence(outage.evidence.iter().cloned())
    .culprit(culprit);
    Some(Problem { link: link_of(*component), ..finding.only_help(help_for(name, outage)) })
}

/// A component that works only as long as its remaining pod does.
pub fn of_failing_pod(workload: &Workload<'_>) -> Option<Problem> {
    let Workload { component, namespace, name, failing_pod, .. } = workload;
    let (noun, fault) = (component.noun(), failing_pod.as_ref()?);
    let culprit = format!("a pod of the {noun} {namespace}/{name} fails");
    let summary = format!("{culprit}, while another still works: {}", fault.why);
    let finding = Problem::new(Code::PlatformDown, format!("a pod of the {noun} fails"), summary)
        .evidence(fault.evidence.iter().cloned())
        .culprit(culprit);
    Some(Problem { link: link_of(*component), ..finding.only_help(help_for(name, fault)) })
}

fn help_for(name: &str, outage: &Outage) -> Vec<Help> {
    let helps = outage.help.iter();
    helps.map(|help| Help { text: format!("for {name}: {}", help.text), ..help.clone() }).collect()
}

fn link_of(component: Component) -> Link {
    match component {
        Component::Gateway(_) => Link::Gateway,
        Component::Activator => Link::Activator,
        Component::Autoscaler | Component::HpaAutoscaler => Link::Autoscaler,
        Component::KServe => Link::NextPod,
        Component::Dns => Link::Network,
        Component::Controller
        | Component::IngressController(_)
        | Component::ControlPlane(_)
        | Component::Webhook => Link::Route,
    }
}
