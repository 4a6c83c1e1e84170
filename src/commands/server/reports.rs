//! `oddsmith reports`

use miette::IntoDiagnostic;
use oddsmith_server::{Database, ReportKind};

use super::DatabaseOption;
use crate::output;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Crashes,
    Telemetry,
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith reports crashes > crashes.jsonl && oddsmith symbolicate crashes.jsonl"
)]
pub struct Args {
    /// Which reports to print, as JSON Lines, oldest first
    kind: Kind,
    /// Only those after the report with this id
    #[arg(long, value_name = "ID")]
    after: Option<String>,
    #[command(flatten)]
    database: DatabaseOption,
}

pub fn run(args: Args) -> miette::Result<()> {
    let kind = if matches!(args.kind, Kind::Crashes) { ReportKind::Crash } else { ReportKind::Telemetry };
    super::block_on(async {
        let database = Database::open_existing(&args.database.location).await.into_diagnostic()?;
        let mut after = args.after;
        loop {
            let page = database.reports(kind, after).await.into_diagnostic()?;
            page.iter().try_for_each(output::print)?;
            let Some(last) = page.last().and_then(|report| report["id"].as_str()) else { return Ok(()) };
            after = Some(last.into());
        }
    })
}
