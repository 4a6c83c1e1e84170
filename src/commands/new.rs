//! `oddsmith new`

use std::fs;
use std::path::PathBuf;

use miette::{IntoDiagnostic, WrapErr, miette};
use oddsmith_slots::Slot;
use serde_json::json;

use crate::catalog::GAME_FILE;
use crate::{Registry, output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith new my-slot\n  oddsmith new my-jar --kind pebbles")]
pub struct Args {
    /// A folder that is new or empty. Its name becomes the game's id
    dir: PathBuf,
    /// The kind of game
    #[arg(long, default_value = Slot::KIND)]
    kind: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let shown = args.dir.display();
    let kind = registry.kind_for_flag(&args.kind)?;
    if fs::read_dir(&args.dir).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(miette!(
            help = "name a new folder; nothing was changed",
            "the folder {shown} is not empty"
        ));
    }
    let created = fs::create_dir_all(&args.dir).and_then(|()| args.dir.canonicalize());
    let folder = created.into_diagnostic().wrap_err_with(|| format!("cannot create the folder {shown}"))?;
    let id =
        oddsmith_gamefile::Identity::id_from_name(&folder.file_name().unwrap_or_default().to_string_lossy());
    let write = |name: &str, text: &str| {
        fs::write(folder.join(name), text)
            .into_diagnostic()
            .wrap_err_with(|| format!("cannot write {name} in {shown}"))
    };
    write(GAME_FILE, &kind.template(&id))?;
    if let Some(schema) = kind.schema() {
        write(&format!("{}.schema.json", kind.name()), &(schema + "\n"))?;
    }
    if args.json {
        let file = args.dir.join(GAME_FILE);
        return output::print_json(&json!({ "game": id, "kind": args.kind, "file": file.to_string_lossy() }));
    }
    let typed = crate::arguments::shell_word(&shown.to_string());
    let mut steps = vec![
        ("check", "find mistakes"),
        ("simulate", "play it many times"),
        ("serve", "play it in the browser"),
    ];
    if args.kind == Slot::KIND {
        steps.insert(1, ("analyze", "get its exact figures"));
    }
    output::print(format_args!(
        "Created the game {id} in {}. Edit it, then:",
        args.dir.join(GAME_FILE).display()
    ))?;
    steps.into_iter().try_for_each(|(command, purpose)| {
        output::print(format_args!("  oddsmith {command:8} {typed}   # {purpose}"))
    })
}
