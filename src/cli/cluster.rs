//! The flags with which `why`, `capture` and `wait` reach a cluster.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish};
use signal_hook::consts::TERM_SIGNALS;

use super::console::Console;
use super::moment::duration;
use super::trial::Trial;
use crate::capture::{Failure, Kubectl, Session, Target};
use crate::graph::link;
use crate::model::{Dump, Text, Warning};
use crate::report::Options;
use crate::rules::{Reach, count};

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
    /// How long one kubectl command may take
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = duration)]
    request_timeout: Duration,
}

/// Which services `why` and `capture` fetch.
#[derive(Debug, clap::Args)]
pub struct Subject {
    /// Knative Services or InferenceServices [default: all]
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

/// A flag that the signals which would end the process set in its place.
pub fn catch_signals() -> io::Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, stop.clone())?;
    for signal in TERM_SIGNALS {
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

    /// With `echo`, each command is shown there.
    pub fn kubectl(&self, stop: Arc<AtomicBool>, echo: Option<Console>) -> Kubectl {
        let on_run =
            Arc::new(move |command: &str| echo.iter().for_each(|it| it.progress("+", command)));
        Kubectl {
            reach: self.reach(),
            patience: self.request_timeout,
            deadline: None,
            stop,
            on_run,
        }
    }

    /// Logs in, and settles the namespace.
    pub fn target(
        &self,
        kubectl: &Kubectl,
        namespace: Option<&str>,
        names: &[String],
    ) -> Result<Target, Failure> {
        let own = kubectl.log_in()?;
        let namespace = (!self.all_namespaces).then(|| namespace.map_or(own, Text::from));
        Ok(Target {
            namespace,
            names: names.iter().map(|name| name.as_str().into()).collect(),
            is_narrow: false,
        })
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
        mut kubectl: Kubectl,
        mut options: Options,
        console: Console,
        has_spinner: bool,
        shows_secrets: bool,
    ) -> Result<(Dump, Options)> {
        let request = self.trial.request()?;
        let target = self.access.target(&kubectl, self.namespace.as_deref(), &options.services)?;
        options.namespace = target.namespace.as_deref().map(String::from);
        // A request has progress lines of its own.
        if has_spinner && request.is_none() {
            kubectl.on_run = spinner();
        }
        let mut session = Session::new(kubectl, target, shows_secrets);
        let mut dump = session.capture()?;
        options.at = dump.taken_by_the_clock();
        expect_services(&dump, &Options { revision: None, ..options.clone() })?;
        if let Some(request) = request {
            let warning = session.try_request(&request, &dump, &options, &waiting(console))?;
            session.forget_all();
            dump = session.capture()?;
            dump.warnings.extend(warning.map(|message| Warning {
                file: String::new(),
                line: 0,
                message,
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
            let label = format!("{:>6}", crate::wait::span(elapsed).to_string());
            console.progress(&label, "the request has no answer yet; a pod may be starting");
        }
    }
}

/// It is cleared when the function is dropped.
fn spinner() -> Arc<dyn Fn(&str) + Send + Sync> {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    Arc::new(move |_| {
        spinner.inc(1);
        spinner
            .set_message(format!("asking the cluster: {}", count(spinner.position(), "request")));
    })
}

fn expect_services(dump: &Dump, options: &Options) -> Result<()> {
    let cluster = link(&dump.objects, &dump.logs);
    let trees = || {
        let chosen = cluster.services.iter().filter(|tree| options.selects(tree));
        chosen.filter(|tree| {
            !tree.is_plain_workload || tree.part_of.is_some() || tree.component.is_some()
        })
    };
    let place = options
        .namespace
        .as_ref()
        .map_or("any namespace".into(), |it| format!("the namespace {it}"));
    let elsewhere = if options.namespace.is_some() {
        "\nhelp: choose another namespace with -n, or all with -A"
    } else {
        ""
    };
    let is_there = |name: &str| trees().any(|tree| tree.is_called(name));
    match options.services.iter().find(|name| !is_there(name)) {
        Some(name) => match dump.nearest_service(name) {
            Some(nearest) => bail!(
                "there is no service `{name}` in {place}; the nearest is `{nearest}`{elsewhere}"
            ),
            None => bail!("there is no service `{name}` in {place}, nor any other{elsewhere}"),
        },
        None if trees().next().is_none() => bail!("there is no service in {place}{elsewhere}"),
        None => Ok(()),
    }
}
