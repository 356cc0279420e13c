//! A capture that a test can change before it is explained.

use std::fs;
use std::time::{Duration, UNIX_EPOCH};

use kdiag::{Format, Options, Reader, Report};
use serde_json::{Value, json};

/// The names of all captures.
pub fn names() -> Vec<String> {
    let folders = fs::read_dir("fixtures/captures").unwrap().map(|entry| entry.unwrap().path());
    let folders = folders.filter(|path| path.join("expected.json").exists());
    let mut names: Vec<_> =
        folders.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned()).collect();
    names.sort();
    assert!(names.len() > 100);
    names
}

#[derive(Clone)]
pub struct Cluster {
    pub items: Vec<Value>,
    pub expected: Value,
    now: i64,
}

impl Cluster {
    /// A name without a release is a capture of 1.23.0.
    pub fn of(name: &str) -> Self {
        let release = if name.starts_with("1.") { "" } else { "1.23.0-" };
        Self::at(&format!("captures/{release}{name}"))
    }

    pub fn at(folder: &str) -> Self {
        let read = |file| fs::read_to_string(format!("fixtures/{folder}/{file}")).unwrap();
        let mut list: Value = serde_yaml::from_str(&read("dump.yaml")).unwrap();
        let expected: Value = serde_json::from_str(&read("expected.json")).unwrap();
        let items: Vec<Value> = serde_json::from_value(list["items"].take()).unwrap();
        let created =
            || items.iter().filter_map(|it| it["metadata"]["creationTimestamp"].as_str()).max();
        let given = expected.get("capturedAt").unwrap_or(&expected["options"][1]).as_str();
        let given = given.filter(|time| time.ends_with('Z'));
        let now = given.or_else(created).unwrap().parse::<jiff::Timestamp>().unwrap().as_second();
        Self { items, expected, now }
    }

    /// An incident's namespace, with its platform if it has one.
    pub fn incident(name: &str) -> Self {
        let mut cluster = Self::at(&format!("incidents/{name}"));
        let platform = fs::read_to_string(format!("fixtures/incidents/{name}/platform.yaml"));
        for list in platform.iter().flat_map(|it| it.split("apiVersion: v1\nitems:").skip(1)) {
            let list: Value = serde_yaml::from_str(&format!("items:{list}")).unwrap();
            cluster.items.extend(list["items"].as_array().unwrap().iter().cloned());
        }
        cluster
    }

    /// The time of the capture, moved by `seconds`.
    pub fn time(&self, seconds: i64) -> Value {
        json!(jiff::Timestamp::from_second(self.now + seconds).unwrap().to_string())
    }

    pub fn later(self, seconds: i64) -> Self {
        Self { now: self.now + seconds, ..self }
    }

    pub fn keep(mut self, wanted: impl Fn(&Value) -> bool) -> Self {
        self.items.retain(wanted);
        self
    }

    pub fn only(self, kinds: &[&str]) -> Self {
        self.keep(|item| kinds.iter().any(|kind| item["kind"] == *kind))
    }

    pub fn without(self, kinds: &[&str]) -> Self {
        self.keep(|item| kinds.iter().all(|kind| item["kind"] != *kind))
    }

    pub fn first(&self, kind: &str) -> &Value {
        self.items.iter().find(|item| item["kind"] == kind).unwrap()
    }

    /// Changes every object of a kind.
    pub fn edit(mut self, kind: &str, change: impl FnMut(&mut Value)) -> Self {
        self.first(kind);
        self.items.iter_mut().filter(|item| item["kind"] == kind).for_each(change);
        self
    }

    /// Changes the status of one container in every pod.
    pub fn container(self, name: &str, change: impl Fn(&mut Value)) -> Self {
        self.edit("Pod", |pod| {
            let statuses = pod["status"]["containerStatuses"].as_array_mut().unwrap();
            change(statuses.iter_mut().find(|status| status["name"] == name).unwrap());
        })
    }

    /// Replaces text anywhere in the dump.
    pub fn reword(mut self, from: &str, to: &str) -> Self {
        let escape =
            |text: &str| json!(text).to_string()[1..].strip_suffix('"').unwrap().to_owned();
        let text = json!(self.items).to_string();
        assert!(text.contains(&escape(from)), "no `{from}` in the dump");
        self.items = serde_json::from_str(&text.replace(&escape(from), &escape(to))).unwrap();
        self
    }

    /// Adds an Event, `age` seconds old, about the first object of a kind or one of its containers.
    pub fn event(
        mut self,
        (kind, container): (&str, &str),
        reason: &str,
        message: &str,
        age: i64,
    ) -> Self {
        let subject = self.first(kind);
        let meta = &subject["metadata"];
        let path = if container.is_empty() {
            String::new()
        } else {
            format!("spec.containers{{{container}}}")
        };
        let event = json!({
            "apiVersion": "v1", "kind": "Event", "reason": reason, "message": message,
            "metadata": {"name": format!("added.{}", self.items.len()), "namespace": meta["namespace"]},
            "involvedObject": {"apiVersion": subject["apiVersion"], "kind": kind, "name": meta["name"], "uid": meta["uid"], "fieldPath": path},
            "firstTimestamp": self.time(-age), "lastTimestamp": self.time(-age),
        });
        self.items.push(event);
        self
    }

    pub fn report(&self) -> Report {
        self.report_with(Options::default())
    }

    pub fn report_with(&self, options: Options) -> Report {
        self.report_beside("", options)
    }

    /// The report on the dump and on the lines of a log.
    pub fn report_beside(&self, log: &str, options: Options) -> Report {
        let mut reader = Reader::new();
        if !log.is_empty() {
            reader.read("log.txt", log.as_bytes()).unwrap();
        }
        let list = json!({"apiVersion": "v1", "kind": "List", "items": self.items}).to_string();
        reader.read("dump.json", list.as_bytes()).unwrap();
        let now = UNIX_EPOCH + Duration::from_secs(self.now.try_into().unwrap());
        kdiag::analyze(&reader.finish().unwrap(), &options.at(now))
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&written(&self.report(), Format::Json)).unwrap()
    }

    pub fn text(&self) -> String {
        written(&self.report(), Format::Text)
    }

    /// The report of the only service.
    pub fn service(&self) -> Service {
        let mut services: Vec<Value> =
            serde_json::from_value(self.json()["services"].take()).unwrap();
        services.retain(|it| it["partOf"].is_null());
        assert_eq!(services.len(), 1, "{}", self.text());
        Service(services.remove(0))
    }

    /// Asserts the state and the code of the cause, which is empty for none.
    #[track_caller]
    pub fn is(&self, state: &str, cause: &str) -> Service {
        let service = self.service();
        assert_eq!(service.verdict(), (state, cause), "{}", self.text());
        service
    }
}

pub fn written(report: &Report, format: Format) -> String {
    let mut out = Vec::new();
    report.write(format, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// The condition of a type in a list of conditions.
pub fn condition<'v>(conditions: &'v mut Value, aspect: &str) -> &'v mut Value {
    conditions.as_array_mut().unwrap().iter_mut().find(|it| it["type"] == aspect).unwrap()
}

pub struct Service(pub Value);

impl Service {
    pub fn verdict(&self) -> (&str, &str) {
        (self.0["state"].as_str().unwrap(), self.0["cause"]["code"].as_str().unwrap_or_default())
    }

    pub fn codes(&self) -> Vec<&str> {
        self.0["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["code"].as_str().unwrap())
            .collect()
    }

    #[track_caller]
    pub fn finding(&self, code: &str) -> &Value {
        let mut findings = self.0["findings"].as_array().unwrap().iter();
        findings
            .find(|it| it["code"] == code)
            .unwrap_or_else(|| panic!("no {code} in {:?}", self.codes()))
    }

    #[track_caller]
    pub fn finds(&self, code: &str, phrases: &[&str]) -> &Self {
        let text = self.finding(code).to_string();
        phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "no `{phrase}` in {text}"));
        self
    }

    #[track_caller]
    pub fn says(&self, phrases: &[&str]) -> &Self {
        self.finds(self.verdict().1, phrases)
    }

    #[track_caller]
    pub fn lacks(&self, code: &str) -> &Self {
        assert!(!self.codes().contains(&code), "{:?}", self.codes());
        self
    }

    /// `Status Reason: message` of a condition that should surface on the Service.
    pub fn surfaces(&self, aspect: &str) -> String {
        let mut conditions = self.0["conditions"]["shouldSurface"].clone();
        let found = condition(&mut conditions, aspect);
        let [status, reason, message] =
            ["status", "reason", "message"].map(|key| found[key].as_str().unwrap());
        format!("{status} {reason}: {message}").trim_end_matches([' ', ':']).into()
    }
}
