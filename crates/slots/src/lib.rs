//! The slot file and the plain, readable slot rules.
//!
//! [`read`] turns a file into a [`Slot`]. Its [`Rules`] define the game: a [`Round`] draws a [`Screen`], a
//! [`Mechanic`] finds its [`Win`]s, and each [`Feature`] takes its turn. Faster evaluators are held equal to these.

#![warn(missing_docs)]

mod count_table;
mod event;
mod feature;
pub mod features;
mod file;
pub mod limits;
pub mod mechanics;
mod reach;
mod round;
mod rules;
mod screen;
mod sheet;
mod slot;
mod summary;
mod win;

pub use count_table::CountTable;
pub use event::*;
pub use feature::{Feature, FeatureReader, FeatureSet, SpinPlan};
pub use file::{FIELDS, Places, Reading, SCHEMA, Settings, SymbolNames, read, read_text};
pub use mechanics::Mechanic;
pub use round::{Outcome, Round};
pub use rules::{ReelSet, Rules, Strip, Symbol, SymbolId, SymbolSet, Wild};
pub use screen::{CellSet, Screen};
pub use sheet::*;
pub use slot::{BatchKernel, KernelBuilder, Slot, SlotAction, SlotView};
pub use win::Win;
