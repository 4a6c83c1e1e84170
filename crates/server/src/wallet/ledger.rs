//! The built-in wallet: a double-entry ledger in the store, which moves money in the round's own transaction.

use oddsmith_core::Money;

use super::{Account, Answer, Call, Order, Posted, Wallet};
use crate::store::{Db, Stored, params};
use crate::wire::{Problem, ProblemCode};

pub(crate) struct Ledger;

/// Money between a player's account and one of the operator's.
pub(crate) struct Entry<'a> {
    pub reference: &'a str,
    pub kind: &'a str,
    pub player: &'a str,
    /// `house:OPERATOR` for rounds, `cashier:OPERATOR` for deposits and withdrawals.
    pub other: &'a str,
    pub currency: &'a str,
    /// What the player gains.
    pub amount: Money,
    pub at: i64,
}

pub(crate) fn balance(db: &mut dyn Db, player: &str, currency: &str) -> Stored<Money> {
    let sql = "SELECT balance FROM accounts WHERE player = ?1 AND currency = ?2";
    db.first(sql, params![player, currency])?.map_or(Ok(Money::ZERO), |row| row.money(0))
}

/// Books an entry and gives the new balance, or `None` if that would be below zero or past [`Money::MAX`].
/// The caller holds the player's lock.
pub(crate) fn book(db: &mut dyn Db, entry: &Entry) -> Stored<Option<Money>> {
    let Entry { reference, kind, player, other, currency, amount, at } = *entry;
    let after = balance(db, player, currency)?.checked_add(amount).ok().filter(|after| *after >= Money::ZERO);
    let Some(after) = after.filter(|_| amount != Money::ZERO) else { return Ok(after) };
    let (source, target) = if amount < Money::ZERO { (player, other) } else { (other, player) };
    db.execute(
        "INSERT INTO ledger (reference, kind, currency, source, target, amount, at)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        params![reference, kind, currency, source, target, amount.max(-amount), at],
    )?;
    db.execute(
        "INSERT INTO accounts (player, currency, balance) VALUES (?1, ?2, ?3)
         ON CONFLICT (player, currency) DO UPDATE SET balance = excluded.balance",
        params![player, currency, after],
    )?;
    Ok(Some(after))
}

impl Wallet for Ledger {
    fn post(&self, db: &mut dyn Db, order: &Order) -> Result<Posted, Problem> {
        let Account { player, operator, currency, .. } = order.account;
        let amount = match order.call {
            Call::Balance => Money::ZERO,
            Call::Bet => -order.amount,
            Call::Win | Call::Rollback => order.amount,
        };
        let (reference, kind, other) = (order.reference, order.call.name(), &format!("house:{operator}"));
        let answer =
            match book(db, &Entry { reference, kind, player, other, currency, amount, at: order.at })? {
                Some(balance) => Answer::Done(Some(balance)),
                None if order.call == Call::Bet => {
                    let detail = format!(
                        "the round costs {} {currency}, which is more than the balance",
                        order.amount
                    );
                    return Err(ProblemCode::InsufficientFunds.because(detail));
                }
                None => Answer::Refused(
                    ProblemCode::WalletRefused.because("the account is at its largest balance"),
                ),
            };
        Ok(Posted::Answered(answer))
    }
}
