//! One finding, laid out as a compiler lays out an error.

use std::sync::Arc;

use owo_colors::Style;
use textwrap::core::display_width;

use super::Detail;
use super::page::{Page, end_of};
use crate::model::ObjectRef;
use crate::render::{plain, safe};
use crate::report::FieldChange;
use crate::rules::{Confidence, Evidence, Finding, Severity};

/// How much of a finding to show.
pub struct Portion {
    pub evidence: usize,
    pub notes: usize,
    pub help: usize,
}

/// Writes a finding, without the notes and the help that an `earlier` one has too.
pub fn write(
    page: &mut Page,
    finding: &Finding,
    earlier: &[Arc<Finding>],
    compared: Option<(&str, &[FieldChange])>,
    portion: Portion,
    detail: Detail,
) {
    let style = match finding.severity {
        Severity::Error => Style::new().red().bold(),
        Severity::Warning => Style::new().yellow().bold(),
        Severity::Info => Style::new().blue().bold(),
    };
    let likely = if finding.confidence == Confidence::Likely { " (likely)" } else { "" };
    let label = format!("{}[{}]{likely}: ", finding.severity.as_str(), finding.code);
    let most = detail.quoted_lines();
    page.paragraph(&label, style, 2, &finding.summary, most);
    let shown =
        finding.evidence.iter().filter(|evidence| !evidence.is_echo || detail == Detail::Full);
    for evidence in shown.take(portion.evidence) {
        place(page, evidence, detail);
        let gist = if detail != Detail::Full { evidence.gist.as_ref() } else { None };
        page.quote("   |  ", Style::new().blue(), gist.unwrap_or(&evidence.value), most);
    }
    if let Some((good, changes)) = compared {
        let mut lines = plain::changes(good, changes, detail.pick([5, 4, 2])).into_iter();
        page.paragraph("  ", Style::new(), 4, &lines.next().unwrap_or_default(), most);
        lines.for_each(|line| page.paragraph("    ", Style::new(), 6, &line, most));
    }
    for note in finding
        .notes
        .iter()
        .filter(|it| earlier.iter().all(|earlier| !earlier.notes.contains(it)))
        .take(portion.notes)
    {
        page.paragraph("  note: ", Style::new().bold(), 8, note, most);
    }
    for help in finding
        .help
        .iter()
        .filter(|help| earlier.iter().all(|earlier| !earlier.help.contains(help)))
        .take(portion.help)
    {
        let colon = if help.command.is_some() { ":" } else { "" };
        page.paragraph(
            "  help: ",
            Style::new().green().bold(),
            8,
            &format!("{}{colon}", help.text),
            most,
        );
        if let Some(command) = &help.command {
            page.command(if page.width < 70 { 4 } else { 10 }, command);
        }
    }
}

fn place(page: &mut Page, evidence: &Evidence, detail: Detail) {
    const INDENT: usize = 6;
    let object = match (&evidence.about, detail) {
        (Some(about), Detail::Full) => format!("{} of {about}", evidence.object.in_words()),
        (Some(about), _) => {
            format!("{} of {about}", evidence.object.parts().0)
        }
        (None, Detail::Full) if !matches!(evidence.object, ObjectRef::Log(_)) => {
            format!("{} {}", evidence.object, evidence.field)
        }
        (None, _) => evidence.object.in_words(),
    };
    let place = safe::line(&plain::place(evidence)).into_owned();
    let room = page.width.saturating_sub(INDENT);
    if place.is_empty() || display_width(&object) + 2 + display_width(&place) <= room {
        return page.paragraph(
            "  --> ",
            Style::new().blue(),
            INDENT,
            &format!("{object}  {place}"),
            usize::MAX,
        );
    }
    page.paragraph("  --> ", Style::new().blue(), INDENT, &object, detail.quoted_lines());
    // The end of a path tells files apart, and a path that is broken over lines cannot be opened.
    let place = if detail == Detail::Full { place } else { end_of(&place, room) };
    page.lines.push(format!("{:INDENT$}{}", "", place));
}
