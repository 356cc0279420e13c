//! The explanations of the finding codes, for a terminal and as the reference page.

use std::io::{self, Write};

use owo_colors::OwoColorize;

use crate::rules::{Code, Group, Rule};

const ISSUES: &str = "https://github.com/knative/serving/issues";

/// Every code with its title.
pub fn list(out: &mut dyn Write, width: usize, program: &str) -> io::Result<()> {
    let column = Code::ALL.iter().map(|code| code.as_str().len()).max().unwrap_or(0);
    for (heading, codes) in groups() {
        writeln!(out, "{}", heading.bold())?;
        for code in codes {
            let (first, rest) = (format!("  {code:column$}  "), " ".repeat(column + 4));
            let layout = wrapping(width).initial_indent(&first).subsequent_indent(&rest);
            writeln!(out, "{}", textwrap::fill(code.rule().title, layout))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "`{program} rules CODE` explains one of them.")
}

/// The explanation of one code.
pub fn explain(out: &mut dyn Write, code: Code, width: usize) -> io::Result<()> {
    let explanation = code.rule();
    let title = textwrap::fill(&format!("{code}: {}", explanation.title), wrapping(width));
    writeln!(out, "{}", title.bold())?;
    for (heading, text) in sections(explanation) {
        let layout = wrapping(width).initial_indent("  ").subsequent_indent("  ");
        writeln!(out, "\n{}\n{}", heading.bold(), textwrap::fill(text, layout))?;
    }
    if !explanation.upstream.is_empty() {
        writeln!(out, "\n{}", "Upstream".bold())?;
    }
    explanation.upstream.iter().try_for_each(|number| writeln!(out, "  {ISSUES}/{number}"))
}

/// The Markdown reference page, or only the entry of one code.
pub fn reference(out: &mut dyn Write, only: Option<Code>) -> io::Result<()> {
    if let Some(code) = only {
        return reference_entry(out, code);
    }
    writeln!(out, "# Findings\n")?;
    writeln!(out, "<!-- Generated from src/rules by `UPDATE=1 cargo test --test cli`. -->\n")?;
    writeln!(out, "Each finding has a code that keeps its meaning from release to release.")?;
    writeln!(out, "`kdiag rules CODE` prints the same text as this page.")?;
    for (heading, codes) in groups() {
        writeln!(out, "\n| {heading} | Meaning |\n|---|---|")?;
        for code in codes {
            writeln!(out, "| [`{code}`](#{code}) | {} |", code.rule().title)?;
        }
    }
    Code::ALL.iter().try_for_each(|code| writeln!(out).and_then(|()| reference_entry(out, *code)))
}

fn reference_entry(out: &mut dyn Write, code: Code) -> io::Result<()> {
    let explanation = code.rule();
    writeln!(out, "## {code}")?;
    for (heading, text) in sections(explanation) {
        writeln!(out, "\n**{heading}.** {text}")?;
    }
    let link = |number| format!("[knative/serving#{number}]({ISSUES}/{number})");
    let links: Vec<_> = explanation.upstream.iter().map(link).collect();
    if !links.is_empty() {
        writeln!(out, "\n**Upstream.** {}", links.join(", "))?;
    }
    Ok(())
}

fn groups() -> [(&'static str, Vec<Code>); 3] {
    [
        ("Causes", Group::Cause),
        ("Findings on a healthy service", Group::Advice),
        ("Findings about the status", Group::Status),
    ]
    .map(|(heading, group)| {
        (heading, Code::ALL.iter().copied().filter(|code| code.rule().group == group).collect())
    })
}

fn sections(explanation: &Rule) -> [(&'static str, &'static str); 3] {
    [
        ("What it detects", explanation.detects),
        ("What Knative reports", explanation.knative),
        ("How to fix it", explanation.fix),
    ]
}

/// Breaks lines only at spaces, so that flags and field paths stay whole.
fn wrapping(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
}
