//! The operator's side of the wallet protocol, in memory.

use std::collections::{HashMap, HashSet};

use super::Call;
use super::remote::{Message, Receipt};
use crate::Statement;
use crate::reconcile::statement::{Kind, Line};

/// A status without its `RS_ERROR_`.
type Refusal = &'static str;

#[derive(Default)]
pub(crate) struct Bank {
    /// What each new user starts with, 100,000 to the unit.
    opening_balance: i64,
    balances: HashMap<(String, String), i64>,
    /// By transaction id.
    done: HashMap<String, (Call, Message)>,
    /// The ids of bets that were rolled back, whether or not they had arrived.
    rolled_back: HashSet<String>,
    lines: Vec<Line>,
}

impl Bank {
    pub fn new(opening_balance: i64) -> Self {
        Self { opening_balance, ..Self::default() }
    }

    pub fn statement(&self) -> Statement {
        Statement { transactions: self.lines.clone(), ..Statement::default() }
    }

    pub fn balance(&mut self, user: &str, currency: &str) -> &mut i64 {
        self.balances.entry((user.into(), currency.into())).or_insert(self.opening_balance)
    }

    fn book(&mut self, kind: Kind, id: &str, message: &Message, amount: i64) -> Result<(), Refusal> {
        let balance = self.balance(&message.supplier_user, &message.currency);
        let after =
            balance.checked_add(if kind == Kind::Bet { -amount } else { amount }).ok_or("LIMIT_REACHED")?;
        *balance = Some(after).filter(|after| *after >= 0).ok_or("NOT_ENOUGH_MONEY")?;
        self.lines.push(Line {
            kind,
            transaction_uuid: id.into(),
            round: message.round.clone().unwrap_or_default(),
            supplier_user: Some(message.supplier_user.clone()),
            currency: message.currency.clone(),
            amount: amount.unsigned_abs(),
        });
        Ok(())
    }

    fn transact(&mut self, call: Call, message: &Message) -> Result<(), Refusal> {
        let id = message.transaction_uuid.as_ref().ok_or("WRONG_SYNTAX")?;
        if call == Call::Bet && self.rolled_back.contains(id) {
            return Err("DUPLICATE_TRANSACTION");
        }
        if let Some((earlier_call, earlier)) = self.done.get(id) {
            let is_same = *earlier_call == call
                && *earlier == Message { request_uuid: earlier.request_uuid.clone(), ..message.clone() };
            return if is_same { Ok(()) } else { Err("DUPLICATE_TRANSACTION") };
        }
        let amount = message.amount.filter(|amount| *amount >= 0).ok_or("WRONG_TYPES");
        if call == Call::Bet {
            self.book(Kind::Bet, id, message, amount?)?;
        } else {
            let bet_id = message.reference_transaction_uuid.as_ref().ok_or("WRONG_SYNTAX")?;
            let bet = self
                .done
                .get(bet_id)
                .filter(|(call, _)| *call == Call::Bet && !self.rolled_back.contains(bet_id));
            let staked = bet.and_then(|(_, bet)| bet.amount).ok_or("TRANSACTION_DOES_NOT_EXIST");
            if call == Call::Win {
                self.book(Kind::Win, id, message, staked.and(amount)?)?;
            } else {
                self.rolled_back.insert(bet_id.clone());
                self.book(Kind::Rollback, id, message, staked?)?;
            }
        }
        self.done.insert(id.clone(), (call, message.clone()));
        Ok(())
    }

    /// Answers a call, or if `refusal` is given, answers with that status and does nothing.
    pub fn handle(&mut self, call: Call, body: &[u8], refusal: Option<&str>) -> Receipt {
        let Ok(message) = serde_json::from_slice::<Message>(body) else {
            return Receipt { status: "RS_ERROR_WRONG_SYNTAX".into(), ..Receipt::default() };
        };
        let status = match refusal {
            Some(status) => status.into(),
            None if call == Call::Balance => "RS_OK".into(),
            None => self
                .transact(call, &message)
                .map_or_else(|refusal| format!("RS_ERROR_{refusal}"), |()| "RS_OK".into()),
        };
        Receipt {
            status,
            balance: Some(*self.balance(&message.supplier_user, &message.currency)),
            request_uuid: Some(message.request_uuid),
            user: Some(message.supplier_user),
            currency: Some(message.currency),
        }
    }
}
