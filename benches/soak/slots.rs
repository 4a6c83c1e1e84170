//! A slot player, who keeps their own balance and holds every reply to it.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::audit::Book;
use crate::client::{PATIENCE, int, text};

/// Longer than the server waits before it completes a round itself.
const AWAY: Duration = Duration::from_secs(70);

/// Leaves a round at a choice, and gives its payout once the server has completed it.
async fn walk_away(book: &mut Book, round: &Value) -> i64 {
    let (client, began) = (&mut book.client, Instant::now());
    client.hang_up();
    client.floor.count("rounds left to the server");
    loop {
        tokio::time::sleep(Duration::from_secs(5)).await;
        let entry = client.call("round", json!({ "roundId": round["roundId"] })).await["entry"].take();
        if entry["status"] == "settled" {
            return int(&entry["payout"]);
        }
        assert!(began.elapsed() < PATIENCE, "an abandoned round was never completed: {entry}");
    }
}

/// Plays a round to its end, unless the wallet's fault voids it. Gives the first reply.
async fn play_round(
    book: &mut Book,
    key: &str,
    spin: &Value,
    price: i64,
    until: Instant,
) -> Result<Value, Value> {
    let first = book.client.keyed("spin", key, spin).await;
    book.rounds += 1;
    let mut round = match &first {
        Ok(round) => round.clone(),
        Err(problem) => {
            assert_eq!(problem["code"], "round_cancelled", "{spin}: {problem}");
            book.client.floor.count("void rounds");
            return first;
        }
    };
    let (game, mode) = (&book.client.game, spin["mode"].as_str().unwrap_or("plain"));
    book.client.floor.count(&format!("rounds of {game}, {}", if price == 0 { "free" } else { mode }));
    book.balance -= price;
    book.last_round = Some(text(&round["roundId"]));
    while let Some(choice) = book.client.pick(&round["choices"]) {
        assert_eq!(round["balance"], book.balance, "{round}");
        if Instant::now() + AWAY < until && book.client.dice.chance(1, 150) {
            book.balance += walk_away(book, &round).await;
            return first;
        }
        round = book.client.call("act", json!({ "choice": choice, "roundId": round["roundId"] })).await;
        book.client.floor.count("choices");
    }
    book.balance += int(&round["payout"]);
    assert_eq!(round["balance"], book.balance, "{round}");
    first
}

/// What a page does between rounds.
async fn look_around(book: &mut Book) {
    let (name, params) = match book.client.dice.below(200) {
        0 => ("history", json!({ "limit": 50 })),
        1 => ("rotateSeed", json!({ "clientSeed": book.client.fresh_key() })),
        2 => ("telemetry", json!({ "timings": { "spin": [12, 40] }, "fps": [60] })),
        3 => ("session", json!({})),
        4..20 if book.last_round.is_some() => ("shown", json!({ "roundId": book.last_round, "shown": 1 })),
        _ => return,
    };
    book.client.call(name, params).await;
}

pub async fn play(book: &mut Book, until: Instant) {
    let session = book.client.call("session", json!({})).await;
    let game = book.client.call("game", json!({})).await;
    let stakes = Value::from(&session["stakes"].as_array().unwrap()[..2]);
    book.balance = int(&session["balance"]);
    let mut remembered = None;
    while Instant::now() < until {
        let client = &mut book.client;
        let (key, stake) = (client.fresh_key(), client.pick(&stakes).unwrap());
        let (mut spin, mut price) = (json!({ "stake": stake }), int(&stake));
        if let Some(mode) = client.pick(&game["modes"]).filter(|_| client.dice.chance(1, 8)) {
            (spin["mode"], price) = (mode["id"].clone(), price * int(&mode["cost"]) / int(&game["cost"]));
        } else if client.patron.is_some() && client.dice.chance(1, 100) {
            client
                .as_operator("grant", json!({ "id": key, "game": game["id"], "stake": stake, "rounds": 1 }))
                .await;
            (spin["freeRounds"], price) = (json!(key), 0);
        }
        let reply = play_round(book, &key, &spin, price, until).await;

        // An old key, perhaps from before a restart, must get its old answer and cost nothing.
        if book.client.dice.chance(1, 40)
            && let Some((key, spin, reply)) = remembered.replace((key, spin, reply))
        {
            assert_eq!(book.client.keyed("spin", &key, &spin).await, reply);
            book.client.floor.count("old keys sent again");
        }
        look_around(book).await;
        tokio::time::sleep(Duration::from_millis(book.client.dice.below(250))).await;
    }
}
