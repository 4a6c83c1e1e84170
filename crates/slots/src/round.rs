//! One round, from the paid spin to the last feature. Multipliers and the cap are applied here and nowhere else.

use std::borrow::Cow;

use oddsmith_core::{Dice, Refusal};
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_CREDITS, MAX_REELS, MAX_SCREENS, MAX_SPINS};
use crate::{Cell, CellSet, PaidWin, Rules, Screen, SlotEvent, SpinPlan, Win, WinKind};

/// What a round came to.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    credits: u64,
    memory: Vec<(Cow<'static, str>, u64)>,
}

impl Outcome {
    /// The metric that is 1 for a round that reached the cap.
    pub const CAPPED: &'static str = "maxWin.hits";

    /// The round's win.
    pub fn credits(&self) -> u64 {
        self.credits
    }

    /// A number that a feature kept, or 0.
    pub fn recall(&self, key: &str) -> u64 {
        self.memory.iter().find(|(name, _)| name == key).map_or(0, |&(_, value)| value)
    }
}

/// A round in progress, as features see it.
#[derive(Debug)]
pub struct Round<'a> {
    rules: &'a Rules,
    dice: &'a mut Dice,
    log: Option<&'a mut Vec<SlotEvent>>,
    outcome: Outcome,
    is_capped: bool,
    plan: SpinPlan,
    tops: [u32; MAX_REELS],
    screen: Screen,
    first_screen: Screen,
    expanded: Screen,
    screen_index: u32,
    screen_multiplier: u64,
    spent: CellSet,
    wins: Vec<Win>,
}

impl<'a> Round<'a> {
    /// A round that has yet to spin. Events go to `log`, if there is one.
    pub fn new(rules: &'a Rules, dice: &'a mut Dice, log: Option<&'a mut Vec<SlotEvent>>) -> Self {
        let screen = Screen::new(&rules.rows);
        Self {
            rules,
            dice,
            log,
            outcome: Outcome::default(),
            is_capped: false,
            plan: SpinPlan::PAID,
            tops: [0; MAX_REELS],
            screen,
            first_screen: screen,
            expanded: screen,
            screen_index: 0,
            screen_multiplier: 1,
            spent: CellSet::default(),
            wins: Vec::new(),
        }
    }

    /// Plays the whole round.
    pub fn play(mut self) -> Result<Outcome, Refusal> {
        let features = &self.rules.features;
        let mut next = Some(SpinPlan::PAID);
        let mut index = 0;
        while let Some(plan) = next {
            if index == MAX_SPINS {
                return Err(Refusal::limit(format!(
                    "a round went past {MAX_SPINS} spins: its free games do not end"
                )));
            }
            self.spin(index, plan)?;
            index += 1;
            next = features
                .iter()
                .find_map(|feature| if self.is_capped { None } else { feature.next_spin(&mut self) });
        }
        features.iter().for_each(|feature| feature.round_ended(&mut self));
        let credits = self.outcome.credits;
        if credits > MAX_CREDITS {
            return Err(Refusal::limit(format!("a round won more than the limit of {MAX_CREDITS} credits")));
        }
        self.emit(|_| SlotEvent::RoundEnded { credits });
        Ok(self.outcome)
    }

    fn spin(&mut self, index: u32, plan: SpinPlan) -> Result<(), Refusal> {
        let rules = self.rules;
        let set = rules
            .reel_sets
            .get(plan.reel_set)
            .ok_or_else(|| Refusal::unknown("reel set", &plan.reel_set.to_string()))?;
        let mut stops = [0; MAX_REELS];
        let stops = &mut stops[..set.strips.len()];
        stops.iter_mut().zip(&set.strips).for_each(|(stop, strip)| *stop = strip.total_weight());
        self.dice.below_each(stops);
        stops.iter_mut().zip(&set.strips).for_each(|(stop, strip)| *stop = strip.stop_of(*stop));
        self.play_screens(index, plan, stops, &mut |_, _, _| {})?;
        self.until_capped(|feature, round| feature.spin_ended(round));
        Ok(())
    }

    /// Plays the screens of one spin from chosen `stops`, and stops short of what follows the spin.
    /// `observe` hears of each win, with its screen's index and the credits paid. Exact analysis is built on this.
    pub fn play_screens(
        &mut self,
        index: u32,
        plan: SpinPlan,
        stops: &[u32],
        observe: &mut dyn FnMut(&Win, u32, u64),
    ) -> Result<(), Refusal> {
        let rules = self.rules;
        let set = &rules.reel_sets[plan.reel_set];
        (self.plan, self.screen_index, self.screen_multiplier) = (plan, 0, 1);
        for (reel, (strip, &stop)) in set.strips.iter().zip(stops).enumerate() {
            self.tops[reel] = stop;
            strip.show(stop as usize, self.screen.column_mut(reel));
        }
        self.emit(|round| SlotEvent::Spin {
            index,
            reel_set: set.id.clone(),
            stops: stops.to_vec(),
            screen: rules.names_on(&round.screen),
        });
        self.until_capped(|feature, round| feature.landed(round));
        self.first_screen = self.screen;
        loop {
            self.judge_and_pay(observe);
            self.until_capped(|feature, round| feature.paid(round));
            if self.is_capped || !rules.features.iter().any(|feature| feature.next_screen(self)) {
                return Ok(());
            }
            self.screen_index += 1;
            if self.screen_index == MAX_SCREENS {
                return Err(Refusal::new(
                    "endless_cascades",
                    format!(
                        "the cascades from stops {stops:?} of reel set {:?} pass {MAX_SCREENS} screens",
                        set.id
                    ),
                ));
            }
        }
    }

    fn until_capped(&mut self, hook: impl Fn(&dyn crate::Feature, &mut Self)) {
        for feature in &self.rules.features {
            if !self.is_capped {
                hook(feature.as_ref(), self);
            }
        }
    }

    fn judge_and_pay(&mut self, observe: &mut dyn FnMut(&Win, u32, u64)) {
        let rules = self.rules;
        self.expanded = self.screen;
        for reel in 0..self.screen.reels() {
            if let Some(row) = rules.expand(self.expanded.column_mut(reel)) {
                let cell = Cell(reel as u8, row as u8);
                self.emit(|round| SlotEvent::WildExpanded {
                    cell,
                    symbol: rules.symbol(round.screen.at(cell)).name.clone(),
                });
            }
        }
        let mut wins = std::mem::take(&mut self.wins);
        wins.clear();
        rules.mechanic.wins(rules, &self.expanded, &mut wins);
        rules.scatter_wins(&self.screen, &mut wins);
        rules.features.iter().for_each(|feature| feature.judged(self, &mut wins));
        self.spent = CellSet::default();
        wins.iter().for_each(|win| self.spent.extend(win.cells));
        self.pay_observed(&wins, observe);
        self.wins = wins;
    }

    /// Pays `wins` with the spin's multiplier, up to the cap. All but features' own prizes also take the screen's.
    pub fn pay(&mut self, wins: &[Win]) {
        self.pay_observed(wins, &mut |_, _, _| {});
    }

    fn pay_observed(&mut self, wins: &[Win], observe: &mut dyn FnMut(&Win, u32, u64)) {
        let (before, cap) = (self.outcome.credits, self.rules.max_win.unwrap_or(u64::MAX));
        let mut paid = Vec::new();
        for win in wins {
            let of_screen = if win.kind == WinKind::Feature { 1 } else { self.screen_multiplier };
            let multiplier = win.multiplier.saturating_mul(of_screen).saturating_mul(self.plan.multiplier);
            let credits = win.pay.saturating_mul(multiplier).min(cap - self.outcome.credits);
            if credits > 0 {
                self.outcome.credits += credits;
                observe(win, self.screen_index, credits);
                if self.log.is_some() {
                    paid.push(self.describe(win, multiplier, credits));
                }
            }
        }
        let total = self.outcome.credits;
        if total > before {
            self.emit(|_| SlotEvent::Wins { wins: paid, credits: total - before, total });
            if Some(total) == self.rules.max_win {
                self.is_capped = true;
                self.remember(Outcome::CAPPED, 1);
                self.emit(|_| SlotEvent::MaxWin { credits: total });
            }
        }
    }

    fn describe(&self, win: &Win, multiplier: u64, credits: u64) -> PaidWin {
        let name = |id| self.rules.symbol(id).name.clone();
        let shown = |cell| match (win.kind, win.symbol) {
            (WinKind::Scatter | WinKind::Feature, Some(symbol)) => symbol,
            _ => self.expanded.at(cell),
        };
        PaidWin {
            kind: win.kind,
            symbol: win.symbol.map(name),
            feature: win.feature.map(str::to_owned),
            line: win.line,
            count: win.count,
            ways: win.ways,
            cells: win.cells.iter().collect(),
            symbols: win.cells.iter().map(shown).map(name).collect(),
            multiplier,
            credits,
        }
    }

    /// Builds and keeps an event, unless nobody is listening.
    #[inline]
    pub fn emit(&mut self, event: impl FnOnce(&Self) -> SlotEvent) {
        if let Some(log) = self.log.take() {
            log.push(event(self));
            self.log = Some(log);
        }
    }

    /// The game's rules.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The round's dice.
    pub fn dice(&mut self) -> &mut Dice {
        self.dice
    }

    /// The win so far, and the memory.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Keeps a number until the round ends. Start the key with the feature's id.
    pub fn remember(&mut self, key: &'static str, value: u64) {
        match self.outcome.memory.iter_mut().find(|(name, _)| name == key) {
            Some((_, kept)) => *kept = value,
            None => self.outcome.memory.push((Cow::Borrowed(key), value)),
        }
    }

    /// Adds to a kept number, and gives the sum.
    pub fn count_up(&mut self, key: &'static str, more: u64) -> u64 {
        let sum = self.outcome.recall(key).saturating_add(more);
        self.remember(key, sum);
        sum
    }

    /// The spin being played.
    pub fn plan(&self) -> SpinPlan {
        self.plan
    }

    /// The symbols in view, before wilds expand.
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// The symbols in view, to be changed. Tell the browser with an event.
    pub fn screen_mut(&mut self) -> &mut Screen {
        &mut self.screen
    }

    /// The screen as it was last judged, with its wilds expanded.
    pub fn expanded_screen(&self) -> &Screen {
        &self.expanded
    }

    /// The spin's first screen, before wilds expanded.
    pub fn first_screen(&self) -> &Screen {
        &self.first_screen
    }

    /// Which screen of the spin this is, from 0.
    pub fn screen_index(&self) -> u32 {
        self.screen_index
    }

    /// Sets the multiplier of the screens that follow in this spin.
    pub fn set_screen_multiplier(&mut self, multiplier: u64) {
        self.screen_multiplier = multiplier;
    }

    /// The cells of this screen that took part in a win or an award.
    pub fn spent(&self) -> CellSet {
        self.spent
    }

    /// Marks cells as having taken part in an award, so that a cascade removes them.
    pub fn spend(&mut self, cells: CellSet) {
        self.spent.extend(cells);
    }

    /// Fills the top `count` cells of a reel with the symbols above it on its strip.
    pub fn drop_in(&mut self, reel: usize, count: usize) {
        let strip = &self.rules.reel_sets[self.plan.reel_set].strips[reel];
        let length = strip.symbols().len();
        let top = (self.tops[reel] as usize + length - count % length) % length;
        self.tops[reel] = top as u32;
        strip.show(top, &mut self.screen.column_mut(reel)[..count]);
    }
}
