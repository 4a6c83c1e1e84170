//! The transactions of a run's life. Each checks the token again, so a session that is ended stops its run, though
//! what has been played is still stored.

use std::sync::Arc;

use oddsmith_core::{AnyGame, AnyRun, Checkpoint, Opening, Seed, Setup, Step};
use serde_json::Value;

use super::no_open_run;
use super::run::{Ending, LiveRun, MAX_RUN_SECONDS, Save};
use crate::engine::{Context, Engine, Reply};
use crate::records::{Board, Player, ProfileData, RunData, RunRow, Table};
use crate::store::{Access, Db};
use crate::wire::{EndReason, Problem, ProblemCode, RunEnd, RunStatus};
use crate::world::hash_of;

/// The most old runs that the end of one run deletes.
const PRUNED_AT_ONCE: i64 = 20;

/// How a new run begins.
#[derive(Default)]
pub(super) struct Start {
    pub options: std::collections::BTreeMap<String, String>,
    /// The player's own, for practice.
    pub seed: Option<Seed>,
    /// In place of the profile's.
    pub carry: Option<Value>,
    pub seq: u32,
}

pub(super) fn contested() -> Problem {
    ProblemCode::Unavailable.because("another tab has just started a run; try again").retry_after(500)
}

fn begin(
    context: &Context,
    db: &mut dyn Db,
    table: &Table,
    start: Start,
    now: i64,
) -> Reply<(LiveRun, Step)> {
    let (game, player) = (context.run_game(table)?.clone(), &table.player.id);
    if RunRow::open(db, player, &table.game)?.is_some() {
        return Err(contested());
    }
    let (kept, id_time) = ProfileData::change(db, player, &table.game, |profile| {
        profile.latest_at = now.max(profile.latest_at + 1);
        (profile.carry.clone(), profile.latest_at)
    })?;
    let mut opening = Opening::new(start.seed.unwrap_or_else(|| context.world.server_seed()));
    opening.setup = Setup::new(table.terms.profile.clone(), None);
    opening.setup.options = start.options.clone();
    let is_own_carry = start.carry.is_none();
    opening.carry = start.carry.unwrap_or(kept);
    let (run, step) = game.start(opening.clone()).map_err(|refusal| {
        let cause = format!("{:.300}", refusal.message);
        // The profile is to blame if the same run starts without it. Only its player may throw it away.
        opening.carry = Value::Null;
        if is_own_carry && game.start(opening.clone()).is_ok() {
            return ProblemCode::ProfileMisfit
                .because(format!("{cause}; start with other options, or reset the profile"));
        }
        ProblemCode::BadRequest.because(format!("the run cannot start: {cause}"))
    })?;
    let row = RunRow {
        id: context.world.id(id_time),
        player: player.clone(),
        game: table.game.clone(),
        status: RunStatus::Open,
        holder: 1,
        data: RunData {
            started_at: now,
            seed: opening.seed,
            is_practice: start.seed.is_some(),
            options: start.options,
            tick: 0,
            fingerprint: run.transcript().fingerprint,
            seq: start.seq,
            score: run.objective(),
            outcome: Value::Null,
            is_ranked: false,
        },
    };
    row.insert(db, run.transcript())?;
    Ok((LiveRun::new(row, game, run), step))
}

fn close(context: &Context, db: &mut dyn Db, player: &Player, ending: Ending) -> Reply<RunEnd> {
    let Ending { row, transcript, carry } = ending;
    if !row.update(db, None)? {
        return Err(no_open_run());
    }
    row.seal(db, &transcript)?;
    if let Some(carry) = &carry {
        ProfileData::change(db, &row.player, &row.game, |profile| {
            profile.carry = carry.clone();
            profile.runs += 1;
        })?;
    }
    let mut end = RunEnd { entry: Some(row.entry()), carry, ..RunEnd::new(EndReason::Over) };
    if row.data.is_ranked {
        let board = Board::new(&player.operator, &transcript.rules);
        end.is_best = Some(board.enter(db, &row)?);
        end.rank = board.place_of(db, &row.player)?.map(|place| place.rank);
    }
    let kept = context.config.retention.runs_per_profile.get().into();
    RunRow::prune(db, &row.player, &row.game, kept, PRUNED_AT_ONCE)?;
    Ok(end)
}

/// A run against the clock has gone on since it was saved.
fn revive(game: &dyn AnyGame, saved: Checkpoint, age_ms: i64) -> Option<Box<dyn AnyRun>> {
    let replay = Checkpoint::new(saved.transcript.clone());
    let mut run = game.resume(saved).or_else(|_| game.resume(replay)).ok()?;
    if let Some(rate) = game.info().ticks_per_second.filter(|_| game.info().live.against_clock) {
        let age_ms = age_ms.max(0).unsigned_abs().min(MAX_RUN_SECONDS * 1000);
        run.advance_to(age_ms * u64::from(rate) / 1000).ok()?;
    }
    Some(run)
}

impl Engine {
    pub(super) async fn begin_run(&self, token: &str, start: Start) -> Reply<(LiveRun, Step)> {
        self.seated(Access::Write, token, |context, db, table, now| begin(context, db, table, start, now))
            .await
    }

    /// Writes for the holder of a run even if its session has ended, and then also gives the token's refusal.
    async fn as_holder<T: Send + 'static>(
        &self,
        token: &str,
        player: String,
        work: impl FnOnce(&Context, &mut dyn Db, &Player) -> Reply<T> + Send + 'static,
    ) -> Reply<(T, Option<Problem>)> {
        let hash = hash_of(token);
        self.transact(Access::Write, move |context, db, now| {
            let seated = context.identify(db, Access::Write, &hash).and_then(|mut table| {
                context.keep_alive(&mut table, now)?;
                table.save(db)?;
                Ok(table.player)
            });
            match seated {
                Ok(player) => Ok((work(context, db, &player)?, None)),
                Err(problem) if problem.code == ProblemCode::Unavailable => Err(problem),
                Err(problem) => match Player::lock(db, &player)? {
                    Some(player) => Ok((work(context, db, &player)?, Some(problem))),
                    None => Err(problem),
                },
            }
        })
        .await
    }

    /// Gives the reason if the run, though saved, may not go on.
    pub(super) async fn save_run(&self, token: &str, save: Save) -> Reply<Option<Problem>> {
        let saved = self.as_holder(token, save.row.player.clone(), move |_, db, _| {
            let Save { row, stored_inputs, inputs, state, carry } = save;
            if !row.update(db, state.as_ref())? {
                return Err(no_open_run());
            }
            row.append(db, stored_inputs, &inputs)?;
            if let Some(carry) = carry {
                ProfileData::change(db, &row.player, &row.game, |profile| profile.carry = carry)?;
            }
            Ok(())
        });
        Ok(saved.await?.1)
    }

    pub(super) async fn end_run(&self, token: &str, ending: Ending) -> Reply<RunEnd> {
        let player = ending.row.player.clone();
        Ok(self.as_holder(token, player, |context, db, player| close(context, db, player, ending)).await?.0)
    }

    /// Ends one segment of an endless game and begins the next, in one commit.
    pub(super) async fn chain_run(&self, token: &str, ending: Ending, next: Start) -> Reply<(LiveRun, Step)> {
        self.seated(Access::Write, token, |context, db, table, now| {
            close(context, db, &table.player, ending)?;
            begin(context, db, table, next, now)
        })
        .await
    }

    /// Becomes the holder of the open run. One that does not replay is given up, or it would lock its player out.
    /// Rules that do not load may load later or on another server, so such a run is kept unless it `is_unwanted`.
    pub(super) async fn take_run(&self, token: &str, is_unwanted: bool) -> Reply<Option<LiveRun>> {
        type Taken = (RunRow, Checkpoint, Option<Arc<dyn AnyGame>>);
        let taken = self.seated(Access::Write, token, move |context, db, table, _| -> Reply<Option<Taken>> {
            let Some(mut row) = RunRow::open(db, &table.player.id, &table.game)? else { return Ok(None) };
            row.take(db)?;
            let saved = row.checkpoint(db)?;
            let game = context.catalog.rules(db, &saved.transcript.rules);
            let game = if is_unwanted { game.ok() } else { Some(game?) };
            Ok(Some((row, saved, game)))
        });
        let Some((mut row, saved, game)) = taken.await? else { return Ok(None) };
        let transcript = saved.transcript.clone();
        if let Some(game) = game {
            let (rules, age_ms) = (game.clone(), self.context.world.now() - row.data.started_at);
            let revived = tokio::task::spawn_blocking(move || revive(rules.as_ref(), saved, age_ms));
            if let Ok(Some(run)) = revived.await {
                return Ok(Some(LiveRun::new(row, game, run)));
            }
        }
        tracing::error!(game = row.game, run = row.id, "a stored run does not replay, and is given up");
        row.status = RunStatus::Abandoned;
        self.end_run(token, Ending { row, transcript, carry: None }).await.map(|_| None)
    }
}
