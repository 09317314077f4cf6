//! Carries messages between one browser and its table.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use axum::extract::ws::{self, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use tokio::sync::{Semaphore, mpsc};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use super::{App, MESSAGE_MB};
use crate::table::{Letter, read_request, unreadable};

/// A browser that is this many messages behind is cut off, to reconnect and start afresh.
const BACKLOG: usize = 512;

/// The most requests that one browser can have waiting at its table.
const IN_FLIGHT: usize = 4;

/// A line is pinged this often, and dropped after [`SILENT_BEATS`] with nothing heard.
const HEARTBEAT: Duration = Duration::from_secs(15);
const SILENT_BEATS: u32 = 3;

pub(super) async fn upgrade(
    State(app): State<App>,
    Path(id): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MESSAGE_MB << 20).max_frame_size(MESSAGE_MB << 20);
    upgrade.read_buffer_size(4 << 10).on_upgrade(async move |mut socket| {
        let (outbox, messages) = mpsc::channel(BACKLOG);
        if let Ok((guest, table)) = app.hall.join(&id, outbox) {
            carry(&mut socket, messages, guest, &table).await;
            _ = table.send(Letter::Leave(guest));
        }
        send(&mut socket, ws::Message::Close(None)).await;
    })
}

async fn carry(
    socket: &mut WebSocket,
    mut messages: mpsc::Receiver<String>,
    guest: u64,
    table: &Sender<Letter>,
) -> Option<()> {
    let (turns, mut silent) = (Arc::new(Semaphore::new(IN_FLIGHT)), 0);
    let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let listen = async { (Arc::clone(&turns).acquire_owned().await, socket.recv().await) };
        let outgoing = tokio::select! {
            message = messages.recv() => ws::Message::text(message?),
            _ = heartbeat.tick() => {
                silent += 1;
                (silent <= SILENT_BEATS).then(|| ws::Message::Ping(Default::default()))?
            }
            (turn, heard) = listen => {
                silent = 0;
                match heard? {
                    Ok(ws::Message::Close(_)) => return None,
                    Ok(ws::Message::Ping(_) | ws::Message::Pong(_)) => continue,
                    Ok(message) => match read_request(&message.into_data()) {
                        Ok(request) => {
                            // If the table has shut, its last words are still to be passed on.
                            _ = table.send(Letter::Request(guest, request, turn.ok()?));
                            continue;
                        }
                        Err(refusal) => ws::Message::text(refusal),
                    },
                    Err(error) => {
                        let why = format!("{error}. The limit on a message is {MESSAGE_MB} MB");
                        send(socket, ws::Message::text(unreadable(String::new(), &why))).await;
                        return None;
                    }
                }
            }
        };
        send(socket, outgoing).await?;
    }
}

async fn send(socket: &mut WebSocket, message: ws::Message) -> Option<()> {
    timeout(HEARTBEAT * SILENT_BEATS, socket.send(message)).await.ok()?.ok()
}
