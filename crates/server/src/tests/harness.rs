//! A real engine on a real store, with a clock and a wallet's network that the test controls.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;
use oddsmith_core::{AnyGame, Dice, Seed};
use oddsmith_gamefile::Source;
use serde_json::{Value, json};
use tokio::sync::Notify;

use super::games;
use crate::api::operations::{Caller, OPERATIONS, Params};
use crate::catalog::Catalog;
use crate::engine::{Context, Engine, Reply};
use crate::records::to_json;
use crate::store::{Access, Store};
use crate::wallet::bank::Bank;
use crate::wallet::remote::{RemoteWallet, Transport};
use crate::wallet::{Call, Wallet};
use crate::wire::ProblemCode;
use crate::world::{World, hash_of};
use crate::{Config, Database, ReconcileOptions, Reconciliation, ServedGame, Statement};

/// 2027-01-15, 08:00 UTC.
pub const START: i64 = 1_800_000_000_000;
pub const UNIT: i64 = 1_000_000;
/// What the operator `acme`'s wallet opens an account with. The operator `home` uses the ledger.
pub const FUNDS: i64 = 1000 * UNIT;
pub const WALLET_TIMEOUT_MS: i64 = 1000;

pub fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

pub struct FakeWorld {
    clock: AtomicI64,
    dice: Mutex<Dice>,
}

impl FakeWorld {
    pub fn new(seed: u64) -> Arc<Self> {
        Arc::new(Self { clock: AtomicI64::new(START), dice: Mutex::new(Dice::new(&seed.into())) })
    }

    pub fn pass(&self, milliseconds: i64) {
        self.clock.fetch_add(milliseconds, Ordering::SeqCst);
    }
}

impl World for FakeWorld {
    fn now(&self) -> i64 {
        self.clock.load(Ordering::SeqCst)
    }

    fn server_seed(&self) -> Seed {
        Seed(self.secret())
    }

    fn secret(&self) -> [u8; 32] {
        let mut dice = self.dice.lock().unwrap();
        [(); 4].map(|()| dice.word().to_le_bytes()).as_flattened().try_into().unwrap()
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Fault {
    LoseRequest,
    LoseReply,
    Reply(&'static str),
    Refuse(&'static str),
    /// The server dies with the request unsent.
    CrashBefore,
    /// The server dies once the wallet has acted.
    CrashAfter,
}

/// The way to `acme`'s wallet. Each scripted fault strikes the next call of its kind.
pub struct Network {
    pub bank: Mutex<Bank>,
    script: Mutex<VecDeque<(Call, Fault)>>,
    sent: Mutex<Vec<(Call, String)>>,
    crashed: Notify,
}

impl Network {
    pub fn strike(&self, call: Call, fault: Fault) {
        self.script.lock().unwrap().push_back((call, fault));
    }

    pub fn sent(&self, call: Call) -> Vec<String> {
        self.sent.lock().unwrap().iter().filter(|sent| sent.0 == call).map(|sent| sent.1.clone()).collect()
    }
}

impl Transport for Network {
    fn send<'a>(&'a self, call: Call, body: &'a str) -> BoxFuture<'a, Result<Vec<u8>, String>> {
        self.sent.lock().unwrap().push((call, body.into()));
        let fault = self.script.lock().unwrap().pop_front_if(|next| next.0 == call).map(|next| next.1);
        let handle = |refusal| to_json(&self.bank.lock().unwrap().handle(call, body.as_bytes(), refusal));
        let receipt = match fault {
            Some(Fault::LoseRequest | Fault::CrashBefore) => String::new(),
            Some(Fault::Refuse(status)) => handle(Some(status)),
            _ => handle(None),
        };
        Box::pin(async move {
            match fault {
                None | Some(Fault::Refuse(_)) => Ok(receipt.into()),
                Some(Fault::Reply(text)) => Ok(text.into()),
                Some(Fault::LoseRequest | Fault::LoseReply) => Err("timed out".into()),
                Some(Fault::CrashBefore | Fault::CrashAfter) => {
                    self.crashed.notify_one();
                    std::future::pending().await
                }
            }
        })
    }
}

/// Where a test's database is.
pub struct Place {
    pub location: String,
    pub folder: tempfile::TempDir,
}

impl Place {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { location: folder.path().join("test.sqlite").display().to_string(), folder }
    }

    pub fn postgres() -> Option<Self> {
        let server = oddsmith_testkit::Postgres::shared("the server's tests on PostgreSQL")?;
        Some(Self { location: server.database(), ..Self::sqlite() })
    }

    pub fn is_postgres(&self) -> bool {
        self.location.starts_with("postgres:")
    }
}

/// `settings` on top of two operators, whose API keys are their ids.
pub fn config(settings: &Value) -> Config {
    let operator = |id: &str| json!({ "id": id, "apiKeyHashes": [hash_of(id)] });
    let mut file = json!({ "operators": [operator("acme"), operator("home")] });
    file.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    Config::parse(&Source::new("test", &file.to_string())).unwrap_or_else(|problems| panic!("{problems}"))
}

pub async fn engine(
    store: Arc<dyn Store>,
    world: Arc<FakeWorld>,
    transport: Arc<dyn Transport>,
    settings: &Value,
    games: Vec<Arc<dyn AnyGame>>,
) -> Engine {
    let wallet: Arc<dyn Wallet> = Arc::new(RemoteWallet { transport, timeout_ms: WALLET_TIMEOUT_MS });
    let context = Arc::new(Context {
        config: config(settings),
        catalog: Catalog::new(games.into_iter().map(ServedGame::new).collect(), Arc::new(games::Loader))
            .unwrap(),
        world,
        remote_wallets: [("acme".into(), wallet)].into(),
        metrics: Default::default(),
        leases: Default::default(),
        dev: true,
    });
    let storing = context.clone();
    store.transact(Access::Write, move |db| storing.catalog.store_definitions(db)).await.unwrap();
    Engine { store, context }
}

/// Makes a call by its name, as a token's holder or as an operator.
pub async fn call(engine: &Engine, name: &str, who: &str, key: Option<&str>, params: Value) -> Reply<Value> {
    let operation = OPERATIONS.iter().find(|operation| operation.name == name).unwrap();
    let caller = Caller { token: Some(who).filter(|who| !who.is_empty()), who, key };
    Ok(serde_json::from_str(&(operation.run)(engine, caller, Params::Frame(params)).await?).unwrap())
}

pub async fn reconcile(store: Arc<dyn Store>, statement: Statement) -> Reconciliation {
    let options = ReconcileOptions {
        statements: [("acme".into(), statement)].into(),
        replay: Some(Arc::new(games::Loader)),
    };
    Database(store).reconcile(options).await.unwrap()
}

pub async fn eventually(mut holds: impl AsyncFnMut() -> bool) {
    for _ in 0..3000 {
        if holds().await {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(10)).await;
    }
    panic!("the condition never came to hold");
}

#[track_caller]
pub fn code(reply: Reply<Value>) -> ProblemCode {
    reply.expect_err("the call should have been refused").code
}

#[track_caller]
pub fn int(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is not an integer"))
}

#[track_caller]
pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).into()
}

pub struct Rig {
    pub engine: Engine,
    pub world: Arc<FakeWorld>,
    pub network: Arc<Network>,
    pub place: Arc<Place>,
}

impl Rig {
    pub async fn new(place: Place) -> Self {
        Self::with(place, json!({})).await
    }

    pub async fn with(place: Place, settings: Value) -> Self {
        let bank = Mutex::new(Bank::new(FUNDS / 10));
        let network =
            Network { bank, script: Mutex::default(), sent: Mutex::default(), crashed: Notify::new() };
        Self::open(Arc::new(place), FakeWorld::new(1), Arc::new(network), &settings, games::standard()).await
    }

    async fn open(
        place: Arc<Place>,
        world: Arc<FakeWorld>,
        network: Arc<Network>,
        settings: &Value,
        games: Vec<Arc<dyn AnyGame>>,
    ) -> Self {
        let store = Database::open(&place.location).await.unwrap().0;
        Self {
            engine: engine(store, world.clone(), network.clone(), settings, games).await,
            world,
            network,
            place,
        }
    }

    /// Another server, or this one after a restart, with its own connections to the same database.
    pub async fn another(&self, settings: Value, games: Vec<Arc<dyn AnyGame>>) -> Self {
        Self::open(self.place.clone(), self.world.clone(), self.network.clone(), &settings, games).await
    }

    pub async fn restart(self) -> Self {
        self.another(json!({}), games::standard()).await
    }

    /// With a fresh idempotency key.
    pub async fn call(&self, name: &str, who: &str, params: Value) -> Reply<Value> {
        self.keyed(name, who, &hex::encode(self.world.secret()), params).await
    }

    pub async fn keyed(&self, name: &str, who: &str, key: &str, params: Value) -> Reply<Value> {
        call(&self.engine, name, who, Some(key), params).await
    }

    pub async fn ok(&self, name: &str, who: &str, params: Value) -> Value {
        self.call(name, who, params).await.unwrap_or_else(|problem| panic!("{name} failed: {problem:?}"))
    }

    pub async fn get(&self, name: &str, who: &str) -> Value {
        self.ok(name, who, json!({})).await
    }

    /// Makes a call that a scripted crash cuts short.
    pub async fn crash_during(&self, name: &str, token: &str, key: &str, params: Value) {
        tokio::select! {
            reply = self.keyed(name, token, key, params) => panic!("the call survived the crash: {reply:?}"),
            () = self.network.crashed.notified() => {}
        }
    }

    pub async fn guest(&self, game: &str) -> String {
        text(&self.ok("openSession", "", json!({ "game": game })).await["token"])
    }

    pub async fn try_launch(&self, operator: &str, terms: Value) -> Reply<Value> {
        let mut launch =
            json!({ "player": "ann", "game": "boxes", "currency": "EUR", "walletToken": "ticket" });
        launch.as_object_mut().unwrap().extend(terms.as_object().unwrap().clone());
        self.call("launch", operator, launch).await
    }

    /// Launches `ann` of `acme`.
    pub async fn launch(&self, terms: Value) -> String {
        text(&self.try_launch("acme", terms).await.unwrap()["token"])
    }

    /// Makes the first choice until the round is over.
    pub async fn finish(&self, token: &str, mut round: Value) -> Value {
        while round["nextState"] == "FEATURE_PENDING" {
            round = self.ok("act", token, json!({ "choice": round["choices"][0] })).await;
        }
        round
    }

    pub async fn play(&self, token: &str, spin: Value) -> Value {
        self.finish(token, self.ok("spin", token, spin).await).await
    }

    /// Lets time pass, and settles what has fallen due.
    pub async fn later(&self, milliseconds: i64) {
        self.world.pass(milliseconds);
        self.engine.sweep().await.unwrap();
    }

    pub fn wallet_balance(&self) -> i64 {
        *self.network.bank.lock().unwrap().balance("ann", "EUR") * 10
    }

    pub async fn sql(&self, script: &str) -> Reply<()> {
        let script = script.to_owned();
        Ok(self.engine.store.transact(Access::Write, move |db| db.script(&script)).await?)
    }

    pub async fn count(&self, query: &'static str) -> i64 {
        self.engine.store.transact(Access::Read, move |db| db.query(query, &[])?[0].int(0)).await.unwrap()
    }

    pub async fn reconcile(&self) -> Reconciliation {
        let statement = self.network.bank.lock().unwrap().statement();
        reconcile(self.engine.store.clone(), statement).await
    }

    /// Every round agrees with its wallet, and nothing is owed.
    pub async fn assert_square(&self, rounds: u64) {
        let result = self.reconcile().await;
        assert_eq!(
            (result.rounds, result.unchecked, result.mismatch_count, result.owed.len()),
            (rounds, 0, 0, 0),
            "{result:#?}"
        );
    }
}

pub fn stake() -> Value {
    json!({ "stake": UNIT })
}

/// A round that always waits for two choices and always wins. It costs ten units.
pub fn buy() -> Value {
    json!({ "stake": UNIT, "mode": "buy" })
}
