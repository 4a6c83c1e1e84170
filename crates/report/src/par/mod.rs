//! The PAR sheet of a slot: a workbook whose formulas a test lab can follow, and a printable page.

mod charts;
mod combinations;
mod expr;
mod facts;
mod features;
mod html;
mod page;
mod patterns;
mod pays;
mod prizes;
mod reels;
mod rounds;
mod settings;
mod spin;
mod summary;
mod xlsx;

use oddsmith_core::{AnyGame, Refusal};
use oddsmith_gamefile::to_pretty;
use oddsmith_slots::features::{BigWinCelebration, Cascades, FreeGames, HoldAndSpin};
use oddsmith_slots::{FeatureSheet, Rules, SpinPlan};
use oddsmith_tables::{RULES_SHEET, THIS_WORKBOOK};
use serde_json::{Map, Value, json};

use crate::AnalysisReport;
use expr::Expr;
use facts::Facts;
use page::{Page, Role};
use pays::Pays;
use reels::ReelSheets;

/// One profile's PAR sheet.
pub struct ParSheet {
    title: String,
    rules: Rules,
    facts: Facts,
    /// What a reader wants first; these are printed.
    pages: Vec<Page>,
    /// The steps in between, for the workbook alone.
    workings: Vec<Page>,
    parts: Vec<(String, f64)>,
    by_symbol: Vec<(String, f64)>,
    rtp: f64,
}

/// The game's file with its tables named as sheets of the workbook, so that the workbook imports on its own.
fn game_file(
    game: &dyn AnyGame,
    profile: Option<&str>,
    rules: &Rules,
    sets: &[ReelSheets],
    pays: &Pays,
) -> Page {
    let mut fields: Map<String, Value> = serde_json::from_str(game.definition()).unwrap_or_default();
    let profiles = fields.shift_remove("profiles").unwrap_or_default();
    let overlay = profile.and_then(|name| profiles[name].as_object());
    fields.extend(overlay.cloned().unwrap_or_default());
    fields.retain(|_, value| !value.is_null());
    let sheet = |name: &str| json!(format!("{THIS_WORKBOOK}#{name}"));
    let mut file = Value::from(fields);
    let written: Vec<Value> =
        file["reels"]["sets"].as_array().cloned().unwrap_or_else(|| vec![file["reels"].clone()]);
    let named = rules.reel_sets.iter().zip(sets).map(|(set, sheets)| {
        let mut named = json!({ "setId": set.id, "strips": sheet(&sheets.strips.name) });
        match written.iter().find(|written| written["setId"].as_str().unwrap_or("base") == set.id) {
            Some(written) if set.is_bag => named = written.clone(),
            Some(written) if set.switch.is_some() => named["switch"] = written["switch"].clone(),
            _ => {}
        }
        named
    });
    file["reels"] = match named.collect::<Vec<_>>() {
        mut only if only.len() == 1 => only.remove(0),
        several => json!({ "sets": several }),
    };
    if !pays.paytable.rows.is_empty() {
        file["paytable"] = sheet(&pays.paytable.name);
    }
    if file["mechanics"]["lines"].is_array() {
        file["mechanics"]["lines"] = json!({ "file": sheet("Paylines"), "topRow": 0 });
    }
    let mut page = Page::new(RULES_SHEET);
    to_pretty(&file).lines().for_each(|line| drop(page.add(Role::Note, vec![line.into()])));
    page
}

/// Whether the sheets of spins cover the feature with this id.
fn has_formulas(rules: &Rules, id: &str) -> bool {
    let is_own = |feature: &std::sync::Arc<dyn oddsmith_slots::Feature>| {
        feature.id() == id && matches!(feature.sheet(rules), FeatureSheet::Custom { .. })
    };
    [Cascades::ID, FreeGames::ID, HoldAndSpin::ID, BigWinCelebration::ID].contains(&id)
        || rules.features.iter().any(is_own)
}

/// Whether a round is one paid spin and its free spins, each decided by its stops.
fn follows_from_strips(rules: &Rules) -> bool {
    rules.features.iter().all(|feature| has_formulas(rules, feature.id()))
        && rules.reel_sets.iter().all(|set| !set.is_bag && set.switch.is_none())
        && rules.bought.is_none()
        && !rules.has_skill()
}

/// The prizes, how often each feature starts, and what they rest on.
type Findings = (prizes::Prizes, Vec<(String, Expr)>, spin::Basis);

fn by_formulas(
    settings: &spin::Settings<'_>,
    cost: &Expr,
    sets: &mut [ReelSheets<'_>],
    features: &mut Page,
    workings: &mut Vec<Page>,
) -> Result<Findings, Refusal> {
    let &spin::Settings { rules, pays, facts, .. } = settings;
    let (free_games, hold) = (rules.feature::<FreeGames>(), rules.feature::<HoldAndSpin>());
    let base = settings.spin(rules.paid_plan(), &mut sets[rules.paid_set], workings)?;
    let free_spin = |free: &FreeGames| match free.reel_set {
        set if set == rules.paid_set && base.basis == spin::Basis::Formulas => Ok(base.clone()),
        set => settings.spin(SpinPlan::free(set, 1), &mut sets[set], workings),
    };
    let free_spin = free_games.map(free_spin).transpose()?;

    let basis = free_spin.as_ref().map_or(base.basis, |spin| spin.basis.max(base.basis));
    let per_spin = |spin: &spin::Spin, total: &Expr| total.clone() / spin.cycle.clone();
    let (mut rates, mut hold_starts) = (Vec::new(), per_spin(&base, &base.hold_starts));
    let free = free_games.zip(free_spin.as_ref()).map(|(free, spin)| {
        let awarded = [&base, spin].map(|spin| per_spin(spin, &spin.spins_awarded));
        let (spins, multiplier) = features::free_spins(free, basis, awarded, features);
        rates.push(("Rounds to free games".into(), per_spin(&base, &base.free_games_starts)));
        hold_starts = hold_starts.clone() + spins.clone() * per_spin(spin, &spin.hold_starts);
        (spin, spins * multiplier)
    });
    rates.extend(hold.map(|_| ("Rounds to hold-and-spin".into(), hold_starts)));
    let never_ends =
        base.free_games_starts.value > 0.0 && free.as_ref().is_some_and(|(_, worth)| worth.value == 0.0);
    let prizes::Prizes { page: prizes, mut parts, by_symbol } =
        prizes::prizes(rules, pays, cost, &base, free);

    parts.extend(summary::remainder(
        rules,
        facts,
        never_ends,
        parts.iter().map(|(_, part)| part.value).sum(),
    ));
    Ok((prizes::Prizes { page: prizes, parts, by_symbol }, rates, basis))
}

impl ParSheet {
    /// The sheet of `rules`, which are those of `game` under `profile` and the bet mode of `analysis`, and whose figures are `analysis`.
    pub fn new(
        game: &dyn AnyGame,
        profile: Option<&str>,
        rules: &Rules,
        analysis: &AnalysisReport,
    ) -> Result<Self, Refusal> {
        let facts = Facts::of(analysis)
            .ok_or_else(|| Refusal::new("incomplete", "a PAR sheet needs more than the RTP"))?;
        let (mut first, cost) = summary::configuration(game, &analysis.setup, rules);
        let mut features = Page::new("Features");
        let pays = Pays::new(rules, &cost, &mut features);
        let (free_games, hold) = (rules.feature::<FreeGames>(), rules.feature::<HoldAndSpin>());
        features::describe_others(rules, &mut features);
        let hold_prizes =
            hold.map(|hold| features::hold_prizes(rules, hold, &mut features)).unwrap_or_default();
        let awards =
            free_games.map(|free| features::award_table(rules, free, &mut features)).unwrap_or_default();
        let settings = spin::Settings { rules, pays: &pays, facts: &facts, awards, hold_prizes };

        let mut sets: Vec<ReelSheets> =
            (0..rules.reel_sets.len()).map(|set| ReelSheets::new(rules, set)).collect();
        let mut workings = Vec::new();
        let (prizes::Prizes { page: prizes, parts, by_symbol }, rates, basis) = if follows_from_strips(rules)
        {
            by_formulas(&settings, &cost, &mut sets, &mut features, &mut workings)?
        } else {
            settings::describe_all(rules, |id| has_formulas(rules, id), &mut features);
            let basis = if analysis.returns.is_some() { spin::Basis::Analysis } else { spin::Basis::Sample };
            (rounds::prizes(rules, analysis, facts.rtp)?, rounds::rates(analysis), basis)
        };
        summary::cycles(&mut first, rules, sets.iter().map(|set| set.cycle.clone()));
        let rtp = summary::figures(&mut first, &facts, basis, &parts, rates);
        summary::jackpots(&mut first, analysis.returns.as_ref().map_or(&[], |returns| &returns.jackpots));

        let file = game_file(game, profile, rules, &sets, &pays);
        let mut pages =
            vec![first, summary::wins(&facts), prizes, pays.paytable, features, pays::paylines(rules)];
        for (set, written) in sets.into_iter().zip(&rules.reel_sets) {
            pages.push(set.counts);
            // A bag's contents have no order, but the counts are formulas over them.
            if written.is_bag { &mut workings } else { &mut pages }.push(set.strips);
            workings.extend([set.workings, set.windows_page]);
        }
        workings.push(file);
        pages.retain(|page| !page.rows.is_empty());
        let title = crate::names::heading_in(&game.info().title, &analysis.setup);
        let parts = parts.into_iter().map(|(label, part)| (label, part.value)).collect();
        Ok(Self { title, rules: rules.clone(), facts, pages, workings, parts, by_symbol, rtp })
    }

    /// The RTP that the workbook's formulas come to.
    pub fn rtp(&self) -> f64 {
        self.rtp
    }

    /// The workbook.
    pub fn to_xlsx(&self) -> Result<Vec<u8>, Refusal> {
        xlsx::write(&self.title, self.pages.iter().chain(&self.workings))
            .map_err(|error| Refusal::limit(format!("the game does not fit in a workbook: {error}")))
    }

    /// A page that needs no other file, laid out for print too.
    pub fn to_html(&self) -> String {
        html::document(self)
    }
}
