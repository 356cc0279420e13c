//! The API server, as it is reached through kubectl's proxy. kubectl does all that concerns the
//! kubeconfig, the login and TLS, so kdiag never sees a credential.

use std::io::{self, IsTerminal, Read};
use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

use jiff::fmt::rfc2822::DateTimeParser;
use ureq::http::{Response, StatusCode};
use ureq::{Agent, Body};

use super::context::{Context, namespace_of_pod};
use super::failure::Failure;
use super::kubectl::Kubectl;
use super::process::{TICK, Terminal};
use super::proxy::Proxy;
use super::socket;
use crate::messages::kubectl::Trouble;
use crate::model::{Seconds, Text, Time};

/// The most requests that are under way at once.
pub const AT_ONCE: usize = 24;
/// The most bytes that are read of one page of a list, and of a refusal.
const MOST_BYTES: u64 = 256 << 20;
const MOST_REFUSAL_BYTES: u64 = 64 << 10;
const JSON: &str = "application/json";
/// With no other type to fall back on, the API server never sends the object itself.
const ONLY_A_TABLE: &str = "application/json;as=Table;v=v1;g=meta.k8s.io";

pub struct ApiServer {
    pub kubectl: Kubectl,
    context: Option<Context>,
    agent: Agent,
    proxy: Proxy,
    /// The `Date` of the latest answer, and when that came.
    clock: Mutex<Option<(Time, Instant)>>,
    /// Until when the API server has asked to be left alone.
    pause: Mutex<Option<Instant>>,
}

/// What is asked for, which decides how long it may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Objects,
    /// A row that shows that an object exists, and nothing of the object.
    Table,
    /// A silent log is given up early, since its node may be gone. One that keeps coming may take
    /// longer than a list.
    Log,
    /// Anything, in order to make kubectl run its login plugin.
    Login,
}

impl ApiServer {
    pub fn connect(kubectl: Kubectl) -> Result<Self, Failure> {
        let asking = Context::ask(&kubectl)?;
        let (context, proxy) = if io::stdin().is_terminal() {
            // Only a login plugin needs the terminal, so the context must be known first.
            let context = Context::read(&kubectl, asking)?;
            let may_prompt = context.as_ref().is_some_and(|context| context.has_login_plugin);
            let terminal = if may_prompt { Terminal::Shared } else { Terminal::None };
            (context, Proxy::start(&kubectl, terminal)?)
        } else {
            let proxy = Proxy::start(&kubectl, Terminal::None)?;
            (Context::read(&kubectl, asking)?, proxy)
        };
        proxy.wait_until_serving(&kubectl)?;
        let config = Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .max_redirects(0)
            .user_agent(concat!("kdiag/", env!("CARGO_PKG_VERSION")))
            .max_idle_connections(AT_ONCE)
            .max_idle_connections_per_host(AT_ONCE);
        let agent = socket::agent(config.build(), proxy.socket(), kubectl.stop.clone());
        let (clock, pause) = (Mutex::default(), Mutex::default());
        let api = Self { kubectl, context, agent, proxy, clock, pause };
        api.log_in()?;
        Ok(api)
    }

    /// Sends one request alone, so that a login plugin has time to prompt, and so that one which
    /// fails does not run for each of many requests.
    pub(super) fn log_in(&self) -> Result<(), Failure> {
        if !self.context.as_ref().is_some_and(|context| context.has_login_plugin) {
            return Ok(());
        }
        match self.get("/version", Content::Login) {
            Err(failure) if matches!(failure.trouble, Trouble::Passing | Trouble::Lasting) => {
                Err(failure)
            }
            _ => Ok(()),
        }
    }

    /// The namespace that kubectl would use without `-n`.
    pub fn default_namespace(&self) -> Result<Text, Failure> {
        match &self.context {
            Some(context) => Ok(context.namespace.clone()),
            None => namespace_of_pod(&self.kubectl),
        }
    }

    /// The flag that makes another kubectl use the proxy's context, whichever is current by now.
    pub(super) fn context_flag(&self) -> Option<String> {
        let name = &self.context.as_ref()?.name;
        (!name.is_empty()).then(|| format!("--context={name}"))
    }

    /// The time by the API server's clock, or by this machine's until that has answered.
    pub(super) fn now(&self) -> Time {
        match self.clock.lock().ok().and_then(|clock| *clock) {
            Some((time, then)) => time.plus(Seconds::from(then.elapsed())),
            None => SystemTime::now().into(),
        }
    }

    /// Why the proxy has ended. None while it runs.
    pub fn end(&self) -> Option<Failure> {
        self.proxy.end(&self.kubectl)
    }

    pub(super) fn get(&self, path: &str, content: Content) -> Result<Vec<u8>, Failure> {
        self.read(path, content, |body| {
            let mut bytes = Vec::new();
            body.take(MOST_BYTES).read_to_end(&mut bytes).map(|_| bytes)
        })
    }

    /// Sends a GET, and hands the body of its answer to `read` as a stream.
    pub(super) fn read<T>(
        &self,
        path: &str,
        content: Content,
        read: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<T, Failure> {
        self.wait_out_pause()?;
        let start = Instant::now();
        let send = || self.send(path, content).map_err(|error| self.broken(error, start));
        let mut response = send()?;
        // kubectl renews its credential when that is refused.
        if response.status() == StatusCode::UNAUTHORIZED {
            response = send()?;
        }
        self.note_headers(&response);
        let (status, mut body) = (response.status(), response.into_body().into_reader());
        if status.is_success() {
            return read(&mut body).map_err(|error| self.broken(error.into(), start));
        }
        let mut refusal = Vec::new();
        _ = body.take(MOST_REFUSAL_BYTES).read_to_end(&mut refusal);
        Err(Failure::of_status(status, &String::from_utf8_lossy(&refusal)))
    }

    fn send(&self, path: &str, content: Content) -> Result<Response<Body>, ureq::Error> {
        let Kubectl { timeout, login_timeout, deadline, .. } = self.kubectl;
        (self.kubectl.on_run)(&format!("GET {path}"));
        let (accept, in_all, silence) = match content {
            Content::Objects => (JSON, timeout, None),
            Content::Table => (ONLY_A_TABLE, timeout, None),
            Content::Log => ("*/*", timeout.saturating_mul(4), Some(timeout / 3)),
            Content::Login => (JSON, login_timeout, None),
        };
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let request = self.agent.get(format!("http://localhost{path}")).header("Accept", accept);
        let in_all = in_all.min(left.unwrap_or(Duration::from_secs(u32::MAX.into())));
        request.config().timeout_global(Some(in_all)).timeout_per_read(silence).build().call()
    }

    fn note_headers(&self, response: &Response<Body>) {
        let header = |name| response.headers().get(name)?.to_str().ok();
        // The proxy dates its own errors by this machine's clock.
        if response.status().is_success()
            && let Some(date) = header("date")
            && let Ok(date) = DateTimeParser::new().parse_timestamp(date)
            && let Ok(mut clock) = self.clock.lock()
        {
            *clock = Some((Time::Dated(date.as_second()), Instant::now()));
        }
        if let Some(seconds) = header("retry-after").and_then(|it| it.parse::<u32>().ok())
            && let Ok(mut pause) = self.pause.lock()
        {
            *pause = Instant::now().checked_add(Duration::from_secs(seconds.into())).max(*pause);
        }
    }

    fn wait_out_pause(&self) -> Result<(), Failure> {
        let (start, end) = (Instant::now(), self.pause.lock().ok().and_then(|pause| *pause));
        let Some(end) = end else { return Ok(()) };
        if end.saturating_duration_since(start) > self.kubectl.timeout {
            return Err(Failure::of_status(StatusCode::TOO_MANY_REQUESTS, ""));
        }
        while Instant::now() < end {
            self.kubectl.expect_time(start, Duration::MAX)?;
            std::thread::sleep(TICK);
        }
        Ok(())
    }

    /// Why an exchange with the proxy has not come to its end.
    fn broken(&self, error: ureq::Error, start: Instant) -> Failure {
        if self.kubectl.is_stopped() {
            return Failure::interrupted();
        } else if matches!(error, ureq::Error::Timeout(_)) {
            return self.kubectl.too_late(start);
        }
        // A process closes its sockets a moment before it is known to have ended.
        std::thread::sleep(TICK);
        self.end().unwrap_or_else(|| {
            Failure::new(Trouble::Passing, format!("the API server's answer is cut short: {error}"))
        })
    }
}
