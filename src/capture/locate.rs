//! Resolves a name, a revision or a URL from the command line to a service in the cluster.

use std::collections::BTreeSet;

use super::api::ApiServer;
use super::request::{Request, is_valid_name};
use crate::graph::{configuration_in, host_of};
use crate::model::{Kind, Label, Meta, Object, Text};
use crate::rules::Filter;

/// A name from the command line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ServiceName {
    /// None if the typed name has no namespace in it.
    pub namespace: Option<String>,
    pub name: String,
    /// Set if what was typed has turned out to be one of the service's revisions.
    pub revision: Option<String>,
    spelling: Spelling,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Service,
    Revision,
    Host,
}

impl ServiceName {
    /// Reads `cart`, `shop/cart`, `ksvc/cart`, `shop/ksvc/cart`, `revision/cart-00002` or a URL.
    pub fn parse(typed: &str) -> Self {
        let new = |namespace: Option<&str>, name: &str, spelling| Self {
            namespace: namespace.map(String::from),
            name: name.into(),
            revision: None,
            spelling,
        };
        let is_host = |word: &str| word.contains('.') && spelling_of(word).is_none();
        let first_word = typed.split(['/', ':']).next().unwrap_or_default();
        if let Some(host) = host_of(typed).or(is_host(first_word).then_some(first_word)) {
            let host = host.split(['?', '#']).next().unwrap_or_default();
            return new(None, &host.to_ascii_lowercase(), Spelling::Host);
        }
        let by_shape = |name| {
            if configuration_in(name).is_some() { Spelling::Revision } else { Spelling::Service }
        };
        match typed.split('/').collect::<Vec<_>>()[..] {
            [kind, name] if let Some(spelling) = spelling_of(kind) => new(None, name, spelling),
            [namespace, kind, name] if let Some(spelling) = spelling_of(kind) => {
                new(Some(namespace), name, spelling)
            }
            [namespace, name] if !namespace.is_empty() => {
                new(Some(namespace), name, by_shape(name))
            }
            _ => new(None, typed, by_shape(typed)),
        }
    }

    /// Asks the cluster which service a revision or a host belongs to. `namespace` is where to
    /// look unless the name says, and None for everywhere.
    pub fn resolve(self, api: &ApiServer, namespace: Option<&str>) -> Self {
        let found = match self.spelling {
            Spelling::Service => None,
            Spelling::Revision => self.as_revision(api, namespace),
            Spelling::Host => self.as_host(api, namespace),
        };
        found.unwrap_or(self)
    }

    /// The service that has a revision of this name.
    pub fn as_revision(&self, api: &ApiServer, namespace: Option<&str>) -> Option<Self> {
        let namespace = self.namespace.as_deref().or(namespace);
        let revisions = list(api, Kind::Revision, namespace, self.filter()?);
        let meta =
            revisions.iter().map(Object::meta).find(|meta| meta.name == self.name.as_str())?;
        let owners = [Label::InferenceService, Label::Service, Label::Configuration];
        let service = owners.into_iter().find_map(|label| meta.labels.get(label))?;
        Some(Self { revision: Some(self.name.clone()), ..Self::found(meta, service) })
    }

    /// By default a host is NAME.NAMESPACE.DOMAIN, so that namespace is tried first.
    fn as_host(&self, api: &ApiServer, namespace: Option<&str>) -> Option<Self> {
        let mut labels = self.name.split('.');
        let (name, guessed) = (labels.next()?, labels.next()?);
        let kinds = [Kind::InferenceService, Kind::Service, Kind::DomainMapping];
        let by_url = [Some(guessed), None, namespace].into_iter().find_map(|namespace| {
            let mut objects =
                kinds.into_iter().flat_map(|kind| list(api, kind, namespace, Filter::All));
            objects.find_map(|object| service_at(&object, &self.name))
        });
        // The service may have had this host, or have it only inside the cluster.
        let by_name = || Self { namespace: Some(guessed.into()), ..Self::parse(name) };
        Some(by_url.unwrap_or_else(by_name))
    }

    fn found(meta: &Meta, name: &str) -> Self {
        let namespace = Some(meta.namespace.to_string());
        Self { namespace, name: name.into(), revision: None, spelling: Spelling::Service }
    }

    /// None for a name that no object can have, and that could change what a selector means.
    fn filter(&self) -> Option<Filter> {
        is_valid_name(&self.name).then(|| Filter::Name(self.name.as_str().into()))
    }

    /// The namespaces that have a service of this name, if the user may list them all.
    pub fn namespaces(&self, api: &ApiServer) -> BTreeSet<Text> {
        let Some(filter) = self.filter() else { return BTreeSet::new() };
        let kinds = Kind::SERVICES.into_iter();
        let objects = kinds.flat_map(|kind| list(api, kind, None, filter.clone()));
        objects.map(|object| object.meta().namespace.clone()).collect()
    }
}

/// What a kind stands for, in any of the ways that kubectl takes or prints it.
fn spelling_of(kind: &str) -> Option<Spelling> {
    let kind = kind.to_ascii_lowercase();
    let bare = [".serving.knative.dev", ".serving.kserve.io"]
        .iter()
        .find_map(|group| kind.strip_suffix(group));
    match bare.unwrap_or(&kind) {
        "ksvc"
        | "kservice"
        | "service"
        | "isvc"
        | "inferenceservice"
        | "inferenceservices"
        | "llmisvc"
        | "llminferenceservice" => Some(Spelling::Service),
        "services" if bare.is_some() => Some(Spelling::Service),
        "rev" | "revision" | "revisions" => Some(Spelling::Revision),
        _ => None,
    }
}

/// The service that `object` shows to answer at `host`.
fn service_at(object: &Object, host: &str) -> Option<ServiceName> {
    let meta = object.meta();
    let is_host = |url: &str| host_of(url) == Some(host);
    match object {
        Object::DomainMapping(mapping) if meta.name == host => {
            Some(ServiceName::found(meta, &mapping.spec.target.name))
        }
        Object::InferenceService(service) if is_host(&service.status.url) => {
            Some(ServiceName::found(meta, &meta.name))
        }
        Object::Service(service) => {
            let tagged = service.status.traffic.iter().find(|target| is_host(&target.url));
            let revision = tagged.map(|target| target.revision_name.to_string());
            (tagged.is_some() || is_host(&service.status.url))
                .then(|| ServiceName { revision, ..ServiceName::found(meta, &meta.name) })
        }
        _ => None,
    }
}

/// A list that cannot be read is empty here. The capture that follows says what is wrong.
fn list(api: &ApiServer, kind: Kind, namespace: Option<&str>, filter: Filter) -> Vec<Object> {
    let request = Request::List { kind, namespace: namespace.map(Text::from), filter };
    request.send(api).map(|answer| answer.dump.objects).unwrap_or_default()
}
