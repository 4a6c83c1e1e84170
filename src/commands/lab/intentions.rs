//! `oddsmith intentions`

use std::cell::RefCell;
use std::collections::BTreeMap;

use miette::miette;
use oddsmith_core::{Refusal, Setup};
use oddsmith_gamefile::Problems;
use oddsmith_lab::{Effort, Intention, Verdict};
use oddsmith_report::lab::text;
use oddsmith_report::text::counted;
use serde_json::{Value, json};

use super::{Common, Subject};
use crate::output::FileProblems;
use crate::{LoadedGame, Registry, arguments};

pub const SECONDS: f64 = 0.5;
/// The CPU-seconds that an exact figure of a slot may take.
const SCAN_SECONDS: f64 = 10.0;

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

/// The figures that need no simulation, or null. A slot's RTP is often among them where its spread is not.
fn exact_figures(loaded: &LoadedGame, setup: &Setup, rtp_only: bool) -> Value {
    let Ok(slot) = loaded.slot() else {
        let figures =
            loaded.figures(crate::FiguresRequest { profile: setup.profile.as_deref(), is_rough: false });
        let figures = setup.mode.as_ref().map_or(&figures, |mode| &figures["modes"][mode]);
        return if figures["method"] == "exact" { figures.clone() } else { Value::Null };
    };
    let Ok(rules) = slot.rules_in(setup) else { return Value::Null };
    let effort = oddsmith_slot_math::Effort::up_to(SCAN_SECONDS);
    let figures = if rtp_only {
        oddsmith_slot_math::returns(rules, effort).map(|returns| json!({ "rtp": returns.rtp }))
    } else {
        oddsmith_slot_math::analyze(rules, effort)
            .map(|analysis| json!({ "hitRate": analysis.hit_rate, "stdDev": analysis.std_dev }))
    };
    figures.unwrap_or_default()
}

pub fn check(
    loaded: &LoadedGame,
    intentions: &[Intention],
    effort: Effort<'_>,
) -> Result<Vec<Verdict>, Refusal> {
    let known = RefCell::new(BTreeMap::new());
    let exact = |setup: &Setup, name: &str| {
        let (mut known, rtp_only) = (known.borrow_mut(), name == "rtp");
        let key = (setup.profile.clone(), setup.mode.clone(), rtp_only);
        known.entry(key).or_insert_with(|| exact_figures(loaded, setup, rtp_only))[name].as_f64()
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
        let (stated, table) = (counted(stated, "intention"), text::verdicts(&verdicts));
        args.subject.mark().on(format_args!("{id}: {met} of {stated} met{table}"))
    })?;
    match verdicts.len() - met {
        0 => Ok(()),
        missed => Err(miette!("{name} misses {}", counted(missed, "intention"))),
    }
}
