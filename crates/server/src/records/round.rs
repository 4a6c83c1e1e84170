//! A stored round.

use std::collections::BTreeMap;

use oddsmith_core::{Checkpoint, Digest, Money, Transcript};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::to_json;
use crate::store::{Db, Row, StoreError, Stored, params};
use crate::wallet::WalletKind;
use crate::wire::{Problem, RoundEntry, RoundStatus};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StoredProof {
    pub commitment: Digest,
    pub client_seed: String,
    pub nonce: u64,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum RunRecord {
    /// The rules wait for a choice.
    Waiting(Checkpoint),
    Over(Transcript),
}

/// A reply that is held back until the wallet has confirmed the money in it.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Draft {
    pub key: String,
    /// A hash of the request, which a retry must match.
    pub request: String,
    pub first_event: u32,
    pub events: Vec<Box<RawValue>>,
    pub summary: Map<String, Value>,
    pub choices: Vec<Value>,
    pub view: Value,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RoundData {
    pub session: String,
    pub started_at: i64,
    pub wallet: WalletKind,
    /// The operator's token that the bet was sent with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wallet_token: Option<String>,
    pub run: RunRecord,
    /// How many events there have been.
    pub events: u32,
    /// `None` for a seed that was named in development mode.
    pub proof: Option<StoredProof>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub toggles: BTreeMap<String, String>,
    /// What the seat keeps, once the stake is confirmed.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub carry: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draft: Option<Draft>,
    /// The exact bytes of the transfer that is under way; every attempt sends these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// How often that transfer has failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failures: Option<u32>,
    /// Whether the bet went out more than once, so that a refusal of one copy says nothing of another.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_resent: bool,
    /// When the operator declared that it had squared the round by hand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resolved_at: Option<i64>,
    /// Why the round is void, or why its win is unpaid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trouble: Option<Problem>,
}

#[derive(Debug)]
pub(crate) struct RoundRecord {
    pub id: String,
    pub player: String,
    pub game: String,
    /// Counts the player's rounds on the game, from 1.
    pub number: i64,
    pub operator: String,
    pub currency: String,
    pub status: RoundStatus,
    pub price: Money,
    /// The stored outcome. It is a secret until [`Self::is_over`].
    pub payout: Money,
    pub free_rounds: Option<String>,
    pub due_at: Option<i64>,
    pub data: RoundData,
}

macro_rules! select {
    ($condition:literal) => {
        concat!(
            "SELECT id, player, game, number, operator, currency, status, price, payout, free_rounds, due_at, data
             FROM rounds WHERE ",
            $condition
        )
    };
}

impl RoundStatus {
    const ALL: [Self; 7] = [
        Self::Debiting,
        Self::Open,
        Self::Paying,
        Self::Settled,
        Self::Owed,
        Self::Cancelling,
        Self::Cancelled,
    ];

    /// The status as it is written on the wire and in the store.
    pub fn name(self) -> &'static str {
        match self {
            Self::Debiting => "debiting",
            Self::Open => "open",
            Self::Paying => "paying",
            Self::Settled => "settled",
            Self::Owed => "owed",
            Self::Cancelling => "cancelling",
            Self::Cancelled => "cancelled",
        }
    }

    pub(crate) fn read(name: &str) -> Stored<Self> {
        let found = Self::ALL.into_iter().find(|status| status.name() == name);
        found.ok_or_else(|| StoreError(format!("a stored round has the unknown status {name:?}")))
    }
}

impl RoundRecord {
    fn from_row(row: &Row) -> Stored<Self> {
        Ok(Self {
            id: row.text(0)?.into(),
            player: row.text(1)?.into(),
            game: row.text(2)?.into(),
            number: row.int(3)?,
            operator: row.text(4)?.into(),
            currency: row.text(5)?.into(),
            status: RoundStatus::read(row.text(6)?)?,
            price: row.money(7)?,
            payout: row.money(8)?,
            free_rounds: row.text(9).ok().map(String::from),
            due_at: row.int(10).ok(),
            data: row.json(11)?,
        })
    }

    fn all(rows: Vec<Row>) -> Stored<Vec<Self>> {
        rows.iter().map(Self::from_row).collect()
    }

    pub fn find(db: &mut dyn Db, id: &str) -> Stored<Option<Self>> {
        Ok(Self::all(db.query(select!("id = ?1"), params![id])?)?.pop())
    }

    /// The round that keeps the player from starting another on this game.
    pub fn active(db: &mut dyn Db, player: &str, game: &str) -> Stored<Option<Self>> {
        // Only the newest round can be active, and asking for it by number needs no luck with the query planner.
        let sql = select!(
            "player = ?1 AND game = ?2 AND number = (SELECT MAX(number) FROM rounds WHERE player = ?1 AND game = ?2)
             AND status NOT IN ('settled', 'owed', 'cancelled')"
        );
        Ok(Self::all(db.query(sql, params![player, game])?)?.pop())
    }

    pub fn history(db: &mut dyn Db, player: &str, game: &str, before: i64, limit: i64) -> Stored<Vec<Self>> {
        let sql = select!("player = ?1 AND game = ?2 AND number < ?3 ORDER BY number DESC LIMIT ?4");
        Self::all(db.query(sql, params![player, game, before, limit])?)
    }

    /// Every round, a page at a time.
    pub fn page(db: &mut dyn Db, after: &str) -> Stored<Vec<Self>> {
        Self::all(db.query(select!("id > ?1 ORDER BY id LIMIT 1000"), params![after])?)
    }

    /// An operator's rounds whose money is in doubt, oldest first.
    pub fn unsettled(db: &mut dyn Db, operator: &str) -> Stored<Vec<Self>> {
        let sql = select!(
            "id IN (SELECT id FROM rounds WHERE due_at >= 0 AND operator = ?1 AND status <> 'open')
             ORDER BY id LIMIT 1000"
        );
        Self::all(db.query(sql, params![operator])?)
    }

    pub fn save(&self, db: &mut dyn Db) -> Stored<()> {
        db.execute(
            "INSERT INTO rounds
             (id, player, game, number, operator, currency, status, price, payout, free_rounds, due_at, data)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)
             ON CONFLICT (id) DO UPDATE SET
             status = excluded.status, payout = excluded.payout, due_at = excluded.due_at, data = excluded.data",
            params![
                &self.id,
                &self.player,
                &self.game,
                self.number,
                &self.operator,
                &self.currency,
                self.status.name(),
                self.price,
                self.payout,
                self.free_rounds.as_ref(),
                self.due_at,
                &to_json(&self.data),
            ],
        )?;
        Ok(())
    }

    pub fn transcript(&self) -> &Transcript {
        match &self.data.run {
            RunRecord::Waiting(checkpoint) => &checkpoint.transcript,
            RunRecord::Over(transcript) => transcript,
        }
    }

    /// Whether the round was charged for and has ended, so that its seed and payout may be told.
    pub fn is_over(&self) -> bool {
        matches!(self.status, RoundStatus::Paying | RoundStatus::Settled | RoundStatus::Owed)
    }

    pub fn entry(&self) -> RoundEntry {
        let opening = &self.transcript().opening;
        RoundEntry {
            round_id: self.id.clone(),
            game: self.game.clone(),
            started_at: self.data.started_at,
            status: self.status,
            currency: self.currency.clone(),
            stake: opening.stake.micros(),
            price: self.price.micros(),
            payout: if self.is_over() { self.payout.micros() } else { 0 },
            mode: opening.setup.mode.clone(),
            profile: opening.setup.profile.clone(),
            free_rounds: self.free_rounds.clone(),
            toggles: self.data.toggles.clone(),
        }
    }
}
