mod layouts;
mod limits;
mod saved;
mod workbooks;

use oddsmith_tables::{Hints, Table, TableError, Workbook};

fn hints(symbols: &str) -> Hints {
    let mut hints = Hints::default();
    hints.symbols = symbols.split('|').map(Into::into).collect();
    hints.symbols_complete = true;
    hints.reels = Some(3);
    hints.rows = vec![3; 3];
    hints
}

fn game() -> Hints {
    hints("A|K|Gold Bar|Café")
}

fn book(bytes: impl AsRef<[u8]>) -> Result<Workbook, TableError> {
    Workbook::from_bytes("t.csv", bytes.as_ref())
}

/// A table in one line, or its error.
fn shown<T>(table: Result<Table<T>, TableError>, rows: impl Fn(T) -> Vec<String>) -> String {
    table.map_or_else(|error| error.to_string(), |table| rows(table.value).join(" / "))
}

fn strips_in(book: Result<Workbook, TableError>, part: Option<&str>, hints: &Hints) -> String {
    shown(book.and_then(|book| book.strips(part, hints)), |strips| {
        strips.reels.iter().map(|reel| reel.join(",")).collect()
    })
}

fn strips(bytes: impl AsRef<[u8]>) -> String {
    strips_in(book(bytes), None, &game())
}

fn pays(bytes: impl AsRef<[u8]>) -> String {
    shown(book(bytes).and_then(|book| book.paytable(None, &game())), |rows| {
        let row = |row: &oddsmith_tables::SymbolPays| {
            row.pays.iter().fold(row.symbol.clone(), |text, (count, pay)| format!("{text} {count}={pay}"))
        };
        rows.iter().map(row).collect()
    })
}

#[track_caller]
fn assert_says(found: String, cell: &str, cause: &str) {
    assert!(found.contains(&format!("cell {cell}:")) && found.contains(cause), "{found}");
}
