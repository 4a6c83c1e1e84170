//! Stored rounds as players and operators see them. Events are not stored: the transcript gives them again.

use std::sync::Arc;

use oddsmith_core::{AnyGame, Money, Refusal, Step};
use serde_json::Value;

use super::{Context, Engine, Reply, check_id, play, rules_failed};
use crate::export::EXPORT_FORMAT;
use crate::records::{Draft, Player, RoundRecord};
use crate::store::{Access, Db, params};
use crate::wire::{
    Fairness, History, HistoryQuery, NextState, PlayerRoundsQuery, ProblemCode, Proof, Rotation, Round,
    RoundDetails, RoundExport, RoundQuery, RoundStatus,
};
use crate::world::is_id;

/// A game's summary must not hide the reply's own fields.
const RESERVED: [&str; 14] = [
    "roundId",
    "status",
    "nextState",
    "stake",
    "price",
    "mode",
    "payout",
    "balance",
    "events",
    "firstEvent",
    "shown",
    "choices",
    "view",
    "activity",
];

pub(super) fn present(round: &RoundRecord, draft: Draft, balance: Money) -> Round {
    let mut summary = draft.summary;
    summary.retain(|field, _| !RESERVED.contains(&field.as_str()));
    for field in ["stops", "wins", "features"] {
        summary.entry(field).or_insert(Value::Array(Vec::new()));
    }
    let opening = &round.transcript().opening;
    Round {
        round_id: round.id.clone(),
        status: round.status,
        next_state: if round.is_over() { NextState::Idle } else { NextState::FeaturePending },
        stake: opening.stake.micros(),
        price: round.price.micros(),
        mode: opening.setup.mode.clone(),
        payout: if round.is_over() { round.payout.micros() } else { 0 },
        balance: balance.micros(),
        events: draft.events,
        first_event: draft.first_event,
        shown: 0,
        choices: draft.choices,
        view: draft.view,
        activity: None,
        summary,
    }
}

/// Joins two steps. Wins and features add up; for any other field of the summary, the first word stands.
pub(super) fn append(whole: &mut Step, next: Step) {
    whole.events.extend(next.events);
    for (field, value) in next.summary {
        match (whole.summary.get_mut(&field), value) {
            (Some(Value::Array(list)), Value::Array(more)) if field == "wins" || field == "features" => {
                list.extend(more)
            }
            (Some(_), _) => {}
            (None, value) => drop(whole.summary.insert(field, value)),
        }
    }
}

/// A round with all that it takes to show it, so that the replay need not hold a transaction up.
pub(super) struct Recalled {
    pub record: RoundRecord,
    game: Arc<dyn AnyGame>,
}

impl Recalled {
    pub fn load(context: &Context, db: &mut dyn Db, record: RoundRecord) -> Reply<Self> {
        Ok(Self { game: context.catalog.rules(db, &record.transcript().rules)?, record })
    }

    fn replay(&self) -> Result<Draft, Refusal> {
        let transcript = self.record.transcript();
        let (mut run, mut whole) = self.game.start(transcript.opening.clone())?;
        for input in &transcript.inputs {
            append(&mut whole, run.advance_to(input.tick)?);
            append(&mut whole, run.act(&input.action)?);
        }
        append(&mut whole, run.advance_to(transcript.tick)?);
        if run.transcript().fingerprint != transcript.fingerprint {
            return Err(Refusal::new(
                "fingerprint",
                format!("round {} replays to other events", self.record.id),
            ));
        }
        let view = if run.is_over() { Value::Null } else { run.view()? };
        Ok(Draft {
            events: whole.events,
            summary: whole.summary,
            choices: run.choices()?,
            view,
            ..Draft::default()
        })
    }

    /// The whole round; `None` if its stake was never confirmed, for then its outcome is never shown.
    pub fn round(&self, balance: Money, shown: u32) -> Reply<Option<Round>> {
        if !(self.record.is_over() || self.record.status == RoundStatus::Open) {
            return Ok(None);
        }
        let draft = self.replay().map_err(|refusal| rules_failed(&self.record.game, &refusal))?;
        Ok(Some(Round { shown: shown.min(self.record.data.events), ..present(&self.record, draft, balance) }))
    }
}

/// Who asks about a round.
#[derive(Clone, Copy)]
pub(crate) enum Viewer<'a> {
    Token(&'a str),
    Operator(&'a str),
}

pub(super) fn find_round(
    db: &mut dyn Db,
    id: &str,
    may_see: impl FnOnce(&RoundRecord) -> bool,
) -> Reply<RoundRecord> {
    let found = if is_id(id) { RoundRecord::find(db, id)? } else { None };
    found.filter(may_see).ok_or_else(|| ProblemCode::NotFound.because("you have no round with this id"))
}

fn with_proof(context: &Context, db: &mut dyn Db, record: RoundRecord) -> Reply<(Recalled, Option<Proof>)> {
    let mut proof = None;
    if let Some(stored) = &record.data.proof {
        let commitment = stored.commitment.to_string();
        let sql = "SELECT seed FROM revealed_seeds WHERE player = ?1 AND commitment = ?2";
        let revealed = db.first(sql, params![&record.player, &commitment])?;
        let server_seed = revealed.map(|row| row.text(0).map(String::from)).transpose()?;
        proof = Some(Proof {
            commitment,
            client_seed: stored.client_seed.clone(),
            nonce: stored.nonce,
            server_seed,
        });
    }
    Ok((Recalled::load(context, db, record)?, proof))
}

fn page(db: &mut dyn Db, player: &str, game: &str, query: HistoryQuery) -> Reply<History> {
    let limit = query.limit.unwrap_or(20);
    if !(1..=100).contains(&limit) {
        return Err(ProblemCode::BadRequest.because("limit must be from 1 to 100"));
    }
    let rounds = RoundRecord::history(db, player, game, query.before.unwrap_or(i64::MAX), limit.into())?;
    let next = rounds.last().map(|round| round.number).filter(|number| *number > 1);
    Ok(History { rounds: rounds.iter().map(RoundRecord::entry).collect(), next })
}

impl Engine {
    async fn recall(&self, viewer: Viewer<'_>, id: String) -> Reply<(Recalled, Option<Proof>)> {
        match viewer {
            Viewer::Token(token) => {
                self.seated(Access::Read, token, move |context, db, table, _| {
                    let round = find_round(db, &id, |round| round.player == table.player.id)?;
                    with_proof(context, db, round)
                })
                .await
            }
            Viewer::Operator(operator) => {
                let operator = operator.to_owned();
                self.transact(Access::Read, move |context, db, _| {
                    let round = find_round(db, &id, |round| round.operator == operator)?;
                    with_proof(context, db, round)
                })
                .await
            }
        }
    }

    pub async fn round(&self, viewer: Viewer<'_>, query: RoundQuery) -> Reply<RoundDetails> {
        let (recalled, proof) = self.recall(viewer, query.round_id).await?;
        let record = &recalled.record;
        let seed = record.is_over().then(|| record.transcript().opening.seed.to_string());
        Ok(RoundDetails { entry: record.entry(), round: recalled.round(Money::ZERO, u32::MAX)?, seed, proof })
    }

    pub async fn export_round(&self, viewer: Viewer<'_>, query: RoundQuery) -> Reply<RoundExport> {
        let (recalled, proof) = self.recall(viewer, query.round_id).await?;
        let record = &recalled.record;
        let round = match recalled.round(Money::ZERO, 0)? {
            Some(round) if record.is_over() => round,
            Some(_) => return Err(ProblemCode::RoundOpen.because("a round can be exported once it is over")),
            None => {
                return Err(ProblemCode::RoundCancelled.because("a round that was not played has no export"));
            }
        };
        let shares = self.context.config.share_game_files || matches!(viewer, Viewer::Operator(_));
        Ok(RoundExport {
            format: EXPORT_FORMAT,
            entry: record.entry(),
            precision: record.data.wallet.precision().micros(),
            transcript: record.transcript().clone(),
            events: round
                .events
                .iter()
                .map(|event| serde_json::from_str(event.get()).unwrap_or_default())
                .collect(),
            proof,
            definition: shares.then(|| recalled.game.definition().into()),
        })
    }

    pub async fn history(&self, token: &str, query: HistoryQuery) -> Reply<History> {
        self.seated(Access::Read, token, |_, db, table, _| page(db, &table.player.id, &table.game, query))
            .await
    }

    pub async fn player_rounds(&self, operator: &str, query: PlayerRoundsQuery) -> Reply<History> {
        check_id("player", &query.player, 128)?;
        check_id("game", &query.game, 128)?;
        let operator = operator.to_owned();
        self.transact(Access::Read, move |_, db, _| {
            let player = Player::find(db, &operator, &query.player)?.unwrap_or_default();
            page(db, &player, &query.game, HistoryQuery { before: query.before, limit: query.limit })
        })
        .await
    }

    pub async fn fairness(&self, token: &str) -> Reply<Fairness> {
        self.seated(Access::Read, token, |_, _, table, _| Ok(table.seat.fairness())).await
    }

    pub async fn rotate_seed(&self, token: &str, rotation: Rotation) -> Reply<Fairness> {
        let is_plain = |seed: &String| {
            (1..=64).contains(&seed.len()) && seed.bytes().all(|byte| (32..127).contains(&byte))
        };
        if !rotation.client_seed.as_ref().is_none_or(is_plain) {
            return Err(
                ProblemCode::BadRequest.because("clientSeed must be 1 to 64 printable ASCII characters")
            );
        }
        self.seated(Access::Write, token, |context, db, table, _| {
            play::require_no_round(db, table)?;
            table.seat.rotate(db, context.world.as_ref(), &table.player.id, rotation.client_seed)?;
            Ok(table.seat.fairness())
        })
        .await
    }
}
