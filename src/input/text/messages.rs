//! The last resort: a known message anywhere in a text, such as the progress lines of `kn`.

use serde_json::{Value, json};

use super::{Draft, ago, condition};
use crate::input::pieces::FRAGMENT;
use crate::messages::knative::{find_in, reason_of};
use crate::messages::model_store::{SPEAKERS, Speaker, source_in};
use crate::messages::{log_tail, program};
use crate::model::{Form, Kind, Reason};

/// No message is longer, and a log's tail has no more lines.
const LINE_BYTES: usize = 8 << 10;
const MESSAGE_LINES: usize = 80;
const FAILED: &str = "\" failed with message: ";

/// For each service that a text tells of, a Service or a Revision with the messages as conditions.
pub fn read(text: &str) -> Vec<Draft> {
    let lines: Vec<_> =
        text.lines().map(|line| &line[..line.floor_char_boundary(LINE_BYTES)]).collect();
    let (mut story, mut drafts) = (Story::default(), Vec::new());
    for (number, at) in (0..).zip(0..lines.len()) {
        // In a log of JSON or a quoted string, the quotes of a message are escaped.
        let line = lines[at].replace("\\\"", "\"");
        if story.ends_before(&line) {
            drafts.extend(std::mem::take(&mut story).drafts());
        }
        if line.contains(FAILED) || find_in(&line).is_some() {
            story.hear(number, &folded(line, &lines[at..]));
        } else {
            story.follow_kn(number, &line);
        }
    }
    drafts.extend(story.drafts());
    drafts
}

/// Whether a text is the log of a storage initializer or a model server that has found no model.
pub fn is_model_log(text: &str) -> bool {
    let may_be = ["storage", "Storage", "/mnt/models"].iter().any(|word| text.contains(word));
    let errors = || log_tail::errors(text);
    may_be
        && ["Traceback", "ERROR"].iter().any(|word| text.contains(word))
        && (SPEAKERS.meaning(text) == Some(Speaker::Initializer)
            || program::ERRORS.meaning(&errors()) == Some(program::Error::NoModelFolder))
}

/// The InferenceService that such a log tells of, where there is nothing else.
pub fn of_model_log(log: &str) -> Draft {
    let failure = json!({"reason": Reason::ModelLoadFailed, "message": log});
    let conditions = ["PredictorReady", "Ready"].map(|type_| condition(type_, "False", "", ""));
    let status = json!({"conditions": conditions, "modelStatus": {"lastFailureInfo": failure}});
    let model = log.lines().find_map(source_in).map(|uri| json!({"storageUri": uri}));
    Draft::new(Kind::InferenceService, Form::Message, ("", FRAGMENT), 0)
        .nameless_if(true)
        .with("spec", json!({"predictor": {"model": model}}))
        .with("status", status)
}

/// The line with those that go on with it: the folds of YAML, or a program's output.
fn folded(line: String, lines: &[&str]) -> String {
    let indent = |text: &str| text.len() - text.trim_start().len();
    let (depth, is_output) = (indent(&line), line.contains("Container failed with:"));
    let next = lines.iter().skip(1).take(MESSAGE_LINES);
    let rest = next.take_while(|text| {
        let is_end = text.trim().is_empty()
            || text.trim() == "."
            || text.starts_with("```")
            || find_in(text).is_some();
        let is_key = super::fields::key_of(text.trim())
            .is_some_and(|(key, _)| ["reason", "status", "type"].contains(&&*key.to_lowercase()));
        !is_end
            && !is_key
            && (indent(text) > depth || (is_output && !line.trim_end().ends_with('.')))
    });
    rest.fold(line.clone(), |line, text| line + if is_output { "\n" } else { " " } + text.trim())
}

#[derive(Default)]
struct Story {
    namespace: String,
    service: Option<String>,
    revision: Option<String>,
    /// Whether an older revision serves.
    is_update: bool,
    /// The last message of each reason that is about the revision, with its line.
    faults: Vec<(u32, Reason, String)>,
    /// The last condition of the service as a whole.
    ready: Option<(u32, Value)>,
}

fn quoted_after<'t>(line: &'t str, lead: &str, quote: char) -> Option<&'t str> {
    Some(line.split_once(lead)?.1.split_once(quote)?.0)
}

/// The service of a revision that Knative has named.
fn service_of(revision: &str) -> Option<&str> {
    revision.rsplit_once('-').filter(|(_, number)| number.len() == 5).map(|(name, _)| name)
}

impl Story {
    fn service(&self) -> Option<&str> {
        self.service.as_deref().or(self.revision.as_deref().and_then(service_of))
    }

    /// Whether the line is about another service.
    fn ends_before(&self, line: &str) -> bool {
        let named =
            (quoted_after(line, "ervice '", '\'').or(quoted_after(line, "Configuration \"", '"')))
                .or(quoted_after(line, "Revision \"", '"').and_then(service_of));
        named.zip(self.service()).is_some_and(|(next, own)| next != own)
    }

    fn follow_kn(&mut self, line: u32, text: &str) {
        let Some(name) = quoted_after(text, "ervice '", '\'') else { return };
        if let Some(namespace) = quoted_after(text, "' in namespace '", '\'') {
            *self = Self {
                namespace: namespace.into(),
                is_update: !text.contains("Creating"),
                ..Self::default()
            };
        } else if text.contains("is available at URL") {
            self.faults.clear();
            self.revision = quoted_after(text, "latest revision '", '\'').map(Into::into);
            self.ready = Some((line, condition("Ready", "True", "", "")));
        } else if let Some((seconds, _)) =
            text.split_once("' not ready after ").and_then(|(_, rest)| rest.split_once(' '))
        {
            let (_, ready) =
                self.ready.get_or_insert((line, condition("Ready", "Unknown", "", "")));
            ready["lastTransitionTime"] = ago(&format!("{seconds}s1s"));
        } else {
            return;
        }
        self.service = Some(name.into());
    }

    fn hear(&mut self, line: u32, text: &str) {
        let named = |lead| quoted_after(text, lead, '"').map(String::from);
        self.service = self.service.take().or_else(|| named("Configuration \""));
        let (reason, message) = match text.split_once(FAILED) {
            Some((_, own)) => {
                self.revision = named("Revision \"");
                (reason_of(own).unwrap_or_default(), own)
            }
            None => find_in(text).unwrap_or_default(),
        };
        let message = message.trim_end().trim_end_matches(['\'', '`']).trim_end_matches('.');
        let (status, reason) = match reason {
            Reason::Deploying => ("Unknown", Reason::RevisionMissing),
            Reason::IngressNotConfigured
            | Reason::Uninitialized
            | Reason::ReconcileIngressFailed
            | Reason::CertificateNotReady => ("Unknown", reason),
            Reason::RevisionMissing | Reason::ErrorConfig | Reason::CreationFailed => {
                ("False", reason)
            }
            Reason::NotOwned if !text.contains(FAILED) => ("False", reason),
            reason => {
                // The first message of a pull has the reason, and the back-off after it lacks it.
                if !message.starts_with("Back-off")
                    || self.faults.iter().all(|(_, known, _)| *known != reason)
                {
                    self.faults.retain(|(_, known, _)| *known != reason);
                    self.faults.push((
                        line,
                        reason,
                        message.strip_prefix("Error: ").unwrap_or(message).into(),
                    ));
                }
                return;
            }
        };
        self.ready = Some((line, condition("Ready", status, reason.as_str(), message)));
    }

    fn drafts(self) -> Vec<Draft> {
        let service = self.service();
        let draft = |kind, name: Option<&str>, line| {
            Draft::new(kind, Form::Message, (&self.namespace, name.unwrap_or(FRAGMENT)), line)
                .nameless_if(name.is_none())
        };
        let Some((line, ..)) = self.faults.first() else {
            let own = self.ready.as_ref().map(|(line, ready)| {
                draft(Kind::Service, service, *line).with(
                    "status",
                    json!({"conditions": [ready], "latestReadyRevisionName": self.revision}),
                )
            });
            return own.into_iter().collect();
        };
        let conditions = self
            .faults
            .iter()
            .map(|(_, reason, message)| condition("Ready", "False", reason.as_str(), message));
        let mut revision = draft(Kind::Revision, self.revision.as_deref(), *line)
            .with("status", json!({"conditions": conditions.collect::<Value>()}));
        revision.value["metadata"]["labels"] =
            service.map(|it| json!({"serving.knative.dev/service": it})).into();
        let serving = json!({
            "conditions": [condition("RoutesReady", "True", "", "")],
            "latestCreatedRevisionName": self.revision,
        });
        let updated =
            self.is_update.then(|| draft(Kind::Service, service, *line).with("status", serving));
        updated.into_iter().chain([revision]).collect()
    }
}
