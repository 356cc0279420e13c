//! Many services at a glance: a row for each, and the count by cause.

use owo_colors::Style;
use textwrap::core::display_width;

use super::{Page, clip, state_style, table};
use crate::render::plain;
use crate::report::{Report, State};

/// The most lines of a row.
const ROW_LINES: usize = 3;

pub fn tally(page: &mut Page, report: &Report, worst: State) {
    page.paragraph(&format!("{worst}  "), state_style(worst), 2, &plain::tally(report), usize::MAX);
}

/// Writes a row for each service. A long name shifts only its own row's reason, and the reason of a
/// fault wraps.
pub fn services(page: &mut Page, report: &Report) {
    let states = report.shown().map(|service| service.state.to_string().len()).max().unwrap_or(0);
    let widths = report.shown().map(|service| display_width(&clip(&service.id(), usize::MAX)));
    let names = widths.filter(|it| *it <= page.width / 3).max().unwrap_or(0).max("Service".len());
    let indent = 1 + states + 2 + names + 2;
    table::push(page, vec![format!(" {:states$}  {:names$}  Why", "State", "Service")]);
    for service in report.shown() {
        let (state, id) = (format!("{:states$}", service.state), clip(&service.id(), usize::MAX));
        let mut start = format!(" {}  {id}", state_style(service.state).style(state));
        let padding = match names.checked_sub(display_width(&id)) {
            Some(padding) => padding + 2,
            None => {
                page.lines.push(std::mem::take(&mut start));
                indent
            }
        };
        let most = if service.state == State::Healthy { 1 } else { ROW_LINES };
        let mut lines = page.wrap(&service.summary, indent, indent);
        if lines.len() > most {
            let rest = lines.split_off(most - 1).join(" ");
            lines.push(clip(&rest, page.width.saturating_sub(indent)));
        }
        for (at, line) in lines.iter().enumerate() {
            page.lines.push(if at == 0 {
                format!("{start}{:padding$}{line}", "")
            } else {
                format!("{:indent$}{line}", "")
            });
        }
    }
}

pub fn counts(page: &mut Page, report: &Report) {
    let header = plain::COUNT_HEADER.map(String::from);
    let rows: Vec<_> =
        [header].into_iter().chain(report.counts.iter().map(plain::count_cells)).collect();
    let (lines, _) =
        table::lay_out(&rows.iter().map(|it| it[..3].to_vec()).collect::<Vec<_>>(), page.width, 3);
    let indent = lines.iter().map(|it| it.len()).max().unwrap_or(0) + 2;
    page.blank();
    for (at, (start, [.., cause])) in lines.iter().zip(&rows).enumerate() {
        let style = if at == 0 { Style::new().bold() } else { Style::new() };
        let label = if cause.is_empty() { start.clone() } else { format!("{start:indent$}") };
        page.paragraph(&label, style, indent, cause, usize::MAX);
    }
}
