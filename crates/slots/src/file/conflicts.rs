//! Features that cannot work together, or cannot work alone.

use oddsmith_gamefile::{Problem, Reader, Span, quoted};

use super::Places;
use super::modes::Mode;
use crate::features::{
    Cascades, ExpandingReels, FreeGames, GrowingMultiplier, HoldAndSpin, RandomWilds, Respins, StickyWilds,
    SymbolSwap, SymbolUpgrade, Tower, WalkingWilds,
};
use crate::{Mechanic, Prize, Rules};

const HOLDERS: &[&str] = &[StickyWilds::ID, WalkingWilds::ID, Respins::ID];

/// None of the first features can go with any of the second, for this reason.
const CLASHES: &[(&[&str], &[&str], &str)] = &[
    (HOLDERS, &[Cascades::ID], "a symbol cannot both keep its place and fall or leave"),
    (HOLDERS, &[ExpandingReels::ID], "the row of a symbol that stays may be gone on the next spin"),
    (&[WalkingWilds::ID], &[StickyWilds::ID], "a wild cannot both stay and walk"),
    (&[WalkingWilds::ID], &[Respins::ID], "each would decide the next respin"),
    (&[Tower::ID], &[ExpandingReels::ID], "each would set the reels' heights"),
    (&[HoldAndSpin::ID], &[Tower::ID, ExpandingReels::ID], "its respins need a grid of one size"),
];
const IN_FREE_GAMES: [&str; 3] = [StickyWilds::ID, GrowingMultiplier::ID, SymbolUpgrade::ID];
/// What can give a round a second screen.
const GOING_ON: [&str; 4] = [Cascades::ID, FreeGames::ID, Respins::ID, WalkingWilds::ID];

pub(super) fn check(reader: &mut Reader, rules: &Rules, modes: &[Mode], places: &Places) {
    let mut conflicts = Conflicts { reader, rules, places };
    conflicts.pairs();
    conflicts.mechanics();
    conflicts.symbols();
    for feature in &rules.features {
        let (id, prizes) = (feature.id(), feature.footprint().prizes);
        conflicts.prizes(&format!("the feature {}", quoted(id)), places.feature(id), &prizes);
        if conflicts.leads_back_to(id) {
            let message = format!("the bonus {} can start itself again through its prizes", quoted(id));
            conflicts.refuse(id, message, "take the \"bonus\" off one of those prizes");
        }
    }
    for mode in modes {
        let prizes: Vec<&Prize> = mode.sheet.prize.iter().collect();
        conflicts.prizes(&format!("the mode {}", quoted(&mode.sheet.id)), Some(mode.place), &prizes);
    }
}

struct Conflicts<'a> {
    reader: &'a mut Reader,
    rules: &'a Rules,
    places: &'a Places,
}

impl Conflicts<'_> {
    /// A feature with faulty settings counts too, so that its absence is no second error.
    fn has(&self, id: &str) -> bool {
        self.places.feature(id).is_some()
    }

    fn refuse(&mut self, id: &str, message: String, fix: &str) {
        self.reader.report(Problem::error(self.places.feature(id), message, fix));
    }

    fn clash(&mut self, id: &str, other: &str, reason: &str) {
        let message = format!("{} cannot work together with {}: {reason}", quoted(id), quoted(other));
        self.refuse(id, message, "remove one of the two");
    }

    fn pairs(&mut self) {
        for (firsts, seconds, reason) in CLASHES {
            for (first, second) in
                firsts.iter().flat_map(|first| seconds.iter().map(move |second| (first, second)))
            {
                if self.has(first) && self.has(second) {
                    self.clash(first, second, reason);
                }
            }
        }
        for id in IN_FREE_GAMES {
            if self.has(id) && !self.has(FreeGames::ID) {
                let message =
                    format!("{} works in free games, and the game has no \"freeGames\"", quoted(id));
                self.refuse(id, message, "add free games, or remove it");
            }
        }
        if self.has(Tower::ID) && !GOING_ON.iter().any(|id| self.has(id)) {
            let message =
                "\"tower\" unlocks rows for later screens, and a round of this game has only one".into();
            self.refuse(Tower::ID, message, "add cascades, free games or respins");
        }
    }

    fn mechanics(&mut self) {
        let (id, other, reason) = match &self.rules.mechanic {
            Mechanic::Lines(_) if self.has(ExpandingReels::ID) => {
                (ExpandingReels::ID, "lines", "a payline needs its rows on every spin")
            }
            Mechanic::Lines(lines) if self.has(Tower::ID) && !lines.combos.is_empty() => {
                (Tower::ID, "combos", "a combo takes in its whole line, locked cells too")
            }
            Mechanic::Clusters if self.has(ExpandingReels::ID) => {
                (ExpandingReels::ID, "clusters", "the rows of neighbouring reels would not line up")
            }
            _ => return,
        };
        self.clash(id, other, reason);
    }

    fn symbols(&mut self) {
        let rules = self.rules;
        let random = rules.feature::<RandomWilds>().map(|wilds| (RandomWilds::ID, wilds.symbol));
        let sticky = rules.feature::<StickyWilds>().map(|wilds| (StickyWilds::ID, wilds.symbol));
        let walking = rules.feature::<WalkingWilds>().map(|wilds| (WalkingWilds::ID, wilds.symbol));
        for (id, symbol) in
            [random, sticky, walking].into_iter().flatten().filter(|&(_, id)| !rules.is_wild(id))
        {
            let message =
                format!("{} needs a wild, and {} is not one", quoted(id), quoted(&rules.name(symbol)));
            self.refuse(id, message, "list the symbol under \"wilds\", or name another");
        }
        let respun = rules.feature::<Respins>().map(|respins| (Respins::ID, respins.symbol));
        for (id, symbol) in [sticky, walking, respun].into_iter().flatten() {
            let starts = rules.features.iter().find(|other| other.trigger_symbol() == Some(symbol));
            if let Some(other) = starts {
                let reason =
                    format!("a {} that stays would start it again and again", quoted(&rules.name(symbol)));
                self.clash(id, other.id(), &reason);
            }
        }
        let Some(mystery) = rules.features_of::<SymbolSwap>().find(|swap| swap.is_mystery) else { return };
        for other in rules.features.iter().filter(|other| other.footprint().places.contains(mystery.from[0]))
        {
            self.clash(other.id(), SymbolSwap::MYSTERY, "it would put mystery symbols on the screen");
        }
    }

    fn prizes(&mut self, giver: &str, place: Option<Span>, prizes: &[&Prize]) {
        if prizes.iter().any(|prize| prize.spins.is_some()) && !self.has(FreeGames::ID) {
            let message = format!("{giver} gives free spins, and the game has no \"freeGames\" to play them");
            self.reader.report(Problem::error(place, message, "add free games, or change the prize"));
        }
        let is_playable = |id: &str| match self.rules.features.iter().find(|feature| feature.id() == id) {
            Some(feature) => feature.footprint().is_bonus,
            None => self.has(id),
        };
        if let Some(bonus) =
            prizes.iter().filter_map(|prize| prize.bonus.as_deref()).find(|id| !is_playable(id))
        {
            let message = format!("{giver} starts {}, which is not a bonus of this game", quoted(bonus));
            let fix = "name a \"wheel\", \"pick\" or \"bonusBalls\" that is among the features";
            self.reader.report(Problem::error(place, message, fix));
        }
    }

    fn leads_back_to(&self, id: &str) -> bool {
        let (mut due, mut seen) = (vec![id], Vec::new());
        while let Some(giver) = due.pop() {
            let feature = self.rules.features.iter().find(|feature| feature.id() == giver);
            for prize in feature.map(|feature| feature.footprint().prizes).unwrap_or_default() {
                if let Some(bonus) = prize.bonus.as_deref().filter(|bonus| !seen.contains(bonus)) {
                    seen.push(bonus);
                    due.push(bonus);
                }
            }
        }
        seen.contains(&id)
    }
}
