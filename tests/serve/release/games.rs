//! What this build makes of a recording's game files.

use std::path::Path;
use std::sync::Arc;

use oddsmith::Registry;
use oddsmith::core::{AnyGame, Digest, Opening, Seed, Setup};
use serde_json::{Value, json};

use super::names_in;
use crate::{run, run_json};

/// Those whose exact figures take no time. The last is imported from the first one's PAR workbook.
const ANALYSED: [&str; 3] = ["games/workshop", "games/dragon-lanterns", "imported"];

/// The total win of the first round seeds, and a hash of all their events.
fn rounds(game: &dyn AnyGame, setup: &Setup, count: u64) -> Value {
    let (mut credits, mut fingerprints) = (0, String::new());
    for seed in 0..count {
        let mut opening = Opening::new(Seed::from(seed));
        opening.setup = setup.clone();
        let (mut round, _) = game.start(opening).unwrap();
        round.finish().unwrap();
        credits += round.objective();
        fingerprints += &round.transcript().fingerprint.to_string();
    }
    json!({ "rounds": count, "credits": credits, "events": Digest::of(fingerprints.as_bytes()) })
}

fn play(game: &dyn AnyGame) -> Value {
    let mut found = json!({ "rules": game.rules() });
    let Some(wager) = &game.info().wager else { return found };
    found["default"] = rounds(game, &Setup::default(), 300);
    for profile in &game.info().profiles {
        found["profiles"][profile] = rounds(game, &Setup::new(Some(profile.clone()), None), 20);
    }
    for mode in &wager.modes {
        found["modes"][&mode.id] = rounds(game, &Setup::new(None, Some(mode.id.clone())), 10);
    }
    found
}

pub fn load(folder: &Path) -> Arc<dyn AnyGame> {
    Registry::default().examine(folder.to_str().unwrap()).unwrap_or_else(|problems| panic!("{problems}")).game
}

pub fn measure(folder: &Path) -> Value {
    let mut found = json!({});
    for id in names_in(&folder.join("games")) {
        found["played"][&id] = play(load(&folder.join("games").join(&id)).as_ref());
    }
    run(folder, &["import", "workshop-par.xlsx", "--out", "imported"]).unwrap();
    for game in ANALYSED {
        let report = run_json(folder, &["analyze", game]);
        assert_eq!(report["method"], "exact", "a sample may change from one release to the next");
        for figure in ["method", "rtp", "hitRate", "stdDev"] {
            found["analysed"][game][figure] = report[figure].clone();
        }
    }
    found
}
