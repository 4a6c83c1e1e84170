//! What makes one jar look worse than another.

use super::sketch::Disc;

/// The cost of each fault.
#[derive(Debug, Clone, Copy)]
pub(super) struct Taste {
    /// Each pebble.
    pub clutter: i64,
    /// Each unit of a pebble's radius.
    pub bulk: i64,
    /// Each unit of a pebble's height.
    pub height: i64,
    /// A big stone far from the left wall.
    pub straying: i64,
    /// Each tier by which a pebble is larger than one it covers.
    pub burial: i64,
    /// Each tier between neighbours, beyond the first.
    pub mismatch: i64,
    /// Each unit from a pebble to the nearest one that it, or what it becomes, could merge with.
    pub loneliness: i64,
    /// Each unit between twins.
    pub parting: i64,
}

/// Farther than this, one gap is as hopeless as another.
const FAR: i64 = 160;
/// Each unit above the line.
const OVERFLOW: i64 = 200;

impl Taste {
    pub fn cost(&self, discs: &[Disc], line: i64) -> i64 {
        discs.iter().map(|disc| self.of_place(disc, line) + self.of_company(disc, discs)).sum()
    }

    fn of_place(&self, disc: &Disc, line: i64) -> i64 {
        self.clutter
            + self.bulk * disc.radius
            + self.height * disc.y * disc.radius / 256
            + self.straying * disc.x * i64::from(disc.tier).pow(2) / 256
            + OVERFLOW * (disc.y + disc.radius - line).max(0)
    }

    fn of_company(&self, disc: &Disc, discs: &[Disc]) -> i64 {
        let (mut cost, mut to_twin, mut to_elder) = (0, FAR, FAR);
        for other in discs {
            let rise = i64::from(other.tier) - i64::from(disc.tier);
            if rise < 0 || !other.is_near(disc, FAR) || std::ptr::eq(other, disc) {
                continue;
            }
            match rise {
                0 => to_twin = to_twin.min(disc.gap(other)),
                1 => to_elder = to_elder.min(disc.gap(other)),
                _ if other.is_near(disc, 8) => cost += self.mismatch * (rise - 1),
                _ => {}
            }
            let covers = other.y > disc.y && (other.x - disc.x).abs() < other.radius + disc.radius / 2;
            if covers && rise > 0 && other.is_near(disc, disc.radius) {
                cost += self.burial * (rise + 2);
            }
        }
        let weight = i64::from(disc.tier) + 2;
        cost + (self.loneliness * to_elder.min(to_twin).max(0) + self.parting * (to_twin.max(0) - FAR))
            * weight
            / 16
    }
}
