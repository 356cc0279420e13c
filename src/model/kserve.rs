//! KServe's InferenceService.

use std::sync::OnceLock;

use super::{
    Condition, ConditionType, Conditions, Label, Meta, Part, Reason, Reference, Resource, Serving,
    ServingSpec, ServingStatus, Status, Target, Text,
};

/// The `app.kubernetes.io/part-of` label of an LLMInferenceService's workloads.
pub const LLM_PART_OF: &str = "llminferenceservice";

impl Meta {
    /// The name of the LLMInferenceService that this workload or pod belongs to.
    pub fn llm_service(&self) -> Option<&str> {
        if self.labels.get(Label::AppPartOf) != Some(LLM_PART_OF) {
            return None;
        }
        self.labels.get(Label::AppName)
    }

    /// Whether this part of an LLMInferenceService runs a model server that answers requests, and
    /// is no scheduler, worker or prefill stage.
    pub fn is_llm_server(&self) -> bool {
        let servers = ["llminferenceservice-workload", "llminferenceservice-workload-leader"];
        self.labels.get(Label::AppComponent).is_none_or(|component| servers.contains(&component))
    }
}

pub type InferenceService = Resource<InferenceSpec, InferenceStatus>;

impl Part {
    /// The condition of the InferenceService that repeats one of this component's ksvc.
    pub fn condition(self, of_ksvc: &ConditionType) -> ConditionType {
        let end = match of_ksvc {
            ConditionType::ConfigurationsReady => "ConfigurationReady",
            ConditionType::RoutesReady if self != Self::Explainer => "RouteReady",
            same => same.as_str(),
        };
        format!("{self:?}{end}").as_str().into()
    }

    /// Whether only an InferenceService has a condition of this type.
    pub fn has_condition(type_: &ConditionType) -> bool {
        *type_ == ConditionType::LatestDeploymentReady
            || Self::ALL.iter().any(|part| REPEATED.iter().any(|it| part.condition(it) == *type_))
    }
}

/// The conditions of a component's ksvc that its InferenceService repeats.
const REPEATED: [ConditionType; 3] =
    [ConditionType::ConfigurationsReady, ConditionType::Ready, ConditionType::RoutesReady];

record! {
    #[serde(bound(deserialize = "T: serde::Deserialize<'de>"))]
    Parts<T> {
        predictor: Option<T>,
        transformer: Option<T>,
        explainer: Option<T>,
        /// The further predictors of Standard mode. Only a spec has them.
        canary: Box<[Canary]>,
    }
}

record! {
    Canary {
        predictor: Reference,
    }
}

impl<T: Default + PartialEq> Parts<T> {
    pub fn get(&self, part: Part) -> Option<&T> {
        match part {
            Part::Predictor => self.predictor.as_ref(),
            Part::Transformer => self.transformer.as_ref(),
            Part::Explainer => self.explainer.as_ref(),
        }
    }
}

pub type InferenceSpec = Parts<PartSpec>;

record! {
    PartSpec {
        model: Option<Model>,
        /// The user's own containers, in the place of a runtime's.
        containers: Box<[Model]>,
        canary_traffic_percent: Option<u32>,
    }
}

record! {
    /// A model, or a container of the user's own, which has none of these fields.
    Model {
        model_format: Reference,
        runtime: Text,
        storage_uri: Text,
        protocol_version: Text,
    }
}

record! {
    InferenceStatus {
        conditions: Conditions,
        url: Text,
        components: Parts<PartStatus>,
        model_status: ModelStatus,
        deployment_mode: DeploymentMode,
        #[serde(skip)]
        by_component: OnceLock<[(Text, Serving); 3]>,
    }
}

open_enum! {
    /// The deployment mode. Modes other than ModelMesh are told by what the InferenceService owns.
    DeploymentMode { ModelMesh }
}

record! {
    PartStatus {
        latest_created_revision: Text,
        latest_ready_revision: Text,
        latest_rolledout_revision: Text,
        traffic: Vec<Target>,
    }
}

record! {
    ModelStatus {
        transition_status: Transition,
        /// The last failure to load. KServe never clears it, so it counts only while the transition
        /// is blocked.
        last_failure_info: ModelFailure,
    }
}

open_enum! {
    Transition { UpToDate, InProgress, BlockedByFailedLoad, InvalidSpec }
}

record! {
    ModelFailure {
        reason: Reason,
        message: Text,
        exit_code: i64,
    }
}

impl InferenceService {
    pub fn has_status(&self) -> bool {
        !self.status.conditions.is_empty()
            || self.status.model_status.transition_status != Transition::Unset
    }

    pub fn model(&self) -> Option<&Model> {
        self.spec.predictor.as_ref()?.model.as_ref()
    }

    /// The index in `spec.canary` of the predictor whose Deployment has this name.
    pub fn canary_index(&self, deployment: &str) -> Option<usize> {
        let name = deployment
            .strip_prefix(&*self.metadata.name)?
            .strip_prefix('-')?
            .strip_suffix("-predictor")?;
        self.spec.canary.iter().position(|canary| canary.predictor.name == name)
    }

    pub fn is_model_mesh(&self) -> bool {
        let asked = self.metadata.annotations.get(Label::DeploymentMode).map(DeploymentMode::from);
        [Some(&self.status.deployment_mode), asked.as_ref()]
            .contains(&Some(&DeploymentMode::ModelMesh))
    }

    /// The last failure, if it still holds.
    pub fn failure(&self) -> Option<&ModelFailure> {
        let ModelStatus { transition_status, last_failure_info } = &self.status.model_status;
        let holds = match transition_status {
            Transition::BlockedByFailedLoad | Transition::InvalidSpec => true,
            // A fragment may end before `transitionStatus`.
            Transition::Unset => {
                last_failure_info.reason != Reason::Unset
                    && !self.status.conditions.is(ConditionType::Ready, Status::True)
            }
            _ => false,
        };
        holds.then_some(last_failure_info)
    }

    /// What the status says of one component, in the shape of the ksvc's status that it repeats.
    /// Its metadata and the names of its conditions remain the InferenceService's own.
    pub fn status_of(&self, part: Part) -> &Serving {
        &self.by_component(part).1
    }

    /// The name that KServe gives a component's ksvc or Deployment.
    pub fn component_name(&self, part: Part) -> &str {
        &self.by_component(part).0
    }

    fn by_component(&self, part: Part) -> &(Text, Serving) {
        let name = |part: Part| format!("{}-{}", self.metadata.name, part.name()).into();
        let all = || Part::ALL.map(|part| (name(part), self.repeated(part)));
        &self.status.by_component.get_or_init(all)[part as usize]
    }

    fn repeated(&self, part: Part) -> Serving {
        let conditions = REPEATED.iter().filter_map(|type_| {
            let own = self.status.conditions.get(part.condition(type_))?;
            Some(Condition { type_: type_.clone(), of_component: Some(part), ..own.clone() })
        });
        let told = self.status.components.get(part).cloned().unwrap_or_default();
        Serving {
            metadata: Meta { generation: 0, ..self.metadata.clone() },
            spec: ServingSpec::default(),
            status: ServingStatus {
                observed_generation: 0,
                conditions: Conditions(conditions.collect()),
                latest_created_revision_name: told.latest_created_revision,
                latest_ready_revision_name: told.latest_ready_revision,
                traffic: told.traffic,
                url: Text::default(),
            },
        }
    }

    pub(super) fn free_text(&mut self) -> impl Iterator<Item = &mut Text> {
        let Parts { predictor, transformer, explainer, .. } = &mut self.spec;
        let parts = [predictor, transformer, explainer].into_iter().flatten();
        let models = parts.flat_map(|part| part.model.iter_mut().chain(&mut part.containers));
        let uris = models.map(|model| &mut model.storage_uri);
        uris.chain([&mut self.status.model_status.last_failure_info.message])
    }
}
