//! What the server and the lab may know of a game without playing it.

use std::collections::BTreeMap;

use crate::{Money, Refusal};

/// A game's identity and the terms it is played on.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameInfo {
    /// Names the game in routes and stores.
    pub id: String,
    /// The family of rules, such as `slot`. It picks the browser's scene.
    pub kind: String,
    /// The name that players see.
    pub title: String,
    /// Goes up whenever the same file, seed and inputs would give other events.
    pub rules_version: u32,
    /// Goes up whenever the serialised state changes shape.
    pub state_version: u32,
    /// Set for a game that runs against a clock.
    pub ticks_per_second: Option<u32>,
    /// Set for a game played for a stake. Its objective is then the win, in credits.
    pub wager: Option<Wager>,
    /// The RTP profiles besides the default one.
    pub profiles: Vec<String>,
    /// The names of the values that [`Game::measure`](crate::Game::measure) reports, in order.
    pub metrics: Vec<String>,
}

impl GameInfo {
    /// A turn-based game with no stake, at version 1. Set the other fields afterwards.
    pub fn new(kind: &str, id: &str) -> Self {
        Self {
            id: id.into(),
            kind: kind.into(),
            title: id.into(),
            rules_version: 1,
            state_version: 1,
            ticks_per_second: None,
            wager: None,
            profiles: Vec::new(),
            metrics: Vec::new(),
        }
    }
}

/// A way to play a round at another price, such as an ante bet or a bonus buy.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct BetMode {
    /// Its name in a request.
    pub id: String,
    /// What a round costs in this mode, in credits.
    pub cost: u64,
    /// Whether it buys a feature outright, which some jurisdictions forbid.
    pub buys_feature: bool,
}

impl BetMode {
    /// A mode with these terms.
    pub fn new(id: &str, cost: u64, buys_feature: bool) -> Self {
        Self { id: id.into(), cost, buys_feature }
    }
}

/// How a game's credits turn into money: a stake buys `cost` credits.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wager {
    /// What an ordinary round costs, in credits.
    pub cost: u64,
    /// The modes besides the ordinary one.
    pub modes: Vec<BetMode>,
    /// The game's own ladders, by currency code.
    pub stakes: BTreeMap<String, Vec<Money>>,
}

impl Wager {
    /// Ordinary rounds of `cost` credits, on the default ladder.
    pub fn new(cost: u64) -> Self {
        Self { cost, modes: Vec::new(), stakes: BTreeMap::new() }
    }

    /// The stakes on offer, ascending. Unless the game has its own ladder for the currency, each makes a credit
    /// a whole number of `smallest_unit`, so that no win is rounded.
    pub fn ladder(&self, currency: &str, smallest_unit: Money) -> Vec<Money> {
        const RUNGS: usize = 9;
        const LOWEST_STAKE_IN_UNITS: u64 = 10;
        if let Some(own) = self.stakes.get(currency) {
            return own.clone();
        }
        (0..6)
            .flat_map(|power| [1, 2, 5].map(|step| step * 10u64.pow(power)))
            .map(|credit| credit.saturating_mul(self.cost))
            .filter(|&units| units >= LOWEST_STAKE_IN_UNITS)
            .filter_map(|units| smallest_unit.checked_mul(units).ok())
            .take(RUNGS)
            .collect()
    }

    /// What `credits` are worth at `stake`, rounded down once.
    pub fn worth(&self, credits: u64, stake: Money) -> Result<Money, Refusal> {
        stake.scaled(credits, self.cost).map_err(|error| Refusal::limit(error.to_string()))
    }

    /// What the player is charged for a round at `stake` in `mode`.
    pub fn price(&self, mode: Option<&str>, stake: Money) -> Result<Money, Refusal> {
        let Some(id) = mode else { return Ok(stake) };
        let mode =
            self.modes.iter().find(|mode| mode.id == id).ok_or_else(|| Refusal::unknown("bet mode", id))?;
        self.worth(mode.cost, stake)
    }
}
