//! The play that fills a recording's databases.

use std::path::Path;

use oddsmith::core::{Opening, Seed};
use serde_json::{Value, json};

use super::databases::Seat;
use super::{games, names_in};
use crate::socket::Socket;
use crate::support::{API_KEY, Connection};

/// Plays a few rounds, and gives the best one's export.
async fn play_slot(seat: &mut Seat, game: &str) -> Value {
    let stake = seat.get("session").await["stakes"][0].take();
    let mut best = json!({ "payout": -1 });
    for number in 0..4 {
        let round = seat.post("spin", &format!("{game}/{number}"), json!({ "stake": stake })).await;
        let round = seat.finish(round).await;
        if round["payout"].as_i64() > best["payout"].as_i64() {
            best = round;
        }
    }
    seat.post("fairness/rotate", "", json!({})).await;
    seat.get(&format!("rounds/{}/export", best["roundId"].as_str().unwrap())).await
}

/// Leaves a round waiting for a choice, if the game has any. Only play money may name a seed.
async fn leave_open(seat: &mut Seat, folder: &Path) {
    let game = games::load(folder);
    let waits = |seed: &Seed| !game.start(Opening::new(*seed)).unwrap().0.is_over();
    let Some(seed) = (0..3000).map(Seed::from).find(waits) else { return };
    let session = seat.get("session").await;
    let spin =
        json!({ "stake": session["stakes"][0], "seed": (session["playMoney"] == true).then_some(seed) });
    for number in 0.. {
        let key = format!("{}/open/{number}", game.info().id);
        if seat.post("spin", &key, spin.clone()).await["nextState"] != "IDLE" {
            break;
        }
    }
}

/// Sends up to `limit` legal inputs, and stops at the run's end.
async fn send_inputs(socket: &mut Socket, limit: usize) {
    for step in 0..limit {
        let has_choice = |latest: &Value| latest["choices"].as_array().is_some_and(|all| !all.is_empty());
        while socket.latest.get("end").is_none() && !has_choice(&socket.latest) {
            socket.read().await;
        }
        if socket.latest.get("end").is_some() {
            return;
        }
        let choices = socket.latest["choices"].as_array().unwrap();
        socket.input(choices[step * 7 % choices.len()].clone()).await;
        socket.reply().await;
        // A game on a clock gets time to move.
        if socket.latest["run"]["ticksPerSecond"].as_u64() > Some(0) && socket.latest.get("end").is_none() {
            socket.read().await;
        }
    }
}

/// Plays one run to its end and leaves another open, if the game's runs can wait. Gives the first one's export.
async fn play_arcade(seat: &mut Seat, address: &str) -> Value {
    seat.http.call("PUT /v1/profile/name", &seat.token, "", json!({ "name": "Player 1" })).await;
    let mut socket = seat.socket(address).await;
    socket.call("play", json!({ "choices": true, "speed": 10 })).await;
    let run = socket.latest["run"].clone();
    send_inputs(&mut socket, if run["endless"] == true { 30 } else { 10_000 }).await;
    if run["endless"] != true && run["againstClock"] != true {
        socket.call("play", json!({ "choices": true })).await;
        send_inputs(&mut socket, 3).await;
    }
    socket.call("leave", json!({})).await;
    seat.get(&format!("runs/{}/export", run["id"].as_str().unwrap())).await
}

/// A play-money player tries every game, and an operator's player the workshop slot.
/// Gives their tokens, and an export of each game.
pub async fn play_everything(out: &Path, address: &str) -> (Value, Vec<(String, Value)>) {
    let (mut tokens, mut exports, mut token) = (json!({}), Vec::new(), String::new());
    for game in names_in(&out.join("games")) {
        let mut http = Connection::open(address).await.unwrap();
        let opened = http.call("POST /v1/sessions", &token, "", json!({ "game": game })).await;
        token = opened["token"].as_str().unwrap().into();
        let mut seat = Seat { http, token: token.clone() };
        let export = match seat.get("game").await["kind"] == "slot" {
            true => {
                let export = play_slot(&mut seat, &game).await;
                leave_open(&mut seat, &out.join("games").join(&game)).await;
                export
            }
            false => play_arcade(&mut seat, address).await,
        };
        tokens[format!("play money on {game}")] = token.as_str().into();
        exports.push((game, export));
    }

    let mut http = Connection::open(address).await.unwrap();
    let deposit = json!({ "id": "d-1", "player": "p-1", "currency": "EUR", "amount": 500_000_000 });
    http.call("POST /v1/operator/transfers", API_KEY, "", deposit).await;
    let launch = json!({ "player": "p-1", "game": "workshop", "currency": "EUR" });
    let token = http.call("POST /v1/operator/sessions", API_KEY, "", launch).await["token"].take();
    let mut seat = Seat { http, token: token.as_str().unwrap().into() };
    let stake = seat.get("session").await["stakes"][0].take();
    let grant = json!({
        "id": "g-1", "player": "p-1", "game": "workshop", "currency": "EUR", "stake": stake, "rounds": 3,
    });
    seat.http.call("POST /v1/operator/free-rounds", API_KEY, "", grant).await;
    let free = seat.post("spin", "free", json!({ "stake": stake, "freeRounds": "g-1" })).await;
    seat.finish(free).await;
    play_slot(&mut seat, "workshop").await;
    leave_open(&mut seat, &out.join("games/workshop")).await;
    tokens["acme on workshop"] = token;
    (tokens, exports)
}
