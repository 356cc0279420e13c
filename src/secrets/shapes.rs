//! The kinds of credential, and the look-alikes that a fix needs to see.

use regex::bytes::Captures;

pub struct Shape {
    /// Its group `secret`, which is never empty, is masked.
    pub pattern: &'static str,
    pub is_innocent: fn(&Captures<'_>) -> bool,
}

const fn always(pattern: &'static str) -> Shape {
    Shape { pattern, is_innocent: |_| false }
}

const fn unless(is_innocent: fn(&Captures<'_>) -> bool, pattern: &'static str) -> Shape {
    Shape { pattern, is_innocent }
}

/// How the names end under which a credential is kept.
macro_rules! key {
    () => {
        r"[\w./-]*(?:pass(?:word|wd|phrase|code)|[_-]pass|[_-]pw|pwd|secret|token|credentials?
            |signature|[_-]auth|session[_-]?id|(?-i:_KEY|_SALT)
            |(?:api|access|account|private|secret|encryption|signing|license|master|client|app
                |auth|session|shared|subscription|hmac|ssh)[_.-]?key(?:-data)?)(?:_\w+)?"
    };
}

/// How many of the shapes, from the start, are known by a mark. The rest only look random.
pub const MARKED: usize = 15;

pub const SHAPES: [Shape; 17] = [
    // A private key, also one of which a log's tail has only the start or the end.
    always(r"(?s)-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?<secret>.+?)(?:-----END |\z)"),
    always(
        r"(?x)(?<secret>(?:(?m:^)[\w+/=]+\s+|[\w+/=]{16,}(?:\s+|\\n))
            (?:[\w+/=]{16,}(?:\s+|\\n))*(?:[\w+/=]+(?:\s+|\\n))?)-----END\ [A-Z0-9\ ]*PRIVATE\ KEY",
    ),
    // A URL's password. Digits and a slash after the colon are a port and a path.
    unless(
        is_digest,
        r#"(?x):(?://|\\/\\/)[^\s:/\[]*:(?<secret>[0-9]*[^0-9\s/"\\][^\s"]*|[^\s/"]+)
            @(?<digest>sha256:)?"#,
    ),
    // A token in the place of a URL's user.
    unless(is_digest, r":(?://|\\/\\/)(?<secret>[\w.~%-]{16,})@(?<digest>sha256:)?"),
    // The data source names of MySQL's and Oracle's drivers.
    always(r"\w:(?<secret>[^\s:]+)@(?:tcp|unix)\("),
    always(r":thin:\w+/(?<secret>[^\s@]+)@"),
    unless(
        |found| is_word(&found["secret"]),
        r#"(?xi)\b(?:bearer|basic|authorization\\?["']?[:=]\ *\\?["'\[]*[a-z-]+)
            \ +(?<secret>[\w+/=.~:-]{8,})"#,
    ),
    always(r#"(?i)cookie\\?["']?[:=] *\\?["'\[]*[\w.-]+=(?<secret>[^\r\n"']+)"#),
    // A variable as Kubernetes writes it.
    always(concat!(
        r#"(?xi)name\\?["']?[:=]\s*\\?["']?"#,
        key!(),
        r#"\\?["']?[,\s]+\\?["']?value\\?["']?[:=]\ *
            (?<secret>\\?"(?:[^"\\]|\\[^"])*\\?"|'[^']*'|[^\s,}]+)"#
    )),
    unless(
        is_no_assignment,
        concat!(
            r"(?xi)(?<key>",
            key!(),
            r#"|[?&](?:key|sig|auth|code)|"auth)
            (?<sign>\\?["']?\]?[\ \t]*(?:=>?|:=?|%3D)[\ \t]*)(?:(?:b|\[\ ?|Some\()(?<quote>["']))?
            (?<secret>\\?"(?:[^"\\]|\\[^"])*\\?"|'[^']*'|["']?[^\s"'&]+)"#
        ),
    ),
    always(concat!(r"(?xi)<", key!(), r">(?<secret>[^<]+)</")),
    // A command line, or a statement of SQL.
    always(r"(?i)(?:^|\s)--[\w-]*(?:password|secret|token|api-?key) +(?<secret>[^\s-]\S*)"),
    always(r"(?:curl .*-u|--user) +[\w.@-]+:(?<secret>\S+)"),
    always(r#"(?i)\b(?:password|identified by) (?:is )?(?<secret>'[^'\s]+'|"[^"\s]+")"#),
    // Tokens that their issuers mark.
    always(
        r"(?x)\b(?<secret>eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?
        |(?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-|dckr_pat_|xox[abeprs]-|xapp-|GOCSPX-|pypi-A
            |[sr]k_(?:live|test)_|whsec_|shp(?:at|ss)_|do[opr]_v1_|glsa_|hv[sb]\.|sha256~
            |AGE-SECRET-KEY-|sk-(?:proj|ant)-)[\w-]{16,}
        |(?:hf_|npm_|sk-|dapi)[A-Za-z0-9]{28,}|SG\.[\w-]{16,}\.[\w-]{16,}
        |(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|ya29\.[\w.-]{20,})",
    ),
    // Anything else that looks drawn at random, in base 64 or without its slashes.
    unless(is_made_of_words, r"(?:^|[^\w./+-])(?<secret>[A-Za-z0-9+/]{40,}={0,2})"),
    unless(is_made_of_words, r"(?<secret>[\w+-]{24,}={0,2})"),
];

/// What follows the name of a password in a complaint about it.
const COMPLAINTS: [&str; 16] = [
    "not",
    "no",
    "is",
    "must",
    "cannot",
    "missing",
    "required",
    "invalid",
    "empty",
    "unset",
    "null",
    "none",
    "undefined",
    "authentication",
    "true",
    "false",
];
/// How the names end of settings that only tell of a credential.
const ABOUT: [&str; 12] = [
    "_name",
    "_file",
    "_path",
    "_dir",
    "_url",
    "_uri",
    "_endpoint",
    "_type",
    "_ttl",
    "_limit",
    "_length",
    "_enabled",
];

fn is_digest(found: &Captures<'_>) -> bool {
    found.name("digest").is_some()
}

fn is_word(text: &[u8]) -> bool {
    text.len() < 16 && text.iter().skip(1).all(|it| it.is_ascii_lowercase() || b":,.".contains(it))
}

fn is_no_assignment(found: &Captures<'_>) -> bool {
    let key = String::from_utf8_lossy(&found["key"]).to_lowercase();
    let (sign, value) = (&found["sign"], &found["secret"]);
    let is_password = ["pass", "pw"].iter().any(|it| key.contains(it)) && !key.contains('/');
    let is_complaint = COMPLAINTS.iter().any(|it| value.eq_ignore_ascii_case(it.as_bytes()));
    // A chain of errors, as in `failed to fetch token: unexpected status`.
    let is_link = value.ends_with(b":")
        || value.len() <= 3
        || is_word(value) && value[0].is_ascii_alphabetic();
    let is_prose =
        sign.ends_with(b": ") && is_link && !is_password && found.name("quote").is_none();
    // A repository and a tag, as in `example.com/rotate-secret:v1`, or a file and a line.
    let is_image = key.contains('/') && sign == b":";
    is_complaint || is_prose || is_image || ABOUT.iter().any(|it| key.ends_with(it))
}

/// False for nearly all names and digests, which fit the random shapes and are slow to rule out.
pub fn may_look_random(text: &[u8]) -> bool {
    let is_break =
        |it: &u8| !it.is_ascii_alphanumeric() && !matches!(it, b'_' | b'+' | b'/' | b'-');
    let has_capitals = |text: &[u8]| text.iter().filter(|it| it.is_ascii_uppercase()).count() >= 3;
    has_capitals(text) && text.split(is_break).any(|run| run.len() >= 24 && has_capitals(run))
}

/// Whether it is a name, a path, a hash in hexadecimal or a symbol of C++.
fn is_made_of_words(found: &Captures<'_>) -> bool {
    let text = &found["secret"];
    let is_rare =
        |case: fn(&u8) -> bool| text.iter().filter(|it| case(it)).count() * 8 < text.len();
    let runs = text.chunk_by(|a, b| {
        a.is_ascii_lowercase() && b.is_ascii_lowercase()
            || a.is_ascii_uppercase() && b.is_ascii_uppercase()
    });
    let in_words: usize = runs
        .filter(|run| run.len() > 2 + usize::from(run[0].is_ascii_uppercase()))
        .map(<[u8]>::len)
        .sum();
    is_rare(u8::is_ascii_uppercase)
        || is_rare(u8::is_ascii_lowercase)
        || in_words * 2 > text.len()
        || text.starts_with(b"_Z")
}
