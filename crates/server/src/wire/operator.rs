use std::collections::BTreeMap;

use serde_json::Value;

use super::{GameEntry, RoundEntry, SessionLimits, wire};

wire! {
    /// A game that an operator may launch.
    pub struct OperatorGame {
        /// The game.
        #[serde(flatten)]
        pub game: GameEntry,
        /// Its RTP profiles besides the default one, each with its figures.
        pub profiles: BTreeMap<String, Value>,
    }

    /// An operator's games.
    pub struct OperatorGames {
        /// In the order in which they were named.
        pub games: Vec<OperatorGame>,
    }

    /// Opens a session for one of the operator's players.
    #[serde(deny_unknown_fields)]
    pub struct Launch {
        /// The operator's id for the player: 1 to 128 characters.
        #[schemars(length(min = 1, max = 128), regex(pattern = super::PRINTABLE))]
        pub player: String,
        /// The game's id.
        pub game: String,
        /// Three capital letters.
        #[schemars(regex(pattern = super::CURRENCY))]
        pub currency: String,
        /// What the operator's wallet wants as `token`. Required with an HTTP wallet.
        #[schemars(length(min = 1, max = 1024), regex(pattern = super::PRINTABLE))]
        pub wallet_token: Option<String>,
        /// The operator's own jurisdiction if left out.
        pub jurisdiction: Option<String>,
        /// The player's age. Where a stake cap depends on it, leaving it out gives the lower cap.
        pub age: Option<u8>,
        /// The session's own limits.
        pub limits: Option<SessionLimits>,
        /// A BCP 47 tag.
        #[schemars(regex(pattern = "^[A-Za-z0-9-]{2,35}$"))]
        pub language: Option<String>,
        /// An http or https address that the game's home button leads to.
        #[schemars(length(max = 2048), regex(pattern = "^https?://"))]
        pub lobby_url: Option<String>,
    }

    /// A launched session.
    pub struct Launched {
        /// The player's bearer token.
        pub token: String,
        /// The path of the game's page, with the token in its fragment.
        pub url: String,
        /// The server's id for the player.
        pub player: String,
        /// When the session expires, unless it is used.
        pub expires_at: i64,
    }

    /// Moves money into or out of a player's account in the built-in ledger.
    #[serde(deny_unknown_fields)]
    pub struct Transfer {
        /// The operator's id for the transfer. The same id again changes nothing.
        #[schemars(length(min = 1, max = 128), regex(pattern = super::PRINTABLE))]
        pub id: String,
        /// The operator's id for the player.
        #[schemars(length(min = 1, max = 128), regex(pattern = super::PRINTABLE))]
        pub player: String,
        /// Three capital letters.
        #[schemars(regex(pattern = super::CURRENCY))]
        pub currency: String,
        /// Positive for a deposit, negative for a withdrawal, 0 to read the balance.
        #[schemars(range(min = -super::MOST_MONEY, max = super::MOST_MONEY))]
        pub amount: i64,
    }

    /// Gives a player free rounds.
    #[serde(deny_unknown_fields)]
    pub struct Grant {
        /// The operator's id for the grant. The same id again changes nothing.
        #[schemars(length(min = 1, max = 128), regex(pattern = super::PRINTABLE))]
        pub id: String,
        /// The operator's id for the player.
        #[schemars(length(min = 1, max = 128), regex(pattern = super::PRINTABLE))]
        pub player: String,
        /// The game's id.
        pub game: String,
        /// Three capital letters.
        #[schemars(regex(pattern = super::CURRENCY))]
        pub currency: String,
        /// One of the game's stakes in that currency.
        pub stake: i64,
        /// 1 to 10,000.
        #[schemars(range(min = 1, max = 10_000))]
        pub rounds: u32,
        /// When they lapse; in 30 days if left out.
        pub expires_at: Option<i64>,
    }

    /// Takes back what is left of a grant.
    #[serde(deny_unknown_fields)]
    pub struct Revocation {
        /// The operator's id for the grant.
        #[schemars(length(min = 1, max = 128), regex(pattern = super::PRINTABLE))]
        pub id: String,
        /// The operator's id for the player.
        #[schemars(length(min = 1, max = 128), regex(pattern = super::PRINTABLE))]
        pub player: String,
    }

    /// Names a player.
    pub struct PlayerQuery {
        /// The operator's id for the player.
        #[schemars(length(min = 1, max = 128), regex(pattern = super::PRINTABLE))]
        pub player: String,
    }

    /// Asks for a page of one player's rounds on one game, newest first.
    pub struct PlayerRoundsQuery {
        /// The operator's id for the player.
        #[schemars(length(min = 1, max = 128), regex(pattern = super::PRINTABLE))]
        pub player: String,
        /// The game's id.
        #[schemars(length(min = 1, max = 128), regex(pattern = super::PRINTABLE))]
        pub game: String,
        /// The `next` of the page before.
        pub before: Option<i64>,
        /// 1 to 100; 20 if left out.
        #[schemars(range(min = 1, max = 100))]
        pub limit: Option<u32>,
    }

    /// A round whose win or rollback the wallet has not confirmed.
    pub struct UnsettledRound {
        /// The round.
        #[serde(flatten)]
        pub entry: RoundEntry,
        /// The operator's id for the player.
        pub player: String,
        /// What the wallet last said.
        pub reason: Option<String>,
    }

    /// The operator's unsettled rounds.
    pub struct Unsettled {
        /// The oldest 1,000.
        pub rounds: Vec<UnsettledRound>,
    }

    /// A range of UTC days, at most 92.
    pub struct DailyQuery {
        /// The first day, as YYYY-MM-DD; the last day if left out.
        #[schemars(regex(pattern = super::DATE))]
        pub from: Option<String>,
        /// The last day; today if left out.
        #[schemars(regex(pattern = super::DATE))]
        pub to: Option<String>,
    }

    /// The finished rounds that began on one day, for one game and currency. Sums are strings: they can pass 2^53.
    pub struct DailyRow {
        /// As YYYY-MM-DD.
        pub day: String,
        /// The game's id.
        pub game: String,
        /// The currency.
        pub currency: String,
        /// Paid rounds.
        pub rounds: i64,
        /// The sum of their prices.
        pub turnover: String,
        /// The sum of their payouts.
        pub payout: String,
        /// `payout` / `turnover`; null with no turnover.
        pub rtp: Option<f64>,
        /// Free rounds, which count toward none of the above.
        pub free_rounds: i64,
        /// The sum of their payouts.
        pub free_payout: String,
    }

    /// Daily turnover and RTP.
    pub struct DailyReport {
        /// By day, game and currency.
        pub days: Vec<DailyRow>,
    }

    /// What new sessions get, on every server at once. It overrides the configuration file, name by name.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct RemoteConfig {
        /// The RTP profile by game id; null for the game's default.
        pub profiles: BTreeMap<String, Option<String>>,
        /// Each toggle's variants, with their weights.
        pub toggles: BTreeMap<String, BTreeMap<String, u32>>,
    }

    /// A kind of client report.
    #[derive(Copy, PartialEq, Eq)]
    pub enum ReportKind {
        /// Uncaught errors.
        Crash,
        /// Timings, frame rates and error codes.
        Telemetry,
    }

    /// Asks for a page of clients' reports, oldest first.
    pub struct ReportsQuery {
        /// Which reports.
        pub kind: ReportKind,
        /// The `id` of the last report of the page before.
        #[schemars(regex(pattern = super::ID))]
        pub after: Option<String>,
    }

    /// A page of reports.
    pub struct Reports {
        /// Up to 200, each as the client sent it, with `id`, `at`, `game` and `toggles` added.
        pub reports: Vec<Value>,
    }
}
