//! The field `features`.

use std::sync::Arc;

use oddsmith_gamefile::{Node, Reader, nearest, quoted};

use super::settings::Context;
use super::{Places, Settings};
use crate::features::SymbolSwap;
use crate::{Feature, FeatureSet};

const MAX_FEATURES: usize = 64;
/// What the built-in features are called elsewhere.
const OTHER_NAMES: [(&str, &str); 8] = [
    ("freeSpins", "freeGames"),
    ("tumble", "cascades"),
    ("avalanche", "cascades"),
    ("holdAndWin", "holdAndSpin"),
    ("link", "holdAndSpin"),
    ("megaways", "expandingReels"),
    ("progressiveMultiplier", "growingMultiplier"),
    ("plinko", "bonusBalls"),
];

/// The features that could be read. Each of the others has been reported.
pub(super) fn read(
    reader: &mut Reader,
    node: Option<&Node>,
    set: &FeatureSet,
    context: Context<'_>,
    places: &mut Places,
) -> Vec<Arc<dyn Feature>> {
    let entries =
        node.and_then(|node| reader.list(node, "\"features\"", 0..=MAX_FEATURES)).unwrap_or_default();
    let mut features: Vec<_> =
        entries.iter().filter_map(|entry| read_entry(reader, entry, set, context, places)).collect();
    // Whatever their order in the file, symbols are revealed, then swapped, and only then upgraded or counted.
    let early = [SymbolSwap::MYSTERY, SymbolSwap::ID];
    features.sort_by_key(|feature| early.iter().position(|&id| id == feature.id()).unwrap_or(early.len()));
    features
}

fn read_entry(
    reader: &mut Reader,
    entry: &Node,
    set: &FeatureSet,
    context: Context<'_>,
    places: &mut Places,
) -> Option<Arc<dyn Feature>> {
    let id_node = entry.get("id").unwrap_or(entry);
    let Some(id) = id_node.as_text() else {
        let fix = r#"write its name, as "freeGames", or an object with its "id" and settings"#;
        return reader.error(id_node.span, "this feature has no name", fix);
    };
    let Some(kind) = set.kinds.iter().find(|kind| kind.id == id) else {
        let known: Vec<&str> = set.kinds.iter().map(|kind| kind.id).collect();
        let by_other_name =
            || OTHER_NAMES.iter().find(|(other, _)| nearest(id, [*other]).is_some()).map(|&(_, ours)| ours);
        let renamed =
            OTHER_NAMES.iter().find(|(other, _)| other.eq_ignore_ascii_case(id)).map(|&(_, ours)| ours);
        let fix = match renamed.or_else(|| nearest(id, known.iter().copied())).or_else(by_other_name) {
            Some(near) => format!("did you mean {}?", quoted(near)),
            None => format!(
                "remove it, or write it in Rust and register it; the features here are {}",
                known.join(", ")
            ),
        };
        return reader.error(id_node.span, format!("the feature {} is not built in", quoted(id)), fix);
    };
    if places.features.insert(kind.id, id_node.span).is_some() {
        return reader.error(
            id_node.span,
            format!("the feature {} is listed twice", quoted(id)),
            "keep one entry",
        );
    }
    if entry.as_text().is_none() {
        reader.object(entry, "the feature", &[&["id"], kind.fields].concat())?;
    }
    let errors = reader.errors();
    let feature = (kind.read)(&mut Settings { reader, entry, context });
    // A fault elsewhere in the game, which has its own message, can leave a feature unreadable.
    let is_sound =
        context.cost.and(context.rows).and(context.jackpots).is_some() && !context.set_ids.is_empty();
    if feature.is_none() && reader.errors() == errors && is_sound {
        return reader.error(
            id_node.span,
            format!("the feature {} refuses its settings", quoted(id)),
            "see its documentation",
        );
    }
    feature
}
