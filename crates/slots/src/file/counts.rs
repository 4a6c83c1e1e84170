//! Lays out strips from a count of each symbol on each reel.
//!
//! A game file that gives counts depends on this layout, so it must never change.

use oddsmith_core::{Dice, Seed};
use oddsmith_gamefile::{Node, Reader};
use oddsmith_tables::Hints;

use crate::limits::{MAX_REELS, MAX_STOPS};

/// Reads `{ "A": [3, 4, 3], ... }` and gives a strip for each reel.
pub(super) fn lay_out(
    reader: &mut Reader,
    node: &Node,
    game: &Hints,
    scatters: &[String],
) -> Option<Vec<Vec<String>>> {
    let reels = game.reels.filter(|reels| (1..=MAX_REELS).contains(reels))?;
    let members = reader.members(node, "\"counts\"")?;
    let mut rows = reader.each(members, |reader, _, member| {
        let known: Vec<&str> = game.symbols.iter().map(String::as_str).collect();
        let id = known.iter().position(|&name| name == member.key);
        let id = id.or_else(|| reader.unknown(member.key_span, "symbol", &member.key, &known));
        let items = reader.list(&member.value, "a symbol's counts, with one a reel,", reels..=reels)?;
        let counts =
            reader.each(items, |reader, _, item| reader.whole(item, "a count", 0..=MAX_STOPS as u64));
        Some((id?, counts?))
    })?;
    rows.sort();
    let strips = (0..reels).map(|reel| {
        let mut counts: Vec<(&String, usize)> =
            rows.iter().map(|(id, counts)| (&game.symbols[*id], counts[reel] as usize)).collect();
        let length: usize = counts.iter().map(|(_, count)| count).sum();
        if !(1..=MAX_STOPS).contains(&length) {
            let message = format!("the counts of reel {} add up to {length}", reel + 1);
            return reader.error(node.span, message, format!("give a reel 1 to {MAX_STOPS} stops"));
        }
        counts.sort_by_key(|(name, count)| (!scatters.contains(name), *count));
        Some(spread(&counts, length, &mut Dice::new(&Seed::from(reel as u64))))
    });
    strips.collect()
}

/// Each symbol in turn takes evenly spaced stops among those still free, so the first are the farthest apart.
fn spread(counts: &[(&String, usize)], length: usize, dice: &mut Dice) -> Vec<String> {
    let mut strip = vec![String::new(); length];
    for &(name, count) in counts.iter().filter(|(_, count)| *count > 0) {
        let free: Vec<usize> = (0..length).filter(|&stop| strip[stop].is_empty()).collect();
        let offset = dice.below(free.len() as u64) as usize;
        for copy in 0..count {
            strip[free[(offset + copy * free.len() / count) % free.len()]].clone_from(name);
        }
    }
    strip
}
