//! The figures that a slot's players are shown: from its `figures.json` if that is current, or else worked out.

use oddsmith_core::{AnyGame, Seed, Setup};
use oddsmith_gamefile::Source;
use oddsmith_lab::Plan;
use oddsmith_slot_math::Effort;
use oddsmith_slots::Slot;
use serde_json::{Value, json};

use crate::slot_figures::{Request, figures};
use crate::{GameFolder, LoadedGame, embedded, output};

pub const FILE: &str = "figures.json";
const FORMAT: u64 = 1;
/// What a server spends on one figure, if it has to work them out as it starts.
pub const USUAL_ROUNDS: u64 = 10_000_000;
/// A scan may take as long as the simulation that it saves.
const ROUNDS_A_SECOND: f64 = 1e6;

/// A profile's figures in every bet mode. Those out of exact reach are simulated over `rounds`.
pub fn work_out(game: &dyn AnyGame, profile: Option<&str>, rounds: u64) -> Value {
    let in_mode = |mode: Option<&str>| {
        of_setup(game, Setup::new(profile.map(Into::into), mode.map(Into::into)), rounds)
    };
    let Some(mut figures) = in_mode(None) else { return Value::Null };
    for mode in game.info().wager.iter().flat_map(|wager| &wager.modes) {
        figures["modes"][&mode.id] = in_mode(Some(&mode.id)).unwrap_or_default();
    }
    figures
}

fn of_setup(game: &dyn AnyGame, setup: Setup, rounds: u64) -> Option<Value> {
    let rules = game.as_any().downcast_ref::<Slot>()?.rules_in(&setup).ok()?;
    // A dearer round has more spins, and its win varies less for its price.
    let dearness = (rules.cost / game.info().wager.as_ref()?.cost).clamp(1, 50);
    let mut fallback = Plan::new(rounds.div_ceil(dearness), Seed::default());
    fallback.setup = setup;
    let effort = Effort::up_to(rounds as f64 / ROUNDS_A_SECOND);
    let report =
        figures(&Request { game, rules, rtp_only: false, effort, fallback, is_watched: false }).ok()?;
    let (mut shown, interval) = (report.for_players(), report.to_json()["rtpInterval"].take());
    // An exact RTP has no interval, or one of no width if other figures are simulated.
    let width = interval[1].as_f64().zip(interval[0].as_f64()).map_or(0.0, |(high, low)| high - low);
    if width > 0.0 {
        shown["rtpMargin"] = (width / 2.0).into();
    }
    // A gap between best and worst play that chance or rounding alone could make says nothing.
    let [best, worst] = ["best", "worst"].map(|play| shown["play"][play].as_f64().unwrap_or_default());
    if best - worst < width.max(1e-9) {
        shown.as_object_mut()?.shift_remove("play");
    }
    Some(shown)
}

/// The content of the file, with every profile. `tell` hears of each as it begins.
pub fn to_store(game: &dyn AnyGame, rounds: u64, tell: impl Fn(Option<&str>)) -> Value {
    let of = |profile| {
        tell(profile);
        work_out(game, profile, rounds)
    };
    let default = of(None);
    let profiles: Value = game.info().profiles.iter().map(|name| (name, of(Some(name)))).collect();
    json!({ "format": FORMAT, "rules": game.rules(), "rounds": rounds, "default": default, "profiles": profiles })
}

/// A profile's figures from the file, if the game has one that was made for just these rules.
pub fn stored(loaded: &LoadedGame, profile: Option<&str>) -> Option<Value> {
    let source = match &loaded.folder {
        GameFolder::Shipped(id) => Source::from_bytes(FILE, embedded::game_file(id, FILE)?),
        GameFolder::Disk(folder) => Source::read(Some(&folder.join(FILE)).filter(|file| file.exists())?),
    };
    let file = source.and_then(|source| source.parse()).map(|root| root.to_json()).unwrap_or_default();
    let figures = profile.map_or(&file["default"], |name| &file["profiles"][name]);
    if file["format"] == FORMAT && file["rules"] == json!(loaded.game.rules()) && figures["rtp"].is_number() {
        return Some(figures.clone());
    }
    if profile.is_none() {
        let id = &loaded.game.info().id;
        let fault = match file["format"].as_u64().filter(|format| *format > FORMAT) {
            Some(newer) => format!("of {id} has format {newer}; use a newer release of Oddsmith, or"),
            None => format!("is not for this version of {id};"),
        };
        output::note(format_args!("warning: {FILE} {fault} run `oddsmith figures` again"));
    }
    None
}
