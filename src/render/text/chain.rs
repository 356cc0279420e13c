//! The chain of objects from a service down to its pods, with the status of each.

use textwrap::core::display_width;

use super::Detail;
use super::page::{Page, clip, end_of};
use super::table::{lay_out, push};
use crate::model::{ConditionType, Kind, Reason};
use crate::render::plain::count;
use crate::report::{ChainRow, ConditionView, RevisionReport, ServiceReport, State, Views, find};

/// The most columns of a service's name.
const SERVICE_NAME: usize = 15;

/// An object, at its depth below the service.
struct Row<'r> {
    depth: usize,
    object: String,
    status: RowStatus<'r>,
}

/// Three views, or else a few words that span their columns.
enum RowStatus<'r> {
    Views(&'r Views),
    Words(String),
}

pub fn write(page: &mut Page, service: &ServiceReport, detail: Detail) {
    let rows = chain_rows(service, detail);
    if rows.is_empty() {
        return;
    }
    let views = || {
        rows.iter().filter_map(|row| match row.status {
            RowStatus::Views(views) => Some(ready_cells(views)),
            RowStatus::Words(_) => None,
        })
    };
    // A column that would only repeat what is reported is left out, and so is such a cell.
    // The replay is shown only with -v.
    let differs = |column: usize| views().any(|cells| !cells[column].is_empty());
    let is_shown = [true, detail == Detail::Full && differs(1), differs(2)];
    let shown = |object: &str, cells: [String; 3]| {
        let cells =
            cells.into_iter().zip(is_shown).filter_map(|(cell, is_shown)| is_shown.then_some(cell));
        std::iter::once(object.into()).chain(cells).collect::<Vec<_>>()
    };
    let header = shown("Object", ["Reported", "Replayed", "Should be"].map(String::from));
    let cells = rows.iter().zip(branches(&rows)).map(|(row, branch)| match row.status {
        RowStatus::Views(views) => shown(&(branch + &row.object), ready_cells(views)),
        RowStatus::Words(_) => vec![branch + &row.object],
    });
    let mut cells: Vec<_> = std::iter::once(header).chain(cells).collect();
    // Before any reason is cut, the top row gives up its own, which only point further down.
    let is_too_wide = lay_out(&cells, usize::from(u16::MAX), 1)
        .0
        .iter()
        .any(|line| display_width(line) > page.width);
    if let Some(top) = cells.get_mut(1)
        && is_too_wide
        && service.top.is_some()
    {
        for cell in top.iter_mut().skip(1) {
            cell.truncate(cell.find(' ').unwrap_or(cell.len()));
        }
    }
    let (mut lines, start) = lay_out(&cells, page.width, 1);
    for (line, row) in lines.iter_mut().skip(1).zip(&rows) {
        if let RowStatus::Words(words) = &row.status {
            let padding = start.saturating_sub(display_width(line));
            *line =
                format!("{line}{:padding$}{}", "", clip(words, page.width.saturating_sub(start)))
                    .trim_end()
                    .into();
        }
    }
    push(page, lines);
}

/// The reported `Ready`, and the replayed one and the right one where they differ from it.
fn ready_cells(views: &Views) -> [String; 3] {
    let ready = |conditions| find(conditions, &ConditionType::Ready);
    let cell = |condition: &ConditionView| {
        format!("{} {}", condition.status, condition.reason).trim_end().to_string()
    };
    let reported = ready(&views.reported).map_or("-".into(), cell);
    let others =
        [views.replayed.as_deref().unwrap_or_default(), &views.should_surface].map(|conditions| {
            // This reason only points further down, so showing it as the right status would
            // mislead.
            let cell = ready(conditions).map(cell).filter(|it| *it != reported);
            cell.unwrap_or_default().replace(&format!(" {}", Reason::RevisionMissing), "")
        });
    let [replayed, should_be] = others;
    [reported, replayed, should_be]
}

/// The lines of the tree to the left of each row.
fn branches(rows: &[Row<'_>]) -> Vec<String> {
    // Going up, for each depth: whether a later row hangs from the same parent.
    let mut goes_on: Vec<bool> = Vec::new();
    let upwards = rows.iter().rev().map(|row| {
        goes_on.resize(row.depth + 1, false);
        let lines = (1..=row.depth).map(|depth| match (depth == row.depth, goes_on[depth]) {
            (true, true) => "├ ",
            (true, false) => "└ ",
            (false, true) => "│ ",
            (false, false) => "  ",
        });
        let branch = lines.collect();
        goes_on[row.depth] = true;
        branch
    });
    let mut branches: Vec<_> = upwards.collect();
    branches.reverse();
    branches
}

fn chain_rows(service: &ServiceReport, detail: Detail) -> Vec<Row<'_>> {
    let link = |depth, link: &ChainRow| {
        let object = match link.kind {
            Kind::Pod if service.is_knative => format!("Pod {}", end_of(&link.name, 6)),
            Kind::Pod => format!("Pod {}", link.name),
            kind => kind.name().into(),
        };
        Row { depth, object, status: RowStatus::Words(link.detail.to_string()) }
    };
    let more = |depth, number, noun| Row {
        depth,
        object: "…".into(),
        status: RowStatus::Words(count(number, noun)),
    };
    let mut rows = Vec::from_iter(service.top.map(|kind| Row {
        depth: 0,
        object: format!("{} {}", kind.name(), clip(&service.name, SERVICE_NAME)),
        status: RowStatus::Views(&service.conditions),
    }));
    let depth = rows.len();
    rows.extend(service.chain.iter().take(detail.rows()).map(|row| link(depth, row)));

    let blamed = service.cause.as_ref().and_then(|finding| finding.revision.as_ref());
    let mut shown: Vec<_> = service
        .revisions
        .iter()
        .filter(|revision| revision.matters || detail == Detail::Full)
        .collect();
    if shown.len() > detail.rows() {
        shown.sort_by_key(|revision| (Some(&revision.name) != blamed, revision.state));
        shown.truncate(detail.rows());
    }
    for revision in &shown {
        let mut below = depth;
        if service.is_knative {
            let status = RowStatus::Views(&revision.conditions);
            rows.push(Row { depth, object: revision_label(service, revision), status });
            below += 1;
        }
        let is_quiet = revision.state == State::Healthy && detail > Detail::Normal;
        let (pods, deployment): (Vec<_>, Vec<_>) =
            revision.chain.iter().partition(|row| row.kind == Kind::Pod);
        rows.extend(deployment.iter().map(|row| link(below, row)));
        below += deployment.len();
        let most = if is_quiet { 0 } else { detail.rows() };
        rows.extend(pods.iter().take(most).map(|row| link(below, row)));
        if pods.len() > most && !is_quiet {
            rows.push(more(below, pods.len() - most, "more pod"));
        }
    }
    if service.revisions.len() > shown.len() {
        rows.push(more(depth, service.revisions.len() - shown.len(), "more revision"));
    }
    rows
}

fn revision_label(service: &ServiceReport, revision: &RevisionReport) -> String {
    let own = revision.name.strip_prefix(&service.name).and_then(|it| it.strip_prefix('-'));
    // Below an InferenceService, the name also shows the component.
    let most = if service.kind == Kind::Service { 10 } else { 17 };
    let name = end_of(own.unwrap_or(&revision.name), most);
    match revision.traffic_percent {
        0 => format!("Revision {name}"),
        share => format!("Revision {name} {share}%"),
    }
}
