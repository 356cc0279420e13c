use serde_json::json;

use crate::model::{Kind, Meta, Seconds};
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::scope::ServiceScope;

pub const RULE: Rule = Rule {
    title: "it is being deleted, and something holds it",
    detects: "An object of the service has been deleted, and a finalizer keeps it. Or its \
        namespace is Terminating. Knative does not update an object that is being deleted, so a \
        later apply has no effect. Where that stops requests or a deploy, it is reported as the \
        cause `not-reconciled`.",
    knative: "The status that it had before, often `Ready=True`.",
    fix: "Repair the controller that owns the finalizer. If that is gone for good, remove the \
        finalizer, and deploy again once the object is gone.",
    link: Link::Route,
    ..Rule::ADVICE
};

/// A controller that works removes its finalizer within this time.
const USUAL_TIME: Seconds = Seconds(30);
/// Kubernetes keeps an owner with this finalizer until the objects below it are gone.
const WAITS_FOR_CHILDREN: &str = "foregroundDeletion";

pub fn of_namespace(scope: &ServiceScope<'_>) -> Option<Problem> {
    let namespace = scope.cluster.shared.terminating_namespace(scope.service.namespace)?;
    let name = &namespace.name;
    let headline = format!("its namespace {name} is Terminating");
    let finding = Problem::new(
        Code::DeletionBlocked,
        &headline,
        format!("the namespace {name} is Terminating, so nothing can be created in it"),
    )
    .evidence([deleted_at(namespace)])
    .help_with(
        "see what is left in it",
        scope.kubectl().cluster().command("describe namespace {}", &[name]),
    );
    Some(finding.culprit(format!("the namespace {name} is Terminating")))
}

/// A deleted object that a finalizer keeps.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    meta: &'a Meta,
    finalizer: &'a str,
    /// The finalizer's place in the object's list.
    index: usize,
}

impl<'a> Held<'a> {
    pub fn of(scope: &ServiceScope<'_>, meta: &'a Meta) -> Option<Self> {
        if !meta.is_deleting() {
            return None;
        }
        let is_top = matches!(meta.kind, Kind::Service | Kind::InferenceService);
        let is_overdue = meta.deletion_timestamp.time() < scope.ago(USUAL_TIME);
        if !is_top && !is_overdue {
            return None;
        }
        let (index, finalizer) =
            meta.finalizers.iter().enumerate().find(|(_, name)| *name != WAITS_FOR_CHILDREN)?;
        Some(Self { meta, finalizer, index })
    }

    pub fn finding(self, scope: &ServiceScope<'_>) -> Problem {
        let Self { meta, finalizer, index } = self;
        // The test keeps the patch from removing another finalizer if the list has changed.
        let path = format!("/metadata/finalizers/{index}");
        let test = json!({"op": "test", "path": path, "value": finalizer});
        let patch = json!([test, {"op": "remove", "path": path}]);
        let words = format!("patch {} {{}} --type json -p {{}}", meta.kind.qualified_plural());
        let (kind, name) = (meta.kind.name(), &meta.name);
        let headline = format!("the finalizer `{finalizer}` holds the deleted {kind}");
        let summary =
            format!("the {kind} {name} was deleted, and the finalizer `{finalizer}` holds it");
        Problem::new(Code::DeletionBlocked, headline, summary)
            .evidence([deleted_at(meta)])
            .note("until it is gone, a change to it has no effect")
            .help_with(
                "repair the controller that owns the finalizer; \
                if that is gone for good, remove the finalizer",
                scope.kubectl().command(&words, &[name, &patch.to_string()]),
            )
    }
}

fn deleted_at(meta: &Meta) -> Evidence {
    let time = meta.deletion_timestamp.time();
    let value =
        time.map_or("it is being deleted".into(), |time| format!("it was deleted at {time}"));
    Evidence::field(meta, "metadata.deletionTimestamp", value).at(0, time)
}
