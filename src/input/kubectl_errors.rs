//! What an error of kubectl says is missing from the output beside it.

use crate::model::{Kind, Loss};

pub fn withheld(error: &str) -> Option<Loss> {
    let quoted = |lead| Some(error.split_once(lead)?.1.split_once('"')?.0);
    if let Some(resource) = quoted("resource \"").filter(|_| error.contains("forbidden")) {
        let group = quoted("API group \"").unwrap_or_default();
        let is_named = |kind: &Kind| {
            let rest = resource.strip_prefix(&kind.name().to_lowercase());
            matches!(rest, Some("s" | "es"))
                && Kind::identify(&format!("{group}/"), kind.name()).is_some()
        };
        let kind = Kind::ALL.iter().copied().find(is_named)?;
        return Some(Loss {
            kind: Some(kind),
            namespace: quoted("namespace \"").map(Into::into),
            is_withheld: true,
        });
    }
    // These two say that there is nothing to list.
    let is_absent =
        ["doesn't have a resource type", "(NotFound)"].iter().any(|it| error.contains(it));
    (!is_absent).then(|| Loss { is_withheld: true, ..Loss::default() })
}
