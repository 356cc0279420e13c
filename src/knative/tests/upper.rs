//! The Configuration, Route and Service. No revision here has a Deployment, so each keeps the
//! conditions that it is given.

use serde_json::{Value, json};

use super::*;
use crate::knative::propagate;
use crate::model::ConditionType::*;
use crate::model::{Conditions, Kind, Reason, Status};

const SERVING: &str = "serving.knative.dev/v1";
const NO_PASS: &str = "Unknown IngressNotConfigured: Ingress has not yet been reconciled.";

/// A service whose first revision has been ready and has had all the traffic.
struct Cluster {
    service: Value,
    configuration: Value,
    route: Value,
    others: Vec<Value>,
}

impl Cluster {
    fn new(revisions: &[&[&str]]) -> Self {
        let child = |kind| owned(object(SERVING, kind, "app", &["Ready True"]), "Service", "app");
        let mut it = Self {
            service: object(SERVING, "Service", "app", &["Ready True"]),
            configuration: child("Configuration"),
            route: child("Route"),
            others: (1..).zip(revisions).map(|(at, status)| revision(at, status)).collect(),
        };
        it.configuration["metadata"]["generation"] = json!(revisions.len());
        it.configuration["status"]["observedGeneration"] = json!(revisions.len());
        for object in [&mut it.service, &mut it.configuration] {
            object["status"]["latestCreatedRevisionName"] =
                json!(format!("app-{}", revisions.len()));
            object["status"]["latestReadyRevisionName"] = json!("app-1");
        }
        it.route["status"]["traffic"] =
            json!([{"revisionName": "app-1", "latestRevision": true, "percent": 100}]);
        it.sending(json!([{"configurationName": "app", "percent": 100}]))
    }

    fn never_ready(mut self) -> Self {
        self.configuration["status"]["latestReadyRevisionName"] = Value::Null;
        self
    }

    fn sending(mut self, traffic: Value) -> Self {
        self.route["spec"] = json!({"traffic": traffic});
        self
    }

    fn with_ingress(mut self, ready: &str) -> Self {
        self.others.push(object(
            "networking.internal.knative.dev/v1alpha1",
            "Ingress",
            "app",
            &[ready],
        ));
        self
    }

    fn objects(&self) -> Vec<Value> {
        let upper = [&self.service, &self.configuration, &self.route];
        upper.into_iter().chain(&self.others).filter(|it| !it.is_null()).cloned().collect()
    }

    fn says(&self, type_: ConditionType) -> String {
        said(&replayed("1.23", &self.objects()).top.unwrap(), type_)
    }
}

fn pinned(generation: u32, percent: u32) -> Value {
    json!({"revisionName": format!("app-{generation}"), "percent": percent})
}

#[test]
fn a_failed_first_revision_shows_its_cause_only_on_configurations_ready() {
    let cluster = Cluster::new(&[CRASHED]).never_ready();
    assert_eq!(
        cluster.says(ConfigurationsReady),
        "False RevisionFailed: Revision \"app-1\" failed with message: boom."
    );
    assert_eq!(
        cluster.says(Ready),
        "False RevisionMissing: Configuration \"app\" does not have any ready Revision."
    );
}

#[test]
fn a_starting_first_revision_is_awaited() {
    assert_eq!(
        Cluster::new(&[STARTING]).never_ready().says(Ready),
        "Unknown RevisionMissing: Configuration \"app\" is waiting for a Revision to become ready."
    );
}

#[test]
fn an_update_decides_ready_while_the_old_revision_is_routed() {
    let failed = Cluster::new(&[READY, CRASHED]);
    assert!(failed.says(Ready).starts_with("False RevisionFailed: Revision \"app-2\""));
    assert_eq!(failed.says(RoutesReady), "True");
    assert_eq!(Cluster::new(&[READY, STARTING]).says(Ready), "Unknown");
}

#[test]
fn the_latest_ready_revision_moves_forward_and_never_back() {
    assert_eq!(Cluster::new(&[CRASHED, READY, STARTING]).says(RoutesReady), "True");
    let mut cluster = Cluster::new(&[READY, CRASHED]);
    cluster.configuration["status"]["latestReadyRevisionName"] = json!("app-2");
    assert_eq!(
        cluster.says(RoutesReady),
        "False RevisionMissing: Revision \"app-2\" failed to become ready."
    );
}

#[test]
fn a_named_template_selects_the_latest_revision() {
    let mut cluster = Cluster::new(&[READY, CRASHED]);
    cluster.configuration["spec"] = json!({"template": {"metadata": {"name": "app-1"}}});
    assert_eq!(cluster.says(ConfigurationsReady), "True");
}

#[test]
fn a_refused_revision_is_not_mistaken_for_the_one_before() {
    let mut cluster = Cluster::new(&[READY]);
    cluster.configuration["metadata"]["generation"] = json!(2);
    cluster.configuration["status"]["observedGeneration"] = json!(2);
    cluster.configuration["status"]["conditions"] =
        conditions(&["Ready False RevisionFailed Revision creation failed with message: quota."]);
    assert!(cluster.says(Ready).ends_with("quota."));
}

#[test]
fn a_tagged_target_without_traffic_fails_the_whole_route() {
    let tagged = json!({"revisionName": "app-1", "percent": 0, "tag": "old"});
    let cluster = Cluster::new(&[CRASHED, READY]).sending(json!([pinned(2, 100), tagged]));
    assert_eq!(cluster.says(ConfigurationsReady), "True");
    assert!(cluster.says(Ready).ends_with("Revision \"app-1\" failed to become ready."));
}

#[test]
fn a_split_reports_its_last_failure_else_its_first_wait() {
    let split = json!([pinned(1, 50), pinned(2, 30), pinned(3, 20)]);
    let routes = |revisions| Cluster::new(revisions).sending(split.clone()).says(RoutesReady);
    assert!(routes(&[CRASHED, CRASHED, STARTING]).ends_with("\"app-2\" failed to become ready."));
    assert!(routes(&[READY, STARTING, STARTING]).ends_with("\"app-2\" is not yet ready."));
    assert_eq!(routes(&[READY, READY, READY]), "True");
}

#[test]
fn equal_targets_are_never_migrated_unless_a_tag_tells_them_apart() {
    let ready = |second| Cluster::new(&[READY]).sending(json!([pinned(1, 50), second])).says(Ready);
    assert!(ready(pinned(1, 50)).starts_with("Unknown TrafficNotMigrated"));
    assert_eq!(ready(json!({"revisionName": "app-1", "percent": 50, "tag": "b"})), "True");
}

#[test]
fn a_target_outside_the_dump_is_missing_only_if_the_route_says_so() {
    let mut cluster = Cluster::new(&[READY]).sending(json!([pinned(9, 100)]));
    assert_eq!(cluster.says(Ready), "True");
    let gone = "Revision \"app-9\" referenced in traffic not found.";
    cluster.route["status"]["conditions"] =
        conditions(&[&format!("AllTrafficAssigned False RevisionMissing {gone}")]);
    assert_eq!(cluster.says(Ready), format!("False RevisionMissing: {gone}"));
}

#[test]
fn recent_releases_refuse_another_services_revision() {
    let mut cluster = Cluster::new(&[READY, READY]).sending(json!([pinned(1, 100)]));
    cluster.others[0]["metadata"]["labels"]["serving.knative.dev/service"] = json!("other");
    assert!(cluster.says(Ready).starts_with("False RevisionNotOwned"));
    assert_eq!(said(&replayed("1.20", &cluster.objects()).top.unwrap(), Ready), "True");
}

#[test]
fn the_route_follows_its_ingress_and_awaits_it_after_a_change() {
    let failed = Cluster::new(&[READY]).with_ingress("Ready False DomainConflict taken");
    assert_eq!(failed.says(Ready), "False DomainConflict: taken");
    assert_eq!(Cluster::new(&[READY, READY]).with_ingress("Ready True").says(Ready), NO_PASS);
    let mut changed = Cluster::new(&[READY]);
    changed.route["metadata"]["generation"] = json!(2);
    assert_eq!(changed.says(Ready), NO_PASS);
}

#[test]
fn a_new_spec_puts_the_changed_child_out_of_date() {
    let mut cluster = Cluster::new(&[READY]);
    cluster.service["metadata"]["generation"] = json!(2);
    cluster.service["spec"] = json!({"traffic": [pinned(1, 100)]});
    assert!(cluster.says(Ready).starts_with("Unknown OutOfDate: The Route"));
    cluster.service["spec"] = json!({"template": {"spec": {"containers": [{"image": "new"}]}}});
    assert!(cluster.says(Ready).starts_with("Unknown OutOfDate: The Configuration"));
}

#[test]
fn a_child_of_another_owner_stops_the_service() {
    let mut cluster = Cluster::new(&[READY]);
    cluster.route["metadata"]["ownerReferences"] = json!([]);
    assert_eq!(
        cluster.says(Ready),
        "False NotOwned: There is an existing Route \"app\" that we do not own."
    );
}

#[test]
fn without_a_service_the_top_is_the_route_and_then_the_configuration() {
    let mut cluster = Cluster::new(&[CRASHED]);
    cluster.service = Value::Null;
    assert!(cluster.says(Ready).starts_with("False RevisionMissing"));
    cluster.route = Value::Null;
    assert!(cluster.says(Ready).starts_with("False RevisionFailed"));
}

/// What `objects` would surface if every revision had this `Ready`.
fn surfaced(objects: &[Value], status: Status, message: &str) -> ConditionSet {
    let mut set = ConditionSet::stored(Kind::Revision, &Conditions::default());
    for type_ in [ResourcesAvailable, ContainerHealthy] {
        set.mark(type_, status, Reason::Unset, message, None);
    }
    with_tree(objects, |_, tree| propagate(tree, &vec![Some(set); tree.revisions.len()]).unwrap())
}

#[test]
fn only_the_replay_mangles_messages() {
    let cluster = Cluster::new(&[&["Ready False ContainerMissing a%3Ab"]]);
    assert!(cluster.says(ConfigurationsReady).ends_with("a%!A(MISSING)b."));
    let clean = surfaced(&cluster.objects(), Status::False, "a%3Ab");
    assert!(said(&clean, ConfigurationsReady).ends_with("a%3Ab."));
}

#[test]
fn a_lone_service_stands_in_for_its_children() {
    let mut service = Cluster::new(&[READY]).service;
    let failed = surfaced(std::slice::from_ref(&service), Status::False, "boom");
    assert!(said(&failed, ConfigurationsReady).ends_with("\"app-1\" failed with message: boom."));
    assert!(said(&failed, Ready).ends_with("\"app-1\" failed to become ready."));

    service["status"]["conditions"] = conditions(&[
        "ConfigurationsReady False RevisionFailed Revision \"app-1\" failed with message: boom.",
        "Ready False RevisionMissing Revision \"app-1\" failed to become ready.",
        "RoutesReady False RevisionMissing Revision \"app-1\" failed to become ready.",
    ]);
    assert_eq!(said(&surfaced(&[service], Status::True, ""), Ready), "True");
}
