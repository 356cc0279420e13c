//! What can go wrong between a registry and its client, be that the controller or a node.

use super::phrases::{classify, word_after};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    /// The kubelet limits its own pulls.
    Throttled,
    RateLimit,
    Signature,
    /// The client cannot even look for credentials.
    Keychain,
    TlsVersion,
    Server,
    Certificate,
    PlainHttp,
    Dns,
    Refused,
    Timeout,
    Denied,
    Platform,
    Missing,
    BadName,
    NeverPull,
    DiskFull,
}

impl Trouble {
    pub fn of(message: &str) -> Option<Self> {
        classify(
            message,
            &[
                (Self::Throttled, &["qps exceeded"]),
                (Self::RateLimit, &["toomanyrequests", "too many requests", "code 429"]),
                (Self::Signature, &["signature"]),
                (Self::Keychain, &["failed to initialize authentication"]),
                (Self::TlsVersion, &["protocol version"]),
                (
                    Self::Server,
                    &[
                        "internal server error",
                        "bad gateway",
                        "service unavailable",
                        "gateway timeout",
                        "code 50",
                    ],
                ),
                (Self::Certificate, &["x509:", "tls: "]),
                (Self::PlainHttp, &["http response to https client"]),
                (Self::Dns, &["no such host", "in name resolution", "server misbehaving"]),
                (
                    Self::Refused,
                    &[
                        "connection refused",
                        "no route to host",
                        "network is unreachable",
                        "connection reset",
                    ],
                ),
                (
                    Self::Timeout,
                    &["deadline exceeded", " timeout", "while awaiting headers", "timed out"],
                ),
                (Self::DiskFull, &["no space left"]),
                (
                    Self::Denied,
                    &[
                        "unauthorized",
                        "code 401",
                        "code 403",
                        "403 forbidden",
                        "denied",
                        "authentication",
                        "authorization",
                        "basic auth",
                    ],
                ),
                (
                    Self::Platform,
                    &["no match for platform", "no matching manifest", "no image found in"],
                ),
                (
                    Self::Missing,
                    &[
                        "not found",
                        "manifest unknown",
                        "manifest_unknown",
                        "name_unknown",
                        "name unknown",
                        "code 404",
                    ],
                ),
                (
                    Self::BadName,
                    &["invalid reference", "couldn't parse image", "could not parse reference"],
                ),
                (Self::NeverPull, &["pull policy of never"]),
            ],
        )
    }

    pub fn often_passes(self) -> bool {
        matches!(self, Self::Timeout | Self::Throttled)
    }

    /// The trouble in a few words. The text of a missing image depends on the rule.
    pub fn headline(self, host: &str) -> String {
        match self {
            Self::Throttled => "the node holds back the pull of its image".into(),
            Self::Signature => "the node rejects the signature of its image".into(),
            Self::Keychain => "its service account or pull secret cannot be read".into(),
            Self::TlsVersion => format!("the registry {host} offers too old a version of TLS"),
            Self::Server => format!("the registry {host} answers with a server error"),
            Self::RateLimit => format!("the registry {host} is rate limiting"),
            Self::Certificate => format!("TLS to the registry {host} fails"),
            Self::PlainHttp => format!("the registry {host} does not speak HTTPS"),
            Self::Dns => format!("the name of the registry {host} does not resolve"),
            Self::Refused => format!("the registry {host} cannot be reached"),
            Self::Timeout => format!("the registry {host} does not answer in time"),
            Self::Denied => format!("the registry {host} denies access to its image"),
            Self::Platform => "its image is not built for the node's platform".into(),
            Self::Missing => "its image is not in the registry".into(),
            Self::BadName => "its image name is not valid".into(),
            Self::NeverPull => "its image is not on the node, and may not be pulled".into(),
            Self::DiskFull => "the node has no room for its image".into(),
        }
    }

    /// The trouble, if it lies with the registry and so can hit many services.
    pub fn culprit(self, host: &str) -> Option<String> {
        match self {
            Self::Denied => Some(format!("the registry {host} denies access")),
            Self::Throttled
            | Self::Signature
            | Self::Keychain
            | Self::Platform
            | Self::Missing
            | Self::BadName
            | Self::NeverPull
            | Self::DiskFull => None,
            _ => Some(self.headline(host)),
        }
    }
}

/// The registry of an image reference, with its port.
pub fn host_of(image: &str) -> &str {
    let first = image.split_once('/').map(|(first, _)| first);
    first.filter(|first| first.contains(['.', ':']) || *first == "localhost").unwrap_or("docker.io")
}

/// Whether Knative keeps this registry's name for images that are loaded onto the nodes.
pub fn is_local(host: &str) -> bool {
    ["dev.local", "ko.local", "kind.local"].contains(&host)
}

/// Whether a pod that asks this host asks itself.
pub fn is_loopback(host: &str) -> bool {
    let name = host.split(':').next().unwrap_or(host);
    name == "localhost" || name.parse().is_ok_and(|it: std::net::Ipv4Addr| it.is_loopback())
}

/// The registry that a message names in a URL.
pub fn host_in(message: &str) -> Option<&str> {
    word_after(message, "://", &['/', '"', ' '])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_loopback_host_is_the_pod_itself() {
        assert!(["localhost", "localhost:5001", "127.0.0.1:5000"].into_iter().all(is_loopback));
        assert!(!["localhost.example.com", "10.0.0.1:5000", ""].into_iter().any(is_loopback));
    }

    #[test]
    fn the_strings_of_each_runtime_are_told_apart() {
        let cases = [
            ("failed to resolve reference \"r/a:1\": r/a:1: not found", Trouble::Missing),
            ("reading manifest 1 in r/a: manifest unknown", Trouble::Missing),
            ("pull access denied for a, repository does not exist", Trouble::Denied),
            ("unexpected status code 401 Unauthorized", Trouble::Denied),
            ("toomanyrequests: increase the limit by authentication", Trouble::RateLimit),
            ("no match for platform in manifest: not found", Trouble::Platform),
            ("dial tcp: lookup r on 10.0.0.1:53: no such host", Trouble::Dns),
            ("net/http: TLS handshake timeout", Trouble::Timeout),
        ];
        for (message, trouble) in cases {
            assert_eq!(Trouble::of(message), Some(trouble), "{message}");
        }
        assert_eq!(Trouble::of("Back-off pulling image \"r/a@sha256:401404\""), None);
    }

    #[test]
    fn an_image_with_no_registry_is_on_docker_hub() {
        assert_eq!(
            ["nginx", "library/nginx", "r.io:5000/a"].map(host_of),
            ["docker.io", "docker.io", "r.io:5000"]
        );
    }
}
