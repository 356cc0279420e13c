use crate::rules::Code;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::observation::revision::{Objection, RevisionFacts};

pub const RULE: Rule = Rule {
    title: "its newest revision is ready and gets no traffic",
    detects: "`spec.traffic` gives all requests to older revisions by name, so a deploy changes \
              nothing that users see. That is right for a preview, and often left over from a \
              rollback.",
    knative: "`Ready=True`.",
    fix: "Route to the latest revision again, unless its requests have failed or its log has \
          errors.",
    ..Rule::ADVICE
};

/// `unpin` gives the command that routes to the revision, or what speaks against that.
pub fn find(
    revision: &RevisionFacts<'_>,
    unpin: impl Fn() -> Result<Option<String>, Objection>,
) -> Option<Problem> {
    let scope = &revision.scope;
    let name = scope.tree.name;
    let ksvc = scope.service.service.filter(|ksvc| {
        ksvc.status.latest_created_revision_name == name
            && ksvc.status.latest_ready_revision_name == name
    })?;
    let shares = ksvc.spec.traffic.iter().filter(|target| target.percent > 0);
    let pinned: Option<Vec<_>> =
        shares.map(|target| target.revision_name.filled().filter(|it| *it != name)).collect();
    let pinned = pinned.filter(|it| !it.is_empty() && revision.fault.is_none())?.join(", ");
    let summary =
        format!("the newest revision, {name}, is ready and gets no traffic: all goes to {pinned}");
    let finding = Problem::new(Code::TrafficPinned, "its newest revision gets no traffic", summary)
        .evidence([Evidence::field(&ksvc.metadata, "spec.traffic", pinned)]);
    let finding = match unpin() {
        Ok(command) => {
            finding.help_with("unless that is meant, route to the latest revision", command)
        }
        Err(why) => finding.help(format!("give {name} no traffic yet: {why}")),
    };
    Some(finding.info())
}
