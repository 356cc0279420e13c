//! Cuts the rows of a table into cells, also where a chat has collapsed its spaces.

use crate::model::{Kind, Seconds};

/// Columns whose title is more than one word.
const LONG_TITLES: [&str; 11] = [
    "LAST SEEN",
    "FIRST SEEN",
    "CONFIG NAME",
    "K8S SERVICE NAME",
    "SERVICE NAME",
    "ACTUAL REPLICAS",
    "DESIRED REPLICAS",
    "NOMINATED NODE",
    "READINESS GATES",
    "NODE SELECTOR",
    "PORT(S)",
];

/// Each column's title, and the offset at which it starts.
pub type Header<'t> = Vec<(&'t str, usize)>;

pub fn header(line: &str) -> Option<Header<'_>> {
    let line = unquoted(line);
    let is_header = ["NAME", "LAST SEEN"].iter().any(|it| line.starts_with(it))
        && !line.contains(char::is_lowercase);
    let (mut titles, mut rest) =
        (Vec::new(), Some(line).filter(|_| is_header && line.len() < 1000)?.trim_end());
    while !rest.is_empty() {
        let long = LONG_TITLES.iter().find(|it| rest.starts_with(*it)).map(|it| it.len());
        let (title, after) =
            rest.split_at(long.or(rest.find(char::is_whitespace)).unwrap_or(rest.len()));
        titles.push((title, line.trim_end().len() - rest.len()));
        rest = after.trim_start();
    }
    (titles.len() > 1).then_some(titles)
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
pub fn usual_header(row: &str) -> Option<String> {
    let words: Vec<_> = unquoted(row).split_whitespace().take(12).collect();
    let with_namespace = || {
        let (_, rest) = words.split_first().filter(|(namespace, _)| is_name(namespace))?;
        Some(format!("NAMESPACE {}", columns_of(rest)?))
    };
    columns_of(&words).map(String::from).or_else(with_namespace)
}

fn columns_of(words: &[&str]) -> Option<&'static str> {
    let [first, second, third, rest @ ..] = words else { return None };
    let (prefix, name) =
        first.split_once('/').map_or((None, *first), |(kind, name)| (Some(kind), name));
    let is = |kind, looks_so: bool| {
        is_name(name) && prefix.map_or(looks_so, |it| Kind::called(it) == Some(kind))
    };
    let is_number = |word: &str| word.parse::<u16>().is_ok();
    let is_count =
        second.split_once('/').is_some_and(|(ready, all)| is_number(ready) && is_number(all));
    let has_status = rest.iter().chain([third]).any(|it| ["True", "False", "Unknown"].contains(it));
    let has_url = second.split_once("://").is_some_and(|(_, host)| host.starts_with(name));
    Some(match () {
        () if is_age(first)
            && ["Normal", "Warning"].contains(second)
            && rest.first()?.contains('/') =>
        {
            "LAST SEEN TYPE REASON OBJECT MESSAGE"
        }
        () if is_count
            && third.starts_with(char::is_uppercase)
            && is(Kind::Pod, name.contains("-deployment-")) =>
        {
            "NAME READY STATUS RESTARTS AGE"
        }
        () if is_count
            && is_number(third)
            && is(Kind::Deployment, name.ends_with("-deployment")) =>
        {
            "NAME READY UP-TO-DATE AVAILABLE AGE"
        }
        () if is_number(second) && is_number(third) && is(Kind::ReplicaSet, false) => {
            "NAME DESIRED CURRENT READY AGE"
        }
        () if has_url && rest.windows(2).any(|pair| pair == ["OK", "/"]) => {
            "NAME URL LATEST AGE CONDITIONS READY REASON"
        }
        () if has_url && has_status && is(Kind::Service, third.starts_with(name)) => {
            "NAME URL LATESTCREATED LATESTREADY READY REASON"
        }
        () if has_url && has_status && is(Kind::Route, false) => "NAME URL READY REASON",
        () if is_number(third)
            && has_status
            && is(Kind::Revision, name.starts_with(&format!("{second}-"))) =>
        {
            "NAME CONFIG NAME GENERATION READY REASON ACTUAL REPLICAS DESIRED REPLICAS"
        }
        () => return None,
    })
}

pub fn is_name(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'))
}

fn is_age(word: &str) -> bool {
    word == "<unknown>" || Seconds::of_age(word).is_some()
}

pub fn is_event(row: &str) -> bool {
    row.split_whitespace().take(7).any(|word| ["Normal", "Warning"].contains(&word))
}

/// Whether it is a row for certain, and not the end of a line that a terminal has broken.
pub fn is_whole_row(line: &str) -> bool {
    is_row(line)
        && (is_event(line) || line.trim().split("  ").filter(|it| !it.is_empty()).count() > 3)
}

/// Whether a line can be a row: it starts with a name or an age, and is no sentence or YAML.
pub fn is_row(line: &str) -> bool {
    let first = unquoted(line).split_whitespace().next().unwrap_or_default();
    let is_name = first.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit())
        && !first.ends_with([':', ',']);
    let is_command = ["kubectl", "k", "oc", "kn"].contains(&first) || first.contains('@');
    (is_name && !is_command) || first == "<unknown>"
}

pub struct Row<'t> {
    cells: Vec<(&'t str, &'t str)>,
}

impl<'t> Row<'t> {
    pub fn new(header: &Header<'t>, line: &'t str) -> Self {
        Self { cells: aligned(header, line).unwrap_or_else(|| collapsed(header, line)) }
    }

    /// The cell in a column, or the empty text.
    pub fn get(&self, title: &str) -> &'t str {
        self.cells.iter().find(|(own, _)| *own == title).map_or("", |(_, cell)| cell)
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

/// Gives each column the next word if it looks like its own. Otherwise its cell is empty.
fn collapsed<'t>(header: &Header<'t>, line: &'t str) -> Vec<(&'t str, &'t str)> {
    let mut rest = line.trim();
    let cells = header.iter().enumerate().map(|(at, (title, _))| {
        let word = rest.split_whitespace().next().unwrap_or_default();
        let after = rest[word.len()..].trim_start();
        let length = match *title {
            "MESSAGE" => rest.len(),
            "REASON" if at + 1 == header.len() && fits(title, word) => rest.len(),
            _ if !fits(title, word) => 0,
            "CONDITIONS" => rest.match_indices(' ').nth(3).map_or(rest.len(), |(space, _)| space),
            _ if after.starts_with('(') => rest.find(')').map_or(word.len(), |end| end + 1),
            _ => word.len(),
        };
        let cell = &rest[..length];
        rest = rest[length..].trim_start();
        (*title, cell)
    });
    cells.collect()
}

fn fits(title: &str, word: &str) -> bool {
    let is_status = ["True", "False", "Unknown", "<unknown>"].contains(&word);
    let is_number = word.trim_start_matches('-').parse::<u32>().is_ok();
    match title {
        "URL" => word.contains("://"),
        "READY" => is_status || word.starts_with(|c: char| c.is_ascii_digit()),
        "REASON" => word.starts_with(char::is_uppercase),
        "AGE" | "FIRST SEEN" => Seconds::of_age(word).is_some() || word.starts_with('<'),
        "TRAFFIC" => word.ends_with('%'),
        "SUBOBJECT" => word.starts_with("spec."),
        "GENERATION" | "PREV" | "ACTUAL REPLICAS" | "DESIRED REPLICAS" | "DESIREDSCALE"
        | "ACTUALSCALE" => is_number,
        "LATESTCREATED"
        | "LATESTREADY"
        | "TAGS"
        | "K8S SERVICE NAME"
        | "PREVROLLEDOUTREVISION"
        | "LATESTREADYREVISION" => word.starts_with(char::is_lowercase),
        "LATEST" => !is_status && Seconds::of_age(word).is_none(),
        _ => true,
    }
}
