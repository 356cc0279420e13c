//! Asks a cluster in rounds, and keeps the answers so that a poll need not ask for all again.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::kubectl::{CommandFailure, Kubectl};
use super::plan::{self, Target};
use super::request::{Answer, Depth, Filter, Request};
use crate::graph::{Current, link};
use crate::input::{DEFAULT_MAX_SIZE, Loader};
use crate::messages::kubectl::Trouble;
use crate::model::{
    ApiRead, Capture, ConditionType, Dump, Kind, Loss, Object, Phase, PodCount, ReadOutcome, Stamp,
    Status, Time, Warning,
};

/// Each round follows one reference between objects, and no chain of references is longer than
/// this.
const MOST_ROUNDS: usize = 6;
/// How many kubectls run at once. The lists of a whole cluster are large, so fewer run for those.
const AT_ONCE: usize = 8;
const LARGE_AT_ONCE: usize = 3;
/// One capture can take this long, so a younger answer is as current as the others of a capture.
const JUST_READ: Duration = Duration::from_secs(3);

const NOT_INSTALLED: &str =
    "neither Knative Serving nor KServe is installed in this cluster\nhelp: check the context";

pub struct Session {
    pub kubectl: Kubectl,
    pub target: Target,
    shows_secrets: bool,
    answers: BTreeMap<Request, Result<Answer, CommandFailure>>,
    /// Whether discovery has shown an API group's version not to be installed.
    absent_apis: BTreeMap<String, bool>,
    /// What the last request of `--try` got.
    pub(super) responses: Vec<Object>,
    /// The parts of that request which must not reach any output, also if a program logs them.
    pub(super) private: Vec<String>,
}

impl Session {
    pub fn new(kubectl: Kubectl, target: Target, shows_secrets: bool) -> Self {
        Self {
            kubectl,
            target,
            shows_secrets,
            answers: BTreeMap::new(),
            absent_apis: BTreeMap::new(),
            responses: Vec::new(),
            private: Vec::new(),
        }
    }

    /// Sends each request that has no answer yet, and returns all the answers as a dump.
    pub fn capture(&mut self) -> Result<Dump, CommandFailure> {
        self.kubectl.renew_login()?;
        let mut plan = plan::plan(&self.target, None);
        let mut rounds = 0;
        loop {
            let outcome = self.ask(&plan.requests).and_then(|()| self.expect_services());
            if outcome.is_err() {
                self.forget_all();
            }
            let mut dump = outcome.and_then(|()| self.assemble())?;
            plan = plan::plan(&self.target, Some(&link(&dump.objects, &dump.logs)));
            rounds += 1;
            if rounds == MOST_ROUNDS
                || plan.requests.iter().all(|request| self.answers.contains_key(request))
            {
                dump.warnings.extend(plan.warnings.into_iter().map(warning));
                if let Some(Object::Capture(capture)) =
                    dump.objects.iter_mut().find(|object| object.meta().kind == Kind::Capture)
                {
                    capture.reads.extend(plan.cut);
                }
                return Ok(dump);
            }
        }
    }

    /// Makes the next capture list the services' own objects again. The other answers are reused.
    pub fn forget_services(&mut self) {
        self.answers
            .retain(|request, answer| is_absent(answer) || !self.target.is_of_services(request));
    }

    /// Makes the next capture read the Events and the logs again, and also the gateways and the
    /// NetworkPolicies unless those have just been read. The other answers are reused.
    pub fn forget_request_path(&mut self) {
        let gateways = self.answers.keys().filter_map(|request| match request {
            Request::Log(log, Depth::AccessLog) => Some(log.namespace.clone()),
            _ => None,
        });
        let gateways: Vec<_> = gateways.collect();
        self.answers.retain(|request, answer| match (request, &*answer) {
            (Request::Log(..), _) => false,
            (_, Err(_)) => is_absent(answer),
            (Request::Secrets { .. }, Ok(_)) => true,
            (Request::List { .. }, Ok(_)) if self.target.is_of_services(request) => true,
            (Request::List { .. }, Ok(_)) if self.target.is_essential(request) => false,
            (Request::List { kind, namespace, .. }, Ok(answer)) => {
                let is_on_path = *kind == Kind::NetworkPolicy
                    || namespace.as_ref().is_some_and(|name| gateways.contains(name));
                !is_on_path || answer.asked_at.elapsed() < JUST_READ
            }
        });
    }

    /// Makes the next capture read the logs again.
    pub fn forget_logs(&mut self) {
        self.answers.retain(|request, _| !matches!(request, Request::Log(..)));
    }

    pub fn forget_responses(&mut self) {
        self.responses.clear();
    }

    /// Asks for the named services alone, which is cheap. Returns whether one that was not ready
    /// at the last capture is so now.
    pub fn has_turned_ready(&self) -> bool {
        let is_ready = |answer: &Answer| {
            answer.dump.objects.iter().all(|object| {
                let is_seen = match object {
                    Object::Service(object) => {
                        object.status.observed_generation >= object.metadata.generation
                    }
                    _ => true,
                };
                is_seen
                    && object
                        .conditions()
                        .is_some_and(|conditions| conditions.is(ConditionType::Ready, Status::True))
            })
        };
        self.answers.iter().any(|(request, before)| {
            let is_named = match request {
                Request::List { kind, filter: Filter::Name(_), .. } => {
                    Kind::SERVICES.contains(kind)
                }
                _ => false,
            };
            is_named
                && before.as_ref().is_ok_and(|answer| !is_ready(answer))
                && request.send(&self.kubectl).is_ok_and(|answer| is_ready(&answer))
        })
    }

    pub fn forget_all(&mut self) {
        self.answers.clear();
    }

    fn ask(&mut self, wanted: &[Request]) -> Result<(), CommandFailure> {
        let mut seen = std::collections::BTreeSet::new();
        let new: Vec<_> = wanted
            .iter()
            .filter(|request| !self.answers.contains_key(request) && seen.insert(*request))
            .collect();
        let has_failed = AtomicBool::new(false);
        let is_fatal = |request: &Request, failure: &CommandFailure| {
            self.target.is_essential(request)
                && matches!(failure.trouble, Trouble::Passing | Trouble::Lasting)
                || self.kubectl.is_stopped()
        };
        let send = |request: &Request| {
            let answer =
                (!has_failed.load(Ordering::Relaxed)).then(|| request.send(&self.kubectl))?;
            has_failed.fetch_or(
                answer.as_ref().is_err_and(|failure| is_fatal(request, failure)),
                Ordering::Relaxed,
            );
            Some((request.clone(), answer))
        };
        let essential = new.iter().filter(|request| self.target.is_essential(request));
        let has_many_large = self.target.namespace.is_none() && essential.count() > LARGE_AT_ONCE;
        let at_once = if has_many_large { LARGE_AT_ONCE } else { AT_ONCE };
        let answers: Vec<_> = match crate::threads::pool(at_once.min(new.len())) {
            Some(pool) => pool.install(|| new.into_iter().par_bridge().filter_map(send).collect()),
            None => new.into_iter().filter_map(send).collect(),
        };
        let fatal = answers.iter().find_map(|(request, answer)| {
            answer.as_ref().err().filter(|failure| is_fatal(request, failure))
        });
        if let Some(failure) = fatal {
            return Err(failure.clone());
        }
        self.answers.extend(answers);
        self.tell_absent_from_forbidden();
        Ok(())
    }

    /// The API server checks rights before it knows whether a kind exists. So a refusal of a kind
    /// that is not installed only looks like one, and discovery, which anyone may read, tells.
    fn tell_absent_from_forbidden(&mut self) {
        for (request, answer) in &mut self.answers {
            if let (Request::List { kind, .. }, Err(failure)) = (request, answer)
                && failure.trouble == Trouble::Forbidden
                && kind.is_custom()
            {
                let is_absent =
                    self.absent_apis.entry(kind.api_version()).or_insert_with_key(|api| {
                        self.kubectl
                            .get(&format!("/apis/{api}"))
                            .is_err_and(|failure| failure.trouble == Trouble::Absent)
                    });
                if *is_absent {
                    failure.trouble = Trouble::Absent;
                }
            }
        }
    }

    /// Fails if no kind of service can be listed.
    fn expect_services(&self) -> Result<(), CommandFailure> {
        let tops = self.answers.iter().filter(|(request, _)| {
            matches!(request, Request::List { kind, .. } if Kind::SERVICES.contains(kind))
        });
        let failures: Option<Vec<_>> = tops.map(|(_, answer)| answer.as_ref().err()).collect();
        match failures.filter(|all| !all.is_empty()) {
            None => Ok(()),
            Some(all) => Err(CommandFailure::new(
                Trouble::Lasting,
                match all.iter().rfind(|failure| failure.trouble == Trouble::Forbidden) {
                    Some(refusal) => &refusal.message,
                    None => NOT_INSTALLED,
                },
            )),
        }
    }

    /// All the answers as one dump, masked.
    fn assemble(&self) -> Result<Dump, CommandFailure> {
        let mut loader = Loader::<Current>::with_max_size(DEFAULT_MAX_SIZE);
        loader.show_secrets(self.shows_secrets);
        let taken_at = Stamp::from(Time::from(SystemTime::now()));
        let mut capture = Capture {
            metadata: Capture::meta(taken_at),
            taken_at,
            is_fetched: true,
            keeps_local_gateway: true,
            ..Capture::default()
        };
        let mut warnings = Vec::new();
        for (request, answer) in &self.answers {
            match answer {
                Ok(Answer { dump, .. }) => {
                    let logs =
                        dump.logs.iter().map(|log| Object::Log(Box::new(log.clone().into())));
                    loader.add(
                        dump.objects
                            .iter()
                            .cloned()
                            .chain(logs)
                            .map(|object| self.scrubbed(object)),
                    )?;
                    if dump.losses.is_empty() {
                        capture.asked.extend(request.covers());
                    }
                    capture.losses.extend(dump.losses.iter().cloned());
                    warnings.extend(dump.warnings.iter().map(|warning| warning.message.clone()));
                }
                Err(CommandFailure { trouble: Trouble::Absent, .. }) => {}
                Err(CommandFailure { trouble: Trouble::Forbidden, .. }) => {
                    // What the user may not see of the platform is only unchecked.
                    if let Request::List { kind, namespace, .. } = request
                        && self.target.is_essential(request)
                    {
                        capture.losses.push(Loss {
                            kind: Some(*kind),
                            namespace: namespace.clone(),
                            is_withheld: true,
                        });
                        warnings.push(format!("this user may not list {request}"));
                    }
                }
                Err(failure) => warnings.push(format!(
                    "could not read {request}: {}",
                    failure.message.lines().next().unwrap_or_default()
                )),
            }
            capture.reads.extend(to_record(request, answer).map(|outcome| request.read(outcome)));
        }
        capture.reads.retain(|read| !self.is_disproved(read));
        capture.reads.dedup();
        capture.pod_counts = self.pod_counts();
        loader.add(self.responses.iter().cloned().map(|object| self.scrubbed(object)))?;
        loader.add([Object::Capture(Box::new(capture))])?;
        let mut dump = loader.finish_anyway();
        dump.warnings
            .extend(warnings.iter().map(|message| warning(crate::secrets::masked(message))));
        Ok(dump)
    }

    /// True for a gateway pod's lack of an access log, if another pod beside it has one. A pod that
    /// has just started has logged no request yet.
    fn is_disproved(&self, read: &ApiRead) -> bool {
        let has_requests = |(request, answer): (&Request, &Result<Answer, CommandFailure>)| {
            let (Request::Log(log, depth), Ok(answer)) = (request, answer) else { return false };
            let is_counted = |object: &Object| object.meta().kind == Kind::Requests;
            Some(&log.namespace) == read.namespace.as_ref()
                && match depth {
                    Depth::LastRequest => answer.shortfall.is_none(),
                    _ => answer.dump.objects.iter().any(is_counted),
                }
        };
        matches!(read.outcome, ReadOutcome::NoAccessLog | ReadOutcome::UnknownFormat)
            && self.answers.iter().any(has_requests)
    }

    fn scrubbed(&self, mut object: Object) -> Object {
        for private in &self.private {
            object.visit_free_text(&mut |text| {
                if text.contains(private.as_str()) {
                    *text = text.replace(private.as_str(), "[withheld]").into();
                }
            });
        }
        object
    }

    /// How many pods take room in the quotas of each namespace whose pods were all listed.
    fn pod_counts(&self) -> Vec<PodCount> {
        let whole = |kind| {
            let answer = self.answers.get(&self.target.list(kind, Filter::All))?.as_ref().ok()?;
            answer.dump.losses.is_empty().then_some(&answer.dump.objects)
        };
        let Some((quotas, pods)) = whole(Kind::ResourceQuota).zip(whole(Kind::Pod)) else {
            return Vec::new();
        };
        let mut counts: BTreeMap<_, u32> =
            quotas.iter().map(|object| (&object.meta().namespace, 0)).collect();
        for object in pods {
            if let (Object::Pod(pod), Some(count)) =
                (object, counts.get_mut(&object.meta().namespace))
            {
                *count += u32::from(!matches!(pod.status.phase, Phase::Succeeded | Phase::Failed));
            }
        }
        let counts = counts.into_iter();
        counts.map(|(namespace, pods)| PodCount { namespace: namespace.clone(), pods }).collect()
    }
}

/// The outcome to record for a read. None if the capture's list of complete reads implies it.
fn to_record(request: &Request, answer: &Result<Answer, CommandFailure>) -> Option<ReadOutcome> {
    let is_access_log = matches!(request, Request::Log(_, Depth::AccessLog));
    match answer.as_ref().map_err(|failure| failure.trouble) {
        Ok(answer) if answer.shortfall.is_some() => answer.shortfall,
        Ok(answer) if !answer.dump.losses.is_empty() => Some(ReadOutcome::Failed),
        Ok(_) => is_access_log.then_some(ReadOutcome::Whole),
        Err(Trouble::Absent) => None,
        Err(Trouble::Forbidden) => Some(ReadOutcome::Forbidden),
        Err(Trouble::Passing | Trouble::Lasting) => Some(ReadOutcome::Failed),
    }
}

fn is_absent(answer: &Result<Answer, CommandFailure>) -> bool {
    answer.as_ref().is_err_and(|failure| failure.trouble == Trouble::Absent)
}

fn warning(message: String) -> Warning {
    Warning { file: String::new(), line: 0, message }
}
