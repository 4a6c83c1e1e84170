//! Mistakes in a well-formed game that show without playing it.

use std::collections::BTreeMap;
use std::sync::Arc;

use oddsmith_gamefile::{Data, Object, Problem, Reader, Span, quoted};

use super::Places;
use super::modes::Mode;
use crate::features::{FreeGames, HoldAndSpin, Meter, Respins};
use crate::limits::MAX_CREDITS;
use crate::mechanics::Lines;
use crate::reach::Reach;
use crate::{
    CountTable, Feature, FeatureSet, FeatureSheet, Mechanic, Prize, Rules, Symbol, SymbolId, SymbolSet,
};

/// Reports a game that has nothing to pay with, and says whether it is one.
pub(super) fn pays_nothing(
    reader: &mut Reader,
    top: Object<'_>,
    symbols: &[Symbol],
    features: &[Arc<dyn Feature>],
) -> bool {
    let symbol_pays = |symbol: &Symbol| {
        !symbol.pays.is_empty() || symbol.scatter_pays.as_ref().is_some_and(|pays| !pays.is_empty())
    };
    let has_combos = top.get("combos").is_some_and(|node| node.data != Data::List(Vec::new()));
    let feature_pays = |feature: &Arc<dyn Feature>| {
        let is_built_in = FeatureSet::default().kinds.iter().any(|kind| kind.id == feature.id());
        !is_built_in || feature.id() == HoldAndSpin::ID || !feature.footprint().prizes.is_empty()
    };
    let nothing = !(symbols.iter().any(symbol_pays) || has_combos || features.iter().any(feature_pays));
    if nothing && !top.has_misspelt("paytable") {
        let example = symbols.iter().find(|symbol| {
            symbol.wild.is_none() && symbol.scatter_pays.is_none() && symbol.name != "SCATTER"
        });
        let name = quoted(example.map_or("A", |symbol| &symbol.name));
        let (place, cause) = match top.get("paytable") {
            Some(node) => (node.span, "the paytable is empty"),
            None => (top.span(), "the game has no paytable"),
        };
        let fix = format!(
            r#"add pays in credits, such as "paytable": {{ {name}: {{ "3": 50, "4": 200, "5": 1000 }} }}"#
        );
        reader.error::<()>(place, format!("{cause}, so nothing can ever be won"), fix);
    }
    nothing
}

/// Unless the game `is_whole`, what seems unused may belong to a part that is faulty or missing.
pub(super) fn check(reader: &mut Reader, rules: &Rules, modes: &[Mode], places: &Places, is_whole: bool) {
    let mode_sets: Vec<usize> = modes.iter().map(|mode| mode.paid_set).collect();
    let of_features = rules.features.iter().flat_map(|feature| feature.footprint().prizes);
    let prizes = of_features.chain(modes.iter().filter_map(|mode| mode.sheet.prize.as_ref())).collect();
    let mut lint = Lint { reader, rules, places, reach: Reach::new(rules, &mode_sets), prizes };
    lint.triggers();
    lint.prizes();
    lint.overflow();
    if let Mechanic::Lines(lines) = &rules.mechanic {
        lint.lines(lines);
    }
    if is_whole {
        lint.starts();
        lint.unused_reel_sets();
        lint.idle_symbols();
    }
}

struct Lint<'a> {
    reader: &'a mut Reader,
    rules: &'a Rules,
    places: &'a Places,
    reach: Reach<'a>,
    /// Those of features and bet modes.
    prizes: Vec<&'a Prize>,
}

impl Lint<'_> {
    fn name(&self, id: SymbolId) -> String {
        quoted(&self.rules.symbol(id).name)
    }

    fn warn(&mut self, span: Option<&Span>, message: String, fix: &str) {
        self.reader.report(Problem::warning(span.copied(), message, fix));
    }

    /// Where a symbol sits on the base reels, and how many can show.
    fn whereabouts(&self, id: SymbolId, most: u32) -> String {
        let holds_it = |&(_, strip): &(u32, &crate::Strip)| strip.symbols().contains(&id);
        let reels: Vec<String> = (1..)
            .zip(&self.rules.reel_sets[0].strips)
            .filter(holds_it)
            .map(|(reel, _)| reel.to_string())
            .collect();
        match reels.split_last() {
            None => format!("{} is not on the base reels", self.name(id)),
            Some((last, [])) => {
                format!("{} sits on reel {last} alone, so a screen shows at most {most}", self.name(id))
            }
            Some((last, rest)) => {
                format!(
                    "{} sits on reels {} and {last}, so a screen shows at most {most}",
                    self.name(id),
                    rest.join(", ")
                )
            }
        }
    }

    fn triggers(&mut self) {
        if let Some(free) = self.rules.feature::<FreeGames>() {
            let (place, most) = (self.places.feature(FreeGames::ID), self.reach.most_when_paid(free.symbol));
            match free.spins.least_count() {
                _ if self.prizes.iter().any(|prize| prize.spins.is_some()) => {}
                None => self.reader.report(Problem::unfit(
                    place,
                    "free games can never start: no count gives a spin",
                    r#"set "spins", such as { "3+": 10 }"#,
                )),
                Some(least) if least > most => {
                    let message = format!(
                        "free games can never start: they need {least} scatters, but {}",
                        self.whereabouts(free.symbol, most)
                    );
                    self.reader.report(Problem::unfit(
                        place,
                        message,
                        "put the scatter on more reels, or lower the count in \"spins\"",
                    ));
                }
                Some(_) => {
                    self.rising(&free.spins, self.reach.most(free.symbol), free.symbol, "spins", |_| place)
                }
            }
        }
        if let Some(hold) = self.rules.feature::<HoldAndSpin>()
            && self.reach.most_at_first(hold.symbol) < hold.trigger
        {
            let found = self.whereabouts(hold.symbol, self.reach.most_in_set(0, hold.symbol, false));
            let message =
                format!("hold-and-spin can never start: it needs {} coins, but {found}", hold.trigger);
            let fix = "add coins to the strips, stacked if need be, or lower \"trigger\"";
            self.reader.report(Problem::unfit(self.places.feature(HoldAndSpin::ID), message, fix));
        }
    }

    /// Bonuses, respins and meters that nothing can set off.
    fn starts(&mut self) {
        let rules = self.rules;
        let is_given = |id: &str| self.prizes.iter().any(|prize| prize.bonus.as_deref() == Some(id));
        let bonuses =
            rules.features.iter().filter(|feature| feature.footprint().is_bonus && !is_given(feature.id()));
        let mut needs: Vec<(&str, Option<(SymbolId, u32)>)> = bonuses
            .map(|feature| (feature.id(), feature.footprint().start.map(|start| (start.symbol, start.count))))
            .collect();
        needs.extend(
            rules.feature::<Respins>().map(|respins| (Respins::ID, Some((respins.symbol, respins.trigger)))),
        );
        needs.extend(
            rules.features_of::<Meter>().filter_map(|meter| Some((meter.id(), Some((meter.symbol?, 1))))),
        );
        for (id, need) in needs {
            let (cause, fix) = match need
                .map(|(symbol, count)| (symbol, count, self.reach.most_at_first(symbol)))
            {
                None => ("it has no \"symbol\", and no prize starts it".into(), "give it one or the other"),
                Some((symbol, count, most)) if most < count => (
                    format!("it needs {count} of its symbol, but {}", self.whereabouts(symbol, most)),
                    "add the symbol to the strips, or ask for fewer",
                ),
                Some(_) => continue,
            };
            let message = format!("{} can never start: {cause}", quoted(id));
            self.reader.report(Problem::unfit(self.places.feature(id), message, fix));
        }
    }

    fn prizes(&mut self) {
        let places = self.places;
        for (id, symbol) in self.rules.symbol_ids() {
            self.table(id, &symbol.pays, self.reach.longest_win(id), &places.pays);
            if let Some(pays) = &symbol.scatter_pays {
                self.table(id, pays, self.reach.most(id), &places.scatter_pays);
            }
        }
    }

    fn table(
        &mut self,
        id: SymbolId,
        pays: &CountTable,
        most: u32,
        places: &BTreeMap<(SymbolId, u32), Span>,
    ) {
        for row in pays.rows().iter().filter(|row| row.min > most) {
            let (cause, fix) = match self.rules.mechanic {
                Mechanic::Clusters if self.rules.is_wild(id) => {
                    ("a cluster needs a symbol that is not wild".into(), "remove the prize")
                }
                _ => (
                    format!("the reels allow at most {most}"),
                    "add the symbol to more reels, or remove the prize",
                ),
            };
            self.warn(
                places.get(&(id, row.min)),
                format!("the prize for {} of {} can never be won: {cause}", row.key(), self.name(id)),
                fix,
            );
        }
        self.rising(pays, most, id, "credits", |count| places.get(&(id, count)).copied());
    }

    /// Warns of the first count that gets less than the one before it.
    fn rising(
        &mut self,
        table: &CountTable,
        most: u32,
        id: SymbolId,
        unit: &str,
        place: impl Fn(u32) -> Option<Span>,
    ) {
        let Some(count) = (2..=most).find(|&count| table.get(count) < table.get(count - 1)) else { return };
        let (more, fewer) = (table.get(count), table.get(count - 1));
        let span = table.row(count).or(table.row(count - 1)).and_then(|row| place(row.min));
        let message = format!(
            "{count} of {} {} ({more} {unit}) than {} do ({fewer})",
            self.name(id),
            if unit == "spins" { "give fewer" } else { "pay less" },
            count - 1
        );
        let fix = match more {
            0 => format!("a count with no key gets nothing: add \"{count}\", or write \"{}+\"", count - 1),
            _ => "raise the value for the longer run, or lower that for the shorter".into(),
        };
        self.warn(span.as_ref(), message, &fix);
    }

    fn lines(&mut self, lines: &Lines) {
        let mut first_seen = BTreeMap::new();
        for (index, line) in lines.paylines.iter().enumerate() {
            let first = *first_seen.entry(line).or_insert(index);
            if first != index {
                let message = format!(
                    "line {} is a duplicate of line {}, so its wins are paid twice",
                    index + 1,
                    first + 1
                );
                self.warn(self.places.lines.get(index), message, "change or remove it");
            }
        }
        for (index, combo) in lines.combos.iter().enumerate() {
            let possible = |set| {
                combo.fits(|reel, wanted| !self.reach.on_reel(set, reel).intersection(wanted).is_empty())
            };
            if !self.reach.sets().any(possible) {
                let message =
                    format!("combo {} can never be won: the reels do not hold its symbols", index + 1);
                self.warn(
                    self.places.combos.get(index),
                    message,
                    "add them to the strips, or remove the combo",
                );
            }
        }
    }

    fn idle_symbols(&mut self) {
        let rules = self.rules;
        let combos = if let Mechanic::Lines(lines) = &rules.mechanic { lines.combos.as_slice() } else { &[] };
        for (id, symbol) in rules.symbol_ids() {
            let in_combo = combos
                .iter()
                .flat_map(|combo| &combo.reels)
                .any(|&set| set != SymbolSet::ALL && set.contains(id));
            let has_role = !symbol.pays.is_empty()
                || symbol.wild.is_some()
                || symbol.scatter_pays.as_ref().is_some_and(|pays| !pays.is_empty())
                || rules.features.iter().any(|feature| feature.trigger_symbol() == Some(id))
                || rules.features.iter().any(|feature| feature.footprint().reads.contains(id))
                || in_combo;
            let on_strips =
                rules.reel_sets.iter().flat_map(|set| &set.strips).any(|strip| strip.symbols().contains(&id));
            if !on_strips && !self.reach.is_placed(id) {
                self.warn(
                    self.places.symbols.get(usize::from(id)),
                    format!("the symbol {} is on no strip", self.name(id)),
                    "add it to a strip, or remove it",
                );
            } else if !has_role && !symbol.name.eq_ignore_ascii_case("blank") {
                let message = format!("the symbol {} does nothing: it has no pay and no role", self.name(id));
                self.warn(
                    self.places.symbols.get(usize::from(id)),
                    message,
                    "give it a pay, or name it \"blank\" if it is meant as a gap",
                );
            }
        }
    }

    fn unused_reel_sets(&mut self) {
        let has_own_features = self
            .rules
            .features
            .iter()
            .any(|feature| matches!(feature.sheet(self.rules), FeatureSheet::Custom { .. }));
        for (index, set) in self.rules.reel_sets.iter().enumerate() {
            if !has_own_features && set.switch.is_none() && !self.reach.sets().any(|used| used == index) {
                let message = format!("the reel set {} is never used", quoted(&set.id));
                self.warn(
                    self.places.reel_sets.get(index),
                    message,
                    "name it as the \"reelSet\" of free games or of a mode, or remove it",
                );
            }
        }
    }

    fn overflow(&mut self) {
        if self.reach.screen_win_bound() <= MAX_CREDITS {
            return;
        }
        let top = self
            .rules
            .symbol_ids()
            .flat_map(|(id, symbol)| symbol.pays.rows().iter().map(move |row| (row.value, id, row.min)))
            .max();
        let place = top.and_then(|(_, id, count)| self.places.pays.get(&(id, count)).copied());
        let message = format!(
            "pays could overflow: with every multiplier, one spin might win more than the limit of {MAX_CREDITS} credits"
        );
        self.reader.report(Problem::error(
            place,
            message,
            "lower the largest pays or multipliers, or scale down the cost and all pays",
        ));
    }
}
