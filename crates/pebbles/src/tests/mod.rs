mod bots;
mod file;
mod motion;
mod rules;
mod scoring;
mod wire;

use oddsmith_arcade::Kind;
use oddsmith_core::{Dice, Game, Seed, Setup, Tick};
use serde_json::Value;

use crate::physics::ONE;
use crate::{Action, Event, Pebbles, State};

fn shipped_text() -> String {
    std::fs::read_to_string(oddsmith_testkit::repo_path("games/pebbles/game.json")).unwrap()
}

/// The shipped file with the value at each JSON pointer replaced.
fn text_with(changes: &[(&str, Value)]) -> String {
    let mut file: Value = serde_json::from_str(&shipped_text()).unwrap();
    for (pointer, value) in changes {
        *file.pointer_mut(pointer).unwrap() = value.clone();
    }
    file.to_string()
}

fn game_with(changes: &[(&str, Value)]) -> Pebbles {
    Kind::load(&text_with(changes)).unwrap_or_else(|problems| panic!("{problems}"))
}

fn shipped() -> Pebbles {
    game_with(&[])
}

/// A run that a test can reach into.
struct Bench<'a> {
    game: &'a Pebbles,
    state: State,
    dice: Dice,
    events: Vec<Event>,
}

impl<'a> Bench<'a> {
    fn new(game: &'a Pebbles, seed: u64) -> Self {
        let (mut dice, mut events) = (Dice::new(&Seed::from(seed)), Vec::new());
        let state = game.start(&Setup::default(), Default::default(), &mut dice, &mut events).unwrap();
        Self { game, state, dice, events }
    }

    /// A jar that holds these pebbles, each as `(tier, x, y)` in units.
    fn holding(game: &'a Pebbles, pebbles: &[(u8, i64, i64)]) -> Self {
        let mut bench = Self::new(game, 0);
        for &(tier, x, y) in pebbles {
            bench.state.pile.add(&game.laws, tier, x * ONE, y * ONE);
        }
        bench
    }

    fn try_drop(&mut self, x: u32) -> Result<(), oddsmith_core::Refusal> {
        self.game.apply(&mut self.state, &Action::Drop { x }, &mut self.dice, &mut self.events)
    }

    fn drop(&mut self, x: u32) {
        self.try_drop(x).unwrap();
    }

    fn pass(&mut self, ticks: Tick) {
        let until = self.state.tick + ticks;
        self.game.advance_to(&mut self.state, until, &mut self.dice, &mut self.events);
    }

    /// Lets time pass until the game waits for the player or is over, which must take under 20 s.
    fn settle(&mut self) {
        let limit = self.state.tick + 1200;
        while let Some(tick) = self.game.next_tick(&self.state) {
            assert!(tick < limit, "the jar is still moving at tick {tick}");
            self.pass(tick - self.state.tick);
        }
    }

    fn tiers(&self) -> Vec<u8> {
        self.state.pile.pebbles.iter().map(|pebble| pebble.tier).collect()
    }

    /// Each merge as `(tick, the two ids, the tier made, points)`.
    fn merges(&self) -> Vec<(Tick, [u32; 2], u8, u32)> {
        let merges = self.events.iter().filter_map(|event| match event {
            Event::Merged { tick, from, made, points } => {
                Some((*tick, from.map(|one| one.id), made.tier, *points))
            }
            _ => None,
        });
        merges.collect()
    }
}
