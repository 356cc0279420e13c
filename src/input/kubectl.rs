//! What kubectl writes to standard error, and what that says is missing from its output.

use crate::model::{Kind, Loss};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Said {
    Error,
    NoResources,
    /// A warning, a line of its log, or the error of some other program.
    Noise,
}

const ERRORS: [&str; 17] = [
    "Error from server",
    "The connection to the server ",
    "Unable to connect to the server",
    "Error in configuration",
    "error: the server ",
    "error: You must ",
    "error: error ",
    "error: unable to ",
    "error: unexpected error when reading",
    "error: Get \"",
    "error: Unauthorized",
    "error: current-context ",
    "error: context ",
    "error: no context ",
    "error: no server ",
    "error: exec plugin",
    "error: Missing or incomplete configuration",
];

pub fn said(line: &[u8]) -> Option<Said> {
    let starts = |start: &str| line.starts_with(start.as_bytes());
    let is_klog = matches!(line, [b'E' | b'I' | b'W', a, b, c, d, b' ', _, _, b':', ..]
        if [a, b, c, d].iter().all(|digit| digit.is_ascii_digit()));
    match () {
        () if ERRORS.into_iter().any(starts) => Some(Said::Error),
        () if starts("No resources found") => Some(Said::NoResources),
        () => (is_klog || starts("Warning: ") || starts("error: ")).then_some(Said::Noise),
    }
}

pub fn withheld(error: &str) -> Option<Loss> {
    let quoted = |lead| Some(error.split_once(lead)?.1.split_once('"')?.0);
    if let Some(resource) = quoted("resource \"").filter(|_| error.contains("forbidden")) {
        let group = quoted("API group \"").unwrap_or_default();
        let kind = Kind::of_resource(resource, group)?;
        return Some(Loss {
            kind: Some(kind),
            namespace: quoted("namespace \"").map(Into::into),
            is_withheld: true,
        });
    }
    // These say that there is nothing to list, or are not about a list.
    let is_absent = ["doesn't have a resource type", "(NotFound)", "error when applying patch"]
        .iter()
        .any(|it| error.contains(it));
    (!is_absent).then(|| Loss { is_withheld: true, ..Loss::default() })
}
