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

/// The header that a row must have had, for one that was picked out with grep.
pub fn usual_header(row: &str) -> Option<&'static str> {
    let mut words = row.split_whitespace();
    let (name, second, third) = (words.next()?, words.next()?, words.next()?);
    let kind = name.split_once('/').map(|(kind, _)| (Kind::called(kind), kind.contains('.')));
    let is_count = |it: &str| {
        it.split_once('/').is_some_and(|(a, b)| [a, b].iter().all(|it| it.parse::<u16>().is_ok()))
    };
    let is_pod = is_count(second) && third.starts_with(char::is_uppercase);
    match kind {
        Some((Some(Kind::Pod), _)) if is_pod => Some("NAME READY STATUS RESTARTS AGE"),
        None if is_pod && name.contains("-deployment-") => Some("NAME READY STATUS RESTARTS AGE"),
        Some((Some(Kind::Deployment), _)) if is_count(second) => {
            Some("NAME READY UP-TO-DATE AVAILABLE AGE")
        }
        Some((Some(Kind::Service), true)) if second.contains("://") => {
            Some("NAME URL LATESTCREATED LATESTREADY READY REASON")
        }
        _ => None,
    }
}

/// Whether a line can be a row: it starts with a name or an age, and is no sentence or YAML.
pub fn is_row(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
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
