//! The values that several features share: lists, weights and prizes.

use std::ops::RangeInclusive;

use oddsmith_gamefile::{Data, Member, Node, Reader, quoted};

use super::Settings;
use crate::limits::{MAX_AWARD, MAX_SYMBOLS};
use crate::{During, Jackpot, Prize, SymbolId, Weighted};

const PRIZE_FIELDS: &[&str] = &["value", "jackpot", "spins", "bonus"];

/// An object whose values are weights. `key` reads what each is the weight of.
pub(super) fn weighted<T>(
    reader: &mut Reader,
    node: &Node,
    what: &str,
    mut key: impl FnMut(&mut Reader, &Member) -> Option<T>,
) -> Option<Weighted<T>> {
    let members = reader.members(node, what)?;
    let entries = reader.each(members, |reader, _, member| {
        let (item, weight) =
            (key(reader, member), reader.whole(&member.value, "a weight", 0..=u32::MAX.into()));
        Some((item?, weight? as u32))
    })?;
    Weighted::new(entries).or_else(|| {
        let message = format!("these weights must add up to between 1 and {}", u32::MAX);
        reader.error(node.span, message, "give an entry a weight, or scale the weights down")
    })
}

impl<'a> Settings<'a> {
    /// The same getters for an object inside the entry.
    pub fn within<'b>(&'b mut self, node: &'b Node) -> Settings<'b> {
        Settings { reader: self.reader, entry: node, context: self.context }
    }

    /// Reports a fault of the entry as a whole.
    pub fn refuse<T>(&mut self, message: &str, fix: &str) -> Option<T> {
        self.reader.error(self.entry.get("id").unwrap_or(self.entry).span, message, fix)
    }

    /// A field that has no default. `example` is a value for it, to show in the fix.
    pub fn required(&mut self, key: &str, example: &str) -> Option<&'a Node> {
        self.get(key)
            .or_else(|| self.refuse(&format!("this needs \"{key}\""), &format!("add \"{key}\": {example}")))
    }

    /// The height of each reel.
    pub fn rows(&self) -> Option<&'a [u8]> {
        self.context.rows
    }

    /// Reads every item of a list, so that each bad one is reported.
    pub fn each<T>(
        &mut self,
        node: &Node,
        what: &str,
        length: RangeInclusive<usize>,
        mut read: impl FnMut(&mut Self, &Node) -> Option<T>,
    ) -> Option<Vec<T>> {
        let items = self.reader.list(node, what, length)?;
        items.iter().map(|item| read(self, item)).collect::<Vec<_>>().into_iter().collect()
    }

    /// One of a fixed set of words; without the field, the first.
    pub fn choice<T: Copy>(&mut self, key: &str, options: &[(&str, T)]) -> Option<T> {
        match self.get(key) {
            Some(node) => self.reader.choice(node, &format!("value of \"{key}\""), options),
            None => options.first().map(|&(_, first)| first),
        }
    }

    /// The field `during`.
    pub fn during(&mut self, default: During) -> Option<During> {
        let options = [("paid", During::Paid), ("free", During::Free), ("always", During::Always)];
        self.get("during").map_or(Some(default), |_| self.choice("during", &options))
    }

    /// One of the game's symbols. The inner `None` is for a field that is left out.
    pub(crate) fn optional_symbol(&mut self, key: &str) -> Option<Option<SymbolId>> {
        self.get(key).map_or(Some(None), |node| self.context.names.id(self.reader, node).map(Some))
    }

    /// The index of a reel set. The inner `None` is for a field that is left out.
    pub(crate) fn optional_reel_set(&mut self, key: &str) -> Option<Option<usize>> {
        self.get(key).map_or(Some(None), |_| self.reel_set(key).map(Some))
    }

    /// A list of at least `least` different symbols, in order.
    pub fn symbols(&mut self, node: &Node, least: usize) -> Option<Vec<SymbolId>> {
        let mut seen = Vec::new();
        self.each(node, "a list of symbols", least..=MAX_SYMBOLS, |settings, item| {
            let id = settings.context.names.id(settings.reader, item)?;
            if seen.contains(&id) {
                return settings.reader.error(item.span, "this symbol is listed twice", "remove one");
            }
            seen.push(id);
            Some(id)
        })
    }

    /// One symbol, or `{ "A": 1, "K": 3 }` for a draw by weight.
    pub(crate) fn weighted_symbols(&mut self, node: &Node) -> Option<Weighted<SymbolId>> {
        let names = self.context.names;
        match node.data {
            Data::Text(_) | Data::Number(_) => names.id(self.reader, node).map(Weighted::only),
            _ => weighted(self.reader, node, "the weights of symbols", |reader, member| {
                names.id_of(reader, member.key_span, &member.key)
            }),
        }
    }

    /// A number from 1 to `most`, or `{ "2": 1, "3": 4 }` for a draw by weight.
    pub(crate) fn weighted_numbers(&mut self, node: &Node, what: &str, most: u8) -> Option<Weighted<u8>> {
        if !matches!(node.data, Data::Object(_)) {
            return Some(Weighted::only(self.reader.whole(node, what, 1..=most.into())? as u8));
        }
        weighted(self.reader, node, what, |reader, member| {
            member.key.parse().ok().filter(|number| (1..=most).contains(number)).or_else(|| {
                let message =
                    format!("{what} must be a whole number from 1 to {most}, not {}", quoted(&member.key));
                reader.error(member.key_span, message, "change or remove it")
            })
        })
    }

    /// The tier of the game's `jackpots` that `node` names.
    pub fn jackpot(&mut self, node: &Node) -> Option<&'a Jackpot> {
        let (name, tiers) = (self.reader.text(node, "a jackpot's name")?, self.context.jackpots?);
        tiers.iter().find(|tier| tier.name == name).or_else(|| match tiers {
            [] => self.reader.error(
                node.span,
                format!("the game has no jackpots, so {} has no value", quoted(name)),
                format!("add \"jackpots\": {{ {}: 100 }} to the game", quoted(name)),
            ),
            _ => {
                let known: Vec<&str> = tiers.iter().map(|tier| tier.name.as_str()).collect();
                self.reader.unknown(node.span, "jackpot", name, &known)
            }
        })
    }

    /// The entry's `value` or `jackpot`, as a prize of credits alone.
    pub(crate) fn amount(&mut self) -> Option<Prize> {
        match (self.get("value"), self.get("jackpot")) {
            (Some(_), Some(node)) => self.reader.error(
                node.span,
                "a prize has a \"value\" or a \"jackpot\", not both",
                "remove one",
            ),
            (Some(node), None) => self.multiple_of_cost(node, "\"value\"").map(Prize::of_credits),
            (None, Some(node)) => self
                .jackpot(node)
                .map(|tier| Prize { jackpot: Some(tier.name.clone()), ..Prize::of_credits(tier.credits) }),
            (None, None) => Some(Prize::default()),
        }
    }

    /// A multiple of the cost, or an object with a prize's fields and any of `more`.
    pub fn prize(&mut self, node: &Node, more: &[&str]) -> Option<Prize> {
        if let Data::Text(name) = &node.data
            && name.starts_with(char::is_alphabetic)
        {
            let fix = "write { \"jackpot\": NAME }, { \"bonus\": NAME }, { \"spins\": 10 }, or a multiple of the cost";
            return self.reader.error(
                node.span,
                format!("a prize cannot be the bare name {}", quoted(name)),
                fix,
            );
        }
        if !matches!(node.data, Data::Object(_)) {
            return self.multiple_of_cost(node, "a prize").map(Prize::of_credits);
        }
        self.reader.object(node, "a prize", &[PRIZE_FIELDS, more].concat())?;
        let mut fields = self.within(node);
        let (amount, spins) = (fields.amount(), fields.whole("spins", 0..=MAX_AWARD, 0));
        let bonus =
            node.get("bonus").map_or(Some(None), |name| self.reader.text(name, "\"bonus\"").map(Some));
        let spins = Some(spins? as u32).filter(|&spins| spins > 0);
        Some(Prize { spins, bonus: bonus?.map(Into::into), ..amount? })
    }
}
