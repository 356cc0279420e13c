//! What kubectl writes to standard error, and what that says is missing from its output.

use crate::messages::words::quoted_after;
use crate::model::{Kind, Loss};
use crate::pattern::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Said {
    Error,
    NoResources,
    /// A warning, a line of its log, or the error of some other program.
    Noise,
}

pub fn said(line: &[u8]) -> Option<Said> {
    let error = pattern!(
        "^(?:Error (?:from server|in configuration)|The connection to the server ",
        "|Unable to connect to the server|error: (?:the server |You must |error |unable to ",
        "|unexpected error when reading|Get \"|Unauthorized|(?:current-|no )?context |no server ",
        "|exec plugin|Missing or incomplete configuration))",
    );
    match line {
        [] | [b'-' | b'{' | b'}' | b' ', ..] => None,
        _ if error.fits(line) => Some(Said::Error),
        _ if line.starts_with(b"No resources found") => Some(Said::NoResources),
        _ => pattern!(r"^(?:[EIW]\d{4} ..:|Warning: |error: )").fits(line).then_some(Said::Noise),
    }
}

pub fn withheld(error: &str) -> Option<Loss> {
    if let Some(name) = quoted_after(error, "resource").filter(|_| error.contains("forbidden")) {
        let kind = Kind::of_resource(name, quoted_after(error, "API group").unwrap_or_default())?;
        let namespace = quoted_after(error, "namespace").map(Into::into);
        return Some(Loss { kind: Some(kind), namespace, is_withheld: true });
    }
    // These say that there is nothing to list, or are not about a list.
    let absence = pattern!(r"doesn't have a resource type|\(NotFound\)|error when applying patch");
    (!absence.fits(error)).then(|| Loss { is_withheld: true, ..Loss::default() })
}
