use std::collections::BTreeMap;

use serde_json::Value;

use super::{RunEntry, wire};

wire! {
    /// What a player has kept in a game with no stake.
    pub struct Profile {
        /// What leaderboards call the player, in every game.
        pub name: String,
        /// What the next run starts from: currencies, campaign, upgrades. Null at first.
        #[ts(type = "unknown")]
        pub carry: Value,
        /// How many runs have been finished, practice aside.
        pub runs: u64,
        /// The run that holds the player's place on the leaderboard.
        pub best: Option<RunEntry>,
        /// The run that `play` would resume.
        pub open_run: Option<RunEntry>,
        /// The options that a run may be started with, and the values of each.
        #[ts(type = "Record<string, Array<string>>")]
        pub options: BTreeMap<String, Vec<String>>,
    }

    /// Sets what leaderboards call the player.
    #[serde(deny_unknown_fields)]
    pub struct NewName {
        /// Up to 20 letters, digits, spaces, hyphens, underscores and apostrophes, in any script.
        #[schemars(length(min = 1))]
        pub name: String,
    }

    /// Asks for the top of a leaderboard.
    #[ts(optional_fields)]
    pub struct LeaderboardQuery {
        /// 1 to 100; 20 if left out.
        #[schemars(range(min = 1, max = 100))]
        pub limit: Option<u32>,
    }

    /// A player's best run.
    pub struct Place {
        /// From 1. The earlier run wins a tie.
        pub rank: u64,
        /// The player's own text.
        pub name: String,
        /// The game's objective: a 64-bit integer.
        pub score: String,
        /// The game's own summary of the run.
        #[ts(type = "unknown")]
        pub outcome: Value,
        /// Anyone who sees the leaderboard may watch or export this run.
        pub run_id: String,
        /// When the run began.
        pub at: i64,
        /// Whether it is the caller's.
        pub is_you: bool,
    }

    /// The best runs on the game file now served, among play-money players or among one operator's.
    pub struct Leaderboard {
        /// Best first.
        pub places: Vec<Place>,
        /// The caller's place, however far down.
        pub you: Option<Place>,
    }

    /// The player's best runs, for a lobby.
    pub struct Bests {
        /// By game.
        #[ts(type = "Record<string, RunEntry>")]
        pub bests: BTreeMap<String, RunEntry>,
    }
}
