//! Lays rows out in columns.

use comfy_table::{ColumnConstraint, ContentArrangement, Table, presets};
use owo_colors::OwoColorize;

use super::{Page, clip};

/// Lays `rows` out in `width` columns, a line each. Only the columns from `first_to_cut` on are
/// cut. Returns the lines, and where the second column starts.
pub fn lay_out(rows: &[Vec<String>], width: usize, first_to_cut: usize) -> (Vec<String>, usize) {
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

pub fn push(page: &mut Page, mut lines: Vec<String>) {
    if let Some(header) = lines.first_mut() {
        *header = header.bold().to_string();
    }
    page.blank();
    page.lines.extend(lines);
}
