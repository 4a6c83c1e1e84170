//! The field `aliases`: other names for symbols and reel sets, which are replaced before anything else is read.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_gamefile::{Data, Node, Reader, quoted};

use super::size::name_of;

const MAX_ALIASES: usize = 256;
/// The fields whose values, or whose keys if they are objects, are symbols.
const OF_SYMBOLS: &[&str] =
    &["strips", "counts", "bags", "stacks", "paytable", "symbol", "except", "match", "becomes", "ladder"];
/// The same, in a swap alone: a studio's feature may mean something else by them.
const OF_A_SWAP: &[&str] = &["from", "to"];
const OF_REEL_SETS: &[&str] = &["reelSet", "switch"];

type Names = BTreeMap<String, String>;

/// Gives every symbol and reel set its own name throughout `root`, and returns the symbols' aliases.
pub(super) fn resolve(reader: &mut Reader, root: &mut Node) -> Vec<(String, String)> {
    let Some(node) = root.get("aliases").cloned() else { return Vec::new() };
    let Some(aliases) = reader.object(&node, "\"aliases\"", &["symbols", "reelSets"]) else {
        return Vec::new();
    };
    let symbols: Vec<&str> =
        root.get("symbols").into_iter().flat_map(Node::children).filter_map(name_of).collect();
    let sets = root.get("reels").and_then(|reels| reels.get("sets")).into_iter().flat_map(Node::children);
    let sets: Vec<&str> = sets.filter_map(|set| set.get("setId")?.as_text()).chain(["base"]).collect();
    let symbols = read(reader, aliases.get("symbols"), "symbol", &symbols);
    let sets = read(reader, aliases.get("reelSets"), "reel set", &sets);
    rename_within(reader, root, &symbols, &sets);
    symbols.into_iter().collect()
}

fn read(reader: &mut Reader, node: Option<&Node>, what: &str, known: &[&str]) -> Names {
    let members = node.and_then(|node| reader.members(node, "a table of aliases")).unwrap_or_default();
    if let Some(extra) = members.get(MAX_ALIASES) {
        reader.error::<()>(
            extra.key_span,
            format!("there are more than {MAX_ALIASES} aliases"),
            "remove some",
        );
    }
    let read_one = |member: &oddsmith_gamefile::Member| {
        if known.contains(&member.key.as_str()) {
            let message = format!("{} is already the name of a {what}", quoted(&member.key));
            return reader.error(
                member.key_span,
                message,
                "write the alias first, and what it stands for second",
            );
        }
        match name_of(&member.value).or_else(|| reader.text(&member.value, "a name"))? {
            name if known.contains(&name) => Some((member.key.clone(), name.to_owned())),
            name => reader.unknown(member.value.span, what, name, known),
        }
    };
    members.iter().take(MAX_ALIASES).filter_map(read_one).collect()
}

fn rename_within(reader: &mut Reader, node: &mut Node, symbols: &Names, sets: &Names) {
    let is_swap = node.get("id").and_then(Node::as_text) == Some(crate::features::SymbolSwap::ID);
    match &mut node.data {
        Data::List(items) => items.iter_mut().for_each(|item| rename_within(reader, item, symbols, sets)),
        Data::Object(members) => {
            for member in members {
                match member.key.as_str() {
                    "aliases" | "intentions" => {}
                    key if OF_SYMBOLS.contains(&key) || is_swap && OF_A_SWAP.contains(&key) => {
                        rename(reader, &mut member.value, symbols);
                    }
                    key if OF_REEL_SETS.contains(&key) => rename(reader, &mut member.value, sets),
                    _ => rename_within(reader, &mut member.value, symbols, sets),
                }
            }
        }
        _ => {}
    }
}

fn rename(reader: &mut Reader, node: &mut Node, names: &Names) {
    if let Some(name) = name_of(node).and_then(|alias| names.get(alias)) {
        node.data = Data::Text(name.clone());
    }
    match &mut node.data {
        Data::List(items) => items.iter_mut().for_each(|item| rename(reader, item, names)),
        Data::Object(members) => {
            let mut seen = BTreeSet::new();
            members.retain_mut(|member| {
                if let Some(name) = names.get(&member.key) {
                    member.key.clone_from(name);
                }
                let is_first = seen.insert(member.key.clone());
                if !is_first {
                    let message = format!("{} is here twice, once under an alias", quoted(&member.key));
                    reader.error::<()>(member.key_span, message, "keep one entry");
                }
                is_first
            });
        }
        _ => {}
    }
}
