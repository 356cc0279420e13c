//! Joins the fragments of a paste, which can lack the namespace or the name that would link them.

use foldhash::{HashMap, HashSet};

use super::ObjectSet;
use super::kserve::named_after;
use super::names::configuration_in;
use crate::model::{
    ConditionType, Detail, Event, Form, Kind, Label, Meta, Object, ObjectCopy, Role, Status, Text,
    revision_in,
};

/// Returns `objects`, with the fragments of each object merged into one.
pub(super) fn fit_together(mut objects: Vec<Object>) -> Vec<Object> {
    if !objects.iter().any(|object| is_fragment(object.meta())) {
        return objects;
    }
    drop_quoted(&mut objects);
    adopt_namespace(&mut objects);
    adopt_names(&mut objects);
    drop_repeated_events(&mut objects);
    add_messages(&mut objects);
    complete_from_rows(&mut objects);
    let mut set = ObjectSet::default();
    objects.into_iter().for_each(|object| set.see(ObjectCopy::listed(object)));
    set.into_copies().map(|copy| copy.object).collect()
}

/// The one value among `values`, if they are all the same.
fn only(mut values: impl Iterator<Item = Text>) -> Option<Text> {
    values.next().filter(|first| values.all(|it| it == *first))
}

fn adopt_namespace(objects: &mut [Object]) {
    let placed = || objects.iter().map(Object::meta).filter(|meta| !meta.namespace.is_empty());
    let by_name: HashMap<_, _> =
        placed().map(|meta| ((meta.kind, meta.name.clone()), meta.namespace.clone())).collect();
    let knatives = placed().filter(|meta| {
        meta.kind.role() < Role::Workload
            || meta.labels.has(Label::Revision)
            || named_after(&meta.name).next().is_some()
    });
    let usual = only(knatives.map(|meta| meta.namespace.clone()));
    let of_service = |meta: &Meta| {
        let revision =
            meta.name.strip_suffix("-deployment").or(revision_in(&meta.name)).unwrap_or(&meta.name);
        by_name.get(&(Kind::Service, configuration_in(revision).unwrap_or(revision).into()))
    };
    for meta in objects.iter_mut().map(Object::meta_mut) {
        if meta.namespace.is_empty() && is_fragment(meta) && meta.kind.role() != Role::ClusterWide {
            let own = by_name.get(&(meta.kind, meta.name.clone())).or_else(|| of_service(meta));
            meta.namespace = own.or(usual.as_ref()).cloned().unwrap_or_default();
        }
    }
}

/// Drops a quoted message if the input has the status of its service, which shows more and is more
/// likely current.
fn drop_quoted(objects: &mut Vec<Object>) {
    let service = |meta: &Meta| {
        (meta.namespace.clone(), Text::from(meta.labels.get(Label::Service).unwrap_or(&meta.name)))
    };
    let whole = objects.iter().filter(|object| {
        object.meta().shows(Detail::WholeStatus)
            && object.conditions().is_some_and(|all| !all.is_empty())
    });
    let with_status: HashSet<_> = whole
        .map(Object::meta)
        .filter(|meta| !meta.is_nameless)
        .map(service)
        .flat_map(|it| [(Text::default(), it.1.clone()), it])
        .collect();
    objects.retain(|object| {
        object.meta().shows(Detail::Present) || !with_status.contains(&service(object.meta()))
    });
}

/// Fills in a fragment from the object's row in a table, which may have its age and its readiness.
fn complete_from_rows(objects: &mut [Object]) {
    let (rows, others): (Vec<_>, Vec<_>) =
        objects.iter_mut().partition(|object| !object.meta().shows(Detail::Traffic));
    let rows: HashMap<_, _> = rows.iter().map(|object| (object.key(), &**object)).collect();
    for object in others.into_iter().filter(|object| is_fragment(object.meta())) {
        let Some(row) = rows.get(&object.key()).map(|object| Object::clone(object)) else {
            continue;
        };
        if object.meta().created().is_none() {
            object.meta_mut().creation_timestamp = row.meta().creation_timestamp;
        }
        let ready = row.conditions().and_then(|conditions| conditions.get(ConditionType::Ready));
        if let Some(own) = object
            .conditions_mut()
            .filter(|conditions| conditions.get(ConditionType::Ready).is_none())
        {
            own.0 = own.iter().chain(ready).cloned().collect();
        }
    }
}

/// Gives unnamed fragments the name of the only service, or of its latest revision.
fn adopt_names(objects: &mut [Object]) {
    let mut naming = Naming::of(objects);
    for object in objects.iter_mut().filter(|object| object.meta().is_nameless) {
        name_after_predictor(object);
    }
    for meta in objects.iter_mut().map(Object::meta_mut).filter(|meta| meta.is_nameless) {
        naming.name(meta);
    }
    for object in objects {
        if let Object::Event(event) = object {
            naming.name_subject(event);
        }
    }
}

/// The status of an InferenceService has its name in the name of its predictor's revision.
fn name_after_predictor(object: &mut Object) {
    if let Object::InferenceService(isvc) = object
        && let Some(predictor) = &isvc.status.components.predictor
        && let Some((name, _)) = predictor.latest_created_revision.rsplit_once("-predictor-")
    {
        (isvc.metadata.name, isvc.metadata.is_nameless) = (name.into(), false);
    }
}

/// The names that an unnamed fragment can get.
struct Naming {
    service: Option<Text>,
    revision: Option<Text>,
    taken: HashSet<(Kind, Text)>,
    /// The real name for each made-up one that has been replaced.
    renamed: HashMap<Text, Text>,
}

impl Naming {
    fn of(objects: &[Object]) -> Self {
        let metas = || objects.iter().map(Object::meta);
        let only_name =
            |kind| only(metas().filter(|meta| meta.kind == kind).map(|meta| meta.name.clone()));
        let service = only_name(Kind::Service);
        let latest =
            if service.is_some() { objects.iter().find_map(latest_revision) } else { None };
        let with_status = metas().filter(|meta| meta.shows(Detail::WholeStatus));
        Self {
            service,
            revision: latest.or_else(|| only_name(Kind::Revision)),
            taken: with_status.map(|meta| (meta.kind, meta.name.clone())).collect(),
            renamed: HashMap::default(),
        }
    }

    /// Gives a fragment its name, if that is free, and the label that links it to its parent.
    fn name(&mut self, meta: &mut Meta) {
        let name = match meta.kind.role() {
            Role::Top | Role::RouteSide => self.service.clone(),
            Role::RevisionSide => self.revision.clone(),
            _ => None,
        };
        if let Some(name) = name
            && self.taken.insert((meta.kind, name.clone()))
        {
            meta.is_nameless = false;
            self.renamed.insert(std::mem::replace(&mut meta.name, name.clone()), name);
        }
        let (label, parent) = match meta.kind.role() {
            Role::Workload => (Label::Revision, &self.revision),
            _ => (Label::Service, &self.service),
        };
        if let Some(parent) = parent
            && !meta.labels.has(label)
        {
            meta.labels.set(label, parent);
        }
    }

    fn name_subject(&self, event: &mut Event) {
        let subject = &event.involved_object;
        let is_in_input = Kind::named(&subject.kind)
            .is_some_and(|kind| self.taken.contains(&(kind, subject.name.clone())));
        let is_below_revision = matches!(
            event.subject_kind().map(Kind::role),
            Some(Role::Workload | Role::RevisionSide)
        );
        // If the input has only Events, take a pod that they name to be one of the revision's.
        let may_guess = event.metadata.is_nameless && is_below_revision && !is_in_input;
        let guessed = if may_guess { self.revision.as_ref() } else { None };
        if let Some(name) = self.renamed.get(&subject.name).or(guessed) {
            event.involved_object.name = name.clone();
            event.metadata.is_nameless = false;
        }
    }
}

/// The newest revision that a Service's status names.
fn latest_revision(object: &Object) -> Option<Text> {
    let Object::Service(ksvc) = object else { return None };
    let blamed =
        ksvc.status.conditions.iter().find_map(|condition| Some(condition.revision_mention()?.0));
    ksvc.status.latest_created_revision_name.filled().or(blamed).map(Text::from)
}

/// Drops Events that two forms of text both have. Events have no names in text, so the fuller form
/// of each object's Events is kept.
fn drop_repeated_events(objects: &mut Vec<Object>) {
    let about = |object: &Object| match object {
        Object::Event(event) => Some((event.metadata.namespace.clone(), event.subject()?)),
        _ => None,
    };
    let mut fullest = HashMap::<_, Form>::default();
    for (subject, form) in
        objects.iter().filter_map(|object| Some((about(object)?, object.meta().form)))
    {
        fullest.entry(subject).and_modify(|known| *known = form.min(*known)).or_insert(form);
    }
    objects.retain(|object| {
        about(object).is_none_or(|subject| fullest.get(&subject) == Some(&object.meta().form))
    });
}

/// Adds quoted messages to the rows of Revisions, since a table has only their reasons.
fn add_messages(objects: &mut [Object]) {
    let (quoted, others): (Vec<_>, Vec<_>) = objects
        .iter_mut()
        .filter(|object| object.meta().kind == Kind::Revision)
        .partition(|object| !object.meta().shows(Detail::Present));
    let quoted: HashMap<_, _> = quoted.iter().map(|object| (object.key(), &**object)).collect();
    for object in others.into_iter().filter(|object| !object.meta().shows(Detail::WholeStatus)) {
        let is_unready = object
            .conditions()
            .is_some_and(|conditions| !conditions.is(ConditionType::Ready, Status::True));
        if let Some(message) = quoted.get(&object.key()).map(|object| Object::clone(object))
            && is_unready
        {
            let labels = object.meta().labels.clone();
            *object = message;
            object.meta_mut().labels = labels;
        }
    }
}

fn is_fragment(meta: &Meta) -> bool {
    !meta.shows(Detail::EveryField) || meta.is_nameless
}
