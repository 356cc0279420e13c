use super::Scene;
use crate::{
    model::Reason,
    rules::{Code, Explanation, Finding, finding::labelled},
};

pub const EXPLANATION: Explanation = Explanation {
    title: "a container exits with code 0 and does not serve",
    detects: "A container that is not ready last ended with code 0. It runs a job or a bare shell, or its server \
        goes into the background.",
    knative: "`Deploying`, later `ExitCode0` with `container exited with no error`.",
    fix: "Run a server in the foreground that listens on `$PORT`. Work that ends belongs in a Job.",
    upstream: &[12691],
};

pub fn explain(scene: &Scene<'_, '_>) -> Finding {
    let (words, log) = scene.last_words();
    let headline = format!("{} exits with code 0 instead of serving", scene.its_container());
    let message = format!(
        "{} exited with no error, but it must keep running and serve requests",
        scene.quoted_container()
    );
    scene
        .container_finding(Code::ContainerExited, headline, "ends with code 0, so it is not a server")
        .evidence(log)
        .surface(Reason::for_exit(0), labelled(&message, words))
        .help("check the image's command: it must run a server in the foreground that listens on $PORT")
        .help("for work that is meant to end, use a Job")
}
