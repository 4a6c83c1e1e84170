//! The fields that every game file has: its format, id and title.

use std::path::Path;

use serde_json::{Map, Value};

use crate::{Node, Reader, Source, Span, quoted};

const MAX_ID_LENGTH: usize = 64;
const MAX_TITLE_LENGTH: usize = 100;

/// Refuses a `format` above `newest`. Such a file may mean anything, so nothing else should be said of it.
pub fn check_format(reader: &mut Reader, root: &Node, newest: u64) -> Option<u64> {
    let Some(node) = root.get("format") else { return Some(1) };
    match reader.whole(node, "\"format\"", 1..=u32::MAX.into())? {
        format if format <= newest => Some(format),
        newer => reader.error(
            node.span,
            format!("the file has format {newer}, and this release reads format {newest}"),
            "use a newer release of Oddsmith",
        ),
    }
}

/// The names of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// For addresses and stores.
    pub id: String,
    /// For players.
    pub title: String,
}

impl Identity {
    /// Reads `id` and `title`. Without them, both come from the name of the file or its folder.
    ///
    /// It also refuses a control character in any text or key of the file, since those reach reports and pages.
    pub fn read(reader: &mut Reader, source: &Source, root: &Node) -> Option<Self> {
        let is_printable = crate::visible::refuse_controls(reader, root);
        let title = root.get("title").and_then(|node| match reader.text(node, "\"title\"")? {
            title if !title.trim().is_empty() && title.chars().count() <= MAX_TITLE_LENGTH => {
                Some(title.to_owned())
            }
            _ => reader.error(
                node.span,
                format!("a title has 1 to {MAX_TITLE_LENGTH} characters"),
                "change its length",
            ),
        });
        let id = match root.get("id") {
            Some(node) => reader
                .text(node, "\"id\"")
                .and_then(|id| Self::checked_id(reader, node.span, "the id", id))?,
            None => default_id(source),
        };
        is_printable.map(|()| Self { title: title.unwrap_or_else(|| Self::title_from_id(&id)), id })
    }

    /// The id that a file or folder of this name gets: the name, with `-` for what an id cannot hold.
    #[doc(hidden)]
    pub fn id_from_name(name: &str) -> String {
        let fits = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        let words: Vec<&str> = name.split(|c| !fits(c)).filter(|word| !word.is_empty()).collect();
        let id: String = words.join("-").trim_start_matches('.').chars().take(MAX_ID_LENGTH).collect();
        if id.is_empty() { "game".into() } else { id }
    }

    /// `id`, if it can stand in an address.
    pub fn checked_id(reader: &mut Reader, span: Span, what: &str, id: &str) -> Option<String> {
        let tidy = Self::id_from_name(id);
        if tidy == id {
            return Some(tidy);
        }
        let rule = format!(
            "{what} goes into addresses, so it must be 1 to {MAX_ID_LENGTH} letters a-z, digits, - _ or inner dots"
        );
        reader.error(span, rule, format!("write {}", quoted(&tidy)))
    }

    /// The id's words, each with a capital.
    #[doc(hidden)]
    pub fn title_from_id(id: &str) -> String {
        let capitalised = |word: &str| {
            let mut letters = word.chars();
            Some(letters.next()?.to_uppercase().chain(letters).collect::<String>())
        };
        let title = id.split(['-', '_']).filter_map(capitalised).collect::<Vec<_>>().join(" ");
        if title.is_empty() { id.into() } else { title }
    }

    /// A file's `fields` with the format and id spelt out, so that the text means the same anywhere.
    pub fn definition(&self, format: u64, fields: Value) -> String {
        let mut whole = Map::new();
        whole.insert("format".into(), format.into());
        whole.insert("id".into(), self.id.as_str().into());
        if let Value::Object(written) = fields {
            for (key, value) in written.into_iter().filter(|(key, _)| key != "$schema") {
                whole.entry(key).or_insert(value);
            }
        }
        Value::Object(whole).to_string()
    }
}

/// The file's stem, or its folder's name if the stem is just `game`.
fn default_id(source: &Source) -> String {
    let stem = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
    let folder = source.folder.as_ref().and_then(|folder| Path::new(".").join(folder).canonicalize().ok());
    match folder.as_deref().and_then(Path::file_name) {
        Some(folder) if stem == "game" => Identity::id_from_name(&folder.to_string_lossy()),
        _ => Identity::id_from_name(&stem),
    }
}
