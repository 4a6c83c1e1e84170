//! The jar as a player thinks of it: whole units, and a rough idea of where a pebble will roll.

use crate::Pebbles;
use crate::physics::{ONE, Pebble};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Disc {
    pub x: i64,
    pub y: i64,
    pub radius: i64,
    pub tier: u8,
}

impl Disc {
    pub fn of(game: &Pebbles, pebble: &Pebble) -> Self {
        let radius = game.laws.radius(pebble.tier) / ONE;
        Self { x: pebble.x / ONE, y: pebble.y / ONE, radius, tier: pebble.tier }
    }

    #[inline]
    pub fn is_near(&self, other: &Self, gap: i64) -> bool {
        let (dx, dy, reach) = (self.x - other.x, self.y - other.y, self.radius + other.radius + gap);
        dx * dx + dy * dy < reach * reach
    }

    pub fn gap(&self, other: &Self) -> i64 {
        ((self.x - other.x).pow(2) + (self.y - other.y).pow(2)).isqrt() - self.radius - other.radius
    }
}

/// The jar after `disc`, which has just landed, has rolled into a hollow and made its merges. Nothing else moves.
pub(super) fn settle(game: &Pebbles, discs: &[Disc], mut disc: Disc) -> Vec<Disc> {
    const STEPS: u32 = 10;
    const STEP: i64 = 12;
    let mut discs = discs.to_vec();
    let mut steps = 0;
    while steps < STEPS {
        let twin = discs
            .iter()
            .position(|other| other.tier == disc.tier && other.is_near(&disc, 3 + disc.radius / 8));
        if let Some(twin) = twin.filter(|_| disc.tier < game.laws.top_tier).map(|at| discs.swap_remove(at)) {
            let (tier, x, y) = (disc.tier + 1, disc.x.midpoint(twin.x), disc.y.midpoint(twin.y));
            disc = Disc { x, y, radius: game.laws.radius(tier) / ONE, tier };
            steps = STEPS - 3;
            continue;
        }
        let before = disc;
        disc.y -= STEP;
        for _ in 0..2 {
            ease_out(game, &discs, &mut disc);
        }
        steps = if disc == before { STEPS } else { steps + 1 };
    }
    discs.push(disc);
    discs
}

fn ease_out(game: &Pebbles, discs: &[Disc], disc: &mut Disc) {
    for other in discs {
        if other.is_near(disc, 0) {
            let reach = disc.radius + other.radius;
            let distance = (disc.gap(other) + reach).max(1);
            disc.x = other.x + (disc.x - other.x) * reach / distance;
            disc.y = other.y + (disc.y - other.y) * reach / distance;
        }
    }
    disc.x = disc.x.clamp(disc.radius, game.laws.width / ONE - disc.radius);
    disc.y = disc.y.max(disc.radius);
}
