//! The same calls over a WebSocket. A socket answers one call at a time, so a client cannot pile work up.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{FromRequestParts, Request as HttpRequest, State};
use axum::response::Response;
use serde_json::{Value, json};
use tokio::time::{Instant, interval_at, timeout};

use super::operations::{OPERATIONS, Params};
use super::{Api, Request, http, stopped};
use crate::engine::Reply;
use crate::records::to_json;
use crate::wire::{ProblemCode, SocketReply, SocketRequest};

const PING_EVERY: Duration = Duration::from_secs(25);
/// A peer that has sent nothing for this long, not even a pong, has gone.
const SILENCE: Duration = Duration::from_secs(70);
const SEND_TIMEOUT: Duration = Duration::from_secs(15);
/// So many frames in a row that are not calls end the socket: no rate limit sees them.
const MAX_STRAY_FRAMES: u32 = 100;

pub(super) async fn upgrade(State(api): State<Arc<Api>>, request: HttpRequest) -> Reply<Response> {
    let address = http::client_address(&api, &request);
    let upgrade = WebSocketUpgrade::from_request_parts(&mut request.into_parts().0, &()).await;
    let upgrade =
        upgrade.map_err(|_| ProblemCode::BadRequest.because("this route takes only a WebSocket"))?;
    let permit = api.limiter.open_socket(address)?;
    let limit = api.engine.context.config.limits.body_bytes.get() as usize;
    Ok(upgrade.read_buffer_size(4096).max_frame_size(limit).max_message_size(limit).on_upgrade(
        async move |socket| {
            converse(api, socket, address).await;
            drop(permit);
        },
    ))
}

fn read_frame(frame: &[u8], address: IpAddr) -> (Option<u64>, Reply<Request>) {
    let value: Value = serde_json::from_slice(frame).unwrap_or_default();
    let id = value.get("id").and_then(Value::as_u64);
    let malformed = |_| ProblemCode::BadRequest.because(r#"send JSON such as {"id": 1, "method": "games"}"#);
    let request = serde_json::from_value(value).map_err(malformed).and_then(|frame: SocketRequest| {
        let operation = OPERATIONS.iter().find(|operation| operation.name == frame.method);
        let unknown = || {
            ProblemCode::NotFound.because("there is no such method; use an operationId of /v1/openapi.json")
        };
        let params = Params::Frame(frame.params.unwrap_or_else(|| json!({})));
        Ok(Request {
            operation: operation.ok_or_else(unknown)?,
            address,
            bearer: frame.token,
            key: frame.key,
            params,
        })
    });
    (id, request)
}

async fn converse(api: Arc<Api>, mut socket: WebSocket, address: IpAddr) {
    let mut stopping = api.stopping.subscribe();
    let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
    let (mut heard_at, mut strays) = (Instant::now(), 0);
    let code = loop {
        let outgoing = tokio::select! {
            () = stopped(&mut stopping) => break close_code::RESTART,
            _ = pings.tick() => {
                if heard_at.elapsed() > SILENCE {
                    break close_code::AWAY;
                }
                Message::Ping(Default::default())
            }
            incoming = socket.recv() => {
                heard_at = Instant::now();
                let frame = match incoming {
                    Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => message.into_data(),
                    Some(Ok(_)) => continue,
                    Some(Err(_)) => break close_code::SIZE,
                    None => return,
                };
                let (id, request) = read_frame(&frame, address);
                strays = if request.is_ok() { 0 } else { strays + 1 };
                if strays > MAX_STRAY_FRAMES {
                    break close_code::POLICY;
                }
                let reply = match request {
                    Ok(request) => api.call(request).await,
                    Err(problem) => Err(problem),
                };
                heard_at = Instant::now();
                Message::text(match reply {
                    // The result is already JSON, and a stored reply must go out byte for byte.
                    Ok(result) => format!(r#"{{"id":{},"result":{result}}}"#, json!(id)),
                    Err(problem) => to_json(&SocketReply { id, result: None, error: Some(problem) }),
                })
            }
        };
        if !matches!(timeout(SEND_TIMEOUT, socket.send(outgoing)).await, Ok(Ok(()))) {
            return;
        }
    };
    let goodbye = Message::Close(Some(CloseFrame { code, reason: "".into() }));
    let _ = timeout(Duration::from_secs(1), socket.send(goodbye)).await;
}
