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
use crate::engine::{Context, Engine};
use crate::store::Access;
use crate::wallet::Wallet;
use crate::wallet::remote::{HttpTransport, RemoteWallet};
use crate::world::{RealWorld, hash_of, system_secret};
use crate::{Config, Database, Error, ServedGame};

const SWEEP_EVERY: Duration = Duration::from_millis(500);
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

impl Server {
    /// Checks the configuration against the games, and stores the games' files. `loader` brings back the earlier
    /// versions of games that stored rounds were played on.
    pub async fn start(
        games: Vec<ServedGame>,
        loader: Arc<dyn GameLoader>,
        database: Database,
        options: Options,
    ) -> Result<Self, Error> {
        let Options { config, entropy, dev, rate_limits } = options;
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
        let connections = api.engine.context.config.limits.connections.get();
        let router = api::http::router(api.clone(), site);
        tokio::spawn(api::listen::accept(listener, router, connections, api.stopping.subscribe()));
        let engine = &api.engine;
        let keep_sweeping = |operator: Option<String>| async move {
            loop {
                if !engine.sweep_for(operator.clone()).await.unwrap_or(false) {
                    tokio::time::sleep(SWEEP_EVERY).await;
                }
            }
        };
        // Each operator has a sweep of its own besides the general one, so that a wallet that hangs holds no other up.
        let owners: Vec<_> =
            engine.context.config.owners().into_iter().map(|id| Some(id.to_owned())).collect();
        let sweep = futures_util::future::join_all(owners.into_iter().chain([None]).map(keep_sweeping));
        let purge = async {
            loop {
                let _ = engine.purge().await;
                tokio::time::sleep(PURGE_EVERY).await;
            }
        };
        tokio::select! {
            () = stop => {}
            _ = sweep => {}
            _ = purge => {}
        }
        tracing::info!("stopping");
        api.stopping.send_replace(true);
        if tokio::time::timeout(SHUTDOWN_GRACE, api.stopping.closed()).await.is_err() {
            tracing::warn!("some calls did not finish in time; their rounds will be settled from the store");
        }
    }
}

/// Starts listening for Ctrl-C and, on Unix, `SIGTERM`, and gives a future that resolves on either.
pub fn stop_signal() -> impl Future<Output = ()> {
    #[cfg(unix)]
    let terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate());
    async {
        #[cfg(unix)]
        if let Ok(mut terminate) = terminate {
            return tokio::select! {
                _ = terminate.recv() => {}
                _ = tokio::signal::ctrl_c() => {}
            };
        }
        let _ = tokio::signal::ctrl_c().await;
    }
}

/// How log lines are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum LogFormat {
    /// For people.
    Text,
    /// One object a line.
    Json,
}

/// Sends the server's log to standard error; `verbose` adds a line for every call. No line holds a token or a seed.
pub fn log_to_stderr(format: LogFormat, verbose: bool) {
    use tracing::Level;
    use tracing_subscriber::prelude::*;
    // Libraries stay quiet: their detailed lines can quote headers and parameters.
    let ours = if verbose { Level::DEBUG } else { Level::INFO };
    let filter =
        tracing_subscriber::filter::Targets::new().with_default(Level::WARN).with_target("oddsmith", ours);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    let lines =
        if format == LogFormat::Json { lines.json().flatten_event(true).boxed() } else { lines.boxed() };
    let _ = tracing_subscriber::registry().with(lines).with(filter).try_init();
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
