//! The flags that say which services to judge, as of when and by which release's rules.

use anyhow::{Result, bail};

use super::console::capture_hint;
use super::moment::Moment;
use crate::knative::Release;
use crate::model::Dump;
use crate::render::safe;
use crate::report::{Options, Report, TimeSource, analyze, name_distance};

const MOST_LISTED: usize = 20;

#[derive(Debug, Default, clap::Args)]
pub struct Selection {
    /// Only the services in this namespace
    #[arg(short, long)]
    pub namespace: Option<String>,
    /// Only the services of this name; can be repeated
    #[arg(long, value_name = "NAME")]
    pub service: Vec<String>,
    /// Judge this revision alone
    #[arg(long, value_name = "NAME")]
    revision: Option<String>,
    /// The time to judge waits by: now, dump or RFC 3339 [default: now for a live pipe]
    #[arg(long, value_name = "TIME")]
    at: Option<Moment>,
    /// The release of Knative Serving, such as 1.15 or v1.15.2 [default: inferred]
    #[arg(long, value_name = "VERSION")]
    knative_version: Option<Release>,
}

impl Selection {
    /// Selects every service, judged as of `moment`.
    pub fn as_of(moment: Moment) -> Self {
        Self { at: Some(moment), ..Self::default() }
    }

    pub fn options(&self, dump: &Dump) -> Options {
        let at = match self.at {
            Some(moment) => moment.time().or(dump.newest().map(|time| (time, TimeSource::Dump))),
            None => Moment::Now.time().filter(|(now, _)| dump.is_live(*now)),
        };
        Options {
            namespace: self.namespace.clone(),
            services: self.service.clone(),
            revision: self.revision.clone(),
            at,
            release: self.knative_version.as_ref().cloned(),
            ..Options::default()
        }
    }

    /// The report on what is selected. Selecting nothing is an error that lists what there is.
    pub fn analyze(&self, dump: &Dump, threads: usize, traces: bool) -> Result<Report> {
        let report = analyze(dump, &Options { threads, traces, ..self.options(dump) });
        let is_there = |name: &String| {
            report
                .services
                .iter()
                .any(|service| service.name == *name || service.part_of.as_ref() == Some(name))
        };
        let absent: Vec<_> = self.service.iter().filter(|name| !is_there(name)).collect();
        if !report.services.is_empty() && absent.is_empty() {
            return Ok(report);
        }
        let whole = analyze(dump, &Options::default());
        if whole.services.is_empty() {
            let warnings = dump.warnings.iter().take(MOST_LISTED);
            bail!(
                "nothing to explain: the input holds no service or workload{}\nCapture the \
                 service's namespace with:\n  {}",
                indented(warnings.map(ToString::to_string)),
                capture_hint("explain")
            );
        }
        bail!("nothing matches {}; the dump holds:{}", self.filters(&absent), self.choices(&whole))
    }

    fn filters(&self, services: &[&String]) -> String {
        let namespace = self.namespace.iter().map(|name| format!("-n {name}"));
        let services = services.iter().map(|name| format!("--service {name}"));
        let revision = self.revision.iter().map(|name| format!("--revision {name}"));
        format!("`{}`", namespace.chain(services).chain(revision).collect::<Vec<_>>().join(" "))
    }

    /// Lists what could be selected: the services, with their revisions if one was asked for.
    /// Similar names come first.
    fn choices(&self, whole: &Report) -> String {
        let mut services: Vec<_> = whole.services.iter().collect();
        services.sort_by_cached_key(|service| {
            let distance = self.service.iter().map(|name| name_distance(name, &service.name)).min();
            (
                distance,
                self.namespace.as_ref() != Some(&service.namespace),
                &service.namespace,
                &service.name,
            )
        });
        let listed = services.iter().take(MOST_LISTED).map(|service| {
            let names = service.revisions.iter().map(|revision| revision.name.clone());
            let names = names.take(MOST_LISTED).chain(more(service.revisions.len()));
            match self.revision {
                Some(_) => format!("{}: {}", service.id(), names.collect::<Vec<_>>().join(", ")),
                None => service.id(),
            }
        });
        indented(listed.chain(more(services.len())))
    }
}

fn more(total: usize) -> Option<String> {
    (total > MOST_LISTED).then(|| format!("and {} more", total - MOST_LISTED))
}

fn indented(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| format!("\n  {}", safe::line(&line))).collect()
}
