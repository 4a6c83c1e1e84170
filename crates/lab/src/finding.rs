//! What the lab has found.

use oddsmith_core::{Setup, Transcript};
use serde::Serialize;
use serde_json::Value;

use crate::Estimate;

/// What sort of thing was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum FindingKind {
    /// Doing nothing matches skilled play.
    Idle,
    /// So does playing at random.
    Random,
    /// So does one kind of action, again and again.
    Repeat,
    /// So does taking one option at every chance.
    OverpoweredOption,
    /// So does stopping early.
    StopEarly,
    /// So does a threshold on one observation.
    Threshold,
    /// An option is never worth taking.
    DeadOption,
    /// A table follows a formula.
    Shape,
    /// A table follows a formula but for one or two entries.
    BrokenShape,
    /// How a table's reward keeps up with its effort.
    RewardForEffort,
    /// What the way to a table's last entry pays in all.
    Total,
    /// An entry is never paid.
    Unpaid,
    /// An entry takes no effort, or next to none.
    Free,
    /// An entry gives far more for its effort than any other.
    Bargain,
    /// More earns less.
    Cliff,
    /// A draw depends on the ones before it.
    Clumping,
    /// A draw does not follow its weights.
    Bias,
}

impl FindingKind {
    /// Whether it is probably a mistake, as against a fact that is worth knowing.
    pub fn is_flaw(self) -> bool {
        !matches!(self, Self::Shape | Self::RewardForEffort | Self::Total)
    }
}

/// A run that shows a finding: give these to [`watch`](crate::watch).
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The player.
    pub bot: String,
    /// The simulation's seed.
    pub seed: String,
    /// The round, from 0.
    pub round: u64,
    /// The profile and mode.
    #[serde(flatten)]
    pub setup: Setup,
    /// The command that shows it, if the caller has filled that in.
    pub command: Option<String>,
    /// Its record: see [`Watched::transcript`](crate::Watched).
    pub transcript: Option<Transcript>,
}

/// How a player did against skilled play, on seeds that the search for it never saw.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Evidence {
    /// The player's name for `--bot`.
    pub bot: String,
    /// What it does, in words.
    pub policy: String,
    /// The profile and mode.
    #[serde(flatten)]
    pub setup: Setup,
    /// The runs that each played.
    pub rounds: u64,
    /// Its mean objective.
    pub mean: Estimate,
    /// The skilled player's name.
    pub skilled_bot: String,
    /// That player's mean objective.
    pub skilled: Estimate,
    /// The first less the second, with a paired interval.
    pub difference: Estimate,
    /// How far it gets from the weakest play, at 0, to skilled play, at 1. None where skill makes no difference.
    pub skill_share: Option<f64>,
}

/// One thing that the lab has found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Finding {
    /// What sort of thing it is.
    pub kind: FindingKind,
    /// See [`FindingKind::is_flaw`].
    pub is_flaw: bool,
    /// The policy, option, table, curve or draw that it concerns.
    pub subject: String,
    /// The finding in words.
    pub message: String,
    /// The numbers in the message, for programs.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub figures: Value,
    /// For an exploit, how it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    /// For an exploit, a typical run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<Replay>,
}

impl Finding {
    pub(crate) fn new(kind: FindingKind, subject: &str, message: String, figures: Value) -> Self {
        Self {
            kind,
            is_flaw: kind.is_flaw(),
            subject: subject.into(),
            message,
            figures,
            evidence: None,
            replay: None,
        }
    }
}
