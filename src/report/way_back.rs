//! Whether a failing service has a revision to go back to.

use super::changes::{self, Baselines};
use super::judged::Judged;
use crate::rules::{Finding, Help, Reach, way_back};

pub fn help(
    judged: &Judged<'_>,
    baselines: &Baselines<'_, '_>,
    cause: &Finding,
) -> Option<Vec<Help>> {
    let member = |name: &str| judged.members.iter().find(|it| it.scope.tree.name == name);
    let failing = member(cause.revision.as_ref()?)?;
    let good = baselines.for_member(failing).filter(|it| it.is_sound())?;
    // A revision at zero proves nothing: what stops this one may stop it too.
    let is_own_doing = || {
        changes::between(good, failing).is_some_and(|all| all.iter().any(|it| it.bears_on_cause))
    };
    let is_open = judged.above.iter().all(|it| it.reach != Reach::Everything);
    let fails = |name: &str| member(name).is_some_and(|it| !it.is_sound());
    (is_open && (good.share.is_routed || good.verdict.ready_pods > 0 || is_own_doing()))
        .then(|| way_back::to(&judged.scope, good.scope.tree.name, fails))
}
