//! JUnit XML, which most CI systems show as a list of tests.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{plain, safe};
use crate::messages::quotes::Quoting;
use crate::report::{FailOn, Grade, Outcome, Report, ServiceReport};

/// Writes a test case per service. One that the dump cannot decide is an error, not a failure.
pub fn write(
    out: &mut dyn Write,
    report: &Report,
    fail_on: FailOn,
    quoting: Quoting,
) -> io::Result<()> {
    let mut suite = TestSuite::new("kdiag explain");
    suite.add_test_cases(report.shown().map(|service| case(report, service, fail_on, quoting)));
    suite.add_test_cases(gate(report));
    let warnings =
        report.shared_warnings.iter().flat_map(|warning| plain::shared_warning(warning, quoting));
    let shared = report.shared_causes.iter().map(plain::shared).chain(warnings);
    let log_entries: Vec<_> = shared.chain(plain::missing(report)).collect();
    if !log_entries.is_empty() {
        suite.set_system_out(log_entries.join("\n"));
    }
    if !report.warnings.is_empty() {
        suite.set_system_err(plain::warnings(report).collect::<Vec<_>>().join("\n"));
    }
    write_suite(out, suite)
}

/// A test case that fails if the deploy gate has failed, whatever the services' states are.
fn gate(report: &Report) -> Option<TestCase> {
    let (outcome, lines) = plain::gate(report)?;
    let kind =
        if outcome == Outcome::Failed { NonSuccessKind::Failure } else { NonSuccessKind::Error };
    let mut status = TestCaseStatus::non_success(kind);
    status
        .set_type(outcome.to_string())
        .set_message(lines.first()?)
        .set_description(lines.join("\n"));
    Some(TestCase::new("kdiag wait", status))
}

fn case(report: &Report, service: &ServiceReport, fail_on: FailOn, quoting: Quoting) -> TestCase {
    let answer = format!("{}: {}", service.state, plain::why(service));
    // Some systems show only the body of a failure, so it repeats the message.
    let body = [vec![answer.clone()], plain::service(report, service, quoting)].concat().join("\n");
    let mut case = TestCase::new(&*safe::line(&service.id()), TestCaseStatus::success());
    case.set_classname(&*safe::line(service.namespace.as_str()));
    let kind = match fail_on.grade(service.state) {
        Grade::Fail => NonSuccessKind::Failure,
        Grade::Undecided => NonSuccessKind::Error,
        Grade::Pass => {
            case.set_system_out(body);
            return case;
        }
    };
    let label = service.cause_code().map_or_else(|| service.state.to_string(), String::from);
    case.status = TestCaseStatus::non_success(kind);
    case.status.set_type(label).set_message(answer).set_description(body);
    case
}

pub fn write_suite(out: &mut dyn Write, suite: TestSuite) -> io::Result<()> {
    let mut report = quick_junit::Report::new("kdiag");
    report.add_test_suite(suite);
    // Going through a string keeps the kind of an I/O error, which is needed to recognise a closed
    // pipe.
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}
