//! Spins played many at a time.
//!
//! One spin is a chain of branches that no processor can predict. A sweep is a few short loops over all its spins, each
//! of which lists, without a branch, the spins that the next must look at. The work follows the wins, not the game's size.
//!
//! `draws` gives each spin its stops. For lines and ways, the `sieve` drops the spins that cannot win, and `line_pays`,
//! `way_pays` or `cascades` pays the rest. Clusters and count pays are played as `planes`.

mod cascades;
mod draws;
mod line_pays;
mod line_walk;
mod lists;
mod plane_judge;
mod planes;
mod sieve;
mod way_pays;
mod windows;

use oddsmith_core::FastStream;
use oddsmith_slots::features::Cascades;
use oddsmith_slots::{Mechanic, Rules, SpinPlan};

pub use self::draws::open_streams;
use self::draws::{Draws, Places};
use self::line_pays::LinePays;
pub use self::lists::Aligned;
use self::lists::Row;
use self::planes::Planes;
use self::sieve::Sieve;
use self::way_pays::WayPays;
use self::windows::Windows;
use super::InstructionSet;
use crate::spin::{CountedSymbol, SpinOutcome};

/// The most spins in a sweep, so that a byte names one.
pub const SWEEP: usize = 256;

/// The outcome of a spin whose cascades never end. Like a bonus, it is left to the plain rules.
const ENDLESS: SpinOutcome = SpinOutcome { credits: 0, spins: 0, starts: u32::MAX };

/// Some spins and what they come to.
#[repr(C, align(64))]
pub struct Sweep {
    places: Places,
    /// Those of the eventful spins are right.
    outcomes: [SpinOutcome; SWEEP],
    eventful: Row,
    eventful_count: usize,
}

impl Sweep {
    /// The spins that may have brought anything, with what they did bring.
    #[inline(always)]
    pub fn eventful(&self) -> impl ExactSizeIterator<Item = (usize, SpinOutcome)> {
        let spins = self.eventful[..self.eventful_count].iter().map(|&spin| spin as usize % SWEEP);
        spins.map(|spin| (spin, self.outcomes[spin]))
    }
}

/// Turns a sweep's places into its outcomes. It owns its scratch space.
type Player<'a> = Box<dyn FnMut(&mut Sweep) + 'a>;

/// The tables for one way to play sweeps.
trait SweepKernel: Send + Sync {
    fn player(&self, instructions: InstructionSet) -> Player<'_>;
}

/// Draws and plays the spins of one plan.
pub struct Sweeper {
    instructions: InstructionSet,
    draws: Draws,
    kernel: Box<dyn SweepKernel>,
}

impl Sweeper {
    /// `None` if no kernel covers the rules.
    pub fn new(rules: &Rules, plan: SpinPlan, instructions: InstructionSet) -> Option<Self> {
        let set = &rules.reel_sets[plan.reel_set];
        let (windows, counted) = (Windows::new(rules, set), CountedSymbol::all(rules, plan));
        let sieve = |patterns: &[_]| Sieve::new(&windows, patterns, &counted);
        let kernel: Box<dyn SweepKernel> = match (&rules.mechanic, rules.feature::<Cascades>()) {
            (Mechanic::Lines(lines), None) => Box::new(LinePays::kernel(rules, lines, &windows, &counted)?),
            (Mechanic::Ways, None) => Box::new(WayPays::kernel(rules, &windows, &counted)?),
            (Mechanic::Lines(lines), _) => {
                cascades::kernel(rules, plan, &windows, sieve(&line_pays::patterns(rules, lines))?)?
            }
            (Mechanic::Ways, _) => {
                cascades::kernel(rules, plan, &windows, sieve(&way_pays::patterns(rules))?)?
            }
            (Mechanic::Clusters | Mechanic::Count, _) => match rules.symbols.len() {
                ..=16 => Box::new(Planes::<4>::new(rules, &windows, &counted)?),
                _ => Box::new(Planes::<6>::new(rules, &windows, &counted)?),
            },
            _ => return None,
        };
        Some(Self { instructions, draws: Draws::new(set, &windows), kernel })
    }

    pub fn start(&self) -> Sweeps<'_> {
        let outcomes = [SpinOutcome::default(); SWEEP];
        let sweep = Box::new(Sweep { places: Places::new(), outcomes, eventful: [0; _], eventful_count: 0 });
        Sweeps { sweeper: self, player: self.kernel.player(self.instructions), sweep }
    }
}

/// One thread's room for playing sweeps.
pub struct Sweeps<'a> {
    sweeper: &'a Sweeper,
    player: Player<'a>,
    sweep: Box<Sweep>,
}

impl Sweeps<'_> {
    /// Plays a spin from each of up to [`SWEEP`] streams.
    pub fn play(&mut self, streams: &mut [FastStream]) -> &Sweep {
        self.sweeper.draws.draw(self.sweeper.instructions, streams, &mut self.sweep.places);
        (self.player)(&mut self.sweep);
        &self.sweep
    }
}
