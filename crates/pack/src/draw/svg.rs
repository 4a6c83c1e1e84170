//! SVG text: reading it safely, colour tokens, and elements shared between files.

use std::collections::BTreeSet;
use std::ops::Range;

use resvg::usvg::roxmltree::{Document, Error, Node, ParsingOptions};

use super::{Easel, bounds};
use crate::Problem;

const MAX_NODES: u32 = 200_000;

pub(crate) fn escape(text: &str) -> String {
    let text: String =
        text.chars().filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}')).collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub(super) fn document(width: u32, height: u32, body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{body}</svg>"#)
}

pub(super) fn parse(text: &str) -> Result<Document<'_>, String> {
    bounds::check_text(text)?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        Error::NodesLimitReached => format!("it has over {MAX_NODES} nodes. Simplify it, or export a PNG."),
        _ => format!("it is not a PNG, JPEG or WebP, nor a valid SVG: {error}. Export it again."),
    })?;
    if document.root_element().tag_name().name() != "svg" {
        return Err("its outer element is not <svg>. Export it again.".into());
    }
    Ok(document)
}

/// Replaces ranges that do not overlap.
pub(super) fn rewrite(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut result, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        if let Some(kept) = text.get(done..range.start) {
            result += kept;
            result += &replacement;
            done = range.end;
        }
    }
    result + text.get(done..).unwrap_or_default()
}

/// The file's text, with the files that `<use href="FILE#ID">` names put inside it and the colour tokens filled in.
pub(super) fn assemble(easel: &Easel, path: &str) -> Result<String, Problem> {
    let folder = easel.folder;
    let text = folder.text(path)?;
    let document = parse(&text).map_err(|message| folder.problem(path, message))?;
    let (mut edits, mut shared) = (Vec::new(), BTreeSet::new());
    let uses = document.descendants().filter(|node| node.tag_name().name() == "use");
    for href in uses.flat_map(|node| node.attributes()).filter(|attribute| attribute.name() == "href") {
        if let Some((file, id)) = href.value().split_once('#').filter(|(file, _)| !file.is_empty()) {
            let file = folder
                .resolve(path, &percent_decode(file))
                .map_err(|message| folder.problem(path, message))?;
            shared.insert(file);
            edits.push((href.range_value(), format!("#{}", escape(id))));
        }
    }
    let end = document.root_element().last_child().map_or(0, |child| child.range().end);
    for file in shared {
        let text = folder.text(&file)?;
        let document = parse(&text).map_err(|message| folder.problem(&file, message))?;
        let root: Node = document.root_element();
        edits.push((end..end, format!("<defs>{}</defs>", text.get(root.range()).unwrap_or_default())));
    }
    let text = rewrite(&text, edits);
    Ok(easel.colors.iter().fold(text, |text, (name, color)| text.replace(&format!("var(--{name})"), color)))
}

/// Editors write a space in a link as `%20`.
pub(super) fn percent_decode(href: &str) -> String {
    let mut parts = href.split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        match part.split_at_checked(2).and_then(|(code, rest)| Some((hex::decode(code).ok()?, rest))) {
            Some((byte, rest)) => bytes.extend(byte.into_iter().chain(rest.bytes())),
            None => bytes.extend(format!("%{part}").bytes()),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
