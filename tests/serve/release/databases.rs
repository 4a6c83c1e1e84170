//! Serves a recorded database, and comes back to it as each of its players.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use flate2::read::GzDecoder;
use oddsmith_testkit::Postgres;
use serde_json::{Value, json};

use super::{names_in, read_json};
use crate::run_json;
use crate::socket::Socket;
use crate::support::{Connection, Process, oddsmith};

#[derive(Clone, Copy)]
pub enum Store {
    Sqlite,
    Postgres(&'static Postgres),
}

impl Store {
    /// Its folder in a recording.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sqlite => "sqlite",
            Self::Postgres(_) => "postgres",
        }
    }

    /// The database itself, or its dump.
    pub fn file(self) -> &'static str {
        match self {
            Self::Sqlite => "database.sqlite.gz",
            Self::Postgres(_) => "database.sql.gz",
        }
    }

    /// Gives what `--database` takes.
    fn restore(self, folder: &Path) -> String {
        let mut packed = GzDecoder::new(File::open(folder.join(self.name()).join(self.file())).unwrap());
        std::io::copy(&mut packed, &mut File::create(folder.join("restored")).unwrap()).unwrap();
        let Self::Postgres(postgres) = self else { return "restored".into() };
        let url = postgres.database();
        let flags = ["-X", "-v", "ON_ERROR_STOP=1", "-f", "restored", &url];
        output_of(folder, &postgres.programs().join("psql"), &flags);
        url
    }
}

pub fn output_of(folder: &Path, program: &Path, arguments: &[&str]) -> String {
    let output = Command::new(program).current_dir(folder).args(arguments).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {program:?}: {error}"));
    assert!(output.status.success(), "{program:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Serves all of a recording's games under its configuration.
pub fn serve(folder: &Path, database: &str, flags: &[&str]) -> Process {
    let arguments = ["serve", "--config", "server.json", "--no-rate-limits", "--database", database];
    let mut command = oddsmith(folder, &[&arguments, flags].concat());
    command.args(names_in(&folder.join("games")).iter().map(|id| format!("games/{id}")));
    Process::start(command)
}

/// One player's token for one game.
pub struct Seat {
    pub http: Connection,
    pub token: String,
}

impl Seat {
    pub async fn get(&mut self, path: &str) -> Value {
        self.http.call(&format!("GET /v1/{path}"), &self.token, "", Value::Null).await
    }

    pub async fn post(&mut self, path: &str, key: &str, body: Value) -> Value {
        self.http.call(&format!("POST /v1/{path}"), &self.token, key, body).await
    }

    /// Takes the first choice until the round is over.
    pub async fn finish(&mut self, mut round: Value) -> Value {
        let mut step = 0;
        while round["nextState"] != "IDLE" {
            step += 1;
            let key = format!("{}/{step}", round["roundId"].as_str().unwrap());
            round = self.post("act", &key, json!({ "choice": round["choices"][0] })).await;
        }
        round
    }

    pub async fn socket(&self, address: &str) -> Socket {
        Socket::try_connect(address, self.token.as_str().into()).await.unwrap()
    }
}

fn pick(from: &Value, keys: &[&str]) -> Value {
    keys.iter().map(|key| (*key, from[key].clone())).collect()
}

async fn revisit_slot(seat: &mut Seat) -> Value {
    let session = seat.get("session").await;
    let mut found = pick(&session, &["player", "currency", "balance", "carry", "freeRounds", "toggles"]);
    found["history"] = seat.get("rounds?limit=100").await["rounds"].take();
    // They are null for a moment after a start.
    while found["figures"]["rtp"].is_null() {
        found["figures"] = pick(&seat.get("game").await["figures"], &["method", "rtp"]);
    }
    if !session["openRound"].is_null() {
        found["openRound"] = pick(&session["openRound"], &["roundId", "choices"]);
        found["itsEnd"] = pick(&seat.finish(session["openRound"].clone()).await, &["payout", "balance"]);
        found["carryAfter"] = seat.get("session").await["carry"].take();
    }
    found
}

async fn revisit_arcade(seat: &mut Seat, address: &str) -> Value {
    let mut found = json!({});
    for path in ["profile", "runs", "leaderboard"] {
        found[path] = seat.get(path).await;
    }
    if !found["profile"]["openRun"].is_null() {
        let mut socket = seat.socket(address).await;
        socket.try_send("play", None, &json!({})).await.unwrap();
        // Only the first update is free of the clock.
        assert_eq!(socket.read().await.1, None);
        found["openRun"] = pick(&socket.latest, &["tick", "seq"]);
        found["openRun"]["run"] = pick(&socket.latest["run"], &["id", "mode", "commitment"]);
        socket.reply().await;
        assert!(socket.call("giveUp", json!({})).await["error"].is_null());
        assert!(seat.get("profile").await["openRun"].is_null());
    }
    found
}

/// Everything that the players find, how their open rounds end, and the books afterwards.
pub async fn revisit(folder: &Path, store: Store) -> Value {
    let database = store.restore(folder);
    let server = serve(folder, &database, &[]);
    let mut found = json!({});
    for (name, token) in read_json(&folder.join(store.name()).join("tokens.json")).as_object().unwrap() {
        let http = Connection::open(&server.address).await.unwrap();
        let mut seat = Seat { http, token: token.as_str().unwrap().into() };
        found["seats"][name] = match seat.get("game").await["kind"] == "slot" {
            true => revisit_slot(&mut seat).await,
            false => revisit_arcade(&mut seat, &server.address).await,
        };
    }
    found["books"] = run_json(folder, &["reconcile", "--replay", "--database", &database]);
    found
}
