//! What curl prints: a status line with its headers, a body that kdiag knows, or an error.

use super::shortened;
use crate::input::prompt::TypedCommand;
use crate::messages::answers::{ANSWERS, is_known_body};
use crate::model::{Object, Request, RequestSource};
use crate::pattern::pattern;

/// Follows the requests in a text, line by line.
#[derive(Default)]
pub struct Exchanges {
    host: String,
    /// Whether the last line was a curl command, so that a bare body can come next.
    is_asked: bool,
    open: Option<Request>,
    in_body: bool,
    done: Vec<Object>,
}

impl Exchanges {
    /// Returns whether the line is part of a response.
    pub fn read_line(&mut self, line: &str, number: u32, command: Option<&TypedCommand>) -> bool {
        let arguments = command.and_then(|command| command.words_of("curl"));
        let is_asked = std::mem::replace(&mut self.is_asked, arguments.is_some());
        let line = line.strip_prefix('<').unwrap_or(line).trim();
        // In Markdown, an error is often pasted as inline code.
        let line = line.strip_prefix('`').and_then(|it| it.strip_suffix('`')).unwrap_or(line);
        let bare =
            |said| Request { said: shortened(said).into(), line: number, ..Request::default() };
        if command.is_some() {
            self.end();
            self.host = arguments.and_then(host_in).unwrap_or_default().into();
            return false;
        } else if let Some([status]) =
            pattern!(r"^\**HTTP/\S* \**([1-5]\d\d)(?:[ *]|$)").groups(line)
        {
            // After a redirect or a `100 Continue`, the last response is the answer.
            self.open = Some(Request { status: status.parse().ok(), ..bare("") });
            self.in_body = false;
        } else if line.starts_with("curl: (") {
            let named = pattern!(r"(?:host:|connect to) (\S+)").groups(line);
            if self.host.is_empty()
                && let Some([host]) = named
            {
                self.host.push_str(host);
            }
            self.open = ANSWERS.find(line).map(|_| bare(line)).or(self.open.take());
            self.end();
        } else if self.open.is_some() {
            self.go_on(line);
        } else if is_known_body(line) || is_asked && ANSWERS.find(line).is_some() {
            self.open = Some(bare(line));
            self.end();
        } else {
            line.strip_prefix("Host: ").into_iter().for_each(|host| self.host = host.trim().into());
            return false;
        }
        true
    }

    /// Takes a header, or the first line of the body.
    fn go_on(&mut self, line: &str) {
        let Some(request) = &mut self.open else { return };
        let header = line.split_once(':').filter(|(name, _)| !self.in_body && !name.contains(' '));
        if line.is_empty()
            || line.starts_with("* ")
            || !self.in_body && line.starts_with(['*', '{', '}'])
        {
            self.in_body |= line.is_empty();
        } else if let Some((name, value)) = header {
            request.answerer = request.answerer.after_header(name, value);
        } else {
            if request.status >= Some(400) && ANSWERS.find(line).is_some() {
                request.said = shortened(line).into();
            }
            self.end();
        }
    }

    fn end(&mut self) {
        let Some(request) = self.open.take() else { return };
        let requests = super::requests(&self.host, RequestSource::Client, request);
        self.done.push(Object::Requests(Box::new(requests)));
    }

    pub fn finish(mut self) -> Vec<Object> {
        self.end();
        self.done
    }
}

/// The `Host` header in curl's arguments, or else the host of the URL.
fn host_in(words: &[String]) -> Option<&str> {
    let header = words.iter().find_map(|it| pattern!(r"^(?:-H)?(?i:host):\s*(\S*)").groups(it));
    let url = words.iter().find_map(|word| Some(word.split_once("://")?.1));
    let bare = words.iter().rfind(|word| word.contains('.') && !word.starts_with(['-', '@']));
    let url = url.or(bare.map(String::as_str));
    header.map(|[host]| host).or_else(|| url?.split(['/', '?', '#']).next()?.rsplit('@').next())
}

/// A line in which any client reports a status with its URL. A line about an image, a webhook or a
/// model's files is of another server than the service.
pub fn response_in(line: &str, number: u32) -> Option<Object> {
    let [host] = pattern!(r#"https?://(?:[^\s/@]*@)?([\w.:-]+)"#).groups(line)?;
    let status = pattern!(
        r"(?i)\b(?:status(?:[ _]?code)?|HTTP(?: error|/[\d.]+)?|response|returned)",
        r"\W{1,4}([45]\d\d)\b",
        r"|\b([45]\d\d):? \(?(?:(?:client|server) error|unauthorized|forbidden|not found|bad \w+",
        r"|service unavailable|gateway time-?out|internal server error)",
    );
    let of_another = pattern!(
        r"(?i)\b(?:pull\w*|images?|registry|webhook|manifests|blobs|download\w*|probe)\b",
        r"|huggingface|amazonaws|googleapis|github|\.blob\.core",
    );
    let [after_label, before_reason] = status.groups(line).filter(|_| !of_another.fits(line))?;
    let status = after_label.parse().or(before_reason.parse()).ok();
    let request = Request { status, line: number, ..Request::default() };
    Some(Object::Requests(Box::new(super::requests(host, RequestSource::Client, request))))
}
