//! Count tables: how often each symbol is on each reel.

use crate::hints::{Hints, Names};
use crate::labels::{self, ReelHeader, SYMBOL_WORDS, TOTAL_WORDS, says};
use crate::numbers::{Amounts, is_number};
use crate::sheet::{Cell, Result, Sheet, Table, column};

/// One row of a count table.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SymbolCounts {
    /// The symbol.
    pub symbol: String,
    /// Its copies on each reel.
    pub counts: Vec<u32>,
}

/// The header and the column of symbols.
fn layout(sheet: &Sheet, names: &Names) -> Option<(ReelHeader, usize)> {
    let header = ReelHeader::find(sheet, |cell| names.knows(cell))?;
    let (headings, body) = (&sheet.rows[header.row], &sheet.rows[header.row + 1..]);
    let known = |at: usize| column(body, at).filter(|cell| names.knows(cell)).count();
    let holds_symbols = |&at: &usize| {
        let named = column(body, at).filter(|cell| names.knows(cell) && !is_number(cell)).count();
        !header.columns.contains(&at) && (says(&headings[at], SYMBOL_WORDS) || named * 2 > body.len())
    };
    let symbols = (0..headings.len()).filter(holds_symbols).max_by_key(|&at| known(at))?;
    Some((header, symbols))
}

pub(crate) fn resembles(sheet: &Sheet, hints: &Hints) -> bool {
    layout(sheet, &Names::new(hints)).is_some_and(|(header, symbols)| {
        let headings = &sheet.rows[header.row];
        let cells = || header.columns.iter().flat_map(|&at| column(&sheet.rows[header.row + 1..], at));
        // Under bare numbers it could as well be a paytable, and under `id` a list of stops.
        says(&headings[header.columns[0]], labels::REEL_WORDS)
            && labels::words(&headings[symbols].text) != ["id"]
            && cells().filter(|cell| is_number(cell)).count() * 2 > cells().count()
    })
}

pub(crate) fn read(sheet: &Sheet, hints: &Hints) -> Result<Table<Vec<SymbolCounts>>> {
    let mut names = Names::new(hints);
    let Some((header, symbols)) = layout(sheet, &names) else {
        return Err(
            sheet.error("it has no headings of a count table", "head the columns Symbol, Reel 1, Reel 2...")
        );
    };
    header.check(sheet, hints.reels)?;
    let body = &sheet.rows[header.row + 1..];
    let amounts = Amounts::new(sheet, header.columns.iter().flat_map(|&at| column(body, at)))?;
    let mut table: Vec<SymbolCounts> = Vec::new();
    let mut places: Vec<&Cell> = Vec::new();
    for row in body {
        let name = &row[symbols];
        if header.columns.iter().all(|&at| row[at].is_blank()) && !names.knows(name) {
            continue;
        }
        let counts =
            header.columns.iter().map(|&at| amounts.read_whole(&row[at])).collect::<Result<Vec<_>>>()?;
        if name.is_blank() || says(name, TOTAL_WORDS) && !names.knows(name) {
            for (reel, (&at, &total)) in header.columns.iter().zip(&counts).enumerate() {
                let sum: u64 = table.iter().map(|entry| u64::from(entry.counts[reel])).sum();
                if sum != u64::from(total) {
                    let cause =
                        format!("this row names no symbol, and {total} is not the total above it ({sum})");
                    return Err(sheet.error_at(
                        &row[at],
                        cause,
                        "name the row's symbol, or correct the counts",
                    ));
                }
            }
            continue;
        }
        let symbol = names.resolve(sheet, name)?;
        if let Some(first) = table.iter().position(|entry| entry.symbol == symbol) {
            let cause = format!("{} has a row already, in {}", name.quoted(), places[first].address());
            return Err(sheet.error_at(name, cause, "keep one row for each symbol"));
        }
        table.push(SymbolCounts { symbol, counts });
        places.push(name);
    }
    for (reel, &at) in header.columns.iter().enumerate() {
        if table.iter().all(|entry| entry.counts[reel] == 0) {
            let cause = format!("reel {} has no symbols", reel + 1);
            return Err(sheet.error_at(&sheet.rows[header.row][at], cause, "fill in its counts"));
        }
    }
    Ok(sheet.table(table, names.notes))
}
