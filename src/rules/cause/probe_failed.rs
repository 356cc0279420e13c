use std::net::IpAddr;

use super::FailedStep;
use crate::messages;
use crate::messages::platform_log::{LogTopic, REFUSED, probe_result, probe_status};
use crate::messages::program::listening_address;
use crate::messages::{Signature, kubelet};
use crate::model::{
    ConditionType, Container, Endpoint, Hidden, LogEntry, Pod, PodSpec, Probe, QUEUE_PROXY,
    ReadinessGate, Reason, Status,
};
use crate::rules::Code;
use crate::rules::finding::rule::{Rule, Setting};
use crate::rules::finding::wording::Wording;
use crate::rules::finding::{Evidence, Problem, labelled};
use crate::rules::scope::ServiceScope;
use crate::rules::signs::pod::other_port;

pub const RULE: Rule = Rule {
    title: "a container does not pass its probe",
    detects: "Every container runs and the pod does not become ready, or a liveness or startup \
              probe has the kubelet kill a container. Only the log can tell a wrong port from a \
              slow \
              start, so readiness is a wait until the progress deadline, or for 30 s in a pod \
              that has been ready. A readiness gate that stays shut counts too.",
    knative: "`Deploying`, then `ProgressDeadlineExceeded`. queue-proxy runs the application's \
              readiness probe, so the pod blames queue-proxy and its port 8012. A probe kill \
              shows as `ExitCode137` or `ExitCode143`.",
    fix: "Listen on `$PORT` or declare the real `containerPort`, and answer the probe's path with \
          a 2xx status. For a slow start, raise the `serving.knative.dev/progress-deadline` \
          annotation.",
    surfaces_on: &ConditionType::ContainerHealthy,
    rests_on_readiness: true,
    follows_from: &[
        Setting::Ports,
        Setting::Probes,
        Setting::Image,
        Setting::Variables,
        Setting::Command,
    ],
    ..Rule::CAUSE
};

const DEFAULT_PORT: u32 = 8080;

/// What a probe checks, such as `GET /healthz on port 8080`.
pub fn target(probe: Option<&Probe>, user_port: &str) -> String {
    let port = |endpoint: &Endpoint| match endpoint.port.as_str() {
        "" | "0" | "user-port" => user_port.to_string(),
        port => port.into(),
    };
    match probe {
        Some(Probe { http_get: Some(http), .. }) => {
            format!("GET {} on port {}", http.path.filled().unwrap_or("/"), port(http))
        }
        Some(Probe { grpc: Some(grpc), .. }) => {
            format!("a gRPC health check on port {}", port(grpc))
        }
        Some(Probe { tcp_socket: Some(tcp), .. }) => format!("a connection to port {}", port(tcp)),
        Some(probe) if probe.exec != Hidden::Unset => "a command in the container".into(),
        _ => format!("a connection to port {user_port}"),
    }
}

fn user_port(step: &FailedStep<'_, '_>) -> String {
    let spec = step.sign.pod.map(|pod| &pod.spec).or(step.scope.spec());
    let told = spec.and_then(|spec| spec.container(QUEUE_PROXY)?.env.user_port).map(u32::from);
    let declared =
        spec.and_then(|spec| Some(spec.serving_container()?.ports.first()?.container_port));
    told.or(declared).unwrap_or(DEFAULT_PORT).to_string()
}

/// The container whose readiness is in question, if it is one, and what is checked.
fn checks<'a>(step: &FailedStep<'_, 'a>, port: &str) -> (Option<&'a str>, String) {
    let spec = step.sign.pod.map(|pod| &pod.spec).or(step.scope.spec());
    let own_probe = |container: &'a Container| {
        container.readiness_probe.as_deref().or(container.startup_probe.as_deref())
    };
    if !step.sign.is_queue_proxy() {
        let probe = step.container().and_then(own_probe);
        return (
            step.sign.container,
            probe.map_or(String::new(), |probe| target(Some(probe), port)),
        );
    }
    let serving = spec.and_then(PodSpec::serving_container);
    let told = spec
        .and_then(|spec| spec.container(QUEUE_PROXY))
        .map_or(&[][..], |container| &container.env.probes);
    if told.len() <= 1 {
        let probe = told.first().or(serving.and_then(own_probe));
        return (serving.and_then(|container| container.name.filled()), target(probe, port));
    }
    // queue-proxy runs the probes of all the containers, and says only that one fails.
    let declared = step.scope.tree.revision.iter().flat_map(|object| &object.spec.containers);
    let each = told.iter().map(|probe| {
        let check = target(Some(probe), port);
        let owner = declared.clone().find(|container| {
            own_probe(container).is_some_and(|probe| target(Some(probe), port) == check)
        });
        owner.map_or(check.clone(), |container| format!("{check} for `{}`", container.name))
    });
    (None, each.collect::<Vec<_>>().join(", or "))
}

/// A pod that runs and is not ready.
pub fn explain_wait(step: &FailedStep<'_, '_>) -> Problem {
    let (scope, sign) = (step.scope, step.sign);
    if sign.reason == Reason::ReadinessGatesNotReady {
        return by_readiness_gate(step);
    }
    let port = user_port(step);
    let mut finding = unready_finding(step, &port);
    if let Some(real) = sign.pod.and_then(|pod| other_port(scope, pod)) {
        return on_other_port(step, finding, real, &port);
    }
    finding = with_probe_result(step, finding);
    if let Some(bound) = unreachable_address(step) {
        return with_address(finding, bound);
    }

    // The probes of the platform come with its manifests, and are not at fault.
    if scope.service.component().is_none() {
        finding = if sign.pod.is_some_and(Pod::was_ready) {
            with_recovery_help(step, finding)
        } else {
            with_start_help(step, finding, &port, has_http_probe(step))
        };
    }
    let container = checks(step, &port).0.unwrap_or_default();
    let is_read = step.has_whole_log(container) && !finding.help.is_empty();
    match sign.pod {
        Some(pod) if !is_read => finding.help_with(
            "read what the probe saw, and the program's log",
            step.command("logs {} --all-containers", &[&pod.metadata.name]),
        ),
        _ => finding,
    }
}

fn by_readiness_gate(step: &FailedStep<'_, '_>) -> Problem {
    let sign = step.sign;
    let is_shut = |gate: &&ReadinessGate| {
        sign.pod.is_some_and(|pod| {
            !pod.status.conditions.is(gate.condition_type.as_str().into(), Status::True)
        })
    };
    let gate = sign
        .pod
        .and_then(|pod| pod.spec.readiness_gates.iter().find(is_shut)?.condition_type.filled());
    let gate =
        gate.map_or("a readiness gate".into(), |name| format!("the readiness gate `{name}`"));
    step.finding(
        Code::ProbeFailed,
        format!("{gate} holds its pod back"),
        "has a pod whose containers are ready, and that a readiness gate holds back",
    )
    .surface(Reason::ReadinessGatesNotReady, labelled("The pod is not ready", sign.message))
    .help("check the controller that is to open the gate, such as a load balancer's")
}

fn has_http_probe(step: &FailedStep<'_, '_>) -> bool {
    let (scope, sign) = (step.scope, step.sign);
    let spec = sign.pod.map(|pod| &pod.spec).or(scope.spec());
    let mut probes = spec
        .into_iter()
        .flat_map(PodSpec::all_containers)
        .filter(|container| container.role().is_queue_proxy())
        .flat_map(|container| &container.env.probes);
    probes.any(|probe| probe.http_get.is_some())
        || scope
            .container(None)
            .and_then(|container| container.readiness_probe.as_ref())
            .is_some_and(|probe| probe.http_get.is_some())
}

/// The finding for a readiness probe that does not pass, without any help.
fn unready_finding(step: &FailedStep<'_, '_>, port: &str) -> Problem {
    let (scope, sign) = (step.scope, step.sign);
    let (name, checks) = checks(step, port);
    let probe = if checks.is_empty() {
        "its readiness probe".into()
    } else {
        format!("its readiness probe, {checks}")
    };
    let who = name.map_or("a container".into(), |name| format!("container `{name}`"));
    let was_ready = sign.pod.is_some_and(Pod::was_ready);
    let fails = if was_ready { "no longer passes" } else { "does not pass" };
    let waited = sign.running_grace(scope.now).map(|grace| scope.since(grace.since));
    let (headline, summary) = match waited {
        Some(waited) => (
            format!("waiting for {probe}"),
            format!("{} has waited {waited} for {who} to pass {probe}", scope.subject()),
        ),
        None => {
            (format!("it {fails} {probe}"), format!("{who} of {} {fails} {probe}", scope.subject()))
        }
    };
    let quoted = name.map_or("Container".into(), |name| format!("Container {name:?}"));
    let logs = step.log(name.unwrap_or_default());
    let evidence = sign.evidence.iter().cloned().map(|evidence| {
        if sign.is_queue_proxy() || sign.container.is_none() {
            without_proxy_port(evidence)
        } else {
            evidence
        }
    });
    let mut finding = Problem::new(Code::ProbeFailed, headline, summary)
        .evidence(logs)
        .evidence(evidence)
        .surface(Reason::Unhealthy, format!("{quoted} does not pass {probe}"))
        .notes(sign.is_queue_proxy().then_some(
            "queue-proxy runs the application's probe, so Kubernetes shows queue-proxy as the \
             unready one",
        ))
        .likely();
    finding.container = name.map(String::from);
    finding
}

/// Adds what the probe got. queue-proxy runs the probe, and reports that only in its own log.
fn with_probe_result(step: &FailedStep<'_, '_>, mut finding: Problem) -> Problem {
    let Some(log) = step.log(QUEUE_PROXY) else { return finding };
    let lines: Vec<_> = log.value.lines().collect();
    let last = messages::platform_log::last_probe_result(&lines).map(|at| lines[at]);
    if let Some((line, result)) = last.zip(last.and_then(probe_result)) {
        finding.headline += &format!(", which {result}");
        let line = line.to_owned();
        finding.evidence.insert(0, Evidence { value: line, gist: None, ..log });
    }
    finding
}

/// The one address that the program's log says it listens on, if the probe asks another. The
/// kubelet asks the pod's address, and queue-proxy asks 127.0.0.1.
fn unreachable_address(step: &FailedStep<'_, '_>) -> Option<(IpAddr, Evidence)> {
    let is_by_proxy = step.sign.is_queue_proxy();
    let name = if is_by_proxy {
        &*step.scope.spec()?.serving_container()?.name
    } else {
        step.sign.container?
    };
    let log = step.log(name)?;
    let (line, address) =
        log.value.lines().rev().find_map(|line| Some((line, listening_address(line)?)))?;
    let is_unreachable = if is_by_proxy {
        !address.is_loopback()
            && step.log(QUEUE_PROXY).is_some_and(|log| log.value.contains(REFUSED))
    } else {
        address.is_loopback() && step.sign.message.contains(REFUSED)
    };
    let line = line.to_owned();
    is_unreachable.then(|| (address, Evidence { value: line, gist: None, ..log }))
}

fn with_address(mut finding: Problem, (address, banner): (IpAddr, Evidence)) -> Problem {
    finding.headline += &format!(": the program listens only on {address}");
    finding.evidence.insert(0, banner);
    finding.help.clear();
    finding
        .help(format!("make the program listen on 0.0.0.0, since the probe cannot reach {address}"))
}

fn on_other_port(
    step: &FailedStep<'_, '_>,
    mut finding: Problem,
    real: u16,
    port: &str,
) -> Problem {
    finding.headline = format!("the program listens on port {real}, and Knative sends to {port}");
    finding.notes.clear();
    let log = finding.evidence.first().map_or("", |evidence| &evidence.value);
    let banner = log.lines().rfind(|line| messages::program::listening_port(line) == Some(real));
    let (banner, field) = (
        banner.unwrap_or_default().to_owned(),
        step.scope.container_field("ports[0].containerPort"),
    );
    finding
        .gist(banner)
        .surface(
            Reason::Unhealthy,
            format!("The container listens on port {real}, and not on {port}"),
        )
        .help(format!("set {field} to {real}, or make the program listen on $PORT"))
}

fn with_recovery_help(step: &FailedStep<'_, '_>, finding: Problem) -> Problem {
    let is_back = |pod: &&Pod| {
        pod.status.container_statuses.iter().any(|status| status.ready && status.restart_count > 0)
    };
    let proxy_pod = if step.sign.is_queue_proxy() { step.sign.pod } else { None };
    match proxy_pod.filter(is_back) {
        Some(pod) => finding.help_with(
            "queue-proxy may be draining for good since the application was restarted; replace \
             the pod",
            step.command("delete pod {}", &[&pod.metadata.name]),
        ),
        None => finding.help(
            "it has been ready, so check what changed while it ran: a dependency that the probe \
             tests, or its load",
        ),
    }
}

fn with_start_help(
    step: &FailedStep<'_, '_>,
    finding: Problem,
    port: &str,
    is_http: bool,
) -> Problem {
    let scope = step.scope;
    let ports = scope.container_field("ports[0].containerPort");
    let finding = finding.help(match (step.sign.is_queue_proxy(), is_http) {
        (true, true) => format!(
            "check that the application listens on port {port} and answers that path with a 2xx \
             status within the probe's `timeoutSeconds`"
        ),
        (true, false) => format!(
            "listen on $PORT ({port}), or set {ports} to the port that the application uses"
        ),
        (false, _) => "check that the probe's port and path match what the container serves".into(),
    });
    if scope.service.is_knative() {
        finding.help(format!(
            "if it is only slow to start, raise {} above {}",
            scope.deadline_field(),
            scope.deadline()
        ))
    } else {
        finding
    }
}

/// Keeps the kubelet's request to queue-proxy out of short reports, where it would pass for the
/// application's port.
fn without_proxy_port(evidence: Evidence) -> Evidence {
    let has_address = kubelet::has_address(&evidence.value);
    Evidence { gist: has_address.then(|| "Unhealthy: Readiness probe failed".into()), ..evidence }
}

/// A container that the kubelet kills for its liveness or startup probe.
pub fn explain_kill(step: &FailedStep<'_, '_>) -> Problem {
    let sign = step.sign;
    let is_startup = kubelet::is_startup_probe(sign.message);
    let kind = if is_startup { "startup" } else { "liveness" };
    let probe = step.container().and_then(|container| {
        if is_startup {
            container.startup_probe.as_deref()
        } else {
            container.liveness_probe.as_deref()
        }
    });
    let checks = probe
        .map(|probe| format!(", {}", target(Some(probe), &user_port(step))))
        .unwrap_or_default();
    let predicate = format!("is killed for failing its {kind} probe{checks}");
    let result = kubelet::probe_error(sign.message);
    let finding = step
        .container_finding(
            Code::ProbeFailed,
            format!("its {kind} probe keeps killing {}", step.its_container()),
            &predicate,
        )
        .surface(
            sign.exit_code.map_or(Reason::Unhealthy, Reason::for_exit),
            labelled(&format!("{} {predicate}", step.quoted_container()), result),
        )
        .evidence(sign.container.and_then(|it| step.log(it)))
        .help(format!(
            "make the application pass that check, or correct {}",
            step.scope.container_field(&format!("{kind}Probe"))
        ));
    if let Some(bound) = unreachable_address(step) {
        return with_address(finding, bound);
    }
    let deadline = step.scope.deadline_field();
    let slow = match step.scope.versions.is_at_least(15) {
        _ if is_startup => format!("raise the probe's `failureThreshold`, and {deadline} with it"),
        Some(true) => {
            format!("add a `startupProbe` that names its port, and raise {deadline} with it")
        }
        Some(false) | None => "raise the probe's `initialDelaySeconds`".into(),
    };
    step.with_log_help(finding.help(format!("if it is only slow to start, {slow}")))
}

/// The finding for a line of queue-proxy's log that has come without any object.
pub fn by_log(
    scope: &ServiceScope<'_>,
    log_entry: &LogEntry,
    row: &Signature<LogTopic>,
) -> Problem {
    let values = [("status", probe_status(&log_entry.text).unwrap_or_default())];
    let wording = Wording::new(scope, &values);
    let summary = format!(
        "{} does not pass its readiness probe",
        log_entry.about.filled().unwrap_or("a pod")
    );
    let finding = Problem::new(Code::ProbeFailed, wording.text(row.headline), summary);
    wording.advise(finding.evidence([Evidence::log_entry(log_entry)]), Some(row))
}
