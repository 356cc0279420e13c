//! The rules that set aside the signs of one revision. They run before the others, since most
//! sources need to know each revision's fault.

use crate::model::{ConditionType, Pod, Status};
use crate::rules::cause;
use crate::rules::observation::entry::{Fate, Justification, explained, overruled};
use crate::rules::observation::revision::SignEntry;
use crate::rules::scope::RevisionScope;
use crate::rules::signs::gather::Pods;
use crate::rules::signs::{ReadFrom, Sign, Symptom};
use crate::rules::status::status_stuck_failed;

/// The most faults that are reported of one revision.
const MOST_FAULTS: usize = 4;

pub(super) struct SignRule {
    pub justification: Justification,
    /// Which of the signs that still count are set aside.
    applies: for<'r, 'a> fn(&'r Revision<'r, 'a>) -> Test<'r, 'a>,
}

type Test<'r, 'a> = Box<dyn Fn(&Sign<'a>) -> bool + 'r>;

struct Revision<'r, 'a> {
    scope: &'r RevisionScope<'a>,
    pods: &'r Pods<'a>,
    signs: Vec<&'r Sign<'a>>,
}

pub(super) static RULES: &[SignRule] = &[
    SignRule {
        justification: overruled("ready-pod-outdates-sign", "the revision has ready pods now"),
        applies: |it| {
            // A pod that its Deployment does not count has not ended the wait for it.
            let is_uncounted = it.scope.tree.replicas().is_some_and(|count| count.ready == 0);
            Box::new(move |sign| {
                let stands = is_uncounted && is_stored(sign) && sign.symptom == Symptom::Deadline;
                it.pods.ready > 0 && !stands && it.is_outdated_by_ready_pods(sign)
            })
        },
    },
    SignRule {
        justification: overruled("live-pod-outdates-status", "a pod shows how things are now"),
        applies: |it| {
            let has_live_pod = it.pods.ready == 0 && !it.pods.live.is_empty();
            Box::new(move |sign| has_live_pod && is_stored(sign) && it.is_overtaken(sign))
        },
    },
    SignRule {
        justification: overruled("new-pod-replaces-lost-one", "another pod has taken its place"),
        applies: |it| {
            let is_replaced = !it.pods.live.is_empty() && !it.has(Symptom::Unschedulable);
            Box::new(move |sign| is_replaced && is_of_lost_node(sign))
        },
    },
    SignRule {
        justification: overruled("exit-explains-back-off", "a stored exit says how it crashed"),
        applies: |it| {
            let has_exit = it.pods.ready == 0 && it.signs.iter().any(|sign| is_stored_exit(sign));
            Box::new(move |sign| has_exit && is_bare_crash(sign))
        },
    },
    SignRule {
        justification: overruled("probe-explains-kill", "a probe killed it, and not its memory"),
        applies: |it| {
            let is_killed = it.pods.ready == 0 && it.has(Symptom::ProbeKill);
            Box::new(move |sign| is_killed && is_stored_exit(sign) && sign.is_guess)
        },
    },
    SignRule {
        justification: overruled("fault-outranks-forecast", "a pod has already failed"),
        applies: |it| {
            let has_fault = it.signs.iter().any(|it| !is_forecast(it) && !it.symptom.is_vague());
            Box::new(move |sign| has_fault && is_forecast(sign))
        },
    },
    SignRule {
        justification: explained("earliest-step-is-cause", "another sign is nearer to the cause"),
        applies: |it| {
            let faults = it.independent_faults();
            Box::new(move |sign| !faults.iter().any(|fault| std::ptr::eq(*fault, sign)))
        },
    },
    SignRule {
        justification: overruled("starting-replica-is-no-fault", "other replicas are ready"),
        applies: |it| {
            Box::new(|sign| it.pods.ready > 0 && !is_stored(sign) && sign.is_in_grace(it.scope.now))
        },
    },
    SignRule {
        justification: overruled("recovery-outdates-status", "Knative never clears this failure"),
        applies: |it| {
            let has_recovered = || status_stuck_failed::after_recovery(it.scope, it.pods.ready);
            Box::new(move |sign| is_stored(sign) && has_recovered().is_some())
        },
    },
    SignRule {
        justification: overruled("pause-explains-timeout", "the Deployment is paused"),
        applies: |it| {
            let is_paused = || cause::not_reconciled::of_paused(it.scope).is_some();
            Box::new(move |sign| sign.symptom.is_vague() && is_paused())
        },
    },
];

pub fn set_aside<'a>(scope: &RevisionScope<'a>, pods: &Pods<'a>, entries: &mut [SignEntry<'a>]) {
    for rule in RULES {
        let counting = entries.iter().filter(|entry| entry.fate == Fate::Counts);
        let revision = Revision { scope, pods, signs: counting.map(|it| &it.sign).collect() };
        if revision.signs.is_empty() {
            return;
        }
        let marks: Vec<_> = revision.signs.iter().copied().map((rule.applies)(&revision)).collect();
        let counting = entries.iter_mut().filter(|entry| entry.fate == Fate::Counts);
        for (entry, _) in counting.zip(marks).filter(|(_, is_marked)| *is_marked) {
            entry.fate = Fate::SetAside(&rule.justification);
        }
    }
}

/// The sign of the earliest step that fails. A sign that may still pass, or that says only that
/// something timed out, comes after all others.
pub fn earliest<'s, 'a>(
    scope: &RevisionScope<'a>,
    signs: impl Iterator<Item = &'s Sign<'a>>,
) -> Option<&'s Sign<'a>> {
    signs.min_by_key(|sign| {
        let is_weak = sign.is_in_grace(scope.now) || sign.symptom.is_vague();
        (is_weak, sign.symptom, sign.is_queue_proxy(), sign.is_guess, sign.read_from)
    })
}

impl<'r, 'a> Revision<'r, 'a> {
    fn has(&self, symptom: Symptom) -> bool {
        self.signs.iter().any(|sign| sign.symptom == symptom)
    }

    /// Ready pods disprove a stored fault of a pod. Only a Deployment disproves a refusal of more.
    fn is_outdated_by_ready_pods(&self, sign: &Sign<'_>) -> bool {
        let (deployment, ready) = (self.scope.tree.own_deployment(), self.pods.ready);
        match (is_stored(sign), sign.symptom) {
            (false, Symptom::Deadline) => {
                deployment.is_some_and(|it| it.wanted() <= ready && it.status.replicas <= ready)
            }
            (false, _) | (true, Symptom::NotOwned) => false,
            (true, Symptom::PodRefused | Symptom::Deadline) => deployment.is_some(),
            (true, _) => deployment.is_some() || !self.scope.tree.pods.is_empty(),
        }
    }

    /// Whether the live pods and their own signs have overtaken a stored sign.
    fn is_overtaken(&self, stored: &Sign<'_>) -> bool {
        let is_scheduled =
            |pod: &&Pod| pod.status.conditions.is(ConditionType::PodScheduled, Status::True);
        let mut present = (self.signs.iter())
            .filter(|sign| !is_stored(sign) && sign.pod.is_none_or(Pod::is_live));
        match stored.symptom {
            Symptom::PodRefused => true,
            Symptom::Unschedulable => {
                self.pods.live.iter().any(is_scheduled) || present.next().is_some()
            }
            Symptom::NotOwned | Symptom::Deadline => false,
            _ => present.any(|sign| {
                sign.symptom != Symptom::Deadline
                    && !sign.is_in_grace(self.scope.now)
                    && !is_bare_crash(sign)
            }),
        }
    }

    /// The earliest sign, and those of faults that would remain if it were mended.
    fn independent_faults(&self) -> Vec<&'r Sign<'a>> {
        let mut found = Vec::from_iter(earliest(self.scope, self.signs.iter().copied()));
        if found.iter().all(|cause| is_present_fault(self.scope, cause)) {
            for sign in self.signs.iter().filter(|sign| is_present_fault(self.scope, sign)) {
                if found.len() < MOST_FAULTS && !found.iter().any(|it| is_same_fault(it, sign)) {
                    found.push(sign);
                }
            }
        }
        found
    }
}

/// True if the present state of a pod or a workload shows the sign, and it is a definite fault.
fn is_present_fault(scope: &RevisionScope<'_>, sign: &Sign<'_>) -> bool {
    if sign.read_from != ReadFrom::State || sign.is_in_grace(scope.now) {
        return false;
    }
    if sign.symptom.is_vague() || sign.symptom == Symptom::Unready {
        return false;
    }
    sign.symptom == Symptom::NodeLost || sign.pod.is_none_or(Pod::is_live)
}

/// One container has one fault, and one step that fails in two containers has one root cause.
fn is_same_fault(one: &Sign<'_>, other: &Sign<'_>) -> bool {
    let is_same_step = one.symptom == other.symptom;
    let Some((container, other_container)) = one.container.zip(other.container) else {
        return is_same_step || (one.symptom.is_of_a_run() && other.symptom.is_of_a_run());
    };
    if container == other_container {
        return true;
    }
    // Two programs crash each for its own reason. If queue-proxy cannot start either, it is the
    // node.
    let is_of_the_node =
        one.symptom == Symptom::Start && one.is_queue_proxy() != other.is_queue_proxy();
    is_same_step && (!one.symptom.is_of_a_run() || is_of_the_node)
}

/// A crash of which no more is known than that it recurs.
pub fn is_bare_crash(sign: &Sign<'_>) -> bool {
    sign.symptom == Symptom::Crash && sign.read_from != ReadFrom::Stored && sign.exit_code.is_none()
}

fn is_stored(sign: &Sign<'_>) -> bool {
    sign.read_from == ReadFrom::Stored
}

pub fn is_stored_exit(sign: &Sign<'_>) -> bool {
    is_stored(sign) && sign.symptom.is_of_a_run()
}

fn is_forecast(sign: &Sign<'_>) -> bool {
    sign.read_from == ReadFrom::Spec
}

/// A pod on a lost node stays terminating.
fn is_of_lost_node(sign: &Sign<'_>) -> bool {
    sign.symptom == Symptom::NodeLost && sign.pod.is_some_and(|pod| pod.metadata.is_deleting())
}
