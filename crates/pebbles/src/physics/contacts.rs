//! Finds what touches, and what could within this tick. Looking ahead is why nothing tunnels.

use serde::{Deserialize, Serialize};

use super::{BITS, Laws, ONE, Pebble, length, mul};

/// The left wall, the right wall and the floor come before the pebbles in a contact's key.
const WALLS: u64 = 3;
/// The bits dropped for the rough test of every pair.
const ROUGH: u32 = 12;
/// The least lean of one pebble on another, so that none balances on a point.
const LEAN: i64 = ONE / 24;

/// A contact's key, pressure and grip.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Load(u64, i64, i64);

#[derive(Debug, Clone, Copy)]
pub(super) struct Contact {
    /// Names the pair from tick to tick.
    key: u64,
    /// The older pebble's index, or the number of pebbles for the jar.
    pub a: usize,
    pub b: usize,
    /// The direction from `a` to `b`.
    pub nx: i64,
    pub ny: i64,
    /// Negative for an overlap.
    pub gap: i64,
    /// How much of a push moves `a`.
    pub share: i64,
    /// The closing speed of a collision; 0 for a gentle contact.
    pub impact: i64,
    /// The speed added so far along the direction, and across it.
    pub pressure: i64,
    pub grip: i64,
}

impl Contact {
    pub fn load(&self) -> Load {
        Load(self.key, self.pressure, self.grip)
    }
}

/// A pebble and all that it could reach in a tick, in rough units.
struct Sweep {
    x: i64,
    y: i64,
    radius: i64,
}

impl Sweep {
    fn of(pebble: &Pebble, laws: &Laws) -> Self {
        let radius = pebble.radius + pebble.vx.abs() + pebble.vy.abs() + laws.reach;
        Self { x: pebble.x >> ROUGH, y: pebble.y >> ROUGH, radius: (radius >> ROUGH) + 2 }
    }

    /// Rough units are far too small to overflow, and this runs for every pair.
    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        let square = |value: i64| value.wrapping_mul(value);
        square(self.x.wrapping_sub(other.x)).wrapping_add(square(self.y.wrapping_sub(other.y)))
            < square(self.radius.wrapping_add(other.radius))
    }
}

/// The direction from one pebble to another, and the distance between their centres.
pub(super) fn bearing(from: &Pebble, to: &Pebble) -> (i64, i64, i64) {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let distance = length(dx, dy);
    if distance == 0 {
        return (0, ONE, 0);
    }
    let inverse = (ONE << (2 * BITS)) / distance;
    ((dx * inverse) >> (2 * BITS), (dy * inverse) >> (2 * BITS), distance)
}

/// The contacts by ascending key, each starting from its load of the last tick.
pub(super) fn find(pebbles: &[Pebble], mut loads: &[Load], laws: &Laws) -> Vec<Contact> {
    let sweeps: Vec<Sweep> = pebbles.iter().map(|pebble| Sweep::of(pebble, laws)).collect();
    let mut contacts = Vec::with_capacity(3 * pebbles.len());
    for (b, (pebble, sweep)) in pebbles.iter().zip(&sweeps).enumerate() {
        let mut add = |partner: u64, a, (nx, ny), gap: i64, share, (vx, vy): (i64, i64)| {
            let key = u64::from(pebble.id) << 32 | partner;
            while loads.first().is_some_and(|load| load.0 < key) {
                loads = &loads[1..];
            }
            let (pressure, grip) =
                loads.first().filter(|load| load.0 == key).map_or((0, 0), |load| (load.1, load.2));
            let closing = mul(vx - pebble.vx, nx) + mul(vy - pebble.vy, ny);
            let impact = if closing > laws.impact_speed.max(gap) { closing } else { 0 };
            contacts.push(Contact { key, a, b, nx, ny, gap, share, impact, pressure, grip });
        };
        let walls = [((ONE, 0), pebble.x), ((-ONE, 0), laws.width - pebble.x), ((0, ONE), pebble.y)];
        for (wall, (normal, distance)) in (0..WALLS).zip(walls) {
            if distance >> ROUGH < sweep.radius {
                add(wall, pebbles.len(), normal, distance - pebble.radius, 0, (0, 0));
            }
        }
        for (a, _) in sweeps[..b].iter().enumerate().filter(|(_, other)| other.meets(sweep)) {
            let other = &pebbles[a];
            let (mut nx, ny, distance) = bearing(other, pebble);
            if nx.abs() < LEAN {
                let rightwards = if nx == 0 { pebble.id % 2 == 0 } else { nx > 0 };
                nx = if rightwards { LEAN } else { -LEAN };
            }
            let (gap, share) = (distance - other.radius - pebble.radius, laws.share(other.tier, pebble.tier));
            add(WALLS + u64::from(other.id), a, (nx, ny), gap, share, (other.vx, other.vy));
        }
    }
    contacts
}
