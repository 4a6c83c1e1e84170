//! The PAR sheets that a slot's rules page links to, each worked out when it is first wanted.

use std::collections::BTreeMap;
use std::sync::Arc;

use oddsmith_core::{Seed, Setup};
use oddsmith_lab::Plan;
use oddsmith_report::ParSheet;
use oddsmith_slot_math::Effort;
use tokio::sync::Mutex;

use super::reply::{Asset, Caching};
use crate::LoadedGame;
use crate::slot_figures::{Request, figures};

/// A sheet has inline styles and no scripts.
pub const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";
/// What a sheet may cost: the CPU-seconds of a scan, or else rounds.
const SECONDS: f64 = 10.0;
const ROUNDS: u64 = 10_000_000;

type Written = BTreeMap<Option<String>, Option<Asset>>;

pub struct ParSheets {
    game: LoadedGame,
    by_profile: Arc<Mutex<Written>>,
}

impl ParSheets {
    pub fn of(game: &LoadedGame) -> Self {
        Self { game: game.clone(), by_profile: Default::default() }
    }

    pub async fn page(&self, profile: Option<String>) -> Option<Asset> {
        if profile.as_ref().is_some_and(|name| !self.game.game.info().profiles.contains(name)) {
            return None;
        }
        // The lock goes with the work, so that dropped requests cannot start it twice.
        let (mut written, game) = (self.by_profile.clone().lock_owned().await, self.game.clone());
        let page = move || {
            written.entry(profile).or_insert_with_key(|profile| write(&game, profile.as_deref())).clone()
        };
        tokio::task::spawn_blocking(page).await.ok()?
    }
}

fn write(loaded: &LoadedGame, profile: Option<&str>) -> Option<Asset> {
    let (game, rules) = (loaded.game.as_ref(), loaded.slot().ok()?.rules(profile).ok()?);
    let mut fallback = Plan::new(ROUNDS, Seed::from(1));
    fallback.setup = Setup::new(profile.map(Into::into), None);
    let effort = Effort::up_to(SECONDS);
    let analysis =
        figures(&Request { game, rules, rtp_only: false, effort, fallback, is_watched: false }).ok()?;
    let html = ParSheet::new(game, profile, rules, &analysis).ok()?.to_html();
    Some(Asset::new("par.html", html.into(), Caching::Revalidate))
}
