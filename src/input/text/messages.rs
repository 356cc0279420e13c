//! The last resort: a known message anywhere in a text, such as the progress lines of `kn`.

use serde_json::{Value, json};

use super::{Draft, NAMELESS, ago, condition};
use crate::messages::knative::{
    EXIT_LEAD, REVISION_FAILED, configuration_named, find_in, has_no_ready_revision, reason_of,
};
use crate::messages::model_store::source_in;
use crate::messages::words::quoted_after;
use crate::messages::{kn, kubelet};
use crate::model::{Form, Kind, Label, Reason, UNNAMED};
use crate::pattern::pattern;

/// A message is cut after this many bytes.
const LINE_BYTES: usize = 8 << 10;
const MESSAGE_LINES: usize = 80;

/// Builds a Service or a Revision for each service that a text mentions, with the messages as its
/// conditions.
pub fn read(text: &str) -> Vec<Draft> {
    let lines: Vec<_> =
        text.lines().map(|line| &line[..line.floor_char_boundary(LINE_BYTES)]).collect();
    let (mut transcript, mut drafts) = (Transcript::default(), Vec::new());
    for (number, at) in (0..).zip(0..lines.len()) {
        // In a log of JSON or a quoted string, the quotes of a message are escaped.
        let line = lines[at].replace("\\\"", "\"");
        if transcript.ends_before(&line) {
            drafts.extend(std::mem::take(&mut transcript).drafts());
        }
        if line.contains(REVISION_FAILED) || find_in(&line).is_some() {
            transcript.read_line(number, &folded(line, &lines[at..]));
        } else {
            transcript.follow_kn(number, &line);
        }
    }
    drafts.extend(transcript.drafts());
    drafts
}

/// Builds an InferenceService from the log of a failed model download, for an input that has
/// nothing else.
pub fn of_model_log(log: &str) -> Draft {
    let failure = json!({"reason": Reason::ModelLoadFailed, "message": log});
    let conditions = ["PredictorReady", "Ready"].map(|type_| condition(type_, "False", "", ""));
    let status = json!({"conditions": conditions, "modelStatus": {"lastFailureInfo": failure}});
    let model = log.lines().find_map(source_in).map(|uri| json!({"storageUri": uri}));
    let value = json!({"spec": {"predictor": {"model": model}}, "status": status});
    Draft::new(Kind::InferenceService, Form::Message, ["", UNNAMED], value).with(NAMELESS, true)
}

/// Joins a line with those that continue it: the folds of YAML, or a program's output.
fn folded(line: String, lines: &[&str]) -> String {
    let indent = |text: &str| text.len() - text.trim_start().len();
    let (depth, is_output) = (indent(&line), line.contains(EXIT_LEAD));
    let next = lines.iter().skip(1).take(MESSAGE_LINES);
    let end = pattern!(r"^\s*(?:\.?\s*$|(?i:reason|status|type):(?:\s|$))|^```");
    let goes_on = is_output && !line.trim_end().ends_with('.');
    let rest = next
        .take_while(|it| !end.fits(it) && find_in(it).is_none() && (goes_on || indent(it) > depth));
    rest.fold(line.clone(), |line, text| line + if is_output { "\n" } else { " " } + text.trim())
}

/// What a run of lines, such as the output of one `kn` command, says about one service.
#[derive(Default)]
struct Transcript {
    namespace: String,
    service: Option<String>,
    revision: Option<String>,
    /// True if the text is about an update, so that an older revision may serve.
    is_update: bool,
    /// The last message of each reason that is about the revision, with its line.
    faults: Vec<(u32, Reason, String)>,
    /// The last condition of the service as a whole.
    ready: Option<(u32, Value)>,
}

/// The service of a revision that Knative has named.
fn service_of(revision: &str) -> Option<&str> {
    revision.rsplit_once('-').filter(|(_, number)| number.len() == 5).map(|(name, _)| name)
}

impl Transcript {
    fn service(&self) -> Option<&str> {
        self.service.as_deref().or(self.revision.as_deref().and_then(service_of))
    }

    /// True if the line is about another service.
    fn ends_before(&self, line: &str) -> bool {
        let named = kn::service_named(line)
            .or(configuration_named(line))
            .or(quoted_after(line, "Revision").and_then(service_of));
        named.zip(self.service()).is_some_and(|(next, own)| next != own)
    }

    fn follow_kn(&mut self, line: u32, text: &str) {
        let name = kn::service_named(text);
        if (name.is_some() || self.service.is_some()) && kn::is_ready(text) {
            self.faults.clear();
            self.revision = kn::revision_named(text).map(String::from);
            self.ready = Some((line, condition("Ready", "True", "", "")));
        } else if let Some(namespace) = name.and(kn::namespace_named(text)) {
            *self = Self {
                namespace: namespace.into(),
                is_update: !kn::is_creation(text),
                ..Self::default()
            };
        } else if let Some(seconds) = name.and(kn::gave_up_after(text)) {
            // kn gives up once that time has passed, so the wait has been longer.
            let waiting = (line, condition("Ready", "Unknown", "", ""));
            self.ready.get_or_insert(waiting).1["lastTransitionTime"] =
                ago(&format!("{}s", seconds.saturating_add(1)));
        } else {
            return;
        }
        self.service = name.map(String::from).or(self.service.take());
    }

    fn read_line(&mut self, line: u32, text: &str) {
        use Reason::*;
        let named = |lead| quoted_after(text, lead).map(String::from);
        self.service = self.service.take().or_else(|| named("Configuration"));
        self.is_update &= !has_no_ready_revision(text);
        let (reason, message) = match text.split_once(REVISION_FAILED) {
            Some((_, own)) => {
                self.revision = named("Revision");
                (reason_of(own).unwrap_or_default(), own)
            }
            None => find_in(text).unwrap_or_default(),
        };
        let message = message.trim_end().trim_end_matches(['\'', '`']).trim_end_matches('.');
        let is_known = self.faults.iter().any(|(_, known, _)| *known == reason);
        let (status, reason) = match reason {
            Deploying => ("Unknown", RevisionMissing),
            IngressNotConfigured | Uninitialized | ReconcileIngressFailed => ("Unknown", reason),
            CertificateNotReady => ("Unknown", reason),
            RevisionMissing | ErrorConfig | CreationFailed => ("False", reason),
            NotOwned if !text.contains(REVISION_FAILED) => ("False", reason),
            // The first message of a failed pull has the reason, and the back-off after it does
            // not.
            _ if is_known && kubelet::is_follow_up(message) => return,
            _ => {
                self.faults.retain(|(_, known, _)| *known != reason);
                let message = kubelet::without_error(message);
                return self.faults.push((line, reason, message.into()));
            }
        };
        self.ready = Some((line, condition("Ready", status, reason.as_str(), message)));
    }

    fn drafts(self) -> Vec<Draft> {
        let draft = |kind, name: Option<&str>, line, status| {
            let names = [&self.namespace, name.unwrap_or(UNNAMED)];
            let draft = Draft::new(kind, Form::Message, names, json!({"status": status}));
            draft.with(NAMELESS, name.is_none()).at(line)
        };
        let Some(&(line, ..)) = self.faults.first() else {
            let Some((line, ready)) = &self.ready else { return Vec::new() };
            let status = json!({"conditions": [ready], "latestReadyRevisionName": self.revision});
            return vec![draft(Kind::Service, self.service(), *line, status)];
        };
        let faults = self.faults.iter().map(|it| condition("Ready", "False", it.1.as_str(), &it.2));
        let status = json!({"conditions": faults.collect::<Value>()});
        let revision = draft(Kind::Revision, self.revision.as_deref(), line, status);
        let routed = [condition("RoutesReady", "True", "", "")];
        let status = json!({"conditions": routed, "latestCreatedRevisionName": self.revision});
        let updated = self.is_update.then(|| draft(Kind::Service, self.service(), line, status));
        updated.into_iter().chain([revision.labelled(Label::Service, self.service())]).collect()
    }
}
