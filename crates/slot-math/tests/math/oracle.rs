//! A round's figures the slow way: every stop combination on the plain rules, then spin after spin until nothing is left.
//! It shares no code and no method with the exact analysis.

use std::collections::BTreeMap;

use oddsmith_core::{Dice, Seed};
use oddsmith_slots::features::{FreeGames, HoldAndSpin};
use oddsmith_slots::{Round, Rules, SpinPlan};

/// The chance of each `(credits, spins awarded)` of one spin, with its multiplier and its hold-and-spin.
type Spin = BTreeMap<(u64, u64), f64>;

const NEGLIGIBLE: f64 = 1e-18;
const MAX_SPINS: usize = 2000;

pub struct Oracle {
    paid: Spin,
    free: Spin,
    /// The mean credits that each symbol pays on a paid spin's screens, and on a free one's.
    by_symbol: [BTreeMap<Option<u8>, f64>; 2],
}

fn hold_prizes(hold: &HoldAndSpin, cells: u32, held: u32) -> BTreeMap<u64, f64> {
    let lands = hold.land_chance.0 as f64 / hold.land_chance.1 as f64;
    let mut prizes = BTreeMap::new();
    let mut states = BTreeMap::from([((held, hold.respins), 1.0)]);
    while !states.is_empty() {
        for ((held, respins), chance) in std::mem::take(&mut states) {
            if respins > 0 && held < cells {
                let mut landed = vec![chance];
                for _ in held..cells {
                    landed = (0..=landed.len())
                        .map(|k| {
                            landed.get(k).unwrap_or(&0.0) * (1.0 - lands)
                                + k.checked_sub(1).map_or(0.0, |k| landed[k] * lands)
                        })
                        .collect();
                }
                for (more, chance) in (0..).zip(landed).filter(|&(_, chance)| chance > 0.0) {
                    *states
                        .entry((held + more, if more > 0 { hold.respins } else { respins - 1 }))
                        .or_insert(0.0) += chance;
                }
                continue;
            }
            let mut sums = BTreeMap::from([(if held == cells { hold.full_grid } else { 0 }, chance)]);
            for _ in 0..held {
                for (sum, chance) in std::mem::take(&mut sums) {
                    for (value, &weight) in hold.values.iter().zip(&hold.weights) {
                        *sums.entry(sum + value).or_insert(0.0) +=
                            chance * f64::from(weight) / f64::from(hold.weights.iter().sum::<u32>());
                    }
                }
            }
            sums.into_iter().for_each(|(sum, chance)| *prizes.entry(sum).or_insert(0.0) += chance);
        }
    }
    prizes
}

/// `None` if some cascade is endless.
fn spin(rules: &Rules, plan: SpinPlan, by_symbol: &mut BTreeMap<Option<u8>, f64>) -> Option<Spin> {
    let mut combinations = vec![(Vec::new(), 1.0)];
    for strip in &rules.reel_sets[plan.reel_set].strips {
        let stops = || (0..strip.symbols().len()).filter(|&stop| strip.weight(stop) > 0);
        let chance = |stop| f64::from(strip.weight(stop)) / f64::from(strip.total_weight());
        let longer = |(before, so_far): (Vec<u32>, f64)| {
            stops().map(move |stop| ([before.clone(), vec![stop as u32]].concat(), so_far * chance(stop)))
        };
        combinations = combinations.into_iter().flat_map(longer).collect();
    }
    let (hold, mut dice) = (rules.feature::<HoldAndSpin>(), Dice::new(&Seed::default()));
    let (mut outcomes, mut prizes) = (Spin::new(), BTreeMap::new());
    for (stops, chance) in combinations {
        let mut round = Round::new(rules, &mut dice, None);
        round
            .play_screens(0, plan, &stops, &mut |win, _, credits| {
                *by_symbol.entry(win.symbol).or_default() += chance * credits as f64
            })
            .ok()?;
        let held = hold.map_or(0, |hold| round.first_screen().cells_of(hold.symbol).len());
        let prizes = prizes.entry(held).or_insert_with(|| match hold.filter(|hold| held >= hold.trigger) {
            Some(hold) => hold_prizes(hold, rules.cell_count(), held),
            None => BTreeMap::from([(0, 1.0)]),
        });
        for (&prize, prize_chance) in prizes.iter() {
            let outcome = (
                round.outcome().credits() + prize * plan.multiplier,
                round.outcome().recall(FreeGames::AWARDED),
            );
            *outcomes.entry(outcome).or_default() += chance * prize_chance;
            *by_symbol.entry(hold.map(|hold| hold.symbol)).or_default() +=
                chance * prize_chance * (prize * plan.multiplier) as f64;
        }
    }
    Some(outcomes)
}

impl Oracle {
    /// `None` if a cascade that can happen is endless.
    pub fn new(rules: &Rules) -> Option<Self> {
        let mut rules = rules.clone();
        rules.max_win = None;
        let mut by_symbol: [BTreeMap<_, _>; 2] = Default::default();
        let paid = spin(&rules, SpinPlan::PAID, &mut by_symbol[0])?;
        let free = match rules.feature::<FreeGames>().filter(|_| paid.keys().any(|&(_, spins)| spins > 0)) {
            Some(free) => spin(&rules, free.plan(), &mut by_symbol[1])?,
            None => Spin::new(),
        };
        Some(Self { paid, free, by_symbol })
    }

    fn awards(spin: &Spin) -> f64 {
        spin.iter().map(|(&(_, spins), chance)| spins as f64 * chance).sum()
    }

    pub fn awards_per_free_spin(&self) -> f64 {
        Self::awards(&self.free)
    }

    pub fn free_spins_can_pay(&self) -> bool {
        self.free.keys().any(|&(credits, _)| credits > 0)
    }

    pub fn trigger_chance(&self) -> f64 {
        self.paid.iter().filter(|&(&(_, spins), _)| spins > 0).map(|(_, chance)| chance).sum()
    }

    /// The mean credits of a symbol, or of combos, in an uncapped round.
    pub fn credits_of(&self, symbol: Option<u8>) -> f64 {
        let [paid, free] = [0, 1].map(|phase| self.by_symbol[phase].get(&symbol).copied().unwrap_or(0.0));
        paid + free * Self::awards(&self.paid) / (1.0 - self.awards_per_free_spin())
    }

    /// The largest win of an uncapped round with no retriggers, and its chance.
    pub fn top(&self) -> (u64, f64) {
        let (free_top, free_chance) =
            self.free.last_key_value().map_or((0, 1.0), |(&(credits, _), &chance)| (credits, chance));
        let prize = |&(credits, spins): &(u64, u64)| credits + spins * free_top;
        let top = self.paid.keys().map(prize).max().unwrap();
        let reaching = self.paid.iter().filter(|(outcome, _)| prize(outcome) == top);
        (top, reaching.map(|(&(_, spins), chance)| chance * free_chance.powi(spins as i32)).sum())
    }

    /// The chance of each win, with those past `cap` counted at it. `None` if rounds take too long to end.
    pub fn capped(&self, cap: u64) -> Option<Vec<f64>> {
        let mut wins = vec![0.0; cap as usize + 1];
        let mut running = BTreeMap::from([((0, 1), 1.0)]);
        for number in 0..MAX_SPINS {
            let mut spin = Spin::new();
            for (&(credits, spins), chance) in if number == 0 { &self.paid } else { &self.free } {
                *spin.entry((credits.min(cap), spins)).or_default() += chance;
            }
            for ((total, left), so_far) in std::mem::take(&mut running) {
                for (&(credits, spins), chance) in &spin {
                    match (cap.min(total + credits), left - 1 + spins) {
                        (total, left) if total == cap || left == 0 => wins[total as usize] += so_far * chance,
                        state => *running.entry(state).or_insert(0.0) += so_far * chance,
                    }
                }
            }
            running.retain(|_, chance| *chance > NEGLIGIBLE);
            if running.is_empty() {
                return Some(wins);
            }
            if running.len() * spin.len() > 200_000 {
                break;
            }
        }
        None
    }

    /// The mean and the mean square of an uncapped round. `None` if rounds take too long to end.
    pub fn moments(&self) -> Option<(f64, f64)> {
        let by_award = |spin: &Spin| {
            let mut sums: BTreeMap<u64, [f64; 3]> = BTreeMap::new();
            for (&(credits, spins), chance) in spin {
                sums.entry(spins)
                    .or_default()
                    .iter_mut()
                    .zip(0..)
                    .for_each(|(sum, power)| *sum += chance * (credits as f64).powi(power));
            }
            sums
        };
        let (mut running, free) = (by_award(&self.paid), by_award(&self.free));
        let (mut mean, mut square) = (0.0, 0.0);
        for _ in 0..MAX_SPINS {
            let [_, ended, ended_square] = running.remove(&0).unwrap_or_default();
            (mean, square) = (mean + ended, square + ended_square);
            running.retain(|_, sums| sums[0] > NEGLIGIBLE || sums[2] > NEGLIGIBLE);
            if running.is_empty() {
                return Some((mean, square));
            }
            for (left, [a0, a1, a2]) in std::mem::take(&mut running) {
                for (spins, [b0, b1, b2]) in &free {
                    let sums = running.entry(left - 1 + spins).or_default();
                    *sums = [
                        sums[0] + a0 * b0,
                        sums[1] + a1 * b0 + a0 * b1,
                        sums[2] + a2 * b0 + 2.0 * a1 * b1 + a0 * b2,
                    ];
                }
            }
        }
        None
    }
}
