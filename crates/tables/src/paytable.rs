//! Paytables: a row for each symbol and a column for each count, the same turned round, or a row for each pay.

use crate::Decimal;
use crate::hints::{Hints, Names, fold};
use crate::labels::{self, SYMBOL_WORDS, says};
use crate::numbers::{Amounts, SPLIT_NUMBER_FIX, is_number};
use crate::sheet::{Cell, NAME_A_RANGE, Result, Sheet, Stored, Table, column, filled};

const COUNT_WORDS: &[&str] = &["count", "counts", "length", "size", "kind", "oak", "matches", "match"];
const PAY_WORDS: &[&str] = &["pay", "pays", "payout", "prize", "award", "win", "credits"];
const SUM_WORDS: &[&str] = &["total", "totals", "sum", "summe", "gesamt"];
const ADD_HEADINGS: &str = "head the columns like this: Symbol, 3, 4, 5 (or X3, 6-7, 8+)";

/// The counts that one pay is for. It prints as a game file's key: `3`, `6-7` or `8+`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CountRange {
    min: u32,
    max: u32,
}

impl CountRange {
    /// Reads `3`, `X3`, `3 of a kind`, `6-7`, `6 to 7`, `8+`, `8 or more` or `>= 8`.
    fn parse(cell: &Cell) -> Option<Self> {
        let mut text = fold(&cell.text).replace(['–', '—'], "-").replace("to", "-").replace("..", "-");
        let open = ["+", ">=", "≥", "or more"].iter().any(|mark| text.contains(mark));
        let noise = [
            "of a kind",
            "-of-a-kind",
            "oak",
            "or more",
            ">=",
            "≥",
            "+",
            "x",
            "×",
            "pays",
            "pay",
            "symbols",
            "_",
            " ",
        ];
        for word in noise {
            text = text.replace(word, "");
        }
        let (min, max) = text.split_once('-').unwrap_or((&text, &text));
        let (min, max) = (min.parse().ok()?, if open { u32::MAX } else { max.parse().ok()? });
        ((1..=max).contains(&min) && min < 1000).then_some(Self { min, max })
    }

    fn overlaps(self, other: Self) -> bool {
        self.min <= other.max && other.min <= self.max
    }
}

impl std::fmt::Display for CountRange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self { min, max: u32::MAX } => write!(f, "{min}+"),
            Self { min, max } if min == max => write!(f, "{min}"),
            Self { min, max } => write!(f, "{min}-{max}"),
        }
    }
}

/// What one symbol pays.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SymbolPays {
    /// The symbol.
    pub symbol: String,
    /// Its other name, where the table has both a code and a name.
    pub alias: Option<String>,
    /// Its pays above 0, by ascending count.
    pub pays: Vec<(CountRange, Decimal)>,
}

/// Every word must fit, since "Dim Sum" and "Count Dracula" are symbols whose pays may not be dropped.
fn is_total(label: &Cell) -> bool {
    let fits = |word: &String| [SUM_WORDS, PAY_WORDS, &["grand", "of", "all"]].concat().contains(&&**word);
    says(label, SUM_WORDS) && labels::words(&label.text).iter().all(fits)
}

struct Layout {
    header: usize,
    /// Columns of codes or names, the one with names last.
    names: Vec<usize>,
    /// Columns of pays, and for a table with a row for each pay, the column of counts.
    pays: Vec<usize>,
    counts: Option<usize>,
}

impl Layout {
    fn at(sheet: &Sheet, header: usize, known: &Names) -> Option<Self> {
        let (row, body) = (&sheet.rows[header], &sheet.rows[header + 1..]);
        let headed = |words: &[&str]| (0..row.len()).filter(|&at| says(&row[at], words)).collect::<Vec<_>>();
        let pays: Vec<usize> = (0..row.len()).filter(|&at| CountRange::parse(&row[at]).is_some()).collect();
        let mut names = headed(SYMBOL_WORDS);
        names.retain(|&at| {
            pays.binary_search(&at).is_err() && !says(&row[at], COUNT_WORDS) && !known.knows(&row[at])
        });
        names.sort_by_cached_key(|&at| {
            !says(&row[at], &["code", "id"]) as u8 + says(&row[at], &["name"]) as u8
        });
        if let ([counts], [pay], [_, ..], []) =
            (&headed(COUNT_WORDS)[..], &headed(PAY_WORDS)[..], &names[..], &pays[..])
        {
            return Some(Self { header, names, pays: vec![*pay], counts: Some(*counts) });
        }
        if names.is_empty() {
            // With no heading for the symbols, the counts must not look like a row of pays.
            let left = (0..*pays.first()?).rfind(|&at| column(body, at).next().is_some())?;
            let mut counts: Vec<CountRange> =
                pays.iter().filter_map(|&at| CountRange::parse(&row[at])).collect();
            counts.sort_unstable();
            let plain_counts = counts.windows(2).all(|pair| pair[0].max.checked_add(1) == Some(pair[1].min));
            let mut symbols = column(body, left);
            let named = symbols.any(|cell| CountRange::parse(cell).is_none() && !is_number(cell));
            if counts.len() < 2
                || !plain_counts
                || !named
                || known.knows(&row[left])
                || says(&row[left], labels::INDEX_WORDS)
            {
                return None;
            }
            names.push(left);
        }
        let has_pays = pays.iter().any(|&at| column(body, at).any(is_number));
        // A lone count may be an export's "Version, 3".
        let whole_width = pays.len() > 1
            || body.iter().map(|below| filled(below).count()).max() <= Some(filled(row).count());
        (has_pays && whole_width).then_some(Self { header, names, pays, counts: None })
    }

    fn find(sheet: &Sheet, names: &Names) -> Option<Self> {
        (0..sheet.rows.len().min(100)).find_map(|header| Self::at(sheet, header, names))
    }

    /// Refuses numbers that would be dropped because their column is not understood.
    fn check_other_columns(&self, sheet: &Sheet, notes: &mut Vec<String>) -> Result<()> {
        let (headings, body) = (&sheet.rows[self.header], &sheet.rows[self.header + 1..]);
        let used = |at: &usize| self.names.contains(at) || self.pays.contains(at) || self.counts == Some(*at);
        for at in (0..headings.len()).filter(|at| !used(at)) {
            let (heading, numbers) = (&headings[at], column(body, at).filter(|cell| is_number(cell)));
            let Some(number) = numbers.clone().next() else {
                notes.extend((!heading.is_blank()).then(|| labels::left_out(heading)));
                continue;
            };
            if heading.text.contains(char::is_numeric) || heading.stored == Stored::Date {
                return Err(sheet.error_at(
                    heading,
                    format!("{} is not a count", heading.quoted()),
                    ADD_HEADINGS,
                ));
            }
            let spilled = sheet.separator == Some(',') && numbers.count() * 2 <= body.len();
            if at > self.names[0].min(self.pays[0]) && heading.is_blank() || at > self.pays[0] && spilled {
                let fix = format!("head the column with its count; {SPLIT_NUMBER_FIX}");
                return Err(sheet.error_at(number, format!("{} is under no count", number.quoted()), fix));
            }
            notes.push(labels::left_out(heading));
        }
        Ok(())
    }

    /// The symbol of a row, and its other name. `known` has the number of known names in each column of names.
    fn symbol(
        &self,
        sheet: &Sheet,
        row: &[Cell],
        known: &[usize],
        names: &mut Names,
    ) -> Result<(String, Option<String>)> {
        let labels = self.names.iter().map(|&at| &row[at]).zip(known).filter(|(cell, _)| !cell.is_blank());
        let chosen = match names.complete {
            true => labels.clone().max_by_key(|&(cell, known)| (names.knows(cell), known)),
            false => labels.clone().next_back(),
        };
        let Some((cell, _)) = chosen else {
            return Err(sheet.error_at(
                &row[self.names[0]],
                "this row has pays but no symbol",
                "name the symbol",
            ));
        };
        let alias = labels
            .map(|(other, _)| other)
            .rfind(|other| other.text != cell.text)
            .map(|other| other.text.clone());
        Ok((names.resolve(sheet, cell)?, alias))
    }

    fn read(&self, sheet: &Sheet, mut names: Names) -> Result<Table<Vec<SymbolPays>>> {
        self.check_other_columns(sheet, &mut names.notes)?;
        let (headings, body) = (&sheet.rows[self.header], &sheet.rows[self.header + 1..]);
        let amounts = Amounts::new(sheet, self.pays.iter().flat_map(|&at| column(body, at)))?;
        let known_in = |&at: &usize| column(body, at).filter(|cell| names.knows(cell)).count();
        let known: Vec<usize> = self.names.iter().map(known_in).collect();
        let mut table: Vec<SymbolPays> = Vec::new();
        for row in body {
            let labels = || self.names.iter().map(|&at| &row[at]);
            let no_pays = self.pays.iter().all(|&at| row[at].is_blank());
            if !labels().any(|cell| names.knows(cell)) {
                let remark = no_pays && (names.complete || filled(row).count() < 2);
                if remark || labels().any(is_total) {
                    continue;
                }
                if self
                    .names
                    .iter()
                    .all(|&at| fold(&row[at].text) == fold(&headings[at].text) && !row[at].is_blank())
                {
                    return Err(sheet.error_at(
                        &row[self.names[0]],
                        "a second table starts here",
                        NAME_A_RANGE,
                    ));
                }
            }
            // In a list of pays, a merged cell names the symbol once.
            let (symbol, alias) = match table.last() {
                Some(above) if self.counts.is_some() && labels().all(Cell::is_blank) => {
                    (above.symbol.clone(), None)
                }
                _ => self.symbol(sheet, row, &known, &mut names)?,
            };
            let entry = table.iter().position(|entry| entry.symbol == symbol).unwrap_or_else(|| {
                table.push(SymbolPays { symbol: symbol.clone(), alias, pays: Vec::new() });
                table.len() - 1
            });
            for &at in &self.pays {
                let (label, pay) =
                    (self.counts.map_or(&headings[at], |counts| &row[counts]), amounts.read(&row[at])?);
                if pay == Decimal::default() {
                    continue;
                }
                let range = CountRange::parse(label).ok_or_else(|| {
                    sheet.error_at(
                        label,
                        format!("{} is not a count", label.quoted()),
                        "write it like 3, 6-7 or 8+",
                    )
                })?;
                let pays = &mut table[entry].pays;
                if let Some((other, _)) = pays.iter().find(|(other, _)| other.overlaps(range)) {
                    let cause =
                        format!("{symbol:?} has a pay for {other} already, and this is another for {range}");
                    return Err(sheet.error_at(&row[at], cause, "keep one pay for each symbol and count"));
                }
                pays.insert(pays.partition_point(|(other, _)| *other < range), (range, pay));
            }
        }
        Ok(sheet.table(table, names.notes))
    }
}

pub(crate) fn resembles(sheet: &Sheet, hints: &Hints) -> bool {
    let names = Names::new(hints);
    Layout::find(sheet, &names).is_some() || turned(sheet, &names).is_some()
}

/// The sheet turned round, if it has its counts down the side.
fn turned(sheet: &Sheet, names: &Names) -> Option<(Sheet, Layout)> {
    let top = sheet.rows.iter().take(100).position(|row| {
        let is_corner = |cell: &Cell| says(cell, COUNT_WORDS) || says(cell, SYMBOL_WORDS);
        filled(row).count() > 1 && (row[0].is_blank() || is_corner(&row[0]))
    })?;
    let turned =
        Sheet { rows: sheet.rows[top..].to_vec(), place: sheet.place.clone(), ..*sheet }.transposed();
    let layout = Layout::at(&turned, 0, names)?;
    Some((turned, layout))
}

pub(crate) fn read(sheet: &Sheet, hints: &Hints) -> Result<Table<Vec<SymbolPays>>> {
    let names = Names::new(hints);
    if let Some(layout) = Layout::find(sheet, &names) {
        return layout.read(sheet, names);
    }
    match turned(sheet, &names) {
        Some((turned, layout)) => layout.read(&turned, names),
        None => {
            let suspect = sheet.rows.iter().flatten().find(|cell| cell.stored == Stored::Date);
            let cause = "there are no pays under headings that give their counts";
            Err(sheet.error_at(suspect.unwrap_or(&sheet.rows[0][0]), cause, ADD_HEADINGS))
        }
    }
}
