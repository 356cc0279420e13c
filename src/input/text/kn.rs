//! `kn service describe` and `kn revision describe`.

use serde_json::{Value, json};

use super::fields::{Field, Line, key_of};
use super::{Draft, ago, condition};
use crate::model::{Form, Kind};

pub fn is_kns(top: Field<'_>) -> bool {
    top.get("Name").is_some()
        && top.get("Age").is_some()
        && ["Revisions", "Conditions", "Image"].iter().any(|it| top.get(it).is_some())
}

pub fn read(top: Field<'_>) -> Vec<Draft> {
    let (namespace, name) = (top.value_of("Namespace"), top.value_of("Name"));
    let conditions: Vec<_> =
        top.get("Conditions").into_iter().flat_map(Field::entries).filter_map(row).collect();
    let kind = if top.get("Image").is_some() { Kind::Revision } else { Kind::Service };
    let mut own = Draft::new(kind, Form::Kn, (namespace, name), 0)
        .with("status", json!({"conditions": conditions}));
    own.value["metadata"]["creationTimestamp"] = ago(top.value_of("Age"));
    if kind == Kind::Revision {
        return vec![revision(own, top.value_of("Service"), top.value_of("Image"))];
    }
    let lines = top.get("Revisions").map_or(&[][..], |it| it.body);
    let is_head = |line: &Line<'_>| line.text.contains(" [") && key_of(line.text).is_none();
    let (mut drafts, mut traffic) = (Vec::new(), Vec::new());
    for entry in lines.chunk_by(|_, next| !is_head(next)) {
        let [head, details @ ..] = entry else { continue };
        let Some((percent, revision_name)) = target(head.text) else { continue };
        let detail = |wanted| {
            details
                .iter()
                .filter_map(|it| key_of(it.text))
                .find(|(key, _)| *key == wanted)
                .map(|(_, value)| value)
        };
        let ready = match detail("Error") {
            Some(reason) => condition("Ready", "False", reason, ""),
            None if bullet(head.text).ends_with('!') => condition("Ready", "False", "", ""),
            None => condition(
                "Ready",
                if bullet(head.text).ends_with('?') { "Unknown" } else { "True" },
                "",
                "",
            ),
        };
        if head.text.contains("latest created") {
            own.value["status"]["latestCreatedRevisionName"] = revision_name.into();
        }
        traffic.extend(
            percent.map(|percent| json!({"revisionName": revision_name, "percent": percent})),
        );
        let draft = Draft::new(Kind::Revision, Form::Kn, (namespace, revision_name), head.number);
        drafts.push(revision(
            draft.with("status", json!({"conditions": [ready]})),
            name,
            detail("Image").unwrap_or_default(),
        ));
    }
    own.value["status"]["traffic"] = traffic.into();
    drafts.push(own);
    drafts
}

fn revision(mut draft: Draft, service: &str, image: &str) -> Draft {
    draft.value["metadata"]["labels"] =
        (!service.is_empty()).then(|| json!({"serving.knative.dev/service": service})).into();
    draft.with("spec", json!({"containers": [{"image": image.split(' ').next()}]}))
}

/// A share, if any, and `%` or `+` for a ready revision, `!` for a failed one, else `?`.
fn bullet(line: &str) -> &str {
    line.split(' ').next().unwrap_or_default()
}

/// The share and the name in `100%  @latest (cart-00001) [1] (2m)` or `!  cart-00002 [2] (1m)`.
fn target(line: &str) -> Option<(Option<u32>, &str)> {
    let percent = bullet(line).trim_end_matches(['%', '!', '?']).parse().ok();
    let mut words = line.split([' ', '(', ')']);
    Some((percent, words.find(|it| it.starts_with(char::is_lowercase))?))
}

/// A row such as `!! Ready  20s RevisionMissing (the message)`.
fn row(line: &str) -> Option<Value> {
    let (line, message) = line.split_once(" (").unwrap_or((line, ""));
    let mut words = line.split_whitespace();
    let status = match words.next()? {
        "++" => "True",
        "!!" | "W" | "I" => "False",
        "??" => "Unknown",
        _ => return None,
    };
    let (type_, age) = (words.next()?, words.next().unwrap_or_default());
    let mut found = condition(
        type_,
        status,
        words.next().unwrap_or_default(),
        message.strip_suffix(')').unwrap_or(message),
    );
    found["lastTransitionTime"] = ago(age);
    Some(found)
}
