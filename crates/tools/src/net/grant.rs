//! Whether the `net` grant covers a URL, and then the addresses that its name resolves to.

use std::net::SocketAddr;

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};
use yao_types::{Error, Grant, Permissions, Result};

use super::address::{Zone, zone};

/// Endings that never resolve on the public internet, so that a wildcard under one can only mean private hosts.
const PRIVATE_SUFFIXES: [&str; 3] = [".localhost", ".local", ".internal"];

/// The least public zone that `grant` lets a request for `url` connect to.
pub(super) fn reach(grant: &Grant, url: &Url) -> Result<Zone> {
    let (Some(host), Some(port)) = (url.host(), url.port_or_known_default()) else { return Err(refusal(url)) };
    let listed = grant.listed().iter().filter_map(|entry| entry_reach(entry, &host, port));
    let reach = listed.chain(grant.is_all().then_some(Zone::Public)).max();
    // A name is checked when it resolves. An address never passes through the resolver.
    let needed = match host {
        Host::Domain(_) => Zone::Public,
        Host::Ipv4(address) => zone(address.into()),
        Host::Ipv6(address) => zone(address.into()),
    };
    reach.filter(|reach| *reach >= needed).ok_or_else(|| refusal(url))
}

fn entry_reach(entry: &str, host: &Host<&str>, port: u16) -> Option<Zone> {
    let (pattern, listed_port) = split_port(entry.trim());
    if listed_port.is_some_and(|listed| listed != port) {
        return None;
    }
    if pattern == "*" {
        return Some(Zone::Public);
    }
    let parent = pattern.strip_prefix("*.");
    // Parsing gives both sides one spelling: letter case, Unicode names, and the many ways to write an address.
    let pattern = parent.unwrap_or(pattern).trim_end_matches('.');
    let listed = Host::parse(pattern).or_else(|_| Host::parse(&format!("[{pattern}]"))).ok()?;
    match (listed, host) {
        (Host::Domain(listed), Host::Domain(name)) => {
            let name = name.trim_end_matches('.');
            if parent.is_none() {
                return (name == listed).then_some(Zone::Private);
            }
            let is_private = PRIVATE_SUFFIXES.iter().any(|suffix| name.ends_with(suffix));
            name.ends_with(&format!(".{listed}")).then_some(if is_private { Zone::Private } else { Zone::Public })
        }
        (listed, host) => (parent.is_none() && listed == host.to_owned()).then_some(Zone::Special),
    }
}

fn split_port(entry: &str) -> (&str, Option<u16>) {
    let split = entry.rsplit_once(':').filter(|(host, _)| host.ends_with(']') || !host.contains(':'));
    split.and_then(|(host, port)| Some((host, Some(port.parse().ok()?)))).unwrap_or((entry, None))
}

pub(super) fn refusal(url: &Url) -> Error {
    let host = url.host_str().unwrap_or_default();
    Permissions::refusal("net", &url.port().map_or_else(|| host.to_owned(), |port| format!("{host}:{port}")))
}

/// Gives the connector only addresses within a zone. No second look-up follows, so a name cannot change its answer.
pub(super) struct Within(pub Zone);

impl Resolve for Within {
    fn resolve(&self, name: Name) -> Resolving {
        let reach = self.0;
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let (allowed, refused): (Vec<_>, Vec<_>) = found.partition(|address| zone(address.ip()) <= reach);
            match refused.first() {
                Some(address) if allowed.is_empty() => Err(OutOfReach(*address).into()),
                _ => Ok(Box::new(allowed.into_iter()) as Addrs),
            }
        })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the name resolves to {}, which is not a public address", .0.ip())]
pub(super) struct OutOfReach(SocketAddr);

impl OutOfReach {
    pub fn refusal(&self, url: &Url) -> Error {
        let mut to_list = url.clone();
        // Listing the name would not help here: only the address itself opens this zone.
        if zone(self.0.ip()) == Zone::Special {
            let _ = to_list.set_ip_host(self.0.ip());
        }
        refusal(&to_list).within(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(entry: &str, url: &str) -> Option<Zone> {
        reach(&Grant::Listed(vec![entry.to_owned()]), &url.parse().unwrap()).ok()
    }

    #[test]
    fn a_name_matches_whole_and_in_any_spelling() {
        assert_eq!(check("api.example", "https://API.example.:8443/x"), Some(Zone::Private));
        assert_eq!(check("Bücher.example", "https://xn--bcher-kva.example"), Some(Zone::Private));
        for url in ["https://api.example.test", "https://myapi.example", "https://api.example@other.test"] {
            assert_eq!(check("api.example", url), None, "{url}");
        }
    }

    #[test]
    fn a_port_must_match_even_when_it_is_implied() {
        assert_eq!(check("api.example:443", "https://api.example"), Some(Zone::Private));
        assert_eq!(check("api.example:443", "http://api.example"), None);
        assert_eq!(check("api.example:99999", "http://api.example"), None);
        assert_eq!(check("[::1]:81", "http://[::1]:81"), Some(Zone::Special));
        assert_eq!(check("[::1]:81", "http://[::1]:82"), None);
        assert_eq!(check("::1", "http://[::1]:82"), Some(Zone::Special));
    }

    #[test]
    fn a_wildcard_covers_subdomains_only() {
        assert_eq!(check("*.shop.example", "https://a.b.shop.example"), Some(Zone::Public));
        assert_eq!(check("*.shop.example", "https://shop.example"), None);
        assert_eq!(check("*.shop.example", "https://myshop.example"), None);
        assert_eq!(check("*.cluster.local", "http://db.cluster.local"), Some(Zone::Private));
    }

    #[test]
    fn every_public_address_leaves_out_private_ones() {
        for grant in [Grant::All(true), Grant::Listed(vec!["*".to_owned()])] {
            let reach = |url: &str| reach(&grant, &url.parse().unwrap()).ok();
            assert_eq!(reach("https://api.example"), Some(Zone::Public));
            assert_eq!(reach("https://11.0.0.1"), Some(Zone::Public));
            for url in ["http://127.1", "http://2130706433", "http://0x7f.1", "http://[::ffff:7f00:1]", "http://0"] {
                assert_eq!(reach(url), None, "{url}");
            }
        }
    }

    #[test]
    fn nothing_is_granted_by_default() {
        let refused = reach(&Grant::default(), &"https://api.example:8443/a?key=1".parse().unwrap());
        assert_eq!(refused, Err(Permissions::refusal("net", "api.example:8443")));
    }
}
