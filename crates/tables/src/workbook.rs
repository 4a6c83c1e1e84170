//! A file of tables, and the choice of the sheet that holds the one asked for.

use std::io::Read;
use std::path::Path;

use crate::hints::{Hints, fold};
use crate::labels::words;
use crate::page::{Page, parse_area};
use crate::sheet::{Result, Sheet, Table, TableError};
use crate::{Strips, SymbolCounts, SymbolPays, counts, csv, lines, paytable, strips, xlsx};

const MAX_FILE_BYTES: u64 = 20 << 20;

/// The sheet in which a PAR workbook keeps the rules that are not tables, as JSON.
pub const RULES_SHEET: &str = "Game file";
/// What that JSON calls the workbook that it is in.
pub const THIS_WORKBOOK: &str = "this workbook.xlsx";

/// A kind of table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Reel strips.
    Strips,
    /// Symbol counts.
    Counts,
    /// A paytable.
    Paytable,
    /// Paylines.
    Lines,
}

impl Kind {
    /// The kind that a sheet's name claims. Earlier words win, as in "Reel counts" and "Line pays".
    fn named_by(name: &str) -> Option<Self> {
        let name = fold(name).replace("pay line", "payline");
        let stems = [
            ("count", Self::Counts),
            ("payline", Self::Lines),
            ("pay", Self::Paytable),
            ("line", Self::Lines),
            ("strip", Self::Strips),
            ("reel", Self::Strips),
        ];
        stems.into_iter().find(|(stem, _)| name.contains(stem)).map(|(_, kind)| kind)
    }

    fn resembles(self, sheet: &Sheet, hints: &Hints) -> bool {
        match self {
            Self::Strips => strips::resembles(sheet, hints),
            Self::Counts => counts::resembles(sheet, hints),
            Self::Paytable => paytable::resembles(sheet, hints),
            Self::Lines => lines::resembles(sheet, hints),
        }
    }

    /// Its name in messages.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Strips => "reel strips",
            Self::Counts => "symbol counts",
            Self::Paytable => "a paytable",
            Self::Lines => "paylines",
        }
    }
}

/// Splits `math.xlsx#Reels!A1:F40` into the file and the part of it.
pub fn split_reference(reference: &str) -> (&str, Option<&str>) {
    let lower = reference.to_ascii_lowercase();
    let end = [".xlsx#", ".xlsm#", ".csv#", ".tsv#", ".txt#"]
        .iter()
        .find_map(|mark| Some(lower.find(mark)? + mark.len()));
    end.map_or((reference, None), |end| (&reference[..end - 1], Some(&reference[end..])))
}

/// A CSV or XLSX file. Each reader takes an optional `part`: `Sheet`, `Sheet!A1:F40` or `A1:F40`.
#[derive(Debug)]
pub struct Workbook {
    name: String,
    pages: Vec<Page>,
}

impl Workbook {
    /// Reads a file of up to 20 MB.
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")) {
            let fix = "save it as CSV or XLSX; strips in JSON can be named in a game file, as its \"strips\"";
            return Err(TableError::new(&name, "it is JSON, and not a table", fix));
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|why| {
                TableError::new(&name, format!("it cannot be read: {why}"), "check its name and folder")
            })?;
        Self::from_bytes(&name, &bytes)
    }

    /// Reads a file's bytes. Its format is told from them, not from `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        let pages = if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(TableError::new(
                name,
                "it is larger than 20 MB",
                "copy the tables into a file of their own",
            ));
        } else if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            let cause = "it is an old .xls workbook, or one with a password";
            return Err(TableError::new(name, cause, "save it as .xlsx with no password, or as CSV"));
        } else if bytes.starts_with(b"PK\x03\x04") {
            xlsx::read(name, bytes)?
        } else {
            let (separator, cells) = csv::read(name, bytes)?;
            let place = name.to_owned();
            vec![Page {
                name: String::new(),
                place,
                hidden: false,
                separator: Some(separator),
                cells: Ok(cells),
            }]
        };
        Ok(Self { name: name.into(), pages })
    }

    fn candidates(&self, kind: Kind, hints: &Hints) -> Vec<&Page> {
        let fits = |page: &&Page| {
            Kind::named_by(&page.name).is_none_or(|named| named == kind)
                && page.sheet(None).is_ok_and(|sheet| kind.resembles(&sheet, hints))
        };
        // A PAR workbook's sheets of workings look like tables too, but there each table's name says what it is.
        if self.pages.iter().any(|page| page.name == RULES_SHEET) {
            return self
                .pages
                .iter()
                .filter(|page| page.name.split(' ').next().and_then(Kind::named_by) == Some(kind))
                .collect();
        }
        let mut pages: Vec<&Page> = self.pages.iter().filter(fits).collect();
        // A sheet named for the table stays in the running even if it is broken, so that no spare takes its place.
        if !pages.iter().any(|page| Kind::named_by(&page.name).is_some()) {
            let named = |page: &&Page| {
                Kind::named_by(&page.name) == Some(kind)
                    && page.sheet(None).is_ok_and(|sheet| sheet.width() > 1)
            };
            pages.extend(self.pages.iter().filter(named));
        }
        if pages.iter().any(|page| !page.hidden) {
            pages.retain(|page| !page.hidden);
        }
        pages
    }

    /// The names of the sheets that seem to hold this kind of table. A CSV file's one sheet has an empty name.
    pub fn sheets_with(&self, kind: Kind, hints: &Hints) -> Vec<&str> {
        self.candidates(kind, hints).into_iter().map(|page| page.name.as_str()).collect()
    }

    fn choose(&self, kind: Kind, hints: &Hints) -> Result<&Page> {
        let in_use: Vec<&Page> =
            self.pages.iter().filter(|page| !page.cells.as_ref().is_ok_and(Vec::is_empty)).collect();
        if let ([only], _) | (_, [only]) = (&in_use[..], &self.pages.iter().collect::<Vec<_>>()[..]) {
            return Ok(only);
        }
        let mut pages = self.candidates(kind, hints);
        let of_set = |page: &&Page| {
            hints.set.as_ref().is_some_and(|set| {
                let name = fold(&page.name);
                name.strip_prefix("strips ") == Some(&fold(set)) || words(&name).contains(&fold(set))
            })
        };
        if pages.iter().any(of_set) {
            pages.retain(of_set);
        }
        let list = |pages: &[&Page]| {
            pages.iter().map(|page| format!("{:?}", page.name)).collect::<Vec<_>>().join(", ")
        };
        let cause = match pages[..] {
            [only] => return Ok(only),
            [] => format!("no sheet seems to hold {} (there are {})", kind.noun(), list(&in_use)),
            _ => format!("several sheets may hold {}: {}", kind.noun(), list(&pages)),
        };
        let example = pages.first().or(in_use.first()).map_or("Sheet1", |page| &page.name);
        let file = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        Err(TableError::new(
            &self.name,
            cause,
            format!("name the sheet after the file, as in \"{file}#{example}\""),
        ))
    }

    fn sheet(&self, kind: Kind, part: Option<&str>, hints: &Hints) -> Result<Sheet> {
        let part = part.unwrap_or_default();
        let (name, range) = part.rsplit_once('!').unwrap_or(("", part));
        let area = parse_area(range);
        let name = if area.is_some() { name.trim_matches('\'') } else { part };
        if name.is_empty() {
            return self.choose(kind, hints)?.sheet(area.as_ref());
        }
        let page = self.pages.iter().find(|page| fold(&page.name) == fold(name)).ok_or_else(|| {
            let names: Vec<&String> =
                self.pages.iter().map(|page| &page.name).filter(|name| !name.is_empty()).collect();
            let fix = if names.is_empty() {
                "a CSV file takes only a range, such as A1:F40".into()
            } else {
                format!("use one of {names:?}")
            };
            TableError::new(&self.name, format!("it has no sheet {name:?}"), fix)
        })?;
        page.sheet(area.as_ref())
    }

    /// The text of the sheet with this name, one cell a line.
    pub fn text_of(&self, sheet: &str) -> Option<String> {
        let cells = self.pages.iter().find(|page| page.name == sheet)?.cells.as_ref().ok()?;
        Some(cells.iter().map(|cell| format!("{}\n", cell.text)).collect())
    }

    /// Reads reel strips.
    pub fn strips(&self, part: Option<&str>, hints: &Hints) -> Result<Table<Strips>> {
        strips::read(&self.sheet(Kind::Strips, part, hints)?, hints)
    }

    /// Reads symbol counts, and checks them against a totals row if there is one.
    pub fn counts(&self, part: Option<&str>, hints: &Hints) -> Result<Table<Vec<SymbolCounts>>> {
        counts::read(&self.sheet(Kind::Counts, part, hints)?, hints)
    }

    /// Reads a paytable.
    pub fn paytable(&self, part: Option<&str>, hints: &Hints) -> Result<Table<Vec<SymbolPays>>> {
        paytable::read(&self.sheet(Kind::Paytable, part, hints)?, hints)
    }

    /// Reads paylines. The result counts rows from 0.
    pub fn lines(&self, part: Option<&str>, hints: &Hints) -> Result<Table<Vec<Vec<u32>>>> {
        lines::read(&self.sheet(Kind::Lines, part, hints)?, hints)
    }
}
