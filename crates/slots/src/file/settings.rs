//! The kinds of value that a slot file is made of, and a feature's view of its own entry.

use std::ops::RangeInclusive;

use oddsmith_gamefile::{Data, Node, Object, Reader, Span, quoted};

use super::SymbolNames;
use crate::limits::MAX_CREDITS;
use crate::{CountRow, CountTable, Jackpot, SymbolId};

/// Counts go up to this; no grid has as many cells.
const MAX_COUNT: u32 = 1000;

/// What is known of the game by the time that its pays and features are read.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub names: &'a SymbolNames,
    pub set_ids: &'a [String],
    /// `None` if the cost is faulty, which has been reported.
    pub cost: Option<u64>,
    /// `None` if they are faulty, as with the cost.
    pub rows: Option<&'a [u8]>,
    pub jackpots: Option<&'a [Jackpot]>,
    pub top: Object<'a>,
}

/// A multiple of the cost, as credits.
pub(super) fn multiple_of_cost(
    reader: &mut Reader,
    node: &Node,
    what: &str,
    cost: Option<u64>,
) -> Option<u64> {
    let Some((numerator, denominator)) = node.as_decimal() else {
        let message = format!("{what} must be a multiple of the cost, not {}", node.describe());
        return reader.error(node.span, message, "write a plain number of 0 or more, with no quotes");
    };
    let cost = cost?;
    match numerator.checked_mul(cost.into()).filter(|scaled| scaled / denominator <= MAX_CREDITS.into()) {
        Some(scaled) if scaled % denominator == 0 => Some((scaled / denominator) as u64),
        Some(_) => reader.error(
            node.span,
            format!("{what} times the cost of {cost} is not a whole number of credits"),
            "round it, or scale up the cost and every pay",
        ),
        None => reader.error(
            node.span,
            format!("{what} times the cost would overflow the limit of {MAX_CREDITS} credits"),
            "lower it",
        ),
    }
}

fn parse_count_key(key: &str) -> Option<(u32, Option<u32>)> {
    let number = |text: &str| {
        let digits = Some(text.trim()).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
        digits.parse().ok().filter(|count| (1..=MAX_COUNT).contains(count))
    };
    if let Some(min) = key.trim().strip_suffix('+') {
        return Some((number(min)?, None));
    }
    let (min, max) = key.split_once(['-', '–']).unwrap_or((key, key));
    let (min, max) = (number(min)?, number(max)?);
    (min <= max).then_some((min, Some(max)))
}

/// A table by count, and the place of each row by its lowest count.
pub(super) fn count_table(
    reader: &mut Reader,
    node: &Node,
    what: &str,
    mut read_value: impl FnMut(&mut Reader, &Node) -> Option<u64>,
) -> Option<(CountTable, Vec<(u32, Span)>)> {
    let Data::Object(members) = &node.data else {
        let message = format!("{what} must be a table by count, not {}", node.describe());
        return reader.error(node.span, message, r#"write it as { "3": 5, "4-5": 20, "6+": 100 }"#);
    };
    let mut rows: Vec<CountRow> = Vec::new();
    let places = reader.each(members, |reader, _, member| {
        let value = read_value(reader, &member.value);
        let Some((min, max)) = parse_count_key(&member.key) else {
            let message = format!("{} is not a count from 1 to {MAX_COUNT}", quoted(&member.key));
            return reader.error(
                member.key_span,
                message,
                r#"write "3" for exactly three, "6-7" for a range or "8+" for eight or more"#,
            );
        };
        let row = CountRow::new(min, max, value.unwrap_or(0));
        if let Some(other) = rows.iter().find(|other| other.covers(row.min) || row.covers(other.min)) {
            let message = format!("the counts \"{}\" and \"{}\" overlap", other.key(), row.key());
            return reader.error(member.key_span, message, "give each count one key");
        }
        rows.push(row);
        value.map(|_| (min, member.key_span))
    })?;
    Some((CountTable::new(rows), places))
}

/// A feature's entry in a file. A getter that gives `None` has reported why.
pub struct Settings<'a> {
    /// For values that have no getter here, and for reporting problems.
    pub reader: &'a mut Reader,
    pub(super) entry: &'a Node,
    pub(super) context: Context<'a>,
}

impl<'a> Settings<'a> {
    /// A field of the entry. A feature given by its bare name has none.
    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.entry.get(key)
    }

    /// What a round costs, in credits.
    pub fn cost(&self) -> u64 {
        self.context.cost.unwrap_or(1)
    }

    /// A whole number in `range`.
    pub fn whole(&mut self, key: &str, range: RangeInclusive<u64>, default: u64) -> Option<u64> {
        self.get(key).map_or(Some(default), |node| self.reader.whole(node, &format!("\"{key}\""), range))
    }

    /// `true` or `false`.
    pub fn flag(&mut self, key: &str, default: bool) -> Option<bool> {
        self.get(key).map_or(Some(default), |node| self.reader.flag(node, &format!("\"{key}\"")))
    }

    /// One of the game's symbols; without the field, the one named `default`.
    pub fn symbol(&mut self, key: &str, default: &str) -> Option<SymbolId> {
        match self.get(key) {
            Some(node) => self.context.names.id(self.reader, node),
            None => self.context.names.find(default).or_else(|| {
                let message = format!(
                    "this feature names no \"{key}\", and the game has no symbol {} to use",
                    quoted(default)
                );
                self.reader.error(
                    self.entry.span,
                    message,
                    format!("write the feature as an object with \"{key}\": one of the symbols"),
                )
            }),
        }
    }

    /// The name of the game's only listed scatter, or else `SCATTER`.
    pub(crate) fn usual_scatter(&self) -> &'a str {
        let only = match self.context.top.get("scatters").map(|node| &node.data) {
            Some(Data::List(scatters)) if scatters.len() == 1 => {
                scatters[0].get("symbol").and_then(Node::as_text)
            }
            _ => None,
        };
        only.unwrap_or("SCATTER")
    }

    /// The index of a reel set; without the field, that of `base`.
    pub fn reel_set(&mut self, key: &str) -> Option<usize> {
        let Some(node) = self.get(key) else { return Some(0) };
        let id = self.reader.text(node, &format!("\"{key}\""))?;
        let known: Vec<&str> = self.context.set_ids.iter().map(String::as_str).collect();
        // With no set known, `reels` itself is faulty, and has its own message.
        known.first()?;
        known
            .iter()
            .position(|&other| other == id)
            .or_else(|| self.reader.unknown(node.span, "reel set", id, &known))
    }

    /// A chance written as `"1/12"` or `0.25`, as `(numerator, denominator)`.
    pub fn chance(&mut self, key: &str, default: (u64, u64)) -> Option<(u64, u64)> {
        let Some(node) = self.get(key) else { return Some(default) };
        let written = node.as_text().and_then(|text| {
            let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
            numerator.trim().parse().ok().zip(denominator.trim().parse().ok())
        });
        let decimal = || {
            node.as_decimal()
                .and_then(|(above, below)| u64::try_from(above).ok().zip(u64::try_from(below).ok()))
        };
        written.or_else(decimal).filter(|&(above, below)| below > 0 && above <= below).or_else(|| {
            let message = format!("\"{key}\" must be a chance from 0 to 1, not {}", node.describe());
            self.reader.error(
                node.span,
                message,
                "write a fraction in quotes, such as \"1/12\", or a number such as 0.25",
            )
        })
    }

    /// A multiple of the cost, as credits.
    pub fn multiple_of_cost(&mut self, node: &Node, what: &str) -> Option<u64> {
        multiple_of_cost(self.reader, node, what, self.context.cost)
    }

    /// A table by count of whole numbers in `range`.
    pub fn count_table(&mut self, node: &Node, what: &str, range: RangeInclusive<u64>) -> Option<CountTable> {
        let value = |reader: &mut Reader, node: &Node| {
            reader.whole(node, &format!("an entry of {what}"), range.clone())
        };
        count_table(self.reader, node, what, value).map(|(table, _)| table)
    }
}
