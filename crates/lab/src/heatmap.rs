//! Numbers by row and column, for a picture.

use serde::Serialize;

use crate::words::figure;

/// A grid of numbers.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Heatmap {
    /// The rows' names.
    pub rows: Vec<String>,
    /// The columns' names.
    pub columns: Vec<String>,
    /// The numbers, row by row.
    pub values: Vec<Vec<f64>>,
}

impl Heatmap {
    /// A grid with `value(row, column)` in each cell, or none if it would be empty.
    pub fn new(rows: Vec<String>, columns: Vec<String>, value: impl Fn(usize, usize) -> f64) -> Option<Self> {
        let values = (0..rows.len())
            .map(|row| (0..columns.len()).map(|column| value(row, column)).collect())
            .collect();
        (!rows.is_empty() && !columns.is_empty()).then_some(Self { rows, columns, values })
    }
}

/// Names each band by where it starts, in multiples of `unit`.
pub(crate) fn starts(edges: &[i128], unit: f64) -> Vec<String> {
    edges.windows(2).map(|edges| figure(edges[0] as f64 / unit)).collect()
}
