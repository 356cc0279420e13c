//! What curl prints: a status line with its headers, a body that kdiag knows, or an error.

use super::shortened;
use crate::input::prompt::Command;
use crate::messages::answers::{ANSWERS, NO_ROUTE, is_known_body};
use crate::messages::words::word_after;
use crate::model::{Answerer, Object, Request, Witness};

/// Follows the requests in a text, line by line.
#[derive(Default)]
pub struct Exchanges {
    host: String,
    /// Whether the last line was a curl command, so that a bare body can come next.
    is_asked: bool,
    response: Option<Response>,
    done: Vec<Object>,
}

struct Response {
    request: Request,
    in_body: bool,
}

impl Exchanges {
    /// Returns whether the line is part of a response.
    pub fn hear(&mut self, line: &str, number: u32) -> bool {
        if let Some(command) = Command::of(line) {
            self.end();
            self.host = host_of(&command).unwrap_or_default().into();
            self.is_asked = command.words_of("curl").is_some();
            return false;
        }
        let is_asked = std::mem::take(&mut self.is_asked);
        let line = line.strip_prefix('<').unwrap_or(line).trim();
        let bare = |said: &str| Request {
            said: shortened(said).into(),
            line: number,
            ..Request::default()
        };
        if let Some(status) = status_of(line) {
            let request = Request { status: Some(status), ..bare("") };
            // After a redirect or a `100 Continue`, the last response is the answer.
            self.response = Some(Response { request, in_body: false });
        } else if line.starts_with("curl: (") {
            let named =
                ["host: ", "connect to "].iter().find_map(|it| word_after(line, it, &[' ']));
            if self.host.is_empty() {
                self.host = named.unwrap_or_default().into();
            }
            if ANSWERS.find(line).is_some() {
                self.response = Some(Response { request: bare(line), in_body: true });
            }
            self.end();
        } else if let Some(response) = &mut self.response {
            if response.take(line) {
                self.end();
            }
        } else if is_known_body(line) || is_asked && ANSWERS.find(line).is_some() {
            self.response = Some(Response { request: bare(line), in_body: true });
            self.end();
        } else {
            if let Some(host) = line.strip_prefix("Host: ") {
                self.host = host.trim().into();
            }
            return false;
        }
        true
    }

    fn end(&mut self) {
        let Some(Response { mut request, .. }) = self.response.take() else { return };
        if (request.status, request.answerer) == (Some(404), Answerer::Gateway) {
            request.said = NO_ROUTE.into();
        }
        self.done.push(super::requests(&self.host, Witness::Client, request));
    }

    pub fn finish(mut self) -> Vec<Object> {
        self.end();
        self.done
    }
}

impl Response {
    /// Returns whether it has all that is of use.
    fn take(&mut self, line: &str) -> bool {
        let request = &mut self.request;
        let header = line.split_once(':').filter(|(name, _)| !self.in_body && !name.contains(' '));
        match header.map(|(name, value)| (name.to_ascii_lowercase(), value)) {
            _ if line.starts_with(['*', '{', '}']) && !self.in_body => {}
            _ if line.is_empty() => self.in_body = true,
            Some((name, value)) => {
                request.answerer = match (&*name, request.answerer) {
                    ("x-envoy-upstream-service-time", _) => Answerer::Upstream,
                    ("server", Answerer::Upstream) => Answerer::Upstream,
                    ("server", _) if value.contains("envoy") => Answerer::Gateway,
                    (_, Answerer::Unknown) => Answerer::Stranger,
                    (_, known) => known,
                }
            }
            None => {
                if request.status >= Some(400) && ANSWERS.find(line).is_some() {
                    request.said = shortened(line).into();
                }
                return true;
            }
        }
        false
    }
}

fn status_of(line: &str) -> Option<u32> {
    let status = line.strip_prefix("HTTP/")?.split(' ').nth(1)?;
    status.parse().ok().filter(|status| (100..600).contains(status))
}

/// The `Host` header of a curl command, or else the host of its URL.
fn host_of(command: &Command) -> Option<&str> {
    let mut words = command.words_of("curl")?.iter().map(String::as_str);
    let header = words.clone().find_map(|word| {
        let (name, host) = word.trim_start_matches("-H").split_once(':')?;
        name.eq_ignore_ascii_case("host").then_some(host.trim())
    });
    let url = words.clone().find_map(|word| Some(word.split_once("://")?.1));
    let url =
        url.or_else(|| words.rfind(|word| word.contains('.') && !word.starts_with(['-', '@'])));
    header.or_else(|| url?.split(['/', '?', '#']).next()?.rsplit('@').next())
}
