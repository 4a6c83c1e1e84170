//! `oddsmith par`

use std::path::PathBuf;

use miette::IntoDiagnostic;
use oddsmith_report::ParSheet;
use serde_json::json;

use super::analyze::Method;
use crate::{Registry, output, save};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    oddsmith par my-slot                   # my-slot-par.xlsx and my-slot-par.html\n  \
    oddsmith par my-slot --profile 94 --out lab/my-slot-94.xlsx")]
pub struct Args {
    /// A game file, a game's folder or a shipped game's id
    game: String,
    /// A .xlsx or .html file, a folder, or a name for both files; may be repeated [default: ID-par]
    #[arg(long, short, value_name = "PATH")]
    out: Vec<PathBuf>,
    #[command(flatten)]
    method: Method,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The files that `--out` means, and for each whether it is the workbook.
fn files(outs: &[PathBuf], stem: &str) -> Vec<(PathBuf, bool)> {
    let both = |base: PathBuf| {
        vec![(base.with_added_extension("xlsx"), true), (base.with_added_extension("html"), false)]
    };
    let of_out =
        |out: &PathBuf| match out.extension().map(|end| end.to_string_lossy().to_lowercase()).as_deref() {
            _ if out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator) => {
                both(out.join(stem))
            }
            Some("xlsx") => vec![(out.clone(), true)],
            Some("html" | "htm") => vec![(out.clone(), false)],
            _ => both(out.clone()),
        };
    if outs.is_empty() { both(stem.into()) } else { outs.iter().flat_map(of_out).collect() }
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let loaded = registry.open_for_math(&args.game)?;
    let (game, profile) = (loaded.game.as_ref(), args.method.profile.as_deref());
    let (rules, analysis) = args.method.figures(&loaded, false)?;
    let sheet =
        args.method.threads.install(|| ParSheet::new(game, profile, rules, &analysis).into_diagnostic())?;

    let stem: Vec<&str> = [Some(&*game.info().id), profile, args.method.mode.as_deref(), Some("par")]
        .into_iter()
        .flatten()
        .collect();
    let mut written = Vec::new();
    for (file, is_workbook) in files(&args.out, &stem.join("-")) {
        save::replace(
            &file,
            &if is_workbook { sheet.to_xlsx().into_diagnostic()? } else { sheet.to_html().into_bytes() },
        )?;
        written.push(file.display().to_string());
    }
    if args.json {
        return output::print_json(
            &json!({ "files": written, "rtp": sheet.rtp(), "hash": game.rules().definition_hash }),
        );
    }
    output::print(format_args!("Wrote {}", written.join(" and ")))
}
