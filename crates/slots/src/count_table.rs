//! Tables keyed by a count, such as `{"3": 5, "4-5": 20, "6+": 100}`.

use crate::CountRow;

/// A value for each count of symbols. A count without a row gets 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CountTable {
    rows: Vec<CountRow>,
}

impl CountRow {
    /// `value` for the counts from `min` to `max`, or from `min` up.
    pub fn new(min: u32, max: Option<u32>, value: u64) -> Self {
        Self { min, max, value }
    }

    /// Whether the row applies to `count`.
    pub fn covers(&self, count: u32) -> bool {
        self.min <= count && self.max.is_none_or(|max| count <= max)
    }

    /// The row's key in a file.
    #[doc(hidden)]
    pub fn key(&self) -> String {
        match self.max {
            None => format!("{}+", self.min),
            Some(max) if max == self.min => max.to_string(),
            Some(max) => format!("{}-{max}", self.min),
        }
    }
}

impl CountTable {
    pub(crate) const EMPTY: Self = Self { rows: Vec::new() };

    /// A table of rows that do not overlap. Rows worth nothing are dropped.
    pub fn new(mut rows: Vec<CountRow>) -> Self {
        rows.retain(|row| row.value > 0);
        rows.sort_by_key(|row| row.min);
        Self { rows }
    }

    /// The value for `count`.
    #[inline]
    pub fn get(&self, count: u32) -> u64 {
        self.row(count).map_or(0, |row| row.value)
    }

    /// The row that applies to `count`.
    #[inline]
    pub fn row(&self, count: u32) -> Option<&CountRow> {
        self.rows.iter().find(|row| row.covers(count))
    }

    /// The rows, by ascending count.
    pub fn rows(&self) -> &[CountRow] {
        &self.rows
    }

    /// The lowest count that gets anything.
    pub fn least_count(&self) -> Option<u32> {
        self.rows.first().map(|row| row.min)
    }

    /// The highest value, or 0.
    pub fn top_value(&self) -> u64 {
        self.rows.iter().map(|row| row.value).max().unwrap_or(0)
    }

    /// Whether no count gets anything.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}
