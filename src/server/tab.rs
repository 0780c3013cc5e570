//! One tab: it carries messages between a WebSocket and a session, and ends its thinking with it.

use std::collections::HashMap;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use narabe_session::Store;
use narabe_session::messages::{Effect, Input, Session};
use tokio::sync::mpsc;
use tokio::task::block_in_place;
use tokio::time::{Instant, sleep_until, timeout};

use super::crew::Crews;

/// A quiet tab is pinged after so long. One that stays quiet, or reads nothing, as long again has
/// gone without a word, as a phone does when it leaves the network.
const SILENCE: Duration = Duration::from_secs(30);

pub(super) async fn attend(mut socket: WebSocket, store: Store, crews: &Crews) {
    let (mut session, opened) = (Session::new(store), Instant::now());
    let (teller, mut notes) = mpsc::channel(32);
    let mut jobs = HashMap::new();
    let (mut check_at, mut is_pinged) = (opened + SILENCE, false);
    loop {
        let alarm = session.alarm().map(|time| opened + time);
        // A session reads and writes files, which must not hold up the other tabs.
        let mut handle =
            |input: Input<'_>| block_in_place(|| session.handle(input, opened.elapsed()));
        let effects = tokio::select! {
            message = socket.recv() => {
                let effects = match message {
                    Some(Ok(Message::Text(text))) => handle(Input::Message(&text)),
                    Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Close(_))) => Vec::new(),
                    Some(Ok(Message::Binary(_)) | Err(_)) | None => return,
                };
                (check_at, is_pinged) = (Instant::now() + SILENCE, false);
                effects
            }
            Some(note) = notes.recv() => handle(Input::Note(note)),
            () = sleep_until(alarm.unwrap_or(check_at)), if alarm.is_some() => handle(Input::Alarm),
            () = sleep_until(check_at) => {
                if is_pinged || !send(&mut socket, Message::Ping(Default::default())).await {
                    return;
                }
                (check_at, is_pinged) = (Instant::now() + SILENCE, true);
                continue;
            }
        };
        for effect in effects {
            match effect {
                Effect::Start(job) => {
                    drop(jobs.insert(job.lane(), crews.start(job, teller.clone())))
                }
                Effect::Stop(lane) => drop(jobs.remove(&lane)),
                Effect::Send(text) => {
                    if !send(&mut socket, Message::text(text)).await {
                        return;
                    }
                }
            }
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(SILENCE, socket.send(message)).await, Ok(Ok(())))
}
