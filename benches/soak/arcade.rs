//! An arcade player, who makes random legal moves, loses their socket, opens second tabs and gives runs up.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::audit::Book;
use crate::client::{KILLS, PATIENCE, PAUSE, int, text};
use crate::socket::Socket;

/// What the server has told of a run, and how many kills there had been before the socket that it was told on.
struct Told {
    id: Value,
    seq: i64,
    kills: u64,
}

/// Reads a frame, and notes the run that it shows. Gives the frame if it is a reply.
async fn hear(book: &mut Book, socket: &mut Socket) -> Option<Option<Value>> {
    let (_, reply) = tokio::time::timeout(PATIENCE, socket.try_read()).await.expect("a run fell silent")?;
    if let Some(run) = socket.latest.get("run") {
        let noted = book.runs.entry(text(&run["id"])).or_insert((text(&run["commitment"]), None));
        assert_eq!(noted.0, run["commitment"], "a run's seed has changed");
        if let Some(end) = socket.latest.get("end") {
            assert_eq!(end["reason"], "over", "{end}");
            noted.1 = Some(text(&end["entry"]["score"]));
        }
    }
    Some(reply)
}

/// Plays until the run ends, the time is up or the socket breaks.
async fn sit(book: &mut Book, socket: &mut Socket, earlier: Option<Told>, until: Instant) -> Option<()> {
    let restart = book.client.dice.chance(1, 25);
    socket.try_send("play", None, &json!({ "choices": true, "restart": restart })).await?;
    let reply = hear(book, socket).await?;
    assert_eq!(reply, None, "play was refused");
    let (floor, run) = (book.client.floor.clone(), socket.latest["run"].clone());
    floor.count(&format!("runs of {}, {}", book.client.game, text(&run["mode"])));
    // Only a kill may lose an input that was accepted, and only in a game with ticks.
    if let Some(Told { seq, kills, .. }) = earlier.filter(|told| told.id == run["id"])
        && (run["ticksPerSecond"].is_null() || kills == floor.counted(KILLS))
    {
        assert!(int(&socket.latest["seq"]) >= seq, "run {run} has lost input {seq}");
    }
    let (mut is_waiting, mut next_move) = (true, Instant::now());
    while Instant::now() < until && socket.latest.get("end").is_none() {
        if run["ticksPerSecond"].is_null() && !is_waiting {
            tokio::time::sleep_until(next_move.into()).await;
        }
        if !is_waiting
            && Instant::now() >= next_move
            && let Some(action) = book.client.pick(&socket.latest["choices"])
        {
            socket.try_input(action).await?;
            (is_waiting, next_move) =
                (true, Instant::now() + Duration::from_millis(book.client.dice.below(600)));
        }
        let Some(reply) = hear(book, socket).await? else { continue };
        is_waiting = false;
        match reply["error"]["code"].as_str() {
            None => floor.count("inputs"),
            // The game has moved on since the choices were listed, or the server is stopping.
            Some("illegal_choice" | "late_input" | "no_open_run") => floor.count("inputs that came too late"),
            Some(_) => panic!("{reply}"),
        }
    }
    Some(())
}

async fn watch_the_best(book: &mut Book) -> Option<()> {
    let best = book.client.call("profile", json!({})).await["best"]["id"].as_str()?.to_owned();
    let board = book.client.call("leaderboard", json!({})).await;
    assert!(board["you"]["rank"].is_u64(), "{board}");
    let mut socket = book.client.socket().await?;
    socket.try_send("watch", None, &json!({ "runId": best, "speed": 16 })).await?;
    assert_eq!(socket.try_reply().await?["result"], json!({}));
    book.client.floor.count("replays watched");
    for _ in 0..20 {
        if socket.latest.get("end").is_none() {
            socket.try_read().await?;
        }
    }
    Some(())
}

pub async fn play(book: &mut Book, until: Instant) {
    let (mut told, mut _other_tab) = (None, None);
    while Instant::now() < until {
        let kills = book.client.floor.counted(KILLS);
        let Some(mut socket) = book.client.socket().await else {
            tokio::time::sleep(PAUSE).await;
            continue;
        };
        // A few sittings outlast a segment of an endless game.
        let stay = if book.client.dice.chance(1, 20) { 330_000 } else { book.client.dice.below(20_000) };
        let leaves = Instant::now() + Duration::from_millis(stay);
        sit(book, &mut socket, told.take(), leaves.min(until)).await;
        let latest = &socket.latest;
        told = latest["seq"].as_i64().map(|seq| Told { id: latest["run"]["id"].clone(), seq, kills });
        if latest["run"]["mode"] == "continued" {
            book.client.floor.count("sittings that crossed into a new segment");
        } else if latest.get("end").is_some() {
            book.client.floor.count(&format!("runs of {}, played to the end", book.client.game));
        }
        _other_tab = book.client.dice.chance(1, 4).then_some(socket);
        if book.client.dice.chance(1, 8) {
            watch_the_best(book).await;
        }
    }
}
