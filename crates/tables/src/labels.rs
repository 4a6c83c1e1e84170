//! What column headings mean.

use crate::hints::fold;
use crate::numbers::whole;
use crate::sheet::{Cell, NAME_A_RANGE, Result, Sheet, filled};

pub(crate) const REEL_WORDS: &[&str] =
    &["r", "reel", "reels", "strip", "reelstrip", "walze", "rolle", "rouleau", "rodillo", "col", "column"];
pub(crate) const WEIGHT_WORDS: &[&str] = &["w", "wt", "weight", "weights"];
pub(crate) const INDEX_WORDS: &[&str] = &[
    "stop", "stops", "line", "lines", "payline", "index", "idx", "pos", "position", "no", "nr", "row", "n",
    "i",
];
pub(crate) const SYMBOL_WORDS: &[&str] = &["symbol", "symbols", "sym", "name", "code", "id", "icon"];
pub(crate) const TOTAL_WORDS: &[&str] =
    &["total", "totals", "sum", "length", "count", "stops", "summe", "gesamt"];

pub(crate) fn words(text: &str) -> Vec<String> {
    fold(text).split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(Into::into).collect()
}

pub(crate) fn says(cell: &Cell, any_of: &[&str]) -> bool {
    let words = words(&cell.text);
    words.len() <= 3 && words.iter().any(|word| any_of.contains(&word.as_str()))
}

/// The number in a heading such as `Reel 3`, `R3` or `base_reel_3`.
fn numbered(cell: &Cell, kind: &[&str]) -> Option<u32> {
    let is_weight = says(cell, WEIGHT_WORDS);
    if !says(cell, kind) || is_weight != (kind == WEIGHT_WORDS) {
        return None;
    }
    fold(&cell.text).rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

/// The numbers and columns of the headings of one kind, in the order of their numbers.
pub(crate) fn numbered_columns(row: &[Cell], kind: &[&str]) -> Vec<(u32, usize)> {
    let mut found: Vec<_> =
        row.iter().enumerate().filter_map(|(at, cell)| Some((numbered(cell, kind)?, at))).collect();
    found.sort_unstable();
    found
}

fn counts_up(numbers: impl Iterator<Item = u32> + Clone) -> bool {
    [0, 1].into_iter().any(|first| numbers.clone().zip(first..).all(|(number, expected)| number == expected))
}

/// Whether these cells are 0, 1, 2... or 1, 2, 3...
pub(crate) fn is_sequence<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> bool {
    cells.clone().next().is_some() && counts_up(cells.map(|cell| whole(cell).unwrap_or(u32::MAX)))
}

/// A row that names the reels.
pub(crate) struct ReelHeader {
    pub row: usize,
    /// The column of each reel, from the left of the screen.
    pub columns: Vec<usize>,
}

impl ReelHeader {
    /// Finds `Reel 1, Reel 2...`, or `Stop, 1, 2...`. `is_data` keeps symbols such as `R7` from being headings.
    pub fn find(sheet: &Sheet, is_data: impl Fn(&Cell) -> bool) -> Option<Self> {
        sheet.rows.iter().enumerate().take(100).find_map(|(at, row)| {
            let named = numbered_columns(row, REEL_WORDS);
            let labelled = filled(row).next().is_some_and(|cell| {
                !is_data(cell) && [INDEX_WORDS, SYMBOL_WORDS, REEL_WORDS].iter().any(|kind| says(cell, kind))
            });
            let enough = named.len() > 1 && named[0].0 <= 1 && named[0].0 < named[named.len() - 1].0
                || named.len() == 1
                    && named[0].0 <= 1
                    && sheet.width() <= 3
                    && filled(row).count() == sheet.width();
            let columns: Vec<usize> = if enough && !named.iter().all(|&(_, column)| is_data(&row[column])) {
                named.into_iter().map(|(_, column)| column).collect()
            } else {
                let bare: Vec<usize> =
                    (0..row.len()).filter(|&column| whole(&row[column]).is_some()).collect();
                let plain_label =
                    filled(row).next().is_some_and(|cell| !cell.text.contains(char::is_numeric));
                let in_order = bare.len() > 1 && is_sequence(bare.iter().map(|&column| &row[column]));
                (labelled && plain_label && in_order).then_some(bare)?
            };
            Some(Self { row: at, columns })
        })
    }

    /// Refuses a reel that is named twice or left out.
    pub fn check(&self, sheet: &Sheet, reels: Option<usize>) -> Result<()> {
        let row = &sheet.rows[self.row];
        let twice = numbered_columns(row, REEL_WORDS)
            .windows(2)
            .find(|pair| pair[1].0 - pair[0].0 != 1)
            .map(|pair| (pair[0].0 == pair[1].0, &row[pair[0].1], &row[pair[1].1]));
        match twice {
            Some((true, first, cell)) => {
                let cause = format!("{} names the same reel as {}", cell.quoted(), first.address());
                Err(sheet.error_at(cell, cause, NAME_A_RANGE))
            }
            Some((false, before, cell)) => {
                let cause = format!("there is no reel between {} and {}", before.quoted(), cell.quoted());
                Err(sheet.error_at(cell, cause, "add the missing column, or number the reels in order"))
            }
            None => check_reel_count(sheet, row, &self.columns, reels),
        }
    }
}

pub(crate) fn check_reel_count(
    sheet: &Sheet,
    row: &[Cell],
    columns: &[usize],
    reels: Option<usize>,
) -> Result<()> {
    match (reels, columns.last()) {
        (Some(reels), Some(&last)) if reels != columns.len() => Err(sheet.error_at(
            &row[last],
            format!("the table has {} reel column(s), but the game has {reels} reels", columns.len()),
            "give each reel one column, headed Reel 1, Reel 2 and so on",
        )),
        _ => Ok(()),
    }
}

pub(crate) fn left_out(heading: &Cell) -> String {
    format!("column {} ({}) is left out", heading.column_name(), heading.quoted())
}
