//! How each state came about, for `--trace`.

use super::safe;
use crate::report::Report;

pub fn lines(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for service in report.shown() {
        lines.push(format!("trace of {}, which is {}", service.id(), service.state));
        for row in &service.trace {
            lines.push(format!("  {:12}  {}", row.fate, row.observation));
            lines.extend(row.details.iter().map(|detail| format!("  {:12}    {detail}", "")));
        }
    }
    lines.iter().map(|line| safe::line(line).into_owned()).collect()
}
