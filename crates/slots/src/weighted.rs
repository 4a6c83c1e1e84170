//! Things that are drawn by weight.

use oddsmith_core::{Dice, RangeGroup};

use crate::limits::MAX_REELS;

/// The highest product of ranges that the dice draw from one word.
const ONE_WORD: u64 = 1 << 56;

/// The next word of the dice that `group` can split without bias.
#[inline(always)]
pub(crate) fn accepted_word(dice: &mut Dice, group: RangeGroup) -> u64 {
    loop {
        let word = dice.word();
        if group.accepts(word) {
            return word;
        }
    }
}

/// Hands `take` each item with its index and a draw below its `range`: the draws of [`Dice::below_each`].
#[inline(always)]
pub(crate) fn draw_each<T>(
    dice: &mut Dice,
    items: &[T],
    range: impl Fn(&T) -> u32,
    mut take: impl FnMut(usize, &T, u32),
) {
    let product = items.iter().try_fold(1u64, |product, item| product.checked_mul(range(item).into()));
    // Nearly always, one word holds them all.
    if let Some(product @ 1..=ONE_WORD) = product.filter(|_| !items.is_empty()) {
        let mut word = accepted_word(dice, RangeGroup { len: items.len(), product });
        for (index, item) in items.iter().enumerate() {
            take(index, item, RangeGroup::split(&mut word, range(item).into()) as u32);
        }
    } else if !items.is_empty() {
        let draws = &mut [0; MAX_REELS][..items.len()];
        draws.iter_mut().zip(items).for_each(|(draw, item)| *draw = range(item));
        dice.below_each(draws);
        items.iter().zip(draws).enumerate().for_each(|(index, (item, &mut draw))| take(index, item, draw));
    }
}

/// Some items, each with a weight above 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Weighted<T> {
    items: Vec<T>,
    /// Running totals of the weights.
    totals: Vec<u32>,
    /// The index of each draw's item, unless there are many draws.
    by_draw: Vec<u8>,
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
        let index = |draw| totals.partition_point(|&total| total <= draw) as u8;
        let by_draw = (0..total).take_while(|_| total <= 256).map(index).collect();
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
