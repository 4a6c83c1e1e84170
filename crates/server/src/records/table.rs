//! A player, their session and their seat, loaded and saved together.

use std::collections::BTreeMap;

use oddsmith_core::Money;
use serde::{Deserialize, Serialize};

use super::{RoundRecord, Seat, to_json};
use crate::store::{Access, Db, Row, StoreError, Stored, params};
use crate::wallet::Account;
use crate::wire::Rules;

/// Kept for the player and not the session, so that a second tab or game does not get round them.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlayerClocks {
    pub last_round_at: i64,
    pub playing_since: i64,
}

#[derive(Debug)]
pub(crate) struct Player {
    pub id: String,
    /// Empty for play money.
    pub operator: String,
    /// The operator's id for the player.
    pub name: String,
    pub seen_at: i64,
    pub clocks: PlayerClocks,
}

impl Player {
    fn from_row(row: &Row) -> Stored<Self> {
        Ok(Self {
            id: row.text(0)?.into(),
            operator: row.text(1)?.into(),
            name: row.text(2)?.into(),
            seen_at: row.int(3)?,
            clocks: row.json(4)?,
        })
    }

    /// Every transaction that changes anything of a player's takes this lock first.
    pub fn lock(db: &mut dyn Db, id: &str) -> Stored<Option<Self>> {
        let sql = "SELECT id, operator, name, seen_at, data FROM players WHERE id = ?1 /*FOR UPDATE*/";
        db.first(sql, params![id])?.as_ref().map(Self::from_row).transpose()
    }

    pub fn find(db: &mut dyn Db, operator: &str, name: &str) -> Stored<Option<String>> {
        let row =
            db.first("SELECT id FROM players WHERE operator = ?1 AND name = ?2", params![operator, name])?;
        row.map(|row| row.text(0).map(String::from)).transpose()
    }

    /// Locks the player of this name, who is given `new_id` if there is none.
    pub fn enrol(db: &mut dyn Db, operator: &str, name: &str, new_id: &str, now: i64) -> Stored<Self> {
        db.execute(
            "INSERT INTO players (id, operator, name, seen_at, data) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT (operator, name) DO NOTHING",
            params![new_id, operator, name, now, &to_json(&PlayerClocks::default())],
        )?;
        let id = Self::find(db, operator, name)?.unwrap_or_default();
        Self::lock(db, &id)?.ok_or_else(|| StoreError("a new player was not stored".into()))
    }

    pub fn is_play_money(&self) -> bool {
        self.operator.is_empty()
    }
}

/// One visit. Its limits hold across every game that is opened in it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SessionData {
    pub currency: String,
    pub jurisdiction: Option<String>,
    pub language: Option<String>,
    pub lobby_url: Option<String>,
    /// The operator's own token, which its wallet wants back.
    pub wallet_token: Option<String>,
    pub rules: Rules,
    pub started_at: i64,
    /// When the latest reality check was acknowledged.
    pub checked_at: i64,
    pub rounds: u64,
    pub staked: i64,
    pub won: i64,
    /// What the wallet last said.
    pub balance: Option<Money>,
}

impl SessionData {
    pub fn new(currency: &str, jurisdiction: Option<String>, rules: Rules, now: i64) -> Self {
        Self {
            currency: currency.into(),
            jurisdiction,
            language: None,
            lobby_url: None,
            wallet_token: None,
            rules,
            started_at: now,
            checked_at: now,
            rounds: 0,
            staked: 0,
            won: 0,
            balance: None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct SessionRecord {
    pub id: String,
    pub expires_at: i64,
    pub data: SessionData,
}

/// The remote config that a token was issued under. It holds for the token's life, so the RTP that the player
/// was shown is the one that they play.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub profile: Option<String>,
    pub toggles: BTreeMap<String, String>,
}

#[derive(Debug)]
pub(crate) struct Table {
    pub player: Player,
    pub session: SessionRecord,
    pub game: String,
    pub seat: Seat,
    pub terms: Terms,
}

impl Table {
    fn load(
        db: &mut dyn Db,
        player: Player,
        session: &str,
        game: &str,
        terms: Terms,
    ) -> Stored<Option<Self>> {
        let sql = "SELECT sessions.expires_at, sessions.data, seats.data FROM sessions, seats
                   WHERE sessions.player = ?1 AND sessions.id = ?2 AND seats.player = ?1 AND seats.game = ?3";
        let Some(row) = db.first(sql, params![&player.id, session, game])? else { return Ok(None) };
        let session = SessionRecord { id: session.into(), expires_at: row.int(0)?, data: row.json(1)? };
        Ok(Some(Self { player, session, game: game.into(), seat: row.json(2)?, terms }))
    }

    pub fn of_token(db: &mut dyn Db, access: Access, hash: &str) -> Stored<Option<Self>> {
        macro_rules! select {
            ($lock:literal) => {
                concat!(
                    "SELECT p.id, p.operator, p.name, p.seen_at, p.data, t.session, t.game, t.data
                     FROM tokens t JOIN players p ON p.id = t.player WHERE t.hash = ?1",
                    $lock
                )
            };
        }
        let sql = if access == Access::Write { select!(" /*FOR UPDATE OF p*/") } else { select!("") };
        let Some(row) = db.first(sql, params![hash])? else { return Ok(None) };
        Self::load(db, Player::from_row(&row)?, row.text(5)?, row.text(6)?, row.json(7)?)
    }

    /// Locks a player, and loads one of their unsettled rounds with the table that it was begun at.
    pub fn of_round(db: &mut dyn Db, player: &str, round: &str) -> Stored<Option<(Self, RoundRecord)>> {
        let Some(player) = Player::lock(db, player)? else { return Ok(None) };
        let Some(round) = RoundRecord::find(db, round)?.filter(|round| round.due_at.is_some()) else {
            return Ok(None);
        };
        let table = Self::load(db, player, &round.data.session, &round.game, Terms::default())?;
        let table =
            table.ok_or_else(|| StoreError(format!("the session of round {} is missing", round.id)))?;
        Ok(Some((table, round)))
    }

    pub fn save(&self, db: &mut dyn Db) -> Stored<()> {
        let Self { player, session, .. } = self;
        db.execute(
            "UPDATE players SET seen_at = ?2, data = ?3 WHERE id = ?1",
            params![&player.id, player.seen_at, &to_json(&player.clocks)],
        )?;
        db.execute(
            "INSERT INTO sessions (player, id, expires_at, data) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT (player, id) DO UPDATE SET expires_at = excluded.expires_at, data = excluded.data",
            params![&player.id, &session.id, session.expires_at, &to_json(&session.data)],
        )?;
        db.execute(
            "INSERT INTO seats (player, game, data) VALUES (?1, ?2, ?3)
             ON CONFLICT (player, game) DO UPDATE SET data = excluded.data",
            params![&player.id, &self.game, &to_json(&self.seat)],
        )?;
        Ok(())
    }

    pub fn account(&self) -> Account<'_> {
        Account {
            player: &self.player.id,
            operator: &self.player.operator,
            name: &self.player.name,
            currency: &self.session.data.currency,
            game: &self.game,
            token: self.session.data.wallet_token.as_deref().unwrap_or_default(),
        }
    }
}
