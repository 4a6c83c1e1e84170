//! The prizes of a game whose rounds no formula over the strips covers: exact from its analysis, or from whole rounds.

use std::collections::BTreeMap;

use oddsmith_core::{Bot, DefaultBot, Dice, Game, Refusal, Seed, Setup, SimulationKey, play_out};
use oddsmith_slots::{PaidWin, Rules, Slot, SlotEvent, WinKind};
use rayon::prelude::*;

use super::expr::Expr;
use super::page::{Page, Role};
use super::pays::Prize;
use super::prizes::Prizes;
use crate::AnalysisReport;
use crate::names::label;
use crate::text::grouped;

const SAMPLED_ROUNDS: u64 = 200_000;
const BLOCK: u64 = 5_000;

/// By bar of the chart and by prize: its wins in a round, and its RTP in paid and in free spins.
type Lines = BTreeMap<(String, String), [f64; 3]>;

fn named(rules: &Rules, win: &PaidWin) -> (String, String) {
    let symbol = rules.symbol_ids().find(|(_, symbol)| Some(&symbol.name) == win.symbol.as_ref());
    let alone = |name: &str| (name.to_owned(), name.to_owned());
    match (win.kind, symbol) {
        (WinKind::Feature, _) => alone(label(win.feature.as_deref().unwrap_or("otherFeatures"))),
        (WinKind::Scatter, Some((id, symbol))) => {
            (symbol.name.clone(), Prize::Scatter(id, win.count).label(rules))
        }
        (_, Some((id, symbol))) => (symbol.name.clone(), Prize::Symbol(id, win.count).label(rules)),
        _ => alone("Combos"),
    }
}

fn sampled(rules: &Rules) -> Result<Lines, Refusal> {
    let (slot, key) = (Slot::from_rules("sample", rules.clone()), SimulationKey::new(&Seed::from(1)));
    let play_block = |block: u64| {
        let (mut lines, mut events, mut spare) =
            (Lines::new(), Vec::new(), Dice::simulated(key.for_bots().round(block)));
        let mut carry = slot.typical_carry(&Setup::default(), &mut spare);
        for index in block * BLOCK..(block + 1) * BLOCK {
            let (mut dice, mut column) = (Dice::simulated(key.round(index)), 1);
            let mut state = slot.start(&Setup::default(), carry, &mut dice, &mut events)?;
            let bot: &mut dyn Bot<Slot> = &mut DefaultBot;
            play_out(&slot, &mut state, &mut dice, bot, &mut spare, &mut events)?;
            carry = slot.carry(&state);
            for event in events.drain(..) {
                match event {
                    SlotEvent::FreeGamesStarted { .. } => column = 2,
                    SlotEvent::Wins { wins, .. } => wins.iter().for_each(|win| {
                        let line = lines.entry(named(rules, win)).or_default();
                        line[0] += 1.0;
                        line[column] += win.credits as f64 / rules.cost as f64;
                    }),
                    _ => {}
                }
            }
        }
        Ok(lines)
    };
    let blocks: Vec<Lines> =
        (0..SAMPLED_ROUNDS / BLOCK).into_par_iter().map(play_block).collect::<Result<_, Refusal>>()?;
    let mut lines = Lines::new();
    for (name, sums) in blocks.into_iter().flatten() {
        lines
            .entry(name)
            .or_default()
            .iter_mut()
            .zip(sums)
            .for_each(|(mean, sum)| *mean += sum / SAMPLED_ROUNDS as f64);
    }
    Ok(lines)
}

/// The sheet of prizes, whose parts add up to `rtp`.
pub(super) fn prizes(rules: &Rules, analysis: &AnalysisReport, rtp: f64) -> Result<Prizes, Refusal> {
    let (lines, note): (Vec<_>, String) = match &analysis.returns {
        Some(returns) => {
            let line = |prize: &oddsmith_slot_math::PrizeFigures| {
                let symbol = prize.symbol.clone().unwrap_or("Combo".into());
                let name =
                    format!("{symbol} {}{}", if prize.symbol.is_some() { "× " } else { "" }, prize.key);
                ((symbol, name), [prize.base_hits + prize.free_hits, prize.base_rtp, prize.free_rtp])
            };
            let note = "Exact values, before any cap. What features pay themselves is on the summary.";
            (returns.prizes.iter().map(line).collect(), note.into())
        }
        None => {
            let note = format!("Simulated on {} whole rounds, with any cap.", grouped(SAMPLED_ROUNDS));
            (sampled(rules)?.into_iter().collect(), note)
        }
    };
    let mut page = Page::new("Prizes");
    page.section("Prizes", &note, ["Prize", "Rounds to a hit", "Base RTP", "Free games RTP", "RTP"]);
    let mut rows = Vec::new();
    for ((_, name), [hits, paid, free]) in &lines {
        let both = page.ahead(0, 2, *paid) + page.ahead(0, 3, *free);
        let rounds = if *hits > 0.0 { Expr::number(*hits).one_in() } else { "never".into() };
        let [paid, free] = [paid, free].map(|&rtp| Expr::number(rtp).percent(4));
        rows.push(page.row(vec![name.as_str().into(), rounds, paid, free, both.percent(4)]));
    }
    let sum =
        |column: usize| Expr::sum_of_range(&rows.iter().map(|row| row[column].clone()).collect::<Vec<_>>());
    let totals = page.add(
        Role::Total,
        ["Total".into(), "".into()].into_iter().chain((2..5).map(|column| sum(column).percent(4))).collect(),
    );
    let parts = match &analysis.returns {
        Some(returns) => returns
            .by_feature
            .iter()
            .map(|share| (label(&share.name).into(), Expr::number(share.rtp)))
            .collect(),
        None => vec![
            ("Paid spins".into(), totals[2].clone()),
            ("Free games".into(), totals[3].clone()),
            ("Sampling difference".into(), Expr::number(rtp - totals[4].value)),
        ],
    };
    let of_symbol = |group: &[((String, String), [f64; 3])]| {
        (group[0].0.0.clone(), group.iter().map(|(_, line)| line[1] + line[2]).sum())
    };
    Ok(Prizes { page, parts, by_symbol: lines.chunk_by(|a, b| a.0.0 == b.0.0).map(of_symbol).collect() })
}

/// How often each feature starts in a round.
pub(super) fn rates(analysis: &AnalysisReport) -> Vec<(String, Expr)> {
    let rate = |feature: &str, starts: f64| {
        (starts > 0.0).then(|| (format!("Rounds to {}", label(feature).to_lowercase()), Expr::number(starts)))
    };
    match (&analysis.returns, &analysis.sampled) {
        (Some(returns), _) => {
            let free =
                returns.triggers.iter().find_map(|trigger| Some(trigger.probability * trigger.mean_spins?));
            let in_round = |trigger: &oddsmith_slot_math::Trigger| {
                let again = trigger.in_free_spin.filter(|_| trigger.feature != "freeGames").zip(free);
                rate(
                    &trigger.feature,
                    trigger.probability + again.map_or(0.0, |(chance, spins)| chance * spins),
                )
            };
            returns.triggers.iter().filter_map(in_round).collect()
        }
        (None, sampled) => sampled
            .iter()
            .flat_map(|sampled| &sampled.figures.features)
            .filter_map(|feature| rate(&feature.feature, feature.starts))
            .collect(),
    }
}
