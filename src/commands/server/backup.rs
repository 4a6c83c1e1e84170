//! `oddsmith backup`

use std::path::PathBuf;

use miette::IntoDiagnostic;
use oddsmith_server::Database;

use super::DatabaseOption;
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith backup monday.sqlite --database oddsmith.sqlite")]
pub struct Args {
    /// The new file: an SQLite database, or for PostgreSQL an archive for pg_restore
    file: PathBuf,
    #[command(flatten)]
    database: DatabaseOption,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> miette::Result<()> {
    Database::backup(&args.database.location, &args.file).into_diagnostic()?;
    if args.json {
        return output::print_json(&serde_json::json!({ "file": args.file.to_string_lossy() }));
    }
    output::print(format_args!("Wrote {}", args.file.display()))
}
