//! What a player keeps between runs, and their places on the leaderboards.

use oddsmith_core::{Digest, RulesId};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::run::select_runs;
use super::{RunRow, ranks, to_json};
use crate::store::{Db, Row, Stored, params};
use crate::wire::Place;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ProfileData {
    pub carry: Value,
    /// How many runs have been finished, practice aside.
    pub runs: u64,
    /// The time in the latest run's id. The next one's is later whatever the clocks say, so ids sort as runs began.
    pub latest_at: i64,
}

impl ProfileData {
    pub fn load(db: &mut dyn Db, player: &str, game: &str) -> Stored<Self> {
        let row =
            db.first("SELECT data FROM profiles WHERE player = ?1 AND game = ?2", params![player, game])?;
        row.map_or_else(|| Ok(Self::default()), |row| row.json(0))
    }

    /// The caller holds the player's lock.
    pub fn change<T>(
        db: &mut dyn Db,
        player: &str,
        game: &str,
        change: impl FnOnce(&mut Self) -> T,
    ) -> Stored<T> {
        let mut profile = Self::load(db, player, game)?;
        let result = change(&mut profile);
        db.execute(
            "INSERT INTO profiles (player, game, data) VALUES (?1, ?2, ?3)
             ON CONFLICT (player, game) DO UPDATE SET data = excluded.data",
            params![player, game, &to_json(&profile)],
        )?;
        Ok(result)
    }
}

/// A player with no nickname is given a number, which says nothing of their id or their operator's name for them.
fn name_in(row: &Row, column: usize, player: &str) -> Stored<String> {
    if !row.is_null(column) {
        return row.text(column).map(String::from);
    }
    let [a, b, ..] = Digest::of(player.as_bytes()).0;
    Ok(format!("Player {}", 1000 + u16::from_be_bytes([a, b]) % 9000))
}

pub(crate) fn nickname(db: &mut dyn Db, player: &str) -> Stored<String> {
    let row = db.first("SELECT nickname FROM players WHERE id = ?1", params![player])?;
    row.map_or_else(|| Ok(String::new()), |row| name_in(&row, 0, player))
}

/// A leaderboard. Scores on other rules are not comparable, so each version of a game has its own.
pub(crate) struct Board(String);

impl Board {
    pub fn new(operator: &str, rules: &RulesId) -> Self {
        let hash = rules.definition_hash.to_string();
        Self(format!("{operator}/{}/{}/{hash:.32}", rules.game, rules.rules_version))
    }

    /// Says whether the run is its player's best. The caller holds the player's lock.
    pub fn enter(&self, db: &mut dyn Db, run: &RunRow) -> Stored<bool> {
        let sql = "SELECT score, run FROM places WHERE player = ?1 AND board = ?2";
        let row = db.first(sql, params![&run.player, &self.0])?;
        let earlier = row.as_ref().map(standing).transpose()?;
        if earlier.is_some_and(|(score, _)| score >= run.data.score) {
            return Ok(false);
        }
        db.execute(
            "INSERT INTO places (player, board, score, run) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT (player, board) DO UPDATE SET score = excluded.score, run = excluded.run",
            params![&run.player, &self.0, run.data.score, &run.id],
        )?;
        ranks::recount(db, &self.0, earlier, Some((run.data.score, &run.id))).map(|()| true)
    }

    /// Takes a player off every board. The caller holds the player's lock.
    pub fn withdraw(db: &mut dyn Db, player: &str) -> Stored<()> {
        for row in db
            .query("SELECT score, run, board FROM places WHERE player = ?1 ORDER BY board", params![player])?
        {
            ranks::recount(db, row.text(2)?, Some(standing(&row)?), None)?;
        }
        db.execute("DELETE FROM places WHERE player = ?1", params![player]).map(drop)
    }

    pub fn best(&self, db: &mut dyn Db, player: &str) -> Stored<Option<RunRow>> {
        let sql =
            select_runs!(" FROM places JOIN runs ON runs.id = run WHERE places.player = ?1 AND board = ?2");
        db.first(sql, params![player, &self.0])?.as_ref().map(RunRow::from_row).transpose()
    }

    pub fn place_of(&self, db: &mut dyn Db, player: &str) -> Stored<Option<Place>> {
        let Some(best) = self.best(db, player)? else { return Ok(None) };
        let rank = ranks::rank(db, &self.0, (best.data.score, &best.id))?;
        Ok(Some(place(rank, nickname(db, player)?, best, player)))
    }

    pub fn top(&self, db: &mut dyn Db, most: i64, viewer: &str) -> Stored<Vec<Place>> {
        let sql = select_runs!(
            ", nickname FROM places JOIN runs ON runs.id = run JOIN players ON players.id = places.player
             WHERE board = ?1 ORDER BY score DESC, run LIMIT ?2"
        );
        let read = |(rank, row): (u64, Row)| {
            let run = RunRow::from_row(&row)?;
            Ok(place(rank, name_in(&row, 6, &run.player)?, run, viewer))
        };
        (1..).zip(db.query(sql, params![&self.0, most])?).map(read).collect()
    }

    /// Whether a run holds a place that this operator's players can see, or once could.
    pub fn shows(db: &mut dyn Db, run: &RunRow, operator: &str) -> Stored<bool> {
        let sql = "SELECT run FROM places JOIN players ON players.id = player
                   WHERE player = ?1 AND run = ?2 AND operator = ?3";
        Ok(db.first(sql, params![&run.player, &run.id, operator])?.is_some())
    }
}

fn standing(row: &Row) -> Stored<ranks::Standing<'_>> {
    Ok((row.int(0)?, row.text(1)?))
}

fn place(rank: u64, name: String, run: RunRow, viewer: &str) -> Place {
    Place {
        rank,
        name,
        score: run.data.score.to_string(),
        outcome: run.data.outcome,
        run_id: run.id,
        at: run.data.started_at,
        is_you: run.player == viewer,
    }
}
