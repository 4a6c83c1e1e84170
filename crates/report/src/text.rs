//! Numbers and tables as plain text.

use std::fmt;

pub use oddsmith_lab::words::grouped;

/// "1 flaw" or "2 flaws".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A share of 1 as a percentage with four decimals.
pub fn percent(share: f64) -> String {
    format!("{:.4} %", share * 100.0)
}

/// A chance as "1 in N".
pub fn odds(chance: f64) -> String {
    if chance > 0.0 { odds_of_log(chance.log10()) } else { "never".into() }
}

/// [`odds`] from the logarithm of the chance to base 10.
pub(crate) fn odds_of_log(log10_chance: f64) -> String {
    let (exponent, rounds) = ((-log10_chance).floor(), 10f64.powf(-log10_chance));
    match rounds {
        ..100.0 => format!("1 in {:.2}", rounds),
        ..1e12 => format!("1 in {}", grouped(rounds.round() as u64)),
        _ => format!("1 in {:.1}e{exponent}", 10f64.powf(-log10_chance - exponent)),
    }
}

/// A multiple of the cost, such as "2.5x" or "5,000x".
pub fn times(multiple: f64) -> String {
    let written = format!("{multiple:.2}");
    let (whole, decimals) = written.split_once('.').unwrap_or((&written, ""));
    let decimals = decimals.trim_end_matches('0');
    format!("{}{}{decimals}x", grouped(whole), if decimals.is_empty() { "" } else { "." })
}

/// Rows of cells, indented under a heading. The first column is aligned left.
pub(crate) struct Table {
    rows: Vec<Vec<String>>,
    /// The columns from this one on are aligned left as well.
    prose_from: usize,
}

impl Table {
    /// Columns of numbers under these headings.
    pub fn of_numbers(headings: &[&str]) -> Self {
        Self { rows: vec![headings.iter().map(|&heading| heading.into()).collect()], prose_from: usize::MAX }
    }

    /// Labels, values and remarks, with no headings.
    pub fn of_facts() -> Self {
        Self { rows: Vec::new(), prose_from: 0 }
    }

    /// The same table with its last column aligned left.
    pub fn ending_in_prose(self) -> Self {
        Self { prose_from: self.rows[0].len() - 1, ..self }
    }

    /// The same table with its headings left out.
    pub fn without_headings(self) -> Self {
        Self { rows: Vec::new(), ..self }
    }

    pub fn row<const N: usize>(&mut self, cells: [&str; N]) {
        self.rows.push(cells.map(str::to_owned).to_vec());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A row's last cell may run on, so that a long remark does not widen its column.
        let sized = |row: &Vec<String>, column: usize| {
            row.get(column)
                .filter(|_| column + 1 < row.len() || column < self.prose_from)
                .map(|cell| cell.chars().count())
        };
        let width = |column: usize| self.rows.iter().filter_map(|row| sized(row, column)).max().unwrap_or(0);
        for row in &self.rows {
            let pad = |(column, cell): (usize, &String)| match width(column) {
                width if column == 0 || column >= self.prose_from => format!("{cell:<width$}"),
                width => format!("{cell:>width$}"),
            };
            write!(f, "\n  {}", row.iter().enumerate().map(pad).collect::<Vec<_>>().join("   ").trim_end())?;
        }
        Ok(())
    }
}

/// A bar of up to 20 blocks for `share` of `whole`.
pub(crate) fn bar(share: f64, whole: f64) -> String {
    "▇".repeat((20.0 * share / whole).round().clamp(0.0, 20.0) as usize)
}
