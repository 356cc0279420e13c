use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    title: "the controller or the autoscaler has not touched an object",
    detects: "An object has no status, its status is of an older generation, or it stays Unknown \
              although all below it is ready. A busy controller looks the same at first, so this \
              is a wait for 600 s.",
    knative: "No status at all, the status of the previous generation, or `Deploying` while pods \
              are ready.",
    fix: "Get the pods in `knative-serving` healthy, and read the log of the one that is named.",
    holds_back_routing: true,
    ..Rule::CAUSE
};

/// A Deployment of Knative's control plane.
#[derive(Clone, Copy)]
enum Component {
    Controller,
    Autoscaler,
}

struct Neglect {
    component: Component,
    since: Option<Time>,
    evidence: Evidence,
}

impl Neglect {
    fn finding(self, service: &ServiceTree<'_>, now: Option<Time>) -> Finding {
        let name = match self.component {
            Component::Controller => "controller",
            Component::Autoscaler => "autoscaler",
        };
        let system = Kubectl::of(service).system();
        let (kind, object) = self.evidence.object.parts();
        let object = format!("{kind} {object}");
        let summary =
            format!("{object} has waited {} for Knative's {name}", since(self.since, now));
        let mut finding = Finding::new(
            Code::NotReconciled,
            format!("Knative's {name} has not processed it"),
            summary,
        )
        .evidence([self.evidence])
        .until(self.since.map(|time| time.plus(PATIENCE)), now)
        .surface(
            Reason::from("NotReconciled"),
            format!("Knative's {name} has not processed {object}"),
        )
        .culprit(format!("Knative's {name} is not at work"))
        .note(format!(
            "this takes seconds; if it lasts, the {name} is down or cannot write to the cluster"
        ))
        .run("check that it runs", system.command("get pods", &[]))
        .run("read its log", system.command("logs {}", &[&format!("deployment/{name}")]));
        if finding.is_waiting() {
            finding.headline = format!("waiting for Knative's {name}");
        }
        finding
    }
}

/// An object that the cluster has, and that has no status or one of an older generation.
fn untouched(
    meta: &Meta,
    observed: i64,
    conditions: &Conditions,
    newest: impl Fn() -> Option<Time>,
) -> Option<(Option<Time>, Evidence)> {
    if meta.uid.is_empty() || meta.is_deleting() {
        None
    } else if conditions.is_empty() {
        Some((
            meta.created(),
            Evidence::field(meta, "status", "it has no status").at(0, meta.created()),
        ))
    } else {
        // An edit leaves no time behind, so the wait is counted from the last thing that happened.
        let value = format!(
            "its status is of generation {observed}, and its spec of generation {}",
            meta.generation
        );
        (1..meta.generation)
            .contains(&observed)
            .then(|| (newest(), Evidence::field(meta, "status.observedGeneration", value)))
    }
}

fn newest_time(service: &ServiceTree<'_>) -> Option<Time> {
    let conditions =
        service.upper().flat_map(|it| it.status.conditions.iter()).filter_map(|it| it.since());
    conditions
        .chain(service.metas().filter_map(Meta::created))
        .chain(service.all_events().filter_map(|it| it.last()))
        .max()
}

pub fn of_service(service: &ServiceTree<'_>, now: Option<Time>) -> Option<Finding> {
    let (since, evidence) = service.upper().find_map(|it| {
        untouched(&it.metadata, it.status.observed_generation, &it.status.conditions, || {
            newest_time(service)
        })
    })?;
    Some(Neglect { component: Component::Controller, since, evidence }.finding(service, now))
}

pub fn of_revision(scope: &RevisionScope<'_>, ready_pods: u32) -> Option<Finding> {
    let revision = scope.tree.revision.filter(|_| !scope.reports(Status::True))?;
    let own = untouched(&revision.metadata, 0, &revision.status.conditions, || None)
        .map(|it| (Component::Controller, it));
    let scaling = scope
        .tree
        .autoscaler
        .and_then(|it| untouched(&it.metadata, 0, &it.status.conditions, || None));
    // With no PodAutoscaler in the dump, `Active` tells that it has no status.
    let active = revision.status.conditions.with(ConditionType::Active, Status::Unknown);
    let active = active.filter(|it| {
        it.reason == Reason::Deploying && ready_pods > 0 && scope.tree.autoscaler.is_none()
    });
    let by_active = active.map(|it| (it.since(), Evidence::condition(&revision.metadata, it)));
    let (component, (since, evidence)) =
        own.or(scaling.or(by_active).map(|it| (Component::Autoscaler, it)))?;
    Some(Neglect { component, since, evidence }.finding(scope.service, scope.now))
}

/// A condition that stays unmet with nothing below it to wait for.
pub fn stalled(
    service: &ServiceTree<'_>,
    (meta, condition): Stated<'_>,
    now: Option<Time>,
) -> Finding {
    let pods = service.revisions.iter().flat_map(|it| &it.pods).filter_map(|pod| pod.last_change());
    let since = condition.since().max(pods.max());
    Neglect {
        component: Component::Controller,
        since,
        evidence: Evidence::condition(meta, condition),
    }
    .finding(service, now)
}
