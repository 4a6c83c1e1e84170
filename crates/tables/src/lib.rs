//! Reads a slot's tables from CSV and XLSX files, as mathematicians keep them and spreadsheets save them.
//!
//! Open a [`Workbook`] and ask it for one kind of table, with [`Hints`] of what the game already says. A table
//! is read in full or refused with a [`TableError`] that names the cell: nothing ambiguous is guessed.
//!
//! This crate serves the `oddsmith` command. Its Rust API may change in any release.

#![doc(hidden)]
#![warn(missing_docs)]

mod counts;
mod csv;
mod decimal;
mod hints;
mod labels;
mod lines;
mod numbers;
mod page;
mod paytable;
mod sheet;
mod strips;
mod workbook;
mod xlsx;

pub use counts::SymbolCounts;
pub use decimal::Decimal;
pub use hints::Hints;
pub use paytable::{CountRange, SymbolPays};
pub use sheet::{Table, TableError};
pub use strips::Strips;
pub use workbook::{Kind, RULES_SHEET, THIS_WORKBOOK, Workbook, split_reference};
