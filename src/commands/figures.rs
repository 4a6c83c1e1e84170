//! `oddsmith figures`

use miette::miette;
use oddsmith_gamefile::to_pretty;

use crate::progress::Threads;
use crate::{GameFolder, Registry, arguments, output, player_figures, save};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith figures my-slot --rounds 1e9")]
pub struct Args {
    /// A slot's folder, or its file
    game: String,
    /// The rounds to simulate for each profile and bet mode that is out of exact reach
    #[arg(long, value_name = "N", default_value = "100M", value_parser = arguments::parse_rounds)]
    rounds: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let loaded = registry.open_for_math(&args.game)?;
    loaded.slot()?;
    let GameFolder::Disk(folder) = &loaded.folder else {
        return Err(miette!(
            help = "name a game's folder",
            "{} is built in, so nothing can be written beside it",
            args.game
        ));
    };
    let tell = |profile: Option<&str>| {
        output::note(format_args!("Working out the profile {}.", profile.unwrap_or("default")))
    };
    let mut figures =
        args.threads.install(|| Ok(player_figures::to_store(loaded.game.as_ref(), args.rounds, tell)))?;
    if figures["default"].is_null() {
        return Err(miette!(help = "`oddsmith analyze` says why", "{} has no figures", args.game));
    }
    let file = folder.join(player_figures::FILE);
    save::replace(&file, to_pretty(&figures).as_bytes())?;
    if args.json {
        figures["file"] = file.to_string_lossy().into();
        return output::print_json(&figures);
    }
    output::print(format_args!("Wrote {}", file.display()))
}
