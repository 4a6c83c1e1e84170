//! The lab's results for a terminal.

use std::fmt;

use oddsmith_gamefile::is_control;
use oddsmith_lab::words::{self, grouped};
use oddsmith_lab::{Audit, Comparison, Distributions, Exploits, Finding, Ladder, Sessions, Sweep, Verdict};

use super::grids::{self, Grid};
use crate::text::counted;

const WIDTH: usize = 100;
/// A sweep's text shows this many figures. The CSV has them all.
const SWEEP_FIGURES: usize = 4;

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = || [&self.headings].into_iter().chain(&self.rows);
        let widths: Vec<_> = (0..self.headings.len())
            .map(|at| rows().map(|row| row[at].chars().count()).max().unwrap_or(0))
            .collect();
        for row in rows() {
            let pad = |(at, (cell, &width)): (usize, (&String, &usize))| {
                // A line break, or the escape that printing would put in its place, would shift the columns.
                let (cell, width) = (cell.replace(is_control, " "), width.min(WIDTH));
                if at == 0 { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
            };
            write!(
                f,
                "\n  {}",
                row.iter().zip(&widths).enumerate().map(pad).collect::<Vec<_>>().join("   ").trim_end()
            )?;
        }
        Ok(())
    }
}

fn paragraph(lead: &str, text: &str) -> String {
    let (mut written, mut column) = (format!("\n\n  {lead}"), 2 + lead.len());
    for word in text.replace(" %", "\u{a0}%").split(' ') {
        let length = word.chars().count();
        if column + length >= WIDTH {
            (written, column) = (written + "\n  " + &" ".repeat(lead.len()), 2 + lead.len());
        }
        (written, column) = (written + " " + &word.replace('\u{a0}', " "), column + length + 1);
    }
    written
}

fn findings(findings: &[Finding]) -> String {
    let one = |finding: &Finding| {
        let command = finding.replay.as_ref().and_then(|replay| replay.command.as_ref());
        let watch = command.map(|command| format!("\n        Watch it: {command}")).unwrap_or_default();
        paragraph(if finding.is_flaw { "flaw:" } else { "note:" }, &finding.message) + &watch
    };
    findings.iter().map(one).collect()
}

pub(super) fn coverage(exploits: &Exploits) -> String {
    match (exploits.policies_tried, exploits.policies_skipped) {
        (0, _) if !exploits.interrupted => "The game offers no choices, so there is no policy to try.".into(),
        (tried, 0) => format!("Tried {} cheap policies.", grouped(tried)),
        (tried, skipped) => format!(
            "Tried {} cheap policies; a higher --budget would try {} more.",
            grouped(tried),
            grouped(skipped)
        ),
    }
}

/// The findings, then the best of each family.
pub fn exploits(exploits: &Exploits) -> String {
    let table = if exploits.finalists.is_empty() {
        String::new()
    } else {
        format!("\n{}", grids::finalists(exploits))
    };
    let count = counted(exploits.findings.len(), "finding");
    format!(
        "{}: {count}, seed {}{}\n\n{}{table}",
        exploits.game,
        exploits.seed,
        findings(&exploits.findings),
        coverage(exploits)
    )
}

pub(super) fn audit_coverage(audit: &Audit) -> String {
    let draws: Vec<_> = audit
        .draws_tested
        .iter()
        .map(|(name, count)| format!("{} draws of {name}", grouped(count)))
        .collect();
    let draws = if draws.is_empty() {
        "The game declares no draws to test".into()
    } else {
        format!("Tested {}", draws.join(", "))
    };
    format!(
        "Read {} and {}. {draws}.",
        counted(audit.tables.len(), "table"),
        counted(audit.curves.len(), "curve")
    )
}

/// The findings, then what was read.
pub fn audit(audit: &Audit) -> String {
    let flaws = audit.findings.iter().filter(|finding| finding.is_flaw).count();
    let (flaws, notes) = (counted(flaws, "flaw"), counted(audit.findings.len() - flaws, "note"));
    format!("{}: {flaws} and {notes}{}\n\n{}", audit.game, findings(&audit.findings), audit_coverage(audit))
}

pub(super) fn skipped(ladder: &Ladder) -> Option<String> {
    (!ladder.skipped.is_empty())
        .then(|| format!("A higher --budget would also pay for {}.", ladder.skipped.join(", ")))
}

/// Each player's objective, then each milestone by player.
pub fn ladder(ladder: &Ladder) -> String {
    let place = Some(words::setup(&ladder.setup))
        .filter(|place| !place.is_empty())
        .map(|place| format!(" ({place})"));
    let milestones: String =
        grids::ladder_milestones(ladder).iter().map(|grid| format!("\n{grid}")).collect();
    let skipped = skipped(ladder).map(|note| format!("\n\n{note}")).unwrap_or_default();
    let heading = format!(
        "{}{}: the skill ladder, seed {}, with 95 % intervals",
        ladder.game,
        place.unwrap_or_default(),
        ladder.seed
    );
    format!("{heading}{}{milestones}{skipped}", grids::ladder(ladder))
}

/// One row an intention.
pub fn verdicts(verdicts: &[Verdict]) -> String {
    grids::verdicts(verdicts).to_string()
}

/// One row a figure.
pub fn comparison(comparison: &Comparison) -> String {
    let Comparison { rounds, seed, bot, .. } = comparison;
    let bot = bot.as_ref().map(|bot| format!(" by {bot}")).unwrap_or_default();
    format!(
        "{} rounds of each{bot} on seed {seed}, with paired 95 % intervals{}",
        grouped(rounds),
        grids::comparison(comparison)
    )
}

/// One row a point, with the first few figures.
pub fn sweep(sweep: &Sweep) -> String {
    let (names, bot) =
        (grids::figure_names(sweep), sweep.bot.as_ref().map(|bot| format!(" by {bot}")).unwrap_or_default());
    let more =
        if names.len() > SWEEP_FIGURES { "\n\n--csv, --html and --json give every figure." } else { "" };
    let grid = grids::sweep(sweep, &names[..names.len().min(SWEEP_FIGURES)]);
    format!(
        "{} rounds at each point{bot} on seed {}, with 95 % intervals{grid}{more}",
        grouped(sweep.rounds),
        sweep.seed
    )
}

pub(crate) fn distributions(all: &Distributions) -> String {
    let mut length = all.length.clone();
    length.name = format!("length in {}", all.time_unit);
    let mut text =
        grids::distributions(all.distributions.iter().chain((length.max > 0.0).then_some(&length)))
            .to_string();
    if !all.milestones.is_empty() {
        let rows = all.milestones.iter().map(|milestone| (milestone.name.clone(), milestone));
        text += &format!("\n{}", grids::milestones("Milestone", all.time_unit, rows));
    }
    if all.unfinished > 0 {
        text += &format!("\n\n{} of the runs were cut off at the game's horizon.", grouped(all.unfinished));
    }
    text
}

pub(crate) fn sessions(sessions: &Sessions) -> String {
    grids::sessions(sessions).to_string()
}

#[cfg(test)]
mod tests {
    use super::Grid;

    #[test]
    fn a_control_character_in_a_cell_takes_one_column() {
        let rows = ["a\nb", "a\u{202e}b"].map(|name| vec![name.into(), "1".into()]);
        let grid = Grid { headings: vec!["Name".into(), "N".into()], rows: rows.into() };
        assert_eq!(grid.to_string(), "\n  Name   N\n  a b    1\n  a b    1");
    }
}
