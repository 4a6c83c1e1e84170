//! What free games and hold-and-spin add, as formulas over the chances of their triggers.

use oddsmith_slots::features::{Cascades, FreeGames, HoldAndSpin};
use oddsmith_slots::{FeatureSheet, Rules};

use super::expr::Expr;
use super::page::{NO_HEADINGS, Page, Role};
use super::spin::Basis;

/// The cells with the spins for each range of scatters.
pub(super) fn award_table(rules: &Rules, free: &FreeGames, page: &mut Page) -> Vec<Expr> {
    let note = format!(
        "{} anywhere. They are played on the reel set {}.",
        rules.symbol(free.symbol).name,
        rules.reel_sets[free.reel_set].id
    );
    page.section("Free games", &note, ["Scatters", "Spins"]);
    free.spins.rows().iter().map(|row| page.entry(&row.key(), row.value)).collect()
}

/// The cells with the free spins of an average round, and their multiplier. The spins are 0 if only the cap ends them.
pub(super) fn free_spins(
    free: &FreeGames,
    basis: Basis,
    [from_base, from_free]: [Expr; 2],
    page: &mut Page,
) -> (Expr, Expr) {
    page.section("What free games are worth", "Retriggers are included, and any cap is not.", NO_HEADINGS);
    let spins = if basis == Basis::Analysis {
        from_base
    } else {
        let from_base = page.entry("Spins awarded by a paid spin", from_base.decimal(8));
        let from_free = if free.retrigger { from_free } else { Expr::number(0.0) };
        let from_free = page.entry("Spins awarded by a free spin", from_free.decimal(8));
        if from_free.value < 1.0 { from_base / (Expr::number(1.0) - from_free) } else { Expr::number(0.0) }
    };
    (
        page.entry("Free spins in an average round", spins.decimal(8)),
        page.entry("Multiplier", free.multiplier),
    )
}

/// For each number of coins at the start: the mean number at the end, and the chance of a full grid.
fn hold_endings(hold: &HoldAndSpin, cells: usize) -> Vec<(f64, f64)> {
    let lands = hold.land_chance.0 as f64 / hold.land_chance.1 as f64;
    let mut endings = vec![(cells as f64, 1.0); cells + 1];
    for held in (0..cells).rev() {
        let free = (cells - held) as i32;
        let none = (1.0 - lands).powi(free);
        // How many respins are played, on average, before one lands a coin or they run out.
        let tries: f64 = (0..hold.respins as i32).map(|misses| none.powi(misses)).sum();
        let mut ending = (held as f64 * none.powi(hold.respins as i32), 0.0);
        let mut choices = 1.0;
        for landed in 1..=free {
            choices *= f64::from(free - landed + 1) / f64::from(landed);
            let chance = tries * choices * lands.powi(landed) * (1.0 - lands).powi(free - landed);
            let (coins, full) = endings[held + landed as usize];
            ending = (ending.0 + chance * coins, ending.1 + chance * full);
        }
        endings[held] = ending;
    }
    endings
}

/// For each number of coins on the screen, the cell with the mean prize in credits.
pub(super) fn hold_prizes(rules: &Rules, hold: &HoldAndSpin, page: &mut Page) -> Vec<Option<Expr>> {
    page.section("Hold-and-spin", "", NO_HEADINGS);
    page.entry("Coin", rules.symbol(hold.symbol).name.as_str());
    page.entry("Coins to start", u64::from(hold.trigger));
    page.entry("Respins", u64::from(hold.respins));
    page.entry(
        "Chance that a cell lands a coin",
        format!("{} in {}", hold.land_chance.0, hold.land_chance.1),
    );
    let full_grid = page.entry("Credits for a full grid", hold.full_grid);

    page.section("Coin values", "", ["Credits", "Weight", "Chance", "Adds to the mean"]);
    let total = page.ahead(hold.values.len(), 1, hold.weights.iter().copied().map(f64::from).sum());
    let (mut weights, mut parts) = (Vec::new(), Vec::new());
    for (&value, &weight) in hold.values.iter().zip(&hold.weights) {
        let chance = page.ahead(0, 1, weight.into()) / total.clone();
        let part = page.ahead(0, 0, value as f64) * page.ahead(0, 2, chance.value);
        let row = page.row(vec![value.into(), u64::from(weight).into(), chance.percent(4), part.decimal(4)]);
        weights.push(row[1].clone());
        parts.push(row[3].clone());
    }
    let totals = vec![
        "Total".into(),
        Expr::sum_of_range(&weights).whole(),
        "".into(),
        Expr::sum_of_range(&parts).decimal(4),
    ];
    let mean = page.add(Role::Total, totals).swap_remove(3);

    let note = "The middle columns are exact values from the chain of respins, not formulas.";
    page.section(
        "Prize by coins at the start",
        note,
        ["Coins", "Coins at the end", "Full grid", "Mean credits"],
    );
    let prize = |(held, (coins, full)): (usize, (f64, f64))| {
        (held >= hold.trigger as usize).then(|| {
            let credits = page.ahead(0, 1, coins) * mean.clone() + page.ahead(0, 2, full) * full_grid.clone();
            page.row(vec![
                (held as u64).into(),
                Expr::number(coins).decimal(4),
                Expr::number(full).percent(4),
                credits.decimal(2),
            ])
            .swap_remove(3)
        })
    };
    hold_endings(hold, rules.cell_count() as usize).into_iter().enumerate().map(prize).collect()
}

/// The features that have no formulas of their own.
pub(super) fn describe_others(rules: &Rules, page: &mut Page) {
    if let Some(cascades) = rules.feature::<Cascades>() {
        page.section("Cascades", "The last multiplier repeats.", ["Screen", "Multiplier"]);
        for (screen, &multiplier) in (1..).zip(&cascades.multipliers) {
            page.row(vec![u64::into(screen), multiplier.into()]);
        }
    }
    for feature in &rules.features {
        if let FeatureSheet::Custom { id, description } = feature.sheet(rules) {
            page.section(&id, &description, NO_HEADINGS);
        }
    }
}
