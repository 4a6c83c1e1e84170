//! Plays runs over the real program's WebSocket. The benchmarks use this too.
//!
//! A `try_` method gives `None` where the connection has broken, and its twin panics.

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
    pub async fn try_connect(address: &str, token: Value) -> Option<Self> {
        let (stream, _) =
            connect_async_with_config(format!("ws://{address}/v1/ws"), None, true).await.ok()?;
        Some(Self { stream, token, latest: json!({}), seq: 0 })
    }

    /// With the token of a new play-money player.
    pub async fn open(address: &str, game: &str) -> Self {
        let mut socket = Self::try_connect(address, Value::Null).await.unwrap();
        socket.token = socket.call("openSession", json!({ "game": game })).await["result"]["token"].take();
        socket
    }

    pub async fn try_send(&mut self, method: &str, key: Option<&str>, params: &Value) -> Option<()> {
        let frame = json!({ "id": 1, "method": method, "token": self.token, "key": key, "params": params });
        self.stream.send(Message::text(frame.to_string())).await.ok()
    }

    /// Sends an action at the latest tick, and does not wait for its reply.
    pub async fn try_input(&mut self, action: Value) -> Option<()> {
        self.seq = self.seq.max(self.latest["seq"].as_u64().unwrap()) + 1;
        let (run, tick) = (&self.latest["run"]["id"], &self.latest["tick"]);
        self.try_send("input", None, &json!({ "run": run, "seq": self.seq, "tick": tick, "action": action }))
            .await
    }

    pub async fn input(&mut self, action: Value) {
        self.try_input(action).await.unwrap();
    }

    /// The next frame's length, and the frame if it is a reply. An update goes into `latest`.
    pub async fn try_read(&mut self) -> Option<(usize, Option<Value>)> {
        loop {
            let Message::Text(text) = self.stream.next().await?.ok()? else { continue };
            let mut frame: Value = serde_json::from_str(&text).unwrap();
            let Some(Value::Object(update)) = frame.get_mut("update").map(Value::take) else {
                return Some((text.len(), Some(frame)));
            };
            if update.contains_key("run") {
                self.latest = json!({});
            }
            self.latest.as_object_mut().unwrap().extend(update);
            return Some((text.len(), None));
        }
    }

    pub async fn read(&mut self) -> (usize, Option<Value>) {
        self.try_read().await.unwrap()
    }

    pub async fn try_reply(&mut self) -> Option<Value> {
        loop {
            if let (_, Some(reply)) = self.try_read().await? {
                return Some(reply);
            }
        }
    }

    pub async fn reply(&mut self) -> Value {
        self.try_reply().await.unwrap()
    }

    pub async fn call(&mut self, method: &str, params: Value) -> Value {
        self.try_send(method, None, &params).await.unwrap();
        self.reply().await
    }
}
