//! A grid of cleaned cells that remember where they came from.

use std::collections::BTreeSet;

/// The most cells in one sheet, counting the blanks between filled ones.
pub(crate) const MAX_CELLS: usize = 1_000_000;
/// The most rows, and the most columns, in one table.
const MAX_SIDE: usize = 16_384;

/// Why a table was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
#[non_exhaustive]
pub struct TableError {
    /// The file, and where known the sheet and cell.
    pub place: String,
    /// What is wrong there.
    pub cause: String,
    /// What to do about it.
    pub fix: String,
}

impl TableError {
    pub(crate) fn new(place: &str, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { place: place.into(), cause: cause.into(), fix: fix.into() }
    }
}

pub(crate) type Result<T> = std::result::Result<T, TableError>;

/// A table's contents.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table<T> {
    /// What was read.
    pub value: T,
    /// The file and sheet that it came from.
    pub place: String,
    /// What was left out or interpreted, for the user to check.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stored {
    Text,
    /// A workbook's number: its text has a decimal point whatever the user's locale.
    Number,
    Date,
    /// A formula saved without its result.
    Uncalculated,
}

#[derive(Debug, Clone)]
pub(crate) struct Cell {
    pub text: String,
    pub stored: Stored,
    pub row: u32,
    pub column: u32,
}

/// Drops what cannot be seen: outer spaces, zero-width marks and padding NULs.
fn clean(text: &str) -> String {
    let invisible = |c: char| c.is_whitespace() || matches!(c, '\0' | '\u{200b}'..='\u{200f}' | '\u{feff}');
    text.trim_matches(invisible).to_owned()
}

impl Cell {
    pub fn new(row: u32, column: u32, text: &str, stored: Stored) -> Self {
        Self { text: clean(text), stored, row, column }
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn column_name(&self) -> String {
        let (mut name, mut rest) = (String::new(), u64::from(self.column) + 1);
        while rest > 0 {
            name.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        name
    }

    pub fn address(&self) -> String {
        format!("{}{}", self.column_name(), u64::from(self.row) + 1)
    }

    /// The text for a message: short, and with control characters escaped.
    pub fn quoted(&self) -> String {
        let short: String = self.text.chars().take(60).collect();
        format!("{short:?}")
    }
}

/// The rows and columns that hold anything. Every row has the same length.
#[derive(Debug, Clone)]
pub(crate) struct Sheet {
    pub place: String,
    /// What separated a text file's fields.
    pub separator: Option<char>,
    pub rows: Vec<Vec<Cell>>,
}

impl Sheet {
    pub fn new(place: String, separator: Option<char>, cells: &[&Cell]) -> Result<Self> {
        let used = |axis: fn(&Cell) -> u32| -> Vec<u32> {
            cells.iter().map(|cell| axis(cell)).collect::<BTreeSet<_>>().into_iter().collect()
        };
        let (row_numbers, columns) = (used(|cell| cell.row), used(|cell| cell.column));
        if row_numbers.len().saturating_mul(columns.len()) > MAX_CELLS {
            return Err(too_many_cells(&place));
        }
        if row_numbers.len().max(columns.len()) > MAX_SIDE {
            return Err(TableError::new(&place, "it has more than 16,384 rows or columns", NAME_A_RANGE));
        }
        let blank_row =
            |&row| columns.iter().map(|&column| Cell::new(row, column, "", Stored::Text)).collect();
        let mut rows: Vec<Vec<Cell>> = row_numbers.iter().map(blank_row).collect();
        for &cell in cells {
            let row = row_numbers.partition_point(|&row| row < cell.row);
            rows[row][columns.partition_point(|&column| column < cell.column)] = cell.clone();
        }
        Ok(Self { place, separator, rows })
    }

    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    pub fn transposed(&self) -> Self {
        let rows =
            (0..self.width()).map(|at| self.rows.iter().map(|row| row[at].clone()).collect()).collect();
        Self { place: self.place.clone(), separator: self.separator, rows }
    }

    pub fn error(&self, cause: impl Into<String>, fix: impl Into<String>) -> TableError {
        TableError::new(&self.place, cause, fix)
    }

    /// A fault in one cell. What the spreadsheet did to the cell outranks what the reader expected of it.
    pub fn error_at(&self, cell: &Cell, cause: impl Into<String>, fix: impl Into<String>) -> TableError {
        let place = format!("{}, cell {}", self.place, cell.address());
        match cell.stored {
            Stored::Date => TableError::new(
                &place,
                "the spreadsheet has turned this cell into a date",
                "format the cell as text and type it again",
            ),
            Stored::Uncalculated => TableError::new(
                &place,
                "this formula was saved without its result",
                "open the workbook in a spreadsheet, recalculate it and save it",
            ),
            _ => TableError::new(&place, cause, fix),
        }
    }

    pub fn table<T>(&self, value: T, notes: Vec<String>) -> Table<T> {
        let notes = notes.into_iter().map(|note| format!("{}: {note}", self.place)).collect();
        Table { value, place: self.place.clone(), notes }
    }
}

pub(crate) fn too_many_cells(place: &str) -> TableError {
    TableError::new(place, "it has more than 1,000,000 cells", "keep the table on a sheet of its own")
}

pub(crate) fn filled(row: &[Cell]) -> impl Iterator<Item = &Cell> {
    row.iter().filter(|cell| !cell.is_blank())
}

/// The filled cells of one column.
pub(crate) fn column(rows: &[Vec<Cell>], at: usize) -> impl Iterator<Item = &Cell> + Clone {
    rows.iter().map(move |row| &row[at]).filter(|cell| !cell.is_blank())
}

pub(crate) const NAME_A_RANGE: &str =
    "keep one table on a sheet, or name its cells after the file, as in FILE#Sheet!A1:F40 or FILE#A1:F40";
