//! What is played between spins, away from the reels.

use oddsmith_slots::features::{BonusBalls, HoldAndSpin, Meter, Pick, Wheel};
use oddsmith_slots::limits::MAX_PRIZES;

use super::draws::{below, chance, weighted};
use super::mix::Bonus;
use super::round::Round;

impl<const N: usize> Round<'_, N> {
    /// Plays the bonuses that are due, and those that they start.
    #[inline(never)]
    pub fn play_bonuses(&mut self) {
        let mix = self.mix;
        while let Some(bonus) = self.bonuses.pop_front() {
            match bonus {
                _ if self.is_capped() => {}
                Bonus::Wheel => mix.wheel.iter().for_each(|wheel| self.spin_wheel(wheel)),
                Bonus::Balls => mix.balls.iter().for_each(|balls| self.drop_balls(balls)),
                Bonus::Pick => mix.pick.iter().for_each(|pick| self.play_pick(pick)),
            }
        }
    }

    fn spin_wheel(&mut self, wheel: &Wheel) {
        let segment = weighted(&mut self.stream, &wheel.stops);
        let credits = self.give(&wheel.segments[segment]);
        self.metrics.wheel.add(credits);
    }

    fn drop_balls(&mut self, balls: &BonusBalls) {
        let mut credits = 0;
        for _ in 0..balls.balls {
            let turns = below(&mut self.stream, 1 << (balls.pockets.len() - 1));
            credits += self.give(&balls.pockets[turns.count_ones() as usize]);
        }
        self.metrics.balls.add(credits);
    }

    fn play_pick(&mut self, pick: &Pick) {
        let (mut board, mut tiles) = ([0u8; MAX_PRIZES], 0);
        for (index, tile) in (0..).zip(&pick.tiles) {
            board[tiles..][..tile.count.into()].fill(index);
            tiles += usize::from(tile.count);
        }
        let (mut closed, mut stream) = (&mut board[..tiles], self.stream);
        for last in (1..tiles).rev() {
            closed.swap(last, below(&mut stream, last as u64 + 1) as usize);
        }
        self.stream = stream;
        let (opened, mut can_collect) = (&mut [0; MAX_PRIZES][..pick.tiles.len()], false);
        while !pick.is_over(opened) {
            // The answers are the closed positions in order, and then collecting.
            let by_default = || if can_collect && pick.collects(opened) { closed.len() } else { 0 };
            let answer =
                self.random_choice(closed.len() + usize::from(can_collect)).unwrap_or_else(by_default);
            let Some(&tile) = closed.get(answer) else { break };
            opened[usize::from(tile)] += 1;
            if answer > 0 {
                closed.copy_within(..answer, 1);
            }
            (closed, can_collect) = (&mut closed[1..], pick.collect);
        }
        let credits = pick.winnings(opened).map(|prize| self.give(prize)).sum();
        self.metrics.pick.add(credits);
    }

    /// Plays hold-and-spin from this many coins. Where they lie makes no difference to the draws.
    #[inline(never)]
    pub fn hold_and_spin(&mut self, hold: &HoldAndSpin, coins: u32) {
        let (mut stream, total) = (self.stream, hold.weights.iter().copied().map(u64::from).sum());
        let mint = |stream: &mut _| {
            let (ticket, mut passed) = (below(stream, total), 0);
            let is_passed = |&&weight: &&u32| {
                passed += u64::from(weight);
                passed <= ticket
            };
            hold.values[hold.weights.iter().filter(is_passed).count()]
        };
        let mut prize = (0..coins).fold(0u64, |sum, _| sum.saturating_add(mint(&mut stream)));
        let (mut empty, mut respins) = (self.mix.cells.count() - coins, hold.respins);
        while respins > 0 && empty > 0 {
            respins -= 1;
            let tries = empty;
            for _ in 0..tries {
                if chance(&mut stream, hold.land_chance) {
                    (prize, empty, respins) =
                        (prize.saturating_add(mint(&mut stream)), empty - 1, hold.respins);
                }
            }
        }
        self.stream = stream;
        let credits = self.pay(prize.saturating_add(if empty == 0 { hold.full_grid } else { 0 }));
        self.metrics.hold.add(credits);
    }

    /// Gives the prizes of the steps that a meter has passed in this spin.
    #[inline(never)]
    pub fn pass_steps(&mut self, meter: &Meter, gained: u64) {
        let (which, size) = (usize::from(meter.is_trail), meter.size());
        let before = (self.levels[which] + size - gained % size) % size;
        for prize in meter.prizes_between(before, gained) {
            let credits = self.give(prize);
            self.metrics.meters[which].add(credits);
        }
    }
}
