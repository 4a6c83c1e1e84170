//! The stored runs that a change of rules would re-value, for `oddsmith compare`.

use std::fmt;
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, miette};
use oddsmith_core::{AnyGame, Transcript};
use oddsmith_gamefile::Source;
use oddsmith_lab::words::grouped;
use oddsmith_lab::{Monitor, Revaluation, revalue};
use oddsmith_server::Database;
use rayon::prelude::*;
use serde::Serialize;

use crate::commands::server::block_on;
use crate::output::FileProblems;

/// The text lists this many runs. The JSON has them all.
const MAX_LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Stores {
    /// Also replay the runs of A that a server has stored, on B: an SQLite file or a postgres:// URL
    #[arg(long, value_name = "PATH_OR_URL")]
    database: Option<String>,
    /// How many of the newest stored runs to replay
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "database", value_parser = crate::arguments::count_in(1..=1_000_000))]
    newest: u64,
    /// Also replay these exported rounds, runs or transcripts on B
    #[arg(long, value_name = "FILE", num_args = 1..)]
    runs: Vec<PathBuf>,
}

fn read_file(path: &Path) -> miette::Result<(String, Transcript)> {
    let root = Source::read(path).and_then(|source| source.parse()).map_err(FileProblems)?;
    let transcript = serde_json::from_value(root.get("transcript").unwrap_or(&root).to_json());
    let help = "give a file from an export route, or from `simulate --replay N --save FILE`";
    let transcript = transcript
        .map_err(|error| miette!(help = help, "{} holds no transcript: {error}", path.display()))?;
    Ok((path.display().to_string(), transcript))
}

impl Stores {
    /// Each run with its name, or none if no flag asks for any.
    pub fn read(&self, game: &dyn AnyGame) -> miette::Result<Option<Vec<(String, Transcript)>>> {
        let mut runs = self.runs.iter().map(|path| read_file(path)).collect::<miette::Result<Vec<_>>>()?;
        let Some(location) = &self.database else { return Ok((!runs.is_empty()).then_some(runs)) };
        if game.info().wager.is_some() {
            let help = "export the rounds in question, and give them with --runs";
            return Err(miette!(
                help = help,
                "--database reads runs of games with no stake, and {} has one",
                game.info().id
            ));
        }
        let stored = block_on(async {
            let database = Database::open_existing(location).await.into_diagnostic()?;
            database.stored_runs(&game.info().id, self.newest as usize).await.into_diagnostic()
        })?;
        runs.extend(stored.into_iter().map(|run| (run.id, run.transcript)));
        Ok(Some(runs))
    }
}

#[derive(Serialize)]
struct Affected {
    run: String,
    #[serde(flatten)]
    revaluation: Revaluation,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredRuns {
    replayed: usize,
    unchanged: usize,
    /// Runs that were not played on A.
    on_other_rules: usize,
    affected: Vec<Affected>,
}

impl StoredRuns {
    pub fn revalue(
        old: &dyn AnyGame,
        new: &dyn AnyGame,
        runs: &[(String, Transcript)],
        monitor: Monitor<'_>,
    ) -> Self {
        let replay = |(name, transcript): &(String, Transcript)| {
            let revaluation =
                (&transcript.rules == old.rules()).then(|| revalue(old, new, transcript).ok()).flatten();
            (name.clone(), revaluation)
        };
        let mut all = Self::default();
        for (run, revaluation) in
            runs.par_iter().filter(|_| !monitor.is_stopped()).map(replay).collect::<Vec<_>>()
        {
            all.replayed += usize::from(revaluation.is_some());
            match revaluation {
                None => all.on_other_rules += 1,
                Some(Revaluation::Same | Revaluation::SameValue) => all.unchanged += 1,
                Some(revaluation) => all.affected.push(Affected { run, revaluation }),
            }
        }
        all
    }
}

impl fmt::Display for StoredRuns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "B would change {} of {} stored runs.",
            grouped(self.affected.len()),
            grouped(self.replayed)
        )?;
        if self.on_other_rules > 0 {
            write!(f, " Left out: {} that do not replay on A.", grouped(self.on_other_rules))?;
        }
        for Affected { run, revaluation } in self.affected.iter().take(MAX_LISTED) {
            match revaluation {
                Revaluation::Revalued { before, after } => {
                    write!(f, "\n  {run}   {} becomes {}", grouped(before), grouped(after))?
                }
                Revaluation::Diverges { before, reason } => {
                    write!(f, "\n  {run}   {} is lost: {reason}", grouped(before))?
                }
                _ => {}
            }
        }
        if self.affected.len() > MAX_LISTED {
            write!(f, "\n  and {} more, which --json lists", grouped(self.affected.len() - MAX_LISTED))?;
        }
        Ok(())
    }
}
