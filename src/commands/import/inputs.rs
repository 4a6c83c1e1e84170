//! The files that an import was given.

use std::path::{Path, PathBuf};

use miette::miette;
use oddsmith_gamefile::Source;
use oddsmith_tables::{Hints, Kind, RULES_SHEET, THIS_WORKBOOK, TableError, Workbook, split_reference};

use crate::catalog::GAME_FILE;
use crate::output::FileProblems;

pub fn refusal(error: TableError) -> miette::Report {
    miette!(help = error.fix.clone(), "{error}")
}

/// A table's file and, in a workbook, its sheet or range.
#[derive(Clone, PartialEq)]
pub struct Reference {
    pub file: PathBuf,
    pub part: Option<String>,
}

impl Reference {
    pub fn parse(text: &str) -> Self {
        let (file, part) = split_reference(text);
        Self { file: file.into(), part: part.map(Into::into) }
    }

    pub fn open(&self) -> miette::Result<Workbook> {
        Workbook::open(&self.file).map_err(refusal)
    }

    fn spelt(&self, file: &Path) -> String {
        format!("{}{}", file.display(), self.part.as_ref().map_or(String::new(), |part| format!("#{part}")))
    }

    pub fn shown(&self) -> String {
        self.spelt(&self.file)
    }

    /// As a game file in `folder` would name it.
    pub fn seen_from(&self, folder: Option<&Path>) -> String {
        match std::path::absolute(&self.file) {
            Ok(file) if folder.is_some_and(|folder| !folder.as_os_str().is_empty()) => self.spelt(&file),
            _ => self.shown(),
        }
    }
}

pub struct Inputs {
    /// The game to put the tables into: the user's, the one in a PAR workbook, or an empty one.
    pub source: Source,
    pub has_game: bool,
    books: Vec<(PathBuf, Workbook)>,
}

impl Inputs {
    pub fn open(files: &[PathBuf]) -> miette::Result<Self> {
        let is_game = |file: &&PathBuf| {
            file.is_dir()
                || file
                    .extension()
                    .is_some_and(|end| end.to_string_lossy().to_lowercase().starts_with("json"))
        };
        let (games, tables): (Vec<_>, Vec<_>) = files.iter().partition(is_game);
        let open = |file: &PathBuf| Ok((file.clone(), Workbook::open(file).map_err(refusal)?));
        let mut books = tables.into_iter().map(open).collect::<miette::Result<Vec<_>>>()?;
        let in_workbook = |(file, book): &(PathBuf, Workbook)| {
            let name = serde_json::Value::from(file.to_string_lossy()).to_string();
            let text = book
                .text_of(RULES_SHEET)?
                .replace(&format!("\"{THIS_WORKBOOK}#"), &format!("{}#", &name[..name.len() - 1]));
            Some(Source::new(format!("{}#{RULES_SHEET}", file.display()), &text))
        };
        let game = match games[..] {
            [] => {
                let found = books.iter().enumerate().find_map(|(at, book)| Some((at, in_workbook(book)?)));
                // Its game names its own sheets, so they need not be looked for.
                found.inspect(|(at, _)| drop(books.remove(*at))).map(|(_, source)| source)
            }
            [folder] if folder.is_dir() => Some(Source::read(&folder.join(GAME_FILE)).map_err(FileProblems)?),
            [file] => Some(Source::read(file).map_err(FileProblems)?),
            _ => {
                return Err(miette!(
                    help = "give one game, and the files of its tables",
                    "several games were given"
                ));
            }
        };
        let has_game = game.is_some();
        let mut source = game.unwrap_or_else(|| Source::new("the imported game", "{}"));
        source.folder.get_or_insert_default();
        let inputs = Self { source, has_game, books };
        let holds_a_table = |book: &Workbook| {
            let kinds = [Kind::Strips, Kind::Counts, Kind::Paytable, Kind::Lines];
            kinds.iter().any(|&kind| !book.sheets_with(kind, &Hints::default()).is_empty())
        };
        match inputs.books.iter().find(|(_, book)| !holds_a_table(book)) {
            Some((file, _)) => Err(miette!(
                help = "say what it is with --strips, --counts, --paytable or --lines",
                "{} has no headings that tell what table it holds",
                file.display()
            )),
            None => Ok(inputs),
        }
    }

    /// Every sheet that seems to hold this kind of table.
    pub fn find(&self, kind: Kind, hints: &Hints) -> Vec<Reference> {
        let in_book = |(file, book): &(PathBuf, Workbook)| -> Vec<Reference> {
            let part = |sheet: &str| (!sheet.is_empty()).then(|| sheet.to_owned());
            book.sheets_with(kind, hints)
                .into_iter()
                .map(|sheet| Reference { file: file.clone(), part: part(sheet) })
                .collect()
        };
        self.books.iter().flat_map(in_book).collect()
    }

    /// The table that a flag names, or else the only one of its kind.
    pub fn one(
        &self,
        kind: Kind,
        hints: &Hints,
        flag: &str,
        given: Option<&str>,
    ) -> miette::Result<Option<Reference>> {
        let mut found = given.map_or_else(|| self.find(kind, hints), |given| vec![Reference::parse(given)]);
        if found.len() > 1 {
            return Err(several(kind, flag, &found));
        }
        Ok(found.pop())
    }
}

pub fn several(kind: Kind, flag: &str, found: &[Reference]) -> miette::Report {
    let names: Vec<String> = found.iter().map(Reference::shown).collect();
    miette!(
        help = format!("choose one, as in {flag} '{}'", names[0]),
        "several tables may hold {}: {}",
        kind.noun(),
        names.join(", ")
    )
}
