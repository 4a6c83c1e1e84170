//! Pays the ways of the symbols that got through the sieve. Each term of a symbol's sum is a layer.

use std::hint::select_unpredictable;

use oddsmith_slots::Rules;

use super::Sweep;
use super::sieve::{BITS, Matches, Pattern, Pays, Sieve, Sifted};
use super::windows::{Window, Windows};
use crate::kernel::{Isa, SIDE};
use crate::spin::CountedSymbol;
use crate::way_terms::{SymbolWays, Term, continues};

/// The weight of a stop that ends the run.
const END: u32 = u32::MAX;

struct Layer {
    /// By place: the total weight of its cells.
    weights: Box<[u32]>,
    /// By the length of the run: what the product of the weights is multiplied by, modulo 2^64.
    factors: [u64; SIDE + 1],
}

pub struct WayPays {
    /// By the sieve's bit.
    layers: Box<[Vec<Layer>; BITS]>,
}

fn pattern(rules: &Rules, ways: &SymbolWays) -> Pattern {
    let ids = || rules.symbol_ids().map(|(id, _)| id);
    Pattern {
        symbols: std::array::from_fn(|reel| {
            ids().filter(|&id| continues(rules, ways.symbol, reel, id)).collect()
        }),
        needed: 0..ways.pays.iter().take_while(|&&pay| pay == 0).count(),
    }
}

pub fn patterns(rules: &Rules) -> Vec<Pattern> {
    SymbolWays::all(rules).iter().map(|ways| pattern(rules, ways)).collect()
}

impl WayPays {
    pub fn kernel(rules: &Rules, windows: &Windows, counted: &[CountedSymbol]) -> Option<Sifted<Self>> {
        let symbols = SymbolWays::all(rules);
        if !windows.has_room_for(symbols.iter().map(|ways| ways.terms.len()).sum()) {
            return None;
        }
        let layer = |ways: &SymbolWays, term: &Term| {
            let weight = |&Window { reel, ref shown, .. }: &Window| {
                let runs_on = shown.iter().any(|&shown| continues(rules, ways.symbol, reel, shown));
                if runs_on {
                    shown.iter().map(|&shown| term.weights[reel][usize::from(shown)]).sum()
                } else {
                    END
                }
            };
            Layer {
                weights: windows.table(END, weight),
                factors: std::array::from_fn(|run| ways.factor(term, run.min(windows.reels))),
            }
        };
        let patterns: Vec<_> = symbols.iter().map(|ways| pattern(rules, ways)).collect();
        let sieve = Sieve::new(windows, &patterns, counted)?;
        let layers = sieve
            .by_bit(symbols.iter().map(|ways| ways.terms.iter().map(|term| layer(ways, term)).collect()));
        Some(Sifted { sieve, pays: Self { layers } })
    }
}

impl Pays for WayPays {
    type Room = ();

    #[inline(always)]
    fn pay<I: Isa, const REELS: usize>(
        &self,
        isa: I,
        _: &Sieve,
        sweep: &mut Sweep,
        matches: &mut Matches,
        (): &mut (),
    ) {
        matches.tasks.work_off(
            isa,
            #[inline(always)]
            |spin, bit| {
                let mut total = sweep.outcomes[spin].credits;
                for Layer { weights, factors } in &self.layers[bit] {
                    // From the right, so that the first reel to end the run has the last word.
                    let (weight, mut credits) = (sweep.places.in_table(weights, spin), factors[REELS]);
                    for reel in (0..REELS).rev() {
                        let weight = weight(reel);
                        credits = select_unpredictable(
                            weight == END,
                            factors[reel],
                            credits.wrapping_mul(weight.into()),
                        );
                    }
                    total = total.wrapping_add(credits);
                }
                sweep.outcomes[spin].credits = total;
            },
        );
    }
}
