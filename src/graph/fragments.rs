//! Joins the fragments of a paste, which can lack the namespace or the name that would link them.

use foldhash::{HashMap, HashSet};

use super::ObjectSet;
use super::names::configuration_in;
use crate::model::{
    ConditionType, Detail, Form, Kind, Label, Meta, Object, ObjectCopy, Role, Status, Text,
    revision_in,
};

/// Returns `objects`, with the fragments of each object merged into one.
pub(super) fn fit_together(mut objects: Vec<Object>) -> Vec<Object> {
    if !objects.iter().any(|object| is_piece(object.meta())) {
        return objects;
    }
    drop_quoted(&mut objects);
    adopt_namespace(&mut objects);
    adopt_names(&mut objects);
    drop_retold_events(&mut objects);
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
    let knatives = placed()
        .filter(|meta| meta.kind.role() < Role::Workload || meta.labels.has(Label::Revision));
    let usual = only(knatives.map(|meta| meta.namespace.clone()));
    let of_service = |meta: &Meta| {
        let revision =
            meta.name.strip_suffix("-deployment").or(revision_in(&meta.name)).unwrap_or(&meta.name);
        by_name.get(&(Kind::Service, configuration_in(revision).unwrap_or(revision).into()))
    };
    for meta in objects.iter_mut().map(Object::meta_mut) {
        if meta.namespace.is_empty() && is_piece(meta) && meta.kind.role() != Role::ClusterWide {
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
    let told: HashSet<_> = whole
        .map(Object::meta)
        .filter(|meta| !meta.is_nameless)
        .map(service)
        .flat_map(|it| [(Text::default(), it.1.clone()), it])
        .collect();
    objects.retain(|object| {
        object.meta().shows(Detail::Present) || !told.contains(&service(object.meta()))
    });
}

/// Fills in a fragment from the object's row in a table, which may have its age and its readiness.
fn complete_from_rows(objects: &mut [Object]) {
    let (rows, others): (Vec<_>, Vec<_>) =
        objects.iter_mut().partition(|object| !object.meta().shows(Detail::Traffic));
    let rows: HashMap<_, _> = rows.iter().map(|object| (object.key(), &**object)).collect();
    for object in others.into_iter().filter(|object| is_piece(object.meta())) {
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
    let names = |kind| {
        objects
            .iter()
            .map(Object::meta)
            .filter(move |meta| meta.kind == kind)
            .map(|meta| meta.name.clone())
    };
    let service = only(names(Kind::Service));
    let latest = objects.iter().find_map(|object| {
        let Object::Service(it) = object else { return None };
        let blamed =
            it.status.conditions.iter().find_map(|condition| Some(condition.revision_mention()?.0));
        it.status.latest_created_revision_name.filled().or(blamed).map(Text::from)
    });
    let latest = if service.is_some() { latest } else { None };
    let revision = latest.or_else(|| only(names(Kind::Revision)));
    let told = objects.iter().map(Object::meta).filter(|meta| meta.shows(Detail::WholeStatus));
    let mut taken: HashSet<_> = told.map(|meta| (meta.kind, meta.name.clone())).collect();
    let mut renamed = HashMap::default();
    for object in objects.iter_mut().filter(|object| object.meta().is_nameless) {
        if let Object::InferenceService(it) = object
            && let Some(predictor) = &it.status.components.predictor
            && let Some((name, _)) = predictor.latest_created_revision.rsplit_once("-predictor-")
        {
            (it.metadata.name, it.metadata.is_nameless) = (name.into(), false);
        }
    }
    for meta in objects.iter_mut().map(Object::meta_mut).filter(|meta| meta.is_nameless) {
        let name = match meta.kind.role() {
            Role::Top | Role::RouteSide => service.clone(),
            Role::RevisionSide => revision.clone(),
            _ => None,
        };
        if let Some(name) = name.filter(|it| taken.insert((meta.kind, it.clone()))) {
            meta.is_nameless = false;
            renamed.insert(std::mem::replace(&mut meta.name, name.clone()), name);
        }
        let label =
            if meta.kind.role() == Role::Workload { Label::Revision } else { Label::Service };
        let parent = if label == Label::Revision { &revision } else { &service };
        if let Some(parent) = parent.as_ref()
            && !meta.labels.has(label)
        {
            meta.labels.set(label, parent);
        }
    }
    for object in objects {
        let Object::Event(event) = object else { continue };
        let is_nameless = event.metadata.is_nameless;
        let kind = if is_nameless { event.subject_kind().map(Kind::role) } else { None };
        // If the input has only Events, take a pod that they name to be one of the revision's.
        let guessed = if matches!(kind, Some(Role::Workload | Role::RevisionSide)) {
            revision.clone()
        } else {
            None
        };
        let subject = &mut event.involved_object;
        let is_there = Kind::named(&subject.kind)
            .is_some_and(|kind| taken.contains(&(kind, subject.name.clone())));
        let guessed = if is_there { None } else { guessed };
        if let Some(name) = renamed.get(&subject.name).cloned().or(guessed) {
            subject.name = name;
            event.metadata.is_nameless = false;
        }
    }
}

/// Drops Events that two forms of text both have. Events have no names in text, so the fuller form
/// of each object's Events is kept.
fn drop_retold_events(objects: &mut Vec<Object>) {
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
    let (told, others): (Vec<_>, Vec<_>) = objects
        .iter_mut()
        .filter(|object| object.meta().kind == Kind::Revision)
        .partition(|object| !object.meta().shows(Detail::Present));
    let told: HashMap<_, _> = told.iter().map(|object| (object.key(), &**object)).collect();
    for object in others.into_iter().filter(|object| !object.meta().shows(Detail::WholeStatus)) {
        let is_unready = object
            .conditions()
            .is_some_and(|conditions| !conditions.is(ConditionType::Ready, Status::True));
        if let Some(message) = told.get(&object.key()).map(|object| Object::clone(object))
            && is_unready
        {
            let labels = object.meta().labels.clone();
            *object = message;
            object.meta_mut().labels = labels;
        }
    }
}

fn is_piece(meta: &Meta) -> bool {
    !meta.shows(Detail::EveryField) || meta.is_nameless
}
