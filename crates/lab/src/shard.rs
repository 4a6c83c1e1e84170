//! Splits a simulation over machines, and joins the parts to exactly what one machine would have counted.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use oddsmith_core::{AnyGame, Digest, Refusal, RulesId};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::simulate::Counts;
use crate::{Monitor, Plan, Simulation, Simulator};

const FORMAT: u32 = 1;
const MAX_SHARDS: u64 = 100_000;

/// One of several parts of a simulation, written `I/N` with `I` from 1 to `N`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    /// The rounds of its block number `turn`. Blocks are dealt to the shards like cards.
    pub(crate) fn block(self, turn: u64, size: u64, rounds: u64) -> Option<Range<u64>> {
        let start = (turn * self.count + self.number - 1) * size;
        (start < rounds).then(|| start..rounds.min(start + size))
    }

    fn rounds(self, size: u64, rounds: u64) -> u64 {
        let (cycle, before) = (size * self.count, size * (self.number - 1));
        rounds / cycle * size + (rounds % cycle).saturating_sub(before).min(size)
    }

    /// How many shards there are.
    pub fn count(self) -> u64 {
        self.count
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts =
            text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        let shard = parts.map(|(number, count)| Self { number, count });
        let shard =
            shard.filter(|shard| shard.count <= MAX_SHARDS && (1..=shard.count).contains(&shard.number));
        shard.ok_or_else(|| format!("expected I/N with I from 1 to N and N up to {MAX_SHARDS}, such as 3/8"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

/// What one shard counted, with all that is needed to check and join it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ShardFile {
    shard_format: u32,
    /// Which part it is.
    pub shard: Shard,
    /// The rules that it was played on.
    pub rules: RulesId,
    /// Their game file.
    pub definition: String,
    /// The whole simulation.
    pub plan: Plan,
    /// The caller's own, such as how to present the result.
    pub context: Value,
    counts: Counts,
    checksum: Digest,
}

fn refused(message: String) -> Refusal {
    Refusal::new("bad_shards", message)
}

impl Simulator<'_> {
    /// Plays one shard. If it is stopped early, [`merge`] refuses the file.
    #[doc(hidden)]
    pub fn run_shard(&self, shard: Shard, context: Value) -> Result<ShardFile, Refusal> {
        let mut file = ShardFile {
            shard_format: FORMAT,
            rules: self.game.rules().clone(),
            definition: self.game.definition().into(),
            plan: self.plan.clone(),
            counts: self.count(shard)?,
            checksum: Digest::default(),
            shard,
            context,
        };
        file.checksum = file.digest();
        Ok(file)
    }
}

impl ShardFile {
    fn digest(&self) -> Digest {
        Digest::of(
            &serde_json::to_vec(&(self.shard, &self.rules, &self.plan, &self.counts)).unwrap_or_default(),
        )
    }

    /// Reads a file, and checks that it is whole. The error is the cause, and its fix.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Stamp {
            shard_format: u32,
        }
        let not_a_shard =
            |error| format!("this is not a whole shard ({error}); write one with `simulate --shard I/N`");
        let Stamp { shard_format } = serde_json::from_slice(bytes).map_err(not_a_shard)?;
        if shard_format != FORMAT {
            return Err(format!(
                "it has format {shard_format}, and this release reads format {FORMAT}; use a newer release"
            ));
        }
        let file: Self = serde_json::from_slice(bytes).map_err(not_a_shard)?;
        let is_possible = file
            .counts
            .tally
            .metrics
            .iter()
            .all(|sum| sum.unsigned_abs() <= u128::from(file.counts.tally.objective.count()) << 63);
        if file.checksum != file.digest() || !is_possible {
            return Err("its counts do not match its checksum; run this shard again".into());
        }
        Ok(file)
    }

    fn mismatch(&self, first: &Self) -> Option<&'static str> {
        let (own, other) = (&self.plan, &first.plan);
        let differences = [
            (self.rules != first.rules, "game file, --set or rules version"),
            (own.seed != other.seed, "seed"),
            (own.rounds != other.rounds, "number of rounds"),
            (own.bot != other.bot, "bot"),
            (own.setup != other.setup, "profile or mode"),
            (own.detail != other.detail, "level of detail"),
            (self.shard.count != first.shard.count, "number of shards"),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}

/// Joins all the shards of one simulation of `game`. Each comes with a name for messages, and they are read one
/// at a time.
pub fn merge<E: From<Refusal>>(
    game: &dyn AnyGame,
    first: (String, ShardFile),
    others: impl IntoIterator<Item = Result<(String, ShardFile), E>>,
) -> Result<Simulation, E> {
    let (first_name, reference) = first.clone();
    if game.rules() != &reference.rules {
        return Err(refused(format!("{first_name} was not played on the game file inside it")).into());
    }
    let (arena, player) = reference.plan.stage(game, Monitor::default())?;
    let mut total = Counts::new(&arena, reference.plan.detail || arena.batch(&player).is_none());
    let mut seen = BTreeMap::new();
    for part in [Ok(first)].into_iter().chain(others) {
        let (name, file) = part?;
        if let Some(what) = file.mismatch(&reference) {
            return Err(refused(format!(
                "{name} and {first_name} are from different simulations: they differ in their {what}"
            ))
            .into());
        }
        let (played, due) =
            (file.counts.tally.objective.count(), file.shard.rounds(arena.block_size(), file.plan.rounds));
        if played != due {
            return Err(refused(format!(
                "{name} holds {played} of the {due} rounds of shard {}",
                file.shard
            ))
            .into());
        }
        if let Some(earlier) = seen.insert(file.shard.number, name.clone()) {
            return Err(
                refused(format!("shard {} is given twice, as {earlier} and as {name}", file.shard)).into()
            );
        }
        total.merge(&file.counts);
    }
    let count = reference.shard.count;
    let missing: Vec<_> = (1..=count)
        .filter(|number| !seen.contains_key(number))
        .map(|number| format!("{number}/{count}"))
        .collect();
    if !missing.is_empty() {
        let more = if missing.len() > 20 { ", …" } else { "" };
        let listed = missing[..missing.len().min(20)].join(", ");
        return Err(
            refused(format!("{} of {count} shards are missing: {listed}{more}", missing.len())).into()
        );
    }
    Ok(total.into_simulation(&reference.plan)?)
}
