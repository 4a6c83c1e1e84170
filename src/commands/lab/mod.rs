//! The commands of the balance lab, and what they share.

mod compare;
mod findings;
mod intentions;
mod ladder;
mod merge;
mod report;
mod stored;
mod sweep;

use std::fmt::Display;

use miette::miette;
use oddsmith_core::{AnyGame, Refusal, Seed, Setup};
use oddsmith_lab::{Budget, Effort, Monitor, Override, Plan};
use serde::{Deserialize, Serialize};

use crate::arguments::{self, shell_word};
use crate::progress::Threads;
use crate::{LoadedGame, Registry, interrupt};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Join the shards of a simulation
    Merge(merge::Args),
    /// Play idle, random, greedy, search and the game's own bots on the same seeds
    Ladder(ladder::Args),
    /// Search for cheap policies that match skilled play, and for dead options
    Exploits(findings::ExploitsArgs),
    /// Read a game's constants as sets, and test its draws
    Audit(findings::AuditArgs),
    /// Play two versions of a game on the same seeds, and show which stored runs the change would re-value
    Compare(compare::Args),
    /// Measure a game over the values of one or two of its numbers
    Sweep(sweep::Args),
    /// Check the design intentions in a game file
    Intentions(intentions::Args),
    /// Run the whole lab, and write one HTML page with charts
    Lab(report::Args),
}

impl Command {
    pub fn run(self, registry: &Registry) -> miette::Result<()> {
        match self {
            Self::Merge(args) => merge::run(&args, registry),
            Self::Ladder(args) => ladder::run(&args, registry),
            Self::Exploits(args) => findings::exploits(&args, registry),
            Self::Audit(args) => findings::audit(&args, registry),
            Self::Compare(args) => compare::run(&args, registry),
            Self::Sweep(args) => sweep::run(&args, registry),
            Self::Intentions(args) => intentions::run(&args, registry),
            Self::Lab(args) => report::run(&args, registry),
        }?;
        interrupt::exit_if_heard();
        Ok(())
    }
}

/// A game, and changes to its file.
#[derive(clap::Args)]
pub struct Subject {
    /// A game file, a game's folder or a shipped game's id
    pub game: String,
    /// Override a number in the game file, such as cards.3.value=5; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<Override>,
}

impl Subject {
    pub fn open(&self, registry: &Registry) -> miette::Result<LoadedGame> {
        registry.open_edited(&self.game, &self.set)
    }

    /// What tells a report apart from that of the file as it stands.
    pub fn mark(&self) -> Mark {
        Mark(self.set.iter().map(ToString::to_string).collect())
    }

    /// The command that shows a round, less the round's number.
    pub fn replay_command(&self, setup: &Setup, bot: Option<&str>, seed: &str) -> String {
        let edits = self.set.iter().map(|edit| ("set", edit.to_string()));
        let options = setup.options.iter().map(|(name, value)| ("option", format!("{name}={value}")));
        let named = [("profile", setup.profile.as_deref()), ("mode", setup.mode.as_deref()), ("bot", bot)];
        let named = named.into_iter().filter_map(|(flag, value)| Some((flag, value?.to_owned())));
        let flags: String = edits
            .chain(options)
            .chain(named)
            .map(|(flag, value)| format!(" --{flag} {}", shell_word(&value)))
            .collect();
        format!("oddsmith simulate {}{flags} --seed {seed} --replay", shell_word(&self.game))
    }
}

/// The overrides that a report was made with.
#[derive(Default, Serialize, Deserialize)]
pub struct Mark(Vec<String>);

impl Mark {
    /// `None` for the file as it stands.
    pub fn words(&self) -> Option<String> {
        let flags: String = self.0.iter().map(|edit| format!(" --set {}", shell_word(edit))).collect();
        (!flags.is_empty()).then(|| format!("game changed by{flags}"))
    }

    /// The report, with the overrides at the end of its first line.
    pub fn on(&self, report: impl Display) -> String {
        let mut text = report.to_string();
        if let Some(words) = self.words() {
            text.insert_str(text.find('\n').unwrap_or(text.len()), &format!(" ({words})"));
        }
        text
    }
}

/// Which variant of a game is played.
#[derive(clap::Args)]
pub struct Variant {
    /// One of the game's profiles, such as an RTP profile or a hero
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// One of the game's modes, such as a bet mode
    #[arg(long, value_name = "NAME")]
    mode: Option<String>,
    /// A choice that the game offers before a run; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
}

impl Variant {
    /// The set-ups that the game declares for study, with those parts replaced that the flags name.
    pub fn setups(&self, game: &dyn AnyGame) -> miette::Result<Vec<Setup>> {
        let (info, study) = (game.info(), game.study());
        if !self.profile.as_ref().is_some_and(|profile| study.profiles.contains(profile)) {
            arguments::setup(info, self.profile.as_deref())?;
        }
        if info.wager.is_some() {
            arguments::setup_in(info, None, self.mode.as_deref())?;
        }
        let offered: Vec<String> = info
            .options
            .iter()
            .flat_map(|(name, values)| values.iter().map(move |value| format!("{name}={value}")))
            .collect();
        if let Some(option) = self.option.iter().find(|option| !offered.contains(option)) {
            let fix = if offered.is_empty() {
                "leave out --option".into()
            } else {
                format!("use one of: {}", offered.join(", "))
            };
            return Err(miette!(help = fix, "{} has no option {option:?}", info.id));
        }
        let mut setups = Vec::new();
        for mut setup in study.setups() {
            setup.profile = self.profile.clone().or(setup.profile);
            setup.mode = self.mode.clone().or(setup.mode);
            setup.options.extend(
                self.option
                    .iter()
                    .filter_map(|option| option.split_once('='))
                    .map(|(name, value)| (name.into(), value.into())),
            );
            if !setups.contains(&setup) {
                setups.push(setup);
            }
        }
        Ok(setups)
    }

    pub fn setup(&self, game: &dyn AnyGame) -> miette::Result<Setup> {
        Ok(self.setups(game)?.into_iter().next().unwrap_or_default())
    }
}

/// Who plays, and for how many rounds.
#[derive(clap::Args)]
pub struct Playing {
    /// How many rounds to play, such as 1000000, 1e9 or 10M [default: 10M of a slot, else a few seconds' worth]
    #[arg(long, value_name = "N", value_parser = arguments::parse_rounds)]
    pub rounds: Option<u64>,
    /// Who plays: one of the game's bots, idle, random, greedy, search:N or rule:RULE [default: human, else random; in a slot, default]
    #[arg(long, value_name = "NAME")]
    pub bot: Option<String>,
    #[command(flatten)]
    pub variant: Variant,
}

impl Playing {
    /// The plan with one round.
    pub fn plan(&self, game: &dyn AnyGame, seed: Seed) -> miette::Result<Plan> {
        let usual = if game.bot_names().contains(&"human") { "human" } else { "random" };
        let mut plan = Plan::new(1, seed);
        plan.setup = self.variant.setup(game)?;
        plan.bot = self.bot.clone().or_else(|| game.info().wager.is_none().then(|| usual.into()));
        Ok(plan)
    }

    /// The rounds asked for; else `with_a_wager` on the fast route, or what `seconds` pay for.
    pub fn rounds(
        &self,
        loaded: &LoadedGame,
        plan: &Plan,
        with_a_wager: u64,
        seconds: f64,
    ) -> miette::Result<u64> {
        let game = loaded.game.as_ref();
        let is_own_bot = plan.bot.as_deref().is_none_or(|bot| game.bot_names().contains(&bot));
        match self.rounds {
            Some(rounds) => Ok(rounds),
            None if game.info().wager.is_some() && is_own_bot && !plan.detail => Ok(with_a_wager),
            None => {
                plan.rounds_within(game, Budget::seconds(seconds)).map_err(|refusal| failed(loaded, &refusal))
            }
        }
    }
}

/// The flags of every study.
#[derive(clap::Args)]
pub struct Common {
    /// 1 to 64 hex digits; the same seed gives the same figures
    #[arg(long, value_name = "HEX", default_value = "1")]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Common {
    /// Runs a study of about `seconds` under a progress bar.
    fn study<T: Send>(
        &self,
        loaded: &LoadedGame,
        (doing, seconds): (&str, f64),
        study: impl FnOnce(Effort<'_>) -> Result<T, Refusal> + Send,
    ) -> miette::Result<T> {
        let budget = Budget::seconds(seconds);
        watched(&self.threads, loaded, (doing, budget.nanos()), |monitor| {
            let mut effort = Effort::new(self.seed, budget);
            effort.monitor = monitor;
            study(effort)
        })
    }

    fn print(&self, value: &impl serde::Serialize, text: impl FnOnce() -> String) -> miette::Result<()> {
        if self.json { crate::output::print_json(value) } else { crate::output::print(text()) }
    }
}

/// Runs `work` on its threads, under a progress bar of this name and length. Ctrl-C stops it.
pub fn watched<T: Send>(
    threads: &Threads,
    loaded: &LoadedGame,
    (doing, length): (&str, u64),
    work: impl FnOnce(Monitor<'_>) -> Result<T, Refusal> + Send,
) -> miette::Result<T> {
    let (bar, stop) = (crate::progress::bar(doing.into(), length), interrupt::listen());
    threads.install(move || {
        work(Monitor::new(&|amount| bar.inc(amount)).stopped_by(stop))
            .map_err(|refusal| failed(loaded, &refusal))
    })
}

/// The error for work that the rules refused.
pub fn failed(loaded: &LoadedGame, refusal: &Refusal) -> miette::Report {
    let name = &loaded.problems.file().name;
    match refusal.code {
        "limit_reached" | "stuck" => {
            miette!(
                help = "`oddsmith check` points at the cause; change the game so that every round ends",
                "{name}: {refusal}"
            )
        }
        _ => miette!("{name}: {refusal}"),
    }
}
