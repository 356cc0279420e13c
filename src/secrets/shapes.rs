//! The kinds of credential, and the look-alikes that a fix needs to see.

use super::judge::{
    Candidate, is_innocent_beside, is_innocent_neighbour, is_innocent_value, is_word,
};

pub struct Shape {
    /// Its group `secret`, which is never empty, is masked.
    pub pattern: &'static str,
    pub is_innocent: fn(&Candidate<'_>) -> bool,
}

const fn always(pattern: &'static str) -> Shape {
    Shape { pattern, is_innocent: |_| false }
}

const fn unless(is_innocent: fn(&Candidate<'_>) -> bool, pattern: &'static str) -> Shape {
    Shape { pattern, is_innocent }
}

/// A name under which a credential may be kept. `judge` knows how strong a sign each is.
macro_rules! name {
    () => {
        r"(?<name>[\w./-]*(?:pass(?:word|wd|phrase|code)?|pwd?|secrets?|token|credentials?|signature
            |auth(?:orization)?|session[_-]?id|salt|key(?:-data)?|pin)(?:_\w+|(?-i:[A-Z])\w*)?)"
    };
}

/// A value in quotes, which may be escaped.
macro_rules! quoted {
    () => {
        r#"\\?"(?:[^"\\]|\\[^"])*\\?"|'[^']*'"#
    };
}

/// The shapes that are known by a mark or a name.
pub const MARKED: &[Shape] = &[
    // A private key, also one of which a log's tail has only the start or the end.
    always(r"(?s)-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?<secret>.+?)(?:-----END |\z)"),
    always(
        r"(?x)(?<secret>(?:(?m:^)[\w+/=]+\s+|[\w+/=]{16,}(?:\s+|\\n))
            (?:[\w+/=]{16,}(?:\s+|\\n))*(?:[\w+/=]+(?:\s+|\\n))?)-----END\ [A-Z0-9\ ]*PRIVATE\ KEY",
    ),
    // A URL's password. Digits and a slash after the colon are a port and a path.
    unless(
        is_digest,
        r#"(?x)://[^\s:/\[]*:(?<secret>[0-9]*[^0-9\s/"\\][^\s"]*|[^\s/"]+)
            @(?<digest>sha256:)?"#,
    ),
    // A token in the place of a URL's user.
    unless(is_digest, r"://(?<secret>[\w.~%-]{16,})@(?<digest>sha256:)?"),
    // The data source names of MySQL's and Oracle's drivers.
    always(r"\w:(?<secret>[^\s:]+)@(?:tcp|unix)\("),
    always(r":thin:\w+/(?<secret>[^\s@]+)@"),
    unless(
        |found| is_word(&found.groups["secret"]),
        r#"(?xi)\b(?:bearer|basic|authorization\\?["']?[:=]\ *\\?["'\[]*[a-z-]+)
            \ +(?<secret>[\w+/=.~:-]{8,})"#,
    ),
    always(r#"(?i)cookie\\?["']?[:=] *\\?["'\[]*[\w.-]+=(?<secret>[^\r\n"']+)"#),
    // A variable as Kubernetes writes it, or a property as Spring reports it.
    unless(
        is_innocent_value,
        concat!(
            r#"(?xi)(?:name|property)\\?["']?[:=]\s*\\?["']?"#,
            name!(),
            r#"\\?["']?[,\s]+\\?["']?value\\?["']?[:=]\ *(?<secret>"#,
            quoted!(),
            r"|[^\s,}]+)"
        ),
    ),
    // A parameter of a URL, which ends at the next.
    always(r#"[?&]key=(?<secret>[^\s"'&]+)"#),
    unless(
        is_innocent_value,
        concat!(r"(?xi)[?&](?:", name!(), r#"|sig|code)=(?<secret>[^\s"'&]+)"#),
    ),
    // An assignment, in any language.
    unless(
        is_innocent_value,
        concat!(
            r"(?xi)",
            name!(),
            r#"(?<sign>\\?["']?\]?[\ \t]*(?:=>?|:=?|->|→)[\ \t]*)
            (?:(?:b|\[\ ?|Some\(|SecretStr\()(?<quote>["']))?(?<secret>REDACTED\d*|"#,
            quoted!(),
            r#"|["']?[^\s"']+)"#
        ),
    ),
    // A pair in a list or a tuple, two columns of a table, or a value on the line below its name.
    unless(
        is_innocent_neighbour,
        concat!(
            r"(?xi)",
            name!(),
            r#"(?:["']?\ *[,|]\ *|[\ \t]{2,}|\t|["']?[:=]?\ *(?:[>|][-+]?)?\r?\n\s*|["']\ +)
               b?(?<secret>"[^"\s]+"|'[^'\s]+'|[^\s"',|]+)"#
        ),
    ),
    // A variable, and later in its line the value that could not be used.
    unless(
        is_innocent_neighbour,
        r#"(?x)\b(?<name>[A-Z0-9_]*(?:PASS|PWD|SECRET|TOKEN|KEY)[A-Z0-9_]*)\b
            [^\n"']{1,80}(?<secret>"[^"\s]+"|'[^'\s]+')"#,
    ),
    unless(is_innocent_value, concat!(r"(?xi)<", name!(), r">(?<secret>[^<]+)</")),
    // A flag, on a command line or in a list of arguments.
    unless(
        is_innocent_value,
        concat!(
            r#"(?xi)(?:^|[\s"'\[])--?"#,
            name!(),
            r#"(?:\\?["'],)?\ +(?<secret>"#,
            quoted!(),
            r#"|[^\s"'-]\S*)"#
        ),
    ),
    always(r#"(?x)\b(?:mysql|mariadb)\w*\b[^\n]*?[\ '"]-p(?<secret>[^\s"']+|'[^']*')"#),
    always(
        r#"(?x)(?:\b(?:sshpass|login|mongo\w*)\b[^\n]*?[\ '"]-p|redis-cli[^\n]*?[\ '"]-a
    |\bldap\w+[^\n]*?\ -w|sqlcmd[^\n]*?\ -P|\brequirepass)["',]*\ +(?<secret>\S+)"#,
    ),
    always(r#"(?:curl[^\n]*?[ '"]-u|--user)["',]* +["']?[\w.@-]+:(?<secret>\S+)"#),
    always(r#"(?i)auth(?:=|\w*)\((?:'[^']*'|"[^"]*"), *(?<secret>'[^']+'|"[^"]+")"#),
    always(r#"(?i)\b(?:password|identified by) (?:is )?(?<secret>'[^'\s]+'|"[^"\s]+")"#),
    // A validation that repeats its input, after the name or before it.
    unless(
        is_innocent_value,
        concat!(r"(?xi)", name!(), r"\\?\s*\n[^\n]*?input_value=(?<secret>", quoted!(), ")"),
    ),
    unless(
        is_innocent_value,
        concat!(r"(?xi)value:?\ (?<secret>", quoted!(), r")\ for\ (?:\w+\ )?['`-]*", name!()),
    ),
    // A sentence that names a credential, and then has a word that can only be one.
    unless(
        is_innocent_beside,
        r#"(?xi)\b(?<name>pass(?:word|phrase)|token|key|secret|credentials?)\b
    (?:\ (?:is|was|provided|given|used|value|of|to|set|for|user|found|received))*
    :?\ +["'`(]?(?<secret>[^\s"'`)]*[^\s"'`).,:])"#,
    ),
    // A user and a password before a host, with no scheme.
    unless(
        is_innocent_beside,
        r"(?:^|[ '=(])(?<name>[\w.-]+):(?<secret>[^\s:/@]{6,})@[\w-]+[.:][\w.:-]+",
    ),
    always(r"hooks\.slack\.com/services/\w+/\w+/(?<secret>\w+)"),
    // Tokens that their issuers mark.
    always(
        r"(?x)\b(?<secret>eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?
        |(?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-|dckr_pat_|xox[abeprs]-|xapp-|GOCSPX-|pypi-A
            |[sr]k_(?:live|test)_|whsec_|shp(?:at|ss)_|do[opr]_v1_|glsa_|hv[sb]\.|sha256~
            |AGE-SECRET-KEY-|sk-(?:proj|ant)-)[\w-]{16,}
        |(?:hf_|npm_|sk-|dapi)[A-Za-z0-9]{28,}|SG\.[\w-]{16,}\.[\w-]{16,}
        |(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|ya29\.[\w.-]{20,})",
    ),
];

/// Anything else that looks drawn at random, in base 64 or without its slashes.
pub const RANDOM: &[Shape] = &[
    unless(is_made_of_words, r"(?:^|[^\w./+-])(?<secret>[A-Za-z0-9+/]{40,}={0,2})"),
    unless(is_made_of_words, r"(?<secret>[\w+-]{24,}={0,2})"),
];

fn is_digest(found: &Candidate<'_>) -> bool {
    found.groups.name("digest").is_some()
}

/// False for nearly all names and digests, which fit the random shapes and are slow to rule out.
pub fn may_look_random(text: &[u8]) -> bool {
    let is_break =
        |byte: &u8| !byte.is_ascii_alphanumeric() && !matches!(byte, b'_' | b'+' | b'/' | b'-');
    let has_capitals =
        |text: &[u8]| text.iter().filter(|byte| byte.is_ascii_uppercase()).count() >= 3;
    has_capitals(text) && text.split(is_break).any(|run| run.len() >= 24 && has_capitals(run))
}

/// True for a name such as a model's, a path, a hash in hexadecimal or a symbol of C++.
fn is_made_of_words(found: &Candidate<'_>) -> bool {
    if found.is_known(&found.group("secret")) {
        return true;
    }
    let text = &found.groups["secret"];
    let is_rare =
        |case: fn(&u8) -> bool| text.iter().filter(|byte| case(byte)).count() * 8 < text.len();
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
        || text.split(|byte| b"-_/".contains(byte)).all(|part| part.len() <= 12)
}
