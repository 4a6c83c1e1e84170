//! `oddsmith lab`

use std::path::PathBuf;

use oddsmith_core::{Refusal, Setup};
use oddsmith_lab::words::{self, grouped};
use oddsmith_lab::{Budget, Effort, Intention, Monitor, Plan, Simulator};
use oddsmith_report::lab::LabReport;
use oddsmith_report::text::counted;

use super::findings::{AUDIT_SECONDS, add_commands};
use super::{Common, Playing, Subject, intentions};
use crate::{LoadedGame, Registry, arguments, interrupt, save};

const SECONDS: f64 = 30.0;
/// The shares of the budget.
const EXPLOITS: f64 = 0.5;
const LADDER: f64 = 0.35;
const SIMULATION: f64 = 0.04;
/// The rounds of a game with a wager that are played on the plain rules, for the spread of each metric.
const PLAIN_ROUNDS: u64 = 500_000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith lab pebbles --out pebbles.html")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The page to write [default: ID-lab.html]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    playing: Playing,
    /// For a game with a stake: the bankroll whose sessions are shown, in stakes
    #[arg(long, value_name = "STAKES", default_value = "100", value_parser = arguments::parse_rounds)]
    bankroll: u64,
    /// Roughly how many CPU-seconds to spend. They are counted in the game's declared costs, not by a clock
    #[arg(long, value_name = "SECONDS", default_value_t = SECONDS, value_parser = arguments::parse_positive)]
    budget: f64,
    #[command(flatten)]
    common: Common,
}

struct Work<'a> {
    args: &'a Args,
    loaded: &'a LoadedGame,
    plan: Plan,
    setups: Vec<Setup>,
    intentions: Vec<Intention>,
}

impl Work<'_> {
    /// Fills in the report part by part, so that what is finished survives a stop.
    fn fill(&self, report: &mut LabReport, whole: Effort<'_>) -> Result<(), Refusal> {
        let (game, plan) = (self.loaded.game.as_ref(), &self.plan);
        let with = |seconds: f64| {
            let mut effort = whole;
            effort.budget = Budget::seconds(seconds);
            effort
        };
        report.audit =
            Some(oddsmith_lab::audit(game, &plan.setup, with(AUDIT_SECONDS * self.args.budget / SECONDS))?);
        report.intentions = intentions::check(self.loaded, &self.intentions, with(intentions::SECONDS))?;

        let quiet = Monitor::default().stopped_by(interrupt::listen());
        let mut plain = plan.clone();
        (plain.detail, plain.rounds) = (true, plan.rounds.min(PLAIN_ROUNDS));
        report.distributions = Simulator::new(game, &plain, quiet).run()?.distributions(game);
        report.portrait = Some(oddsmith_lab::portrait(game, plan, quiet)?);
        if let Some(price) = report.price {
            report.sessions =
                oddsmith_lab::sessions(&Simulator::new(game, plan, quiet).run()?, price, self.args.bankroll);
        }

        let mut exploits = oddsmith_lab::exploits(game, &self.setups, with(self.args.budget * EXPLOITS))?;
        add_commands(&mut exploits.findings, &self.args.subject);
        let has_choices = report.exploits.insert(exploits).policies_tried > 0;
        if has_choices {
            report.ladder = Some(oddsmith_lab::ladder(game, &plan.setup, with(self.args.budget * LADDER))?);
        }
        Ok(())
    }
}

pub fn run(args: &Args, registry: &Registry) -> miette::Result<()> {
    let loaded = args.subject.open(registry)?;
    let (game, info) = (loaded.game.as_ref(), loaded.game.info());
    let mut plan = args.playing.plan(game, args.common.seed)?;
    plan.rounds = args.playing.rounds(&loaded, &plan, 10_000_000, args.budget * SIMULATION)?;

    let mut report = LabReport::default();
    let played = format!(
        "results of {} rounds{}",
        grouped(plan.rounds),
        plan.bot.as_ref().map(|bot| format!(" by {bot}")).unwrap_or_default()
    );
    let played = match plan.rounds > PLAIN_ROUNDS {
        true => format!("{played} (distributions of the first {})", grouped(PLAIN_ROUNDS)),
        false => played,
    };
    let edits = args.subject.set.iter().map(ToString::to_string);
    let parts = [info.id.clone()].into_iter().chain(edits).chain([
        words::setup(&plan.setup),
        format!("seed {}", plan.seed.short()),
        played,
    ]);
    report.subtitle = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
    (report.title, report.price) = (format!("{}: lab report", info.title), plan.price(game));

    let work = Work {
        args,
        loaded: &loaded,
        setups: args.playing.variant.setups(game)?,
        intentions: intentions::read(&loaded)?,
        plan,
    };
    args.common.study(&loaded, ("Studying", args.budget), |effort| {
        let filled = work.fill(&mut report, effort);
        report.interrupted = effort.monitor.is_stopped();
        if report.interrupted { Ok(()) } else { filled }
    })?;
    let out = args.out.clone().unwrap_or_else(|| format!("{}-lab.html", info.id).into());
    save::replace(&out, report.to_html().as_bytes())?;
    args.common.print(&report, || {
        let findings = report
            .exploits
            .iter()
            .flat_map(|of| &of.findings)
            .chain(report.audit.iter().flat_map(|of| &of.findings));
        let flaws = counted(findings.filter(|finding| finding.is_flaw).count(), "flaw");
        let met = report.intentions.iter().filter(|verdict| verdict.met).count();
        format!(
            "Wrote {}: {flaws}, and {met} of {} met.",
            out.display(),
            counted(work.intentions.len(), "intention")
        )
    })
}
