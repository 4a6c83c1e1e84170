//! One spin and its screens, with the features' turns in the order of their hooks.

use std::hint::select_unpredictable;

use oddsmith_slots::features::{GrowingMultiplier, Meter, RandomWilds};
use oddsmith_slots::limits::MAX_SCREENS;
use oddsmith_slots::{GrowsOn, SymbolId};

use super::cells::Cells;
use super::draws::{below, chance, weighted};
use super::mix::{OnLanding, OnReveal, OnSpinEnd};
use super::round::Round;
use super::symbols::{Kinds, Symbols};
use crate::kernel::ByteIsa;

#[derive(Clone, Copy)]
struct Screen<I: ByteIsa, const N: usize> {
    /// Those in locked rows too.
    symbols: Symbols<I, N>,
    /// The cells that are neither locked nor past their reel's height.
    in_play: Cells<N>,
    /// Which of the spin's screens it is, from 0.
    index: u32,
}

impl<I: ByteIsa, const N: usize> Screen<I, N> {
    #[inline(always)]
    fn cells_of(&self, symbol: SymbolId) -> Cells<N> {
        self.symbols.cells_of(symbol) & self.in_play
    }
}

/// What this spin's swap, and its mystery symbols, turn into.
type Swaps = [Option<SymbolId>; 2];

impl<const N: usize> Round<'_, N> {
    /// Plays a spin of the round's plan. `None` if its cascades are endless.
    #[inline(always)]
    pub fn spin<I: ByteIsa>(&mut self, isa: I) -> Option<()> {
        let mix = self.mix;
        let set = match &mix.rules.reel_sets[self.plan.reel_set].switch {
            Some(switch) => weighted(&mut self.stream, switch),
            None => self.plan.reel_set,
        };
        let (reels, cells) = (&mix.reel_sets[set], self.begin_spin());
        let symbols = reels.land(isa, &mut self.stream, cells, &mut self.landing);
        let mut screen = Screen { symbols, in_play: cells & self.open_rows(), index: 0 };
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
            if mix.cascades.is_none() || spent.is_empty() {
                break;
            }
            reels.tumble(&mut self.stream, &mut screen.symbols, spent, &mut self.landing);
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
    fn begin_spin(&mut self) -> Cells<N> {
        let (mix, plan) = (self.mix, self.plan);
        if mix.tower.as_ref().is_some_and(|tower| !tower.keep && !plan.is_respin) {
            self.memory.unlocked = 0;
        }
        if let Some(growing) = mix.growing.as_ref().filter(|_| plan.is_free && !plan.is_respin) {
            self.plan.multiplier = plan.multiplier.saturating_add(self.memory.grown);
            self.grow(growing, u32::from(growing.on == GrowsOn::Spin && self.memory.free_spins > 1));
        }
        let Some(heights) = &mix.heights else { return mix.cells };
        let mut cells = Cells::NONE;
        heights.draw::<N>(&mut self.stream, |_, of_reel| cells |= *of_reel);
        cells
    }

    /// The cells of the rows that no tower locks.
    #[inline(always)]
    fn open_rows(&self) -> Cells<N> {
        let Some(tower) = &self.mix.tower else { return !Cells::NONE };
        Cells::of_rows(u64::MAX << u64::from(tower.locked).saturating_sub(self.memory.unlocked))
    }

    #[inline(always)]
    fn grow(&mut self, growing: &GrowingMultiplier, steps: u32) {
        let before = self.plan.multiplier;
        self.plan.multiplier =
            before.saturating_add(growing.step * u64::from(steps)).min(growing.max).max(before);
        self.memory.grown += self.plan.multiplier - before;
    }

    #[inline(always)]
    fn landed<I: ByteIsa>(&mut self, screen: &mut Screen<I, N>) -> Swaps {
        let (mix, mut swaps) = (self.mix, [None; 2]);
        if self.plan.is_respin {
            screen.symbols.fill(std::mem::take(&mut self.memory.held), self.respun.0);
        }
        if let Some(wild) = mix.sticky {
            screen.symbols.fill(self.memory.stuck, wild);
        }
        for turn in &mix.on_landing {
            match turn {
                OnLanding::RandomWilds { wilds, special, cells } => {
                    if wilds.during.covers(self.plan) && chance(&mut self.stream, wilds.chance) {
                        let ordinary = !screen.symbols.cells_of_any(*special);
                        let thrown = self.throw_wilds(wilds, ordinary & *cells & screen.in_play);
                        screen.symbols.fill(thrown, wilds.symbol);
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
    fn throw_wilds(&mut self, wilds: &RandomWilds, free: Cells<N>) -> Cells<N> {
        let (mut cells, mut count, mut chosen) = ([[0u8; 64]; N], 0, Cells::NONE);
        let cells = cells.as_flattened_mut();
        for (first, mut word) in (0..).step_by(64).zip(free.0) {
            while word != 0 {
                (cells[count], count, word) =
                    ((first + word.trailing_zeros()) as u8, count + 1, word & (word - 1));
            }
        }
        for taken in 0..usize::from(weighted(&mut self.stream, &wilds.count)).min(count) {
            cells.swap(taken, taken + below(&mut self.stream, (count - taken) as u64) as usize);
            chosen |= Cells::at(cells[taken].into(), 1);
        }
        self.metrics.random_wilds += 1;
        chosen
    }

    #[inline(always)]
    fn reveal<I: ByteIsa>(&mut self, screen: &mut Screen<I, N>, swaps: Swaps) {
        for turn in &self.mix.on_reveal {
            match turn {
                OnReveal::Swap { is_mystery, from } => {
                    if let Some(to) = swaps[usize::from(*is_mystery)] {
                        screen.symbols.swap(*from, to);
                    }
                }
                OnReveal::Upgrade(upgrade) if self.plan.is_free => {
                    if screen.index == 0 {
                        self.memory.collected += u64::from(screen.cells_of(upgrade.symbol).count());
                    }
                    let level =
                        ((self.memory.collected / upgrade.every) as usize).min(upgrade.ladder.len() - 1);
                    screen.symbols.swap(Kinds::of(&upgrade.ladder[..level]), upgrade.ladder[level]);
                }
                OnReveal::Upgrade(_) => {}
            }
        }
    }

    /// What counts symbols on a spin's first screen, before it is paid.
    #[inline(always)]
    fn collect_symbols<I: ByteIsa>(&mut self, screen: &Screen<I, N>) {
        let mix = self.mix;
        if self.plan.is_free
            && let Some(growing @ GrowingMultiplier { symbol: Some(symbol), .. }) = &mix.growing
        {
            self.grow(growing, screen.cells_of(*symbol).count());
        }
        for (meter, size) in &mix.meters {
            if let Some(symbol) = meter.symbol {
                self.collect(meter, *size, screen.cells_of(symbol));
            }
        }
    }

    #[inline(always)]
    fn collect(&mut self, meter: &Meter, size: u64, cells: Cells<N>) {
        if meter.during.covers(self.plan) {
            let (which, gained) = (usize::from(meter.is_trail), u64::from(cells.count()));
            let level = self.levels[which].min(size - 1) + gained;
            self.levels[which] = if level < size { level } else { level % size };
            self.memory.gained[which] += gained;
        }
    }

    /// Gives the cells that take part in a win.
    #[inline(always)]
    fn pay_screen<I: ByteIsa>(&mut self, screen: &Screen<I, N>) -> Cells<N> {
        let mix = self.mix;
        let mut verdict = mix.judge.judge(&screen.symbols, screen.in_play, &mut self.padded);
        for scatter in &mix.scatters {
            let cells = screen.cells_of(scatter.symbol);
            if let Some(credits) = scatter.of(cells.count()) {
                verdict.add(credits, cells);
            }
        }
        let multiplier = mix.cascades.as_ref().map_or(1, |cascades| cascades.multiplier(screen.index));
        self.pay(verdict.credits.saturating_mul(multiplier));
        verdict.cells
    }

    /// Gives the cells that a cascade would remove.
    #[inline(always)]
    fn paid<I: ByteIsa>(&mut self, screen: &Screen<I, N>, winning: Cells<N>) -> Cells<N> {
        let (mix, mut spent) = (self.mix, winning);
        if let Some(award) = &mix.free_spins {
            let cells = screen.cells_of(award.symbol);
            if let Some(spins) = award.of(cells.count())
                && mix.free.as_ref().is_some_and(|free| free.awards_in(self.plan))
            {
                self.memory.awarded += spins;
                spent |= cells;
            }
        }
        if let Some(growing) =
            mix.growing.as_ref().filter(|growing| self.plan.is_free && growing.on == GrowsOn::Win)
        {
            self.grow(growing, u32::from(!winning.is_empty()));
        }
        for (meter, size) in &mix.meters {
            if meter.symbol.is_none() {
                self.collect(meter, *size, winning);
            }
        }
        if let Some(tower) = &mix.tower {
            let steps = match tower.symbol {
                Some(symbol) => select_unpredictable(screen.index == 0, screen.cells_of(symbol).count(), 0),
                None => u32::from(!winning.is_empty()),
            };
            self.memory.unlocked += u64::from(steps) * u64::from(tower.step);
        }
        spent
    }

    #[inline(always)]
    fn end_spin<I: ByteIsa>(&mut self, first: &Screen<I, N>) {
        let mix = self.mix;
        for turn in &mix.on_spin_end {
            match turn {
                OnSpinEnd::Hold(hold) => {
                    let coins = first.cells_of(hold.symbol).count();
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
                    if first.cells_of(start.symbol).count() >= start.count {
                        self.bonuses.push_back(*bonus);
                    }
                }
                OnSpinEnd::Respins(respins) => {
                    let cells = first.cells_of(respins.symbol);
                    let is_due = match self.plan.is_respin {
                        true => respins.again && cells.count() > self.memory.copies,
                        false => cells.count() >= respins.trigger,
                    };
                    if is_due {
                        self.metrics.respin_starts += u64::from(!self.plan.is_respin);
                        (self.memory.held, self.memory.copies) = (cells, cells.count());
                        self.respun = (respins.symbol, respins.reel_set);
                    }
                }
                OnSpinEnd::Sticky(wild) if self.plan.is_free => self.memory.stuck |= first.cells_of(*wild),
                OnSpinEnd::Sticky(_) => {}
                OnSpinEnd::Walking(walking) => {
                    let cells = first.cells_of(walking.symbol);
                    self.memory.held =
                        mix.cells & if walking.to_right { cells.moved_right() } else { cells.moved_left() };
                    self.respun = (walking.symbol, walking.reel_set);
                }
            }
            if self.is_capped() {
                return;
            }
        }
    }
}
