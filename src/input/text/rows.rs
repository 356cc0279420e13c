//! Cuts the rows of a table into cells, also where a chat has collapsed its spaces.

use crate::model::{Kind, Seconds};
use crate::pattern::pattern;

/// Each column's title, and the offset at which it starts.
pub type Header<'t> = Vec<(&'t str, usize)>;

pub fn header(line: &str) -> Option<Header<'_>> {
    let title = pattern!(
        "(?:LAST|FIRST) SEEN|(?:CONFIG|K8S SERVICE|SERVICE) NAME|(?:ACTUAL|DESIRED) REPLICAS",
        r"|NOMINATED NODE|READINESS GATES|NODE SELECTOR|\S+",
    );
    let line = unquoted(line);
    let is_header = line.len() < 1000 && pattern!("^(?:NAME|LAST SEEN)[^a-z]*$").fits(line);
    is_header.then(|| title.each(line).collect::<Vec<_>>()).filter(|titles| titles.len() > 1)
}

/// The line without the quote marks or the code fence that a chat has put around it.
pub fn unquoted(line: &str) -> &str {
    let marks = ['`', '"', '“', '”'];
    if line.starts_with(marks) { line.trim_end().trim_matches(marks) } else { line }
}

pub fn starts_table(line: &str) -> bool {
    header(line).is_some() || usual_header(line).is_some()
}

/// The header that a row must have had, for one that was picked out with grep.
pub fn usual_header(row: &str) -> Option<Header<'static>> {
    let words: Vec<_> = unquoted(row).split_whitespace().take(12).collect();
    let with_namespace = || {
        let (_, rest) = words.split_first().filter(|(namespace, _)| is_name(namespace))?;
        Some([vec![("NAMESPACE", 0)], columns_of(rest)?].concat())
    };
    columns_of(&words).or_else(with_namespace)
}

fn columns_of(words: &[&str]) -> Option<Header<'static>> {
    let [first, second, third, rest @ ..] = words else { return None };
    let (prefix, name) = first.split_once('/').map_or((None, *first), |it| (Some(it.0), it.1));
    let is = |kind, looks_so| {
        is_name(name) && prefix.map_or(looks_so, |it| Kind::called(it) == Some(kind))
    };
    let is_number = |word: &str| word.parse::<u16>().is_ok();
    let is_count = second.split_once('/').is_some_and(|it| is_number(it.0) && is_number(it.1));
    let has_status = words[2..].iter().any(|it| ["True", "False", "Unknown"].contains(it));
    let has_url = second.split_once("://").is_some_and(|(_, host)| host.starts_with(name));
    let is_age = *first == "<unknown>" || Seconds::of_age(first).is_some();
    // `kubectl events` has `53s (x3 over 119s)`.
    let after_age = if second.starts_with("(x") { 4 } else { 1 };
    let event = if is_age { words.get(after_age..) } else { None };
    let is_pods_name = pattern!("-(?:deployment|predictor|transformer|explainer)-").fits(name);
    let is_pod = third.starts_with(char::is_uppercase) && is(Kind::Pod, is_pods_name);
    let is_revision = name.strip_prefix(second).is_some_and(|rest| rest.starts_with('-'));
    header(
        if matches!(event, Some(["Normal" | "Warning", _, object, ..]) if object.contains('/')) {
            "LAST SEEN TYPE REASON OBJECT MESSAGE"
        } else if is_count && is_pod {
            "NAME READY STATUS RESTARTS AGE"
        } else if is_count
            && is_number(third)
            && is(Kind::Deployment, name.ends_with("-deployment"))
        {
            "NAME READY UP-TO-DATE AVAILABLE AGE"
        } else if is_number(second) && is_number(third) && is(Kind::ReplicaSet, false) {
            "NAME DESIRED CURRENT READY AGE"
        } else if has_url && rest.windows(2).any(|pair| pair == ["OK", "/"]) {
            "NAME URL LATEST AGE CONDITIONS READY REASON"
        } else if has_url && has_status && is(Kind::Service, third.starts_with(name)) {
            "NAME URL LATESTCREATED LATESTREADY READY REASON"
        } else if has_url && has_status && is(Kind::Route, false) {
            "NAME URL READY REASON"
        } else if is_number(third) && has_status && is(Kind::Revision, is_revision) {
            "NAME CONFIG NAME GENERATION READY REASON ACTUAL REPLICAS DESIRED REPLICAS"
        } else {
            return None;
        },
    )
}

fn is_name(word: &str) -> bool {
    pattern!("^[-a-z0-9.]+$").fits(word)
}

pub fn is_event(row: impl AsRef<[u8]>) -> bool {
    pattern!(r"^\s*(?:\S+\s+){0,6}(?:Normal|Warning)(?:\s|$)").fits(row)
}

/// True if the line is surely a row, and not the end of a line that a terminal has broken.
pub fn is_whole_row(line: &str) -> bool {
    is_row(line)
        && (is_event(line) || line.trim().split("  ").filter(|it| !it.is_empty()).count() > 3)
}

/// Whether a line can be a row: it starts with a name or an age, and is no sentence or YAML.
pub fn is_row(line: &str) -> bool {
    let first = unquoted(line).split_whitespace().next().unwrap_or_default();
    pattern!("^(?:[a-z0-9]|<unknown>$)").fits(first)
        && !pattern!("[:,]$|@|^(?:kubectl|k|oc|kn)$").fits(first)
}

/// The cells of a row, by the titles of their columns.
pub struct Row<'t>(Vec<(&'t str, &'t str)>);

impl<'t> Row<'t> {
    pub fn new(header: &Header<'t>, line: &'t str) -> Self {
        Self(aligned(header, line).unwrap_or_else(|| collapsed(header, line)))
    }

    pub fn has(&self, title: &str) -> bool {
        self.0.iter().any(|(own, _)| *own == title)
    }

    /// The number of columns, without that of the namespace.
    pub fn width(&self) -> usize {
        self.0.len() - usize::from(self.has("NAMESPACE"))
    }

    /// The first cell in any of these columns that is not empty.
    pub fn any(&self, titles: &[&str]) -> Option<&'t str> {
        self.0.iter().find(|(own, cell)| titles.contains(own) && !cell.is_empty()).map(|it| it.1)
    }

    /// The cell in a column, or the empty text.
    pub fn get(&self, title: &str) -> &'t str {
        self.any(&[title]).unwrap_or_default()
    }

    /// The two numbers of `1/2`.
    pub fn counts(&self, title: &str) -> Option<(u32, u32)> {
        let (some, all) = self.get(title).split_once('/')?;
        some.parse().ok().zip(all.parse().ok())
    }

    pub fn number(&self, title: &str) -> Option<u32> {
        self.get(title).split([' ', '%']).next()?.parse().ok()
    }
}

fn aligned<'t>(header: &Header<'t>, line: &'t str) -> Option<Vec<(&'t str, &'t str)>> {
    let ends = header.iter().skip(1).map(|(_, start)| *start).chain([usize::MAX]);
    let cells = header.iter().zip(ends).map(|((title, start), end)| {
        let cell = line.get(line.len().min(*start)..line.len().min(end))?;
        let is_apart = (end >= line.len() || cell.ends_with("  "))
            && (!cell.starts_with(' ') || cell.trim().is_empty());
        (is_apart && !cell.trim().contains("  ") || end == usize::MAX)
            .then_some((*title, cell.trim()))
    });
    cells.collect()
}

/// Gives each column the next words if they look like its own. Otherwise its cell is empty.
fn collapsed<'t>(header: &Header<'t>, line: &'t str) -> Vec<(&'t str, &'t str)> {
    let mut rest = line.trim();
    let cells = header.iter().enumerate().map(|(at, (title, _))| {
        let own = match *title {
            "MESSAGE" => pattern!(".*"),
            "REASON" if at + 1 == header.len() => pattern!("^[A-Z].*"),
            "REASON" => pattern!(r"^[A-Z]\S*"),
            "URL" => pattern!(r"^\S*://\S*"),
            "READY" => pattern!(r"^(?:(?:True|False|Unknown)\b|<unknown>|\d\S*)"),
            "AGE" | "FIRST SEEN" => pattern!(r"^(?:(?:\d+[smhdy])+\b|<\S*)"),
            "CONDITIONS" => pattern!(r"^\d+ OK / \d+"),
            "TRAFFIC" => pattern!(r"^\S*%"),
            "SUBOBJECT" => pattern!(r"^spec\.\S*"),
            "GENERATION" | "PREV" | "ACTUAL REPLICAS" | "DESIRED REPLICAS" | "DESIREDSCALE"
            | "ACTUALSCALE" => pattern!(r"^-?\d+\b"),
            "LATESTCREATED" | "LATESTREADY" | "TAGS" | "K8S SERVICE NAME" => pattern!(r"^[a-z]\S*"),
            "PREVROLLEDOUTREVISION" | "LATESTREADYREVISION" => pattern!(r"^[a-z]\S*"),
            // In this column KServe has a percentage, and kn a revision.
            "LATEST" => pattern!(r"^(?:\d+\b|[a-z]\S*)"),
            _ => pattern!(r"^\S*(?:\s+\([^)]*\)| \.\.\.)?"),
        };
        let (cell, _) = own.each(rest).next().unwrap_or_default();
        rest = rest[cell.len()..].trim_start();
        (*title, cell)
    });
    cells.collect()
}
