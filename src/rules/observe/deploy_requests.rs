//! Whether the access log has shown what a deploy does with its requests.

use crate::model::{RequestSource, Seconds};
use crate::rules::facts::Facts;
use crate::rules::finding::health::Hold;
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::requests::seen::{Seen, sum};

/// Envoy writes its log this often.
const FLUSH: Seconds = Seconds(10);
/// How long the gate waits for requests that may not come.
const SHORT_WAIT: Seconds = Seconds(20);
/// How long it waits for those of a share, if they come fast enough.
const LONG_WAIT: Seconds = Seconds(120);
/// A route that is older than the wait by this much has had its requests.
const LATE_START: Seconds = Seconds(60);

const ANSWERS: u64 = 5;
/// Fewer than this could miss a revision's share by chance.
const ANSWERS_OF_A_SHARE: u64 = 10;
/// With this many, the thresholds tell a failure from a fault.
const ANSWERS_BESIDE_A_FAILURE: u64 = 20;

pub fn holds(
    facts: &Facts<'_>,
    index: usize,
    revision: &RevisionFacts<'_>,
) -> impl Iterator<Item = Hold> + use<> {
    let (requests, percent) = (&facts.requests, revision.share.percent);
    let is_reached = revision.share.matters;
    let few = is_reached.then(|| wait_for_more(facts, index, percent)).flatten();
    let may_fail = is_reached && requests.may_all_fail(index, percent);
    let is_own = |seen: &Seen<'_>| seen.owner.revision() == Some(index);
    let is_unasked = (1..100).contains(&percent)
        && requests.response(RequestSource::Try).is_some()
        && !requests.responses().any(is_own)
        && requests.of_revision(index).is_none_or(|own| own.counts.answered == 0);
    let holds = [(is_unasked, Hold::PodNotAsked), (may_fail, Hold::MayFailRequests)];
    let holds = holds.into_iter().filter_map(|(applies, hold)| applies.then_some(hold));
    few.map(Hold::FewRequests).into_iter().chain(holds)
}

/// How long to wait for more requests. None if there are enough, or if none are expected.
fn wait_for_more(facts: &Facts<'_>, index: usize, percent: u32) -> Option<Seconds> {
    let requests = &facts.requests;
    let has_share = (1..100).contains(&percent);
    let mut traffic: Vec<_> = requests.earlier.iter().collect();
    // The other revisions' answers since the change show that callers are there, too.
    if has_share {
        traffic.extend(&requests.all.seen);
    }
    traffic.retain(|seen| requests.leads_to(seen, index));
    let has_failure = requests.of_revision(index).is_some_and(|own| own.counts.failures() > 0);
    let needed = match (has_failure, has_share) {
        (true, _) => ANSWERS_BESIDE_A_FAILURE,
        (false, true) => ANSWERS_OF_A_SHARE,
        (false, false) => ANSWERS,
    };
    if traffic.is_empty() || requests.answers_of(index, percent) >= needed {
        return None;
    }
    let in_long_wait = expected_within(LONG_WAIT, facts, &traffic).saturating_mul(percent.into());
    let can_come = has_share && in_long_wait / 100 >= ANSWERS_OF_A_SHARE;
    let wait = if can_come { Seconds(LONG_WAIT.0 + FLUSH.0) } else { SHORT_WAIT };
    let is_new = requests.all.window.route_change > facts.scope.ago(Seconds(wait.0 + LATE_START.0));
    is_new.then_some(wait)
}

/// How many requests would come in `span`, at the rate of the `traffic` so far.
fn expected_within(span: Seconds, facts: &Facts<'_>, traffic: &[&Seen<'_>]) -> u64 {
    let starts = || traffic.iter().filter_map(|seen| seen.request.at.time());
    let Some((first, last)) = starts().min().zip(starts().max().max(facts.scope.ago(FLUSH))) else {
        return 0;
    };
    let logged = last.since(first).0.unsigned_abs() + 1;
    sum(traffic.iter().copied()).saturating_mul(span.0.unsigned_abs()) / logged
}
