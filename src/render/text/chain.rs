//! The chain of objects from a service down to its pods, with the status of each.

use textwrap::core::display_width;

use super::Detail;
use super::page::{Page, clip};
use super::table::{lay_out, push};
use crate::model::Reason;
use crate::model::{ConditionType, Kind};
use crate::render::plain::count;
use crate::report::{ConditionView, Link, ServiceReport, State, Views, find};

/// The most columns of a service's name.
const NARROWEST: usize = 15;

/// A row has three views, or else a few words that span their columns.
enum Row<'r> {
    Views(String, &'r Views),
    Words(String, String),
}

pub fn write(page: &mut Page, service: &ServiceReport, detail: Detail) {
    let rows = chain_rows(service, detail);
    if rows.is_empty() {
        return;
    }
    let views = || {
        rows.iter().filter_map(|row| {
            if let Row::Views(_, views) = row { Some(ready_cells(views)) } else { None }
        })
    };
    // A column that would only repeat what is reported is left out, and so is such a cell.
    let is_shown = [0, 1, 2].map(|at| at == 0 || views().any(|cells| !cells[at].is_empty()));
    let shown = |object: &str, cells: [String; 3]| {
        let cells =
            cells.into_iter().zip(is_shown).filter_map(|(cell, is_shown)| is_shown.then_some(cell));
        std::iter::once(object.into()).chain(cells).collect::<Vec<_>>()
    };
    let header = shown("Object", ["Reported", "Replayed", "Should be"].map(String::from));
    let cells = rows.iter().map(|row| match row {
        Row::Views(object, views) => shown(object, ready_cells(views)),
        Row::Words(object, _) => vec![object.clone()],
    });
    let mut cells: Vec<_> = std::iter::once(header).chain(cells).collect();
    // Before any reason is cut, the top row gives up its own, which only point further down.
    let is_too_wide = lay_out(&cells, usize::from(u16::MAX), 1)
        .0
        .iter()
        .any(|line| display_width(line) > page.width);
    if let Some(top) = cells.get_mut(1).filter(|_| is_too_wide && service.top.is_some()) {
        for cell in top.iter_mut().skip(1) {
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

/// The reported `Ready`, and the replayed one and the right one where they differ from it.
fn ready_cells(views: &Views) -> [String; 3] {
    let ready = |conditions| find(conditions, &ConditionType::Ready);
    let cell = |it: &ConditionView| format!("{} {}", it.status, it.reason).trim_end().to_string();
    let reported = ready(&views.reported).map_or("-".into(), cell);
    let others =
        [views.replayed.as_deref().unwrap_or_default(), &views.should_surface].map(|conditions| {
            // This reason only points further down, and misleads as something to aim for.
            let cell = ready(conditions).map(cell).filter(|it| *it != reported);
            cell.unwrap_or_default().replace(&format!(" {}", Reason::RevisionMissing), "")
        });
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
            let skipped = name.chars().count().saturating_sub(if service.kind == Kind::Service {
                10
            } else {
                17
            });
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
