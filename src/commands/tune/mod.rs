//! `oddsmith tune`

mod family;
mod flags;
mod show;

use std::path::PathBuf;

use miette::{IntoDiagnostic, miette};
use oddsmith_core::Seed;
use oddsmith_gamefile::{Source, to_pretty};
use oddsmith_slots::Rules;
use oddsmith_tune::{Request, write_back};
use serde_json::{Map, Value, json};

use self::family::Member;
use crate::output::FileProblems;
use crate::progress::Threads;
use crate::{Registry, arguments, output, save};

/// The fields that tuning can change.
const TUNED_FIELDS: [&str; 3] = ["reels", "paytable", "combos"];

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    oddsmith tune my-slot --rtp 96 --hit-rate 30 --out tuned.json\n  \
    oddsmith tune my-slot --rtp 96,94,92,88 --lock-reel 1 --out my-slot\n  \
    oddsmith tune aurora-peaks --rtp 95 --all-modes --out aurora-95.json\n  \
    oddsmith tune my-slot --rtp 96 --feature-every 150 --stack WILD=3 --spacing SCATTER=5 --out tuned.json")]
pub struct Args {
    /// A game file, a game's folder or a shipped game's id
    game: String,
    /// The game file to write, or a folder for it; it may be the game's own
    #[arg(long, short, value_name = "FILE|DIR")]
    out: PathBuf,
    /// Replace the file even if it holds something other than this game
    #[arg(long)]
    force: bool,
    /// Tune this profile of the game, and leave the others
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Aim at the figures of this bet mode. If it has reel sets of its own, only those change
    #[arg(long, value_name = "NAME")]
    mode: Option<String>,
    /// Bring the game and each of its bet modes to the RTP. The other targets are for the game alone
    #[arg(long, conflicts_with = "mode")]
    all_modes: bool,
    /// 1 to 64 hex digits; another seed gives other strips
    #[arg(long, value_name = "HEX", default_value = "1")]
    seed: Seed,
    /// Simulate even if an exact RTP is in reach, where that is too slow
    #[arg(long)]
    simulate: bool,
    /// The most rounds of one simulation
    #[arg(long, value_name = "N", default_value_t = Request::MAX_ROUNDS, value_parser = arguments::parse_rounds)]
    max_rounds: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    targets: flags::TargetFlags,
    #[command(flatten)]
    constraints: flags::ConstraintFlags,
}

/// The game file with the family in it. Profiles that were not tuned keep the rules that they had.
fn rewritten(mut file: Map<String, Value>, profile: Option<&str>, rules: &Rules, family: &[Member]) -> Value {
    let mut profiles = file
        .shift_remove("profiles")
        .and_then(|mut value| value.as_object_mut().map(std::mem::take))
        .unwrap_or_default();
    let overlay = profile.and_then(|name| profiles.get(name)?.as_object().cloned()).unwrap_or_default();
    let mut source = file.clone();
    source.extend(overlay);
    for member in family {
        let mut tuned = source.clone();
        write_back(&mut tuned, rules, &member.rules);
        if let Some(name) = &member.name {
            profiles.insert(
                name.clone(),
                tuned.into_iter().filter(|(key, value)| file.get(key) != Some(value)).collect(),
            );
            continue;
        }
        for key in TUNED_FIELDS.into_iter().filter(|&key| file.get(key) != tuned.get(key)) {
            for other in profiles.values_mut().filter(|other| other.get(key).is_none()) {
                other[key] = file[key].clone();
            }
        }
        file = tuned;
    }
    file.extend((!profiles.is_empty()).then(|| ("profiles".into(), profiles.into())));
    file.into()
}

fn holds_something_else(file: &std::path::Path, id: &str, registry: &Registry) -> bool {
    let is_the_game =
        || registry.examine(&file.to_string_lossy()).is_ok_and(|other| other.game.info().id == id);
    file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) && !is_the_game()
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let loaded = registry.open_for_math(&args.game)?;
    let setup = arguments::setup_in(loaded.game.info(), args.profile.as_deref(), args.mode.as_deref())?;
    let slot = loaded.slot()?;
    let rules = slot.rules_in(&setup).into_diagnostic()?;
    let file = save::game_file(&args.out);
    if !args.force && holds_something_else(&file, &loaded.game.info().id, registry) {
        return Err(miette!(
            help = "choose another --out, or add --force",
            "{} exists, and is not this game",
            file.display()
        ));
    }
    let family = args.threads.install(|| family::tune(&args, slot))?;

    let definition = super::migrate::current_form(&loaded)?;
    let text = to_pretty(&rewritten(definition, args.profile.as_deref(), rules, &family));

    let (game, problems) = registry.read(&Source::new(file.display().to_string(), &text));
    if game.is_none() {
        return Err(FileProblems(problems).into());
    }
    save::replace(&file, text.as_bytes())?;
    if problems.list().len() > loaded.problems.list().len() {
        output::note(format_args!("{}\n", problems.for_math()));
    }
    if args.json {
        let mut report = show::json(&family[0]);
        report["profiles"] = family[1..].iter().map(show::json).collect();
        (report["file"], report["seed"]) = (json!(file.to_string_lossy()), json!(args.seed.short()));
        return output::print_json(&report);
    }
    let texts: Vec<String> =
        family.iter().enumerate().map(|(at, member)| show::text(member, at > 0)).collect();
    output::print(format_args!("{}\nWrote {}", texts.join("\n"), file.display()))
}
