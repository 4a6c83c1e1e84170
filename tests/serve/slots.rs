//! Slots with meters, bet modes and choices on the real program.

use serde_json::{Value, json};

use crate::support::{Connection, Process, oddsmith};
use crate::{GAME, run};

struct Table {
    connection: Connection,
    token: String,
    session: Value,
    calls: u32,
}

impl Table {
    async fn open(server: &Process, request: Value) -> Self {
        let mut connection = Connection::open(&server.address).await.unwrap();
        let session = connection.call("POST /v1/sessions", "", "", request).await;
        Self { connection, token: session["token"].as_str().unwrap().into(), session, calls: 0 }
    }

    /// The reply, or the problem.
    async fn call(&mut self, route: &str, body: Value) -> Value {
        self.calls += 1;
        let (key, body) =
            (self.calls.to_string(), if body.is_null() { String::new() } else { body.to_string() });
        serde_json::from_slice(self.connection.send(route, &self.token, &key, &body).await.unwrap().1)
            .unwrap()
    }
}

/// Every spin shows one gem, so the meter counts rounds. The mode `buy` opens a pick.
fn serve(folder: &std::path::Path) -> Process {
    let mut game: Value = serde_json::from_str(GAME).unwrap();
    game["grid"]["reels"] = 4.into();
    game["symbols"] = json!(["A", "B", "GEM"]);
    game["reels"]["strips"].as_array_mut().unwrap().push(json!(["GEM"]));
    game["mechanics"]["lines"] = json!([[0, 0, 0, 0]]);
    game["features"] = json!([
        { "id": "meter", "symbol": "GEM", "size": 100, "prize": 4 },
        { "id": "pick", "picks": 2, "tiles": [{ "value": 2, "count": 3 }, { "value": 5 }] },
    ]);
    game["modes"] = json!({ "buy": { "cost": 7, "prize": { "bonus": "pick" } } });
    std::fs::write(folder.join("tiny.json"), game.to_string()).unwrap();
    Process::start(oddsmith(folder, &["serve", "tiny.json"]))
}

#[tokio::test]
async fn a_meter_is_kept_apart_for_each_stake_and_across_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let server = serve(folder.path());
    let mut table = Table::open(&server, json!({ "game": "tiny" })).await;
    let [low, high] = [0, 1].map(|rung| table.session["stakes"][rung].clone());
    for stake in [&low, &high, &low, &low] {
        assert_eq!(table.call("POST /v1/spin", json!({ "stake": stake })).await["nextState"], "IDLE");
    }
    drop(server);
    let server = serve(folder.path());
    table.connection = Connection::open(&server.address).await.unwrap();
    let carry = table.call("GET /v1/session", Value::Null).await["carry"].take();
    assert_eq!(carry, json!({ low.to_string(): { "meter": 3 }, high.to_string(): { "meter": 1 } }));
}

#[tokio::test]
async fn a_bought_pick_waits_for_its_choices_unless_buying_is_banned() {
    let folder = tempfile::tempdir().unwrap();
    let server = serve(folder.path());
    let mut table = Table::open(&server, json!({ "game": "tiny" })).await;
    let (stake, funds) =
        (table.session["stakes"][0].as_i64().unwrap(), table.session["balance"].as_i64().unwrap());
    let buy = json!({ "stake": stake, "mode": "buy" });
    let mut round = table.call("POST /v1/spin", buy.clone()).await;
    assert_eq!(
        (&round["nextState"], &round["balance"]),
        (&json!("FEATURE_PENDING"), &json!(funds - 7 * stake))
    );
    assert!(!round.to_string().contains("\"board\""), "the tiles are shown before they are picked");
    let forged = json!({ "choice": { "type": "pick", "index": 99 } });
    assert_eq!(table.call("POST /v1/act", forged).await["code"], "illegal_choice");
    while round["nextState"] == "FEATURE_PENDING" {
        round = table.call("POST /v1/act", json!({ "choice": round["choices"][0] })).await;
    }
    let payout = round["payout"].as_i64().unwrap();
    assert!(payout > 0 && round["balance"] == funds - 7 * stake + payout, "{round}");
    let route = format!("GET /v1/rounds/{}/export", round["roundId"].as_str().unwrap());
    std::fs::write(folder.path().join("round.json"), table.call(&route, Value::Null).await.to_string())
        .unwrap();
    assert!(run(folder.path(), &["replay", "round.json"]).unwrap().contains("\"board\""));

    let limits = json!({ "maxStake": 100 * stake });
    let mut banned =
        Table::open(&server, json!({ "game": "tiny", "jurisdiction": "GB", "limits": limits })).await;
    assert_eq!(banned.call("GET /v1/game", Value::Null).await["modes"], json!([]));
    assert_eq!(banned.call("POST /v1/spin", buy).await["code"], "bonus_buy_banned");
}
