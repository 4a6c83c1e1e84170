//! Socket messages, sent to a server inside this process. An input is a game's id and a list of frames.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream};
use std::sync::{Arc, LazyLock, mpsc};
use std::time::Duration;

use oddsmith_core::{AnyGame, Opening, Seed};
use oddsmith_entropy::EntropyPool;
use oddsmith_server::{Config, Database, Options, ServedGame, Server};
use serde_json::{Value, json};
use tungstenite::{Error, Message, WebSocket};

use crate::games::{JSON_WORDS, Loader, SHIPPED};
use crate::{Target, campaign, records, samples};

pub const SOCKET: Target = Target {
    name: "socket",
    seeds: || samples::as_bytes(SHIPPED.iter().flat_map(|game| visits(game.as_ref()))),
    words: JSON_WORDS,
    test,
};

const MAX_FRAMES: usize = 8;
/// Calls are answered in order, so the refusal of this one ends the answer to the frame before it.
const MARK: &str = r#"{"id":7000000007,"method":"mark"}"#;

static ADDRESS: LazyLock<SocketAddr> = LazyLock::new(|| {
    let (ready, address) = mpsc::channel();
    let serve = async move {
        let folder = campaign::folder().join("server");
        let _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir_all(&folder).unwrap();
        let database = Database::open(&folder.join("fuzz.sqlite").to_string_lossy()).await.unwrap();
        let mut options = Options::new(Config::default(), EntropyPool::system().unwrap());
        (options.dev, options.rate_limits) = (true, false);
        let games = SHIPPED.iter().cloned().map(ServedGame::new).collect();
        let server = Server::start(games, Arc::new(Loader), database, options).await.unwrap();
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        ready.send(listener.local_addr().unwrap()).unwrap();
        server.serve(listener, axum::Router::new(), std::future::pending()).await;
    };
    std::thread::spawn(|| tokio::runtime::Runtime::new().unwrap().block_on(serve));
    address.recv().unwrap()
});

/// A player who fills in `$token`, `$round` and `$run` from what the server has said.
pub struct Client {
    socket: WebSocket<TcpStream>,
    names: BTreeMap<&'static str, String>,
}

impl Client {
    pub fn open(game: &str) -> Self {
        let stream = TcpStream::connect(*ADDRESS).unwrap();
        stream.set_nodelay(true).and(stream.set_read_timeout(Some(Duration::from_secs(50)))).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://{}/v1/ws", *ADDRESS), stream).unwrap();
        let mut client = Self { socket, names: BTreeMap::new() };
        let frame = json!({ "id": 1, "method": "openSession", "params": { "game": game } });
        client.exchange(frame.to_string().as_bytes());
        client
    }

    fn receive(&mut self) -> Value {
        let text = loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => break text,
                // libFuzzer keeps time with a signal.
                Err(Error::Io(error)) if error.kind() == ErrorKind::Interrupted => {}
                other => drop(other.expect("the server has hung up")),
            }
        };
        let frame: Value = serde_json::from_str(&text).expect("the server's frame is not JSON");
        assert!(frame["error"]["status"].as_u64() < Some(500), "the server has failed: {frame}");
        for (name, path) in
            [("$token", "/result/token"), ("$round", "/result/roundId"), ("$run", "/update/run/id")]
        {
            self.names.extend(frame.pointer(path).and_then(Value::as_str).map(|found| (name, found.into())));
        }
        frame
    }

    /// Sends a frame, and gives the last reply that came before the mark's.
    pub fn exchange(&mut self, frame: &[u8]) -> Option<Value> {
        let filled =
            |text: &str| self.names.iter().fold(text.to_owned(), |text, (name, id)| text.replace(name, id));
        let message =
            str::from_utf8(frame).map_or_else(|_| frame.to_vec().into(), |text| filled(text).into());
        self.socket.send(message).and_then(|()| self.socket.send(MARK.into())).unwrap();
        let frames =
            std::iter::repeat_with(|| self.receive()).take_while(|frame| frame["id"] != 7_000_000_007_u64);
        frames.filter(|frame| frame.get("id").is_some()).last()
    }
}

fn visits(game: &dyn AnyGame) -> Vec<Value> {
    let (run, _) = game.start(Opening::new(Seed::default())).unwrap();
    let action = run.choices().unwrap().pop().unwrap_or(json!({ "type": "pick", "index": 0 }));
    let transcript = records::transcript(game);
    let visits = match game.info().wager {
        Some(_) => json!([
            [["spin", { "stake": 1_000_000, "mode": null, "seed": "1" }], ["act", { "choice": action }], ["session", {}]],
            [["spin", {}], ["shown", { "roundId": "$round", "shown": 1 }], ["round", { "roundId": "$round" }]],
            [["rotateSeed", { "clientSeed": "mine" }], ["history", { "before": 9, "limit": 5 }], ["refill", {}]],
        ]),
        None => json!([
            [["play", { "seed": "1", "options": {}, "speed": 2, "choices": true, "carry": transcript["opening"]["carry"] }],
             ["profile", {}], ["input", { "run": "$run", "seq": 1, "tick": 0, "action": action }], ["leave", {}]],
            [["play", { "restart": true }], ["giveUp", {}], ["watch", { "runId": "$run" }], ["runs", { "limit": 2 }]],
            [["watch", { "transcript": transcript, "speed": 16 }], ["setName", { "name": "Ada" }], ["resetProfile", {}]],
        ]),
    };
    let frame = |call: &Value| json!({ "id": 1, "method": call[0], "token": "$token", "key": "k", "params": call[1] });
    let visit = |calls: &Value| {
        let frames: Vec<Value> = calls.as_array().into_iter().flatten().map(frame).collect();
        json!({ "game": game.info().id, "frames": frames })
    };
    visits.as_array().into_iter().flatten().map(visit).collect()
}

fn test(input: &[u8]) {
    let visit: Value = serde_json::from_slice(input).unwrap_or_default();
    let mut client = Client::open(visit["game"].as_str().unwrap_or("numbers"));
    match visit["frames"].as_array() {
        Some(frames) => {
            frames
                .iter()
                .take(MAX_FRAMES)
                .for_each(|frame| drop(client.exchange(frame.to_string().as_bytes())));
        }
        None => assert!(client.exchange(input).is_some(), "a frame is not answered"),
    }
}
