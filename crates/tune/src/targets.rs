//! The figures that can be aimed at, and how near is near enough.

use std::ops::{Index, IndexMut};

/// A figure of a whole round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// The mean win, as a share of the cost.
    Rtp,
    /// The chance of any win.
    HitRate,
    /// The standard deviation of the win, in multiples of the cost.
    StdDev,
    /// How often a round starts free games, or in a game with none, hold-and-spin.
    FeatureRate,
    /// The share of the RTP that the same feature pays.
    FeatureShare,
}

impl Figure {
    /// Every figure.
    pub const ALL: &'static [Figure] =
        &[Self::Rtp, Self::HitRate, Self::StdDev, Self::FeatureRate, Self::FeatureShare];

    /// Its name in a sentence.
    pub fn label(self) -> &'static str {
        ["RTP", "hit rate", "standard deviation", "feature frequency", "feature share"][self as usize]
    }

    /// Its key in JSON.
    pub fn key(self) -> &'static str {
        ["rtp", "hitRate", "stdDev", "featureRate", "featureShare"][self as usize]
    }

    /// A value of it as people write one.
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Rtp => format!("{:.4} %", value * 100.0),
            Self::HitRate | Self::FeatureShare => format!("{:.2} %", value * 100.0),
            Self::StdDev => format!("{value:.3}"),
            Self::FeatureRate if value > 0.0 => format!("1 in {:.1}", 1.0 / value),
            Self::FeatureRate => "never".into(),
        }
    }

    /// How far from `target` a result may be. A simulated RTP has [`SIMULATED_RTP_TOLERANCE`] instead.
    pub fn tolerance(self, target: f64) -> f64 {
        match self {
            Self::Rtp => 0.000_05,
            Self::HitRate => 0.005_f64.min(target * 0.05),
            Self::StdDev => target * 0.02,
            Self::FeatureRate => target * 0.05,
            Self::FeatureShare => 0.01,
        }
    }
}

/// How far a simulated RTP may be from its target.
pub const SIMULATED_RTP_TOLERANCE: f64 = 0.001;

/// A number for each [`Figure`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Figures([f64; 5]);

impl Index<Figure> for Figures {
    type Output = f64;
    fn index(&self, figure: Figure) -> &f64 {
        &self.0[figure as usize]
    }
}

impl IndexMut<Figure> for Figures {
    fn index_mut(&mut self, figure: Figure) -> &mut f64 {
        &mut self.0[figure as usize]
    }
}

impl std::ops::Add for Figures {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] + other.0[at]))
    }
}

impl std::ops::Sub for Figures {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] - other.0[at]))
    }
}

/// What to aim at.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Targets([Option<f64>; 5]);

impl Targets {
    /// An RTP, as a fraction of 1, and nothing else.
    pub fn rtp(rtp: f64) -> Self {
        Self::default().with(Figure::Rtp, rtp)
    }

    /// Adds or replaces a target.
    pub fn with(mut self, figure: Figure, target: f64) -> Self {
        self.0[figure as usize] = Some(target);
        self
    }

    /// The target for a figure, if it has one.
    pub fn get(&self, figure: Figure) -> Option<f64> {
        self.0[figure as usize]
    }

    /// Each figure that has a target.
    pub fn iter(&self) -> impl Iterator<Item = (Figure, f64)> + '_ {
        Figure::ALL.iter().filter_map(|&figure| Some((figure, self.get(figure)?)))
    }
}

/// Targets as one level of the search sees them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Aim {
    pub centre: Figures,
    /// Infinite for a figure with no target.
    pub reach: Figures,
}

impl Aim {
    pub fn new(targets: &Targets) -> Self {
        let mut aim = Self { centre: Figures::default(), reach: Figures([f64::INFINITY; 5]) };
        for (figure, target) in targets.iter() {
            // A margin, so that a result rounded for print is still within the tolerance.
            (aim.centre[figure], aim.reach[figure]) = (target, figure.tolerance(target) * 0.9);
        }
        aim
    }

    /// How many times its reach a figure is off.
    pub fn miss(&self, figure: Figure, figures: &Figures) -> f64 {
        (figures[figure] - self.centre[figure]).abs() / self.reach[figure]
    }

    pub fn is_met(&self, figures: &Figures) -> bool {
        Figure::ALL.iter().all(|&figure| self.miss(figure, figures) <= 1.0)
    }

    /// 0 when every target is met. Within its reach, a figure is free to drift.
    pub fn excess(&self, figures: &Figures) -> f64 {
        Figure::ALL.iter().map(|&figure| (self.miss(figure, figures) - 1.0).max(0.0).powi(2)).sum()
    }

    /// The squared distance to the centre.
    pub fn loss(&self, figures: &Figures) -> f64 {
        Figure::ALL.iter().map(|&figure| self.miss(figure, figures).powi(2)).sum()
    }

    /// With at least this reach for the RTP, and the other reaches multiplied by `others`.
    pub fn reshaped(mut self, rtp_reach: f64, others: f64) -> Self {
        let rtp_reach = rtp_reach.max(self.reach[Figure::Rtp]);
        self.reach = Figures(self.reach.0.map(|reach| reach * others));
        self.reach[Figure::Rtp] = rtp_reach;
        self
    }

    /// The aim of a first, rough search. A tight RTP would block every step towards the other targets.
    pub fn rough(self) -> Self {
        self.reshaped(self.centre[Figure::Rtp].abs() * 0.004, 0.6)
    }
}
