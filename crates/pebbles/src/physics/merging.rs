//! Two pebbles of a tier that touch become one of the next.

use super::contacts::{Contact, bearing};
use super::{Laws, Pebble, Pile, capped, mul};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Merge {
    /// The older one first.
    pub from: [Pebble; 2],
    pub made: Pebble,
}

impl Pile {
    /// Merges the touching pairs, lowest ids first. No pebble, old or new, takes part twice in a tick.
    pub(super) fn merge(&mut self, contacts: &[Contact], laws: &Laws) -> Vec<Merge> {
        let touching = contacts.iter().filter_map(|contact| {
            let (a, b) = (self.pebbles.get(contact.a)?, &self.pebbles[contact.b]);
            let merges = a.tier == b.tier
                && a.tier < laws.top_tier
                && a.is_within(b.x, b.y, a.radius + b.radius + laws.reach);
            merges.then_some((*a, *b))
        });
        let mut pairs: Vec<(Pebble, Pebble)> = touching.collect();
        pairs.sort_by_key(|(a, b)| (a.id, b.id));
        let mut merges: Vec<Merge> = Vec::new();
        for (a, b) in pairs {
            let is_either = |pebble: &Pebble| pebble.id == a.id || pebble.id == b.id;
            if !merges.iter().any(|merge| merge.from.iter().any(is_either)) {
                self.pebbles.retain(|pebble| !is_either(pebble));
                merges.push(Merge { from: [a, b], made: self.join(&a, &b, laws) });
            }
        }
        merges
    }

    /// Adds the pebble that two make, and nudges those that it will grow into.
    fn join(&mut self, a: &Pebble, b: &Pebble, laws: &Laws) -> Pebble {
        let tier = a.tier + 1;
        let middle = Pebble { x: a.x.midpoint(b.x), y: a.y.midpoint(b.y), ..Pebble::default() };
        // It starts small enough to fit where the two were.
        let mut radius = a.radius.min(b.radius) * 7 / 8;
        for other in &mut self.pebbles {
            if other.is_within(middle.x, middle.y, other.radius + laws.radius(tier)) {
                let (nx, ny, distance) = bearing(&middle, other);
                let nudge = mul(laws.nudge_speed, laws.share(other.tier, tier));
                (other.vx, other.vy) =
                    capped(other.vx + mul(nudge, nx), other.vy + mul(nudge, ny), laws.max_speed);
                radius = radius.min(distance - other.radius);
            }
        }
        let made = self.add(laws, tier, middle.x, middle.y);
        *made = Pebble {
            radius: radius.max(laws.radius(0) / 2),
            vx: a.vx.midpoint(b.vx),
            vy: a.vy.midpoint(b.vy),
            spin: a.spin.midpoint(b.spin),
            landed: true,
            ..*made
        };
        *made
    }
}
