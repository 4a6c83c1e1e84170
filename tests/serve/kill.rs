//! `kill -9` under load loses no acknowledged round and charges none twice.

use std::process::Stdio;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use oddsmith::core::Dice;
use serde_json::{Value, json};

use crate::support::{Connection, Process, oddsmith, start_wallet};

const PLAYERS: usize = 16;
const KILLS: usize = 20;
const PATIENCE: Duration = Duration::from_secs(240);

#[derive(Default)]
struct Floor {
    addresses: Mutex<Vec<String>>,
    acknowledged: AtomicUsize,
    /// Requests that were sent and never answered.
    cut_off: AtomicUsize,
    is_closing: AtomicBool,
}

impl Floor {
    async fn connect(&self, turn: usize) -> std::io::Result<Connection> {
        let addresses = self.addresses.lock().unwrap().clone();
        Connection::open(addresses.get(turn % addresses.len().max(1)).ok_or(std::io::ErrorKind::NotFound)?)
            .await
    }

    /// Repeats a spin, on one server after another, until it has a final answer. `None` is a void round.
    async fn spin(&self, token: &str, number: usize, body: &str) -> Option<Value> {
        let began = Instant::now();
        for turn in number.. {
            if let Ok(mut connection) = self.connect(turn).await {
                match connection.send("POST /v1/spin", token, &number.to_string(), body).await {
                    Ok((200, reply)) => return Some(serde_json::from_slice(reply).unwrap()),
                    Ok((503, _)) => {}
                    Ok((_, refusal)) => {
                        assert_eq!(
                            serde_json::from_slice::<Value>(refusal).unwrap()["code"],
                            "round_cancelled"
                        );
                        break;
                    }
                    Err(_) => drop(self.cut_off.fetch_add(1, SeqCst)),
                }
            }
            assert!(began.elapsed() < PATIENCE, "a spin never got an answer");
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        None
    }
}

/// Plays until closing time, then checks the server's memory against its own. Gives the number of rounds.
async fn play(floor: Arc<Floor>, token: String, session: Value) -> usize {
    let (stake, mut balance) = (session["stakes"][0].as_i64().unwrap(), session["balance"].as_i64().unwrap());
    let (body, mut replies) = (json!({ "stake": stake }).to_string(), Vec::new());
    // The last round must be a played one, for no rollback is under way after that.
    while !floor.is_closing.load(SeqCst) || !matches!(replies.last(), Some(Some(_))) {
        let reply = floor.spin(&token, replies.len(), &body).await;
        if let Some(round) = &reply {
            balance += round["payout"].as_i64().unwrap() - stake;
            assert_eq!(round["balance"], balance);
            floor.acknowledged.fetch_add(1, SeqCst);
        }
        replies.push(reply);
    }
    for (number, reply) in replies.iter().enumerate() {
        assert_eq!(&floor.spin(&token, number, &body).await, reply);
    }
    let session = floor.connect(0).await.unwrap().call("GET /v1/session", &token, "", Value::Null).await;
    assert_eq!(session["balance"], balance);
    replies.len()
}

fn survive_kills(database: &str, count: usize) {
    let folder = crate::folder_with_game();
    let (folder, runtime) = (folder.path(), tokio::runtime::Runtime::new().unwrap());
    let wallet = start_wallet(folder, 500, &[]);
    let serve = || {
        let mut command = oddsmith(
            folder,
            &["serve", "tiny.json", "--config", "server.json", "--no-rate-limits", "--database", database],
        );
        command.stderr(Stdio::null());
        Process::start(command)
    };
    let mut servers: Vec<Process> = (0..count).map(|_| serve()).collect();
    let floor = Arc::new(Floor::default());
    let publish = |servers: &[Process]| {
        *floor.addresses.lock().unwrap() = servers.iter().map(|server| server.address.clone()).collect()
    };
    publish(&servers);
    // Half of them play on the ledger, and half on the operator's wallet.
    let sit_down = |number: usize| {
        let name = number.is_multiple_of(2).then(|| format!("player{number}"));
        runtime.block_on(async { floor.connect(number).await.unwrap().sit_down("tiny", name).await })
    };
    let seats: Vec<_> = (0..PLAYERS).map(sit_down).collect();
    let players: Vec<_> = seats
        .into_iter()
        .map(|(token, session)| runtime.spawn(play(floor.clone(), token, session)))
        .collect();

    let mut dice = Dice::new(&9.into());
    for _ in 0..KILLS {
        let enough = floor.acknowledged.load(SeqCst) + 30 + dice.below(60) as usize;
        while floor.acknowledged.load(SeqCst) < enough && !players.iter().any(|player| player.is_finished()) {
            std::thread::sleep(Duration::from_millis(2));
        }
        // Its port is free for any program from here on, so no player may go on calling it.
        let victim = servers.swap_remove(dice.below(count as u64) as usize);
        publish(&servers);
        drop(victim);
        servers.push(serve());
        publish(&servers);
    }
    floor.is_closing.store(true, SeqCst);
    let rounds: usize = players.into_iter().map(|player| runtime.block_on(player).unwrap()).sum();
    assert!(floor.cut_off.load(SeqCst) >= KILLS, "the kills struck idle servers");

    let statement = runtime.block_on(async {
        Connection::open(&wallet.address).await.unwrap().call("GET /statement", "", "", Value::Null).await
    });
    std::fs::write(folder.join("statement.json"), statement.to_string()).unwrap();
    let result = crate::run_json(
        folder,
        &["reconcile", "--database", database, "--statement", "acme=statement.json", "--replay"],
    );
    assert_eq!(
        (&result["rounds"], &result["unchecked"], &result["owed"]),
        (&json!(rounds), &json!(0), &json!([]))
    );
    println!("{KILLS} kills cut off {:?} requests in {rounds} rounds", floor.cut_off);
}

#[test]
fn one_server_on_sqlite() {
    survive_kills("rounds.sqlite", 1);
}

#[test]
fn two_servers_on_postgresql() {
    if let Some(postgres) = oddsmith_testkit::Postgres::shared("kill -9 on PostgreSQL") {
        survive_kills(&postgres.database(), 2);
    }
}
