use super::FailedStep;
use crate::model::{ConditionType, Reason};
use crate::rules::Code;
use crate::rules::finding::rule::{Rule, Setting};
use crate::rules::finding::{Problem, labelled};

pub const RULE: Rule = Rule {
    title: "a container exits with code 0 and does not serve",
    detects: "A container that is not ready last ended with code 0. It runs a job or a bare \
              shell, or its server goes into the background.",
    knative: "`Deploying`, later `ExitCode0` with `container exited with no error`.",
    fix: "Run a server in the foreground that listens on `$PORT`. Work that ends belongs in a Job.",
    upstream: &[12691],
    surfaces_on: &ConditionType::ContainerHealthy,
    follows_from: &[Setting::Command, Setting::Image, Setting::Variables],
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let words = &*step.output();
    let headline = format!("{} exits with code 0 instead of serving", step.its_container());
    let message = format!(
        "{} exited with no error, but it must keep running and serve requests",
        step.quoted_container()
    );
    let finding = step
        .container_finding(
            Code::ContainerExited,
            headline,
            "ends with code 0, so it is not a server",
        )
        .surface(Reason::for_exit(0), labelled(&message, words))
        .help(
            "check the image's command: it must run a server in the foreground that listens on \
             $PORT",
        )
        .help("for work that is meant to end, use a Job");
    step.with_output(finding)
}
