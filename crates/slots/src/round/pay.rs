//! Paying. Multipliers and the cap are applied here and nowhere else.

use super::Round;
use crate::features::FreeGames;
use crate::{CellSet, Outcome, PaidWin, Prize, SlotEvent, Win, WinKind};

impl Round<'_> {
    /// Adds `pay` to the round with every multiplier, up to the cap. Gives `(multiplier, credits added)`.
    #[inline]
    fn add(&mut self, pay: u64, own_multiplier: u64, is_of_screen: bool) -> (u64, u64) {
        let of_screen = if is_of_screen { self.screen_multiplier } else { 1 };
        let multiplier = own_multiplier.saturating_mul(of_screen).saturating_mul(self.plan.multiplier);
        let room = self.rules.max_win.unwrap_or(u64::MAX) - self.outcome.credits;
        let credits = pay.saturating_mul(multiplier).min(room);
        self.outcome.credits += credits;
        (multiplier, credits)
    }

    #[inline]
    fn heed_cap(&mut self) {
        let credits = self.outcome.credits;
        if Some(credits) == self.rules.max_win {
            self.is_capped = true;
            self.remember(Outcome::CAPPED, 1);
            self.emit(|_| SlotEvent::MaxWin { credits });
        }
    }

    /// Pays `wins` with the spin's multiplier, up to the cap. All but features' own prizes also take the screen's.
    pub fn pay(&mut self, wins: &[Win]) {
        self.pay_observed(wins, &mut |_, _, _| {});
    }

    pub(super) fn pay_observed(&mut self, wins: &[Win], observe: &mut dyn FnMut(&Win, u32, u64)) {
        let (before, mut paid) = (self.outcome.credits, Vec::new());
        for win in wins {
            let (multiplier, credits) = self.add(win.pay, win.multiplier, win.kind != WinKind::Feature);
            if credits > 0 {
                observe(win, self.screen_index, credits);
                if self.log.is_some() {
                    paid.push(self.describe(win, multiplier, credits));
                    self.cells_told += u64::from(win.cells.len());
                }
            }
        }
        let total = self.outcome.credits;
        if total > before {
            self.emit(|_| SlotEvent::Wins { wins: paid, credits: total - before, total });
            self.heed_cap();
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

    /// Gives a prize in the name of `feature`, unless the cap has been reached, and says what its credits came to.
    pub fn give(&mut self, feature: &'static str, prize: &Prize) -> u64 {
        if self.is_capped {
            return 0;
        }
        let before = self.outcome.credits;
        self.emit(|_| SlotEvent::PrizeWon { feature: feature.into(), prize: prize.clone() });
        self.pay(&[Win::of_feature(feature, CellSet::default(), prize.credits)]);
        if !self.is_capped {
            prize.spins.iter().for_each(|&spins| FreeGames::award(self, spins.into(), CellSet::default()));
            prize.bonus.iter().for_each(|bonus| self.start_bonus(bonus, CellSet::default()));
        }
        self.outcome.credits - before
    }

    /// Whether the round has reached its cap, and so is about to end.
    pub fn is_capped(&self) -> bool {
        self.is_capped
    }

    /// Sets the multiplier of the screens that follow in this spin.
    pub fn set_screen_multiplier(&mut self, multiplier: u64) {
        self.screen_multiplier = multiplier;
    }

    /// Sets the multiplier of everything that this spin has yet to pay.
    pub fn set_spin_multiplier(&mut self, multiplier: u64) {
        self.plan.multiplier = multiplier;
    }
}
