//! One spin and its screens, with the features' turns in the order of their hooks.

use std::hint::select_unpredictable;

use oddsmith_slots::features::{GrowingMultiplier, Meter, RandomWilds};
use oddsmith_slots::limits::MAX_SCREENS;
use oddsmith_slots::{GrowsOn, SymbolId};

use super::cells_of_any;
use super::draws::{below, chance, weighted};
use super::mix::{OnLanding, OnReveal, OnSpinEnd};
use super::round::Round;
use crate::kernel::{EACH_BYTE, Isa, SIDE};

#[derive(Clone, Copy)]
struct Screen<I: Isa> {
    isa: I,
    symbols: I::Vector,
    /// The cells that are neither locked nor past their reel's height.
    in_play: u64,
    /// Which of the spin's screens it is, from 0.
    index: u32,
}

impl<I: Isa> Screen<I> {
    #[inline(always)]
    fn cells_of(&self, symbol: SymbolId) -> u64 {
        self.isa.equal8(self.symbols, symbol) & self.in_play
    }

    #[inline(always)]
    fn fill(&mut self, cells: u64, symbol: SymbolId) {
        self.symbols = self.isa.fill8(self.symbols, cells, symbol);
    }

    /// Turns every copy of the symbols `from` into `to`, in locked rows too.
    #[inline(always)]
    fn swap(&mut self, from: &[SymbolId], to: SymbolId) {
        self.fill(cells_of_any(self.isa, self.symbols, from), to);
    }
}

/// What this spin's swap, and its mystery symbols, turn into.
type Swaps = [Option<SymbolId>; 2];

impl Round<'_> {
    /// Plays a spin of the round's plan. `None` if its cascades are endless.
    #[inline(always)]
    pub fn spin<I: Isa>(&mut self, isa: I) -> Option<()> {
        let mix = self.mix;
        let set = match &mix.rules.reel_sets[self.plan.reel_set].switch {
            Some(switch) => weighted(&mut self.stream, switch),
            None => self.plan.reel_set,
        };
        let (reels, cells, mut tops) = (&mix.reel_sets[set], self.begin_spin(), [0; SIDE]);
        let symbols = reels.land(isa, &mut self.stream, cells, &mut tops);
        let mut screen = Screen { isa, symbols, in_play: cells & self.open_rows(), index: 0 };
        let swaps = self.landed(&mut screen);
        let mut first = screen;
        loop {
            self.reveal(&mut screen, swaps);
            if screen.index == 0 {
                first = screen;
                self.collect_symbols(&screen);
            }
            let winning = self.pay_screen(&screen);
            if self.is_capped() {
                return Some(());
            }
            let spent = self.paid(&screen, winning);
            if mix.cascades.is_none() || spent == 0 {
                break;
            }
            screen.symbols = reels.tumble(isa, &mut self.stream, screen.symbols, spent, &mut tops);
            (screen.in_play, screen.index) = (cells & self.open_rows(), screen.index + 1);
            if screen.index == MAX_SCREENS {
                return None;
            }
        }
        self.end_spin(&first);
        Some(())
    }

    /// Gives the cells that the reels have in this spin.
    #[inline(always)]
    fn begin_spin(&mut self) -> u64 {
        let (mix, plan) = (self.mix, self.plan);
        if mix.tower.as_ref().is_some_and(|tower| !tower.keep && !plan.is_respin) {
            self.memory.unlocked = 0;
        }
        if let Some(growing) = mix.growing.as_ref().filter(|_| plan.is_free && !plan.is_respin) {
            self.plan.multiplier = plan.multiplier.saturating_add(self.memory.grown);
            self.grow(growing, u32::from(growing.on == GrowsOn::Spin && self.memory.free_spins > 1));
        }
        let Some(heights) = &mix.heights else { return mix.cells };
        let mut cells = 0;
        heights.draw(&mut self.stream, |_, of_reel| cells |= of_reel);
        cells
    }

    /// The cells of the rows that no tower locks.
    #[inline(always)]
    fn open_rows(&self) -> u64 {
        let Some(tower) = &self.mix.tower else { return u64::MAX };
        (0xFF << u64::from(tower.locked).saturating_sub(self.memory.unlocked) & 0xFF) * EACH_BYTE
    }

    #[inline(always)]
    fn grow(&mut self, growing: &GrowingMultiplier, steps: u32) {
        let before = self.plan.multiplier;
        self.plan.multiplier =
            before.saturating_add(growing.step * u64::from(steps)).min(growing.max).max(before);
        self.memory.grown += self.plan.multiplier - before;
    }

    #[inline(always)]
    fn landed<I: Isa>(&mut self, screen: &mut Screen<I>) -> Swaps {
        let (mix, isa, mut swaps) = (self.mix, screen.isa, [None; 2]);
        if self.plan.is_respin {
            screen.fill(std::mem::take(&mut self.memory.held), self.respun.0);
        }
        if let Some(wild) = mix.sticky {
            screen.fill(self.memory.stuck, wild);
        }
        for turn in &mix.on_landing {
            match turn {
                OnLanding::RandomWilds { wilds, special, cells } => {
                    if wilds.during.covers(self.plan) && chance(&mut self.stream, wilds.chance) {
                        let ordinary = !cells_of_any(isa, screen.symbols, special);
                        screen.fill(self.throw_wilds(wilds, ordinary & cells & screen.in_play), wilds.symbol);
                    }
                }
                OnLanding::Swap(swap) => {
                    let is_sure = swap.chance.0 == swap.chance.1;
                    if swap.during.covers(self.plan) && (is_sure || chance(&mut self.stream, swap.chance)) {
                        swaps[usize::from(swap.is_mystery)] = Some(weighted(&mut self.stream, &swap.to));
                    }
                }
            }
        }
        swaps
    }

    /// Which of the cells `free` get a random wild.
    #[inline(always)]
    fn throw_wilds(&mut self, wilds: &RandomWilds, mut free: u64) -> u64 {
        let (mut cells, count) = ([0u8; SIDE * SIDE], free.count_ones() as usize);
        for cell in &mut cells[..count] {
            (*cell, free) = (free.trailing_zeros() as u8, free & (free - 1));
        }
        let mut chosen = 0;
        for taken in 0..usize::from(weighted(&mut self.stream, &wilds.count)).min(count) {
            cells.swap(taken, taken + below(&mut self.stream, (count - taken) as u64) as usize);
            chosen |= 1 << cells[taken];
        }
        self.metrics.random_wilds += 1;
        chosen
    }

    #[inline(always)]
    fn reveal<I: Isa>(&mut self, screen: &mut Screen<I>, swaps: Swaps) {
        for turn in &self.mix.on_reveal {
            match turn {
                OnReveal::Swap(swap) => {
                    if let Some(to) = swaps[usize::from(swap.is_mystery)] {
                        screen.swap(&swap.from, to);
                    }
                }
                OnReveal::Upgrade(upgrade) if self.plan.is_free => {
                    if screen.index == 0 {
                        self.memory.collected += u64::from(screen.cells_of(upgrade.symbol).count_ones());
                    }
                    let level =
                        ((self.memory.collected / upgrade.every) as usize).min(upgrade.ladder.len() - 1);
                    screen.swap(&upgrade.ladder[..level], upgrade.ladder[level]);
                }
                OnReveal::Upgrade(_) => {}
            }
        }
    }

    /// What counts symbols on a spin's first screen, before it is paid.
    #[inline(always)]
    fn collect_symbols<I: Isa>(&mut self, screen: &Screen<I>) {
        let mix = self.mix;
        if self.plan.is_free
            && let Some(growing @ GrowingMultiplier { symbol: Some(symbol), .. }) = &mix.growing
        {
            self.grow(growing, screen.cells_of(*symbol).count_ones());
        }
        for meter in &mix.meters {
            if let Some(symbol) = meter.symbol {
                self.collect(meter, screen.cells_of(symbol));
            }
        }
    }

    #[inline(always)]
    fn collect(&mut self, meter: &Meter, cells: u64) {
        if meter.during.covers(self.plan) {
            let (which, gained, size) =
                (usize::from(meter.is_trail), u64::from(cells.count_ones()), meter.size());
            let level = self.levels[which].min(size - 1) + gained;
            self.levels[which] = if level < size { level } else { level % size };
            self.memory.gained[which] += gained;
        }
    }

    /// Gives the cells that take part in a win.
    #[inline(always)]
    fn pay_screen<I: Isa>(&mut self, screen: &Screen<I>) -> u64 {
        let mix = self.mix;
        let mut verdict = mix.judge.judge(screen.isa, screen.symbols, screen.in_play);
        for scatter in &mix.scatters {
            let cells = screen.cells_of(scatter.symbol);
            if let Some(credits) = scatter.of(cells) {
                verdict.add(credits, cells);
            }
        }
        let multiplier = mix.cascades.as_ref().map_or(1, |cascades| cascades.multiplier(screen.index));
        self.pay(verdict.credits.saturating_mul(multiplier));
        verdict.cells
    }

    /// Gives the cells that a cascade would remove.
    #[inline(always)]
    fn paid<I: Isa>(&mut self, screen: &Screen<I>, winning: u64) -> u64 {
        let (mix, mut spent) = (self.mix, winning);
        if let Some(award) = &mix.free_spins {
            let cells = screen.cells_of(award.symbol);
            if let Some(spins) = award.of(cells)
                && mix.free.as_ref().is_some_and(|free| free.awards_in(self.plan))
            {
                self.memory.awarded += spins;
                spent |= cells;
            }
        }
        if let Some(growing) =
            mix.growing.as_ref().filter(|growing| self.plan.is_free && growing.on == GrowsOn::Win)
        {
            self.grow(growing, u32::from(winning != 0));
        }
        for meter in &mix.meters {
            if meter.symbol.is_none() {
                self.collect(meter, winning);
            }
        }
        if let Some(tower) = &mix.tower {
            let steps = match tower.symbol {
                Some(symbol) => {
                    select_unpredictable(screen.index == 0, screen.cells_of(symbol).count_ones(), 0)
                }
                None => u32::from(winning != 0),
            };
            self.memory.unlocked += u64::from(steps) * u64::from(tower.step);
        }
        spent
    }

    #[inline(always)]
    fn end_spin<I: Isa>(&mut self, first: &Screen<I>) {
        let mix = self.mix;
        for turn in &mix.on_spin_end {
            match turn {
                OnSpinEnd::Hold(hold) => {
                    let coins = first.cells_of(hold.symbol).count_ones();
                    if coins >= hold.trigger {
                        self.hold_and_spin(hold, coins);
                    }
                }
                OnSpinEnd::Meter(meter) => {
                    let which = usize::from(meter.is_trail);
                    let (gained, level) =
                        (std::mem::take(&mut self.memory.gained[which]), self.levels[which]);
                    let is_just_passed = |at: u64| level.wrapping_sub(at) < gained;
                    if gained > level || meter.steps.iter().any(|step| is_just_passed(step.at)) {
                        self.pass_steps(meter, gained);
                    }
                }
                OnSpinEnd::Bonus(bonus, start) => {
                    if first.cells_of(start.symbol).count_ones() >= start.count {
                        self.bonuses.push_back(*bonus);
                    }
                }
                OnSpinEnd::Respins(respins) => {
                    let cells = first.cells_of(respins.symbol);
                    let is_due = match self.plan.is_respin {
                        true => respins.again && cells.count_ones() > self.memory.copies,
                        false => cells.count_ones() >= respins.trigger,
                    };
                    if is_due {
                        self.metrics.respin_starts += u64::from(!self.plan.is_respin);
                        (self.memory.held, self.memory.copies) = (cells, cells.count_ones());
                        self.respun = (respins.symbol, respins.reel_set);
                    }
                }
                OnSpinEnd::Sticky(wild) if self.plan.is_free => self.memory.stuck |= first.cells_of(*wild),
                OnSpinEnd::Sticky(_) => {}
                OnSpinEnd::Walking(walking) => {
                    let cells = first.cells_of(walking.symbol);
                    self.memory.held =
                        mix.cells & if walking.to_right { cells << SIDE } else { cells >> SIDE };
                    self.respun = (walking.symbol, walking.reel_set);
                }
            }
            if self.is_capped() {
                return;
            }
        }
    }
}
