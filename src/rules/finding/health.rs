//! What evidence can show. Observations, findings and the facts of a revision all use these words.

use crate::graph::Replicas;
use crate::model::{Kind, Part, Seconds};

/// KServe passes a change on within a second or two. A component that is still unchanged after
/// this long needs no change.
pub const KSERVE_SETTLES: Seconds = Seconds(15);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Health {
    /// A request needs the link, and the input does not show all of it.
    Unseen,
    /// The link is in order, which does not prove that a request is answered.
    Sound,
    Proof(Proof),
    Waiting(Wait),
    Unclear(Doubt),
    Broken,
    /// The service itself says `Ready=False`.
    ReportedFalse,
}

/// A sign that a request would be answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    ReadyPods(u32),
    ReportedReady,
    AnsweredRequest,
}

/// What is not ready yet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// The finding says what is awaited.
    Explained,
    /// The finding says what is awaited, and Knative already reports that as a failure.
    ReportedAsFailure,
    Starting,
    Waking,
    /// A revision is not ready, and the input has no pods.
    PodsUnseen,
    Short(Replicas),
    /// The route has no ready revision yet.
    Revision,
    Rollout,
    Routing,
    Deploy(Hold),
}

/// What stands between a deploy and its requests. The service can serve meanwhile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hold {
    ServiceUnseen,
    PartUnseen(Part),
    /// Text does not show whether the status is of the current generation.
    GenerationUnseen,
    /// Knative has not processed this generation.
    Generation(i64),
    DeploymentRollsOut,
    ModelLoads,
    /// An InferenceService has changed, and nothing shows yet that KServe has seen that.
    KServeSettles,
    /// An InferenceService has changed while KServe's controller is down.
    KServeDown,
    NotRouted,
    /// The traffic is sent elsewhere on purpose.
    Pinned,
    /// No pod of the revision has run, and none is wanted.
    NeverRan,
    /// The service gets requests, and the access log has too few for the revision. The gate waits
    /// this long for more.
    FewRequests(Seconds),
    /// The failures so far could be all of the revision's requests.
    MayFailRequests,
    /// The request of `--try` may have gone to another revision, and no pod of this one was asked.
    PodNotAsked,
    /// Reading the access log has failed.
    AccessLog,
}

impl Hold {
    /// Whether the deploy has its traffic, and only the access log is awaited.
    pub fn is_for_requests(self) -> bool {
        matches!(self, Self::FewRequests(_) | Self::MayFailRequests | Self::AccessLog)
    }
}

/// Why the input cannot tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    Deleting,
    OnlyEvents,
    Manifest,
    Stripped,
    NoSubject,
    /// kubectl could not list this kind. None if it did not say which.
    Withheld(Option<Kind>),
    Damaged,
    PodUnlisted,
    /// A count is short, and no pod in the input accounts for that.
    Short(Replicas),
    OthersEvents,
    UnreadableTimes,
    /// A client has stopped waiting, and does not say for what.
    ClientGaveUp,
    /// The finding's fault may be over.
    MayBeOver,
    /// The finding's wait may have run out, since the time of the input is not known.
    MayBeOverdue,
    /// The finding holds only if the network enforces policies.
    MayBeUnenforced,
    /// The finding's object was deleted, and the objects below it may be gone.
    MayHaveNoChildren,
    /// No pod has run since the edit that the finding names.
    MayNotStart,
    /// The finding rests on few requests, or on answers that may be meant.
    MayBeChance,
    /// The finding quotes an error that no rule knows.
    UnknownError,
    NoProof,
}
