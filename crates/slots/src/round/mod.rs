//! One round, from the paid spin to the last feature. It rests only between spins, to wait for the player.

mod pay;
mod spin;

use oddsmith_core::{Dice, Refusal};

use crate::limits::{MAX_CELLS_TOLD, MAX_CREDITS, MAX_REELS, MAX_SPINS};
use crate::outcome::Pause;
use crate::{
    CellSet, Feature, Outcome, Rules, Screen, SlotAction, SlotCarry, SlotEvent, SpinPlan, SymbolId, Win,
};

/// A round in progress, as features see it.
#[derive(Debug)]
pub struct Round<'a> {
    rules: &'a Rules,
    dice: &'a mut Dice,
    log: Option<&'a mut Vec<SlotEvent>>,
    /// How large the events in `log` are.
    cells_told: u64,
    outcome: Outcome,
    is_capped: bool,
    /// How many spins have begun.
    spins: u32,
    /// The bonuses that are due, each as its feature's index and the cells that started it.
    bonuses: Vec<(usize, CellSet)>,
    /// The index of the feature that waits for the player.
    asking: Option<usize>,
    plan: SpinPlan,
    /// The plan's reel set, or the one that it switched to.
    reel_set: usize,
    tops: [u32; MAX_REELS],
    held: Vec<(CellSet, SymbolId)>,
    locked_rows: u8,
    screen: Screen,
    first_screen: Screen,
    expanded: Screen,
    screen_index: u32,
    screen_multiplier: u64,
    winning: CellSet,
    spent: CellSet,
    wins: Vec<Win>,
}

impl<'a> Round<'a> {
    /// The `feature` of the prize that a bet mode buys.
    pub const BOUGHT: &'static str = "mode";

    /// A round that has yet to spin. Events go to `log`, if there is one.
    #[doc(hidden)]
    #[inline]
    pub fn new(rules: &'a Rules, dice: &'a mut Dice, log: Option<&'a mut Vec<SlotEvent>>) -> Self {
        let screen = Screen::new(&rules.rows);
        Self {
            rules,
            dice,
            log,
            cells_told: 0,
            outcome: Outcome::default(),
            is_capped: false,
            spins: 0,
            bonuses: Vec::new(),
            asking: None,
            plan: rules.paid_plan(),
            reel_set: rules.paid_set,
            tops: [0; MAX_REELS],
            held: Vec::new(),
            locked_rows: 0,
            screen,
            first_screen: screen,
            expanded: screen,
            screen_index: 0,
            screen_multiplier: 1,
            winning: CellSet::default(),
            spent: CellSet::default(),
            wins: Vec::new(),
        }
    }

    /// Starts the memory from what the round before has left.
    pub(crate) fn inherit(&mut self, carry: SlotCarry) {
        self.outcome.memory = carry.0;
    }

    /// Plays the round to its end, or to the player's first choice.
    pub(crate) fn play(&mut self) -> Result<Outcome, Refusal> {
        self.spin(self.rules.paid_plan())?;
        if let Some(prize) = &self.rules.bought {
            self.give(Self::BOUGHT, prize);
        }
        self.play_on()
    }

    /// Goes on from a round that waits for the player, to its end or to the next choice.
    pub(crate) fn resume(&mut self, waiting: &Outcome, action: SlotAction) -> Result<Outcome, Refusal> {
        let choice = waiting.choice(self.rules);
        let Some((pause, choice)) = waiting.pause.as_deref().zip(choice) else {
            return Err(Refusal::illegal("the round waits for no choice"));
        };
        if !choice.actions().any(|legal| legal == action) {
            let or_collect = if choice.can_collect { ", or collect" } else { "" };
            return Err(Refusal::illegal(format!("pick an index from {:?}{or_collect}", choice.options)));
        }
        (self.plan, self.spins, self.bonuses) = (pause.plan, pause.spins, pause.bonuses.clone());
        self.outcome = Outcome { pause: None, ..waiting.clone() };
        self.rules.features[pause.feature].chosen(self, action);
        self.play_on()
    }

    pub(crate) fn redraw_hidden(&mut self, state: &mut Outcome) {
        self.outcome = std::mem::take(state);
        self.rules.features.iter().for_each(|feature| feature.redraw_hidden(self));
        *state = std::mem::take(&mut self.outcome);
    }

    fn play_on(&mut self) -> Result<Outcome, Refusal> {
        let features = &self.rules.features;
        while !self.is_capped && self.asking.is_none() {
            if !self.bonuses.is_empty() {
                let (feature, cells) = self.bonuses.remove(0);
                features[feature].play_bonus(self, cells);
                self.heed_size_of_events()?;
            } else if let Some(plan) = self.next_plan() {
                self.spin(plan)?;
            } else {
                break;
            }
        }
        let (credits, asking) = (self.outcome.credits, self.asking.filter(|_| !self.is_capped));
        if credits > MAX_CREDITS {
            return Err(Refusal::limit(format!("a round won more than the limit of {MAX_CREDITS} credits")));
        }
        match asking {
            Some(feature) => self.pause(feature)?,
            None => {
                features.iter().for_each(|feature| feature.round_ended(self));
                self.emit(|round| SlotEvent::RoundEnded { credits: round.outcome.credits });
            }
        }
        Ok(std::mem::take(&mut self.outcome))
    }

    fn next_plan(&mut self) -> Option<SpinPlan> {
        let features = &self.rules.features;
        features.iter().find_map(|feature| feature.respin(self)).or_else(|| {
            features.iter().find_map(|feature| {
                if self.is_capped || self.asking.is_some() { None } else { feature.next_spin(self) }
            })
        })
    }

    /// Gives each feature its turn, in the file's order.
    fn until_capped(&mut self, hook: impl Fn(&dyn Feature, &mut Self)) {
        for feature in &self.rules.features {
            if !self.is_capped {
                hook(feature.as_ref(), self);
            }
        }
    }

    fn pause(&mut self, feature: usize) -> Result<(), Refusal> {
        let asker = &self.rules.features[feature];
        let choice = asker.choice(&self.outcome).filter(|choice| choice.actions().next().is_some());
        let choice = choice.ok_or_else(|| {
            Refusal::new("stuck", format!("the feature {:?} asks the player, but has no choice", asker.id()))
        })?;
        self.emit(|_| SlotEvent::ChoiceOffered {
            feature: choice.feature,
            options: choice.options,
            can_collect: choice.can_collect,
            spins: choice.spins,
        });
        let bonuses = std::mem::take(&mut self.bonuses);
        self.outcome.pause = Some(Box::new(Pause { feature, plan: self.plan, spins: self.spins, bonuses }));
        Ok(())
    }

    fn spin(&mut self, plan: SpinPlan) -> Result<(), Refusal> {
        if self.spins == MAX_SPINS {
            let message =
                format!("a round went past {MAX_SPINS} spins: its free games or respins do not end");
            return Err(Refusal::limit(message));
        }
        self.spins += 1;
        self.plan = plan;
        self.turn_reels(self.spins - 1)?;
        self.until_capped(|feature, round| feature.spin_ended(round));
        Ok(())
    }

    #[inline]
    fn heed_size_of_events(&self) -> Result<(), Refusal> {
        if self.cells_told <= MAX_CELLS_TOLD {
            return Ok(());
        }
        Err(Refusal::limit(format!(
            "a round's events went past {MAX_CELLS_TOLD} cells: make its features end sooner, or lower its maxWin"
        )))
    }

    fn feature_index(&self, id: &str) -> Option<usize> {
        self.rules.features.iter().position(|feature| feature.id() == id)
    }

    /// Has the feature `id` [play its bonus](crate::Feature::play_bonus) before the next spin, after those already due.
    pub fn start_bonus(&mut self, id: &str, cells: CellSet) {
        self.bonuses.extend(self.feature_index(id).map(|feature| (feature, cells)));
    }

    /// Has the round wait for the [choice](crate::Feature::choice) of the feature `id`, once this spin or bonus is over.
    pub fn ask(&mut self, id: &str) {
        self.asking = self.feature_index(id);
    }

    /// Builds and keeps an event, unless nobody is listening.
    #[inline]
    pub fn emit(&mut self, event: impl FnOnce(&Self) -> SlotEvent) {
        if let Some(log) = self.log.take() {
            log.push(event(self));
            self.cells_told += u64::from(self.rules.cell_count());
            self.log = Some(log);
        }
    }

    /// The game's rules.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The round's dice.
    pub fn dice(&mut self) -> &mut Dice {
        self.dice
    }

    /// The win so far, and the memory.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Keeps a number until the round ends. Start the key with the feature's id.
    #[inline]
    pub fn remember(&mut self, key: &'static str, value: u64) {
        self.outcome.memory.set(key, value);
    }

    /// Keeps cells until the round ends.
    pub fn remember_cells(&mut self, key: &'static str, cells: CellSet) {
        self.outcome.cells.set(key, cells);
    }

    /// Keeps a list until the round ends.
    pub fn remember_list(&mut self, key: &'static str, list: Vec<u8>) {
        self.outcome.lists.set(key, list);
    }

    /// Adds to a kept number, and gives the sum.
    #[inline]
    pub fn count_up(&mut self, key: &'static str, more: u64) -> u64 {
        let sum = self.outcome.recall(key).saturating_add(more);
        self.remember(key, sum);
        sum
    }

    /// The spin being played, or the last one.
    pub fn plan(&self) -> SpinPlan {
        self.plan
    }
}
