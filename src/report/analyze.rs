//! From a dump to its report.

use foldhash::{HashMap, HashSet};
use rayon::ThreadPool;
use rayon::iter::{IntoParallelRefIterator, ParallelExtend, ParallelIterator};

use super::missing::Gaps;
use super::{
    Missing, Options, Report, SCHEMA_VERSION, ServiceReport, TimeSource, called, counts, service,
    shared, trace,
};
use crate::graph::{Cluster, ServiceTree, link};
use crate::knative::Versions;
use crate::model::{ConditionType, Dump, Log, Origin, Text, Warning};
use crate::rules::{ClusterScope, Facts, Judgement, Kubectl, Observed, Platform, labelled};
use crate::threads;

/// A thread is started only for at least this many objects.
const OBJECTS_PER_THREAD: usize = 200;

/// Diagnoses every service in `dump`. The same dump and options always give the same report.
pub fn analyze(dump: &Dump, options: &Options) -> Report {
    let time_of_judging = || match options.at {
        Some((time, source)) => (Some(time), source),
        None => (dump.newest(), TimeSource::Dump),
    };
    let dump = &*dump.as_of(|| time_of_judging().0);
    let link_all = || dump.clusters().map(|objects| link(objects, &dump.logs)).collect::<Vec<_>>();
    let pool = threads::pool(options.threads.min(dump.objects.len() / OBJECTS_PER_THREAD));
    let (clusters, (now, as_of_source)) = match &pool {
        Some(pool) => pool.join(link_all, time_of_judging),
        None => (link_all(), time_of_judging()),
    };
    let may_be_later =
        options.at.is_none() && now.is_some_and(|newest| dump.may_be_later_than(newest));
    let scopes = clusters.iter().map(|cluster| ClusterScope {
        cluster,
        losses: &dump.losses,
        now,
        may_be_later,
        reach: &options.reach,
    });
    let has_service = clusters.iter().any(Cluster::has_service);
    let scopes = scopes.filter(|scope| scope.cluster.has_service() || !has_service);
    let (mut services, missing) = diagnose_all(scopes, options, pool.as_ref());
    let shared_causes = shared::causes(&services);
    Report {
        counts: counts::of(&services, &shared_causes, now),
        schema_version: SCHEMA_VERSION,
        gate: None,
        now,
        as_of: now.filter(|time| time.is_dated()),
        as_of_source,
        shared_causes,
        shared_warnings: shared::warnings(&mut services),
        services,
        missing,
        warnings: clusters
            .iter()
            .flat_map(|cluster| unjudged(cluster, options).chain(unplaced_errors(cluster)))
            .chain(unused_logs(dump, &clusters))
            .chain(dump.warnings.clone())
            .collect(),
    }
}

/// The reports on the selected services, the worst first, and the kinds that the dump lacks.
fn diagnose_all<'a>(
    scopes: impl Iterator<Item = ClusterScope<'a>>,
    options: &'a Options,
    pool: Option<&ThreadPool>,
) -> (Vec<ServiceReport>, Vec<Missing>) {
    let (mut gaps, mut seen) = (Gaps::default(), HashSet::default());
    let (mut services, mut origins) = (Vec::new(), Vec::new());
    for scope in scopes {
        let mut trees =
            Vec::from_iter(scope.cluster.services.iter().filter(|tree| options.selects(tree)));
        // If one service was recreated, two snapshots count as two clusters, and the other services
        // are in both.
        trees.retain(|tree| {
            let top = tree.metas().next().map(|meta| (&meta.uid, meta.created()));
            seen.insert((tree.namespace, tree.name, top))
        });
        let analysis = Analysis::new(scope, options);
        let diagnose = |tree: &&ServiceTree<'_>| analysis.diagnose(tree);
        let known = services.len();
        match pool {
            Some(pool) => pool.install(|| services.par_extend(trees.par_iter().map(diagnose))),
            None => services.extend(trees.iter().map(diagnose)),
        }
        for (tree, report) in trees.iter().zip(&services[known..]) {
            gaps.add(scope.cluster, tree, report);
            origins.push(tree.metas().next().map(|meta| &meta.origin));
        }
    }
    tell_apart(&mut services, &origins);
    services.sort_by_cached_key(|service| {
        (service.state, Text::from(&*service.namespace), Text::from(&*service.name))
    });
    (services, gaps.finish())
}

fn unused_logs(dump: &Dump, clusters: &[Cluster<'_>]) -> Option<Warning> {
    let is_absent = |pod: &str| clusters.iter().all(|cluster| cluster.absent_pods.contains(pod));
    let mut unused = dump.logs.iter().filter(|log| !log.pod.is_empty() && is_absent(&log.pod));
    let Log { pod, origin, .. } = unused.next()?;
    let message = match unused.count() {
        0 => format!("this log is not used: the input lacks its pod, {pod}"),
        more => format!("this log and {more} more are not used: the input lacks their pods"),
    };
    Some(Warning { file: origin.file.to_string(), line: origin.line, message })
}

/// Adds the file to each service whose name another one has too.
fn tell_apart(services: &mut [ServiceReport], origins: &[Option<&Origin>]) {
    let mut files = HashMap::<_, Vec<_>>::default();
    for (service, origin) in services.iter().zip(origins) {
        files
            .entry((service.kind, service.id()))
            .or_default()
            .extend(origin.map(|origin| &origin.file));
    }
    for (service, origin) in services.iter_mut().zip(origins) {
        service.file = origin.and_then(|Origin { file, line, .. }| {
            match &files[&(service.kind, service.id())][..] {
                [first, second, ..] if first == second => Some(format!("{file}:{line}")),
                [_, _, ..] => Some(file.to_string()),
                _ => None,
            }
        });
    }
}

/// Warns of each object that serves requests, is not ready, and has no rules in kdiag.
fn unjudged<'c>(
    cluster: &'c Cluster<'_>,
    options: &'c Options,
) -> impl Iterator<Item = Warning> + 'c {
    let chosen = cluster.unjudged.iter().filter(|object| {
        options.namespace.as_deref().is_none_or(|name| object.metadata.namespace == name)
    });
    chosen.filter_map(|object| {
        let (meta, ready) =
            (&object.metadata, object.status.conditions.unmet(ConditionType::Ready)?);
        let (kind, why) = (meta.kind.name(), labelled(ready.reason.as_str(), &ready.message));
        let message = format!(
            "kdiag does not judge the {kind} {}/{}, which is not Ready",
            meta.namespace, meta.name
        );
        Some(Warning {
            file: meta.origin.file.to_string(),
            line: meta.origin.line,
            message: labelled(&message, &why),
        })
    })
}

fn unplaced_errors<'c>(cluster: &'c Cluster<'_>) -> impl Iterator<Item = Warning> + 'c {
    cluster.unplaced_errors.iter().map(|line| Warning {
        file: line.metadata.origin.file.to_string(),
        line: line.metadata.origin.line,
        message: format!("this error names none of the services: {}", line.text),
    })
}

/// What the reports of all the services of a cluster share.
pub struct Analysis<'a> {
    scope: ClusterScope<'a>,
    options: &'a Options,
    platform: Platform<'a>,
}

impl<'a> Analysis<'a> {
    pub fn new(scope: ClusterScope<'a>, options: &'a Options) -> Self {
        Self { scope, options, platform: Platform::of(scope) }
    }

    pub fn diagnose(&self, tree: &ServiceTree<'_>) -> ServiceReport {
        let (mut report, cluster) = (self.judge(tree), self.scope.cluster);
        if report.cause.is_some() {
            let kubectl = Kubectl::of(cluster, tree, self.scope.reach);
            called::add(&mut report, (cluster, tree), kubectl, |other| self.judge(other));
        }
        report
    }

    fn judge(&self, tree: &ServiceTree<'_>) -> ServiceReport {
        let Self { scope, options, platform } = self;
        let versions_of = |tree: &ServiceTree<'_>| match tree.inference_service() {
            Some(_) => Versions::default(),
            None => Versions::infer(scope.cluster, tree, options.release),
        };
        let parts = tree.inference_service().map_or(&[][..], |parent| &parent.parts);
        let (versions, of_parts) =
            (versions_of(tree), Vec::from_iter(parts.iter().map(versions_of)));
        let facts = |tree, versions| Facts::of(scope.service(tree, versions), platform);
        let components = parts.iter().zip(&of_parts).map(|(part, versions)| facts(part, versions));
        let observed = Observed::new(facts(tree, &versions), components.collect());
        let judgement = Judgement::of(&observed, options.focus());
        let mut report = service::report(&judgement, options);
        if options.traces {
            report.trace = trace::rows(&observed, &judgement);
        }
        report
    }
}
