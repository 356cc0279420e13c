//! Where a component's settings are on its InferenceService, and the commands that change them.

use crate::graph::Membership;
use crate::rules::prelude::*;

impl Membership<'_> {
    pub fn pod_field(self, path: &str) -> String {
        format!("`spec.{}.{path}`", self.part.name())
    }

    /// Whether its container is the user's own, and not a runtime's.
    fn is_custom(self) -> bool {
        let spec = self.object.and_then(|it| it.spec.get(self.part));
        self.part != Part::Predictor
            || spec.is_some_and(|it| it.model.is_none() && !it.containers.is_empty())
    }

    pub fn container_field(self, path: &str) -> String {
        self.pod_field(&format!(
            "{}.{path}",
            if self.is_custom() { "containers[0]" } else { "model" }
        ))
    }

    pub fn storage_field(self) -> String {
        match self.is_custom() {
            true => format!("`STORAGE_URI` in {}", self.container_field("env")),
            false => self.container_field("storageUri"),
        }
    }

    pub fn deadline_field(self) -> String {
        format!("`{}` in {}", Tag::ProgressDeadline.key(), self.pod_field("annotations"))
    }

    pub fn edit(self, kubectl: Kubectl<'_>) -> Option<String> {
        kubectl.command("edit isvc {}", &[self.name])
    }

    pub fn redeploy(self, kubectl: Kubectl<'_>) -> Option<String> {
        let change = r#""annotations":{"redeployed":"'"$(date +%s)"'"}"#;
        self.patch(kubectl, change)
    }

    /// Gives the latest ready revision this share of the traffic.
    pub fn shift(self, kubectl: Kubectl<'_>, percent: u32) -> Option<String> {
        self.patch(kubectl, &format!(r#""canaryTrafficPercent":{percent}"#))
    }

    fn patch(self, kubectl: Kubectl<'_>, change: &str) -> Option<String> {
        let patch = format!(r#"{{"spec":{{"{}":{{{change}}}}}}}"#, self.part.name());
        kubectl.command(&format!("patch isvc {{}} --type merge -p '{patch}'"), &[self.name])
    }
}

/// With no share for the canary, all requests go to the last revision that was rolled out.
pub fn way_back(scope: &ServiceScope<'_>, membership: Membership<'_>, good: &str) -> Help {
    let status = membership.object.and_then(|it| it.status.components.get(membership.part));
    match status.is_some_and(|it| it.latest_rolledout_revision == good) {
        true => Help {
            text: format!(
                "or go back to {good}; after the fix, raise `canaryTrafficPercent` again"
            ),
            command: membership.shift(scope.kubectl(), 0),
        },
        false => Help {
            text: format!("or go back: give the InferenceService the spec that made {good}"),
            command: None,
        },
    }
}

/// Where a revision's model is downloaded from.
pub fn storage_uri<'a>(scope: &RevisionScope<'a>) -> Option<&'a str> {
    let membership = scope.service.inference?;
    let asked =
        || membership.object?.spec.get(membership.part)?.model.as_ref()?.storage_uri.filled();
    scope.tree.metas().find_map(|it| it.annotations.get(Tag::StorageUri)).or_else(asked)
}
