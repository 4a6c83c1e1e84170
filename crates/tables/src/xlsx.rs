//! The cells of an XLSX workbook.

use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use crate::page::Page;
use crate::sheet::{Cell, MAX_CELLS, Result, Stored, TableError, too_many_cells};

const MAX_UNPACKED_BYTES: u64 = 200 << 20;
const MAX_SHEETS: usize = 1000;
/// Cells share their text and sheets may share their cells, so the unpacked size bounds neither.
const MAX_CELLS_IN_ALL: usize = 3_000_000;
const MAX_TEXT_BYTES: usize = 100 << 20;

/// What has been read of a workbook.
#[derive(Default)]
struct Amount {
    cells: usize,
    text_bytes: usize,
}

impl Amount {
    fn is_too_much(&self) -> bool {
        self.cells > MAX_CELLS_IN_ALL || self.text_bytes > MAX_TEXT_BYTES
    }
}

fn too_large(place: &str, cause: &str) -> TableError {
    TableError::new(place, cause, "copy the tables into a workbook of their own")
}

fn unreadable(place: &str, why: impl std::fmt::Display) -> TableError {
    let cause = format!("it is not a readable XLSX workbook ({why})");
    TableError::new(place, cause, "save it again as .xlsx or as CSV")
}

fn check_unpacked_size(place: &str, bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|why| unreadable(place, why))?;
    let mut left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|why| unreadable(place, why))?;
        left -= std::io::copy(&mut part.take(left), &mut std::io::sink())
            .map_err(|why| unreadable(place, why))?;
        if left == 0 {
            return Err(too_large(place, "it unpacks to more than 200 MB"));
        }
    }
    Ok(())
}

/// A spreadsheet shows 15 digits; the rest is noise from binary arithmetic.
fn number_text(number: f64) -> String {
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}

fn cells(
    book: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    amount: &mut Amount,
) -> std::result::Result<Vec<Cell>, XlsxError> {
    let mut reader = book.worksheet_cells_reader(name)?;
    let mut cells = Vec::new();
    while let Some(found) = reader
        .next_cell_with_formula_metadata()?
        .filter(|_| cells.len() <= MAX_CELLS && !amount.is_too_much())
    {
        let (text, stored) = match found.value {
            DataRef::Int(number) => (number.to_string(), Stored::Number),
            DataRef::Float(number) => (number_text(number), Stored::Number),
            DataRef::String(text) => (text, Stored::Text),
            DataRef::SharedString(text) => (text.to_owned(), Stored::Text),
            DataRef::Bool(truth) => (truth.to_string().to_uppercase(), Stored::Text),
            DataRef::Error(error) => (error.to_string(), Stored::Text),
            DataRef::Empty if found.formula.is_some() => ("(formula)".into(), Stored::Uncalculated),
            DataRef::Empty => continue,
            _ => ("(date)".into(), Stored::Date),
        };
        (amount.cells, amount.text_bytes) = (amount.cells + 1, amount.text_bytes + text.len());
        cells
            .extend(Some(Cell::new(found.pos.0, found.pos.1, &text, stored)).filter(|cell| !cell.is_blank()));
    }
    Ok(cells)
}

fn pages(file: &str, bytes: &[u8]) -> Result<Vec<Page>> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|why| unreadable(file, why))?;
    let listed = book.sheets_metadata().to_vec();
    if listed.len() > MAX_SHEETS {
        return Err(too_large(file, "it has more than 1,000 sheets"));
    }
    let mut amount = Amount::default();
    let worksheets = listed.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let page = |sheet: calamine::Sheet| {
        let place = format!("{file}, sheet {:?}", sheet.name);
        let cells = match cells(&mut book, &sheet.name, &mut amount) {
            Ok(cells) if cells.len() > MAX_CELLS => Err(too_many_cells(&place)),
            other => other.map_err(|why| unreadable(&place, why)),
        };
        if amount.is_too_much() {
            return Err(too_large(file, "it has more than 3,000,000 cells or 100 MB of text"));
        }
        Ok(Page {
            name: sheet.name,
            place,
            hidden: sheet.visible != SheetVisible::Visible,
            separator: None,
            cells,
        })
    };
    worksheets.map(page).collect()
}

pub(crate) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Page>> {
    check_unpacked_size(file, bytes)?;
    // The XML inside is the user's, and the library indexes by what it says.
    std::panic::catch_unwind(|| pages(file, bytes)).unwrap_or_else(|_| Err(unreadable(file, "it is damaged")))
}
