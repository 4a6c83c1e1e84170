//! Checks an exported round offline.

use std::sync::Arc;

use oddsmith_core::{AnyGame, Digest, GameLoader, Money, Replay, RulesId, Seed};
use oddsmith_gamefile::{MAX_FILE_BYTES, Problems, Source};
use serde_json::Value;

use crate::Error;
use crate::wallet::WalletKind;
use crate::wire::RoundExport;

pub(crate) const EXPORT_FORMAT: u32 = 1;

/// A round's file, as the export routes give it.
#[derive(Debug, Clone)]
pub struct ExportedRound(pub RoundExport);

fn require(holds: bool, fault: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(rejected(fault)) }
}

fn rejected(fault: impl std::fmt::Display) -> Error {
    Error::new(format!("the round is rejected: {fault}"))
}

/// Loads the game file that an exported round or run holds.
pub(crate) fn enclosed_game(
    what: &str,
    rules: &RulesId,
    definition: Option<&str>,
    loader: &dyn GameLoader,
) -> Result<Arc<dyn AnyGame>, Error> {
    let missing = || Error::new("the file does not hold its game; name the game with --game");
    let definition = definition.ok_or_else(missing)?;
    if Digest::of(definition.as_bytes()) != rules.definition_hash {
        let fault = "its game file is not the one that it was played on";
        return Err(Error::new(format!("the {what} is rejected: {fault}")));
    }
    let loaded = loader.load_definition(rules, definition);
    loaded.map_err(|reason| Error::new(format!("its game does not load: {reason}")))
}

impl ExportedRound {
    /// Reads a file's text.
    pub fn parse(source: &Source) -> Result<Self, Problems> {
        let fix = "export the round again, from /v1/rounds/ROUND_ID/export";
        crate::typed::read(source, &source.parse()?, EXPORT_FORMAT, fix).map(Self)
    }

    /// The game whose file is inside this one.
    pub fn game(&self, loader: &dyn GameLoader) -> Result<Arc<dyn AnyGame>, Error> {
        enclosed_game("round", &self.0.transcript.rules, self.0.definition.as_deref(), loader)
    }

    /// Plays the round again, and proves that its seed and choices give the events and the money in the file.
    pub fn replay(&self, game: &dyn AnyGame) -> Result<Replay, Error> {
        let RoundExport { entry, transcript, events, precision, .. } = &self.0;
        let replay = transcript.replay_within(game, MAX_FILE_BYTES).map_err(rejected)?;
        require(replay.is_over, "its choices do not take it to its end")?;
        let replayed =
            replay.events.iter().map(|event| serde_json::from_str::<Value>(event.get()).unwrap_or_default());
        require(
            replayed.eq(events.iter().cloned()),
            "its events are not the ones that its seed and choices give",
        )?;

        let (opening, setup) = (&transcript.opening, &transcript.opening.setup);
        let played = (&transcript.rules.game, opening.stake.micros(), &setup.mode, &setup.profile);
        let listed = (&entry.game, entry.stake, &entry.mode, &entry.profile);
        require(
            played == listed,
            "its entry names another game, stake, mode or profile than it was played on",
        )?;
        let precisions = [WalletKind::Ledger, WalletKind::Http].map(WalletKind::precision);
        let precision = precisions.into_iter().find(|known| known.micros() == *precision);
        let precision = precision.ok_or_else(|| rejected("no wallet has its precision"))?;
        let is_worth =
            |amount: Money, listed| amount.rounded_down_to(precision).map(Money::micros) == Ok(listed);
        require(
            is_worth(replay.payout, entry.payout),
            &format!("it wins {}, which is not its payout", replay.payout),
        )?;
        let wager = game.info().wager.as_ref().filter(|_| entry.free_rounds.is_none());
        let price = wager.map_or(Ok(Money::ZERO), |wager| wager.price(setup.mode.as_deref(), opening.stake));
        require(
            is_worth(price.map_err(rejected)?, entry.price),
            "its price is not what its stake and mode cost",
        )?;
        Ok(replay)
    }

    /// Proves that the round's seed follows from a server seed that was committed to, and gives that commitment.
    /// `server_seed` is for a file that was exported before the seed was revealed. `noted` is the commitment as the
    /// player saw it before the round.
    pub fn verify_seed(&self, server_seed: Option<Seed>, noted: Option<Digest>) -> Result<Digest, Error> {
        let chosen = || rejected("it has no commitment, as with a seed that was named in development mode");
        let proof = self.0.proof.as_ref().ok_or_else(chosen)?;
        let commitment: Digest =
            proof.commitment.parse().map_err(|error| rejected(format!("commitment: {error}")))?;
        require(
            noted.is_none_or(|noted| noted == commitment),
            "its commitment is not the one that you noted",
        )?;
        let in_file = proof.server_seed.as_ref().map(|seed| seed.parse::<Seed>()).transpose();
        let server_seed = server_seed.or(in_file.map_err(|error| rejected(format!("serverSeed: {error}")))?);
        let server_seed = server_seed.ok_or_else(|| {
            Error::new("the server seed is not revealed yet; rotate it, then export the round again or pass --server-seed")
        })?;
        require(server_seed.commitment() == commitment, "its server seed does not hash to its commitment")?;
        let derived = server_seed.for_round(&proof.client_seed, proof.nonce);
        require(
            derived == self.0.transcript.opening.seed,
            "its seed does not follow from the seeds and the nonce",
        )?;
        Ok(commitment)
    }
}
