//! `oddsmith ladder`

use oddsmith_report::lab::text;

use super::{Common, Subject, Variant};
use crate::{Registry, arguments};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith ladder numbers")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    variant: Variant,
    /// Roughly how many CPU-seconds to spend. They are counted in the game's declared costs, not by a clock
    #[arg(long, value_name = "SECONDS", default_value_t = 20.0, value_parser = arguments::parse_positive)]
    budget: f64,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args, registry: &Registry) -> miette::Result<()> {
    let loaded = args.subject.open(registry)?;
    let (game, setup) = (loaded.game.as_ref(), args.variant.setup(loaded.game.as_ref())?);
    let ladder = args
        .common
        .study(&loaded, ("Climbing", args.budget), |effort| oddsmith_lab::ladder(game, &setup, effort))?;
    args.common.print(&ladder, || args.subject.mark().on(text::ladder(&ladder)))
}
