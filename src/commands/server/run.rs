//! `oddsmith replay` and `oddsmith verify`, for a run of a game with no stake or for a bare transcript.

use oddsmith_core::{Digest, Replay};
use oddsmith_server::ExportedRun;
use serde_json::{Value, json};

use super::round::RoundFile;
use crate::{Registry, output};

fn replayed(
    file: &RoundFile,
    run: &ExportedRun,
    commitment: Option<Digest>,
    registry: &Registry,
) -> miette::Result<Replay> {
    let shipped = || {
        let games = registry.shipped().unwrap_or_default();
        games.into_iter().map(|loaded| loaded.game).find(|game| game.rules() == &run.transcript.rules)
    };
    let game = match &file.game {
        Some(name) => registry.open_for_math(name)?.game,
        None => match run.definition.is_none().then(shipped).flatten() {
            Some(game) => game,
            None => file.placed(run.game(registry))?,
        },
    };
    file.placed(run.replay(game.as_ref(), commitment))
}

fn figures(run: &ExportedRun, replay: &Replay) -> Value {
    let transcript = &run.transcript;
    json!({
        "runId": run.entry.as_ref().map(|entry| &entry.id),
        "game": transcript.rules.game,
        "seed": transcript.opening.seed,
        "commitment": transcript.opening.seed.commitment(),
        "inputs": transcript.inputs.len(),
        "ticks": transcript.tick,
        "score": replay.objective.to_string(),
        "outcome": replay.outcome,
    })
}

fn summary(run: &ExportedRun, replay: &Replay) -> String {
    let (transcript, rules) = (&run.transcript, &run.transcript.rules);
    let ticks = if transcript.tick > 0 { format!(" in {} ticks", transcript.tick) } else { String::new() };
    let lines = [
        run.entry.as_ref().map(|entry| format!("Run         {}", entry.id.escape_debug())),
        Some(format!("Game        {} (file {})", rules.game, rules.definition_hash)),
        Some(format!("Seed        {}", transcript.opening.seed)),
        Some(format!("Commitment  {}", transcript.opening.seed.commitment())),
        Some(format!("Inputs      {}{ticks}", transcript.inputs.len())),
        Some(format!("Score       {}", replay.objective)),
        (!replay.outcome.is_null()).then(|| format!("Outcome     {}", replay.outcome)),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

pub fn replay(file: &RoundFile, run: &ExportedRun, registry: &Registry) -> miette::Result<()> {
    let replay = replayed(file, run, None, registry)?;
    if file.json {
        let mut report = figures(run, &replay);
        report["events"] = json!(replay.events);
        return output::print_json(&report);
    }
    (1..)
        .zip(&replay.events)
        .try_for_each(|(number, event)| output::print(format_args!("{number:>4}  {event}")))?;
    output::print(format_args!("\n{}", summary(run, &replay)))
}

pub fn verify(
    file: &RoundFile,
    run: &ExportedRun,
    commitment: Option<Digest>,
    registry: &Registry,
) -> miette::Result<()> {
    let replay = replayed(file, run, commitment, registry)?;
    if file.json {
        let mut report = figures(run, &replay);
        report["verified"] = true.into();
        return output::print_json(&report);
    }
    output::print(format_args!(
        "{}\n\nVerified: this seed and these inputs give the recorded events and this score.",
        summary(run, &replay)
    ))
}
