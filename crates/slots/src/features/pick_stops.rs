//! When to collect in a pick, worked backwards from its ends. This is advice for default play and for bots, and
//! decides no outcome: what was played is on record.

use std::collections::{BTreeMap, BTreeSet};

use super::Pick;

const MAX_POSITIONS: usize = 50_000;

/// The positions, as counts of open tiles, in which the best and the worst play collect.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Stops([BTreeSet<Vec<u8>>; 2]);

struct Solver<'a> {
    pick: &'a Pick,
    stops: Stops,
    /// The mean win of the best and the worst play.
    worth: BTreeMap<Vec<u8>, [f64; 2]>,
}

impl Solver<'_> {
    fn solve(&mut self, opened: &mut Vec<u8>) -> Option<[f64; 2]> {
        let in_hand: f64 = self.pick.winnings(opened).map(|prize| prize.credits as f64).sum();
        if self.pick.is_over(opened) {
            return Some([in_hand; 2]);
        }
        if let Some(&known) = self.worth.get(opened) {
            return Some(known);
        }
        let open: usize = opened.iter().copied().map(usize::from).sum();
        let mut worth = [0.0; 2];
        for (index, tile) in self.pick.tiles.iter().enumerate() {
            let left = tile.count - opened[index];
            if left > 0 {
                opened[index] += 1;
                let after = self.solve(opened)?;
                opened[index] -= 1;
                let chance = f64::from(left) / (self.pick.size() - open) as f64;
                worth = [worth[0] + chance * after[0], worth[1] + chance * after[1]];
            }
        }
        for (play, collects) in [in_hand >= worth[0], in_hand <= worth[1]].into_iter().enumerate() {
            if collects && open > 0 {
                self.stops.0[play].insert(opened.clone());
                worth[play] = in_hand;
            }
        }
        self.worth.insert(opened.clone(), worth);
        (self.worth.len() <= MAX_POSITIONS).then_some(worth)
    }
}

impl Stops {
    /// `None` if the board has too many positions.
    pub fn of(pick: &Pick) -> Option<Self> {
        let mut solver = Solver { pick, stops: Self::default(), worth: BTreeMap::new() };
        solver.solve(&mut vec![0; pick.tiles.len()])?;
        Some(solver.stops)
    }

    pub fn collects(&self, opened: &[u8], plays_worst: bool) -> bool {
        self.0[usize::from(plays_worst)].contains(opened)
    }
}
