//! Finds credentials in free text, and spares the phrases that rules read.

use regex::{Captures, Regex};

const MASK: &str = "REDACTED";
/// These stay around a masked value, with the backslash that may escape them.
const QUOTES: [char; 3] = ['"', '\'', '\\'];

/// Says that a match is no secret after all.
type Excuse = fn(&Captures<'_>) -> bool;

/// Each pattern's `secret` group is masked.
const PATTERNS: [(&str, Excuse); 8] = [
    (r"(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----(?<secret>.*?)(?:-----END |\z)", |_| false),
    // A URL's password. Digits and a slash after the colon are a port and a path.
    (
        r#"://[^\s:/@\[]*:(?<secret>[^\s/"]+|[0-9]*[^0-9\s/"][^\s"]*)@(?<digest>sha256:)?"#,
        |found| found.name("digest").is_some(),
    ),
    // A token in the place of a URL's user.
    (r"://(?<secret>[\w.~%-]{16,})@(?<digest>sha256:)?", |found| found.name("digest").is_some()),
    // The password in a data source name of Go's MySQL driver.
    (r"\w:(?<secret>[^\s:]+)@(?:tcp|unix)\(", |_| false),
    (r"(?i)\b(?:bearer|basic|authorization: token) +(?<secret>[\w+/=.~-]{8,})", |found| {
        found["secret"].chars().all(|c| c.is_ascii_lowercase())
    }),
    (
        r#"(?xi)
        (?<key>[\w./-]*(?:pass(?:word|wd|phrase)|[_-]pass|pwd|secret|token|credentials?|signature
            |(?:api|access|account|private|secret)[_-]?key)(?:_\w+)?|[?&](?:key|sig|auth|code))
        (?<sign>\\?["']?[\ \t]*(?:=>?|:)[\ \t]*)
        (?<secret>\\?"(?:[^"\\]|\\[^"])*\\?"|'[^']*'|["']?[^\s"'&]+)"#,
        |found| is_prose(found) || is_image(found),
    ),
    (r"(?i)(?:^|\s)--[\w-]*(?:password|secret|token|api-?key) +(?<secret>[^\s-]\S*)", |_| false),
    // Tokens that are known by their shape: JWT, GitHub, GitLab, AWS, Google, Slack and others.
    (
        r"(?x)\b(?<secret>eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?
        |(?:gh[pousr]_|github_pat_|glpat-|dckr_pat_|npm_|xox[abprs]-|[sr]k_(?:live|test)_)[\w-]{16,}
        |(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|sk-[\w-]*[A-Z][\w-]{16,})",
        |_| false,
    ),
];

/// Whether a match is a chain of errors, as in `failed to fetch token: unexpected status`.
fn is_prose(found: &Captures<'_>) -> bool {
    let value = found["secret"].trim_end_matches([':', ',', '.']);
    ["token", "secret", "credentials", "signature"].contains(&&found["key"])
        && &found["sign"] == ": "
        && value.len() < 16
        && (value.chars().all(char::is_alphabetic) || value.len() <= 3)
}

/// Whether a match is a repository and a tag, as in `example.com/rotate-secret:v1`.
fn is_image(found: &Captures<'_>) -> bool {
    found["key"].contains('/') && &found["sign"] == ":"
}

pub struct Masks(Vec<(Regex, Excuse)>);

impl Masks {
    pub fn new() -> Result<Self, regex::Error> {
        let compiled = PATTERNS.iter().map(|(pattern, excuse)| Ok((Regex::new(pattern)?, *excuse)));
        compiled.collect::<Result<_, _>>().map(Self)
    }

    /// Returns whether `text` changed.
    pub fn apply(&self, text: &mut String) -> bool {
        let original = text.clone();
        for (pattern, excuse) in &self.0 {
            let matches = pattern.captures_iter(text).filter(|found| !excuse(found));
            let (mut masked, mut done) = (String::new(), 0);
            for secret in matches.filter_map(|found| found.name("secret")) {
                let unopened = secret.as_str().trim_start_matches(QUOTES);
                let (start, length) =
                    (secret.end() - unopened.len(), unopened.trim_end_matches(QUOTES).len());
                masked.extend([&text[done..start], if length > 0 { MASK } else { "" }]);
                done = start + length;
            }
            *text = masked + &text[done..];
        }
        *text != original
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_masked() {
        let masks = Masks::new().unwrap();
        for (text, expected) in [
            ("dial postgres://app:p@ss@db:5432/x failed", "dial postgres://app:*@db:5432/x failed"),
            ("redis://:a/b+c@cache", "redis://:*@cache"),
            ("https://0123456789abcdef0@git.example.com", "https://*@git.example.com"),
            ("app:hunter2@tcp(db:3306)/x", "app:*@tcp(db:3306)/x"),
            ("Authorization: Bearer abc.DEF-123", "Authorization: Bearer *"),
            ("DB_PASSWORD=hunter2 PORT=80", "DB_PASSWORD=* PORT=80"),
            ("password: hunter", "password: *"),
            ("token: a1b2c3d4", "token: *"),
            (r#"{"apiKey": "two words", "a": 1}"#, r#"{"apiKey": "*", "a": 1}"#),
            (r#"{\"client_secret\":\"abc\"}"#, r#"{\"client_secret\":\"*\"}"#),
            ("/healthz?key=abc&full=1&access_token=def", "/healthz?key=*&full=1&access_token=*"),
            ("run --db-password hunter2 -v", "run --db-password * -v"),
            ("got eyJhbGciOiJub25lIn0.eyJzdWIiOiJ4In0.c2ln back", "got * back"),
            ("with ghp_0000000000000000example", "with *"),
            ("-----BEGIN EC PRIVATE KEY-----\nabc", "-----BEGIN EC PRIVATE KEY-----*"),
        ] {
            let mut text = text.to_owned();
            assert!(masks.apply(&mut text), "{text}");
            assert_eq!(text, expected.replace('*', MASK));
            assert!(!masks.apply(&mut text), "{text}");
        }
    }

    #[test]
    fn the_words_of_kubernetes_are_spared() {
        let masks = Masks::new().unwrap();
        for text in [
            "failed to fetch anonymous token: unexpected status: 401 Unauthorized",
            "failed to fetch oauth token: 403 Forbidden",
            r#"secret "db-password" not found"#,
            "couldn't find key password in Secret shop/db",
            "example.com/rotate-secret:v1",
            "no basic auth credentials",
            "https://registry.example.com:5000/app@sha256:8e55",
            "docker-pullable://app:v1@sha256:8e55",
            r#"Get "http://[::1]:8080/a@b": refused"#,
        ] {
            assert!(!masks.apply(&mut text.to_owned()), "{text}");
        }
    }
}
