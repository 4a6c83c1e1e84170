//! What the server and the lab may know of a game without playing it.

use std::collections::BTreeMap;

use crate::{Money, Refusal, Tick};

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
    /// How a server plays a game that has no wager.
    pub live: Live,
    /// What a player may set for a run, such as a hero, and the values of each. See [`Setup`](crate::Setup).
    pub options: BTreeMap<String, Vec<String>>,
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
            live: Live::default(),
            options: BTreeMap::new(),
        }
    }

    /// The lag window in force: see [`Live::lag_ticks`].
    pub fn lag_ticks(&self) -> Tick {
        match (self.ticks_per_second, self.live.lag_ticks) {
            (None, _) => 0,
            (Some(rate), 0) => rate.into(),
            (Some(_), stated) => stated,
        }
    }
}

/// How a server plays a game's runs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Live {
    /// An input is refused if it arrives more than this many ticks after the tick that it names. 0 is one second.
    /// It is played at the tick of its arrival: a game that judges by what the player saw puts a tick in its action.
    pub lag_ticks: Tick,
    /// How often time is advanced and the player told, from 5 to 60.
    pub updates_per_second: u32,
    /// Whether time runs on while the player is away. Otherwise leaving pauses the run.
    pub against_clock: bool,
    /// Whether the game never ends. Its carry must then be the whole game at any tick, since a server cuts it into
    /// segments wherever it likes, and starts each from the carry of the last.
    pub endless: bool,
}

impl Default for Live {
    fn default() -> Self {
        Self { lag_ticks: 0, updates_per_second: 20, against_clock: false, endless: false }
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
