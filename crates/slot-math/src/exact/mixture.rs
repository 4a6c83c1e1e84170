//! A spin that draws its reel set, its mystery symbol or a swap is a mixture of spins that draw none of these.

use num_rational::BigRational;
use num_traits::{One, Zero};
use oddsmith_slots::features::SymbolSwap;
use oddsmith_slots::{Feature, Rules, SpinPlan, Weighted};

use super::AnalysisError;

const MAX_PARTS: usize = 1024;

/// Rules in which a spin of the plan has nothing to draw but its stops, and their chance.
pub type Part = (BigRational, Rules, SpinPlan);

fn chances<T>(table: &Weighted<T>) -> impl Iterator<Item = (&T, BigRational)> {
    table.iter().map(|(item, weight)| (item, BigRational::new(weight.into(), table.total().into())))
}

fn with_swap(swap: &SymbolSwap, (chance, rules, plan): Part) -> Vec<Part> {
    let happens = BigRational::new(swap.chance.0.into(), swap.chance.1.into());
    let mut parts: Vec<Part> = Vec::new();
    for (&to, of_symbol) in chances(&swap.to) {
        let mut swapped = rules.clone();
        let stops = swapped.reel_sets[plan.reel_set].strips.iter_mut().flat_map(|strip| strip.symbols_mut());
        stops.filter(|symbol| swap.from.contains(symbol)).for_each(|symbol| *symbol = to);
        parts.push((&chance * &happens * of_symbol, swapped, plan));
    }
    parts.push((chance * (BigRational::one() - happens), rules, plan));
    parts.retain(|(chance, ..)| !chance.is_zero());
    parts
}

/// The parts of a spin. `None` if it is no mixture.
pub fn parts(rules: &Rules, plan: SpinPlan) -> Result<Option<Vec<Part>>, AnalysisError> {
    let switch = &rules.reel_sets[plan.reel_set].switch;
    if switch.is_none() && rules.feature::<SymbolSwap>().is_none() {
        return Ok(None);
    }
    let mut plain = rules.clone();
    plain.features.retain(|feature| rules.features_of::<SymbolSwap>().all(|swap| swap.id() != feature.id()));
    let on_set = |(&set, chance): (&usize, BigRational)| {
        let (mut rules, mut plan) = (plain.clone(), plan);
        (rules.reel_sets, rules.paid_set, plan.reel_set) = (vec![plain.reel_sets[set].clone()], 0, 0);
        (chance, rules, plan)
    };
    let only = Weighted::only(plan.reel_set);
    let mut parts: Vec<Part> = chances(switch.as_ref().unwrap_or(&only)).map(on_set).collect();
    for swap in rules.features_of::<SymbolSwap>().filter(|swap| swap.during.covers(plan)) {
        if parts.len() * (swap.to.items().len() + 1) > MAX_PARTS {
            let reason =
                format!("reel sets, mystery symbols and swaps make more than {MAX_PARTS} kinds of spin");
            return Err(AnalysisError::OutOfReach(reason));
        }
        parts = parts.into_iter().flat_map(|part| with_swap(swap, part)).collect();
    }
    Ok(Some(parts))
}
