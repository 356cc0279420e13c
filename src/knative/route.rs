//! One pass of the Route controller.

use foldhash::HashMap;

use super::chain::{Chain, Link, Mode};
use super::conditions::is_unobserved;
use super::configuration::Configured;
use super::{ConditionSet, Mark, Trace};
use crate::model::ConditionType::{
    self, AllTrafficAssigned, CertificateProvisioned, IngressReady, Ready,
};
use crate::model::Status::{self, False, True, Unknown};
use crate::model::{Conditions, Kind, Label, Meta, Reason, Serving, Target};

/// What the Route controller would write.
pub(super) struct Routed {
    pub set: ConditionSet,
    /// True if `status.traffic` lists what the spec asks for, entry by entry. None if that is not
    /// known.
    pub matches_spec: Option<bool>,
}

pub(super) fn reconcile(chain: &Chain, configuration: Option<&Configured>) -> Option<Routed> {
    let (object, set) = match chain.tree.route {
        Some(object) => (object, chain.begin(Kind::Route, object)),
        None => chain.stand_in().map(|object| (object, implied_by(object)))?,
    };
    let mut pass = Pass { chain, configuration, object, set, matches_spec: None };
    if !chain.skips(object) {
        pass.run();
    }
    Some(Routed { set: pass.set, matches_spec: pass.matches_spec })
}

/// The conditions of a Route, as far as its Service shows them.
fn implied_by(service: &Serving) -> ConditionSet {
    let mut set = ConditionSet::stored(Kind::Route, &Conditions::default());
    set.initialize();
    let Some(stored) = service.status.conditions.get(ConditionType::RoutesReady) else {
        return set;
    };
    for type_ in [AllTrafficAssigned, CertificateProvisioned, IngressReady] {
        set.mark_true(type_, None);
    }
    let type_ = match stored.reason {
        Reason::RevisionMissing | Reason::ConfigurationMissing | Reason::RevisionNotOwned => {
            AllTrafficAssigned
        }
        _ => IngressReady,
    };
    set.follow(type_, &stored.into(), str::to_owned, None);
    set
}

/// Why a traffic target gets no traffic.
struct Objection {
    status: Status,
    reason: Reason,
    message: String,
    trace: Option<Trace>,
}

enum Assignment<'a> {
    Routable(&'a str),
    Refused(Objection),
    NotInDump,
}

struct Pass<'a, 'b> {
    chain: &'b Chain<'a>,
    configuration: Option<&'b Configured<'a>>,
    /// The Route, or the Service that stands in for it.
    object: &'a Serving,
    set: ConditionSet,
    matches_spec: Option<bool>,
}

impl<'a> Pass<'a, '_> {
    fn run(&mut self) {
        let (meta, status) = (&self.object.metadata, &self.object.status);
        if meta.kind == Kind::Route && is_unobserved(meta, status.observed_generation) {
            self.await_ingress(meta, "metadata.generation");
        }
        let all_to_latest = [Target { percent: 100, ..Target::default() }];
        let traffic = match self.object.spec.traffic.as_slice() {
            [] if meta.kind != Kind::Route => &all_to_latest,
            [] => return,
            traffic => traffic,
        };
        let Some(revisions) = self.check_targets(traffic) else { return };

        // These are errors in the cluster's domain settings, which no dump holds.
        if matches!(self.set.reason(AllTrafficAssigned), Reason::Other(_)) {
            return self.set.repeat(AllTrafficAssigned);
        }
        let trace = Trace::of("every traffic target is ready", meta, "spec.traffic");
        self.set.mark_true(AllTrafficAssigned, trace);

        let mut shares = HashMap::default();
        for (target, revision) in traffic.iter().zip(revisions) {
            let key = (target.tag.as_str(), revision, target.revision_name.is_empty());
            *shares.entry(key).or_insert(0) += u64::from(target.percent);
        }
        // Equal entries are merged, so a spec that has some is never matched.
        self.matches_spec = Some(shares.len() == traffic.len());
        let is_as_stored = shares.len() == status.traffic.len()
            && status.traffic.iter().all(|target| {
                let key = (
                    target.tag.as_str(),
                    &*target.revision_name,
                    target.latest_revision == Some(true),
                );
                shares.get(&key) == Some(&target.percent.into())
            });
        self.read_network(is_as_stored);
    }

    /// The revision of each target, if all are ready. Of several that are not, the last failure
    /// is reported, else the first wait.
    fn check_targets(&mut self, traffic: &[Target]) -> Option<Vec<&'a str>> {
        let followed = self.followed_revisions();
        let mut revisions = Vec::new();
        let mut worst: Option<Objection> = None;
        for target in traffic {
            match self.check(target, &followed) {
                Assignment::Routable(revision) => revisions.push(revision),
                Assignment::Refused(it) if it.status == False || worst.is_none() => {
                    worst = Some(it)
                }
                Assignment::Refused(_) | Assignment::NotInDump => {}
            }
        }
        if let Some(Objection { status, reason, message, trace }) = worst {
            self.set.mark(AllTrafficAssigned, status, reason, &message, trace);
        }
        (revisions.len() == traffic.len()).then_some(revisions)
    }

    /// The latest ready revision of each Configuration, as of the Route's last pass.
    fn followed_revisions(&self) -> HashMap<&'a str, &'a str> {
        let followed = self.object.status.traffic.iter().filter_map(|target| {
            let link = self.chain.link(&target.revision_name)?;
            let configuration = link.tree.revision?.metadata.labels.get(Label::Configuration)?;
            (target.latest_revision == Some(true)).then_some((configuration, link.tree.name))
        });
        followed.collect()
    }

    fn check(&self, target: &Target, followed: &HashMap<&str, &str>) -> Assignment<'a> {
        if let Some(name) = target.revision_name.filled() {
            let foreign = self.chain.link(name).and_then(|link| self.check_owner(link));
            return foreign.map_or_else(|| self.check_revision(name), Assignment::Refused);
        }
        let name = target.configuration_name.filled().unwrap_or(self.chain.tree.name);
        let own = if name == self.chain.tree.name { self.configuration } else { None };
        let Some(own) = own else {
            return match followed.get(name) {
                Some(revision) => self.check_revision(revision),
                None => self.as_stored(Kind::Configuration, name),
            };
        };
        if let Some(revision) = own.latest_ready {
            return self.check_revision(revision);
        }
        let (status, said) = match own.set.get(Ready).map(|ready| ready.status) {
            Some(False) => (False, "does not have any ready Revision"),
            Some(True) => return Assignment::NotInDump,
            _ => (Unknown, "is waiting for a Revision to become ready"),
        };
        let field = format!("Configuration/{name} status.latestReadyRevisionName");
        Assignment::Refused(Objection {
            status,
            reason: Reason::RevisionMissing,
            message: format!("Configuration {name:?} {said}."),
            trace: Some(Trace { rule: "a traffic target has no ready revision", field }),
        })
    }

    fn check_owner(&self, link: Link) -> Option<Objection> {
        let Mode::OnePass(profile) = self.chain.mode else {
            let is_refused = *self.set.reason(AllTrafficAssigned) == Reason::RevisionNotOwned;
            return if is_refused {
                self.stored_objection(Kind::Revision, link.tree.name)
            } else {
                None
            };
        };
        let expected = self.object.metadata.labels.get(Label::Service)?;
        let (name, meta) = (link.tree.name, &link.tree.revision?.metadata);
        let message = match meta.labels.get(Label::Service) {
            actual if actual == Some(expected) || !profile.routes_own_revisions_only => {
                return None;
            }
            Some(actual) => {
                format!(
                    "Revision {name:?} belongs to Service {actual:?}, not Service {expected:?}."
                )
            }
            None => format!("Revision {name:?} does not belong to Service {expected:?}."),
        };
        let trace = Trace::of("a traffic target is another Service's", meta, "metadata.labels");
        Some(Objection { status: False, reason: Reason::RevisionNotOwned, message, trace })
    }

    fn check_revision(&self, name: &str) -> Assignment<'a> {
        let Some(link @ Link { ready: Some(ready), .. }) = self.chain.link(name) else {
            return self.as_stored(Kind::Revision, name);
        };
        let said = match ready.status {
            True => return Assignment::Routable(link.tree.name),
            False => "failed to become ready",
            Unknown => "is not yet ready",
        };
        Assignment::Refused(Objection {
            status: ready.status,
            reason: Reason::RevisionMissing,
            message: format!("Revision {name:?} {said}."),
            trace: Some(Trace { rule: "a traffic target is not ready", field: link.ready_field() }),
        })
    }

    /// For a target that is not in the dump, goes by what the Route has stored.
    fn as_stored(&self, kind: Kind, name: &str) -> Assignment<'a> {
        self.stored_objection(kind, name).map_or(Assignment::NotInDump, Assignment::Refused)
    }

    fn stored_objection(&self, kind: Kind, name: &str) -> Option<Objection> {
        let stored = self.set.get(AllTrafficAssigned)?;
        let is_about = stored.message.starts_with(&format!("{} {name:?} ", kind.name()));
        let Mark { status, reason, message, trace, .. } = is_about.then(|| stored.clone())?;
        Some(Objection { status, reason, message: message.to_string(), trace })
    }

    /// Placeholder Services, TLS settings and rollouts are in no dump, so what the Route has
    /// stored about them stands.
    fn read_network(&mut self, is_as_stored: bool) {
        if *self.set.reason(IngressReady) == Reason::NotOwned {
            return self.set.repeat(IngressReady);
        }
        if *self.set.reason(CertificateProvisioned) != Reason::Unset {
            self.set.repeat(CertificateProvisioned);
        }
        if *self.set.reason(CertificateProvisioned) == Reason::CertificateNotOwned {
            return;
        }
        let is_rolling_out = *self.set.reason(IngressReady) == Reason::RolloutInProgress;
        let ingress = if is_rolling_out { None } else { self.chain.tree.ingress };
        let Some(ingress) = ingress else {
            return self.set.repeat(IngressReady);
        };
        let (meta, status) = (&ingress.metadata, &ingress.status);
        match status.conditions.get(Ready) {
            // The pass itself changes the Ingress.
            _ if !is_as_stored && self.chain.mode != Mode::Settled => {
                self.await_ingress(&self.object.metadata, "status.traffic");
            }
            Some(ready) if !is_unobserved(meta, status.observed_generation) => {
                let trace = Trace::of("follows the Ingress", meta, "status.conditions[Ready]");
                self.set.follow(IngressReady, &ready.into(), |it| self.chain.carry(it), trace);
            }
            _ => self.await_ingress(meta, "status.observedGeneration"),
        }
    }

    fn await_ingress(&mut self, object: &Meta, path: &str) {
        let message = "Ingress has not yet been reconciled.";
        let trace = Trace::of("the Ingress has yet to catch up", object, path);
        self.set.mark(IngressReady, Unknown, Reason::IngressNotConfigured, message, trace);
    }
}
