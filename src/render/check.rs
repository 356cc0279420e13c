//! The results of `kdiag check`, as text and as JUnit XML.

use std::io::{self, Write};

use owo_colors::{OwoColorize, Style};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::plain::count;
use super::{junit, safe};
use crate::check::{CheckResult, Checked, Difference};

/// Reports each dump that needs attention, or with `verbose` every file, and then the totals.
pub fn text(
    out: &mut dyn Write,
    results: &[Checked],
    skipped: &[String],
    verbose: bool,
) -> io::Result<()> {
    for result in results {
        let style = match result.outcome {
            CheckResult::Met if !verbose && result.warnings.is_empty() => continue,
            CheckResult::Met | CheckResult::Updated(_) => Style::new().green().bold(),
            _ => Style::new().red().bold(),
        };
        writeln!(out, "{}  {}", label(&result.outcome).style(style), safe::line(&result.path))?;
        details(result).iter().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    let listed = if verbose { skipped } else { &[] };
    for path in listed {
        writeln!(out, "{}  {}", "skipped".dimmed(), safe::line(path))?;
    }
    writeln!(out, "{}", summary(results, skipped).bold())?;
    if results
        .iter()
        .any(|it| matches!(it.outcome, CheckResult::Differs(_) | CheckResult::NoExpectation))
    {
        writeln!(out, "help: if kdiag's answers are right, run again with --update")?;
    }
    Ok(())
}

/// Writes a test case per dump.
pub fn junit(out: &mut dyn Write, results: &[Checked], skipped: &[String]) -> io::Result<()> {
    let mut suite = TestSuite::new("kdiag check");
    for result in results {
        let mut case = TestCase::new(&*safe::line(&result.path), TestCaseStatus::success());
        let body = details(result).join("\n");
        let kind = match result.outcome {
            CheckResult::Met | CheckResult::Updated(_) => None,
            CheckResult::Differs(_) | CheckResult::NoExpectation => Some(NonSuccessKind::Failure),
            CheckResult::Trouble(_) => Some(NonSuccessKind::Error),
        };
        if let Some(kind) = kind {
            case.status = TestCaseStatus::non_success(kind);
            case.status.set_message(label(&result.outcome)).set_description(body);
        } else if !body.is_empty() {
            case.set_system_out(body);
        }
        case.set_classname("kdiag check");
        suite.add_test_case(case);
    }
    suite.set_system_out(summary(results, skipped));
    junit::write_suite(out, suite)
}

fn label(outcome: &CheckResult) -> &'static str {
    match outcome {
        CheckResult::Met => "as expected",
        CheckResult::Updated(_) => "updated",
        CheckResult::Differs(_) => "different",
        CheckResult::NoExpectation => "without an expectation",
        CheckResult::Trouble(_) => "unusable",
    }
}

fn details(result: &Checked) -> Vec<String> {
    let mut lines = match &result.outcome {
        CheckResult::Met => Vec::new(),
        CheckResult::Updated(differences) | CheckResult::Differs(differences) => {
            differences.iter().flat_map(difference).collect()
        }
        CheckResult::NoExpectation => vec!["nothing says what this dump should give".into()],
        CheckResult::Trouble(reason) => reason.lines().map(String::from).collect(),
    };
    lines.extend(result.warnings.iter().map(|warning| format!("warning: {warning}")));
    lines.iter().map(|line| safe::line(line).into_owned()).collect()
}

fn difference(Difference { service, field, expected, found }: &Difference) -> [String; 3] {
    // Spelling out line breaks and tabs shows a difference that is only in them.
    let [expected, found] = [expected, found]
        .map(|it| it.as_deref().unwrap_or("(none)").replace('\n', "\\n").replace('\t', "\\t"));
    [
        format!("{service}: {field}"),
        format!("  expected  {expected}"),
        format!("  found     {found}"),
    ]
}

fn summary(results: &[Checked], skipped: &[String]) -> String {
    let mut labels: Vec<_> = results.iter().map(|result| label(&result.outcome)).collect();
    labels.sort_unstable();
    let runs = labels.chunk_by(PartialEq::eq).map(|run| format!("{} {}", run.len(), run[0]));
    let dumps =
        format!("{}: {}", count(results.len(), "dump"), runs.collect::<Vec<_>>().join(", "));
    match skipped.len() {
        0 => dumps,
        files => format!("{dumps}; skipped {} with no dump", count(files, "file")),
    }
}
