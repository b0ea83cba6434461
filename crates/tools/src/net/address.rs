//! Which addresses belong to the public internet.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Zone {
    Public,
    /// Loopback, and the ranges that private networks use.
    Private,
    /// Link-local, where clouds serve credentials, and ranges that hold no ordinary server.
    Special,
}

pub(super) fn zone(address: IpAddr) -> Zone {
    match address {
        IpAddr::V4(address) => zone_v4(address),
        IpAddr::V6(address) => zone_v6(address),
    }
}

fn zone_v4(address: Ipv4Addr) -> Zone {
    match address.octets() {
        [10 | 127, ..] | [172, 16..=31, ..] | [192, 168, ..] => Zone::Private,
        // Carrier-grade NAT and the benchmarking range, which VPNs and overlay networks hand out.
        [100, 64..=127, ..] | [198, 18..=19, ..] => Zone::Private,
        [0 | 224.., ..] | [169, 254, ..] | [192, 0, 0, _] => Zone::Special,
        _ if address.is_documentation() => Zone::Special,
        _ => Zone::Public,
    }
}

fn zone_v6(address: Ipv6Addr) -> Zone {
    let embedded = |high: u16, low: u16| zone_v4(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)));
    match address.segments() {
        // IPv4-mapped, NAT64 and 6to4 addresses lead to the IPv4 address inside them.
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            embedded(high, low)
        }
        [0, 0, 0, 0, 0, 0, 0, 1] | [0xfc00..=0xfdff, ..] => Zone::Private,
        // Protocol assignments such as Teredo, and documentation.
        [0x2001, 0..=0x1ff | 0xdb8, ..] | [0x3fff, 0..=0xfff, ..] => Zone::Special,
        [0x2000..=0x3fff, ..] => Zone::Public,
        _ => Zone::Special,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(expected: Zone, addresses: &str) {
        for address in addresses.split_whitespace() {
            assert_eq!(zone(address.parse().unwrap()), expected, "{address}");
        }
    }

    #[test]
    fn the_neighbours_of_reserved_ranges_are_public() {
        check(Zone::Public, "9.255.255.255 11.0.0.0 100.63.0.1 100.128.0.1 172.15.0.1 172.32.0.1 223.255.255.255");
        check(Zone::Public, "2001:200::1 2a00::1 ::ffff:11.0.0.1 64:ff9b::11.0.0.1");
    }

    #[test]
    fn loopback_and_private_ranges_are_private_in_every_spelling() {
        check(Zone::Private, "127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1");
        check(Zone::Private, "::1 fd00::1 ::ffff:127.0.0.1 64:ff9b::10.0.0.1 2002:7f00:1::");
    }

    #[test]
    fn link_local_multicast_and_unspecified_are_special() {
        check(Zone::Special, "0.0.0.0 169.254.0.1 224.0.0.1 255.255.255.255 192.0.2.1");
        check(Zone::Special, ":: ::127.0.0.1 fe80::1 ff02::1 2001::1 2001:db8::1 ::ffff:169.254.0.1");
    }
}
