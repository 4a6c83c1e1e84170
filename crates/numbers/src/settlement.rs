//! What a closing bank is worth.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{TaxBase, Terms};

/// The branch of the settlement that a bank takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Verdict {
    /// Exactly 0.
    Perfect,
    /// Within the margin.
    Near,
    /// Paid out, less the cut and any tax.
    Withdrawn,
    /// Positive, and too small to withdraw.
    Confiscated,
    /// Negative beyond the margin.
    Debt,
}

/// A settled run. Of a withdrawn or confiscated bank, `house`, `tax` and `kept` add up to `bank`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Receipt {
    /// The closing bank.
    pub bank: i64,
    /// The branch taken.
    pub verdict: Verdict,
    /// The entropy earned.
    pub entropy: i64,
    /// The points that the house took.
    pub house: i64,
    /// The points taken as tax.
    pub tax: i64,
    /// The points that the player keeps.
    pub kept: i64,
}

/// What is left of `amount` after a share is taken, rounded down.
fn less(amount: i64, percent: u32) -> i64 {
    (i128::from(amount) * i128::from(100 - percent) / 100) as i64
}

impl Terms {
    /// Settles a closing bank.
    pub fn settle(&self, bank: i64) -> Receipt {
        let nothing = Receipt { bank, verdict: Verdict::Debt, entropy: 0, house: 0, tax: 0, kept: 0 };
        if bank == 0 {
            Receipt { verdict: Verdict::Perfect, entropy: self.perfect_entropy.into(), ..nothing }
        } else if bank.unsigned_abs() <= self.baseline_margin.into() {
            Receipt { verdict: Verdict::Near, entropy: self.near_entropy.into(), ..nothing }
        } else if bank >= self.min_withdrawal.into() {
            let after_cut = less(bank, self.house_cut_percent);
            let kept = self.after_tax(after_cut);
            Receipt {
                verdict: Verdict::Withdrawn,
                house: bank - after_cut,
                tax: after_cut - kept,
                kept,
                ..nothing
            }
        } else if bank > 0 {
            Receipt { verdict: Verdict::Confiscated, house: bank, ..nothing }
        } else {
            nothing
        }
    }

    fn after_tax(&self, amount: i64) -> i64 {
        let threshold = i64::from(self.tax_threshold);
        match self.tax_on {
            _ if amount <= threshold => amount,
            TaxBase::Whole => less(amount, self.tax_percent),
            TaxBase::Excess => threshold + less(amount - threshold, self.tax_percent),
        }
    }
}
