//! Starting and continuing rounds.

use oddsmith_core::{AnyGame, AnyRun, Money, Opening, Refusal, Seed, Setup, Step};
use serde_json::Value;

use super::machine::{Machine, Progress};
use super::settle::settling;
use super::{Context, Engine, Reply, check_id, free_rounds, rules_failed};
use crate::compliance;
use crate::records::{Draft, RoundData, RoundRecord, RunRecord, StoredProof, Table, to_json};
use crate::store::{Access, Db, params};
use crate::wire::{Act, Empty, Problem, ProblemCode, RoundStatus, Shown, Spin};
use crate::world::hash_of;

fn run_record(run: &dyn AnyRun) -> Result<RunRecord, Refusal> {
    Ok(if run.is_over() {
        RunRecord::Over(run.transcript().clone())
    } else {
        RunRecord::Waiting(run.checkpoint()?)
    })
}

/// Writes what the rules have just done into the round, and gives it as the player will be told it.
pub(super) fn record_step(round: &mut RoundRecord, run: &dyn AnyRun, step: Step) -> Result<Draft, Refusal> {
    round.data.run = run_record(run)?;
    describe_step(round, run, step)
}

fn describe_step(round: &mut RoundRecord, run: &dyn AnyRun, step: Step) -> Result<Draft, Refusal> {
    let first_event = round.data.events;
    round.data.events = first_event.saturating_add(step.events.len() as u32);
    let mut draft = Draft { first_event, events: step.events, summary: step.summary, ..Draft::default() };
    if run.is_over() {
        let payout = run.payout()?.rounded_down_to(round.data.wallet.precision());
        round.payout = payout.map_err(|error| Refusal::limit(error.to_string()))?;
        round.data.carry = run.carry()?;
    } else {
        (draft.choices, draft.view) = (run.choices()?, run.view()?);
    }
    Ok(draft)
}

/// A request that may be sent again, and must then change nothing.
struct Attempt {
    key: String,
    request: String,
}

impl Attempt {
    fn new(key: String, table: &Table, call: &str, body: &impl serde::Serialize) -> Self {
        let mut request = hash_of(&to_json(&(call, &table.game, &table.session.data.currency, body)));
        request.truncate(32);
        Self { key, request }
    }

    /// What the same key was answered with before.
    fn recall(&self, db: &mut dyn Db, player: &str) -> Reply<Option<Progress>> {
        let sql = "SELECT request, round, body FROM replies WHERE player = ?1 AND key = ?2";
        let Some(row) = db.first(sql, params![player, &self.key])? else { return Ok(None) };
        if row.text(0)? != self.request {
            let detail = "this idempotency key was used for another request; use a new key for each";
            return Err(ProblemCode::IdempotencyKeyReused.because(detail));
        }
        if row.is_null(2) {
            let round = RoundRecord::find(db, row.text(1)?)?;
            return Err(round.and_then(|round| round.data.trouble).unwrap_or_else(settling));
        }
        Ok(Some(Progress { reply: Some(Ok(row.text(2)?.into())), ..Progress::default() }))
    }

    fn sign(self, draft: Draft) -> Option<Draft> {
        Some(Draft { key: self.key, request: self.request, ..draft })
    }
}

fn require_key(key: Option<&str>) -> Reply<String> {
    let detail = "send a fresh Idempotency-Key header (`key` on a WebSocket), and the same one with a retry";
    let key = key
        .filter(|key| !key.is_empty())
        .ok_or_else(|| ProblemCode::IdempotencyKeyRequired.because(detail))?;
    check_id("an idempotency key", key, 255).map(|()| key.into())
}

/// Refuses to go on while the player has a round under way on this game.
pub(super) fn require_no_round(db: &mut dyn Db, table: &Table) -> Reply<()> {
    match RoundRecord::active(db, &table.player.id, &table.game)? {
        None => Ok(()),
        Some(round) if round.status == RoundStatus::Open => Err(still_open(&round)),
        Some(_) => Err(settling()),
    }
}

fn still_open(round: &RoundRecord) -> Problem {
    let RoundRecord { id, currency, .. } = round;
    ProblemCode::RoundOpen
        .because(format!("round {id} waits for a choice; finish it from a session in {currency}"))
}

/// What a round costs.
struct Ticket {
    stake: Money,
    price: Money,
    buys_feature: bool,
}

fn price(context: &Context, game: &dyn AnyGame, table: &Table, spin: &Spin) -> Reply<Ticket> {
    let Some(wager) = &game.info().wager else {
        let detail = "this game has no stake; play it over the WebSocket at /v1/ws, with the play method";
        return Err(ProblemCode::WrongKindOfGame.because(detail));
    };
    let ladder = context.ladder(game, &table.session.data.currency);
    // Free rounds keep the stake that they were granted at, even if the ladder has changed since.
    let granted =
        spin.stake.filter(|_| spin.free_rounds.is_some()).and_then(|stake| Money::from_micros(stake).ok());
    let stake = granted.or_else(|| ladder.iter().copied().find(|stake| Some(stake.micros()) == spin.stake));
    let stake = stake.ok_or_else(|| {
        ProblemCode::InvalidStake.because(format!("stake must be one of {}, in millionths", to_json(&ladder)))
    })?;
    if spin.free_rounds.is_some() {
        return match spin.mode {
            Some(_) => Err(ProblemCode::InvalidMode.because("a free round takes no mode; leave it out")),
            None => Ok(Ticket { stake, price: Money::ZERO, buys_feature: false }),
        };
    }
    let price = wager.price(spin.mode.as_deref(), stake).map_err(|_| {
        let modes: Vec<&str> = wager.modes.iter().map(|mode| mode.id.as_str()).collect();
        ProblemCode::InvalidMode.because(format!("leave mode out, or use one of {modes:?}"))
    })?;
    let precision = context.wallet_kind(&table.player.operator).precision();
    let buys_feature =
        wager.modes.iter().any(|mode| mode.buys_feature && Some(&mode.id) == spin.mode.as_ref());
    Ok(Ticket { stake, price: price.rounded_down_to(precision).unwrap_or(price), buys_feature })
}

fn draw_seed(
    context: &Context,
    db: &mut dyn Db,
    table: &mut Table,
    spin: &Spin,
) -> Reply<(Seed, Option<StoredProof>)> {
    if let Some(named) = &spin.seed {
        if !(context.dev && table.player.is_play_money()) {
            return Err(ProblemCode::Forbidden.because("only play money under `serve --dev` may name a seed"));
        }
        let seed =
            named.parse().map_err(|error| ProblemCode::BadRequest.because(format!("seed: {error}")))?;
        return Ok((seed, None));
    }
    if table.seat.is_spent || table.seat.nonce >= context.config.rotate_seed_after_rounds.get().into() {
        table.seat.rotate(db, context.world.as_ref(), &table.player.id, None)?;
    }
    let (seed, proof) = table.seat.draw();
    Ok((seed, Some(proof)))
}

fn start(game: &dyn AnyGame, mut opening: Opening) -> Result<(Box<dyn AnyRun>, Step), Refusal> {
    match game.start(opening.clone()) {
        Err(refusal) if refusal.code == "malformed" && !opening.carry.is_null() => {
            tracing::warn!(
                game = game.info().id,
                "a player's carry does not fit the new game file, and starts afresh"
            );
            opening.carry = Value::Null;
            game.start(opening)
        }
        started => started,
    }
}

fn begin(
    context: &Context,
    db: &mut dyn Db,
    table: &mut Table,
    attempt: Attempt,
    spin: Spin,
    now: i64,
) -> Reply<Progress> {
    let game = context.game_of(table)?.game.as_ref();
    let ticket = price(context, game, table, &spin)?;
    require_no_round(db, table)?;
    compliance::admit(&table.session.data, &mut table.player.clocks, ticket.price, ticket.buys_feature, now)?;
    if let Some(grant) = &spin.free_rounds {
        free_rounds::take(db, table, grant, ticket.stake, now)?;
    }
    let (seed, proof) = draw_seed(context, db, table, &spin)?;
    let session = &table.session;
    let mut opening = Opening::new(seed);
    opening.setup = Setup::new(table.terms.profile.clone(), spin.mode);
    opening.carry = table.seat.carry(&session.data.currency, ticket.stake);
    opening.stake = ticket.stake;
    let failed = |refusal| rules_failed(&game.info().id, &refusal);
    let (run, step) = start(game, opening).map_err(failed)?;
    table.seat.rounds += 1;
    let mut round = RoundRecord {
        id: context.world.id(now),
        player: table.player.id.clone(),
        game: table.game.clone(),
        number: table.seat.rounds,
        operator: table.player.operator.clone(),
        currency: session.data.currency.clone(),
        status: RoundStatus::Debiting,
        price: ticket.price,
        payout: Money::ZERO,
        free_rounds: spin.free_rounds,
        due_at: None,
        data: RoundData {
            session: session.id.clone(),
            started_at: now,
            wallet: context.wallet_kind(&table.player.operator),
            wallet_token: session.data.wallet_token.clone(),
            run: run_record(run.as_ref()).map_err(failed)?,
            events: 0,
            proof,
            toggles: table.terms.toggles.clone(),
            carry: Value::Null,
            draft: None,
            message: None,
            failures: None,
            was_resent: false,
            resolved_at: None,
            trouble: None,
        },
    };
    round.data.draft = attempt.sign(describe_step(&mut round, run.as_ref(), step).map_err(failed)?);
    let mut machine = Machine::new(context, db, table, round, now);
    machine.begin();
    machine.advance()
}

/// Plays a choice. In a game against a clock, time first catches up, and a null choice only lets it pass.
fn choose(
    game: &dyn AnyGame,
    run: &mut dyn AnyRun,
    choice: &Value,
    elapsed_ms: i64,
) -> Result<Step, Refusal> {
    let Some(rate) = game.info().ticks_per_second else { return run.act(choice) };
    let mut step = run.advance_to(elapsed_ms.max(0).unsigned_abs().saturating_mul(rate.into()) / 1000)?;
    if !choice.is_null() && !run.is_over() {
        super::history::append(&mut step, run.act(choice)?);
    }
    Ok(step)
}

fn go_on(
    context: &Context,
    db: &mut dyn Db,
    table: &mut Table,
    attempt: Attempt,
    act: Act,
    now: i64,
) -> Reply<Progress> {
    let none_open =
        || ProblemCode::NoOpenRound.because("no such round waits for a choice; see GET /v1/session");
    let round = RoundRecord::active(db, &table.player.id, &table.game)?;
    let mut round =
        round.filter(|round| act.round_id.as_ref().is_none_or(|id| *id == round.id)).ok_or_else(none_open)?;
    let (RoundStatus::Open, RunRecord::Waiting(checkpoint)) = (round.status, &round.data.run) else {
        return Err(none_open());
    };
    if round.currency != table.session.data.currency {
        return Err(still_open(&round));
    }
    let game = context.catalog.rules(db, &checkpoint.transcript.rules)?;
    let failed = |refusal| rules_failed(&game.info().id, &refusal);
    let mut run = game.resume(checkpoint.clone()).map_err(failed)?;
    let step =
        choose(game.as_ref(), run.as_mut(), &act.choice, now - round.data.started_at).map_err(|refusal| {
            ProblemCode::IllegalChoice
                .because(format!("{:.200}; send one of the round's choices", refusal.message))
        })?;
    round.data.draft = attempt.sign(record_step(&mut round, run.as_ref(), step).map_err(failed)?);
    let mut machine = Machine::new(context, db, table, round, now);
    machine.adopt();
    machine.follow_rules();
    machine.advance()
}

impl Engine {
    /// Gives the reply's JSON, byte for byte as it is stored.
    async fn once<R: serde::Serialize + Send + 'static>(
        &self,
        (token, key, call): (&str, Option<&str>, &'static str),
        request: R,
        play: fn(&Context, &mut dyn Db, &mut Table, Attempt, R, i64) -> Reply<Progress>,
    ) -> Reply<String> {
        let is_keyless = key.is_none();
        let key = require_key(key);
        let progress = self.seated(Access::Write, token, move |context, db, table, now| {
            // A retry with no key plays a second round, which only play money can afford.
            let key = if is_keyless && table.player.is_play_money() { context.world.id(now) } else { key? };
            let attempt = Attempt::new(key, table, call, &request);
            match attempt.recall(db, &table.player.id)? {
                Some(stored) => Ok(stored),
                None => play(context, db, table, attempt, request, now),
            }
        });
        self.drive(progress.await?).await
    }

    pub async fn spin(&self, token: &str, key: Option<&str>, spin: Spin) -> Reply<String> {
        self.once((token, key, "spin"), spin, begin).await
    }

    pub async fn act(&self, token: &str, key: Option<&str>, mut act: Act) -> Reply<String> {
        act.choice.sort_all_objects();
        self.once((token, key, "act"), act, go_on).await
    }

    pub async fn shown(&self, token: &str, shown: Shown) -> Reply<Empty> {
        self.seated(Access::Write, token, move |_, _, table, _| {
            // A mark for an earlier round has only come late.
            if table.seat.latest.as_ref() == Some(&shown.round_id) {
                table.seat.shown = table.seat.shown.max(shown.shown);
            }
            Ok(Empty {})
        })
        .await
    }
}
