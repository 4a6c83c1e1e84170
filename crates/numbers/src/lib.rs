//! Numbers: tickets fall for twenty seconds, and each one that is clicked moves a bank that should close on 0.

#![warn(missing_docs)]

mod bots;
mod file;
mod game;
mod rules;
mod settlement;
mod state;

pub use file::{Clock, File, Opening, TaxBase, Terms, Tickets};
use oddsmith_arcade::{Faults, FileGame, Header, Kind};
use oddsmith_core::GameInfo;
pub use settlement::{Receipt, Verdict};
pub use state::{Account, Event, State, Take, Ticket, TicketKind, View};

/// The rules, with the numbers of one file.
#[derive(Debug, Clone)]
pub struct Numbers {
    file: File,
    info: GameInfo,
    definition: String,
    /// What a point of entropy adds to the objective: more than any run can keep.
    entropy_weight: i64,
}

impl Numbers {
    /// The game's numbers.
    pub fn file(&self) -> &File {
        &self.file
    }
}

impl FileGame for Numbers {
    const KIND: &str = "numbers";
    const TEMPLATE: &str = include_str!("template.json");
    type File = File;

    fn build(file: File, header: Header, faults: &mut Faults<'_>) -> Option<Self> {
        file.check(faults);
        let Header { mut info, definition, .. } = header;
        info.ticks_per_second = Some(file.clock.ticks_per_second);
        info.live.lag_ticks = file.clock.lag.into();
        info.live.against_clock = true;
        info.metrics = game::METRICS.map(String::from).into();
        let entropy_weight = 10i64.pow(file.largest_bank().ilog10() + 1);
        Some(Self { file, info, definition, entropy_weight })
    }
}

/// The kind `numbers`, for a registry.
pub fn kind() -> Kind {
    Kind::of::<Numbers>()
}
