//! The search at one level of accuracy.
//!
//! It measures single edits, and keeps their effects in a pool. Effects nearly add up, so a few measurements
//! predict thousands of combinations, and only the most promising of those is measured in turn.

use std::collections::BTreeSet;

use oddsmith_core::Dice;
use oddsmith_slots::Rules;

use crate::constraints::Limits;
use crate::edit::Edit;
use crate::gauge::Gauge;
use crate::targets::{Aim, Figure, Figures};

const POOL_SIZE: usize = 72;
const MAX_COMBINED: usize = 6;
const BEAM_WIDTH: usize = 80;
/// Draws in which to find one new, allowed edit.
const DRAWS: usize = 300;

/// A game and its figures.
#[derive(Clone)]
pub(crate) struct Point {
    pub rules: Rules,
    pub figures: Figures,
}

struct Known {
    edit: Edit,
    effect: Figures,
    /// Whether the effect was measured from the present point.
    is_fresh: bool,
}

#[derive(Clone, Copy)]
struct Combination {
    members: [u8; MAX_COMBINED],
    size: usize,
    figures: Figures,
    /// The sum of its members' effects on the RTP, whatever their sign.
    travel: f64,
    /// About how far off the predicted RTP is, because effects multiply rather than add.
    doubt: f64,
    score: f64,
}

impl Combination {
    fn members(&self) -> impl Iterator<Item = usize> + '_ {
        self.members[..self.size].iter().map(|&member| member.into())
    }
}

pub(crate) struct Descent<'a> {
    gauge: &'a Gauge<'a>,
    limits: &'a Limits<'a>,
    dice: &'a mut Dice,
    level: usize,
    here: Point,
    pool: Vec<Known>,
    /// The combinations that were tried from the present point.
    tried: BTreeSet<Vec<Edit>>,
}

impl<'a> Descent<'a> {
    pub fn new(
        gauge: &'a Gauge<'a>,
        limits: &'a Limits<'a>,
        dice: &'a mut Dice,
        level: usize,
        start: Point,
    ) -> Self {
        Self { gauge, limits, dice, level, here: start, pool: Vec::new(), tried: BTreeSet::new() }
    }

    /// The nearest point to `aim` that it finds.
    pub fn run(mut self, aim: &Aim) -> Point {
        let (rough, loose) = (aim.rough(), aim.reshaped(aim.rough().reach[Figure::Rtp] * 3.0, 1.0));
        let is_cheap = self.level == 0;
        if !aim.reshaped(rough.reach[Figure::Rtp], 1.0).is_met(&self.here.figures) {
            self.approach(&rough, aim, if is_cheap { 40 } else { 6 });
        }
        if loose.is_met(&self.here.figures) {
            self.settle(aim, if is_cheap { 400 } else { 30 });
        }
        self.here
    }

    /// Takes every step that gets nearer, until `patience` rounds in a row bring next to nothing.
    fn approach(&mut self, rough: &Aim, aim: &Aim, patience: usize) {
        let (mut mark, mut idle) = (rough.loss(&self.here.figures), 0);
        while !rough.is_met(&self.here.figures) && !aim.is_met(&self.here.figures) && idle < patience {
            if let Some((edits, point)) = self.try_next(rough)
                && rough.loss(&point.figures) < rough.loss(&self.here.figures)
            {
                self.move_to(&edits, point);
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
            let Some((edits, point)) = self.try_next(aim) else { continue };
            if aim.excess(&point.figures) < aim.excess(&best.figures) {
                best = point.clone();
            }
            let was_far = aim.miss(Figure::Rtp, &self.here.figures) > 60.0;
            if was_far && aim.loss(&point.figures) < aim.loss(&self.here.figures) / 4.0 || idle > 15 {
                self.move_to(&edits, point);
                idle = 0;
            }
        }
        self.here = best;
    }

    fn move_to(&mut self, edits: &[Edit], point: Point) {
        self.pool.retain(|known| !edits.iter().any(|edit| edit.overlaps(&known.edit)));
        self.pool.iter_mut().for_each(|known| known.is_fresh = false);
        self.tried.clear();
        self.here = point;
    }

    fn new_edits(&mut self, count: usize) -> Vec<Edit> {
        let rules = &self.here.rules;
        let mut edits: Vec<Edit> = Vec::new();
        for _ in 0..count * DRAWS {
            let edit = self.limits.draw(rules, false, self.dice);
            let is_new = !edit.0.is_empty()
                && !edits.contains(&edit)
                && self.pool.iter().all(|known| known.edit != edit);
            if is_new && self.limits.refusal(rules, &[&edit], &edit.applied_to(rules)).is_none() {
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
        let edits = self.new_edits(12);
        let Some(base) = self.gauge.measure(below, &self.here.rules) else { return Vec::new() };
        let measured = self.gauge.measure_edits(below, &self.here.rules, &edits);
        let loss = |figures: Figures| aim.loss(&(self.here.figures + figures - base));
        let mut ranked: Vec<(f64, Edit)> = measured
            .into_iter()
            .zip(edits)
            .filter_map(|(figures, edit)| Some((loss(figures.filter(|&figures| figures != base)?), edit)))
            .collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().take(3).map(|(_, edit)| edit).collect()
    }

    fn learn(&mut self, edits: Vec<Edit>) {
        self.pool.retain(|known| !edits.contains(&known.edit));
        let measured = self.gauge.measure_edits(self.level, &self.here.rules, &edits);
        for (edit, figures) in edits.into_iter().zip(measured) {
            let effect = figures
                .map(|figures| figures - self.here.figures)
                .filter(|&effect| effect != Figures::default());
            self.pool.extend(effect.map(|effect| Known { edit, effect, is_fresh: true }));
        }
        self.pool.drain(..self.pool.len().saturating_sub(POOL_SIZE));
    }

    /// Combinations of known edits, the most promising first.
    fn combinations(&self, aim: &Aim) -> Vec<Combination> {
        let figures = self.here.figures;
        let rtp = figures[Figure::Rtp].max(aim.centre[Figure::Rtp]);
        let mut beam = vec![Combination {
            members: [0; MAX_COMBINED],
            size: 0,
            figures,
            travel: 0.0,
            doubt: 0.0,
            score: 0.0,
        }];
        let mut found = Vec::new();
        for size in 1..=MAX_COMBINED {
            let mut wider = Vec::new();
            for smaller in &beam {
                for (member, known) in
                    self.pool.iter().enumerate().skip(smaller.members().last().map_or(0, |last| last + 1))
                {
                    if smaller.members().any(|other| self.pool[other].edit.overlaps(&known.edit)) {
                        continue;
                    }
                    let (mut next, step) = (*smaller, known.effect[Figure::Rtp].abs());
                    (next.members[size - 1], next.size) = (member as u8, size);
                    next.figures = next.figures + known.effect;
                    next.doubt += step * (next.travel / rtp + if known.is_fresh { 0.0 } else { 0.01 });
                    next.travel += step;
                    // Of those that are near enough, the one with the fewest edits wins.
                    let near = aim.excess(&next.figures)
                        + aim.miss(Figure::Rtp, &next.figures).powi(2) / 4.0
                        + aim.loss(&next.figures) / 10.0;
                    next.score = (near + (next.doubt / aim.reach[Figure::Rtp]).powi(2) + 0.3)
                        * (1.0 + 0.1 * size as f64);
                    wider.push(next);
                }
            }
            if wider.len() > BEAM_WIDTH {
                wider.select_nth_unstable_by(BEAM_WIDTH, |a, b| {
                    a.score.total_cmp(&b.score).then(a.members.cmp(&b.members))
                });
                wider.truncate(BEAM_WIDTH);
            }
            found.extend_from_slice(&wider);
            beam = wider;
        }
        found.sort_by(|a, b| a.score.total_cmp(&b.score).then(a.members.cmp(&b.members)));
        found
    }

    /// Measures some more edits, then the best combination that is allowed and untried.
    fn try_next(&mut self, aim: &Aim) -> Option<(Vec<Edit>, Point)> {
        self.gauge.announce(&self.here.figures);
        let edits = self.promising_edits(aim);
        self.learn(edits);
        let (combination, edits, rules) = self.combinations(aim).into_iter().find_map(|combination| {
            let members: Vec<&Edit> = combination.members().map(|member| &self.pool[member].edit).collect();
            let mut rules = self.here.rules.clone();
            members.iter().for_each(|edit| edit.apply(&mut rules));
            let edits: Vec<Edit> = members.iter().copied().cloned().collect();
            let is_open = !self.tried.contains(&edits)
                && self.limits.refusal(&self.here.rules, &members, &rules).is_none();
            is_open.then_some((combination, edits, rules))
        })?;
        let stale: Vec<Edit> = combination
            .members()
            .map(|member| &self.pool[member])
            .filter(|known| !known.is_fresh)
            .map(|known| known.edit.clone())
            .collect();
        if self.level > 0
            && stale.is_empty()
            && aim.loss(&combination.figures) > aim.loss(&self.here.figures) * 0.9
        {
            return None;
        }
        self.tried.insert(edits.clone());
        let figures = match combination.size {
            1 if stale.is_empty() => combination.figures,
            _ => self.gauge.measure(self.level, &rules)?,
        };
        if aim.loss(&figures) >= aim.loss(&self.here.figures) {
            self.learn(stale);
        }
        Some((edits, Point { rules, figures }))
    }
}
