//! The two tables: the chain of one service, and the summary of many.

use comfy_table::{ColumnConstraint, ContentArrangement, Table, presets};
use owo_colors::OwoColorize;
use textwrap::core::display_width;

use super::page::{Page, clip};
use super::{Detail, state_style};
use crate::model::{ConditionType, Kind};
use crate::render::plain::count;
use crate::report::{ConditionView, Link, Report, ServiceReport, State, Views, find};

const SAME: &str = "the same";

/// The most columns of a service's name.
const NARROWEST: usize = 15;

/// Lays `rows` out in `width` columns, a line each. Only the columns from `first_to_cut` on are
/// cut. Returns the lines, and where the second column starts.
fn lay_out(rows: &[Vec<String>], width: usize, first_to_cut: usize) -> (Vec<String>, usize) {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
    // With no delimiter to break at, a cell is cut at the very end of its column.
    table.set_width((width + 1).try_into().unwrap_or(u16::MAX)).set_delimiter('\0');
    table.set_truncation_indicator("…");
    for cells in rows {
        let mut row = comfy_table::Row::from(cells.iter().map(|cell| clip(cell, width)));
        row.max_height(1);
        table.add_row(row);
    }
    table.set_constraints(vec![ColumnConstraint::ContentWidth; first_to_cut]);
    let start = table.column_max_content_widths().first().map_or(0, |it| usize::from(*it) + 3);
    (table.lines().map(|line| line.trim_end().to_string()).collect(), start)
}

fn push(page: &mut Page, mut lines: Vec<String>) {
    if let Some(header) = lines.first_mut() {
        *header = header.bold().to_string();
    }
    page.blank();
    page.lines.extend(lines);
}

pub fn summary(page: &mut Page, report: &Report) {
    let header = ["State", "Service", "Why"].map(String::from).to_vec();
    let rows =
        report.services.iter().map(|it| vec![it.state.to_string(), it.id(), it.summary.clone()]);
    let (mut lines, _) =
        lay_out(&std::iter::once(header).chain(rows).collect::<Vec<_>>(), page.width, 2);
    for (line, service) in lines.iter_mut().skip(1).zip(&report.services) {
        let state = service.state.to_string();
        *line = line.replacen(&state, &state.style(state_style(service.state)).to_string(), 1);
    }
    push(page, lines);
}

/// A row has three views, or else a few words that span their columns.
enum Row<'r> {
    Views(String, &'r Views),
    Words(String, String),
}

pub fn chain(page: &mut Page, service: &ServiceReport, detail: Detail) {
    let rows = chain_rows(service, detail);
    if rows.is_empty() {
        return;
    }
    let has_views = rows.iter().any(|row| matches!(row, Row::Views(..)));
    let header = if has_views {
        ["Object", "Reported", "Knative's rules", "Should be"]
    } else {
        ["Object", "Status", "", ""]
    };
    let cells = rows.iter().map(|row| match row {
        Row::Views(object, views) => {
            std::iter::once(object.clone()).chain(ready_cells(views)).collect()
        }
        Row::Words(object, _) => vec![object.clone()],
    });
    let mut cells: Vec<_> =
        std::iter::once(header.map(String::from).to_vec()).chain(cells).collect();
    // Before any reason is cut, the top row gives up its own, which only point further down.
    let is_too_wide = lay_out(&cells, usize::from(u16::MAX), 1)
        .0
        .iter()
        .any(|line| display_width(line) > page.width);
    if let Some(top) = cells.get_mut(1).filter(|_| is_too_wide && service.top.is_some()) {
        for cell in top.iter_mut().skip(1).filter(|cell| *cell != SAME) {
            cell.truncate(cell.find(' ').unwrap_or(cell.len()));
        }
    }
    let (mut lines, start) = lay_out(&cells, page.width, 1);
    for (line, row) in lines.iter_mut().skip(1).zip(&rows) {
        if let Row::Words(_, words) = row {
            let padding = start.saturating_sub(display_width(line));
            *line =
                format!("{line}{:padding$}{}", "", clip(words, page.width.saturating_sub(start)))
                    .trim_end()
                    .into();
        }
    }
    push(page, lines);
}

fn ready_cells(views: &Views) -> [String; 3] {
    let cell = |conditions: &[ConditionView]| {
        find(conditions, &ConditionType::Ready)
            .map_or("-".into(), |it| format!("{} {}", it.status, it.reason).trim_end().to_string())
    };
    let reported = cell(&views.reported);
    let unless_same = |cell: String| {
        if cell == reported && cell.contains(' ') { SAME.into() } else { cell }
    };
    let others = [cell(views.replayed.as_deref().unwrap_or_default()), cell(&views.should_surface)]
        .map(unless_same);
    let [replayed, should_be] = others;
    [reported, replayed, should_be]
}

fn chain_rows(service: &ServiceReport, detail: Detail) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    let label = |depth: usize, text: String| {
        if depth == 0 { text } else { format!("{:1$}└ {text}", "", 2 * (depth - 1)) }
    };
    let link = |depth, link: &Link| {
        let tail = link
            .name
            .char_indices()
            .rev()
            .nth(4)
            .filter(|_| service.is_knative)
            .map_or(0, |(at, _)| at);
        let name = match link.kind {
            Kind::Pod => format!("Pod {}{}", if tail > 0 { "…" } else { "" }, &link.name[tail..]),
            kind => kind.name().into(),
        };
        Row::Words(label(depth, name), link.detail.clone())
    };
    rows.extend(service.top.map(|kind| {
        Row::Views(
            format!("{} {}", kind.name(), clip(&service.name, NARROWEST)),
            &service.conditions,
        )
    }));
    let depth = rows.len();
    rows.extend(service.chain.iter().take(detail.rows()).map(|it| link(depth, it)));

    let blamed = service.cause.as_ref().and_then(|it| it.revision.as_ref());
    let mut shown: Vec<_> =
        service.revisions.iter().filter(|it| it.matters || detail == Detail::Full).collect();
    if shown.len() > detail.rows() {
        shown.sort_by_key(|it| (Some(&it.name) != blamed, it.state));
        shown.truncate(detail.rows());
    }
    for revision in &shown {
        let mut below = depth;
        if service.is_knative {
            let name = revision
                .name
                .strip_prefix(&service.name)
                .and_then(|it| it.strip_prefix('-'))
                .unwrap_or(&revision.name);
            let skipped = name.chars().count().saturating_sub(10);
            let name: String = if skipped > 0 {
                std::iter::once('…').chain(name.chars().skip(skipped + 1)).collect()
            } else {
                name.into()
            };
            let share = if revision.traffic_percent > 0 {
                format!(" {}%", revision.traffic_percent)
            } else {
                String::new()
            };
            rows.push(Row::Views(
                label(depth, format!("Revision {name}{share}")),
                &revision.conditions,
            ));
            below += 1;
        }
        let is_quiet = revision.state == State::Healthy && detail > Detail::Normal;
        let (pods, deployment): (Vec<_>, Vec<_>) =
            revision.chain.iter().partition(|it| it.kind == Kind::Pod);
        rows.extend(deployment.iter().map(|it| link(below, it)));
        below += deployment.len();
        let most = if is_quiet { 0 } else { detail.rows() };
        rows.extend(pods.iter().take(most).map(|it| link(below, it)));
        if pods.len() > most && !is_quiet {
            rows.push(Row::Words(label(below, "…".into()), count(pods.len() - most, "more pod")));
        }
    }
    if service.revisions.len() > shown.len() {
        rows.push(Row::Words(
            label(depth, "…".into()),
            count(service.revisions.len() - shown.len(), "more revision"),
        ));
    }
    rows
}
