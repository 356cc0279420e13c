//! How the releases differ, as data for the one pass in [`super::revision`].

use super::Release;

/// When a PodAutoscaler is told that no request can reach its revision.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum GivesUp {
    /// When no Route refers to the revision, unless it is still activating.
    WhenUnrouted,
    /// Also on any failure, even while pods serve.
    OnAnyFailure,
    /// Also on a failure that leaves none of the wanted pods ready.
    OnFailureWithoutPods,
}

/// The rules that a range of releases has in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Profile {
    pub gives_up: GivesUp,
    /// A refused pod is reported even on an inactive revision, and no pod is read then.
    pub refusal_comes_first: bool,
    /// The Deployment is read on inactive revisions too, and a ready autoscaler hides no failure.
    pub trusts_deployment: bool,
    /// Sidecars are read too, and the autoscaler does not clear `ContainerHealthy=False`.
    pub reads_all_containers: bool,
    /// A ready replica clears `ContainerHealthy=False`.
    pub ready_replica_heals: bool,
    /// A revision is not ready before it has reached its initial scale.
    pub awaits_initial_scale: bool,
    /// Reachability is computed after the autoscaler's status is taken in, not before.
    pub reachability_comes_last: bool,
    /// `pod-is-always-schedulable` exists.
    pub can_ignore_scheduling: bool,
    /// A Service's Route refuses the revisions of other Services.
    pub routes_own_revisions_only: bool,
}

const OF_1_8: Profile = Profile {
    gives_up: GivesUp::WhenUnrouted,
    refusal_comes_first: false,
    trusts_deployment: false,
    reads_all_containers: false,
    ready_replica_heals: false,
    awaits_initial_scale: false,
    reachability_comes_last: false,
    can_ignore_scheduling: false,
    routes_own_revisions_only: false,
};
/// The rules of 1.12.0, from knative/serving#14309.
const OF_1_12: Profile = Profile { gives_up: GivesUp::OnAnyFailure, ..OF_1_8 };
/// The rules of 1.13.0, from knative/serving#14453.
const OF_1_13: Profile = Profile { refusal_comes_first: true, ..OF_1_12 };
/// The rules of 1.13.1, from knative/serving#14795.
const OF_1_13_1: Profile = Profile {
    gives_up: GivesUp::OnFailureWithoutPods,
    refusal_comes_first: false,
    trusts_deployment: true,
    ..OF_1_13
};
/// The rules of 1.14, from knative/serving#14744.
const OF_1_14: Profile = Profile { reads_all_containers: true, ..OF_1_13_1 };
/// The rules of 1.17, from knative/serving#15503.
const OF_1_17: Profile = Profile { ready_replica_heals: true, ..OF_1_14 };
/// The rules of 1.20, from knative/serving#16094.
const OF_1_20: Profile = Profile { awaits_initial_scale: true, ..OF_1_17 };
/// The rules of 1.21, from knative/serving#16186, #16146 and #16294.
const OF_1_21: Profile = Profile {
    reachability_comes_last: true,
    can_ignore_scheduling: true,
    routes_own_revisions_only: true,
    ..OF_1_20
};

impl Profile {
    pub const NEWEST_FIRST: [Self; 8] =
        [OF_1_21, OF_1_20, OF_1_17, OF_1_14, OF_1_13_1, OF_1_13, OF_1_12, OF_1_8];

    /// Fixes were ported back, so a late patch can be ahead of the next minor release.
    pub fn of(release: Release) -> Self {
        match release.numbers() {
            (..=11, _) => OF_1_8,
            (12, 0) => OF_1_12,
            (12, 1..=3) | (13, 0) => OF_1_13,
            (12 | 13, _) => OF_1_13_1,
            (14, _) | (15, ..=2) | (16, 0) => OF_1_14,
            (15..=17, _) | (18, ..=1) | (19, ..=6) => OF_1_17,
            (18..=20, _) => OF_1_20,
            (21.., _) => OF_1_21,
        }
    }
}

/// A defect of some releases that later ones have fixed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Defect {
    /// `ContainerHealthy` stays False after the pods recover (knative/serving#15487).
    LatchedContainerHealth,
    /// A pod-creation error has the serving pods scaled away (knative/serving#14660).
    UnreachableOnCreateError,
}

impl Defect {
    /// Whether the release has the defect. A whole line has it if any of its patches does.
    pub fn affects(self, release: Release) -> bool {
        release.patches().map(Profile::of).any(|profile| match self {
            Self::LatchedContainerHealth => {
                profile.reads_all_containers && !profile.ready_replica_heals
            }
            Self::UnreachableOnCreateError => profile.gives_up == GivesUp::OnAnyFailure,
        })
    }

    /// The releases that have the defect, in words.
    pub fn releases(self) -> &'static str {
        match self {
            Self::LatchedContainerHealth => "1.14.0 to 1.15.2 and 1.16.0",
            Self::UnreachableOnCreateError => "1.12.0 to 1.12.3 and 1.13.0",
        }
    }

    /// The first fixed release on the line of `release`, else on the next line that has one.
    pub fn first_fixed(self, release: Release) -> Release {
        let fixes = match self {
            Self::LatchedContainerHealth => [(15, 3), (16, 1), (17, 0)],
            Self::UnreachableOnCreateError => [(12, 4), (13, 1), (14, 0)],
        };
        let fix = fixes.into_iter().find(|(minor, _)| *minor >= release.minor);
        let (minor, patch) = fix.unwrap_or((release.minor, 0));
        Release::new(minor, patch)
    }
}
