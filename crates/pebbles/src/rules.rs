//! A run: drops, points and the line.

use oddsmith_core::{Dice, GameInfo, Refusal, Sink, Tick};
use serde::{Deserialize, Serialize};

use crate::file::{File, MAX_PEBBLES, TICKS_PER_SECOND};
use crate::physics::{Laws, ONE, Pile};
use crate::wire::{Collection, Event, Placed, Record};

/// The rules of one game file.
#[derive(Debug, Clone)]
pub struct Pebbles {
    pub(crate) info: GameInfo,
    pub(crate) definition: String,
    pub(crate) file: File,
    pub(crate) laws: Laws,
}

/// Everything about one run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(crate) tick: Tick,
    pub(crate) pile: Pile,
    pub(crate) held: u8,
    pub(crate) next: u8,
    pub(crate) ready_at: Tick,
    pub(crate) over: bool,
    pub(crate) record: Record,
    /// From the runs before.
    pub(crate) collection: Collection,
}

impl State {
    pub(crate) fn overdue(&self) -> u32 {
        self.pile.pebbles.iter().map(|pebble| pebble.overdue).max().unwrap_or(0)
    }

    /// Whether a tick would change nothing but the time.
    pub(crate) fn is_idle(&self) -> bool {
        self.pile.is_asleep() && self.overdue() == 0
    }
}

impl Pebbles {
    pub(crate) fn open(&self, collection: Collection, dice: &mut Dice) -> State {
        State {
            tick: 0,
            pile: Pile::default(),
            held: self.draw_tier(dice),
            next: self.draw_tier(dice),
            ready_at: 0,
            over: false,
            record: Record::default(),
            collection,
        }
    }

    fn draw_tier(&self, dice: &mut Dice) -> u8 {
        dice.weighted(&self.file.drops.weights).unwrap_or(0) as u8
    }

    /// The height from which the largest pebble that is handed out just clears the line, in units.
    pub(crate) fn drop_height(&self) -> u32 {
        let handed_out =
            self.file.tiers.iter().zip(&self.file.drops.weights).filter(|(_, weight)| **weight > 0);
        self.file.jar.line + handed_out.map(|(tier, _)| tier.radius).max().unwrap_or(0) * 3 / 2
    }

    /// Where the centre of a pebble of this tier is when it is aimed at `x` units.
    pub(crate) fn aim(&self, tier: u8, x: u32) -> i64 {
        let radius = self.laws.radius(tier);
        (i64::from(x) * ONE).clamp(radius, self.laws.width - radius)
    }

    /// `gaps + 1` evenly spaced aims for a pebble of this tier, from one wall to the other.
    pub(crate) fn aims(&self, tier: u8, gaps: u32) -> impl Iterator<Item = u32> {
        let radius = self.file.tiers[usize::from(tier)].radius;
        let room = self.file.jar.width - 2 * radius;
        (0..=gaps).map(move |step| radius + room * step / gaps)
    }

    pub(crate) fn drop_at(
        &self,
        state: &mut State,
        x: u32,
        dice: &mut Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        let width = self.file.jar.width;
        if state.over {
            return Err(Refusal::illegal("the run is over"));
        }
        if x > width {
            return Err(Refusal::illegal(format!("x is {x}, outside the jar; aim between 0 and {width}")));
        }
        if state.tick < state.ready_at {
            return Err(Refusal::illegal(format!(
                "the next pebble is not ready until tick {}",
                state.ready_at
            )));
        }
        let (tier, x) = (state.held, self.aim(state.held, x));
        // Over a heap that reaches the hand, it is set down on top.
        let y = state.pile.landing(x, self.laws.radius(tier)).max(i64::from(self.drop_height()) * ONE);
        let pebble = Placed::of(state.pile.add(&self.laws, tier, x, y), &self.laws);
        (state.held, state.next) = (state.next, self.draw_tier(dice));
        state.ready_at = state.tick.saturating_add(self.file.drops.wait_ticks.into());
        state.record.drops += 1;
        state.record.best_tier = state.record.best_tier.max(tier);
        events.emit(|| Event::Dropped { tick: state.tick, pebble, next: state.next });
        Ok(())
    }

    pub(crate) fn pass_time(&self, state: &mut State, until: Tick, events: &mut impl Sink<Event>) {
        while state.tick < until && !state.over {
            if state.is_idle() {
                state.tick = until;
            } else {
                state.tick += 1;
                self.move_pebbles(state, events);
                self.watch_line(state, events);
            }
        }
    }

    fn move_pebbles(&self, state: &mut State, events: &mut impl Sink<Event>) {
        let (tick, outcome) = (state.tick, state.pile.tick(&self.laws));
        if let Some(knock) = outcome.knock {
            let speed = knock.speed * i64::from(TICKS_PER_SECOND) / ONE;
            events.emit(|| Event::Knocked { tick, tier: knock.tier, speed });
        }
        for merge in outcome.merges {
            let (record, tier) = (&mut state.record, merge.made.tier);
            let points = self.file.ladder[usize::from(tier)];
            record.score += i64::from(points);
            record.merges += 1;
            record.best_tier = record.best_tier.max(tier);
            record.sunstones += u32::from(tier == self.laws.top_tier);
            let place = |pebble| Placed::of(&pebble, &self.laws);
            events.emit(|| Event::Merged {
                tick,
                from: merge.from.map(place),
                made: place(merge.made),
                points,
            });
        }
    }

    /// Jostling a pebble only stops its clock: to reset it, the pebble must get below the line.
    fn watch_line(&self, state: &mut State, events: &mut impl Sink<Event>) {
        for pebble in &mut state.pile.pebbles {
            if pebble.y + pebble.radius <= self.laws.line {
                pebble.overdue = 0;
            } else if pebble.landed && pebble.is_slower_than(self.laws.rest_speed) {
                pebble.overdue += 1;
                state.over |= pebble.overdue >= self.file.overflow.ticks;
            }
        }
        state.over |= state.pile.pebbles.len() > MAX_PEBBLES;
        if state.over {
            events.emit(|| Event::Overflowed { tick: state.tick, score: state.record.score });
        }
    }
}
