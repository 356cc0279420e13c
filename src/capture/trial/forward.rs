//! A port on loopback that `kubectl port-forward` leads into the cluster.

use std::time::{Duration, Instant};

use crate::capture::api::ApiServer;
use crate::capture::failure::Failure;
use crate::capture::process::{Process, TICK};
use crate::messages::kubectl::Trouble;
use crate::model::{Kind, Text};
use crate::pattern::pattern;

/// kubectl ends within this time of a connection that it could not forward.
const TIME_TO_END: Duration = Duration::from_millis(500);

/// A port of a Service or a pod.
#[derive(Clone)]
pub struct Port {
    pub kind: Kind,
    pub namespace: Text,
    pub name: Text,
    pub number: u32,
}

/// Dropping it ends kubectl.
pub struct Forward {
    process: Process,
    pub local_port: u16,
}

impl Forward {
    /// The error says in one line why there is no port forward.
    pub fn start(api: &ApiServer, to: &Port, time_left: Duration) -> Result<Self, String> {
        Self::spawn(api, to, time_left).map_err(|failure| match failure.trouble {
            Trouble::Forbidden => {
                format!("this user may not create pods/portforward in {}", to.namespace)
            }
            _ => failure.first_line().into(),
        })
    }

    fn spawn(api: &ApiServer, to: &Port, time_left: Duration) -> Result<Self, Failure> {
        let place = format!("--namespace={}", to.namespace);
        let object = format!("{}/{}", to.kind.name().to_lowercase(), to.name);
        let (context, port) = (api.context_flag(), format!(":{}", to.number));
        let words = ["port-forward", &place, "--address=127.0.0.1", &object, &port];
        let words: Vec<_> = words.into_iter().chain(context.as_deref()).collect();
        let mut process = api.kubectl.start_quietly(&words)?;
        let timeout = api.kubectl.timeout.min(time_left);
        let line = api.kubectl.read_until(&mut process, timeout, |it| it.contains('\n'))?;
        let port = pattern!(r"127\.0\.0\.1:(\d+)").groups(&line).and_then(|[it]| it.parse().ok());
        let local_port =
            port.ok_or_else(|| Failure::new(Trouble::Lasting, "kubectl has named no port"))?;
        Ok(Self { process, local_port })
    }

    /// What kubectl has said, if it has ended or is about to.
    pub fn last_words(&mut self) -> Option<String> {
        let start = Instant::now();
        while start.elapsed() < TIME_TO_END {
            if let Some((_, said)) = self.process.try_finish().ok()? {
                return Some(said);
            }
            std::thread::sleep(TICK);
        }
        None
    }
}
