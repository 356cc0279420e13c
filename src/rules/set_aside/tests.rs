use super::*;
use crate::graph::Replicas;
use crate::rules::finding::Problem;
use crate::rules::observation::Observation;

type Row = (Source, Option<Backend>, Observation);

const FIRST: Backend = Backend { index: 0, traffic: Traffic::Share(None) };

fn bare(source: Source, health: Health) -> Row {
    (source, None, Observation::new(None, health))
}

fn found(source: Source, code: Code, health: Health, impact: Impact) -> Row {
    (source, None, Problem { health, ..Problem::new(code, "", "") }.with_impact(impact))
}

fn fault(source: Source, code: Code) -> Row {
    found(source, code, Health::Broken, Impact::Part)
}

fn wait(source: Source, code: Code) -> Row {
    found(source, code, Health::Waiting(Wait::Explained), Impact::Part)
}

fn of_revision((source, component, observation): Row) -> Row {
    (source, component, observation.of(FIRST))
}

fn of_component((source, _, observation): Row) -> Row {
    (source, Some(FIRST), observation)
}

/// The rule that sets each row aside, for an InferenceService of which nothing else is known.
fn justifications(list: &[Row]) -> Vec<Option<&'static str>> {
    let (object, parts) = (&Default::default(), Vec::new());
    let parent =
        crate::graph::InferenceTree { object, parts, events: Vec::new(), log_entries: Vec::new() };
    let kind = crate::graph::ServiceKind::InferenceService(Box::new(parent));
    let tree = &ServiceTree { kind, ..ServiceTree::default() };
    let entries = list.iter().map(|(source, component, observation)| {
        let traffic = observation.backend.map_or(Traffic::Every, |backend| backend.traffic);
        Entry { observation, source: *source, component: *component, traffic, fate: Fate::Counts }
    });
    let mut entries: Vec<_> = entries.collect();
    set_aside(&mut entries, |_| Subject { tree, revisions: &[] });
    let name = |entry: &Entry<'_>| match entry.fate {
        Fate::SetAside(justification) => Some(justification.name),
        Fate::Counts | Fate::NotSelected => None,
    };
    entries.iter().map(name).collect()
}

/// Each rule, with a cause and what follows from it.
fn cases() -> Vec<(&'static str, Row, Row)> {
    use Code::*;
    use Source::*;
    let reported = || bare(Conditions, Health::ReportedFalse);
    let lost = || fault(AccessLog, RequestsFailing);
    let crash = || fault(Revision, ContainerCrashed);
    let starting = || bare(Revision, Health::Waiting(Wait::Starting));
    let error_line =
        || found(ErrorLine, ReportedFailure, Health::Unclear(Doubt::UnknownError), Impact::Part);
    let unusable = Observation {
        impact: Impact::Everything,
        ..Observation::new(None, Health::Unclear(Doubt::Stripped))
    };
    let short = Health::Unclear(Doubt::Short(Replicas { ready: 2, wanted: 3 }));
    let down = |outage| {
        let (source, _, observation) = fault(Platform, PlatformDown);
        (source, None, Observation { outage: Some(outage), ..observation })
    };
    let ingress = || wait(Ingress, IngressNotReady);
    vec![
        (
            "taken-name-explains-refusal",
            fault(Change, ResourceNotOwned),
            fault(Change, RevisionCreateFailed),
        ),
        ("route-explains-ingress", fault(Route, TrafficTargetMissing), ingress()),
        ("certificate-explains-ingress", fault(Ingress, CertificateNotReady), ingress()),
        ("autoscaler-explains-activator", down(Component::Autoscaler), down(Component::Activator)),
        (
            "outage-explains-way-in",
            down(Component::Gateway(crate::model::Layer::Istio)),
            fault(WayIn, IngressNotReady),
        ),
        ("way-in-explains-route", fault(WayIn, IngressNotReady), ingress()),
        (
            "incomplete-input-outranks-fault",
            of_component((Input, None, unusable)),
            of_component(crash()),
        ),
        (
            "count-lags-pods",
            of_revision(bare(Revision, Health::Proof(Proof::ReadyPods(3)))),
            of_revision(bare(Revision, short)),
        ),
        (
            "false-repeats-node-wait",
            bare(Revision, Health::Waiting(Wait::ReportedAsFailure)),
            reported(),
        ),
        ("false-repeats-first-certificate", wait(Route, CertificateNotReady), reported()),
        ("own-log-explains-component", fault(OwnLog, PlatformDown), fault(Revision, ProbeFailed)),
        ("deletion-explains-wait", fault(Deletion, NotReconciled), ingress()),
        ("fault-explains-stall", crash(), fault(Stall, NotReconciled)),
        ("change-explains-route", fault(Change, RevisionCreateFailed), ingress()),
        ("same-outage", of_revision(fault(Platform, PlatformDown)), fault(Platform, PlatformDown)),
        ("platform-explains-wait", fault(Platform, PlatformDown), ingress()),
        (
            "fault-explains-requests",
            of_revision(found(Revision, ContainerCrashed, Health::Broken, Impact::Everything)),
            lost(),
        ),
        ("new-service-explains-requests", starting(), lost()),
        ("policy-explains-requests", fault(Policy, NetworkBlocked), lost()),
        ("one-fault-of-requests", lost(), fault(Try, RequestsFailing)),
        ("finding-outranks-lone-log-line", crash(), fault(LoneLog, NetworkBlocked)),
        (
            "fault-outranks-exposure",
            crash(),
            found(Exposure, NotExposed, Health::Broken, Impact::Nothing),
        ),
        (
            "spec-explains-component",
            fault(InferenceSpec, ComponentCreateFailed),
            of_component(fault(Revision, ReportedFailure)),
        ),
        (
            "component-explains-inference-service",
            of_component(starting()),
            wait(InferenceStatus, IngressNotReady),
        ),
        ("fault-explains-false", crash(), reported()),
        ("component-explains-false", of_component(crash()), reported()),
        ("false-during-kserve-start", of_component(starting()), reported()),
        ("fault-outranks-error-line", crash(), error_line()),
        ("error-line-outranks-wait", error_line(), starting()),
    ]
}

#[test]
fn each_rule_sets_its_consequence_aside_and_only_beside_its_cause() {
    let tested: Vec<_> = cases().iter().map(|(name, ..)| *name).collect();
    assert_eq!(tested, RULES.iter().map(|rule| rule.justification.name).collect::<Vec<_>>());
    for (name, cause, consequence) in cases() {
        assert_eq!(justifications(std::slice::from_ref(&consequence)), [None], "{name}");
        assert_eq!(justifications(&[cause, consequence]), [None, Some(name)], "{name}");
    }
}

/// A change in the order of two rules that affect each other changes this list.
#[test]
fn the_order_decides_between_these_rules() {
    let (cases, mut lines) = (cases(), Vec::new());
    for (name, cause, consequence) in &cases {
        let mut overtaken = std::collections::BTreeSet::new();
        for (_, other, _) in &cases {
            let marks = justifications(&[cause.clone(), consequence.clone(), other.clone()]);
            if marks[1] != Some(name) {
                overtaken.extend(marks[1].or(marks[0]));
            }
        }
        lines.extend(overtaken.into_iter().map(|other| format!("{other} comes before {name}")));
    }
    insta::assert_snapshot!(lines.join("\n"));
}
