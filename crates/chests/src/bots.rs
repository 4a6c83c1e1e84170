//! Players that are programs. Each sees the view and the game's public numbers, and nothing else.

use std::cmp::Reverse;

use oddsmith_core::{Bot, DefaultBot, Dice, Game, Tick};

use crate::names::{Skill, Upgrade};
use crate::rules::{Chests, TICKS_PER_SECOND, ticks};
use crate::wire::{Action, View};
use crate::world::Chest;

pub(crate) const NAMES: [&str; 5] = ["idle", "random", "human", "expert", "autoclicker"];

pub(crate) fn named(name: &str) -> Option<Box<dyn Bot<Chests>>> {
    Some(match name {
        "idle" => Box::new(DefaultBot),
        "random" => Box::new(Random::default()),
        "human" => Box::new(Human::default()),
        "expert" => Box::new(Expert),
        "autoclicker" => Box::new(Human { has_autoclicker: true, ..Human::default() }),
        _ => return None,
    })
}

/// The skill to learn: the one whose price, times its `reluctance`, is lowest of those that can be paid for.
fn skill_to_learn(
    game: &Chests,
    View { world, shop, .. }: &View,
    reluctance: fn(Skill) -> u32,
) -> Option<Action> {
    let mut best = None;
    for skill in Skill::ALL {
        if let Some(price) = shop.skills[skill].within(world.purse(game.file.skills[skill].currency))
            && game.is_unlocked(world, skill)
        {
            let price = price.percent(reluctance(skill));
            best = best.filter(|&(lowest, _)| lowest <= price).or(Some((price, skill)));
        }
    }
    best.map(|(_, skill)| Action::Learn { skill })
}

/// Saves up for the upgrade whose price, times its `reluctance`, is lowest.
fn upgrade_to_buy(View { world, shop, .. }: &View, reluctance: fn(Upgrade) -> u32) -> Option<Action> {
    Upgrade::ALL.iter().find_map(|&upgrade| shop.upgrades[upgrade].within(world.coins))?;
    let priced = Upgrade::ALL.into_iter().filter_map(|name| Some((shop.upgrades[name].next?.price, name)));
    let (price, upgrade) = priced.min_by_key(|&(price, name)| price.percent(reluctance(name)))?;
    (price <= world.coins).then_some(Action::Buy { upgrade })
}

fn has_room(View { world, shop, .. }: &View) -> bool {
    world.button_until.is_none() && (world.chests.len() as u32) < shop.max_chests
}

/// Does anything that is legal, four times a second.
#[derive(Default)]
struct Random {
    free_at: Tick,
    actions: Vec<Action>,
}

impl Bot<Chests> for Random {
    fn choose(&mut self, game: &Chests, view: &View, now: Tick, dice: &mut Dice) -> Option<Action> {
        if now < self.free_at {
            return None;
        }
        self.free_at = now + TICKS_PER_SECOND / 4;
        self.actions.clear();
        game.legal_actions(view, &mut self.actions);
        self.actions.get(dice.below(self.actions.len() as u64) as usize).copied()
    }

    fn wake_at(&self, _: Tick) -> Option<Tick> {
        Some(self.free_at)
    }
}

/// One finger. It settles on a move, takes a while to get there, and sometimes misses or looks away. It buys the
/// cheapest thing, hits chests in the order that they came, overlooks some offers, and is reborn when advised to.
#[derive(Default)]
pub(crate) struct Human {
    /// Whether its taps on one chest come as fast as the game takes them.
    has_autoclicker: bool,
    free_at: Tick,
    intent: Option<Action>,
    last: Option<Action>,
    /// When the offer ends that it has overlooked or seen.
    offer: Option<(Tick, bool)>,
}

impl Human {
    const SLIP_PERCENT: u64 = 6;
    const OVERLOOKED_PERCENT: u64 = 20;
    /// About one move in this many is followed by a pause of several seconds.
    const MOVES_TO_A_PAUSE: u64 = 200;

    fn plan(&mut self, game: &Chests, view: &View, dice: &mut Dice) -> Option<Action> {
        let world = &view.world;
        if let Some(Action::Hit { chest: id }) = self.last
            && world.chests.iter().any(|chest| chest.id == id)
        {
            return self.last;
        }
        if let Some(offer) = world.offer {
            if self.offer.is_none_or(|(until, _)| until != offer.until) {
                self.offer = Some((offer.until, !dice.chance(Self::OVERLOOKED_PERCENT, 100)));
            }
            if self.offer == Some((offer.until, true)) {
                return Some(Action::Claim);
            }
        }
        let is_sweeping = matches!(self.last, Some(Action::Collect { .. }));
        let drop = world.drops.first().map(|drop| Action::Collect { drop: drop.id });
        (view.prestige.is_advised().then_some(Action::Rebirth))
            .or_else(|| skill_to_learn(game, view, |_| 100))
            .or_else(|| upgrade_to_buy(view, |_| 100))
            .or(drop.filter(|_| is_sweeping || world.drops.len() >= 3))
            .or(has_room(view).then_some(Action::Press))
            .or(world.chests.first().map(|chest| Action::Hit { chest: chest.id }))
            .or(drop)
    }

    /// The least time that a move takes. It may take half as long again.
    fn milliseconds(&self, action: Option<Action>) -> u64 {
        match action {
            None => 200,
            Some(Action::Hit { .. }) if action == self.last && self.has_autoclicker => 0,
            Some(Action::Hit { .. }) if action == self.last => 150,
            Some(Action::Collect { .. }) => 160,
            Some(Action::Hit { .. } | Action::Press) => 280,
            Some(Action::Buy { .. }) if matches!(self.last, Some(Action::Buy { .. })) => 300,
            Some(Action::Claim | Action::Buy { .. }) => 700,
            Some(Action::Learn { .. }) => 2000,
            Some(Action::Rebirth) => 4000,
        }
    }
}

/// Whether a move that was legal when it was planned still is. Only the clock has acted since.
fn is_still_open(View { world, next_tap_at, .. }: &View, action: Action) -> bool {
    match action {
        Action::Press | Action::Hit { .. } => *next_tap_at <= world.now,
        Action::Collect { drop: id } => world.drops.iter().any(|drop| drop.id == id),
        Action::Claim => world.offer.is_some(),
        Action::Buy { .. } | Action::Learn { .. } | Action::Rebirth => true,
    }
}

impl Bot<Chests> for Human {
    fn choose(&mut self, game: &Chests, view: &View, now: Tick, dice: &mut Dice) -> Option<Action> {
        if now < self.free_at {
            return None;
        }
        if let Some(action) = self.intent.take()
            && is_still_open(view, action)
            && !dice.chance(Self::SLIP_PERCENT, 100)
        {
            self.last = Some(action);
            return Some(action);
        }
        self.intent = self.plan(game, view, dice);
        let least = self.milliseconds(self.intent);
        let pause = if dice.chance(1, Self::MOVES_TO_A_PAUSE) { 2000 + dice.below(6000) } else { 0 };
        self.free_at = now + ticks(least + dice.below(least / 2) + pause);
        None
    }

    fn wake_at(&self, _: Tick) -> Option<Tick> {
        Some(self.free_at)
    }
}

/// Taps at the cap, misses nothing, hits where a hit pays most, and knows which purchases matter.
struct Expert;

impl Expert {
    /// What one hit on `chest` earns, on average over the hits that it still needs.
    fn worth(game: &Chests, View { world, shop, .. }: &View, chest: &Chest) -> u128 {
        let others = if chest.effects.powder { world.chests.len() as u32 - 1 } else { 0 };
        let worth = chest.value.plus_percent((others * game.file.effects.powder.blast_percent).into()).get();
        let (health, damage) = (chest.health.get(), shop.upgrades.damage.value.get());
        if health <= damage { worth } else { worth / health.div_ceil(damage) }
    }
}

impl Bot<Chests> for Expert {
    fn choose(&mut self, game: &Chests, view: &View, _: Tick, _: &mut Dice) -> Option<Action> {
        let world = &view.world;
        if world.offer.is_some() {
            return Some(Action::Claim);
        }
        if let Some(drop) = world.drops.first() {
            return Some(Action::Collect { drop: drop.id });
        }
        if view.prestige.is_advised() {
            return Some(Action::Rebirth);
        }
        let skill = skill_to_learn(game, view, |skill| match skill {
            Skill::Fortune | Skill::Might | Skill::Appraiser | Skill::Hourglass => 100,
            _ => 400,
        });
        let purchase = skill.or_else(|| {
            upgrade_to_buy(view, |upgrade| match upgrade {
                Upgrade::Damage | Upgrade::ChestsPerTap => 100,
                Upgrade::ReturnSpeed => 150,
                _ => 300,
            })
        });
        if purchase.is_some() || view.next_tap_at > world.now {
            return purchase;
        }
        if has_room(view) {
            return Some(Action::Press);
        }
        let best = world.chests.iter().min_by_key(|chest| Reverse(Self::worth(game, view, chest)));
        best.map(|chest| Action::Hit { chest: chest.id })
    }
}
