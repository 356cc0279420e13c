//! Past each limit comes a refusal that names it.

use std::io::{self, Read};

use super::*;
use crate::input::limits::{ARCHIVE_NESTING, BUFFERED_BYTES, OBJECT_BYTES, OBJECT_VALUES};

/// The refusal of a reader that `prepare` has brought close to a limit.
#[track_caller]
fn refusal(prepare: impl Fn(&mut Reader), input: impl Read) -> String {
    let mut reader = Reader::new();
    prepare(&mut reader);
    reader.read("dump", input).and_then(|()| reader.finish()).map(drop).unwrap_err().to_string()
}

#[test]
fn the_size_counts_after_decompression() {
    let text = clean();
    let size = text.len() as u64;
    let file = [("a", text.as_bytes())];
    for data in [text.clone().into_bytes(), gzip(&text), gzip(tar(&file)), zip(&file)] {
        let message = refusal(|reader| *reader = Reader::with_max_size(size - 1), &data[..]);
        assert!(message.contains("after decompression; raise it with --max-size"), "{message}");
    }
    Reader::with_max_size(size).read("dump", &gzip(&text)[..]).unwrap();
}

#[test]
fn the_size_counts_across_inputs() {
    let mut reader = Reader::with_max_size(clean().len() as u64 + 100);
    reader.read("one", clean().as_bytes()).unwrap();
    let error = reader.read_path(fixture_path("1.23.0-forms/dump.yaml")).unwrap_err();
    assert!(error.to_string().contains("--max-size"));
}

#[test]
fn an_endless_object_or_line() {
    for start in ["", "kind: Pod\nspec: ", "{\"a\": \"", "{\"items\": [{\"a\": \""] {
        let message = refusal(|_| (), start.as_bytes().chain(io::repeat(b'x')));
        assert!(message.ends_with("larger than the limit of 32 MiB"), "{message}");
    }
}

#[test]
fn an_object_just_under_the_limit_is_read() {
    let padding = "x".repeat(OBJECT_BYTES - 200);
    assert_eq!(names(&read(format!("{}padding: {padding}\n", pod("a")))), ["a"]);
}

#[test]
fn too_many_values_in_one_object() {
    let zeros = "0,".repeat(OBJECT_VALUES + 1);
    check_refused(format!("{{\"a\": [{zeros}0]}}"), "1000000 values");
    check_refused(format!("{}a: [{zeros}0]\n", pod("a")), "1000000 values");
    check_refused(
        format!("{}a:\n{}", pod("a"), "- 0\n".repeat(OBJECT_VALUES + 1)),
        "1000000 values",
    );
}

#[test]
fn few_commas_and_lines_do_not_hide_many_values() {
    let maps = r#"{"a": {"a": {}}}, "#.repeat(50_000);
    check_refused(format!("{{\"object\": {{\"a\": [{maps}0]}}}}"), "1000000 values");
    let lists = format!("{}0\n", "- ".repeat(100)).repeat(11_000);
    check_refused(format!("{}a:\n{lists}", pod("a")), "1000000 values");
}

#[test]
fn nesting() {
    let brackets = |depth: usize| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    let json = r#"{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "a": "#;
    let forms = |depth: usize| {
        let keys: String = (0..depth).map(|level| format!("{}a:\n", " ".repeat(level))).collect();
        [
            format!("{json}{}}}", brackets(depth)),
            format!("{}a: {}\n", pod("a"), brackets(depth)),
            format!("{}a:\n{}0\n", pod("a"), "- ".repeat(depth)),
            pod("a") + &keys,
        ]
    };
    for text in forms(120) {
        assert_eq!(names(&read(text)), ["a"]);
    }
    for text in forms(130).into_iter().chain(forms(5000)) {
        check_refused(text, "nested deeper than the limit of 128");
    }
}

#[test]
fn aliases_that_multiply() {
    let level = |n: usize| format!("a{}: &a{0} [{}]\n", n + 1, format!("*a{n},").repeat(9));
    let text = format!("{}a0: &a0 x\n{}", pod("a"), (0..12).map(level).collect::<String>());
    check_refused(text, "dump:1: an object passes the limit of 1000000 values");
}

#[test]
fn archives_inside_archives() {
    let wrapped = |layers| (0..layers).fold(pod("a").into_bytes(), |data, _| gzip(data));
    assert_eq!(names(&read(wrapped(ARCHIVE_NESTING))), ["a"]);
    check_refused(wrapped(ARCHIVE_NESTING + 1), "archives are nested deeper");
}

#[test]
fn archive_entries() {
    let files: [(&str, &[u8]); 2] = [("a", b""), ("b", b"")];
    // A zip's index tells of them at once.
    for (data, place) in [(tar(&files), "dump/b"), (zip(&files), "dump")] {
        let message = refusal(|reader| reader.0.entries.allow(1), &data[..]);
        assert_eq!(message, format!("{place}: archives pass the limit of 500000 entries"));
    }
}

#[test]
fn an_archive_header() {
    check_refused(tar(&[(&"a".repeat(2 << 20), b"")]), "an archive header is larger");
}

#[test]
fn a_zip_that_must_be_held_in_memory() {
    let data = zip(&[("a", clean().as_bytes())]);
    let message = refusal(|reader| reader.0.buffered = BUFFERED_BYTES - 100, &data[..]);
    assert!(message.contains("a zip in a pipe or in another archive passes"), "{message}");
}

#[test]
fn lines_documents_and_objects() {
    let text = pod("a") + &pod("b");
    let check = |prepare: fn(&mut Reader), phrase| {
        let message = refusal(prepare, text.as_bytes());
        assert!(message.starts_with(phrase) && message.ends_with("--max-size"), "{message}");
    };
    check(
        |reader| reader.0.lines.allow(2),
        "dump:3: the input passes the limit of 200000000 lines",
    );
    check(
        |reader| reader.0.documents.allow(0),
        "dump: the input passes the limit of 4000000 documents",
    );
    check(
        |reader| reader.0.store.most_objects = 1,
        "dump:6: the input passes the limit of 1 objects",
    );
}

#[test]
fn the_last_object_passes_the_limit_also_where_it_counts_twice() {
    let mut loader = crate::input::Loader::<crate::timeline::History>::with_max_size(1 << 20);
    loader.store.most_objects = 1;
    let pod = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n";
    let error = loader.read("dump", pod.as_bytes()).and_then(|()| loader.finish().map(drop));
    assert!(error.unwrap_err().to_string().contains("the limit of 1 objects"));
}
