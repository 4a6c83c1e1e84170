//! Starting, running and stopping a server.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use oddsmith_core::GameLoader;
use oddsmith_entropy::EntropyPool;
use tokio::net::TcpListener;

use crate::api::{self, Api};
use crate::catalog::Catalog;
use crate::config::Limits;
use crate::engine::{Context, Engine};
use crate::store::Access;
use crate::wallet::Wallet;
use crate::wallet::remote::{HttpTransport, RemoteWallet};
use crate::world::{RealWorld, hash_of, system_secret};
use crate::{Config, Database, Error, ServedGame};

const PURGE_EVERY: Duration = Duration::from_secs(600);
/// Whatever is unfinished after this is in the store, and the next server settles it.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(20);

/// How a server is run.
#[non_exhaustive]
pub struct Options {
    /// The configuration file's settings.
    pub config: Config,
    /// Where server seeds come from.
    pub entropy: EntropyPool,
    /// Lets play money name a spin's seed, and a run's speed and carry.
    pub dev: bool,
    /// Whether callers are held to the configured rates.
    pub rate_limits: bool,
}

impl Options {
    /// With rate limits, and not in development mode.
    pub fn new(config: Config, entropy: EntropyPool) -> Self {
        Self { config, entropy, dev: false, rate_limits: true }
    }
}

/// A game server that is ready to listen.
pub struct Server(Arc<Api>);

fn check_games(config: &Config, catalog: &Catalog) -> Result<(), Error> {
    let operators = config
        .operators
        .iter()
        .map(|operator| (operator.id.as_str(), &operator.profiles, operator.games.as_deref()));
    for (owner, profiles, games) in operators.chain([("playMoney", &config.play_money.profiles, None)]) {
        let misfit =
            |problem| Error::new(format!("the configuration of {owner} does not fit the games: {problem}"));
        profiles
            .iter()
            .try_for_each(|(game, profile)| catalog.check_profile(game, profile))
            .map_err(misfit)?;
        games.unwrap_or_default().iter().try_for_each(|game| catalog.get(game).map(drop)).map_err(misfit)?;
    }
    Ok(())
}

fn remote_wallets(config: &Config) -> Result<BTreeMap<String, Arc<dyn Wallet>>, Error> {
    let mut wallets = BTreeMap::<_, Arc<dyn Wallet>>::new();
    for operator in &config.operators {
        let Some(wallet) = &operator.wallet else { continue };
        let transport = Arc::new(HttpTransport::new(wallet)?);
        wallets.insert(
            operator.id.clone(),
            Arc::new(RemoteWallet { transport, timeout_ms: wallet.timeout_ms.into() }),
        );
    }
    Ok(wallets)
}

/// Many systems start a process with 1,024 open files, and let it ask for more.
fn make_room(limits: &mut Limits) {
    let open_files = rlimit::increase_nofile_limit(1 << 20).unwrap_or(u64::MAX);
    if limits.fit(open_files) {
        let (connections, sockets) = (limits.connections, limits.sockets);
        tracing::warn!(open_files, connections, sockets, "the limit on open files allows only so many");
    }
}

impl Server {
    /// Checks the configuration against the games, and stores the games' files. `loader` brings back the earlier
    /// versions of games that stored rounds were played on. It raises the process's limit on open files.
    pub async fn start(
        games: Vec<ServedGame>,
        loader: Arc<dyn GameLoader>,
        database: Database,
        options: Options,
    ) -> Result<Self, Error> {
        let Options { mut config, entropy, dev, rate_limits } = options;
        make_room(&mut config.limits);
        let catalog = Catalog::new(games, loader)?;
        check_games(&config, &catalog)?;
        let (remote_wallets, world) = (remote_wallets(&config)?, Arc::new(RealWorld(entropy.clone())));
        let context = Arc::new(Context {
            config,
            catalog,
            world,
            remote_wallets,
            metrics: Default::default(),
            leases: Default::default(),
            dev,
        });
        let (storing, figuring) = (context.clone(), context.clone());
        database.0.transact(Access::Write, move |db| storing.catalog.store_definitions(db)).await?;
        std::thread::spawn(move || figuring.catalog.compute_figures());
        Ok(Self(Arc::new(Api::new(Engine { store: database.0, context }, entropy, rate_limits))))
    }

    /// Serves the API, and `site` beside it, until `stop` resolves. It then finishes the calls under way.
    pub async fn serve(self, listener: TcpListener, site: Router, stop: impl Future<Output = ()>) {
        let api = self.0;
        let is_on_loopback = listener.local_addr().is_ok_and(|address| address.ip().is_loopback());
        let router = api::http::router(api.clone(), site, is_on_loopback);
        tokio::spawn(api::listen::accept(
            listener,
            router,
            api.connections.clone(),
            api.stopping.subscribe(),
        ));
        let engine = &api.engine;
        let purge = async {
            loop {
                let _ = engine.purge().await;
                tokio::time::sleep(PURGE_EVERY).await;
            }
        };
        tokio::select! {
            () = stop => {}
            _ = engine.keep_sweeping() => {}
            _ = purge => {}
        }
        tracing::info!("stopping");
        api.stopping.send_replace(true);
        if tokio::time::timeout(SHUTDOWN_GRACE, api.stopping.closed()).await.is_err() {
            tracing::warn!("some calls did not finish in time; their rounds will be settled from the store");
        }
    }
}

/// A new key for an operator or for `/metrics`.
#[derive(serde::Serialize)]
#[non_exhaustive]
pub struct ApiKey {
    /// For its holder.
    pub key: String,
    /// For the configuration file.
    pub hash: String,
}

impl ApiKey {
    /// From the system's random generator.
    pub fn generate() -> Self {
        let key = hex::encode(system_secret());
        Self { hash: hash_of(&key), key }
    }
}
