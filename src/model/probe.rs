//! Readiness, liveness and startup probes.

use super::{Hidden, Text};

record! {
    Probe {
        http_get: Option<Endpoint>,
        tcp_socket: Option<Endpoint>,
        grpc: Option<Endpoint>,
        exec: Hidden,
        initial_delay_seconds: u32,
        timeout_seconds: u32,
        period_seconds: u32,
        failure_threshold: u32,
    }
}

record! {
    Endpoint {
        path: Text,
        port: Text,
    }
}
