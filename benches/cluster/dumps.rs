//! Large dumps, made from the captures in `fixtures/`.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use regex::Regex;
use serde_json::Value;

#[derive(Clone, Copy)]
pub enum Format {
    Yaml,
    Json,
}

/// Every capture, `copies` times over, each in a namespace of its own.
pub fn cluster(copies: usize, format: Format) -> Result<PathBuf> {
    let uid = Regex::new(r"\b[0-9a-f]{8}((?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\b")?;
    let mut captures = Vec::new();
    for entry in fs::read_dir(fixtures())? {
        let folder = entry?.path();
        if folder.join("dump.yaml").exists() {
            captures.push(folder);
        }
    }
    captures.sort();
    // One capture is held at a time, because a child's peak memory starts at that of its parent.
    let mut list = List::create(&format!("cluster-{copies}"), format)?;
    for (index, folder) in captures.iter().enumerate() {
        for item in items(folder)? {
            let (namespace, text) = (item.metadata("namespace"), item.text(format));
            let text = uid.replace_all(&text, "\0$1");
            for number in (index..).step_by(captures.len()).take(copies) {
                let text = text.replace(namespace, &format!("{namespace}-{number}"));
                list.push(&text.replace('\0', &format!("a{number:07x}")))?;
            }
        }
    }
    list.finish()
}

/// One crashing service's namespace, with `copies` of its object of this kind and all below it.
pub fn namespace(kind: &str, copies: usize) -> Result<PathBuf> {
    let items = items(&fixtures().join("1.23.0-crash-early"))?;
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

fn items(capture: &Path) -> Result<Vec<Item>> {
    let dump = fs::read_to_string(capture.join("dump.yaml"))?;
    let (body, _) = dump.rsplit_once("\nkind: List").context("a capture is not a List")?;
    let item = |text| {
        let value = serde_yaml::from_str(&format!("  {text}\n"))?;
        Ok(Item { yaml: format!("- {text}\n"), value })
    };
    body.split("\n- ").skip(1).map(item).collect()
}

/// A kubectl List on its way to a file.
struct List {
    path: PathBuf,
    file: BufWriter<File>,
    format: Format,
    is_empty: bool,
}

impl List {
    fn create(name: &str, format: Format) -> Result<Self> {
        let (extension, start) = match format {
            Format::Yaml => ("yaml", "apiVersion: v1\nitems:\n"),
            Format::Json => ("json", "{\n  \"apiVersion\": \"v1\",\n  \"items\": [\n"),
        };
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension(extension);
        let mut file = BufWriter::new(File::create(&path)?);
        file.write_all(start.as_bytes())?;
        Ok(Self { path, file, format, is_empty: true })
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
