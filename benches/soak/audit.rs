//! Holds the server's records to the players' own.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use serde_json::{Value, json};

use crate::client::{Client, PATIENCE, PAUSE, text};
use crate::support::{Connection, Process, oddsmith};

/// What a player has been told.
pub struct Book {
    pub client: Client,
    pub balance: i64,
    /// Void ones included.
    pub rounds: u64,
    pub last_round: Option<String>,
    /// By id: the commitment, and the score if the player saw the end.
    pub runs: BTreeMap<String, (String, Option<String>)>,
}

fn run_json(folder: &Path, arguments: &[&str]) -> Value {
    let output = oddsmith(folder, arguments).arg("--json").output().unwrap();
    let [out, error] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{arguments:?}: {out}{error}");
    serde_json::from_str(&out).unwrap()
}

fn verify(folder: &Path, export: &Value, flags: &[&str]) -> Value {
    std::fs::write(folder.join("export.json"), export.to_string()).unwrap();
    run_json(folder, &[&["verify", "export.json"], flags].concat())
}

impl Book {
    pub fn new(client: Client) -> Self {
        Self { client, balance: 0, rounds: 0, last_round: None, runs: BTreeMap::new() }
    }

    async fn check_money(&mut self, folder: &Path) {
        let (client, began) = (&mut self.client, Instant::now());
        // A seed is rotated only once no rollback is under way.
        client.call("rotateSeed", json!({})).await;
        // A wallet's fault shows the last balance that is known, so one wrong reading proves nothing.
        while client.call("session", json!({})).await["balance"] != self.balance {
            assert!(began.elapsed() < PATIENCE, "a player of {} should have {}", client.game, self.balance);
            tokio::time::sleep(PAUSE * 10).await;
        }
        client.floor.count("balances that agree");
        if let Some(id) = &self.last_round {
            verify(folder, &client.call("exportRound", json!({ "roundId": id })).await, &[]);
            client.floor.count("rounds verified from an export");
        }
    }

    async fn check_runs(&mut self, folder: &Path) {
        let (client, mut before) = (&mut self.client, Value::Null);
        client.call("giveUp", json!({})).await;
        loop {
            let mut page = client.call("runs", json!({ "before": before, "limit": 100 })).await;
            for run in page["runs"].as_array().unwrap() {
                let export = client.call("exportRun", json!({ "runId": run["id"] })).await;
                // A run can begin just as its socket breaks, and is then unknown to its player.
                let (commitment, score) = self.runs.remove(&text(&run["id"])).unzip();
                let flags: Vec<&str> = commitment.iter().flat_map(|noted| ["--commitment", noted]).collect();
                let replayed = verify(folder, &export, &flags)["score"].take();
                assert!(
                    replayed == run["score"] && score.flatten().is_none_or(|told| replayed == told),
                    "{run}"
                );
                client.floor.count(&format!("runs verified, {}", text(&run["status"])));
            }
            before = page["next"].take();
            if before.is_null() {
                break;
            }
        }
        assert!(self.runs.is_empty(), "the server has lost {:?}", self.runs);
    }
}

pub async fn check(books: Vec<Book>, folder: &Path, database: &str, wallet: &Process) {
    let rounds: u64 = books.iter().map(|book| book.rounds).sum();
    for mut book in books {
        if book.rounds > 0 {
            book.check_money(folder).await;
        }
        if !book.runs.is_empty() {
            book.check_runs(folder).await;
        }
    }
    let mut connection = Connection::open(&wallet.address).await.unwrap();
    let statement = connection.call("GET /statement", "", "", Value::Null).await;
    std::fs::write(folder.join("statement.json"), statement.to_string()).unwrap();
    let result = run_json(
        folder,
        &["reconcile", "--database", database, "--statement", "acme=statement.json", "--replay"],
    );
    let found = ["rounds", "open", "unchecked", "mismatchCount", "owed"].map(|field| &result[field]);
    assert_eq!(json!(found), json!([rounds, 0, 0, 0, []]), "{result}");
    println!("{rounds:>9}  rounds replayed and reconciled");
}
