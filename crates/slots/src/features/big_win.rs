//! The celebration of large wins.

use crate::{Feature, FeatureSheet, Rules};

/// Asks the browser to celebrate large wins. It changes no outcome.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BigWinCelebration;

impl BigWinCelebration {
    /// Its name in a file.
    pub const ID: &'static str = "bigWinCelebration";
}

impl Feature for BigWinCelebration {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, _rules: &Rules) -> FeatureSheet {
        FeatureSheet::BigWinCelebration
    }

    fn depends_only_on_screen(&self) -> bool {
        true
    }
}
