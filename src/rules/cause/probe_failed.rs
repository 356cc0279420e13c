use super::FailedStep;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    title: "a container does not pass its probe",
    detects: "Every container runs and the pod does not become ready, or a liveness or startup \
              probe has the kubelet kill a container. A dump cannot tell a wrong port from a slow \
              start, so readiness is a wait until the progress deadline.",
    knative: "`Deploying`, then `ProgressDeadlineExceeded`. queue-proxy runs the application's \
              readiness probe, so the pod blames queue-proxy and its port 8012. A probe kill \
              shows as `ExitCode137` or `ExitCode143`.",
    fix: "Listen on `$PORT` or declare the real `containerPort`, and answer the probe's path with \
          a 2xx status. For a slow start, raise the `serving.knative.dev/progress-deadline` \
          annotation or add a startup probe.",
    surfaces_on: &ConditionType::ContainerHealthy,
    rests_on_readiness: true,
    ..Rule::CAUSE
};

const DEFAULT_PORT: u32 = 8080;

/// What a probe checks, such as `GET /healthz on port 8080`.
fn target(probe: Option<&Probe>, user_port: &str) -> String {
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
        Some(Probe { exec: Some(_), .. }) => "a command in the container".into(),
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

/// A pod that runs and does not become ready.
pub fn explain_wait(step: &FailedStep<'_, '_>) -> Finding {
    let (scope, sign) = (step.scope, step.sign);
    let spec = sign.pod.map(|pod| &pod.spec).or(scope.spec());
    let port = user_port(step);
    let own_probe = |container: &Container| {
        container.readiness_probe.as_deref().or(container.startup_probe.as_deref()).cloned()
    };
    let (container, probes) = if sign.is_queue_proxy() {
        let serving = spec.and_then(|spec| spec.serving_container());
        let told =
            spec.and_then(|spec| spec.container(QUEUE_PROXY)).map(|it| it.env.probes.to_vec());
        (
            serving,
            told.filter(|it| !it.is_empty())
                .unwrap_or_else(|| serving.and_then(own_probe).into_iter().collect()),
        )
    } else {
        (step.container(), step.container().and_then(own_probe).into_iter().collect())
    };
    let checks = match &probes[..] {
        [] if !sign.is_queue_proxy() => "its probe".into(),
        [] => target(None, &port),
        probes => {
            probes.iter().map(|probe| target(Some(probe), &port)).collect::<Vec<_>>().join(", and ")
        }
    };
    let name = container
        .and_then(|it| it.name.filled())
        .or(sign.container.filter(|_| !sign.is_queue_proxy()));
    let who = name.map_or("the container".into(), |name| format!("container `{name}`"));
    let waited = sign.grace.map(|grace| since(grace.since, scope.now));
    let (headline, summary) = match waited.filter(|_| sign.is_in_grace(scope.now)) {
        Some(waited) => (
            format!("waiting for its readiness probe, {checks}"),
            format!(
                "{} has waited {waited} for {who} to pass its readiness probe, {checks}",
                scope.subject()
            ),
        ),
        None => (
            format!("it does not pass its readiness probe, {checks}"),
            format!("{who} of {} does not pass its readiness probe, {checks}", scope.subject()),
        ),
    };
    let quoted = name.map_or("Container".into(), |name| format!("Container {name:?}"));
    let proxy_log =
        step.log(QUEUE_PROXY).filter(|_| sign.is_queue_proxy()).map(|(_, evidence)| evidence);
    let mut finding = Finding::new(Code::ProbeFailed, headline, summary)
        .evidence(
            sign.evidence
                .iter()
                .cloned()
                .map(|it| if sign.is_queue_proxy() { without_proxy_port(it) } else { it }),
        )
        .evidence(proxy_log)
        .surface(Reason::Unhealthy, format!("{quoted} does not pass its readiness probe, {checks}"))
        .likely();
    finding.container = name.map(String::from);
    if sign.is_queue_proxy() {
        finding = finding.note(
            "queue-proxy runs the application's probe, so Kubernetes shows queue-proxy as the \
             unready one",
        );
    }
    let is_http = probes.iter().any(|probe| probe.http_get.is_some());
    finding = match (sign.is_queue_proxy(), is_http) {
        (true, true) => finding.help(format!(
            "check that the application listens on port {port} and answers that path with a 2xx \
             status"
        )),
        (true, false) => finding.help(format!(
            "listen on $PORT ({port}), or set `ports[0].containerPort` to the port that the \
             application uses"
        )),
        (false, _) => finding.help("check that the probe matches what the container serves"),
    };
    if !scope.service.is_plain_workload {
        finding = finding.help(format!(
            "if it is only slow to start, raise the `serving.knative.dev/progress-deadline` \
             annotation above {}",
            scope.deadline()
        ));
    }
    match sign.pod.zip(sign.container) {
        Some((pod, name)) => finding.run(
            "read what the probe saw",
            step.command("logs {} -c {}", &[&pod.metadata.name, name]),
        ),
        None => finding,
    }
}

/// Keeps the kubelet's request to queue-proxy out of short reports, where it would pass for the
/// application's port.
fn without_proxy_port(evidence: Evidence) -> Evidence {
    let has_address = evidence.value.contains("http://") || evidence.value.contains("dial tcp");
    Evidence { gist: has_address.then(|| "Unhealthy: Readiness probe failed".into()), ..evidence }
}

/// A container that the kubelet kills for its liveness or startup probe.
pub fn explain_kill(step: &FailedStep<'_, '_>) -> Finding {
    let sign = step.sign;
    let is_startup = sign.message.starts_with("Startup") || sign.message.contains("startup probe");
    let kind = if is_startup { "startup" } else { "liveness" };
    let probe = step.container().and_then(|it| {
        if is_startup { it.startup_probe.as_deref() } else { it.liveness_probe.as_deref() }
    });
    let checks = probe
        .map(|probe| format!(", {}", target(Some(probe), &user_port(step))))
        .unwrap_or_default();
    let predicate = format!("is killed for failing its {kind} probe{checks}");
    let result = sign.message.split_once("probe failed: ").map_or("", |(_, result)| result);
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
        .help(format!(
            "make the application pass that check, or correct `{kind}Probe`; if it is only slow, \
             raise the probe's `failureThreshold` or `timeoutSeconds`"
        ));
    step.with_log_help(finding)
}
