//! One server holds 200 live Pebbles players over loopback, each dropping a pebble about once a second.
//!
//! `cargo bench --bench live_players`, or with `-- PLAYERS SECONDS` for another load. The players share the machine
//! with the server. It fails if a tick is missed, which takes a stall of a second, or if any player is sent 20 KB a
//! second. Shorter delays are caught up, and show as late steps.

#[path = "../tests/serve/socket.rs"]
mod socket;
#[path = "../tests/serve/support.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

use std::time::{Duration, Instant};

use oddsmith::core::Dice;
use serde_json::json;
use socket::Socket;
use support::{Connection, Process, oddsmith};

const GAME: &str = "pebbles";
const TICKS_PER_SECOND: f64 = 60.0;
/// The busiest stretch of this length is what a player's connection must carry.
const WINDOW: Duration = Duration::from_secs(5);

#[derive(Default)]
struct Measures {
    bytes: usize,
    busiest_window: usize,
    ticks: u64,
    seconds: f64,
    runs: u64,
    refused: u64,
    /// Between updates. A jar at rest sends only five a second.
    gaps: Vec<Duration>,
    /// From an input to its reply.
    latencies: Vec<Duration>,
}

async fn play_run(socket: &mut Socket, dice: &mut Dice, until: Instant, measures: &mut Measures) {
    assert_eq!(socket.call("play", json!({})).await["result"], json!({}));
    let (began, mut tick, mut next_drop, mut sent_at) = (Instant::now(), 0, dice.below(60), None);
    let (mut heard_at, mut window) = (began, (began, 0));
    while heard_at < until && socket.latest.get("end").is_none() {
        let (length, reply) = socket.read().await;
        let now = Instant::now();
        window = if now < window.0 + WINDOW { (window.0, window.1 + length) } else { (now, length) };
        measures.bytes += length;
        measures.busiest_window = measures.busiest_window.max(window.1);
        if let Some(reply) = reply {
            measures.refused += u64::from(reply.get("error").is_some());
            measures.latencies.extend(sent_at.take().map(|at| now - at));
            next_drop = tick + 40 + dice.below(40);
            continue;
        }
        measures.gaps.push(now - std::mem::replace(&mut heard_at, now));
        tick = socket.latest["tick"].as_u64().unwrap();
        if tick >= next_drop && sent_at.is_none() {
            sent_at = Some(now);
            socket.input(json!({ "type": "drop", "x": dice.below(541) })).await;
        }
    }
    if sent_at.is_some() {
        socket.reply().await;
    }
    measures.ticks += tick;
    measures.seconds += (heard_at - began).as_secs_f64();
    if let Some(end) = socket.latest.get("end") {
        assert_eq!(end["reason"], "over", "{end}");
        measures.runs += 1;
    }
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let [p50, p99, most] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3);
    format!("p50 {p50:.1} ms, p99 {p99:.1} ms, longest {most:.1} ms")
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse::<u64>().ok());
    let (players, seconds) = (numbers.next().unwrap_or(200), numbers.next().unwrap_or(150));
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server = Process::start(oddsmith(folder.path(), &["serve", GAME, "--no-rate-limits"]));
    let (until, mut tasks) = (Instant::now() + Duration::from_secs(seconds), Vec::new());
    for number in 0..players {
        let mut socket = Socket::open(&server.address, GAME).await;
        tasks.push(tokio::spawn(async move {
            let (mut dice, mut measures) = (Dice::new(&number.into()), Measures::default());
            while Instant::now() < until {
                play_run(&mut socket, &mut dice, until, &mut measures).await;
            }
            measures
        }));
    }
    let mut all = Measures::default();
    for task in tasks {
        let one = task.await.unwrap();
        all.busiest_window = all.busiest_window.max(one.busiest_window);
        (all.bytes, all.ticks, all.seconds) =
            (all.bytes + one.bytes, all.ticks + one.ticks, all.seconds + one.seconds);
        (all.runs, all.refused) = (all.runs + one.runs, all.refused + one.refused);
        all.gaps.extend(one.gaps);
        all.latencies.extend(one.latencies);
    }
    let mut connection = Connection::open(&server.address).await.unwrap();
    let metrics =
        String::from_utf8_lossy(connection.send("GET /metrics", "", "", "").await.unwrap().1).into_owned();
    let metric = |name: &str| {
        let line = metrics.lines().find(|line| line.starts_with(name));
        line.and_then(|line| line.rsplit(' ').next()?.parse::<f64>().ok()).unwrap_or(0.0)
    };
    let missed = metric("oddsmith_run_missed_ticks_total");
    let on_time = metric(&format!("oddsmith_run_delay_seconds_bucket{{game=\"{GAME}\",le=\"0.01\"}}"));
    let busiest = all.busiest_window as f64 / WINDOW.as_secs_f64() / 1e3;

    println!("{players} players for {seconds} s: {} runs ended, {} inputs refused", all.runs, all.refused);
    println!(
        "Ticks            {:.2} a second of {TICKS_PER_SECOND}, {missed} missed",
        all.ticks as f64 / all.seconds
    );
    println!(
        "Steps            {:.2} % within 10 ms",
        100.0 * on_time / metric("oddsmith_run_delay_seconds_count")
    );
    println!("Between updates  {}", spread(all.gaps));
    println!("Input to reply   {}", spread(all.latencies));
    println!(
        "Sent to a player {:.1} KB/s, and {busiest:.1} in the busiest 5 s",
        all.bytes as f64 / all.seconds / 1e3
    );
    if let Some(used) = server.cpu_seconds() {
        println!("Server           {:.2} cores", used / seconds as f64);
    }
    assert!(missed == 0.0 && busiest < 20.0, "the target is missed");
}
