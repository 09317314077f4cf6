//! Carries messages between one browser and its table, compressed if the browser can read that.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use axum::extract::{Path, Request, State};
use axum::http::{HeaderName, StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse};
use futures_util::future::Either;
use futures_util::{Sink, SinkExt, Stream, StreamExt};
use hyper_util::rt::TokioIo;
use sockudo_ws::deflate::{DeflateConfig, negotiate_server_deflate};
use sockudo_ws::handshake::generate_accept_key;
use sockudo_ws::{CompressedWebSocketStream, Config, Error, Message, WebSocketStream};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;

use super::error::{Answer, HttpError};
use super::{App, MESSAGE_MB};
use crate::table::{TableMessage, read_request, unreadable};

/// A browser that is this many messages behind is cut off, to reconnect and start afresh.
const BACKLOG: usize = 512;

/// The most requests that one browser can have waiting at its table.
const IN_FLIGHT: usize = 4;

/// A line is pinged after this many seconds of silence, and dropped after [`PATIENCE`] more.
const QUIET: u32 = 15;
const PATIENCE: u32 = 45;

pub(super) async fn upgrade(
    State(app): State<App>,
    Path(id): Path<String>,
    mut request: Request,
) -> Answer {
    let said = |name: HeaderName| request.headers().get(name)?.to_str().ok();
    let wanted = said(header::UPGRADE).is_some_and(|it| it.eq_ignore_ascii_case("websocket"));
    let key = said(header::SEC_WEBSOCKET_KEY).filter(|_| wanted).ok_or_else(|| {
        HttpError::plain(StatusCode::BAD_REQUEST, "this route takes only an upgrade to a WebSocket")
    })?;
    let deflate = said(header::SEC_WEBSOCKET_EXTENSIONS)
        .and_then(|offers| negotiate_server_deflate(offers, &DeflateConfig::default()));
    let headers = [
        (header::CONNECTION, "upgrade".to_owned()),
        (header::UPGRADE, "websocket".to_owned()),
        (header::SEC_WEBSOCKET_ACCEPT, generate_accept_key(key)),
    ];
    let agreed =
        deflate.as_ref().map(|it| (header::SEC_WEBSOCKET_EXTENSIONS, it.to_response_header()));
    let upgraded = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        let mut wire = TokioIo::new(upgraded.await.ok()?);
        let (outbox, messages) = mpsc::channel(BACKLOG);
        let (guest, table) = app.registry.join(&id, outbox).ok()?;
        let mut socket = match deflate {
            Some(it) => {
                Either::Left(CompressedWebSocketStream::server(&mut wire, config(), it.config))
            }
            None => Either::Right(WebSocketStream::server(&mut wire, config())),
        };
        let refusal = carry(&mut socket, messages, guest, &table).await;
        _ = table.send(TableMessage::Leave(guest));
        let Some(refusal) = refusal else { return send(&mut socket, Message::Close(None)).await };
        // A socket that has failed sends no more, so the reason goes by another on the same wire.
        drop(socket);
        let mut socket = WebSocketStream::server(wire, config());
        send(&mut socket, Message::text(refusal)).await?;
        send(&mut socket, Message::Close(None)).await
    });
    Ok((StatusCode::SWITCHING_PROTOCOLS, headers, AppendHeaders(agreed)).into_response())
}

/// The limit on a message holds for it both as it is sent and as it is inflated.
fn config() -> Config {
    Config {
        max_message_size: MESSAGE_MB << 20,
        max_frame_size: MESSAGE_MB << 20,
        ping_interval: QUIET,
        pong_timeout: PATIENCE,
        ..Config::default()
    }
}

/// Returns when the line closes, with a last refusal if a message was too large.
async fn carry(
    socket: &mut (impl Stream<Item = Result<Message, Error>> + Sink<Message> + Unpin),
    mut messages: mpsc::Receiver<String>,
    guest: u64,
    table: &Sender<TableMessage>,
) -> Option<String> {
    let turns = Arc::new(Semaphore::new(IN_FLIGHT));
    loop {
        let listen = async { (Arc::clone(&turns).acquire_owned().await, socket.next().await) };
        let outgoing = tokio::select! {
            message = messages.recv() => message?,
            (turn, heard) = listen => match heard? {
                Ok(Message::Text(bytes) | Message::Binary(bytes)) => match read_request(&bytes) {
                    Ok(request) => {
                        // If the table has shut, its last words are still to be passed on.
                        _ = table.send(TableMessage::Request(guest, request, turn.ok()?));
                        continue;
                    }
                    Err(refusal) => refusal,
                },
                Ok(Message::Ping(_) | Message::Pong(_)) => continue,
                Err(Error::MessageTooLarge | Error::FrameTooLarge) => {
                    let why = format!("it is larger than the limit of {MESSAGE_MB} MB");
                    return Some(unreadable(String::new(), &why));
                }
                Ok(Message::Close(_)) | Err(_) => return None,
            }
        };
        send(socket, Message::text(outgoing)).await?;
    }
}

async fn send(socket: &mut (impl Sink<Message> + Unpin), message: Message) -> Option<()> {
    timeout(Duration::from_secs(PATIENCE.into()), socket.send(message)).await.ok()?.ok()
}
