//! `kn service describe` and `kn revision describe`.

use serde_json::{Value, json};

use super::fields::{Field, key_of};
use super::{Draft, ago, condition};
use crate::model::{Form, Kind};
use crate::pattern::pattern;

pub fn is_kns(top: Field<'_>) -> bool {
    top.has("Name")
        && top.has("Age")
        && ["Revisions", "Conditions", "Image"].iter().any(|it| top.has(it))
}

pub fn read(top: Field<'_>) -> Vec<Draft> {
    let (namespace, name) = (top.value_of("Namespace"), top.value_of("Name"));
    let revision = |name, line, service: &str, details: Field<'_>, status| {
        let spec = json!({"containers": [{"image": details.value_of("Image").split(' ').next()}]});
        Draft::new(
            Kind::Revision,
            Form::Kn,
            (namespace, name),
            line,
            json!({"spec": spec, "status": status}),
        )
        .of_service(Some(service).filter(|it| !it.is_empty()))
    };
    let conditions: Value = top.part("Conditions").entries().filter_map(row).collect();
    let (mut status, created) = (json!({"conditions": conditions}), ago(top.value_of("Age")));
    if top.has("Image") {
        return vec![
            revision(name, 0, top.value_of("Service"), top, status)
                .with("creationTimestamp", created),
        ];
    }
    // `100%  @latest (cart-00001) [1] (2m)`. After the share, if any, comes `%` or `+` for a ready
    // revision, `!` for a failed one, else `?`.
    let target = pattern!(r"^(\d*)([%+!?]?)\s*(?:@latest \()?([a-z][^\s()]*)");
    let (mut drafts, mut traffic) = (Vec::new(), Vec::new());
    let lines = top.part("Revisions").body;
    for entry in lines.chunk_by(|_, next| !next.text.contains(" [") || key_of(next.text).is_some())
    {
        let [head, body @ ..] = entry else { continue };
        let Some([percent, mark, revision_name]) = target.groups(head.text) else { continue };
        let details = Field { body, ..Field::default() };
        let ready = match mark {
            _ if mark == "!" || details.has("Error") => "False",
            "?" => "Unknown",
            _ => "True",
        };
        if head.text.contains("latest created") {
            status["latestCreatedRevisionName"] = revision_name.into();
        }
        if !percent.is_empty() {
            traffic.push(json!({"revisionName": revision_name, "percent": percent}));
        }
        let own = json!({"conditions": [condition("Ready", ready, details.value_of("Error"), "")]});
        drafts.push(revision(revision_name, head.number, name, details, own));
    }
    status["traffic"] = traffic.into();
    let own = Draft::new(Kind::Service, Form::Kn, (namespace, name), 0, json!({"status": status}));
    drafts.push(own.with("creationTimestamp", created));
    drafts
}

/// A row such as `!! Ready  20s RevisionMissing (the message)`.
fn row(line: &str) -> Option<Value> {
    let row = pattern!(r"^(\+\+|!!|W|I|\?\?)\s+(\S+)\s*(\S*)\s*([^\s(]*)(?: \((.*?)\)?$)?");
    let [mark, type_, age, reason, message] = row.groups(line)?;
    let status = match mark {
        "++" => "True",
        "??" => "Unknown",
        _ => "False",
    };
    let mut found = condition(type_, status, reason, message);
    found["lastTransitionTime"] = ago(age);
    Some(found)
}
