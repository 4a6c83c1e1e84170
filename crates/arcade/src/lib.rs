//! Games whose rules are Rust and whose numbers are a file.
//!
//! A game describes its file as a struct and implements [`FileGame`]. [`Kind::of`] then reads such files, reports
//! every mistake at its line, and gives the JSON Schema and the template for `oddsmith new`.

#![warn(missing_docs)]

mod faults;
mod kind;
mod setup;
mod shape;

pub use faults::Faults;
pub use kind::{FileGame, Header, Kind};
pub use setup::check_plain;
