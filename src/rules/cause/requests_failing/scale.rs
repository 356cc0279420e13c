//! The limit on scale that a revision has reached, and where it is set.

use crate::model::{ConfigMap, Kind, Label, Meta};
use crate::rules::finding::{Evidence, Problem};
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::scope::RevisionScope;

pub struct ScaleLimit<'a> {
    scope: RevisionScope<'a>,
    pods: u32,
    /// How many requests one pod takes at a time, if that is limited.
    concurrency: Option<u64>,
    /// The Revision, or else the autoscaler's ConfigMap.
    set_in: &'a Meta,
}

impl<'a> ScaleLimit<'a> {
    pub fn reached_by(facts: &RevisionFacts<'a>) -> Option<Self> {
        let (scope, revision) = (facts.scope, facts.scope.tree.revision?);
        let (pods, set_in) = match revision.metadata.annotations.get(Label::MaxScale) {
            Some(own) => (own.parse().ok()?, &revision.metadata),
            None => scope
                .cluster
                .autoscaler_settings
                .and_then(|config_map| Some((config_map.max_scale()?, &config_map.metadata)))?,
        };
        let concurrency = Some(u64::from(revision.spec.container_concurrency)).filter(|it| *it > 0);
        (1..=facts.ready_pods()).contains(&pods).then_some(Self {
            scope,
            pods,
            concurrency,
            set_in,
        })
    }

    pub fn is_exceeded_by(&self, requests_at_once: u64) -> bool {
        self.concurrency
            .is_some_and(|each| requests_at_once > each.saturating_mul(self.pods.into()))
    }

    fn is_for_all(&self) -> bool {
        self.set_in.kind == Kind::ConfigMap
    }

    pub fn advise(&self, finding: Problem) -> Problem {
        let (key, value) = (Label::MaxScale.key(), format!("max-scale is {}", self.pods));
        let finding = if self.is_for_all() {
            finding.evidence([Evidence::field(self.set_in, "data", value)]).help_with(
                format!(
                    "give the template a higher `{key}` annotation, or raise it for all services"
                ),
                self.scope.system().command("edit configmap {}", &[ConfigMap::AUTOSCALER]),
            )
        } else {
            finding
                .evidence([Evidence::field(self.set_in, "metadata.annotations", value)])
                .help(format!("raise the template's `{key}` annotation"))
        };
        let field = self.scope.pod_field("containerConcurrency");
        finding.help(format!("or raise {field}, if the program can take more at a time"))
    }
}

impl std::fmt::Display for ScaleLimit<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_for_all() {
            write!(f, "it is at the `max-scale` of {} in {}", self.pods, ConfigMap::AUTOSCALER)
        } else {
            write!(f, "it is at its `max-scale` of {}", self.pods)
        }
    }
}
