//! What holds for any input. The generators are seeded, so every run is the same.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;

const LISTS: [&str; 3] = ["dump.yaml", "list.json", "kyaml.yaml"];
const OTHERS: [&str; 4] =
    ["appended.yaml", "cluster-info-dump.txt", "k8s.dump-e2e-tests.sh.txt", "terminal.txt"];

fn form(name: &str) -> String {
    fixture(&format!("1.23.0-forms/{name}"))
}

/// Lines of a log that could be taken for structure.
fn decoy() -> impl Strategy<Value = &'static str> {
    select(
        &[
            "- apiVersion: v1",
            "  kind: Pod",
            "kind: List",
            "items:",
            "- ",
            "---",
            "...",
            "```",
            "{",
            "}],",
            "                }}}} \"a\": 1",
            "\"",
            "'",
            "\\",
            "# note",
            "",
            "  ",
            "error: boom",
            "Warning: low",
            "$ ls",
            "> quoted",
            "│ framed │",
            "08:15:42 up",
            "\ttab",
            "é",
            "==== START logs for container app of pod shop/a ====",
        ][..],
    )
}

fn logs() -> impl Strategy<Value = Vec<Vec<&'static str>>> {
    vec(vec(decoy(), 0..6), 1..5)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_prefix_or_a_missing_line_never_panics(
        name in select([&LISTS[..], &OTHERS].concat()), at: Index
    ) {
        let text = form(name);
        drop(try_read(&text.as_bytes()[..at.index(text.len())]));
        let mut lines: Vec<_> = text.split_inclusive('\n').collect();
        lines.remove(at.index(lines.len()));
        drop(try_read(lines.concat()));
    }

    #[test]
    fn a_prefix_of_a_list_has_whole_objects_and_admits_its_loss(
        name in select(&LISTS[..]), at: Index
    ) {
        let text = form(name);
        let whole = read(&text).objects;
        if let Ok(dump) = try_read(&text.as_bytes()[..at.index(text.len())]) {
            prop_assert!(dump.objects.len() == whole.len() || !dump.losses.is_empty());
            // A lone item is kept even if it is cut.
            let are_whole = dump.objects.iter().all(|it| whole.contains(it));
            prop_assert!(dump.objects.len() == 1 || are_whole);
        }
    }

    #[test]
    fn a_missing_line_costs_at_most_two_objects_and_never_in_silence(
        name in select(&LISTS[..]), at: Index
    ) {
        let text = form(name);
        let mut lines: Vec<_> = text.split_inclusive('\n').collect();
        let removed = lines.remove(at.index(lines.len()));
        let dump = read(lines.concat());
        let lost = read(&text).objects.len().saturating_sub(dump.objects.len());
        prop_assert!(lost <= 2 && (lost == 0 || !dump.losses.is_empty()), "{lost}: {removed}");
    }

    #[test]
    fn how_a_pipe_splits_a_damaged_list_does_not_matter(
        name in select(&LISTS[..]), at: Index, decoy in decoy(), is_replaced: bool
    ) {
        let text = form(name);
        let mut lines: Vec<_> = text.lines().collect();
        let at = at.index(lines.len());
        lines.splice(at..at + usize::from(is_replaced), [decoy]);
        let text = lines.join("\n");
        let forms: [&mut dyn std::io::Read; 2] =
            [&mut text.as_bytes(), &mut Trickle(text.as_bytes())];
        let [at_once, by_line] = forms.map(|form| {
            let mut reader = Reader::new();
            reader.0.reads_messages = false;
            reader.read("dump", form).unwrap();
            reader.finish().ok().map(|it| (it.objects, it.warnings, it.losses))
        });
        prop_assert!(at_once == by_line, "{:?}", [at_once, by_line].map(|it| it.map(|it| it.1)));
    }

    #[test]
    fn framing_yaml_equals_parsing_it_whole(
        logs in logs(),
        style in select(&["|", "|-", "|+", ">", ">-", "|2"][..]),
        indent in 0..4_usize,
    ) {
        let items: Vec<String> = logs.iter().enumerate().map(|(number, log)| {
            let log: String = log.iter().map(|line| format!("    {line}\n")).collect();
            let head = pod(&format!("p{number}"));
            let pod = format!("{head}status:\n  message: {style}\n    log\n{log}");
            each_line(&item(&pod), |line| " ".repeat(indent) + line)
        }).collect();
        let list = as_list(&items);
        let dump = read(&list);
        prop_assert_eq!(content(&dump.objects), content(&parsed_whole(&list)));
        prop_assert_eq!(dump.warnings, []);
    }

    #[test]
    fn framing_json_equals_parsing_it_whole(logs in logs(), pretty: bool) {
        let items: Vec<Value> = logs.iter().enumerate().map(|(number, log)| json!({
            "apiVersion": "v1",
            "kind": "Pod",
            "metadata": {"name": format!("p{number}")},
            "spec": {"items": [log]},
            "status": {"message": log.join("\n")},
        })).collect();
        let list = json!({"apiVersion": "v1", "items": items, "kind": "List"});
        let list = if pretty { format!("{list:#}") } else { list.to_string() };
        prop_assert_eq!(content(&read(&list).objects), content(&parsed_whole(&list)));
    }
}

#[test]
fn any_number_of_threads_gives_the_same_dump() {
    // Captures of one incident share their objects, so the order of the copies matters.
    let mut text: String = captures().into_iter().take(40).map(|(_, text)| text).collect();
    text = text.replace("  phase: Pending", "  phase: a: b");
    let with = |threads| {
        let mut reader = Reader::new();
        reader.0.set_threads(threads);
        reader.read("dump", text.as_bytes()).unwrap();
        let dump = reader.finish().unwrap();
        (dump.objects, dump.warnings, dump.losses)
    };
    let alone = with(1);
    assert!(alone.1.len() > 1);
    for threads in [2, 3, 8] {
        assert!(with(threads) == alone, "{threads} threads");
    }
}
