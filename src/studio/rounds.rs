//! Finds a slot round that shows something, and plays a round from its seed.

use std::sync::Arc;

use miette::{IntoDiagnostic, miette};
use oddsmith_core::{AnyGame, DefaultBot, Dice, Game, NoEvents, Opening, Refusal, Seed, Setup, play_out};
use oddsmith_report::text::grouped;
use oddsmith_slots::Slot;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::worker::Watcher;

/// Rounds between two looks at whether the search is still wanted.
const STRIDE: u64 = 1 << 13;
const MAX_ROUNDS: u64 = 1 << 32;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Wanted {
    /// An event of this type, or one that names this feature.
    Event(String),
    /// A win above so many times the cost.
    Over(f64),
    Cap,
}

/// The events and the win of a round in which every choice is the default one.
fn play(game: &dyn AnyGame, setup: &Setup, seed: Seed) -> Result<(Vec<Box<RawValue>>, i64), Refusal> {
    let mut opening = Opening::new(seed);
    opening.setup = setup.clone();
    let (mut run, mut step) = game.start(opening)?;
    if !run.is_over() {
        step.events.extend(run.finish()?.events);
    }
    Ok((step.events, run.objective()))
}

/// The same win, many times faster for want of events.
fn win(slot: &Slot, setup: &Setup, seed: Seed) -> Result<i64, Refusal> {
    let mut dice = Dice::new(&seed);
    let mut state = slot.start(setup, Default::default(), &mut dice, &mut NoEvents)?;
    if !slot.is_over(&state) {
        play_out(slot, &mut state, &mut dice, &mut DefaultBot, &mut Dice::new(&seed), &mut NoEvents)?;
    }
    Ok(slot.objective(&state))
}

pub fn round(game: &dyn AnyGame, setup: &Setup, seed: Seed) -> miette::Result<Value> {
    let (events, _) = play(game, setup, seed).into_diagnostic()?;
    Ok(json!({ "seed": seed.short(), "events": events }))
}

/// The first fitting round with a seed above `after`.
pub fn find(
    game: Arc<dyn AnyGame>,
    setup: &Setup,
    wanted: &Wanted,
    after: u64,
    watcher: &dyn Watcher,
) -> miette::Result<Value> {
    let slot: &Slot =
        game.as_any().downcast_ref().ok_or_else(|| miette!("only a slot has rounds to find"))?;
    let sheet = game.sheet(setup).into_diagnostic()?;
    let mode = sheet["modes"].as_array().into_iter().flatten().find(|mode| mode["id"] == json!(setup.mode));
    let cap = mode.unwrap_or(&sheet)["maxWin"].as_i64();
    let least = match (wanted, cap) {
        (Wanted::Event(_), _) => 0,
        (Wanted::Over(times), _) => {
            ((times * sheet["cost"].as_f64().unwrap_or(1.0)) as i64).saturating_add(1)
        }
        (Wanted::Cap, Some(cap)) => cap,
        (Wanted::Cap, None) => return Err(miette!(help = "set \"maxWin\" first", "this game has no cap")),
    };
    if cap.is_some_and(|cap| least > cap) {
        return Err(miette!(help = "ask for less, or for the cap", "no round pays more than the cap"));
    }
    let fits = |seed: Seed| match wanted {
        Wanted::Event(name) => {
            let marks = ["type", "feature"].map(|key| format!("\"{key}\":{}", json!(name)));
            let (events, _) = play(game.as_ref(), setup, seed)?;
            Ok(events.iter().any(|event| marks.iter().any(|mark| event.get().contains(mark))))
        }
        _ => win(slot, setup, seed).map(|win| win >= least),
    };
    for searched in (0..MAX_ROUNDS).step_by(STRIDE as usize).take_while(|_| !watcher.has_left()) {
        let attempt = |offset: usize| {
            let number = after.wrapping_add(searched + offset as u64 + 1);
            fits(number.into()).map(|fits| fits.then_some(number)).transpose()
        };
        if let Some(number) = (0..STRIDE as usize).into_par_iter().find_map_first(attempt) {
            let number = number.into_diagnostic()?;
            let mut found = round(game.as_ref(), setup, number.into())?;
            found["number"] = number.into();
            return Ok(found);
        }
        if searched % (16 * STRIDE) == 0 {
            watcher.progress(&format!("None in {} rounds so far", grouped(searched + STRIDE)));
        }
    }
    Err(miette!(help = "ask for something likelier", "none of {} rounds was like that", grouped(MAX_ROUNDS)))
}
