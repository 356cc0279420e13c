//! The flags with which `why`, `capture` and `wait` reach a cluster.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish};
use signal_hook::consts::TERM_SIGNALS;

use super::console::Console;
use super::moment::duration;
use super::not_found::{absent_name, expect_services};
use super::trial::Trial;
use crate::capture::{ApiServer, Failure, Kubectl, ServiceName, Session, Target, Trouble};
use crate::model::{Dump, Seconds, Text, Warning};
use crate::report::Options;
use crate::rules::{Reach, count};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
const LOGIN_TIMEOUT: Duration = Duration::from_secs(300);

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reaching the cluster")]
pub struct Access {
    /// Look in every namespace
    #[arg(short = 'A', long, conflicts_with = "namespace")]
    pub all_namespaces: bool,
    /// The kubeconfig context to use
    #[arg(long, value_name = "NAME")]
    context: Option<String>,
    /// The kubeconfig file to use
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<String>,
    /// The user to impersonate
    #[arg(long = "as", value_name = "USER")]
    user: Option<String>,
    /// The program to run in kubectl's place, such as oc
    #[arg(long, value_name = "PROGRAM", env = "KUBECTL")]
    kubectl: Option<String>,
    /// How long one request may take [default: 30s, and 5m for a login on a terminal]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    request_timeout: Option<Duration>,
}

/// Which services `why` and `capture` fetch.
#[derive(Debug, clap::Args)]
pub struct Subject {
    /// Services, as cart, shop/cart, ksvc/cart, isvc/churn, a revision or a URL [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// The same as NAME
    #[arg(long, value_name = "NAME", hide = true)]
    service: Vec<String>,
    /// The namespace [default: that of the context]
    #[arg(short, long)]
    namespace: Option<String>,
    #[command(flatten)]
    access: Access,
    #[command(flatten)]
    trial: Trial,
}

/// A signal has ended the command.
#[derive(Debug)]
pub struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// Returns a flag that is set by each signal that would have ended the process, so that kdiag can
/// end its children first.
pub fn catch_signals() -> io::Result<Arc<AtomicBool>> {
    #[cfg(unix)]
    let others = {
        use signal_hook::consts::*;
        [
            SIGHUP, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU, SIGABRT, SIGIO, SIGSYS,
            SIGTRAP,
        ]
    };
    #[cfg(not(unix))]
    let others = [];
    let stop = Arc::new(AtomicBool::new(false));
    for signal in TERM_SIGNALS.iter().chain(&others) {
        signal_hook::flag::register(*signal, stop.clone())?;
    }
    Ok(stop)
}

impl Access {
    pub fn reach(&self) -> Reach {
        let flags =
            [("kubeconfig", &self.kubeconfig), ("context", &self.context), ("as", &self.user)];
        let given = flags
            .into_iter()
            .filter_map(|(flag, value)| Some(format!("--{flag}={}", value.as_ref()?)));
        Reach { program: self.kubectl.clone().filter(|it| !it.is_empty()), flags: given.collect() }
    }

    /// Builds the runner of kubectl. With `echo`, it prints each command and request to that
    /// console.
    pub fn kubectl(&self, stop: Arc<AtomicBool>, echo: Option<Console>) -> Kubectl {
        let on_run =
            Arc::new(move |command: &str| echo.iter().for_each(|it| it.progress("+", command)));
        Kubectl {
            reach: self.reach(),
            timeout: self.request_timeout.unwrap_or(REQUEST_TIMEOUT),
            login_timeout: self.request_timeout.unwrap_or(if io::stderr().is_terminal() {
                LOGIN_TIMEOUT
            } else {
                REQUEST_TIMEOUT
            }),
            deadline: None,
            stop,
            on_run,
            on_prompt: Arc::new(super::console::relay),
        }
    }

    /// Settles the namespace and the names. Also returns the revision, if one of the
    /// names was a revision's.
    pub fn target(
        &self,
        api: &ApiServer,
        namespace: Option<&str>,
        names: &[String],
    ) -> Result<(Target, Option<String>), Failure> {
        let refuse = |message: &str| Err(Failure::new(Trouble::Lasting, message));
        let names: Vec<_> = names.iter().map(|name| ServiceName::parse(name)).collect();
        let has_own_namespaces =
            !names.is_empty() && names.iter().all(|name| name.namespace.is_some());
        let default = match namespace {
            _ if self.all_namespaces => None,
            Some(given) => Some(given.into()),
            None if has_own_namespaces => None,
            None => Some(api.default_namespace()?),
        };
        let names: Vec<_> =
            names.into_iter().map(|name| name.resolve(api, default.as_deref())).collect();
        let own = names.iter().filter_map(|name| name.namespace.as_deref());
        let revision = names.iter().find_map(|name| name.revision.clone());
        let namespace = match Vec::from_iter(own.chain(namespace).collect::<BTreeSet<_>>())[..] {
            _ if revision.is_some() && names.len() > 1 => {
                return refuse("a revision must be the only name");
            }
            [] => default,
            [only] => Some(only.into()),
            _ => {
                return refuse(
                    "the names and -n must agree on one namespace\nhelp: run one command for each",
                );
            }
        };
        let names = names.iter().map(|name| name.name.as_str().into()).collect();
        Ok((Target { namespace, names, is_narrow: false }, revision))
    }
}

impl Subject {
    /// The dump, and the options that select the services in it.
    pub fn fetch(
        &self,
        revision: Option<String>,
        console: Console,
        verbose: bool,
        shows_secrets: bool,
    ) -> Result<(Dump, Options)> {
        let stop = catch_signals()?;
        let kubectl = self.access.kubectl(stop.clone(), verbose.then_some(console));
        let options = Options {
            services: [&self.names[..], &self.service].concat(),
            revision,
            reach: self.access.reach(),
            ..Options::default()
        };
        let has_spinner = !verbose && io::stderr().is_terminal();
        let fetched = self.ask(kubectl, options, console, has_spinner, shows_secrets);
        if stop.load(Ordering::Relaxed) {
            bail!(Interrupted);
        }
        fetched
    }

    fn ask(
        &self,
        kubectl: Kubectl,
        mut options: Options,
        console: Console,
        has_spinner: bool,
        shows_secrets: bool,
    ) -> Result<(Dump, Options)> {
        let request = self.trial.request()?;
        let mut api = ApiServer::connect(kubectl)?;
        let (target, revision) =
            self.access.target(&api, self.namespace.as_deref(), &options.services)?;
        options = aimed_at(options, &target, revision);
        // A request has progress lines of its own.
        if has_spinner && request.is_none() {
            api.kubectl.on_run = spinner();
        }
        let mut session = Session::new(api, target, shows_secrets);
        let mut dump = session.capture()?;
        if let Some(name) = absent_name(&dump, &options)
            && options.services.len() == 1
            && let Some(found) =
                ServiceName::parse(name).as_revision(&session.api, options.namespace.as_deref())
        {
            session.target.names = vec![found.name.into()];
            options = aimed_at(options, &session.target, found.revision);
            dump = session.capture()?;
        }
        options.at = dump.taken_by_the_clock();
        expect_services(&dump, &options, &session.api)?;
        if let Some(request) = request {
            let warning = session.try_request(&request, &dump, &options, &waiting(console))?;
            dump = session.capture_anew()?;
            dump.warnings.extend(warning.map(|message| Warning {
                file: String::new(),
                line: 0,
                message: message.into(),
            }));
            options.at = dump.taken_by_the_clock();
        }
        Ok((dump, options))
    }
}

/// Says now and then that the request of `--try` is still under way.
pub fn waiting(console: Console) -> impl Fn(Duration) {
    let next = std::cell::Cell::new(Duration::ZERO);
    move |elapsed| {
        if elapsed >= next.get() {
            next.set(elapsed + Duration::from_secs(10));
            let label = format!("{:>6}", Seconds::from(elapsed).to_string());
            console.progress(&label, "the request has no answer yet; a pod may be starting");
        }
    }
}

/// Returns a function that counts the requests beside a spinner. Dropping the function clears the
/// spinner.
fn spinner() -> Arc<dyn Fn(&str) + Send + Sync> {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    Arc::new(move |_| {
        spinner.inc(1);
        spinner
            .set_message(format!("asking the cluster: {}", count(spinner.position(), "request")));
    })
}

/// Returns `options` with the names and the namespace that were resolved in the cluster.
pub fn aimed_at(options: Options, target: &Target, revision: Option<String>) -> Options {
    Options {
        namespace: target.namespace.as_deref().map(String::from),
        services: target.names.iter().map(Text::to_string).collect(),
        revision: options.revision.clone().or(revision),
        ..options
    }
}
