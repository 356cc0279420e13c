//! The messages of Knative and Kubernetes that can be told by their words alone.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::Reason::{self, *};

/// Where a phrase is believed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Seen {
    /// In any text. The message starts this many words before it.
    Anywhere(usize),
    /// Only in what is known to be a condition's message, since anyone might write it.
    InCondition,
}

use Seen::*;

/// Each phrase with the reason that goes with it. The first that fits wins.
const KNOWN: &[(&str, Seen, &Reason)] = &[
    ("Revision creation failed with message", Anywhere(0), &CreationFailed),
    ("failed calling webhook \"webhook.serving.knative.dev\"", Anywhere(0), &CreationFailed),
    ("Container failed with:", Anywhere(0), &Error),
    ("Unable to fetch image \"", Anywhere(0), &ContainerMissing),
    ("failed to resolve image to digest", Anywhere(0), &ContainerMissing),
    (" that we do not own", Anywhere(6), &NotOwned),
    ("\" is forbidden: ", Anywhere(2), &FailedCreate),
    ("Error creating: ", Anywhere(0), &FailedCreate),
    ("failed calling webhook", InCondition, &FailedCreate),
    ("admission webhook", InCondition, &FailedCreate),
    (" nodes are available: ", Anywhere(1), &Unschedulable),
    ("nodes are available", InCondition, &Unschedulable),
    ("pod has unbound immediate PersistentVolumeClaims", Anywhere(0), &Unschedulable),
    ("Scheduling is blocked due to non-empty scheduling gates", Anywhere(0), &SchedulingGated),
    ("The node was low on resource", Anywhere(0), &Evicted),
    ("Pod ephemeral local storage usage exceeds", Anywhere(0), &Evicted),
    ("MountVolume.SetUp failed for volume", Anywhere(0), &FailedMount),
    ("Unable to attach or mount volumes", Anywhere(0), &FailedMount),
    ("Failed to create pod sandbox", Anywhere(0), &FailedCreatePodSandBox),
    ("Failed to pull image \"", Anywhere(0), &ImagePullBackOff),
    ("Back-off pulling image \"", Anywhere(0), &ImagePullBackOff),
    ("failed to pull and unpack image \"", Anywhere(0), &ImagePullBackOff),
    ("failed to pull", InCondition, &ImagePullBackOff),
    ("pull access denied", InCondition, &ImagePullBackOff),
    ("reading manifest", InCondition, &ImagePullBackOff),
    ("pull policy of Never", InCondition, &ImagePullBackOff),
    ("container has runAsNonRoot and image", Anywhere(0), &CreateContainerConfigError),
    ("couldn't find key ", InCondition, &CreateContainerConfigError),
    ("Error: secret \"", Anywhere(0), &CreateContainerConfigError),
    ("Error: configmap \"", Anywhere(0), &CreateContainerConfigError),
    ("OCI runtime create failed", Anywhere(0), &RunContainerError),
    ("exec user process caused", Anywhere(1), &RunContainerError),
    ("container create failed", InCondition, &RunContainerError),
    ("Back-off restarting failed container", Anywhere(0), &CrashLoopBackOff),
    (" probe, will be restarted", Anywhere(4), &Killing),
    ("Liveness probe failed: ", Anywhere(0), &Killing),
    ("Readiness probe failed: ", Anywhere(0), &Unhealthy),
    ("Startup probe failed: ", Anywhere(0), &Unhealthy),
    ("Initial scale was never achieved", Anywhere(0), &ProgressDeadlineExceeded),
    ("\" has timed out progressing", Anywhere(2), &ProgressDeadlineExceeded),
    ("Unable to create pods for more than", Anywhere(0), &ProgressDeadlineExceeded),
    ("did not get ready", InCondition, &ProgressDeadlineExceeded),
    ("Ingress has not yet been reconciled", Anywhere(0), &IngressNotConfigured),
    ("Waiting for load balancer to be ready", Anywhere(0), &Uninitialized),
    ("Ingress reconciliation failed", Anywhere(0), &ReconcileIngressFailed),
    ("Certificate route-", Anywhere(0), &CertificateNotReady),
    ("domain name error: ", Anywhere(0), &ErrorConfig),
    ("\" referenced in traffic not found", Anywhere(2), &RevisionMissing),
    ("\" failed to become ready", Anywhere(2), &RevisionMissing),
    ("\" does not have any ready Revision", Anywhere(2), &RevisionMissing),
    ("\" is waiting for a Revision to become ready", Anywhere(2), &Deploying),
];

impl Reason {
    /// The reason of a condition's message, for when it was dropped on the way up.
    pub fn of_message(message: &str) -> Option<Self> {
        static FINDERS: LazyLock<Vec<Finder<'_>>> =
            LazyLock::new(|| KNOWN.iter().map(|(phrase, ..)| Finder::new(phrase)).collect());
        let at = FINDERS.iter().position(|it| it.find(message.as_bytes()).is_some())?;
        Some(KNOWN[at].2.clone())
    }

    /// A known message in a line of any text, from its start to the end of the line.
    pub fn find_in(line: &str) -> Option<(Self, &str)> {
        // What kubectl's user may not do says nothing about a service.
        if line.contains(" is forbidden: User \"") {
            return None;
        }
        KNOWN.iter().find_map(|(phrase, seen, reason)| {
            let (Anywhere(words), at) = (*seen, line.find(phrase)?) else { return None };
            let spaces = line[..at].rmatch_indices(' ').map(|(space, _)| space + 1);
            let start = words
                .checked_sub(1)
                .map_or(at, |skipped| spaces.chain([0]).take(skipped + 1).last().unwrap_or(0));
            Some(((*reason).clone(), &line[start..]))
        })
    }
}
