//! The pay combinations of lines and ways, as products of counts.

use oddsmith_slots::mechanics::{LinePay, Lines};
use oddsmith_slots::{Rules, SymbolId};

use super::expr::Expr;
use super::page::{Cell, Page, reel_headings};
use super::patterns::{self, MAX_PATTERNS};
use super::pays::{Pays, Prize};
use super::reels::ReelSheets;
use super::spin::Yield;

pub(super) struct Combination {
    prize: Prize,
    /// For each reel: what it shows in words, and how many of its stops or cells do.
    reels: Vec<(String, Expr)>,
    /// Which paylines, and how many.
    lines: Option<(String, usize)>,
    multiplier: u64,
}

fn in_words(rules: &Rules, symbols: &[SymbolId]) -> String {
    let names = |wanted| {
        rules
            .symbol_ids()
            .filter(|(id, _)| symbols.contains(id) == wanted)
            .map(|(_, symbol)| &*symbol.name)
            .collect::<Vec<_>>()
    };
    match (names(true), names(false)) {
        (_, others) if others.is_empty() => "any".into(),
        (named, others) if named.len() <= others.len() => named.join(", "),
        (_, others) => format!("not {}", others.join(", ")),
    }
}

pub(super) fn of_lines(rules: &Rules, lines: &Lines, sheets: &ReelSheets) -> Option<Vec<Combination>> {
    let alphabet: Vec<SymbolId> = rules.symbol_ids().map(|(id, _)| id).collect();
    let reels = rules.rows.len();
    let win = |symbols: &[SymbolId], side: usize| {
        let win = lines.judge(rules, symbols)[side]?;
        let prize = match win.what {
            LinePay::Run(symbol) => Prize::of_symbol(rules, symbol, win.length.into()),
            LinePay::Combo(combo) => Prize::Combo(combo),
        };
        Some((prize, win.multiplier))
    };
    let mut found = patterns::find(&alphabet, reels, |symbols| win(symbols, 0))?;
    if lines.direction == oddsmith_slots::Direction::Both {
        // Read from the right, a win from the right has few patterns.
        let from_right = patterns::find(&alphabet, reels, |symbols| {
            win(&symbols.iter().rev().copied().collect::<Vec<_>>(), 1)
        })?;
        found.extend(from_right.into_iter().map(|(places, win)| (places.into_iter().rev().collect(), win)));
    }
    let all = lines.paylines.len();
    let groups = if sheets.rows_are_alike() { &lines.paylines[..1] } else { &lines.paylines };
    if found.len() * groups.len() > MAX_PATTERNS {
        return None;
    }
    let on_line = |(places, (prize, multiplier)): &patterns::Pattern<(Prize, u64)>, line: usize| {
        let of_reel = |(reel, symbols): (usize, &Vec<SymbolId>)| {
            (in_words(rules, symbols), sheets.on_row(reel, groups[line][reel].into(), symbols))
        };
        let lines = if groups.len() == all { ((line + 1).to_string(), 1) } else { ("all".into(), all) };
        Combination {
            prize: *prize,
            reels: places.iter().enumerate().map(of_reel).collect(),
            lines: Some(lines),
            multiplier: *multiplier,
        }
    };
    Some(found.iter().flat_map(|pattern| (0..groups.len()).map(move |line| on_line(pattern, line))).collect())
}

pub(super) fn of_ways(rules: &Rules, sheets: &ReelSheets) -> Option<Vec<Combination>> {
    let (reels, mut all) = (rules.rows.len(), Vec::new());
    for (id, symbol) in rules.symbol_ids() {
        let matching: Vec<SymbolId> =
            rules.symbol_ids().map(|(other, _)| other).filter(|&other| rules.counts_as(other, id)).collect();
        // A path of wilds alone counts only for the wild that it starts with, and is not multiplied.
        let multiplier = |path: &[SymbolId]| match symbol.wild {
            Some(_) => (path[0] == id).then_some(1),
            None => path.contains(&id).then(|| rules.wild_multiplier(path.iter().copied())),
        };
        for length in (1..=reels).filter(|&length| symbol.pays.get(length as u32) > 0) {
            for (places, multiplier) in patterns::find(&matching, length, multiplier)? {
                let names =
                    |symbols: &[SymbolId]| rules.names_in(symbols.iter().copied().collect()).join(", ");
                let of_reel = |reel: usize| match places.get(reel) {
                    Some(symbols) => (names(symbols), sheets.in_view(reel, symbols)),
                    None if reel == length => {
                        (format!("no {}", names(&matching)), sheets.showing_none(reel, &matching))
                    }
                    None => ("any".into(), sheets.totals[reel].clone()),
                };
                let prize = Prize::of_symbol(rules, id, length as u32);
                all.push(Combination {
                    prize,
                    reels: (0..reels).map(of_reel).collect(),
                    lines: None,
                    multiplier,
                });
            }
        }
    }
    (all.len() <= MAX_PATTERNS).then_some(all)
}

/// The sheet of combinations, and what each prize comes to over the cycle.
pub(super) fn page(
    rules: &Rules,
    pays: &Pays,
    sheets: &ReelSheets,
    mut combinations: Vec<Combination>,
) -> (Page, Vec<Yield>) {
    let reels = rules.rows.len();
    let has_lines = combinations.iter().any(|combination| combination.lines.is_some());
    let note = match has_lines {
        true => {
            "No two rows overlap. Where a line can be read in two ways, it is listed under the one that pays more at these pays."
        }
        false => {
            "Each hit is one way. On the reels of the run, a count is of cells in view; after it, of stops."
        }
    };
    let counts = (1..=reels).map(|reel| format!("Count {reel}"));
    let last = ["Hits", "Pay", "Multiplier", "Credits"]
        .into_iter()
        .chain(has_lines.then_some("Lines"))
        .map(String::from);
    let mut page = Page::new(format!("Combinations {}", sheets.suffix));
    page.section(
        "Pay combinations over the cycle",
        note,
        reel_headings("Prize", reels).chain(counts).chain(last),
    );

    let is_impossible =
        |combination: &Combination| combination.reels.iter().any(|(_, count)| count.value == 0.0);
    combinations.sort_by_key(|combination| (combination.prize, is_impossible(combination)));
    let hits_column = 1 + 2 * reels;
    let mut yields = Vec::new();
    for group in combinations.chunk_by(|a, b| a.prize == b.prize) {
        let (mut all_hits, mut all_credits) = (Vec::new(), Vec::new());
        for Combination { prize, reels: shown, lines, multiplier } in group {
            let counts = shown
                .iter()
                .enumerate()
                .map(|(reel, (_, count))| page.ahead(0, 1 + reels + reel, count.value));
            let hits =
                Expr::product(counts) * Expr::number(lines.as_ref().map_or(1, |(_, count)| *count) as f64);
            let (pay, multiplier) = (pays.of(*prize), Expr::number(*multiplier as f64));
            let credits = Expr::product(
                [&hits, &pay, &multiplier]
                    .iter()
                    .zip(hits_column..)
                    .map(|(cell, at)| page.ahead(0, at, cell.value)),
            );
            let mut cells: Vec<Cell> = vec![prize.label(rules).into()];
            cells.extend(shown.iter().map(|(words, _)| words.as_str().into()));
            cells.extend(
                shown
                    .iter()
                    .map(|(_, count)| count.clone())
                    .chain([hits, pay, multiplier, credits])
                    .map(Expr::whole),
            );
            cells.extend(lines.iter().map(|(which, _)| which.as_str().into()));
            let row = page.row(cells);
            all_hits.push(row[hits_column].clone());
            all_credits.push(row[hits_column + 3].clone());
        }
        yields.push(Yield {
            prize: group[0].prize,
            hits: Expr::sum_of_range(&all_hits),
            credits: Expr::sum_of_range(&all_credits),
        });
    }
    (page, yields)
}
