//! Edits whose effects have been measured, and the combinations of them that should meet an aim.
//!
//! Effects nearly add up, so a few dozen measurements predict millions of combinations.

use oddsmith_slots::features::Cascades;
use oddsmith_slots::{Mechanic, Rules};

use crate::edit::{Edit, Place};
use crate::targets::{Aim, Figure, Figures};

const POOL_SIZE: usize = 80;
const MAX_COMBINED: usize = 6;
const BEAM_WIDTH: usize = 40;
/// How many near complements each pair of edits is tried with.
const COMPLEMENTS: usize = 6;

pub(crate) struct Known {
    pub edit: Edit,
    effect: Figures,
    /// Whether the effect was measured from the present point.
    pub is_fresh: bool,
}

#[derive(Default)]
pub(crate) struct Pool(Vec<Known>);

#[derive(Clone, Copy, Default)]
pub(crate) struct Combination {
    members: [u8; MAX_COMBINED],
    size: usize,
    places: usize,
    pub effect: Figures,
    /// The expected square of the error in its effect on the RTP.
    doubt: f64,
    score: f64,
}

impl Combination {
    fn members(&self) -> impl Iterator<Item = usize> + '_ {
        self.members[..self.size].iter().map(|&member| member.into())
    }
}

/// Judges combinations from one point.
struct Judge<'a> {
    pool: &'a [Known],
    here: Figures,
    aim: &'a Aim,
    /// For each two edits: the square of what their effects may fail to add up by, or infinity if they clash.
    doubts: Vec<f64>,
}

/// About how much the RTP of two edits together differs from the sum of their effects.
fn interplay(rules: &Rules, rtp: f64, a: &Known, b: &Known) -> f64 {
    let product = (a.effect[Figure::Rtp] * b.effect[Figure::Rtp]).abs();
    let cascades = rules.feature::<Cascades>().is_some();
    // A line sees one cell of a reel, so there the changes to one reel add up exactly.
    let sees_one_cell = !cascades && matches!(rules.mechanic, Mechanic::Lines(_));
    let of_places = |a: Place, b: Place| match (a, b) {
        _ if a == b => f64::INFINITY,
        (Place::Pay(_), Place::Pay(_)) => 0.0,
        (Place::Stop(reel, a), Place::Stop(other, b)) if reel == other => {
            let apart = a.abs_diff(b).min(reel.of(rules).len() - a.abs_diff(b));
            match apart.checked_sub(rules.rows[reel.reel].into()) {
                _ if sees_one_cell => 0.0,
                None => 0.3 * product.sqrt(),
                Some(beyond) if cascades => 0.1 * product.sqrt() / (1 + beyond * beyond) as f64,
                Some(_) => 0.0,
            }
        }
        (Place::Stop(a, _), Place::Stop(b, _))
            if rules.mechanic == Mechanic::Clusters && a.reel.abs_diff(b.reel) == 1 =>
        {
            0.2 * product.sqrt()
        }
        _ => 2.0 * product / rtp + 0.02 * product.sqrt(),
    };
    a.edit
        .0
        .iter()
        .flat_map(|&(a, _)| b.edit.0.iter().map(move |&(b, _)| (a, b)))
        .map(|(a, b)| of_places(a, b))
        .fold(0.0, f64::max)
}

impl Judge<'_> {
    fn with(&self, mut combination: Combination, member: usize) -> Option<Combination> {
        let known = &self.pool[member];
        let staleness = if known.is_fresh { 0.0 } else { 0.03 * known.effect[Figure::Rtp] };
        let of_pairs: f64 =
            combination.members().map(|other| self.doubts[member * self.pool.len() + other]).sum();
        combination.doubt += of_pairs + staleness * staleness;
        combination.members[combination.size] = member as u8;
        combination.size += 1;
        combination.places += known.edit.0.len();
        combination.effect = combination.effect + known.effect;
        combination.doubt.is_finite().then_some(combination)
    }

    /// Of those that are near enough, the one that changes the fewest places is best.
    fn scored(&self, mut combination: Combination) -> Combination {
        let (aim, figures) = (self.aim, self.here + combination.effect);
        let distance =
            aim.excess(&figures) + aim.miss(Figure::Rtp, &figures).powi(2) / 4.0 + aim.loss(&figures) / 10.0;
        let doubt = combination.doubt / aim.reach[Figure::Rtp].powi(2) / 2.0;
        combination.score = (distance + doubt + 0.3) * (1.0 + 0.15 * combination.places as f64);
        combination
    }

    fn extensions(&self, smaller: Combination) -> impl Iterator<Item = Combination> + '_ {
        (smaller.members().last().map_or(0, |last| last + 1)..self.pool.len())
            .filter_map(move |member| self.with(smaller, member))
    }

    /// Adds one edit at a time to the best so far. That is good at covering distance.
    fn by_beam(&self) -> Vec<Combination> {
        let (mut beam, mut found) = (vec![Combination::default()], Vec::new());
        for _ in 0..MAX_COMBINED {
            beam = best(
                beam.into_iter()
                    .flat_map(|smaller| self.extensions(smaller))
                    .map(|next| self.scored(next))
                    .collect(),
            );
            found.extend_from_slice(&beam);
        }
        found
    }

    /// Joins up to two edits with up to two more that make up the rest of the RTP. That is good at landing exactly.
    fn by_halves(&self) -> Vec<Combination> {
        let singles: Vec<Combination> = self.extensions(Combination::default()).collect();
        let mut halves: Vec<Combination> = singles
            .iter()
            .flat_map(|&single| self.extensions(single))
            .chain(singles.iter().copied())
            .collect();
        // Pairs that may not add up would crowd out those that do.
        halves.retain(|half| half.doubt <= (10.0 * self.aim.reach[Figure::Rtp]).powi(2));
        halves.sort_by(|a, b| a.effect[Figure::Rtp].total_cmp(&b.effect[Figure::Rtp]));
        let needed = self.aim.centre[Figure::Rtp] - self.here[Figure::Rtp];
        let joined = halves.iter().flat_map(|&half| {
            let at =
                halves.partition_point(|other| other.effect[Figure::Rtp] < needed - half.effect[Figure::Rtp]);
            let complements = halves[at.saturating_sub(COMPLEMENTS / 2)..].iter().take(COMPLEMENTS);
            complements.filter_map(move |other| {
                other.members().try_fold(half, |so_far, member| self.with(so_far, member))
            })
        });
        best(joined.map(|combination| self.scored(combination)).collect())
    }
}

fn by_score(a: &Combination, b: &Combination) -> std::cmp::Ordering {
    a.score.total_cmp(&b.score).then(a.members.cmp(&b.members))
}

fn best(mut combinations: Vec<Combination>) -> Vec<Combination> {
    if combinations.len() > BEAM_WIDTH {
        combinations.select_nth_unstable_by(BEAM_WIDTH, by_score);
        combinations.truncate(BEAM_WIDTH);
    }
    combinations
}

impl Pool {
    pub fn has(&self, edit: &Edit) -> bool {
        self.0.iter().any(|known| known.edit == *edit)
    }

    pub fn fresh(&self) -> usize {
        self.0.iter().filter(|known| known.is_fresh).count()
    }

    /// Notes an edit's effect from the present point. The oldest makes room.
    pub fn learn(&mut self, edit: Edit, effect: Option<Figures>) {
        self.0.retain(|known| known.edit != edit);
        let is_news = |&effect: &Figures| {
            effect != Figures::default() && self.0.iter().all(|known| known.effect != effect)
        };
        let known = effect.filter(is_news).map(|effect| Known { edit, effect, is_fresh: true });
        self.0.extend(known);
        self.0.drain(..self.0.len().saturating_sub(POOL_SIZE));
    }

    /// Drops the edits that fail `is_allowed`, so that they cannot crowd out the rest.
    pub fn keep(&mut self, is_allowed: impl Fn(&Edit) -> bool) {
        self.0.retain(|known| is_allowed(&known.edit));
    }

    /// The present point has moved by `edit`.
    pub fn age(&mut self, edit: &Edit) {
        self.0.retain(|known| !edit.overlaps(&known.edit));
        self.0.iter_mut().for_each(|known| known.is_fresh = false);
    }

    pub fn members<'a>(&'a self, combination: &'a Combination) -> impl Iterator<Item = &'a Known> {
        combination.members().map(|member| &self.0[member])
    }

    /// The most promising combinations for a game with the figures `here`, best first.
    pub fn combinations(&self, rules: &Rules, here: Figures, aim: &Aim) -> Vec<Combination> {
        let rtp = here[Figure::Rtp].max(aim.centre[Figure::Rtp]);
        let doubts = self
            .0
            .iter()
            .flat_map(|a| self.0.iter().map(move |b| interplay(rules, rtp, a, b).powi(2)))
            .collect();
        let judge = Judge { pool: &self.0, here, aim, doubts };
        let mut found = [judge.by_beam(), judge.by_halves()].concat();
        found.sort_by(by_score);
        found
    }
}
