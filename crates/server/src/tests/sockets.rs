//! Runs over a real WebSocket, on the real clock.

use futures_util::{SinkExt, StreamExt};
use oddsmith_entropy::EntropyPool;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use super::harness::{config, eventually, int};
use super::http::Live;
use crate::Options;

struct Socket {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    token: Value,
    updates: Vec<Value>,
}

impl Socket {
    async fn open(live: &Live, game: &str) -> Self {
        let (stream, _) = connect_async(live.socket_url()).await.unwrap();
        let mut socket = Self { stream, token: Value::Null, updates: Vec::new() };
        socket.token = socket.call("openSession", json!({ "game": game })).await["result"]["token"].take();
        socket
    }

    async fn send(&mut self, method: &str, params: Value) {
        let frame = json!({ "id": 1, "method": method, "token": self.token, "params": params });
        self.stream.send(Message::text(frame.to_string())).await.unwrap();
    }

    async fn read(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.stream.next().await.unwrap().unwrap() {
                let frame: Value = serde_json::from_str(&text).unwrap();
                self.updates.extend(frame.get("update").cloned());
                return frame;
            }
        }
    }

    async fn reply(&mut self) -> Value {
        loop {
            let frame = self.read().await;
            if frame.get("id").is_some() {
                return frame;
            }
        }
    }

    async fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params).await;
        self.reply().await
    }

    fn tap(&self, seq: u32) -> Value {
        json!({ "run": self.updates[0]["run"]["id"], "seq": seq, "tick": 0, "action": "tap" })
    }
}

#[tokio::test]
async fn time_passes_unasked_and_a_closed_socket_pauses_the_run() {
    let live = Live::start(json!({})).await;
    let mut socket = Socket::open(&live, "jar").await;
    assert_eq!(socket.call("play", json!({ "speed": 2 })).await["error"]["code"], "forbidden");
    assert_eq!(socket.call("play", json!({})).await["result"], json!({}));
    assert_eq!(socket.updates[0]["run"]["mode"], "new", "the first update comes before the reply");
    while int(&socket.read().await["update"]["tick"]) < 2 {}
    assert_eq!(socket.call("profile", json!({})).await["result"]["openRun"]["status"], "open");

    let is_live = async || {
        let metrics = live.request("GET /metrics", "").send().await.unwrap().text().await.unwrap();
        metrics.contains("oddsmith_runs_live 1\n")
    };
    assert!(is_live().await);
    let Socket { stream, token, .. } = socket;
    drop(stream);
    eventually(async || !is_live().await).await;
    let mut socket = Socket { token, ..Socket::open(&live, "jar").await };
    socket.call("play", json!({})).await;
    assert!(socket.updates[0]["run"]["mode"] == "resumed" && int(&socket.updates[0]["tick"]) >= 2);
}

#[tokio::test]
async fn inputs_need_not_wait_for_replies_and_have_a_rate_of_their_own() {
    let limits = json!({ "limits": { "inputsPerSecond": 4, "callsPerSecondPerSession": 1 } });
    let live = Live::with(Options::new(config(&limits), EntropyPool::system().unwrap())).await;
    let mut socket = Socket::open(&live, "turns").await;
    assert_eq!(socket.call("input", json!({})).await["error"]["code"], "no_open_run");
    socket.call("play", json!({})).await;
    assert_eq!(socket.call("input", json!({ "seq": -1 })).await["error"]["code"], "bad_request");
    for seq in 1..=90 {
        socket.send("input", socket.tap(seq)).await;
    }
    let mut accepted = 0;
    for _ in 0..90 {
        let code = socket.reply().await["error"]["code"].take();
        assert!(code.is_null() || code == "rate_limited", "{code}");
        accepted += i64::from(code.is_null());
    }
    assert!((19..90).contains(&accepted), "{accepted} were accepted");
    assert_eq!(socket.updates.last().unwrap()["view"]["coins"], accepted);
    assert_eq!(socket.call("leave", json!({})).await["result"], json!({}));
    assert_eq!(socket.call("input", socket.tap(99)).await["error"]["code"], "no_open_run");
}

#[tokio::test]
async fn a_transcript_is_watched_from_inputs_that_came_in_parts() {
    let live = Live::start(json!({})).await;
    let mut socket = Socket::open(&live, "turns").await;
    socket.call("play", json!({})).await;
    let run = socket.updates[0]["run"]["id"].clone();
    for (seq, action) in (1..).zip(["tap", "tap", "stop"]) {
        socket.call("input", json!({ "run": run, "seq": seq, "tick": 0, "action": action })).await;
    }
    while socket.updates.iter().all(|update| update.get("end").is_none()) {
        socket.read().await;
    }
    let mut transcript =
        socket.call("exportRun", json!({ "runId": run })).await["result"]["transcript"].take();
    let inputs: Vec<_> = transcript["inputs"].as_array_mut().unwrap().drain(..2).collect();
    let watch = json!({ "transcript": transcript, "uploaded": 2, "speed": 16 });
    assert_eq!(socket.call("watch", watch.clone()).await["error"]["code"], "bad_request");

    for (at, input) in inputs.iter().enumerate() {
        assert_eq!(socket.call("upload", json!({ "at": at, "inputs": [input] })).await["result"], json!({}));
    }
    socket.updates.clear();
    socket.call("watch", watch).await;
    while socket.updates.iter().all(|update| update.get("end").is_none()) {
        socket.read().await;
    }
    let last = socket.updates.pop().unwrap();
    assert_eq!((&last["end"]["reason"], &last["view"]["coins"]), (&json!("over"), &json!(2)));

    socket.token = "unknown".into();
    assert_eq!(
        socket.call("upload", json!({ "at": 0, "inputs": [] })).await["error"]["code"],
        "unauthorized"
    );
}

#[tokio::test]
async fn each_ping_gets_one_pong() {
    let live = Live::start(json!({})).await;
    let mut socket = Socket::open(&live, "turns").await;
    for data in ["first", "second"] {
        socket.stream.send(Message::Ping(data.into())).await.unwrap();
        assert_eq!(socket.stream.next().await.unwrap().unwrap(), Message::Pong(data.into()));
    }
}
