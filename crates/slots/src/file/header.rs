//! The fields that name a game and set its stakes, and the stored form of the file.

use std::collections::BTreeMap;
use std::path::Path;

use oddsmith_core::{GameInfo, Money};
use oddsmith_gamefile::{Data, Node, Object, Reader, Source, Span, quoted};
use serde_json::{Map, Value};

use crate::Slot;

const FORMAT: u64 = 1;
const MAX_ID_LENGTH: usize = 64;
const MAX_TITLE_LENGTH: usize = 100;
const MAX_STAKES: usize = 100;

/// A file of another format may mean anything, so nothing else is said of it.
pub(super) fn check_format(reader: &mut Reader, root: &Node) -> Option<()> {
    let Some(node) = root.get("format") else { return Some(()) };
    match reader.whole(node, "\"format\"", 1..=u32::MAX.into())? {
        FORMAT => Some(()),
        newer => reader.error(
            node.span,
            format!("the file has format {newer}, and this release reads format {FORMAT}"),
            "use a newer release of Oddsmith",
        ),
    }
}

fn fits_id(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-_.".contains(c)
}

impl Slot {
    /// The id that a file or folder of this name gets: the name, with `-` for what an id cannot hold.
    pub fn id_from_name(name: &str) -> String {
        let words: Vec<&str> = name.split(|c| !fits_id(c)).filter(|word| !word.is_empty()).collect();
        let id: String = words.join("-").trim_start_matches('.').chars().take(MAX_ID_LENGTH).collect();
        if id.is_empty() { "game".into() } else { id }
    }
}

pub(super) fn checked_id(reader: &mut Reader, span: Span, what: &str, id: &str) -> Option<String> {
    let tidy = Slot::id_from_name(id);
    if tidy == id {
        return Some(tidy);
    }
    let rule = format!(
        "{what} goes into addresses, so it must be 1 to {MAX_ID_LENGTH} letters a-z, digits, - _ or inner dots"
    );
    reader.error(span, rule, format!("write {}", quoted(&tidy)))
}

/// The file's stem, or its folder's name if the stem is just `game`.
fn default_id(source: &Source) -> String {
    let stem = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
    let folder = source.folder.as_ref().and_then(|folder| Path::new(".").join(folder).canonicalize().ok());
    match folder.as_deref().and_then(Path::file_name) {
        Some(folder) if stem == "game" => Slot::id_from_name(&folder.to_string_lossy()),
        _ => Slot::id_from_name(&stem),
    }
}

fn title_from_id(id: &str) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    id.split(['-', '_']).filter(|word| !word.is_empty()).map(capitalised).collect::<Vec<_>>().join(" ")
}

pub(super) fn read_info(reader: &mut Reader, source: &Source, top: Object<'_>) -> Option<GameInfo> {
    if let Some(node) = top.get("kind") {
        reader.choice(node, "kind", &[(Slot::KIND, ())]);
    }
    let title = top.get("title").and_then(|node| match reader.text(node, "\"title\"")? {
        title if (1..=MAX_TITLE_LENGTH).contains(&title.chars().count()) => Some(title.to_owned()),
        _ => reader.error(
            node.span,
            format!("a title has 1 to {MAX_TITLE_LENGTH} characters"),
            "change its length",
        ),
    });
    let id = match top.get("id") {
        Some(node) => {
            reader.text(node, "\"id\"").and_then(|id| checked_id(reader, node.span, "the id", id))?
        }
        None => default_id(source),
    };
    let mut info = GameInfo::new(Slot::KIND, &id);
    info.title = title.unwrap_or_else(|| title_from_id(&id));
    Some(info)
}

pub(super) fn read_stakes(reader: &mut Reader, node: &Node) -> Option<BTreeMap<String, Vec<Money>>> {
    let members = reader.members(node, "\"stakes\"")?;
    let ladders = reader.each(members, |reader, _, member| {
        let is_code = (2..=10).contains(&member.key.len())
            && member.key.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit());
        if !is_code {
            return reader.error(
                member.key_span,
                format!("{} is not a currency code", quoted(&member.key)),
                "write it in capitals, such as \"EUR\"",
            );
        }
        let items = reader.list(&member.value, "a ladder of stakes", 1..=MAX_STAKES)?;
        let mut ladder = reader.each(items, |reader, _, item| read_stake(reader, item))?;
        ladder.sort();
        ladder.dedup();
        Some((member.key.clone(), ladder))
    });
    Some(ladders?.into_iter().collect())
}

fn read_stake(reader: &mut Reader, node: &Node) -> Option<Money> {
    let (Data::Number(written) | Data::Text(written)) = &node.data else {
        return reader.error(
            node.span,
            format!("a stake must be an amount, not {}", node.describe()),
            "write it as 0.20",
        );
    };
    // A number may have an exponent, as small ones do in a stored definition.
    let micros = node.as_decimal().and_then(|(above, below)| {
        above
            .checked_mul(Money::UNIT as u128)
            .filter(|scaled| scaled % below == 0)
            .map(|scaled| scaled / below)
    });
    match micros
        .and_then(|micros| i128::try_from(micros).ok())
        .map_or_else(|| written.parse(), Money::from_micros)
    {
        Ok(stake) if stake > Money::ZERO => Some(stake),
        Ok(_) => reader.error(node.span, "a stake must be above 0", "raise it or remove it"),
        Err(error) => reader.error(
            node.span,
            format!("this is not a stake: {error}"),
            "write it in currency units, as 0.20",
        ),
    }
}

/// The file with its tables inlined and its identity spelt out, so that it means the same anywhere.
pub(super) fn definition(root: &Node, info: &GameInfo) -> String {
    let mut fields = Map::new();
    fields.insert("format".into(), FORMAT.into());
    fields.insert("id".into(), info.id.as_str().into());
    if let Value::Object(written) = root.to_json() {
        for (key, value) in written.into_iter().filter(|(key, _)| key != "$schema") {
            fields.entry(key).or_insert(value);
        }
    }
    Value::Object(fields).to_string()
}
