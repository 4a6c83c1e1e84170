//! One spin: the reels stop, and each screen is judged.

use oddsmith_core::Refusal;

use super::Round;
use crate::limits::{MAX_REELS, MAX_ROWS, MAX_SCREENS};
use crate::{Cell, CellSet, Screen, SlotEvent, SpinPlan, Strip, SymbolId, Win};

impl Round<'_> {
    pub(super) fn turn_reels(&mut self, index: u32) -> Result<(), Refusal> {
        let (sets, plan) = (&self.rules.reel_sets, self.plan);
        let asked = sets
            .get(plan.reel_set)
            .ok_or_else(|| Refusal::unknown("reel set", &plan.reel_set.to_string()))?;
        self.reel_set = asked.switch.as_ref().map_or(plan.reel_set, |switch| *switch.draw(self.dice));
        self.until_capped(|feature, round| feature.spin_begins(round));
        let (set, mut stops) = (&sets[self.reel_set], [0; MAX_REELS]);
        let stops = &mut stops[..if set.is_bag { 0 } else { set.strips.len() }];
        stops.iter_mut().zip(&set.strips).for_each(|(range, strip)| *range = strip.total_weight());
        self.dice.below_each(stops);
        stops.iter_mut().zip(&set.strips).for_each(|(draw, strip)| *draw = strip.stop_of(*draw));
        self.land(index, stops, &mut |_, _, _| {})
    }

    /// Plays the screens of one spin from chosen `stops`, without what comes before the reels turn or after the spin.
    /// `observe` hears of each win, with its screen's index and the credits paid. Exact analysis is built on this.
    #[doc(hidden)]
    pub fn play_screens(
        &mut self,
        index: u32,
        plan: SpinPlan,
        stops: &[u32],
        observe: &mut dyn FnMut(&Win, u32, u64),
    ) -> Result<(), Refusal> {
        (self.plan, self.reel_set) = (plan, plan.reel_set);
        self.land(index, stops, observe)
    }

    fn land(
        &mut self,
        index: u32,
        stops: &[u32],
        observe: &mut dyn FnMut(&Win, u32, u64),
    ) -> Result<(), Refusal> {
        let rules = self.rules;
        let set = &rules.reel_sets[self.reel_set];
        (self.screen_index, self.screen_multiplier) = (0, 1);
        if set.is_bag {
            for (reel, strip) in set.strips.iter().enumerate() {
                self.draw_from_bag(strip, reel, self.screen.column(reel).len());
            }
        } else {
            for (reel, (strip, &stop)) in set.strips.iter().zip(stops).enumerate() {
                self.tops[reel] = stop;
                strip.show(stop as usize, self.screen.column_mut(reel));
            }
        }
        self.held.iter().for_each(|&(cells, symbol)| self.screen.fill(cells, symbol));
        self.held.clear();
        self.screen.lock_rows(self.locked_rows);
        self.emit(|round| SlotEvent::Spin {
            index,
            reel_set: set.id.clone(),
            stops: stops.to_vec(),
            screen: rules.names_on(&round.screen),
            locked: Some(round.locked_rows).filter(|&rows| rows > 0),
        });
        self.until_capped(|feature, round| feature.landed(round));
        loop {
            self.until_capped(|feature, round| feature.revealed(round));
            if self.screen_index == 0 {
                self.first_screen = self.screen;
            }
            self.judge_and_pay(observe);
            self.until_capped(|feature, round| feature.paid(round));
            self.heed_size_of_events()?;
            if self.is_capped || !rules.features.iter().any(|feature| feature.next_screen(self)) {
                return Ok(());
            }
            self.screen.lock_rows(self.locked_rows);
            self.screen_index += 1;
            if self.screen_index == MAX_SCREENS {
                let start = if set.is_bag { "the bags".into() } else { format!("stops {stops:?}") };
                return Err(Refusal::new(
                    "endless_cascades",
                    format!("the cascades from {start} of reel set {:?} pass {MAX_SCREENS} screens", set.id),
                ));
            }
        }
    }

    fn judge_and_pay(&mut self, observe: &mut dyn FnMut(&Win, u32, u64)) {
        let (rules, mut wins) = (self.rules, std::mem::take(&mut self.wins));
        wins.clear();
        self.expand_wilds();
        rules.mechanic.wins(rules, &self.expanded, &mut wins);
        rules.scatter_wins(&self.screen, &mut wins);
        rules.features.iter().for_each(|feature| feature.judged(self, &mut wins));
        self.winning = CellSet::default();
        wins.iter().for_each(|win| self.winning.extend(win.cells));
        self.spent = self.winning;
        self.pay_observed(&wins, observe);
        self.wins = wins;
    }

    fn expand_wilds(&mut self) {
        let (rules, locked) = (self.rules, usize::from(self.screen.locked_rows()));
        self.expanded = self.screen;
        for reel in 0..self.screen.reels() {
            let column = self.expanded.column_mut(reel);
            let (out_of_play, open) = column.split_at_mut(locked.min(column.len()));
            out_of_play.fill(Screen::NOTHING);
            if let Some(row) = rules.expand(open) {
                let cell = Cell(reel as u8, (locked + row) as u8);
                self.emit(|round| SlotEvent::WildExpanded {
                    cell,
                    symbol: rules.symbol(round.screen.at(cell)).name.clone(),
                });
            }
        }
    }

    /// The symbols in view, before wilds expand.
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// The symbols in view, to be changed. Tell the browser with an event.
    pub fn screen_mut(&mut self) -> &mut Screen {
        &mut self.screen
    }

    /// Puts `symbol` in `cells`, and tells the browser.
    #[inline]
    pub fn change_symbols(&mut self, feature: &str, cells: CellSet, symbol: SymbolId) {
        if !cells.is_empty() {
            self.screen.fill(cells, symbol);
            self.emit(|round| SlotEvent::SymbolsChanged {
                feature: feature.into(),
                symbols: round.rules.placed(cells, symbol),
            });
        }
    }

    /// Has `cells` show `symbol` when the reels next stop. Tell the browser with a `held` event.
    pub fn hold(&mut self, cells: CellSet, symbol: SymbolId) {
        self.held.push((cells, symbol));
    }

    /// Takes this many rows at the top out of play, from the next screen on.
    pub fn lock_rows(&mut self, rows: u8) {
        self.locked_rows = rows;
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

    /// The cells of this screen that took part in a win.
    pub fn winning(&self) -> CellSet {
        self.winning
    }

    /// The cells of this screen that took part in a win or an award.
    pub fn spent(&self) -> CellSet {
        self.spent
    }

    /// Marks cells as having taken part in an award, so that a cascade removes them.
    pub fn spend(&mut self, cells: CellSet) {
        self.spent.extend(cells);
    }

    /// Fills the top `count` cells of a reel with the symbols above it on its strip, or from its bag.
    pub fn drop_in(&mut self, reel: usize, count: usize) {
        let set = &self.rules.reel_sets[self.reel_set];
        let strip = &set.strips[reel];
        if set.is_bag {
            return self.draw_from_bag(strip, reel, count);
        }
        let length = strip.symbols().len();
        let top = (self.tops[reel] as usize + length - count % length) % length;
        self.tops[reel] = top as u32;
        strip.show(top, &mut self.screen.column_mut(reel)[..count]);
    }

    fn draw_from_bag(&mut self, bag: &Strip, reel: usize, count: usize) {
        let draws = &mut [bag.symbols().len() as u32; MAX_ROWS][..count];
        self.dice.below_each(draws);
        for (cell, &mut draw) in self.screen.column_mut(reel).iter_mut().zip(draws) {
            *cell = bag.symbols()[draw as usize];
        }
    }
}
