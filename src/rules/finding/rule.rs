//! What is known of a finding code. Each code has a module of the same name, with its `RULE`.

use super::link::Link;
use crate::model::ConditionType;

/// What a code means, as `kdiag rules CODE` tells it, and how a report treats its findings.
#[derive(Debug)]
pub struct Rule {
    /// One line, for the list of rules.
    pub title: &'static str,
    pub detects: &'static str,
    /// What Knative reports in this situation.
    pub knative: &'static str,
    pub fix: &'static str,
    /// Issues and pull requests of knative/serving.
    pub upstream: &'static [u32],
    pub group: Group,
    pub link: Link,
    /// True for a wait that nothing in the cluster ever ends.
    pub has_no_deadline: bool,
    /// The condition of a Revision or a Route that should carry the fault.
    pub surfaces_on: &'static ConditionType,
    /// True if the finding says that something failed, and not what.
    pub is_vague: bool,
    /// Whether Knative routes nothing to a revision with this fault, even if its pods are ready.
    pub holds_back_routing: bool,
    /// True if failed readiness probes, which any start has, are signs of this fault.
    pub rests_on_readiness: bool,
    /// True for a wait that a fault of the platform can cause.
    pub waits_on_platform: bool,
    pub brief: Brief,
    /// The settings whose change can cause the fault, the likeliest first.
    pub follows_from: &'static [Setting],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Cause,
    /// About a service that is healthy today. It is never the cause.
    Advice,
    /// About Knative's status, and not about the workload.
    Status,
}

/// A part of a revision's spec.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Setting {
    Image,
    Command,
    Variables,
    Ports,
    Probes,
    Resources,
    Volumes,
    Account,
    Security,
    Placement,
    Scaling,
}

/// How much a short report shows of a finding that is not an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Brief {
    Summary,
    FirstNote,
    /// The finding with its help, which the help of the cause does not replace.
    WayOut,
}

impl Rule {
    pub const CAUSE: Self = Self::of(Group::Cause);
    pub const ADVICE: Self = Self { brief: Brief::WayOut, ..Self::of(Group::Advice) };
    pub const STATUS: Self = Self::of(Group::Status);

    /// True if a finding says that something waits or has failed, and not why.
    pub fn gives_no_reason(&self) -> bool {
        self.waits_on_platform || self.is_vague
    }

    const fn of(group: Group) -> Self {
        Self {
            title: "",
            detects: "",
            knative: "",
            fix: "",
            upstream: &[],
            group,
            surfaces_on: &ConditionType::ResourcesAvailable,
            is_vague: false,
            holds_back_routing: false,
            rests_on_readiness: false,
            waits_on_platform: false,
            brief: Brief::Summary,
            follows_from: &[],
            link: Link::Pod,
            has_no_deadline: false,
        }
    }
}
