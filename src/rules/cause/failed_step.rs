//! What the causes of a revision have in common: names, logs, and notes on where a sign came from.

use std::collections::BTreeSet;

use crate::messages::quotes::{Quoting, without_leading_gap};
use crate::messages::{Audience, Signature, log_tail, program};
use crate::model::{
    Container, ContainerRole, Detail, Event, Kind, Label, Log, LogName, Meta, ObjectRef, Reason,
    Status,
};
use crate::rules::Code;
use crate::rules::finding::health::{Doubt, Health};
use crate::rules::finding::link::Link;
use crate::rules::finding::wording::Wording;
use crate::rules::finding::{Evidence, Problem, count, labelled};
use crate::rules::scope::RevisionScope;
use crate::rules::signs::{ReadFrom, Sign, Symptom};

/// How many lines of a program's output a short report has room for.
const SHOWN_LINES: usize = 4;

#[derive(Clone, Copy)]
pub struct FailedStep<'s, 'a> {
    pub scope: &'s RevisionScope<'a>,
    pub sign: &'s Sign<'a>,
    pub signs: &'s [Sign<'a>],
}

impl<'s, 'a: 's> FailedStep<'s, 'a> {
    /// A finding with the sign's evidence, whose summary is the subject and `predicate`.
    pub fn finding(
        &self,
        code: Code,
        headline: impl Into<String>,
        predicate: impl AsRef<str>,
    ) -> Problem {
        let summary = format!("{} {}", self.scope.subject(), predicate.as_ref());
        Problem::new(code, headline, summary).evidence(self.sign.evidence.iter().cloned())
    }

    /// A finding whose summary is the container, the subject and `predicate`.
    pub fn container_finding(
        &self,
        code: Code,
        headline: impl Into<String>,
        predicate: &str,
    ) -> Problem {
        let summary =
            format!("{} of {} {predicate}", self.container_phrase(), self.scope.subject());
        Problem::new(code, headline, summary).evidence(self.sign.evidence.iter().cloned())
    }

    pub fn wording<'w>(
        &'w self,
        values: &'w [(&'w str, &'w str)],
        audiences: &'w [Audience],
    ) -> Wording<'w> {
        Wording { scope: self.scope, values, audiences }
    }

    /// The row for the error that the program has printed, if kdiag knows a fix.
    pub fn known_error(&self) -> Option<&'static Signature<program::Error>> {
        program::find(&self.output())
    }

    /// Adds the fix for a known error, before the help that holds for any program.
    pub fn with_known_fix(&self, finding: Problem) -> Problem {
        let audience = self.scope.service.part_of.map(|_| Audience::ModelServer);
        match self.known_error() {
            Some(row) => self.wording(&[], audience.as_slice()).advise(finding, Some(row)),
            None => finding,
        }
    }

    pub fn container_phrase(&self) -> String {
        self.sign.container.map_or("a container".into(), |name| format!("container `{name}`"))
    }

    /// For a headline: the container's name only if there are others that it could be.
    pub fn its_container(&self) -> String {
        match self.sign.container {
            Some(name) if self.scope.container(None).is_none_or(|only| only.name != name) => {
                format!("container `{name}`")
            }
            _ => "its container".into(),
        }
    }

    /// The start of a message that should surface, such as `Container "app"`.
    pub fn quoted_container(&self) -> String {
        self.sign.container.map_or("Container".into(), |name| format!("Container {name:?}"))
    }

    pub fn container(&self) -> Option<&'a Container> {
        let of_pod =
            self.sign.pod.zip(self.sign.container).and_then(|(pod, name)| pod.spec.container(name));
        of_pod.or_else(|| self.scope.container(self.sign.container))
    }

    pub fn memory_limit(&self) -> Option<&'a str> {
        self.container()?.resources.limits.get("memory")
    }

    /// The sign's reason, or `fallback` where it was dropped on the way up.
    pub fn reason_or(&self, fallback: Reason) -> Reason {
        if self.sign.reason == Reason::Unset { fallback } else { self.sign.reason.clone() }
    }

    /// What Kubernetes says, or will say.
    pub fn message(&self) -> &'s str {
        self.sign.foreseen.as_deref().unwrap_or(self.sign.message)
    }

    /// The Events of the sign's pod, or else of all the pods that the revision has had.
    pub fn pod_events(&self) -> &'a [&'a Event] {
        let tree = self.scope.tree;
        self.sign.pod.map_or(&tree.pod_events[..], |pod| tree.events_of_pod(&pod.metadata.name))
    }

    /// Knative's reason for the container's exit.
    pub fn exit_reason(&self) -> Reason {
        self.sign.exit_code.map_or(Reason::CrashLoopBackOff, Reason::for_exit)
    }

    pub fn command(&self, words: &str, names: &[&str]) -> Option<String> {
        self.scope.kubectl().command(words, names)
    }

    pub fn restarts(&self) -> u32 {
        let mut statuses = self.sign.pod.into_iter().flat_map(|pod| pod.status.all_containers());
        statuses
            .find(|status| Some(&*status.name) == self.sign.container)
            .map_or(0, |status| status.restart_count)
    }

    /// The end of a container's log, if the dump has it. The run that failed is preferred.
    pub fn log(&self, container: &str) -> Option<Evidence> {
        let (tree, pod) = (self.scope.tree, self.sign.pod.map(|pod| &pod.metadata));
        // A log that names no pod is one that the user gave for this revision.
        let of_pod = pod.map_or(&[][..], |meta| tree.logs_of_pod(&meta.name));
        let is_proxy = |name: &str| ContainerRole::of(name) == ContainerRole::QueueProxy;
        // A container without a name may be any but queue-proxy.
        let may_be_its = |log: &Log| match (log.container.as_str(), container) {
            ("", name) | (name, "") => !is_proxy(name),
            (logged, wanted) => logged == wanted,
        };
        let logs = of_pod
            .iter()
            .chain(tree.logs_of_pod(""))
            .filter(|log| may_be_its(log) && !log.tail.trim().is_empty());
        let log = logs.max_by_key(|log| {
            (log.pod.is_empty(), log.previous == self.has_restarted(container))
        })?;
        Some(Evidence {
            object: ObjectRef::Log(LogName::of(&log.container)),
            about: pod.map(Meta::reference),
            field: "log".into(),
            value: log.tail.trim().into(),
            file: log.origin.file.clone(),
            line: log.origin.line,
            since: None,
            gist: log_tail::excerpt(&log.tail, SHOWN_LINES),
            is_echo: false,
            output_start: None,
        })
    }

    /// True if the container is running again after the run that failed.
    fn has_restarted(&self, container: &str) -> bool {
        let mut statuses = self.sign.pod.into_iter().flat_map(|pod| pod.status.all_containers());
        let status = statuses.find(|status| status.name == container);
        self.sign.symptom != Symptom::Unready
            && status.is_none_or(|status| status.state.terminated.is_none())
    }

    /// Whether the input has all of a container's log, so that there is no more to read.
    pub fn has_whole_log(&self, container: &str) -> bool {
        self.log(container).is_some_and(|log| log.value.lines().count() < Log::LINES)
    }

    /// What a container that ended printed last, by its status or else by its log.
    pub fn output(&self) -> String {
        self.useful_log().map_or_else(|| self.said().into(), |log| log.value)
    }

    /// The lines of that output which belong in a message that should surface.
    pub fn error_lines(&self) -> String {
        if log_tail::is_routine(&self.output()) {
            return String::new();
        }
        without_leading_gap(&Quoting::ErrorLines.of_output(&self.output())).into()
    }

    fn said(&self) -> &'a str {
        if self.sign.read_from == ReadFrom::Events { "" } else { self.sign.message }
    }

    fn useful_log(&self) -> Option<Evidence> {
        if !self.said().is_empty() && !log_tail::only_points_back(self.said()) {
            return None;
        }
        self.log(self.sign.container.unwrap_or_default())
    }

    /// Puts the program's error in the headline, and where a short report shows it.
    pub fn with_output(&self, mut finding: Problem) -> Problem {
        if let Some(line) = log_tail::error_line(&self.output()) {
            finding.headline = labelled(&finding.headline, &line);
        }
        if let Some(excerpt) = log_tail::excerpt(self.said(), SHOWN_LINES) {
            finding = finding.gist(excerpt);
        }
        finding.evidence.splice(..0, self.useful_log());
        if let Some(line) = self.scope.service.error_lines.last()
            && self.output().is_empty()
        {
            finding.evidence.insert(0, Evidence::log_entry(line));
            finding = finding.note("the input does not show which container has logged that error");
        }
        finding
    }

    /// Adds help that shows the Events, for a sign that has no message.
    pub fn with_events_help(&self, finding: Problem) -> Problem {
        finding.help_with("the pod's Events have the message", self.scope.kubectl().warnings())
    }

    /// Adds help that shows the log of the run that failed.
    pub fn with_log_help(&self, finding: Problem) -> Problem {
        match self.sign.pod.map(|pod| (pod, self.sign.container)) {
            Some((_, container))
                if self.has_whole_log(container.unwrap_or_default())
                    && !finding.help.is_empty() =>
            {
                finding
            }
            Some((pod, None)) => finding.help_with(
                "read its log",
                self.command("logs {} --all-containers", &[&pod.metadata.name]),
            ),
            Some((pod, Some(name))) => {
                let has_ended = pod
                    .status
                    .all_containers()
                    .any(|status| status.name == name && status.state.terminated.is_some());
                let words = if has_ended || self.restarts() == 0 {
                    "logs {} -c {}"
                } else {
                    "logs {} -c {} --previous"
                };
                finding.help_with(
                    "read its whole log",
                    self.command(words, &[&pod.metadata.name, name]),
                )
            }
            None => self.with_next_log_help(finding, self.sign.container),
        }
    }

    /// Adds help that shows the log of whichever pod the revision has next.
    pub fn with_next_log_help(&self, finding: Problem, container: Option<&str>) -> Problem {
        if !self.scope.service.is_knative() {
            return finding.help("read the container's log while a pod exists");
        }
        let is_at_zero = self.scope.is_at_zero();
        let own = (Label::Revision, self.scope.tree.name);
        let (help, (label, name)) = if self.is_given_up() {
            (
                "once it is deployed again, read the new pod's log before the deadline",
                (Label::Service, self.scope.service.name),
            )
        } else if is_at_zero {
            ("send a request so that it has a pod, and read that pod's log", own)
        } else {
            ("read the log of its pod, if it still has one", own)
        };
        let selector = format!("{}={name}", label.key());
        let command = match container {
            Some(name) => self.command("logs -l {} -c {} --tail=-1", &[&selector, name]),
            None => self.command("logs -l {} --all-containers --tail=-1", &[&selector]),
        };
        finding.help_with(help, command)
    }

    /// Whether Knative has scaled a failed revision to zero.
    fn is_given_up(&self) -> bool {
        self.scope.reports(Status::False) && self.scope.is_at_zero()
    }

    /// Adds what holds for any cause: how sure it is, how many pods have it, and how old it is.
    pub fn complete(&self, mut finding: Problem) -> Problem {
        finding.container = finding.container.take().or(self.sign.container.map(String::from));
        let finding = self.with_certainty(finding);
        let finding = self.with_affected_pods(finding);
        let finding = self.with_redeploy_help(finding);
        self.with_origin(finding)
    }

    fn with_certainty(&self, mut finding: Problem) -> Problem {
        let (scope, sign) = (self.scope, self.sign);
        if sign.is_guess {
            finding = finding.likely();
        }
        if sign.may_be_over {
            finding.health = Health::Unclear(Doubt::MayBeOver);
        }
        if let Some(grace) = sign.grace {
            let was_shown = finding.confidence;
            finding = finding.until(grace.until, scope);
            // A mount error or a full cluster is a fact. Only whether it would pass was open.
            if !finding.is_waiting() && finding.code != Code::ProbeFailed {
                (finding.confidence, finding.deadline) = (was_shown, None);
            }
        }
        finding
    }

    fn with_affected_pods(&self, mut finding: Problem) -> Problem {
        let (scope, sign) = (self.scope, self.sign);
        if sign.is_queue_proxy() && finding.container.as_deref() == sign.container {
            finding = finding
                .note("queue-proxy is Knative's own sidecar, and Knative's status ignores it");
        }
        let alike = self
            .signs
            .iter()
            .filter(|other| other.symptom == sign.symptom)
            .filter_map(|sign| sign.pod);
        let hit = alike.map(|pod| &pod.metadata.name).collect::<BTreeSet<_>>().len();
        let ready = scope.tree.pods.iter().filter(|pod| pod.is_ready()).count();
        if hit > 1 || (hit == 1 && ready > 0) {
            finding = finding.note(format!(
                "this affects {}; {ready} of {} are ready",
                count(hit, "pod"),
                scope.tree.pods.len()
            ));
        }
        finding
    }

    fn with_redeploy_help(&self, mut finding: Problem) -> Problem {
        let scope = self.scope;
        // Requests can still wake a revision that was routed once.
        let was_never_ready = || {
            scope.service.upper().any(|object| {
                object.status.latest_created_revision_name == scope.tree.name
                    && object.status.latest_ready_revision_name != scope.tree.name
            })
        };
        if self.is_given_up()
            && scope.reached_initial_scale().map_or_else(was_never_ready, |reached| !reached)
        {
            finding = finding.help_with(
                "Knative will not try this revision again. If the fix leaves the spec as it is, \
                 make a new one",
                scope.redeploy(),
            );
            finding.drop_repeated_commands();
        }
        finding
    }

    /// Says where the sign was read, unless that is the present state of a pod.
    fn with_origin(&self, mut finding: Problem) -> Problem {
        match self.sign.read_from {
            ReadFrom::State => finding,
            ReadFrom::Events => finding.note(self.note_on_events()),
            ReadFrom::Stored => self.with_stored_note(finding),
            ReadFrom::Spec => {
                finding.evidence.iter_mut().for_each(|evidence| evidence.gist = None);
                Problem { link: Link::NextPod, ..finding }.note(
                    "it has no pod now; the next one that a request starts will fail in this way",
                )
            }
        }
    }

    fn note_on_events(&self) -> String {
        let subject = self.sign.evidence.first().and_then(|evidence| evidence.about.as_ref());
        let is_about_pod = subject.is_some_and(|subject| subject.is(Kind::Pod));
        let lead =
            if is_about_pod { "the dump has no live pod, so this is from" } else { "this is from" };
        match self.sign.last_seen.zip(self.scope.now) {
            Some((seen, now)) => format!("{lead} Events, last seen {} ago", now.since(seen)),
            None => format!("{lead} Events"),
        }
    }

    fn with_stored_note(&self, finding: Problem) -> Problem {
        let (scope, sign) = (self.scope, self.sign);
        let parent = scope.service.part_of.and_then(|membership| membership.object);
        if parent.is_some_and(|parent| !parent.metadata.shows(Detail::Present)) {
            return finding.likely();
        }
        let never_has_pod = matches!(finding.code, Code::ImageUnresolved | Code::ResourceNotOwned);
        if scope.tree.pods.is_empty() && !never_has_pod {
            let is_kserves = sign.reason == Reason::ModelLoadFailed || !scope.service.is_knative();
            let keeper = if is_kserves { "KServe" } else { "Knative" };
            return finding.note(format!(
                "the dump has no pod, so this is from the message that {keeper} stored"
            ));
        }
        let is_of_a_pod = !sign.symptom.is_vague() && sign.symptom != Symptom::NotOwned;
        if is_of_a_pod && sign.pod.is_none() && scope.tree.pods.iter().any(|pod| pod.is_live()) {
            return finding.likely().note(
                "this is what Knative stored of an earlier attempt; the present pod shows no \
             fault yet",
            );
        }
        finding
    }
}
