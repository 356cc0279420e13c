//! Help, man pages, completions and the generated files in `docs/`.

use super::*;

/// Asserts that `path` holds what `args` print. With `UPDATE=1` it is written first.
fn assert_current(path: &str, args: &[&str]) {
    let run = kdiag(args);
    run.assert(0, &[]);
    if std::env::var_os("UPDATE").is_some() {
        fs::write(path, &run.stdout).unwrap();
    }
    assert!(read(path) == run.stdout, "{path} is stale; run `UPDATE=1 cargo test --test cli`");
}

#[test]
fn the_rule_reference_is_current() {
    assert_current("docs/rules.md", &["rules", "-o", "markdown"]);
}

#[test]
fn the_schema_is_current() {
    assert_current("docs/report.schema.json", &["schema"]);
    assert_current("docs/timeline.schema.json", &["schema", "timeline"]);
}

#[test]
fn rules_are_listed_and_explained() {
    kdiag(&["rules"]).assert(0, &["image-pull-failed", "status-hides-failure"]);
    kdiag(&["rules", "status-hides-failure"]).assert(0, &["How to fix it", "issues/14157"]);
    kdiag(&["rules", "image-pull-fail"]).assert(2, &["image-pull-failed"]);
}

#[test]
fn help_has_the_capture_command_and_the_exit_codes() {
    for args in [&["--help"][..], &["explain", "--help"]] {
        kdiag(args).assert(0, &["kingress,events,cm,sa -o yaml | kdiag explain", "Exit codes"]);
    }
}

#[test]
fn completions_and_man_pages_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        kdiag(&["completions", shell]).assert(0, &["fail-on"]);
    }
    kdiag(&["man"]).assert(0, &[".TH kdiag 1", "Exit codes"]);
    let folder = tempfile::tempdir().unwrap();
    kdiag(&["man", folder.path().to_str().unwrap()]).assert(0, &[]);
    assert!(read(folder.path().join("kdiag-explain.1")).contains(r"fail\-on"));
}

#[cfg(unix)]
#[test]
fn usage_matches_when_kubectl_starts_the_plugin() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("kubectl-kdiag");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_kdiag"), &link).unwrap();
    let run = Run::from(Command::new(&link).args(["explain", "--help"]).output().unwrap());
    run.assert(0, &["kubectl kdiag explain [OPTIONS]", "| kubectl kdiag explain"]);
}

/// Runs each `$` line of the README. What follows it must be in the output, with `…` for a gap.
#[cfg(unix)]
#[test]
fn the_readme_shows_real_output() {
    let readme = read("README.md");
    let blocks = readme.split("```console\n$ ").skip(1).map(|it| it.split("```").next().unwrap());
    assert_eq!(blocks.clone().count(), 3);
    for (line, shown) in blocks.map(|it| it.split_once('\n').unwrap()) {
        let script = format!(r#"kdiag() {{ "$0" "$@" 2>&1; }}; {line}"#);
        let output = Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_kdiag")]).output();
        // A busy machine can take a second for what the README shows at `0s`.
        let untimed = |text: &str| {
            let lines = text.lines().map(|it| match it.trim_start().split_once("s ") {
                Some((seconds, rest)) if seconds.parse::<u8>().is_ok() => rest,
                _ => it,
            });
            lines.collect::<Vec<_>>().join("\n")
        };
        let output = untimed(&Run::from(output.unwrap()).stdout);
        for part in untimed(shown).split("\n…") {
            assert!(output.contains(part), "`{line}` should show:\n{output}");
        }
    }
}
