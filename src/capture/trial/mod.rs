//! The steps of `--try`: the URL, then the gateway, then a pod, until the program has answered.

mod curl;
mod destination;
mod forward;
mod model_path;

use std::time::{Duration, Instant};

use self::curl::{Address, Exchange};
pub use self::curl::{Header, TestRequest};
use self::destination::{Destination, Reach, chosen_service};
use self::forward::{Forward, Port};
use super::failure::Failure;
use super::session::Session;
use crate::graph::link;
use crate::messages::kubectl::is_port_closed;
use crate::model::{Answerer, Dump, Object, Request, RequestSource, Requests};
use crate::report::{Options, State, analyze};

/// How often the cluster is looked at while a request waits.
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);
/// If a pod is ready and a request has no answer for this long, the next step is taken beside it.
const PATIENCE: Duration = Duration::from_secs(10);

const NO_URL: &str = "--try has sent nothing, since the service has no URL yet";

struct Walk<'w> {
    session: &'w mut Session,
    request: &'w TestRequest,
    options: &'w Options,
    on_wait: &'w dyn Fn(Duration),
    /// None if no path is known that should succeed.
    path: Option<String>,
    destination: Destination,
    start: Instant,
    /// True if the service was broken before the request, so that a fault is no reason to stop
    /// waiting at once.
    was_broken: bool,
    /// True once the pod that would answer has failed.
    has_failed: bool,
    steps: Vec<Step>,
}

struct Step {
    source: RequestSource,
    port: Option<Port>,
    forward: Option<Forward>,
    /// The error says why the step was left out.
    exchange: Result<Exchange, String>,
}

impl Session {
    /// Asks the one service that `options` selects. Later captures have what each step got. Returns
    /// a warning if there is nothing to ask.
    pub fn try_request(
        &mut self,
        request: &TestRequest,
        dump: &Dump,
        options: &Options,
        on_wait: &dyn Fn(Duration),
    ) -> Result<Option<&'static str>, Failure> {
        self.private = request.private_parts();
        let cluster = link(&dump.objects, &dump.logs);
        let Some(service) = chosen_service(&cluster, options)? else { return Ok(Some(NO_URL)) };
        let Some(destination) = Destination::of(service, options)? else { return Ok(Some(NO_URL)) };
        let mut walk = Walk {
            path: request.path.clone().or_else(|| model_path::of(&self.api, service)),
            session: self,
            request,
            options,
            on_wait,
            destination,
            start: Instant::now(),
            was_broken: analyze(dump, options).shown().any(|it| it.state == State::Failed),
            has_failed: false,
            steps: Vec::new(),
        };
        walk.take_steps()?;
        let steps = std::mem::take(&mut walk.steps);
        let responses = steps.into_iter().map(|step| walk.record(step)).collect();
        self.responses = responses;
        Ok(None)
    }
}

impl Walk<'_> {
    fn take_steps(&mut self) -> Result<(), Failure> {
        let patience = PATIENCE.min(self.request.time_limit / 4);
        let reach = self.destination.reach();
        if reach != Reach::None {
            self.send(RequestSource::Try, None, self.destination.url.clone())?;
            self.wait(patience)?;
            if let Some(gateway) = self.destination.gateway.clone()
                && !self.has_program_answered()
                && !self.has_failed
            {
                self.send(RequestSource::Forward, Some(gateway), self.destination.url.clone())?;
                self.wait(patience)?;
            }
        }
        if reach != Reach::All || !self.has_program_answered() {
            self.ask_pod()?;
        }
        self.wait(Duration::MAX)
    }

    fn ask_pod(&mut self) -> Result<(), Failure> {
        // An earlier step may have woken it.
        if self.destination.ready_pod().is_none() {
            self.look();
        }
        let Some(revision) = &self.destination.revision else { return Ok(()) };
        let Some(pod) = revision.ready_pod.clone() else {
            let exchange = Err(format!("{} has no ready pod", revision.name));
            self.steps.push(Step {
                source: RequestSource::Pod,
                port: None,
                forward: None,
                exchange,
            });
            return Ok(());
        };
        // Only a gateway ends TLS, and takes the path of a shared host off.
        let (url, is_h2c) = (self.destination.url.clone(), revision.is_h2c);
        let address = Address { is_tls: false, prefix: String::new(), is_h2c, ..url };
        self.send(RequestSource::Pod, Some(pod), address)
    }

    fn time_left(&self) -> Duration {
        self.request.time_limit.saturating_sub(self.start.elapsed())
    }

    fn send(
        &mut self,
        source: RequestSource,
        port: Option<Port>,
        address: Address,
    ) -> Result<(), Failure> {
        let api = &self.session.api;
        let forward = match &port {
            None => Ok(None),
            Some(_) if self.time_left().is_zero() => Err("--try-timeout has passed".into()),
            Some(port) => Forward::start(api, port, self.time_left()).map(Some),
        };
        let (forward, exchange) = match forward {
            Err(why) => (None, Err(why)),
            Ok(forward) => {
                let forwarded = forward.as_ref().map(|forward| forward.local_port);
                let (address, path) = (Address { forwarded, ..address }, self.path.as_deref());
                let path = path.unwrap_or("/");
                (forward, Ok(self.request.start(&address, path, self.time_left(), api.now())?))
            }
        };
        self.steps.push(Step { source, port, forward, exchange });
        Ok(())
    }

    fn last_sent(&self) -> Option<&Exchange> {
        self.steps.iter().rev().find_map(|step| step.exchange.as_ref().ok())
    }

    /// A way in that is not Knative's need not say who has answered, so there a 2xx is enough.
    fn has_program_answered(&self) -> bool {
        self.last_sent().map(Exchange::got).is_some_and(|got| {
            got.is_clearly_the_programs()
                || !self.destination.is_knative && matches!(got.status, Some(200..300))
        })
    }

    /// Waits until the last request has ended, its pod has failed, or it has gone unanswered for
    /// `patience` beside a ready pod.
    fn wait(&mut self, patience: Duration) -> Result<(), Failure> {
        let (mut last_look, mut ready_since) = (Instant::now(), None);
        while self.last_sent().is_some_and(|exchange| !exchange.has_ended()) && !self.has_failed {
            let kubectl = &self.session.api.kubectl;
            if kubectl.is_stopped() {
                return Err(Failure::interrupted());
            }
            let is_stalled = self.destination.ready_pod().is_some()
                && ready_since.get_or_insert_with(Instant::now).elapsed() > patience;
            if is_stalled || kubectl.is_out_of_time() {
                break;
            }
            if last_look.elapsed() > BETWEEN_LOOKS && !self.time_left().is_zero() {
                (self.on_wait)(self.start.elapsed());
                self.look();
                last_look = Instant::now();
            }
            self.steps.iter_mut().flat_map(|step| &mut step.exchange).for_each(Exchange::poll);
        }
        Ok(())
    }

    /// Sees whether a pod has become ready, or has failed.
    fn look(&mut self) {
        let Ok(dump) = self.session.capture_anew() else { return };
        let options = Options { at: dump.taken_by_the_clock(), ..self.options.clone() };
        let cluster = link(&dump.objects, &dump.logs);
        if let Ok(Some(service)) = chosen_service(&cluster, &options)
            && let Ok(Some(now)) = Destination::of(service, &options)
        {
            self.destination.revision = now.revision;
        }
        let is_down = analyze(&dump, &options).shown().any(|service| {
            let cause = service.cause.as_ref();
            service.state == State::Failed && cause.is_some_and(|cause| cause.revision.is_some())
        });
        self.has_failed = is_down
            && self.destination.ready_pod().is_none()
            && (!self.was_broken || self.start.elapsed() > PATIENCE);
    }

    /// What a capture keeps of a step.
    fn record(&self, step: Step) -> Object {
        let Destination { url, is_knative, revision, .. } = &self.destination;
        let (source, port) = (step.source, step.port.clone());
        let (got, not_sent) = match step.finish() {
            Ok(mut got) => {
                if source == RequestSource::Pod {
                    got.answerer = Answerer::Upstream;
                    got.upstream = revision.as_ref().map(|it| it.name.clone()).unwrap_or_default();
                } else if !is_knative && got.answerer == Answerer::Stranger {
                    // Only Knative's gateways are known to be Envoys.
                    got.answerer = Answerer::Unknown;
                }
                (Some(got), String::new())
            }
            Err(why) => (None, why),
        };
        let port = port.map(|port| format!("{}/{}", port.namespace, port.name));
        Object::Requests(Box::new(Requests {
            url_path: url.prefix.as_str().into(),
            forwarded_to: port.unwrap_or_default().into(),
            not_sent: not_sent.into(),
            has_no_path: self.path.is_none(),
            latest: got.into_iter().collect(),
            ..crate::input::requests(&url.host, source, Request::default())
        }))
    }
}

impl Step {
    /// What the request got. A port forward that has died says nothing about the service, unless it
    /// has found that the gateway does not listen.
    fn finish(self) -> Result<Request, String> {
        let exchange = self.exchange?;
        let got = exchange.got();
        let has_broken_off = exchange.has_ended() && got.status.is_none();
        match self.forward.filter(|_| has_broken_off).and_then(|mut it| it.last_words()) {
            None => Ok(got),
            Some(said) if self.source == RequestSource::Forward && is_port_closed(&said) => {
                Ok(Request { is_unconnected: true, said: Default::default(), ..got })
            }
            Some(said) => {
                let last = said.lines().next_back().unwrap_or_default();
                Err(crate::rules::labelled("the port forward has ended", last))
            }
        }
    }
}
