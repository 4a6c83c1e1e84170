//! Oddsmith: an engine for browser games of chance and numbers.
//!
//! This crate is the command line and the registry of game kinds. A studio that adds a game kind or a slot
//! feature in its own crate gets every command by handing its [`Registry`] to [`main`]:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     oddsmith::main(&oddsmith::Registry::default())
//! }
//! ```

#![warn(missing_docs)]

mod arcade_kind;
mod arguments;
mod catalog;
mod commands;
#[doc(hidden)]
pub mod embedded;
mod interrupt;
mod kind;
mod output;
mod player_figures;
mod progress;
mod registry;
mod save;
mod site;
mod slot_figures;
mod slot_kind;
mod stand_in;
mod studio;

use catalog::GameFolder;
pub use catalog::LoadedGame;
#[doc(hidden)]
pub use commands::command_line;
pub use commands::main;
pub use kind::{FiguresRequest, GameKind};
pub use registry::Registry;
pub use {
    oddsmith_arcade as arcade, oddsmith_core as core, oddsmith_gamefile as gamefile, oddsmith_slots as slots,
};
