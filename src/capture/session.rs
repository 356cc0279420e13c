//! Asks a cluster in rounds, and puts the answers together as a dump.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::api::{AT_ONCE, ApiServer, Content};
use super::failure::Failure;
use super::plan::{self, Target};
use super::private::PrivateParts;
use super::request::{Answer, Depth, Request};
use crate::graph::{Current, link};
use crate::input::{DEFAULT_MAX_SIZE, Loader};
use crate::messages::kubectl::Trouble;
use crate::model::{
    ApiRead, Capture, Dump, Kind, Loss, Object, Phase, PodCount, ReadOutcome, Stamp, Warning,
};
use crate::rules::Filter;

/// Each round follows one reference between objects, and no chain of references is longer than
/// this.
const MOST_ROUNDS: usize = 6;
/// The lists of a whole cluster are large, so fewer of them are read at once.
const LARGE_AT_ONCE: usize = 3;

const NOT_INSTALLED: &str =
    "neither Knative Serving nor KServe is installed in this cluster\nhelp: check the context";

pub struct Session {
    pub api: ApiServer,
    pub target: Target,
    shows_secrets: bool,
    answers: BTreeMap<Request, Result<Answer, Failure>>,
    /// Whether discovery has shown an API group's version not to be installed.
    absent_apis: BTreeMap<String, bool>,
    /// What each step of the last `--try` got.
    pub(super) responses: Vec<Object>,
    /// The parts of its request which must not reach any output, also if a program logs them.
    pub(super) private: PrivateParts,
}

impl Session {
    pub fn new(api: ApiServer, target: Target, shows_secrets: bool) -> Self {
        Self {
            api,
            target,
            shows_secrets,
            answers: BTreeMap::new(),
            absent_apis: BTreeMap::new(),
            responses: Vec::new(),
            private: PrivateParts::default(),
        }
    }

    /// Sends each request that has no answer yet, and returns all the answers as a dump.
    pub fn capture(&mut self) -> Result<Dump, Failure> {
        let mut plan = plan::plan(&self.target, None);
        let mut rounds = 0;
        loop {
            self.ask(plan.requests.iter())?;
            self.expect_services()?;
            let mut dump = self.assemble()?;
            plan = plan::plan(&self.target, Some(&link(&dump.objects, &dump.logs)));
            rounds += 1;
            if rounds == MOST_ROUNDS
                || plan.requests.iter().all(|request| self.answers.contains_key(request))
            {
                dump.warnings.extend(plan.warnings.into_iter().map(warning));
                if let Some(Object::Capture(capture)) =
                    dump.objects.iter_mut().find(|object| object.meta().kind == Kind::Capture)
                {
                    // Of Secrets, `asked` stands for all that are needed.
                    capture.asked.retain(|asked| {
                        let is_cut = |cut: &ApiRead| {
                            cut.kind == asked.kind && cut.namespace == asked.namespace
                        };
                        !plan.cut.iter().any(is_cut)
                    });
                    capture.reads.extend(plan.cut);
                }
                return Ok(dump);
            }
        }
    }

    /// Forgets all answers, and captures the cluster as it is now.
    pub fn capture_anew(&mut self) -> Result<Dump, Failure> {
        self.answers.clear();
        self.api.log_in()?;
        self.capture()
    }

    pub fn forget_responses(&mut self) {
        self.responses.clear();
    }

    /// Asks for the named services alone, which is cheap. Returns whether one has changed since the
    /// last capture.
    pub fn has_changed(&self) -> bool {
        let versions = |answer: &Answer| -> Vec<_> {
            answer.dump.objects.iter().map(|object| object.meta().version()).collect()
        };
        self.answers.iter().any(|(request, before)| {
            let (Request::List { kind, filter: Filter::Name(_), .. }, Ok(before)) =
                (request, before)
            else {
                return false;
            };
            Kind::SERVICES.contains(kind)
                && !before.dump.objects.is_empty()
                && request.send(&self.api).is_ok_and(|now| versions(&now) != versions(before))
        })
    }

    fn ask<'r>(&mut self, wanted: impl Iterator<Item = &'r Request>) -> Result<(), Failure> {
        let new: Vec<_> = wanted.filter(|request| !self.answers.contains_key(request)).collect();
        let has_failed = AtomicBool::new(false);
        let is_fatal = |request: &Request, failure: &Failure| {
            let is_answered = matches!(failure.trouble, Trouble::Absent | Trouble::Forbidden);
            self.target.is_essential(request) && !is_answered || self.api.kubectl.is_stopped()
        };
        let send = |request: &Request| {
            let answer = (!has_failed.load(Ordering::Relaxed)).then(|| request.send(&self.api))?;
            has_failed.fetch_or(
                answer.as_ref().is_err_and(|failure| is_fatal(request, failure)),
                Ordering::Relaxed,
            );
            Some((request.clone(), answer))
        };
        let essential = new.iter().filter(|request| self.target.is_essential(request));
        let has_many_large = self.target.namespace.is_none() && essential.count() > LARGE_AT_ONCE;
        let answers =
            side_by_side(&new, if has_many_large { LARGE_AT_ONCE } else { AT_ONCE }, send);
        let fatal = answers.iter().find_map(|(request, answer)| {
            answer.as_ref().err().filter(|failure| is_fatal(request, failure))
        });
        if let Some(failure) = self.api.end().or(fatal.cloned()) {
            return Err(failure);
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
                        self.api
                            .get(&format!("/apis/{api}"), Content::Objects)
                            .is_err_and(|failure| failure.trouble == Trouble::Absent)
                    });
                if *is_absent {
                    failure.trouble = Trouble::Absent;
                }
            }
        }
    }

    /// Fails if no kind of service can be listed.
    fn expect_services(&self) -> Result<(), Failure> {
        let tops = self.answers.iter().filter(|(request, _)| {
            matches!(request, Request::List { kind, .. } if Kind::SERVICES.contains(kind))
        });
        let failures: Option<Vec<_>> = tops.map(|(_, answer)| answer.as_ref().err()).collect();
        match failures.filter(|all| !all.is_empty()) {
            None => Ok(()),
            Some(all) => Err(Failure::new(
                Trouble::Lasting,
                match all.iter().rfind(|failure| failure.trouble == Trouble::Forbidden) {
                    Some(refusal) => &refusal.message,
                    None => NOT_INSTALLED,
                },
            )),
        }
    }

    /// All the answers as one dump, masked.
    fn assemble(&self) -> Result<Dump, Failure> {
        let mut loader = Loader::<Current>::with_max_size(DEFAULT_MAX_SIZE);
        loader.show_secrets(self.shows_secrets);
        let taken_at = Stamp::from(self.api.now());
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
                            .map(|object| self.private.withhold(object)),
                    )?;
                    if dump.losses.is_empty() {
                        capture.asked.extend(request.covers());
                        capture.searched.extend(request.searches().cloned());
                    }
                    capture.losses.extend(dump.losses.iter().cloned());
                    warnings.extend(dump.warnings.iter().map(|warning| warning.message.clone()));
                }
                Err(failure) if is_absence(request, failure) => {}
                Err(Failure { trouble: Trouble::Forbidden, .. }) => {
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
                Err(failure) => {
                    warnings.push(format!("could not read {request}: {}", failure.first_line()))
                }
            }
            capture.reads.extend(to_record(request, answer).map(|outcome| request.read(outcome)));
        }
        capture.reads.retain(|read| !self.is_disproved(read));
        capture.reads.dedup();
        // Each Secret is asked for alone, and the kind counts as read only if all were.
        capture.asked.dedup();
        capture.asked.retain(|asked| {
            let is_lacking =
                |read: &ApiRead| read.kind == Kind::Secret && read.namespace == asked.namespace;
            asked.kind != Kind::Secret || !capture.reads.iter().any(is_lacking)
        });
        warnings.dedup();
        capture.pod_counts = self.pod_counts();
        loader.add(self.responses.iter().cloned().map(|object| self.private.withhold(object)))?;
        loader.add([Object::Capture(Box::new(capture))])?;
        let mut dump = loader.finish_anyway();
        dump.warnings
            .extend(warnings.iter().map(|message| warning(crate::secrets::masked(message))));
        Ok(dump)
    }

    /// True for a gateway pod's lack of an access log, if another pod beside it has one. A pod that
    /// has just started has logged no request yet.
    fn is_disproved(&self, read: &ApiRead) -> bool {
        let has_requests = |(request, answer): (&Request, &Result<Answer, Failure>)| {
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
fn to_record(request: &Request, answer: &Result<Answer, Failure>) -> Option<ReadOutcome> {
    let is_access_log = matches!(request, Request::Log(_, Depth::AccessLog));
    match answer {
        // A search that fails says nothing about the pods that were listed.
        _ if request.searches().is_some() => None,
        Ok(answer) if answer.shortfall.is_some() => answer.shortfall,
        Ok(answer) if !answer.dump.losses.is_empty() => Some(ReadOutcome::Failed),
        Ok(_) => is_access_log.then_some(ReadOutcome::Whole),
        Err(failure) if is_absence(request, failure) => None,
        Err(failure) if failure.trouble == Trouble::Forbidden => Some(ReadOutcome::Forbidden),
        Err(_) => Some(ReadOutcome::Failed),
    }
}

/// True if a failure says only that there is nothing to read. A container that has not run has no
/// log.
fn is_absence(request: &Request, failure: &Failure) -> bool {
    failure.trouble == Trouble::Absent
        || failure.trouble == Trouble::Invalid && matches!(request, Request::Log(..))
}

/// Calls `send` for each request in turn, on up to `at_once` threads.
fn side_by_side<T: Send>(
    requests: &[&Request],
    at_once: usize,
    send: impl Fn(&Request) -> Option<T> + Sync,
) -> Vec<T> {
    let (queue, answers) = (Mutex::new(requests.iter()), Mutex::new(Vec::new()));
    let work = || {
        while let Some(request) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            let answer = send(request);
            answers.lock().into_iter().zip(answer).for_each(|(mut all, answer)| all.push(answer));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..at_once.min(requests.len()) {
            // If a thread cannot be started, the others do its work.
            _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    answers.into_inner().unwrap_or_default()
}

fn warning(message: String) -> Warning {
    Warning { file: String::new(), line: 0, message }
}
