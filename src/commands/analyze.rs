//! `oddsmith analyze`

use miette::{IntoDiagnostic, miette};
use oddsmith_core::Seed;
use oddsmith_lab::Plan;
use oddsmith_slot_math::Effort;

use crate::progress::{ScanProgress, Threads};
use crate::slot_figures::{Failure, Request, figures};
use crate::{Registry, arguments, output};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith analyze dragon-lanterns\n  oddsmith analyze my-slot --rtp-only --json"
)]
pub struct Args {
    /// A game file, a game's folder or a shipped game's id
    game: String,
    /// Give only the RTP and its parts, by the shortest exact route
    #[arg(long)]
    rtp_only: bool,
    /// Also list each prize's odds and share of the RTP (the JSON always does)
    #[arg(long)]
    prizes: bool,
    /// One of the game's RTP profiles
    #[arg(long)]
    profile: Option<String>,
    /// One of the game's bet modes
    #[arg(long, value_name = "NAME")]
    mode: Option<String>,
    /// Simulate instead of starting a scan that would take more CPU-seconds than this
    #[arg(long, value_name = "SECONDS", default_value_t = Effort::DEFAULT_SECONDS, value_parser = arguments::parse_positive)]
    max_seconds: f64,
    /// The rounds to simulate for figures that are out of exact reach
    #[arg(long, value_name = "N", default_value = "20M", value_parser = arguments::parse_rounds)]
    rounds: u64,
    /// The seed of that simulation: 1 to 64 hex digits
    #[arg(long, value_name = "HEX", default_value = "1")]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let loaded = registry.open_for_math(&args.game)?;
    let (slot, profile) = (loaded.slot()?, args.profile.as_deref());
    let mut fallback = Plan::new(args.rounds, args.seed);
    let setup = arguments::setup_in(loaded.game.info(), profile, args.mode.as_deref())?;
    let rules = slot.rules_in(&setup).into_diagnostic()?;
    fallback.setup = setup.clone();
    let report = args.threads.install(|| {
        let progress = ScanProgress::default();
        let effort = Effort::up_to(args.max_seconds).reporting_to(&progress);
        let request = Request {
            game: loaded.game.as_ref(),
            rules,
            rtp_only: args.rtp_only,
            effort,
            fallback,
            is_watched: true,
        };
        figures(&request).map_err(|failure| match failure {
            Failure::Game(error) => {
                let places = slot.setups().find(|&(other, ..)| *other == setup).map(|(.., places)| places);
                places
                    .and_then(|places| error.to_problem(places))
                    .map_or_else(|| miette!("{error}"), |problem| loaded.error(problem))
            }
            Failure::Simulation(refusal) => super::simulate::failed(&loaded, &refusal),
        })
    })?;
    match (args.json, args.prizes) {
        (true, _) => output::print_json(&report.to_json()),
        (false, true) => output::print(format_args!("{report}\n\n{}", report.prize_table())),
        (false, false) => output::print(report),
    }
}
