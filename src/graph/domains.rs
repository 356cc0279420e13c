//! Hands each DomainMapping to the service that it leads to.

use super::ServiceKind;
use super::link::{Home, Linker};
use crate::model::Kind;

impl Linker<'_> {
    pub(super) fn hand_out_domains(&mut self) {
        for domain in std::mem::take(&mut self.domains) {
            let (meta, target) = (&domain.mapping.metadata, &domain.mapping.spec.target);
            let is_knatives = Kind::identify(&target.api_version, &target.kind)
                .is_some_and(|kind| kind != Kind::CoreService);
            let homes: &[Kind] = if is_knatives { &[Kind::Service, Kind::Route] } else { &[] };
            let homes = homes.iter().copied();
            let home = homes
                .filter_map(|kind| self.homes.get(&(kind, &meta.namespace, &target.name)))
                .next();
            let at = match home {
                Some((_, Home::Service(at))) => *at,
                _ => self.service(&meta.namespace, &meta.name),
            };
            let tree = &mut self.cluster.services[at];
            if tree.name == &*meta.name && tree.upper().next().is_none() {
                tree.kind = ServiceKind::Domain(domain.mapping);
            }
            tree.domains.push(domain);
        }
    }
}
