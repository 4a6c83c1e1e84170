//! Games with no stake, which are played as runs over a socket.
//!
//! A run lives in a task of its own while a socket plays it, and is saved every second. The store still has the last
//! word: whoever takes a run raises its `holder`, and the writes of the holder before are then refused.

mod clock;
mod feed;
mod host;
mod lease;
mod name;
mod patch;
mod play;
mod profiles;
mod run;
mod storage;
mod stream;
mod upload;
mod watch;

use oddsmith_core::AnyGame;

pub(crate) use self::lease::Leases;
pub(crate) use self::run::has_sound_ticks;
pub(crate) use self::stream::{Outbox, Stream};
pub(crate) use self::upload::{UploadRoom, Uploaded};
use super::{Context, Reply};
use crate::records::Table;
use crate::wire::{Problem, ProblemCode};

pub(crate) fn no_open_run() -> Problem {
    ProblemCode::NoOpenRun.because("that run is not being played on this socket; call play")
}

fn check_range(name: &str, value: Option<u32>, default: u32, most: u32) -> Reply<u32> {
    let outside = || ProblemCode::BadRequest.because(format!("{name} must be from 1 to {most}"));
    Some(value.unwrap_or(default)).filter(|value| (1..=most).contains(value)).ok_or_else(outside)
}

impl Context {
    /// The game of a token, if it is played as runs.
    fn run_game(&self, table: &Table) -> Reply<&std::sync::Arc<dyn AnyGame>> {
        let game = &self.game_of(table)?.game;
        if game.info().wager.is_some() {
            return Err(ProblemCode::WrongKindOfGame.because("this game is played for a stake; use spin"));
        }
        Ok(game)
    }

    fn require_dev(&self, table: &Table, what: &str) -> Reply<()> {
        if self.dev && table.player.is_play_money() {
            return Ok(());
        }
        Err(ProblemCode::Forbidden.because(format!("only play money under `serve --dev` may send {what}")))
    }
}
