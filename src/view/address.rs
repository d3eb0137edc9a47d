//! Where the players find the screen.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcode::QrCode;
use qrcode::render::{svg, unicode};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Address {
    /// This one works on the DM's own computer.
    pub url: String,
    /// There is none while the screen is for this computer alone, or if it is on no network.
    pub shared: Option<Shared>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Shared {
    pub url: String,
    /// The QR code in block characters, which stand for its light parts.
    pub qr: String,
    pub svg: String,
}

impl Address {
    pub fn of(bound: SocketAddr) -> Self {
        let url = |ip: IpAddr| format!("http://{}/", SocketAddr::new(ip, bound.port()));
        let (own, others) = match bound.ip() {
            ip if ip.is_unspecified() => (Ipv4Addr::LOCALHOST.into(), on_the_network()),
            ip => (ip, (!ip.is_loopback()).then_some(ip)),
        };
        Self { url: url(own), shared: others.and_then(|ip| Shared::of(url(ip))) }
    }
}

impl Shared {
    fn of(url: String) -> Option<Self> {
        use unicode::Dense1x2::{Dark, Light};
        let code = QrCode::new(&url).ok()?;
        let qr = code.render().dark_color(Light).light_color(Dark).build();
        Some(Self { url, qr, svg: code.render::<svg::Color>().build() })
    }
}

/// A home's router hands out 192.168 addresses, while other private ones are often a VPN's or a container's.
fn on_the_network() -> Option<IpAddr> {
    let all = if_addrs::get_if_addrs().ok()?.into_iter().filter_map(|own| match own.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some(ip),
        _ => None,
    });
    all.min_by_key(|ip| (!ip.is_private(), ip.octets()[0] != 192, ip.octets()[0] != 10)).map(IpAddr::V4)
}
