//! Reel strips in a JSON file of their own: a list of symbols for each reel.

use std::collections::BTreeMap;
use std::path::Path;

use oddsmith_gamefile::{Data, Node, Problems, Source, nearest, quoted};
use oddsmith_tables::Hints;
use serde_json::Value;

use super::size::{MAX_NAME_LENGTH, name_of};
use crate::limits::{MAX_REELS, MAX_STOPS};

const EXAMPLE: &str = r#"write the strips as [["A", "K"], ["K", "Q"]]"#;

/// A message, with its place in the strips' file, and a fix.
pub(super) type Fault = (String, String);

pub(super) struct StripFile {
    source: Source,
    root: Node,
}

pub(super) fn is_one(file: &str) -> bool {
    Path::new(file).extension().is_some_and(|end| end.eq_ignore_ascii_case("json"))
}

fn place(source: &Source, offset: Option<usize>) -> String {
    match offset.map(|offset| source.position(offset)) {
        Some((line, column)) => format!("{}:{line}:{column}", source.name),
        None => source.name.clone(),
    }
}

fn first_fault(problems: Problems) -> Fault {
    let Some(first) = problems.list().first() else { return Fault::default() };
    let place = place(problems.file(), first.span.map(|span| span.start));
    (format!("{place}: {}", first.message), first.fix.clone())
}

impl StripFile {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let source = Source::read(path).map_err(first_fault)?;
        Ok(Self { root: source.parse_or_advise(EXAMPLE).map_err(first_fault)?, source })
    }

    fn fault(&self, node: &Node, cause: String, fix: String) -> Fault {
        (format!("{}: {cause}", place(&self.source, Some(node.span.start))), fix)
    }

    fn misshapen(&self, node: &Node) -> Fault {
        let rule = format!("strips are 1 to {MAX_REELS} lists, each of 1 to {MAX_STOPS} symbols' names");
        self.fault(node, rule, EXAMPLE.into())
    }

    fn list<'a>(&self, node: &'a Node, most: usize) -> Result<&'a [Node], Fault> {
        match &node.data {
            Data::List(items) if (1..=most).contains(&items.len()) => Ok(items),
            _ => Err(self.misshapen(node)),
        }
    }

    /// The strips, under their symbols' real names.
    pub fn strips(&self, hints: &Hints) -> Result<Value, Fault> {
        let symbols = hints.symbols.iter().map(|name| (name.as_str(), name.as_str()));
        let aliases = hints.aliases.iter().map(|(alias, name)| (alias.as_str(), name.as_str()));
        let known: BTreeMap<&str, &str> = symbols.chain(aliases).collect();
        let symbol = |stop: &Node| {
            let name = name_of(stop).filter(|name| name.chars().count() <= MAX_NAME_LENGTH);
            let name = name.ok_or_else(|| self.misshapen(stop))?;
            let real = known.get(name).copied().or((!hints.symbols_complete).then_some(name));
            real.map(Value::from).ok_or_else(|| {
                let near = nearest(name, known.keys().copied());
                let fix = near.map_or("use one of \"symbols\", or add it there".into(), |near| {
                    format!("did you mean {}?", quoted(near))
                });
                self.fault(stop, format!("{} is not one of the game's symbols", quoted(name)), fix)
            })
        };
        let strip = |reel| self.list(reel, MAX_STOPS)?.iter().map(symbol).collect::<Result<Value, Fault>>();
        self.list(&self.root, MAX_REELS)?.iter().map(strip).collect()
    }
}
