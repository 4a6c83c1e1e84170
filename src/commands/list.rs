//! `oddsmith list`

use serde_json::json;

use crate::{Registry, output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith list --json")]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let shipped = registry.shipped().map_err(crate::output::FileProblems)?;
    let games = || shipped.iter().map(|loaded| loaded.game.info());
    if args.json {
        let games: Vec<_> =
            games().map(|info| json!({ "id": info.id, "kind": info.kind, "title": info.title })).collect();
        return output::print_json(&json!({ "games": games }));
    }
    let width = games().map(|info| info.id.len()).max().unwrap_or(0);
    let kinds = games().map(|info| info.kind.len()).max().unwrap_or(0);
    games().try_for_each(|info| {
        output::print(format_args!("{:width$}  {:kinds$}  {}", info.id, info.kind, info.title))
    })
}
