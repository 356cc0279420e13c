//! Text that people paste: describe, tables, kn's output and pieces of those.

use kdiag::{Options, Reader, State};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[test]
fn a_file_or_a_pipe_alone_means_explain() {
    assert_eq!(kdiag(&[FAILED]).stdout, kdiag(&["explain", FAILED]).stdout);
    let message = r#"Revision "cart-00001" failed with message: Container failed with: boom."#;
    piped(&[], message).assert(1, &["cart", "container-crashed", "(likely)", "a message alone"]);
    kdiag(&["explian"]).assert(2, &["explain"]);
}

#[test]
fn text_never_overrides_yaml() {
    let folder = "fixtures/captures/1.23.0-forms";
    let (yaml, table) = (format!("{folder}/dump.yaml"), format!("{folder}/table.txt"));
    let cause = |files: &[&str]| {
        kdiag(&[&["explain", "-ojson"], files].concat()).json()["services"][0]["cause"]["evidence"]
            .take()
    };
    assert_eq!(cause(&[&yaml, &table]), cause(&[&yaml]));
    assert_eq!(cause(&[&table, &yaml]), cause(&[&yaml]));
}

#[test]
fn text_copied_from_a_web_page_reads_as_the_original() {
    for file in ["table.txt", "describe.txt"] {
        let text = read(format!("fixtures/captures/1.23.0-forms/{file}"));
        let report = |text: &str| piped(&["explain", "--at", "2026-01-01T00:00:00Z"], text).stdout;
        let original = report(&text);
        assert!(original.contains("container-crashed"), "{file}: {original}");
        for spaces in ["\u{a0}\u{a0}", "\u{a0} ", " \u{a0}"] {
            assert_eq!(report(&text.replace("  ", spaces)), original, "{file} {spaces:?}");
        }
    }
}

#[test]
fn a_table_names_no_container() {
    kdiag(&["fixtures/captures/1.23.0-forms/table.txt"]).assert(1, &["8rvt9  CrashLoopBackOff"]);
}

fn worst(text: &str) -> Option<State> {
    let mut reader = Reader::new();
    reader.read("paste", text.as_bytes()).unwrap();
    let report = kdiag::analyze(&reader.finish().ok()?, &Options::default());
    report.services().first().map(|it| it.state())
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn describe_text_cut_at_any_line_does_not_pass(line: prop::sample::Index) {
        for folder in fs::read_dir("fixtures/incidents").unwrap().map(|it| it.unwrap().path()) {
            let whole = read(folder.join("describe.txt"));
            let lines: Vec<_> = whole.split_inclusive('\n').collect();
            let (head, tail) = lines.split_at(line.index(lines.len()));
            worst(&tail.concat());
            let passes = |text: &str| matches!(worst(text), Some(State::Healthy | State::Progressing));
            let shows_failure = head.iter().any(|it| it.contains("failed with message"));
            prop_assert!(!shows_failure || passes(&whole) || !passes(&head.concat()), "{:?}: \
                {}", folder, head.len());
        }
    }
}
