//! `oddsmith migrate`

use std::path::PathBuf;

use miette::IntoDiagnostic;
use oddsmith_gamefile::to_pretty;
use serde_json::{Map, Value, json};

use crate::{LoadedGame, Registry, output, save};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith migrate old-slot.json --out my-slot\n\n\
    The new file plays exactly as the old one does. Its tables are written in, and comments are not kept.")]
pub struct Args {
    /// A slot's file or folder, or a shipped slot's id
    game: String,
    /// The game file to write, or a folder for it
    #[arg(long, short, value_name = "FILE|DIR")]
    out: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The game's self-contained definition, with the intentions that a definition leaves out.
pub(super) fn current_form(loaded: &LoadedGame) -> miette::Result<Map<String, Value>> {
    let mut file: Map<String, Value> = serde_json::from_str(loaded.game.definition()).into_diagnostic()?;
    let intentions =
        loaded.problems.file().parse().ok().and_then(|root| Some(root.get("intentions")?.to_json()));
    file.extend(intentions.map(|intentions| ("intentions".into(), intentions)));
    Ok(file)
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let loaded = registry.open_for_math(&args.game)?;
    loaded.slot()?;
    let (mut fields, file) = (current_form(&loaded)?, save::new_game_file(&args.out, args.force)?);
    fields.shift_remove("aliases");
    let format = fields["format"].clone();
    save::replace(&file, to_pretty(&fields.into()).as_bytes())?;
    if args.json {
        return output::print_json(&json!({ "file": file.to_string_lossy(), "format": format }));
    }
    output::print(format_args!("Wrote {} in format {format}", file.display()))
}
