//! `oddsmith sweep`

use std::path::PathBuf;

use miette::miette;
use oddsmith_lab::{Axis, Sweep};
use oddsmith_report::lab::{sweep_csv, sweep_html, text};

use super::{Common, Playing, Subject, watched};
use crate::{Registry, output, save};

const MAX_POINTS: usize = 2500;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith sweep my-game --vary prize=10..50:10 --vary odds=1,2,4 --csv sweep.csv"
)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// A number of the game file and its values: PATH=1,2,5 or PATH=1..9 or PATH=0..1:0.25. Give one or two
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    vary: Vec<Axis>,
    #[command(flatten)]
    playing: Playing,
    /// Write every figure and its interval to this file, or with - to standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page with a chart of each figure
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args, registry: &Registry) -> miette::Result<()> {
    if args.vary.len() > 2 || args.vary.iter().skip(1).any(|axis| axis.path == args.vary[0].path) {
        return Err(miette!(
            help = "fix the others with --set",
            "a sweep varies one number, or two different ones"
        ));
    }
    let (loaded, points) = (args.subject.open(registry)?, Sweep::points(&args.vary));
    if points.len() > MAX_POINTS {
        return Err(miette!(
            help = "take larger steps",
            "the sweep has {} points, and the limit is {MAX_POINTS}",
            points.len()
        ));
    }
    let games =
        points.iter().map(|point| registry.edit(&loaded, point)).collect::<miette::Result<Vec<_>>>()?;
    let mut plan = args.playing.plan(loaded.game.as_ref(), args.common.seed)?;
    let with_a_wager = (50_000_000 / points.len() as u64).clamp(100_000, 10_000_000) / 100_000 * 100_000;
    plan.rounds = args.playing.rounds(&loaded, &plan, with_a_wager, 15.0 / points.len() as f64)?;
    let length = plan.rounds.saturating_mul(points.len() as u64);
    let sweep = watched(&args.common.threads, &loaded, ("Sweeping", length), |monitor| {
        Sweep::run(&args.vary, games.iter().map(|loaded| loaded.game.as_ref()), &plan, monitor)
    })?;
    let (info, mark) = (loaded.game.info(), args.subject.mark());
    if let Some(path) = &args.html {
        save::replace(path, sweep_html(&mark.on(&info.title), &sweep).as_bytes())?;
    }
    match &args.csv {
        Some(path) if path.as_os_str() == "-" => return output::print(sweep_csv(&sweep).trim_end()),
        Some(path) => save::replace(path, sweep_csv(&sweep).as_bytes())?,
        None => {}
    }
    args.common.print(&sweep, || mark.on(format_args!("{}: {}", info.id, text::sweep(&sweep))))
}
