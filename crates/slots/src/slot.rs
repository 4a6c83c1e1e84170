//! A slot as a [`Game`].

use std::sync::OnceLock;

use oddsmith_core::{Batch, Curve, Dice, Game, GameInfo, Money, Refusal, Setup, Sink, Table, Tally, Wager};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Outcome, Places, Round, Rules, SlotEvent, SlotSummary};

/// A faster way to play simulated rounds, equal to the plain rules draw for draw.
pub trait BatchKernel: Send + Sync {
    /// Plays `batch` into `tally`, whose metrics are those of `slot`.
    fn play(&self, slot: &Slot, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal>;
}

/// Builds a kernel for rules that it covers.
pub type KernelBuilder = fn(&Rules) -> Option<Box<dyn BatchKernel>>;

/// What a player may do in the middle of a round: with today's features, nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SlotAction {}

/// What a player may know of a round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SlotView {
    /// The win so far.
    pub credits: u64,
}

pub(crate) struct Profile {
    pub name: Option<String>,
    pub rules: Rules,
    pub places: Places,
    pub kernel: OnceLock<Option<Box<dyn BatchKernel>>>,
}

/// A slot game with all its RTP profiles.
pub struct Slot {
    info: GameInfo,
    definition: String,
    profiles: Vec<Profile>,
    kernel_builder: Option<KernelBuilder>,
}

impl Slot {
    /// The `kind` of a slot file.
    pub const KIND: &'static str = "slot";
    /// The version of the rules in this crate.
    pub const RULES_VERSION: u32 = 1;

    /// `profiles` starts with the default one.
    pub(crate) fn new(mut info: GameInfo, definition: String, profiles: Vec<Profile>) -> Self {
        info.rules_version = Self::RULES_VERSION;
        info.profiles = profiles.iter().filter_map(|profile| profile.name.clone()).collect();
        for Profile { rules, .. } in &profiles {
            let of_features = rules.features.iter().flat_map(|feature| feature.metrics()).copied();
            for metric in of_features.chain(rules.max_win.map(|_| Outcome::CAPPED)) {
                if !info.metrics.iter().any(|known| known == metric) {
                    info.metrics.push(metric.into());
                }
            }
        }
        Self { info, definition, profiles, kernel_builder: None }
    }

    /// A game of these rules alone, for simulating rules that were changed in memory. It has no definition.
    pub fn from_rules(id: &str, rules: Rules) -> Self {
        let mut info = GameInfo::new(Self::KIND, id);
        info.wager = Some(Wager::new(rules.cost));
        Self::new(
            info,
            String::new(),
            vec![Profile { name: None, rules, places: Places::default(), kernel: OnceLock::new() }],
        )
    }

    /// The same game, simulated on kernels from `builder` where it has one.
    pub fn with_kernels(self, builder: KernelBuilder) -> Self {
        Self { kernel_builder: Some(builder), ..self }
    }

    fn profile(&self, name: Option<&str>) -> Result<&Profile, Refusal> {
        let found = self.profiles.iter().find(|profile| profile.name.as_deref() == name);
        found.ok_or_else(|| Refusal::unknown("profile", name.unwrap_or_default()))
    }

    fn profile_for(&self, setup: &Setup) -> Result<&Profile, Refusal> {
        match &setup.mode {
            Some(mode) => Err(Refusal::unknown("bet mode", mode)),
            None => self.profile(setup.profile.as_deref()),
        }
    }

    /// The rules of a profile; `None` is the default one.
    pub fn rules(&self, profile: Option<&str>) -> Result<&Rules, Refusal> {
        Ok(&self.profile(profile)?.rules)
    }

    /// Every profile's name, rules and places in the file, the default one first.
    pub fn profiles(&self) -> impl Iterator<Item = (Option<&str>, &Rules, &Places)> {
        self.profiles.iter().map(|profile| (profile.name.as_deref(), &profile.rules, &profile.places))
    }

    fn paying_symbols(&self) -> impl Iterator<Item = &crate::Symbol> {
        self.profiles
            .iter()
            .take(1)
            .flat_map(|profile| &profile.rules.symbols)
            .filter(|symbol| !symbol.pays.is_empty())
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
    type Carry = ();

    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn definition(&self) -> &str {
        &self.definition
    }

    fn start(
        &self,
        setup: &Setup,
        (): (),
        dice: &mut Dice,
        events: &mut impl Sink<SlotEvent>,
    ) -> Result<Outcome, Refusal> {
        Round::new(&self.profile_for(setup)?.rules, dice, events.log()).play()
    }

    fn is_over(&self, _state: &Outcome) -> bool {
        true
    }

    fn view(&self, state: &Outcome) -> SlotView {
        SlotView { credits: state.credits() }
    }

    fn legal_actions(&self, _view: &SlotView, _actions: &mut Vec<SlotAction>) {}

    fn apply(
        &self,
        _: &mut Outcome,
        action: &SlotAction,
        _: &mut Dice,
        _: &mut impl Sink<SlotEvent>,
    ) -> Result<(), Refusal> {
        match *action {}
    }

    fn objective(&self, state: &Outcome) -> i64 {
        state.credits() as i64
    }

    fn measure(&self, state: &Outcome, values: &mut [i64]) {
        for (value, name) in values.iter_mut().zip(&self.info.metrics) {
            *value = state.recall(name) as i64;
        }
    }

    fn tables(&self) -> Vec<Table> {
        let table = |symbol: &crate::Symbol| Table {
            name: format!("paytable.{}", symbol.name),
            values: symbol.pays.rows().iter().map(|row| row.value as i64).collect(),
        };
        self.paying_symbols().map(table).collect()
    }

    fn curves(&self) -> Vec<Curve> {
        let curve = |symbol: &crate::Symbol| Curve {
            name: format!("credits for a count of {}", symbol.name),
            points: symbol.pays.rows().iter().map(|row| (row.min.into(), row.value as i64)).collect(),
        };
        self.paying_symbols().map(curve).collect()
    }

    fn play_batch(&self, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal> {
        let profile = self.profile_for(&batch.setup)?;
        match profile.kernel.get_or_init(|| self.kernel_builder.and_then(|build| build(&profile.rules))) {
            Some(kernel) => kernel.play(self, batch, tally),
            None => oddsmith_core::play_one_by_one(self, batch, tally),
        }
    }

    fn sheet(&self, setup: &Setup) -> Result<Value, Refusal> {
        to_json(&self.profile_for(setup)?.rules.sheet())
    }

    fn summarize(&self, events: &[SlotEvent], stake: Money) -> Result<Map<String, Value>, Refusal> {
        let Some(wager) = &self.info.wager else { return Ok(Map::new()) };
        match to_json(&SlotSummary::of(events, wager, stake)?)? {
            Value::Object(fields) => Ok(fields),
            _ => Ok(Map::new()),
        }
    }
}
