//! Rounds that an operator gives a player.

use oddsmith_core::Money;

use super::operator::check_player;
use super::{Engine, Reply, check_id};
use crate::records::{Player, Table, to_json};
use crate::store::{Access, Db, Row, Stored, params};
use crate::wire::{FreeRounds, Grant, ProblemCode, Revocation};
use crate::world::DAY;

const MAX_ROUNDS: u32 = 10_000;

fn from_row(row: &Row) -> Stored<FreeRounds> {
    Ok(FreeRounds {
        id: row.text(0)?.into(),
        stake: row.int(1)?,
        total: row.int(2)? as u32,
        remaining: row.int(3)? as u32,
        expires_at: row.int(4)?,
    })
}

pub(super) fn unused(db: &mut dyn Db, table: &Table, now: i64) -> Stored<Vec<FreeRounds>> {
    let rows = db.query(
        "SELECT id, stake, total, remaining, expires_at FROM free_rounds
         WHERE player = ?1 AND game = ?2 AND currency = ?3 AND remaining > 0 AND expires_at > ?4
         ORDER BY expires_at, id LIMIT 100",
        params![&table.player.id, &table.game, &table.session.data.currency, now],
    )?;
    rows.iter().map(from_row).collect()
}

pub(super) fn take(db: &mut dyn Db, table: &Table, id: &str, stake: Money, now: i64) -> Reply<()> {
    check_id("freeRounds", id, 128)?;
    if table.session.data.rules.max_stake.is_some_and(|cap| stake.micros() > cap) {
        return Err(ProblemCode::StakeLimit.because(format!("{stake} is above this session's stake cap")));
    }
    let taken = db.execute(
        "UPDATE free_rounds SET remaining = remaining - 1 WHERE player = ?1 AND id = ?2 AND game = ?3
         AND currency = ?4 AND stake = ?5 AND remaining > 0 AND expires_at > ?6",
        params![&table.player.id, id, &table.game, &table.session.data.currency, stake, now],
    )?;
    if taken == 0 {
        return Err(
            ProblemCode::NoFreeRounds.because("use the id and stake of one of the session's freeRounds")
        );
    }
    Ok(())
}

pub(super) fn give_back(db: &mut dyn Db, player: &str, id: &str) -> Stored<()> {
    let sql = "UPDATE free_rounds SET remaining = remaining + 1 WHERE player = ?1 AND id = ?2";
    db.execute(sql, params![player, id]).map(drop)
}

fn find(db: &mut dyn Db, player: &str, id: &str) -> Reply<Row> {
    let sql = "SELECT id, stake, total, remaining, expires_at, game, currency FROM free_rounds
               WHERE player = ?1 AND id = ?2";
    db.first(sql, params![player, id])?
        .ok_or_else(|| ProblemCode::NotFound.because("the player has no such grant"))
}

impl Engine {
    pub async fn grant(&self, operator: &str, grant: Grant) -> Reply<FreeRounds> {
        check_id("id", &grant.id, 128)?;
        check_player(&grant.player, &grant.currency)?;
        self.context.require_offer(operator, &grant.game)?;
        let ladder =
            self.context.ladder(self.context.catalog.get(&grant.game)?.game.as_ref(), &grant.currency);
        if !ladder.iter().any(|stake| stake.micros() == grant.stake) {
            return Err(
                ProblemCode::InvalidStake.because(format!("stake must be one of {}", to_json(&ladder)))
            );
        }
        if !(1..=MAX_ROUNDS).contains(&grant.rounds) {
            return Err(ProblemCode::BadRequest.because(format!("rounds must be from 1 to {MAX_ROUNDS}")));
        }
        let operator = operator.to_owned();
        self.transact(Access::Write, move |context, db, now| {
            let player = Player::enrol(db, &operator, &grant.player, &context.world.id(now), now)?;
            let (rounds, expires_at) = (i64::from(grant.rounds), grant.expires_at.unwrap_or(now + 30 * DAY));
            let is_new = db.execute(
                "INSERT INTO free_rounds (player, id, game, currency, stake, total, remaining, expires_at)
                 VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6, ?7) ON CONFLICT (player, id) DO NOTHING",
                params![&player.id, &grant.id, &grant.game, &grant.currency, grant.stake, rounds, expires_at],
            )? > 0;
            if is_new && !(now + 1..=now + 3650 * DAY).contains(&expires_at) {
                let detail = "expiresAt must be within the next ten years, in Unix milliseconds";
                return Err(ProblemCode::BadRequest.because(detail));
            }
            let row = find(db, &player.id, &grant.id)?;
            let stored = (row.int(1)?, row.int(2)?, row.text(5)?, row.text(6)?);
            if stored != (grant.stake, rounds, &grant.game, &grant.currency) {
                return Err(
                    ProblemCode::IdempotencyKeyReused.because("this id names another grant; use a new one")
                );
            }
            Ok(from_row(&row)?)
        })
        .await
    }

    pub async fn revoke(&self, operator: &str, revocation: Revocation) -> Reply<FreeRounds> {
        check_id("id", &revocation.id, 128)?;
        check_id("player", &revocation.player, 128)?;
        let operator = operator.to_owned();
        self.transact(Access::Write, move |_, db, _| {
            let player = Player::find(db, &operator, &revocation.player)?.unwrap_or_default();
            let sql = "UPDATE free_rounds SET expires_at = 0 WHERE player = ?1 AND id = ?2";
            db.execute(sql, params![&player, &revocation.id])?;
            Ok(from_row(&find(db, &player, &revocation.id)?)?)
        })
        .await
    }
}
