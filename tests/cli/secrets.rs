//! Credentials stay out of every output. The shapes are tested in `src/secrets`.

use super::*;

const LEAK: &str = "dial postgres://app:hunter2x@db/x failed";

fn leaking() -> String {
    crashed_pod("cart", LEAK).to_string()
}

#[test]
fn no_command_or_format_prints_a_credential_unless_asked() {
    let formats = ["text", "json", "yaml", "junit", "markdown", "github"];
    let explains = formats.map(|format| vec!["explain", "-v", "-o", format]);
    for args in explains.into_iter().chain([vec!["timeline"], vec!["wait", "--grace", "0"]]) {
        let said = |flags: &[&str]| {
            let run = piped(&[&args, flags].concat(), &leaking());
            (run.code, run.stdout + &run.stderr)
        };
        let (masked, shown) = (said(&[]), said(&["--show-secrets"]));
        assert!(
            !masked.1.contains("hunter2x") && masked.1.contains("REDACTED"),
            "{args:?}: {masked:?}"
        );
        assert!(shown.1.contains("hunter2x") && shown.0 == masked.0, "{args:?}: {shown:?}");
    }
}

#[test]
fn masking_changes_no_report_of_a_capture() {
    for path in fixtures() {
        let report =
            |flags: &[&str]| kdiag(&[&["explain", "-ojson", &path], flags].concat()).stdout;
        assert_eq!(report(&[]), report(&["--show-secrets"]), "{path}");
    }
}

#[test]
fn an_expectation_is_stored_masked_and_an_older_one_that_is_not_still_passes() {
    let folder = tempfile::tempdir().unwrap();
    let (dump, stored) = (folder.path().join("d.json"), folder.path().join("d.json.expect.yaml"));
    fs::write(&dump, leaking()).unwrap();
    kdiag(&["check", "--update", dump.to_str().unwrap()]).assert(0, &[]);
    let text = read(&stored);
    assert!(text.contains("app:REDACTED@db"), "{text}");
    fs::write(&stored, text.replace("REDACTED", "hunter2x").replace("version: 2", "version: 1"))
        .unwrap();
    kdiag(&["check", dump.to_str().unwrap()]).assert(0, &["1 as expected"]);
}

#[test]
fn an_annotation_has_the_fix_and_is_short_enough_for_github() {
    let tail = "é%\n".repeat(4000);
    let run = piped(&["explain", "-o", "github"], &crashed_pod("cart", &tail).to_string());
    run.assert(1, &["logs"]);
    assert!(run.stdout.lines().all(|line| line.chars().count() < 4096));
}

#[test]
fn what_is_published_quotes_only_the_lines_around_the_error() {
    let steps: String = (1..=8).map(|step| format!("step {step} is done\n")).collect();
    let tail = format!(
        "the door opens to swordfish\n{steps}\
         10.1.2.3 - - [05/Jan/2026:08:00:01 +0000] \"GET /cart?user=ada HTTP/1.1\" 200 12\n\
         panic: no database"
    );
    let dump = crashed_pod("cart", &tail).to_string();
    let formats = ["junit", "markdown", "github"].map(|format| vec!["explain", "-o", format]);
    for args in formats.into_iter().chain([vec!["redact"]]) {
        let published = piped(&args, &dump).stdout;
        assert!(published.contains("no database"), "{args:?}: {published}");
        assert!(!published.contains("swordfish"), "{args:?}: {published}");
        assert!(!published.contains("user=ada"), "{args:?}: {published}");
    }
    for args in [&["explain", "-v", "-o", "markdown"][..], &["redact", "-v"]] {
        assert!(piped(args, &dump).stdout.contains("swordfish"), "{args:?}");
    }
}
