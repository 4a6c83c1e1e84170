//! The commands that run a game server and look after its database.

mod api_key;
mod backup;
mod process;
mod reconcile;
mod reports;
mod reseed;
mod round;
mod run;
mod serve;
mod wallet;

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};

use miette::{IntoDiagnostic, WrapErr, miette};
use tokio::net::TcpListener;

pub(super) use self::process::stop_signal;
use crate::Registry;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Serve games to players
    Serve(serve::Args),
    /// Check every round against the ledger or a wallet's statement, and list what is owed
    Reconcile(reconcile::Args),
    /// Copy a live database to a file
    Backup(backup::Args),
    /// Replace every server seed, as you must after a restore
    Reseed(reseed::Args),
    /// Play an exported round or run again
    Replay(round::ReplayArgs),
    /// Prove that an exported round or run is genuine and was drawn fairly
    Verify(round::VerifyArgs),
    /// Print the crash reports or telemetry that browsers have sent
    Reports(reports::Args),
    /// Make an API key for an operator
    ApiKey(api_key::Args),
    /// Run a stand-in for an operator's wallet, with faults if you wish
    Wallet(wallet::Args),
}

impl Command {
    pub fn run(self, registry: &Registry) -> miette::Result<()> {
        match self {
            Self::Serve(args) => serve::run(args, registry),
            Self::Reconcile(args) => reconcile::run(args, registry),
            Self::Backup(args) => backup::run(args),
            Self::Reseed(args) => reseed::run(args),
            Self::Replay(args) => round::replay(args, registry),
            Self::Verify(args) => round::verify(args, registry),
            Self::Reports(args) => reports::run(args),
            Self::ApiKey(args) => api_key::run(args),
            Self::Wallet(args) => wallet::run(args),
        }
    }
}

#[derive(clap::Args)]
struct DatabaseOption {
    /// An SQLite file, or a postgres:// URL
    #[arg(
        long = "database",
        value_name = "PATH_OR_URL",
        default_value = "oddsmith.sqlite",
        env = "ODDSMITH_DATABASE",
        hide_env_values = true
    )]
    location: String,
}

pub(super) fn block_on<T>(work: impl Future<Output = miette::Result<T>>) -> miette::Result<T> {
    let runtime =
        tokio::runtime::Runtime::new().into_diagnostic().wrap_err("cannot start the server's threads")?;
    let result = runtime.block_on(work);
    // A theme that is still being drawn is not worth waiting for.
    runtime.shutdown_timeout(std::time::Duration::from_secs(2));
    result
}

/// Binds a port, and gives the address to print.
pub(super) async fn listen(host: IpAddr, port: u16) -> miette::Result<(TcpListener, String)> {
    let listener = TcpListener::bind((host, port)).await.map_err(|error| {
        let help = match error.kind() {
            ErrorKind::AddrNotAvailable => "give --host an address of this machine",
            _ => "choose another port with --port, or --port 0 for any free one",
        };
        miette!(help = help, "cannot listen on {}: {error}", SocketAddr::new(host, port))
    })?;
    let address = listener.local_addr().into_diagnostic()?;
    Ok((listener, format!("http://{address}")))
}
