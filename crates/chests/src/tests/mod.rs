mod button;
mod effectors;
mod files;
mod hits;
mod loot;
mod pace;
mod saves;
mod shop;

use oddsmith_arcade::{FileGame, Kind};
use oddsmith_core::{Dice, Game, Seed, Setup, Tick};
use serde_json::{Value, json};

use crate::Chests;
use crate::amount::Amount;
use crate::names::{Effector, Effects};
use crate::wire::{Action, Event};
use crate::world::{Chest, Offer, Place, Save, State, World};

/// The template with some values replaced, by their dotted paths.
fn edited(edits: &Value) -> String {
    let mut file: Value = serde_json::from_str(Chests::TEMPLATE).unwrap();
    for (path, value) in edits.as_object().unwrap() {
        *file.pointer_mut(&format!("/{}", path.replace('.', "/"))).expect(path) = value.clone();
    }
    serde_json::to_string_pretty(&file).unwrap()
}

fn amount(value: u128) -> Amount {
    Amount::new(value)
}

/// A game under a test's hand.
struct Play {
    game: Chests,
    state: State,
    dice: Dice,
}

impl Play {
    /// Round numbers with chance taken out of hits and loot, and then `edits`.
    fn new(edits: Value) -> Self {
        let mut all = json!({
            "button": { "pressMs": 100, "returnMs": 2000 },
            "caps": { "tapsPerSecond": 7, "chests": 12, "drops": 20 },
            "tiers.health": { "first": 40, "growthPercent": 400 },
            "tiers.value": { "first": 4, "growthPercent": 600 },
            "tiers.reachHits": 5,
            "upgrades.damage.base": 10, "upgrades.critBonus.base": 25,
            "upgrades.critChance.base": 0, "upgrades.oneShot.base": 0,
            "loot.gem.weight": 0, "loot.ring.weight": 0, "loot.goblet.weight": 0, "loot.crown.weight": 0,
            "loot.pouch.valuePercent": 50, "dropMs": 12_000,
            "offers": { "everyMs": 35_000, "openMs": 12_000 },
            "effectors": {
                "money": { "weight": 1, "percent": 200, "durationMs": 30_000 },
                "damage": { "weight": 1, "percent": 300, "durationMs": 30_000 },
                "chests": { "weight": 1, "percent": 250, "durationMs": 30_000 },
            },
            "frenzy": { "chests": 1_000_000, "durationMs": 10_000 },
            "rebirth": { "firstStar": 1000, "advisedStars": 10, "advisedPercent": 200 },
        });
        all.as_object_mut().unwrap().extend(edits.as_object().unwrap().clone());
        let game: Chests = Kind::load(&edited(&all)).unwrap();
        let mut dice = Dice::new(&Seed::from(7));
        let state = game.start(&Setup::default(), Save::default(), &mut dice, &mut Vec::new()).unwrap();
        Self { game, state, dice }
    }

    fn world(&self) -> &World {
        &self.state.save.world
    }

    /// Changes the world as a save would bring it.
    fn set(&mut self, change: impl FnOnce(&mut World)) -> &mut Self {
        change(&mut self.state.save.world);
        self.state = self.game.resume(self.state.save.clone()).unwrap();
        self
    }

    /// Puts a plain chest worth 100 on the field, and gives its id.
    fn chest(&mut self, health: u128, full_health: u128) -> u32 {
        let save = &mut self.state.save;
        let id = save.next_id;
        let spot =
            (0..).find(|&spot| save.world.chests.iter().all(|chest| chest.place.spot != spot)).unwrap();
        save.next_id += 1;
        save.world.chests.push(Chest {
            id,
            tier: 0,
            place: Place { spot, x: 0, y: 0 },
            effects: Effects::default(),
            health: amount(health),
            full_health: amount(full_health),
            value: amount(100),
        });
        id
    }

    fn act(&mut self, action: Action) -> Vec<Event> {
        let mut events = Vec::new();
        self.game.apply(&mut self.state, &action, &mut self.dice, &mut events).unwrap();
        events
    }

    /// A hit that the cap on taps does not stand in the way of.
    fn hit(&mut self, chest: u32) -> Vec<Event> {
        self.state.save.taps.clear();
        self.act(Action::Hit { chest })
    }

    /// Breaks a new chest with one hit.
    fn smash(&mut self) -> Vec<Event> {
        let chest = self.chest(1, 1);
        self.hit(chest)
    }

    fn take(&mut self, effector: Effector) {
        self.state.save.world.offer = Some(Offer { effector, until: self.world().now + 1 });
        assert_eq!(self.act(Action::Claim), [Event::EffectorStarted { effector }]);
    }

    fn wait(&mut self, ticks: Tick) -> Vec<Event> {
        let (mut events, tick) = (Vec::new(), self.world().now - self.state.origin + ticks);
        self.game.advance_to(&mut self.state, tick, &mut self.dice, &mut events);
        events
    }

    fn legal(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        self.game.legal_actions(&self.game.view(&self.state), &mut actions);
        actions
    }

    /// Checks that the action is not listed, and is refused without a trace. Gives the reason.
    #[track_caller]
    fn refused(&mut self, action: Action) -> String {
        assert!(!self.legal().contains(&action), "{action:?} is listed as legal");
        let (before, drawn, mut events) = (self.state.clone(), self.dice.position(), Vec::new());
        let refusal = self.game.apply(&mut self.state, &action, &mut self.dice, &mut events).unwrap_err();
        assert_eq!((&self.state, self.dice.position(), events), (&before, drawn, vec![]));
        refusal.message
    }

    /// The chests of `presses` taps on the button, each on an empty field.
    fn sample(&mut self, presses: usize) -> Vec<Chest> {
        let press = |_| {
            (self.state.save.world.button_until, self.state.save.taps) = (None, Vec::new());
            self.act(Action::Press);
            std::mem::take(&mut self.state.save.world.chests)
        };
        (0..presses).flat_map(press).collect()
    }
}

/// Fails unless `count` of `total` is within four standard deviations of `per_mille`.
#[track_caller]
fn assert_share(count: usize, total: usize, per_mille: u32) {
    let chance = f64::from(per_mille) / 1000.0;
    let (mean, deviation) = (total as f64 * chance, (total as f64 * chance * (1.0 - chance)).sqrt());
    assert!((count as f64 - mean).abs() <= 4.0 * deviation, "{count} of {total} is not {per_mille} in 1,000");
}
