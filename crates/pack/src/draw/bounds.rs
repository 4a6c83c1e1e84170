//! How large an SVG is once its entities and references are followed. A few lines can stand for gigabytes.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node, NodeId};

const MAX_DEPTH: usize = 200;
const MAX_ENTITY_BYTES: usize = 32 << 20;
const MAX_ELEMENTS: usize = 1_000_000;
/// Of elements and the references between them.
const MAX_CHAIN: usize = 1000;

/// What must hold before the text is parsed.
pub(super) fn check_text(text: &str) -> Result<(), String> {
    if depth(text) > MAX_DEPTH {
        return Err(format!("its elements nest over {MAX_DEPTH} deep. Ungroup them, or export a PNG."));
    }
    // Editors declare entities for short, plain texts such as namespaces and styles.
    let values = || {
        text.split("<!ENTITY").skip(1).filter_map(|rest| {
            let (quote, rest) = rest.split_at(rest.find(['"', '\''])?).1.split_at(1);
            Some(rest.split_once(quote).map_or("<", |(value, _)| value))
        })
    };
    let expanded = values().map(str::len).max().map_or(0, |longest| longest * text.matches('&').count());
    if expanded > MAX_ENTITY_BYTES || values().any(|value| value.replace("&#", "").contains(['&', '<'])) {
        return Err(
            "its entities hold markup, or stand for over 32 MB. Export it without entity references.".into(),
        );
    }
    Ok(())
}

/// The length of a tag, not counting a `>` in its attributes.
fn tag_length(tag: &str) -> usize {
    let mut quote = None;
    let end = tag.find(|c: char| {
        quote = match (quote, c) {
            (None, '"' | '\'') => Some(c),
            (Some(open), _) if open == c => None,
            _ => quote,
        };
        quote.is_none() && c == '>'
    });
    end.unwrap_or(tag.len())
}

/// The deepest nesting, found without recursion.
fn depth(mut text: &str) -> usize {
    let (mut open, mut deepest) = (0usize, 0);
    while let Some((_, tag)) = text.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", "")];
        if let Some((rest, end)) =
            skipped.iter().find_map(|(start, end)| Some((tag.strip_prefix(start)?, end)))
        {
            text = rest.split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let (tag, after) = tag.split_at(tag_length(tag));
        if tag.starts_with('/') {
            open = open.saturating_sub(1);
        } else if !tag.ends_with('/') {
            open += 1;
            deepest = deepest.max(open);
        }
        text = after;
    }
    deepest
}

/// Refuses a document whose uses, masks, patterns and filters multiply.
pub(super) fn check_references(document: &Document) -> Result<(), String> {
    let by_id = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    match (Expansion { by_id, sizes: HashMap::new() }).size(document.root_element(), 0) {
        Some(_) => Ok(()),
        None => Err(format!(
            "with each use, mask and pattern written out, it has over {MAX_ELEMENTS} elements. Simplify it, or export a PNG."
        )),
    }
}

struct Expansion<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    sizes: HashMap<NodeId, usize>,
}

impl<'a> Expansion<'a> {
    /// `None` past the limit.
    fn size(&mut self, element: Node<'a, 'a>, chain: usize) -> Option<usize> {
        if let Some(&size) = self.sizes.get(&element.id()) {
            return Some(size);
        }
        // The renderer cuts a loop, so an element counts for nothing inside itself.
        self.sizes.insert(element.id(), 0);
        let mut parts: Vec<Node> = element.children().filter(Node::is_element).collect();
        for attribute in element.attributes() {
            let is_link = attribute.name() == "href" || attribute.value().contains("url(");
            let ids = attribute.value().split('#').skip(1).filter(|_| is_link);
            parts.extend(ids.filter_map(|rest| self.by_id.get(rest.split([')', '"', '\'']).next()?.trim())));
        }
        let size = parts.into_iter().try_fold(1, |sum, part| {
            let more = (chain < MAX_CHAIN).then(|| self.size(part, chain + 1))??;
            Some(sum + more).filter(|&sum| sum <= MAX_ELEMENTS)
        })?;
        self.sizes.insert(element.id(), size);
        Some(size)
    }
}
