//! What the tests of this layer share: fixtures, and ways to compare what was read.

mod captures;

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{ReadError, Reader, document::BOUNDS};
use crate::{
    model::{Dump, Object},
    yaml,
};

fn fixture_path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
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

/// The capture of which `fixtures/1.23.0-forms` holds other forms.
fn clean() -> String {
    fixture("1.23.0-forms/dump.yaml")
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

/// The objects without their lines, which differ from form to form.
fn content(objects: &[Object]) -> Vec<Value> {
    objects.iter().map(|object| json!([object.meta().kind, object])).collect()
}

/// The objects of a List, by a parse of the whole that involves no framing and no shortcut.
fn parsed_whole(list: &str) -> Vec<Object> {
    use super::{
        document::Document,
        extract::{Found, extract},
    };
    let mut found = Vec::new();
    extract(Document::Tree(&yaml::parse(list, BOUNDS).unwrap()), None, &mut found).unwrap();
    let mut objects: Vec<Object> = found
        .into_iter()
        .filter_map(|found| match found {
            Found::Object(sighting) => Some(sighting.object),
            _ => None,
        })
        .collect();
    objects.sort_by(|a, b| a.key().cmp(&b.key()));
    objects
}
