//! Things that are drawn by weight.

use oddsmith_core::Dice;

/// The most draws that get a table.
const MAX_TABLE: u32 = 4096;

/// Some items, each with a weight above 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Weighted<T> {
    items: Vec<T>,
    /// Running totals of the weights.
    totals: Vec<u32>,
    /// The index of each draw's item, unless there are many draws.
    by_draw: Vec<u16>,
}

impl<T> Weighted<T> {
    /// Items of the weight 0 are dropped. `None` unless the weights add up to between 1 and `u32::MAX`.
    pub fn new(entries: impl IntoIterator<Item = (T, u32)>) -> Option<Self> {
        let (mut items, mut totals, mut total) = (Vec::new(), Vec::new(), 0u32);
        for (item, weight) in entries.into_iter().filter(|&(_, weight)| weight > 0) {
            total = total.checked_add(weight)?;
            items.push(item);
            totals.push(total);
        }
        let mut by_draw = Vec::new();
        if total <= MAX_TABLE {
            (0..).zip(&totals).for_each(|(index, &total)| by_draw.resize(total as usize, index));
        }
        (total > 0).then_some(Self { items, totals, by_draw })
    }

    /// One item that is always drawn.
    pub fn only(item: T) -> Self {
        Self { items: vec![item], totals: vec![1], by_draw: vec![0] }
    }

    /// The items that can be drawn.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Each item with its weight.
    pub fn iter(&self) -> impl Iterator<Item = (&T, u32)> {
        let before = [0].into_iter().chain(self.totals.iter().copied());
        self.items.iter().zip(self.totals.iter().zip(before).map(|(total, before)| total - before))
    }

    /// The sum of the weights.
    #[inline]
    pub fn total(&self) -> u32 {
        self.totals[self.totals.len() - 1]
    }

    /// The item that a draw below [`total`](Self::total) selects.
    #[inline]
    pub fn at(&self, draw: u32) -> &T {
        let searched = || self.totals.partition_point(|&total| total <= draw);
        &self.items[self.by_draw.get(draw as usize).map_or_else(searched, |&index| index.into())]
    }

    /// One item, in proportion to its weight.
    #[inline]
    pub fn draw(&self, dice: &mut Dice) -> &T {
        self.at(dice.below(self.total().into()) as u32)
    }
}
