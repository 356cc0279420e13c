//! The kubeconfig's context, as kubectl has chosen it at the start of the run.

use super::failure::Failure;
use super::kubectl::Kubectl;
use super::process::Process;
use crate::messages::kubectl::{Trouble, withheld};
use crate::model::Text;

/// Only these fields are asked for, since a kubeconfig holds credentials.
const FIELDS: &str = "-o=jsonpath={.contexts[0].context.namespace},\
    {.users[0].user.exec.apiVersion}{.users[0].user.auth-provider.name},{.current-context}";

pub struct Context {
    pub name: String,
    pub namespace: Text,
    pub has_login_plugin: bool,
}

impl Context {
    pub fn ask(kubectl: &Kubectl) -> Result<Process, Failure> {
        kubectl.start_quietly(&["config", "view", "--minify", FIELDS])
    }

    /// Reads the answer to `ask`. In a pod there is no context.
    pub fn read(kubectl: &Kubectl, asking: Process) -> Result<Option<Self>, Failure> {
        let text = match kubectl.output_of(asking) {
            Err(failure) if failure.trouble == Trouble::Lasting => return Ok(None),
            answer => answer?,
        };
        let mut fields = text.trim().splitn(3, ',');
        let [namespace, plugin, name] = std::array::from_fn(|_| fields.next().unwrap_or_default());
        Ok(Some(Self {
            name: name.into(),
            namespace: if namespace.is_empty() { "default" } else { namespace }.into(),
            has_login_plugin: !plugin.is_empty(),
        }))
    }
}

/// The namespace of the pod that kubectl runs in. A refusal names it as well as an answer does.
pub fn namespace_of_pod(kubectl: &Kubectl) -> Result<Text, Failure> {
    let words = ["get", "serviceaccount", "default", "-o=jsonpath={.metadata.namespace}"];
    match kubectl.output_of(kubectl.start_quietly(&words)?) {
        Ok(namespace) => Ok(namespace.trim().into()),
        Err(failure) => withheld(&failure.message).and_then(|loss| loss.namespace).ok_or(failure),
    }
}
