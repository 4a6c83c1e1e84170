//! Plays runs over the real program's WebSocket. The benchmark of live players uses this too.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

pub struct Socket {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    pub token: Value,
    /// The latest value of each field of an update.
    pub latest: Value,
    seq: u64,
}

impl Socket {
    /// With the token of a new play-money player.
    pub async fn open(address: &str, game: &str) -> Self {
        let (stream, _) =
            connect_async_with_config(format!("ws://{address}/v1/ws"), None, true).await.unwrap();
        let mut socket = Self { stream, token: Value::Null, latest: json!({}), seq: 0 };
        socket.token = socket.call("openSession", json!({ "game": game })).await["result"]["token"].take();
        socket
    }

    async fn send(&mut self, method: &str, params: Value) {
        let frame = json!({ "id": 1, "method": method, "token": self.token, "params": params });
        self.stream.send(Message::text(frame.to_string())).await.unwrap();
    }

    /// Sends an action at the latest tick, and does not wait for its reply.
    pub async fn input(&mut self, action: Value) {
        self.seq = self.seq.max(self.latest["seq"].as_u64().unwrap()) + 1;
        let (run, tick) = (&self.latest["run"]["id"], &self.latest["tick"]);
        self.send("input", json!({ "run": run, "seq": self.seq, "tick": tick, "action": action })).await;
    }

    /// The next frame's length, and the frame if it is a reply. An update goes into `latest`.
    pub async fn read(&mut self) -> (usize, Option<Value>) {
        loop {
            let Message::Text(text) = self.stream.next().await.unwrap().unwrap() else { continue };
            let mut frame: Value = serde_json::from_str(&text).unwrap();
            let Some(Value::Object(update)) = frame.get_mut("update").map(Value::take) else {
                return (text.len(), Some(frame));
            };
            if update.contains_key("run") {
                self.latest = json!({});
            }
            self.latest.as_object_mut().unwrap().extend(update);
            return (text.len(), None);
        }
    }

    pub async fn reply(&mut self) -> Value {
        loop {
            if let (_, Some(reply)) = self.read().await {
                return reply;
            }
        }
    }

    pub async fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params).await;
        self.reply().await
    }
}
