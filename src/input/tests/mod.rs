//! What the tests of this layer share: fixtures, and ways to compare what was read.

mod bundles;
mod captures;
mod damage;
mod encodings;
mod framing;
mod limits;
mod not_a_dump;
mod properties;
mod text_around;

use std::io::Write;
use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::ReadError;
use super::limits::BOUNDS;
use crate::model::{Dump, Kind, Loss, Object};
use crate::{Reader, yaml};

fn fixture_path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("fixtures/captures").join(name)
}

pub(super) fn fixture(name: &str) -> String {
    std::fs::read_to_string(fixture_path(name)).unwrap()
}

/// The name and text of every capture's `dump.yaml`.
pub(super) fn captures() -> Vec<(String, String)> {
    let folders = std::fs::read_dir(fixture_path("")).unwrap().map(|entry| entry.unwrap());
    let mut all: Vec<_> = folders
        .filter_map(|folder| {
            let text = std::fs::read_to_string(folder.path().join("dump.yaml")).ok()?;
            Some((folder.file_name().into_string().unwrap(), text))
        })
        .collect();
    all.sort();
    assert!(all.len() > 100);
    all
}

/// The capture of which `fixtures/captures/1.23.0-forms` holds other forms.
fn clean() -> String {
    fixture("1.23.0-forms/dump.yaml")
}

/// Delivers one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, to: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut to[..1])
    }
}

fn try_read(input: impl AsRef<[u8]>) -> Result<Dump, ReadError> {
    let mut reader = Reader::new();
    reader.read("dump", input.as_ref())?;
    reader.finish()
}

#[track_caller]
fn read(input: impl AsRef<[u8]>) -> Dump {
    try_read(input).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn read_path(path: PathBuf) -> Dump {
    let mut reader = Reader::new();
    reader.read_path(path).unwrap();
    reader.finish().unwrap()
}

/// The objects without their lines and `managedFields`, which differ from form to form.
fn content(objects: &[Object]) -> Vec<Value> {
    let content = |object: &Object| {
        let mut fields = json!(object);
        fields["metadata"].as_object_mut().unwrap().remove("managedFields");
        json!([object.meta().kind, fields])
    };
    objects.iter().map(content).collect()
}

/// The objects of a List, by a parse of the whole that involves no framing and no shortcut.
fn parsed_whole(list: &str) -> Vec<Object> {
    use super::document::Document;
    use super::extract::Content;
    let mut content = Content::default();
    content.add(Document::Tree(&yaml::parse(list, BOUNDS).unwrap()), None).unwrap();
    let mut objects: Vec<Object> = content.objects.into_iter().map(|it| it.object).collect();
    objects.sort_by(|a, b| a.key().cmp(&b.key()));
    objects
}

pub(super) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// [`clean`] as JSON.
fn clean_json() -> String {
    fixture("1.23.0-forms/list.json")
}

/// The items of a YAML List, each with its dash.
pub(super) fn items(list: &str) -> Vec<String> {
    let body = &list[list.find("\n- ").unwrap()..list.rfind("\nkind: List").unwrap()];
    body.split("\n- ").skip(1).map(|item| format!("- {item}\n")).collect()
}

/// An item as a document of its own.
pub(super) fn outdented(item: &str) -> String {
    each_line(item, |line| line.get(2..).unwrap_or_default().into())
}

fn as_list(items: &[String]) -> String {
    format!("apiVersion: v1\nitems:\n{}kind: List\n", items.concat())
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

/// The smallest document that is an object.
fn pod(name: &str) -> String {
    format!("apiVersion: v1\nkind: Pod\nmetadata:\n  name: {name}\n  namespace: shop\n")
}

/// A document as an item of a List.
fn item(document: &str) -> String {
    each_line(document, |line| format!("  {line}")).replacen(' ', "-", 1)
}

fn gzip(data: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(data.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, data) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(data.len() as u64);
        archive.append_data(&mut header, path, *data).unwrap();
    }
    archive.into_inner().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, data) in files {
        archive.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(data).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn names(dump: &Dump) -> Vec<&str> {
    dump.objects.iter().map(|object| object.meta().name.as_str()).collect()
}

fn warnings(dump: &Dump) -> Vec<String> {
    dump.warnings.iter().map(ToString::to_string).collect()
}

fn loss(kind: Kind, namespace: &str) -> Loss {
    Loss { kind: Some(kind), namespace: Some(namespace.into()), is_withheld: false }
}

/// Checks that `form` gives the objects of `original`, and no warning.
#[track_caller]
fn check_same(original: &str, form: impl AsRef<[u8]>) {
    let (wanted, found) = (read(original), read(form));
    assert_eq!(found.warnings, []);
    assert_eq!(names(&found), names(&wanted));
    for (found, wanted) in content(&found.objects).iter().zip(content(&wanted.objects)) {
        assert_eq!(*found, wanted);
    }
}

/// Checks that the change makes no difference to the YAML dump or to the JSON one.
#[track_caller]
fn check_harmless<T: AsRef<[u8]>>(change: impl Fn(&str) -> T) {
    check_same(&clean(), change(&clean()));
    check_same(&clean_json(), change(&clean_json()));
}

#[track_caller]
fn check_refused(input: impl AsRef<[u8]>, phrase: &str) {
    let message = try_read(input).map(drop).expect_err("the input was accepted").to_string();
    assert!(message.contains(phrase), "{message}");
}
