use crate::messages;
use crate::model::{Reason, RevisionMention};
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::scope::{ServiceScope, unmet};

pub const RULE: Rule = Rule {
    title: "the traffic names a revision or configuration that does not exist",
    detects: "An entry of `spec.traffic`, even one with 0 % or only a tag, names something that \
              Knative cannot find. The Route then keeps its old routing and takes no change.",
    knative: "`RevisionMissing` with `referenced in traffic not found`, or \
              `ConfigurationMissing`. Of the five `RevisionMissing` messages, only this one means \
              that a revision is missing.",
    fix: "Correct or remove the entry. A revision that was deleted does not come back.",
    link: Link::Route,
    ..Rule::CAUSE
};

const MOST_NAMES: usize = 5;

/// `end_canary` is the command that gives a component's latest revision all the traffic.
pub fn find(scope: &ServiceScope<'_>, end_canary: impl Fn() -> Option<String>) -> Option<Problem> {
    let service = scope.service;
    unmet(service).find_map(|(meta, condition)| {
        let (kind, name) = match condition.revision_mention() {
            Some((name, RevisionMention::NotFound)) => ("revision", name),
            _ if condition.reason == Reason::ConfigurationMissing => {
                ("configuration", messages::knative::configuration_named(&condition.message)?)
            }
            _ => return None,
        };
        // The Route may have looked a moment before the object was there.
        let mut present = service
            .revisions
            .iter()
            .filter(|revision| revision.revision.is_some())
            .map(|revision| revision.name);
        if present.clone().any(|it| it == name) {
            return None;
        }
        let known: Vec<_> = present.by_ref().take(MOST_NAMES).collect();
        let more = if present.next().is_some() { " and older ones" } else { "" };
        let headline = format!("its traffic names the {kind} {name}, which does not exist");
        let summary = format!(
            "the traffic of {} goes to the {kind} {name}, which does not exist",
            service.name
        );
        let resource = if service.service.is_some() { "edit ksvc {}" } else { "edit rt {}" };
        let (help, command) = match service.part_of {
            Some(_) => ("end the canary, whose other revision is gone", end_canary()),
            None => (
                "correct or remove that entry of `spec.traffic`",
                scope.kubectl().command(resource, &[service.name]),
            ),
        };
        let finding = Problem::new(Code::TrafficTargetMissing, headline, summary)
            .evidence([Evidence::condition(meta, condition)])
            .surface(condition.reason.clone(), &*condition.message)
            .notes((!known.is_empty()).then(|| format!("the dump has {}{more}", known.join(", "))))
            .help_with(help, command);
        Some(finding)
    })
}
