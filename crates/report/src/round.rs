//! A round's events as lines of text.

use oddsmith_core::Step;
use oddsmith_slots::{Coin, PaidWin, Placed, Prize, SlotEvent, WinKind};

use crate::names::label;
use crate::text::grouped;

/// A slot's round in words and screens. Any other game's events are given as JSON, one a line.
pub fn describe_round(step: &Step) -> String {
    let describe = |json: &str| {
        serde_json::from_str(json).ok().and_then(|event| slot_event(&event)).unwrap_or_else(|| json.into())
    };
    step.events.iter().map(|event| describe(event.get())).collect::<Vec<_>>().join("\n")
}

fn grid(screen: &[Vec<String>]) -> String {
    let width = screen.iter().flatten().map(|name| name.chars().count()).max().unwrap_or(0);
    let row = |row: usize| {
        let cells: Vec<String> = screen
            .iter()
            .map(|reel| format!("{:width$}", reel.get(row).map_or("", String::as_str)))
            .collect();
        format!("\n    {}", cells.join("  ").trim_end())
    };
    (0..screen.iter().map(Vec::len).max().unwrap_or(0)).map(row).collect()
}

fn win(win: &PaidWin) -> String {
    let symbol = win.symbol.as_deref().unwrap_or_default();
    let what = match (win.kind, win.line, win.ways) {
        (_, Some(line), _) => format!("line {}: {}", line + 1, win.symbols.join(" ")),
        (_, _, Some(ways)) => {
            format!("{symbol} on {} reels, {ways} way{}", win.count, if ways == 1 { "" } else { "s" })
        }
        (WinKind::Cluster, ..) => format!("a cluster of {} {symbol}", win.count),
        (WinKind::Feature, ..) => win.feature.clone().unwrap_or_default(),
        _ => format!("{} {symbol} anywhere", win.count),
    };
    let multiplier = if win.multiplier > 1 { format!(" (x{})", win.multiplier) } else { String::new() };
    format!("  {what} pays {}{multiplier}\n", grouped(win.credits))
}

fn coins(coins: &[Coin]) -> String {
    let values: Vec<String> = coins.iter().map(|coin| grouped(coin.credits)).collect();
    if values.is_empty() { "nothing".into() } else { values.join(" + ") }
}

fn placed(symbols: &[Placed]) -> String {
    let one = |placed: &Placed| {
        format!("{} on reel {}, row {}", placed.symbol, placed.cell.0 + 1, placed.cell.1 + 1)
    };
    symbols.iter().map(one).collect::<Vec<_>>().join("; ")
}

pub(crate) fn prize(prize: &Prize) -> String {
    let parts = [
        prize.jackpot.as_ref().map(|tier| format!("the jackpot {tier}")),
        (prize.credits > 0).then(|| format!("{} credits", grouped(prize.credits))),
        prize.spins.map(|spins| format!("{spins} free spins")),
        prize.bonus.as_ref().map(|bonus| format!("the bonus {bonus}")),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() { "nothing".into() } else { parts.join(", ") }
}

fn slot_event(event: &SlotEvent) -> Option<String> {
    Some(match event {
        SlotEvent::Spin { reel_set, stops, screen, locked, .. } => {
            let stops = if stops.is_empty() { "from its bags".into() } else { format!("stops {stops:?}") };
            let locked = locked.map_or(String::new(), |rows| format!(", with the top {rows} locked"));
            format!("Spin on {reel_set}, {stops}{locked}{}", grid(screen))
        }
        SlotEvent::Held { feature, symbols, respin } => {
            format!(
                "{}: {} {}",
                label(feature),
                if *respin { "a respin with" } else { "holding" },
                placed(symbols)
            )
        }
        SlotEvent::SymbolsChanged { feature, symbols } => {
            format!("  {}: {}", label(feature), placed(symbols))
        }
        SlotEvent::RowsUnlocked { locked } => format!("  Rows unlock; {locked} still locked"),
        SlotEvent::MultiplierChanged { multiplier } => format!("  The multiplier grows to x{multiplier}"),
        SlotEvent::MeterChanged { feature, gained, value, .. } => {
            format!("  {} gains {gained}, and stands at {value}", label(feature))
        }
        SlotEvent::BonusStarted { feature, .. } => format!("  {} begins", label(feature)),
        SlotEvent::WheelSpun { segment } => format!("  The wheel stops on segment {}", segment + 1),
        SlotEvent::BallDropped { pocket, .. } => format!("  A ball falls into pocket {}", pocket + 1),
        SlotEvent::ChoiceOffered { options, can_collect, .. } => {
            format!(
                "  The player may choose from {}{}",
                options.len(),
                if *can_collect { ", or collect" } else { "" }
            )
        }
        SlotEvent::Chosen { index, tile, .. } => {
            let found = tile.map_or(String::new(), |tile| format!(", which hides tile {}", tile + 1));
            format!("  The player takes number {}{found}", index + 1)
        }
        SlotEvent::PrizeWon { feature, prize: won } => format!("  {} gives {}", label(feature), prize(won)),
        SlotEvent::BonusEnded { feature, .. } => format!("  {} ends", label(feature)),
        SlotEvent::FreeGamesAwarded { spins, cells, .. } if cells.is_empty() => {
            format!("  {spins} free spins are added")
        }
        SlotEvent::WildExpanded { cell, symbol } => format!("  {symbol} fills reel {}", cell.0 + 1),
        SlotEvent::Wins { wins, total, .. } => {
            format!("{}  total {}", wins.iter().map(win).collect::<String>(), grouped(total))
        }
        SlotEvent::Cascade { removed, screen, multiplier } => {
            format!("  Cascade of {} cells, x{multiplier}{}", removed.len(), grid(screen))
        }
        SlotEvent::FreeGamesAwarded { spins, cells, .. } => {
            format!("  {} scatters give {spins} free spins", cells.len())
        }
        SlotEvent::FreeGamesStarted { spins, multiplier } => {
            format!("Free games start: {spins} spins at x{multiplier}")
        }
        SlotEvent::FreeSpin { number, of } => format!("Free spin {number} of {of}"),
        SlotEvent::FreeGamesEnded { spins, credits } => {
            format!("Free games end: {spins} spins won {}", grouped(credits))
        }
        SlotEvent::HoldStarted { coins: held, respins, .. } => {
            format!("  Hold-and-spin starts with {}; {respins} respins", coins(held))
        }
        SlotEvent::Respin { landed, respins } => format!("  Respin lands {}; {respins} left", coins(landed)),
        SlotEvent::HoldEnded { full_grid } => {
            format!("  Hold-and-spin ends{}", if *full_grid { " with a full grid" } else { "" })
        }
        SlotEvent::Custom { feature, data } => format!("  {feature}: {data}"),
        SlotEvent::MaxWin { credits } => format!("The cap of {} is reached", grouped(credits)),
        SlotEvent::RoundEnded { credits } => format!("The round pays {} credits", grouped(credits)),
        _ => return None,
    })
}
