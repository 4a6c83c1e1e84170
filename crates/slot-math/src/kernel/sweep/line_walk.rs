//! Judges single lines of a sweep's spins by their symbols, whatever the rules of the line.

use oddsmith_slots::mechanics::Lines;
use oddsmith_slots::{Rules, SymbolId};

use super::lists::Tasks;
use super::windows::{Window, Windows};
use super::{SWEEP, Sweep};
use crate::kernel::{Isa, SIDE};
use crate::line_automaton::LineAutomaton;

pub struct LineWalk {
    reels: usize,
    /// By place: its symbols, a byte each, with its wild expanded.
    columns: Box<[u64]>,
    /// For each 64 lines, each one's row on each reel.
    rows: Vec<[[u8; SIDE]; 64]>,
    /// The automaton's reels in one table, and the credits of its ends.
    steps: Vec<u32>,
    credits: Vec<u64>,
}

pub struct Room {
    /// For each 64 lines, by spin: a bit for each that may pay.
    pub candidates: Vec<[u64; SWEEP]>,
    spins: Vec<u64>,
    /// By spin.
    screens: [[[SymbolId; SIDE]; SIDE]; SWEEP],
    tasks: Tasks,
}

fn padded(items: &[u8]) -> [u8; SIDE] {
    std::array::from_fn(|index| items.get(index).copied().unwrap_or(0))
}

impl LineWalk {
    /// `None` if the rules are too rich for an automaton.
    pub fn new(rules: &Rules, lines: &Lines, windows: &Windows) -> Option<Self> {
        let automaton = LineAutomaton::new(rules, lines)?;
        let rows = |lines: &[Vec<u8>]| {
            std::array::from_fn(|line| padded(lines.get(line).map_or(&[], Vec::as_slice)))
        };
        Some(Self {
            reels: windows.reels,
            columns: windows.table(0, |window: &Window| u64::from_ne_bytes(padded(&window.shown))),
            rows: lines.paylines.chunks(64).map(rows).collect(),
            steps: automaton.flattened(),
            credits: (0..automaton.ends.len()).map(|end| automaton.credits(end)).collect(),
        })
    }

    #[inline(always)]
    fn credits<const REELS: usize>(&self, screen: &[[SymbolId; SIDE]; SIDE], rows: &[u8; SIDE]) -> u64 {
        let mut state = 0;
        for reel in 0..REELS {
            if reel < self.reels {
                let symbol = screen[reel][usize::from(rows[reel]) % SIDE];
                state = self.steps[state + usize::from(symbol)] as usize;
            }
        }
        self.credits[state]
    }

    pub fn room(&self) -> Box<Room> {
        let candidates = vec![[0; SWEEP]; self.rows.len()];
        Box::new(Room {
            candidates,
            spins: Vec::new(),
            screens: [[[0; SIDE]; SIDE]; SWEEP],
            tasks: Tasks::default(),
        })
    }

    /// Makes ready to walk the lines of `spins`.
    #[inline(always)]
    pub fn land<const REELS: usize>(&self, sweep: &Sweep, spins: &[u64], room: &mut Room) {
        spins.clone_into(&mut room.spins);
        for spin in spins.iter().map(|&spin| spin as usize % SWEEP) {
            let column = sweep.places.in_table(&self.columns, spin);
            for reel in 0..REELS {
                room.screens[spin][reel] = column(reel).to_ne_bytes();
            }
        }
    }

    /// Pays the candidates, and clears them.
    #[inline(always)]
    pub fn pay<I: Isa, const REELS: usize>(&self, isa: I, sweep: &mut Sweep, room: &mut Room) {
        let Room { candidates, spins, screens, tasks } = room;
        for (candidates, rows) in candidates.iter_mut().zip(&self.rows) {
            tasks.len = spins.len();
            tasks.spins[..spins.len()].copy_from_slice(spins);
            for (bits, &spin) in tasks.bits.iter_mut().zip(spins.iter()) {
                *bits = candidates[spin as usize % SWEEP];
            }
            candidates.fill(0);
            tasks.work_off(
                isa,
                #[inline(always)]
                |spin, line| {
                    sweep.outcomes[spin].credits += self.credits::<REELS>(&screens[spin], &rows[line])
                },
            );
        }
    }
}
