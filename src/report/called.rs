//! Says how the Service is that the error of a program names. It changes no state.

use std::sync::Arc;

use super::ServiceReport;
use crate::graph::{Cluster, ServiceTree};
use crate::messages::log_tail::whole_error_line;
use crate::rules::calls::{self, Call, Fault};
use crate::rules::{Evidence, Help, Kubectl};

/// `judge` gives the report of another service, without this step.
pub fn add<'a>(
    report: &mut ServiceReport,
    (cluster, tree): (&Cluster<'a>, &ServiceTree<'_>),
    kubectl: Kubectl<'_>,
    judge: impl Fn(&ServiceTree<'a>) -> ServiceReport,
) {
    let Some(cause) = &report.cause else { return };
    let outputs = cause.evidence.iter().filter_map(Evidence::program_output);
    let mut errors = outputs.filter_map(whole_error_line);
    let (namespace, name, state, help, command) =
        match errors.find_map(|error| calls::in_error(cluster, tree, &error)) {
            None => return,
            Some(Call::Knative(other)) => {
                let own = judge(other);
                let state = own.state.is_broken().then(|| {
                    format!(
                        "is {}: \
                    {}",
                        own.state, own.summary
                    )
                });
                let command = kubectl.within(other.namespace).kdiag("why {}", &[other.name]);
                (other.namespace, other.name, state, "look at that Knative Service", command)
            }
            Some(Call::Plain(service, fault)) => {
                let (meta, (state, help)) = (&service.metadata, in_words(&fault));
                let command = kubectl.within(&meta.namespace).command(
                    "describe service \
                    {}",
                    &[&meta.name],
                );
                (&*meta.namespace, &*meta.name, Some(state), help, command)
            }
        };
    let mut finding = (**cause).clone();
    let place = if namespace == tree.namespace {
        String::new()
    } else {
        format!(
            " in \
        {namespace}"
        )
    };
    if let Some(state) = state {
        let note = format!("the Service `{name}`{place} {state}");
        report.summary += &format!("; {note}");
        finding.notes.insert(0, note);
    }
    finding.help.insert(0, Help { text: format!("the error names `{name}`; {help}"), command });
    let finding = Arc::new(finding);
    report.findings.iter_mut().filter(|it| *it == cause).for_each(|it| *it = finding.clone());
    report.cause = Some(finding);
}

/// What is wrong with a Service, and the help for that.
fn in_words(fault: &Fault<'_>) -> (String, &'static str) {
    match fault {
        Fault::NoReadyPod => ("has no ready pod".into(), "bring back the pods that it selects"),
        Fault::LacksPort(port) => {
            (format!("has no port {port}"), "make the program and the Service agree on the port")
        }
        Fault::PodLacksPort(target) => (
            format!("sends to the port {target}, which none of its pods declares"),
            "check its `targetPort`",
        ),
    }
}
