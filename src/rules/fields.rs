//! How help names a field, so that the user can find it and Knative accepts it.

use super::prelude::*;

/// Fields of a pod that Knative refuses until a flag in `config-features` allows them.
const FLAGS: [(&str, &str); 5] = [
    ("nodeSelector", "kubernetes.podspec-nodeselector"),
    ("affinity", "kubernetes.podspec-affinity"),
    ("tolerations", "kubernetes.podspec-tolerations"),
    ("topologySpreadConstraints", "kubernetes.podspec-topologyspreadconstraints"),
    ("priorityClassName", "kubernetes.podspec-priorityclassname"),
];

impl ServiceScope<'_> {
    /// A field of the application's container.
    pub fn container_field(&self, path: &str) -> String {
        self.service.inference.map_or_else(|| format!("`{path}`"), |it| it.container_field(path))
    }

    pub fn pod_field(&self, path: &str) -> String {
        self.service.inference.map_or_else(|| format!("`{path}`"), |it| it.pod_field(path))
    }

    /// A field of the pod that the user may not have set yet, with the flag that it needs.
    pub fn new_pod_field(&self, path: &str) -> String {
        let flag = FLAGS.iter().find(|(field, _)| *field == path && self.service.is_knative());
        let flag = flag.map(|(_, flag)| format!(" (needs `{flag}` in config-features)"));
        self.pod_field(path) + &flag.unwrap_or_default()
    }

    /// Where the progress deadline is set.
    pub fn deadline_field(&self) -> String {
        match self.service.is_knative() {
            true if let Some(it) = self.service.inference => it.deadline_field(),
            true => format!("the template's `{}` annotation", Tag::ProgressDeadline.key()),
            false => "`progressDeadlineSeconds`".into(),
        }
    }

    /// A command that makes a new revision. Applying the same spec again does not.
    pub fn redeploy(&self) -> Option<String> {
        if let Some(membership) = self.service.inference {
            return membership.redeploy(self.kubectl());
        }
        let words = concat!(
            r#"patch ksvc {} --type merge -p '{"spec":{"template":{"metadata":{"name":null,"#,
            r#""annotations":{"redeployed":"'"$(date +%s)"'"}}}}}'"#
        );
        self.kubectl().command(words, &[self.service.name]).filter(|_| self.service.is_knative())
    }

    /// For the Deployments and ConfigMaps of Knative itself.
    pub fn system(&self) -> Kubectl<'_> {
        let controller = self.cluster.workloads_of(Component::Controller).next();
        self.kubectl().within(controller.map_or("knative-serving", |it| it.namespace))
    }
}
