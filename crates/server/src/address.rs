//! The addresses that people reach the server by.

use sandtable_text::Diagnostic;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use axum::http::Uri;

/// The address for a browser on this machine.
pub(crate) fn local(bound: SocketAddr) -> SocketAddr {
    let ip = match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        ip => ip,
    };
    SocketAddr::new(ip, bound.port())
}

/// The address for a browser on another machine, as far as can be told.
pub(crate) fn public(bound: SocketAddr) -> SocketAddr {
    if !bound.ip().is_unspecified() {
        return bound;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let up = interfaces.iter().filter(|it| it.is_oper_up()).map(if_addrs::Interface::ip);
    likeliest(up).map_or(local(bound), |ip| SocketAddr::new(ip.into(), bound.port()))
}

/// Homes and halls mostly use 192.168, and then 10; containers' own networks mostly use 172.
fn likeliest(addresses: impl Iterator<Item = IpAddr>) -> Option<Ipv4Addr> {
    let usable = addresses.filter_map(|address| match address {
        IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => Some(address),
        _ => None,
    });
    usable.min_by_key(|address| match address.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        _ => 2,
    })
}

/// Writes an origin as a browser does: in lower case, with no path and no needless port.
pub(crate) fn check_origin(text: &str) -> Result<String, Diagnostic> {
    let uri = text.trim().to_ascii_lowercase().parse::<Uri>().ok();
    let origin = uri.filter(|uri| uri.path() == "/" && uri.query().is_none()).and_then(|uri| {
        let (scheme, host) = (uri.scheme_str()?, uri.host()?);
        match (scheme, uri.port_u16()) {
            ("http", None | Some(80)) | ("https", None | Some(443)) => {
                Some(format!("{scheme}://{host}"))
            }
            ("http" | "https", Some(port)) => Some(format!("{scheme}://{host}:{port}")),
            _ => None,
        }
    });
    origin.ok_or_else(|| {
        Diagnostic::new(format!("`{text}` is not the address of a server"))
            .help("write it as in `http://laptop.local:1836`, with nothing after the port")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_use_the_halls_network_and_not_a_containers() {
        let pick = |all: &[&str]| likeliest(all.iter().map(|text| text.parse().unwrap()));
        let all = ["127.0.0.1", "fe80::1", "172.17.0.1", "192.168.1.5", "10.8.0.2"];
        assert_eq!(pick(&all), Some(Ipv4Addr::new(192, 168, 1, 5)));
        assert_eq!(pick(&all[..3]), Some(Ipv4Addr::new(172, 17, 0, 1)));
        assert_eq!(pick(&all[..2]), None);
    }

    #[test]
    fn an_origin_is_written_as_a_browser_writes_it() {
        assert_eq!(check_origin("http://Club.local:1836/").unwrap(), "http://club.local:1836");
        assert_eq!(check_origin("https://club.example:443").unwrap(), "https://club.example");
        for bad in ["", "club.local", "club.local:1836", "ftp://club", "http://club/table"] {
            assert!(check_origin(bad).is_err(), "{bad}");
        }
    }
}
