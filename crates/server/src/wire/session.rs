use std::collections::BTreeMap;

use serde_json::Value;

use super::{Round, wire};

wire! {
    /// Limits for one session. They only tighten the jurisdiction's.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct SessionLimits {
        /// The most that a round may cost.
        #[schemars(range(min = 1, max = super::MOST_MONEY))]
        pub max_stake: Option<i64>,
        /// The most that the session may lose, net.
        #[schemars(range(min = 1, max = super::MOST_MONEY))]
        pub loss_limit: Option<i64>,
        /// How long the session may go on starting rounds.
        #[schemars(range(min = 1, max = 365 * crate::world::DAY))]
        pub time_limit_ms: Option<i64>,
        /// The time between reality checks.
        #[schemars(range(min = 1, max = 365 * crate::world::DAY))]
        pub reality_check_ms: Option<i64>,
    }

    /// Opens a session. With the token of an earlier one, even an expired play-money one, the player is the same.
    #[ts(optional_fields)]
    pub struct NewSession {
        /// The game's id.
        pub game: String,
        /// Play money only: play under a jurisdiction's rules, such as `GB`, `DE`, `SE` or `CA-ON`.
        pub jurisdiction: Option<String>,
        /// Play money only.
        pub limits: Option<SessionLimits>,
    }

    /// The rules of a session. The server enforces the numbers and `bonusBuy`; the browser obeys the other flags.
    #[derive(PartialEq, Eq)]
    pub struct Rules {
        /// The least time from the start of one round to the start of the next.
        pub min_round_ms: i64,
        /// The most that a round may cost.
        pub max_stake: Option<i64>,
        /// The most that the session may lose, net.
        pub loss_limit: Option<i64>,
        /// How long the session may go on starting rounds.
        pub time_limit_ms: Option<i64>,
        /// The time between reality checks.
        pub reality_check_ms: Option<i64>,
        /// How long a player may play before a forced break.
        pub break_every_ms: Option<i64>,
        /// How long that break lasts.
        pub break_ms: i64,
        /// Whether autoplay may be offered.
        pub autoplay: bool,
        /// Whether faster reels may be offered.
        pub turbo: bool,
        /// Whether the player may cut a reveal short.
        pub slam_stop: bool,
        /// Whether a feature may be bought.
        pub bonus_buy: bool,
        /// Whether a return at or below the stake may be celebrated.
        pub celebrate_losses: bool,
        /// Whether the net position must be on screen.
        pub show_net_position: bool,
        /// Whether the session's length must be on screen.
        pub show_session_time: bool,
        /// Whether the RTP and the top prize's odds must stand at the stake control.
        pub show_odds: bool,
    }

    /// What a session has come to so far.
    pub struct Activity {
        /// Rounds started.
        pub rounds: u64,
        /// The sum of their prices.
        pub staked: i64,
        /// The sum of their payouts.
        pub won: i64,
        /// `won` less `staked`.
        pub net_position: i64,
        /// Since the session began.
        pub elapsed_ms: i64,
        /// Until rounds are refused for want of an acknowledged reality check; 0 when one is due.
        pub reality_check_in_ms: Option<i64>,
        /// Until the next round may start, for the shortest round or a forced break.
        pub next_round_in_ms: i64,
    }

    /// Rounds that an operator has given the player.
    pub struct FreeRounds {
        /// What a spin's `freeRounds` takes.
        pub id: String,
        /// The stake that they are played at.
        pub stake: i64,
        /// How many were given.
        pub total: u32,
        /// How many are left.
        pub remaining: u32,
        /// When they lapse.
        pub expires_at: i64,
    }

    /// A player's session on one game.
    pub struct Session {
        /// The player's id, the same across games and visits.
        pub player: String,
        /// The game's id.
        pub game: String,
        /// A three-letter code; `FUN` for play money unless configured.
        pub currency: String,
        /// How many decimals the currency is shown with.
        pub decimals: u8,
        /// Whether the money is play money.
        pub play_money: bool,
        /// Whether a spin may name its `seed`, and a run its `speed` and `carry`.
        pub dev: bool,
        /// After every round so far, shown or not.
        pub balance: i64,
        /// The stakes on offer, ascending.
        pub stakes: Vec<i64>,
        /// The jurisdiction's code.
        pub jurisdiction: Option<String>,
        /// The language that the operator asked for, as a BCP 47 tag.
        pub language: Option<String>,
        /// Where the operator's lobby is.
        pub lobby_url: Option<String>,
        /// What the jurisdiction and the session's limits come to.
        pub rules: Rules,
        /// The net position and the clocks.
        pub activity: Activity,
        /// The player's variant of each A/B toggle.
        #[ts(type = "Record<string, string>")]
        pub toggles: BTreeMap<String, String>,
        /// The share of sessions that should send telemetry.
        pub telemetry_sample_rate: f64,
        /// Unused free rounds on this game.
        pub free_rounds: Vec<FreeRounds>,
        /// The round that waits for a choice, with all its events so far.
        pub open_round: Option<Round>,
        /// The latest finished round, with all its events. Resume it if `shown` is below their number.
        pub last_round: Option<Round>,
        /// The game's meters, by stake; empty for a game with no carry.
        #[ts(type = "Record<string, unknown>")]
        pub carry: BTreeMap<String, Value>,
    }

    /// A new session.
    pub struct OpenedSession {
        /// The bearer token. The server keeps only its hash.
        pub token: String,
        /// The session.
        #[serde(flatten)]
        pub session: Session,
    }

    /// A player's balance.
    pub struct Balance {
        /// In the session's currency.
        pub balance: i64,
    }

    /// A server seed that is no longer in use.
    pub struct RevealedSeed {
        /// The seed, as hex.
        pub server_seed: String,
        /// SHA-256 of its 32 bytes.
        pub commitment: String,
        /// The client seed that it was used with.
        pub client_seed: String,
        /// How many nonces were used.
        pub rounds: u64,
    }

    /// What the player's next rounds on this game are drawn from.
    pub struct Fairness {
        /// SHA-256 of the server seed in use.
        pub commitment: String,
        /// SHA-256 of the server seed that the next rotation brings in.
        pub next_commitment: String,
        /// The player's seed.
        pub client_seed: String,
        /// The next round's nonce.
        pub nonce: u64,
        /// What the latest rotation revealed.
        pub previous: Option<RevealedSeed>,
    }

    /// Reveals the server seed and brings in the next one.
    #[ts(optional_fields)]
    #[serde(deny_unknown_fields)]
    pub struct Rotation {
        /// 1 to 64 printable ASCII characters. The present one is kept if this is left out.
        #[schemars(regex(pattern = "^[ -~]{1,64}$"))]
        pub client_seed: Option<String>,
    }
}
