//! Carries rounds through the wallet, for a waiting player or for one who has gone.

use std::collections::BTreeSet;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;

use super::machine::{Closed, Delivery, Machine, Progress, awaited};
use super::{Context, Engine, Reply, play};
use crate::metrics;
use crate::records::{RoundRecord, RunRecord, Table};
use crate::store::{Access, Db, params};
use crate::wallet::{Answer, Call, WalletKind};
use crate::wire::{Problem, ProblemCode, RoundStatus};
use crate::world::MINUTE;

const SWEEP_EVERY: Duration = Duration::from_millis(500);
const SWEEP_PAGE: i64 = 256;
const SWEEP_CONCURRENCY: usize = 64;

pub(super) fn settling() -> Problem {
    let detail = "the wallet has yet to confirm a round; send the same request again";
    ProblemCode::RoundSettling.because(detail).retry_after(500)
}

/// Completes an abandoned round with the game's default choices.
fn complete(context: &Context, db: &mut dyn Db, round: &mut RoundRecord) -> Reply<Result<(), Problem>> {
    let RunRecord::Waiting(checkpoint) = &round.data.run else { return Ok(Ok(())) };
    let game = context.catalog.rules(db, &checkpoint.transcript.rules)?;
    let played = game.resume(checkpoint.clone()).and_then(|mut run| {
        let step = run.finish()?;
        play::record_step(round, run.as_ref(), step)
    });
    Ok(played.map(drop).map_err(|refusal| {
        super::rules_failed(&round.game, &refusal);
        ProblemCode::RoundCancelled
            .because("the game's rules could not finish the round, so its stake is returned")
    }))
}

impl Engine {
    pub(super) async fn deliver(&self, operator: &str, call: Call, message: &str) -> Answer {
        let context = &self.context;
        let Ok(wallet) = context.wallet(operator, WalletKind::Http) else {
            return Answer::Unknown("the wallet is not configured".into());
        };
        let began = context.world.now();
        let answer = wallet.deliver(call, message).await;
        let (result, reason) = match &answer {
            Answer::Done(_) => ("done", None),
            Answer::Refused(why) => ("refused", Some(&why.detail).filter(|_| call != Call::Bet)),
            Answer::Unknown(reason) => ("unknown", Some(reason)),
        };
        if let Some(reason) = reason {
            tracing::warn!(operator, call = call.name(), reason, "a wallet call failed");
        }
        let seconds = (context.world.now() - began) as f64 / 1000.0;
        context.metrics.record(metrics::WALLET, &[operator, call.name(), result], seconds);
        answer
    }

    fn count(&self, Closed { game, currency, status, price, payout }: Closed) {
        let metrics = &self.context.metrics;
        metrics.record(metrics::ROUNDS, &[&game, status.name()], 1.0);
        if status == RoundStatus::Settled {
            metrics.record(metrics::STAKED, &[&game, &currency], price.micros() as f64 / 1e6);
            metrics.record(metrics::PAID, &[&game, &currency], payout.micros() as f64 / 1e6);
        }
    }

    async fn send(&self, Delivery { round, player, operator, call, message }: Delivery) -> Reply<Progress> {
        let answer = self.deliver(&operator, call, &message).await;
        self.transact(Access::Write, move |context, db, now| {
            let found = Table::of_round(db, &player, &round)?;
            // Another server may have moved the round on, and then this answer is old news.
            let Some((mut table, round)) = found.filter(|(_, round)| awaited(round.status) == Some(call))
            else {
                return Ok(Progress::default());
            };
            let mut machine = Machine::new(context, db, &mut table, round, now);
            machine.hear(call, answer)?;
            let progress = machine.advance()?;
            table.save(db)?;
            Ok(progress)
        })
        .await
    }

    /// Makes every delivery that follows from `progress`, and gives the reply if the round has one by then.
    pub(super) async fn drive(&self, mut progress: Progress) -> Reply<String> {
        let mut reply = None;
        loop {
            reply = reply.or(progress.reply);
            if let Some(closed) = progress.closed {
                self.count(closed);
            }
            let Some(delivery) = progress.delivery else { return reply.unwrap_or_else(|| Err(settling())) };
            progress = match self.send(delivery).await {
                Ok(next) => next,
                Err(problem) => return reply.unwrap_or(Err(problem)),
            };
        }
    }

    /// Takes over a round that is due, or with `at_once` any round that waits on its wallet.
    pub(super) async fn take_over(&self, player: String, id: String, at_once: bool) -> Reply<()> {
        let claim = self.transact(Access::Write, move |context, db, now| {
            let Some((mut table, mut round)) = Table::of_round(db, &player, &id)? else {
                return Ok(Progress::default());
            };
            let is_open = round.status == RoundStatus::Open;
            if round.due_at > Some(now) && (is_open || !at_once) {
                return Ok(Progress::default());
            }
            let completed = if is_open { Some(complete(context, db, &mut round)?) } else { None };
            let mut machine = Machine::new(context, db, &mut table, round, now);
            match completed {
                Some(Ok(())) => machine.follow_rules(),
                Some(Err(why)) => machine.void(why)?,
                None => {}
            }
            let progress = machine.advance()?;
            table.save(db)?;
            Ok(progress)
        });
        // The reply is for the player, who collects it with the same idempotency key.
        let _ = self.drive(claim.await?).await;
        Ok(())
    }

    /// How many rounds wait on a wallet, and how many wins have been refused.
    pub async fn backlog(&self) -> Reply<(u64, u64)> {
        self.transact(Access::Read, |_, db, _| {
            let sql = "SELECT COUNT(*), COUNT(CASE WHEN status = 'owed' THEN 1 END) FROM rounds
                       WHERE due_at >= 0 AND status <> 'open'";
            let Some(row) = db.first(sql, &[])? else { return Ok((0, 0)) };
            Ok((row.int(0)?.abs_diff(row.int(1)?), row.int(1)?.unsigned_abs()))
        })
        .await
    }

    /// Settles rounds as they fall due, for ever. Each operator's go apart, so that a wallet that hangs holds no
    /// other up.
    pub async fn keep_sweeping(&self) {
        let (mut busy, mut sweeps) = (BTreeSet::new(), FuturesUnordered::new());
        let mut beat = tokio::time::interval(SWEEP_EVERY);
        beat.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                Some(operator) = sweeps.next() => drop(busy.remove::<String>(&operator)),
                _ = beat.tick() => for operator in self.operators_due().await.unwrap_or_default() {
                    if busy.insert(operator.clone()) {
                        sweeps.push(async move {
                            while self.sweep_for(Some(operator.clone())).await.unwrap_or(false) {}
                            operator
                        });
                    }
                },
            }
        }
    }

    async fn operators_due(&self) -> Reply<Vec<String>> {
        self.transact(Access::Read, |_, db, now| {
            let rows = db.query("SELECT DISTINCT operator FROM rounds WHERE due_at <= ?1", params![now])?;
            rows.iter().map(|row| Ok(row.text(0)?.to_owned())).collect()
        })
        .await
    }

    #[cfg(test)]
    pub async fn sweep(&self) -> Reply<bool> {
        self.sweep_for(None).await
    }

    /// Settles a page of the rounds that are due, one operator's or all, and says whether there may be more.
    pub async fn sweep_for(&self, operator: Option<String>) -> Reply<bool> {
        let due = self.transact(Access::Read, move |_, db, now| {
            let sql = "SELECT player, id FROM rounds WHERE due_at <= ?1 AND operator = COALESCE(?3, operator)
                       ORDER BY due_at LIMIT ?2";
            let rows = db.query(sql, params![now, SWEEP_PAGE, operator.as_ref()])?;
            rows.iter()
                .map(|row| Ok((row.text(0)?.to_owned(), row.text(1)?.to_owned())))
                .collect::<Reply<Vec<_>>>()
        });
        let due = due.await?;
        let is_full = due.len() as i64 == SWEEP_PAGE;
        let settle = |(player, id): (String, String)| async move {
            if self.take_over(player, id.clone(), false).await.is_ok() {
                return Ok(());
            }
            // A round that this server cannot settle must not keep the others waiting.
            self.transact(Access::Write, move |_, db, now| {
                let sql = "UPDATE rounds SET due_at = ?3 WHERE id = ?1 AND due_at <= ?2";
                Ok(db.execute(sql, params![&id, now, now + MINUTE]).map(drop)?)
            })
            .await
        };
        let results: Vec<_> =
            futures_util::stream::iter(due).map(settle).buffer_unordered(SWEEP_CONCURRENCY).collect().await;
        results.into_iter().collect::<Reply<()>>().map(|()| is_full)
    }
}
