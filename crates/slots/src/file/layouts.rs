//! Turns a reel set's `virtual` and `stacks` into the strips and weights that they stand for.

use oddsmith_gamefile::{Data, Node, Reader};
use serde_json::json;

use super::size::{MAX_NAME_LENGTH, name_of};
use crate::limits::{MAX_REELS, MAX_ROWS, MAX_STOPS};

const MAX_VIRTUAL_STOPS: usize = 100_000;

fn take(set: &mut Node, key: &str) -> Option<Node> {
    let node = set.get(key)?.clone();
    if let Data::Object(members) = &mut set.data {
        members.retain(|member| member.key != key);
    }
    Some(node)
}

pub(super) fn lay_out(reader: &mut Reader, set: &mut Node, symbols: &[String]) {
    let (map, stacks) = (take(set, "virtual"), take(set, "stacks"));
    if let Some(node) = map.as_ref().or(stacks.as_ref()).filter(|_| set.get("bags").is_some()) {
        let message = "a bag has no order, so \"bags\" cannot go with \"virtual\" or \"stacks\"";
        reader.error::<()>(node.span, message, "use strips for this set");
        return;
    }
    if let Some(map) = map {
        weigh(reader, set, &map);
    }
    if let Some(stacks) = stacks {
        stack(reader, set, &stacks, symbols);
    }
}

/// A stop's weight is the number of virtual stops that lead to it.
fn weigh(reader: &mut Reader, set: &mut Node, map: &Node) -> Option<()> {
    if set.get("weights").is_some() {
        return reader.error(map.span, "\"virtual\" cannot go with \"weights\"", "keep one or the other");
    }
    let lengths: Vec<usize> = set.get("strips")?.children().map(|strip| strip.children().count()).collect();
    let reels = reader.list(map, "\"virtual\", with one list a reel,", lengths.len()..=lengths.len())?;
    let weights = reader.each(reels, |reader, reel, list| {
        let (mut weights, what) =
            (vec![0; lengths[reel]], format!("a stop of reel {}, counted from 0,", reel + 1));
        let last = lengths[reel].checked_sub(1)? as u64;
        let stops = reader.list(list, "a virtual reel", 1..=MAX_VIRTUAL_STOPS)?;
        reader.each(stops, |reader, _, stop| {
            reader.whole(stop, &what, 0..=last).map(|at| weights[at as usize] += 1)
        })?;
        Some(weights)
    })?;
    set.set("weights", Node::from_json(&json!(weights), map.span));
    Some(())
}

/// Repeats each stop of a stacked symbol, with its weight.
fn stack(reader: &mut Reader, set: &mut Node, stacks: &Node, symbols: &[String]) -> Option<()> {
    let members = reader.members(stacks, "\"stacks\"")?;
    let heights = reader.each(members, |reader, _, member| {
        let known: Vec<&str> = symbols.iter().map(String::as_str).collect();
        if !known.contains(&member.key.as_str()) {
            return reader.unknown(member.key_span, "symbol", &member.key, &known);
        }
        let height = reader.whole(&member.value, "a stack's height", 1..=2 * MAX_ROWS as u64)?;
        Some((member.key.as_str(), height as usize))
    })?;
    let copies =
        |stop: &Node| heights.iter().find(|(name, _)| name_of(stop) == Some(name)).map_or(1, |found| found.1);
    let reels: Vec<Vec<usize>> = set
        .get("strips")?
        .children()
        .take(MAX_REELS)
        .map(|strip| strip.children().map(copies).collect())
        .collect();
    if let Some(reel) = reels.iter().position(|copies| copies.iter().sum::<usize>() > MAX_STOPS) {
        let message = format!("with its stacks, reel {} has more than {MAX_STOPS} stops", reel + 1);
        return reader.error(stacks.span, message, "lower the stacks, or shorten the strip");
    }
    for key in ["strips", "weights"] {
        for (list, copies) in set.get_mut(key).into_iter().flat_map(Node::children_mut).zip(&reels) {
            if let Data::List(items) = &mut list.data
                && items.len() == copies.len()
                && items
                    .iter()
                    .all(|item| name_of(item).is_some_and(|name| name.chars().count() <= MAX_NAME_LENGTH))
            {
                let stacked = items.drain(..).zip(copies).flat_map(|(item, &copies)| vec![item; copies]);
                *items = stacked.collect();
            }
        }
    }
    Some(())
}
