//! The one contract through which features take part in a round.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use oddsmith_core::Dice;
use serde::{Deserialize, Serialize};

use crate::features::{
    BigWinCelebration, BonusBalls, Cascades, ExpandingReels, FreeGames, GrowingMultiplier, HoldAndSpin,
    Meter, Pick, RandomWilds, Respins, StickyWilds, SymbolSwap, SymbolUpgrade, Tower, WalkingWilds, Wheel,
};
use crate::{
    CellSet, Choice, FeatureSheet, Footprint, Outcome, Round, Rules, Settings, SlotAction, SymbolId, Win,
};

/// A spin that is about to be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpinPlan {
    /// An index into [`Rules::reel_sets`].
    pub reel_set: usize,
    /// It applies to every win of the spin.
    pub multiplier: u64,
    /// False for the spin that the stake bought, and for its respins.
    pub is_free: bool,
    /// Whether it is an extra spin, given by the one before.
    pub is_respin: bool,
}

impl SpinPlan {
    /// The spin that starts a round, unless its bet mode has a reel set of its own.
    pub const PAID: SpinPlan = SpinPlan { reel_set: 0, multiplier: 1, is_free: false, is_respin: false };

    /// A spin that a feature gives.
    pub fn free(reel_set: usize, multiplier: u64) -> Self {
        Self { reel_set, multiplier, is_free: true, is_respin: false }
    }

    /// A respin of this spin, on `reel_set` or else on the same reels.
    pub fn again(self, reel_set: Option<usize>) -> Self {
        Self { reel_set: reel_set.unwrap_or(self.reel_set), is_respin: true, ..self }
    }
}

/// A rule added to a slot. A feature is immutable: it keeps what it must in the [`Round`]'s memory.
///
/// The hooks are listed in the order of a round, and each runs for every feature in the file's order.
/// Once the cap is reached, only [`round_ended`](Self::round_ended) still runs.
pub trait Feature: Any + Debug + Send + Sync {
    /// Its `id` in the file.
    fn id(&self) -> &'static str;

    /// Its settings and rule, for the browser.
    fn sheet(&self, rules: &Rules) -> FeatureSheet;

    /// A promise that it only uses [`judged`](Self::judged), and reads nothing there but the screen and the wins.
    /// Exact analysis then covers it, by playing every stop combination.
    fn depends_only_on_screen(&self) -> bool {
        false
    }

    /// A symbol that starts it, for which no wild stands.
    fn trigger_symbol(&self) -> Option<SymbolId> {
        None
    }

    /// The symbols, reel sets and prizes that it touches.
    fn footprint(&self) -> Footprint<'_> {
        Footprint::default()
    }

    /// Keys of the round's memory that the player's next round at the same stake starts with.
    fn carried(&self) -> &'static [&'static str] {
        &[]
    }

    /// What long play leaves under one of those keys, for a simulation to start from.
    fn typical(&self, _key: &str, _dice: &mut Dice) -> u64 {
        0
    }

    /// Keys of the round's memory that a simulation should add up.
    fn metrics(&self) -> &'static [&'static str] {
        &[]
    }

    /// The reels are about to turn. It may set their heights, lock rows, hold symbols or change the multiplier.
    fn spin_begins(&self, _round: &mut Round<'_>) {}

    /// The reels have stopped. The screen may still be changed.
    fn landed(&self, _round: &mut Round<'_>) {}

    /// A screen, the first or a later one, is about to be judged. It may still be changed.
    fn revealed(&self, _round: &mut Round<'_>) {}

    /// A screen's wins have been found, and are not yet paid. They may be boosted, added to or removed.
    fn judged(&self, _round: &mut Round<'_>, _wins: &mut Vec<Win>) {}

    /// A screen has been paid.
    fn paid(&self, _round: &mut Round<'_>) {}

    /// Returns true after changing the screen, to have it judged again. The first feature that does so wins.
    fn next_screen(&self, _round: &mut Round<'_>) -> bool {
        false
    }

    /// A spin has no more screens.
    fn spin_ended(&self, _round: &mut Round<'_>) {}

    /// Its bonus is due, because of [`Round::start_bonus`] or a prize. `cells` are what started it.
    fn play_bonus(&self, _round: &mut Round<'_>, _cells: CellSet) {}

    /// What the player is offered after [`Round::ask`]. It must tell nothing that is hidden.
    fn choice(&self, _outcome: &Outcome) -> Option<Choice> {
        None
    }

    /// The answer for a player who has left.
    fn default_action(&self, choice: &Choice) -> Option<SlotAction> {
        choice.actions().next()
    }

    /// The player has given one of the answers on offer. Only the memory has lasted: the screen is gone.
    fn chosen(&self, _round: &mut Round<'_>, _action: SlotAction) {}

    /// Deals afresh what its memory hides from the player, so that a search cannot peek.
    fn redraw_hidden(&self, _round: &mut Round<'_>) {}

    /// Asks for a spin that comes before any from [`next_spin`](Self::next_spin). The first feature that does so wins.
    fn respin(&self, _round: &mut Round<'_>) -> Option<SpinPlan> {
        None
    }

    /// Asks for another spin. The first feature that does so wins.
    fn next_spin(&self, _round: &mut Round<'_>) -> Option<SpinPlan> {
        None
    }

    /// The round has no more spins.
    fn round_ended(&self, _round: &mut Round<'_>) {}
}

/// Builds a feature from its entry in a file, or reports what is wrong with the entry and gives `None`.
pub type FeatureReader = fn(&mut Settings<'_>) -> Option<Arc<dyn Feature>>;

#[derive(Debug, Clone, Copy)]
pub(crate) struct FeatureKind {
    pub id: &'static str,
    pub fields: &'static [&'static str],
    pub read: FeatureReader,
}

/// The features that a file may name. The default set has the built-in ones.
#[derive(Debug, Clone)]
pub struct FeatureSet {
    pub(crate) kinds: Vec<FeatureKind>,
}

impl Default for FeatureSet {
    fn default() -> Self {
        Self { kinds: Vec::new() }
            .with(Cascades::ID, Cascades::FIELDS, Cascades::read)
            .with(FreeGames::ID, FreeGames::FIELDS, FreeGames::read)
            .with(HoldAndSpin::ID, HoldAndSpin::FIELDS, HoldAndSpin::read)
            .with(ExpandingReels::ID, ExpandingReels::FIELDS, ExpandingReels::read)
            .with(Tower::ID, Tower::FIELDS, Tower::read)
            .with(RandomWilds::ID, RandomWilds::FIELDS, RandomWilds::read)
            .with(StickyWilds::ID, StickyWilds::FIELDS, StickyWilds::read)
            .with(WalkingWilds::ID, WalkingWilds::FIELDS, WalkingWilds::read)
            .with(Respins::ID, Respins::FIELDS, Respins::read)
            .with(SymbolSwap::ID, SymbolSwap::FIELDS, SymbolSwap::read)
            .with(SymbolUpgrade::ID, SymbolUpgrade::FIELDS, SymbolUpgrade::read)
            .with(GrowingMultiplier::ID, GrowingMultiplier::FIELDS, GrowingMultiplier::read)
            .with(Wheel::ID, Wheel::FIELDS, Wheel::read)
            .with(BonusBalls::ID, BonusBalls::FIELDS, BonusBalls::read)
            .with(Pick::ID, Pick::FIELDS, Pick::read)
            .with(Meter::ID, Meter::FIELDS, Meter::read)
            .with(Meter::TRAIL, Meter::TRAIL_FIELDS, Meter::read_trail)
            .with(SymbolSwap::MYSTERY, SymbolSwap::MYSTERY_FIELDS, SymbolSwap::read_mystery)
            .with(BigWinCelebration::ID, &[], |_| Some(Arc::new(BigWinCelebration)))
    }
}

impl FeatureSet {
    /// Adds a feature whose entry may have `fields` besides its `id`. It replaces one of the same id.
    pub fn with(mut self, id: &'static str, fields: &'static [&'static str], read: FeatureReader) -> Self {
        self.kinds.retain(|kind| kind.id != id);
        self.kinds.push(FeatureKind { id, fields, read });
        self
    }
}
