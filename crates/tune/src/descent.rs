//! The search at one level of accuracy: measure some edits, try the best combination of them, and repeat.

use std::collections::BTreeSet;

use oddsmith_core::Dice;
use oddsmith_slots::Rules;

use crate::constraints::Limits;
use crate::edit::Edit;
use crate::gauge::Gauge;
use crate::pool::Pool;
use crate::targets::{Aim, Figure, Figures};

/// Where measuring is dear, so many known edits give combinations that are worth a try.
const ENOUGH_KNOWN: usize = 9;
/// Draws in which to find one new, allowed edit.
const DRAWS: usize = 300;
/// An RTP that is off by more than this many times its reach is approached rather than aimed at.
const FAR: f64 = 100.0;

/// A game and its figures.
#[derive(Clone)]
pub(crate) struct Point {
    pub rules: Rules,
    pub figures: Figures,
}

pub(crate) struct Descent<'a> {
    gauge: &'a Gauge<'a>,
    limits: &'a Limits<'a>,
    dice: &'a mut Dice,
    level: usize,
    here: Point,
    pool: Pool,
    /// The combinations that were tried from the present point.
    tried: BTreeSet<Edit>,
}

impl<'a> Descent<'a> {
    pub fn new(
        gauge: &'a Gauge<'a>,
        limits: &'a Limits<'a>,
        dice: &'a mut Dice,
        level: usize,
        start: Point,
    ) -> Self {
        Self { gauge, limits, dice, level, here: start, pool: Pool::default(), tried: BTreeSet::new() }
    }

    /// The nearest point to `aim` that it finds.
    pub fn run(mut self, aim: &Aim) -> Point {
        let is_cheap = self.level == 0;
        // From this near, one combination can land, and changes fewer stops than several steps would.
        let near = aim.reshaped(aim.centre[Figure::Rtp] * 0.025, 1.0);
        if !near.is_met(&self.here.figures) {
            self.approach(&aim.rough(), &near.reshaped(0.0, 0.7), if is_cheap { 40 } else { 6 });
        }
        if near.reshaped(0.0, 1.5).is_met(&self.here.figures) {
            self.settle(aim, if is_cheap { 400 } else { 70 });
        }
        self.here
    }

    /// Takes every step that gets nearer, until `patience` rounds in a row bring next to nothing.
    fn approach(&mut self, rough: &Aim, goal: &Aim, patience: usize) {
        let (mut mark, mut idle) = (rough.loss(&self.here.figures), 0);
        while !goal.is_met(&self.here.figures) && idle < patience {
            if let Some((edit, point)) = self.try_next(rough)
                && rough.loss(&point.figures) < rough.loss(&self.here.figures)
            {
                self.move_to(&edit, point);
            }
            let loss = rough.loss(&self.here.figures);
            (mark, idle) = if loss < mark * 0.93 { (loss, 0) } else { (mark, idle + 1) };
        }
    }

    /// Stays at one point while it can, because predictions are only sharp while the pool is fresh.
    fn settle(&mut self, aim: &Aim, rounds: usize) {
        let mut best = self.here.clone();
        let mut idle = 0;
        for _ in 0..rounds {
            if aim.is_met(&best.figures) {
                break;
            }
            idle += 1;
            // When no allowed combination is left, any step at all opens new ones.
            let Some((edit, point)) =
                self.try_next(aim).or_else(|| if idle > 25 { self.any_step() } else { None })
            else {
                continue;
            };
            if aim.excess(&point.figures) < aim.excess(&best.figures) {
                best = point.clone();
            }
            let is_far = aim.miss(Figure::Rtp, &self.here.figures) > FAR;
            let is_much_nearer = aim.loss(&point.figures) < aim.loss(&self.here.figures) / 4.0;
            if is_far && is_much_nearer && (idle > 8 || self.level > 0) || idle > 25 {
                self.move_to(&edit, point);
                idle = 0;
            }
        }
        self.here = best;
    }

    fn any_step(&mut self) -> Option<(Edit, Point)> {
        let edit = self.new_edits(1).pop()?;
        let rules = edit.applied_to(&self.here.rules);
        Some((edit, Point { figures: self.gauge.measure(self.level, &rules)?, rules }))
    }

    fn move_to(&mut self, edit: &Edit, point: Point) {
        self.pool.age(edit);
        self.pool
            .keep(|edit| self.limits.refusal(&point.rules, edit, &edit.applied_to(&point.rules)).is_none());
        self.tried.clear();
        self.here = point;
    }

    fn new_edits(&mut self, count: usize) -> Vec<Edit> {
        let rules = &self.here.rules;
        let mut edits: Vec<Edit> = Vec::new();
        for _ in 0..count * DRAWS {
            let edit = self.limits.draw(rules, false, self.dice);
            let is_new = !edit.0.is_empty() && !edits.contains(&edit) && !self.pool.has(&edit);
            if is_new && self.limits.refusal(rules, &edit, &edit.applied_to(rules)).is_none() {
                edits.push(edit);
            }
            if edits.len() == count {
                break;
            }
        }
        edits
    }

    /// Where measuring is dear, the level below picks the edits that are worth it.
    fn promising_edits(&mut self, aim: &Aim) -> Vec<Edit> {
        let Some(below) = self.level.checked_sub(1) else { return self.new_edits(10) };
        let wanted = if self.pool.fresh() < ENOUGH_KNOWN { 3 } else { 1 };
        let edits = self.new_edits(4 * wanted);
        let Some(base) = self.gauge.measure(below, &self.here.rules) else { return Vec::new() };
        let measured = self.gauge.measure_edits(below, &self.here.rules, &edits);
        let loss = |figures: Figures| aim.loss(&(self.here.figures + figures - base));
        let mut ranked: Vec<(f64, Edit)> = measured
            .into_iter()
            .zip(edits)
            .filter_map(|(figures, edit)| Some((loss(figures.filter(|&figures| figures != base)?), edit)))
            .collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().take(wanted).map(|(_, edit)| edit).collect()
    }

    fn learn(&mut self, edits: Vec<Edit>) {
        let measured = self.gauge.measure_edits(self.level, &self.here.rules, &edits);
        for (edit, figures) in edits.into_iter().zip(measured) {
            self.pool.learn(edit, figures.map(|figures| figures - self.here.figures));
        }
    }

    /// Measures some more edits, then the best combination that is allowed and untried.
    fn try_next(&mut self, aim: &Aim) -> Option<(Edit, Point)> {
        self.gauge.announce(&self.here.figures);
        let edits = self.promising_edits(aim);
        self.learn(edits);
        let Point { rules: before, figures: here } = &self.here;
        let (combination, edit, rules) =
            self.pool.combinations(before, *here, aim).into_iter().find_map(|combination| {
                let edit = Edit::joined(self.pool.members(&combination).map(|known| &known.edit));
                let rules = edit.applied_to(before);
                (!self.tried.contains(&edit) && self.limits.refusal(before, &edit, &rules).is_none())
                    .then_some((combination, edit, rules))
            })?;
        let stale: Vec<Edit> = self
            .pool
            .members(&combination)
            .filter(|known| !known.is_fresh)
            .map(|known| known.edit.clone())
            .collect();
        let was = aim.loss(here);
        let predicted = aim.loss(&(*here + combination.effect));
        let is_early = self.pool.fresh() < ENOUGH_KNOWN
            && aim.reach[Figure::Rtp] < aim.rough().reach[Figure::Rtp]
            && aim.miss(Figure::Rtp, here) <= FAR
            && predicted > 2.0;
        if self.level > 0 && (is_early || stale.is_empty() && predicted > was * 0.9) {
            return None;
        }
        self.tried.insert(edit.clone());
        let figures = self.gauge.measure(self.level, &rules)?;
        // A near miss is a good start for the next combination.
        self.pool.learn(edit.clone(), Some(figures - *here));
        if aim.loss(&figures) >= was {
            self.learn(stale);
        }
        Some((edit, Point { rules, figures }))
    }
}
