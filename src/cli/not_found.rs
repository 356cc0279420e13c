//! What `why` and `capture` say when the cluster has no such service.

use anyhow::{Result, bail};

use crate::capture::{ApiServer, ServiceName};
use crate::graph::{Cluster, ServiceTree, link};
use crate::model::{Component, Dump, Text};
use crate::report::Options;

const MOST_NAMESPACES: usize = 5;

fn services<'c>(
    cluster: &'c Cluster<'_>,
    options: &'c Options,
) -> impl Iterator<Item = &'c ServiceTree<'c>> {
    cluster.services.iter().filter(|tree| {
        let is_service = !tree.is_unrelated() || tree.component().is_some();
        is_service && options.namespace.as_ref().is_none_or(|namespace| namespace == tree.namespace)
    })
}

/// The first name that was asked for and that no service has.
pub fn absent_name<'o>(dump: &Dump, options: &'o Options) -> Option<&'o str> {
    if options.services.is_empty() {
        return None;
    }
    let cluster = link(&dump.objects, &dump.logs);
    let mut names = options.services.iter().map(String::as_str);
    names.find(|name| !services(&cluster, options).any(|tree| tree.is_called(name)))
}

pub fn expect_services(dump: &Dump, options: &Options, api: &ApiServer) -> Result<()> {
    let cluster = link(&dump.objects, &dump.logs);
    let place = match &options.namespace {
        Some(namespace) => format!("the namespace {namespace}"),
        None => "any namespace".into(),
    };
    let (message, elsewhere) = match absent_name(dump, options) {
        Some(name) => {
            let nearest = dump
                .nearest_service(name)
                .map_or(", nor any other".into(), |other| format!("; the nearest is `{other}`"));
            (
                format!("there is no service `{name}` in {place}{nearest}"),
                ServiceName::parse(name).namespaces(api),
            )
        }
        None if services(&cluster, options).next().is_none() => {
            (format!("there is no service in {place}"), Default::default())
        }
        None => return Ok(()),
    };
    let mut lines = vec![message];
    lines.extend(webhooks_down(&cluster));
    if !elsewhere.is_empty() {
        let names: Vec<_> = elsewhere.iter().take(MOST_NAMESPACES).map(Text::as_str).collect();
        lines.push(format!(
            "help: there is one of that name in {}; choose it with -n",
            names.join(", ")
        ));
    } else if options.namespace.is_some() {
        lines.push("help: choose another namespace with -n, or all with -A".into());
    }
    bail!(lines.join("\n"))
}

/// Without its webhook, the API server stores no new service.
fn webhooks_down(cluster: &Cluster<'_>) -> Vec<String> {
    let guards =
        [(Component::Webhook, "Knative's webhook"), (Component::KServe, "KServe's webhook")];
    let down = guards.into_iter().filter_map(|(component, noun)| {
        let is_down = |workload: &&ServiceTree<'_>| {
            workload
                .revisions
                .iter()
                .all(|revision| revision.replicas().is_some_and(|count| count.ready == 0))
        };
        let workload = cluster.workloads_of(component).find(is_down)?;
        Some(format!(
            "note: {noun} ({}/{}) is down, so no new service can be created",
            workload.namespace, workload.name
        ))
    });
    down.collect()
}
