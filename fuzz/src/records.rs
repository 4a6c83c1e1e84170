//! The files of a server: exported rounds and runs, as `oddsmith verify` reads them, and its configuration.

use oddsmith_core::{AnyGame, Opening, RulesId, Seed};
use oddsmith_gamefile::{Problems, Source};
use oddsmith_server::{Config, ExportedRound, ExportedRun};
use serde_json::{Value, json};

use crate::games::{self, JSON_WORDS, SHIPPED, assert_helpful};
use crate::socket::Client;
use crate::{Target, campaign, samples};

pub const REPLAY: Target = Target {
    name: "replay",
    seeds: || {
        samples::as_bytes(SHIPPED.iter().flat_map(|game| [transcript(game.as_ref()), export(game.as_ref())]))
    },
    words: JSON_WORDS,
    test: |input| verify(input).unwrap_or_else(|problems| assert_helpful(&problems)),
};

pub const CONFIG: Target = Target {
    name: "config",
    seeds: || samples::as_bytes(samples::json_files(&["crates/server/fixtures"], "config-1.json")),
    words: JSON_WORDS,
    test: |input| {
        let path = campaign::folder().join("config.json");
        std::fs::write(&path, input).unwrap();
        Config::read(&path).map_or_else(|problems| assert_helpful(&problems), drop);
    },
};

/// A short run that starts from the carry of another.
pub fn transcript(game: &dyn AnyGame) -> Value {
    let played = |carry, steps| {
        let mut opening = Opening::new(Seed::default());
        opening.carry = carry;
        let (mut run, _) = game.start(opening).unwrap();
        games::play(run.as_mut(), steps);
        run
    };
    json!(played(played(Value::Null, 200).carry().unwrap(), 30).transcript())
}

/// A round or a run as a server exports it, less the game file, which has a target of its own.
fn export(game: &dyn AnyGame) -> Value {
    let calls = match game.info().wager {
        Some(_) => json!([["spin", {}], ["rotateSeed", {}], ["exportRound", { "roundId": "$round" }]]),
        None => json!([["play", {}], ["leave", {}], ["giveUp", {}], ["exportRun", { "runId": "$run" }]]),
    };
    let mut client = Client::open(&game.info().id);
    let replies = calls.as_array().into_iter().flatten().map(|call| {
        let frame = json!({ "id": 1, "method": call[0], "token": "$token", "key": "k", "params": call[1] });
        client.exchange(frame.to_string().as_bytes())
    });
    let mut file = replies.collect::<Vec<_>>().pop().flatten().unwrap()["result"].take();
    file["definition"] = Value::Null;
    file
}

fn verify(input: &[u8]) -> Result<(), Problems> {
    let game = |rules: &RulesId| SHIPPED.iter().find(|game| game.info().id == rules.game).map(AsRef::as_ref);
    let source = Source::from_bytes("round.json", input)?;
    if let Some(run) = ExportedRun::parse(&source)? {
        let _ = (run.game(&games::Loader), game(&run.transcript.rules).map(|game| run.replay(game, None)));
        return Ok(());
    }
    let round = ExportedRound::parse(&source)?;
    let _ = (round.game(&games::Loader), round.verify_seed(None, None));
    SHIPPED.iter().for_each(|game| drop(round.replay(game.as_ref())));
    Ok(())
}
