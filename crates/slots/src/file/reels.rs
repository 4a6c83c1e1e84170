//! The fields `grid` and `reels`.

use oddsmith_gamefile::{Data, Node, Object, Reader, quoted};

use super::values::weighted;
use super::{Places, SymbolNames};
use crate::limits::{MAX_REELS, MAX_ROWS, MAX_SETS, MAX_STOPS};
use crate::{ReelSet, Strip, SymbolId};

const BASE: &str = "base";
const SET_FIELDS: &[&str] = &["setId", "strips", "weights", "counts", "bags", "virtual", "stacks", "switch"];

pub(super) fn read_grid(reader: &mut Reader, node: &Node) -> Option<Vec<u8>> {
    let grid = reader.object(node, "the grid", &["reels", "rows"])?;
    let reels = reader
        .required(grid, "reels", "5")
        .and_then(|node| reader.whole(node, "\"reels\"", 1..=MAX_REELS as u64));
    let rows = reader.required(grid, "rows", "[3, 3, 3, 3, 3]")?;
    let reels = reels? as usize;
    let height = |reader: &mut Reader, node| {
        reader.whole(node, "a reel's height", 1..=MAX_ROWS as u64).map(|rows| rows as u8)
    };
    if let Data::Number(_) = rows.data {
        return Some(vec![height(reader, rows)?; reels]);
    }
    let items = reader.list(rows, "\"rows\", with one height a reel,", reels..=reels)?;
    reader.each(items, |reader, _, item| height(reader, item))
}

/// The sets' ids, which are known even if a strip is faulty, and the sets. `base` comes first in both.
pub(super) fn read_sets(
    reader: &mut Reader,
    node: &Node,
    names: &SymbolNames,
    rows: Option<&[u8]>,
    places: &mut Places,
) -> (Vec<String>, Option<Vec<ReelSet>>) {
    let nodes = match node.get("sets") {
        Some(sets) => reader
            .object(node, "\"reels\"", &["sets"])
            .and_then(|_| reader.list(sets, "\"sets\"", 1..=MAX_SETS)),
        None => Some(std::slice::from_ref(node)),
    };
    let Some(nodes) = nodes else { return (Vec::new(), None) };
    let mut found: Vec<(String, Object<'_>)> = Vec::new();
    for node in nodes {
        let Some(set) = reader.object(node, "the reel set", SET_FIELDS) else { continue };
        let id = set.get("setId").map_or(Some(BASE), |id| reader.text(id, "\"setId\""));
        match id {
            Some(id) if found.iter().any(|(other, _)| other == id) => {
                reader.error::<()>(
                    set.span(),
                    format!("two reel sets are named {}", quoted(id)),
                    "give each its own \"setId\"",
                );
            }
            Some(id) => found.push((id.to_owned(), set)),
            None => {}
        }
    }
    let mut complete = found.len() == nodes.len();
    found.sort_by_key(|(id, _)| id != BASE);
    if let Some((_, first)) = found.first().filter(|(id, _)| complete && id != BASE) {
        let place = first.get("setId").map_or(first.span(), |id| id.span);
        reader.error::<()>(
            place,
            "no reel set is named \"base\", so a round has none to start on",
            "name one \"base\"",
        );
        complete = false;
    }
    places.reel_sets =
        found.iter().map(|(_, set)| set.get("setId").map_or(set.span(), |id| id.span)).collect();
    let ids: Vec<&str> = found.iter().map(|(id, _)| id.as_str()).collect();
    let sets = reader.each(&found, |reader, _, (id, set)| {
        let switch = set.get("switch").map_or(Some(None), |node| {
            let switch = weighted(reader, node, "\"switch\"", |reader, member| {
                let index = ids.iter().position(|&id| id == member.key);
                index.or_else(|| reader.unknown(member.key_span, "reel set", &member.key, &ids))
            });
            switch.map(Some)
        });
        let strips = match set.get("bags") {
            Some(bags) => read_bags(reader, *set, bags, names, rows?.len()),
            None => read_strips(reader, *set, names, rows),
        };
        Some(ReelSet { id: id.clone(), strips: strips?, is_bag: set.get("bags").is_some(), switch: switch? })
    });
    (found.into_iter().map(|(id, _)| id).collect(), sets.filter(|_| complete))
}

/// A bag is kept as a strip with each symbol as often as its weight.
fn read_bags(
    reader: &mut Reader,
    set: Object<'_>,
    node: &Node,
    names: &SymbolNames,
    reels: usize,
) -> Option<Vec<Strip>> {
    if set.get("strips").or(set.get("weights")).is_some() {
        let message = "\"bags\" cannot go with \"strips\", \"counts\" or \"weights\"";
        return reader.error(node.span, message, "keep one or the other");
    }
    let read_bag = |reader: &mut Reader, bag: &Node| {
        let weights = weighted(reader, bag, "a bag", |reader, member| {
            names.id_of(reader, member.key_span, &member.key)
        })?;
        if weights.total() as usize > MAX_STOPS {
            let message = format!("the weights of a bag must add up to at most {MAX_STOPS}");
            return reader.error(bag.span, message, "scale them down");
        }
        let mut symbols: Vec<SymbolId> =
            weights.iter().flat_map(|(&id, weight)| vec![id; weight as usize]).collect();
        symbols.sort_unstable();
        Some(Strip::new(symbols))
    };
    if !matches!(node.data, Data::List(_)) {
        return Some(vec![read_bag(reader, node)?; reels]);
    }
    let bags = reader.list(node, "\"bags\", with one bag a reel,", reels..=reels)?;
    reader.each(bags, |reader, _, bag| read_bag(reader, bag))
}

fn read_strips(
    reader: &mut Reader,
    set: Object<'_>,
    names: &SymbolNames,
    rows: Option<&[u8]>,
) -> Option<Vec<Strip>> {
    let reels = rows.map_or(1..=MAX_REELS, |rows| rows.len()..=rows.len());
    let node = reader.required(set, "strips", r#"[["A", "K"], …], with one list a reel"#)?;
    let items = reader.list(node, "\"strips\", with one strip a reel,", reels)?;
    let strips = reader.each(items, |reader, reel, item| {
        let stops = reader.list(item, &format!("the strip of reel {}", reel + 1), 1..=MAX_STOPS)?;
        reader.each(stops, |reader, _, stop| names.id(reader, stop))
    })?;
    let Some(weights) = set.get("weights") else { return Some(strips.into_iter().map(Strip::new).collect()) };
    let items = reader.list(weights, "\"weights\", with one list a reel,", strips.len()..=strips.len())?;
    reader.each(items, |reader, reel, item| read_weighted(reader, reel, item, &strips[reel]))
}

fn read_weighted(reader: &mut Reader, reel: usize, node: &Node, symbols: &[SymbolId]) -> Option<Strip> {
    let what = format!("the list of weights of reel {}, with one a stop,", reel + 1);
    let items = reader.list(node, &what, symbols.len()..=symbols.len())?;
    let weights = reader
        .each(items, |reader, _, item| Some(reader.whole(item, "a weight", 0..=u32::MAX.into())? as u32))?;
    Strip::weighted(symbols.to_vec(), &weights).or_else(|| {
        let message = format!("the weights of reel {} must add up to between 1 and {}", reel + 1, u32::MAX);
        reader.error(node.span, message, "give a stop a weight, or scale the weights down")
    })
}
