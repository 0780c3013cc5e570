//! Who may come in.
//!
//! Any web page can send requests to loopback, and can point a name of its own there. So the Host
//! must be one that no stranger can own, and the Origin must be our own page.

use std::net::IpAddr;

use anyhow::anyhow;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};

pub(super) struct Gate {
    /// `/`, or `/TOKEN/`.
    root: String,
}

impl Gate {
    pub(super) fn loopback() -> Gate {
        Gate { root: "/".to_owned() }
    }

    /// The token is 80 random bits, in letters that are hard to mistype on a phone.
    pub(super) fn with_token() -> anyhow::Result<Gate> {
        const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot draw a token: {error}"))?;
        let token =
            String::from_iter(bytes.map(|byte| char::from(LETTERS[usize::from(byte) % 32])));
        Ok(Gate { root: format!("/{token}/") })
    }

    pub(super) fn root(&self) -> &str {
        &self.root
    }

    /// The Host and the path under the root, or why the request is refused.
    pub(super) fn admit<'a>(
        &self,
        headers: &'a HeaderMap,
        path: &'a str,
    ) -> Result<(&'a str, &'a str), &'static str> {
        const ADVICE: &str = "Open the address that narabe printed.\n";
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
        let host = host.filter(|host| self.is_ours(host)).ok_or(ADVICE)?;
        let own = format!("http://{host}");
        let mut origins = headers.get_all(header::ORIGIN).iter();
        if !origins.all(|origin| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes())) {
            return Err("Only narabe's own page may ask.\n");
        }
        let (root, rest) = path.split_at_checked(self.root.len()).ok_or(ADVICE)?;
        // Every byte is compared, so the time taken tells nothing of the token.
        let difference = root.bytes().zip(self.root.bytes()).fold(0, |sum, (a, b)| sum | (a ^ b));
        if difference == 0 { Ok((host, rest)) } else { Err(ADVICE) }
    }

    /// Any port will do, since a tunnel may have changed it.
    fn is_ours(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host();
        let port = host.strip_prefix(name);
        if !port.is_some_and(|port| port.is_empty() || authority.port_u16().is_some()) {
            return false;
        }
        match name.trim_start_matches('[').trim_end_matches(']').parse::<IpAddr>() {
            Ok(ip) => ip.is_loopback() || self.root != "/",
            Err(_) => name.eq_ignore_ascii_case("localhost"),
        }
    }
}
