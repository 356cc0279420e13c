//! Sends one GET through the user's curl, and reads no more than the head of the answer.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use super::failure::Failure;
use super::process::{Output, Process};
use crate::messages::kubectl::Trouble;
use crate::model::{Answerer, Request, Time};
use crate::pattern::pattern;

/// The most bytes that are read of a response's status line and headers.
const MOST_HEAD_BYTES: usize = 256 << 10;
/// If curl cannot connect within this time, kdiag tries a port forward.
const CONNECT_SECONDS: &str = "5";
const NOWHERE: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };

/// The request that `--try` names.
#[derive(Clone)]
pub struct TestRequest {
    pub path: String,
    pub headers: Vec<Header>,
    pub time_limit: Duration,
}

/// An HTTP header. Its value may be a credential, so it has no `Debug`.
#[derive(Clone)]
pub struct Header {
    name: String,
    value: String,
}

/// Where a service answers.
#[derive(Clone)]
pub struct Address {
    pub is_tls: bool,
    pub host: String,
    pub port: String,
}

impl Header {
    pub fn parse(text: &str) -> Option<Self> {
        let (name, value) = text.split_once(':')?;
        let is_valid = pattern!(r"^[-!#$%&'*+.^_`|~0-9A-Za-z]+$").fits(name)
            && !value.contains(char::is_control);
        is_valid.then(|| Self { name: name.into(), value: value.trim().into() })
    }
}

impl Address {
    /// The URL comes from the cluster, so anything but a plain http or https host is refused.
    pub fn parse(url: &str) -> Option<Self> {
        let plain = pattern!(r"^http(s?)://([0-9A-Za-z][-.0-9A-Za-z]*)((?::[0-9]{1,5})?)/?$");
        let [tls, host, port] = plain.groups(url)?;
        Some(Self { is_tls: !tls.is_empty(), host: host.into(), port: port.into() })
    }
}

impl TestRequest {
    /// The parts of the path and the headers that no output may repeat. Very short ones are left
    /// out, since they would match ordinary words.
    pub fn private_parts(&self) -> Vec<String> {
        let values = self.headers.iter().map(|header| header.value.as_str());
        let whole = values.chain([self.path.as_str()]);
        // A program may log a token without its scheme, or a path without its query.
        let pieces = whole.clone().flat_map(|text| text.split([' ', '?', '&', '/', '=']));
        whole
            .chain(pieces.filter(|it| it.len() >= 8))
            .filter(|it| it.len() >= 4)
            .map(String::from)
            .collect()
    }

    /// Starts curl. If `forwarded` has a port, curl connects to that port on loopback.
    pub fn start(
        &self,
        address: &Address,
        forwarded: Option<u16>,
        at: Time,
    ) -> Result<Exchange, Failure> {
        let mut command = Command::new("curl");
        command.args(["--silent", "--show-error", "--globoff", "--no-location"]);
        command.args(["--suppress-connect-headers", "--proto", "=http,https"]);
        command.args(["--connect-timeout", CONNECT_SECONDS]);
        command.arg("--max-time").arg(self.time_limit.as_secs().max(1).to_string());
        command.args(["--dump-header", "-", "--output", NOWHERE, "--config", "-"]);
        if let Some(port) = forwarded {
            // The API server vouches for the other end, whatever certificate that has.
            command.args(["--noproxy", "*", "--insecure", "--connect-to"]);
            command.arg(format!("::127.0.0.1:{port}"));
        }
        let Address { is_tls, host, port } = address;
        let url = format!("{}://{host}{port}{}", if *is_tls { "https" } else { "http" }, self.path);
        // Anybody on the machine can read a command line, so these go through standard input.
        let headers =
            self.headers.iter().map(|it| setting("header", &format!("{}: {}", it.name, it.value)));
        let config: String = [setting("url", &url)].into_iter().chain(headers).collect();
        let process = Process::start(&mut command, config.as_bytes()).map_err(|error| {
            let message = match error.kind() {
                io::ErrorKind::NotFound => {
                    "`curl` is not on the PATH, and --try needs it\nhelp: install it, or drop --try"
                        .into()
                }
                _ => format!("cannot run `curl`: {error}"),
            };
            Failure::new(Trouble::Lasting, message)
        })?;
        Ok(Exchange { process, head: Vec::new(), start: Instant::now(), at })
    }
}

fn setting(name: &str, value: &str) -> String {
    format!("{name} = \"{}\"\n", value.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A request that is under way. Dropping it hangs up.
pub struct Exchange {
    process: Process,
    head: Vec<u8>,
    start: Instant,
    at: Time,
}

impl Exchange {
    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// What to record if the request never gets an answer.
    pub fn unanswered(&self) -> Request {
        let millis = self.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
        Request { at: self.at.into(), millis, ..Request::default() }
    }

    /// Waits for a moment, and returns what the request got if that is known by then.
    pub fn poll(&mut self) -> Option<Request> {
        match self.process.read() {
            Output::Bytes(bytes) if self.head.len() < MOST_HEAD_BYTES => self.head.extend(bytes),
            Output::Bytes(_) | Output::NothingYet => return None,
            Output::End => {
                let said = self
                    .process
                    .try_finish()
                    .map(|end| Some(end?.1))
                    .unwrap_or(Some(String::new()))?;
                let error = said.lines().find(|line| line.starts_with("curl: "));
                return Some(Request {
                    said: error.unwrap_or_default().into(),
                    ..self.unanswered()
                });
            }
        }
        let (status, answerer) = read_head(&String::from_utf8_lossy(&self.head))?;
        Some(Request { status: Some(status), answerer, ..self.unanswered() })
    }
}

/// The status of the final response and who gave it, once its head is complete.
fn read_head(text: &str) -> Option<(u32, Answerer)> {
    let complete = text.rsplit_once("\r\n\r\n")?.0;
    complete.split("\r\n\r\n").find_map(|head| {
        let [status] = pattern!(r"^HTTP/\S+ ([2-5]\d\d)").groups(head)?;
        let headers = head.lines().filter_map(|line| line.split_once(':'));
        let answerer = headers
            .fold(Answerer::Stranger, |so_far, (name, value)| so_far.after_header(name, value));
        Some((status.parse().ok()?, answerer))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_http_host_is_an_address() {
        assert_eq!(
            Address::parse("https://cart.shop.example.com:8443").unwrap().host,
            "cart.shop.example.com"
        );
        for url in [
            "file:///etc/passwd",
            "-K/x",
            "http://-K",
            "http://a@b",
            "http://a\"\nurl=x",
            "http://a/b",
        ] {
            assert!(Address::parse(url).is_none(), "{url}");
        }
    }

    #[test]
    fn the_final_head_counts_once_it_is_complete() {
        let head = "HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 404 Not Found\r\nserver: envoy\r\n";
        assert_eq!(read_head(head), None);
        assert_eq!(read_head(&format!("{head}\r\n")), Some((404, Answerer::Gateway)));
    }
}
