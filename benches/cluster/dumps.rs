//! Large dumps, made from the captures in `fixtures/`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use jiff::civil::DateTime;
use regex::{Captures, Regex};
use serde_json::Value;

const CRASH: &str = "captures/1.23.0-crash-early/dump.yaml";

#[derive(Clone, Copy)]
pub enum Format {
    Yaml,
    Json,
}

/// Every capture, `copies` times over, each in a namespace of its own.
pub fn cluster(copies: usize, format: Format) -> Result<PathBuf> {
    captures(&format!("cluster-{copies}"), copies, format)?.finish()
}

/// The same with the platform, a node for every ten services, and ConfigMaps in each namespace.
pub fn cluster_wide(copies: usize, format: Format) -> Result<PathBuf> {
    let mut list = captures(&format!("cluster-wide-{copies}"), copies, format)?;
    let incident = fixtures().join("incidents/config-gone-running");
    let namespaces = std::mem::take(&mut list.namespaces);
    let own = items(&incident.join("dump.yaml"))?;
    let is_need =
        |it: &&Item| it.value["kind"] == "ConfigMap" || it.value["kind"] == "ServiceAccount";
    for item in own.iter().filter(is_need) {
        let text = item.text(format);
        for namespace in &namespaces {
            list.push(&text.replace(item.metadata("namespace"), namespace))?;
        }
    }
    for item in items(&fixtures().join("incidents/node-lost-early/platform.yaml"))? {
        let (name, text) = (item.metadata("name"), item.text(format));
        list.push(&text)?;
        for number in (1..namespaces.len() / 20).filter(|_| item.value["kind"] == "Node") {
            list.push(&text.replace(name, &format!("{name}-{number}")))?;
        }
    }
    list.finish()
}

fn captures(name: &str, copies: usize, format: Format) -> Result<List> {
    let uid = Regex::new(r"\b[0-9a-f]{8}((?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\b")?;
    let mut captures = Vec::new();
    for entry in fs::read_dir(fixtures().join("captures"))? {
        let folder = entry?.path();
        if folder.join("dump.yaml").exists() {
            captures.push(folder);
        }
    }
    captures.sort();
    // One capture is held at a time, because a child's peak memory starts at that of its parent.
    let mut list = List::create(name, format)?;
    for (index, folder) in captures.iter().enumerate() {
        for item in items(&folder.join("dump.yaml"))? {
            let (namespace, text) = (item.metadata("namespace"), item.text(format));
            let text = uid.replace_all(&text, "\0$1");
            for number in (index..).step_by(captures.len()).take(copies) {
                let own = format!("{namespace}-{number}");
                list.push(&text.replace(namespace, &own).replace('\0', &format!("a{number:07x}")))?;
                list.namespaces.insert(own);
            }
        }
    }
    Ok(list)
}

/// One crashing service's namespace, with `copies` of its object of this kind and all below it.
pub fn namespace(kind: &str, copies: usize) -> Result<PathBuf> {
    let items = items(&fixtures().join(CRASH))?;
    let top = items.iter().find(|item| item.value["kind"] == kind).context("no such kind")?;
    let name = top.metadata("name");
    let repeated: Vec<_> =
        items.iter().filter(|it| it.metadata("name").starts_with(name)).collect();
    let mut list = List::create(&format!("{kind}-{copies}"), Format::Yaml)?;
    items.iter().try_for_each(|item| list.push(&item.yaml))?;
    for number in 1..copies {
        for item in &repeated {
            let mut text = item.yaml.replace(name, &format!("{name}-{number}"));
            for uid in repeated.iter().map(|item| item.metadata("uid")) {
                text = text.replace(uid, &format!("a{number:07x}{}", &uid[8..]));
            }
            list.push(&text)?;
        }
    }
    list.finish()
}

/// `count` snapshots of that namespace, ten seconds apart, each with a new pod and its Events.
pub fn snapshots(count: usize) -> Result<PathBuf> {
    let path = fixtures().join(CRASH);
    let (dump, items) = (fs::read_to_string(&path)?, items(&path)?);
    let pod = items.iter().find(|item| item.value["kind"] == "Pod").context("no pod")?;
    let (name, uid) = (pod.metadata("name"), pod.metadata("uid"));
    let time = Regex::new(r"\d{4}-\d\d-\d\dT[\d:]{8}")?;
    let path = scratch(&format!("snapshots-{count}.yaml"));
    let mut file = BufWriter::new(File::create(&path)?);
    for number in 0..count {
        let later = |found: &Captures| {
            let time: DateTime = found[0].parse().unwrap_or_default();
            time.saturating_add(Duration::from_secs(10 * number as u64)).to_string()
        };
        let text = time.replace_all(&dump, later);
        let text = text.replace(name, &format!("{}{number:05}", &name[..name.len() - 5]));
        writeln!(file, "{}---", text.replace(uid, &format!("a{number:07x}{}", &uid[8..])))?;
    }
    file.flush()?;
    Ok(path)
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

struct Item {
    yaml: String,
    value: Value,
}

impl Item {
    fn metadata(&self, key: &str) -> &str {
        self.value["metadata"][key].as_str().unwrap_or_default()
    }

    fn text(&self, format: Format) -> String {
        match format {
            Format::Yaml => self.yaml.clone(),
            Format::Json => format!("    {:#}", self.value).replace('\n', "\n    "),
        }
    }
}

/// The items of every List in the file.
fn items(path: &Path) -> Result<Vec<Item>> {
    let dump = fs::read_to_string(path)?;
    let bodies =
        dump.split("\nitems:").skip(1).filter_map(|it| Some(it.rsplit_once("\nkind: List")?.0));
    let item = |text| {
        let value = serde_yaml::from_str(&format!("  {text}\n"))?;
        Ok(Item { yaml: format!("- {text}\n"), value })
    };
    bodies.flat_map(|body| body.split("\n- ").skip(1)).map(item).collect()
}

/// A kubectl List on its way to a file.
struct List {
    path: PathBuf,
    file: BufWriter<File>,
    format: Format,
    is_empty: bool,
    namespaces: BTreeSet<String>,
}

impl List {
    fn create(name: &str, format: Format) -> Result<Self> {
        let (extension, start) = match format {
            Format::Yaml => ("yaml", "apiVersion: v1\nitems:\n"),
            Format::Json => ("json", "{\n  \"apiVersion\": \"v1\",\n  \"items\": [\n"),
        };
        let path = scratch(name).with_extension(extension);
        let mut file = BufWriter::new(File::create(&path)?);
        file.write_all(start.as_bytes())?;
        Ok(Self { path, file, format, is_empty: true, namespaces: BTreeSet::new() })
    }

    fn push(&mut self, item: &str) -> Result<()> {
        if !std::mem::take(&mut self.is_empty) && matches!(self.format, Format::Json) {
            self.file.write_all(b",\n")?;
        }
        Ok(self.file.write_all(item.as_bytes())?)
    }

    fn finish(mut self) -> Result<PathBuf> {
        self.file.write_all(match self.format {
            Format::Yaml => b"kind: List\n",
            Format::Json => b"\n  ],\n  \"kind\": \"List\"\n}\n",
        })?;
        self.file.flush()?;
        Ok(self.path)
    }
}
