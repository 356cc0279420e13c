//! One file for each finding about the status itself.

pub mod failed_revision_holds_pods;
pub mod serving_revision_unreachable;
pub mod status_depends_on_pod_order;
pub mod status_hides_failure;
pub mod status_lost_cause;
pub mod status_not_refreshed;
pub mod status_stuck_failed;

use super::{Evidence, Problem, RevisionFacts, RevisionScope};
use crate::knative::{Defect, Mark, RevisionReplay, Versions};
use crate::model::{Condition, Reason, Status};

/// A revision with its facts and its replay.
pub struct StatusScope<'a> {
    pub scope: RevisionScope<'a>,
    pub facts: &'a RevisionFacts<'a>,
    pub replay: Option<&'a RevisionReplay>,
}

pub fn findings(status: &StatusScope<'_>) -> Vec<Problem> {
    let rules = [
        serving_revision_unreachable::find,
        status_stuck_failed::after_refusal,
        status_hides_failure::find,
        status_lost_cause::find,
        status_not_refreshed::find,
        failed_revision_holds_pods::find,
        status_depends_on_pod_order::find,
    ];
    rules.iter().filter_map(|rule| rule(status)).collect()
}

impl StatusScope<'_> {
    /// The workload's own fault, once it is more than a wait.
    fn fault(&self) -> Option<&Problem> {
        self.facts
            .fault
            .as_ref()
            .filter(|finding| !finding.is_waiting() && !finding.code.is_about_status())
    }

    /// The fault, if the dump shows what it is.
    fn known_cause(&self) -> Option<&Problem> {
        self.fault().filter(|finding| !finding.code.rule().is_vague)
    }

    /// The Revision's `Ready`, as a condition and as evidence.
    fn reported(&self) -> Option<(&Condition, Evidence)> {
        let ready = self.scope.reported()?;
        Some((ready, Evidence::condition(&self.scope.tree.revision?.metadata, ready)))
    }
}

/// A status with its reason, such as `False/ExitCode1`.
fn state(status: Status, reason: &Reason) -> String {
    if *reason == Reason::Unset { status.to_string() } else { format!("{status}/{reason}") }
}

fn state_of(mark: &Mark) -> String {
    state(mark.status, &mark.reason)
}

/// Adds which releases have `defect`, and the release to upgrade to.
fn with_upgrade(finding: Problem, defect: Defect, versions: &Versions) -> Problem {
    let mut fixed: Vec<_> = versions
        .candidates
        .iter()
        .filter(|release| defect.affects(**release))
        .map(|release| defect.first_fixed(*release))
        .collect();
    fixed.sort();
    fixed.dedup();
    let fixed: Vec<_> = fixed.iter().map(ToString::to_string).collect();
    let help = match &fixed[..] {
        [] => "check that no older Knative controller is still running".into(),
        [only] => {
            format!("upgrade Knative to {only}, the first release with the fix for your line")
        }
        several => format!(
            "upgrade Knative to {}, the first release with the fix for your line",
            several.join(" or ")
        ),
    };
    finding.note(format!("this is a defect of Knative {}", defect.releases())).help(help)
}
