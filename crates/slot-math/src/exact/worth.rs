//! Ways to sum up prizes: by their means, by the chance of each total, and by that of each number of spins.

use std::collections::BTreeMap;

use oddsmith_slots::limits::MAX_JACKPOTS;

use crate::spin::GIVERS;

/// The most pairs of totals that one sum may combine.
const MAX_PRODUCTS: usize = 2_000_000;

/// What some prizes come to. The default is the empty mixture, to which parts are added.
pub trait Worth: Clone + Default {
    /// For certain, `credits` and `spins` from the giver with this index in [`GIVERS`], which starts `starts` times.
    fn certain(giver: usize, starts: u32, credits: u64, spins: u32) -> Self;
    /// Adds `part` to a mixture.
    fn mix_in(&mut self, chance: f64, part: &Self);
    /// The sum of two independent draws. `None` if that has too many totals.
    fn and(&self, other: &Self) -> Option<Self>;

    /// Notes that a certain prize is the jackpot tier with this index.
    fn note_jackpot(&mut self, _tier: usize) {}

    fn nothing() -> Self {
        Self::certain(0, 0, 0, 0)
    }
}

#[derive(Debug, Clone, Default)]
pub struct PrizeMeans {
    /// By giver.
    pub starts: [f64; GIVERS.len()],
    pub credits: [f64; GIVERS.len()],
    /// How many are won, by tier.
    pub jackpots: [f64; MAX_JACKPOTS],
    pub spins: f64,
    /// The chance of any spins.
    pub award_chance: f64,
}

impl Worth for PrizeMeans {
    fn certain(giver: usize, starts: u32, credits: u64, spins: u32) -> Self {
        let mut means = Self { spins: spins.into(), award_chance: spins.min(1).into(), ..Self::default() };
        (means.starts[giver], means.credits[giver]) = (starts.into(), credits as f64);
        means
    }

    fn mix_in(&mut self, chance: f64, part: &Self) {
        for giver in 0..GIVERS.len() {
            self.starts[giver] += chance * part.starts[giver];
            self.credits[giver] += chance * part.credits[giver];
        }
        self.jackpots.iter_mut().zip(part.jackpots).for_each(|(hits, more)| *hits += chance * more);
        self.spins += chance * part.spins;
        self.award_chance += chance * part.award_chance;
    }

    fn and(&self, other: &Self) -> Option<Self> {
        let mut sum = self.clone();
        sum.mix_in(1.0, other);
        sum.award_chance -= self.award_chance * other.award_chance;
        Some(sum)
    }

    fn note_jackpot(&mut self, tier: usize) {
        self.jackpots[tier] = 1.0;
    }
}

/// The chance of each `(credits, spins)`.
#[derive(Debug, Clone, Default)]
pub struct PrizeTotals(pub BTreeMap<(u64, u32), f64>);

impl Worth for PrizeTotals {
    fn certain(_giver: usize, _starts: u32, credits: u64, spins: u32) -> Self {
        Self(BTreeMap::from([((credits, spins), 1.0)]))
    }

    fn mix_in(&mut self, chance: f64, part: &Self) {
        part.0.iter().for_each(|(&total, of_total)| *self.0.entry(total).or_insert(0.0) += chance * of_total);
    }

    fn and(&self, other: &Self) -> Option<Self> {
        (self.0.len() * other.0.len() <= MAX_PRODUCTS).then_some(())?;
        let mut sum = BTreeMap::new();
        for (&(credits, spins), chance) in &self.0 {
            for (&(more_credits, more_spins), of_more) in &other.0 {
                let total = (credits.saturating_add(more_credits), spins.saturating_add(more_spins));
                *sum.entry(total).or_insert(0.0) += chance * of_more;
            }
        }
        Some(Self(sum))
    }
}

/// [`PrizeTotals`] that leave credits out, and so stay few.
#[derive(Debug, Clone, Default)]
pub struct PrizeSpins(pub PrizeTotals);

impl Worth for PrizeSpins {
    fn certain(giver: usize, starts: u32, _credits: u64, spins: u32) -> Self {
        Self(PrizeTotals::certain(giver, starts, 0, spins))
    }

    fn mix_in(&mut self, chance: f64, part: &Self) {
        self.0.mix_in(chance, &part.0);
    }

    fn and(&self, other: &Self) -> Option<Self> {
        self.0.and(&other.0).map(Self)
    }
}
