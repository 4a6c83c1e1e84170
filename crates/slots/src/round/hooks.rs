//! Calls the features' hooks. Most features leave most hooks empty, so a simulation notes those and skips them.

use super::Round;
use crate::Feature;

/// The hooks of a [`Feature`] that run in every round.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Hook {
    SpinBegins,
    Landed,
    Revealed,
    Judged,
    Paid,
    NextScreen,
    SpinEnded,
    Respin,
    NextSpin,
    RoundEnded,
}

/// Sets of features, a bit each. Any past the 64th are always called.
#[derive(Debug, Default)]
pub(super) struct EmptyHooks {
    by_hook: [u64; Hook::RoundEnded as usize + 1],
    /// Those that may be skipped.
    pub skippable: u64,
    /// The one that is being called.
    current: u64,
}

impl Round<'_> {
    /// The whole body of a hook that a feature has not written.
    #[inline]
    pub(crate) fn note_empty(&mut self, hook: Hook) {
        self.empty.by_hook[hook as usize] |= self.empty.current & self.empty.skippable;
    }

    /// Calls the features in order, until one has an answer.
    #[inline(always)]
    pub(super) fn first_answer<T>(
        &mut self,
        hook: Hook,
        mut call: impl FnMut(&dyn Feature, &mut Self) -> Option<T>,
    ) -> Option<T> {
        let (features, mut left) = (&self.rules.features, !self.empty.by_hook[hook as usize]);
        let mut index = left.trailing_zeros() as usize;
        while let Some(feature) = features.get(index) {
            self.empty.current = left & left.wrapping_neg();
            left &= left.wrapping_sub(1);
            if let Some(answer) = call(feature.as_ref(), self) {
                return Some(answer);
            }
            index = (left.trailing_zeros() as usize).max(index + 1);
        }
        None
    }

    #[inline(always)]
    pub(super) fn call_all(&mut self, hook: Hook, mut call: impl FnMut(&dyn Feature, &mut Self)) {
        self.first_answer(hook, |feature, round| {
            call(feature, round);
            None::<()>
        });
    }

    #[inline(always)]
    pub(super) fn until_capped(&mut self, hook: Hook, call: impl Fn(&dyn Feature, &mut Self)) {
        self.call_all(hook, |feature, round| {
            if !round.is_capped {
                call(feature, round);
            }
        });
    }
}
