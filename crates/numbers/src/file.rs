//! The numbers of a game file. Times are in ticks.

use oddsmith_arcade::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Every number of a game. The browser gets it as the game's sheet.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[ts(rename = "NumbersSheet")]
pub struct File {
    /// The clock.
    pub clock: Clock,
    /// How far from 0 the bank opens, on either side with equal chance.
    pub opening: Opening,
    /// What falls.
    pub tickets: Tickets,
    /// What the bank is worth at the end.
    pub settlement: Terms,
}

/// The clock of a run.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Clock {
    /// Every other time in the file is a number of these ticks.
    #[schemars(range(min = 1, max = 120))]
    pub ticks_per_second: u32,
    /// The length of a run.
    #[schemars(range(min = 1, max = 36_000))]
    pub run: u32,
    /// How long a click may take to reach the server. It is judged by what the player saw.
    #[schemars(range(min = 1, max = 1200))]
    pub lag: u32,
}

/// The distance of the opening bank from 0.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Opening {
    /// The least.
    #[schemars(range(min = 0, max = 9999))]
    pub min: u32,
    /// The most.
    #[schemars(range(min = 0, max = 9999))]
    pub max: u32,
}

/// The falling tickets.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Tickets {
    /// The least that one is worth, either way.
    #[schemars(range(min = 1, max = 99))]
    pub min: u32,
    /// The most that one is worth, either way.
    #[schemars(range(min = 1, max = 99))]
    pub max: u32,
    /// The time between two.
    #[schemars(range(min = 1, max = 1200))]
    pub every: u32,
    /// The time that one takes to land.
    #[schemars(range(min = 1, max = 1200))]
    pub fall: u32,
    /// Each lane has a key, and holds one ticket at a time.
    #[schemars(range(min = 1, max = 9))]
    pub lanes: u32,
    /// The share of unmarked tickets whose polarity flips.
    #[schemars(range(min = 0, max = 100))]
    pub flipping_percent: u32,
    /// The time between two flips.
    #[schemars(range(min = 1, max = 1200))]
    pub flip_every: u32,
    /// The share of tickets that are marked: they are charged on landing unless a click has charged them.
    #[schemars(range(min = 0, max = 100))]
    pub marked_percent: u32,
    /// No marked ticket lands in this last part of a run.
    #[schemars(range(min = 0, max = 36_000))]
    pub unmarked_last: u32,
}

/// The terms of the settlement, in the order in which they are tried.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Terms {
    /// Earned by a bank of 0.
    #[schemars(range(min = 0, max = 1000))]
    pub perfect_entropy: u32,
    /// A bank this close to 0, on either side, is near.
    #[schemars(range(min = 0, max = 9999))]
    pub baseline_margin: u32,
    /// Earned by a near bank.
    #[schemars(range(min = 0, max = 1000))]
    pub near_entropy: u32,
    /// The house keeps all of a positive bank below this.
    #[schemars(range(min = 1, max = 99_999))]
    pub min_withdrawal: u32,
    /// The house's share of a withdrawal.
    #[schemars(range(min = 0, max = 100))]
    pub house_cut_percent: u32,
    /// What is left after the cut is taxed if it is above this.
    #[schemars(range(min = 0, max = 99_999))]
    pub tax_threshold: u32,
    /// The tax rate.
    #[schemars(range(min = 0, max = 100))]
    pub tax_percent: u32,
    /// What the rate applies to.
    pub tax_on: TaxBase,
}

/// What is taxed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum TaxBase {
    /// The whole amount, so that a little more can keep less.
    Whole,
    /// Only the part above the threshold.
    Excess,
}

impl File {
    pub(crate) fn check(&self, faults: &mut Faults<'_>) {
        let Self { clock, opening, tickets, settlement } = self;
        for (path, min, max) in [("opening", opening.min, opening.max), ("tickets", tickets.min, tickets.max)]
        {
            if min > max {
                faults.error(
                    &format!("{path}.min"),
                    format!("min is {min}, above the max of {max}"),
                    "swap them",
                );
            }
        }
        let in_the_air = tickets.fall.div_ceil(tickets.every);
        if in_the_air > tickets.lanes {
            faults.error(
                "tickets.lanes",
                format!(
                    "{in_the_air} tickets fall at once, and each needs one of the {} lanes",
                    tickets.lanes
                ),
                "add lanes, raise \"every\" or lower \"fall\"",
            );
        }
        if tickets.marked_percent > 0 && tickets.fall + tickets.unmarked_last > clock.run {
            faults.warning(
                "tickets.unmarkedLast",
                "no ticket lands early enough to be marked",
                "lower it, or set \"markedPercent\" to 0",
            );
        }
        if tickets.flipping_percent > 0 && tickets.flip_every >= tickets.fall {
            faults.warning(
                "tickets.flipEvery",
                "tickets land before their first flip",
                "set it below \"fall\", or set \"flippingPercent\" to 0",
            );
        }
        if settlement.near_entropy > settlement.perfect_entropy {
            let cause = "a near bank earns more than a perfect one";
            faults.warning("settlement.nearEntropy", cause, "set it below \"perfectEntropy\"");
        }
    }

    /// No bank is farther from 0.
    pub(crate) fn largest_bank(&self) -> i64 {
        i64::from(self.opening.max + self.clock.run.div_ceil(self.tickets.every) * self.tickets.max)
    }
}
