//! Runs outside the server: read from its database, or checked from a file.

use std::collections::HashMap;
use std::sync::Arc;

use oddsmith_core::{AnyGame, Digest, GameLoader, Replay, Transcript};
use oddsmith_gamefile::{Problems, Source};

use crate::engine::has_sound_ticks;
use crate::records::RunRow;
use crate::store::{Access, Db, StoreError, Stored};
use crate::wire::{RunEntry, RunExport, RunStatus};
use crate::world::LAST_ID;
use crate::{Database, Error};

pub(crate) const RUN_FORMAT: u32 = 1;

/// A run's file: an export from a server, or a bare transcript such as the lab saves.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ExportedRun {
    /// The record of the run.
    pub transcript: Transcript,
    /// What a server said of it.
    pub entry: Option<RunEntry>,
    /// Its game file.
    pub definition: Option<String>,
}

fn require(holds: bool, fault: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::new(format!("the run is rejected: {fault}"))) }
}

impl ExportedRun {
    /// Reads a file's text. `None` if it holds neither a run nor a transcript, as a round's file does.
    pub fn parse(source: &Source) -> Result<Option<Self>, Problems> {
        const FIX: &str = "export the run again, from /v1/runs/RUN_ID/export";
        let root = source.parse()?;
        if root.get("opening").is_some() {
            let transcript =
                crate::typed::read(source, &root, Transcript::FORMAT, "save the transcript again")?;
            return Ok(Some(Self { transcript, entry: None, definition: None }));
        }
        if root.get("run").is_none() {
            return Ok(None);
        }
        let RunExport { run, transcript, definition, .. } =
            crate::typed::read(source, &root, RUN_FORMAT, FIX)?;
        Ok(Some(Self { transcript, entry: Some(run), definition }))
    }

    /// The game whose file is inside this one.
    pub fn game(&self, loader: &dyn GameLoader) -> Result<Arc<dyn AnyGame>, Error> {
        crate::export::enclosed_game("run", &self.transcript.rules, self.definition.as_deref(), loader)
    }

    /// Plays the run again, and proves that its seed and inputs give the events and the score in the file. `noted` is
    /// the commitment as the player saw it when the run began.
    pub fn replay(&self, game: &dyn AnyGame, noted: Option<Digest>) -> Result<Replay, Error> {
        let (Self { transcript, .. }, info) = (self, game.info());
        let opening = &transcript.opening;
        require(
            &transcript.rules != game.rules() || has_sound_ticks(transcript, info),
            "its ticks are out of order, or past the longest run",
        )?;
        let replay =
            transcript.replay(game).map_err(|error| Error::new(format!("the run is rejected: {error}")))?;
        require(
            noted.is_none_or(|noted| noted == opening.seed.commitment()),
            "its seed does not hash to the commitment that you noted",
        )?;
        let Some(entry) = &self.entry else { return Ok(replay) };
        let is_finished = entry.status == RunStatus::Finished;
        require(
            entry.status != RunStatus::Open && (info.live.endless || is_finished == replay.is_over),
            "its status is not where its inputs leave it",
        )?;
        let score = replay.objective.to_string();
        require(entry.score == score, &format!("it scores {score}, which is not its score"))?;
        require(entry.outcome == replay.outcome || !is_finished, "its outcome is not the one that it gives")?;
        require(
            (entry.ticks, &entry.options, &entry.seed)
                == (transcript.tick, &opening.setup.options, &Some(opening.seed.to_string())),
            "its entry names another length, other options or another seed than it was played with",
        )?;
        Ok(replay)
    }
}

/// A run that a server has played.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StoredRun {
    /// The run's id.
    pub id: String,
    /// The record of the run.
    pub transcript: Transcript,
    /// The game file that it was played on.
    pub definition: String,
    /// Its score, as it was stored.
    pub objective: i64,
    /// False for a run that was given up.
    pub is_finished: bool,
}

fn read_runs(db: &mut dyn Db, game: &str, limit: usize) -> Stored<Vec<StoredRun>> {
    const PAGE: i64 = 500;
    let (mut runs, mut before) = (Vec::new(), LAST_ID.to_owned());
    let mut definitions = HashMap::<Digest, String>::new();
    while runs.len() < limit {
        let page = RunRow::ended(db, game, &before, PAGE)?;
        let Some(last) = page.last() else { break };
        before = last.id.clone();
        for row in page.into_iter().filter(|row| !row.data.is_practice).take(limit - runs.len()) {
            let transcript = row.transcript(db)?;
            let hash = transcript.rules.definition_hash;
            let definition = match definitions.get(&hash) {
                Some(known) => known.clone(),
                None => crate::catalog::stored_definition(db, &hash)?
                    .ok_or_else(|| StoreError(format!("the game file of run {} is missing", row.id)))?,
            };
            definitions.entry(hash).or_insert_with(|| definition.clone());
            let (objective, is_finished) = (row.data.score, row.status == RunStatus::Finished);
            runs.push(StoredRun { id: row.id, transcript, definition, objective, is_finished });
        }
    }
    Ok(runs)
}

impl Database {
    /// Up to `limit` of a game's runs that have ended, newest first, on any version of it. Practice is left out.
    pub async fn stored_runs(&self, game: &str, limit: usize) -> Result<Vec<StoredRun>, Error> {
        let game = game.to_owned();
        Ok(self.0.transact(Access::Read, move |db| read_runs(db, &game, limit)).await?)
    }
}
