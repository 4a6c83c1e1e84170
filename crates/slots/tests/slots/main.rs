mod features;
mod file;
mod limits;
mod mechanics;
mod modern;
mod schema;
mod typescript;

use oddsmith_core::{Dice, Seed};
use oddsmith_slots::{PaidWin, Round, Slot, SlotEvent, SpinPlan};
use serde_json::{Value, json};

fn slot(game: &Value) -> Slot {
    oddsmith_slots::read_text(&game.to_string()).unwrap_or_else(|problems| panic!("{problems}"))
}

/// `base` with the top-level fields of `changes` replaced.
fn with(base: &Value, changes: Value) -> Value {
    let mut game = base.clone();
    changes.as_object().unwrap().iter().for_each(|(key, value)| game[key] = value.clone());
    game
}

/// A game whose strips are the columns of `picture`, one letter a symbol. `A` and `B` pay, `W`, `X` and `Y` are wilds
/// that multiply by 1, 2 and 3, `S` is a scatter, and `.` does nothing. A space is a missing cell.
fn pictured(picture: &[&str], mechanic: &str) -> Value {
    let column = |reel: usize| {
        picture.iter().filter_map(|row| row.chars().nth(reel).filter(|&c| c != ' ')).collect::<Vec<_>>()
    };
    let strips: Vec<_> = (0..picture[0].len()).map(column).collect();
    let mut game = json!({
        "grid": { "reels": strips.len(), "rows": strips.iter().map(Vec::len).collect::<Vec<_>>() },
        "symbols": ["A", "B", "C", "W", "X", "Y", "S", "."], "reels": { "strips": strips },
        "mechanics": { "type": mechanic }, "cost": 10,
        "paytable": { "A": { "2": 2, "3": 30, "4": 400, "5": 5000 }, "B": { "3": 7, "5+": 700 } },
        "wilds": [{ "symbol": "W" }, { "symbol": "X", "multiplier": 2 }, { "symbol": "Y", "multiplier": 3 }],
        "scatters": [{ "symbol": "S" }],
    });
    if mechanic == "lines" {
        game["mechanics"]["lines"] = json!([vec![0; strips.len()]]);
    }
    game
}

/// The events of one spin with every reel on its first stop.
fn screens(game: &Value) -> Vec<SlotEvent> {
    let (slot, mut events) = (slot(game), Vec::new());
    let rules = slot.rules(None).unwrap();
    let mut dice = Dice::new(&Seed::default());
    Round::new(rules, &mut dice, Some(&mut events))
        .play_screens(0, SpinPlan::PAID, &vec![0; rules.rows.len()], &mut |_, _, _| {})
        .unwrap();
    events
}

fn wins_in(events: &[SlotEvent]) -> Vec<PaidWin> {
    events
        .iter()
        .flat_map(|event| if let SlotEvent::Wins { wins, .. } = event { wins.clone() } else { Vec::new() })
        .collect()
}

/// Each win of that spin as "symbol count credits".
fn wins(game: &Value) -> Vec<String> {
    let describe =
        |win: &PaidWin| format!("{} {} {}", win.symbol.as_deref().unwrap_or("combo"), win.count, win.credits);
    wins_in(&screens(game)).iter().map(describe).collect()
}
