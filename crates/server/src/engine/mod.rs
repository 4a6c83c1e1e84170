//! What the server does, with no HTTP in it. It keeps no state outside the store but the last second of each
//! live run, so any number of servers may share one, and a simulator may stop it at any `await`.

mod daily;
mod free_rounds;
mod history;
mod live;
mod machine;
mod operator;
mod play;
mod reports;
mod retention;
mod sessions;
mod settle;
mod terms;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use history::Viewer;
pub(crate) use live::{Leases, Outbox, Stream, UploadRoom, Uploaded, has_sound_ticks, no_open_run};
use oddsmith_core::Refusal;

use crate::catalog::Catalog;
use crate::config::Config;
use crate::metrics::Metrics;
use crate::records::Table;
use crate::store::{Access, Db, Store};
use crate::wallet::ledger::Ledger;
use crate::wallet::{Wallet, WalletKind};
use crate::wire::{Problem, ProblemCode};
use crate::world::{MINUTE, World, hash_of};

pub(crate) type Reply<T> = Result<T, Problem>;

/// All that a transaction may use.
pub(crate) struct Context {
    pub config: Config,
    pub catalog: Catalog,
    pub world: Arc<dyn World>,
    /// By operator.
    pub remote_wallets: BTreeMap<String, Arc<dyn Wallet>>,
    pub metrics: Metrics,
    pub leases: Leases,
    /// Whether play money may name a spin's seed, and a run's speed and carry.
    pub dev: bool,
}

#[derive(Clone)]
pub(crate) struct Engine {
    pub store: Arc<dyn Store>,
    pub context: Arc<Context>,
}

/// A game's rules refused something that the server should have been able to do.
fn rules_failed(game: &str, refusal: &Refusal) -> Problem {
    tracing::error!(game, code = refusal.code, reason = refusal.message, "a game's rules failed");
    ProblemCode::Internal.because("the game's rules failed; nothing was charged for this request")
}

/// Refuses an id that a client chose, unless it is short and printable.
fn check_id(what: &str, id: &str, longest: usize) -> Reply<()> {
    if (1..=longest).contains(&id.chars().count()) && !id.chars().any(char::is_control) {
        return Ok(());
    }
    Err(ProblemCode::BadRequest.because(format!("{what} must be 1 to {longest} printable characters")))
}

impl Context {
    fn wallet_kind(&self, operator: &str) -> WalletKind {
        if self.remote_wallets.contains_key(operator) { WalletKind::Http } else { WalletKind::Ledger }
    }

    fn wallet(&self, operator: &str, kind: WalletKind) -> Reply<Arc<dyn Wallet>> {
        if kind == WalletKind::Ledger {
            return Ok(Arc::new(Ledger));
        }
        self.remote_wallets.get(operator).cloned().ok_or_else(|| {
            tracing::error!(operator, "a round is on an HTTP wallet that is no longer configured");
            ProblemCode::Unavailable.because("the round's wallet is not configured on this server")
        })
    }

    fn session_expiry(&self, now: i64) -> i64 {
        now + i64::from(self.config.session_idle_minutes.get()) * MINUTE
    }

    fn require_play_money(&self) -> Reply<()> {
        if self.config.play_money.enabled {
            return Ok(());
        }
        Err(ProblemCode::PlayMoneyDisabled
            .because("this server takes only players that an operator launches"))
    }

    /// The table of a token, whether or not its session has expired.
    fn identify(&self, db: &mut dyn Db, access: Access, hash: &str) -> Reply<Table> {
        let unknown = || ProblemCode::Unauthorized.because("the token is unknown; open a session without it");
        let table = Table::of_token(db, access, hash)?.ok_or_else(unknown)?;
        if table.player.is_play_money() {
            self.require_play_money()?;
        } else if self.config.operator(&table.player.operator).is_none() {
            return Err(unknown());
        }
        Ok(table)
    }

    fn keep_alive(&self, table: &mut Table, now: i64) -> Reply<()> {
        if table.session.expires_at <= now {
            return Err(
                ProblemCode::SessionExpired.because("the session was idle for too long; open a new one")
            );
        }
        table.session.expires_at = self.session_expiry(now);
        table.player.seen_at = now;
        Ok(())
    }
}

impl Engine {
    async fn transact<T: Send + 'static>(
        &self,
        access: Access,
        work: impl FnOnce(&Context, &mut dyn Db, i64) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let context = self.context.clone();
        self.store.transact(access, move |db| work(&context, db, context.world.now())).await
    }

    /// Runs a transaction for the holder of a live token. A write holds the player's lock, and saves the table.
    async fn seated<T: Send + 'static>(
        &self,
        access: Access,
        token: &str,
        work: impl FnOnce(&Context, &mut dyn Db, &mut Table, i64) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let hash = hash_of(token);
        self.transact(access, move |context, db, _| {
            let mut table = context.identify(db, access, &hash)?;
            // Read after any wait for the lock, so that a player's rounds have their times in order.
            let now = context.world.now();
            context.keep_alive(&mut table, now)?;
            let result = work(context, db, &mut table, now)?;
            if access == Access::Write {
                table.save(db)?;
            }
            Ok(result)
        })
        .await
    }

    /// Proves that the store answers.
    pub async fn ping(&self) -> Reply<()> {
        self.transact(Access::Write, |_, db, _| {
            Ok(db.query("SELECT version FROM migrations", &[]).map(drop)?)
        })
        .await
    }
}
