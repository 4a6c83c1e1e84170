//! The life of a round's money: the one place where its status changes.
//!
//! ```text
//! debiting ──▶ open ──▶ paying ──▶ settled
//!     │   └─────┼────────▲  └─▶ owed ─▲
//!     └─────────┴─▶ cancelling ──▶ cancelled
//! ```
//!
//! The outcome is stored before the stake is asked for, and shown only after the stake is confirmed. The ledger
//! answers inside the transaction, so a round on it goes the whole way in one commit. An HTTP wallet's message is
//! committed first and delivered afterwards; if that delivery is never heard of again, the round falls due and
//! any server sends the same bytes.

use oddsmith_core::Money;

use super::{Context, Reply, free_rounds};
use crate::compliance;
use crate::records::{Draft, RoundRecord, RunRecord, Table, to_json};
use crate::store::{Db, params};
use crate::wallet::{Account, Answer, Call, Order, Posted, Wallet, WalletKind};
use crate::wire::{Problem, ProblemCode, RoundStatus};
use crate::world::{HOUR, MINUTE};

/// How long past its time-out a delivery may go unheard of before another server takes it over.
const LEASE_MARGIN_MS: i64 = 2000;
const FIRST_RETRY_MS: i64 = 250;

/// A stored message, to be sent now that its transaction has been committed.
pub(super) struct Delivery {
    pub round: String,
    pub player: String,
    pub operator: String,
    pub call: Call,
    pub message: String,
}

/// A round whose money has come to rest.
pub(super) struct Closed {
    pub game: String,
    pub currency: String,
    pub status: RoundStatus,
    pub price: Money,
    pub payout: Money,
}

/// What a transaction on a round leaves to be done once it is on disk.
#[derive(Default)]
pub(super) struct Progress {
    pub reply: Option<Reply<String>>,
    pub delivery: Option<Delivery>,
    pub closed: Option<Closed>,
}

/// The call that a round waits on.
pub(super) fn awaited(status: RoundStatus) -> Option<Call> {
    match status {
        RoundStatus::Debiting => Some(Call::Bet),
        RoundStatus::Paying | RoundStatus::Owed => Some(Call::Win),
        RoundStatus::Cancelling => Some(Call::Rollback),
        RoundStatus::Open | RoundStatus::Settled | RoundStatus::Cancelled => None,
    }
}

fn add(total: &mut i64, amount: Money) {
    *total = (*total + amount.micros()).clamp(0, Money::MAX.micros());
}

pub(super) struct Machine<'a> {
    context: &'a Context,
    db: &'a mut dyn Db,
    table: &'a mut Table,
    pub round: RoundRecord,
    now: i64,
    /// The transfer has just failed, so its next attempt is for later.
    is_backing_off: bool,
    has_fresh_balance: bool,
}

impl<'a> Machine<'a> {
    pub fn new(
        context: &'a Context,
        db: &'a mut dyn Db,
        table: &'a mut Table,
        round: RoundRecord,
        now: i64,
    ) -> Self {
        Self { context, db, table, round, now, is_backing_off: false, has_fresh_balance: false }
    }

    fn enter(&mut self, status: RoundStatus) {
        let patience = i64::from(self.context.config.abandon_after_minutes.get()) * MINUTE;
        self.round.status = status;
        self.round.due_at = (status == RoundStatus::Open).then_some(self.now + patience);
        self.round.data.message = None;
        self.round.data.failures = None;
    }

    /// Counts a new round toward the session's limits at once, so that stakes in flight cannot add up past them.
    pub fn begin(&mut self) {
        self.table.session.data.rounds += 1;
        add(&mut self.table.session.data.staked, self.round.price);
    }

    /// Brings a round into the session that goes on with it: its win will count there, so its price must too.
    pub fn adopt(&mut self) {
        if self.round.data.session != self.table.session.id {
            self.round.data.session = self.table.session.id.clone();
            self.begin();
        }
    }

    /// Follows the rules of a round that has been charged for: to a choice, or to its payout.
    pub fn follow_rules(&mut self) {
        let RunRecord::Over(transcript) = &self.round.data.run else { return self.enter(RoundStatus::Open) };
        let carry = std::mem::take(&mut self.round.data.carry);
        self.table.seat.keep_carry(&self.round.currency, transcript.opening.stake, carry);
        add(&mut self.table.session.data.won, self.round.payout);
        self.enter(RoundStatus::Paying);
    }

    /// Gives the round up. Even a refused bet is rolled back, since another copy of it may yet arrive.
    pub fn void(&mut self, why: Problem) -> Reply<()> {
        let session = &mut self.table.session.data;
        session.rounds = session.rounds.saturating_sub(1);
        add(&mut session.staked, -self.round.price);
        if let Some(grant) = &self.round.free_rounds {
            free_rounds::give_back(self.db, &self.round.player, grant)?;
        }
        self.round.data.draft = None;
        self.round.data.trouble = Some(why);
        self.enter(RoundStatus::Cancelling);
        Ok(())
    }

    /// Whether the only copy of the bet was refused for the same lasting reason as its rollback. Nothing was booked
    /// then, and waiting for the rollback would lock the player out for good.
    fn was_turned_away(&self, why: &Problem) -> bool {
        const LASTING: [&str; 4] = ["INVALID_TOKEN", "INVALID_GAME", "WRONG_CURRENCY", "USER_DISABLED"];
        let data = &self.round.data;
        !data.was_resent
            && data.trouble.as_ref().is_some_and(|bet| bet.detail == why.detail)
            && LASTING.iter().any(|status| why.detail.ends_with(status))
    }

    /// Stops sending a win or a rollback that the operator has squared by hand.
    pub fn resolve(&mut self) -> Reply<()> {
        match self.round.status {
            RoundStatus::Owed => self.enter(RoundStatus::Settled),
            RoundStatus::Cancelling => self.enter(RoundStatus::Cancelled),
            _ => {
                return Err(
                    ProblemCode::BadRequest.because("only an owed or a cancelling round can be resolved")
                );
            }
        }
        self.round.data.resolved_at = Some(self.now);
        Ok(())
    }

    fn back_off(&mut self) {
        let failures = self.round.data.failures.unwrap_or(0);
        let wait = match self.round.status {
            RoundStatus::Owed => HOUR,
            _ => (FIRST_RETRY_MS << failures.min(10)).min(MINUTE),
        };
        self.round.data.failures = Some(failures.saturating_add(1));
        self.round.due_at = Some(self.now + wait);
        self.is_backing_off = true;
    }

    /// Takes in the wallet's answer to the [`awaited`] call.
    pub fn hear(&mut self, call: Call, answer: Answer) -> Reply<()> {
        if let Answer::Done(Some(balance)) = answer {
            self.table.session.data.balance = Some(balance);
            self.has_fresh_balance = true;
        } else if let Answer::Done(None) = answer {
            let change = match call {
                Call::Bet => -self.round.price,
                Call::Win => self.round.payout,
                _ => Money::ZERO,
            };
            let known = &mut self.table.session.data.balance;
            *known = known.and_then(|balance| balance.checked_add(change).ok());
        }
        match (call, answer) {
            (Call::Bet, Answer::Done(_)) => {
                self.table.seat.latest = Some(self.round.id.clone());
                self.table.seat.shown = 0;
                self.follow_rules();
            }
            (Call::Bet, Answer::Refused(why)) => self.void(why)?,
            (Call::Bet, Answer::Unknown(_)) => {
                let detail = "the wallet did not confirm the stake; if it was taken, it is being returned";
                self.void(ProblemCode::RoundCancelled.because(detail))?;
            }
            (Call::Win, Answer::Done(_)) => {
                self.round.data.trouble = None;
                self.enter(RoundStatus::Settled);
            }
            (Call::Win, Answer::Refused(why)) => {
                self.round.status = RoundStatus::Owed;
                self.round.data.trouble = Some(why);
                self.back_off();
            }
            (Call::Rollback, Answer::Done(_)) => self.enter(RoundStatus::Cancelled),
            (Call::Rollback, Answer::Refused(why)) if self.was_turned_away(&why) => {
                self.enter(RoundStatus::Cancelled)
            }
            _ => self.back_off(),
        }
        Ok(())
    }

    fn post(&mut self, wallet: &dyn Wallet, call: Call) -> Reply<Posted> {
        let round = &self.round;
        let token = round.data.wallet_token.as_deref().unwrap_or_default();
        let order = Order {
            call,
            account: Account { currency: &round.currency, token, ..self.table.account() },
            reference: &round.id,
            amount: if call == Call::Win { round.payout } else { round.price },
            is_free: round.free_rounds.is_some(),
            at: self.now,
        };
        wallet.post(self.db, &order)
    }

    /// Moves money until the round rests or waits on a message.
    fn transfer(&mut self, wallet: &dyn Wallet) -> Reply<Option<Delivery>> {
        while let Some(call) = awaited(self.round.status).filter(|_| !self.is_backing_off) {
            let posted = match self.round.data.message.take() {
                Some(stored) => {
                    self.round.data.was_resent |= call == Call::Bet;
                    Posted::Message(stored)
                }
                None => self.post(wallet, call)?,
            };
            match posted {
                Posted::Answered(answer) => self.hear(call, answer)?,
                Posted::Message(message) => {
                    let round = &mut self.round;
                    round.data.message = Some(message.clone());
                    round.due_at = Some(self.now + wallet.timeout_ms() + LEASE_MARGIN_MS);
                    let (player, operator) = (round.player.clone(), round.operator.clone());
                    return Ok(Some(Delivery { round: round.id.clone(), player, operator, call, message }));
                }
            }
        }
        Ok(None)
    }

    fn store_reply(&mut self, key: &str, request: &str, body: Option<&String>) -> Reply<()> {
        self.db.execute(
            "INSERT INTO replies (player, key, request, round, at, body) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
             ON CONFLICT (player, key) DO UPDATE SET body = excluded.body, at = excluded.at
             WHERE replies.round = excluded.round",
            params![&self.round.player, key, request, &self.round.id, self.now, body],
        )?;
        Ok(())
    }

    fn release(&mut self, wallet: &dyn Wallet, mut draft: Draft) -> Reply<String> {
        if !self.has_fresh_balance
            && self.round.data.wallet == WalletKind::Ledger
            && let Posted::Answered(Answer::Done(balance)) = self.post(wallet, Call::Balance)?
        {
            self.table.session.data.balance = balance;
        }
        let (key, request) = (std::mem::take(&mut draft.key), std::mem::take(&mut draft.request));
        let (session, clocks) = (&self.table.session.data, &self.table.player.clocks);
        let mut reply = super::history::present(&self.round, draft, session.balance.unwrap_or_default());
        reply.shown = self.table.seat.shown.min(reply.first_event);
        reply.activity = Some(compliance::activity(session, clocks, self.now));
        let body = to_json(&reply);
        self.store_reply(&key, &request, Some(&body))?;
        Ok(body)
    }

    /// Takes the round as far as it goes in this transaction, and stores it. The caller saves the table.
    pub fn advance(mut self) -> Reply<Progress> {
        use RoundStatus::{Cancelled, Cancelling, Open, Owed, Settled};
        let wallet = self.context.wallet(&self.round.operator, self.round.data.wallet)?;
        let delivery = self.transfer(wallet.as_ref())?;
        let reply = match (self.round.status, self.round.data.draft.take()) {
            (Cancelling | Cancelled, _) => self.round.data.trouble.clone().map(Err),
            (Open | Settled | Owed, Some(draft)) => Some(Ok(self.release(wallet.as_ref(), draft)?)),
            (_, Some(draft)) => {
                self.store_reply(&draft.key, &draft.request, None)?;
                self.round.data.draft = Some(draft);
                None
            }
            (_, None) => None,
        };
        let is_closed = matches!(self.round.status, Settled | Cancelled);
        if is_closed {
            self.round.data.wallet_token = None;
        }
        self.round.save(self.db)?;
        let RoundRecord { game, currency, status, price, payout, .. } = self.round;
        Ok(Progress {
            reply,
            delivery,
            closed: is_closed.then_some(Closed { game, currency, status, price, payout }),
        })
    }
}
