//! Why the cluster has given no answer, and whether to ask again.

use serde::Deserialize;
use ureq::http::StatusCode;

use crate::messages::kubectl::{ERRORS, Trouble};
use crate::rules::labelled;

/// The most bytes that are quoted of what kubectl or the API server has said.
const LONGEST_QUOTE: usize = 600;

#[derive(Debug, Clone)]
pub struct Failure {
    pub trouble: Trouble,
    pub message: String,
}

/// The body with which the API server refuses a request.
#[derive(Deserialize)]
struct Status {
    message: String,
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

impl Failure {
    pub fn new(trouble: Trouble, message: impl Into<String>) -> Self {
        Self { trouble, message: message.into() }
    }

    pub fn interrupted() -> Self {
        Self::new(Trouble::Passing, "interrupted")
    }

    pub fn first_line(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }

    /// Classifies an error of kubectl itself. None if it has said nothing.
    pub(super) fn of_kubectl(said: &str) -> Option<Self> {
        let mut lines = said.lines().map(str::trim).filter(|line| !line.is_empty()).rev();
        let known = lines.clone().find_map(|line| Some((line, Some(ERRORS.find(line)?))));
        let (line, row) = known.or(lines.next().map(|line| (line, None)))?;
        let Some(row) = row else {
            return Some(Self::quoting(Trouble::Passing, "kubectl has failed", line, None));
        };
        let help = row.advice().next().map(|advice| advice.text);
        Some(Self::quoting(row.meaning, row.headline, line, help))
    }

    /// Classifies an answer that is no success.
    pub(super) fn of_status(status: StatusCode, body: &str) -> Self {
        let message = serde_json::from_str::<Status>(body).ok().map(|status| status.message);
        // The proxy reports its own errors as a 500 in plain text.
        if status == StatusCode::INTERNAL_SERVER_ERROR
            && message.is_none()
            && let Some(own) = Self::of_kubectl(body)
        {
            return own;
        }
        let answers = format!("the API server answers {status}");
        let (trouble, what, help) = match status.as_u16() {
            401 => (
                Trouble::Lasting,
                "the login to the cluster has expired or failed",
                Some("log in again"),
            ),
            403 => (
                Trouble::Forbidden,
                "this user lacks a right",
                Some("ask for the role `view` in the service's namespace, and name that with -n"),
            ),
            404 => (Trouble::Absent, &*answers, None),
            429 => (
                Trouble::Throttled,
                "the API server is overloaded, and throttles this user",
                Some("try again later, or ask about fewer services"),
            ),
            400 => (Trouble::Invalid, &*answers, None),
            408 | 410 | 500.. => (Trouble::Passing, &*answers, None),
            _ => (Trouble::Lasting, &*answers, Some("check the server's URL in the kubeconfig")),
        };
        Self::quoting(trouble, what, &message.unwrap_or_default(), help)
    }

    fn quoting(trouble: Trouble, what: &str, said: &str, help: Option<&str>) -> Self {
        let help = help.map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        Self::new(trouble, labelled(what, &said[..said.floor_char_boundary(LONGEST_QUOTE)]) + &help)
    }
}
