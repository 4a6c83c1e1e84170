//! `oddsmith analyze`

use miette::{IntoDiagnostic, miette};
use oddsmith_core::Seed;
use oddsmith_lab::Plan;
use oddsmith_report::AnalysisReport;
use oddsmith_slot_math::Effort;
use oddsmith_slots::Rules;

use super::lab::Subject;
use crate::progress::{ScanProgress, Threads};
use crate::slot_figures::{Failure, Request, figures};
use crate::{LoadedGame, Registry, arguments, output};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith analyze dragon-lanterns\n  oddsmith analyze my-slot --rtp-only --json"
)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// Give only the RTP and its parts, by the shortest exact route
    #[arg(long)]
    rtp_only: bool,
    /// Also list each prize's odds and share of the RTP (the JSON always does)
    #[arg(long)]
    prizes: bool,
    #[command(flatten)]
    method: Method,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Which of a slot's figures are meant, and how far to go for them.
#[derive(clap::Args)]
pub(super) struct Method {
    /// One of the game's RTP profiles
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    /// One of the game's bet modes
    #[arg(long, value_name = "NAME")]
    pub mode: Option<String>,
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
    pub threads: Threads,
}

impl Method {
    /// The rules that the flags name, and their figures.
    pub fn figures<'a>(
        &self,
        loaded: &'a LoadedGame,
        rtp_only: bool,
    ) -> miette::Result<(&'a Rules, AnalysisReport)> {
        let (slot, game) = (loaded.slot()?, loaded.game.as_ref());
        let mut fallback = Plan::new(self.rounds, self.seed);
        let setup = arguments::setup_in(game.info(), self.profile.as_deref(), self.mode.as_deref())?;
        let rules = slot.rules_in(&setup).into_diagnostic()?;
        fallback.setup = setup.clone();
        let report = self.threads.install(|| {
            let progress = ScanProgress::default();
            let effort = Effort::up_to(self.max_seconds).reporting_to(&progress);
            let request = Request { game, rules, rtp_only, effort, fallback, is_watched: true };
            figures(&request).map_err(|failure| match failure {
                Failure::Game(error) => {
                    let places =
                        slot.setups().find(|&(other, ..)| *other == setup).map(|(.., places)| places);
                    places
                        .and_then(|places| error.to_problem(places))
                        .map_or_else(|| miette!("{error}"), |problem| loaded.error(problem))
                }
                Failure::Simulation(refusal) => super::simulate::failed(loaded, &refusal),
            })
        })?;
        Ok((rules, report))
    }
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let (_, report) = args.method.figures(&args.subject.open(registry)?, args.rtp_only)?;
    let mark = args.subject.mark();
    match (args.json, args.prizes) {
        (true, _) => output::print_json(&report.to_json()),
        (false, true) => output::print(mark.on(format_args!("{report}\n\n{}", report.prize_table()))),
        (false, false) => output::print(mark.on(report)),
    }
}
