//! The same calls over a WebSocket, and runs. Calls are answered one at a time, so a client cannot pile work up; a
//! run's inputs and updates pass them by.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{FromRequestParts, Request as HttpRequest, State};
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::{Instant, interval_at, timeout};

use super::line::{Line, StreamCall};
use super::operations::{OPERATIONS, Params};
use super::room::Pass;
use super::{Api, Request, http, stopped};
use crate::engine::Reply;
use crate::records::to_json;
use crate::wire::{ProblemCode, SocketReply, SocketRequest};

const CHECK_EVERY: Duration = Duration::from_secs(5);
/// A peer is pinged after the first of these in silence, and has gone after the second.
const PATIENCE: (Duration, Duration) = (Duration::from_secs(20), Duration::from_secs(70));
/// A run must not go on for long without its player.
const PATIENCE_IN_A_RUN: (Duration, Duration) = (Duration::ZERO, Duration::from_secs(15));
const SEND_TIMEOUT: Duration = Duration::from_secs(15);
/// So many frames in a row that no rate limit sees or lets through end the socket.
const MAX_STRAY_FRAMES: u32 = 100;
/// Past this many, the socket is not read.
const WAITING_CALLS: usize = 4;
const WAITING_FRAMES: usize = 16;

pub(super) async fn upgrade(State(api): State<Arc<Api>>, request: HttpRequest) -> Reply<Response> {
    let address = http::client_address(&api, &request);
    let upgrade = WebSocketUpgrade::from_request_parts(&mut request.into_parts().0, &()).await;
    let upgrade =
        upgrade.map_err(|_| ProblemCode::BadRequest.because("this route takes only a WebSocket"))?;
    let pass = api.sockets.admit(address, Instant::now().into())?;
    let limit = api.engine.context.config.limits.body_bytes.get() as usize;
    Ok(upgrade.read_buffer_size(4096).max_frame_size(limit).max_message_size(limit).on_upgrade(
        async move |socket| {
            let ((outbox, frames), (calls, waiting)) =
                (mpsc::channel(WAITING_FRAMES), mpsc::channel(WAITING_CALLS));
            let line = Line::new(api, address, outbox);
            tokio::select! {
                () = pump(&line, &pass, socket, calls, frames) => {}
                () = answer_calls(&line, waiting) => {}
            }
        },
    ))
}

enum Call {
    Operation(Request),
    Stream(StreamCall, Option<String>, Params),
    Input(Params),
}

type Frame = (Option<u64>, Reply<Call>);

fn read_frame(frame: &[u8], line: &Line) -> Frame {
    let value: Value = serde_json::from_slice(frame).unwrap_or_default();
    let id = value.get("id").and_then(Value::as_u64);
    let malformed = |_| ProblemCode::BadRequest.because(r#"send JSON such as {"id": 1, "method": "games"}"#);
    let call = serde_json::from_value(value).map_err(malformed).and_then(|frame: SocketRequest| {
        let SocketRequest { method, token, key, params, .. } = frame;
        let params = Params::Frame(params.unwrap_or_else(|| json!({})));
        if method == "input" {
            return Ok(Call::Input(params));
        }
        if let Some(call) = StreamCall::ALL.into_iter().find(|call| call.name() == method) {
            return Ok(Call::Stream(call, token, params));
        }
        let operation = OPERATIONS.iter().find(|operation| operation.name == method).ok_or_else(|| {
            ProblemCode::NotFound.because(
                "there is no such method; use play, input, leave, upload, watch or an operationId of /v1/openapi.json",
            )
        })?;
        Ok(Call::Operation(Request { operation, address: line.address, bearer: token, key, params }))
    });
    (id, call)
}

fn reply_frame(id: Option<u64>, reply: Reply<String>) -> String {
    match reply {
        // The result is already JSON, and a stored reply must go out byte for byte.
        Ok(result) => format!(r#"{{"id":{},"result":{result}}}"#, json!(id)),
        Err(problem) => to_json(&SocketReply { id, result: None, error: Some(problem) }),
    }
}

async fn answer_calls(line: &Line, mut waiting: mpsc::Receiver<Frame>) {
    while let Some((id, call)) = waiting.recv().await {
        let reply = match call {
            Ok(Call::Operation(request)) => line.api.call(request).await,
            Ok(Call::Stream(call, token, params)) => {
                line.api.timed(call.name(), line.call(call, token.as_deref(), params)).await
            }
            Ok(Call::Input(params)) => match line.input(id.unwrap_or_default(), params) {
                Ok(()) => continue,
                Err(problem) => Err(problem),
            },
            Err(problem) => Err(problem),
        };
        let _ = line.outbox.send(reply_frame(id, reply)).await;
    }
}

async fn deliver(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(SEND_TIMEOUT, socket.send(message)).await, Ok(Ok(())))
}

async fn pump(
    line: &Line,
    pass: &Pass,
    mut socket: WebSocket,
    calls: mpsc::Sender<Frame>,
    mut frames: mpsc::Receiver<String>,
) {
    let mut stopping = line.api.stopping.subscribe();
    let mut checks = interval_at(Instant::now() + CHECK_EVERY, CHECK_EVERY);
    let (mut heard_at, mut strays, mut room) = (Instant::now(), 0, None);
    let code = loop {
        let outgoing = tokio::select! {
            () = stopped(&mut stopping) => break close_code::RESTART,
            () = pass.dismissed() => break close_code::AGAIN,
            Some(frame) = frames.recv() => {
                pass.touch(Instant::now().into());
                Message::text(frame)
            }
            _ = checks.tick() => {
                let (quiet, gone) = if line.is_streaming() { PATIENCE_IN_A_RUN } else { PATIENCE };
                match heard_at.elapsed() {
                    silence if silence > gone && room.is_some() => break close_code::AWAY,
                    silence if silence >= quiet => Message::Ping(Default::default()),
                    _ => continue,
                }
            }
            Ok(permit) = calls.reserve(), if room.is_none() => {
                (room, heard_at) = (Some(permit), Instant::now());
                continue;
            }
            incoming = socket.recv(), if room.is_some() => {
                heard_at = Instant::now();
                let frame = match incoming {
                    Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => message.into_data(),
                    // Left to itself, the library would pile up pongs for a peer that pings and never reads.
                    Some(Ok(Message::Ping(data))) => match deliver(&mut socket, Message::Pong(data)).await {
                        true => continue,
                        false => return,
                    },
                    Some(Ok(_)) => continue,
                    Some(Err(_)) => break close_code::SIZE,
                    None => return,
                };
                let (id, call) = match read_frame(&frame, line) {
                    // With no run yet, an input waits its turn behind the call that starts one.
                    (Some(id), Ok(Call::Input(params))) if line.is_streaming() => match line.input(id, params) {
                        Ok(()) => {
                            strays = 0;
                            continue;
                        }
                        Err(problem) => (Some(id), Err(problem)),
                    },
                    other => other,
                };
                let is_limited = matches!(call, Ok(Call::Operation(_) | Call::Stream(StreamCall::Play | StreamCall::Upload | StreamCall::Watch, ..)));
                strays = if is_limited { 0 } else { strays + 1 };
                if strays > MAX_STRAY_FRAMES {
                    break close_code::POLICY;
                }
                if let Some(permit) = room.take() {
                    permit.send((id, call));
                }
                continue;
            }
        };
        if !deliver(&mut socket, outgoing).await {
            return;
        }
    };
    let reason = match code {
        close_code::SIZE => "a message was malformed, or longer than limits.bodyBytes",
        close_code::POLICY => "too many messages in a row were refused",
        close_code::AGAIN => "the server is full, and this socket was idle",
        close_code::AWAY => "no ping was answered",
        _ => "the server is stopping",
    };
    let goodbye = Message::Close(Some(CloseFrame { code, reason: reason.into() }));
    let _ = timeout(Duration::from_secs(1), socket.send(goodbye)).await;
}
