//! Small changes to a game, and how they are drawn.

use oddsmith_core::Dice;
use oddsmith_slots::{CountTable, Mechanic, Rules, Strip, SymbolId};

/// One reel of one reel set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Reel {
    pub set: usize,
    pub reel: usize,
}

impl Reel {
    pub fn all(rules: &Rules) -> impl Iterator<Item = Reel> + '_ {
        (0..rules.reel_sets.len()).flat_map(|set| (0..rules.rows.len()).map(move |reel| Reel { set, reel }))
    }

    pub fn of(self, rules: &Rules) -> &[SymbolId] {
        self.strip(rules).symbols()
    }

    pub fn strip(self, rules: &Rules) -> &Strip {
        &rules.reel_sets[self.set].strips[self.reel]
    }

    pub fn weights(self, rules: &Rules) -> impl Iterator<Item = u32> + '_ {
        (0..self.of(rules).len()).map(move |stop| self.strip(rules).weight(stop))
    }
}

/// Some bags of one reel set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bags {
    set: usize,
    /// A bit a reel.
    reels: u16,
}

impl Bags {
    /// The bag of `first`, and those on the `others` reels of its set.
    pub fn new(first: Reel, others: impl Iterator<Item = usize>) -> Self {
        Self { set: first.set, reels: others.fold(1 << first.reel, |bits, reel| bits | 1 << reel) }
    }

    pub fn each(self) -> impl Iterator<Item = Reel> {
        (0..u16::BITS as usize)
            .filter(move |reel| self.reels >> reel & 1 == 1)
            .map(move |reel| Reel { set: self.set, reel })
    }
}

/// A row of the paytable, or a combo.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Prize {
    Symbol(SymbolId, usize),
    Combo(usize),
}

impl Prize {
    pub fn all(rules: &Rules) -> Vec<(Prize, u64)> {
        let rows = rules.symbol_ids().flat_map(|(id, symbol)| {
            symbol.pays.rows().iter().enumerate().map(move |(at, row)| (Prize::Symbol(id, at), row.value))
        });
        let combos = if let Mechanic::Lines(lines) = &rules.mechanic { &lines.combos[..] } else { &[] };
        let combos = combos.iter().enumerate().map(|(at, combo)| (Prize::Combo(at), combo.pay));
        rows.chain(combos).filter(|&(_, pay)| pay > 0).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    Stop(Reel, usize),
    Pay(Prize),
    /// Weight moves from the first symbol to the second.
    Bags(Bags, [SymbolId; 2]),
    /// Weight moves from the first stop to the second.
    Weights(Reel, [usize; 2]),
}

/// For each of a few places: its new symbol or pay, or the weight that moves.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edit(pub Vec<(Place, u64)>);

impl Edit {
    pub fn apply(&self, rules: &mut Rules) {
        for &(place, value) in &self.0 {
            match (place, &mut rules.mechanic) {
                (Place::Stop(Reel { set, reel }, stop), _) => {
                    rules.reel_sets[set].strips[reel].symbols_mut()[stop] = value as SymbolId;
                }
                (Place::Pay(Prize::Symbol(id, row)), _) => {
                    let pays = &mut rules.symbols[usize::from(id)].pays;
                    let mut rows = pays.rows().to_vec();
                    rows[row].value = value;
                    *pays = CountTable::new(rows);
                }
                (Place::Pay(Prize::Combo(at)), Mechanic::Lines(lines)) => lines.combos[at].pay = value,
                (Place::Pay(Prize::Combo(_)), _) => {}
                (Place::Bags(bags, [from, to]), _) => {
                    // The other draws keep their symbols, so that a fixed sample shows the change with little noise.
                    for Reel { set, reel } in bags.each() {
                        let bag = rules.reel_sets[set].strips[reel].symbols_mut().iter_mut();
                        bag.filter(|symbol| **symbol == from)
                            .take(value as usize)
                            .for_each(|symbol| *symbol = to);
                    }
                }
                (Place::Weights(reel, [from, to]), _) => {
                    let mut weights: Vec<u32> = reel.weights(rules).collect();
                    let moved = weights[from].min(value as u32);
                    weights[from] -= moved;
                    weights[to] += moved;
                    if let Some(strip) = Strip::weighted(reel.of(rules).to_vec(), &weights) {
                        rules.reel_sets[reel.set].strips[reel.reel] = strip;
                    }
                }
            }
        }
    }

    pub fn applied_to(&self, rules: &Rules) -> Rules {
        let mut changed = rules.clone();
        self.apply(&mut changed);
        changed
    }

    pub fn joined<'a>(edits: impl Iterator<Item = &'a Edit>) -> Self {
        let mut places: Vec<(Place, u64)> = edits.flat_map(|edit| &edit.0).copied().collect();
        places.sort_unstable();
        Self(places)
    }

    pub fn overlaps(&self, other: &Edit) -> bool {
        self.0.iter().any(|(place, _)| other.0.iter().any(|(other, _)| other == place))
    }

    /// Another symbol on one stop or stack, or two of them swapped. `original` is the designer's game.
    pub fn of_strip(reel: Reel, rules: &Rules, original: &Rules, dice: &mut Dice) -> Self {
        let strip = reel.of(rules);
        let length = strip.len();
        let mut pick = |count: usize| dice.below(count as u64) as usize;
        let (mut start, mut span) = (pick(length), 1);
        if pick(5) == 0 {
            start = (start + length
                - (1..length)
                    .take_while(|back| strip[(start + length - back) % length] == strip[start])
                    .count())
                % length;
            span = (0..length).take_while(|on| strip[(start + on) % length] == strip[start]).count();
        }
        let (before, after) = (strip[(start + length - 1) % length], strip[(start + span) % length]);
        let wanted = match pick(10) {
            0..=3 => [before, after][pick(2)],
            4 => reel.of(original)[start],
            _ => pick(rules.symbols.len()) as SymbolId,
        };
        let mut stops: Vec<(usize, SymbolId)> = (0..span).map(|on| ((start + on) % length, wanted)).collect();
        if pick(5) < 2 {
            let from = pick(length);
            let holders = (0..length).map(|on| (from + on) % length).filter(|&stop| strip[stop] == wanted);
            stops.extend(holders.take(span).map(|stop| (stop, strip[start])));
        }
        stops.retain(|&(stop, symbol)| strip[stop] != symbol);
        stops.sort_unstable();
        Self(stops.into_iter().map(|(stop, symbol)| (Place::Stop(reel, stop), symbol.into())).collect())
    }

    /// Some of one symbol's weight for another. `bag` is any of the `bags`.
    pub fn of_bags(bags: Bags, bag: &[SymbolId], symbols: usize, dice: &mut Dice) -> Self {
        let [from, to] = [(); 2].map(|()| dice.below(symbols as u64) as SymbolId);
        let weight = bag.iter().filter(|&&symbol| symbol == from).count() as u64;
        let moved = (Place::Bags(bags, [from, to]), part_of(weight, dice));
        Self((from != to && weight > 0).then_some(moved).into_iter().collect())
    }

    /// Some of one stop's weight for another. A stop that cannot come up stays so.
    pub fn of_weights(reel: Reel, rules: &Rules, dice: &mut Dice) -> Self {
        let stops = [(); 2].map(|()| dice.below(reel.of(rules).len() as u64) as usize);
        let [from, to] = stops.map(|stop| reel.strip(rules).weight(stop));
        let moved = (Place::Weights(reel, stops), part_of(from.into(), dice));
        Self((stops[0] != stops[1] && from > 0 && to > 0).then_some(moved).into_iter().collect())
    }

    /// One pay, or now and then every pay, a little higher or lower.
    pub fn of_pays(prizes: &[(Prize, u64)], dice: &mut Dice) -> Self {
        let percent = [80, 90, 95, 98, 102, 105, 110, 125][dice.below(8) as usize];
        let moved =
            |&(prize, pay): &(Prize, u64)| (prize, pay, rounded((pay.saturating_mul(percent) + 50) / 100));
        let pays: Vec<_> = match prizes.get(dice.below(prizes.len() as u64) as usize).map(moved) {
            _ if dice.chance(1, 6) => prizes.iter().map(moved).collect(),
            Some((prize, old, new)) if new == old => {
                vec![(prize, old, if percent > 100 { old + step(old) } else { old - step(old - 1) })]
            }
            one => one.into_iter().collect(),
        };
        Self(
            pays.into_iter()
                .filter(|&(_, old, new)| new != old && new > 0)
                .map(|(prize, _, new)| (Place::Pay(prize), new))
                .collect(),
        )
    }
}

/// 1, or a power of two up to a quarter of `weight`.
fn part_of(weight: u64, dice: &mut Dice) -> u64 {
    1 << dice.below(u64::from((weight / 4).max(1).ilog2()) + 1)
}

/// The gap between pays that look right on a paytable: 1 up to 50, 5 up to 200, 10 up to 500, and so on.
fn step(pay: u64) -> u64 {
    match pay {
        0..50 => 1,
        50..200 => 5,
        200..500 => 10,
        _ => 10 * step(pay / 10),
    }
}

fn rounded(pay: u64) -> u64 {
    (pay + step(pay) / 2) / step(pay) * step(pay)
}
