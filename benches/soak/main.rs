//! Plays all the shipped games together on a real server that is restarted and killed, and then checks its books,
//! its records and its memory. It panics if any of them is wrong.
//!
//! `cargo bench --bench soak -- MINUTES`, with `postgres` after the number for that store. `ODDSMITH_BIN` names
//! another build to test. It needs Linux. A run that fails leaves its database and log under `target/tmp`.

mod arcade;
mod audit;
mod client;
mod lives;
mod slots;
#[path = "../../tests/serve/socket.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod socket;
#[path = "../../tests/serve/support.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use audit::Book;
use client::{Client, Floor, Purse};
use lives::Host;
use oddsmith::core::Digest;
use serde_json::{Value, json};
use tokio::task::JoinSet;

/// So often a stranger arrives, to play for a few seconds and vanish in the middle of it.
const VISIT_EVERY: Duration = Duration::from_secs(3);

/// Adds an operator on the ledger. Rates are still counted, but all the players come from one address.
fn configure(folder: &Path) {
    let file = folder.join("server.json");
    let mut config: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    let home = json!({ "id": "home", "apiKeyHashes": [Digest::of(client::HOME_KEY.as_bytes())] });
    config["operators"].as_array_mut().unwrap().push(home);
    config["playMoney"] = json!({ "startingBalance": 1_000_000 });
    config["abandonAfterMinutes"] = 1.into();
    config["sessionIdleMinutes"] = u16::MAX.into();
    config["retention"] = json!({ "runsPerProfile": 1_000_000 });
    config["limits"] = json!({ "callsPerSecondPerAddress": 100_000, "runsPerMinutePerAddress": 100_000 });
    std::fs::write(file, config.to_string()).unwrap();
}

async fn visit(floor: Arc<Floor>, game: Value, purse: Purse, number: u64, until: Instant) -> Book {
    let id = game["id"].as_str().unwrap();
    let mut book = Book::new(Client::sit_down(floor, id, purse, number).await);
    match game["hasStake"] == true {
        true => slots::play(&mut book, until).await,
        false => arcade::play(&mut book, until).await,
    }
    book.client.hang_up();
    book
}

/// Each game has a regular of each purse, who stays until the end.
async fn crowd(floor: Arc<Floor>, until: Instant) -> Vec<Book> {
    let games = Client::new(floor.clone(), "", 0).call("games", json!({})).await["games"].take();
    let (games, mut players, mut books) = (games.as_array().unwrap(), JoinSet::new(), Vec::new());
    for number in 0.. {
        let is_regular = number < games.len() * Purse::ALL.len();
        if !is_regular {
            tokio::time::sleep(VISIT_EVERY).await;
        }
        if Instant::now() >= until {
            break;
        }
        let (game, purse) =
            (&games[number % games.len()], Purse::ALL[number / games.len() % Purse::ALL.len()]);
        let leaves = if is_regular { until } else { Instant::now() + VISIT_EVERY };
        players.spawn(visit(floor.clone(), game.clone(), purse, number as u64, leaves));
        books.extend(std::iter::from_fn(|| players.try_join_next()).map(Result::unwrap));
    }
    books.extend(players.join_all().await);
    books
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let minutes = arguments.iter().find_map(|argument| argument.parse().ok()).unwrap_or(20.0);
    if let Some(path) = std::env::var_os("ODDSMITH_BIN") {
        support::OTHER_BUILD.set(std::fs::canonicalize(path).expect("ODDSMITH_BIN names no file")).unwrap();
    }
    let postgres = arguments.contains(&"postgres".into());
    let postgres =
        postgres.then(|| oddsmith_testkit::Postgres::start(true).expect("PostgreSQL is not installed"));
    let database = postgres.as_ref().map_or("soak.sqlite".into(), |server| server.database());
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap().keep();
    println!("Soaking for {minutes} minutes in {}", folder.display());

    let wallet = support::start_wallet(&folder, 2000, &["--garble", "0.002", "--fail", "0.002"]);
    configure(&folder);
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    let (floor, length) = (Arc::new(Floor::default()), Duration::from_secs_f64(minutes * 60.0));
    let mut host = Host::start(&folder, &database, floor.clone());
    let players = runtime.spawn(crowd(floor.clone(), Instant::now() + length));
    host.live_through(length, || players.is_finished());
    let books = runtime.block_on(players).unwrap();

    runtime.block_on(audit::check(books, &folder, &database, &wallet));
    floor.report();
    host.finish();
    std::fs::remove_dir_all(&folder).unwrap();
    println!("Passed");
}
