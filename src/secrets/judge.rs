//! Whether a value is a credential, by its name, its own shape and the words around it.

use regex::bytes::Captures;

use super::Names;
use crate::pattern::pattern;

/// A match of a shape, which may still turn out to be no credential.
pub struct Candidate<'c> {
    pub groups: &'c Captures<'c>,
    /// The whole text that has been searched.
    pub text: &'c [u8],
    pub names: &'c Names,
}

impl Candidate<'_> {
    /// Empty for a group that has no part in the match.
    pub fn group(&self, name: &str) -> String {
        String::from_utf8_lossy(self.groups.name(name).map_or(&[], |group| group.as_bytes())).into()
    }

    /// The text after the value.
    fn after(&self) -> &[u8] {
        self.groups.name("secret").map_or(&[], |secret| &self.text[secret.end()..])
    }

    /// The last hundred bytes before the match.
    fn just_before(&self) -> &[u8] {
        let start = self.groups.get(0).map_or(0, |whole| whole.start());
        &self.text[start.saturating_sub(100)..start]
    }

    /// Whether one of the dump's objects has or mentions this name.
    pub fn is_known(&self, value: &str) -> bool {
        self.names.contains(&value.into())
    }

    fn is_said_to_be_absent(&self) -> bool {
        let after = self.after();
        let rest =
            &after[after.iter().take(2).take_while(|byte| b" \"'`".contains(byte)).count()..];
        ABSENT.iter().any(|phrase| rest.starts_with(phrase.as_bytes()))
    }
}

/// How surely a name says that its value is a credential.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Name {
    /// Any word can be a password.
    Password,
    /// A token, a secret or an API key, which may also be the name of one.
    Credential,
    /// A key of any kind, or a word that only ends like a credential's name.
    Weak,
    /// A setting that is only about a credential, such as its file or its lifetime.
    About,
}

/// What follows the name of a password in a complaint about it.
const COMPLAINTS: &str = "not no yes is must cannot missing required invalid empty unset null \
                          nil none undefined authentication true false field value expected \
                          failed unable environment variable key string this the too \
    should does was has could can unknown access permission denied error bad wrong mismatch \
    incorrect unexpected illegal timeout context connection parameter file";
const ABOUT: &str = "name file path dir url uri endpoint type ttl limit length enabled ref mode \
                     policy expiry count header field";
/// The words that, before `key`, make it the name of a credential.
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
        let is_about =
            ABOUT.split(' ').any(|end| lower.ends_with(end)) || last == "tokens" || name == "PWD";
        let ends_in_pass =
            lower.ends_with("pass") && (is_variable || name.ends_with("Pass")) && !has(&["bypass"]);
        let is_password = has(&["password", "passwd", "passphrase", "passcode", "pwd"])
            || ["pass", "pw", "pin"].contains(&last);
        let is_credential =
            has(&["secret", "token", "credential", "signature", "sessionid", "session_id"])
                || ["auth", "authorization"].contains(&last);
        let is_secret_key = before_key
            .is_some_and(|head| KEYS.split(' ').any(|kind| head.ends_with(kind)))
            || (is_variable && (lower.contains("_key") || last == "salt"));
        if is_about {
            Self::About
        } else if is_password || ends_in_pass {
            Self::Password
        } else if is_credential || is_secret_key {
            Self::Credential
        } else {
            Self::Weak
        }
    }
}

pub fn is_word(text: &[u8]) -> bool {
    text.len() < 16
        && text.iter().skip(1).all(|byte| byte.is_ascii_lowercase() || b":,.".contains(byte))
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
    let is_blank = value.chars().all(|c| "*•{}[](),;".contains(c))
        || ["%s", "%v", ">", ">-", "|", "|-"].contains(&value);
    is_variable
        || is_path
        || is_blank
        || value.starts_with("{{")
        || value.starts_with("sha256:")
        || (value.starts_with('<') && value.ends_with('>'))
}

/// True for the name of an object, a variable or a file, which is made of words.
fn is_name(value: &str) -> bool {
    let is_part = |part: &str| {
        let letters = part.trim_end_matches(|c: char| c.is_ascii_digit());
        part.len() <= 16
            && (letters.chars().all(|c| c.is_ascii_lowercase())
                || letters.chars().all(|c| c.is_ascii_uppercase()))
    };
    value.split(['-', '_', '.', '/', ':']).all(is_part)
}

/// True if nobody would write the value as a word or a name.
fn looks_random(value: &str) -> bool {
    let has = |class: fn(&char) -> bool| value.chars().any(|c| class(&c));
    value.len() >= 8
        && has(char::is_ascii_digit)
        && has(char::is_ascii_alphabetic)
        && !is_name(value)
        && !value.contains("://")
}

/// True for the type of an error, such as `AccessDeniedException` or `ENOENT`.
fn is_error_type(word: &str) -> bool {
    pattern!(
        r"^[A-Za-z.]+(?:Error|Exception|NotFound|Denied)$",
        r"|^(?:ENOENT|EACCES|EPERM|Forbidden|Unauthorized|Unauthenticated)$"
    )
    .fits(word)
}

/// True if the value that is assigned to a name is no credential.
pub fn is_innocent_value(found: &Candidate<'_>) -> bool {
    let (name, sign, whole) = (found.group("name"), found.group("sign"), found.group("secret"));
    // What follows an escaped line break is judged once the text has been decoded.
    let first_line =
        pattern!(r"\\+[nt]").each(&whole).next().map_or(&*whole, |(_, at)| &whole[..at]);
    let value = first_line.trim_matches(['"', '\'', '\\']);
    let word = value.trim_end_matches([':', ',', '.', ')', ';', '}']);
    let is_quoted = value.len() < first_line.len() || found.groups.name("quote").is_some();
    let kind = if name.is_empty() { Name::Credential } else { Name::of(&name) };
    // A weak password can be the same word as a container's name, and so can a URL's token.
    let is_in_url = found.groups[0].starts_with(b"?") || found.groups[0].starts_with(b"&");
    let is_weak_password = kind == Name::Password && is_word(word.as_bytes());
    let is_known = found.is_known(word) && !is_in_url && !is_weak_password;
    let is_scheme =
        name.eq_ignore_ascii_case("authorization") && found.after().starts_with(b" REDACTED");
    // An error or a bean can be named after a credential, and a sentence follows its name.
    let names_the_value =
        pattern!(r"(?i)(?:pass(?:word|wd|phrase|code)?|pwd?|pin|secret|token|key)$").fits(&name);
    let starts_sentence = sign.ends_with(": ")
        && !names_the_value
        && !is_quoted
        && pattern!(r"^(?:[A-Z][a-z]+)+$").fits(value)
        && pattern!(r"^ [a-z]+ ").fits(found.after());
    let is_in_arn = pattern!(r"arn:aws[\w:-]*$").fits(found.just_before());
    if is_known
        || starts_sentence
        || is_in_arn
        || is_scheme
        || is_reference(value)
        || is_error_type(word)
        || (is_among(COMPLAINTS, word) && !is_quoted)
    {
        return true;
    }
    // A repository and a tag, a file and a line, or a host and a port.
    let is_port_or_tag =
        pattern!(r#"^(?:\d{2,5}|v?\d+(?:\.\d+)+|v\d+|latest)(?:$|["'/:@\\])"#).fits(word);
    if sign == ":" && (name.contains('/') || (is_port_or_tag && kind != Name::Password)) {
        return true;
    }
    // A chain of errors, as in `failed to fetch token: unexpected status`.
    let is_prose = sign.ends_with(": ")
        && !is_quoted
        && (value.ends_with(':')
            || value.len() <= 3
            || (is_name(word) && !word.contains(|c: char| c.is_ascii_digit())));
    let is_of_a_parser = found.just_before().ends_with(b"nexpected ") && !looks_random(word);
    match kind {
        Name::Password => name.contains('/') && is_prose,
        Name::Credential => {
            is_prose || is_of_a_parser || (found.is_said_to_be_absent() && is_name(word))
        }
        Name::Weak if is_in_url && name == "key" => false,
        Name::Weak => !looks_random(word) || word.len() < 16 || word.contains('/'),
        Name::About => true,
    }
}

/// Like `is_innocent_value`, where only a comma, a column, a line break or a few words tie the
/// value to the name. Those also stand between ordinary words, so the value must look like a
/// credential too.
pub fn is_innocent_neighbour(found: &Candidate<'_>) -> bool {
    let whole = found.group("secret");
    let value =
        whole.trim_matches(['"', '\'', '\\']).trim_end_matches([':', ',', '.', ')', ';', '}', ']']);
    let is_setting = value.trim_end_matches('=').contains('=') || whole.ends_with(':');
    let is_place = pattern!(r"^[\w./-]+:\d+|^\d{4}-\d\d-\d\d").fits(value);
    let is_password = Name::of(&found.group("name")) == Name::Password && is_word_and_number(value);
    !(looks_random(value) || is_password) || is_setting || is_place || is_innocent_value(found)
}

/// True for a value that looks like `hunter2`.
fn is_word_and_number(value: &str) -> bool {
    pattern!(r"^[A-Za-z]{4,}[!#*]?\d+[!#*]?$").fits(value)
}

/// True if a word that only stands near the name of a credential in a sentence is no credential.
pub fn is_innocent_beside(found: &Candidate<'_>) -> bool {
    let (name, value) = (found.group("name").to_ascii_lowercase(), found.group("secret"));
    if found.is_known(&value) || is_reference(&value) || found.is_said_to_be_absent() {
        return true;
    }
    let follows_password = name.starts_with("pass");
    // A generated name, such as that of a Secret, has dashes and no capitals.
    let is_plain = !value.contains(|c: char| c.is_ascii_uppercase() || "!#%&*".contains(c));
    let is_generated = is_plain && value.contains(['-', '/', '.']) && !follows_password;
    let is_variable =
        pattern!(r"^[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$").fits(&value) && !follows_password;
    let is_setting = value.contains('=') && !value.ends_with('=');
    let is_password =
        follows_password && value.len() >= 6 && value.ends_with(|c: char| c.is_ascii_digit());
    is_generated || is_variable || is_setting || !(looks_random(&value) || is_password)
}
