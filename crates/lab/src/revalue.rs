//! What a change of rules would make of a run that was already played.

use oddsmith_core::{AnyGame, Digest, Refusal, Transcript};
use serde::Serialize;

/// A stored run's seed and inputs, played on other rules.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "effect", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Revaluation {
    /// The same events and the same objective.
    Same,
    /// Other events, and the same objective.
    SameValue,
    /// Another objective.
    Revalued {
        /// Under the old rules.
        before: i64,
        /// Under the new ones.
        after: i64,
    },
    /// The run takes another course, so that its inputs no longer fit.
    Diverges {
        /// Its objective under the old rules.
        before: i64,
        /// How it shows.
        reason: String,
    },
}

fn play(game: &dyn AnyGame, transcript: &Transcript) -> Result<(i64, bool, Digest), Refusal> {
    let (mut run, _) = game.start(transcript.opening.clone())?;
    for (number, input) in (1..).zip(&transcript.inputs) {
        run.advance_to(input.tick)?;
        run.act(&input.action)
            .map_err(|refusal| Refusal::illegal(format!("input {number} is refused: {refusal}")))?;
    }
    run.advance_to(transcript.tick)?;
    Ok((run.objective(), run.is_over(), run.transcript().fingerprint))
}

/// Plays a run that was recorded on `old` with `new`. It is refused if `old` does not give the recorded events.
pub fn revalue(
    old: &dyn AnyGame,
    new: &dyn AnyGame,
    transcript: &Transcript,
) -> Result<Revaluation, Refusal> {
    let (before, was_over, fingerprint) = play(old, transcript)?;
    if fingerprint != transcript.fingerprint {
        return Err(Refusal::new(
            "other_rules",
            "the run does not replay on the rules that it is said to be from",
        ));
    }
    Ok(match play(new, transcript) {
        Err(refusal) => Revaluation::Diverges { before, reason: refusal.message },
        Ok((_, false, _)) if was_over => {
            Revaluation::Diverges { before, reason: "its inputs no longer end it".into() }
        }
        Ok((after, ..)) if after != before => Revaluation::Revalued { before, after },
        Ok((.., events)) if events != fingerprint => Revaluation::SameValue,
        Ok(_) => Revaluation::Same,
    })
}
