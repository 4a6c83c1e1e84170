//! The whole search: quick, rough measurements do the work, and slow, true ones correct them.

use std::collections::BTreeMap;

use oddsmith_core::Dice;
use oddsmith_slots::Rules;

use crate::constraints::{Limit, Limits, Strictness};
use crate::descent::{Descent, Point};
use crate::edit::{Edit, Reel};
use crate::gauge::{Gauge, Measurement};
use crate::sample::FEATURES;
use crate::targets::{Aim, Figure, Targets};
use crate::{Request, TuneError, Tuned};

const MAX_CORRECTIONS: usize = 8;

struct Search<'a> {
    gauge: &'a Gauge<'a>,
    limits: Limits<'a>,
    dice: Dice,
}

/// The figures that [`tune`] would start from.
pub fn measure(
    rules: &Rules,
    request: &Request,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<Measurement, TuneError> {
    Gauge::new(rules, request, progress)?.report(rules)
}

/// Tunes `rules`. `progress` hears a short line now and then, from any thread.
pub fn tune(rules: &Rules, request: &Request, progress: &(dyn Fn(&str) + Sync)) -> Result<Tuned, TuneError> {
    let targets = &request.targets;
    let aims_at_feature = targets.get(Figure::FeatureRate).or(targets.get(Figure::FeatureShare)).is_some();
    if aims_at_feature && !rules.features.iter().any(|feature| FEATURES.contains(&feature.id())) {
        return Err(TuneError::Unsuitable("the game has no free games, bonus or meter to aim at".into()));
    }
    if request.constraints.change_weights && !Reel::all(rules).any(|reel| reel.strip(rules).is_weighted()) {
        return Err(TuneError::Unsuitable(
            "no strip has \"weights\" or a \"virtual\" reel, so leave out --weights".into(),
        ));
    }
    if targets.get(Figure::Rtp).is_none()
        || targets.iter().any(|(_, target)| !(target.is_finite() && target > 0.0))
    {
        return Err(TuneError::Unsuitable(
            "there must be an RTP to aim at, and every target must be above 0".into(),
        ));
    }
    let gauge = Gauge::new(rules, request, progress)?;
    let before = gauge.report(rules)?;
    let limits = |strictness| Limits::new(&request.constraints, rules, strictness);
    let mut search =
        Search { gauge: &gauge, limits: limits(Strictness::StacksKept), dice: Dice::new(&request.seed) };
    let arranged = search.limits.arranged(&mut search.dice)?;
    let lost = || {
        TuneError::Unsuitable(
            "with the counts, stacks and spacing asked for, the feature cannot start or does not end".into(),
        )
    };
    let figures = gauge.measure(gauge.top(), &arranged).ok_or_else(lost)?;
    let mut point = Point { rules: arranged, figures };

    let (aim, top) = (gauge.aim(), gauge.top());
    let first = if aims_at_feature { Strictness::BagsAlike } else { Strictness::TriggersHeld };
    for strictness in [first, Strictness::StacksKept, Strictness::StacksShortened, Strictness::StacksFree] {
        if !aim.is_met(&point.figures) {
            search.limits = limits(strictness);
            point = search.solve(top, point, &aim);
        }
    }
    let is_near = aim.reshaped(2.0 * aim.reach[Figure::Rtp], 2.0).is_met(&point.figures);
    let after = if is_near { gauge.confirm(&point.rules) } else { gauge.report(&point.rules) }?;
    let missed: Vec<Figure> = targets
        .iter()
        .filter(|&(figure, target)| !after.meets(figure, target))
        .map(|(figure, _)| figure)
        .collect();
    if missed.is_empty() {
        let loosened =
            "Some stacks are shorter or longer than any before, as the targets needed; --stack holds them.";
        let loosened = (!limits(Strictness::StacksKept).allows(&point.rules)).then_some(loosened);
        return Ok(Tuned { rules: point.rules, before, after, loosened });
    }
    let (obstacle, remedy) = if missed == [Figure::Rtp] && gauge.is_short_of_rounds(&after) {
        ("the limit on simulated rounds".into(), "raise --max-rounds".into())
    } else {
        search.obstacle(&point, &aim, targets, &missed)
    };
    Err(TuneError::OutOfReach {
        targets: Box::new(*targets),
        nearest: Box::new(after),
        missed,
        obstacle,
        remedy,
    })
}

impl Search<'_> {
    /// The point nearest to `aim` as `level` measures it. `start` was measured there.
    fn solve(&mut self, level: usize, start: Point, aim: &Aim) -> Point {
        let mut best = start;
        let mut strikes = 0;
        for _ in 0..MAX_CORRECTIONS {
            let Some(below) = level.checked_sub(1).filter(|_| !aim.is_met(&best.figures)) else { break };
            // The level below is off by about as much for similar games, so it aims off by that much.
            let Some(figures) = self.gauge.measure(below, &best.rules) else { break };
            let mut lower = aim.reshaped(self.gauge.rtp_noise(below), 0.7);
            if !self.gauge.repeats(level) {
                // Fresh rounds add an error of their own.
                lower.reach[Figure::Rtp] /= 2.0;
            }
            lower.centre = aim.centre - (best.figures - figures);
            if lower.is_met(&figures) {
                break;
            }
            let found = self.solve(below, Point { rules: best.rules.clone(), figures }, &lower);
            let is_out_of_reach = !lower.rough().reshaped(0.0, 3.0).is_met(&found.figures);
            let was = aim.excess(&best.figures);
            if let Some(figures) = self.gauge.measure(level, &found.rules) {
                let judge = if aim.rough().is_met(&best.figures) { *aim } else { aim.rough() };
                if aim.is_met(&figures) || judge.excess(&figures) < judge.excess(&best.figures) {
                    best = Point { rules: found.rules, figures };
                }
            }
            if is_out_of_reach {
                return best;
            }
            strikes += usize::from(aim.excess(&best.figures) > was / 4.0);
            if strikes == 2 && self.gauge.repeats(level) {
                break;
            }
        }
        if aim.is_met(&best.figures) || !self.gauge.repeats(level) {
            return best;
        }
        Descent::new(self.gauge, &self.limits, &mut self.dice, level, best).run(aim)
    }

    /// Tries edits that each constraint forbids, and names the one whose edits would have helped most.
    fn obstacle(
        &mut self,
        nearest: &Point,
        aim: &Aim,
        targets: &Targets,
        missed: &[Figure],
    ) -> (String, String) {
        let rules = &nearest.rules;
        let mut blocked: BTreeMap<Limit, Vec<Edit>> = BTreeMap::new();
        for _ in 0..3000 {
            let edit = self.limits.draw(rules, true, &mut self.dice);
            if let Some(limit) = self.limits.refusal(rules, &edit, &edit.applied_to(rules)) {
                let edits = blocked.entry(limit).or_default();
                edits.extend((edits.len() < 12).then_some(edit));
            }
        }
        let base = self.gauge.measure(0, rules).unwrap_or(nearest.figures);
        let judge = if aim.rough().is_met(&nearest.figures) { *aim } else { aim.rough() };
        let gain = |(limit, edits): (Limit, Vec<Edit>)| {
            let losses = self.gauge.measure_edits(0, rules, &edits).into_iter().flatten();
            let best = losses
                .map(|figures| judge.loss(&(nearest.figures + figures - base)))
                .fold(f64::INFINITY, f64::min);
            (limit, judge.loss(&nearest.figures) - best)
        };
        // What the designer asked for is named before what was only assumed.
        let helpful = blocked.into_iter().map(gain).filter(|&(_, gain)| gain > 0.0);
        match helpful.max_by(|a, b| {
            self.limits.was_given(a.0).cmp(&self.limits.was_given(b.0)).then(a.1.total_cmp(&b.1))
        }) {
            Some((limit, _)) => self.limits.describe(limit),
            None if missed == [Figure::FeatureRate] => (
                "the lengths of the strips, on which one more scatter or coin is a large step".into(),
                "change their lengths".into(),
            ),
            None if targets.iter().count() > 1 => {
                ("that the targets pull against each other".into(), "loosen or drop one of them".into())
            }
            None => (
                "the lengths of the strips".into(),
                "lengthen them for finer steps, or let the pays change with --pays".into(),
            ),
        }
    }
}

pub(crate) fn shortfall(
    targets: &Targets,
    nearest: &Measurement,
    missed: &[Figure],
    obstacle: &str,
) -> String {
    let wanted = targets.iter().filter(|(figure, _)| missed.contains(figure));
    let wanted: Vec<String> =
        wanted.map(|(figure, target)| format!("{} {}", figure.label(), figure.show(target))).collect();
    let got: Vec<String> =
        targets.iter().map(|(figure, _)| format!("{} {}", figure.label(), nearest.show(figure))).collect();
    format!(
        "cannot reach {}\n  nearest: {}\n  the constraint in the way: {obstacle}",
        wanted.join(" and "),
        got.join(", ")
    )
}
