//! Whether a failing service has a revision to go back to.

use super::changes::{self, Baselines};
use crate::rules::{Finding, Help, Observation, Observed, way_back};

pub fn help(
    observed: &Observed<'_>,
    baselines: &Baselines<'_, '_>,
    cause: &Finding,
) -> Option<Vec<Help>> {
    let revision = |name: &str| observed.revisions.iter().find(|it| it.scope.tree.name == name);
    let failing = revision(cause.revision.as_ref()?)?;
    let good = baselines.for_revision(failing).filter(|it| it.is_sound())?;
    // A revision at zero proves nothing: what stops this one may stop it too.
    let is_own_doing = || {
        changes::between(good, failing).is_some_and(|all| all.iter().any(|it| it.bears_on_cause))
    };
    let is_open = !observed.observations.iter().any(Observation::cuts_the_path);
    let fails = |name: &str| revision(name).is_some_and(|it| !it.is_sound());
    (is_open && (good.share.is_routed() || good.verdict.ready_pods > 0 || is_own_doing()))
        .then(|| way_back::to(&observed.scope, good.scope.tree.name, fails))
}
