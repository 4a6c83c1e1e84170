//! Remote config: the RTP profile and the A/B variants that a player gets.

use std::collections::BTreeMap;

use oddsmith_core::{Dice, Digest, Seed};

use super::{Context, Engine, Reply};
use crate::config::toggle_fault;
use crate::records::{Player, Terms, to_json};
use crate::store::{Access, Db, params};
use crate::wire::{ProblemCode, RemoteConfig};

pub(super) fn in_force(context: &Context, db: &mut dyn Db, operator: &str) -> Reply<RemoteConfig> {
    let mut config = context.config.remote_config(operator);
    if let Some(row) = db.first("SELECT data FROM remote_config WHERE operator = ?1", params![operator])? {
        let stored: RemoteConfig = row.json(0)?;
        config.profiles.extend(stored.profiles);
        config.toggles.extend(stored.toggles);
    }
    Ok(config)
}

/// The same for a player on every server and visit, and independent from one toggle to the next.
fn variant<'a>(player: &str, toggle: &str, variants: &'a BTreeMap<String, u32>) -> Option<&'a String> {
    let mut dice = Dice::new(&Seed(Digest::of(format!("{toggle}:{player}").as_bytes()).0));
    variants.keys().nth(dice.weighted(&variants.values().copied().collect::<Vec<_>>())?)
}

pub(super) fn for_player(context: &Context, db: &mut dyn Db, player: &Player, game: &str) -> Reply<Terms> {
    let mut config = in_force(context, db, &player.operator)?;
    let profile = config.profiles.remove(game).flatten();
    // Falling back to another RTP than the operator chose would be worse than not opening.
    context.catalog.check_profile(game, &profile)?;
    let assign =
        |(name, variants): (&String, _)| Some((name.clone(), variant(&player.id, name, variants)?.clone()));
    Ok(Terms { profile, toggles: config.toggles.iter().filter_map(assign).collect() })
}

impl Engine {
    pub async fn remote_config(&self, operator: &str) -> Reply<RemoteConfig> {
        let operator = operator.to_owned();
        self.transact(Access::Read, move |context, db, _| in_force(context, db, &operator)).await
    }

    pub async fn set_remote_config(&self, operator: &str, config: RemoteConfig) -> Reply<RemoteConfig> {
        if let Some((fault, fix)) = toggle_fault(&config.toggles) {
            return Err(ProblemCode::BadRequest.because(format!("{fault}; {fix}")));
        }
        for (game, profile) in &config.profiles {
            self.context.catalog.check_profile(game, profile)?;
        }
        let (id, data) = (operator.to_owned(), to_json(&config));
        let stored = self.transact(Access::Write, move |context, db, _| {
            db.execute(
                "INSERT INTO remote_config (operator, data) VALUES (?1, ?2)
                 ON CONFLICT (operator) DO UPDATE SET data = excluded.data",
                params![&id, &data],
            )?;
            in_force(context, db, &id)
        });
        stored
            .await
            .inspect(|_| tracing::info!(operator, config = to_json(&config), "the remote config changed"))
    }
}
