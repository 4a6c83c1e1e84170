//! Each prize's hits and share of the RTP, and the parts that they add up to.

use std::collections::BTreeSet;

use oddsmith_slots::features::HoldAndSpin;
use oddsmith_slots::{Mechanic, Rules};

use super::expr::Expr;
use super::page::{Cell, Page, Role};
use super::pays::{Pays, Prize};
use super::spin::{Basis, SAMPLED_SPINS, Spin};

const BASE_COLUMN: usize = 4;
const FREE_COLUMN: usize = 5;

pub(super) struct Prizes {
    pub page: Page,
    /// The RTP by where it comes from, before any cap.
    pub parts: Vec<(String, Expr)>,
    /// The RTP by symbol or combo.
    pub by_symbol: Vec<(String, f64)>,
}

struct Line {
    label: String,
    /// Which part it belongs to, and which bar of the chart.
    part: &'static str,
    symbol: String,
    pay: Cell,
    hits: Expr,
    /// Credits over the cycle of the base and of the free reels.
    credits: [Expr; 2],
}

fn lines(rules: &Rules, pays: &Pays, base: &Spin, free: &Spin) -> Vec<Line> {
    let prizes: BTreeSet<Prize> = base.yields.iter().chain(&free.yields).map(|found| found.prize).collect();
    let of_mechanic = match rules.mechanic {
        Mechanic::Lines(_) => "Line wins",
        Mechanic::Ways => "Ways wins",
        Mechanic::Clusters => "Cluster wins",
        _ => "Count wins",
    };
    let line = |prize: Prize| {
        let found = |spin: &Spin| spin.yields.iter().find(|found| found.prize == prize).cloned();
        let (part, symbol) = match prize {
            Prize::Symbol(id, _) => (of_mechanic, rules.symbol(id).name.clone()),
            Prize::Combo(_) => (of_mechanic, "Combos".into()),
            Prize::Scatter(id, _) => ("Scatter wins", rules.symbol(id).name.clone()),
            Prize::Other => ("Feature prizes", "Feature prizes".into()),
        };
        let hits = found(base).map_or(Expr::number(0.0), |found| found.hits);
        let credits = [base, free].map(|spin| found(spin).map_or(Expr::number(0.0), |found| found.credits));
        Line { label: prize.label(rules), part, symbol, pay: pays.of(prize).whole(), hits, credits }
    };
    let hold = rules.feature::<HoldAndSpin>().map(|_| Line {
        label: "Hold-and-spin".into(),
        part: "Hold-and-spin",
        symbol: "Hold-and-spin".into(),
        pay: "".into(),
        hits: base.hold_starts.clone(),
        credits: [base.hold_credits.clone(), free.hold_credits.clone()],
    });
    prizes.into_iter().map(line).chain(hold).collect()
}

/// `free` is the free spin and how many times its pay counts in a round.
pub(super) fn prizes(
    rules: &Rules,
    pays: &Pays,
    cost: &Expr,
    base: &Spin,
    free: Option<(&Spin, Expr)>,
) -> Prizes {
    let free_spin = free.as_ref().map_or(base, |(spin, _)| spin);
    let basis = match base.basis.max(free_spin.basis) {
        Basis::Formulas if rules.mechanic == Mechanic::Ways => {
            "Exact, by formulas over the counts. Each way is a hit.".into()
        }
        Basis::Formulas => "Exact, by formulas over the counts.".into(),
        Basis::Analysis => {
            "Exact values from playing every stop combination, as no formula over counts covers this game."
                .into()
        }
        Basis::Sample => format!(
            "Simulated on {} million spins of each reel set, as there are too many stop combinations to play.",
            SAMPLED_SPINS / 1_000_000
        ),
    };
    let cap = if rules.max_win.is_some() { " The cap is not applied here." } else { "" };
    let note = format!("{basis} Hits are those of the base game, and one spin can have several.{cap}");
    let split = ["Base RTP", "Free games RTP"].into_iter().filter(|_| free.is_some());
    let mut page = Page::new("Prizes");
    page.section(
        "Prizes",
        &note,
        ["Prize", "Pay", "Hits in the cycle", "Spins to a hit"]
            .into_iter()
            .chain(split)
            .chain(["RTP", "Share"]),
    );

    let lines = lines(rules, pays, base, free_spin);
    let rtps = |Line { credits: [paid, unpaid], .. }: &Line| {
        let in_free_games = free
            .iter()
            .map(|(spin, factor)| unpaid.clone() / spin.cycle.clone() / cost.clone() * factor.clone());
        [paid.clone() / base.cycle.clone() / cost.clone()]
            .into_iter()
            .chain(in_free_games)
            .collect::<Vec<Expr>>()
    };
    let rtp_column = if free.is_some() { FREE_COLUMN + 1 } else { BASE_COLUMN };
    let total = page.ahead(lines.len(), rtp_column, lines.iter().flat_map(rtps).map(|rtp| rtp.value).sum());
    let mut rows = Vec::new();
    for line in &lines {
        let mut rtps = rtps(line);
        if free.is_some() {
            rtps.push(Expr::sum(
                rtps.iter().zip(BASE_COLUMN..).map(|(rtp, column)| page.ahead(0, column, rtp.value)),
            ));
        }
        let share = page.ahead(0, rtp_column, rtps[rtps.len() - 1].value).over(total.clone());
        let spins = base.cycle.clone().over(page.ahead(0, 2, line.hits.value));
        let first =
            [line.label.as_str().into(), line.pay.clone(), line.hits.clone().whole(), spins.decimal(1)];
        rows.push(
            page.row(
                first
                    .into_iter()
                    .chain(rtps.into_iter().map(|rtp| rtp.percent(4)))
                    .chain([share.percent(2)])
                    .collect(),
            ),
        );
    }
    let sum = |rows: &[Vec<Expr>], column: usize| {
        Expr::sum_of_range(&rows.iter().map(|row| row[column].clone()).collect::<Vec<_>>())
    };
    let sums = (BASE_COLUMN..=rtp_column).map(|column| sum(&rows, column).percent(4));
    page.add(
        Role::Total,
        ["Total", "", "", ""].map(Cell::from).into_iter().chain(sums).chain(["".into()]).collect(),
    );

    let (mut parts, mut first) = (Vec::new(), 0);
    for part in lines.chunk_by(|a, b| a.part == b.part) {
        parts.push((part[0].part.into(), sum(&rows[first..first + part.len()], BASE_COLUMN)));
        first += part.len();
    }
    parts.extend(free.iter().map(|_| ("Free games".into(), sum(&rows, FREE_COLUMN))));
    let paired: Vec<_> = lines.iter().zip(&rows).collect();
    let of_symbol = |group: &[(&Line, &Vec<Expr>)]| {
        (group[0].0.symbol.clone(), group.iter().map(|(_, row)| row[rtp_column].value).sum())
    };
    let by_symbol = paired.chunk_by(|a, b| a.0.symbol == b.0.symbol).map(of_symbol).collect();
    Prizes { page, parts, by_symbol }
}
