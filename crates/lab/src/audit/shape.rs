//! The formula behind a list of numbers, and the entries that break it.

use crate::words::{figure, grouped};

const MAX_DEGREE: usize = 4;
/// A formula is fitted to stretches that start among the first so many entries.
const MAX_STARTS: usize = 16;
/// Rounding at each step lets a geometric series drift by about this share.
const DRIFT: f64 = 0.02;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Formula {
    /// Its degree, and the constant difference of that order.
    Polynomial(usize, i128),
    /// Its ratio, and whether rounding shows.
    Geometric(f64, bool),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Shape {
    pub formula: Formula,
    /// What the formula gives for every entry.
    pub fitted: Vec<i128>,
    /// The entries that differ from it.
    pub breaks: Vec<usize>,
}

/// The polynomial through `degree + 1` values from `start` on, by finite differences.
fn polynomial(values: &[i64], degree: usize, start: usize) -> Option<Shape> {
    let mut differences: Vec<i128> =
        values.get(start..=start + degree)?.iter().map(|&value| value.into()).collect();
    for order in 1..=degree {
        (order..=degree).rev().for_each(|at| differences[at] -= differences[at - 1]);
    }
    for _ in 0..start {
        (0..degree)
            .rev()
            .for_each(|at| differences[at] = differences[at].saturating_sub(differences[at + 1]));
    }
    let next = |_| {
        let value = differences[0];
        (0..degree).for_each(|at| differences[at] = differences[at].saturating_add(differences[at + 1]));
        value
    };
    let fitted: Vec<i128> = (0..values.len()).map(next).collect();
    let breaks = (0..values.len()).filter(|&at| fitted[at] != values[at].into()).collect();
    (differences[degree] != 0).then(|| Shape {
        formula: Formula::Polynomial(degree, differences[degree]),
        fitted,
        breaks,
    })
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

fn geometric(values: &[i64], is_rounded: bool) -> Option<Shape> {
    // Rounding blurs small values, so the ratio comes from the larger half, over as long a stride as it has.
    let (half, stride) = (values.len() / 2, if is_rounded { (values.len() / 6).max(1) } else { 1 });
    let larger = if !is_rounded {
        values
    } else if values[0] < values[values.len() - 1] {
        &values[half - 1..]
    } else {
        &values[..=half]
    };
    let ratios = larger.iter().zip(&larger[stride..]).map(|(&a, &b)| b as f64 / a as f64);
    let ratio =
        median(ratios.filter(|ratio| ratio.is_finite() && *ratio > 0.0).collect())?.powf(1.0 / stride as f64);
    let first = median((0..).zip(values).map(|(at, &value)| value as f64 / ratio.powi(at)).collect())?;
    let fitted: Vec<f64> = (0..).zip(values).map(|(at, _)| first * ratio.powi(at)).collect();
    let slack = |fitted: f64| if is_rounded { 1.0 + DRIFT * fitted.abs() } else { 1e-9 * fitted.abs() };
    let breaks =
        (0..values.len()).filter(|&at| (values[at] as f64 - fitted[at]).abs() > slack(fitted[at])).collect();
    // With this much slack, any list that is small or flat would fit.
    let ends = [fitted[0].abs(), fitted[values.len() - 1].abs()];
    let (least, most) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
    let is_telling =
        first != 0.0 && if is_rounded { most >= 50.0 && most >= 3.0 * least } else { ratio != 1.0 };
    let fitted = fitted.iter().map(|value| value.round() as i128).collect();
    is_telling.then_some(Shape { formula: Formula::Geometric(ratio, is_rounded), fitted, breaks })
}

impl Shape {
    /// The simplest formula that the values follow, with few enough breaks that it cannot be chance.
    pub fn of(values: &[i64]) -> Option<Self> {
        if values.len() < 4 {
            return None;
        }
        let polynomials = |degree| (0..MAX_STARTS).filter_map(move |start| polynomial(values, degree, start));
        let shapes =
            polynomials(1).chain(geometric(values, false)).chain((2..=MAX_DEGREE).flat_map(polynomials));
        let shapes = shapes.chain(geometric(values, true)).filter(|shape| {
            let free = match shape.formula {
                Formula::Polynomial(degree, _) => degree + 1,
                Formula::Geometric(_, is_rounded) => 2 + usize::from(is_rounded),
            };
            // Two entries must confirm the formula, and one more for each that breaks it.
            let breaks = shape.breaks.len();
            breaks <= (values.len() / 5).max(1) && values.len() >= free + 2 + 2 * breaks
        });
        shapes.min_by_key(|shape| shape.breaks.len())
    }

    /// `n` and the factor, if the values are that multiple of the triangular numbers from the nth on.
    fn triangular(&self) -> Option<(i128, i128)> {
        let Formula::Polynomial(2, factor) = self.formula else { return None };
        let n = (self.fitted[1] - self.fitted[0]) / factor - 1;
        let is_triangular =
            |at: i128| (n + at).checked_mul(n + at + 1).and_then(|twice| (twice / 2).checked_mul(factor));
        (n >= 0 && [0, 1].map(is_triangular) == [Some(self.fitted[0]), Some(self.fitted[1])])
            .then_some((n, factor))
    }

    /// One word, for programs.
    pub fn name(&self) -> &'static str {
        match self.formula {
            _ if self.triangular().is_some() => "triangular",
            Formula::Polynomial(degree, _) => ["arithmetic", "quadratic", "cubic", "quartic"][degree - 1],
            Formula::Geometric(..) => "geometric",
        }
    }

    /// Completes "the values are …".
    pub fn describe(&self) -> String {
        match (self.formula, self.triangular()) {
            (Formula::Polynomial(1, step), _) => format!("arithmetic, in steps of {}", grouped(step)),
            (_, Some((n, factor))) => format!(
                "{}the triangular numbers n(n+1)/2 for n from {n} to {}: quadratic, not linear",
                if factor == 1 { String::new() } else { format!("{} times ", grouped(factor)) },
                n + self.fitted.len() as i128 - 1
            ),
            (Formula::Polynomial(degree, step), _) => {
                format!("{}: their differences of order {degree} are all {}", self.name(), grouped(step))
            }
            (Formula::Geometric(2.0, false), _) => "geometric, doubling at each step".into(),
            (Formula::Geometric(ratio, is_rounded), _) => {
                format!(
                    "geometric, each {}{} times the last",
                    if is_rounded { "about " } else { "" },
                    figure(ratio)
                )
            }
        }
    }

    /// Completes "the effort …".
    pub fn growth(&self) -> String {
        match self.formula {
            Formula::Geometric(2.0, false) => "doubles at each step".into(),
            Formula::Geometric(ratio, _) => format!("is multiplied by {} at each step", figure(ratio)),
            Formula::Polynomial(1, _) => "is linear".into(),
            Formula::Polynomial(2, _) => "is quadratic".into(),
            Formula::Polynomial(..) => format!("is {}", self.name()),
        }
    }
}
