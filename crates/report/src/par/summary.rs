//! The first sheet, and the distribution of wins.

use oddsmith_core::{AnyGame, Money, Setup};
use oddsmith_slot_math::JackpotFigures;
use oddsmith_slots::{Direction, FeatureSheet, Mechanic, Rules};

use super::expr::Expr;
use super::facts::Facts;
use super::page::{Cell, NO_HEADINGS, Page, Role};
use super::spin::Basis;

/// The normal quantile of a two-sided 90 % band, as the trade rounds it.
pub(super) const VOLATILITY_FACTOR: f64 = 1.65;

fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if texts.is_empty() { "none".into() } else { texts.join(", ") }
}

/// Starts the sheet, and gives the cell with the cost.
pub(super) fn configuration(game: &dyn AnyGame, setup: &Setup, rules: &Rules) -> (Page, Expr) {
    let (info, mut page) = (game.info(), Page::new("Summary"));
    page.section("Configuration", "", NO_HEADINGS);
    page.entry("Game", format!("{} ({})", info.title, info.id));
    page.entry("Profile", setup.profile.as_deref().unwrap_or("default"));
    setup.mode.iter().for_each(|mode| drop(page.entry("Bet mode", mode.as_str())));
    page.entry("Game file SHA-256", game.rules().definition_hash.to_string());
    page.entry(
        "Made by",
        format!("Oddsmith {}, slot rules version {}", env!("CARGO_PKG_VERSION"), info.rules_version),
    );
    page.entry("Grid", format!("{} reels, with rows {}", rules.rows.len(), joined(&rules.rows)));
    let mechanic = match &rules.mechanic {
        Mechanic::Lines(lines) => {
            let direction = match lines.direction {
                Direction::Left => "from the left",
                Direction::Both => "from both sides",
                _ => "from any reel",
            };
            format!(
                "{} line{}, {direction}",
                lines.paylines.len(),
                if lines.paylines.len() == 1 { "" } else { "s" }
            )
        }
        Mechanic::Ways => format!(
            "{}{} ways",
            if rules.features.iter().any(|feature| ["tower", "expandingReels"].contains(&feature.id())) {
                "up to "
            } else {
                ""
            },
            rules.rows.iter().copied().map(u64::from).product::<u64>()
        ),
        Mechanic::Clusters => "clusters".into(),
        _ => "copies anywhere".into(),
    };
    page.entry("Pays by", mechanic);
    page.entry("Features", joined(rules.features.iter().map(|feature| crate::names::label(feature.id()))));
    page.entry(
        "Cap",
        rules
            .max_win
            .map_or("none".into(), |cap| format!("{} times the cost", cap as f64 / rules.cost as f64)),
    );

    page.section(
        "Wagers",
        "A win is its credits times the stake, divided by the credits that a stake buys.",
        NO_HEADINGS,
    );
    let cost = page.entry("Cost of a round, in credits", rules.cost);
    if let Some(wager) = &info.wager {
        if !wager.modes.is_empty() {
            page.entry("Credits that a stake buys", wager.cost);
            page.entry(
                "Bet modes, with their costs",
                joined(wager.modes.iter().map(|mode| format!("{} {}", mode.id, mode.cost))),
            );
        }
        for (currency, stakes) in &wager.stakes {
            page.entry(&format!("Stakes in {currency}"), joined(stakes));
        }
        if let Ok(cent) = Money::from_units(1).scaled(1, 100) {
            page.entry("Default stakes, in a currency with cents", joined(wager.ladder("", cent)));
        }
    }
    (page, cost)
}

pub(super) fn cycles(page: &mut Page, rules: &Rules, cycles: impl Iterator<Item = Expr>) {
    page.section("Stops and cycle", "", ["Reel set", "Cycle", "Stops"]);
    for (set, cycle) in rules.reel_sets.iter().zip(cycles) {
        let weighted = if set.strips.iter().any(|strip| strip.is_weighted()) { ", weighted" } else { "" };
        let weighted = if set.is_bag { ", in bags: each cell is drawn on its own" } else { weighted };
        page.row(vec![
            set.id.as_str().into(),
            if set.is_bag { "".into() } else { cycle.whole() },
            (joined(set.strips.iter().map(|strip| strip.symbols().len())) + weighted).into(),
        ]);
    }
}

/// What the sheet of prizes leaves out, so that the parts add up to the RTP.
pub(super) fn remainder(
    rules: &Rules,
    facts: &Facts,
    never_ends: bool,
    parts: f64,
) -> Option<(String, Expr)> {
    let has_own_feature =
        rules.features.iter().any(|feature| matches!(feature.sheet(rules), FeatureSheet::Custom { .. }));
    let label = match (rules.max_win.is_some(), has_own_feature, facts.rtp_margin.is_some()) {
        _ if never_ends => "Free games, which only the cap ends",
        (false, false, false) => return None,
        (false, false, true) => "Sampling difference",
        (true, false, false) => "Cut by the cap",
        (true, false, true) => "The cap, and sampling",
        (_, true, _) => "Not listed by prize",
    };
    Some((label.into(), Expr::number(facts.rtp - parts)))
}

/// Adds the figures, and gives the RTP as the formulas have it. `rates` are the features' starts in a round.
pub(super) fn figures(
    page: &mut Page,
    facts: &Facts,
    basis: Basis,
    parts: &[(String, Expr)],
    rates: Vec<(String, Expr)>,
) -> f64 {
    page.section("Where the RTP comes from", "", ["Part", "RTP", "Share"]);
    let total = page.ahead(parts.len(), 1, parts.iter().map(|(_, part)| part.value).sum());
    let part = |(label, part): &(String, Expr)| {
        let share = page.ahead(0, 1, part.value).over(total.clone());
        page.row(vec![label.as_str().into(), part.clone().percent(4), share.percent(2)]).swap_remove(1)
    };
    let cells: Vec<Expr> = parts.iter().map(part).collect();
    page.add(Role::Total, vec!["Total".into(), Expr::sum_of_range(&cells).percent(4), "".into()]);

    let method = if facts.is_exact { "exact" } else { "simulated" };
    let rtp_method = facts
        .rtp_margin
        .map_or("exact".into(), |margin| format!("simulated, ± {:.4} points at 95 %", margin * 100.0));
    page.section("Figures", &facts.method, ["Figure", "Value", "Method"]);
    let mut figure = |label: &str, value: Cell, method: &str| {
        page.row(vec![label.into(), value, method.into()]).swap_remove(1)
    };
    let rtp = figure("RTP", total.clone().percent(6), &rtp_method);
    figure("RTP by oddsmith analyze", Expr::number(facts.rtp).percent(6), &rtp_method);
    for (label, play) in
        ["RTP of the best play", "RTP of the worst play"].into_iter().zip(facts.plays.iter().flatten())
    {
        figure(label, Expr::number(play.rtp).percent(6), &play.remark());
    }
    let hit_rate = figure("Hit rate", Expr::number(facts.hit_rate).percent(4), method);
    figure("Rounds to a win", hit_rate.one_in(), method);
    for (label, rate) in rates {
        figure(&label, rate.one_in(), if basis == Basis::Sample { "simulated" } else { "exact" });
    }
    let (name, multiple, chance) = facts.top_prize;
    figure(&format!("{name}, times the cost"), Expr::number(multiple).decimal(2), method);
    if facts.is_exact {
        figure(
            "Rounds to that prize",
            if chance > 0.0 { Expr::number(chance).one_in() } else { "too rare to tell".into() },
            method,
        );
    }
    let std_dev = figure("Standard deviation", Expr::number(facts.std_dev).decimal(4), method);
    let index =
        figure("Volatility index (1.65 σ)", (Expr::number(VOLATILITY_FACTOR) * std_dev).decimal(4), method);

    let note = "The RTP of this many rounds falls in the band 9 times in 10. It is a normal approximation, and rough for few rounds.";
    page.section("90 % bands of the RTP", note, ["Rounds", "From", "To"]);
    for rounds in (3..=7).map(|power| 10u64.pow(power)) {
        let root = Expr::new(format!("SQRT({})", page.ahead(0, 0, 0.0).text), (rounds as f64).sqrt());
        let half = index.clone() / root;
        page.row(vec![
            rounds.into(),
            (rtp.clone() - half.clone()).percent(2),
            (rtp.clone() + half).percent(2),
        ]);
    }
    total.value
}

pub(super) fn jackpots(page: &mut Page, jackpots: &[JackpotFigures]) {
    if jackpots.is_empty() {
        return;
    }
    let note = "Exact, before any cap. Their RTP is part of the features that give them.";
    page.section("Jackpots", note, ["Tier", "Credits", "Rounds to one", "RTP"]);
    for tier in jackpots {
        page.row(vec![
            tier.name.as_str().into(),
            tier.pay.into(),
            Expr::number(tier.hits).one_in(),
            Expr::number(tier.rtp).percent(4),
        ]);
    }
}

pub(super) fn wins(facts: &Facts) -> Page {
    let note = if facts.is_exact { "Exact, for whole rounds." } else { "Simulated, for whole rounds." };
    let mut page = Page::new("Wins");
    page.section("Wins by size", note, ["Times the cost", "Chance", "Rounds to one", "RTP"]);
    for band in &facts.wins.bands {
        let rounds = page.ahead(0, 1, band.probability).one_in();
        page.row(vec![
            band.label.as_str().into(),
            Expr::number(band.probability).percent(8),
            rounds,
            Expr::number(band.rtp).percent(4),
        ]);
    }
    page.section("Percentiles", "", ["Share of rounds", "Win at most, times the cost"]);
    for percentile in &facts.wins.percentiles {
        page.row(vec![
            Expr::number(percentile.level).percent(4),
            Expr::number(percentile.multiple).decimal(2),
        ]);
    }
    page
}
