//! What the rules make of one revision.

use super::Finding;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Readiness {
    /// It has a ready pod.
    Serving,
    /// It is scaled to zero, or reports Ready with nothing in the dump against that.
    Idle,
    /// It has no ready pod yet, and no fault.
    Starting,
    /// It has no ready pod, and a fault.
    Down,
    /// The dump holds nothing about it.
    Unseen,
}

#[derive(Debug)]
pub struct Verdict {
    pub readiness: Readiness,
    pub ready_pods: u32,
    /// The fault, or the wait that may become one.
    pub fault: Option<Finding>,
    /// Whether that is a wait which Knative already reports as a failure, as it does for a pod
    /// whose node is on its way.
    pub is_wait_reported: bool,
    /// Further faults that do not follow from the first.
    pub others: Vec<Finding>,
}

impl Verdict {
    /// Whether the only fault is that Knative reports one that is over.
    pub fn has_stale_status(&self) -> bool {
        self.fault.as_ref().is_some_and(|it| it.code.is_about_status())
    }
}
