//! Pays the lines of the spins that got through the sieve.
//!
//! A pattern has a layer for each 64 lines, which tells for each stop on which of them the run goes on. Where nothing
//! but a run's symbol and length matter, counting those bits gives the pay. Elsewhere they name the lines to walk.

use std::sync::Arc;

use foldhash::HashMap;
use oddsmith_slots::mechanics::Lines;
use oddsmith_slots::{CountTable, Direction, Rules, SymbolSet};

use super::Sweep;
use super::line_walk::{LineWalk, Room};
use super::sieve::{BITS, Matches, Pattern, Pays, Sieve, Sifted};
use super::windows::{Window, Windows};
use crate::kernel::{Isa, SIDE};
use crate::spin::CountedSymbol;

/// What a line that starts with a paying number of wilds adds to a sum. It marks the sum as wrong.
const WILD_RUN_MARK: u64 = 1 << 54;
/// With more lines or higher pays than these, a sum could reach the mark, or the marks could wrap around.
const MAX_SUMMED_LINES: usize = 256;
const MAX_SUMMED_PAY: u64 = 1 << 38;

/// A run of a symbol or of wilds, or a combo.
struct Run<'a> {
    pattern: Pattern,
    /// `None` for wilds and combos.
    pays: Option<&'a CountTable>,
    is_from_right: bool,
}

struct Layer {
    /// By place: a bit for each line whose cell carries the run on.
    lines: Arc<[u64]>,
    /// Which 64 lines those are.
    word: usize,
    /// The reels in the order that the run takes them.
    order: [u8; SIDE],
    /// In that order: what a run pays more for reaching the reel, modulo 2^64.
    pay_steps: [u64; SIDE],
    /// By reel: all ones if a win does not need it.
    spare: [u64; SIDE],
}

pub struct LinePays {
    /// By the sieve's bit.
    layers: Box<[Vec<Layer>; BITS]>,
    can_sum: bool,
    is_from_left: bool,
    /// Whether a run of one or two can pay, which is rare enough to be worth skipping.
    pays_short_runs: bool,
    /// `None` if every sum is right.
    walk: Option<LineWalk>,
}

fn runs<'a>(rules: &'a Rules, lines: &Lines) -> Vec<Run<'a>> {
    let reels = rules.rows.len();
    let ids = || rules.symbol_ids().map(|(id, _)| id);
    let least =
        |id| Some(rules.symbol(id).pays.least_count()?.max(1) as usize).filter(|&least| least <= reels);
    let of_symbols = ids().filter(|&id| !rules.is_wild(id)).filter_map(|id| {
        let symbols: SymbolSet = ids().filter(|&shown| rules.counts_as(shown, id)).collect();
        Some((symbols, least(id)?, Some(&rules.symbol(id).pays)))
    });
    let wilds = ids().filter(|&id| rules.is_wild(id)).collect();
    let of_wilds = ids().filter_map(least).min().map(|shortest| (wilds, shortest, None));
    let runners: Vec<_> = of_symbols.chain(of_wilds).collect();
    let starts = match lines.direction {
        Direction::Left => vec![Some(0)],
        Direction::Both => vec![Some(0), None],
        _ => (0..reels).map(Some).collect(),
    };
    let mut runs = Vec::new();
    for start in starts {
        for &(symbols, length, pays) in &runners {
            let first = start.unwrap_or(reels - length);
            let pattern = Pattern { symbols: [symbols; SIDE], needed: first..first + length };
            runs.extend((first + length <= reels).then_some(Run {
                pattern,
                pays,
                is_from_right: start.is_none(),
            }));
        }
    }
    for combo in &lines.combos {
        let named: SymbolSet = ids().filter(|&id| combo.reels.iter().any(|set| set.contains(id))).collect();
        let on_reel = |reel| combo.reels.get(reel).copied().filter(|_| !combo.any_order).unwrap_or(named);
        let pattern = Pattern { symbols: std::array::from_fn(on_reel), needed: 0..reels };
        runs.push(Run { pattern, pays: None, is_from_right: false });
    }
    runs
}

pub fn patterns(rules: &Rules, lines: &Lines) -> Vec<Pattern> {
    runs(rules, lines).into_iter().map(|run| run.pattern).collect()
}

impl Run<'_> {
    fn pay(&self, length: usize, reels: usize) -> u64 {
        match self.pays {
            None => u64::from(length >= self.pattern.needed.len()) * WILD_RUN_MARK,
            // A full line pays once, from the left.
            Some(_) if length == 0 || self.is_from_right && length >= reels => 0,
            Some(pays) => pays.get(length.min(reels) as u32),
        }
    }

    fn layer(&self, lines: Arc<[u64]>, word: usize, reels: usize) -> Layer {
        let reel = |step: usize| if self.is_from_right && step < reels { reels - 1 - step } else { step };
        Layer {
            lines,
            word,
            order: std::array::from_fn(|step| reel(step) as u8),
            pay_steps: std::array::from_fn(|step| {
                self.pay(step + 1, reels).wrapping_sub(self.pay(step, reels))
            }),
            spare: std::array::from_fn(|reel| if self.pattern.needed.contains(&reel) { 0 } else { u64::MAX }),
        }
    }
}

/// By place: those of up to 64 lines that show one of a reel's `symbols`.
fn lines_showing(windows: &Windows, paylines: &[Vec<u8>], symbols: &[SymbolSet; SIDE]) -> Arc<[u64]> {
    let mut through = [[0u64; SIDE]; SIDE];
    for (line, rows) in paylines.iter().enumerate() {
        through.iter_mut().zip(rows).for_each(|(by_row, &row)| by_row[usize::from(row)] |= 1 << line);
    }
    let showing = |window: &Window| {
        let cells = window.shown.iter().zip(through[window.reel]);
        cells.filter(|&(&shown, _)| symbols[window.reel].contains(shown)).map(|(_, lines)| lines).sum()
    };
    windows.table(u64::MAX, showing).into()
}

impl LinePays {
    pub fn kernel(
        rules: &Rules,
        lines: &Lines,
        windows: &Windows,
        counted: &[CountedSymbol],
    ) -> Option<Sifted<Self>> {
        let (mut runs, words) = (runs(rules, lines), lines.paylines.len().div_ceil(64));
        runs.retain(|run| run.pattern.can_land(windows));
        if !windows.has_room_for(runs.len() * words) {
            return None;
        }
        let patterns: Vec<_> = runs.iter().map(|run| run.pattern.clone()).collect();
        let (sieve, mut tables) = (Sieve::new(windows, &patterns, counted)?, HashMap::default());
        let layers = sieve.by_bit(runs.iter().map(|run| {
            let of_word = |paylines| lines_showing(windows, paylines, &run.pattern.symbols);
            let tables: &Vec<_> = tables
                .entry(run.pattern.symbols)
                .or_insert_with(|| lines.paylines.chunks(64).map(of_word).collect());
            tables
                .iter()
                .enumerate()
                .map(|(word, table)| run.layer(table.clone(), word, windows.reels))
                .collect()
        }));
        let can_sum = matches!(lines.direction, Direction::Left | Direction::Both)
            && lines.combos.is_empty()
            && lines.paylines.len() <= MAX_SUMMED_LINES
            && rules
                .symbol_ids()
                .all(|(id, symbol)| rules.multiplier_of(id) == 1 && symbol.pays.top_value() < MAX_SUMMED_PAY);
        let must_walk = !can_sum || runs.iter().any(|run| run.pays.is_none());
        let pays = Self {
            layers,
            can_sum,
            is_from_left: lines.direction == Direction::Left,
            pays_short_runs: runs.iter().any(|run| run.pattern.needed.len() < 3),
            walk: if must_walk { Some(LineWalk::new(rules, lines, windows)?) } else { None },
        };
        Some(Sifted { sieve, pays })
    }

    #[inline(always)]
    fn sum<I: Isa, const REELS: usize, const FROM_LEFT: bool>(
        &self,
        isa: I,
        sweep: &mut Sweep,
        matches: &mut Matches,
    ) {
        let (layers, pays_short_runs) = (&*self.layers, self.pays_short_runs);
        matches.tasks.work_off(
            isa,
            #[inline(always)]
            |spin, bit| {
                let mut total = sweep.outcomes[spin].credits;
                for layer in &layers[bit] {
                    let (lines, mut running) = (sweep.places.in_table(&layer.lines, spin), u64::MAX);
                    for step in 0..REELS {
                        let reel = if FROM_LEFT { step } else { usize::from(layer.order[step]) % SIDE };
                        running &= lines(reel);
                        if step >= 2 || pays_short_runs {
                            total = total.wrapping_add(
                                layer.pay_steps[step].wrapping_mul(running.count_ones().into()),
                            );
                        }
                    }
                }
                sweep.outcomes[spin].credits = total;
            },
        );
    }
}

impl Pays for LinePays {
    type Room = Option<Box<Room>>;

    #[inline(always)]
    fn pay<I: Isa, const REELS: usize>(
        &self,
        isa: I,
        sieve: &Sieve,
        sweep: &mut Sweep,
        matches: &mut Matches,
        room: &mut Self::Room,
    ) {
        match (self.can_sum, self.is_from_left) {
            (true, true) => self.sum::<I, REELS, true>(isa, sweep, matches),
            (true, false) => self.sum::<I, REELS, false>(isa, sweep, matches),
            (false, _) => {}
        }
        let Some(walk) = &self.walk else { return };
        if self.can_sum {
            for index in 0..sweep.eventful_count {
                let spin = sweep.eventful[index] as usize;
                if sweep.outcomes[spin].credits >= WILD_RUN_MARK {
                    sieve.repeat(spin, sweep, matches);
                }
            }
        }
        let room = room.get_or_insert_with(|| walk.room());
        walk.land::<REELS>(sweep, &matches.tasks.spins[..matches.tasks.len], room);
        matches.tasks.work_off(
            isa,
            #[inline(always)]
            |spin, bit| {
                for layer in &self.layers[bit] {
                    let (lines, mut running) = (sweep.places.in_table(&layer.lines, spin), u64::MAX);
                    for reel in 0..REELS {
                        running &= lines(reel) | layer.spare[reel];
                    }
                    room.candidates[layer.word][spin] |= running;
                }
            },
        );
        walk.pay::<I, REELS>(isa, sweep, room);
    }
}
