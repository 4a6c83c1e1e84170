//! Expanding reels: each reel's height is drawn before each spin.

use std::sync::Arc;

use oddsmith_gamefile::{Data, Node};

use crate::limits::MAX_REELS;
use crate::{Feature, FeatureSheet, Round, Rules, Settings, Weighted};

/// The settings of expanding reels.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExpandingReels {
    /// By reel. None is above the grid's.
    pub heights: Vec<Weighted<u8>>,
}

impl ExpandingReels {
    /// Its name in a file.
    pub const ID: &'static str = "expandingReels";
    pub(crate) const FIELDS: &'static [&'static str] = &["heights"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let rows = settings.rows()?;
        let nodes: Vec<Option<&Node>> = match settings.get("heights") {
            Some(node @ Node { data: Data::List(_), .. }) => {
                let what = "\"heights\", with one entry a reel,";
                settings.reader.list(node, what, rows.len()..=rows.len())?.iter().map(Some).collect()
            }
            for_all => vec![for_all; rows.len()],
        };
        let of_reel = |(node, &most): (Option<&Node>, &u8)| match node {
            Some(node) => settings.weighted_numbers(node, "a height", most),
            None => Weighted::new((most.min(2)..=most).map(|height| (height, 1))),
        };
        Some(Arc::new(Self { heights: nodes.into_iter().zip(rows).map(of_reel).collect::<Option<_>>()? }))
    }
}

impl Feature for ExpandingReels {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, _rules: &Rules) -> FeatureSheet {
        let least = self.heights.iter().map(|heights| heights.items().iter().copied().min().unwrap_or(1));
        FeatureSheet::ExpandingReels { least: least.collect() }
    }

    fn spin_begins(&self, round: &mut Round<'_>) {
        let draws = &mut [0; MAX_REELS][..self.heights.len()];
        draws.iter_mut().zip(&self.heights).for_each(|(range, heights)| *range = heights.total());
        round.dice().below_each(draws);
        for (reel, heights) in self.heights.iter().enumerate() {
            round.screen_mut().set_height(reel, *heights.at(draws[reel]));
        }
    }
}
