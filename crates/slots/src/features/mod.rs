//! The built-in features, one module each.

mod big_win;
mod cascades;
mod free_games;
mod hold_and_spin;

pub use big_win::BigWinCelebration;
pub use cascades::Cascades;
pub use free_games::FreeGames;
pub use hold_and_spin::HoldAndSpin;
