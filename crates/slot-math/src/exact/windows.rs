//! Everything that each reel can show, with its weight: from a strip or a bag, and at each height that can be drawn.

use std::collections::BTreeMap;

use num_integer::Integer;
use oddsmith_slots::features::ExpandingReels;
use oddsmith_slots::{Mechanic, Rules, SpinPlan, Strip, SymbolId, Weighted};

use super::AnalysisError;

/// The most different columns that one bag may give.
const MAX_COLUMNS: usize = 50_000;

/// One of a reel's distinct windows.
pub struct Window {
    pub column: Vec<SymbolId>,
    /// With its wild expanded.
    pub shown: Vec<SymbolId>,
    pub weight: u128,
}

impl Window {
    pub fn new(rules: &Rules, column: Vec<SymbolId>, weight: u128) -> Self {
        let mut shown = column.clone();
        rules.expand(&mut shown);
        Self { column, shown, weight }
    }
}

/// The rules with one more reel set, so that tables of what each reel can show allow for a `symbol` that is put there.
pub fn with_symbol_on_every_reel(rules: &Rules, symbol: SymbolId) -> Rules {
    let (mut rules, mut set) = (rules.clone(), rules.reel_sets[0].clone());
    set.strips.fill(Strip::new(vec![symbol]));
    rules.reel_sets.push(set);
    rules
}

type Columns = BTreeMap<Vec<SymbolId>, u128>;

/// Unless `is_ordered`, the columns that hold the same symbols count as one.
fn of_bag(bag: &Strip, rows: u8, is_ordered: bool) -> Option<Columns> {
    let mut weights = BTreeMap::new();
    bag.symbols().iter().for_each(|&symbol| *weights.entry(symbol).or_insert(0u128) += 1);
    let unit = weights.values().fold(0, |unit, weight| weight.gcd(&unit));
    let mut columns = Columns::from([(Vec::new(), 1)]);
    for _ in 0..rows {
        let mut longer = Columns::new();
        for (column, so_far) in &columns {
            for (&symbol, weight) in &weights {
                let mut column = [column, &[symbol][..]].concat();
                if !is_ordered {
                    column.sort_unstable();
                }
                let sum = longer.entry(column).or_insert(0);
                *sum = sum.checked_add(so_far.checked_mul(weight / unit)?)?;
            }
            (longer.len() <= MAX_COLUMNS).then_some(())?;
        }
        columns = longer;
    }
    Some(columns)
}

fn of_strip(strip: &Strip, rows: u8) -> Columns {
    let mut columns = Columns::new();
    strip
        .windows(rows)
        .for_each(|(column, weight)| *columns.entry(column).or_insert(0) += u128::from(weight));
    columns
}

fn total(columns: &Columns) -> Option<u128> {
    columns.values().try_fold(0u128, |sum, &weight| sum.checked_add(weight))
}

fn of_reel(rules: &Rules, plan: SpinPlan, reel: usize) -> Option<Vec<Window>> {
    let set = &rules.reel_sets[plan.reel_set];
    let is_ordered = !matches!(rules.mechanic, Mechanic::Ways | Mechanic::Count)
        || rules.symbols.iter().any(|symbol| symbol.wild.is_some_and(|wild| wild.expands))
        || crate::spin::own_features(rules).next().is_some();
    let at_height = |rows| match set.is_bag {
        true => of_bag(&set.strips[reel], rows, is_ordered),
        false => Some(of_strip(&set.strips[reel], rows)),
    };
    let fixed = Weighted::only(rules.rows[reel]);
    let heights = rules.feature::<ExpandingReels>().map_or(&fixed, |expanding| &expanding.heights[reel]);
    let by_height: Vec<Columns> =
        heights.items().iter().map(|&rows| at_height(rows)).collect::<Option<_>>()?;
    // A bag's total is a power of its weight, so the highest column's is a multiple of every other.
    let common = by_height.iter().map(total).collect::<Option<Vec<_>>>()?.into_iter().max()?;
    // This leaves room for a weight times the multipliers of its wilds.
    common.checked_mul(heights.total().into())?.checked_mul(1 << 24)?;
    let mut windows = Vec::new();
    for (columns, (_, of_height)) in by_height.into_iter().zip(heights.iter()) {
        let scale = common / total(&columns)? * u128::from(of_height);
        windows
            .extend(columns.into_iter().map(|(column, weight)| Window::new(rules, column, weight * scale)));
    }
    Some(windows)
}

pub fn windows(rules: &Rules, plan: SpinPlan) -> Result<Vec<Vec<Window>>, AnalysisError> {
    let reels = (0..rules.rows.len()).map(|reel| of_reel(rules, plan, reel));
    reels.collect::<Option<_>>().ok_or_else(|| {
        let set = &rules.reel_sets[plan.reel_set].id;
        AnalysisError::OutOfReach(format!(
            "a bag of the reel set {set:?} gives too many different columns to list"
        ))
    })
}

/// A bag as a strip: its columns end to end, with weight only on the top of each. `None` if a strip cannot hold that.
pub fn as_strip(windows: &[Window]) -> Option<Strip> {
    let weights = windows.iter().flat_map(|window| {
        (0..window.column.len()).map(|row| u32::try_from(if row == 0 { window.weight } else { 0 }).ok())
    });
    let symbols = windows.iter().flat_map(|window| window.column.iter().copied()).collect();
    Strip::weighted(symbols, &weights.collect::<Option<Vec<_>>>()?)
}
