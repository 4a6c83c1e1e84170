//! The sizes that a slot may have. Each is well above real use.

/// Reels in a grid.
pub const MAX_REELS: usize = 12;
/// Rows on a reel.
pub const MAX_ROWS: usize = 12;
/// Symbols in a game.
pub const MAX_SYMBOLS: usize = 64;
/// Stops on a strip.
pub(crate) const MAX_STOPS: usize = 10_000;
/// Stops on all the strips of a game, with those of each profile counted anew.
pub(crate) const MAX_STOPS_IN_ALL: usize = 2_000_000;
/// Reel sets in a game, and profiles.
pub const MAX_SETS: usize = 32;
/// Paylines in a game.
pub(crate) const MAX_LINES: usize = 4096;
/// Combos in a game.
pub const MAX_COMBOS: usize = 256;
/// A round's cost, in credits.
pub(crate) const MAX_COST: u64 = 1_000_000_000;
/// Any one multiplier.
pub(crate) const MAX_MULTIPLIER: u64 = 1_000_000;
/// A pay, or a round's win, in credits. A JSON number holds it exactly.
pub const MAX_CREDITS: u64 = (1 << 53) - 1;
/// Spins in one award of free games.
pub(crate) const MAX_AWARD: u64 = 10_000;
/// Screens in one spin. Cascades that get this far count as endless.
pub const MAX_SCREENS: u32 = 1000;
/// Spins in one round.
pub const MAX_SPINS: u32 = 100_000;
/// Cells in the events of a round, or of its part between two choices: the grid's for each event, and each win's own.
/// A replay or a server holds them all, at some tens of bytes each.
pub(crate) const MAX_CELLS_TOLD: u64 = 5_000_000;
/// Segments of a wheel, tiles on a pick's board, and steps of a trail.
pub const MAX_PRIZES: usize = 64;
/// The size of a meter or a trail.
pub(crate) const MAX_LEVEL: u64 = 10_000;
/// Jackpot tiers in a game.
pub const MAX_JACKPOTS: usize = 16;
/// Bet modes in a game.
pub(crate) const MAX_MODES: usize = 8;
