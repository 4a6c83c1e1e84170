//! Numbers in any locale. One table uses one decimal mark, so a clear cell settles the doubtful ones.

use unicode_normalization::UnicodeNormalization;

use crate::Decimal;
use crate::sheet::{Cell, Result, Sheet, Stored};

/// The cell's value if `mark` is the decimal mark, with any other mark between groups of three digits.
fn read_with(cell: &Cell, mark: char) -> Option<Decimal> {
    if cell.stored != Stored::Text {
        return Decimal::parse(&cell.text);
    }
    let text: String = cell.text.nfkc().collect();
    let text = text.trim_start_matches(['+', '\'']);
    let (whole, fraction) = text.split_once(mark).map_or((text, None), |(whole, rest)| (whole, Some(rest)));
    let groups: Vec<&str> = whole.split([',', '.', ' ', '\'', '’']).collect();
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let well_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3 && digits(group));
    if groups.len() > 1 && !well_grouped {
        return None;
    }
    Decimal::parse(&(groups.concat() + &fraction.map_or(String::new(), |fraction| format!(".{fraction}"))))
}

/// Whether the cell is a number in some locale.
pub(crate) fn is_number(cell: &Cell) -> bool {
    read_with(cell, '.').or(read_with(cell, ',')).is_some()
}

/// A small whole number that reads the same in every locale, such as an index.
pub(crate) fn whole(cell: &Cell) -> Option<u32> {
    let value = match (read_with(cell, '.'), read_with(cell, ',')) {
        (Some(point), Some(comma)) if point != comma => None,
        (point, comma) => point.or(comma),
    };
    value?.times(1)?.try_into().ok()
}

/// Reads the amounts of one table.
pub(crate) struct Amounts<'a> {
    sheet: &'a Sheet,
    /// The decimal mark, and the cell that shows it.
    mark: Option<(char, &'a Cell)>,
    has_plain_numbers: bool,
}

impl<'a> Amounts<'a> {
    pub fn new(sheet: &'a Sheet, cells: impl IntoIterator<Item = &'a Cell>) -> Result<Self> {
        let mut amounts = Self { sheet, mark: None, has_plain_numbers: false };
        for cell in cells {
            let mark = match (read_with(cell, '.'), read_with(cell, ',')) {
                (Some(_), None) => '.',
                (None, Some(_)) => ',',
                (point, comma) => {
                    amounts.has_plain_numbers |= point == comma && point > Some(Decimal::default());
                    continue;
                }
            };
            match amounts.mark {
                Some((other, first)) if other != mark => {
                    let (this, that) = (cell.quoted(), first.quoted());
                    let cause =
                        format!("{this} and {that} in {} use different decimal marks", first.address());
                    return Err(sheet.error_at(cell, cause, "write every number in the table one way"));
                }
                Some(_) => {}
                None => amounts.mark = Some((mark, cell)),
            }
        }
        Ok(amounts)
    }

    /// The decimal mark for a cell such as `10,000` when no other cell shows it.
    fn likely_mark(&self, cell: &Cell) -> Option<char> {
        // Three decimal places ending in 0 come from a fixed format, which the other numbers would have too.
        let looks_grouped = cell.text.ends_with('0') && self.has_plain_numbers;
        match (cell.text.contains(','), self.sheet.separator) {
            (_, Some(';')) => None,
            (true, separator) => (separator == Some(',') || looks_grouped).then_some('.'),
            (false, separator) => (separator == Some(',') && !looks_grouped).then_some('.'),
        }
    }

    /// Blanks, dashes and `n/a` are 0.
    pub fn read(&self, cell: &Cell) -> Result<Decimal> {
        let refuse =
            |cause: &str, fix: &str| self.sheet.error_at(cell, format!("{} {cause}", cell.quoted()), fix);
        let text = cell.text.to_lowercase();
        if matches!(&*text, "" | "-" | "--" | "–" | "—" | "n/a" | "na" | "n.a." | "none") {
            return Ok(Decimal::default());
        }
        if self.sheet.separator == Some(',')
            && text.len() == 3
            && text.starts_with('0')
            && text.parse::<u8>().is_ok()
        {
            return Err(refuse("looks like the end of a number split at its comma", SPLIT_NUMBER_FIX));
        }
        match (read_with(cell, '.'), read_with(cell, ',')) {
            (Some(point), Some(comma)) if point != comma => {
                match self.mark.map(|(mark, _)| mark).or_else(|| self.likely_mark(cell)) {
                    Some(mark) => Ok(if mark == '.' { point } else { comma }),
                    None => Err(refuse(
                        &format!("may be {} or {}", point.max(comma), point.min(comma)),
                        "write it without a thousands mark, or with other than three decimal places",
                    )),
                }
            }
            (Some(value), _) | (_, Some(value)) => Ok(value),
            _ if text.parse::<f64>().is_ok_and(|number| number.is_finite() && number > 0.0) => Err(refuse(
                "is too large or has more than six decimal places",
                "round it, so that it can become whole credits",
            )),
            _ => Err(refuse("is not a number of 0 or more", "write a plain number, or leave the cell blank")),
        }
    }

    pub fn read_whole(&self, cell: &Cell) -> Result<u32> {
        self.read(cell)?.times(1).and_then(|number| number.try_into().ok()).ok_or_else(|| {
            let cause = format!("{} is not a whole number below 2^32", cell.quoted());
            self.sheet.error_at(cell, cause, "write a whole number")
        })
    }
}

pub(crate) const SPLIT_NUMBER_FIX: &str = "write numbers without commas, or put them in quotes";
