//! A slot as a [`Game`].

use oddsmith_core::{
    Batch, Bot, Curve, Dice, Game, GameInfo, Money, Refusal, Setup, Sink, Table, Tally, Wager,
};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::variant::{RankedBot, Variant};
use crate::{
    KernelBuilder, ModeSheet, Outcome, Places, PlayRanker, Round, Rules, SlotAction, SlotCarry, SlotEvent,
    SlotSheet, SlotSummary, SlotView,
};

const RANKED_BOTS: [&str; 2] = ["best", "worst"];

/// `None` for a name that is not one of [`RANKED_BOTS`].
fn is_worst_bot(name: &str) -> Option<bool> {
    RANKED_BOTS.contains(&name).then_some(name == RANKED_BOTS[1])
}

/// A slot game with all its RTP profiles and bet modes.
pub struct Slot {
    info: GameInfo,
    definition: String,
    /// Each profile in its ordinary mode and then in its others. The default profile is first.
    pub(crate) variants: Vec<Variant>,
    /// The keys of the memory that outlive a round.
    carried: Vec<&'static str>,
    /// The keys of the memory that `info.metrics` name.
    metrics: Vec<&'static str>,
    kernel_builder: Option<KernelBuilder>,
    ranker: Option<PlayRanker>,
}

impl Slot {
    /// The `kind` of a slot file.
    pub const KIND: &'static str = "slot";
    /// The version of the rules in this crate.
    pub(crate) const RULES_VERSION: u32 = 1;

    pub(crate) fn new(mut info: GameInfo, definition: String, variants: Vec<Variant>) -> Self {
        let (mut metrics, mut carried) = (Vec::new(), Vec::new());
        for Variant { rules, .. } in &variants {
            let add = |known: &mut Vec<&'static str>, keys: &[&'static str]| {
                let new: Vec<_> = keys.iter().filter(|key| !known.contains(key)).collect();
                known.extend(new);
            };
            for feature in &rules.features {
                add(&mut metrics, feature.metrics());
                add(&mut carried, feature.carried());
            }
            add(&mut metrics, rules.max_win.map(|_| Outcome::CAPPED).as_slice());
        }
        let ordinary = variants.iter().filter(|variant| variant.mode.is_none());
        info.profiles = ordinary.filter_map(|variant| variant.setup.profile.clone()).collect();
        info.metrics = metrics.iter().map(|&metric| metric.into()).collect();
        info.rules_version = Self::RULES_VERSION;
        Self { info, definition, variants, carried, metrics, kernel_builder: None, ranker: None }
    }

    /// A game of these rules alone, for simulating rules that were changed in memory. It has no definition.
    #[doc(hidden)]
    pub fn from_rules(id: &str, rules: Rules) -> Self {
        let mut info = GameInfo::new(Self::KIND, id);
        info.wager = Some(Wager::new(rules.cost));
        Self::new(info, String::new(), vec![Variant::new(None, None, rules, Places::default())])
    }

    /// The same game, simulated on kernels from `builder` where it has one.
    #[doc(hidden)]
    pub fn with_kernels(self, builder: KernelBuilder) -> Self {
        Self { kernel_builder: Some(builder), ..self }
    }

    /// The same game, with the bots `best` and `worst` if its choices matter.
    #[doc(hidden)]
    pub fn with_ranker(self, ranker: PlayRanker) -> Self {
        Self {
            ranker: self.variants.iter().any(|variant| variant.rules.has_skill()).then_some(ranker),
            ..self
        }
    }

    /// One variant as a game of its own, whose default play is the best, or the worst. `None` if choices do not matter.
    pub(crate) fn ranked(&self, variant: usize, is_worst: bool) -> Option<&Self> {
        let Variant { setup, rules, plays, .. } = self.variants.get(variant)?;
        let alone = |rules| Self {
            info: self.info.clone(),
            definition: String::new(),
            variants: vec![Variant {
                setup: setup.clone(),
                ..Variant::new(None, None, rules, Places::default())
            }],
            carried: self.carried.clone(),
            metrics: self.metrics.clone(),
            kernel_builder: self.kernel_builder,
            ranker: None,
        };
        let plays = plays.get_or_init(|| Some(Box::new(self.ranker?(rules)?.map(alone))));
        Some(&plays.as_ref()?[usize::from(is_worst)])
    }

    #[inline]
    fn variant(&self, setup: &Setup) -> Result<usize, Refusal> {
        let has_profile = |variant: &Variant| variant.setup.profile == setup.profile;
        let found =
            self.variants.iter().position(|variant| has_profile(variant) && variant.setup.mode == setup.mode);
        found.ok_or_else(|| match self.variants.iter().any(has_profile) {
            true => Refusal::unknown("bet mode", setup.mode.as_deref().unwrap_or_default()),
            false => Refusal::unknown("profile", setup.profile.as_deref().unwrap_or_default()),
        })
    }

    fn rules_of(&self, variant: usize) -> Option<&Rules> {
        self.variants.get(variant).map(|variant| &variant.rules)
    }

    /// The rules of a profile in the ordinary bet mode; `None` is the default profile.
    pub fn rules(&self, profile: Option<&str>) -> Result<&Rules, Refusal> {
        self.rules_in(&Setup::new(profile.map(str::to_owned), None))
    }

    /// The rules of a profile in a bet mode.
    pub fn rules_in(&self, setup: &Setup) -> Result<&Rules, Refusal> {
        Ok(&self.variants[self.variant(setup)?].rules)
    }

    /// Every profile in every bet mode, with its rules and its places in the file. The default is first.
    #[doc(hidden)]
    pub fn setups(&self) -> impl Iterator<Item = (&Setup, &Rules, &Places)> {
        self.variants.iter().map(|variant| (&variant.setup, &variant.rules, &variant.places))
    }

    /// Each paying symbol of the game, then those that a profile pays otherwise, with that profile.
    fn paying_symbols(&self) -> impl Iterator<Item = (Option<&str>, &crate::Symbol)> {
        let ordinary = self.variants.iter().filter(|variant| variant.mode.is_none());
        let all = ordinary.flat_map(|variant| {
            variant.rules.symbols.iter().map(|symbol| (variant.setup.profile.as_deref(), symbol))
        });
        all.filter(|&(profile, symbol)| {
            let is_shared = profile.is_some() && self.variants[0].rules.symbols.contains(symbol);
            !symbol.pays.is_empty() && !is_shared
        })
    }
}

fn to_json(value: &impl Serialize) -> Result<Value, Refusal> {
    serde_json::to_value(value).map_err(|error| Refusal::new("malformed", error.to_string()))
}

impl Game for Slot {
    type State = Outcome;
    type View = SlotView;
    type Action = SlotAction;
    type Event = SlotEvent;
    type Carry = SlotCarry;

    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn definition(&self) -> &str {
        &self.definition
    }

    fn start(
        &self,
        setup: &Setup,
        carry: SlotCarry,
        dice: &mut Dice,
        events: &mut impl Sink<SlotEvent>,
    ) -> Result<Outcome, Refusal> {
        let index = self.variant(setup)?;
        let mut round = Round::new(&self.variants[index].rules, dice, events.log());
        round.inherit(carry.only(&self.carried));
        round.play().map(|outcome| Outcome { variant: index, ..outcome })
    }

    #[inline]
    fn is_over(&self, state: &Outcome) -> bool {
        state.pause.is_none()
    }

    fn view(&self, state: &Outcome) -> SlotView {
        let choice = self.rules_of(state.variant).and_then(|rules| state.choice(rules));
        SlotView { credits: state.credits(), choice, variant: state.variant }
    }

    fn legal_actions(&self, view: &SlotView, actions: &mut Vec<SlotAction>) {
        actions.extend(view.choice.iter().flat_map(|choice| choice.actions()));
    }

    fn default_action(&self, view: &SlotView) -> Option<SlotAction> {
        self.rules_of(view.variant)?.default_action(view.choice.as_ref()?)
    }

    fn apply(
        &self,
        state: &mut Outcome,
        action: &SlotAction,
        dice: &mut Dice,
        events: &mut impl Sink<SlotEvent>,
    ) -> Result<(), Refusal> {
        let rules = self.rules_of(state.variant);
        let rules = rules.ok_or_else(|| Refusal::new("malformed", "the round is of another game"))?;
        *state = Round::new(rules, dice, events.log()).resume(state, *action)?;
        Ok(())
    }

    fn redraw_hidden(&self, state: &mut Outcome, dice: &mut Dice) {
        if let Some(rules) = self.rules_of(state.variant) {
            Round::new(rules, dice, None).redraw_hidden(state);
        }
    }

    fn has_carry(&self) -> bool {
        !self.carried.is_empty()
    }

    #[inline]
    fn carry(&self, state: &Outcome) -> SlotCarry {
        self.carried.iter().map(|&key| (key, state.recall(key))).collect()
    }

    fn typical_carry(&self, setup: &Setup, dice: &mut Dice) -> SlotCarry {
        let mut carry = SlotCarry::default();
        for feature in self.rules_in(setup).into_iter().flat_map(|rules| &rules.features) {
            feature.carried().iter().for_each(|key| carry.0.set(key, feature.typical(key, dice)));
        }
        carry
    }

    fn bot_names(&self) -> Vec<&'static str> {
        self.ranker.map_or(Vec::new(), |_| RANKED_BOTS.into())
    }

    fn bot(&self, name: &str) -> Option<Box<dyn Bot<Self>>> {
        let is_worst = self.ranker.and(is_worst_bot(name))?;
        Some(Box::new(RankedBot { is_worst }))
    }

    #[inline]
    fn objective(&self, state: &Outcome) -> i64 {
        state.credits() as i64
    }

    #[inline]
    fn measure(&self, state: &Outcome, values: &mut [i64]) {
        for (value, name) in values.iter_mut().zip(&self.metrics) {
            *value = state.recall(name) as i64;
        }
    }

    fn tables(&self) -> Vec<Table> {
        let table = |(profile, symbol): (Option<&str>, &crate::Symbol)| {
            let overlay = profile.map(|profile| format!("profiles.{profile}.")).unwrap_or_default();
            Table::new(
                format!("{overlay}paytable.{}", symbol.name),
                symbol.pays.rows().iter().map(|row| row.value as i64).collect(),
            )
        };
        self.paying_symbols().map(table).collect()
    }

    fn curves(&self) -> Vec<Curve> {
        let curve = |(profile, symbol): (Option<&str>, &crate::Symbol)| {
            let place = profile.map(|profile| format!(" in profile {profile}")).unwrap_or_default();
            let points = symbol.pays.rows().iter().map(|row| (row.min.into(), row.value as i64));
            Curve::new(format!("credits for a count of {}{place}", symbol.name), points.collect())
        };
        self.paying_symbols().map(curve).collect()
    }

    fn play_batch(&self, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal> {
        let index = self.variant(&batch.setup)?;
        // A kernel knows default play, and no ranked bot.
        if let Some(ranked) = batch.bot.as_deref().and_then(|name| self.ranked(index, is_worst_bot(name)?)) {
            let mut by_default = batch.clone();
            by_default.bot = None;
            return ranked.play_batch(&by_default, tally);
        }
        let Variant { rules, kernel, .. } = &self.variants[index];
        match kernel.get_or_init(|| self.kernel_builder?(rules)) {
            Some(kernel) => kernel.play(self, batch, tally),
            None => oddsmith_core::play_one_by_one(self, batch, tally),
        }
    }

    fn sheet(&self, setup: &Setup) -> Result<Value, Refusal> {
        self.variant(setup)?;
        let of_profile = self.variants.iter().filter(|variant| variant.setup.profile == setup.profile);
        let modes: Vec<ModeSheet> = of_profile.filter_map(|variant| variant.mode.clone()).collect();
        let sheet = self.rules(setup.profile.as_deref())?.sheet();
        to_json(&SlotSheet { modes: (!modes.is_empty()).then_some(modes), ..sheet })
    }

    fn summarize(&self, events: &[SlotEvent], stake: Money) -> Result<Map<String, Value>, Refusal> {
        let Some(wager) = &self.info.wager else { return Ok(Map::new()) };
        match to_json(&SlotSummary::of(events, wager, stake)?)? {
            Value::Object(fields) => Ok(fields),
            _ => Ok(Map::new()),
        }
    }
}
