//! Input with nothing to explain is named for what it is.

use super::*;

#[track_caller]
fn check(input: impl AsRef<[u8]>, phrase: &str) {
    check_refused(&input, phrase);
    check_refused(&input, "all,kpa,kingress,events,cm,sa");
}

#[test]
fn empty_input() {
    for text in ["", "\n  \n", "\u{feff}"] {
        check(text, "the input is empty");
    }
}

#[test]
fn an_empty_list() {
    check("apiVersion: v1\nitems: []\nkind: List\n", "check the namespace");
    check(
        "{\n    \"apiVersion\": \"v1\",\n    \"items\": [],\n    \"kind\": \"List\"\n}\n",
        "check the namespace",
    );
    check("apiVersion: v1\nitems:\nkind: List\n", "check the namespace");
    check("No resources found in default namespace.\n", "check the namespace");
}

#[test]
fn text_that_only_resembles_a_paste() {
    for text in [
        "Name: cart\nStatus: done\n",
        "NAME   CHART   VERSION\ncart   shop    1.2\n",
        "2026-01-05 08:00:00 ERROR connection refused\n    at main (index.js:1)\n",
    ] {
        check(text, "no message that kdiag knows");
    }
}

#[test]
fn errors_of_kubectl_and_of_the_api() {
    check("error: You must be logged in to the server (Unauthorized)\n", "must be logged in");
    check(
        r#"{"kind": "Status", "apiVersion": "v1", "message": "forbidden"}"#,
        "an error: forbidden",
    );
}

#[test]
fn other_kinds_prose_and_binary_data() {
    check(pod("a").replace("Pod", "Endpoints"), "such as Endpoints (v1)");
    check("It does not work.\n", "holds no Kubernetes objects");
    check(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0", "binary data");
}

#[test]
fn an_archive_names_its_most_telling_file() {
    let secret = pod("a").replace("Pod", "Secret");
    check(tar(&[("a", b"hello\n"), ("b", secret.as_bytes())]), "dump/b:1: it holds only kinds");
}

#[test]
fn a_message_in_an_archive_is_not_a_paste() {
    check(tar(&[("notes", b"Initial scale was never achieved\n")]), "no Kubernetes objects");
}

#[test]
fn a_named_file_that_gives_nothing_is_a_warning_beside_others() {
    let mut reader = Reader::new();
    reader.read("good", pod("a").as_bytes()).unwrap();
    reader.read("bad", &b"It does not work."[..]).unwrap();
    assert!(warnings(&reader.finish().unwrap())[0].starts_with("bad:1: this text holds no"));
}

#[test]
fn a_missing_file_is_named() {
    let error = Reader::new().read_path("no-such.yaml").unwrap_err();
    assert!(error.to_string().starts_with("cannot read no-such.yaml: "));
}
