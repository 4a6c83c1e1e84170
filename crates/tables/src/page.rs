//! A sheet as its file holds it, and the ranges that tables take from it.

use crate::sheet::{Cell, Result, Sheet, TableError};

#[derive(Debug)]
pub(crate) struct Page {
    pub name: String,
    pub place: String,
    pub hidden: bool,
    pub separator: Option<char>,
    pub cells: Result<Vec<Cell>>,
}

/// The rows and columns of `A1:F40`, from 0.
pub(crate) type Area = [std::ops::RangeInclusive<u32>; 2];

pub(crate) fn parse_area(text: &str) -> Option<Area> {
    let corner = |text: &str| {
        let text = text.replace('$', "").to_ascii_uppercase();
        let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_uppercase())?);
        let column =
            (letters.len() <= 3).then(|| letters.bytes().fold(0, |n, c| n * 26 + u32::from(c - b'@')))?;
        Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
    };
    let (from, to) = text.split_once(':')?;
    let (from, to) = (corner(from)?, corner(to)?);
    Some([from.0..=to.0, from.1..=to.1])
}

impl Page {
    pub fn sheet(&self, area: Option<&Area>) -> Result<Sheet> {
        let inside = |cell: &&Cell| {
            area.is_none_or(|[rows, columns]| rows.contains(&cell.row) && columns.contains(&cell.column))
        };
        let cells: Vec<&Cell> = self.cells.as_ref().map_err(Clone::clone)?.iter().filter(inside).collect();
        if cells.is_empty() {
            return Err(TableError::new(
                &self.place,
                "it is empty",
                "check the export, and the name given for it",
            ));
        }
        Sheet::new(self.place.clone(), self.separator, &cells)
    }
}
