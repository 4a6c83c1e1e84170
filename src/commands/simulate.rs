//! `oddsmith simulate`

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::time::Instant;

use miette::{IntoDiagnostic, miette};
use oddsmith_core::{AnyGame, Refusal, Seed};
use oddsmith_lab::{Plan, Shard, ShardFile, Simulation, Simulator};
use oddsmith_report::text::grouped;
use oddsmith_report::{SimulationReport, describe_round};
use serde::{Deserialize, Serialize};
use serde_json::json;

pub(super) use super::lab::failed;
use super::lab::{Mark, Playing, Subject, watched};
use crate::progress::Threads;
use crate::{LoadedGame, Registry, arguments, interrupt, output, save};

const ROUNDS_WITH_A_WAGER: u64 = 10_000_000;
const ROUNDS_TO_FIND: u64 = 500_000;
/// Any other game plays for about so many CPU-seconds.
const SECONDS: f64 = 5.0;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith simulate dragon-lanterns --rounds 1e9 --bankroll 100\n  \
                        oddsmith simulate numbers --bot expert --jsonl runs.jsonl\n  \
                        oddsmith simulate dragon-lanterns --seed 5eed --replay 1234\n  \
                        oddsmith simulate dragon-lanterns --find freeGamesStarted")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    playing: Playing,
    /// 1 to 64 hex digits; the same seed gives the same figures [default: a fresh one]
    #[arg(long, value_name = "HEX")]
    seed: Option<Seed>,
    /// Say how many rounds it takes to know the RTP to within so many percentage points; may be repeated
    #[arg(long, value_name = "POINTS", default_values_t = [1.0, 0.1, 0.01], value_parser = arguments::parse_positive)]
    precision: Vec<f64>,
    /// For a game with a stake: say how long a bankroll of so many stakes lasts
    #[arg(long, value_name = "STAKES", value_parser = arguments::parse_rounds)]
    bankroll: Option<u64>,
    /// For a game with a stake: give the distribution of each metric too, from the slower plain rules
    #[arg(long)]
    detail: bool,
    /// Write each round as a line of JSON to this file; with -, to standard output in place of the report
    #[arg(long, value_name = "FILE", conflicts_with_all = ["replay", "find"])]
    jsonl: Option<PathBuf>,
    /// Put each round's events in its line
    #[arg(long, requires = "jsonl")]
    events: bool,
    /// Play only part I of N, and print it for `oddsmith merge`
    #[arg(long, value_name = "I/N", requires = "seed", conflicts_with_all = ["replay", "find"])]
    shard: Option<Shard>,
    /// Instead, show this round of the seed's simulation, counted from 0, as the plain rules play it
    #[arg(long, value_name = "ROUND", requires = "seed", value_parser = clap::value_parser!(u64).range(..Plan::MAX_ROUNDS))]
    replay: Option<u64>,
    /// Write that round's transcript to this file, for `oddsmith verify` or the browser
    #[arg(long, value_name = "FILE", requires = "replay")]
    save: Option<PathBuf>,
    /// Instead, find a round seed for `serve --dev` whose round has an event of this type, such as freeGamesStarted
    #[arg(long, value_name = "EVENT", conflicts_with_all = ["replay", "bot"])]
    find: Option<String>,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What a report needs besides its simulation. A shard carries it to `oddsmith merge`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Presentation {
    precisions: Vec<f64>,
    bankroll: Option<u64>,
    replay_command: String,
    overrides: Mark,
}

impl Presentation {
    pub fn print(&self, game: &dyn AnyGame, simulation: &Simulation, as_json: bool) -> miette::Result<()> {
        let command = |round: u64| format!("{} {round}", self.replay_command);
        let stakes = simulation.plan.price(game).zip(self.bankroll);
        let sessions =
            stakes.and_then(|(price, bankroll)| oddsmith_lab::sessions(simulation, price, bankroll));
        let report = SimulationReport::new(game.info(), simulation, &self.precisions, command)
            .with_details(simulation.distributions(game), sessions);
        if as_json { output::print_json(&report) } else { output::print(self.overrides.on(report)) }
    }
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let loaded = args.subject.open(registry)?;
    // A search gives the same answer each time; a simulation with no seed is a fresh sample.
    let fresh = || Seed::from(if args.find.is_some() { 0 } else { RandomState::new().hash_one(0) >> 16 });
    let mut plan = args.playing.plan(loaded.game.as_ref(), args.seed.unwrap_or_else(fresh))?;
    match (args.replay, &args.find) {
        (Some(round), _) => replay(&args, &loaded, &plan, round),
        (_, Some(event)) => {
            plan.rounds = args.playing.rounds.unwrap_or(ROUNDS_TO_FIND);
            args.threads.install(|| find(&args, &loaded, &plan, event))
        }
        _ => {
            plan.detail = args.detail || args.jsonl.is_some();
            plan.rounds = args.playing.rounds(&loaded, &plan, ROUNDS_WITH_A_WAGER, SECONDS)?;
            simulate(&args, &loaded, &plan).map(|()| interrupt::exit_if_heard())
        }
    }
}

fn open_lines(path: &Path) -> miette::Result<BufWriter<Box<dyn Write + Send>>> {
    if path.as_os_str() == "-" {
        return Ok(BufWriter::new(Box::new(std::io::stdout())));
    }
    let help = "check that its folder exists, and its permissions";
    let file = std::fs::File::create(path)
        .map_err(|error| miette!(help = help, "cannot write {}: {error}", path.display()))?;
    Ok(BufWriter::new(Box::new(file)))
}

enum Played {
    Whole(Box<Simulation>),
    Part(Box<ShardFile>),
    /// Whoever read the lines has left, as `head` does.
    Unread,
}

fn simulate(args: &Args, loaded: &LoadedGame, plan: &Plan) -> miette::Result<()> {
    let (game, start) = (loaded.game.as_ref(), Instant::now());
    let is_piped = args.jsonl.as_ref().is_some_and(|path| path.as_os_str() == "-");
    if args.bankroll.is_some() && game.info().wager.is_none() {
        return Err(miette!(help = "leave out --bankroll", "{} is not played for a stake", game.info().id));
    }
    if is_piped && args.shard.is_some() {
        return Err(miette!(
            help = "give --jsonl a file",
            "the shard and the lines cannot share standard output"
        ));
    }
    let presentation = Presentation {
        precisions: args.precision.iter().map(|points| points / 100.0).collect(),
        bankroll: args.bankroll,
        replay_command: args.subject.replay_command(&plan.setup, plan.bot.as_deref(), &plan.seed.short()),
        overrides: args.subject.mark(),
    };
    let mut lines = args.jsonl.as_deref().map(open_lines).transpose()?;
    let length = plan.rounds / args.shard.map_or(1, Shard::count);
    let played = watched(&args.threads, loaded, ("Simulating", length), |monitor| {
        let mut simulator = Simulator::new(game, plan, monitor);
        if let Some(lines) = &mut lines {
            simulator = simulator.streaming(lines, args.events);
        }
        let played = match args.shard {
            Some(shard) => simulator.run_shard(shard, json!(presentation)).map(Box::new).map(Played::Part),
            None => simulator.run().map(Box::new).map(Played::Whole),
        };
        played.or_else(
            |refusal: Refusal| if refusal.code == "reader_left" { Ok(Played::Unread) } else { Err(refusal) },
        )
    })?;
    if let Some(Err(error)) = lines.as_mut().map(Write::flush)
        && error.kind() != std::io::ErrorKind::BrokenPipe
    {
        return Err(miette!(help = "check the free space", "the rounds cannot be written: {error}"));
    }
    match played {
        Played::Part(file) => output::print(serde_json::to_string(&file).into_diagnostic()?),
        Played::Whole(simulation) if !is_piped => {
            let seconds = start.elapsed().as_secs_f64();
            let pace = match simulation.plan.rounds as f64 / seconds {
                pace @ 1e5.. => format!("{:.1} million", pace / 1e6),
                pace => oddsmith_lab::words::figure(pace),
            };
            if !args.json {
                output::note(format_args!("Played in {seconds:.2} s, {pace} rounds a second.\n"));
            }
            presentation.print(game, &simulation, args.json)
        }
        _ => Ok(()),
    }
}

fn replay(args: &Args, loaded: &LoadedGame, plan: &Plan, round: u64) -> miette::Result<()> {
    let watched =
        oddsmith_lab::watch(loaded.game.as_ref(), plan, round).map_err(|refusal| failed(loaded, &refusal))?;
    let (game, objective) = (&loaded.game.info().id, watched.objective);
    if let Some(path) = &args.save {
        let none = || {
            miette!(
                help = "find a live round with --find",
                "a simulated round of {game} is not drawn from live dice, so it has no transcript"
            )
        };
        save::replace(
            path,
            &serde_json::to_vec(watched.transcript.as_ref().ok_or_else(none)?).into_diagnostic()?,
        )?;
    }
    if args.json {
        let (seed, events) = (plan.seed.short(), &watched.step.events);
        return output::print_json(
            &json!({ "game": game, "seed": seed, "round": round, "objective": objective, "events": events }),
        );
    }
    if let Some(words) = args.subject.mark().words() {
        output::print(format_args!("{game}: round {round} ({words})"))?;
    }
    output::print(describe_round(&watched.step))?;
    watched
        .transcript
        .iter()
        .try_for_each(|_| output::print(format_args!("The run scores {}", grouped(objective))))
}

/// The part of an event that names it.
#[derive(Deserialize)]
struct Typed<'a> {
    r#type: &'a str,
}

fn find(args: &Args, loaded: &LoadedGame, plan: &Plan, event: &str) -> miette::Result<()> {
    let (bar, seen) = (crate::progress::bar("Searching".into(), plan.rounds), RwLock::new(BTreeSet::new()));
    let is_wanted = |json: &str| {
        let Ok(Typed { r#type }) = serde_json::from_str(json) else { return false };
        if seen.read().is_ok_and(|seen| !seen.contains(r#type)) {
            seen.write().iter_mut().for_each(|seen| _ = seen.insert(r#type.to_owned()));
        }
        r#type == event
    };
    let found = oddsmith_lab::find_seed(loaded.game.as_ref(), plan, |step| {
        bar.inc(1);
        step.events.iter().any(|json| is_wanted(json.get()))
    });
    drop(bar);
    let seed = found.map_err(|refusal| failed(loaded, &refusal))?.ok_or_else(|| {
        let seen: Vec<String> = seen.into_inner().unwrap_or_default().into_iter().collect();
        let fix = format!("raise --rounds, or use one of the types that did occur: {}", seen.join(", "));
        miette!(help = fix, "none of {} rounds has an event {event:?}", grouped(plan.rounds))
    })?;
    if args.json { output::print_json(&json!({ "seed": seed })) } else { output::print(seed) }
}
