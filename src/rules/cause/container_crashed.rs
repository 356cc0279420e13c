use super::FailedStep;
use crate::messages::{log_tail, program};
use crate::model::{ConditionType, LogEntry};
use crate::rules::Code;
use crate::rules::finding::rule::{Rule, Setting};
use crate::rules::finding::wording::Wording;
use crate::rules::finding::{Evidence, Problem, count, labelled};
use crate::rules::scope::ServiceScope;

pub const RULE: Rule = Rule {
    title: "a container exits with an error",
    detects: "A container that is not ready last ended with a code other than 0. The finding has \
              the code, the signal behind it and the end of the log. A restart that has since \
              recovered does not count.",
    knative: "`Deploying` or even `Ready=True` until something else makes it look at a pod, then \
              `ExitCode<N>` with the end of the log and without the container's name.",
    fix: "Read the log, and correct the program or its configuration.",
    upstream: &[12691],
    surfaces_on: &ConditionType::ContainerHealthy,
    follows_from: &[
        Setting::Variables,
        Setting::Command,
        Setting::Image,
        Setting::Volumes,
        Setting::Security,
    ],
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let words = &*step.output();
    let code = step.sign.exit_code;
    let predicate = code
        .map_or("keeps crashing".into(), |code| format!("exits with code {}", with_signal(code)));
    let failed = code.map_or(" keeps crashing".into(), |code| {
        format!(" failed with exit code {}", with_signal(code))
    });
    let headline = code.map_or(predicate.clone(), |code| format!("crashes with exit code {code}"));
    let mut finding = step
        .container_finding(
            Code::ContainerCrashed,
            format!("{} {headline}", step.its_container()),
            &predicate,
        )
        .surface(
            step.exit_reason(),
            labelled(&(step.quoted_container() + &failed), &step.error_lines()),
        );
    finding = step.with_output(finding);
    if step.restarts() > 0 {
        finding = finding.note(format!("it has had {}", count(step.restarts(), "restart")));
    }
    let has_liveness = step.container().is_some_and(|container| {
        container.liveness_probe.is_some() || container.startup_probe.is_some()
    });
    finding = match code {
        None if words.is_empty() => finding.likely().note(
            "only the pod had its exit code and its output; running out of memory, or ending with \
             0, looks the same in Events",
        ),
        Some(137 | 143) if has_liveness => finding.note(
            "it was stopped from outside, perhaps for failing its liveness or startup probe; the \
             pod's Events would say",
        ),
        Some(137) => {
            finding.note("it was killed from outside, often because the node ran out of memory")
        }
        Some(126 | 127) => finding.note("a shell exits so when it cannot find or run a command"),
        Some(132) => {
            finding.note("the program uses an instruction that the node's processor lacks")
        }
        _ => finding,
    };
    if step.sign.is_queue_proxy() && step.known_error().is_none() {
        return step.with_log_help(finding).help_with(
            "check queue-proxy's settings",
            step.scope
                .system()
                .command("get configmap config-deployment config-observability -o yaml", &[]),
        );
    }
    finding = step.with_known_fix(finding);
    if !words.is_empty() && finding.help.is_empty() {
        finding = finding.help(
            "correct what its output points to: the program, its arguments or its environment",
        );
    }
    step.with_log_help(finding)
}

/// `139 (SIGSEGV)`: a code above 128 is that of a process that a signal ended.
pub fn with_signal(code: i64) -> String {
    let signal = match code.saturating_sub(128) {
        1 => "SIGHUP",
        2 => "SIGINT",
        3 => "SIGQUIT",
        4 => "SIGILL",
        5 => "SIGTRAP",
        6 => "SIGABRT",
        7 => "SIGBUS",
        8 => "SIGFPE",
        9 => "SIGKILL",
        11 => "SIGSEGV",
        13 => "SIGPIPE",
        15 => "SIGTERM",
        31 => "SIGSYS",
        _ => return code.to_string(),
    };
    format!("{code} ({signal})")
}

/// The finding for the end of a container's log that has come without any object.
pub fn by_log(scope: &ServiceScope<'_>, output: &LogEntry) -> Problem {
    let who =
        output.logger.filled().map_or("its container".into(), |name| format!("container `{name}`"));
    let headline =
        labelled(&format!("{who} fails"), &log_tail::error_line(&output.text).unwrap_or_default());
    let summary = format!("the log of {} has an error", output.about.filled().unwrap_or(&who));
    let evidence =
        Evidence { gist: log_tail::excerpt(&output.text, 4), ..Evidence::log_entry(output) };
    let finding = Problem::new(Code::ContainerCrashed, headline, summary).evidence([evidence]);
    let finding = finding.in_container(output.logger.filled());
    match program::find(&output.text) {
        Some(row) => Wording::new(scope, &[]).advise(finding, Some(row)),
        None => finding.help_with(
            "correct what the log points to; the cluster shows what became of the pod",
            scope.ask_the_cluster(),
        ),
    }
}
