//! Plays clusters and count pays with a spin in each lane of a vector. A screen is a few planes: a 64-bit mask of cells
//! for each binary digit of the symbols. All spins land together, and those that won fall and refill together.

use oddsmith_slots::Rules;
use oddsmith_slots::features::Cascades;
use oddsmith_slots::limits::MAX_SCREENS;

use super::lists::{LANES, Row, lanes_below, load, pack, store};
use super::plane_judge::{Finds, PlaneJudge};
use super::windows::{Window, Windows};
use super::{ENDLESS, Player, SWEEP, Sweep, SweepKernel};
use crate::kernel::{BOTTOM_ROW, EACH_BYTE, InstructionSet, Isa, Job, Lanes, SIDE};
use crate::spin::{CountedSymbol, SpinOutcome};

const EACH_QUARTER: u64 = 0x0001_0001_0001_0001;

/// The screens of the spins that are still going on.
#[repr(C, align(64))]
pub struct Screens<const DIGITS: usize> {
    pub spins: Row,
    pub planes: [Row; DIGITS],
    pub spent: Row,
    /// The cells that the strips must fill.
    holes: Row,
    /// The stop at the top of each even reel and of each odd one, in 16 bits each.
    tops: [Row; 2],
    /// The strips' windows at the tops.
    windows: [[u64; DIGITS]; SWEEP],
    pub len: usize,
    /// How many screens each of the spins has had before.
    pub index: u32,
}

pub struct Planes<const DIGITS: usize> {
    judge: PlaneJudge<DIGITS>,
    first_places: [u32; SIDE],
    /// By stop and reel. Short strips are repeated, so that no cascade goes round one twice. Its length is a power of 2.
    windows: Vec<[[u64; DIGITS]; SIDE]>,
    /// The strips' lengths there, packed like the tops.
    lengths: [u64; 2],
    cascades: Option<Cascades>,
}

/// The cells that have an odd number of `marks` on or below them in their reel.
#[inline(always)]
fn parity_from_below<I: Isa>(isa: I, mut marks: I::Vector) -> I::Vector {
    for rows in [1, 2, 4] {
        marks =
            isa.xor(marks, isa.and(isa.shift_down64(marks, rows), isa.splat64(EACH_BYTE * (0xFF >> rows))));
    }
    marks
}

/// The number of cells of each reel, in its byte.
#[inline(always)]
fn count_by_reel<I: Isa>(isa: I, mut cells: I::Vector) -> I::Vector {
    for (bits, mask) in [(1, 0x55), (2, 0x33), (4, 0x0F)] {
        let mask = isa.splat64(EACH_BYTE * mask);
        cells = isa.add32(isa.and(cells, mask), isa.and(isa.shift_down64(cells, bits), mask));
    }
    cells
}

/// Moves four tops up by their `steps`, round strips of these `lengths`.
#[inline(always)]
fn moved_up<I: Isa>(isa: I, tops: I::Vector, steps: I::Vector, lengths: u64) -> I::Vector {
    let guards = isa.splat64(EACH_QUARTER << 15);
    let moved = isa.sub64(isa.or(tops, guards), isa.and(steps, isa.splat64(EACH_QUARTER * 0xFF)));
    let borrowed = isa.without(guards, moved);
    let wrapped = isa.sub64(borrowed, isa.shift_down64(borrowed, 15));
    isa.without(isa.add32(moved, isa.and(wrapped, isa.splat64(lengths))), guards)
}

impl<const DIGITS: usize> Planes<DIGITS> {
    /// `None` if a wild expands.
    pub fn new(rules: &Rules, windows: &Windows, counted: &[CountedSymbol]) -> Option<Self> {
        if rules.symbols.iter().any(|symbol| symbol.wild.is_some_and(|wild| wild.expands)) {
            return None;
        }
        let planes = |window: &Window| {
            let plane = |digit| {
                window.landed.iter().rev().fold(0, |rows, &id| rows << 1 | u64::from(id >> digit & 1))
            };
            std::array::from_fn(|digit| plane(digit) << (window.reel * SIDE))
        };
        let (mut table, mut lengths) = (vec![[[0; DIGITS]; SIDE]], [0; 2]);
        for reel in 0..windows.reels {
            let length = SIDE.next_multiple_of(windows.of_reel(reel).count());
            lengths[reel % 2] |= (length as u64) << (reel / 2 * 16);
            table.resize(table.len().max(length.next_power_of_two()), [[0; DIGITS]; SIDE]);
            for (row, window) in table[..length].iter_mut().zip(windows.of_reel(reel).cycle()) {
                row[reel] = planes(window);
            }
        }
        Some(Self {
            judge: PlaneJudge::new(rules, counted),
            first_places: windows.first,
            windows: table,
            lengths,
            cascades: rules.feature::<Cascades>().cloned(),
        })
    }

    /// Starts with empty screens at the sweep's stops.
    #[inline(always)]
    fn start(&self, sweep: &mut Sweep, screens: &mut Screens<DIGITS>) {
        let len = sweep.places.len();
        (screens.len, screens.index, sweep.eventful_count) = (len, 0, len);
        sweep.outcomes[..len].fill(SpinOutcome::default());
        screens.holes[..len].fill(u64::MAX);
        for spin in 0..len {
            (sweep.eventful[spin], screens.spins[spin]) = (spin as u64, spin as u64);
            let mut tops = [0; 2];
            for (reel, first) in self.first_places.into_iter().enumerate() {
                tops[reel % 2] |= u64::from(sweep.places.get(reel, spin) - first) << (reel / 2 * 16);
            }
            [screens.tops[0][spin], screens.tops[1][spin]] = tops;
        }
    }

    /// Fills the holes from the strips' windows at the tops.
    #[inline(always)]
    fn fill<I: Isa>(&self, isa: I, screens: &mut Screens<DIGITS>) {
        // A mask is cheaper than a check of each index.
        let (len, mask) = (screens.len.min(SWEEP), self.windows.len() - 1);
        let by_stop = &self.windows[..=mask];
        for screen in 0..len {
            let (tops, mut window) = ([screens.tops[0][screen], screens.tops[1][screen]], [0; DIGITS]);
            for reel in 0..SIDE {
                let top = usize::from((tops[reel % 2] >> (reel / 2 * 16)) as u16);
                for (plane, cells) in window.iter_mut().zip(&by_stop[top & mask][reel]) {
                    *plane |= cells;
                }
            }
            screens.windows[screen] = window;
        }
        for (at, windows) in (0..len).step_by(LANES).zip(screens.windows.as_chunks::<LANES>().0) {
            let holes = load(isa, &screens.holes, at);
            for (digit, plane) in screens.planes.iter_mut().enumerate() {
                let new = isa.and(isa.load(&Lanes(std::array::from_fn(|lane| windows[lane][digit]))), holes);
                let old = isa.without(load(isa, plane, at), holes);
                store(isa, plane, at, isa.or(old, new));
            }
        }
    }

    /// Removes the spent cells and lets the others fall.
    #[inline(always)]
    fn tumble<I: Isa>(&self, isa: I, screens: &mut Screens<DIGITS>) {
        for at in (0..screens.len).step_by(LANES) {
            let (spent, mut planes) = (load(isa, &screens.spent, at), [isa.zero(); DIGITS]);
            for (plane, row) in planes.iter_mut().zip(&screens.planes) {
                *plane = isa.without(load(isa, row, at), spent);
            }
            // A cell falls by the number of gaps below it. That is done one binary digit at a time, in all reels at once.
            let mut kept = isa.xor(spent, isa.splat64(u64::MAX));
            let mut gaps_below = isa.without(isa.shift_down64(spent, 1), isa.splat64(BOTTOM_ROW));
            for rows in [1, 2, 4] {
                let odd = parity_from_below(isa, gaps_below);
                let falling = isa.and(kept, odd);
                gaps_below = isa.without(gaps_below, odd);
                kept = isa.or(isa.without(kept, falling), isa.shift_up64(falling, rows));
                for plane in &mut planes {
                    *plane =
                        isa.or(isa.without(*plane, falling), isa.shift_up64(isa.and(*plane, falling), rows));
                }
            }
            for (row, plane) in screens.planes.iter_mut().zip(planes) {
                store(isa, row, at, plane);
            }
            store(isa, &mut screens.holes, at, isa.xor(kept, isa.splat64(u64::MAX)));
            let steps = count_by_reel(isa, spent);
            for (side, tops) in screens.tops.iter_mut().enumerate() {
                let steps = isa.shift_down64(steps, 8 * side as u32);
                let moved = moved_up(isa, load(isa, tops, at), steps, self.lengths[side]);
                store(isa, tops, at, moved);
            }
        }
    }
}

impl<const DIGITS: usize> Screens<DIGITS> {
    /// Keeps the screens that have spent cells.
    #[inline(always)]
    fn keep_spent<I: Isa>(&mut self, isa: I) {
        let mut kept = 0;
        for at in (0..self.len).step_by(LANES) {
            let going_on = isa.nonzero64(load(isa, &self.spent, at)) & lanes_below(self.len - at);
            let mut planes = [isa.zero(); DIGITS];
            for (plane, row) in planes.iter_mut().zip(&self.planes) {
                *plane = load(isa, row, at);
            }
            let [even, odd] = &mut self.tops;
            let others = [
                load(isa, even, at),
                load(isa, odd, at),
                load(isa, &self.spins, at),
                load(isa, &self.spent, at),
            ];
            for (row, vector) in self.planes.iter_mut().zip(planes) {
                pack(isa, row, kept, vector, going_on);
            }
            for (row, vector) in [even, odd, &mut self.spins, &mut self.spent].into_iter().zip(others) {
                pack(isa, row, kept, vector, going_on);
            }
            kept += going_on.count_ones() as usize;
        }
        self.len = kept;
    }
}

struct Playing<'a, const DIGITS: usize>(
    &'a Planes<DIGITS>,
    &'a mut Sweep,
    &'a mut Screens<DIGITS>,
    &'a mut Finds,
);

impl<const DIGITS: usize> Job for Playing<'_, DIGITS> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self(kernel, sweep, screens, finds) = self;
        kernel.start(sweep, screens);
        while screens.len > 0 && screens.index < MAX_SCREENS {
            kernel.fill(isa, screens);
            let multiplier =
                kernel.cascades.as_ref().map_or(1, |cascades| cascades.multiplier(screens.index));
            kernel.judge.judge(isa, screens, finds, &mut sweep.outcomes, multiplier);
            if kernel.cascades.is_none() {
                return;
            }
            screens.keep_spent(isa);
            kernel.tumble(isa, screens);
            screens.index += 1;
        }
        for &spin in &screens.spins[..screens.len] {
            sweep.outcomes[spin as usize] = ENDLESS;
        }
    }
}

impl<const DIGITS: usize> SweepKernel for Planes<DIGITS> {
    fn player(&self, instructions: InstructionSet) -> Player<'_> {
        let (row, mut finds) = ([0; SWEEP + LANES], self.judge.finds());
        let mut screens = Box::new(Screens {
            len: 0,
            index: 0,
            spins: row,
            planes: [row; DIGITS],
            spent: row,
            holes: row,
            tops: [row; 2],
            windows: [[0; DIGITS]; SWEEP],
        });
        Box::new(move |sweep| instructions.run(Playing(self, sweep, &mut screens, &mut finds)))
    }
}
