//! A sheet of the document. The workbook and the HTML are both drawn from these.

use super::expr::Expr;

/// How a number is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Whole,
    /// With this many decimal places.
    Decimal(usize),
    Percent(usize),
}

#[derive(Debug, Clone)]
pub(super) enum Cell {
    Text(String),
    Number(Expr, Shape),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<u64> for Cell {
    fn from(number: u64) -> Self {
        Expr::number(number as f64).whole()
    }
}

impl Expr {
    pub fn whole(self) -> Cell {
        Cell::Number(self, Shape::Whole)
    }

    pub fn decimal(self, places: usize) -> Cell {
        Cell::Number(self, Shape::Decimal(places))
    }

    pub fn percent(self, places: usize) -> Cell {
        Cell::Number(self, Shape::Percent(places))
    }

    /// A chance as the number of tries to one success.
    pub fn one_in(self) -> Cell {
        let tries =
            if self.is_constant() { Expr::number(self.value.recip()) } else { Expr::number(1.0).over(self) };
        tries.decimal(1)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Title,
    Note,
    Headings,
    Data,
    Total,
}

#[derive(Debug, Clone)]
pub(super) struct Row {
    pub role: Role,
    /// From 0.
    pub number: u32,
    pub cells: Vec<Cell>,
}

#[derive(Debug, Clone)]
pub(super) struct Page {
    pub name: String,
    pub rows: Vec<Row>,
}

impl Page {
    /// `name` must be fit for a sheet, with no apostrophe.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), rows: Vec::new() }
    }

    fn next_number(&self) -> u32 {
        self.rows.last().map_or(0, |row| row.number + 1)
    }

    /// What formulas on other sheets put before a cell of this one.
    pub fn prefix(&self) -> String {
        format!("'{}'!", self.name)
    }

    /// A cell of the row that will be added `rows` after the next one.
    pub fn ahead(&self, rows: usize, column: usize, value: f64) -> Expr {
        let column = rust_xlsxwriter::column_number_to_name(column as u16);
        Expr::new(format!("{}{column}{}", self.prefix(), self.next_number() as usize + rows + 1), value)
    }

    /// Adds a row, and gives a reference to each of its cells.
    pub fn add(&mut self, role: Role, cells: Vec<Cell>) -> Vec<Expr> {
        let value = |cell: &Cell| if let Cell::Number(number, _) = cell { number.value } else { f64::NAN };
        let references =
            cells.iter().enumerate().map(|(column, cell)| self.ahead(0, column, value(cell))).collect();
        let gap = u32::from(role == Role::Title && !self.rows.is_empty());
        self.rows.push(Row { role, number: self.next_number() + gap, cells });
        references
    }

    pub fn row(&mut self, cells: Vec<Cell>) -> Vec<Expr> {
        self.add(Role::Data, cells)
    }

    /// Adds a row of a label and a value, and gives a reference to the value.
    pub fn entry(&mut self, label: &str, value: impl Into<Cell>) -> Expr {
        self.row(vec![label.into(), value.into()]).swap_remove(1)
    }

    /// Whether a cell stands in a column of numbers, and so goes to the right. Labels and lists of facts do not.
    pub fn is_numeric(&self, row: usize, column: usize) -> bool {
        let is_number = |row: usize| {
            matches!(self.rows.get(row).and_then(|row| row.cells.get(column)), Some(Cell::Number(..)))
        };
        let below = (row + 1..self.rows.len()).take_while(|&below| self.rows[below].role == Role::Data);
        column > 0
            && (is_number(row) || self.rows[row].role == Role::Headings && below.take(64).any(is_number))
    }

    /// Starts a section. The note and the headings may be empty.
    pub fn section<H: Into<Cell>>(&mut self, title: &str, note: &str, headings: impl IntoIterator<Item = H>) {
        self.add(Role::Title, vec![title.into()]);
        if !note.is_empty() {
            self.add(Role::Note, vec![note.into()]);
        }
        let headings: Vec<Cell> = headings.into_iter().map(Into::into).collect();
        if !headings.is_empty() {
            self.add(Role::Headings, headings);
        }
    }
}

pub(super) const NO_HEADINGS: [&str; 0] = [];

/// `first`, then `Reel 1` and so on.
pub(super) fn reel_headings(first: &str, reels: usize) -> impl Iterator<Item = String> {
    [first.to_owned()].into_iter().chain((1..=reels).map(|reel| format!("Reel {reel}")))
}

/// A label, then whole numbers.
pub(super) fn labelled(label: impl Into<Cell>, numbers: impl IntoIterator<Item = Expr>) -> Vec<Cell> {
    [label.into()].into_iter().chain(numbers.into_iter().map(Expr::whole)).collect()
}
