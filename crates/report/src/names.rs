//! What reports call a game and its features.

use oddsmith_core::Setup;

/// A share's or a feature's name, for people.
pub(crate) fn label(name: &str) -> &str {
    match name {
        "base" => "Base game",
        "scatters" => "Scatter pays",
        "cascades" => "Cascades",
        "freeGames" => "Free games",
        "holdAndSpin" => "Hold-and-spin",
        "expandingReels" => "Expanding reels",
        "tower" => "Tower",
        "randomWilds" => "Random wilds",
        "stickyWilds" => "Sticky wilds",
        "walkingWilds" => "Walking wilds",
        "respins" => "Respins",
        "mystery" => "Mystery symbols",
        "symbolSwap" => "Symbol swap",
        "symbolUpgrade" => "Symbol upgrade",
        "growingMultiplier" => "Growing multiplier",
        "wheel" => "Wheel",
        "bonusBalls" => "Bonus balls",
        "pick" => "Pick",
        "meter" => "Meter",
        "trail" => "Trail",
        "mode" => "Bought prize",
        "bigWinCelebration" => "Big-win celebration",
        "combos" => "Combos",
        "otherFeatures" => "Other features",
        "maxWin" => "Lost to the cap",
        other => other,
    }
}

pub(crate) fn heading(game: &str, profile: Option<&str>) -> String {
    profile.map_or(game.into(), |profile| format!("{game}, profile {profile}"))
}

/// A game's name with its profile and bet mode.
pub(crate) fn heading_in(game: &str, setup: &Setup) -> String {
    heading(game, setup.profile.as_deref())
        + &setup.mode.as_ref().map_or(String::new(), |mode| format!(", mode {mode}"))
}
