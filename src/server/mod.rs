//! The server of the browser board: the page's files, and one WebSocket for each tab.

mod database;
mod gate;
mod page;
mod pool;
mod tab;

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, bail};
use axum::Router;
use axum::extract::{FromRequestParts, Request, State, WebSocketUpgrade};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum::serve::ListenerExt;
use narabe_session::messages::{Hub, LONGEST_MESSAGE};
use tokio::sync::Semaphore;

use gate::Gate;
use tab::Tabs;

const USUAL_PORT: u16 = 5515;
/// How many ports are tried when none is named.
const PORTS_TRIED: u16 = 20;
const MOST_TABS: usize = 128;

/// A port that is ours, but not yet served.
pub(crate) struct Server {
    listener: TcpListener,
    address: SocketAddr,
    gate: Gate,
}

/// What all requests share.
struct Shared {
    gate: Gate,
    tabs: Tabs,
    seats: Arc<Semaphore>,
}

impl Server {
    /// Listens on loopback, or behind a token at `host`.
    pub(crate) fn bind(host: Option<IpAddr>, port: Option<u16>) -> anyhow::Result<Server> {
        let gate = if host.is_some() { Gate::with_token()? } else { Gate::loopback() };
        let ip = host.unwrap_or(Ipv4Addr::LOCALHOST.into());
        let ports = match port {
            Some(port) => vec![port],
            None => (USUAL_PORT..USUAL_PORT + PORTS_TRIED).chain([0]).collect(),
        };
        let addresses = Vec::from_iter(ports.iter().map(|&port| SocketAddr::new(ip, port)));
        let listener = match TcpListener::bind(&addresses[..]) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => {
                bail!(
                    "port {} is in use: choose another with --port, or --port 0 for any",
                    ports[0]
                )
            }
            bound => bound.with_context(|| format!("cannot listen on {}", addresses[0]))?,
        };
        Ok(Server { address: listener.local_addr()?, listener, gate })
    }

    /// Where the page is: one address for each network, the likeliest first. Never empty.
    pub(crate) fn urls(&self) -> Vec<String> {
        let mut ips = vec![self.address.ip()];
        if self.address.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            ips = interfaces.iter().map(if_addrs::Interface::ip).collect();
            ips.retain(|ip| match ip {
                IpAddr::V4(ip) => self.address.is_ipv4() && !ip.is_link_local(),
                IpAddr::V6(ip) => self.address.is_ipv6() && !ip.is_unicast_link_local(),
            });
            let is_home = |ip: &IpAddr| matches!(ip, IpAddr::V4(ip) if ip.octets()[0] == 192);
            ips.sort_by_key(|ip| (ip.is_loopback(), !is_home(ip)));
            if ips.is_empty() {
                ips.push(Ipv4Addr::LOCALHOST.into());
            }
        }
        let url =
            |ip| format!("http://{}{}", SocketAddr::new(ip, self.address.port()), self.gate.root());
        ips.into_iter().map(url).collect()
    }

    /// Serves until the process ends. The hub's time counts from `started`.
    pub(crate) fn run(self, hub: Hub, started: Instant) -> anyhow::Result<()> {
        let seats = Arc::new(Semaphore::new(MOST_TABS));
        let shared = Arc::new(Shared { gate: self.gate, tabs: Tabs::new(hub, started), seats });
        self.listener.set_nonblocking(true)?;
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        runtime.worker_threads(2).thread_stack_size(8 << 20).enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| {
                // A move is a small message that must not wait for company.
                let _ = stream.set_nodelay(true);
            });
            Ok(axum::serve(listener, Router::new().fallback(respond).with_state(shared)).await?)
        })
    }
}

async fn respond(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    let (mut parts, _) = request.into_parts();
    let (host, path) = match shared.gate.admit(&parts.headers, parts.uri.path()) {
        Ok(admitted) => admitted,
        Err(_) if shared.gate.admit(&parts.headers, &format!("{}/", parts.uri.path())).is_ok() => {
            return Redirect::temporary(shared.gate.root()).into_response();
        }
        Err(reason) => return (StatusCode::FORBIDDEN, reason).into_response(),
    };
    if !matches!(parts.method, Method::GET | Method::HEAD) {
        return StatusCode::METHOD_NOT_ALLOWED.into_response();
    }
    if path != "socket" {
        return page::file(path, host, &parts.headers);
    }
    let Ok(seat) = Arc::clone(&shared.seats).try_acquire_owned() else {
        let reason = format!("narabe serves {MOST_TABS} tabs at most: close one\n");
        return (StatusCode::SERVICE_UNAVAILABLE, reason).into_response();
    };
    match WebSocketUpgrade::from_request_parts(&mut parts, &()).await {
        Err(rejection) => rejection.into_response(),
        Ok(upgrade) => (upgrade.max_message_size(LONGEST_MESSAGE).max_frame_size(LONGEST_MESSAGE))
            .on_upgrade(|socket| async move {
                shared.tabs.attend(socket).await;
                drop(seat);
            }),
    }
}
