//! `oddsmith wallet`

use std::net::Ipv4Addr;
use std::path::PathBuf;

use miette::IntoDiagnostic;
use oddsmith_core::{Money, Seed};
use oddsmith_server::{DevWallet, Faults};

use crate::arguments::parse_share;
use crate::output;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith wallet --key wallet-key.pem --latency-ms 50 --lose-replies 0.05"
)]
pub struct Args {
    /// The port, on 127.0.0.1; 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 8081)]
    port: u16,
    /// The server's public or private key as PEM; without it, signatures are not checked
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// What each new user starts with, in currency units
    #[arg(long, value_name = "AMOUNT", default_value = "1000")]
    balance: Money,
    /// Wait this long before every answer
    #[arg(long, value_name = "MS", default_value_t = 0)]
    latency_ms: u32,
    /// The share of calls that are neither acted on nor answered, such as 0.05 or 5%
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = parse_share)]
    lose_requests: f64,
    /// The share that are acted on but never answered
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = parse_share)]
    lose_replies: f64,
    /// The share that are acted on and get half a reply
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = parse_share)]
    garble: f64,
    /// The share that get HTTP 500
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = parse_share)]
    fail: f64,
    /// Refuse every win
    #[arg(long)]
    refuse_wins: bool,
    /// 1 to 64 hex digits; it decides which calls meet a fault
    #[arg(long, value_name = "HEX", default_value = "0")]
    seed: Seed,
}

pub fn run(args: Args) -> miette::Result<()> {
    let mut faults = Faults::default();
    faults.latency_ms = args.latency_ms;
    faults.lose_requests = args.lose_requests;
    faults.lose_replies = args.lose_replies;
    faults.garble = args.garble;
    faults.fail = args.fail;
    faults.refuse_wins = args.refuse_wins;
    let wallet = DevWallet::new(args.balance, args.key.as_deref(), faults, &args.seed).into_diagnostic()?;
    super::block_on(async {
        let (listener, address) = super::listen(Ipv4Addr::LOCALHOST.into(), args.port).await?;
        let stop = super::stop_signal();
        output::print(format_args!("A development wallet is at {address}"))?;
        wallet.serve(listener, stop).await;
        Ok(())
    })
}
