//! The errors of programs in containers for which kdiag has a fix.

use std::net::{IpAddr, Ipv4Addr};

use super::log_tail;
use super::signature::Audience::ModelServer;
use super::signature::HelpCommand::System;
use super::signature::{Signature, Table, row};
use crate::pattern::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Error {
    /// Nothing has downloaded a model server's model.
    NoModelFolder,
    /// A model server has found no model's file, and has started all the same. It may have found
    /// models in subfolders.
    NoModelFile,
    /// The same, and the server has since refused a request for lack of the model.
    NoModelLoaded,
    /// Another error that only a model server has.
    ModelServer,
    Other,
}

/// The known errors. They are matched only on the lines of a log that name an error.
pub static ERRORS: Table<Error> = Table(&[
    row(Error::NoModelFolder, &["no such file or directory: '/mnt/models'"])
        .examples(&["FileNotFoundError: [Errno 2] No such file or directory: '/mnt/models'"]),
    row(Error::Other, &["unpicklingerror", "invalid load key", "headertoolarge"])
        .help(
            "a file that it loads is damaged or of another format: it may be a Git LFS \
             pointer, or a page about the file",
        )
        .examples(&[
            "_pickle.UnpicklingError: invalid load key, 'v'.",
            "SafetensorError: Error \
             while deserializing header: HeaderTooLarge",
        ]),
    row(Error::ModelServer, &["/mnt/models"])
        .and(&["unable to write", "read-only file system"])
        .help(
            "KServe mounts /mnt/models read-only: point the server's cache at another \
             folder, in {container.env}",
        )
        .examples(&[
            "RuntimeError: Unable to write to NIM_CACHE_PATH (/mnt/models/cache)",
            "OSError: [Errno 30] Read-only file system: '/mnt/models/cache'",
        ]),
    row(
        Error::Other,
        &[
            "required key queue_*",
            "required key serving_*",
            "required key revision_*",
            "required key user_port",
            "required key container_concurrency",
        ],
    )
    .help(
        "queue-proxy and Knative's controller are of different releases: set \
             `queue-sidecar-image` to the controller's release",
    )
    .run(System("edit configmap config-deployment"))
    .examples(&[
        "required key QUEUE_SERVING_TLS_PORT missing value",
        "required key SERVING_POD_IP missing value",
        "required key REVISION_TIMEOUT_SECONDS missing value",
        "required key USER_PORT missing value",
        "required key CONTAINER_CONCURRENCY missing value",
    ]),
    row(Error::Other, &["address already in use"])
        .help(
            "give each container of the pod a port of its own; queue-proxy has 8012, 8013, 8022, \
             8112, 9090 and 9091",
        )
        .examples(&["listen tcp :8012: bind: address already in use"]),
    row(Error::ModelServer, &["cuda out of memory", "kv cache", "cache blocks"])
        .help("the GPU's memory is too small: use a larger GPU, or a smaller model")
        .help_for(ModelServer, "or lower `--max-model-len` in {container.args}")
        .examples(&[
            "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB",
            "ValueError: The model's max seq len (32768) is larger than the maximum number of \
             tokens that can be stored in KV cache (9584).",
            "ValueError: No available memory for the cache blocks.",
        ]),
    row(Error::Other, &["requirement error: unsatisfied condition"])
        .help_for(
            ModelServer,
            "choose an older {container.runtimeVersion}, unless the driver can be updated",
        )
        .examples(&["requirement error: unsatisfied condition: cuda>=12.4"]),
    row(Error::ModelServer, &["libcuda.so"])
        .help(
            "it has no GPU: check `nvidia.com/gpu` in {container.resources.limits}, and \
             {pod.runtimeClassName}",
        )
        .examples(&["ImportError: libcuda.so.1: cannot open shared object file: No such file or \
                     directory"]),
    row(Error::Other, &["gatedrepoerror", "you must have access to it"])
        .help(
            "the server fetches its model itself: give it an `HF_TOKEN` that has access, from a \
             Secret, in {container.env}",
        )
        .examples(&["huggingface_hub.errors.GatedRepoError: Access to model a/b is restricted. \
                     You must have access to it and be authenticated to access it."]),
    row(Error::NoModelLoaded, &["from model repository"])
        .and(&["model with name"])
        .examples(&["trying loading from model repository.\nModel with name iris does not exist."]),
    row(Error::NoModelFile, &["fail to load model"])
        .and(&["no such file or directory"])
        .examples(&["fail to load model iris from dir /mnt/models. No such file or directory"]),
    row(Error::NoModelFile, &["from model repository"])
        .examples(&["failed to locate model file for model iris, trying loading from model \
             repository."]),
]);

/// The row for a program's output. A program that ends before it names an error may have warned of
/// the cause.
pub fn find(output: &str) -> Option<&'static Signature<Error>> {
    let errors = log_tail::errors(output);
    ERRORS.find(if log_tail::has_error(output) { &errors } else { output })
}

/// The lines of a running model server's log which show that it has no model. None if the log has
/// no such line, or shows a request for a model that has succeeded.
pub fn without_model(log: &str) -> Option<String> {
    let is_start = |line: &&str| line.contains("from model repository");
    let start = log.lines().find(is_start)?;
    if pattern!(r#"/v[12]/models/\S+ HTTP/[\d.]+" 200"#).fits(log) {
        return None;
    }
    let refusal =
        log.lines().rfind(|line| pattern!("Model with name .* does not exist").fits(line));
    Some([start].into_iter().chain(refusal).collect::<Vec<_>>().join("\n"))
}

/// Whether a text has an error that only a model server has.
pub fn is_model_servers(text: &str) -> bool {
    pattern!("(?i)cuda|kv cache|cache blocks|/mnt/models").fits(text)
        && find(text).is_some_and(|row| !matches!(row.meaning, Error::NoModelFolder | Error::Other))
}

/// The port that a line of a program's log says that it listens on.
pub fn listening_port(line: &str) -> Option<u16> {
    let banner = pattern!(
        r"(?i)\b(?:listening|listens|serving|running|started|starting|bound)\b.{0,40}?",
        r#"\b(?:(?:on|at|to):? |port )(?:port(?:\(s\))?[ :="]*|(?:\S*[a-z\]]|\S+\.\d+|\*)?:)?"#,
        r"(\d{2,5})(?:[^\w.:]|\.?$|\.\s)",
    );
    let lower = line.to_ascii_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| lower.contains(word));
    // A program also logs its other ports, and the ports of other programs.
    let others = ["metric", "debug", "pprof", "admin", "health", "connect", "fail", "error"];
    let is_own = has(&["listen", " port", "http"]) && !has(&others);
    is_own.then(|| banner.groups(line).and_then(|[port]| port.parse().ok()))?
}

/// The address that a line says the program listens on, unless that stands for every address.
pub fn listening_address(line: &str) -> Option<IpAddr> {
    listening_port(line)?;
    let [host] = pattern!(r"(\d+\.\d+\.\d+\.\d+|\[[0-9a-fA-F:]+\]|localhost):\d").groups(line)?;
    if host == "localhost" {
        return Some(Ipv4Addr::LOCALHOST.into());
    }
    let address: IpAddr = host.trim_matches(['[', ']']).parse().ok()?;
    (!address.is_unspecified()).then_some(address)
}

#[cfg(test)]
mod tests {
    use super::listening_port;

    #[test]
    fn the_port_is_read_from_the_usual_banners() {
        let banners = [
            "listening on :3000",
            "Server listening on port 3000.",
            "INFO:     Uvicorn running on http://0.0.0.0:3000 (Press CTRL+C to quit)",
            " * Running on http://127.0.0.1:3000",
            "[INFO] Listening at: http://0.0.0.0:3000 (1)",
            "Tomcat started on port(s): 3000 (http) with context path ''",
            "Now listening on: http://[::]:3000",
            "{\"level\":\"info\",\"msg\":\"listening on 3000\"}",
        ];
        for banner in banners {
            assert_eq!(listening_port(banner), Some(3000), "{banner}");
        }
        let others = [
            "metrics listening on :9102",
            "http client started at 10:15:30 with 12 imports",
            "connected to the database running on port 5432",
            "listening on 10.0.0.12",
            "usage: importer serve [--port N]",
        ];
        for line in others {
            assert_eq!(listening_port(line), None, "{line}");
        }
    }
}
