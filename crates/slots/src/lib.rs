//! The slot file and the plain, readable slot rules.
//!
//! [`read_text`] turns a file into a [`Slot`]. Its [`Rules`] define the game: a [`Round`] draws a [`Screen`], a
//! [`Mechanic`] finds its [`Win`]s, and each [`Feature`] takes its turn. Faster evaluators are held equal to these.

#![warn(missing_docs)]

mod cell_set;
mod choice;
mod count_table;
mod event;
mod feature;
mod feature_sheet;
#[doc(hidden)]
pub mod features;
mod file;
mod footprint;
#[doc(hidden)]
pub mod limits;
pub mod mechanics;
mod outcome;
mod prize;
mod reach;
mod round;
mod rules;
mod screen;
mod sheet;
mod slot;
mod strip;
mod summary;
mod variant;
mod weighted;
mod win;

pub use cell_set::CellSet;
pub use choice::{Choice, Opened, SlotAction, SlotView};
pub use count_table::CountTable;
pub use event::{Cell, Placed, SlotEvent, WinKind};
pub use feature::{Feature, FeatureReader, SpinPlan};
pub use feature_sheet::{During, FeatureSheet};
pub use file::{Settings, read_text};
pub use footprint::Footprint;
pub use mechanics::Mechanic;
pub use outcome::{Outcome, SlotCarry};
pub use prize::{Jackpot, Prize};
pub use round::Round;
pub use rules::{Rules, Symbol, SymbolId, SymbolSet, Wild};
pub use screen::Screen;
pub use sheet::{CountRow, Direction, WildMultipliers};
pub use slot::Slot;
pub use strip::{ReelSet, Strip};
pub use weighted::Weighted;
pub use win::Win;

// For the other crates of Oddsmith, and no part of the API.
#[doc(hidden)]
pub use {
    event::{Coin, FeatureSummary, PaidWin, SlotSummary, WinSummary},
    feature::FeatureSet,
    feature_sheet::{FreeOptionSheet, GrowsOn, MeterSheet, StartSheet},
    file::{FIELDS, Places, Reading, SCHEMA, read},
    prize::{Tile, TrailStep},
    sheet::{ComboSheet, MechanicSheet, ModeSheet, ReelSetSheet, SlotSheet, SymbolSheet, WildSheet},
    variant::{BatchKernel, KernelBuilder, PlayRanker},
};
