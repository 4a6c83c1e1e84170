//! Drives the real engine, wallets and SQL through crashes, time-outs, duplicates and reordering.
//!
//! One thread polls every task in an order that a seed decides, so a failure repeats exactly. `SIMULATOR_SEED=N`
//! starts from another seed.

mod chaos;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use chaos::{Chaos, Disk};
use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use serde_json::{Value, json};

use super::games;
use super::harness::{self, UNIT, call, int, text};
use crate::engine::{Engine, Reply};
use crate::store::{Access, Store, migrate};
use crate::wire::ProblemCode;
use crate::world::{HOUR, MINUTE, World};

const PLAYERS: usize = 24;
const SERVERS: usize = 3;
const FUNDS: i64 = 100_000 * UNIT;

fn finish<T>(future: impl Future<Output = T>) -> T {
    let mut future = std::pin::pin!(future);
    loop {
        if let Poll::Ready(result) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

#[derive(Clone)]
struct Request {
    call: &'static str,
    key: String,
    params: Value,
}

/// A player's browser: it repeats a request until it gets a final answer, and sometimes walks away.
struct Client {
    operator: &'static str,
    name: String,
    token: String,
    pending: Option<Request>,
    /// The choices of the open round.
    choices: Vec<Value>,
    wakes_at: i64,
    requests: u64,
}

struct Task<'a> {
    server: usize,
    /// The client and its request; a sweep has none.
    from: Option<(usize, Request)>,
    future: LocalBoxFuture<'a, Reply<Value>>,
}

struct Simulation<'a> {
    chaos: &'a Chaos,
    servers: &'a [Engine],
    clients: Vec<Client>,
    tasks: Vec<Task<'a>>,
    /// The round that each spin's key was answered with.
    started: BTreeMap<String, String>,
    /// What players were told that they had won, by round.
    told: BTreeMap<String, i64>,
    findings: Vec<String>,
    steps: u64,
}

impl<'a> Simulation<'a> {
    fn send(&mut self, at: usize, request: Request) {
        let server = self.chaos.below(SERVERS);
        let (engine, token, sent) = (&self.servers[server], self.clients[at].token.clone(), request.clone());
        let future = async move { call(engine, sent.call, &token, Some(&sent.key), sent.params).await };
        self.tasks.push(Task { server, from: Some((at, request)), future: future.boxed_local() });
    }

    fn wake(&mut self, at: usize, may_start: bool) {
        let (chaos, client) = (self.chaos, &mut self.clients[at]);
        if client.wakes_at > chaos.world.now() || client.pending.is_none() && !may_start {
            return;
        }
        let request = client.pending.get_or_insert_with(|| {
            client.requests += 1;
            let (call, params) = match client.choices.get(chaos.below(client.choices.len())) {
                Some(choice) => ("act", json!({ "choice": choice })),
                None => ("spin", json!({ "stake": UNIT, "mode": (chaos.below(20) == 0).then_some("ante") })),
            };
            Request { call, key: format!("{}-{}", client.name, client.requests), params }
        });
        let request = request.clone();
        client.wakes_at = chaos.world.now() + 3000;
        if chaos.strikes("client sends twice", 50) {
            self.send(at, request.clone());
        }
        self.send(at, request);
    }

    fn hear(&mut self, at: usize, request: Request, reply: Reply<Value>) {
        if self.chaos.strikes("client misses the reply", 100) {
            return;
        }
        if let Ok(round) = &reply {
            let id = text(&round["roundId"]);
            if request.call == "spin"
                && self.started.insert(request.key.clone(), id.clone()).is_some_and(|earlier| earlier != id)
            {
                self.findings.push(format!("the key {} started two rounds", request.key));
            }
            if round["nextState"] == "IDLE" {
                self.told.insert(id, int(&round["payout"]));
            }
        }
        let (now, client) = (self.chaos.world.now(), &mut self.clients[at]);
        if client.pending.as_ref().is_none_or(|pending| pending.key != request.key) {
            return;
        }
        match reply {
            Ok(round) => client.choices = round["choices"].as_array().cloned().unwrap_or_default(),
            Err(why) if why.status == 503 => return client.wakes_at = now + 1000,
            Err(why) => match why.code {
                ProblemCode::RoundCancelled | ProblemCode::WalletRefused | ProblemCode::NoOpenRound => {
                    client.choices.clear()
                }
                _ => self.findings.push(format!("{} was refused: {why:?}", request.key)),
            },
        }
        let leaves = !client.choices.is_empty() && self.chaos.strikes("player leaves mid-round", 100);
        (client.pending, client.wakes_at) = (None, if leaves { now + 2 * MINUTE } else { now });
    }

    fn step(&mut self, may_start: bool) {
        let chaos = self.chaos;
        self.steps += 1;
        chaos.world.pass(chaos.below(4) as i64);
        chaos.deliver_late();
        self.wake(chaos.below(PLAYERS), may_start);
        if chaos.below(300) == 0 {
            let server = chaos.below(SERVERS);
            let future = self.servers[server].sweep().map(|swept| swept.map(Value::from)).boxed_local();
            self.tasks.push(Task { server, from: None, future });
        }
        // A server keeps nothing outside the store, so a crash is the loss of all its tasks.
        if chaos.strikes("server crashes", 1500) {
            let server = chaos.below(SERVERS);
            self.tasks.retain(|task| task.server != server);
        }
        let at = chaos.below(self.tasks.len());
        let Some(task) = self.tasks.get_mut(at) else { return };
        if let Poll::Ready(reply) = task.future.poll_unpin(&mut Context::from_waker(Waker::noop()))
            && let Some((client, request)) = self.tasks.swap_remove(at).from
        {
            self.hear(client, request, reply);
        }
    }

    /// Holds the store against the wallets, and both against what the players were told.
    fn audit(&mut self, store: Arc<dyn Store>) {
        let statement = self.chaos.state().bank.statement();
        let result = finish(harness::reconcile(store.clone(), statement));
        self.findings
            .extend(result.mismatches.iter().map(|found| format!("{}: {}", found.subject, found.message)));
        self.findings.extend(result.owed.iter().map(|debt| format!("still owed: {debt:?}")));
        let sql =
            "SELECT r.id, p.name, r.status, r.price, r.payout FROM rounds r JOIN players p ON p.id = r.player
                   WHERE r.status <> 'cancelled'";
        let mut unaccounted: std::collections::BTreeSet<&str> =
            self.started.values().map(String::as_str).collect();
        let mut expected = BTreeMap::new();
        let rows = finish(store.transact(Access::Read, move |db| db.query(sql, &[]))).unwrap();
        for row in &rows {
            let (id, payout) = (row.text(0).unwrap(), row.int(4).unwrap());
            if !unaccounted.remove(id)
                || row.text(2).unwrap() != "settled"
                || self.told.get(id).is_some_and(|told| *told != payout)
            {
                self.findings.push(format!("round {id} is not what its player was told"));
            }
            *expected.entry(row.text(1).unwrap()).or_insert(FUNDS) += payout - row.int(3).unwrap();
        }
        self.findings.extend(unaccounted.iter().map(|id| format!("the acknowledged round {id} is lost")));
        for client in &self.clients {
            let balance = int(
                &finish(call(&self.servers[0], "session", &client.token, None, json!({}))).unwrap()["balance"]
            );
            if balance != expected[client.name.as_str()] {
                self.findings.push(format!("the balance of {} at {} is wrong", client.name, client.operator));
            }
        }
    }
}

fn enrol(engine: &Engine, number: usize) -> Client {
    let (operator, name) =
        (if number.is_multiple_of(3) { "home" } else { "acme" }, format!("player{number}"));
    if operator == "home" {
        let deposit = json!({ "id": name, "player": name, "currency": "EUR", "amount": FUNDS });
        finish(call(engine, "transfer", operator, None, deposit)).unwrap();
    }
    let launch = json!({ "player": name, "game": "boxes", "currency": "EUR", "walletToken": "ticket" });
    let token = text(&finish(call(engine, "launch", operator, None, launch)).unwrap()["token"]);
    Client { operator, name, token, pending: None, choices: Vec::new(), wakes_at: 0, requests: 0 }
}

#[derive(Debug, PartialEq)]
struct Outcome {
    findings: Vec<String>,
    struck: BTreeMap<&'static str, u64>,
    steps: u64,
}

fn simulate(seed: u64, rounds: usize, with_planted_bug: bool) -> Outcome {
    let chaos = Chaos::new(seed, FUNDS, with_planted_bug);
    let store: Arc<dyn Store> = Arc::new(Disk(chaos.clone()));
    finish(store.transact(Access::Write, |db| migrate::run(db, migrate::Dialect::Sqlite, true))).unwrap();
    let settings = json!({ "abandonAfterMinutes": 1, "sessionIdleMinutes": 60_000 });
    let server = |_| {
        finish(harness::engine(
            store.clone(),
            chaos.world.clone(),
            chaos.clone(),
            &settings,
            games::standard(),
        ))
    };
    let servers: Vec<Engine> = (0..SERVERS).map(server).collect();
    let mut simulation = Simulation {
        chaos: &chaos,
        servers: &servers,
        clients: (0..PLAYERS).map(|number| enrol(&servers[0], number)).collect(),
        tasks: Vec::new(),
        started: BTreeMap::new(),
        told: BTreeMap::new(),
        findings: Vec::new(),
        steps: 0,
    };
    let most_steps = 100_000 + 200 * rounds as u64;
    chaos.state().is_stormy = true;
    while simulation.started.len() < rounds && simulation.steps < most_steps {
        simulation.step(true);
    }
    chaos.state().is_stormy = false;
    while !simulation.tasks.is_empty() || simulation.clients.iter().any(|client| client.pending.is_some()) {
        simulation.step(false);
        assert!(simulation.steps < most_steps, "seed {seed}: play is stuck");
    }
    chaos.world.pass(2 * HOUR);
    chaos.deliver_late();
    while finish(servers[0].sweep()).unwrap() {}
    simulation.audit(store);
    assert!(simulation.started.len() >= rounds, "seed {seed}: too few rounds were played");
    let struck = chaos.state().struck.clone();
    Outcome { findings: simulation.findings, struck, steps: simulation.steps }
}

#[test]
fn every_transaction_of_stormy_play_reconciles_exactly_once() {
    let first: u64 = std::env::var("SIMULATOR_SEED").map_or(1, |seed| seed.parse().unwrap());
    let rounds =
        std::env::var("SIMULATOR_ROUNDS").map_or(20_000, |rounds| rounds.parse::<usize>().unwrap()) / 4;
    std::thread::scope(|threads| {
        for seed in first..first + 4 {
            threads.spawn(move || {
                let Outcome { findings, struck, .. } = simulate(seed, rounds, false);
                println!("seed {seed}: {struck:?}");
                assert!(
                    findings.is_empty(),
                    "SIMULATOR_SEED={seed}: {:#?}",
                    &findings[..findings.len().min(10)]
                );
                assert!(
                    struck.len() == 13 && struck.values().all(|times| *times >= rounds as u64 / 1250),
                    "seed {seed}: {struck:?}"
                );
            });
        }
    });
}

#[test]
fn a_planted_double_credit_is_caught_and_the_same_seed_finds_it_again() {
    let outcome = simulate(7, 1000, true);
    assert!(
        outcome
            .findings
            .iter()
            .any(|finding| finding.contains("its win of") && finding.ends_with("is booked 2 times"))
    );
    assert!(outcome.findings.iter().any(|finding| finding.starts_with("the balance of")));
    assert_eq!(simulate(7, 1000, true), outcome);
}
