//! Reel strips: one column a reel.

use std::collections::HashSet;

use crate::hints::{Hints, Names, fold};
use crate::labels::{self, INDEX_WORDS, ReelHeader, TOTAL_WORDS, WEIGHT_WORDS, is_sequence, says};
use crate::numbers::{Amounts, whole};
use crate::sheet::{Cell, NAME_A_RANGE, Result, Sheet, Table, column, filled};

/// The strips of one reel set.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strips {
    /// The symbols of each reel, from the top.
    pub reels: Vec<Vec<String>>,
    /// The weight of each stop, if the table has columns `Weight 1`, `Weight 2` and so on.
    pub weights: Option<Vec<Vec<u32>>>,
}

const ADD_HEADINGS: &str = "put the headings Reel 1, Reel 2 and so on right above the first stop";

struct Layout {
    first_row: usize,
    reels: Vec<usize>,
    index: Option<usize>,
    weights: Vec<usize>,
}

fn is_padding(cell: &Cell, names: &Names) -> bool {
    cell.is_blank() || matches!(&*cell.text, "-1" | "−1" | "-1.0" | "-1,0") && !names.knows(cell)
}

pub(crate) fn resembles(sheet: &Sheet, hints: &Hints) -> bool {
    let names = Names::new(hints);
    let cells = || sheet.rows.iter().flat_map(|row| filled(row));
    let mostly_symbols = cells().filter(|cell| names.knows(cell)).count() * 2 > cells().count();
    let headed = ReelHeader::find(sheet, |cell| names.knows(cell)).is_some_and(|header| {
        let body = || header.columns.iter().flat_map(|&at| column(&sheet.rows[header.row + 1..], at));
        body().filter(|cell| names.knows(cell) || !crate::numbers::is_number(cell)).count() * 2
            > body().count()
            || sheet.rows[header.row].iter().any(|cell| says(cell, &["stop", "pos", "position"]))
    });
    (headed || mostly_symbols)
        && !crate::counts::resembles(sheet, hints)
        && !crate::paytable::resembles(sheet, hints)
}

fn under_header(sheet: &Sheet, header: ReelHeader, names: &mut Names) -> Result<Layout> {
    let (headings, body) = (&sheet.rows[header.row], &sheet.rows[header.row + 1..]);
    let weights: Vec<usize> = (0..headings.len()).filter(|&at| says(&headings[at], WEIGHT_WORDS)).collect();
    let numbered: Vec<usize> =
        labels::numbered_columns(headings, WEIGHT_WORDS).iter().map(|&(_, at)| at).collect();
    if !weights.is_empty() && weights.len() != header.columns.len() {
        let cause =
            format!("there are {} weight column(s) for {} reels", weights.len(), header.columns.len());
        return Err(sheet.error_at(
            &headings[weights[0]],
            cause,
            "give every reel one, as in Weight 1, Weight 2",
        ));
    }
    let weights = if numbered.len() == weights.len() { numbered } else { weights };
    let mut index = None;
    for at in (0..headings.len()).filter(|at| !header.columns.contains(at) && !weights.contains(at)) {
        let (heading, mut cells) = (&headings[at], column(body, at));
        let is_index =
            says(heading, INDEX_WORDS) || heading.text == "#" || is_sequence(cells.clone().take(3));
        if is_index && index.is_none() && cells.clone().any(|cell| whole(cell).is_some()) {
            index = Some(at);
        } else if !heading.is_blank() {
            names.notes.push(labels::left_out(heading));
        } else if let Some(cell) = cells.find(|cell| !names.complete || names.knows(cell)) {
            let cause = format!("{} is in a column with no heading", cell.quoted());
            return Err(sheet.error_at(
                cell,
                cause,
                "give the column a heading, or move the cell to its reel",
            ));
        }
    }
    Ok(Layout { first_row: header.row + 1, reels: header.columns, index, weights })
}

fn without_header(sheet: &Sheet, hints: &Hints, names: &mut Names) -> Result<Layout> {
    // Every reel has a first stop, so the table starts with a full row.
    let widest = sheet.rows.iter().map(|row| filled(row).count()).max().unwrap_or(0);
    let full = hints.reels.map_or(widest, |reels| reels.min(widest));
    let is_first = |row: &Vec<Cell>| {
        let mostly_symbols = filled(row).filter(|cell| names.knows(cell)).count() * 2 >= filled(row).count();
        mostly_symbols
            || filled(row).count() >= full && (!names.complete || filled(row).any(|cell| names.knows(cell)))
    };
    let Some(first_row) = sheet.rows.iter().position(is_first) else {
        return Err(sheet.error_at(
            &sheet.rows[0][0],
            "no row holds a symbol of the game for each reel",
            ADD_HEADINGS,
        ));
    };
    let body = &sheet.rows[first_row..];
    let mut reels: Vec<usize> = (0..sheet.width()).filter(|&at| column(body, at).next().is_some()).collect();
    let spare = hints.reels.is_none_or(|count| reels.len() > count);
    let index = reels
        .iter()
        .position(|&at| spare && is_sequence(column(body, at).take(20)))
        .map(|at| reels.remove(at));
    if names.complete && hints.reels.is_some_and(|count| reels.len() > count) {
        reels.retain(|&at| column(body, at).any(|cell| names.knows(cell)));
    }
    labels::check_reel_count(sheet, &body[0], &reels, hints.reels)?;
    let Some(&left) = reels.first() else {
        return Err(sheet.error_at(&body[0][0], "there are no symbols here", ADD_HEADINGS));
    };
    let first_cells = || reels.iter().map(|&at| &body[0][at]);
    let recurs = || {
        let first: HashSet<String> = first_cells().take(20).map(|cell| fold(&cell.text)).collect();
        body[1..].iter().flatten().any(|other| first.contains(&fold(&other.text)))
    };
    let unseen = !names.complete && !first_cells().take(20).any(|cell| names.knows(cell)) && !recurs();
    if reels.len() > 2 && index.is_none() && is_sequence(first_cells()) || unseen {
        return Err(sheet.error_at(
            &body[0][left],
            "this row may be headings or the first stop",
            ADD_HEADINGS,
        ));
    }
    for row in sheet.rows[..first_row].iter().filter(|row| filled(row).count() >= full.max(2)) {
        names.notes.push(format!("row {} holds no symbols and is taken as headings", row[0].row + 1));
    }
    Ok(Layout { first_row, reels, index, weights: Vec::new() })
}

impl Layout {
    /// A last row of strip lengths, labelled or not.
    fn is_totals(&self, row: &[Cell], lengths: &[usize], names: &Names) -> bool {
        let cells = || self.reels.iter().map(|&at| &row[at]);
        let labelled = filled(row).any(|cell| says(cell, TOTAL_WORDS) && !names.knows(cell));
        let are_lengths = cells().zip(lengths).all(|(cell, &length)| whole(cell) == Some(length as u32));
        labelled && cells().all(|cell| whole(cell).is_some() || cell.is_blank())
            || are_lengths && names.complete && !cells().all(|cell| names.knows(cell))
    }

    /// A skipped or repeated stop number means that rows were lost, sorted or pasted twice.
    fn check_index(&self, sheet: &Sheet, stops: &[&Vec<Cell>]) -> Result<()> {
        let Some(at) = self.index else { return Ok(()) };
        let first = stops.iter().zip(0..).find_map(|(row, above)| whole(&row[at])?.checked_sub(above));
        let first = first.map_or(0, |first| first.min(1));
        match stops.iter().zip(first..).find(|(row, expected)| whole(&row[at]) != Some(*expected)) {
            Some((row, expected)) => Err(sheet.error_at(
                &row[at],
                format!("the stop number is {}, but {expected} comes next", row[at].quoted()),
                "look for a missing, repeated or moved row, and number the stops in order",
            )),
            None => Ok(()),
        }
    }

    fn read(&self, sheet: &Sheet, names: &mut Names) -> Result<Strips> {
        let mut reels: Vec<Vec<String>> = vec![Vec::new(); self.reels.len()];
        let mut ends: Vec<Option<&Cell>> = vec![None; self.reels.len()];
        let mut stops: Vec<&Vec<Cell>> = Vec::new();
        let body = &sheet.rows[self.first_row..];
        let last = body.iter().rposition(|row| self.reels.iter().any(|&at| !row[at].is_blank()));
        for (number, row) in body.iter().enumerate() {
            let lengths: Vec<usize> = reels.iter().map(Vec::len).collect();
            if Some(number) >= last && self.is_totals(row, &lengths, names) {
                break;
            }
            if self.reels.iter().all(|&at| says(&row[at], labels::REEL_WORDS) && !names.knows(&row[at])) {
                return Err(sheet.error_at(&row[self.reels[0]], "a second table starts here", NAME_A_RANGE));
            }
            for ((&at, strip), end) in self.reels.iter().zip(&mut reels).zip(&mut ends) {
                if is_padding(&row[at], names) {
                    end.get_or_insert(&row[at]);
                    continue;
                }
                strip.push(names.resolve(sheet, &row[at])?);
                if let Some(gap) = end {
                    let cause = format!("the reel has a gap here, and goes on in {}", row[at].address());
                    return Err(sheet.error_at(gap, cause, "fill the gap with a symbol, or close it"));
                }
            }
            stops.extend(ends.iter().any(Option::is_none).then_some(row));
        }
        if let Some(empty) = reels.iter().position(Vec::is_empty) {
            let cell = &sheet.rows[self.first_row.min(sheet.rows.len() - 1)][self.reels[empty]];
            return Err(sheet.error_at(
                cell,
                format!("reel {} has no symbols", empty + 1),
                "fill in its strip",
            ));
        }
        self.check_index(sheet, &stops)?;
        let weights =
            (!self.weights.is_empty()).then(|| self.read_weights(sheet, &stops, &reels)).transpose()?;
        Ok(Strips { reels, weights })
    }

    fn read_weights(
        &self,
        sheet: &Sheet,
        stops: &[&Vec<Cell>],
        reels: &[Vec<String>],
    ) -> Result<Vec<Vec<u32>>> {
        let amounts =
            Amounts::new(sheet, stops.iter().flat_map(|row| self.weights.iter().map(|&at| &row[at])))?;
        let weight = |cell: &Cell| match cell.is_blank() {
            true => Err(sheet.error_at(cell, "this stop has no weight", "write a whole number")),
            false => amounts.read_whole(cell),
        };
        let of_reel = |(&at, strip): (&usize, &Vec<String>)| {
            stops[..strip.len()].iter().map(|row| weight(&row[at])).collect()
        };
        self.weights.iter().zip(reels).map(of_reel).collect()
    }
}

pub(crate) fn read(sheet: &Sheet, hints: &Hints) -> Result<Table<Strips>> {
    let mut names = Names::new(hints);
    if crate::counts::resembles(sheet, hints) {
        return Err(sheet.error(
            "it counts symbols, and does not give their order",
            "name it as \"counts\", not \"strips\"",
        ));
    }
    let find = |sheet| ReelHeader::find(sheet, |cell| names.knows(cell));
    let across = sheet.transposed();
    let (sheet, header) = match find(sheet) {
        None => find(&across).map_or((sheet, None), |header| (&across, Some(header))),
        header => (sheet, header),
    };
    let layout = match header {
        Some(header) => {
            header.check(sheet, hints.reels)?;
            under_header(sheet, header, &mut names)?
        }
        None => without_header(sheet, hints, &mut names)?,
    };
    let strips = layout.read(sheet, &mut names)?;
    Ok(sheet.table(strips, names.notes))
}
