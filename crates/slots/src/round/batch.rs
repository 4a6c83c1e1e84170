//! Many simulated rounds in one [`Round`], which keeps its buffers and what it has learnt of the hooks.

use oddsmith_core::{Batch, Dice, Game, NoEvents, Refusal, Tally};

use super::Round;
use crate::{CellSet, Rules, Screen, ScreenJudge, Slot, SlotCarry};

impl Round<'_> {
    /// Gives what [`oddsmith_core::play_one_by_one`] does. `rules` are those of the batch's set-up.
    pub(crate) fn play_batch(
        slot: &Slot,
        rules: &Rules,
        judge: &dyn ScreenJudge,
        batch: &Batch,
        tally: &mut Tally,
    ) -> Result<(), Refusal> {
        let mut carry = batch.opening_carry(slot)?;
        let (mut dice, blank) = (Dice::simulated(batch.key.round(0)), Screen::new(&rules.rows));
        let mut round = Round::new(rules, &mut dice, None);
        (round.judge, round.empty.skippable) = (Some(judge), u64::MAX);
        for index in batch.rounds.clone() {
            *round.dice = Dice::simulated(batch.key.round(index));
            round.start_over(&carry, &blank);
            round.play_in_place()?;
            if round.outcome.pause.is_some() {
                // Choices are rare, so such a round is played again with its bot.
                round.outcome = batch.play_round(slot, index, carry.clone(), &mut NoEvents)?;
            }
            let outcome = &round.outcome;
            tally.record(index, slot.objective(outcome));
            for (sum, name) in tally.metrics.iter_mut().zip(&slot.metrics) {
                if let Some(&value) = outcome.memory.get(name) {
                    *sum += i128::from(value as i64);
                }
            }
            slot.carried.iter().for_each(|key| carry.0.set(key, outcome.recall(key)));
        }
        Ok(())
    }

    /// Forgets the last round, but for what each spin writes before it is read.
    #[inline]
    fn start_over(&mut self, carry: &SlotCarry, blank: &Screen) {
        self.outcome.start_over(carry);
        self.bonuses.clear();
        self.held.clear();
        (self.is_capped, self.spins, self.asking, self.locked_rows) = (false, 0, None, 0);
        (self.screen_index, self.screen_multiplier) = (0, 1);
        (self.winning, self.spent) = (CellSet::default(), CellSet::default());
        self.screen = *blank;
    }
}
