//! Puts the tables that a game file names in the place of their names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use oddsmith_gamefile::{Data, Member, Node, Problem, Reader, Source, Span, quoted};
use oddsmith_tables::{Hints, SymbolPays, Table, TableError, Workbook, split_reference};
use serde_json::{Value, json};

use super::size::{self, Stops, name_of};
use super::strip_file::{self, StripFile};
use super::{aliases, counts, decimals, layouts};

/// Leaves `root` with no aliases in use, file names, counts, stacks, virtual reels or decimal pays, except at the
/// places that it reports. `None` if the game is too large for that.
pub(super) fn inline(reader: &mut Reader, source: &Source, root: &mut Node) -> Option<()> {
    size::check(reader, root)?;
    decimals::round_as_stored(root);
    let aliases = aliases::resolve(reader, root);
    let mut tables = Tables {
        reader,
        source,
        books: BTreeMap::new(),
        strip_files: BTreeMap::new(),
        hints: hints(root),
        scatters: Vec::new(),
        stops: Stops::default(),
    };
    tables.hints.aliases = aliases;
    tables.profile(root, None);
    if let Some(lines) = root.get_mut("mechanics").and_then(|mechanics| mechanics.get_mut("lines")) {
        tables.lines(lines);
    }
    if root.get("profiles").is_some() {
        let (game, inherited) = (root.clone(), tables.stops.count);
        for profile in root.get_mut("profiles").into_iter().flat_map(Node::children_mut) {
            tables.stops.add(if profile.get("reels").is_none() { inherited } else { 0 }, profile.span);
            tables.profile(profile, Some(&game));
        }
    }
    tables.stops.check(tables.reader)?;
    decimals::scale_to_whole_credits(reader, root);
    reader.settle();
    Some(())
}

/// What can be told before the file is read. Its faults are the reader's to report.
fn hints(root: &Node) -> Hints {
    let small = |node: &Node| {
        node.as_decimal().filter(|&(whole, below)| below == 1 && whole < 100).map(|(whole, _)| whole as u32)
    };
    let grid = |key| root.get("grid").and_then(|grid| grid.get(key));
    let mut hints = Hints::default();
    hints.symbols = root
        .get("symbols")
        .into_iter()
        .flat_map(Node::children)
        .filter_map(name_of)
        .map(Into::into)
        .collect();
    hints.symbols_complete = !hints.symbols.is_empty();
    hints.reels = grid("reels").and_then(small).map(|reels| reels as usize);
    hints.rows = match grid("rows").and_then(small) {
        Some(height) => vec![height; hints.reels.unwrap_or(0)],
        None => grid("rows").into_iter().flat_map(Node::children).filter_map(small).collect(),
    };
    hints
}

/// The symbols that the game makes scatters, by listing them, by name or through free games.
fn scatters_of(game: &Node) -> Vec<String> {
    let listed = game.get("scatters").into_iter().flat_map(Node::children);
    let is_free_games = |feature: &&Node| feature.get("id").and_then(Node::as_text) == Some("freeGames");
    let triggers = game.get("features").into_iter().flat_map(Node::children).filter(is_free_games);
    let named = listed.chain(triggers).filter_map(|entry| name_of(entry.get("symbol")?));
    named.chain(game.get("scatters").is_none().then_some("SCATTER")).map(Into::into).collect()
}

fn count_table(row: &SymbolPays, span: Span) -> Node {
    let member = |(count, pay): &(_, _)| Member {
        key: format!("{count}"),
        key_span: span,
        value: Node { span, data: Data::Number(format!("{pay}")) },
    };
    Node { span, data: Data::Object(row.pays.iter().map(member).collect()) }
}

struct Tables<'a> {
    reader: &'a mut Reader,
    source: &'a Source,
    books: BTreeMap<String, Result<Workbook, TableError>>,
    strip_files: BTreeMap<String, Result<StripFile, strip_file::Fault>>,
    hints: Hints,
    scatters: Vec<String>,
    stops: Stops,
}

impl Tables<'_> {
    fn path_of(&mut self, file: &str, span: Span) -> Option<PathBuf> {
        self.source.folder.as_ref().map(|folder| folder.join(file.replace('\\', "/"))).or_else(|| {
            let message =
                format!("the table {} cannot be found, as this game is not in a folder", quoted(file));
            self.reader.error(span, message, "write the table into the file with `oddsmith import`")
        })
    }

    fn json_strips(&mut self, file: &str, span: Span) -> Option<Node> {
        let path = self.path_of(file, span)?;
        let read = self.strip_files.entry(file.into()).or_insert_with(|| StripFile::read(&path));
        match read.as_ref().map_err(Clone::clone).and_then(|file| file.strips(&self.hints)) {
            Ok(strips) => Some(Node::from_json(&strips, span)),
            Err((message, fix)) => self.reader.error(span, message, fix),
        }
    }

    /// Reads the table that `node` names. `None` if it names none, or the table was refused.
    fn read<T>(
        &mut self,
        node: &Node,
        read: impl Fn(&Workbook, Option<&str>, &Hints) -> Result<Table<T>, TableError>,
    ) -> Option<T> {
        let (file, part) = split_reference(node.as_text()?.trim());
        if !file.contains('.') {
            return None;
        }
        let path = self.path_of(file, node.span)?;
        let book = self.books.entry(file.into()).or_insert_with(|| Workbook::open(&path));
        match book.as_ref().map_err(Clone::clone).and_then(|book| read(book, part, &self.hints)) {
            Ok(table) => {
                for note in table.notes {
                    self.reader.report(Problem::warning(node.span, note, "check that this is what you mean"));
                }
                Some(table.value)
            }
            Err(error) => self.reader.error(node.span, error.to_string(), error.fix),
        }
    }

    /// The game itself, or one of its profiles, which takes from `game` what it does not replace.
    fn profile(&mut self, fields: &mut Node, game: Option<&Node>) {
        self.scatters = scatters_of(game.filter(|_| fields.get("scatters").is_none()).unwrap_or(fields));
        // First, because its codes may be what the strips use.
        self.paytable(fields, game);
        let Some(reels) = fields.get_mut("reels") else { return };
        match reels.get_mut("sets") {
            Some(sets) => sets.children_mut().for_each(|set| self.reel_set(set)),
            None => self.reel_set(reels),
        }
    }

    fn paytable(&mut self, fields: &mut Node, game: Option<&Node>) -> Option<()> {
        let span = fields.get("paytable")?.span;
        let rows = self.read(fields.get("paytable")?, Workbook::paytable)?;
        self.hints
            .aliases
            .extend(rows.iter().filter_map(|row| Some((row.alias.clone()?, row.symbol.clone()))));
        let mut paytable = Node::from_json(&json!({}), span);
        for row in rows.iter().filter(|row| !row.pays.is_empty()) {
            if self.scatters.contains(&row.symbol) {
                if let Some(inherited) =
                    game.and_then(|game| game.get("scatters")).filter(|_| fields.get("scatters").is_none())
                {
                    fields.set("scatters", inherited.clone());
                }
                self.scatter_row(fields, row, span);
            } else {
                paytable.set(&row.symbol, count_table(row, span));
            }
        }
        fields.set("paytable", paytable);
        Some(())
    }

    /// A scatter's row holds multiples of the cost, so it belongs under `scatters`.
    fn scatter_row(&mut self, fields: &mut Node, row: &SymbolPays, span: Span) -> Option<()> {
        let is_it = |entry: &Node| entry.get("symbol").and_then(name_of) == Some(&row.symbol);
        if fields.get("scatters").is_none() {
            let by_name = self.hints.symbols.iter().filter(|name| *name == "SCATTER");
            fields.set(
                "scatters",
                Node::from_json(&by_name.map(|name| json!({ "symbol": name })).collect(), span),
            );
        }
        let Data::List(entries) = &mut fields.get_mut("scatters")?.data else { return None };
        if !entries.iter().any(is_it) {
            entries.push(Node::from_json(&json!({ "symbol": row.symbol }), span));
        }
        let entry = entries.iter_mut().find(|entry| is_it(entry))?;
        let (name, pays) = (quoted(&row.symbol), count_table(row, span));
        let amounts = |table: &Node| {
            let mut amounts: Vec<f64> = table.children().filter_map(|pay| pay.to_json().as_f64()).collect();
            amounts.sort_by(f64::total_cmp);
            amounts
        };
        match entry.get("pays") {
            Some(written) if amounts(written) == amounts(&pays) => {}
            Some(written) => {
                let message =
                    format!("the scatter {name} has these pays here, and others in the paytable's file");
                return self.reader.error(written.span, message, "keep them in one place");
            }
            None => {
                let message =
                    format!("{name} is a scatter, so its row is read as multiples of the cost, not credits");
                self.reader.report(Problem::warning(
                    span,
                    message,
                    "to confirm it, give the same \"pays\" under \"scatters\"",
                ));
                entry.set("pays", pays);
            }
        }
        Some(())
    }

    fn reel_set(&mut self, set: &mut Node) {
        if !self.stops.are_too_many() {
            self.strips(set);
            layouts::lay_out(self.reader, set, &self.hints.symbols);
            self.stops.add_set(set, self.hints.reels.unwrap_or(1));
        }
    }

    fn strips(&mut self, set: &mut Node) {
        self.hints.set = Some(set.get("setId").and_then(Node::as_text).unwrap_or("base").into());
        if let Some(node) = set.get("strips")
            && let Some(file) = node.as_text().map(str::trim).filter(|file| strip_file::is_one(file))
        {
            self.json_strips(file, node.span).into_iter().for_each(|strips| set.set("strips", strips));
        } else if let Some(span) = set.get("strips").map(|node| node.span)
            && let Some(strips) = set.get("strips").and_then(|node| self.read(node, Workbook::strips))
        {
            set.set("strips", Node::from_json(&json!(strips.reels), span));
            match (strips.weights.map(|weights| json!(weights)), set.get("weights")) {
                (Some(weights), Some(written)) if weights != written.to_json() => {
                    let message = "the strips' table has other weights than these";
                    self.reader.error::<()>(written.span, message, "keep them in one place");
                }
                (Some(weights), _) => set.set("weights", Node::from_json(&weights, span)),
                (None, _) => {}
            }
        }
        let Some(mut counts) = set.get("counts").cloned() else { return };
        if let Some(rows) = self.read(&counts, Workbook::counts) {
            let table: Value = rows.into_iter().map(|row| (row.symbol, json!(row.counts))).collect();
            counts = Node::from_json(&table, counts.span);
        }
        let strips = match set.get("strips").or(set.get("weights")) {
            Some(_) => self.reader.error(
                counts.span,
                "\"counts\" cannot go with \"strips\" or \"weights\"",
                "keep one or the other",
            ),
            None => counts::lay_out(self.reader, &counts, &self.hints, &self.scatters),
        };
        if let Data::Object(members) = &mut set.data {
            members.retain(|member| member.key != "counts");
        }
        set.set("strips", Node::from_json(&json!(strips.unwrap_or_default()), counts.span));
    }

    /// `lines` is a file's name, or `{ "file": NAME, "topRow": 0 or 1 }`.
    fn lines(&mut self, node: &mut Node) -> Option<()> {
        let mut file = node.clone();
        if let Data::Object(_) = node.data {
            let fields = self.reader.object(node, "the table of lines", &["file", "topRow"])?;
            file.data = Data::Text(self.reader.required(fields, "file", "\"lines.csv\"")?.as_text()?.into());
            if let Some(top) = fields.get("topRow") {
                self.hints.top_row = Some(self.reader.whole(top, "\"topRow\"", 0..=1)? as u32);
            }
        }
        *node = Node::from_json(&json!(self.read(&file, Workbook::lines)?), node.span);
        Some(())
    }
}
