//! `kn describe` of a service, a revision, a route or a domain.

use serde_json::{Value, json};

use super::fields::{Field, key_of};
use super::{Draft, ago, condition};
use crate::input::fragments::kind_of_status;
use crate::model::{Form, Kind, Label};
use crate::pattern::pattern;

/// Reads kn's text. Brokers, triggers and sources have the same layout, and give None.
pub fn read(top: Field<'_>) -> Option<Vec<Draft>> {
    let (name, age) = (top.get("Name")?.value, top.get("Age")?.value);
    let draft = |kind, name, details: Field<'_>, mut status: Value| {
        let (ready, wanted) = details.value_of("Replicas").split_once('/').unzip();
        (status["actualReplicas"], status["desiredReplicas"]) = (ready.into(), wanted.into());
        let spec = json!({"containers": [{"image": details.value_of("Image").split(' ').next()}]});
        let value = json!({"spec": spec, "status": status});
        Draft::new(kind, Form::Kn, [top.value_of("Namespace"), name], value)
    };
    let conditions: Value = top.part("Conditions").rows().filter_map(|it| row(&it.1)).collect();
    let (mut status, mut drafts) = (json!({"conditions": conditions}), Vec::new());
    let targets = top.get("Revisions").or(top.get("Traffic Targets"));
    let kind = match targets {
        Some(targets) if targets.key == "Revisions" => Kind::Service,
        Some(_) => Kind::Route,
        None if top.has("Sink") || top.has("Subscriber") => return None,
        None if top.has("Image") => Kind::Revision,
        None => kind_of_status(&status)?,
    };
    // `100%  @latest (cart-00001) [1] (2m)`. After the share, if any, comes `%` or `+` for a ready
    // revision, `!` for a failed one, else `?`.
    let target = pattern!(r"^(\d*)([%+!?]?)\s*(?:@latest \()?([a-z][^\s()]*)");
    let lines = targets.unwrap_or_default().body;
    let mut traffic = Vec::new();
    for entry in lines.chunk_by(|_, next| key_of(next.text).is_some() || next.text.contains('=')) {
        let [head, body @ ..] = entry else { continue };
        let Some([percent, mark, revision]) = target.groups(head.text) else { continue };
        if head.text.contains("latest created") {
            status["latestCreatedRevisionName"] = revision.into();
        } else if head.text.contains("@latest") {
            status["latestReadyRevisionName"] = revision.into();
        }
        let share = percent.parse::<u32>().ok();
        traffic.extend(share.map(|it| json!({"revisionName": revision, "percent": it})));
        // kn does not show the state of a route's revisions.
        if kind == Kind::Service {
            let details = Field { body, ..Field::default() };
            let ready = match mark {
                _ if mark == "!" || details.has("Error") => "False",
                "?" => "Unknown",
                _ => "True",
            };
            let ready = condition("Ready", ready, details.value_of("Error"), "");
            let own = draft(Kind::Revision, revision, details, json!({"conditions": [ready]}));
            drafts.push(own.labelled(Label::Service, Some(name)).at(head.number));
        }
    }
    status["traffic"] = traffic.into();
    let service = top.get("Service").map(|field| field.value);
    let own = draft(kind, name, top, status).labelled(Label::Service, service);
    drafts.push(own.with("creationTimestamp", ago(age)));
    Some(drafts)
}

/// A row such as `!! Ready  20s RevisionMissing (the message)`. Its age may be missing.
fn row(line: &str) -> Option<Value> {
    let row =
        pattern!(r"(?s)^(\+\+|!!?|W|I|\?\?) +(\S+) *(\d\w*|<\S*)? *([^\s(]*)(?: \((.*?)\)?$)?");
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
