//! The game file of an import, with its tables still as names.

use miette::miette;
use oddsmith_gamefile::{Data, Node, Span};
use oddsmith_tables::{Hints, Kind};
use serde_json::{Value, json};

use super::Args;
use super::inputs::{Inputs, Reference, refusal, several};
use crate::output::FileProblems;

const DEFAULT_ROWS: u32 = 3;

struct Draft<'a> {
    args: &'a Args,
    inputs: &'a Inputs,
    root: Node,
    hints: Hints,
    /// What was taken from where.
    used: Vec<String>,
}

fn node(value: Value) -> Node {
    Node::from_json(&value, Span::default())
}

/// The draft, and a line for each table in it.
pub fn build(args: &Args, inputs: &Inputs) -> miette::Result<(Node, Vec<String>)> {
    let root = inputs.source.parse().map_err(FileProblems)?;
    let mut hints = Hints::default();
    let symbols = root.get("symbols").into_iter().flat_map(Node::children);
    hints.symbols = symbols.map(|name| name.as_text().map_or_else(|| name.describe(), Into::into)).collect();
    hints.symbols_complete = !hints.symbols.is_empty();
    let mut draft = Draft { args, inputs, root, hints, used: Vec::new() };
    draft.paytable()?;
    draft.reels()?;
    draft.mechanics()?;
    draft.roles()?;
    if !inputs.has_game {
        let name = std::path::absolute(&args.out).unwrap_or_default();
        let name = if name.ends_with("game.json") { name.parent().unwrap_or(&name) } else { &name };
        draft.root.set(
            "id",
            node(
                oddsmith_gamefile::Identity::id_from_name(
                    &name.file_stem().unwrap_or_default().to_string_lossy(),
                )
                .into(),
            ),
        );
    }
    Ok((draft.root, draft.used))
}

/// The reel set that a sheet or file is named for: "Free reels" is `free`, and "Strips bonus" is `bonus`.
fn set_id(table: &Reference) -> String {
    let name = table
        .part
        .clone()
        .unwrap_or_else(|| table.file.file_stem().unwrap_or_default().to_string_lossy().into());
    if let Some(id) = name.strip_prefix("Strips ") {
        return id.into();
    }
    let name = name.to_lowercase();
    let is_filler = |word: &str| {
        ["", "reel", "strip", "count", "symbol", "game", "set"].contains(&word.trim_end_matches('s'))
    };
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !is_filler(word)).collect();
    if words.is_empty() { "base".into() } else { words.join("-") }
}

impl Draft<'_> {
    fn named(&mut self, what: &str, table: &Reference) -> Node {
        self.used.push(format!("Read {what} from {}", table.shown()));
        node(table.seen_from(self.inputs.source.folder.as_deref()).into())
    }

    fn learn(&mut self, symbols: impl IntoIterator<Item = String>) {
        for symbol in symbols {
            if !self.hints.symbols.contains(&symbol) {
                self.hints.symbols.push(symbol);
            }
        }
    }

    fn field(&mut self, key: &str, inner: &str, value: Node) {
        let mut object = self.root.get(key).cloned().unwrap_or_else(|| node(json!({})));
        object.set(inner, value);
        self.root.set(key, object);
    }

    fn paytable(&mut self) -> miette::Result<()> {
        let given = self.args.paytable.as_deref();
        let Some(table) = self.inputs.one(Kind::Paytable, &self.hints, "--paytable", given)? else {
            return Ok(());
        };
        let rows = table.open()?.paytable(table.part.as_deref(), &self.hints).map_err(refusal)?.value;
        self.hints.aliases =
            rows.iter().filter_map(|row| Some((row.alias.clone()?, row.symbol.clone()))).collect();
        self.learn(rows.into_iter().map(|row| row.symbol));
        let name = self.named("the paytable", &table);
        self.root.set("paytable", name);
        Ok(())
    }

    /// The tables of strips, or failing those of counts, each with its set's id.
    fn reel_tables(&self) -> miette::Result<(Kind, Vec<(String, Reference)>)> {
        let base = |kind, given: &str| Ok((kind, vec![("base".into(), Reference::parse(given))]));
        let mut strips = self.inputs.find(Kind::Strips, &self.hints);
        // Where symbols have small numbers as codes, paylines look like strips too.
        let lines = self.inputs.find(Kind::Lines, &self.hints);
        if strips.iter().any(|table| !lines.contains(table)) {
            strips.retain(|table| !lines.contains(table));
        }
        let (kind, flag, found) = match (&self.args.strips, &self.args.counts) {
            (Some(given), _) => return base(Kind::Strips, given),
            (_, Some(given)) => return base(Kind::Counts, given),
            _ if strips.is_empty() => (Kind::Counts, "--counts", self.inputs.find(Kind::Counts, &self.hints)),
            _ => (Kind::Strips, "--strips", strips),
        };
        let mut ids: Vec<String> = found.iter().map(set_id).collect();
        if ids.len() == 1 && !self.sets().iter().any(|set| id_of(set) == ids[0]) {
            ids[0] = "base".into();
        }
        let is_clear = |id: &String| ids.iter().filter(|&other| other == id).count() == 1;
        if ids.len() > 1 && !(ids.iter().all(is_clear) && ids.iter().any(|id| id == "base")) {
            return Err(several(kind, flag, &found));
        }
        Ok((kind, ids.into_iter().zip(found).collect()))
    }

    fn sets(&self) -> Vec<Node> {
        let reels = self.root.get("reels");
        match reels.and_then(|reels| reels.get("sets")) {
            Some(sets) => sets.children().cloned().collect(),
            None => reels.into_iter().cloned().collect(),
        }
    }

    fn reels(&mut self) -> miette::Result<()> {
        let (kind, tables) = self.reel_tables()?;
        let mut sets = self.sets();
        if tables.is_empty() && sets.is_empty() {
            return Err(miette!(
                help = "name them with --strips or --counts",
                "no reel strips or symbol counts were found"
            ));
        }
        for (id, table) in &tables {
            let (book, part) = (table.open()?, table.part.as_deref());
            self.hints.set = Some(id.clone());
            let (key, reels, symbols) = if kind == Kind::Strips {
                let table = book.strips(part, &self.hints).map_err(refusal)?;
                // Only this first reading can tell a new name from a known one.
                for note in table.notes.iter().filter(|_| !self.hints.symbols_complete) {
                    crate::output::note(format_args!("warning: {note}"));
                }
                let strips = table.value.reels;
                ("strips", strips.len(), strips.concat())
            } else {
                let rows = book.counts(part, &self.hints).map_err(refusal)?.value;
                ("counts", rows[0].counts.len(), rows.into_iter().map(|row| row.symbol).collect())
            };
            self.hints.reels = Some(reels);
            self.learn(symbols);
            let mut set = node(json!({ "setId": id }));
            set.set(key, self.named(&format!("the {id} {key}"), table));
            match sets.iter_mut().find(|old| id_of(old) == id) {
                Some(old) if old.get("weights").is_some() && kind == Kind::Strips => {
                    old.set(key, set.get(key).cloned().unwrap_or(set))
                }
                Some(old) => *old = set,
                None => sets.push(set),
            }
        }
        match &sets[..] {
            [only] => self.root.set("reels", only.clone()),
            _ => {
                self.root.set("reels", node(json!({})));
                self.field("reels", "sets", Node { span: Span::default(), data: Data::List(sets) });
            }
        }
        if !self.hints.symbols_complete {
            self.root.set("symbols", node(json!(self.hints.symbols)));
        }
        if let Some(reels) = self.hints.reels.filter(|_| self.root.get("grid").is_none()) {
            self.root.set("grid", node(json!({ "reels": reels, "rows": DEFAULT_ROWS })));
        }
        match self.args.rows[..] {
            [] => {}
            [height] => self.field("grid", "rows", node(height.into())),
            _ => self.field("grid", "rows", node(json!(self.args.rows))),
        }
        Ok(())
    }

    fn mechanics(&mut self) -> miette::Result<()> {
        let args = self.args;
        let written = self.root.get("mechanics").and_then(|mechanics| mechanics.get("type")?.as_text());
        let mechanic = args.mechanic.as_deref().or(written).unwrap_or("lines").to_owned();
        self.field("mechanics", "type", node(mechanic.as_str().into()));
        if let Some(count) = args.lines.as_ref().and_then(|lines| lines.parse::<u32>().ok()) {
            self.field("mechanics", "lines", node(count.into()));
        } else if (mechanic == "lines" || args.lines.is_some())
            && let Some(table) =
                self.inputs.one(Kind::Lines, &self.hints, "--lines", args.lines.as_deref())?
        {
            let mut lines = node(json!({ "topRow": args.top_row }));
            lines.set("file", self.named("the paylines", &table));
            self.field("mechanics", "lines", lines);
        }
        if let Some(cost) = &args.cost {
            self.root.set("cost", node(cost.clone().into()));
        }
        match (mechanic == "lines", self.root.get("mechanics").and_then(|mechanics| mechanics.get("lines"))) {
            (true, None) => Err(miette!(
                help =
                    "add --lines TABLE, --lines 20 for built-in ones, or --mechanic ways, clusters or count",
                "no paylines were found"
            )),
            (false, _) if self.root.get("cost").is_none() => {
                Err(miette!(help = "add --cost CREDITS", "a game of {mechanic} has no default cost"))
            }
            _ => Ok(()),
        }
    }

    fn roles(&mut self) -> miette::Result<()> {
        for (key, usual, given) in
            [("wilds", "wild", &self.args.wild), ("scatters", "scatter", &self.args.scatter)]
        {
            let by_name = self
                .hints
                .symbols
                .iter()
                .filter(|name| !self.inputs.has_game && name.eq_ignore_ascii_case(usual));
            let names: Vec<&String> =
                if given.is_empty() { by_name.collect() } else { given.iter().collect() };
            if !names.is_empty() {
                self.root.set(key, node(names.iter().map(|name| json!({ "symbol": name })).collect()));
            }
        }
        let Some(spins) = self.args.free_spins else { return Ok(()) };
        let scatter =
            self.root.get("scatters").and_then(|scatters| scatters.children().next()?.get("symbol"));
        let scatter =
            scatter.ok_or_else(|| miette!(help = "add --scatter SYMBOL", "free spins need a scatter"))?;
        let mut feature = json!({ "id": "freeGames", "symbol": scatter.to_json(), "spins": { "3+": spins } });
        if self.sets().iter().any(|set| id_of(set) == "free") {
            feature["reelSet"] = "free".into();
        }
        let others = self.root.get("features").into_iter().flat_map(Node::children).cloned();
        self.root.set(
            "features",
            Node { span: Span::default(), data: Data::List(others.chain([node(feature)]).collect()) },
        );
        Ok(())
    }
}

fn id_of(set: &Node) -> &str {
    set.get("setId").and_then(Node::as_text).unwrap_or("base")
}
