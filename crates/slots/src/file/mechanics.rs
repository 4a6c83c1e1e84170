//! The fields `mechanics` and `combos`.

use std::cell::OnceCell;

use oddsmith_gamefile::{Data, Node, Object, Reader};

use super::{Places, SymbolNames, paylines};
use crate::limits::{MAX_COMBOS, MAX_CREDITS, MAX_LINES, MAX_SYMBOLS};
use crate::mechanics::{Combo, Lines};
use crate::{Direction, Mechanic, SymbolSet, WildMultipliers};

const DIRECTIONS: &[(&str, Direction)] =
    &[("left", Direction::Left), ("both", Direction::Both), ("any", Direction::Any)];
const WILD_MULTIPLIERS: &[(&str, WildMultipliers)] = &[
    ("highest", WildMultipliers::Highest),
    ("product", WildMultipliers::Product),
    ("sum", WildMultipliers::Sum),
];

pub(super) fn read(
    reader: &mut Reader,
    node: &Node,
    combos: Option<&Node>,
    names: &SymbolNames,
    rows: Option<&[u8]>,
    built_in: &OnceCell<Vec<Vec<u8>>>,
    places: &mut Places,
) -> Option<(Mechanic, WildMultipliers)> {
    let fields = reader.object(node, "\"mechanics\"", &["type", "lines", "direction", "wildMultipliers"])?;
    let wild_multipliers = fields.get("wildMultipliers").map_or(Some(WildMultipliers::Highest), |node| {
        reader.choice(node, "way to combine wild multipliers", WILD_MULTIPLIERS)
    });
    let direction = fields
        .get("direction")
        .map_or(Some(Direction::Left), |node| reader.choice(node, "direction", DIRECTIONS));
    let kinds = [
        ("lines", None),
        ("ways", Some(&Mechanic::Ways)),
        ("clusters", Some(&Mechanic::Clusters)),
        ("count", Some(&Mechanic::Count)),
    ];
    let kind = reader.required(fields, "type", "\"lines\"")?;
    let mechanic = match reader.choice(kind, "mechanic", &kinds)? {
        Some(mechanic) => {
            refuse_line_settings(reader, fields, direction, combos);
            mechanic.clone()
        }
        None => {
            let paylines = reader.required(fields, "lines", "20, or a list of lines with one row a reel");
            let paylines = read_paylines(reader, paylines?, rows?, built_in, places);
            let combos =
                combos.map_or(Some(Vec::new()), |node| read_combos(reader, node, names, rows?.len(), places));
            Mechanic::Lines(Lines { paylines: paylines?, direction: direction?, combos: combos? })
        }
    };
    Some((mechanic, wild_multipliers?))
}

fn refuse_line_settings(
    reader: &mut Reader,
    fields: Object<'_>,
    direction: Option<Direction>,
    combos: Option<&Node>,
) {
    let direction = fields.get("direction").filter(|_| direction != Some(Direction::Left));
    let combos = combos.filter(|node| node.data != Data::List(Vec::new()));
    for (name, node) in [("lines", fields.get("lines")), ("direction", direction), ("combos", combos)] {
        if let Some(node) = node {
            reader.error::<()>(
                node.span,
                format!("\"{name}\" applies to the mechanic \"lines\" alone"),
                "remove it, or change the \"type\"",
            );
        }
    }
}

fn read_paylines(
    reader: &mut Reader,
    node: &Node,
    rows: &[u8],
    built_in: &OnceCell<Vec<Vec<u8>>>,
    places: &mut Places,
) -> Option<Vec<Vec<u8>>> {
    if let Data::Number(_) = node.data {
        let count = reader.whole(node, "the number of lines", 1..=MAX_LINES as u64)? as usize;
        let lines = built_in.get_or_init(|| paylines::built_in(rows, count)).clone();
        if lines.len() < count {
            let message = format!("this grid has only {} built-in lines", lines.len());
            return reader.error(
                node.span,
                message,
                "ask for fewer, or list the lines, each with one row a reel",
            );
        }
        return Some(lines);
    }
    let items = reader.list(node, "\"lines\"", 1..=MAX_LINES)?;
    let written = || {
        items
            .iter()
            .flat_map(|item| item.children().zip(rows))
            .map(|(cell, &rows)| (cell.as_decimal(), u128::from(rows)))
    };
    let counts_from_one =
        written().all(|(row, rows)| row.is_some_and(|(row, below)| below == 1 && (1..=rows).contains(&row)));
    if counts_from_one && written().any(|(row, rows)| row == Some((rows, 1))) {
        return reader.error(
            node.span,
            "these lines seem to count rows from 1, but the top row is 0",
            "take 1 from every number",
        );
    }
    places.lines = items.iter().map(|item| item.span).collect();
    reader.each(items, |reader, index, item| {
        let cells = reader.list(
            item,
            &format!("line {}, with one row a reel,", index + 1),
            rows.len()..=rows.len(),
        )?;
        reader.each(cells, |reader, reel, cell| {
            let what = format!("a row of reel {} (0 is the top)", reel + 1);
            reader.whole(cell, &what, 0..=u64::from(rows[reel]) - 1).map(|row| row as u8)
        })
    })
}

fn read_combos(
    reader: &mut Reader,
    node: &Node,
    names: &SymbolNames,
    reels: usize,
    places: &mut Places,
) -> Option<Vec<Combo>> {
    let items = reader.list(node, "\"combos\"", 0..=MAX_COMBOS)?;
    places.combos = items.iter().map(|item| item.span).collect();
    reader.each(items, |reader, _, item| {
        let combo = reader.object(item, "the combo", &["match", "pay", "anyOrder", "multiplied"])?;
        let pay = reader
            .required(combo, "pay", "5")
            .and_then(|node| reader.whole(node, "\"pay\"", 0..=MAX_CREDITS));
        let mut flag = |key, default| {
            combo.get(key).map_or(Some(default), |node| reader.flag(node, &format!("\"{key}\"")))
        };
        let (any_order, multiplied) = (flag("anyOrder", false), flag("multiplied", true));
        let pattern = reader.required(combo, "match", r#"[["bar"], ["bar", "seven"], "*"]"#)?;
        let pattern = reader.list(pattern, "\"match\", with one entry a reel,", reels..=reels)?;
        let reels = reader.each(pattern, |reader, _, entry| read_choices(reader, entry, names))?;
        Some(Combo { reels, pay: pay?, any_order: any_order?, multiplied: multiplied? })
    })
}

fn read_choices(reader: &mut Reader, node: &Node, names: &SymbolNames) -> Option<SymbolSet> {
    match &node.data {
        Data::Text(text) if text == "*" => Some(SymbolSet::ALL),
        Data::List(_) => names.set(reader, node, "what a reel may show", 1..=MAX_SYMBOLS),
        _ => Some(SymbolSet::from_iter([names.id(reader, node)?])),
    }
}
