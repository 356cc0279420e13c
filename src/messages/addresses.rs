//! The addresses that a program's error names.

use std::net::Ipv4Addr;

use crate::pattern::pattern;

/// A line with more addresses is a list of settings, and no error about one of them.
const MOST_ADDRESSES: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Host<'l> {
    Ip(Ipv4Addr),
    /// A name that the cluster's DNS would take for a Service's.
    Service {
        name: &'l str,
        namespace: Option<&'l str>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Address<'l> {
    pub host: Host<'l>,
    pub port: Option<u32>,
}

/// The addresses in a line that may be inside the cluster.
pub fn in_line(line: &str) -> impl Iterator<Item = Address<'_>> {
    let words = pattern!(r"\b[a-z0-9][a-z0-9.-]*[a-z0-9]\b").each(line);
    let addresses = words.filter_map(|(word, at)| {
        let (before, after) = (line.get(..at)?, line.get(at + word.len()..)?);
        let port = pattern!(r#"^(?::|['"),/ ]{1,4}port[ =])(\d{2,5})\b"#).groups(after);
        let port = port.and_then(|[port]| port.parse().ok());
        let leads = ["://", "@", "host=", "host='", "host \"", "server at \"", "lookup "];
        let is_address = port.is_some()
            || word.contains(".svc")
            || word.parse::<Ipv4Addr>().is_ok()
            || leads.iter().any(|lead| before.ends_with(lead));
        Some(Address { host: host(word).filter(|_| is_address)?, port })
    });
    addresses.take(MOST_ADDRESSES)
}

fn host(word: &str) -> Option<Host<'_>> {
    if let Ok(ip) = word.parse::<Ipv4Addr>() {
        return (!ip.is_loopback() && !ip.is_unspecified()).then_some(Host::Ip(ip));
    }
    // A file with a line's number, and a public host, look like a Service with its namespace.
    let is_ending = pattern!("^(?:go|py|[cm]?js|ts|rb|java|kt|rs|php|cs|cc?|com|org|net|io)$");
    let mut labels = word.split('.');
    let name = labels.next().filter(|name| name.starts_with(char::is_alphabetic))?;
    match (labels.next(), labels.next()) {
        (None, _) if name == "localhost" => None,
        (Some(ending), None) if is_ending.fits(ending) => None,
        (namespace, None | Some("svc")) => Some(Host::Service { name, namespace }),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_may_be_in_the_cluster_is_an_address() {
        let service = |name, namespace| Host::Service { name, namespace };
        for (line, host, port) in [
            ("connect ECONNREFUSED 10.96.0.7:6379", Host::Ip([10, 96, 0, 7].into()), Some(6379)),
            (
                "GET http://prices.shop.svc.cluster.local/ failed",
                service("prices", Some("shop")),
                None,
            ),
            ("HTTPConnectionPool(host='db', port=80): refused", service("db", None), Some(80)),
            ("main.go:12: dial pg.data:5432", service("pg", Some("data")), Some(5432)),
        ] {
            assert_eq!(Vec::from_iter(in_line(line)), [Address { host, port }], "{line}");
        }
        assert_eq!(in_line("no db at https://db.example.com:443 or 127.0.0.1:80").count(), 0);
    }
}
