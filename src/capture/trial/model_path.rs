//! The path that asks a model server whether its model is ready. `/` answers with none loaded.

use serde_json::Value;

use crate::capture::api::{ApiServer, Content};
use crate::capture::request::is_valid_name;
use crate::graph::ServiceTree;
use crate::model::{Kind, Part};
use crate::pattern::pattern;

/// None if the service is no model, or if its server is not known to have such a path.
pub fn of(api: &ApiServer, service: &ServiceTree<'_>) -> Option<String> {
    if service.llm_service().is_some() {
        return Some("/v1/models".into());
    }
    let model = service.inference_service()?.object.model();
    let protocol = model.and_then(|model| model.protocol_version.filled()).unwrap_or("v1");
    match (protocol, model_name(api, service.part(Part::Predictor)?)) {
        ("v1", Some(name)) => Some(format!("/v1/models/{name}")),
        ("v2", Some(name)) => Some(format!("/v2/models/{name}/ready")),
        // Such a server takes its models' names from their files, and is ready when all are.
        ("v2", None) => Some("/v2/health/ready".into()),
        _ => None,
    }
}

/// The name that the server's arguments give its model. A dump keeps no argument, so this asks.
fn model_name(api: &ApiServer, predictor: &ServiceTree<'_>) -> Option<String> {
    let meta = &predictor.revisions.first()?.deployment?.metadata;
    let deployments = Kind::Deployment.path(Some(&meta.namespace));
    let path = is_valid_name(&meta.name).then(|| format!("{deployments}/{}", meta.name))?;
    name_in(&serde_json::from_slice(&api.get(&path, Content::Objects).ok()?).ok()?)
}

/// The user's arguments follow the runtime's, and the last one counts.
fn name_in(deployment: &Value) -> Option<String> {
    let containers = deployment.pointer("/spec/template/spec/containers")?.as_array()?;
    let words = containers.iter().filter_map(|container| container["args"].as_array()).flatten();
    let line = words.filter_map(Value::as_str).collect::<Vec<_>>().join(" ");
    let (_, rest) = line.rsplit_once("--model_name")?;
    let [name] = pattern!(r"^[= ]([0-9A-Za-z][-._0-9A-Za-z]*)(?: |$)").groups(rest)?;
    Some(name.into())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_last_plain_name_counts() {
        let name = |args| {
            name_in(&json!({"spec": {"template": {"spec": {"containers": [{"args": args}]}}}}))
        };
        assert_eq!(
            name(json!(["--model_name=churn", "--model_name", "llama3"])).unwrap(),
            "llama3"
        );
        assert_eq!(name(json!(["--model_name=../admin?x"])), None);
        assert_eq!(name(json!(["tritonserver"])), None);
    }
}
