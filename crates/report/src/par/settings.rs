//! The settings of the features that no formula over the strips covers, with each draw's weights and each bonus's mean.

use oddsmith_slots::features::{
    BonusBalls, ExpandingReels, FreeGames, Meter, Pick, RandomWilds, SymbolSwap, Wheel,
};
use oddsmith_slots::{Feature, Prize, Rules, Weighted};
use serde_json::Value;

use super::expr::Expr;
use super::page::{NO_HEADINGS, Page, Role};
use crate::names::label;
use crate::round::prize as describe;

/// The fields of a feature's sheet that have a table of their own here.
const TABULATED: [&str; 8] = ["type", "segments", "pockets", "tiles", "steps", "becomes", "to", "least"];

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => "none".into(),
        Value::Bool(yes) => if *yes { "yes" } else { "no" }.into(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| format!("{key} {}", plain(value))).collect::<Vec<_>>().join(", ")
        }
        Value::Number(number) => number.to_string(),
    }
}

/// A row for each `(name, weight, credits)`, with formulas for its chance and for what it adds to the mean.
fn draw(page: &mut Page, title: &str, what: &str, rows: Vec<(String, u64, Option<u64>)>) {
    let pays = rows.iter().any(|row| row.2.is_some());
    let amounts = ["Credits", "Adds to the mean"].into_iter().filter(|_| pays);
    page.section(title, "", [what, "Weight", "Chance"].into_iter().chain(amounts));
    let total = page.ahead(rows.len(), 1, rows.iter().map(|row| row.1 as f64).sum());
    let mut cells = Vec::new();
    for (name, weight, credits) in rows {
        let chance = page.ahead(0, 1, weight as f64) / total.clone();
        let part = credits.map(|credits| {
            [credits.into(), (page.ahead(0, 2, chance.value) * page.ahead(0, 3, credits as f64)).decimal(4)]
        });
        cells.push(
            page.row(
                [name.into(), weight.into(), chance.percent(4)]
                    .into_iter()
                    .chain(part.into_iter().flatten())
                    .collect(),
            ),
        );
    }
    let sum =
        |column: usize| Expr::sum_of_range(&cells.iter().map(|row| row[column].clone()).collect::<Vec<_>>());
    let mean = pays.then(|| ["".into(), sum(4).decimal(4)]).into_iter().flatten();
    page.add(Role::Total, ["Total".into(), sum(1).whole(), "".into()].into_iter().chain(mean).collect());
}

fn weights<T>(page: &mut Page, title: &str, what: &str, table: &Weighted<T>, name: impl Fn(&T) -> String) {
    draw(page, title, what, table.iter().map(|(item, weight)| (name(item), weight.into(), None)).collect());
}

fn of_prize(prize: &Prize, weight: u64) -> (String, u64, Option<u64>) {
    (describe(prize), weight, Some(prize.credits))
}

fn chance(page: &mut Page, (above, below): (u64, u64)) {
    page.entry("chance", format!("{above} in {below}"));
}

fn tables(rules: &Rules, id: &str, page: &mut Page) {
    if let Some(reels) = rules.feature::<ExpandingReels>().filter(|reels| reels.id() == id) {
        for (reel, heights) in (1..).zip(&reels.heights) {
            weights(page, &format!("Heights of reel {reel}"), "Rows", heights, u8::to_string);
        }
    }
    if let Some(wilds) = rules.feature::<RandomWilds>().filter(|wilds| wilds.id() == id) {
        chance(page, wilds.chance);
        page.entry("reels", plain(&wilds.reels.iter().map(|reel| reel + 1).collect()));
        weights(page, "Random wilds at a time", "Wilds", &wilds.count, u8::to_string);
    }
    if let Some(swap) = rules.features_of::<SymbolSwap>().find(|swap| swap.id() == id) {
        chance(page, swap.chance);
        weights(page, &format!("{}: what is drawn", label(id)), "Symbol", &swap.to, |&to| rules.name(to));
    }
    if let Some(wheel) = rules.feature::<Wheel>().filter(|wheel| wheel.id() == id) {
        let segments =
            wheel.stops.iter().map(|(&segment, weight)| of_prize(&wheel.segments[segment], weight.into()));
        draw(page, "One spin of the wheel", "Segment", segments.collect());
    }
    if let Some(balls) = rules.feature::<BonusBalls>().filter(|balls| balls.id() == id) {
        let (rows, mut paths) = (balls.pockets.len() as u64 - 1, 1);
        let pocket = |(pocket, prize): (u64, &Prize)| {
            let row = of_prize(prize, paths);
            paths = paths * (rows - pocket) / (pocket + 1);
            row
        };
        draw(page, "One bonus ball", "Pocket", (0..).zip(&balls.pockets).map(pocket).collect());
    }
    if let Some(pick) = rules.feature::<Pick>().filter(|pick| pick.id() == id) {
        let tiles = pick.tiles.iter().map(|tile| {
            let (name, count, credits) = of_prize(&tile.prize, tile.count.into());
            let name = if tile.busts {
                "a bust".into()
            } else if tile.ends {
                name + ", and the end"
            } else {
                name
            };
            (name, count, credits)
        });
        draw(page, "The first tile of a pick", "Tile", tiles.collect());
    }
    if let Some(meter) = rules.features_of::<Meter>().find(|meter| meter.id() == id) {
        page.section(&format!("{}: prizes", label(id)), "", ["Level", "Prize"]);
        meter
            .steps
            .iter()
            .for_each(|step| drop(page.row(vec![step.at.into(), describe(&step.prize).into()])));
    }
}

/// Adds every feature that `is_described` leaves out, the reel sets' switches and what the bet mode buys.
pub(super) fn describe_all(rules: &Rules, is_described: impl Fn(&str) -> bool, page: &mut Page) {
    for set in &rules.reel_sets {
        let title = format!("A spin that asks for the reel set {}", set.id);
        set.switch
            .iter()
            .for_each(|switch| weights(page, &title, "Uses", switch, |&set| rules.reel_sets[set].id.clone()));
    }
    if let Some(prize) = &rules.bought {
        page.section("The bet mode", "", NO_HEADINGS);
        page.entry("After the paid spin", describe(prize));
    }
    if let Some(free) = rules.feature::<FreeGames>() {
        page.section(
            "How free games are played",
            "",
            ["Option", "Spins times", "Multiplier", "Reel set", "Retriggers"],
        );
        let options = free.options.iter().map(|option| (option.spins_times, option.plan));
        for (number, (times, plan)) in
            (1u64..).zip(options.chain(free.options.is_empty().then(|| (1, free.plan()))))
        {
            let (set, retrigger) =
                (rules.reel_sets[plan.reel_set].id.as_str(), plain(&free.retrigger.into()));
            page.row(vec![number.into(), times.into(), plan.multiplier.into(), set.into(), retrigger.into()]);
        }
    }
    for feature in rules.features.iter().filter(|feature| !is_described(feature.id())) {
        let Ok(Value::Object(fields)) = serde_json::to_value(feature.sheet(rules)) else { continue };
        page.section(label(feature.id()), "", NO_HEADINGS);
        for (key, value) in fields.iter().filter(|(key, _)| !TABULATED.contains(&key.as_str())) {
            page.entry(key, plain(value));
        }
        tables(rules, feature.id(), page);
    }
}
