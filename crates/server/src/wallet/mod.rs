//! One adapter for every place that a player's money can be.

pub(crate) mod bank;
pub(crate) mod dev;
pub(crate) mod ledger;
pub(crate) mod remote;
pub(crate) mod signing;

use futures_util::future::BoxFuture;
use oddsmith_core::Money;
use serde::{Deserialize, Serialize};

use crate::store::Db;
use crate::wire::Problem;

/// Whose money, and for which game.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Account<'a> {
    pub player: &'a str,
    pub operator: &'a str,
    /// The operator's id for the player.
    pub name: &'a str,
    pub currency: &'a str,
    pub game: &'a str,
    /// The operator's token for the session.
    pub token: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Call {
    Balance,
    Bet,
    Win,
    Rollback,
}

impl Call {
    pub const ALL: [Self; 4] = [Self::Balance, Self::Bet, Self::Win, Self::Rollback];

    pub fn name(self) -> &'static str {
        match self {
            Self::Balance => "balance",
            Self::Bet => "bet",
            Self::Win => "win",
            Self::Rollback => "rollback",
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Order<'a> {
    pub call: Call,
    pub account: Account<'a>,
    /// The round's id; for a balance, any fresh one.
    pub reference: &'a str,
    pub amount: Money,
    pub is_free: bool,
    pub at: i64,
}

#[derive(Debug, Clone)]
pub(crate) enum Answer {
    /// With the balance after it, where the wallet gave one.
    Done(Option<Money>),
    /// The wallet said no.
    Refused(Problem),
    /// There is no telling whether the wallet acted.
    Unknown(String),
}

pub(crate) enum Posted {
    /// The wallet acted inside the caller's transaction.
    Answered(Answer),
    /// Store these bytes, commit, then [`Wallet::deliver`] them.
    Message(String),
}

/// Stored with each round, so that it is paid from the wallet that it was charged to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum WalletKind {
    Ledger,
    Http,
}

impl WalletKind {
    /// The smallest amount that the wallet can move.
    pub fn precision(self) -> Money {
        let micros = if self == Self::Ledger { 1 } else { remote::MICROS_PER_AMOUNT };
        Money::from_micros(micros).expect("a few millionths are in range")
    }
}

pub(crate) trait Wallet: Send + Sync {
    /// Takes an order inside a transaction. An error must roll that transaction back.
    fn post(&self, db: &mut dyn Db, order: &Order) -> Result<Posted, Problem>;

    /// Sends a [`Posted::Message`]. The same message may be sent any number of times.
    fn deliver<'a>(&'a self, _call: Call, _message: &'a str) -> BoxFuture<'a, Answer> {
        Box::pin(std::future::ready(Answer::Unknown("this wallet takes no messages".into())))
    }

    /// The longest that a delivery takes.
    fn timeout_ms(&self) -> i64 {
        0
    }
}
