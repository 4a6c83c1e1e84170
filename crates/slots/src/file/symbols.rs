//! The field `symbols`, and the roles that `paytable`, `wilds` and `scatters` give them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use oddsmith_gamefile::{Node, Object, Problem, Reader, Span, quoted};

use super::Places;
use super::settings::{Context, count_table, multiple_of_cost};
use super::size::{MAX_NAME_LENGTH, name_of};
use crate::features::FreeGames;
use crate::limits::{MAX_CREDITS, MAX_MULTIPLIER, MAX_SYMBOLS};
use crate::{CountTable, Feature, Symbol, SymbolId, SymbolSet, Wild};

/// The names of a game's symbols, by id.
#[derive(Debug, Clone)]
pub(super) struct SymbolNames(Vec<String>);

fn name_in<'a>(reader: &mut Reader, node: &'a Node) -> Option<&'a str> {
    name_of(node).or_else(|| reader.text(node, "a symbol"))
}

impl SymbolNames {
    pub(super) fn read(reader: &mut Reader, node: &Node, places: &mut Places) -> Option<Self> {
        let mut names = Self(Vec::new());
        for item in reader.list(node, "\"symbols\"", 1..=MAX_SYMBOLS)? {
            let Some(name) = name_in(reader, item) else { continue };
            if names.find(name).is_some() {
                reader.error::<()>(
                    item.span,
                    format!("the symbol {} is listed twice", quoted(name)),
                    "remove one",
                );
                continue;
            }
            if name.trim().is_empty() {
                let rule = format!("a symbol's name is 1 to {MAX_NAME_LENGTH} printable characters");
                reader.error::<()>(
                    item.span,
                    rule,
                    "rename it; an empty cell can be a symbol named \"blank\"",
                );
            }
            names.0.push(name.into());
            places.symbols.push(item.span);
        }
        Some(names)
    }

    /// The id of the symbol with exactly this name.
    pub fn find(&self, name: &str) -> Option<SymbolId> {
        self.0.iter().position(|known| known == name).map(|index| index as SymbolId)
    }

    pub(super) fn id_of(&self, reader: &mut Reader, span: Span, name: &str) -> Option<SymbolId> {
        self.find(name).or_else(|| {
            reader.unknown(span, "symbol", name, &self.0.iter().map(String::as_str).collect::<Vec<_>>())
        })
    }

    /// The symbol that `node` names.
    pub fn id(&self, reader: &mut Reader, node: &Node) -> Option<SymbolId> {
        let name = name_in(reader, node)?;
        self.id_of(reader, node.span, name)
    }

    /// The symbols that a list names.
    pub fn set(
        &self,
        reader: &mut Reader,
        node: &Node,
        what: &str,
        length: RangeInclusive<usize>,
    ) -> Option<SymbolSet> {
        let items = reader.list(node, what, length)?;
        Some(reader.each(items, |reader, _, item| self.id(reader, item))?.into_iter().collect())
    }
}

pub(super) fn read_roles(
    reader: &mut Reader,
    context: Context<'_>,
    features: &[Arc<dyn Feature>],
    places: &mut Places,
) -> Option<Vec<Symbol>> {
    let plain = |name: &String| Symbol::blank(name.clone());
    let mut roles = Roles { reader, context, places, symbols: context.names.0.iter().map(plain).collect() };
    let scatters = roles.read_scatters();
    for feature in features.iter().filter(|feature| feature.id() == FreeGames::ID) {
        roles.symbols[usize::from(feature.trigger_symbol()?)].scatter_pays.get_or_insert_default();
    }
    let is_replaceable = |&(id, symbol): &(SymbolId, &Symbol)| {
        symbol.scatter_pays.is_none() && !features.iter().any(|feature| feature.trigger_symbol() == Some(id))
    };
    let replaceable = (0..).zip(&roles.symbols).filter(is_replaceable).map(|(id, _)| id).collect();
    let wilds = roles.read_wilds(replaceable);
    let paytable = roles.read_paytable();
    scatters.and(wilds).and(paytable).map(|()| roles.symbols)
}

struct Roles<'a> {
    reader: &'a mut Reader,
    context: Context<'a>,
    places: &'a mut Places,
    symbols: Vec<Symbol>,
}

impl Roles<'_> {
    /// Reads each entry of a list of wilds or scatters, and refuses a symbol's second entry.
    fn read_entries(
        &mut self,
        node: &Node,
        role: &str,
        fields: &[&str],
        mut read: impl FnMut(&mut Self, SymbolId, Object<'_>) -> Option<()>,
    ) -> Option<()> {
        let mut seen = Vec::new();
        let entries = self.reader.list(node, &format!("\"{role}s\""), 0..=MAX_SYMBOLS)?;
        let mut read_entry = |entry| {
            let what = format!("the {role}");
            let fields = self.reader.object(entry, &what, fields)?;
            let symbol = self.reader.required(fields, "symbol", &format!("\"{}\"", role.to_uppercase()))?;
            let id = self.context.names.id(self.reader, symbol)?;
            if seen.contains(&id) {
                return self.reader.error(
                    symbol.span,
                    format!("this symbol is listed as a {role} twice"),
                    "keep one entry",
                );
            }
            seen.push(id);
            read(self, id, fields)
        };
        let faulty = entries.iter().map(&mut read_entry).filter(Option::is_none).count();
        (faulty == 0).then_some(())
    }

    /// The symbol that takes a role by its name, in a file that does not list that role.
    fn by_name(&mut self, name: &str) -> Option<&mut Symbol> {
        let nearly = self.symbols.iter().position(|symbol| symbol.name.eq_ignore_ascii_case(name));
        if let Some(index) = nearly.filter(|_| self.context.names.find(name).is_none()) {
            let (written, role) = (quoted(&self.symbols[index].name), name.to_lowercase());
            self.reader.report(Problem::warning(
                self.places.symbols.get(index).copied(),
                format!("{written} is not a {role}: only the name {name}, in capitals, takes that role by itself"),
                format!("add \"{role}s\": [{{ \"symbol\": {written} }}], or \"{role}s\": [] if it is meant as it is"),
            ));
        }
        self.symbols.iter_mut().find(|symbol| symbol.name == name)
    }

    fn read_scatters(&mut self) -> Option<()> {
        let Some(node) = self.context.top.get("scatters") else {
            self.by_name("SCATTER")
                .into_iter()
                .for_each(|symbol| symbol.scatter_pays = Some(CountTable::default()));
            return Some(());
        };
        self.read_entries(node, "scatter", &["symbol", "pays"], |roles, id, fields| {
            let pays = roles.symbols[usize::from(id)].scatter_pays.insert(CountTable::default());
            if let Some(node) = fields.get("pays") {
                let value = |reader: &mut Reader, node: &Node| {
                    multiple_of_cost(reader, node, "a scatter pay", roles.context.cost)
                };
                let (table, places) = count_table(roles.reader, node, "\"pays\"", value)?;
                roles.places.scatter_pays.extend(places.into_iter().map(|(count, span)| ((id, count), span)));
                *pays = table;
            }
            Some(())
        })
    }

    fn read_wilds(&mut self, replaceable: SymbolSet) -> Option<()> {
        let plain = Wild { stands_for: replaceable, multiplier: 1, expands: false };
        let Some(node) = self.context.top.get("wilds") else {
            self.by_name("WILD").into_iter().for_each(|symbol| symbol.wild = Some(plain));
            return Some(());
        };
        self.read_entries(
            node,
            "wild",
            &["symbol", "multiplier", "except", "expands"],
            |roles, id, fields| {
                let reader = &mut *roles.reader;
                let multiplier = fields
                    .get("multiplier")
                    .map_or(Some(1), |node| reader.whole(node, "\"multiplier\"", 1..=MAX_MULTIPLIER));
                let expands =
                    fields.get("expands").map_or(Some(false), |node| reader.flag(node, "\"expands\""));
                let except = fields.get("except").map_or(Some(SymbolSet::default()), |node| {
                    roles.context.names.set(reader, node, "\"except\"", 0..=MAX_SYMBOLS)
                })?;
                let stands_for = (0..MAX_SYMBOLS as SymbolId)
                    .filter(|&other| replaceable.contains(other) && !except.contains(other))
                    .collect();
                roles.symbols[usize::from(id)].wild =
                    Some(Wild { stands_for, multiplier: multiplier?, expands: expands? });
                Some(())
            },
        )
    }

    fn read_paytable(&mut self) -> Option<()> {
        let Some(node) = self.context.top.get("paytable") else { return Some(()) };
        let members = self.reader.members(node, "\"paytable\"")?;
        let read = self.reader.each(members, |reader, _, member| {
            let id = self.context.names.id_of(reader, member.key_span, &member.key);
            let value =
                |reader: &mut Reader, node: &Node| reader.whole(node, "a pay in credits", 0..=MAX_CREDITS);
            let (pays, places) =
                count_table(reader, &member.value, &format!("the pays of {}", quoted(&member.key)), value)?;
            let symbol = &mut self.symbols[usize::from(id?)];
            if symbol.scatter_pays.is_some() && symbol.wild.is_none() && !pays.is_empty() {
                let message = format!(
                    "{} is a scatter, so it pays anywhere on the screen and not from the paytable",
                    quoted(&member.key)
                );
                return reader.error(
                    member.key_span,
                    message,
                    "move its pays to its entry in \"scatters\", as multiples of the cost",
                );
            }
            symbol.pays = pays;
            self.places
                .pays
                .extend(places.into_iter().filter_map(|(count, span)| Some(((id?, count), span))));
            Some(())
        });
        read.map(drop)
    }
}
