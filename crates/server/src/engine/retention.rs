//! Deletes what has outlived its retention period. An operator's players and rounds are never deleted.

use std::num::NonZeroU16;

use super::{Engine, Reply};
use crate::records::{Board, Player, RunRow};
use crate::store::{Access, Db, Stored, params};
use crate::world::{DAY, id_floor};

/// Rows in one deletion, so that no round waits long behind it.
const CHUNK: i64 = 200;

/// Deletes a chunk of an idle play-money player's rounds and runs, or with the last of them the player. Every step
/// keeps the ledger whole. Says whether there is more to do.
fn forget(db: &mut dyn Db, id: &str, idle_since: i64) -> Stored<bool> {
    let is_idle =
        Player::lock(db, id)?.is_some_and(|player| player.is_play_money() && player.seen_at < idle_since);
    let busy = "SELECT id FROM rounds WHERE due_at >= 0 AND player || '' = ?1";
    if !is_idle || db.first(busy, params![id])?.is_some() {
        return Ok(false);
    }
    let rounds = db.query(
        "SELECT id FROM rounds WHERE player = ?1 ORDER BY game, number LIMIT ?2",
        params![id, CHUNK],
    )?;
    for round in &rounds {
        // The round's entries are kept under the player's name until the player goes too.
        let sql = "UPDATE ledger SET reference = ?2 WHERE reference = ?1";
        db.execute(sql, params![round.text(0)?, &format!("{id}/{}", round.text(0)?)])?;
        db.execute("DELETE FROM rounds WHERE id = ?1", params![round.text(0)?])?;
    }
    // A place must not outlast its run.
    Board::withdraw(db, id)?;
    let runs = db.query("SELECT id FROM runs WHERE player = ?1 LIMIT ?2", params![id, CHUNK])?;
    runs.iter().try_for_each(|run| RunRow::delete(db, run.text(0)?))?;
    if rounds.len() as i64 == CHUNK || runs.len() as i64 == CHUNK {
        return Ok(true);
    }
    for sql in [
        "DELETE FROM ledger WHERE reference > ?1 || '/' AND reference < ?1 || '0'",
        "DELETE FROM accounts WHERE player = ?1",
        "DELETE FROM profiles WHERE player = ?1",
        "DELETE FROM replies WHERE player = ?1",
        "DELETE FROM revealed_seeds WHERE player = ?1",
        "DELETE FROM seats WHERE player = ?1",
        "DELETE FROM tokens WHERE player = ?1",
        "DELETE FROM sessions WHERE player = ?1",
        "DELETE FROM players WHERE id = ?1",
    ] {
        db.execute(sql, params![id])?;
    }
    Ok(false)
}

impl Engine {
    async fn repeat(&self, step: impl Fn(&mut dyn Db) -> Stored<bool> + Clone + Send + 'static) -> Reply<()> {
        while self.store.transact(Access::Write, step.clone()).await? {}
        Ok(())
    }

    pub async fn purge(&self) -> Reply<()> {
        let (retention, now) = (&self.context.config.retention, self.context.world.now());
        let ago = |days: NonZeroU16| now - i64::from(days.get()) * DAY;

        let stale = ago(retention.reply_days);
        self.repeat(move |db| {
            let sql = "DELETE FROM replies WHERE (player, key) IN (SELECT player, key FROM replies WHERE at < ?1 LIMIT ?2)";
            Ok(db.execute(sql, params![stale, CHUNK])? > 0)
        })
        .await?;

        let floor = id_floor(ago(retention.telemetry_days));
        self.repeat(move |db| {
            let sql = "DELETE FROM reports WHERE id IN (SELECT id FROM reports WHERE id < ?1 LIMIT ?2)";
            Ok(db.execute(sql, params![&floor, CHUNK])? > 0)
        })
        .await?;

        // Each operator has its own allowance, so that strangers' reports cannot push its players' out.
        let most = i64::from(retention.max_reports.get());
        for operator in self.context.config.owners() {
            let operator = operator.to_owned();
            let (sql, owner) = (
                "SELECT id FROM reports WHERE operator = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2",
                operator.clone(),
            );
            let newest_extra =
                self.store.transact(Access::Read, move |db| db.first(sql, params![&owner, most]));
            let Some(row) = newest_extra.await? else { continue };
            let until = row.text(0)?.to_owned();
            self.repeat(move |db| {
                let sql = "DELETE FROM reports WHERE id IN
                           (SELECT id FROM reports WHERE operator = ?1 AND id <= ?2 LIMIT ?3)";
                Ok(db.execute(sql, params![&operator, &until, CHUNK])? > 0)
            })
            .await?;
        }

        let idle_since = ago(retention.idle_play_money_days);
        let sql = "SELECT id FROM players WHERE operator = '' AND seen_at < ?1 LIMIT 100000";
        for row in self.store.transact(Access::Read, move |db| db.query(sql, params![idle_since])).await? {
            let id = row.text(0)?.to_owned();
            self.repeat(move |db| forget(db, &id, idle_since)).await?;
        }
        Ok(())
    }
}
