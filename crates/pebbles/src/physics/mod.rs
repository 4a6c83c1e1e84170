//! Circles in a jar, in integers, so that a run replays alike on every machine and in every release.
//!
//! `x` runs from the left wall and `y` up from the floor. Lengths are in 1/65,536 of a file's unit, and speeds in
//! those a tick. A tick finds the contacts, solves the speeds, moves, and then merges what touches.

mod contacts;
mod laws;
mod merging;
mod solver;

use serde::{Deserialize, Serialize};

use contacts::{Contact, Load};
pub(crate) use laws::Laws;
pub(crate) use merging::Merge;
use solver::Motion;

const BITS: u32 = 16;
/// One unit of length, and the share that means "all".
pub(crate) const ONE: i64 = 1 << BITS;

/// A product of two fixed-point numbers.
#[inline(always)]
fn mul(a: i64, b: i64) -> i64 {
    (a * b) >> BITS
}

pub(crate) fn length(x: i64, y: i64) -> i64 {
    (x * x + y * y).isqrt()
}

/// The vector, shortened to `most` if it is longer.
#[inline]
fn capped(x: i64, y: i64, most: i64) -> (i64, i64) {
    if x * x + y * y <= most * most {
        return (x, y);
    }
    let size = length(x, y) + 1;
    (x * most / size, y * most / size)
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pebble {
    pub id: u32,
    pub tier: u8,
    pub x: i64,
    pub y: i64,
    /// Below its tier's radius while it grows after a merge.
    pub radius: i64,
    pub vx: i64,
    pub vy: i64,
    /// The speed of its rim, anticlockwise.
    pub spin: i64,
    /// A whole turn wraps round.
    pub angle: u32,
    /// Whether it has met anything since it was dropped.
    pub landed: bool,
    /// The ticks that it has rested above the line.
    pub overdue: u32,
}

impl Pebble {
    pub fn is_slower_than(&self, speed: i64) -> bool {
        self.vx * self.vx + self.vy * self.vy <= speed * speed
    }

    fn is_within(&self, x: i64, y: i64, reach: i64) -> bool {
        let (dx, dy) = (self.x - x, self.y - y);
        dy.abs() < reach && dx * dx + dy * dy < reach * reach
    }
}

/// The hardest collision of a tick.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Knock {
    /// Of the smaller pebble.
    pub tier: u8,
    pub speed: i64,
}

/// What a tick brought about.
#[derive(Debug, Default)]
pub(crate) struct Outcome {
    pub knock: Option<Knock>,
    pub merges: Vec<Merge>,
}

/// Everything in the jar.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pile {
    /// By ascending id.
    pub pebbles: Vec<Pebble>,
    /// What each contact bore in the last tick: the solver's first guess, which keeps a stack still.
    loads: Vec<Load>,
    next_id: u32,
    /// The calm ticks still needed before the pile sleeps.
    awake_for: u32,
    /// Whether pebbles overlapped by much in the last tick. Growth then slows, until they have made room.
    squeezed: bool,
}

impl Pile {
    /// A sleeping pile does not change until a pebble is added.
    pub fn is_asleep(&self) -> bool {
        self.awake_for == 0
    }

    /// Puts in a pebble at rest, and gives it for any further setting up.
    pub fn add(&mut self, laws: &Laws, tier: u8, x: i64, y: i64) -> &mut Pebble {
        let pebble = Pebble { id: self.next_id, tier, x, y, radius: laws.radius(tier), ..Pebble::default() };
        self.next_id += 1;
        self.awake_for = laws.sleep_ticks;
        self.pebbles.push_mut(pebble)
    }

    /// The height at which a circle that comes down at `x` first touches something.
    pub fn landing(&self, x: i64, radius: i64) -> i64 {
        let heights = self.pebbles.iter().filter_map(|pebble| {
            let (dx, reach) = (pebble.x - x, pebble.radius + radius);
            (dx.abs() < reach).then(|| pebble.y + (reach * reach - dx * dx).isqrt())
        });
        heights.fold(radius, i64::max)
    }

    pub fn tick(&mut self, laws: &Laws) -> Outcome {
        if self.is_asleep() {
            return Outcome::default();
        }
        let growing = self.accelerate(laws);
        let mut contacts = contacts::find(&self.pebbles, &self.loads, laws);
        let mut motions = Motion::of_all(&self.pebbles);
        solver::solve_speeds(&mut contacts, &mut motions, laws);
        let calm = self.travel(&contacts, &mut motions, laws);
        let hardest = solver::rebound(&contacts, &mut motions, laws);
        for (pebble, motion) in self.pebbles.iter_mut().zip(&motions) {
            (pebble.vx, pebble.vy) = capped(motion.x, motion.y, laws.max_speed);
            pebble.spin = motion.spin.clamp(-laws.max_speed, laws.max_speed);
        }
        let knock = hardest.map(|contact| {
            let tiers = [contact.a, contact.b].into_iter().filter_map(|at| self.pebbles.get(at));
            Knock { tier: tiers.map(|pebble| pebble.tier).min().unwrap_or(0), speed: contact.impact }
        });
        self.remember(&contacts, laws);
        self.awake_for = if calm && !growing { self.awake_for - 1 } else { laws.sleep_ticks };
        let merges = self.merge(&contacts, laws);
        if self.is_asleep() {
            for pebble in &mut self.pebbles {
                (pebble.vx, pebble.vy, pebble.spin) = (0, 0, 0);
            }
        }
        Outcome { knock, merges }
    }

    /// Applies gravity, drag and growth. True if any pebble grew.
    fn accelerate(&mut self, laws: &Laws) -> bool {
        let growth = if self.squeezed { laws.grow_speed / 8 } else { laws.grow_speed };
        let mut growing = false;
        for pebble in &mut self.pebbles {
            pebble.vy = (pebble.vy - laws.gravity).max(-laws.max_speed);
            let kept = (mul(pebble.spin.abs(), laws.spin_kept) - laws.rolling_resistance).max(0);
            pebble.spin = kept * pebble.spin.signum();
            let full = laws.radius(pebble.tier);
            growing |= pebble.radius < full;
            pebble.radius = (pebble.radius + growth).min(full);
        }
        growing
    }

    /// Moves each pebble by its speed and out of its neighbours. True if all of them hardly moved.
    fn travel(&mut self, contacts: &[Contact], motions: &mut [Motion], laws: &Laws) -> bool {
        for motion in motions.iter_mut() {
            (motion.x, motion.y) = capped(motion.x, motion.y, laws.max_speed);
        }
        let moves = solver::separate(contacts, motions, laws);
        let mut calm = true;
        for ((pebble, motion), moved) in self.pebbles.iter_mut().zip(&*motions).zip(moves) {
            let (push_x, push_y) = capped(moved.x - motion.x, moved.y - motion.y, laws.push_speed);
            // Whatever the solver left undone, the glass holds.
            let x = (pebble.x + motion.x + push_x).clamp(pebble.radius, laws.width - pebble.radius);
            let y = (pebble.y + motion.y + push_y).max(pebble.radius);
            calm &= pebble.is_within(x, y, laws.sleep_speed);
            (pebble.x, pebble.y) = (x, y);
            pebble.angle = pebble.angle.wrapping_add((motion.spin * laws.turn(pebble.tier)) as u32);
        }
        calm
    }

    fn remember(&mut self, contacts: &[Contact], laws: &Laws) {
        self.squeezed = contacts.iter().any(|contact| contact.gap < -2 * laws.grow_speed);
        self.loads.clear();
        for contact in contacts.iter().filter(|contact| contact.pressure > 0) {
            self.pebbles[contact.b].landed = true;
            // A blow is over within its tick, so it is no guess at the next.
            if contact.impact == 0 {
                self.loads.push(contact.load());
            }
        }
    }
}
