//! What each stop of a reel set shows, from which a sweep's tables are made.

use oddsmith_slots::{ReelSet, Rules, SymbolId};

use crate::kernel::SIDE;

/// Past this many words in one table (32 MiB), the game is left to the plain rules.
const MAX_WORDS: usize = 1 << 22;

pub struct Window {
    pub reel: usize,
    pub landed: Vec<SymbolId>,
    /// With its wild expanded.
    pub shown: Vec<SymbolId>,
}

/// All stops, reel after reel. A stop's place counts from 1: place 0 stands for a reel that the game lacks, so that
/// code which is unrolled for more reels needs no other care.
pub struct Windows {
    pub reels: usize,
    /// The place of each reel's stop 0.
    pub first: [u32; SIDE],
    all: Vec<Window>,
}

impl Windows {
    pub fn new(rules: &Rules, set: &ReelSet) -> Self {
        let (mut first, mut all) = ([0; SIDE], Vec::new());
        for (reel, strip) in set.strips.iter().enumerate() {
            first[reel] = all.len() as u32 + 1;
            for stop in 0..strip.symbols().len() {
                let mut landed = vec![0; rules.rows[reel].into()];
                strip.show(stop, &mut landed);
                let mut shown = landed.clone();
                rules.expand(&mut shown);
                all.push(Window { reel, landed, shown });
            }
        }
        Self { reels: set.strips.len(), first, all }
    }

    pub fn of_reel(&self, reel: usize) -> impl Iterator<Item = &Window> + Clone {
        self.all[self.first[reel] as usize - 1..].iter().take_while(move |window| window.reel == reel)
    }

    /// An entry for each place.
    pub fn table<T>(&self, no_reel: T, entry: impl Fn(&Window) -> T) -> Box<[T]> {
        [no_reel].into_iter().chain(self.all.iter().map(entry)).collect()
    }

    /// Whether there is room for so many tables of words.
    pub fn has_room_for(&self, tables: usize) -> bool {
        tables.saturating_mul(self.all.len()) <= MAX_WORDS
    }
}
