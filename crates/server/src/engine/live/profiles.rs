//! Profiles, histories and leaderboards.

use std::collections::BTreeMap;

use oddsmith_core::Transcript;

use super::check_range;
use super::storage::contested;
use crate::engine::{Context, Engine, Reply};
use crate::records::{Board, ProfileData, RunRow, Table, nickname};
use crate::run_export::RUN_FORMAT;
use crate::store::{Access, Db, params};
use crate::wire::{
    Bests, Leaderboard, LeaderboardQuery, NewName, ProblemCode, Profile, RunExport, RunQuery, RunStatus,
    Runs, RunsQuery,
};
use crate::world::{LAST_ID, is_id};

fn board(context: &Context, table: &Table) -> Reply<Board> {
    Ok(Board::new(&table.player.operator, context.run_game(table)?.rules()))
}

fn profile(context: &Context, db: &mut dyn Db, table: &Table) -> Reply<Profile> {
    let (player, options) = (&table.player.id, context.run_game(table)?.info().options.clone());
    let ProfileData { carry, runs, .. } = ProfileData::load(db, player, &table.game)?;
    Ok(Profile {
        name: nickname(db, player)?,
        carry,
        runs,
        best: board(context, table)?.best(db, player)?.map(|row| row.entry()),
        open_run: RunRow::open(db, player, &table.game)?.map(|row| row.entry()),
        options,
    })
}

/// A run that the player may see in full. An open one's transcript holds the seed of what is still to come.
pub(super) fn find_ended(db: &mut dyn Db, table: &Table, id: &str) -> Reply<(RunRow, Transcript)> {
    let unknown =
        || ProblemCode::NotFound.because("no run of yours, or on this game's leaderboard, has this id");
    let row = if is_id(id) { RunRow::find(db, id)? } else { None };
    let row = row.filter(|row| row.game == table.game).ok_or_else(unknown)?;
    if row.player != table.player.id && !Board::shows(db, &row, &table.player.operator)? {
        return Err(unknown());
    }
    if row.status == RunStatus::Open {
        return Err(ProblemCode::RunOpen.because("a run can be watched or exported once it has ended"));
    }
    let transcript = row.transcript(db)?;
    Ok((row, transcript))
}

impl Engine {
    pub async fn profile(&self, token: &str) -> Reply<Profile> {
        self.seated(Access::Read, token, |context, db, table, _| profile(context, db, table)).await
    }

    pub async fn set_name(&self, token: &str, request: NewName) -> Reply<Profile> {
        let name = super::name::clean(&request.name)?;
        self.seated(Access::Write, token, move |context, db, table, _| {
            db.execute("UPDATE players SET nickname = ?2 WHERE id = ?1", params![&table.player.id, &name])?;
            profile(context, db, table)
        })
        .await
    }

    pub async fn give_up(&self, token: &str) -> Reply<Profile> {
        self.give_up_open_run(token).await?;
        self.profile(token).await
    }

    pub async fn reset_profile(&self, token: &str) -> Reply<Profile> {
        let _lease = self.give_up_open_run(token).await?;
        self.seated(Access::Write, token, |context, db, table, _| {
            // A run that has begun since would write the old carry back.
            if RunRow::open(db, &table.player.id, &table.game)?.is_some() {
                return Err(contested());
            }
            ProfileData::change(db, &table.player.id, &table.game, |profile| profile.carry.take())?;
            profile(context, db, table)
        })
        .await
    }

    pub async fn runs(&self, token: &str, query: RunsQuery) -> Reply<Runs> {
        let limit = check_range("limit", query.limit, 20, 100)? as usize;
        if !query.before.as_deref().is_none_or(is_id) {
            return Err(ProblemCode::BadRequest.because("before must be the next of an earlier page"));
        }
        self.seated(Access::Read, token, move |context, db, table, _| {
            context.run_game(table)?;
            let before = query.before.as_deref().unwrap_or(LAST_ID);
            let rows = RunRow::history(db, &table.player.id, &table.game, before, limit as i64 + 1)?;
            let next = (rows.len() > limit).then(|| rows[limit - 1].id.clone());
            Ok(Runs { runs: rows.iter().take(limit).map(RunRow::entry).collect(), next })
        })
        .await
    }

    pub async fn export_run(&self, token: &str, query: RunQuery) -> Reply<RunExport> {
        self.seated(Access::Read, token, move |context, db, table, _| {
            let (row, transcript) = find_ended(db, table, &query.run_id)?;
            let definition = crate::catalog::stored_definition(db, &transcript.rules.definition_hash)?;
            let definition = definition.filter(|_| context.config.share_game_files);
            Ok(RunExport { format: RUN_FORMAT, run: row.entry(), transcript, definition })
        })
        .await
    }

    pub async fn leaderboard(&self, token: &str, query: LeaderboardQuery) -> Reply<Leaderboard> {
        let limit = check_range("limit", query.limit, 20, 100)?;
        self.seated(Access::Read, token, move |context, db, table, _| {
            let (board, player) = (board(context, table)?, &table.player.id);
            Ok(Leaderboard { places: board.top(db, limit.into(), player)?, you: board.place_of(db, player)? })
        })
        .await
    }

    /// A lobby is visited long after a game, so an expired token will do for play money.
    pub async fn bests(&self, token: &str) -> Reply<Bests> {
        let hash = crate::world::hash_of(token);
        self.transact(Access::Read, move |context, db, now| {
            let mut table = context.identify(db, Access::Read, &hash)?;
            if !table.player.is_play_money() {
                context.keep_alive(&mut table, now)?;
            }
            let (player, mut bests) = (&table.player, BTreeMap::new());
            for served in context.catalog.games.iter().filter(|served| served.game.info().wager.is_none()) {
                if let Some(best) = Board::new(&player.operator, served.game.rules()).best(db, &player.id)? {
                    bests.insert(best.game.clone(), best.entry());
                }
            }
            Ok(Bests { bests })
        })
        .await
    }
}
