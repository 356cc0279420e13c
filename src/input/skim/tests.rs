//! The shortcut may give up, but what it does give is what the full parser gives.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde::Deserialize;
use serde_json::Value;

use super::{Skimmed, outline};
use crate::input::limits::BOUNDS;
use crate::input::tests::{captures, fixture, items, outdented, seeded};
use crate::yaml;

fn skimmed(text: &str) -> Option<Value> {
    Value::deserialize(Skimmed(&outline(text)?)).ok()
}

#[track_caller]
fn check(text: &str) {
    if let Some(value) = skimmed(text) {
        assert_eq!(Ok(value), yaml::parse(text, BOUNDS), "{text:?}");
    }
}

#[test]
fn what_kubectl_writes_takes_the_shortcut() {
    for (name, list) in captures() {
        for text in items(&list).iter().map(|item| outdented(item)) {
            assert_eq!(skimmed(&text), Some(yaml::parse(&text, BOUNDS).unwrap()), "{name}: {text}");
        }
    }
}

#[test]
fn anything_unusual_is_left_to_the_full_parser() {
    for text in [
        "a: &x 1\n",
        "a: [1]\n",
        "a: b # c\n",
        "a: >\n  b\n",
        "a: 1\na: 2\n",
        "a:\tb\n",
        "<<: {}\n",
    ] {
        assert!(outline(text).is_none(), "{text:?}");
    }
}

/// Pieces of YAML's syntax, and of scalars that are not strings.
fn token() -> impl Strategy<Value = &'static str> {
    select(
        &[
            "a", "b c", " ", "  ", ":", ": ", "-", "- ", "#", "'", "''", "\"", "\\", "\\n", "|",
            "|-", ">", "{}", "[]", ",", "&", "*", "!", "?", "%", "~", "null", "True", "0", "1",
            "007", "0x1f", "1e3", ".", ".inf", "+", "_", "---", "é", "\u{a0}", "\n", "\n ", "\n  ",
            "\n    ", "\n      ",
        ][..],
    )
}

fn line() -> impl Strategy<Value = String> {
    let start = select(
        &[
            "a: ", "b: ", "c:", "1: ", "null: ", "  a: ", "  b:", "- ", "- a: ", "  - ", "  ",
            "    ",
        ][..],
    );
    (start, vec(token(), 0..4)).prop_map(|(start, rest)| format!("{start}{}\n", rest.concat()))
}

proptest! {
    #![proptest_config(seeded(30_000))]

    #[test]
    fn generated_text_skims_as_it_parses(lines in vec(line(), 0..4), first in vec(token(), 0..4)) {
        check(&format!("k: {}\n{}", first.concat(), lines.concat()));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn an_edited_object_skims_as_it_parses(
        which: Index, at: Index, cut in 0..3_usize, token in token()
    ) {
        let items = items(&fixture("1.23.0-forms/managed-fields.yaml"));
        let mut text = outdented(which.get::<String>(&items));
        let at = at.index(text.len() - cut);
        prop_assume!(text.is_char_boundary(at) && text.is_char_boundary(at + cut));
        text.replace_range(at..at + cut, token);
        check(&text);
    }
}
