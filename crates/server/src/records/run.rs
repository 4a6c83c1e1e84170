//! A run of a game with no stake. Inputs are appended as it goes, so a save costs the same however long it is.

use std::collections::BTreeMap;

use oddsmith_core::{Checkpoint, Digest, Input, Seed, Tick, Transcript};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::to_json;
use crate::store::{Db, Row, StoreError, Stored, params};
use crate::wire::{RunEntry, RunStatus};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RunData {
    pub started_at: i64,
    pub seed: Seed,
    pub is_practice: bool,
    pub options: BTreeMap<String, String>,
    pub tick: Tick,
    pub fingerprint: Digest,
    /// That of the last accepted input.
    pub seq: u32,
    pub score: i64,
    pub outcome: Value,
    pub is_ranked: bool,
}

/// What a [`Checkpoint`] holds besides the transcript.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PausedState {
    state_version: u32,
    state: Value,
    dice_position: u64,
}

impl From<Checkpoint> for PausedState {
    fn from(saved: Checkpoint) -> Self {
        Self { state_version: saved.state_version, state: saved.state, dice_position: saved.dice_position }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct RunRow {
    pub id: String,
    pub player: String,
    pub game: String,
    pub status: RunStatus,
    /// Only the latest holder's writes are taken.
    pub holder: i64,
    pub data: RunData,
}

/// A query of whole rows, in the order of [`RunRow::from_row`].
macro_rules! select_runs {
    ($rest:literal) => {
        concat!("SELECT runs.id, runs.player, runs.game, runs.status, runs.holder, runs.data", $rest)
    };
}
pub(super) use select_runs;

const STATUSES: [(RunStatus, &str); 3] =
    [(RunStatus::Open, "open"), (RunStatus::Finished, "finished"), (RunStatus::Abandoned, "abandoned")];

impl RunRow {
    pub(super) fn from_row(row: &Row) -> Stored<Self> {
        let name = row.text(3)?;
        let status = STATUSES.iter().find(|status| status.1 == name);
        Ok(Self {
            id: row.text(0)?.into(),
            player: row.text(1)?.into(),
            game: row.text(2)?.into(),
            status: status.ok_or_else(|| StoreError(format!("a run has the unknown status {name:?}")))?.0,
            holder: row.int(4)?,
            data: row.json(5)?,
        })
    }

    pub fn find(db: &mut dyn Db, id: &str) -> Stored<Option<Self>> {
        let row = db.first(select_runs!(" FROM runs WHERE id = ?1"), params![id])?;
        row.as_ref().map(Self::from_row).transpose()
    }

    pub fn open(db: &mut dyn Db, player: &str, game: &str) -> Stored<Option<Self>> {
        let sql = select_runs!(" FROM runs WHERE player = ?1 AND game = ?2 AND status = 'open'");
        db.first(sql, params![player, game])?.as_ref().map(Self::from_row).transpose()
    }

    /// Newest first.
    pub fn history(db: &mut dyn Db, player: &str, game: &str, before: &str, most: i64) -> Stored<Vec<Self>> {
        let sql =
            select_runs!(" FROM runs WHERE player = ?1 AND game = ?2 AND id < ?3 ORDER BY id DESC LIMIT ?4");
        db.query(sql, params![player, game, before, most])?.iter().map(Self::from_row).collect()
    }

    /// Every player's runs that have ended, newest first.
    pub fn ended(db: &mut dyn Db, game: &str, before: &str, most: i64) -> Stored<Vec<Self>> {
        let sql = select_runs!(
            " FROM runs WHERE game = ?1 AND status <> 'open' AND id < ?2 ORDER BY id DESC LIMIT ?3"
        );
        db.query(sql, params![game, before, most])?.iter().map(Self::from_row).collect()
    }

    pub fn insert(&self, db: &mut dyn Db, transcript: &Transcript) -> Stored<()> {
        db.execute(
            "INSERT INTO runs (id, player, game, status, holder, data) VALUES (?1, ?2, ?3, 'open', ?4, ?5)",
            params![&self.id, &self.player, &self.game, self.holder, &to_json(&self.data)],
        )?;
        self.add_part(db, 0, &to_json(transcript))
    }

    /// Shuts the holder before out.
    pub fn take(&mut self, db: &mut dyn Db) -> Stored<()> {
        self.holder += 1;
        db.execute("UPDATE runs SET holder = ?2 WHERE id = ?1", params![&self.id, self.holder]).map(drop)
    }

    /// Says whether the run was still open and this holder's. If not, nothing is written.
    pub fn update(&self, db: &mut dyn Db, state: Option<&PausedState>) -> Stored<bool> {
        let status = STATUSES.iter().find(|status| status.0 == self.status).map(|status| status.1);
        let changed = db.execute(
            "UPDATE runs SET status = ?3, data = ?4, state = ?5 WHERE id = ?1 AND holder = ?2 AND status = 'open'",
            params![&self.id, self.holder, status, &to_json(&self.data), state.map(to_json).as_ref()],
        )?;
        Ok(changed == 1)
    }

    fn add_part(&self, db: &mut dyn Db, number: usize, data: &str) -> Stored<()> {
        let sql = "INSERT INTO run_parts (run, number, data) VALUES (?1, ?2, ?3)";
        db.execute(sql, params![&self.id, number as i64, data]).map(drop)
    }

    /// Adds the inputs that follow the first `stored`.
    pub fn append(&self, db: &mut dyn Db, stored: usize, inputs: &[Input]) -> Stored<()> {
        if inputs.is_empty() { Ok(()) } else { self.add_part(db, stored + 1, &to_json(&inputs)) }
    }

    /// Replaces the parts with the whole.
    pub fn seal(&self, db: &mut dyn Db, transcript: &Transcript) -> Stored<()> {
        db.execute("DELETE FROM run_parts WHERE run = ?1", params![&self.id])?;
        self.add_part(db, 0, &to_json(transcript))
    }

    pub fn transcript(&self, db: &mut dyn Db) -> Stored<Transcript> {
        let parts =
            db.query("SELECT data FROM run_parts WHERE run = ?1 ORDER BY number", params![&self.id])?;
        let missing = || StoreError(format!("the transcript of run {} is missing", self.id));
        let (whole, appended) = parts.split_first().ok_or_else(missing)?;
        let mut transcript: Transcript = whole.json(0)?;
        for part in appended {
            transcript.inputs.extend(part.json::<Vec<Input>>(0)?);
        }
        (transcript.tick, transcript.fingerprint) = (self.data.tick, self.data.fingerprint);
        Ok(transcript)
    }

    pub fn checkpoint(&self, db: &mut dyn Db) -> Stored<Checkpoint> {
        let mut saved = Checkpoint::new(self.transcript(db)?);
        let sql = "SELECT state FROM runs WHERE id = ?1 AND state IS NOT NULL";
        if let Some(row) = db.first(sql, params![&self.id])? {
            let PausedState { state_version, state, dice_position } = row.json(0)?;
            (saved.state_version, saved.state, saved.dice_position) = (state_version, state, dice_position);
        }
        Ok(saved)
    }

    /// Deletes up to `most` of the runs that are older than the player's latest `kept` and hold no place.
    pub fn prune(db: &mut dyn Db, player: &str, game: &str, kept: i64, most: i64) -> Stored<()> {
        let sql = "SELECT id FROM runs WHERE player = ?1 AND game = ?2
                   AND id <= (SELECT id FROM runs WHERE player = ?1 AND game = ?2 ORDER BY id DESC LIMIT 1 OFFSET ?3)
                   AND id NOT IN (SELECT run FROM places WHERE player = ?1) LIMIT ?4";
        let old = db.query(sql, params![player, game, kept, most])?;
        old.iter().try_for_each(|row| Self::delete(db, row.text(0)?))
    }

    pub fn delete(db: &mut dyn Db, id: &str) -> Stored<()> {
        db.execute("DELETE FROM run_parts WHERE run = ?1", params![id])?;
        db.execute("DELETE FROM runs WHERE id = ?1", params![id]).map(drop)
    }

    pub fn entry(&self) -> RunEntry {
        let data = &self.data;
        RunEntry {
            id: self.id.clone(),
            status: self.status,
            started_at: data.started_at,
            ticks: data.tick,
            score: data.score.to_string(),
            outcome: data.outcome.clone(),
            practice: data.is_practice,
            ranked: data.is_ranked,
            options: data.options.clone(),
            seed: (self.status != RunStatus::Open).then(|| data.seed.to_string()),
        }
    }
}
