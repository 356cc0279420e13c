//! Lets ureq speak HTTP over a Unix socket.

use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr};
#[cfg(unix)]
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

#[cfg(windows)]
use uds_windows::UnixStream;
use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, LazyBuffers, NextTimeout, Transport,
};
use ureq::{Agent, Error};

use super::process::TICK;

/// An agent that sends every request to the socket at `path`, and gives up once `stop` is set.
pub fn agent(config: Config, path: PathBuf, stop: Arc<AtomicBool>) -> Agent {
    Agent::with_parts(config, Socket { path, stop }, NoLookup)
}

#[derive(Debug)]
struct Socket {
    path: PathBuf,
    stop: Arc<AtomicBool>,
}

#[derive(Debug)]
struct Connection {
    stream: UnixStream,
    buffers: LazyBuffers,
    stop: Arc<AtomicBool>,
}

/// ureq wants an address for each host, which `Socket` ignores.
#[derive(Debug)]
struct NoLookup;

impl Resolver for NoLookup {
    fn resolve(&self, _: &Uri, _: &Config, _: NextTimeout) -> Result<ResolvedSocketAddrs, Error> {
        let mut addresses = self.empty();
        addresses.push(SocketAddr::from((Ipv4Addr::LOCALHOST, 0)));
        Ok(addresses)
    }
}

impl Connector for Socket {
    type Out = Connection;

    fn connect(
        &self,
        to: &ConnectionDetails<'_>,
        _: Option<()>,
    ) -> Result<Option<Connection>, Error> {
        let stream = UnixStream::connect(&self.path)?;
        stream.set_read_timeout(Some(TICK))?;
        let sizes = (to.config.input_buffer_size(), to.config.output_buffer_size());
        let buffers = LazyBuffers::new(sizes.0, sizes.1);
        Ok(Some(Connection { stream, buffers, stop: self.stop.clone() }))
    }
}

impl Transport for Connection {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.buffers
    }

    fn transmit_output(&mut self, amount: usize, _: NextTimeout) -> Result<(), Error> {
        Ok(self.stream.write_all(&self.buffers.output()[..amount])?)
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        let (start, timeout) = (Instant::now(), timeout.for_read());
        while !self.stop.load(Ordering::Relaxed) && start.elapsed() < *timeout.after {
            match self.stream.read(self.buffers.input_append_buf()) {
                Ok(amount) => {
                    self.buffers.input_appended(amount);
                    return Ok(amount > 0);
                }
                Err(error) if is_only_quiet(error.kind()) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Err(Error::Timeout(timeout.reason))
    }

    /// The proxy closes an idle connection only when it ends.
    fn is_open(&mut self) -> bool {
        true
    }
}

fn is_only_quiet(kind: ErrorKind) -> bool {
    matches!(kind, ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}
