//! Links logs, their known lines, and requests: by a key, by the pod that wrote them, or by a host.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::link::{Home, Linker};
use super::names::configuration_in;
use crate::model::{
    Answerer, Component, KSERVE_CONTROLLER, Kind, Log, LogEntry, NO_NAMESPACE, Object, Request,
    RequestSource, Requests, UNNAMED, Write, revision_in, split_url,
};
use crate::pattern::pattern;

/// Indexes into `services`, by host and then by the path of their URL.
type ByUrl<'a> = HashMap<&'a str, BTreeMap<&'a str, usize>>;
/// Indexes into `revisions`, by name and whatever the namespace.
type ByName<'a> = HashMap<&'a str, usize>;

impl<'a> Linker<'a> {
    pub(super) fn add_journal(&mut self, records: &[&'a Object], logs: &[&'a Log]) {
        let is_logged = |object: &&&Object| object.meta().kind != Kind::Event;
        if logs.is_empty() && !records.iter().any(|object| is_logged(&object)) {
            return;
        }
        // A paste need not say in which namespace a pod is.
        let pods = self.homes.iter().filter_map(|((kind, _, name), (_, home))| match home {
            Home::Revision(at) if *kind == Kind::Pod => Some((*name, *at)),
            _ => None,
        });
        let pods: HashMap<_, _> = pods.collect();
        let named = self.revision_index.iter().map(|((_, name), at)| (*name, *at));
        let mut revisions: ByName<'_> = named.clone().collect();
        // If two namespaces have a name, it does not show which of them a log belongs to.
        for (name, at) in named {
            if revisions.get(name) != Some(&at) {
                revisions.remove(name);
            }
        }
        logs.iter().for_each(|log| self.add_log(log, &pods, &revisions));
        self.revisions.iter_mut().for_each(|revision| revision.logs.sort_by_key(|log| &log.pod));
        // The known lines of a log count without its pod.
        for object in records {
            if let Object::LogEntry(log_entry) = object {
                self.cluster.absent_pods.remove(&*log_entry.writer);
            }
        }
        let is_alone = self.cluster.services.is_empty() && self.inference.is_empty();
        let hosts = self.hosts();
        // A line that names no service comes last, since it goes to the only service that the other
        // lines have named.
        let mut logged: Vec<_> = records.iter().filter(is_logged).collect();
        logged.sort_by_key(|object| match object {
            Object::LogEntry(log_entry) => log_entry.is_unknown_error,
            Object::Requests(requests) => requests.request_source != RequestSource::Gateway,
            _ => false,
        });
        for object in logged {
            match object {
                Object::LogEntry(log_entry) if log_entry.is_unknown_error => {
                    self.unknown_errors.push(log_entry)
                }
                Object::LogEntry(log_entry) if log_entry.is_unexplained => {
                    self.add_unexplained(log_entry, &pods)
                }
                Object::LogEntry(log_entry) if let Some(write) = log_entry.refuses => {
                    self.add_refusal(log_entry, write)
                }
                Object::LogEntry(log_entry) if log_entry.about.is_empty() => {
                    self.add_components_log_entry(log_entry, &pods, is_alone)
                }
                Object::LogEntry(log_entry) => self.add_log_entry(log_entry, is_alone),
                Object::Requests(requests) => self.add_requests(requests, &hosts, is_alone),
                _ => {}
            }
        }
    }

    fn add_log(&mut self, log: &'a Log, pods: &ByName<'_>, revisions: &ByName<'_>) {
        // If a revision has no pod in the input, a log belongs to it by the name of its pod.
        let by_name = || {
            let name = revision_in(&log.pod)?;
            let own = self.revision_index.get(&(&*log.namespace, name));
            let at = if log.namespace.is_empty() { own.or(revisions.get(name)) } else { own };
            let at = at.or(self.revision_index.get(&(NO_NAMESPACE, name)));
            at.filter(|at| self.revisions[**at].pods.is_empty())
        };
        let at = match self.homes.get(&(Kind::Pod, &log.namespace, &log.pod)) {
            Some((_, Home::Revision(at))) => Some(at),
            _ if log.pod.is_empty() => self.revision_index.get(&(&log.namespace, &log.revision)),
            _ => pods.get(&*log.pod).or_else(by_name),
        };
        match at.copied() {
            Some(at) => self.revisions[at].logs.push(log),
            None => _ = self.cluster.absent_pods.insert(&log.pod),
        }
    }

    /// An error that no table knows is kept only beside the object or the pod that it is about.
    fn add_unexplained(&mut self, log_entry: &'a LogEntry, pods: &ByName<'_>) {
        if log_entry.logger == KSERVE_CONTROLLER {
            let key = (Kind::InferenceService, &*log_entry.metadata.namespace, &*log_entry.about);
            if let Some((_, Home::Inference(at))) = self.homes.get(&key) {
                self.inference[*at].log_entries.push(log_entry);
            }
        } else if !log_entry.about.is_empty() {
            self.add_log_entry(log_entry, false);
        } else if let Some(at) = pods.get(&*log_entry.writer) {
            self.revisions[*at].log_entries.push(log_entry);
        }
    }

    fn add_log_entry(&mut self, log_entry: &'a LogEntry, is_alone: bool) {
        let (namespace, about) = (&*log_entry.metadata.namespace, &*log_entry.about);
        let find = |index: &HashMap<(&str, &str), usize>, name| {
            index.get(&(namespace, name)).or(index.get(&(NO_NAMESPACE, name))).copied()
        };
        let service = configuration_in(about).unwrap_or(about);
        let at = match (find(&self.service_index, about), find(&self.revision_index, about)) {
            (None, Some(at)) => return self.revisions[at].log_entries.push(log_entry),
            (Some(at), _) => at,
            (None, None) => match find(&self.service_index, service) {
                // Only a service that names none of its revisions can have this one.
                Some(at) if self.cluster.services[at].names_no_revision() => at,
                None if is_alone => self.service(namespace, service),
                _ => return,
            },
        };
        self.cluster.services[at].log_entries.push(log_entry);
    }

    fn add_components_log_entry(
        &mut self,
        log_entry: &'a LogEntry,
        pods: &ByName<'_>,
        is_alone: bool,
    ) {
        let logger = &*log_entry.logger;
        let component = Component::of_logger(logger);
        let at = pods.get(&*log_entry.writer).copied().or_else(|| {
            let trees = &self.cluster.services;
            let known = trees
                .iter()
                .find(|tree| tree.component().is_some() && tree.component() == component);
            let (namespace, name) = known
                .map_or((&*log_entry.metadata.namespace, logger), |tree| {
                    (tree.namespace, tree.name)
                });
            component.map(|_| self.plain_workload(namespace, name, component))
        });
        if let Some(at) = at {
            self.revisions[at].log_entries.push(log_entry);
        } else if is_alone {
            let at = self.nameless(UNNAMED);
            self.cluster.services[at].log_entries.push(log_entry);
        } else if log_entry.writer.is_empty() {
            self.unknown_errors.push(log_entry);
        }
    }

    /// A refusal seldom names its service, so it goes to the only one that it can be about.
    fn add_refusal(&mut self, log_entry: &'a LogEntry, write: Write) {
        let trees =
            self.cluster.services.iter().enumerate().filter(|(_, tree)| !tree.is_plain_workload());
        let named = trees.clone().find(|(_, tree)| tree.name == &*log_entry.about);
        let fitting = trees.filter(|(_, tree)| write == Write::Update || !tree.has_status());
        let only = only(fitting);
        let at =
            named.or(only).map(|(at, _)| at).unwrap_or_else(|| self.nameless(&log_entry.about));
        self.cluster.services[at].log_entries.push(log_entry);
    }

    /// Adds a service that the input does not name. No suggested command may use its made-up name.
    fn nameless(&mut self, called: &'a str) -> usize {
        self.cluster.made_up_names.insert(called);
        self.service(NO_NAMESPACE, called)
    }

    /// The service behind each host that an object names.
    fn hosts(&self) -> ByUrl<'a> {
        let mut hosts = HashMap::default();
        for (at, tree) in self.cluster.services.iter().enumerate() {
            let rules = tree.ingress.iter().flat_map(|object| &object.spec.rules);
            let of_rules = rules.flat_map(|rule| &rule.hosts).map(|host| &**host);
            hosts.extend(of_rules.chain(tree.host()).map(|host| (host, at)));
        }
        for mapping in self.domains.iter().map(|domain| domain.mapping) {
            let key = (&*mapping.metadata.namespace, &*mapping.spec.target.name);
            hosts.extend(self.service_index.get(&key).map(|at| (&*mapping.metadata.name, *at)));
        }
        let mut urls: ByUrl<'_> =
            hosts.into_iter().map(|(host, at)| (host, BTreeMap::from([("", at)]))).collect();
        // KServe sends the requests for an InferenceService to its first component.
        for tree in &self.inference {
            let meta = &tree.object.metadata;
            let first = ["transformer", "predictor"].iter().find_map(|part| {
                let name = format!("{}-{part}", meta.name);
                self.service_index.get(&(&*meta.namespace, &*name)).copied()
            });
            if let Some(((host, path), at)) = split_url(&tree.object.status.url).zip(first) {
                urls.entry(host).or_default().insert(path, at);
            }
        }
        urls
    }

    fn add_requests(&mut self, requests: &'a Requests, hosts: &ByUrl<'_>, is_alone: bool) {
        let (host, is_logged) =
            (&*requests.host, requests.request_source == RequestSource::Gateway);
        self.cluster.has_access_log |= is_logged;
        self.cluster.access_log_start =
            self.cluster.access_log_start.max(requests.log_start.time());
        if let Some(paths) = hosts.get(host) {
            // A response does not show its path, so it is that of the host's only service.
            let alone = only(paths.values()).filter(|_| !is_logged);
            if let Some(at) = paths.get(&*requests.url_path).or(alone) {
                self.cluster.services[*at].requests.push(requests);
            }
            return;
        }
        let is_address =
            host.is_empty() || host == "localhost" || host.parse::<std::net::IpAddr>().is_ok();
        let at = match (is_address, is_logged) {
            (false, _) => self.service_of_host(host, is_alone),
            (true, false) => self.service_of_response(requests, is_alone),
            (true, true) => None,
        };
        let Some(tree) = at.map(|at| &mut self.cluster.services[at]) else { return };
        if is_logged && tree.ingress.is_some_and(|object| !object.spec.rules.is_empty()) {
            tree.stray_requests.push(requests);
        } else {
            tree.requests.push(requests);
        }
    }

    /// By default a service's host is NAME.NAMESPACE.DOMAIN.
    fn service_of_host(&mut self, host: &'a str, is_alone: bool) -> Option<usize> {
        let mut labels = host.splitn(3, '.');
        let (name, namespace) = (labels.next()?, labels.next().unwrap_or_default());
        let keys = [(namespace, name), (NO_NAMESPACE, name)];
        // Another common `domain-template` gives NAME-NAMESPACE.DOMAIN.
        let joined = name.match_indices('-').map(|(at, _)| (&name[at + 1..], &name[..at]));
        if let Some(at) =
            keys.into_iter().chain(joined).find_map(|key| self.service_index.get(&key))
        {
            return Some(*at);
        }
        // Under any other domain the host may be a custom one, which has no namespace in it.
        let default_domain = pattern!(r"^(?:svc(?:\..*)?|example\.com|.*\.(?:sslip|nip|xip)\.io)$");
        if !is_alone {
            return None;
        }
        let domain = labels.next()?;
        Some(if default_domain.fits(domain) {
            self.service(namespace, name)
        } else {
            self.nameless(host)
        })
    }

    /// A response that names no host is that of the only service.
    fn service_of_response(&mut self, requests: &Requests, is_alone: bool) -> Option<usize> {
        if let Some(at) = only(
            self.cluster.services.iter().enumerate().filter(|(_, tree)| !tree.is_plain_workload()),
        ) {
            return Some(at.0);
        }
        let is_distinctive = |request: &Request| {
            !request.said.is_empty()
                || request.answerer == Answerer::Gateway
                || request.status >= Some(400)
        };
        (is_alone && requests.latest.iter().any(is_distinctive)).then(|| self.nameless(UNNAMED))
    }

    /// Gives each line that reports an error to the only service, to the one that it names, or to
    /// the only one whose pod is not ready.
    pub(super) fn place_unknown_errors(&mut self) {
        if self.unknown_errors.is_empty() {
            return;
        }
        let has_service = self.cluster.has_service();
        let shown = self.cluster.services.iter().enumerate().filter(|(_, tree)| {
            tree.part_of.is_none_or(|membership| membership.object.is_none())
                && (!tree.is_plain_workload() || !has_service)
        });
        let by_name: ByName<'_> = shown.clone().map(|(at, tree)| (tree.name, at)).collect();
        let failing = shown.clone().filter(|(_, tree)| tree.has_unready_pod());
        let (single, failing) = (only(shown).map(|(at, _)| at), only(failing).map(|(at, _)| at));
        for line in std::mem::take(&mut self.unknown_errors) {
            let mut words = line.text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
            let named = words.find_map(|word| by_name.get(word).copied());
            match single.or(named).or(failing) {
                Some(at) => self.cluster.services[at].error_lines.push(line),
                None => self.cluster.unplaced_errors.push(line),
            }
        }
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.next().is_none().then_some(first)
}
