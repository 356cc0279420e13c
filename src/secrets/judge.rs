//! Whether a value is a credential, by its name, its own shape and the words around it.

use regex::bytes::Captures;

/// How surely a name says that its value is a credential.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Name {
    /// Any word can be a password.
    Password,
    /// A token, a secret or an API key, which may also be the name of one.
    Credential,
    /// A key of any kind, or a word that only ends like a credential's name.
    Weak,
    /// A setting that only tells of a credential.
    About,
}

/// What follows the name of a password in a complaint about it.
const COMPLAINTS: &str = "not no yes is must cannot missing required invalid empty unset null \
                          nil none undefined authentication true false field value expected \
                          failed unable environment variable key string this the";
const ABOUT: &str = "name file path dir url uri endpoint type ttl limit length enabled ref mode \
                     policy expiry count header field";
/// What makes a key a credential.
const KEYS: &str = "api access account private secret encryption signing license master client \
                    app auth session shared subscription hmac ssh";
/// What follows the name of an object that is absent.
const ABSENT: [&str; 5] = ["not found", "does not exist", "is not set", "is missing", "is empty"];

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

impl Name {
    fn of(name: &str) -> Self {
        let lower = name.to_ascii_lowercase();
        let has = |parts: &[&str]| parts.iter().any(|part| lower.contains(part));
        let last = lower.rsplit(['_', '-', '.']).next().unwrap_or_default();
        let before_key =
            lower.rsplit_once("key").map(|(head, _)| head.trim_end_matches(['_', '-', '.']));
        let is_variable = !name.contains(char::is_lowercase);
        match () {
            () if ABOUT.split(' ').any(|end| lower.ends_with(end))
                || last == "tokens"
                || name == "PWD" =>
            {
                Self::About
            }
            () if has(&["password", "passwd", "passphrase", "passcode", "pwd"])
                || ["pass", "pw", "pin"].contains(&last) =>
            {
                Self::Password
            }
            () if lower.ends_with("pass")
                && (is_variable || name.ends_with("Pass"))
                && !has(&["bypass"]) =>
            {
                Self::Password
            }
            () if has(&[
                "secret",
                "token",
                "credential",
                "signature",
                "sessionid",
                "session_id",
            ]) || last == "auth" =>
            {
                Self::Credential
            }
            () if before_key
                .is_some_and(|head| KEYS.split(' ').any(|kind| head.ends_with(kind))) =>
            {
                Self::Credential
            }
            () if is_variable && (lower.contains("_key") || last == "salt") => Self::Credential,
            () => Self::Weak,
        }
    }
}

pub fn is_word(text: &[u8]) -> bool {
    text.len() < 16 && text.iter().skip(1).all(|it| it.is_ascii_lowercase() || b":,.".contains(it))
}

fn text(found: &Captures<'_>, group: &str) -> String {
    String::from_utf8_lossy(found.name(group).map_or(&[], |it| it.as_bytes())).into()
}

/// Whether a value stands for one that is elsewhere: a variable, a template, a file or a digest.
fn is_reference(value: &str) -> bool {
    let is_variable = value.strip_prefix('$').is_some_and(|rest| {
        rest.starts_with(['{', '(']) || rest.chars().all(|c| c.is_ascii_uppercase() || c == '_')
    });
    let is_path = value.starts_with(['/', '.', '~'])
        && value.split('/').count() > 2
        && !value.contains(['+', '='])
        && !value.contains(char::is_uppercase);
    let is_blank = value.chars().all(|c| "*•{}[](),;".contains(c)) || ["%s", "%v"].contains(&value);
    is_variable
        || is_path
        || is_blank
        || value.starts_with("{{")
        || value.starts_with("sha256:")
        || (value.starts_with('<') && value.ends_with('>'))
}

/// Whether it is the name of an object, a variable or a file, made of words.
fn is_name(value: &str) -> bool {
    let is_part = |part: &str| {
        let letters = part.trim_end_matches(|c: char| c.is_ascii_digit());
        part.len() <= 16
            && (letters.chars().all(|c| c.is_ascii_lowercase())
                || letters.chars().all(|c| c.is_ascii_uppercase()))
    };
    value.split(['-', '_', '.', '/', ':']).all(is_part)
}

/// Whether nobody would write it as a word or a name.
fn looks_random(value: &str) -> bool {
    let has = |class: fn(&char) -> bool| value.chars().any(|c| class(&c));
    value.len() >= 8
        && has(char::is_ascii_digit)
        && has(char::is_ascii_alphabetic)
        && !is_name(value)
        && !value.contains("://")
}

/// For the value that a name is given.
pub fn is_innocent_value(found: &Captures<'_>, after: &[u8]) -> bool {
    let (name, sign, whole) = (text(found, "name"), text(found, "sign"), text(found, "secret"));
    let value = whole.trim_matches(['"', '\'', '\\']);
    let word = value.trim_end_matches([':', ',', '.', ')', ';', '}']);
    let is_quoted = value.len() < whole.len() || found.name("quote").is_some();
    let is_absent = ABSENT.iter().any(|it| after.trim_ascii_start().starts_with(it.as_bytes()));
    // A chain of errors, as in `failed to fetch token: unexpected status`.
    let is_prose = sign.ends_with(": ")
        && !is_quoted
        && (value.ends_with(':')
            || value.len() <= 3
            || is_name(word) && !word.contains(|c: char| c.is_ascii_digit()));
    // A repository and a tag, as in `example.com/rotate-secret:v1`, or a file and a line.
    let is_image = name.contains('/') && sign == ":";
    let kind = if name.is_empty() { Name::Credential } else { Name::of(&name) };
    is_reference(value)
        || is_image
        || (is_among(COMPLAINTS, word) && !is_quoted)
        || match kind {
            Name::Password => name.contains('/') && is_prose,
            Name::Credential => is_prose || (is_absent && is_name(word)),
            Name::Weak => !looks_random(word) || word.len() < 16 || word.contains('/'),
            Name::About => true,
        }
}

/// For a word that only stands near such a name.
pub fn is_innocent_beside(found: &Captures<'_>, after: &[u8]) -> bool {
    let (name, value) = (text(found, "name").to_ascii_lowercase(), text(found, "secret"));
    let is_absent = ABSENT.iter().any(|phrase| {
        after.trim_ascii_start().starts_with(phrase.as_bytes())
            || after.get(2..).is_some_and(|rest| rest.starts_with(phrase.as_bytes()))
    });
    let is_plain = !value.contains(|c: char| c.is_ascii_uppercase() || "!#%&*".contains(c));
    // A generated name, such as that of a Secret, has dashes and no capitals.
    let is_generated = is_plain && value.contains(['-', '/', '.']) && !name.starts_with("pass");
    let is_password = name.starts_with("pass")
        && value.len() >= 6
        && value.ends_with(|c: char| c.is_ascii_digit());
    is_reference(&value)
        || is_absent
        || is_generated
        || value.contains('=') && !value.ends_with('=')
        || !(looks_random(&value) || is_password)
}
