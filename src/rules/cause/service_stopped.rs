use crate::model::{ConditionType, InferenceService, Label, Reason, Status};
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::scope::ServiceScope;

pub const RULE: Rule = Rule {
    title: "the InferenceService was stopped on purpose",
    detects: "It has the condition `Stopped=True`, or the annotation that asks for that. No \
              request is answered, so its state is failed.",
    knative: "Nothing, since KServe removes the ksvc.",
    fix: "Remove the annotation `serving.kserve.io/stop`.",
    link: Link::Route,
    ..Rule::CAUSE
};

pub fn find(scope: &ServiceScope<'_>, object: &InferenceService) -> Option<Problem> {
    let (meta, conditions, key) = (&object.metadata, &object.status.conditions, Label::Stop.key());
    let stated = conditions
        .with(ConditionType::Stopped, Status::True)
        .or(conditions.iter().find(|condition| condition.reason == Reason::Stopped));
    // A release of KServe that does not know the annotation goes on serving.
    let is_asked =
        meta.annotations.get(Label::Stop).is_some_and(|it| it.eq_ignore_ascii_case("true"))
            && conditions.is(ConditionType::Ready, Status::False)
            && conditions.get(ConditionType::Stopped).is_some();
    let evidence = stated.map(|own| Evidence::condition(meta, own)).or_else(|| {
        is_asked.then(|| Evidence::field(meta, "metadata.annotations", format!("{key}: true")))
    })?;
    let finding = Problem::new(
        Code::ServiceStopped,
        "it was stopped on purpose",
        format!("{} was stopped with the annotation `{key}`", meta.name),
    )
    .evidence([evidence])
    .surface(Reason::Stopped, format!("It was stopped with the annotation {key}"))
    .help_with(
        "to start it again, remove the annotation",
        scope.kubectl().command(&format!("annotate isvc {{}} {key}-"), &[&meta.name]),
    );
    Some(finding)
}
