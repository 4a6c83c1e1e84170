//! `oddsmith serve`

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use miette::{IntoDiagnostic, miette};
use oddsmith_entropy::{EntropyPool, ErisConfig};
use oddsmith_server::{Config, Database, Options, ServedGame, Server};

use super::DatabaseOption;
use crate::output::{self, FileProblems};
use crate::site::{self, SiteOptions};
use crate::{FiguresRequest, LoadedGame, Registry, player_figures};

const ERIS_KEY: &str = "ODDSMITH_ERIS_KEY";

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  oddsmith serve my-slot --dev\n  \
    oddsmith serve --config server.json --database postgres://oddsmith@db/oddsmith --host 0.0.0.0")]
pub struct Args {
    /// Game files, folders or shipped ids; every shipped game if none is named
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    /// The port; 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 8080, env = "ODDSMITH_PORT")]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", env = "ODDSMITH_HOST")]
    host: IpAddr,
    #[command(flatten)]
    database: DatabaseOption,
    /// Operators, wallets, jurisdictions and limits
    #[arg(long, value_name = "FILE", env = "ODDSMITH_CONFIG")]
    config: Option<PathBuf>,
    /// Lift the rate limits, for load tests
    #[arg(long)]
    no_rate_limits: bool,
    /// Take only players that an operator launches
    #[arg(long, conflicts_with = "dev")]
    no_play_money: bool,
    /// Let play money name a spin's seed, and a run's speed and carry
    #[arg(long)]
    dev: bool,
    /// Mix in entropy from an Eris-style service, whose key is in ODDSMITH_ERIS_KEY
    #[arg(long, value_name = "URL", env = "ODDSMITH_ERIS_URL")]
    eris_url: Option<String>,
    /// Write the log as JSON, one object a line
    #[arg(long)]
    log_json: bool,
    /// Log every call
    #[arg(long)]
    verbose: bool,
    #[command(flatten)]
    site: SiteOptions,
}

fn entropy(eris_url: Option<String>) -> miette::Result<EntropyPool> {
    let Some(url) = eris_url else { return EntropyPool::system().into_diagnostic() };
    let key = std::env::var(ERIS_KEY)
        .map_err(|_| miette!(help = format!("set {ERIS_KEY}"), "--eris-url needs the service's key"))?;
    EntropyPool::with_eris(ErisConfig::new(url, key)).into_diagnostic()
}

fn served(loaded: LoadedGame, is_dev: bool) -> ServedGame {
    ServedGame::new(loaded.game.clone()).with_figures(move |profile| {
        if let Some(stored) = player_figures::stored(&loaded, profile) {
            return stored;
        }
        // A development server restarts often, so it spends less.
        let figures = || loaded.figures(FiguresRequest { profile, is_rough: is_dev });
        // One thread, so that the first players have the other cores.
        rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .build()
            .map_or_else(|_| figures(), |pool| pool.install(figures))
    })
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    super::process::log_to_stderr(args.log_json, args.verbose);
    let mut config =
        args.config.as_deref().map(Config::read).transpose().map_err(FileProblems)?.unwrap_or_default();
    if args.no_play_money {
        config.disable_play_money();
    }
    let games = match args.games.as_slice() {
        [] => registry.shipped().map_err(crate::output::FileProblems)?,
        names => names.iter().map(|name| registry.open(name)).collect::<Result<_, _>>()?,
    };
    let ids = games.iter().map(|loaded| loaded.game.info().id.as_str()).collect::<Vec<_>>().join(", ");
    let mut options = Options::new(config, entropy(args.eris_url)?);
    (options.dev, options.rate_limits) = (args.dev, !args.no_rate_limits);

    super::block_on(async {
        let (listener, address) = super::listen(args.host, args.port).await?;
        let database = Database::open(&args.database.location).await.into_diagnostic()?;
        let all = games.iter().cloned().map(|game| served(game, args.dev)).collect();
        let server =
            Server::start(all, Arc::new(registry.clone()), database, options).await.into_diagnostic()?;
        let (site, stop) = (site::router(&games, args.site)?, super::stop_signal());
        let mode = if args.dev { " in development mode" } else { "" };
        output::print(format_args!("Serving {ids}{mode} at {address}"))?;
        server.serve(listener, site, stop).await;
        Ok(())
    })
}
