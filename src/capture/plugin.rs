//! Runs the credential plugin of the user's kubeconfig, once.
//!
//! Each kubectl would run it again, and many plugins keep no cache or need the terminal. So kdiag
//! hands its credential to kubectl in a temporary kubeconfig that only the user can read.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tempfile::NamedTempFile;

use super::connection::Credential;
use super::kubectl::{CommandFailure, KUBECONFIG_FLAG, Kubectl, Manner};
use super::process::{Output, Process};
use crate::messages::kubectl::Trouble;
use crate::model::{Stamp, Time};
use crate::rules::labelled;

const MOST_OUTPUT_BYTES: usize = 1 << 20;

/// The current context's part of the kubeconfig.
#[derive(Deserialize)]
struct Kubeconfig {
    users: [NamedUser; 1],
    clusters: [NamedCluster; 1],
}

#[derive(Deserialize)]
struct NamedUser {
    name: String,
    user: User,
}

#[derive(Deserialize)]
struct User {
    exec: Plugin,
    #[serde(flatten)]
    other_fields: Map<String, Value>,
}

#[derive(Deserialize)]
struct NamedCluster {
    cluster: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Plugin {
    api_version: String,
    command: PathBuf,
    args: Option<Vec<String>>,
    env: Option<Vec<Variable>>,
    #[serde(default)]
    provide_cluster_info: bool,
    interactive_mode: Option<InteractiveMode>,
}

#[derive(Deserialize, PartialEq)]
enum InteractiveMode {
    Never,
    IfAvailable,
    Always,
}

#[derive(Deserialize)]
struct Variable {
    name: String,
    value: String,
}

#[derive(Deserialize)]
struct ExecCredential {
    status: CredentialStatus,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CredentialStatus {
    token: Option<String>,
    client_certificate_data: Option<String>,
    client_key_data: Option<String>,
    #[serde(default)]
    expiration_timestamp: Stamp,
}

/// None if the login has to be left to kubectl.
pub(super) fn log_in(kubectl: &Kubectl) -> Result<Option<Credential>, CommandFailure> {
    let view =
        kubectl.run(&["config", "view", "--minify", "--flatten", "-o=json"], Manner::Plain)?;
    let Ok(Kubeconfig { users: [NamedUser { name, user }], clusters: [cluster] }) =
        serde_json::from_slice(&view)
    else {
        return Ok(None);
    };
    // Only kubectl knows which file a relative path starts from.
    let is_relative = user.exec.command.is_relative() && user.exec.command.components().count() > 1;
    if is_relative || kuberc_limits_plugins() {
        return Ok(None);
    }
    let status = user.exec.run(cluster.cluster, kubectl)?;
    let expires = status.expiration_timestamp.time();
    let mut fields = user.other_fields;
    let encoded = |pem: Option<String>| pem.map(|pem| BASE64_STANDARD.encode(pem));
    let given = [
        ("token", status.token),
        ("client-certificate-data", encoded(status.client_certificate_data)),
        ("client-key-data", encoded(status.client_key_data)),
    ];
    fields.extend(given.into_iter().filter_map(|(key, value)| Some((key.into(), value?.into()))));
    let users = [json!({"name": name, "user": fields})];
    let overlay = json!({"apiVersion": "v1", "kind": "Config", "users": users});
    let credential = store(&overlay, kubectl, expires);
    credential
        .map(Some)
        .map_err(|error| failure(format!("cannot hand the login to kubectl: {error}")))
}

/// Writes the credential to a temporary kubeconfig that comes before the user's own. kubectl takes
/// a user from the first file that has one of that name.
fn store(overlay: &Value, kubectl: &Kubectl, expires: Option<Time>) -> io::Result<Credential> {
    let mut file = NamedTempFile::new()?;
    file.write_all(overlay.to_string().as_bytes())?;
    let files = [file.path().to_owned()].into_iter().chain(own_kubeconfigs(kubectl));
    let kubeconfig = std::env::join_paths(files).map_err(io::Error::other)?;
    Ok(Credential { _file: file, kubeconfig, expires })
}

fn failure(message: String) -> CommandFailure {
    CommandFailure::new(Trouble::Lasting, message)
}

fn in_kube_folder(name: &str) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".kube").join(name))
}

fn own_kubeconfigs(kubectl: &Kubectl) -> Vec<PathBuf> {
    if let Some(given) =
        kubectl.reach.flags.iter().find_map(|flag| flag.strip_prefix(KUBECONFIG_FLAG))
    {
        return vec![given.into()];
    }
    match std::env::var_os("KUBECONFIG").filter(|files| !files.is_empty()) {
        Some(files) => std::env::split_paths(&files).collect(),
        None => in_kube_folder("config").into_iter().collect(),
    }
}

/// A kuberc file can forbid plugins, and only kubectl enforces that.
fn kuberc_limits_plugins() -> bool {
    let given = std::env::var_os("KUBERC").filter(|file| !file.is_empty());
    let file = given.map(PathBuf::from).or_else(|| in_kube_folder("kuberc"));
    file.and_then(|file| std::fs::read_to_string(file).ok())
        .is_some_and(|text| text.contains("credentialPlugin"))
}

impl Plugin {
    fn run(
        self,
        cluster: Map<String, Value>,
        kubectl: &Kubectl,
    ) -> Result<CredentialStatus, CommandFailure> {
        let is_interactive =
            io::stdin().is_terminal() && self.interactive_mode != Some(InteractiveMode::Never);
        if self.interactive_mode == Some(InteractiveMode::Always) && !is_interactive {
            return Err(login_failure(&self.command, "needs a terminal", ""));
        }
        let mut spec = json!({"interactive": is_interactive});
        if self.provide_cluster_info {
            spec["cluster"] = cluster_info(cluster);
        }
        let info = json!({"apiVersion": self.api_version, "kind": "ExecCredential", "spec": spec});
        let mut command = Command::new(&self.command);
        command.args(self.args.iter().flatten());
        command.envs(self.env.iter().flatten().map(|variable| (&variable.name, &variable.value)));
        command.env("KUBERNETES_EXEC_INFO", info.to_string());
        let output = output_of(&mut command, &self.command, kubectl)?;
        // The parser's error could quote the credential.
        let credential: ExecCredential = serde_json::from_slice(&output)
            .map_err(|_| login_failure(&self.command, "gave no credential", ""))?;
        Ok(credential.status)
    }
}

/// A plugin gets the cluster's fields from the kubeconfig, and its own extension as `config`.
fn cluster_info(mut cluster: Map<String, Value>) -> Value {
    let extensions = cluster.remove("extensions").unwrap_or_default();
    let mut extensions = extensions.as_array().into_iter().flatten();
    if let Some(own) = extensions.find(|entry| entry["name"] == "client.authentication.k8s.io/exec")
    {
        cluster.insert("config".into(), own["extension"].clone());
    }
    cluster.into()
}

fn output_of(
    command: &mut Command,
    name: &Path,
    kubectl: &Kubectl,
) -> Result<Vec<u8>, CommandFailure> {
    let cannot_run = |error: io::Error| login_failure(name, "cannot be run", &error.to_string());
    let mut process = Process::start_with_prompts(command).map_err(cannot_run)?;
    let (start, mut output) = (Instant::now(), Vec::new());
    while start.elapsed() < kubectl.login_timeout
        && !kubectl.is_stopped()
        && !kubectl.is_out_of_time()
    {
        match process.read() {
            Output::Bytes(bytes) if output.len() < MOST_OUTPUT_BYTES => output.extend(bytes),
            Output::Bytes(_) | Output::NothingYet => {}
            Output::End => match process.try_finish().map_err(cannot_run)? {
                Some((status, _)) if status.success() => return Ok(output),
                Some((_, errors)) => return Err(login_failure(name, "has failed", &errors)),
                None => std::thread::sleep(Duration::from_millis(1)),
            },
        }
    }
    let what = format!("has not finished within {:.1}s", start.elapsed().as_secs_f32());
    Err(login_failure(name, &what, &process.errors()))
}

fn login_failure(plugin: &Path, what: &str, errors: &str) -> CommandFailure {
    let last_line = errors.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
    let message = labelled(&format!("the login plugin `{}` {what}", plugin.display()), last_line);
    failure(crate::secrets::masked(&message) + "\nhelp: log in to the cluster, and try again")
}
