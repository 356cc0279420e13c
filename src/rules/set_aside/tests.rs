use super::*;
use crate::graph::{Replicas, link};
use crate::knative::Versions;
use crate::rules::facts::Platform;
use crate::rules::observation::{Backend, Observation};
use crate::rules::select::{Focus, select};
use crate::rules::{ClusterScope, Reach};

type Row = (Source, Option<Backend>, Observation);

const FIRST: Backend = Backend { index: 0, traffic: Traffic::Share(None) };

fn bare(source: Source, shows: Shows) -> Row {
    (source, None, Observation::new(None, shows))
}

fn found(source: Source, code: Code, shows: Shows, impact: Impact) -> Row {
    (source, None, Finding { shows, ..Finding::new(code, "", "") }.with_impact(impact))
}

fn fault(source: Source, code: Code) -> Row {
    found(source, code, Shows::Broken, Impact::Part)
}

fn wait(source: Source, code: Code) -> Row {
    found(source, code, Shows::Waiting(Wait::Explained), Impact::Part)
}

fn of_revision((source, component, observation): Row) -> Row {
    (source, component, observation.of(FIRST))
}

fn of_component((source, _, observation): Row) -> Row {
    (source, Some(FIRST), observation)
}

/// The rule that sets each row aside, for an InferenceService of which nothing else is known.
fn justifications(list: Vec<Row>) -> Vec<Option<&'static str>> {
    let mut reader = crate::Reader::new();
    let text =
        "{apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {name: a}}";
    reader.read("-", text.as_bytes()).unwrap();
    let (dump, versions, reach) = (reader.finish().unwrap(), Versions::default(), Reach::default());
    let cluster = &link(&dump.objects, &dump.logs);
    let scope =
        ClusterScope { cluster, losses: &[], now: None, may_be_later: false, reach: &reach };
    let platform = Platform::of(scope);
    let own = Facts::of(scope.service(&cluster.services[0], &versions), &platform);
    let observed = Observed { own, components: Vec::new(), list };
    let mut entries = select(&observed, Focus::Service);
    set_aside(&mut entries, &observed);
    let name = |entry: &Entry<'_>| match entry.standing {
        Standing::SetAside(justification) => Some(justification.name),
        Standing::Counts | Standing::NotSelected => None,
    };
    entries.iter().map(name).collect()
}

#[test]
fn each_rule_sets_its_consequence_aside_and_only_beside_its_cause() {
    use Code::*;
    use Source::*;
    let reported = || bare(Conditions, Shows::ReportedFalse);
    let lost = || fault(AccessLog, RequestsFailing);
    let crash = || fault(Revision, ContainerCrashed);
    let starting = || bare(Revision, Shows::Waiting(Wait::Starting));
    let error_line =
        || found(ErrorLine, ReportedFailure, Shows::Unclear(Doubt::UnknownError), Impact::Part);
    let void = Observation {
        impact: Impact::Everything,
        ..Observation::new(None, Shows::Unclear(Doubt::Stripped))
    };
    let short = Shows::Unclear(Doubt::Short(Replicas { ready: 2, wanted: 3 }));
    let cases = [
        ("no-picture-of-component", of_component((Input, None, void)), of_component(crash())),
        (
            "count-lags-pods",
            of_revision(bare(Revision, Shows::Proof(Proof::ReadyPods(3)))),
            of_revision(bare(Revision, short)),
        ),
        (
            "false-repeats-node-wait",
            bare(Revision, Shows::Waiting(Wait::ReportedAsFailure)),
            reported(),
        ),
        ("false-repeats-first-certificate", wait(Route, CertificateNotReady), reported()),
        ("own-log-explains-component", fault(OwnLog, PlatformDown), fault(Revision, ProbeFailed)),
        ("deletion-explains-wait", fault(Deletion, NotReconciled), wait(Route, IngressNotReady)),
        ("fault-explains-stall", crash(), fault(Stall, NotReconciled)),
        (
            "change-explains-route",
            fault(Change, RevisionCreateFailed),
            wait(Route, IngressNotReady),
        ),
        ("same-outage", of_revision(fault(Platform, PlatformDown)), fault(Platform, PlatformDown)),
        ("platform-explains-wait", fault(Platform, PlatformDown), wait(Route, IngressNotReady)),
        (
            "fault-explains-requests",
            of_revision(found(Revision, ContainerCrashed, Shows::Broken, Impact::Everything)),
            lost(),
        ),
        ("new-service-explains-requests", starting(), lost()),
        ("policy-explains-requests", fault(Policy, NetworkBlocked), lost()),
        ("one-fault-of-requests", lost(), fault(Try, RequestsFailing)),
        ("finding-outranks-lone-log-line", crash(), fault(LoneLog, NetworkBlocked)),
        (
            "fault-outranks-exposure",
            crash(),
            found(Exposure, NotExposed, Shows::Broken, Impact::Nothing),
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
    ];
    let tested: Vec<_> = cases.iter().map(|(name, ..)| *name).collect();
    assert_eq!(tested, RULES.iter().map(|rule| rule.justification.name).collect::<Vec<_>>());
    for (name, cause, consequence) in cases {
        assert_eq!(justifications(vec![consequence.clone()]), [None], "{name}");
        assert_eq!(justifications(vec![cause, consequence]), [None, Some(name)], "{name}");
    }
}
