//! Links Events, also those whose pod or ReplicaSet is gone.

use super::link::{Home, Linker};
use super::names::{configuration_in, possible_stems};
use crate::model::{Detail, Event, EventType, Kind, Object, Role, revision_in};

impl<'a> Linker<'a> {
    pub(super) fn add_events(&mut self, objects: &[&'a Object]) {
        let events: Vec<&Event> = objects
            .iter()
            .filter_map(|object| match object {
                Object::Event(event) => Some(&**event),
                _ => None,
            })
            .collect();
        if self.cluster.services.is_empty() && self.domains.is_empty() {
            self.add_subjects(&events);
        }
        let place = |event: &&'a Event| {
            let kind = event.subject_kind()?;
            Some((event.last(), *event, kind, self.home_of(event, kind)?))
        };
        let mut placed: Vec<_> = events.iter().filter_map(place).collect();
        // Event names end in a nanosecond count, which settles ties within a second.
        placed.sort_by_key(|(last, ..)| *last);
        for (_, event, kind, home) in placed {
            match home {
                Home::Service(at) => self.cluster.services[at].events.push(event),
                Home::Revision(at) if kind == Kind::Pod => {
                    self.revisions[at].pod_events.push(event)
                }
                Home::Revision(at) => self.revisions[at].events.push(event),
                Home::Domain(at) => self.domains[at].events.push(event),
                Home::Inference(at) => self.inference[at].events.push(event),
            }
        }
        for revision in &mut self.revisions {
            revision.pod_events.sort_by_key(|event| &event.involved_object.name);
        }
    }

    fn home_of(&self, event: &Event, kind: Kind) -> Option<Home> {
        let subject = &event.involved_object;
        let (namespace, name) = (event.metadata.namespace.as_str(), subject.name.as_str());
        if let Some((meta, home)) = self.homes.get(&(kind, namespace, name)) {
            return meta.may_have_uid(&subject.uid).then_some(*home);
        }
        let at = match kind.role() {
            Role::Top | Role::RouteSide => {
                if let Some((_, home)) = self.homes.get(&(Kind::DomainMapping, namespace, name)) {
                    return Some(*home);
                }
                // A Route's Certificate is named after the Route's UID.
                let name = name
                    .strip_prefix("route-")
                    .and_then(|rest| self.routes.get(rest.get(..36)?).copied())
                    .unwrap_or(name);
                let (service, home) = self.homes.get(&(Kind::Service, namespace, name))?;
                return (event.last() >= service.created()).then_some(*home);
            }
            Role::Workload => {
                let stems = self.stems.get(namespace)?;
                let by_stem = possible_stems(name).find_map(|stem| stems.get(stem));
                by_stem.or(self.revision_index.get(&(namespace, name)))?
            }
            Role::RevisionSide => self.revision_index.get(&(namespace, name))?,
            Role::Parent
            | Role::Record
            | Role::Shared
            | Role::ClusterWide
            | Role::PodNeed
            | Role::Unjudged => {
                return None;
            }
        };
        // An older Event is about an earlier revision of the same name.
        let born = self.revisions[*at].revision.and_then(|object| object.metadata.created());
        (event.last() >= born || !event.metadata.shows(Detail::Dates))
            .then_some(Home::Revision(*at))
    }

    /// Makes trees from the names in Events, for a dump that holds nothing else.
    fn add_subjects(&mut self, events: &[&'a Event]) {
        for event in events {
            let name = event.involved_object.name.as_str();
            let revision = match event.subject_kind() {
                Some(kind) => match kind.role() {
                    Role::Workload => revision_in(name),
                    Role::RevisionSide => Some(name),
                    Role::Parent
                    | Role::Top
                    | Role::RouteSide
                    | Role::Record
                    | Role::Shared
                    | Role::ClusterWide
                    | Role::PodNeed
                    | Role::Unjudged => None,
                },
                None => None,
            };
            if let Some(revision) = revision.or(event.metadata.is_nameless.then_some(name)) {
                let name = configuration_in(revision).unwrap_or(revision);
                let service = self.service(&event.metadata.namespace, name);
                self.revision(service, revision);
            }
        }
        if self.cluster.services.is_empty() && self.inference.is_empty() {
            let about_pods = events.iter().filter(|event| event.subject_kind() == Some(Kind::Pod));
            for event in about_pods.filter(|event| event.type_ == EventType::Warning) {
                self.plain_workload(&event.metadata.namespace, &event.involved_object.name, None);
            }
        }
    }
}
