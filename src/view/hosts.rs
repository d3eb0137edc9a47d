//! The names that the screen answers to.
//!
//! Any web site can point its own name at the DM's machine, and then read the screen as one of its pages. It cannot do
//! that with an address in numbers, so those are always safe.

use std::net::IpAddr;

use axum::http::uri::Authority;

pub struct Hosts {
    /// It listens on this machine alone.
    pub is_local: bool,
    pub names: Vec<String>,
}

impl Hosts {
    /// `header` is a request's `Host`, perhaps with a port.
    pub(super) fn allows(&self, header: &str) -> bool {
        if header.contains('@') {
            return false;
        }
        let Ok(authority) = header.parse::<Authority>() else {
            return false;
        };
        let host = authority.host().trim_start_matches('[').trim_end_matches([']', '.']);
        let is_named = self
            .names
            .iter()
            .map(String::as_str)
            .chain(["localhost"])
            .any(|name| name.eq_ignore_ascii_case(host));
        is_named || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback() || !self.is_local)
    }
}
