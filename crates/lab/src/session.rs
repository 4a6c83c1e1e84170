//! How long a bankroll lasts.

use oddsmith_core::{Dice, Histogram, SimulationKey};
use rayon::prelude::*;
use serde::Serialize;

use crate::{Distribution, Estimate, Simulation};

const SESSIONS: u64 = 4000;
const MAX_ROUNDS: u64 = 100_000;

/// Sessions that go on at one stake until the next round cannot be paid for.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Sessions {
    /// What the player starts with, in rounds' prices.
    pub bankroll: u64,
    /// How many sessions were played.
    pub sessions: u64,
    /// Their lengths, in rounds.
    pub length: Distribution,
    /// A session that reaches this many rounds is counted as ending there.
    pub max_rounds: u64,
    /// The share of sessions that do.
    pub outlasted: Estimate,
    /// The share in which the bankroll doubles at some point.
    pub doubled: Estimate,
}

/// Plays sessions of rounds drawn independently from those of `simulation`, each at a `price` in credits.
pub fn sessions(simulation: &Simulation, price: u64, bankroll: u64) -> Option<Sessions> {
    let mut rounds = 0;
    let running = |bucket: oddsmith_core::Bucket| {
        rounds += bucket.count;
        (rounds, bucket.sum / i128::from(bucket.count))
    };
    let wins: Vec<(u64, i128)> = simulation.tally.objective.buckets().map(running).collect();
    let key = SimulationKey::new(&simulation.plan.seed.for_round("sessions", 0));
    let (price, start) = (i128::from(price), i128::from(price).saturating_mul(bankroll.into()));
    let session = |index: u64| {
        let (mut dice, mut funds, mut length, mut has_doubled) =
            (Dice::simulated(key.round(index)), start, 0, false);
        while funds >= price && length < MAX_ROUNDS {
            let ticket = dice.below(rounds);
            funds = funds.saturating_add(wins[wins.partition_point(|&(up_to, _)| up_to <= ticket)].1 - price);
            (length, has_doubled) = (length + 1, has_doubled || funds / 2 >= start);
        }
        (length, has_doubled)
    };
    let played: Vec<(u64, bool)> = (0..SESSIONS).into_par_iter().map(session).collect();
    let mut lengths = Histogram::default();
    played.iter().for_each(|&(length, _)| lengths.record(length as i64));
    let share = |holds: fn(&&(u64, bool)) -> bool| {
        Estimate::proportion(played.iter().filter(holds).count() as u64, SESSIONS)
    };
    Some(Sessions {
        bankroll,
        sessions: SESSIONS,
        length: Distribution::of("session length", &lengths, 1.0)?,
        max_rounds: MAX_ROUNDS,
        outlasted: share(|session| session.0 == MAX_ROUNDS),
        doubled: share(|session| session.1),
    })
}
