//! `oddsmith exploits` and `oddsmith audit`

use miette::miette;
use oddsmith_lab::Finding;
use oddsmith_report::lab::text;
use oddsmith_report::text::counted;

use super::{Common, Subject, Variant};
use crate::{Registry, arguments};

pub const EXPLOITS_SECONDS: f64 = 20.0;
pub const AUDIT_SECONDS: f64 = 2.0;

#[derive(clap::Args)]
struct Shared {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    variant: Variant,
    /// Exit with 1 if a flaw is found
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    common: Common,
}

impl Shared {
    fn verdict(&self, findings: &[Finding]) -> miette::Result<()> {
        match findings.iter().filter(|finding| finding.is_flaw).count() {
            flaws if flaws > 0 && self.strict => {
                Err(miette!("{} has {}", self.subject.game, counted(flaws, "flaw")))
            }
            _ => Ok(()),
        }
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith exploits equalizer-classic\n  oddsmith exploits my-game --budget 600 --strict"
)]
pub struct ExploitsArgs {
    #[command(flatten)]
    shared: Shared,
    /// Roughly how many CPU-seconds to spend. They are counted in the game's declared costs, not by a clock
    #[arg(long, value_name = "SECONDS", default_value_t = EXPLOITS_SECONDS, value_parser = arguments::parse_positive)]
    budget: f64,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith audit pebbles\n  oddsmith audit numbers-classic --json")]
pub struct AuditArgs {
    #[command(flatten)]
    shared: Shared,
    /// Roughly how many CPU-seconds to spend on testing the draws
    #[arg(long, value_name = "SECONDS", default_value_t = AUDIT_SECONDS, value_parser = arguments::parse_positive)]
    budget: f64,
}

pub fn add_commands(findings: &mut [Finding], subject: &Subject) {
    for replay in findings.iter_mut().filter_map(|finding| finding.replay.as_mut()) {
        let command = subject.replay_command(&replay.setup, Some(&replay.bot), &replay.seed);
        replay.command = Some(format!("{command} {}", replay.round));
    }
}

pub fn exploits(ExploitsArgs { shared, budget }: &ExploitsArgs, registry: &Registry) -> miette::Result<()> {
    let loaded = shared.subject.open(registry)?;
    let (game, setups) = (loaded.game.as_ref(), shared.variant.setups(loaded.game.as_ref())?);
    let mut found = shared
        .common
        .study(&loaded, ("Searching", *budget), |effort| oddsmith_lab::exploits(game, &setups, effort))?;
    add_commands(&mut found.findings, &shared.subject);
    shared.common.print(&found, || shared.subject.mark().on(text::exploits(&found)))?;
    shared.verdict(&found.findings)
}

pub fn audit(AuditArgs { shared, budget }: &AuditArgs, registry: &Registry) -> miette::Result<()> {
    let loaded = shared.subject.open(registry)?;
    let (game, setup) = (loaded.game.as_ref(), shared.variant.setup(loaded.game.as_ref())?);
    let audit = shared
        .common
        .study(&loaded, ("Auditing", *budget), |effort| oddsmith_lab::audit(game, &setup, effort))?;
    shared.common.print(&audit, || shared.subject.mark().on(text::audit(&audit)))?;
    shared.verdict(&audit.findings)
}
