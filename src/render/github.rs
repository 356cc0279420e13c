//! Annotations for GitHub Actions. A step shows about ten of each level, so root causes go first.

use std::io::{self, Write};

use super::groups::{Group, groups};
use super::text::clip;
use super::{plain, safe};
use crate::messages::quotes::Quoting;
use crate::report::{Report, State};

/// GitHub cuts an annotation at 4,096 characters. The rest is for the title.
const MOST_BYTES: usize = 3400;

pub fn write(out: &mut dyn Write, report: &Report, quoting: Quoting) -> io::Result<()> {
    if let Some((outcome, lines)) = plain::gate(report) {
        annotate(out, "error", &format!("kdiag wait: {outcome}"), &lines)?;
    }
    for Group { service, shared } in groups(report) {
        let level = match service.state {
            state if state.is_broken() => "error",
            State::Healthy => "notice",
            _ => "warning",
        };
        let title = match shared {
            Some(cause) => format!("{} services: {}", cause.services.len(), cause.culprit),
            None => format!("{}: {}", service.id(), service.state),
        };
        let mut lines: Vec<_> = shared.map(plain::shared).into_iter().collect();
        lines.push(format!("{}: {}", safe::line(&service.id()), plain::why(service)));
        lines.extend(plain::service(report, service, quoting));
        annotate(out, level, &title, &lines)?;
    }
    for warning in &report.shared_warnings {
        annotate(out, "warning", &warning.culprit, &plain::shared_warning(warning, quoting))?;
    }
    let warnings: Vec<_> = plain::warnings(report).collect();
    annotate(out, "warning", "Parts of the input were skipped or repaired", &warnings)?;
    let missing: Vec<_> = plain::missing(report).collect();
    annotate(out, "notice", "The dump is incomplete", &missing)?;
    annotate(out, "notice", "kdiag", &[plain::tally(report)])
}

/// Writes one workflow command, unless there are no `lines`.
fn annotate(out: &mut dyn Write, level: &str, title: &str, lines: &[String]) -> io::Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    let title = clip(title, 200).replace('%', "%25").replace(':', "%3A").replace(',', "%2C");
    let mut message = lines.join("\n").replace('%', "%25").replace('\n', "%0A");
    if message.len() > MOST_BYTES {
        // The message is cut at the end of a line, so that no half of a command is left to paste.
        let kept = &message[..message.floor_char_boundary(MOST_BYTES)];
        message = format!(
            "{}%0A… `-o markdown` has the rest",
            kept.rsplit_once("%0A").map_or(kept, |(lines, _)| lines)
        );
    }
    writeln!(out, "::{level} title={title}::{message}")
}
