//! A file's numbers, in the solver's units.

use super::ONE;
use crate::file::{File, TICKS_PER_SECOND};

const MAX_TIERS: usize = 11;

#[derive(Debug, Clone)]
pub(crate) struct Laws {
    pub width: i64,
    pub line: i64,
    pub gravity: i64,
    pub max_speed: i64,
    pub rest_speed: i64,
    pub top_tier: u8,
    pub(super) friction: i64,
    pub(super) bounce: i64,
    /// Slower collisions are silent and do not rebound.
    pub(super) impact_speed: i64,
    pub(super) spin_kept: i64,
    pub(super) rolling_resistance: i64,
    pub(super) sleep_speed: i64,
    pub(super) sleep_ticks: u32,
    pub(super) reach: i64,
    pub(super) grow_speed: i64,
    pub(super) nudge_speed: i64,
    /// The fastest that an overlap is undone.
    pub(super) push_speed: i64,
    radii: [i64; MAX_TIERS],
    turns: [i64; MAX_TIERS],
    shares: [[i64; MAX_TIERS]; MAX_TIERS],
}

impl Laws {
    pub fn new(file: &File) -> Self {
        let units = |value: u32| i64::from(value) * ONE;
        let speed = |value: u32| units(value) / i64::from(TICKS_PER_SECOND);
        let acceleration = |value: u32| speed(value) / i64::from(TICKS_PER_SECOND);
        let share = |percent: u32| units(percent) / 100;
        let radii: [i64; MAX_TIERS] =
            std::array::from_fn(|tier| file.tiers.get(tier).map_or(ONE, |tier| units(tier.radius)));
        let physics = file.physics;
        Self {
            width: units(file.jar.width),
            line: units(file.jar.line),
            gravity: acceleration(physics.gravity),
            max_speed: speed(physics.max_speed),
            rest_speed: speed(file.overflow.rest_speed),
            top_tier: file.tiers.len().saturating_sub(1) as u8,
            friction: share(physics.friction_percent),
            bounce: share(physics.bounce_percent),
            impact_speed: 5 * acceleration(physics.gravity),
            spin_kept: ONE - share(physics.spin_drag_percent),
            rolling_resistance: acceleration(physics.rolling_resistance),
            sleep_speed: speed(physics.sleep_speed),
            sleep_ticks: physics.sleep_ticks,
            reach: units(file.merge.reach),
            grow_speed: speed(file.merge.grow_speed),
            nudge_speed: speed(file.merge.nudge_speed),
            push_speed: 2 * speed(file.merge.grow_speed),
            radii,
            // 710 / 113 is 2π to seven digits.
            turns: radii.map(|radius| ONE * ONE * 113 / (radius * 710)),
            // Weight goes by radius, not area: a big stone would crush a small one into its neighbours.
            shares: radii.map(|own| radii.map(|other| other * ONE / (own + other))),
        }
    }

    #[inline]
    pub fn radius(&self, tier: u8) -> i64 {
        self.radii[usize::from(tier)]
    }

    /// How far a pebble turns as its rim moves by the least length.
    #[inline]
    pub(super) fn turn(&self, tier: u8) -> i64 {
        self.turns[usize::from(tier)]
    }

    /// How much of a push between two pebbles moves the first.
    #[inline]
    pub(super) fn share(&self, own: u8, other: u8) -> i64 {
        self.shares[usize::from(own)][usize::from(other)]
    }
}
