//! Paylines: one row a line, one column a reel.

use crate::hints::Hints;
use crate::labels::{self, ReelHeader, is_sequence};
use crate::numbers::whole;
use crate::sheet::{Cell, Result, Sheet, Table, column, filled};

/// The rows under the headings, and the column of each reel.
fn layout<'a>(sheet: &'a Sheet, hints: &Hints) -> Result<(&'a [Vec<Cell>], Vec<usize>)> {
    if let Some(header) = ReelHeader::find(sheet, |_| false) {
        header.check(sheet, hints.reels)?;
        return Ok((&sheet.rows[header.row + 1..], header.columns));
    }
    let has_numbers =
        |row: &Vec<Cell>| filled(row).filter(|cell| whole(cell).is_some()).count() * 2 > filled(row).count();
    let Some(first) = sheet.rows.iter().position(has_numbers) else {
        return Err(
            sheet.error("it holds no paylines", "give each line a row, with a row number for each reel")
        );
    };
    let body = &sheet.rows[first..];
    let mut columns: Vec<usize> =
        (0..sheet.width()).filter(|&at| column(body, at).any(|cell| whole(cell).is_some())).collect();
    let spare = hints.reels.map_or(body.len() > 4, |reels| columns.len() > reels);
    if spare && is_sequence(column(body, columns[0]).filter(|cell| whole(cell).is_some())) {
        columns.remove(0);
    }
    labels::check_reel_count(sheet, &body[0], &columns, hints.reels)?;
    Ok((body, columns))
}

pub(crate) fn resembles(sheet: &Sheet, hints: &Hints) -> bool {
    let highest = hints.rows.iter().copied().max().unwrap_or(8);
    let small_numbers = layout(sheet, hints).is_ok_and(|(body, columns)| {
        let cells = || columns.iter().flat_map(|&at| column(body, at));
        let small = cells().filter(|cell| whole(cell).is_some_and(|row| row <= highest)).count();
        columns.len() > 1 && small * 10 > cells().count() * 9
    });
    small_numbers && !crate::counts::resembles(sheet, hints) && !crate::paytable::resembles(sheet, hints)
}

/// Whether the table counts rows from 0 or from 1.
fn top_row(sheet: &Sheet, hints: &Hints, lines: &[Vec<(u32, &Cell)>]) -> Result<u32> {
    let cells = || lines.iter().flat_map(|line| line.iter().enumerate());
    let zero = cells().find(|(_, (row, _))| *row == 0).map(|(_, (_, cell))| cell);
    let bottom =
        cells().find(|(reel, (row, _))| hints.rows.get(*reel) == Some(row)).map(|(_, (_, cell))| cell);
    match (hints.top_row, zero, bottom) {
        (Some(top), _, _) => Ok(top),
        (_, Some(zero), Some(bottom)) => Err(sheet.error_at(
            bottom,
            format!("{} counts rows from 1, but the 0 in {} counts from 0", bottom.quoted(), zero.address()),
            "count rows one way, and check the height of the reels",
        )),
        (_, Some(_), None) => Ok(0),
        (_, None, Some(_)) => Ok(1),
        (_, None, None) => Err(sheet.error_at(
            lines[0][0].1,
            "the rows may count from 0 or from 1: no line has a 0 or reaches the bottom row",
            "say which, as in \"lines\": { \"file\": FILE, \"topRow\": 1 }, or with --top-row when importing",
        )),
    }
}

pub(crate) fn read(sheet: &Sheet, hints: &Hints) -> Result<Table<Vec<Vec<u32>>>> {
    let (body, columns) = layout(sheet, hints)?;
    let number = |cell| match whole(cell) {
        Some(row) => Ok((row, cell)),
        None => Err(sheet.error_at(
            cell,
            format!("{} is not a row number", cell.quoted()),
            "give the line a row on each reel",
        )),
    };
    let mut lines: Vec<Vec<(u32, &Cell)>> = Vec::new();
    for row in body.iter().filter(|row| columns.iter().any(|&at| !row[at].is_blank())) {
        lines.push(columns.iter().map(|&at| number(&row[at])).collect::<Result<_>>()?);
    }
    if lines.is_empty() {
        return Err(sheet.error("it holds no paylines", "give each line a row under the headings"));
    }
    let top = top_row(sheet, hints, &lines)?;
    let from_zero = |(reel, &(row, cell)): (usize, &(u32, &Cell))| {
        let height = hints.rows.get(reel).copied().unwrap_or(u32::MAX);
        row.checked_sub(top).filter(|&row| row < height).ok_or_else(|| {
            let fix = format!("use a row from {top} to {}", u64::from(height.max(1)) + u64::from(top) - 1);
            sheet.error_at(cell, format!("reel {} has no row {row}", reel + 1), fix)
        })
    };
    let lines =
        lines.iter().map(|line| line.iter().enumerate().map(from_zero).collect()).collect::<Result<_>>()?;
    Ok(sheet.table(lines, Vec::new()))
}
