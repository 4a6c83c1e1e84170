//! Sequential impulses: each contact in turn corrects its two pebbles, until no correction is worth making.
//!
//! Overlaps are undone by moving pebbles, never by speeding them up, so a merge cannot throw anything.

use super::contacts::Contact;
use super::{BITS, Laws, ONE, Pebble, mul};

const MAX_SPEED_PASSES: u32 = 10;
const MAX_SEPARATION_PASSES: u32 = 12;
/// A pass that changes no speed by more than this is the last.
const CLOSE_ENOUGH: i64 = ONE / 128;
/// An overlap that is left alone, so that resting pebbles stay in touch.
const SLACK: i64 = ONE / 4;
/// Far above the weight of a full jar; it bounds the arithmetic.
const MAX_PRESSURE: i64 = ONE << 14;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Motion {
    pub x: i64,
    pub y: i64,
    pub spin: i64,
}

impl Motion {
    /// Each pebble's, and last the jar's.
    pub fn of_all(pebbles: &[Pebble]) -> Vec<Self> {
        let moving = pebbles.iter().map(|pebble| Self { x: pebble.vx, y: pebble.vy, spin: pebble.spin });
        moving.chain([Self::default()]).collect()
    }
}

impl Contact {
    /// How fast the two move apart, and how fast their rims slide.
    #[inline(always)]
    fn speeds(&self, motions: &[Motion]) -> (i64, i64) {
        let (a, b) = (motions[self.a], motions[self.b]);
        let (x, y) = (b.x - a.x, b.y - a.y);
        ((x * self.nx + y * self.ny) >> BITS, ((y * self.nx - x * self.ny) >> BITS) - a.spin - b.spin)
    }

    #[inline(always)]
    fn push(&self, motions: &mut [Motion], along: i64, across: i64) {
        let x = (along * self.nx - across * self.ny) >> BITS;
        let y = (along * self.ny + across * self.nx) >> BITS;
        let (ax, ay, turn) = (mul(x, self.share), mul(y, self.share), mul(across, self.share));
        // A disc's rim answers a sideways push twice as much as its centre.
        let a = &mut motions[self.a];
        *a = Motion { x: a.x - ax, y: a.y - ay, spin: a.spin - 2 * turn };
        let b = &mut motions[self.b];
        *b = Motion { x: b.x + x - ax, y: b.y + y - ay, spin: b.spin - 2 * (across - turn) };
    }
}

/// Slows the pebbles so that none runs into another or slides where it could roll.
pub(super) fn solve_speeds(contacts: &mut [Contact], motions: &mut [Motion], laws: &Laws) {
    for contact in contacts.iter().filter(|contact| contact.pressure > 0) {
        contact.push(motions, contact.pressure, contact.grip);
    }
    for _ in 0..MAX_SPEED_PASSES {
        let mut largest = 0;
        for contact in contacts.iter_mut() {
            let (parting, sliding) = contact.speeds(motions);
            let pressure = (contact.pressure - parting - contact.gap.max(0)).clamp(0, MAX_PRESSURE);
            if pressure == 0 && contact.pressure == 0 {
                continue;
            }
            let hold = mul(pressure, laws.friction);
            let grip = (contact.grip - mul(sliding, ONE / 3)).max(-hold).min(hold);
            let (along, across) = (pressure - contact.pressure, grip - contact.grip);
            (contact.pressure, contact.grip) = (pressure, grip);
            contact.push(motions, along, across);
            largest = largest.max(along.abs());
        }
        if largest < CLOSE_ENOUGH {
            break;
        }
    }
}

/// Each pebble's move for this tick: its speed, and what it takes to ease it out of an overlap.
pub(super) fn separate(contacts: &[Contact], motions: &[Motion], laws: &Laws) -> Vec<Motion> {
    let mut moves = motions.to_vec();
    for _ in 0..MAX_SEPARATION_PASSES {
        let mut deepest = 0;
        for contact in contacts {
            let overlap = -(contact.gap + contact.speeds(&moves).0 + SLACK);
            if overlap > 0 {
                contact.push(&mut moves, (overlap * 3 / 4).min(laws.push_speed), 0);
                deepest = deepest.max(overlap);
            }
        }
        if deepest < SLACK {
            break;
        }
    }
    moves
}

/// Lets the pebbles that collided spring apart, and gives the hardest collision.
pub(super) fn rebound(contacts: &[Contact], motions: &mut [Motion], laws: &Laws) -> Option<Contact> {
    let mut hardest: Option<Contact> = None;
    for contact in contacts.iter().filter(|contact| contact.impact > 0 && contact.pressure > 0) {
        let missing = mul(contact.impact, laws.bounce) - contact.speeds(motions).0;
        contact.push(motions, missing.max(0), 0);
        if hardest.is_none_or(|other| contact.impact > other.impact) {
            hardest = Some(*contact);
        }
    }
    hardest
}
