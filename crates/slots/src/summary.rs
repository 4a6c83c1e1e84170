//! Sums up a round's events for a server's reply.

use oddsmith_core::{Money, Refusal, Wager};

use crate::features::{FreeGames, HoldAndSpin};
use crate::{FeatureSummary, SlotEvent, SlotSummary, WinSummary};

impl SlotSummary {
    pub(crate) fn of(events: &[SlotEvent], wager: &Wager, stake: Money) -> Result<Self, Refusal> {
        let mut summary = Self::default();
        let mut spin = 0;
        for event in events {
            match event {
                SlotEvent::Spin { index, stops, .. } => {
                    spin = *index;
                    if spin == 0 {
                        summary.stops.clone_from(stops);
                    }
                }
                SlotEvent::Wins { wins, credits, total } => {
                    // Amounts are steps of the running total, so that they add up to a payout that is rounded once.
                    let mut so_far = total - credits;
                    for win in wins {
                        let before = wager.worth(so_far, stake)?;
                        so_far += win.credits;
                        let amount = wager.worth(so_far, stake)?.micros() - before.micros();
                        summary.wins.push(WinSummary {
                            spin,
                            kind: win.kind,
                            line: win.line,
                            amount,
                            symbols: win.symbols.clone(),
                        });
                    }
                }
                SlotEvent::FreeGamesStarted { spins, multiplier } => {
                    summary.note(FreeGames::ID, Some(*spins), Some(*multiplier))
                }
                SlotEvent::HoldStarted { respins, .. } => summary.note(HoldAndSpin::ID, Some(*respins), None),
                SlotEvent::BonusStarted { feature, .. } => summary.note(feature, None, None),
                SlotEvent::Custom { feature, .. }
                | SlotEvent::Held { feature, .. }
                | SlotEvent::SymbolsChanged { feature, .. }
                | SlotEvent::PrizeWon { feature, .. }
                    if !summary.features.iter().any(|seen| &seen.id == feature) =>
                {
                    summary.note(feature, None, None);
                }
                _ => {}
            }
        }
        Ok(summary)
    }

    fn note(&mut self, id: &str, spins: Option<u32>, multiplier: Option<u64>) {
        self.features.push(FeatureSummary { id: id.into(), spins, multiplier });
    }
}
