//! The prizes, and the cells that hold their pays.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_slots::{CountRow, Mechanic, Rules, SymbolId, WildMultipliers};

use super::expr::Expr;
use super::page::{Cell, Page, reel_headings};

/// Something that a screen can win. A row of a table goes by its lowest count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Prize {
    Symbol(SymbolId, u32),
    Combo(u32),
    Scatter(SymbolId, u32),
    /// From a studio's own feature.
    Other,
}

impl Prize {
    /// The paytable's row for this many of a symbol.
    pub fn of_symbol(rules: &Rules, id: SymbolId, count: u32) -> Self {
        Self::Symbol(id, rules.symbol(id).pays.row(count).map_or(count, |row| row.min))
    }

    pub fn label(self, rules: &Rules) -> String {
        let of = |id, row: Option<&CountRow>| {
            format!("{} × {}", rules.symbol(id).name, row.map(CountRow::key).unwrap_or_default())
        };
        match self {
            Self::Symbol(id, count) => of(id, rules.symbol(id).pays.row(count)),
            Self::Scatter(id, count) => {
                of(id, rules.symbol(id).scatter_pays.as_ref().and_then(|pays| pays.row(count)))
            }
            Self::Combo(combo) => format!("Combo {}", combo + 1),
            Self::Other => "Feature prizes".into(),
        }
    }
}

pub(super) struct Pays<'a> {
    rules: &'a Rules,
    /// Only the table itself, so that it imports.
    pub paytable: Page,
    /// By the lowest count of each row.
    cells: BTreeMap<Prize, Expr>,
}

impl<'a> Pays<'a> {
    /// Pays that are not in the paytable go on `others`.
    pub fn new(rules: &'a Rules, cost: &Expr, others: &mut Page) -> Self {
        let mut pays = Self { rules, paytable: Page::new("Paytable"), cells: BTreeMap::new() };
        let paying = || rules.symbol_ids().filter(|(_, symbol)| !symbol.pays.is_empty());
        let keys: BTreeSet<(u32, String)> =
            paying().flat_map(|(_, symbol)| symbol.pays.rows()).map(|row| (row.min, row.key())).collect();
        if !keys.is_empty() {
            let headings =
                ["Symbol".to_owned()].into_iter().chain(keys.iter().map(|(_, key)| format!("× {key}")));
            pays.paytable.section("Paytable, in credits", "", headings);
        }
        for (id, symbol) in paying() {
            let rows: Vec<Option<&CountRow>> =
                keys.iter().map(|(_, key)| symbol.pays.rows().iter().find(|row| row.key() == *key)).collect();
            let amounts = rows.iter().map(|row| row.map_or("".into(), |row| Cell::from(row.value)));
            let cells = pays.paytable.row([symbol.name.as_str().into()].into_iter().chain(amounts).collect());
            pays.cells.extend(
                rows.iter()
                    .zip(&cells[1..])
                    .filter_map(|(row, cell)| Some((Prize::Symbol(id, (*row)?.min), cell.clone()))),
            );
        }
        pays.scatters(cost, others);
        pays.combos(others);
        wilds(rules, others);
        pays
    }

    fn scatters(&mut self, cost: &Expr, page: &mut Page) {
        let rows = |(id, symbol): (SymbolId, &'a oddsmith_slots::Symbol)| {
            symbol.scatter_pays.iter().flat_map(|pays| pays.rows()).map(move |row| (id, row))
        };
        for (at, (id, row)) in self.rules.symbol_ids().flat_map(rows).enumerate() {
            if at == 0 {
                page.section(
                    "Scatter pays",
                    "Anywhere on the screen.",
                    ["Prize", "Times the cost", "Credits"],
                );
            }
            let (prize, multiple) = (Prize::Scatter(id, row.min), row.value as f64 / cost.value);
            let credits = page.ahead(0, 1, multiple) * cost.clone();
            let mut cells = page.row(vec![
                prize.label(self.rules).into(),
                Expr::number(multiple).decimal(2),
                credits.whole(),
            ]);
            self.cells.insert(prize, cells.swap_remove(2));
        }
    }

    fn combos(&mut self, page: &mut Page) {
        let Mechanic::Lines(lines) = &self.rules.mechanic else { return };
        for (at, combo) in (0..).zip(&lines.combos) {
            if at == 0 {
                page.section(
                    "Combos",
                    "",
                    reel_headings("Prize", combo.reels.len()).chain([
                        "Order".into(),
                        "Wilds multiply".into(),
                        "Credits".into(),
                    ]),
                );
            }
            let allowed = combo.reels.iter().map(|&set| self.rules.names_in(set));
            let mut cells: Vec<Cell> = vec![Prize::Combo(at).label(self.rules).into()];
            cells.extend(allowed.map(|names| {
                if names.len() == self.rules.symbols.len() { "any".into() } else { names.join(", ").into() }
            }));
            cells.extend([
                if combo.any_order { "any" } else { "fixed" }.into(),
                if combo.multiplied { "yes" } else { "no" }.into(),
                combo.pay.into(),
            ]);
            self.cells.extend(page.row(cells).pop().map(|pay| (Prize::Combo(at), pay)));
        }
    }

    /// The cell with a prize's pay, in credits.
    pub fn of(&self, prize: Prize) -> Expr {
        self.cells.get(&prize).cloned().unwrap_or_else(|| Expr::number(f64::NAN))
    }

    /// Every prize that has a pay.
    pub fn prizes(&self) -> impl Iterator<Item = Prize> + '_ {
        self.cells.keys().copied()
    }
}

fn wilds(rules: &Rules, page: &mut Page) {
    let sheet = rules.sheet();
    for (at, (name, wild)) in
        sheet.symbols.iter().filter_map(|symbol| Some((&symbol.name, symbol.wild.as_ref()?))).enumerate()
    {
        if at == 0 {
            let note = match rules.wild_multipliers {
                _ if rules.symbol_ids().all(|(id, _)| rules.multiplier_of(id) == 1) => "",
                WildMultipliers::Highest => "Of several multipliers in one win, the highest applies.",
                WildMultipliers::Product => "Several multipliers in one win are multiplied.",
                _ => "Several multipliers in one win are added.",
            };
            page.section("Wilds", note, ["Symbol", "Multiplier", "Expands", "Stands for all but"]);
        }
        page.row(vec![
            name.as_str().into(),
            wild.multiplier.into(),
            if wild.expands { "yes" } else { "no" }.into(),
            wild.except.join(", ").into(),
        ]);
    }
}

/// The sheet of paylines; empty for other mechanics.
pub(super) fn paylines(rules: &Rules) -> Page {
    let mut page = Page::new("Paylines");
    match &rules.mechanic {
        Mechanic::Lines(lines) => {
            page.section("Paylines", "The top row is 0.", reel_headings("Line", rules.rows.len()));
            for (number, line) in (1..).zip(&lines.paylines) {
                page.row(
                    [number].into_iter().chain(line.iter().copied().map(u64::from)).map(Cell::from).collect(),
                );
            }
            page
        }
        _ => page,
    }
}
