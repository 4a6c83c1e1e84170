//! `oddsmith simulate`

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::RwLock;
use std::time::Instant;

use clap::builder::ArgPredicate;
use miette::miette;
use oddsmith_core::{Refusal, Seed};
use oddsmith_lab::Plan;
use oddsmith_report::text::grouped;
use oddsmith_report::{SimulationReport, describe_round};
use serde_json::json;

use crate::arguments::{self, shell_word};
use crate::progress::Threads;
use crate::{LoadedGame, Registry, output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith simulate dragon-lanterns --rounds 1e9\n  \
                        oddsmith simulate dragon-lanterns --seed 5eed --replay 1234\n  \
                        oddsmith simulate dragon-lanterns --find freeGamesStarted")]
pub struct Args {
    /// A game file, a game's folder or a shipped game's id
    game: String,
    /// How many rounds to play, such as 1000000, 1e9 or 10M
    #[arg(long, value_name = "N", default_value = "10M", default_value_if("find", ArgPredicate::IsPresent, "500k"), value_parser = arguments::parse_rounds)]
    rounds: u64,
    /// 1 to 64 hex digits; the same seed gives the same figures [default: a fresh one]
    #[arg(long, value_name = "HEX")]
    seed: Option<Seed>,
    /// Who plays, in a game with choices
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// One of the game's RTP profiles
    #[arg(long)]
    profile: Option<String>,
    /// Say how many rounds it takes to know the RTP to within so many percentage points
    #[arg(long, value_name = "POINTS", default_values_t = [1.0, 0.1, 0.01], value_parser = arguments::parse_positive)]
    precision: Vec<f64>,
    /// Instead, show this round of the seed's simulation, counted from 0, as the plain rules play it
    #[arg(long, value_name = "ROUND", requires = "seed", value_parser = clap::value_parser!(u64).range(..Plan::MAX_ROUNDS))]
    replay: Option<u64>,
    /// Instead, find a round seed for `serve --dev` whose round has an event of this type, such as freeGamesStarted
    #[arg(long, value_name = "EVENT", conflicts_with_all = ["replay", "bot"])]
    find: Option<String>,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The error for a simulation that the rules refused.
pub(super) fn failed(loaded: &LoadedGame, refusal: &Refusal) -> miette::Report {
    let name = &loaded.problems.file().name;
    match refusal.code {
        "unknown_option" => miette!("{name}: {refusal}"),
        _ => miette!(
            help = "`oddsmith check` points at the cause; change the game so that every round ends",
            "{name}: {refusal}"
        ),
    }
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let loaded = registry.open_for_math(&args.game)?;
    // A search gives the same answer each time; a simulation with no seed is a fresh sample.
    let fresh = || Seed::from(if args.find.is_some() { 0 } else { RandomState::new().hash_one(0) >> 16 });
    let mut plan = Plan::new(args.rounds, args.seed.unwrap_or_else(fresh));
    plan.setup = arguments::setup(loaded.game.info(), args.profile.as_deref())?;
    plan.bot.clone_from(&args.bot);
    args.threads.install(|| match (args.replay, &args.find) {
        (Some(round), _) => replay(&args, &loaded, &plan, round),
        (_, Some(event)) => find(&args, &loaded, &plan, event),
        _ => simulate(&args, &loaded, &plan),
    })
}

fn simulate(args: &Args, loaded: &LoadedGame, plan: &Plan) -> miette::Result<()> {
    let (bar, start) = (crate::progress::bar("Simulating".into(), plan.rounds), Instant::now());
    let simulation = oddsmith_lab::simulate(loaded.game.as_ref(), plan, &|rounds| bar.inc(rounds));
    drop(bar);
    let simulation = simulation.map_err(|refusal| failed(loaded, &refusal))?;
    let replay_command = |round: u64| {
        let options = [("profile", &args.profile), ("bot", &args.bot)];
        let options: String = options
            .iter()
            .filter_map(|(flag, value)| Some(format!(" --{flag} {}", shell_word(value.as_ref()?))))
            .collect();
        format!(
            "oddsmith simulate {}{options} --seed {} --replay {round}",
            shell_word(&args.game),
            plan.seed.short()
        )
    };
    let precisions: Vec<f64> = args.precision.iter().map(|points| points / 100.0).collect();
    let report = SimulationReport::new(loaded.game.info(), &simulation, &precisions, replay_command);
    if args.json {
        return output::print_json(&report);
    }
    let seconds = start.elapsed().as_secs_f64();
    output::note(format_args!(
        "Played in {seconds:.2} s, {:.1} million rounds a second.\n",
        plan.rounds as f64 / seconds / 1e6
    ));
    output::print(report)
}

fn replay(args: &Args, loaded: &LoadedGame, plan: &Plan, round: u64) -> miette::Result<()> {
    let (step, objective) =
        oddsmith_lab::watch(loaded.game.as_ref(), plan, round).map_err(|refusal| failed(loaded, &refusal))?;
    if args.json {
        let (game, seed) = (&loaded.game.info().id, plan.seed.short());
        return output::print_json(
            &json!({ "game": game, "seed": seed, "round": round, "objective": objective, "events": step.events }),
        );
    }
    output::print(describe_round(&step))
}

/// The part of an event that names it.
#[derive(serde::Deserialize)]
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
