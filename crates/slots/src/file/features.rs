//! The field `features`.

use std::sync::Arc;

use oddsmith_gamefile::{Node, Reader, nearest, quoted};

use super::settings::Context;
use super::{Places, Settings};
use crate::{Feature, FeatureSet};

const MAX_FEATURES: usize = 64;
/// What the built-in features are called elsewhere.
const OTHER_NAMES: [(&str, &str); 4] = [
    ("freeSpins", "freeGames"),
    ("tumble", "cascades"),
    ("avalanche", "cascades"),
    ("holdAndWin", "holdAndSpin"),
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
    entries.iter().filter_map(|entry| read_entry(reader, entry, set, context, places)).collect()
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
        let fix = match nearest(id, known.iter().copied()).or_else(by_other_name) {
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
    if feature.is_none() && reader.errors() == errors && context.cost.is_some() && !context.set_ids.is_empty()
    {
        return reader.error(
            id_node.span,
            format!("the feature {} refuses its settings", quoted(id)),
            "see its documentation",
        );
    }
    feature
}
