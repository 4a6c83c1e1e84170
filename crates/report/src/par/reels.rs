//! One reel set's sheets: its strips, and the counts that every other formula rests on.

use oddsmith_slots::{Rules, Strip, SymbolId};

use super::expr::Expr;
use super::page::{Cell, Page, Role, labelled, reel_headings};

/// The columns of one reel on the sheet of windows, each with a cell for each stop.
struct Windows {
    weights: Vec<Expr>,
    /// By row: the number of the symbol there.
    shown: Vec<Vec<Expr>>,
    /// The same after wilds have expanded.
    expanded: Vec<Vec<Expr>>,
}

pub(super) struct ReelSheets<'a> {
    rules: &'a Rules,
    /// What the names of its sheets end in.
    pub suffix: String,
    pub strips: Page,
    pub counts: Page,
    pub windows_page: Page,
    pub workings: Page,
    windows: Vec<Windows>,
    /// By reel: its stops, or their total weight.
    pub totals: Vec<Expr>,
    pub cycle: Expr,
    /// By row, symbol and reel: the stops that put the symbol on that row. One table serves if all rows are alike.
    on_row: Vec<Vec<Vec<Expr>>>,
}

/// A set's id if a sheet's name can hold it, or else its number.
fn suffix(rules: &Rules, set: usize) -> String {
    let id = &rules.reel_sets[set].id;
    let is_plain = id.len() <= 18
        && id.starts_with(char::is_alphabetic)
        && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    let is_taken = rules.reel_sets[..set].iter().any(|other| other.id.eq_ignore_ascii_case(id));
    if is_plain && !is_taken { id.clone() } else { (set + 1).to_string() }
}

fn code(symbol: SymbolId) -> u32 {
    u32::from(symbol) + 1
}

/// The sheet of strips, and its cells by stop.
fn strips_page(rules: &Rules, set: usize, suffix: &str) -> (Page, Vec<Vec<Expr>>) {
    let (id, strips) = (&rules.reel_sets[set].id, &rules.reel_sets[set].strips);
    let weighted = if strips.iter().any(Strip::is_weighted) { &strips[..] } else { &[] };
    let mut page = Page::new(format!("Strips {suffix}"));
    let headings =
        reel_headings("Stop", strips.len()).chain((1..=weighted.len()).map(|reel| format!("Weight {reel}")));
    page.section(&format!("Reel strips: {id}"), "", headings);
    let row = |stop: usize| {
        let name = |strip: &Strip| strip.symbols().get(stop).map_or("", |&id| &rules.symbol(id).name).into();
        let weight = |strip: &Strip| {
            if stop < strip.symbols().len() { u64::from(strip.weight(stop)).into() } else { "".into() }
        };
        page.row(
            [Cell::from(stop as u64)]
                .into_iter()
                .chain(strips.iter().map(name))
                .chain(weighted.iter().map(weight))
                .collect(),
        )
    };
    let cells = (0..strips.iter().map(|strip| strip.symbols().len()).max().unwrap_or(0)).map(row).collect();
    (page, cells)
}

/// Symbols are matched with EXACT, because COUNTIF ignores case and reads `*` and `=` in a name as a pattern.
fn windows_page(rules: &Rules, set: usize, suffix: &str, strip_cells: &[Vec<Expr>]) -> (Page, Vec<Windows>) {
    let mut page = Page::new(format!("Windows {suffix}"));
    page.section("Symbol numbers", "", ["Symbol", "Number"]);
    let listed = rules
        .symbol_ids()
        .map(|(id, symbol)| page.row(vec![symbol.name.clone().into(), u64::from(code(id)).into()]));
    let (names, codes): (Vec<Expr>, Vec<Expr>) =
        listed.map(|cells| (cells[0].clone(), cells[1].clone())).unzip();
    let (names, codes) = (Expr::range(&names), Expr::range(&codes));
    let expanding: Vec<u32> = rules
        .symbol_ids()
        .filter(|(_, symbol)| symbol.wild.is_some_and(|wild| wild.expands))
        .map(|(id, _)| code(id))
        .collect();
    let strips = &rules.reel_sets[set].strips;
    let mut all = Vec::new();
    for (reel, strip) in strips.iter().enumerate() {
        let (length, height) = (strip.symbols().len(), usize::from(rules.rows[reel]));
        let rows = |word: &'static str, count| (1..=count).map(move |row| format!("{word} {row}"));
        let headings = ["Stop".into(), "Weight".into()]
            .into_iter()
            .chain(rows("Row", height))
            .chain(rows("Expanded", height * expanding.len().min(1)));
        page.section(&format!("What each stop of reel {} shows", reel + 1), "", headings);
        let tops: Vec<Expr> =
            (0..length).map(|stop| page.ahead(stop, 2, code(strip.symbols()[stop]).into())).collect();
        let mut columns: Vec<Vec<Expr>> = vec![Vec::new(); 2 + 2 * height];
        for (stop, cells) in strip_cells.iter().enumerate().take(length) {
            let weight =
                if strip.is_weighted() { cells[1 + strips.len() + reel].clone() } else { Expr::number(1.0) };
            let mut shown: Vec<Expr> = (0..height).map(|row| tops[(stop + row) % length].clone()).collect();
            let mut window = vec![0; height];
            strip.show(stop, &mut window);
            rules.expand(&mut window);
            let expanded = |(own, &symbol): (&Expr, &SymbolId)| {
                let text = shown.iter().rfold(own.text.clone(), |otherwise, cell| {
                    let tests: Vec<String> =
                        expanding.iter().map(|wild| format!("{}={wild}", cell.text)).collect();
                    format!("IF(OR({}),{},{otherwise})", tests.join(","), cell.text)
                });
                Expr::new(text, code(symbol).into())
            };
            let expanded: Vec<Expr> =
                shown.iter().zip(&window).filter(|_| !expanding.is_empty()).map(expanded).collect();
            shown[0].text = format!("SUMPRODUCT(EXACT({names},{})*{codes})", cells[1 + reel].text);
            let references =
                page.row(labelled(stop as u64, [weight].into_iter().chain(shown).chain(expanded)));
            columns.iter_mut().zip(references).for_each(|(column, cell)| column.push(cell));
        }
        let shown = columns[2..2 + height].to_vec();
        let expanded = if expanding.is_empty() { shown.clone() } else { columns[2 + height..].to_vec() };
        all.push(Windows { weights: columns.swap_remove(1), shown, expanded });
    }
    (page, all)
}

impl Windows {
    /// The weight of the stops at which exactly `copies` of the cells in `columns` hold one of `symbols`.
    fn weigh(&self, columns: &[Vec<Expr>], symbols: &[SymbolId], copies: usize) -> Expr {
        let pairs =
            || columns.iter().flat_map(|column| symbols.iter().map(move |&symbol| (column, code(symbol))));
        let tests: Vec<String> =
            pairs().map(|(column, code)| format!("({}={code})", Expr::range(column))).collect();
        let fits = |&stop: &usize| {
            pairs().filter(|(column, code)| column[stop].value == f64::from(*code)).count() == copies
        };
        let value = (0..self.weights.len()).filter(fits).map(|stop| self.weights[stop].value).sum();
        Expr::new(
            format!("SUMPRODUCT({}*(0+{}={copies}))", Expr::range(&self.weights), tests.join("+")),
            value,
        )
    }
}

impl<'a> ReelSheets<'a> {
    pub fn new(rules: &'a Rules, set: usize) -> Self {
        let (suffix, reels) = (suffix(rules, set), rules.rows.len());
        let (strips, strip_cells) = strips_page(rules, set, &suffix);
        let (windows_page, windows) = windows_page(rules, set, &suffix, &strip_cells);

        let mut counts = Page::new(format!("Counts {suffix}"));
        counts.section(
            &format!("Symbol counts: {}", rules.reel_sets[set].id),
            "",
            reel_headings("Symbol", reels),
        );
        let copies = |id| {
            windows.iter().map(move |windows| {
                let (tops, code) = (&windows.shown[0], code(id));
                let value = tops.iter().filter(|top| top.value == f64::from(code)).count();
                Expr::new(format!("COUNTIF({},{code})", Expr::range(tops)), value as f64)
            })
        };
        let plain: Vec<Vec<Expr>> = rules
            .symbol_ids()
            .map(|(id, symbol)| counts.row(labelled(&*symbol.name, copies(id))).split_off(1))
            .collect();
        let length =
            |reel: usize| Expr::sum_of_range(&plain.iter().map(|row| row[reel].clone()).collect::<Vec<_>>());
        counts.add(Role::Total, labelled("Total stops", (0..reels).map(length)));

        let mut workings = Page::new(format!("Workings {suffix}"));
        workings.section(
            "Cycle",
            "The number of stop combinations, each counted by its weight.",
            reel_headings("", reels),
        );
        let totals = workings
            .row(labelled("Stops", windows.iter().map(|windows| Expr::sum_of_range(&windows.weights))))
            .split_off(1);
        let cycle = workings.entry("Cycle", Expr::product(totals.clone()).whole());

        let expands = rules.symbols.iter().any(|symbol| symbol.wild.is_some_and(|wild| wild.expands));
        let rows_differ = expands || rules.reel_sets[set].strips.iter().any(Strip::is_weighted);
        let table_of_row = |row: usize| {
            let note = "The stops, by weight, that leave each symbol on this row once wilds have expanded.";
            workings.section(&format!("Counts on row {}", row + 1), note, reel_headings("Symbol", reels));
            let on_reel = |id, windows: &Windows| {
                windows
                    .expanded
                    .get(row..=row)
                    .map_or(Expr::number(0.0), |column| windows.weigh(column, &[id], 1))
            };
            let of_symbol = |(id, symbol): (_, &oddsmith_slots::Symbol)| {
                workings
                    .row(labelled(&*symbol.name, windows.iter().map(|windows| on_reel(id, windows))))
                    .split_off(1)
            };
            rules.symbol_ids().map(of_symbol).collect()
        };
        let height = rules.rows.iter().copied().max().unwrap_or(1).into();
        let on_row = if rows_differ { (0..height).map(table_of_row).collect() } else { vec![plain] };
        Self { rules, suffix, strips, counts, windows_page, workings, windows, totals, cycle, on_row }
    }

    /// Whether every payline has the same odds.
    pub fn rows_are_alike(&self) -> bool {
        self.on_row.len() == 1
    }

    /// The stops of a reel that put one of `symbols` on a row.
    pub fn on_row(&self, reel: usize, row: usize, symbols: &[SymbolId]) -> Expr {
        let table = &self.on_row[row.min(self.on_row.len() - 1)];
        let counts = |wanted| {
            self.rules
                .symbol_ids()
                .filter(move |(id, _)| symbols.contains(id) == wanted)
                .map(|(id, _)| table[usize::from(id)][reel].clone())
        };
        if symbols.len() * 2 <= table.len() + 1 {
            Expr::sum(counts(true))
        } else {
            counts(false).fold(self.totals[reel].clone(), |rest, count| rest - count)
        }
    }

    /// The cells of a reel that show one of `symbols`, over all its stops.
    pub fn in_view(&self, reel: usize, symbols: &[SymbolId]) -> Expr {
        let height = self.rules.rows[reel];
        if self.rows_are_alike() {
            return Expr::number(height.into()) * self.on_row(reel, 0, symbols);
        }
        Expr::sum((0..height.into()).map(|row| self.on_row(reel, row, symbols)))
    }

    /// The stops of a reel that show none of `symbols`.
    pub fn showing_none(&self, reel: usize, symbols: &[SymbolId]) -> Expr {
        self.windows[reel].weigh(&self.windows[reel].expanded, symbols, 0)
    }

    /// Works out how many stop combinations show 0, 1, 2... copies of `symbols`, a reel at a time.
    pub fn screens_by_copies(
        &mut self,
        name: &str,
        symbols: &[SymbolId],
        after_expanding: bool,
    ) -> Vec<Expr> {
        let (reels, page) = (self.windows.len(), &mut self.workings);
        page.section(&format!("{name}: stops by copies in view"), "", reel_headings("Copies", reels));
        let with_copies = |copies: usize| {
            let weigh = |windows: &Windows| {
                windows.weigh(
                    if after_expanding { &windows.expanded } else { &windows.shown },
                    symbols,
                    copies,
                )
            };
            page.row(labelled(copies as u64, self.windows.iter().map(weigh))).split_off(1)
        };
        let stops: Vec<Vec<Expr>> =
            (0..=self.rules.rows.iter().copied().max().unwrap_or(1).into()).map(with_copies).collect();
        let headings =
            ["Copies".into()].into_iter().chain((1..=reels).map(|reel| format!("Up to reel {reel}")));
        page.section(&format!("{name}: stop combinations by copies in view"), "", headings);
        let mut table: Vec<Vec<Expr>> = Vec::new();
        for copies in 0..=self.rules.cell_count() as usize {
            let mut row = vec![stops.get(copies).map_or(Expr::number(0.0), |stops| stops[0].clone())];
            for reel in 1..reels {
                let before = |here: usize| {
                    if here == 0 {
                        page.ahead(0, reel, row[reel - 1].value)
                    } else {
                        table[copies - here][reel - 1].clone()
                    }
                };
                let ways = Expr::sum(
                    (0..=copies.min(self.rules.rows[reel].into()))
                        .map(|here| before(here) * stops[here][reel].clone()),
                );
                row.push(ways);
            }
            table.push(page.row(labelled(copies as u64, row)).split_off(1));
        }
        table.into_iter().filter_map(|mut row| row.pop()).collect()
    }
}
