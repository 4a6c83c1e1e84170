//! Durable rounds a second: 64 players spin the shipped slot over loopback HTTP, as fast as they are answered.
//!
//! `cargo bench --bench server_load` runs every case. Name some after `--` to run only those: `sqlite`, `million`,
//! `wallet` or `postgres`. The database is under `target/tmp`, since `/tmp` may not be a disk.

#[path = "../tests/serve/support.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

use std::path::Path;
use std::time::{Duration, Instant};

use oddsmith::core::Dice;
use serde_json::json;
use support::{Connection, Process, oddsmith, start_wallet};

const GAME: &str = "dragon-lanterns";
const PLAYERS: u64 = 64;
const WARM_UP: Duration = Duration::from_secs(3);
const MEASURED: Duration = Duration::from_secs(10);

struct Player {
    connection: Connection,
    token: String,
    spin: String,
    /// Makes random keys, as browsers do: they are the harder case for an index.
    dice: Dice,
}

impl Player {
    /// Gives each round's latency.
    async fn play(mut self, until: Instant) -> (Self, Vec<Duration>) {
        let mut latencies = Vec::new();
        while Instant::now() < until {
            let (key, began) =
                (format!("{:016x}{:016x}", self.dice.word(), self.dice.word()), Instant::now());
            let (status, reply) =
                self.connection.send("POST /v1/spin", &self.token, &key, &self.spin).await.unwrap();
            assert_eq!(status, 200, "{}", String::from_utf8_lossy(reply));
            latencies.push(began.elapsed());
        }
        (self, latencies)
    }
}

struct Load {
    server: Process,
    players: Vec<Player>,
    stored: usize,
}

impl Load {
    async fn start(folder: &Path, flags: &[&str], is_on_wallet: bool) -> Self {
        let server =
            Process::start(oddsmith(folder, &[&["serve", GAME, "--no-rate-limits"], flags].concat()));
        let mut players = Vec::new();
        for number in 0..PLAYERS {
            let mut connection = Connection::open(&server.address).await.unwrap();
            let (token, session) =
                connection.sit_down(GAME, is_on_wallet.then(|| format!("player{number}"))).await;
            let spin = json!({ "stake": session["stakes"][0] }).to_string();
            players.push(Player { connection, token, spin, dice: Dice::new(&number.into()) });
        }
        let mut load = Self { server, players, stored: 0 };
        load.run(WARM_UP).await;
        load
    }

    async fn run(&mut self, length: Duration) -> Vec<Duration> {
        let until = Instant::now() + length;
        let tasks: Vec<_> = self.players.drain(..).map(|player| tokio::spawn(player.play(until))).collect();
        let mut all = Vec::new();
        for task in tasks {
            let (player, latencies) = task.await.unwrap();
            self.players.push(player);
            all.extend(latencies);
        }
        self.stored += all.len();
        all
    }

    async fn measure(&mut self, case: &str) {
        let (stored, began) = (self.stored, Instant::now());
        let mut latencies = self.run(MEASURED).await;
        let rate = latencies.len() as f64 / began.elapsed().as_secs_f64();
        latencies.sort();
        let [p50, p99] =
            [50, 99].map(|percent| latencies[latencies.len() * percent / 100].as_secs_f64() * 1000.0);
        let memory = self.server.memory("VmHWM").map_or("unknown".into(), |peak| format!("{peak:.0} MB"));
        println!("{case:<28}{stored:>14}{rate:>10.0}{p50:>9.1}{p99:>9.1}{memory:>13}");
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let named: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wants = |case: &str| named.is_empty() || named.iter().any(|name| name == case);
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let folder = folder.path();
    println!(
        "{:<28}{:>14}{:>10}{:>9}{:>9}{:>13}",
        "Case", "Stored rounds", "Rounds/s", "p50 ms", "p99 ms", "Peak memory"
    );
    if wants("sqlite") || wants("million") {
        let mut load = Load::start(folder, &[], false).await;
        load.measure("SQLite, ledger").await;
        if wants("million") {
            while load.stored < 1_000_000 {
                load.run(WARM_UP).await;
            }
            load.measure("SQLite, ledger").await;
        }
    }
    if wants("wallet") {
        let _wallet = start_wallet(folder, 5000, &["--latency-ms", "50"]);
        let flags = ["--config", "server.json", "--database", "wallet.sqlite"];
        Load::start(folder, &flags, true).await.measure("SQLite, HTTP wallet at 50 ms").await;
    }
    if wants("postgres") {
        let Some(postgres) = oddsmith_testkit::Postgres::start(true) else {
            return println!("PostgreSQL is not installed, so it is not measured.");
        };
        Load::start(folder, &["--database", &postgres.database()], false)
            .await
            .measure("PostgreSQL, ledger")
            .await;
    }
}
