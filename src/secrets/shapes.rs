//! The places in which a value is a credential, even if a person has chosen it.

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
    // A sentence that names a password, and then has a word that can only be one.
    unless(
        is_innocent_beside,
        r#"(?xi)\b(?<name>pass(?:word|phrase))\b
    (?:\ (?:is|was|provided|given|used|value|of|to|set|for|user|found|received))*
    :?\ +["'`(]?(?<secret>[^\s"'`)]*[^\s"'`).,:])"#,
    ),
    // A user and a password before a host, with no scheme.
    unless(
        is_innocent_beside,
        r"(?:^|[ '=(])(?<name>[\w.-]+):(?<secret>[^\s:/]{6,})@[\w-]+[.:][\w.:-]+",
    ),
];

fn is_digest(found: &Candidate<'_>) -> bool {
    found.groups.name("digest").is_some()
}
