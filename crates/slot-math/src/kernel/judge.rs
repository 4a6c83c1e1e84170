//! For games whose features change screens or outlast a spin: the plain rules play the round, and an evaluator judges
//! each screen.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use oddsmith_core::{Batch, Game, Refusal, Tally};
use oddsmith_slots::features::{ExpandingReels, Tower};
use oddsmith_slots::limits::MAX_SYMBOLS;
use oddsmith_slots::{
    BatchKernel, CellSet, CountTable, Rules, Screen, ScreenJudge, Slot, Strip, Symbol, SymbolId, SymbolSet,
};

use super::screens::Verdict;
use super::sieve::Sieve;
use super::{EACH_BYTE, Evaluator, InstructionSet, Isa, Job, Lanes, SIDE, WithEvaluator};

thread_local! {
    static SCRATCH: RefCell<Vec<Lanes>> = const { RefCell::new(Vec::new()) };
}

struct Judge<E> {
    instructions: InstructionSet,
    evaluator: E,
    /// A column of the symbol that stands in cells that are locked or past a reel's height.
    blanks: u64,
    expanding: SymbolSet,
    sieve: Option<Sieve>,
    /// The scatters that pay.
    scatters: Vec<(SymbolId, CountTable)>,
}

impl<E> fmt::Debug for Judge<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Judge on {}", self.instructions.name())
    }
}

struct Judging<'a, E> {
    evaluator: &'a E,
    shown: &'a [u64; SIDE],
    scratch: &'a mut [Lanes],
}

impl<E: Evaluator> Job for Judging<'_, E> {
    type Output = Verdict;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Verdict {
        self.evaluator.judge_columns(isa, self.shown, self.scratch)
    }
}

impl<E: Evaluator> Judge<E> {
    /// Each reel's symbols, with wilds expanded and blanks in the cells that are out of play.
    #[inline(always)]
    fn shown(&self, screen: &Screen) -> [u64; SIDE] {
        let (mut shown, locked) = ([0; SIDE], usize::from(screen.locked_rows()));
        for (reel, shown) in shown.iter_mut().enumerate().take(self.evaluator.reels()) {
            let (column, mut packed) = (screen.column(reel), screen.packed(reel));
            if !self.expanding.is_empty()
                && let Some(&wild) = column[locked..].iter().find(|&&symbol| self.expanding.contains(symbol))
            {
                packed = u64::from(wild) * EACH_BYTE;
            }
            let in_play = u64::MAX >> (8 * (SIDE - column.len())) & u64::MAX << (8 * locked);
            *shown = packed & in_play | self.blanks & !in_play;
        }
        shown
    }

    #[inline(always)]
    fn evaluate(&self, shown: &[u64; SIDE]) -> Verdict {
        let evaluator = &self.evaluator;
        SCRATCH.with_borrow_mut(|scratch| {
            if scratch.len() < evaluator.scratch() {
                scratch.resize(evaluator.scratch(), Lanes::default());
            }
            self.instructions.run(Judging { evaluator, shown, scratch })
        })
    }
}

impl<E: Evaluator> ScreenJudge for Judge<E> {
    fn judge(&self, screen: &Screen) -> (u64, CellSet) {
        let shown = self.shown(screen);
        let settled = self.sieve.as_ref().and_then(|sieve| sieve.settle(&shown));
        let verdict = settled.unwrap_or_else(|| self.evaluate(&shown));
        let (mut credits, mut cells) = (verdict.credits, CellSet::from_mask(verdict.cells));
        for (symbol, pays) in &self.scatters {
            let pay = pays.get(screen.count_of(*symbol));
            if pay > 0 {
                credits = credits.saturating_add(pay);
                cells.extend(screen.cells_of(*symbol));
            }
        }
        (credits, cells)
    }
}

struct Builder<'a> {
    rules: &'a Rules,
    blank: SymbolId,
    instructions: InstructionSet,
}

impl WithEvaluator for Builder<'_> {
    type Output = Arc<dyn ScreenJudge>;

    fn with<E: Evaluator>(self, evaluator: E) -> Option<Self::Output> {
        let symbols = || self.rules.symbol_ids();
        let paying = symbols().filter_map(|(id, symbol)| Some((id, symbol.scatter_pays.clone()?)));
        Some(Arc::new(Judge {
            instructions: self.instructions,
            evaluator,
            blanks: u64::from(self.blank) * EACH_BYTE,
            expanding: symbols()
                .filter(|(_, symbol)| symbol.wild.is_some_and(|wild| wild.expands))
                .map(|(id, _)| id)
                .collect(),
            sieve: Sieve::new(self.rules),
            scatters: paying.filter(|(_, pays)| !pays.is_empty()).collect(),
        }))
    }
}

struct JudgedRounds(Arc<dyn ScreenJudge>);

impl BatchKernel for JudgedRounds {
    fn play(&self, slot: &Slot, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal> {
        slot.judged_by(&batch.setup, self.0.clone())?.play_batch(batch, tally)
    }
}

pub fn kernel(rules: &Rules, instructions: InstructionSet) -> Option<Box<dyn BatchKernel>> {
    // The evaluator sees screens that are ready to judge, with any symbol anywhere.
    let mut bare = rules.clone();
    bare.features.clear();
    bare.symbols.iter_mut().flat_map(|symbol| &mut symbol.wild).for_each(|wild| wild.expands = false);
    if rules.feature::<Tower>().is_some() || rules.feature::<ExpandingReels>().is_some() {
        (rules.symbols.len() < MAX_SYMBOLS).then(|| bare.symbols.push(Symbol::blank(String::new())))?;
    }
    let every_symbol = Strip::new((0..bare.symbols.len() as SymbolId).collect());
    bare.reel_sets.truncate(1);
    bare.reel_sets[0].strips.fill(every_symbol);
    let builder = Builder { rules, blank: rules.symbols.len() as SymbolId, instructions };
    Some(Box::new(JudgedRounds(super::choose(&bare, builder)?)))
}
