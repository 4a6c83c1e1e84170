//! A round: which spin or bonus comes next, and what has been won.

use std::collections::VecDeque;

use oddsmith_core::{FastStream, Seed, SimulationKey};
use oddsmith_slots::features::{
    BonusBalls, FreeGames, HoldAndSpin, Pick, RandomWilds, Respins, WalkingWilds, Wheel,
};
use oddsmith_slots::limits::{MAX_CREDITS, MAX_SPINS};
use oddsmith_slots::{Outcome, Prize, SpinPlan, SymbolId};

use super::cells::Cells;
use super::draws;
use super::judge::Padded;
use super::landing::Landing;
use super::mix::{Bonus, Mix};
use crate::kernel::ByteIsa;

/// How often something happened, and what it paid.
#[derive(Default)]
pub struct Paid {
    pub starts: u128,
    pub credits: u128,
}

/// The sums of the metrics that the plain rules would report.
#[derive(Default)]
pub struct Metrics {
    pub free: Paid,
    pub hold: Paid,
    pub wheel: Paid,
    pub balls: Paid,
    pub pick: Paid,
    pub meters: [Paid; 2],
    pub free_spins: u64,
    pub random_wilds: u64,
    pub respin_starts: u64,
    /// Those of walking wilds too: no game has both.
    pub respins: u64,
    pub capped: u64,
}

impl Paid {
    pub fn add(&mut self, credits: u64) {
        self.starts += 1;
        self.credits += u128::from(credits);
    }
}

/// What a round forgets when it ends.
#[derive(Default)]
pub struct Memory<const N: usize> {
    pub credits: u64,
    pub awarded: u64,
    pub free_spins: u64,
    /// The win before the first free spin.
    win_before: u64,
    /// What the multiplier of free games has grown by.
    pub grown: u64,
    /// The symbols that have been collected towards upgrades.
    pub collected: u64,
    /// What each meter has collected in this spin.
    pub gained: [u64; 2],
    /// The rows that a tower has unlocked.
    pub unlocked: u64,
    /// The cells of sticky wilds.
    pub stuck: Cells<N>,
    /// The cells that stay for a respin, if one is due.
    pub held: Cells<N>,
    /// The copies that gave the last respin.
    pub copies: u32,
    spins: u32,
}

pub struct Round<'a, const N: usize> {
    pub mix: &'a Mix<N>,
    pub stream: FastStream,
    /// The dice of the random bot. `None` in default play.
    bot_stream: Option<FastStream>,
    picks_at_random: bool,
    pub memory: Memory<N>,
    pub landing: Landing,
    /// Room for the judge.
    pub padded: Padded,
    pub plan: SpinPlan,
    free_plan: SpinPlan,
    /// The symbol in the held cells, and the reel set of its respins.
    pub respun: (SymbolId, Option<usize>),
    pub bonuses: VecDeque<Bonus>,
    /// Of each of [`METERS`](super::mix::METERS).
    pub levels: [u64; 2],
    pub metrics: Metrics,
}

impl<'a, const N: usize> Round<'a, N> {
    pub fn new(mix: &'a Mix<N>, levels: [u64; 2], picks_at_random: bool) -> Self {
        Self {
            mix,
            stream: SimulationKey::new(&Seed::default()).round(0),
            bot_stream: None,
            picks_at_random,
            memory: Memory::default(),
            landing: Landing::NEW,
            padded: Padded::EMPTY,
            plan: SpinPlan::PAID,
            free_plan: SpinPlan::PAID,
            respun: (0, None),
            bonuses: VecDeque::new(),
            levels,
            metrics: Metrics::default(),
        }
    }

    /// The credits of the round `index`. `None` if it passes a limit.
    #[inline(always)]
    pub fn play<I: ByteIsa>(&mut self, isa: I, key: &SimulationKey, index: u64) -> Option<u64> {
        let mix = self.mix;
        (self.stream, self.memory, self.plan) = (key.round(index), Memory::default(), mix.rules.paid_plan());
        if self.picks_at_random {
            self.bot_stream = Some(key.for_bots().round(index));
        }
        loop {
            self.spin(isa)?;
            self.memory.spins += 1;
            if let Some(prize) = mix.rules.bought.as_ref().filter(|_| self.memory.spins == 1) {
                self.give(prize);
            }
            if !self.bonuses.is_empty() {
                self.play_bonuses();
            }
            if self.is_capped() || !self.plan_next_spin() {
                break;
            }
            if self.memory.spins == MAX_SPINS {
                return None;
            }
        }
        let Memory { credits, free_spins, win_before, .. } = self.memory;
        if free_spins > 0 {
            self.metrics.free.add(credits - win_before);
            self.metrics.free_spins += free_spins;
        }
        self.metrics.capped += u64::from(self.is_capped());
        (credits <= MAX_CREDITS).then_some(credits)
    }

    /// False if the round has no more spins.
    #[inline(always)]
    fn plan_next_spin(&mut self) -> bool {
        if !self.memory.held.is_empty() {
            self.metrics.respins += 1;
            self.plan = self.plan.again(self.respun.1);
            return true;
        }
        if self.memory.awarded == self.memory.free_spins {
            return false;
        }
        let Some(free) = &self.mix.free else { return false };
        if self.memory.free_spins == 0 {
            self.start_free_games(free);
        }
        self.memory.free_spins += 1;
        self.plan = self.free_plan;
        true
    }

    fn start_free_games(&mut self, free: &FreeGames) {
        (self.memory.win_before, self.free_plan) = (self.memory.credits, free.plan());
        if !free.options.is_empty() {
            let option = free.options[self.random_choice(free.options.len()).unwrap_or(free.default_option)];
            self.memory.awarded = self.memory.awarded.saturating_mul(option.spins_times);
            self.free_plan = option.plan;
        }
    }

    /// Which of so many answers the random bot gives. `None` in default play.
    pub fn random_choice(&mut self, answers: usize) -> Option<usize> {
        self.bot_stream.as_mut().map(|stream| draws::below(stream, answers as u64) as usize)
    }

    #[inline(always)]
    pub fn is_capped(&self) -> bool {
        self.memory.credits == self.mix.cap
    }

    /// Adds `pay` with the spin's multiplier, up to the cap, and gives what it came to.
    #[inline(always)]
    pub fn pay(&mut self, pay: u64) -> u64 {
        let credits = pay.saturating_mul(self.plan.multiplier).min(self.mix.cap - self.memory.credits);
        self.memory.credits += credits;
        credits
    }

    /// Gives a prize, and says what its credits came to. Past the cap, its spins and its bonus are never played.
    pub fn give(&mut self, prize: &Prize) -> u64 {
        self.memory.awarded += u64::from(prize.spins.unwrap_or(0));
        self.bonuses.extend(prize.bonus.as_deref().and_then(Bonus::named));
        self.pay(prize.credits)
    }

    /// The sum of the metric `name` over the rounds so far.
    pub fn metric(&self, name: &str) -> u128 {
        let Some(feature) = self.mix.rules.features.iter().find(|feature| feature.metrics().contains(&name))
        else {
            return if name == Outcome::CAPPED && self.mix.rules.max_win.is_some() {
                self.metrics.capped.into()
            } else {
                0
            };
        };
        let metrics = &self.metrics;
        let paid = match (name, feature.id()) {
            (FreeGames::SPINS, _) => return metrics.free_spins.into(),
            (RandomWilds::STARTS, _) => return metrics.random_wilds.into(),
            (Respins::STARTS, _) => return metrics.respin_starts.into(),
            (Respins::SPINS | WalkingWilds::SPINS, _) => return metrics.respins.into(),
            (_, FreeGames::ID) => &metrics.free,
            (_, HoldAndSpin::ID) => &metrics.hold,
            (_, Wheel::ID) => &metrics.wheel,
            (_, BonusBalls::ID) => &metrics.balls,
            (_, Pick::ID) => &metrics.pick,
            (_, meter) => &metrics.meters[usize::from(meter == super::mix::METERS[1])],
        };
        if name.ends_with(".credits") { paid.credits } else { paid.starts }
    }
}
