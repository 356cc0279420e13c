//! What a login has settled, and what each later kubectl command needs of it.

use std::ffi::{OsStr, OsString};
use std::sync::Arc;
use std::time::SystemTime;

use tempfile::NamedTempFile;

use crate::model::{Seconds, Time};

/// A credential is renewed this long before it expires, so that it lasts for a whole capture.
const MARGIN: Seconds = Seconds(10);

#[derive(Clone, Default)]
pub struct Connection {
    /// The path of the server's URL, if kubectl leaves it out of `get --raw`. It does up to 1.33.
    pub(super) prefix: String,
    pub(super) credential: Option<Arc<Credential>>,
}

/// A credential from a login plugin. It has no `Debug`, so that it cannot be printed by accident.
pub(super) struct Credential {
    /// Deleted when the credential is dropped.
    pub _file: NamedTempFile,
    pub kubeconfig: OsString,
    pub expires: Option<Time>,
}

impl Connection {
    pub(super) fn url(&self, path: &str) -> String {
        format!("{}{path}", self.prefix)
    }

    /// The value of `KUBECONFIG` with which kubectl uses the credential of the login.
    pub(super) fn kubeconfig(&self) -> Option<&OsStr> {
        self.credential.as_ref().map(|credential| credential.kubeconfig.as_os_str())
    }
}

impl Credential {
    pub fn has_expired(&self) -> bool {
        self.expires.is_some_and(|end| Time::from(SystemTime::now()).plus(MARGIN) >= end)
    }
}
