//! What a game declares about itself so that the lab can study it.

use serde::Serialize;

use crate::{Setup, Tick};

/// The terms on which the lab plays a game. Start from the default, and set what applies.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Study {
    /// The names of the values that [`Game::observe`](crate::Game::observe) reports, in order.
    pub observations: Vec<String>,
    /// The kinds of action, as a player would name them.
    pub verbs: Vec<String>,
    /// What a player may take or leave, such as cards and upgrades.
    pub options: Vec<String>,
    /// Moments whose time is worth knowing.
    pub milestones: Vec<Milestone>,
    /// Draws that are meant to be independent of each other.
    pub draws: Vec<Draw>,
    /// The modes to study. The first is the default; none means the ordinary mode.
    pub modes: Vec<String>,
    /// The profiles to study, in the same way.
    pub profiles: Vec<String>,
    /// Where a run is cut: a tick, or in a turn-based game a number of actions.
    pub horizon: Option<Tick>,
    /// The ticks between the actions of the lab's own players. 0 is a quarter of a second.
    pub beat: Tick,
    /// Whether each run starts from the carry of the one before, as rounds with a wager always do.
    pub chained: bool,
    /// Roughly what one action or tick costs, in CPU-nanoseconds. Budgets count these, so they need no clock.
    pub step_nanos: u64,
    /// Roughly what one choice of the game's best bot costs on average, in CPU-nanoseconds.
    pub think_nanos: u64,
}

impl Default for Study {
    fn default() -> Self {
        Self {
            observations: Vec::new(),
            verbs: Vec::new(),
            options: Vec::new(),
            milestones: Vec::new(),
            draws: Vec::new(),
            modes: Vec::new(),
            profiles: Vec::new(),
            horizon: None,
            beat: 0,
            chained: false,
            step_nanos: 500,
            think_nanos: 500,
        }
    }
}

impl Study {
    /// Every pair of a profile and a mode to study. There is always one.
    pub fn setups(&self) -> Vec<Setup> {
        let each = |names: &[String]| match names {
            [] => vec![None],
            _ => names.iter().cloned().map(Some).collect(),
        };
        let with_modes = |profile: Option<String>| {
            each(&self.modes).into_iter().map(move |mode| Setup::new(profile.clone(), mode))
        };
        each(&self.profiles).into_iter().flat_map(with_modes).collect()
    }
}

/// The moment at which a metric first reaches a value.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Milestone {
    /// Its name in reports and intentions.
    pub name: String,
    /// One of [`GameInfo::metrics`](crate::GameInfo::metrics).
    pub metric: String,
    /// The value to reach.
    pub at_least: i64,
}

impl Milestone {
    /// Reached once `metric` is `at_least` or more.
    pub fn new(name: impl Into<String>, metric: impl Into<String>, at_least: i64) -> Self {
        Self { name: name.into(), metric: metric.into(), at_least }
    }
}

/// A random draw that a game makes again and again.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw {
    /// What is drawn.
    pub name: String,
    /// The weights of its outcomes, or none if they change during a run.
    pub weights: Vec<u32>,
}

impl Draw {
    /// A draw whose outcomes `0..weights.len()` have these weights.
    pub fn new(name: impl Into<String>, weights: Vec<u32>) -> Self {
        Self { name: name.into(), weights }
    }
}

/// What kind of action something is. The default says nothing of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// An index into [`Study::verbs`].
    pub verb: Option<usize>,
    /// An index into [`Study::options`].
    pub option: Option<usize>,
    /// Whether the action is no move in the game, such as a restart. The lab's own players leave it alone.
    pub is_aside: bool,
}

impl Label {
    /// An action of this kind.
    pub fn verb(verb: usize) -> Self {
        Self { verb: Some(verb), ..Self::default() }
    }

    /// An action that is no move in the game.
    pub fn aside() -> Self {
        Self { is_aside: true, ..Self::default() }
    }

    /// The same action, as one that takes or uses `option`.
    pub fn with_option(self, option: usize) -> Self {
        Self { option: Some(option), ..self }
    }
}

/// What an event tells the lab.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// A draw was made.
    Drew {
        /// An index into [`Study::draws`].
        draw: usize,
        /// Counted from 0.
        outcome: usize,
    },
    /// An entry of a table was paid.
    Paid {
        /// An index into [`Game::tables`](crate::Game::tables).
        table: usize,
        /// Counted from 0.
        entry: usize,
    },
}

/// A list of a game's constants that belong together, such as a score ladder.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Table {
    /// Where the values stand in the game file.
    pub name: String,
    /// The values, in their natural order.
    pub values: Vec<i64>,
    /// What each entry costs, if that is known.
    pub effort: Vec<i64>,
    /// How often each entry is paid on the cleanest way to the last one, if that is known.
    pub times_paid: Vec<i64>,
}

impl Table {
    /// These values, with nothing else known of them.
    pub fn new(name: impl Into<String>, values: Vec<i64>) -> Self {
        Self { name: name.into(), values, effort: Vec::new(), times_paid: Vec::new() }
    }

    /// The same table with what each entry costs.
    pub fn with_effort(self, effort: Vec<i64>) -> Self {
        Self { effort, ..self }
    }

    /// The same table with how often each entry is paid on the cleanest way to the last one.
    pub fn with_times_paid(self, times_paid: Vec<i64>) -> Self {
        Self { times_paid, ..self }
    }
}

/// What a game pays as some quantity grows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Curve {
    /// What is paid, and for what.
    pub name: String,
    /// `(quantity, pay)`, by ascending quantity.
    pub points: Vec<(i64, i64)>,
}

impl Curve {
    /// The curve through these points.
    pub fn new(name: impl Into<String>, points: Vec<(i64, i64)>) -> Self {
        Self { name: name.into(), points }
    }
}
