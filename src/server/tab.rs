//! One tab: it carries messages between a WebSocket and a session, and ends its thinking with it.

use std::collections::HashMap;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use narabe_session::messages::{HostAction, Hub, Input, Session};
use tokio::sync::{mpsc, watch};
use tokio::task::block_in_place;
use tokio::time::{Instant, sleep_until, timeout};

use super::pool::WorkerPools;

/// A quiet tab is pinged after so long. One that stays quiet, or reads nothing, as long again has
/// gone without a word, as a phone does when it leaves the network.
const SILENCE: Duration = Duration::from_secs(30);

/// What all tabs share.
pub(super) struct Tabs {
    hub: Hub,
    /// The moment that the hub's time counts from.
    started: Instant,
    pools: WorkerPools,
    /// Wakes every tab, to look at its game.
    bell: watch::Sender<()>,
}

impl Tabs {
    pub(super) fn new(hub: Hub, started: std::time::Instant) -> Tabs {
        Tabs {
            pools: WorkerPools::new(hub.outside()),
            hub,
            started: started.into(),
            bell: watch::Sender::new(()),
        }
    }

    /// Serves one tab until it is gone.
    pub(super) async fn attend(&self, socket: WebSocket) {
        let mut session = Session::new(self.hub.clone());
        self.converse(socket, &mut session).await;
        self.handle(&mut session, Input::Closed);
        self.bell.send_replace(());
    }

    /// A session reads and writes files, which must not hold up the other tabs.
    fn handle(&self, session: &mut Session, input: Input<'_>) -> Vec<HostAction> {
        block_in_place(|| session.handle(input, self.started.elapsed()))
    }

    async fn converse(&self, mut socket: WebSocket, session: &mut Session) {
        let (reporter, mut reports) = mpsc::channel(32);
        let mut bell = self.bell.subscribe();
        let mut jobs = HashMap::new();
        let mut check_at = Instant::now() + SILENCE;
        let mut is_pinged = false;
        loop {
            let alarm = session.alarm().map(|time| self.started + time);
            let actions = tokio::select! {
                message = socket.recv() => {
                    let actions = match message {
                        Some(Ok(Message::Text(text))) => self.handle(session, Input::Message(&text)),
                        Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Close(_))) => Vec::new(),
                        Some(Ok(Message::Binary(_)) | Err(_)) | None => return,
                    };
                    check_at = Instant::now() + SILENCE;
                    is_pinged = false;
                    actions
                }
                Some(report) = reports.recv() => self.handle(session, Input::Report(report)),
                Ok(()) = bell.changed() => self.handle(session, Input::Alarm),
                () = sleep_until(alarm.unwrap_or(check_at)), if alarm.is_some() => {
                    self.handle(session, Input::Alarm)
                }
                () = sleep_until(check_at) => {
                    if is_pinged || !send(&mut socket, Message::Ping(Default::default())).await {
                        return;
                    }
                    check_at = Instant::now() + SILENCE;
                    is_pinged = true;
                    continue;
                }
            };
            // Messages go last, so that a tab that has stopped reading holds up no other.
            let mut messages = Vec::new();
            for action in actions {
                match action {
                    HostAction::Start(job) => {
                        drop(jobs.insert(job.lane(), self.pools.start(job, reporter.clone())))
                    }
                    HostAction::Stop(lane) => drop(jobs.remove(&lane)),
                    HostAction::Hurry(lane) => {
                        jobs.get(&lane).into_iter().for_each(|job| job.hurry())
                    }
                    HostAction::WakeOthers => self.bell.send_replace(()),
                    HostAction::Send(text) => messages.push(Message::text(text)),
                }
            }
            for message in messages {
                if !send(&mut socket, message).await {
                    return;
                }
            }
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(SILENCE, socket.send(message)).await, Ok(Ok(())))
}
