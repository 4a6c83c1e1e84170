//! The four players. Each sees the view and knows the rules, as a person does.

mod sketch;
mod taste;

use oddsmith_core::{Bot, DefaultBot, Dice, Tick};

use crate::physics::{ONE, Pile};
use crate::wire::GRAIN;
use crate::{Action, Pebbles, View};
use sketch::Disc;
use taste::Taste;

pub(crate) const NAMES: [&str; 4] = ["idle", "random", "human", "expert"];

pub(crate) fn named(name: &str) -> Option<Box<dyn Bot<Pebbles>>> {
    Some(match name {
        "idle" => Box::new(DefaultBot),
        "random" => Box::new(Random),
        "human" => Box::new(Human::default()),
        "expert" => Box::new(Expert),
        _ => return None,
    })
}

/// Drops anywhere, as soon as it may.
struct Random;

impl Bot<Pebbles> for Random {
    fn choose(&mut self, game: &Pebbles, view: &View, now: Tick, dice: &mut Dice) -> Option<Action> {
        (now >= view.ready_at)
            .then(|| Action::Drop { x: dice.below(u64::from(game.file.jar.width) + 1) as u32 })
    }
}

/// Takes its time, glances at some places, and misses the one it picks by a little, or now and then by a lot.
#[derive(Default)]
struct Human {
    due: Option<Tick>,
}

impl Human {
    const TASTE: Taste = Taste {
        clutter: 400,
        bulk: 10,
        height: 8,
        straying: 0,
        burial: 30,
        mismatch: 0,
        loneliness: 2,
        parting: 0,
    };
    const GLANCES: u32 = 8;
    const LEAST_THOUGHT: Tick = 20;
    const MORE_THOUGHT: Tick = 50;
    const SLIP_ONE_IN: u64 = 12;
}

impl Bot<Pebbles> for Human {
    fn choose(&mut self, game: &Pebbles, view: &View, now: Tick, dice: &mut Dice) -> Option<Action> {
        let ready = view.ready_at.saturating_add(Self::LEAST_THOUGHT);
        if now < *self.due.get_or_insert_with(|| ready.saturating_add(dice.below(Self::MORE_THOUGHT))) {
            return None;
        }
        self.due = None;
        let width = game.file.jar.width;
        let meant = *glance(game, view, &seen(game, view), &Self::TASTE, Self::GLANCES).first()?;
        let shake = if dice.chance(1, Self::SLIP_ONE_IN) { width / 5 } else { width / 40 };
        let mut wobble = || dice.below(u64::from(shake) + 1) as u32;
        Some(Action::Drop { x: (meant + wobble()).saturating_sub(wobble()).min(width) })
    }

    fn wake_at(&self, now: Tick) -> Option<Tick> {
        self.due.filter(|&due| due > now)
    }
}

/// Lets the jar calm down, picks the likeliest places at a glance, and plays each of them out in its head.
struct Expert;

impl Expert {
    const TASTE: Taste = Taste {
        clutter: 120,
        bulk: 6,
        height: 3,
        straying: 6,
        burial: 110,
        mismatch: 25,
        loneliness: 6,
        parting: 4,
    };
    const GLANCES: u32 = 26;
    const SHORTLIST: usize = 4;
    /// The ticks that it plays ahead, and the most that it waits for calm.
    const FORESIGHT: u32 = 30;
    const PATIENCE: Tick = 30;

    fn imagine(game: &Pebbles, mut pile: Pile, tier: u8, x: u32) -> i64 {
        let (laws, x) = (&game.laws, game.aim(tier, x));
        // The fall is skipped: the pebble starts where it lands, as fast as it would be by then.
        let y = pile.landing(x, laws.radius(tier));
        let fall = (i64::from(game.drop_height()) * ONE - y).max(0);
        pile.add(laws, tier, x, y).vy = -(2 * laws.gravity * fall).isqrt().min(laws.max_speed);
        for _ in 0..Self::FORESIGHT {
            pile.tick(laws);
        }
        Self::TASTE.cost(&discs(game, &pile), laws.line / ONE)
    }
}

impl Bot<Pebbles> for Expert {
    fn choose(&mut self, game: &Pebbles, view: &View, now: Tick, _dice: &mut Dice) -> Option<Action> {
        let waits = !view.settled && view.overdue == 0 && now < view.ready_at.saturating_add(Self::PATIENCE);
        if now < view.ready_at || waits {
            return None;
        }
        let pile = seen(game, view);
        let aims = glance(game, view, &pile, &Self::TASTE, Self::GLANCES).into_iter().take(Self::SHORTLIST);
        aims.min_by_key(|&x| Self::imagine(game, pile.clone(), view.held, x)).map(|x| Action::Drop { x })
    }
}

/// The pebbles of a view, as if at rest.
fn seen(game: &Pebbles, view: &View) -> Pile {
    let mut pile = Pile::default();
    for pebble in &view.pebbles {
        pile.add(&game.laws, pebble.tier, pebble.x * GRAIN, pebble.y * GRAIN);
    }
    pile
}

fn discs(game: &Pebbles, pile: &Pile) -> Vec<Disc> {
    pile.pebbles.iter().map(|pebble| Disc::of(game, pebble)).collect()
}

/// Evenly spaced aims, ordered by how good a jar each seems to lead to.
fn glance(game: &Pebbles, view: &View, pile: &Pile, taste: &Taste, gaps: u32) -> Vec<u32> {
    let (discs, radius) = (discs(game, pile), game.laws.radius(view.held));
    let mut aims: Vec<u32> = game.aims(view.held, gaps).collect();
    aims.sort_by_cached_key(|&aim| {
        let x = game.aim(view.held, aim);
        let landed =
            Disc { x: x / ONE, y: pile.landing(x, radius) / ONE, radius: radius / ONE, tier: view.held };
        taste.cost(&sketch::settle(game, &discs, landed), game.laws.line / ONE)
    });
    aims
}
