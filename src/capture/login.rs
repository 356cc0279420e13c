//! What has to be settled once, before kubectl runs many times side by side: the namespace, the
//! credential, and the path under which the API server answers.

use std::sync::Arc;

use super::kubectl::{CommandFailure, Kubectl, Manner};
use super::plugin;
use crate::messages::kubectl::{Trouble, withheld};
use crate::model::Text;
use crate::pattern::pattern;

/// Only these fields are asked for, since a kubeconfig holds credentials.
const CONTEXT_FIELDS: &str = "-o=jsonpath={.contexts[0].context.namespace},\
    {.users[0].user.exec.apiVersion}{.users[0].user.auth-provider.name},\
    {.clusters[0].cluster.server}";

impl Kubectl {
    /// Returns the namespace of the context. In a pod there is no context, and it returns None.
    pub fn log_in(&mut self) -> Result<Option<Text>, CommandFailure> {
        let context = match self.run(&["config", "view", "--minify", CONTEXT_FIELDS], Manner::Plain)
        {
            Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
            Err(failure) if failure.trouble == Trouble::Lasting => return Ok(None),
            Err(failure) => return Err(failure),
        };
        let mut fields = context.trim().splitn(3, ',');
        let [namespace, plugin, server] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        if !plugin.is_empty() {
            self.connection.credential = plugin::log_in(self)?.map(Arc::new);
        }
        let kubectl_logs_in = !plugin.is_empty() && self.connection.credential.is_none();
        if kubectl_logs_in {
            // What the plugin caches now serves the commands that follow.
            let answer = self.run(&["version"], Manner::Login);
            answer.map_err(|failure| {
                CommandFailure::new(
                    Trouble::Lasting,
                    format!("kubectl could not log in: {failure}"),
                )
            })?;
        }
        self.connection.prefix = self.dropped_prefix(server).unwrap_or_default();
        Ok(Some(if namespace.is_empty() { "default" } else { namespace }.into()))
    }

    /// Runs the credential plugin again if its credential has expired.
    pub(super) fn renew_login(&mut self) -> Result<(), CommandFailure> {
        if self.connection.credential.take_if(|credential| credential.has_expired()).is_some() {
            self.log_in()?;
        }
        Ok(())
    }

    /// The path of the server's URL, if this kubectl drops it. A kubectl that adds the path itself
    /// would ask for it twice, and get no version.
    fn dropped_prefix(&self, server: &str) -> Option<String> {
        let [path] = pattern!(r"^\w+://[^/]+(/[^?#]*[^/?#])").groups(server)?;
        let answer = self.run(&["get", "--raw", &format!("{path}/version")], Manner::Plain).ok()?;
        pattern!(r#""gitVersion""#).fits(answer).then(|| path.into())
    }

    /// The namespace of the pod that kubectl runs in. A refusal names it as well as an answer does.
    pub fn namespace_of_pod(&self) -> Result<Text, CommandFailure> {
        let words = ["get", "serviceaccount", "default", "-o=jsonpath={.metadata.namespace}"];
        match self.run(&words, Manner::Plain) {
            Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).trim().into()),
            Err(failure) => {
                withheld(&failure.message).and_then(|loss| loss.namespace).ok_or(failure)
            }
        }
    }
}
