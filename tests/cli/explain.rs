//! The flags, streams and exit codes of `kdiag explain`.

use std::fs::File;

use super::*;

#[test]
fn fail_on_moves_the_line_between_exit_codes() {
    let inputs = [read(FAILED), read(DEGRADED), read(PROGRESSING), read(HEALTHY), MANIFEST.into()];
    for (flags, codes) in [
        (&[][..], [1, 1, 0, 0, 3]),
        (&["--fail-on", "never"], [0, 0, 0, 0, 0]),
        (&["--fail-on", "failed"], [1, 0, 0, 0, 3]),
        (&["--fail-on", "not-healthy"], [1, 1, 1, 0, 3]),
    ] {
        let args = [&["explain", "--at", "dump"], flags].concat();
        assert_eq!(inputs.each_ref().map(|input| piped(&args, input).code), codes, "{flags:?}");
    }
}

#[test]
fn a_failure_outranks_an_unknown() {
    piped(&["explain", FAILED, "-"], MANIFEST).assert(1, &["draft"]);
    piped(&["explain", HEALTHY, "-"], MANIFEST).assert(3, &["draft"]);
}

#[test]
fn unusable_input_and_flags_exit_2_with_nothing_on_standard_output() {
    for (args, phrase) in [
        (&["explain"][..], "kubectl get all,kpa,kingress,events,cm,sa -o yaml"),
        (&["explain", "no-such.yaml"], "cannot read no-such.yaml"),
        (&["explain", FAILED, "--max-size", "1Ki"], "limit of 1.00 KiB"),
        (&["explain", FAILED, "--max-size", "lots"], "a size such as"),
        (&["explain", FAILED, "--at", "noon"], "`now`, `dump`"),
        (&["explain", FAILED, "--knative-version", "new"], "--knative-version"),
        (&["explain", FAILED, "--threads", "0"], "--threads"),
        (&[], "Usage"),
    ] {
        let run = kdiag(args);
        run.assert(2, &[phrase]);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn filters_select_and_a_miss_lists_what_there_is() {
    let filters = [("-n", "sync-227"), ("--service", "invoices"), ("--revision", "invoices-00001")];
    for (flag, value) in filters {
        let report = kdiag(&["explain", FAILED, HEALTHY, "-o", "json", flag, value]).json();
        assert_eq!(report["services"].as_array().unwrap().len(), 1, "{flag}");
        kdiag(&["explain", FAILED, flag, "typo"]).assert(2, &[&format!("{flag} typo"), value]);
    }
}

#[test]
fn a_file_is_judged_by_its_newest_time_unless_another_is_given() {
    let source = |run: Run| run.json()["asOfSource"].clone();
    let args = ["explain", "-o", "json"];
    let with = |more: &[&'static str]| [&args, more].concat();
    let redirected = command(&args).stdin(File::open(FAILED).unwrap()).output().unwrap();
    assert_eq!(source(redirected.into()), "dump");
    assert_eq!(source(kdiag(&with(&[FAILED]))), "dump");
    assert_eq!(source(piped(&with(&["--at", "dump"]), &read(FAILED))), "dump");
    assert_eq!(source(kdiag(&with(&[FAILED, "--at", "now"]))), "clock");
    let given = kdiag(&with(&[FAILED, "--at", "2030-01-01T01:00:00+01:00"])).json();
    assert_eq!(given["asOf"], "2030-01-01T00:00:00Z");
}

#[test]
fn colour_follows_the_flag_then_the_environment() {
    let is_coloured = |flags: &[&str], variables: &[&str]| {
        let mut command = command(&[&["explain", FAILED], flags].concat());
        command.envs(variables.iter().map(|name| (name, "1")));
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[], &[]));
    assert!(is_coloured(&[], &["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&[], &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(is_coloured(&["--color", "always"], &["NO_COLOR"]));
    assert!(!is_coloured(&["--color", "never"], &["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["--color", "always", "-o", "json"], &[]));
}

#[test]
fn a_closed_pipe_is_no_error_and_leaves_the_exit_code() {
    let explain = formats::FORMATS.map(|format| (vec!["explain", FAILED, "-o", format], 1));
    let others = [vec!["rules"], vec!["man"], vec!["completions", "bash"], vec!["--help"]];
    for (args, code) in explain.into_iter().chain(others.map(|args| (args, 0))) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(command(&args).stdout(writer).output().unwrap());
        assert_eq!((run.code, run.stderr.as_str()), (code, ""), "{args:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    let run = Run::from(command(&["explain", HEALTHY]).stdout(full).output().unwrap());
    run.assert(2, &["cannot write to standard output"]);
}

#[test]
fn the_number_of_threads_does_not_change_the_report() {
    // Threads start after 192 KiB of input, and these are some 5 MiB.
    let dumps = fixtures();
    let with =
        |threads| command(&["explain", "-ojson", "--threads", threads]).args(&dumps).output();
    let alone = Run::from(with("1").unwrap());
    assert!(alone.json()["services"].as_array().unwrap().len() > 50);
    assert!(alone.stdout == Run::from(with("4").unwrap()).stdout);
}

#[test]
#[cfg(target_os = "linux")]
fn many_threads_fit_in_a_gibibyte_of_address_space() {
    let script = r#"ulimit -v 1048576 && exec "$0" explain --threads 64 fixtures"#;
    let run = Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_kdiag")]).output();
    Run::from(run.unwrap()).assert(1, &["ads-626/notifier"]);
}

#[test]
fn the_library_writes_what_the_command_prints() {
    let mut reader = kdiag::Reader::new();
    reader.read_path(FAILED).unwrap();
    let report = kdiag::analyze(&reader.finish().unwrap(), &kdiag::Options::default());
    for (format, name) in [(kdiag::Format::Text, "text"), (kdiag::Format::Junit, "junit")] {
        let mut out = Vec::new();
        report.write(format, &mut out).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), kdiag(&["explain", FAILED, "-o", name]).stdout);
    }
}

#[test]
fn a_saved_wait_is_unknown_until_its_time_is_given() {
    let dump = "fixtures/captures/1.23.0-no-ingress/dump.yaml";
    kdiag(&[dump]).assert(3, &["ingress-not-ready", "counts as a fault from", "--at", "route …"]);
    kdiag(&[dump, "--at", "dump"]).assert(0, &["progressing"]);
    kdiag(&[dump, "--at", "2100-01-01T00:00:00Z"]).assert(1, &["failed", "route ✗"]);
}

#[test]
fn a_pipe_is_live_unless_its_newest_event_would_have_expired() {
    let source = |dump: &str| piped(&["explain", "-ojson"], dump).json()["asOfSource"].take();
    assert_eq!(source(&read(FAILED).replace("2026-12-25T", "2020-12-25T")), "dump");
    assert_eq!(source(&read(FAILED).replace("2026-12-25T", "2100-12-25T")), "clock");
}

#[test]
fn an_age_is_the_length_of_a_wait_and_a_name_is_never_taken_for_a_made_up_one() {
    let table = |age| {
        format!(
            "NAME       URL                                LATEST           AGE   CONDITIONS   \
                READY     REASON\n\
         fragment   http://fragment.shop.example.com   fragment-00001   {age}   1 OK / 3     \
         Unknown   IngressNotConfigured : Ingress has not yet been reconciled.\n"
        )
    };
    piped(&[], &table("20s")).assert(0, &["progressing", "has waited 20s"]);
    piped(&[], &table("17h")).assert(1, &["failed", "has waited 17h"]);
    let row = "fragment-00001-deployment-8b7f57c5c-htpz6   0/2   CrashLoopBackOff   4   2m\n";
    piped(&[], row).assert(1, &["kubectl logs fragment-00001"]);
}
