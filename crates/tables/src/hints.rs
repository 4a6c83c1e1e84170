//! What a game already says, and how a cell is matched to one of its symbols.

use std::collections::HashMap;

use oddsmith_gamefile::is_control;
use unicode_normalization::UnicodeNormalization;

use crate::Decimal;
use crate::sheet::{Cell, Result, Sheet, Stored};

const MAX_SYMBOLS: usize = 1000;
const MAX_NAME_LENGTH: usize = 64;
const MAX_NOTES: usize = 100;

/// What is known before a table is read. The more is known, the more a reader can check.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Hints {
    /// The symbols, spelled as the result should spell them.
    pub symbols: Vec<String>,
    /// Whether a name outside `symbols` is an error, rather than a new symbol.
    pub symbols_complete: bool,
    /// Other names for symbols, such as a paytable's codes: the other name, then the symbol.
    pub aliases: Vec<(String, String)>,
    /// How many reels there are.
    pub reels: Option<usize>,
    /// The height of each reel, if known.
    pub rows: Vec<u32>,
    /// The number that a payline table gives the top row: 0 or 1.
    pub top_row: Option<u32>,
    /// The reel set's id, which picks among sheets such as "Base reels" and "Free reels".
    pub set: Option<String>,
}

/// A name without its letter case, spacing, accent encoding or number format.
pub(crate) fn fold(text: &str) -> String {
    // Most cells are one plain word, and every cell is folded many times.
    if text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.bytes().all(|byte| byte.is_ascii_graphic())
    {
        return text.to_ascii_lowercase();
    }
    let text = text.nfkc().collect::<String>().to_lowercase();
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    Decimal::parse(&text.replace(',', ".")).map_or(text, |number| number.to_string())
}

pub(crate) struct Names {
    symbols: Vec<String>,
    /// Folded spellings to the symbols that they may mean.
    spellings: HashMap<String, Vec<String>>,
    pub complete: bool,
    /// Whether an earlier table has given names, so that a new one may be a slip.
    expects_names: bool,
    pub notes: Vec<String>,
}

impl Names {
    pub fn new(hints: &Hints) -> Self {
        let mut spellings: HashMap<String, Vec<String>> = HashMap::new();
        for symbol in &hints.symbols {
            spellings.entry(fold(symbol)).or_default().push(symbol.clone());
        }
        for (alias, symbol) in &hints.aliases {
            spellings.entry(fold(alias)).or_insert_with(|| vec![symbol.clone()]);
        }
        Self {
            symbols: hints.symbols.clone(),
            spellings,
            complete: hints.symbols_complete,
            expects_names: !hints.symbols.is_empty(),
            notes: Vec::new(),
        }
    }

    pub fn knows(&self, cell: &Cell) -> bool {
        self.spellings.contains_key(&fold(&cell.text))
    }

    /// Takes a new name exactly as it is spelled.
    pub fn declare(&mut self, name: &str) {
        if !self.symbols.iter().any(|symbol| symbol == name) {
            self.symbols.push(name.to_owned());
            self.spellings.entry(fold(name)).or_default().push(name.to_owned());
        }
    }

    fn nearest(&self, cell: &Cell) -> Option<&String> {
        let text: String = fold(&cell.text).chars().take(64).collect();
        let likeness = |symbol: &String| strsim::jaro_winkler(&fold(symbol), &text);
        self.symbols
            .iter()
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
            .filter(|near| likeness(near) > 0.75)
    }

    pub fn resolve(&mut self, sheet: &Sheet, cell: &Cell) -> Result<String> {
        let refuse = |cause: &str, fix: &str| sheet.error_at(cell, format!("{} {cause}", cell.quoted()), fix);
        match self.spellings.get(&fold(&cell.text)).map(Vec::as_slice) {
            Some(all) if all.contains(&cell.text) => Ok(cell.text.clone()),
            Some([symbol]) => {
                if !self.complete && fold(symbol) == fold(&cell.text) && Decimal::parse(symbol).is_none() {
                    let note = format!("{} is read as {symbol:?}", cell.quoted());
                    self.notes.extend(
                        Some(note).filter(|note| self.notes.len() < MAX_NOTES && !self.notes.contains(note)),
                    );
                }
                Ok(symbol.clone())
            }
            Some(all) => Err(refuse(&format!("may be any of {all:?}"), "spell it exactly as one of them")),
            None if self.complete => {
                let fix = match self.nearest(cell) {
                    Some(near) => format!("did you mean {near:?}?"),
                    _ => format!("use one of {}, or add it to \"symbols\"", self.symbols.join(", ")),
                };
                Err(refuse("is not one of the game's symbols", &fix))
            }
            None if matches!(cell.stored, Stored::Date | Stored::Uncalculated)
                || is_error_value(&cell.text) =>
            {
                Err(refuse("is a spreadsheet error, not a symbol", "mend the formula"))
            }
            None if cell.text.contains(is_control) => {
                Err(refuse("has a line break or control character in it", "type the name again"))
            }
            None if cell.text.chars().count() > MAX_NAME_LENGTH => {
                Err(refuse("is too long for a symbol's name", "use at most 64 characters"))
            }
            None if self.symbols.len() >= MAX_SYMBOLS => {
                Err(refuse("is the table's 1,001st different name", "check that this is the right table"))
            }
            None => {
                let name =
                    cell.text.nfc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
                let near = self
                    .expects_names
                    .then(|| self.nearest(cell))
                    .flatten()
                    .map(|near| format!("; did you mean {near:?}?"));
                if self.expects_names
                    && (near.is_some() || !matches!(&*fold(&name), "wild" | "scatter" | "blank"))
                {
                    let (place, near) = (cell.address(), near.unwrap_or_default());
                    self.notes.push(format!(
                        "cell {place}: {name:?} is in no earlier table, so it is a new symbol{near}"
                    ));
                }
                self.declare(&name);
                Ok(name)
            }
        }
    }
}

fn is_error_value(text: &str) -> bool {
    text.starts_with('#') && (text.ends_with(['!', '?']) || matches!(text, "#N/A" | "#NV"))
}
