//! `oddsmith reconcile`

use std::path::PathBuf;
use std::sync::Arc;

use miette::{IntoDiagnostic, bail};
use oddsmith_server::{Database, ReconcileOptions, Reconciliation, RoundStatus, Statement};

use super::DatabaseOption;
use crate::{Registry, output};

#[derive(clap::Args)]
#[command(after_help = "It fails if anything does not add up, or if a wallet has refused a win.\n\n\
    Example:\n  oddsmith reconcile --database oddsmith.sqlite --statement acme=statement.json")]
pub struct Args {
    #[command(flatten)]
    database: DatabaseOption,
    /// An operator's own record of its wallet's transactions; one for each operator
    #[arg(long = "statement", value_name = "OPERATOR=FILE", value_parser = operator_and_file)]
    statements: Vec<(String, PathBuf)>,
    /// Also play every finished round again, and check its payout
    #[arg(long)]
    replay: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn operator_and_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (operator, file) =
        text.split_once('=').ok_or("write the operator's id first, as in acme=statement.json")?;
    Ok((operator.into(), file.into()))
}

fn describe(result: &Reconciliation) -> String {
    let Reconciliation { rounds, open, accounts, unchecked, mismatch_count, .. } = result;
    let mut lines = vec![format!("Rounds      {rounds} ({open} open)"), format!("Accounts    {accounts}")];
    if *unchecked > 0 {
        lines.push(format!("Unchecked   {unchecked} on an operator's wallet; check them with --statement"));
    }
    lines.push(format!("Mismatches  {mismatch_count}"));
    lines.extend(
        result
            .mismatches
            .iter()
            .map(|found| format!("  {}  {}", found.subject.escape_debug(), found.message)),
    );
    lines.push(format!("Owed        {}", result.owed.len()));
    lines.extend(result.owed.iter().map(|debt| {
        let reason = debt.reason.as_deref().unwrap_or("not yet confirmed").escape_debug();
        let (status, player) = (debt.status.name(), &debt.player);
        format!(
            "  {}  {} {} to {player:?} of {}  ({status}: {reason})",
            debt.round_id, debt.amount, debt.currency, debt.operator
        )
    }));
    lines.join("\n")
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let mut options = ReconcileOptions::default();
    for (operator, file) in &args.statements {
        if options.statements.insert(operator.clone(), Statement::read(file).into_diagnostic()?).is_some() {
            bail!(help = "join them into one file", "there are two statements for {operator}");
        }
    }
    if args.replay {
        options.replay = Some(Arc::new(registry.clone()));
    }
    let result = super::block_on(async {
        let database = Database::open_existing(&args.database.location).await.into_diagnostic()?;
        database.reconcile(options).await.into_diagnostic()
    })?;
    if args.json { output::print_json(&result) } else { output::print(describe(&result)) }?;
    if result.mismatch_count > 0 {
        bail!("the rounds and the money do not agree");
    }
    if result.owed.iter().any(|debt| debt.status == RoundStatus::Owed) {
        bail!(
            help = "mend the cause, then POST /v1/operator/rounds/ROUND_ID/retry",
            "a wallet has refused to pay a win"
        );
    }
    Ok(())
}
