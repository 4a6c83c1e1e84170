//! `oddsmith check`

use miette::miette;
use oddsmith_gamefile::Severity;
use oddsmith_report::text::counted;
use serde_json::json;

use crate::progress::Threads;
use crate::{Registry, output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith check my-slot\n\nIt exits with 0 if there are only warnings.")]
pub struct Args {
    /// A game file, a game's folder or a shipped game's id
    game: String,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let problems = match registry.examine(&args.game) {
        Ok(mut loaded) => {
            args.threads.install(|| {
                loaded.inspect();
                Ok(())
            })?;
            loaded.problems.extend(loaded.intentions().1);
            loaded.problems
        }
        Err(problems) => problems,
    };
    let warnings = problems.list().iter().filter(|problem| problem.severity == Severity::Warning).count();
    let errors = problems.list().len() - warnings;
    let name = &problems.file().name;
    if !problems.list().is_empty() {
        output::note(format_args!("{problems}\n"));
    }
    if args.json {
        output::print_json(
            &json!({ "ok": errors == 0, "errors": errors, "warnings": warnings, "problems": problems.to_json() }),
        )?;
    } else if errors == 0 {
        output::print(format_args!("{name} is sound, with {}.", counted(warnings, "warning")))?;
    }
    if errors == 0 {
        Ok(())
    } else {
        Err(miette!("{name} has {} and {}", counted(errors, "error"), counted(warnings, "warning")))
    }
}
