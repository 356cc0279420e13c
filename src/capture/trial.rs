//! The request of `--try`: where it goes, and what to do when it does not reach the gateway.

use std::time::Duration;

use super::api::ApiServer;
use super::curl::{Address, TestRequest};
use super::failure::Failure;
use super::process::Process;
use super::session::Session;
use crate::graph::{ServiceTree, link};
use crate::messages::answers::{ANSWERS, Stop};
use crate::messages::kubectl::Trouble;
use crate::model::{Answerer, Dump, Object, Part, Request, RequestSource, ServiceAddress, Serving};
use crate::pattern::pattern;
use crate::report::{Options, State, analyze};

/// How often the cluster is looked at while the request waits for a pod.
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);

/// The service to which the request goes.
struct Destination {
    address: Address,
    /// Where to forward a port to: Knative's gateway, or else the Service of the first component.
    gateway: Option<ServiceAddress>,
    is_knative: bool,
    /// True if the service was broken before the request, so that a fault is no reason to stop
    /// waiting.
    was_broken: bool,
}

fn refusal(message: impl Into<String>) -> Failure {
    Failure::new(Trouble::Lasting, message)
}

impl Session {
    /// Sends the request to the one service that `options` selects. Later captures have what it
    /// got. Returns what kept it from being sent, or from being sent another way.
    pub fn try_request(
        &mut self,
        request: &TestRequest,
        dump: &Dump,
        options: &Options,
        on_wait: &dyn Fn(Duration),
    ) -> Result<Option<String>, Failure> {
        self.private = request.private_parts();
        let Some(destination) = destination(dump, options)? else {
            return Ok(Some("--try has sent nothing, since the service has no URL yet".into()));
        };
        let direct = self.exchange(request, &destination, None, options, on_wait)?;
        let is_lost_on_the_way = match direct.status {
            None => matches!(ANSWERS.meaning(&direct.said), Some(Stop::Domain | Stop::Gateway)),
            Some(status) => {
                let may_be_another_server =
                    direct.answerer == Answerer::Stranger || !destination.is_knative;
                may_be_another_server
                    && direct.answerer != Answerer::Upstream
                    && matches!(status, 404 | 502..=504)
            }
        };
        let mut responses = vec![response(&destination, RequestSource::Try, direct)];
        let mut warning = None;
        if let Some(gateway) = destination.gateway.as_ref()
            && is_lost_on_the_way
        {
            match forward_port(
                &self.api,
                gateway,
                destination.address.is_tls && destination.is_knative,
            ) {
                Ok((_running, port)) => {
                    let got = self.exchange(request, &destination, Some(port), options, on_wait)?;
                    responses.push(response(&destination, RequestSource::Forward, got));
                }
                Err(failure) => {
                    let why = failure.message.lines().next().unwrap_or_default();
                    warning = Some(crate::secrets::masked(&format!(
                        "--try could not ask through a port forward, which needs the right to \
                         create pods/portforward in {}: {why}",
                        gateway.namespace
                    )));
                }
            }
        }
        self.responses = responses;
        Ok(warning)
    }

    /// Waits for the answer, or until the pod that would give it has failed.
    fn exchange(
        &mut self,
        request: &TestRequest,
        destination: &Destination,
        forwarded: Option<u16>,
        options: &Options,
        on_wait: &dyn Fn(Duration),
    ) -> Result<Request, Failure> {
        // Only a gateway ends TLS.
        let is_tls = destination.address.is_tls && (forwarded.is_none() || destination.is_knative);
        let mut exchange = request.start(
            &Address { is_tls, ..destination.address.clone() },
            forwarded,
            self.api.now(),
        )?;
        let mut next_look = BETWEEN_LOOKS;
        loop {
            if let Some(mut got) = exchange.poll() {
                // Only Knative's gateways are known to be Envoys.
                if !destination.is_knative && got.answerer == Answerer::Stranger {
                    got.answerer =
                        if forwarded.is_some() { Answerer::Upstream } else { Answerer::Unknown };
                }
                return Ok(got);
            } else if self.api.kubectl.is_stopped() {
                return Err(Failure::new(Trouble::Passing, "interrupted"));
            } else if self.api.kubectl.is_out_of_time() {
                return Ok(exchange.unanswered());
            } else if exchange.elapsed() < next_look {
                continue;
            }
            on_wait(exchange.elapsed());
            let has_failed = self.capture_anew().is_ok_and(|dump| {
                let report =
                    analyze(&dump, &Options { at: dump.taken_by_the_clock(), ..options.clone() });
                let mut failed = report.shown().filter(|service| service.state == State::Failed);
                failed.any(|service| {
                    service.cause.as_ref().is_some_and(|cause| cause.revision.is_some())
                })
            });
            if has_failed && (!destination.was_broken || exchange.elapsed() > BETWEEN_LOOKS * 5) {
                return Ok(exchange.unanswered());
            }
            next_look = exchange.elapsed() + BETWEEN_LOOKS;
        }
    }
}

fn response(destination: &Destination, request_source: RequestSource, request: Request) -> Object {
    Object::Requests(Box::new(crate::input::requests(
        &destination.address.host,
        request_source,
        request,
    )))
}

/// Finds where to send the request. None for a service that has no URL.
fn destination(dump: &Dump, options: &Options) -> Result<Option<Destination>, Failure> {
    let cluster = link(&dump.objects, &dump.logs);
    let chosen =
        cluster.services.iter().filter(|tree| options.selects(tree) && !options.covers(tree));
    let mut served = chosen.filter(|tree| {
        tree.service.is_some() || tree.inference_service().is_some() || tree.llm_service().is_some()
    });
    let Some(tree) = served.next() else { return Ok(None) };
    if served.next().is_some() {
        return Err(refusal(
            "--try sends one request, and there are several services\nhelp: name one",
        ));
    }
    let Some(url) = url_of(tree, options) else { return Ok(None) };
    let address = Address::parse(url).ok_or_else(|| {
        refusal(format!("--try asks only an http or https host, and the service's URL is `{url}`"))
    })?;
    let was_broken = analyze(dump, options).shown().any(|service| service.state == State::Failed);
    Ok(Some(Destination {
        address,
        gateway: gateway_of(tree),
        is_knative: tree.parts().iter().any(ServiceTree::is_knative),
        was_broken,
    }))
}

/// The URL of the chosen revision's tag, if it has one, and else that of the service.
fn url_of<'a>(tree: &ServiceTree<'a>, options: &Options) -> Option<&'a str> {
    if let Some(parent) = tree.inference_service() {
        return parent.object.status.url.filled();
    }
    let Some(Serving { status, .. }) = tree.service else {
        return tree.llm_service()?.status.url.filled();
    };
    let newest = options.is_gate.then_some(&*status.latest_created_revision_name);
    let revision = options.revision.as_deref().or(newest);
    let own = status.traffic.iter().filter(|target| Some(&*target.revision_name) == revision);
    own.filter_map(|target| target.url.filled()).next().or(status.url.filled())
}

fn gateway_of(tree: &ServiceTree<'_>) -> Option<ServiceAddress> {
    let first = [Part::Transformer, Part::Predictor].into_iter().find_map(|wanted| {
        tree.parts()
            .iter()
            .find(|part| part.part_of.is_some_and(|membership| membership.part == wanted))
    });
    match first {
        Some(part) if !part.is_knative() => {
            Some(ServiceAddress { namespace: part.namespace.into(), name: part.name.into() })
        }
        _ => first.unwrap_or(tree).load_balancer()?.service(),
    }
}

/// Starts `kubectl port-forward`. Returns the process, and its port on loopback.
fn forward_port(
    api: &ApiServer,
    gateway: &ServiceAddress,
    is_tls: bool,
) -> Result<(Process, u16), Failure> {
    let (place, service) =
        (format!("--namespace={}", gateway.namespace), format!("service/{}", gateway.name));
    let (context, port) = (api.context_flag(), if is_tls { ":443" } else { ":80" });
    let words = ["port-forward", &place, "--address=127.0.0.1", &service, port];
    let words: Vec<_> = words.into_iter().chain(context.as_deref()).collect();
    let mut process = api.kubectl.start_quietly(&words)?;
    let line = api.kubectl.read_until(&mut process, api.kubectl.timeout, |it| it.contains('\n'))?;
    let port = pattern!(r"127\.0\.0\.1:(\d+)").groups(&line).and_then(|[port]| port.parse().ok());
    Ok((process, port.ok_or_else(|| refusal("kubectl has named no port"))?))
}
