//! `oddsmith compare`

use miette::miette;
use oddsmith_lab::{Comparison, Override};
use oddsmith_report::lab::text;
use serde::Serialize;

use super::stored::{StoredRuns, Stores};
use super::{Common, Playing, watched};
use crate::Registry;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith compare numbers-classic numbers --bot idle\n  \
                        oddsmith compare pebbles my-pebbles --database oddsmith.sqlite")]
pub struct Args {
    /// The game as it is: a game file, a game's folder or a shipped game's id
    a: String,
    /// The game as it would be [default: A, with --set]
    b: Option<String>,
    /// Override a number in B's file, such as cards.3.value=5; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<Override>,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    stores: Stores,
    #[command(flatten)]
    common: Common,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    a: &'a str,
    b: String,
    #[serde(flatten)]
    comparison: Comparison,
    stored_runs: Option<StoredRuns>,
}

pub fn run(args: &Args, registry: &Registry) -> miette::Result<()> {
    if args.b.is_none() && args.set.is_empty() {
        return Err(miette!(
            help = "name a second game, or change a number with --set",
            "there is nothing to compare {} with",
            args.a
        ));
    }
    let b_name = args.b.as_ref().unwrap_or(&args.a);
    let (a, b) = (registry.open_for_math(&args.a)?, registry.open_edited(b_name, &args.set)?);
    let kinds = [&a, &b].map(|loaded| &loaded.game.info().kind);
    if kinds[0] != kinds[1] {
        return Err(miette!(
            help = "compare two versions of one game",
            "{} is of the kind {}, and {b_name} of the kind {}",
            args.a,
            kinds[0],
            kinds[1]
        ));
    }
    let stored = args.stores.read(a.game.as_ref())?;
    let mut plan = args.playing.plan(a.game.as_ref(), args.common.seed)?;
    args.playing.variant.setup(b.game.as_ref())?;
    plan.rounds = args.playing.rounds(&a, &plan, 10_000_000, 5.0)?;
    let (comparison, stored_runs) =
        watched(&args.common.threads, &b, ("Comparing", 2 * plan.rounds), |monitor| {
            let comparison = oddsmith_lab::compare(a.game.as_ref(), b.game.as_ref(), &plan, monitor)?;
            Ok((
                comparison,
                stored.map(|runs| StoredRuns::revalue(a.game.as_ref(), b.game.as_ref(), &runs, monitor)),
            ))
        })?;
    let edits: String = args.set.iter().map(|edit| format!(" --set {edit}")).collect();
    let report = Report { a: &args.a, b: format!("{b_name}{edits}"), comparison, stored_runs };
    args.common.print(&report, || {
        let stored = report.stored_runs.as_ref().map(|runs| format!("\n\n{runs}")).unwrap_or_default();
        format!("A: {}\nB: {}\n{}{stored}", report.a, report.b, text::comparison(&report.comparison))
    })
}
