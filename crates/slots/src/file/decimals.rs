//! Makes decimal pays whole, by multiplying the cost and every pay by the smallest factor that does it.

use oddsmith_gamefile::{Data, Node, Reader};

const MAX_SCALE: u128 = 1_000_000;
/// Where a prize may stand.
const PRIZES: [&[&str]; 6] = [
    &["features", "*", "segments", "*"],
    &["features", "*", "pockets", "*"],
    &["features", "*", "tiles", "*"],
    &["features", "*", "prize"],
    &["features", "*", "steps", "*", "prize"],
    &["modes", "*", "prize"],
];

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Credits,
    MultipleOfCost,
}

/// Visits every amount of a game, or of a profile.
fn each_amount(fields: &mut Node, visit: &mut dyn FnMut(&mut Node, Unit)) {
    let mut along = |path: &[&str], unit| walk(fields, path, &mut |node| visit(node, unit));
    along(&["paytable", "*", "*"], Unit::Credits);
    along(&["combos", "*", "pay"], Unit::Credits);
    along(&["scatters", "*", "pays", "*"], Unit::MultipleOfCost);
    along(&["features", "*", "values", "*", "value"], Unit::MultipleOfCost);
    along(&["features", "*", "fullGrid"], Unit::MultipleOfCost);
    along(&["jackpots", "*"], Unit::MultipleOfCost);
    along(&["modes", "*", "cost"], Unit::MultipleOfCost);
    along(&["modes", "*", "maxWin"], Unit::MultipleOfCost);
    for prize in PRIZES {
        along(prize, Unit::MultipleOfCost);
        along(&[prize, &["value"][..]].concat(), Unit::MultipleOfCost);
    }
    along(&["maxWin"], Unit::MultipleOfCost);
    walk(fields, &["profiles", "*"], &mut |profile| each_amount(profile, visit));
}

fn walk(node: &mut Node, path: &[&str], visit: &mut dyn FnMut(&mut Node)) {
    match path {
        [] => visit(node),
        ["*", rest @ ..] => node.children_mut().for_each(|child| walk(child, rest, visit)),
        [key, rest @ ..] => node.get_mut(key).into_iter().for_each(|child| walk(child, rest, visit)),
    }
}

/// Gives each number the spelling that it has in a stored definition, so that both are the same game.
pub(super) fn round_as_stored(node: &mut Node) {
    if let Data::Number(written) = &mut node.data
        && written.parse::<u64>().is_err()
        && let Ok(stored) = written.parse::<serde_json::Number>()
    {
        *written = stored.to_string();
    }
    if matches!(node.data, Data::List(_) | Data::Object(_)) {
        node.children_mut().for_each(round_as_stored);
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The cost as written, or one credit a line.
fn cost_of(root: &Node) -> Option<(u128, u128)> {
    let lines = || root.get("mechanics")?.get("lines");
    match root.get("cost").or_else(lines)? {
        Node { data: Data::List(lines), .. } => Some((lines.len() as u128, 1)),
        number => number.as_decimal(),
    }
}

pub(super) fn scale_to_whole_credits(reader: &mut Reader, root: &mut Node) -> Option<()> {
    let cost = cost_of(root).filter(|&(above, below)| above > 0 && below <= MAX_SCALE)?;
    let mut scale = cost.1 / gcd(cost.0, cost.1);
    each_amount(root, &mut |node, unit| {
        let per = if unit == Unit::Credits { (1, 1) } else { cost };
        let credits = node
            .as_decimal()
            .and_then(|(above, below)| above.checked_mul(per.0).zip(below.checked_mul(per.1)));
        let Some(needed) = credits.map(|(above, below)| below / gcd(above, below)) else { return };
        match (scale / gcd(scale, needed)).checked_mul(needed).filter(|&wider| wider <= MAX_SCALE) {
            Some(wider) => scale = wider,
            None => {
                let message = "this has too many decimal places to become whole credits";
                reader.error::<()>(node.span, message, "round it to six places or fewer");
            }
        }
    });
    if scale == 1 {
        return Some(());
    }
    let scaled = |(above, below): (u128, u128)| {
        let product = above.checked_mul(scale).filter(|product| product % below == 0)?;
        Some(Data::Number((product / below).to_string()))
    };
    each_amount(root, &mut |node, unit| {
        if let Some(whole) = node.as_decimal().filter(|_| unit == Unit::Credits).and_then(scaled) {
            node.data = whole;
        }
    });
    let span = root.get("cost").map_or(root.span, |node| node.span);
    root.set("cost", Node { span, data: scaled(cost)? });
    Some(())
}
