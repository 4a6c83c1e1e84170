use serde_json::Value;

use super::wire;

wire! {
    /// A game in the lobby.
    pub struct GameEntry {
        /// Names the game in routes.
        pub id: String,
        /// The family of rules, such as `slot`.
        pub kind: String,
        /// The name that players see.
        pub title: String,
        /// Whether it is played with `spin`, and not as runs with `play`.
        pub has_stake: bool,
        /// The default profile's figures. Null while they are being computed, and for a game that has none.
        #[ts(type = "Figures | null")]
        pub figures: Value,
    }

    /// The games on this server.
    pub struct GameList {
        /// In the order in which they were named.
        pub games: Vec<GameEntry>,
        /// Whether anyone may open a play-money session.
        pub play_money: bool,
    }

    /// Another price for a round, such as an ante bet or a bonus buy.
    pub struct ModeOffer {
        /// What a spin's `mode` takes.
        pub id: String,
        /// In credits: the price is stake x this / the game's `cost`.
        pub cost: u64,
        /// Whether it buys a feature outright.
        pub buys_feature: bool,
    }

    /// The session's game, on the session's RTP profile.
    pub struct GameDetails {
        /// Names the game in routes.
        pub id: String,
        /// The family of rules, such as `slot`.
        pub kind: String,
        /// The name that players see.
        pub title: String,
        /// The RTP profile; null for the default one.
        pub profile: Option<String>,
        /// The credits that a stake buys; null for a game with no stake.
        pub cost: Option<u64>,
        /// The modes that this session may play.
        pub modes: Vec<ModeOffer>,
        /// What the browser needs to draw the game and explain its rules. Its shape depends on `kind`.
        #[ts(type = "unknown")]
        pub sheet: Value,
        /// Null while they are being computed, and for a game that has none.
        #[ts(type = "Figures | null")]
        pub figures: Value,
    }

    /// A game's largest win.
    pub struct TopPrize {
        /// In stakes.
        pub multiple: f64,
        /// Its chance in one round.
        pub probability: f64,
        /// Whether it is the largest win of one spin, in a game whose whole rounds have no largest win.
        #[ts(optional)]
        pub single_spin: Option<bool>,
    }

    /// A game's math. Shares are fractions of 1.
    pub struct Figures {
        /// How the figures were found.
        #[ts(type = "\"exact\" | \"simulated\"")]
        pub method: String,
        /// The return to the player.
        pub rtp: f64,
        /// Half the width of its 95 % interval, if it is simulated.
        #[ts(optional)]
        pub rtp_margin: Option<f64>,
        /// The return for the `best` and the `worst` play, where a choice matters.
        #[ts(optional, type = "{ best: number, worst: number }")]
        pub play: Option<std::collections::BTreeMap<String, f64>>,
        /// The share of rounds that win.
        pub hit_rate: f64,
        /// Of one round, in stakes.
        pub std_dev: f64,
        /// Null where it is not known.
        pub top_prize: Option<TopPrize>,
        /// Those of each bet mode, by its id.
        #[ts(optional, type = "Record<string, Figures>")]
        pub modes: Option<std::collections::BTreeMap<String, Figures>>,
    }
}
