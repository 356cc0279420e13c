//! Sends one GET through the user's curl, and reads no more than the head of the answer.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::capture::failure::Failure;
use crate::capture::private::PrivateParts;
use crate::capture::process::{Output, Process};
use crate::messages::kubectl::Trouble;
use crate::model::{Answerer, Request, Time};
use crate::pattern::pattern;

/// The most bytes that are read of a response's status line and headers.
const MOST_HEAD_BYTES: usize = 256 << 10;
/// How long a connection may take, unless that is more than a third of the time that is left.
const TO_CONNECT: Duration = Duration::from_secs(5);
/// What curl prints when it ends: the time to connect, and a proxy's answer to CONNECT.
const FIGURES: &str = "\\nfigures %{time_connect} %{http_connect}\\n";
const NOWHERE: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };

/// The request that `--try` names.
#[derive(Clone)]
pub struct TestRequest {
    pub path: Option<String>,
    pub headers: Vec<Header>,
    pub time_limit: Duration,
}

/// An HTTP header. Its value may be a credential, so it has no `Debug`.
#[derive(Clone)]
pub struct Header {
    name: String,
    value: String,
}

/// Where one step sends the request.
#[derive(Clone)]
pub struct Address {
    pub is_tls: bool,
    pub host: String,
    pub port: String,
    /// The path of the service's URL, without a final slash.
    pub prefix: String,
    /// The port on loopback that leads there, for a port forward.
    pub forwarded: Option<u16>,
    /// True to speak HTTP/2 without TLS.
    pub is_h2c: bool,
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
    /// The URL comes from the cluster, so anything but a plain http or https URL is refused.
    pub fn parse(url: &str) -> Option<Self> {
        let plain = pattern!(
            r"^http(s?)://([0-9A-Za-z][-.0-9A-Za-z]*)((?::[0-9]{1,5})?)",
            r"((?:/[-._~0-9A-Za-z]+)*)/?$",
        );
        let [tls, host, port, prefix] = plain.groups(url)?;
        Some(Self {
            is_tls: !tls.is_empty(),
            host: host.into(),
            port: port.into(),
            prefix: prefix.into(),
            forwarded: None,
            is_h2c: false,
        })
    }
}

impl TestRequest {
    pub fn private_parts(&self) -> PrivateParts {
        let values = self.headers.iter().map(|header| header.value.as_str());
        PrivateParts::of(values.chain(self.path.as_deref()))
    }

    /// Starts curl, which gives up after `time_left`.
    pub fn start(
        &self,
        address: &Address,
        path: &str,
        time_left: Duration,
        at: Time,
    ) -> Result<Exchange, Failure> {
        let seconds = |time: Duration| format!("{:.1}", time.as_secs_f32().max(0.1));
        let mut command = Command::new("curl");
        // A `.curlrc` could change the method, follow redirects or repeat the request.
        command.args(["--disable", "--silent", "--show-error", "--globoff"]);
        command.args(["--suppress-connect-headers", "--proto", "=http,https"]);
        command.args(["--connect-timeout", &seconds(TO_CONNECT.min(time_left / 3))]);
        command.args(["--max-time", &seconds(time_left), "--write-out", FIGURES]);
        command.args(["--dump-header", "-", "--output", NOWHERE, "--config", "-"]);
        command.args(address.is_h2c.then_some("--http2-prior-knowledge"));
        if let Some(port) = address.forwarded {
            // The API server vouches for the other end, whatever certificate that has.
            command.args(["--noproxy", "*", "--insecure", "--connect-to"]);
            command.arg(format!("::127.0.0.1:{port}"));
        }
        let Address { is_tls, host, port, prefix, .. } = address;
        let url =
            format!("{}://{host}{port}{prefix}{path}", if *is_tls { "https" } else { "http" });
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
        Ok(Exchange { process, head: Vec::new(), start: Instant::now(), at, got: None })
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
    got: Option<Request>,
}

impl Exchange {
    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn has_ended(&self) -> bool {
        self.got.is_some()
    }

    /// What the request has got so far, which may be no answer.
    pub fn got(&self) -> Request {
        let millis = self.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
        let unanswered = || Request { at: self.at.into(), millis, ..Request::default() };
        self.got.clone().unwrap_or_else(unanswered)
    }

    /// Waits for a moment, unless the exchange has ended.
    pub fn poll(&mut self) {
        if self.got.is_none() {
            self.got = self.read();
        }
    }

    fn read(&mut self) -> Option<Request> {
        match self.process.read() {
            Output::Bytes(bytes) if self.head.len() < MOST_HEAD_BYTES => self.head.extend(bytes),
            Output::Bytes(_) | Output::NothingYet => return None,
            Output::End => {
                let end = self.process.try_finish().map(|end| Some(end?.1));
                return Some(self.failed(&end.unwrap_or(Some(String::new()))?));
            }
        }
        let (status, answerer) = read_head(&String::from_utf8_lossy(&self.head))?;
        Some(Request { status: Some(status), answerer, ..self.got() })
    }

    /// What a request got for which curl has ended without an answer.
    fn failed(&self, errors: &str) -> Request {
        let said = errors.lines().find(|line| line.starts_with("curl: ")).unwrap_or_default();
        let printed = String::from_utf8_lossy(&self.head);
        let figures = pattern!(r"figures ([\d.,]+) (\d+)").groups(&printed);
        let of_proxy = figures.and_then(|[_, status]| status.parse().ok()).filter(|it| *it >= 300);
        let is_proxys = of_proxy.is_some() || said.starts_with("curl: (5)");
        Request {
            status: of_proxy,
            said: said.into(),
            answerer: if is_proxys { Answerer::Proxy } else { Answerer::Unknown },
            is_unconnected: figures
                .is_some_and(|[time, _]| time.chars().all(|c| "0.,".contains(c))),
            ..self.got()
        }
    }
}

/// The status of the final response and who gave it, once its head is complete.
fn read_head(text: &str) -> Option<(u32, Answerer)> {
    let complete = text.rsplit_once("\r\n\r\n")?.0;
    complete.split("\r\n\r\n").find_map(|head| {
        let [status] = pattern!(r"^HTTP/\S+ ([2-5]\d\d)").groups(head)?;
        let headers = head.lines().filter_map(|line| line.split_once(':'));
        let first = if status == "407" { Answerer::Proxy } else { Answerer::Stranger };
        let answerer =
            headers.fold(first, |so_far, (name, value)| so_far.after_header(name, value));
        Some((status.parse().ok()?, answerer))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_http_url_is_an_address() {
        assert_eq!(
            Address::parse("https://cart.shop.example.com:8443").unwrap().host,
            "cart.shop.example.com"
        );
        assert_eq!(
            Address::parse("http://example.com/serving/a/b/").unwrap().prefix,
            "/serving/a/b"
        );
        for url in [
            "file:///etc/passwd",
            "-K/x",
            "http://-K",
            "http://a@b",
            "http://a\"\nurl=x",
            "http://a/b?c",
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
