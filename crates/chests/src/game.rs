//! Chests as the engine sees it.

use oddsmith_arcade::{Faults, FileGame, Header, check_plain};
use oddsmith_core::{
    Bot, Curve, Dice, Game, GameInfo, Label, Mark, Refusal, Setup, Sink, Study, Table, Tick,
};
use serde_json::{Value, json};

use crate::amount::Amount;
use crate::file::File;
use crate::names::{Skill, Upgrade};
use crate::rules::{Chests, HOUR};
use crate::wire::{Action, Event, Sheet, View};
use crate::world::{Save, State};
use crate::{bots, study};

impl FileGame for Chests {
    const KIND: &str = "chests";
    const TEMPLATE: &str = include_str!("template.json");
    type File = File;

    fn build(file: File, header: Header, faults: &mut Faults<'_>) -> Option<Self> {
        let mut game = Self::new(file, header);
        game.info.metrics = study::METRICS.map(String::from).into();
        game.check(faults);
        Some(game)
    }
}

impl Game for Chests {
    type State = State;
    type View = View;
    type Action = Action;
    type Event = Event;
    type Carry = Save;

    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn definition(&self) -> &str {
        &self.definition
    }

    fn start(
        &self,
        setup: &Setup,
        save: Save,
        _: &mut Dice,
        _: &mut impl Sink<Event>,
    ) -> Result<State, Refusal> {
        check_plain(setup)?;
        self.resume(save)
    }

    fn is_over(&self, state: &State) -> bool {
        state.save.world.now >= state.origin + HOUR
    }

    fn view(&self, State { save, shop, prestige, .. }: &State) -> View {
        View {
            world: save.world.clone(),
            shop: shop.clone(),
            prestige: *prestige,
            next_tap_at: self.next_tap_at(save),
        }
    }

    fn legal_actions(&self, View { world, shop, prestige, next_tap_at }: &View, actions: &mut Vec<Action>) {
        if *next_tap_at <= world.now {
            actions.extend(world.button_until.is_none().then_some(Action::Press));
            actions.extend(world.chests.iter().map(|chest| Action::Hit { chest: chest.id }));
        }
        actions.extend(world.drops.iter().map(|drop| Action::Collect { drop: drop.id }));
        actions.extend(world.offer.map(|_| Action::Claim));
        for upgrade in Upgrade::ALL {
            actions.extend(shop.upgrades[upgrade].within(world.coins).map(|_| Action::Buy { upgrade }));
        }
        for skill in Skill::ALL.into_iter().filter(|&skill| self.is_unlocked(world, skill)) {
            let purse = world.purse(self.file.skills[skill].currency);
            actions.extend(shop.skills[skill].within(purse).map(|_| Action::Learn { skill }));
        }
        actions.extend((prestige.stars > Amount::ZERO).then_some(Action::Rebirth));
    }

    fn apply(
        &self,
        state: &mut State,
        action: &Action,
        dice: &mut Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        match *action {
            Action::Press => self.press(state, dice, events),
            Action::Hit { chest } => self.hit(state, chest, dice, events),
            Action::Collect { drop } => self.collect(state, drop, events),
            Action::Claim => self.claim(state, events),
            Action::Buy { upgrade } => self.buy(state, upgrade, events),
            Action::Learn { skill } => self.learn(state, skill, events),
            Action::Rebirth => self.rebirth(state, events),
        }
    }

    /// Lifetime earnings outgrow any integer type of the engine, so they count by their magnitude.
    fn objective(&self, state: &State) -> i64 {
        state.save.world.lifetime.magnitude()
    }

    fn carry(&self, state: &State) -> Save {
        state.save.clone()
    }

    fn next_tick(&self, State { save, origin, .. }: &State) -> Option<Tick> {
        let tap = Some(self.next_tap_at(save)).filter(|&tick| tick > save.world.now);
        save.world.timers().chain(tap).min().map(|time| (time.max(save.world.now + 1) - origin).min(HOUR))
    }

    fn advance_to(&self, state: &mut State, tick: Tick, dice: &mut Dice, events: &mut impl Sink<Event>) {
        self.pass_time(&mut state.save.world, state.origin + tick.min(HOUR), dice, events);
    }

    fn must_store(&self, action: &Action) -> bool {
        matches!(action, Action::Buy { .. } | Action::Learn { .. } | Action::Rebirth)
    }

    fn outcome(&self, state: &State) -> Value {
        json!({ "lifetime": state.save.world.lifetime, "rebirths": state.save.world.rebirths })
    }

    fn sheet(&self, _: &Setup) -> Result<Value, Refusal> {
        Ok(json!(Sheet::of(self)))
    }

    fn bot_names(&self) -> Vec<&'static str> {
        bots::NAMES.into()
    }

    fn bot(&self, name: &str) -> Option<Box<dyn Bot<Self>>> {
        bots::named(name)
    }

    fn measure(&self, state: &State, values: &mut [i64]) {
        values.iter_mut().zip(study::measure(state)).for_each(|(slot, value)| *slot = value);
    }

    fn study(&self) -> Study {
        study::declare(self)
    }

    fn observe(&self, view: &View, values: &mut [i64]) {
        values.iter_mut().zip(study::observe(view)).for_each(|(slot, value)| *slot = value);
    }

    fn label(&self, _: &View, action: &Action) -> Label {
        study::label(action)
    }

    fn mark(&self, event: &Event, marks: &mut Vec<Mark>) {
        marks.extend(study::mark(event));
    }

    fn tables(&self) -> Vec<Table> {
        study::tables(self)
    }

    fn curves(&self) -> Vec<Curve> {
        study::curves(self)
    }
}
