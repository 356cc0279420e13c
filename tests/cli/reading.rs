//! What holds for any input: pastes add up, and a Secret stays unread.

use kdiag::{Format, Options, Reader};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// Each is of a service of its own.
const PASTES: [&str; 8] = [
    HEALTHY,
    FAILED,
    "fixtures/incidents/rollout-port/describe.txt",
    "fixtures/incidents/node-lost-early/table.txt",
    "fixtures/captures/1.23.0-forms/list.json",
    "fixtures/cases/pasted/kn-create-output/paste.txt",
    "fixtures/cases/reading/table-without-status/paste.txt",
    "fixtures/incidents/ingress-class/table.txt",
];

/// The report, or the error.
fn report(text: &str, format: Format) -> String {
    let (mut reader, mut out) = (Reader::new(), Vec::new());
    let at = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_800_000_000);
    match reader.read("paste", text.as_bytes()).and_then(|()| reader.finish()) {
        Ok(dump) => {
            kdiag::analyze(&dump, &Options::default().at(at)).write(format, &mut out).unwrap()
        }
        Err(error) => return error.to_string(),
    }
    String::from_utf8(out).unwrap()
}

fn verdicts(text: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(&report(text, Format::Json)).unwrap();
    let entries = report["services"].as_array().unwrap().iter();
    let mut all: Vec<_> = entries
        .map(|it| {
            json!([it["namespace"], it["name"], it["state"], it["cause"]["code"]]).to_string()
        })
        .collect();
    all.sort();
    all
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Config::default() })]

    #[test]
    fn two_pastes_give_the_verdicts_of_both(one in select(&PASTES[..]), other in select(&PASTES[..]), gap in select(&["\n", "\nand this:\n\n", "```\n```\n"][..])) {
        prop_assume!(one != other);
        let mut both = [verdicts(&read(one)), verdicts(&read(other))].concat();
        both.sort();
        prop_assert_eq!(verdicts(&[&read(one), gap, &read(other)].concat()), both);
    }

    #[test]
    fn no_value_of_a_secret_is_shown(
        words in select(&["Readiness probe failed: ", "Revision \"a-00001\" failed with message: \
            ", "x\nError from server: ", "x\n\nNAME READY\n", "{[: "][..]),
        key in select(&["data", "stringData"][..]),
        beside in select(&["", "broken: [\n", "  : : :\n"][..]),
        (is_json, is_listed, is_typed) in any::<(bool, bool, bool)>(),
    ) {
        let mut secret = json!({key: {"runbook": format!("{words}hunter2")}, "metadata": {"name": "a"}});
        if is_typed {
            (secret["apiVersion"], secret["kind"]) = (json!("v1"), json!("Secret"));
        }
        let value = if is_listed { json!({"apiVersion": "v1", "items": [secret], "kind": "List"}) } else { secret };
        let text = if is_json { format!("{value:#}\n") } else { serde_yaml::to_string(&value).unwrap() };
        for input in [format!("{text}{beside}"), format!("{}{text}{beside}", read(FAILED))] {
            prop_assert!(!report(&input, Format::Json).contains("hunter2"), "{input}");
        }
    }

    #[test]
    fn valid_yaml_is_never_repaired(width in 60_usize..130, copies in 1_usize..4) {
        let message = |at| format!("{at}").repeat(width);
        let document = |at| format!(
            "apiVersion: serving.knative.dev/v1\nkind: Service\nstatus:\n  conditions:\n  - \
                type: Ready\n    status: 'False'\n    message: x{}\nextra: 1\nmetadata:\n  name: \
                s{at}\n", message(at)
        );
        let text = (0..copies).map(document).collect::<Vec<_>>().join("---\n");
        let report = report(&text, Format::Json);
        prop_assert!((0..copies).all(|at| report.contains(&format!("x{}\"", message(at)))), "{report}");
    }

    #[test]
    fn wrapped_text_gives_the_same_verdict(path in select(&PASTES[..5]), width in select(&[80, 100, 120, 132][..])) {
        let whole = read(path);
        let wrap = |line: &str| line.chars().collect::<Vec<_>>().chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n") + "\n";
        prop_assert_eq!(verdicts(&whole.lines().map(wrap).collect::<String>()), verdicts(&whole));
    }
}

#[test]
fn no_line_gives_two_objects() {
    let row = read("fixtures/cases/reading/kn-list-ingress-for-hours/paste.txt");
    for path in PASTES {
        assert_eq!(
            verdicts(&(read(path) + "\n" + &row.replace("cart", "till"))).len(),
            2,
            "{path}"
        );
    }
}

#[test]
fn rows_without_their_header_are_read() {
    for (row, phrase) in [
        ("cart-00002   cart   2   False   ExitCode1   0   1", "container-crashed"),
        ("shop   cart-00001-deployment-5d9c7b5f48-x2x7k   0/2   Unknown   0   5h", "node-lost"),
        (
            "`cart   http://cart.shop.example.com   cart-00001      False   RevisionMissing`",
            "shop/cart",
        ),
        (
            "Warning  InternalError  2s (x12 over 14s)  revision-controller  failed to create \
                deployment \"cart-00001-deployment\": Deployment.apps \"cart-00001-deployment\" \
                is invalid: spec.template: Required value",
            "revision-create-failed",
        ),
    ] {
        let run = piped(&[], row);
        assert!(run.code == 1 && run.stdout.contains(phrase), "{row}: {run:?}");
    }
}

#[test]
fn a_flags_value_is_no_subcommand() {
    kdiag(&[FAILED, "-n", "check"]).assert(2, &["nothing matches `-n check`"]);
    kdiag(&["--color", "never", "rules"]).assert(0, &["container-crashed"]);
}

#[test]
fn wait_reads_what_explain_reads_and_names_other_text() {
    let stamped: String =
        read(HEALTHY).lines().map(|line| format!("2026-01-05T08:15:42.1Z {line}\n")).collect();
    piped(&["wait"], &stamped).assert(0, &["healthy"]);
    piped(&["wait"], "NAME READY\nsome words\n")
        .assert(3, &["<stdin>:1: this text is no snapshot"]);
}
