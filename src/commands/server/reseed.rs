//! `oddsmith reseed`

use miette::IntoDiagnostic;
use oddsmith_server::Database;

use super::DatabaseOption;
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith reseed --database monday.sqlite")]
pub struct Args {
    #[command(flatten)]
    database: DatabaseOption,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> miette::Result<()> {
    let seats = super::block_on(async {
        Database::open_existing(&args.database.location)
            .await
            .into_diagnostic()?
            .reseed()
            .await
            .into_diagnostic()
    })?;
    if args.json {
        return output::print_json(&serde_json::json!({ "seats": seats }));
    }
    output::print(format_args!("Seats with new seeds: {seats}"))
}
