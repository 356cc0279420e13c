//! How help names a field, so that the user can find it and Knative accepts it.

use crate::graph::Membership;
use crate::messages;
use crate::model::{Component, KNATIVE_NAMESPACE, Label, Part};
use crate::rules::scope::ServiceScope;
use crate::rules::scope::kubectl::Kubectl;

impl ServiceScope<'_> {
    /// A field of the application's container.
    pub fn container_field(&self, path: &str) -> String {
        self.service
            .part_of
            .map_or_else(|| format!("`{path}`"), |membership| membership.container_field(path))
    }

    pub fn pod_field(&self, path: &str) -> String {
        self.service
            .part_of
            .map_or_else(|| format!("`{path}`"), |membership| membership.pod_field(path))
    }

    /// A field of the pod that the user may not have set yet, with the flag that it needs.
    pub fn new_pod_field(&self, path: &str) -> String {
        let flag =
            if self.service.is_knative() { messages::validation::flag_for(path) } else { None };
        let flag = flag.map(|flag| format!(" (needs `{flag}` in config-features)"));
        self.pod_field(path) + &flag.unwrap_or_default()
    }

    /// Where the progress deadline is set.
    pub fn deadline_field(&self) -> String {
        if !self.service.is_knative() {
            return "`progressDeadlineSeconds`".into();
        }
        self.annotation_field(Label::ProgressDeadline)
    }

    /// Where an annotation of the pods is set.
    pub fn annotation_field(&self, annotation: Label) -> String {
        match self.service.part_of {
            Some(membership) => membership.annotation_field(annotation),
            None => format!("the template's `{}` annotation", annotation.key()),
        }
    }

    /// A command that makes a new revision. Applying the same spec again does not.
    pub fn redeploy(&self) -> Option<String> {
        if let Some(membership) = self.service.part_of {
            return membership.redeploy(self.kubectl());
        }
        let words = concat!(
            r#"patch ksvc {} --type merge -p '{"spec":{"template":{"metadata":{"name":null,"#,
            r#""annotations":{"redeployed":"'"$(date +%s)"'"}}}}}'"#
        );
        if !self.service.is_knative() {
            return None;
        }
        self.kubectl().command(words, &[self.service.name])
    }

    /// The command that reads what a paste or a dump lacks. None if kdiag has just done that.
    pub fn ask_the_cluster(&self) -> Option<String> {
        if self.cluster.shared.is_fetched() {
            return None;
        }
        let name = self.service.part_of.map_or(self.service.name, |membership| membership.name);
        self.kubectl().kdiag("why {}", &[name]).or_else(|| self.kubectl().kdiag("why", &[]))
    }

    pub fn edit_inference_service(&self) -> Option<String> {
        self.kubectl().command("edit isvc {}", &[self.service.name])
    }

    /// For the Deployments and ConfigMaps of Knative itself.
    pub fn system(&self) -> Kubectl<'_> {
        let controller = self.cluster.workloads_of(Component::Controller).next();
        self.kubectl().within(controller.map_or(KNATIVE_NAMESPACE, |tree| tree.namespace))
    }
}

impl Membership<'_> {
    /// What a sentence calls the component.
    pub fn noun(self) -> &'static str {
        if self.canary.is_some() { "canary" } else { self.part.name() }
    }

    pub fn pod_field(self, path: &str) -> String {
        match self.canary {
            Some(index) => format!("`spec.canary[{index}].predictor.{path}`"),
            None => format!("`spec.{}.{path}`", self.part.name()),
        }
    }

    /// True if the component's container is the user's own, and not a runtime's.
    fn is_custom(self) -> bool {
        let spec = self.object.and_then(|object| object.spec.get(self.part));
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
        if self.is_custom() {
            format!("`STORAGE_URI` in {}", self.container_field("env"))
        } else {
            self.container_field("storageUri")
        }
    }

    pub fn annotation_field(self, annotation: Label) -> String {
        format!("`{}` in {}", annotation.key(), self.pod_field("annotations"))
    }

    pub fn edit(self, kubectl: Kubectl<'_>) -> Option<String> {
        kubectl.command("edit isvc {}", &[self.name])
    }

    pub fn redeploy(self, kubectl: Kubectl<'_>) -> Option<String> {
        let change = r#""annotations":{"redeployed":"'"$(date +%s)"'"}"#;
        self.patch(kubectl, change)
    }

    pub fn patch(self, kubectl: Kubectl<'_>, change: &str) -> Option<String> {
        if self.canary.is_some() {
            return None;
        }
        let patch = format!(r#"{{"spec":{{"{}":{{{change}}}}}}}"#, self.part.name());
        kubectl.command(&format!("patch isvc {{}} --type merge -p '{patch}'"), &[self.name])
    }
}
