//! Help, man pages, completions and the generated files in `docs/`.

use super::*;

/// Asserts that `path` holds what `args` print.
fn assert_current(path: &str, args: &[&str]) {
    let run = kdiag(args);
    run.assert(0, &[]);
    assert_holds(path, &run.stdout);
}

/// With `UPDATE=1` the file is written first.
fn assert_holds(path: &str, text: &str) {
    if std::env::var_os("UPDATE").is_some() {
        fs::write(path, text).unwrap();
    }
    assert!(read(path) == text, "{path} is stale; run `UPDATE=1 cargo test --test cli`");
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

/// Runs each `$` line of the README against a failed update of `shop/cart`, or a deleted image for
/// a dump, or a program that answers 500 for `--try`. What follows it must be in the output, with
/// `…` for a gap.
#[cfg(unix)]
#[test]
fn the_readme_shows_real_output() {
    let readme = read("README.md");
    let blocks = readme.split("```console\n$ ").skip(1).map(|it| it.split("```").next().unwrap());
    assert_eq!(blocks.clone().count(), 4);
    for (line, shown) in blocks.map(|it| it.split_once('\n').unwrap()) {
        let fixture = if line.starts_with("kubectl") {
            FAILED
        } else if line.contains("--try") {
            HEALTHY
        } else {
            DEGRADED
        };
        let cluster = stand_in::StandIn::of(fixture);
        cluster.write("url", "HTTP/1.1 500 X\r\nx-envoy-upstream-service-time: 1\r\n\r\n");
        let output = shell(line, &cluster);
        for part in shown.split("\n…") {
            assert!(output.contains(part), "`{line}` should show:\n{output}");
        }
    }
}

#[cfg(unix)]
#[test]
fn the_picture_is_of_a_real_report() {
    let report = shell("kdiag why cart --color always", &stand_in::StandIn::of(DEGRADED));
    assert_holds("docs/report.svg", &anstyle_svg::Term::new().render_svg(&report));
}

/// The output of a command line, with the stand-ins for `kubectl` and `curl` on the PATH.
#[cfg(unix)]
fn shell(line: &str, cluster: &stand_in::StandIn) -> String {
    let folder = cluster.0.path();
    for (name, program) in [("kubectl", stand_in::KUBECTL), ("kdiag", env!("CARGO_BIN_EXE_kdiag"))]
    {
        std::os::unix::fs::symlink(program, folder.join(name)).unwrap();
    }
    let curl = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/curl");
    let path = format!("{}:{curl}:{}", folder.display(), std::env::var("PATH").unwrap());
    let mut command = Command::new("sh");
    command.args(["-c", line]).env("PATH", path).env("STAND_IN", folder);
    Run::from(command.env_remove("KUBECTL").env_remove("COLUMNS").output().unwrap()).stdout
}

#[test]
fn each_link_in_the_docs_leads_to_a_file_and_its_heading() {
    let pages = fs::read_dir("docs").unwrap().map(|it| it.unwrap().path());
    let pages = pages.chain(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(Into::into));
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        for link in read(&page).split("](").skip(1).filter(|link| !link.starts_with("http")) {
            let link = link.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            let has_heading =
                || read(&target).lines().any(|line| anchor_of(line) == Some(anchor.into()));
            assert!(anchor.is_empty() || has_heading(), "{}: {link}", page.display());
        }
    }
}

fn anchor_of(line: &str) -> Option<String> {
    let heading = line.strip_prefix('#')?.trim_start_matches('#').trim();
    Some(heading.to_lowercase().replace(' ', "-").replace(['?', '`', ','], ""))
}
