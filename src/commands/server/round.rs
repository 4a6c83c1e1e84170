//! `oddsmith replay` and `oddsmith verify`

use std::path::PathBuf;

use miette::{IntoDiagnostic, WrapErr};
use oddsmith_core::{Digest, Money, Seed};
use oddsmith_gamefile::Source;
use oddsmith_server::{ExportedRound, ExportedRun};
use serde_json::json;

use crate::Registry;
use crate::output::{self, FileProblems};

#[derive(clap::Args)]
pub(super) struct RoundFile {
    /// A round or a run exported from the history page, or a transcript that the lab saved
    file: PathBuf,
    /// Insist that it was played on this game, in place of the one inside the file
    #[arg(long, value_name = "GAME")]
    pub game: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith replay round.json")]
pub struct ReplayArgs {
    #[command(flatten)]
    round: RoundFile,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith verify round.json --game dragon-lanterns")]
pub struct VerifyArgs {
    #[command(flatten)]
    round: RoundFile,
    /// The commitment that you noted before the round or run
    #[arg(long, value_name = "HEX")]
    commitment: Option<Digest>,
    /// The client seed that you set
    #[arg(long, value_name = "TEXT")]
    client_seed: Option<String>,
    /// The nonce that you saw before the round
    #[arg(long, value_name = "N")]
    nonce: Option<u64>,
    /// The revealed server seed, if the file was exported before the rotation
    #[arg(long, value_name = "HEX")]
    server_seed: Option<Seed>,
}

impl RoundFile {
    /// The file's text, and the run if it holds one. It may be a pipe, which can be read only once.
    fn read(&self) -> miette::Result<(Source, Option<ExportedRun>)> {
        let source = Source::read(&self.file).map_err(FileProblems)?;
        let run = ExportedRun::parse(&source).map_err(FileProblems)?;
        Ok((source, run))
    }

    /// Reads the round, and proves that it replays.
    fn replayed(&self, source: &Source, registry: &Registry) -> miette::Result<ExportedRound> {
        let round = ExportedRound::parse(source).map_err(FileProblems)?;
        let game = match &self.game {
            Some(name) => registry.open_for_math(name)?.game,
            None => self.placed(round.game(registry))?,
        };
        self.placed(round.replay(game.as_ref()))?;
        Ok(round)
    }

    pub fn placed<T>(&self, result: Result<T, oddsmith_server::Error>) -> miette::Result<T> {
        result.into_diagnostic().wrap_err_with(|| self.file.display().to_string())
    }
}

fn summary(ExportedRound(round): &ExportedRound) -> String {
    let (entry, rules) = (&round.entry, &round.transcript.rules);
    let money = |micros: i64| {
        format!("{} {}", Money::from_micros(micros).unwrap_or_default(), entry.currency.escape_debug())
    };
    [
        format!("Round       {}", entry.round_id.escape_debug()),
        format!("Game        {} (file {})", rules.game, rules.definition_hash),
        format!("Profile     {}", entry.profile.as_deref().unwrap_or("default")),
        format!("Seed        {}", round.transcript.opening.seed),
        format!("Price       {}", money(entry.price)),
        format!("Payout      {}", money(entry.payout)),
    ]
    .join("\n")
}

pub fn replay(ReplayArgs { round: file }: ReplayArgs, registry: &Registry) -> miette::Result<()> {
    let (source, run) = file.read()?;
    if let Some(run) = run {
        return super::run::replay(&file, &run, registry);
    }
    let round = file.replayed(&source, registry)?;
    let (entry, events) = (&round.0.entry, &round.0.events);
    if file.json {
        return output::print_json(
            &json!({ "roundId": entry.round_id, "payout": entry.payout, "events": events }),
        );
    }
    events
        .iter()
        .enumerate()
        .try_for_each(|(at, event)| output::print(format_args!("{:>4}  {event}", at + 1)))?;
    output::print(format_args!("\n{}", summary(&round)))
}

pub fn verify(args: VerifyArgs, registry: &Registry) -> miette::Result<()> {
    let (source, run) = args.round.read()?;
    if let Some(run) = run {
        if args.client_seed.is_some() || args.nonce.is_some() || args.server_seed.is_some() {
            miette::bail!(
                help = "of the seed options, pass only --commitment",
                "a run has one seed, and no nonce"
            );
        }
        return super::run::verify(&args.round, &run, args.commitment, registry);
    }
    let round = args.round.replayed(&source, registry)?;
    let commitment = args.round.placed(round.verify_seed(args.server_seed, args.commitment))?;
    let entry = &round.0.entry;
    let (client_seed, nonce) =
        round.0.proof.as_ref().map(|proof| (proof.client_seed.clone(), proof.nonce)).unwrap_or_default();
    if args.client_seed.as_ref().is_some_and(|own| *own != client_seed)
        || args.nonce.is_some_and(|seen| seen != nonce)
    {
        miette::bail!(
            "the round is rejected: it was drawn with the client seed {client_seed:?} and the nonce {nonce}"
        );
    }
    if args.round.json {
        return output::print_json(&json!({
            "verified": true, "roundId": entry.round_id, "payout": entry.payout,
            "commitment": commitment, "clientSeed": client_seed, "nonce": nonce,
        }));
    }
    output::print(format_args!(
        "{}\nCommitment  {commitment}\nClient seed {client_seed:?}\nNonce       {nonce}\n\n\
         Verified: the seed follows from these three, and gives these events and this payout.",
        summary(&round)
    ))?;
    if args.commitment.is_none() || args.client_seed.is_none() || args.nonce.is_none() {
        output::print(
            "Compare the commitment, client seed and nonce with those that you saw before the round.",
        )?;
    }
    Ok(())
}
