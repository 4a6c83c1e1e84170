//! A disk and a network that fail, stall, repeat and reorder as one seed dictates.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::Poll;

use futures_util::future::BoxFuture;
use oddsmith_core::Dice;

use crate::records::to_json;
use crate::store::sqlite::Sqlite;
use crate::store::{Access, Store, StoreError, Stored, Work};
use crate::tests::harness::{FakeWorld, WALLET_TIMEOUT_MS};
use crate::wallet::Call;
use crate::wallet::bank::Bank;
use crate::wallet::remote::{Message, Transport};
use crate::world::World;

pub struct State {
    pub dice: Dice,
    pub bank: Bank,
    /// Faults happen only while this is set.
    pub is_stormy: bool,
    /// How often each kind of fault has struck.
    pub struck: BTreeMap<&'static str, u64>,
    /// Messages that will reach the wallet at some time, whatever has become of their sender.
    in_flight: Vec<(i64, Call, String)>,
}

pub struct Chaos {
    pub world: Arc<FakeWorld>,
    state: Mutex<State>,
    disk: Mutex<Sqlite>,
    /// The planted bug: each attempt at a win goes out under a new transaction id.
    renews_win_ids: bool,
}

impl Chaos {
    pub fn new(seed: u64, opening_balance: i64, renews_win_ids: bool) -> Arc<Self> {
        let (dice, bank) = (Dice::new(&(!seed).into()), Bank::new(opening_balance / 10));
        let state = Mutex::new(State {
            dice,
            bank,
            is_stormy: false,
            struck: BTreeMap::new(),
            in_flight: Vec::new(),
        });
        let disk = Mutex::new(Sqlite::connect(":memory:", true).unwrap());
        Arc::new(Self { world: FakeWorld::new(seed), state, disk, renews_win_ids })
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn below(&self, range: usize) -> usize {
        self.state().dice.below(range as u64) as usize
    }

    pub fn strikes(&self, fault: &'static str, one_in: u64) -> bool {
        let mut state = self.state();
        let strikes = state.is_stormy && state.dice.chance(1, one_in);
        if strikes {
            *state.struck.entry(fault).or_default() += 1;
        }
        strikes
    }

    /// Lets other tasks run, for at least one turn. A crash can strike at any such point.
    async fn wait(&self, milliseconds: i64) {
        let (until, mut has_yielded) = (self.world.now() + milliseconds, false);
        std::future::poll_fn(|context| {
            context.waker().wake_by_ref();
            if std::mem::replace(&mut has_yielded, true) && self.world.now() >= until {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
        .await;
    }

    /// Now and then a server stalls for so long that another takes its round over.
    async fn pause(&self) {
        self.wait(if self.strikes("server stalls", 1000) { 6 * WALLET_TIMEOUT_MS } else { 0 }).await;
    }

    fn send_late(&self, call: Call, body: &str) {
        let arrives = self.world.now() + self.below(8 * WALLET_TIMEOUT_MS as usize) as i64;
        self.state().in_flight.push((arrives, call, body.into()));
    }

    /// Hands the wallet the late messages whose time has come.
    pub fn deliver_late(&self) {
        let (now, state) = (self.world.now(), &mut *self.state());
        for (_, call, body) in state.in_flight.extract_if(.., |message| message.0 <= now) {
            state.bank.handle(call, body.as_bytes(), None);
        }
    }

    fn as_sent(&self, call: Call, body: &str) -> String {
        if !(self.renews_win_ids && call == Call::Win) {
            return body.into();
        }
        to_json(&Message { transaction_uuid: Some(self.world.id(0)), ..serde_json::from_str(body).unwrap() })
    }
}

impl Transport for Chaos {
    fn send<'a>(&'a self, call: Call, body: &'a str) -> BoxFuture<'a, Result<Vec<u8>, String>> {
        Box::pin(async move {
            let body = &self.as_sent(call, body);
            let time_out = async || {
                self.wait(WALLET_TIMEOUT_MS).await;
                Err("timed out".to_owned())
            };
            self.pause().await;
            if self.strikes("request is duplicated", 50) {
                self.send_late(call, body);
            }
            if self.strikes("request is overtaken", 100) {
                self.send_late(call, body);
                return time_out().await;
            }
            if self.strikes("request is lost", 100) {
                return time_out().await;
            }
            let refusal = self.strikes("wallet refuses", 200).then_some("RS_ERROR_LIMIT_REACHED");
            let mut reply = to_json(&self.state().bank.handle(call, body.as_bytes(), refusal)).into_bytes();
            if self.strikes("reply is lost", 100) {
                return time_out().await;
            }
            if self.strikes("reply is garbled", 100) {
                reply.truncate(self.below(reply.len()));
            }
            self.pause().await;
            Ok(reply)
        })
    }
}

/// Real SQLite, in memory.
pub struct Disk(pub Arc<Chaos>);

impl Store for Disk {
    fn submit(&self, access: Access, work: Work) -> BoxFuture<'static, Stored<()>> {
        let chaos = self.0.clone();
        Box::pin(async move {
            chaos.pause().await;
            if chaos.strikes("commit fails", 200) {
                let unkept: Work = Box::new(|db| {
                    work(db);
                    false
                });
                chaos.disk.lock().unwrap().run(access, vec![unkept])?;
                return Err(StoreError("the disk is full".into()));
            }
            chaos.disk.lock().unwrap().run(access, vec![work])?;
            chaos.pause().await;
            if chaos.strikes("commit is not acknowledged", 200) {
                Err(StoreError("the connection broke".into()))
            } else {
                Ok(())
            }
        })
    }
}
