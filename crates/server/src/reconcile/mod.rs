//! Checks every round against the ledger or an operator's statement, and lists what is owed.

pub(crate) mod statement;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use oddsmith_core::{GameLoader, Money};
use serde::Serialize;
pub use statement::Statement;
use statement::{Kind, Line};

use crate::catalog::Catalog;
use crate::records::RoundRecord;
use crate::store::{Access, Db, Row, Stored, params};
use crate::wallet::WalletKind;
use crate::wallet::remote::MICROS_PER_AMOUNT;
use crate::wire::RoundStatus;
use crate::world::is_id;
use crate::{Database, Error};

/// The most mismatches that are described; all are counted.
const MAX_LISTED: usize = 1000;

/// What to check besides the ledger.
#[derive(Default)]
#[non_exhaustive]
pub struct ReconcileOptions {
    /// By operator.
    pub statements: BTreeMap<String, Statement>,
    /// With this, every finished round is played again and its payout checked.
    pub replay: Option<Arc<dyn GameLoader>>,
}

/// Something that does not add up.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Mismatch {
    /// A round's id, or a player's.
    pub subject: String,
    /// What is wrong.
    pub message: String,
}

/// Money that a player may be owed.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Debt {
    /// The round's id.
    pub round_id: String,
    /// The operator's id.
    pub operator: String,
    /// The operator's id for the player.
    pub player: String,
    /// `owed` or `paying` for a win; `debiting` or `cancelling` for a stake that may have been taken.
    pub status: RoundStatus,
    /// The currency.
    pub currency: String,
    /// The amount.
    pub amount: Money,
    /// What the wallet last said.
    pub reason: Option<String>,
}

/// The result of [`Database::reconcile`].
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Reconciliation {
    /// Stored rounds.
    pub rounds: u64,
    /// Those on an HTTP wallet that no statement covers.
    pub unchecked: u64,
    /// Those that wait for a player.
    pub open: u64,
    /// Ledger accounts whose balance was checked against their entries.
    pub accounts: u64,
    /// How many mismatches there are.
    pub mismatch_count: u64,
    /// The first 1,000 of them.
    pub mismatches: Vec<Mismatch>,
    /// What is owed.
    pub owed: Vec<Debt>,
}

/// Money that a wallet moved for a round.
struct Movement {
    kind: Kind,
    micros: i128,
    /// Whether it was in the round's currency, for the round's player.
    is_right_account: bool,
}

impl Reconciliation {
    fn flag(&mut self, subject: &str, message: String) {
        self.mismatch_count += 1;
        if self.mismatches.len() < MAX_LISTED {
            self.mismatches.push(Mismatch { subject: subject.into(), message });
        }
    }

    fn compare(&mut self, round: &RoundRecord, movements: &[Movement]) {
        use RoundStatus::*;
        let times = |kind| movements.iter().filter(|movement| movement.kind == kind).count();
        let bets = times(Kind::Bet).min(1);
        let expected = match round.status {
            Settled if round.data.resolved_at.is_some() => [1..=1, 0..=1, 0..=0],
            Cancelled if round.data.resolved_at.is_some() => [0..=1, 0..=0, 0..=bets],
            Debiting => [0..=1, 0..=0, 0..=0],
            Open => [1..=1, 0..=0, 0..=0],
            Paying | Owed => [1..=1, 0..=1, 0..=0],
            Settled => [1..=1, 1..=1, 0..=0],
            Cancelling => [0..=1, 0..=0, 0..=bets],
            Cancelled => [0..=1, 0..=0, bets..=bets],
        };
        let kinds = [
            (Kind::Bet, "bet", round.price),
            (Kind::Win, "win", round.payout),
            (Kind::Rollback, "rollback", round.price),
        ];
        for ((kind, name, amount), expected) in kinds.into_iter().zip(expected) {
            // A wallet need not book a transfer of nothing.
            if !expected.contains(&times(kind)) && (amount != Money::ZERO || times(kind) > *expected.end()) {
                let (status, times) = (round.status.name(), times(kind));
                self.flag(
                    &round.id,
                    format!("the round is {status}, and its {name} of {amount} is booked {times} times"),
                );
            }
            for movement in movements.iter().filter(|movement| movement.kind == kind) {
                if movement.micros != amount.micros().into() {
                    let booked = Money::from_micros(movement.micros).unwrap_or(Money::MAX);
                    self.flag(&round.id, format!("its {name} of {amount} is booked as {booked}"));
                } else if !movement.is_right_account {
                    self.flag(&round.id, format!("its {name} is booked to another account or currency"));
                }
            }
        }
    }

    /// `movements` are unknown without a statement, and then the store's word stands.
    fn note_debt(
        &mut self,
        db: &mut dyn Db,
        round: &RoundRecord,
        movements: Option<&[Movement]>,
    ) -> Stored<()> {
        let has = |kind| movements.map(|movements| movements.iter().any(|movement| movement.kind == kind));
        let amount = match round.status {
            RoundStatus::Paying | RoundStatus::Owed if has(Kind::Win) != Some(true) => round.payout,
            RoundStatus::Debiting | RoundStatus::Cancelling
                if has(Kind::Bet) != Some(false) && has(Kind::Rollback) != Some(true) =>
            {
                round.price
            }
            _ => Money::ZERO,
        };
        if amount > Money::ZERO {
            self.owed.push(Debt {
                round_id: round.id.clone(),
                operator: round.operator.clone(),
                player: name_of(db, &round.player)?,
                status: round.status,
                currency: round.currency.clone(),
                amount,
                reason: round.data.trouble.as_ref().map(|why| why.detail.clone()),
            });
        }
        Ok(())
    }

    fn replay(&mut self, db: &mut dyn Db, catalog: &Catalog, round: &RoundRecord) {
        let game = catalog.rules(db, &round.transcript().rules).map_err(|problem| problem.detail);
        match game
            .and_then(|game| round.transcript().replay(game.as_ref()).map_err(|error| error.to_string()))
        {
            Ok(replay)
                if replay.payout.rounded_down_to(round.data.wallet.precision()) == Ok(round.payout) => {}
            Ok(replay) => self
                .flag(&round.id, format!("it replays to a win of {}, not {}", replay.payout, round.payout)),
            Err(reason) => self.flag(&round.id, format!("it does not replay: {reason}")),
        }
    }

    fn check_balances(&mut self, db: &mut dyn Db) -> Stored<()> {
        self.accounts =
            db.first("SELECT COUNT(*) FROM accounts", &[])?.map_or(Ok(0), |row| row.int(0))?.unsigned_abs();
        let unbalanced = db.query(
            "SELECT account, currency, CAST(SUM(change) AS BIGINT) FROM (
                 SELECT player AS account, currency, balance AS change FROM accounts
                 UNION ALL SELECT source, currency, amount FROM ledger WHERE source NOT LIKE '%:%'
                 UNION ALL SELECT target, currency, -amount FROM ledger WHERE target NOT LIKE '%:%'
             ) AS changes GROUP BY account, currency HAVING SUM(change) <> 0",
            &[],
        )?;
        for row in unbalanced {
            let (currency, surplus) = (row.text(1)?, row.money(2)?);
            self.flag(
                row.text(0)?,
                format!("the player's {currency} balance differs from the ledger by {surplus}"),
            );
        }
        Ok(())
    }
}

fn name_of(db: &mut dyn Db, player: &str) -> Stored<String> {
    let row = db.first("SELECT name FROM players WHERE id = ?1", params![player])?;
    Ok(row.as_ref().map_or(Ok(""), |row| row.text(0))?.into())
}

/// The ledger's entries for the rounds whose ids are above `after` and at most `until`.
fn ledger_entries(db: &mut dyn Db, after: &str, until: &str) -> Stored<BTreeMap<String, Vec<Row>>> {
    let sql = "SELECT reference, kind, currency, source, target, amount FROM ledger
               WHERE reference > ?1 AND reference <= ?2 AND kind IN ('bet', 'win', 'rollback')";
    let mut entries = BTreeMap::<_, Vec<_>>::new();
    for row in db.query(sql, params![after, until])? {
        if is_id(row.text(0)?) {
            entries.entry(row.text(0)?.to_owned()).or_default().push(row);
        }
    }
    Ok(entries)
}

fn ledger_movement(round: &RoundRecord, row: &Row) -> Stored<Movement> {
    let house = format!("house:{}", round.operator);
    let (kind, source, target) = match row.text(1)? {
        "bet" => (Kind::Bet, &round.player, &house),
        "win" => (Kind::Win, &house, &round.player),
        _ => (Kind::Rollback, &house, &round.player),
    };
    let is_right_account = (row.text(2)?, row.text(3)?, row.text(4)?) == (&round.currency, source, target);
    Ok(Movement { kind, micros: row.int(5)?.into(), is_right_account })
}

fn statement_movements(db: &mut dyn Db, round: &RoundRecord, lines: &[&Line]) -> Stored<Vec<Movement>> {
    let name = name_of(db, &round.player)?;
    let movement = |line: &&Line| Movement {
        kind: line.kind,
        micros: i128::from(line.amount) * i128::from(MICROS_PER_AMOUNT),
        is_right_account: line.currency == round.currency
            && line.supplier_user.as_ref().is_none_or(|user| *user == name),
    };
    Ok(lines.iter().map(movement).collect())
}

fn run(
    db: &mut dyn Db,
    statements: &BTreeMap<String, Statement>,
    catalog: Option<&Catalog>,
) -> Stored<Reconciliation> {
    let mut booked = HashMap::<(String, String), Vec<&Line>>::new();
    for (operator, statement) in statements {
        for line in &statement.transactions {
            booked.entry((operator.clone(), line.round.to_lowercase())).or_default().push(line);
        }
    }
    let (mut result, mut after) = (Reconciliation::default(), String::new());
    loop {
        let rounds = RoundRecord::page(db, &after)?;
        // "g" sorts after every id, so the last pass finds the entries beyond the last round.
        let until = rounds.last().map_or("g", |round| &round.id).to_owned();
        let mut entries = ledger_entries(db, &after, &until)?;
        for round in &rounds {
            let movements = if round.data.wallet == WalletKind::Ledger {
                let rows = entries.remove(&round.id).unwrap_or_default();
                Some(rows.iter().map(|row| ledger_movement(round, row)).collect::<Stored<Vec<_>>>()?)
            } else {
                let lines = booked.remove(&(round.operator.clone(), round.id.clone())).unwrap_or_default();
                let statement = statements
                    .get(&round.operator)
                    .filter(|statement| statement.covers(round.data.started_at));
                if statement.is_none() && !lines.is_empty() {
                    result.flag(
                        &round.id,
                        "it began outside the statement's from and to, in Unix milliseconds".into(),
                    );
                }
                statement.map(|_| statement_movements(db, round, &lines)).transpose()?
            };
            result.rounds += 1;
            result.open += u64::from(round.status == RoundStatus::Open);
            match &movements {
                Some(movements) => result.compare(round, movements),
                None => result.unchecked += 1,
            }
            result.note_debt(db, round, movements.as_deref())?;
            if let Some(catalog) = catalog.filter(|_| round.is_over()) {
                result.replay(db, catalog, round);
            }
        }
        for reference in entries.keys() {
            result.flag(reference, "the ledger has entries for it, but it has no such round".into());
        }
        if rounds.is_empty() {
            break;
        }
        after = until;
    }
    for ((operator, round), _) in booked.into_iter().collect::<BTreeMap<_, _>>() {
        result.flag(
            &round,
            format!("the statement of {operator} has it, but there is no such round on that wallet"),
        );
    }
    result.check_balances(db)?;
    Ok(result)
}

impl Database {
    /// Checks one snapshot of the database, which may be live.
    pub async fn reconcile(&self, options: ReconcileOptions) -> Result<Reconciliation, Error> {
        let catalog = options.replay.map(|loader| Catalog::new(Vec::new(), loader)).transpose()?;
        Ok(self.0.transact(Access::Read, move |db| run(db, &options.statements, catalog.as_ref())).await?)
    }
}
