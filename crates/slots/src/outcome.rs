//! A round at rest, and what it hands on to the next.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{CellSet, Choice, Rules, SpinPlan};

/// Values by name. There are few, and most rounds have none.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Memory<T>(Vec<(Cow<'static, str>, T)>);

impl<T> Memory<T> {
    #[inline]
    fn position(&self, key: &str) -> Option<usize> {
        self.0.iter().position(|(name, _)| name == key)
    }

    #[inline]
    pub fn get(&self, key: &str) -> Option<&T> {
        self.position(key).map(|at| &self.0[at].1)
    }

    #[inline]
    pub fn set(&mut self, key: &'static str, value: T) {
        match self.position(key) {
            Some(at) => self.0[at].1 = value,
            None => self.0.push((Cow::Borrowed(key), value)),
        }
    }
}

/// Where a round that waits for the player goes on from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pause {
    /// The index of the feature that asks.
    pub feature: usize,
    pub plan: SpinPlan,
    pub spins: u32,
    pub bonuses: Vec<(usize, CellSet)>,
}

/// What a round has come to. It holds what is hidden from the player.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outcome {
    pub(crate) credits: u64,
    pub(crate) memory: Memory<u64>,
    pub(crate) cells: Memory<CellSet>,
    pub(crate) lists: Memory<Vec<u8>>,
    pub(crate) pause: Option<Box<Pause>>,
    pub(crate) variant: usize,
}

impl Outcome {
    /// The metric that is 1 for a round that reached the cap.
    pub const CAPPED: &'static str = "maxWin.hits";

    /// The round's win.
    pub fn credits(&self) -> u64 {
        self.credits
    }

    /// A number that a feature kept, or 0.
    #[inline]
    pub fn recall(&self, key: &str) -> u64 {
        self.memory.get(key).copied().unwrap_or(0)
    }

    /// Cells that a feature kept, or none.
    #[inline]
    pub fn recall_cells(&self, key: &str) -> CellSet {
        self.cells.get(key).copied().unwrap_or_default()
    }

    /// A list that a feature kept, or an empty one.
    pub fn recall_list(&self, key: &str) -> &[u8] {
        self.lists.get(key).map_or(&[], Vec::as_slice)
    }

    /// What the round waits for, if it is not over.
    pub fn choice(&self, rules: &Rules) -> Option<Choice> {
        rules.features.get(self.pause.as_ref()?.feature)?.choice(self)
    }
}

/// The numbers that outlive a round, such as a meter's level. As JSON it is an object, or `null` if there are none.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SlotCarry(pub(crate) Memory<u64>);

impl SlotCarry {
    /// Drops whatever the game does not carry, so that a stored carry cannot set any other memory.
    pub(crate) fn only(mut self, keys: &[&'static str]) -> Self {
        self.0.0.retain(|(name, _)| keys.contains(&name.as_ref()));
        self
    }

    /// The number kept under `key`, or 0.
    pub fn get(&self, key: &str) -> u64 {
        self.0.get(key).copied().unwrap_or(0)
    }
}

impl FromIterator<(&'static str, u64)> for SlotCarry {
    fn from_iter<I: IntoIterator<Item = (&'static str, u64)>>(numbers: I) -> Self {
        let mut memory = Memory::default();
        numbers.into_iter().for_each(|(key, value)| memory.set(key, value));
        Self(memory)
    }
}

impl Serialize for SlotCarry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.0.as_slice() {
            [] => serializer.serialize_none(),
            kept => serializer.collect_map(kept.iter().map(|(name, value)| (name, value))),
        }
    }
}

impl<'de> Deserialize<'de> for SlotCarry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let kept = Option::<BTreeMap<String, u64>>::deserialize(deserializer)?.unwrap_or_default();
        Ok(Self(Memory(kept.into_iter().map(|(name, value)| (name.into(), value)).collect())))
    }
}
