//! What a failing revision has changed since the one that worked.

use std::collections::BTreeSet;

use super::settings::{DIGEST, Settings};
use super::{ChangeKind, FieldChange};
use crate::model::{Detail, Revision, Status};
use crate::rules::{Facts, Finding, RevisionFacts, TrafficTarget};

/// The revisions that a failing one can be compared with.
pub struct Baselines<'m, 'a> {
    /// The revisions that have worked, the best first.
    good: Vec<&'m RevisionFacts<'a>>,
    /// The service's cause, which can blame a revision whose pods have no fault.
    cause: Option<&'m Finding>,
}

impl<'m, 'a> Baselines<'m, 'a> {
    /// Picks the revisions that serve, by their share, and then those that were ready, newest
    /// first.
    pub fn of(facts: &'m Facts<'a>, cause: Option<&'m Finding>) -> Self {
        let mut good: Vec<_> = facts
            .revisions
            .iter()
            .filter(|revision| {
                revision.scope.reports(Status::True)
                    || revision.share.is_routed() && revision.is_sound()
            })
            .collect();
        good.sort_by_cached_key(|revision| {
            (
                !revision.is_sound(),
                cause.is_some() && TrafficTarget::check(facts, revision).is_err(),
                !revision.share.is_routed(),
                std::cmp::Reverse(revision.share.percent),
            )
        });
        good.truncate(2);
        Self { good, cause }
    }

    /// The revision that a failing one is compared with, and the differences if the dump shows
    /// them.
    pub fn compare(
        &self,
        failing: &RevisionFacts<'_>,
    ) -> Option<(&'m RevisionFacts<'a>, Option<Vec<FieldChange>>)> {
        let blame =
            self.cause.filter(|finding| finding.revision.as_deref() == Some(failing.name()));
        let fault =
            failing.fault.as_deref().or(blame).filter(|finding| !finding.code.is_about_status())?;
        let good = self.good.iter().copied().find(|revision| revision.name() != failing.name())?;
        // An older revision has changed nothing since a newer one.
        let is_newer = good.scope.tree.number() > failing.scope.tree.number();
        Some((good, between(good, failing, fault).filter(|_| !is_newer)))
    }
}

/// The differences, with those that can cause the fault first. `None` if the dump lacks either
/// spec.
fn between(
    good: &RevisionFacts<'_>,
    failing: &RevisionFacts<'_>,
    fault: &Finding,
) -> Option<Vec<FieldChange>> {
    let (old, new) = good.scope.tree.revision.zip(failing.scope.tree.revision)?;
    let is_whole = |object: &Revision| {
        object.metadata.shows(Detail::WholeStatus) && !object.spec.containers.is_empty()
    };
    if !is_whole(old) || !is_whole(new) || old.metadata.form != new.metadata.form {
        return None;
    }
    let (mut old, mut new) = (Settings::of(old, new).fields, Settings::of(new, old).fields);
    let fields: BTreeSet<_> = old.keys().chain(new.keys()).cloned().collect();
    // Images with the same digest are the same, whatever their names. Otherwise a changed name is
    // shown in the place of the digest.
    for digest in fields.iter().filter(|it| it.ends_with(DIGEST)) {
        let image = digest.replace(DIGEST, "image");
        let differs = |field: &str| Some(old.get(field)?.identity != new.get(field)?.identity);
        let dropped = match (differs(&image), differs(digest)) {
            (_, Some(false)) => &image,
            (Some(false), Some(true)) => continue,
            _ => digest,
        };
        old.remove(dropped);
        new.remove(dropped);
    }
    let (likely, said) = (fault.code.rule().follows_from, Said::by(fault));
    let mut changes: Vec<_> = fields
        .into_iter()
        .filter_map(|field| {
            let (from, to) = (old.remove(&field), new.remove(&field));
            let (change, setting) = match (&from, &to) {
                (Some(from), Some(to)) if from.identity != to.identity => {
                    (ChangeKind::Changed, to.setting)
                }
                (None, Some(to)) => (ChangeKind::Added, to.setting),
                (Some(from), None) => (ChangeKind::Removed, from.setting),
                _ => return None,
            };
            let rank = likely.iter().position(|it| *it == setting);
            let is_named = rank.is_some() && said.names(&field);
            let [from, to] = [from, to].map(|it| it?.shown);
            let order = (!is_named, rank.unwrap_or(usize::MAX), setting);
            Some((order, FieldChange { field, change, from, to, bears_on_cause: rank.is_some() }))
        })
        .collect();
    changes.sort_by_key(|(order, _)| *order);
    Some(changes.into_iter().map(|(_, change)| change).collect())
}

/// Makes the first help name the change that may have led to `cause`.
pub fn point_at_change(facts: &Facts<'_>, baselines: &Baselines<'_, '_>, cause: &mut Finding) {
    let failing = facts
        .revisions
        .iter()
        .find(|revision| Some(revision.scope.tree.name) == cause.revision.as_deref());
    let suspect = failing.and_then(|failing| {
        let (good, changes) = baselines.compare(failing)?;
        let mut bearing = changes?.into_iter().filter(|change| change.bears_on_cause);
        let field = bearing.next()?.field;
        // Any variable can cause a crash, so one of several is a suspect only if it is named.
        let is_variable = field.split('.').any(|part| part == "env");
        let is_suspect = !is_variable || bearing.next().is_none() || Said::by(cause).names(&field);
        is_suspect.then(|| (field, failing.scope.short_name(good.scope.tree.name)))
    });
    if let Some(((field, good), first)) = suspect.zip(cause.help.first_mut()) {
        first.text = format!("`{field}` has changed since {good}; undo that, or {}", first.text);
    }
}

/// The words of a finding's evidence and help, each between spaces.
struct Said(String);

impl Said {
    fn by(finding: &Finding) -> Self {
        let evidence = finding.evidence.iter().map(|evidence| &*evidence.value);
        // Help names a setting in backquotes.
        let settings = finding.help.iter().flat_map(|help| help.text.split('`').skip(1).step_by(2));
        Self(evidence.chain(settings).map(words).collect())
    }

    /// Whether the last part of a field is among them: `db.host` and `dbHost` name `env.DB_HOST`.
    fn names(&self, field: &str) -> bool {
        let name = words(field.rsplit(['.', '/']).next().unwrap_or(field));
        self.0.contains(&name) || self.0.contains(&format!(" {} ", name.replace(' ', "")))
    }
}

fn words(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(" ".into(), |all: String, word| all + &word.to_lowercase() + " ")
}
