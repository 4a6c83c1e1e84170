//! `oddsmith intentions`

use std::cell::RefCell;
use std::collections::BTreeMap;

use miette::miette;
use oddsmith_core::{Refusal, Setup};
use oddsmith_gamefile::Problems;
use oddsmith_lab::{Effort, Intention, Verdict};
use oddsmith_report::lab::text;
use serde_json::json;

use super::{Common, Subject};
use crate::output::FileProblems;
use crate::{LoadedGame, Registry, arguments};

pub const SECONDS: f64 = 0.5;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith intentions numbers\n\nIt exits with 1 if an intention is missed, or if there is none."
)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// Roughly how many CPU-seconds each bot plays for, where an intention does not name its rounds
    #[arg(long, value_name = "SECONDS", default_value_t = SECONDS, value_parser = arguments::parse_positive)]
    budget: f64,
    #[command(flatten)]
    common: Common,
}

pub fn read(loaded: &LoadedGame) -> miette::Result<Vec<Intention>> {
    match loaded.intentions() {
        (intentions, mistakes) if mistakes.is_empty() => Ok(intentions),
        (_, mistakes) => Err(FileProblems(Problems::new(loaded.problems.file().clone(), mistakes)).into()),
    }
}

pub fn check(
    loaded: &LoadedGame,
    intentions: &[Intention],
    effort: Effort<'_>,
) -> Result<Vec<Verdict>, Refusal> {
    let by_profile = RefCell::new(BTreeMap::new());
    let exact = |setup: &Setup, name: &str| {
        let mut by_profile = by_profile.borrow_mut();
        let figures = by_profile
            .entry(setup.profile.clone())
            .or_insert_with(|| loaded.figures(setup.profile.as_deref()));
        let figures = setup.mode.as_ref().map_or(&*figures, |mode| &figures["modes"][mode]);
        figures[name].as_f64().filter(|_| figures["method"] == "exact")
    };
    oddsmith_lab::check_intentions(loaded.game.as_ref(), intentions, effort, &exact)
}

pub fn run(args: &Args, registry: &Registry) -> miette::Result<()> {
    let loaded = args.subject.open(registry)?;
    let (name, id, intentions) = (&loaded.problems.file().name, &loaded.game.info().id, read(&loaded)?);
    if intentions.is_empty() {
        let example = if loaded.game.info().wager.is_some() {
            r#""expect": "rtp = 96% ± 0.1%""#
        } else {
            r#""bot": "idle", "expect": "mean(objective) < 10""#
        };
        return Err(miette!(
            help = format!("add, for example, \"intentions\": [{{ {example} }}]"),
            "{name} states no intentions"
        ));
    }
    let verdicts =
        args.common.study(&loaded, ("Measuring", args.budget * intentions.len() as f64), |mut effort| {
            effort.budget = oddsmith_lab::Budget::seconds(args.budget);
            check(&loaded, &intentions, effort)
        })?;
    let (met, stated) = (verdicts.iter().filter(|verdict| verdict.met).count(), intentions.len());
    let report = json!({ "game": id, "ok": met == stated, "intentions": verdicts, "interrupted": verdicts.len() < stated });
    args.common.print(&report, || {
        format!("{id}: {met} of {} met{}", text::counted(stated, "intention"), text::verdicts(&verdicts))
    })?;
    match verdicts.len() - met {
        0 => Ok(()),
        missed => Err(miette!("{name} misses {}", text::counted(missed, "intention"))),
    }
}
