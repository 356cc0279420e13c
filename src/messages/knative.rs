//! The messages in Knative's conditions, its own and those that it passes on.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::signature::{Table, bare, row};
use super::words::{innermost, quoted_after, word_after};
use crate::model::Reason::{self, *};
use crate::model::{Condition, RevisionMention};

/// What Knative writes before the end of a crashed container's log.
pub const EXIT_LEAD: &str = "Container failed with:";
/// What follows a Revision's name when its message is passed up.
pub const REVISION_FAILED: &str = "\" failed with message: ";

/// Where a phrase counts as one of Knative's messages.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Context {
    /// In any text. The message starts this many words before the phrase.
    Anywhere(usize),
    /// Only in the message of a condition, since any program might write the same words.
    InCondition,
}

use Context::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ControllerError {
    /// A conflict or a race that the controller retries by itself.
    Routine,
    /// No retry can clear the error.
    Invalid,
    FailedProbe,
    /// The autoscaler cannot change the number of pods.
    CannotScale,
    HostTooLong,
}

/// The reason of a condition's message, for when it was dropped on the way up.
pub fn reason_of(message: &str) -> Option<Reason> {
    MESSAGES.meaning(message).map(|(reason, _)| reason.clone())
}

/// Whether `reason_of` would give this reason.
pub fn has_reason(message: &str, reason: &Reason) -> bool {
    MESSAGES.means(message, |(known, _)| known == reason)
}

/// A known message in a line of any text, from its start to the end of the line.
pub fn find_in(line: &str) -> Option<(Reason, &str)> {
    // Nearly every line has no message, and this search shows that quickly.
    static ANY: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| MESSAGES.searcher());
    // An error about the rights of kubectl's user says nothing about a service.
    if ANY.as_ref().is_some_and(|any| !any.is_match(line)) || line.contains(" is forbidden: User ")
    {
        return None;
    }
    let lower = line.to_ascii_lowercase();
    MESSAGES.find_all(line).find_map(|row| {
        let (reason, Anywhere(words)) = row.meaning else { return None };
        let at = row.phrases().find_map(|phrase| lower.find(bare(phrase)))?;
        let starts = line[..at].rmatch_indices(' ').map(|(space, _)| space + 1).chain([0]);
        let skipped = words + usize::from(line[..at].ends_with(' '));
        let start = if words > 0 { starts.take(skipped).last().unwrap_or(at) } else { at };
        Some((reason.clone(), &line[start..]))
    })
}

/// Each message with the reason that goes with it.
pub static MESSAGES: Table<(&Reason, Context)> =
    Table(&[
        row(
            (&CreationFailed, Anywhere(0)),
            &[
                "revision creation failed with message",
                "failed calling webhook \"webhook.serving.knative.dev\"",
            ],
        )
        .examples(&["Revision creation failed with message: Internal error occurred: failed \
                     calling webhook \"webhook.serving.knative.dev\": EOF."]),
        row((&Error, Anywhere(0)), &["container failed with:"])
            .examples(&["Container failed with: panic: no database"]),
        row(
            (&ContainerMissing, Anywhere(0)),
            &["unable to fetch image \"", "failed to resolve image to digest"],
        )
        .examples(&["Unable to fetch image \"cart\": failed to resolve image to digest: EOF"]),
        row((&NotOwned, Anywhere(6)), &["that we do not own"])
            .examples(&["There is an existing Deployment \"cart\" that we do not own."]),
        row((&FailedCreate, Anywhere(2)), &["\" is forbidden:"])
            .examples(&["pods \"cart-x2x7k\" is forbidden: exceeded quota: team"]),
        row((&FailedCreate, Anywhere(0)), &["error creating:"])
            .examples(&["Error creating: Internal error occurred"]),
        row((&FailedCreate, InCondition), &["failed calling webhook", "admission webhook"])
            .examples(&[
                "failed calling webhook \"inject.example.com\"",
                "admission webhook \"policy.example.com\" denied the request",
            ]),
        row((&Unschedulable, Anywhere(1)), &["nodes are available:"])
            .examples(&["0/3 nodes are available: 3 Insufficient cpu."]),
        row((&Unschedulable, InCondition), &["nodes are available"])
            .examples(&["no nodes are available to schedule pods"]),
        row((&Unschedulable, Anywhere(0)), &["pod has unbound immediate persistentvolumeclaims"])
            .examples(&["pod has unbound immediate PersistentVolumeClaims"]),
        row(
            (&SchedulingGated, Anywhere(0)),
            &["scheduling is blocked due to non-empty scheduling gates"],
        )
        .examples(&["Scheduling is blocked due to non-empty scheduling gates"]),
        row(
            (&Evicted, Anywhere(0)),
            &["the node was low on resource", "pod ephemeral local storage usage exceeds"],
        )
        .examples(&[
            "The node was low on resource: memory.",
            "Pod ephemeral local storage usage exceeds the total limit of containers 10Mi.",
        ]),
        row(
            (&FailedMount, Anywhere(0)),
            &["mountvolume.setup failed for volume", "unable to attach or mount volumes"],
        )
        .examples(&[
            "MountVolume.SetUp failed for volume \"tls\" : secret \"tls\" not found",
            "Unable to attach or mount volumes: timed out waiting for the condition",
        ]),
        row((&FailedCreatePodSandBox, Anywhere(0)), &["failed to create pod sandbox"])
            .examples(&["Failed to create pod sandbox: rpc error: code = Unknown"]),
        row(
            (&ImagePullBackOff, Anywhere(0)),
            &[
                "failed to pull image \"",
                "back-off pulling image \"",
                "failed to pull and unpack image \"",
            ],
        )
        .examples(&[
            "Failed to pull image \"cart\": failed to pull and unpack image \"cart\": not found",
            "Back-off pulling image \"cart\"",
        ]),
        row(
            (&ImagePullBackOff, InCondition),
            &["failed to pull", "pull access denied", "reading manifest", "pull policy of never"],
        )
        .examples(&[
            "failed to pull: pull access denied for cart",
            "reading manifest 1 in cart: manifest unknown",
            "Container image \"cart\" is not present with pull policy of Never",
        ]),
        row(
            (&CreateContainerConfigError, Anywhere(0)),
            &["container has runasnonroot and image", "error: secret \"", "error: configmap \""],
        )
        .examples(&[
            "container has runAsNonRoot and image will run as root",
            "Error: secret \"db\" not found",
            "Error: configmap \"settings\" not found",
        ]),
        row((&RunContainerError, Anywhere(0)), &["oci runtime create failed"])
            .examples(&["OCI runtime create failed: runc create failed"]),
        row((&RunContainerError, Anywhere(1)), &["exec user process caused"])
            .examples(&["standard_init_linux.go:228: exec user process caused: exec format error"]),
        row((&RunContainerError, InCondition), &["container create failed"])
            .examples(&["container create failed: open executable: Is a directory"]),
        row(
            (&CrashLoopBackOff, Anywhere(0)),
            &["back-off restarting failed container", "restarting failed container=*"],
        )
        .examples(&[
            "Back-off restarting failed container user-container",
            "back-off 5m0s restarting failed container=queue-proxy pod=a",
        ]),
        row((&Killing, Anywhere(4)), &["probe, will be restarted"])
            .examples(&["Container app failed liveness probe, will be restarted"]),
        row((&Killing, Anywhere(0)), &["liveness probe failed:"])
            .examples(&["Liveness probe failed: HTTP probe failed with statuscode: 500"]),
        row((&Unhealthy, Anywhere(0)), &["readiness probe failed:", "startup probe failed:"])
            .examples(&[
                "Readiness probe failed: HTTP probe failed with statuscode: 503",
                "Startup probe failed: EOF",
            ]),
        row(
            (&ProgressDeadlineExceeded, Anywhere(0)),
            &["initial scale was never achieved", "unable to create pods for more than"],
        )
        .examples(&[
            "Initial scale was never achieved",
            "Unable to create pods for more than 120 seconds.",
        ]),
        row((&ProgressDeadlineExceeded, Anywhere(2)), &["\" has timed out progressing"])
            .examples(&["ReplicaSet \"cart-00001-deployment-5d9c\" has timed out progressing."]),
        row((&ProgressDeadlineExceeded, InCondition), &["did not get ready"])
            .examples(&["The target did not get ready in time"]),
        row((&IngressNotConfigured, Anywhere(0)), &["ingress has not yet been reconciled"])
            .examples(&["Ingress has not yet been reconciled."]),
        row((&Uninitialized, Anywhere(0)), &["waiting for load balancer to be ready"])
            .examples(&["Waiting for load balancer to be ready"]),
        row((&ReconcileIngressFailed, Anywhere(0)), &["ingress reconciliation failed"])
            .examples(&["Ingress reconciliation failed"]),
        row((&CertificateNotReady, Anywhere(0)), &["certificate route-"])
            .examples(&["Certificate route-3f0c1b2a is not ready."]),
        row((&ErrorConfig, Anywhere(0)), &["domain name error:"])
            .examples(&["domain name error: invalid domain name"]),
        row(
            (&RevisionMissing, Anywhere(2)),
            &[
                "\" referenced in traffic not found",
                "\" failed to become ready",
                "\" does not have any ready revision",
            ],
        )
        .examples(&[
            "Revision \"cart-9\" referenced in traffic not found.",
            "Revision \"cart-00001\" failed to become ready.",
            "Configuration \"cart\" does not have any ready Revision.",
        ]),
        row((&Deploying, Anywhere(2)), &["\" is waiting for a revision to become ready"])
            .examples(&["Configuration \"cart\" is waiting for a Revision to become ready."]),
    ]);

/// The errors in a controller's Events.
pub static CONTROLLER_ERRORS: Table<ControllerError> = Table(&[
    row(ControllerError::Routine, &["the object has been modified", "already exists"]).examples(&[
        "Operation cannot be fulfilled on deployments.apps \"cart\": the object has been \
         modified; please apply your changes to the latest version and try again",
        "failed to create deployment \"cart\": deployments.apps \"cart\" already exists",
    ]),
    row(ControllerError::Invalid, &["failed to get gateway"])
        .examples(&["failed to probe Ingress shop/cart: failed to get Gateway \"a/b\": not found"]),
    row(ControllerError::CannotScale, &["error scaling target"])
        .examples(&["error scaling target: failed to apply scale 1 to scale target cart-00001"]),
    row(ControllerError::FailedProbe, &["failed to probe"])
        .examples(&["failed to probe Ingress shop/cart: no gateway pods available"]),
    row(ControllerError::HostTooLong, &["too long"])
        .examples(&["spec.commonName: Too long: must have at most 64 bytes"]),
    row(ControllerError::Invalid, &["is invalid:"])
        .examples(&["Deployment.apps \"cart\" is invalid: spec.template: Required value"]),
]);

impl Condition {
    /// The Revision that the message names, and what it says about it.
    pub fn revision_mention(&self) -> Option<(&str, RevisionMention<'_>)> {
        let (name, rest) = self.message.strip_prefix("Revision \"")?.split_once("\" ")?;
        let said = if let Some(own) = rest.strip_prefix("failed with message: ") {
            RevisionMention::Failed(Some(own.strip_suffix('.').unwrap_or(own)))
        } else if rest.starts_with("failed to become ready") {
            RevisionMention::Failed(None)
        } else if rest.starts_with("is not yet ready") {
            RevisionMention::NotYetReady
        } else if rest.starts_with("referenced in traffic not found") {
            RevisionMention::NotFound
        } else {
            return None;
        };
        Some((name, said))
    }
}

/// The Revision that a message of a Service, a Configuration or a Route starts with.
pub fn revision_named(message: &str) -> Option<&str> {
    word_after(message.strip_prefix("Revision")?, " \"", &['"'])
}

pub fn configuration_named(message: &str) -> Option<&str> {
    quoted_after(message, "Configuration")
}

pub fn certificate_named(message: &str) -> Option<&str> {
    word_after(message, "Certificate ", &[' '])
}

pub fn has_no_ready_revision(message: &str) -> bool {
    message.contains("does not have any ready Revision")
}

/// The object of this kind that has taken a name which Knative needs.
pub fn existing_object<'m>(message: &'m str, kind: &str) -> Option<&'m str> {
    quoted_after(message, &format!("existing {kind}"))
}

/// Like `existing_object`, for the Service of a ServerlessService, which is worded in another way.
pub fn existing_service(message: &str) -> Option<&str> {
    if message.contains("of type Service") {
        word_after(message, "Resource ", &[' '])
    } else {
        None
    }
}

/// A child that the controller of Revisions has failed to create.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Child {
    Deployment,
    Other,
}

pub fn uncreated_child(message: &str) -> Option<Child> {
    let child = message.strip_prefix("failed to create ")?;
    Some(if child.starts_with("deployment") { Child::Deployment } else { Child::Other })
}

/// Whether a Service's Event says that it could not create its Configuration or its Route.
pub fn is_failure_to_create(message: &str, kind: &str) -> bool {
    message.strip_prefix("Failed to create ").is_some_and(|rest| rest.starts_with(kind))
}

/// What is wrong with the host name that a Route would get.
pub fn domain_error(message: &str) -> &str {
    innermost(message, &["\": "])
}

/// The resource that a HorizontalPodAutoscaler scales on, and that a container does not request.
pub fn unrequested_resource(message: &str) -> Option<&str> {
    word_after(message, "missing request for ", &[' '])
}
