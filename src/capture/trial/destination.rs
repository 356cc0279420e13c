//! Where each step of `--try` goes.

use super::curl::Address;
use super::forward::Port;
use crate::capture::failure::Failure;
use crate::graph::{Cluster, RevisionTree, ServiceTree};
use crate::messages::kubectl::Trouble;
use crate::model::{Kind, MODEL_SERVER, Part, Target, Text};
use crate::report::Options;

const MODEL_SERVER_PORT: u32 = 8080;

pub struct Destination {
    pub url: Address,
    pub gateway: Option<Port>,
    pub is_knative: bool,
    /// None if the service has no revision whose pod could be asked.
    pub revision: Option<Chosen>,
}

/// The revision in question.
pub struct Chosen {
    pub name: Text,
    pub reach: Reach,
    pub is_h2c: bool,
    pub ready_pod: Option<Port>,
}

/// Which of the requests for the URL go to a revision.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    All,
    Some,
    None,
}

/// The one service that `options` selects, if there is one.
pub fn chosen_service<'c, 'a>(
    cluster: &'c Cluster<'a>,
    options: &Options,
) -> Result<Option<&'c ServiceTree<'a>>, Failure> {
    let chosen =
        cluster.services.iter().filter(|tree| options.selects(tree) && !options.covers(tree));
    let mut served = chosen.filter(|tree| {
        tree.service.is_some() || tree.inference_service().is_some() || tree.llm_service().is_some()
    });
    match (served.next(), served.next()) {
        (only, None) => Ok(only),
        _ => Err(Failure::new(
            Trouble::Lasting,
            "--try asks one service, and there are several\nhelp: name one",
        )),
    }
}

impl Destination {
    /// None for a service that has no URL.
    pub fn of(service: &ServiceTree<'_>, options: &Options) -> Result<Option<Self>, Failure> {
        let entry = entry_of(service);
        let has_revision = |part: &&ServiceTree<'_>| {
            part.revisions.iter().any(|it| Some(it.name) == options.revision.as_deref())
        };
        let part = service.parts().iter().find(has_revision).unwrap_or(entry);
        let targets = part.service.map_or(&[][..], |ksvc| &ksvc.status.traffic);
        let is_named = options.is_gate || options.revision.is_some();
        let revision = match &options.revision {
            Some(name) => part.revisions.iter().find(|revision| revision.name == name),
            None if is_named => part.revisions.first(),
            None => {
                let mut routed = part.revisions.iter().filter(|it| share(targets, it) > 0);
                routed.next().or(part.revisions.first())
            }
        };
        let of_tag = revision.filter(|it| is_named && share(targets, it) < 100).and_then(|it| {
            let mut own = targets.iter().filter(|target| target.revision_name == it.name);
            own.find_map(|target| target.url.filled())
        });
        let own = match service.inference_service() {
            Some(parent) if std::ptr::eq(part, entry) => parent.object.status.url.filled(),
            _ => part.url(),
        };
        let Some(text) = of_tag.or(own) else { return Ok(None) };
        let url = Address::parse(text).ok_or_else(|| {
            let message = format!("--try asks only a plain http or https URL, and not `{text}`");
            Failure::new(Trouble::Lasting, message)
        })?;
        let gateway = part.load_balancer().and_then(|it| it.service()).map(|address| Port {
            kind: Kind::CoreService,
            namespace: address.namespace,
            name: address.name,
            number: if url.is_tls { 443 } else { 80 },
        });
        let revision = revision.filter(|_| service.llm_service().is_none()).map(|revision| {
            let reach = match share(targets, revision) {
                _ if of_tag.is_some() || targets.is_empty() => Reach::All,
                0 => Reach::None,
                1..100 => Reach::Some,
                _ => Reach::All,
            };
            Chosen::of(revision, reach)
        });
        Ok(Some(Self { url, gateway, is_knative: part.is_knative(), revision }))
    }

    pub fn reach(&self) -> Reach {
        self.revision.as_ref().map_or(Reach::All, |revision| revision.reach)
    }

    pub fn ready_pod(&self) -> Option<&Port> {
        self.revision.as_ref()?.ready_pod.as_ref()
    }
}

impl Chosen {
    fn of(revision: &RevisionTree<'_>, reach: Reach) -> Self {
        let is_h2c = revision.revision.is_some_and(|object| object.speaks_h2c());
        let ready = revision.pods.iter().filter(|pod| pod.is_ready());
        let ready_pod = ready.max_by_key(|pod| pod.metadata.created()).map(|pod| {
            let server = pod.spec.container(MODEL_SERVER).or(pod.spec.serving_container());
            let declared = server.and_then(|container| container.ports.first());
            let own = declared.map_or(MODEL_SERVER_PORT, |port| port.container_port);
            let number = revision.revision.map_or(own, |object| object.serving_port());
            let (namespace, name) = (pod.metadata.namespace.clone(), pod.metadata.name.clone());
            Port { kind: Kind::Pod, namespace, name, number }
        });
        Self { name: revision.name.into(), reach, is_h2c, ready_pod }
    }
}

fn share(targets: &[Target], revision: &RevisionTree<'_>) -> u32 {
    let own = targets.iter().filter(|target| target.revision_name == revision.name);
    own.map(|target| target.percent).fold(0, u32::saturating_add)
}

/// The component of an InferenceService that gets its requests, or else the service itself.
fn entry_of<'t, 'a>(service: &'t ServiceTree<'a>) -> &'t ServiceTree<'a> {
    [Part::Transformer, Part::Predictor]
        .into_iter()
        .find_map(|it| service.part(it))
        .unwrap_or(service)
}
