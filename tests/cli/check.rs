//! `kdiag check` and its expectation files.

use std::path::PathBuf;

use super::*;

const EXPECTATION: &str = "dump.yaml.expect.yaml";

/// A folder with a failed service in `dump.yaml`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("dump.yaml", &read(FAILED));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn expect(&self, services: &str) {
        self.write(EXPECTATION, &format!("version: 1\nservices: {{{services}}}\n"));
    }

    fn check(&self, args: &[&str]) -> Run {
        command(&[&["check"], args].concat()).current_dir(&self.0).output().unwrap().into()
    }
}

#[test]
fn the_fixtures_meet_their_expectations() {
    let captures = fixtures().into_iter().map(|it| it.replace("/dump.yaml", ""));
    Run::from(command(&["check"]).args(captures).output().unwrap()).assert(0, &[]);
}

#[test]
fn files_of_every_format_version_are_still_read() {
    kdiag(&["check", "tests/cli/stored"]).assert(0, &["6 dumps: 6 as expected"]);
}

#[test]
fn the_draft_that_a_killed_update_left_is_ignored() {
    let folder = Folder::new();
    folder.write(".tmp1a2b3c.kdiag-draft", "version: 2\nservices:\n  sync-227/invoices: [");
    folder.check(&[".", "--update"]).assert(0, &["1 dump: 1 updated"]);
    let run = kdiag(&["explain", folder.0.path().to_str().unwrap(), "-ojson"]);
    assert_eq!(run.json()["warnings"], json!([]));
}

#[test]
fn a_dump_fails_until_update_writes_its_expectation() {
    let folder = Folder::new();
    folder.check(&["."]).assert(1, &["without an expectation", "--update"]);
    folder.check(&["dump.yaml", "--update"]).assert(0, &["1 updated"]);
    for path in [".", "dump.yaml", EXPECTATION] {
        folder.check(&[path]).assert(0, &["1 dump: 1 as expected"]);
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
    let permissions = |name| fs::metadata(folder.path(name)).unwrap().permissions();
    assert_eq!(permissions(EXPECTATION), permissions("dump.yaml"));
}

#[test]
fn each_field_is_compared_and_shown() {
    let folder = Folder::new();
    for (fields, expected, found) in [
        ("state: healthy", "expected  healthy", "found     failed"),
        ("state: failed, cause: probe-failed", "probe-failed", "image-pull-failed"),
        ("state: failed, revision: other", "other", "invoices-00001"),
        ("state: failed, surface: fine", "fine", "failed with message"),
    ] {
        folder.expect(&format!("sync-227/invoices: {{{fields}}}"));
        folder.check(&["."]).assert(1, &["sync-227/invoices", expected, found]);
    }
    folder.expect("sync-227/invoices: {state: failed}, shop/gone: {state: healthy}");
    folder.check(&["."]).assert(1, &["shop/gone: state"]);
    folder.expect("");
    folder.check(&["."]).assert(1, &["sync-227/invoices: state"]);
    folder.check(&[".", "--update"]).assert(0, &["sync-227/invoices: state"]);
    folder.check(&["."]).assert(0, &[]);
}

#[test]
fn update_leaves_an_expectation_that_is_met_as_it_was_written() {
    let folder = Folder::new();
    let text =
        "\u{feff}# Why.\r\nversion: 1\r\nservices:\r\n  sync-227/invoices: {state: failed}\r\n";
    folder.write(EXPECTATION, text);
    folder.check(&[".", "--update"]).assert(0, &["1 as expected"]);
    assert_eq!(read(folder.path(EXPECTATION)), text);
}

#[test]
fn an_expectation_that_is_not_understood_is_an_error_and_is_never_overwritten() {
    let folder = Folder::new();
    for (text, phrase) in [
        ("version: 3\nanything: else\n", "version 3 is newer"),
        ("services: {}\n", "version: 1"),
        ("[]", "version: 1"),
        ("version: 1\nservices: {a: {state: failed, couse: x}}\n", "couse"),
        ("version: 1\nservices: {a: {cause: probe-failed}}\n", "state"),
        ("version: 1\nservices: {a: {state: failed}, a: {state: failed}}\n", "twice"),
        ("version: 1\nservices: {\n", "line"),
    ] {
        folder.write(EXPECTATION, text);
        folder.check(&[".", "--update"]).assert(2, &[EXPECTATION, phrase]);
        assert_eq!(read(folder.path(EXPECTATION)), text);
    }
}

#[test]
fn other_files_are_skipped_and_counted_unless_they_are_meant_to_be_dumps() {
    let folder = Folder::new();
    folder.write("notes/README.md", "Some words.\n");
    folder.check(&[".", "--update", "-v"]).assert(0, &["README.md", "skipped 1 file"]);
    folder.check(&["dump.yaml", "notes"]).assert(2, &["holds no dump"]);
    folder.check(&["notes/README.md"]).assert(2, &["nothing to explain"]);
    folder.check(&["absent.yaml"]).assert(2, &["cannot read absent.yaml"]);
    folder.write("dump.yaml", "");
    folder.check(&["."]).assert(2, &["the input is empty"]);
    fs::remove_file(folder.path("dump.yaml")).unwrap();
    folder.check(&[".", "--update"]).assert(2, &["dump.yaml, is gone"]);
}

#[test]
fn a_folder_with_an_expectation_is_one_dump() {
    let folder = Folder::new();
    folder.write("bundle/a.yaml", &read(FAILED));
    folder.write("bundle/b.yaml", &read(HEALTHY));
    folder.check(&["bundle"]).assert(1, &["2 dumps"]);
    folder.write("bundle.expect.yaml", "");
    folder.check(&["bundle/"]).assert(1, &["1 dump"]);
    folder.check(&[".", "--update"]).assert(0, &["2 dumps: 2 updated"]);
    assert_eq!(read(folder.path("bundle.expect.yaml")).matches("state:").count(), 2);
}

#[test]
fn junit_has_a_case_per_dump() {
    let folder = Folder::new();
    folder.write("hostile.json", &crashed_pod("a", "]]> \x1b[2J\n::error::b").to_string());
    folder.check(&[".", "--update"]).assert(0, &[]);
    folder.check(&["."]).assert(0, &[]);
    folder.write("hostile.json", &crashed_pod("a", "]]> \x1b[2J\n::error::c").to_string());
    folder.write("lost.expect.yaml", "");
    let run = folder.check(&[".", "-o", "junit"]);
    run.assert(2, &[]);
    formats::assert_inert(&run.stdout);
    let document = roxmltree::Document::parse(&run.stdout).unwrap();
    let counts = ["tests", "failures", "errors"].map(|it| document.root_element().attribute(it));
    assert_eq!(counts, ["3", "1", "1"].map(Some));
}

#[test]
fn describe_text_in_a_folder_is_a_dump_only_once_it_has_an_expectation() {
    let folder = Folder::new();
    folder.write("describe.txt", &read("fixtures/captures/1.23.0-forms/describe.txt"));
    folder.check(&[".", "--update"]).assert(0, &["1 dump: 1 updated", "skipped 1 file"]);
    folder.check(&["describe.txt", "--update"]).assert(0, &["1 updated"]);
    folder.check(&["."]).assert(0, &["2 dumps: 2 as expected"]);
}

#[test]
fn version_1_is_read_as_version_2_and_only_2_is_written() {
    let folder = Folder::new();
    folder.check(&[".", "--update"]).assert(0, &[]);
    assert!(read(folder.path(EXPECTATION)).contains("version: 2"));
    folder.expect("sync-227/invoices: {state: failed}");
    folder.check(&["."]).assert(0, &[]);
    folder.write(
        "dump.yaml",
        &(read(FAILED) + &read("fixtures/captures/kserve/no-runtime/dump.yaml")),
    );
    folder.check(&["."]).assert(1, &["runtime-not-found"]);
}
