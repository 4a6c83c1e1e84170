//! A buffer of random bytes that a background thread keeps full.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use oddsmith_core::{Digest, Seed};
use serde::Serialize;

use crate::eris::{ErisClient, ErisConfig};

/// How many bytes a pool prefetches.
pub const POOL_BYTES: usize = 5_000;
const REFILL_BELOW: usize = POOL_BYTES / 2;
const SEED_BYTES: usize = 32;
/// The pause after a failure doubles this many times at most.
const MAX_DOUBLINGS: u32 = 6;

/// Why a pool could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EntropyError {
    /// The operating system gave no random bytes, or no thread.
    #[error("the entropy pool cannot start: {0}")]
    System(String),
    /// The remote source is configured wrongly.
    #[error("the entropy source is set up wrongly: {0}")]
    Config(&'static str),
}

/// What a pool has done since it started.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PoolStats {
    /// `"system"` or `"eris"`.
    pub source: &'static str,
    /// Bytes waiting in the buffer.
    pub buffered: usize,
    /// Seeds made.
    pub seeds: u64,
    /// Seeds made from the system's bytes alone, because the buffer was empty.
    pub unbuffered_seeds: u64,
    /// Fetches that filled the buffer.
    pub refills: u64,
    /// Fetches that failed.
    pub failures: u64,
    /// Why the latest fetch failed, if it did. It never holds the key or the address.
    pub last_failure: Option<String>,
}

struct State {
    buffer: VecDeque<u8>,
    /// Starts from the system's bytes and takes in everything that went into any seed.
    chain: Digest,
    stats: PoolStats,
    closed: bool,
}

struct Shared {
    state: Mutex<State>,
    wake: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs until the pool is dropped. The lock is never held during a fetch.
    fn keep_full(&self, pause: Duration, mut fetch: impl FnMut() -> Result<Vec<u8>, String>) {
        let mut failures_in_a_row = 0;
        loop {
            let low = self.wake.wait_while(self.lock(), |s| !s.closed && s.buffer.len() >= REFILL_BELOW);
            if low.unwrap_or_else(PoisonError::into_inner).closed {
                return;
            }
            let fetched = fetch();
            match &fetched {
                Err(cause) if failures_in_a_row == 0 => {
                    tracing::warn!(cause, "the entropy source failed; seeds come from the system meanwhile");
                }
                Ok(_) if failures_in_a_row > 0 => tracing::info!("the entropy source is back"),
                _ => {}
            }
            failures_in_a_row = if fetched.is_ok() { 0 } else { MAX_DOUBLINGS.min(failures_in_a_row + 1) };
            let mut state = self.lock();
            state.take_in(fetched);
            let rest = pause.saturating_mul(1 << failures_in_a_row);
            drop(self.wake.wait_timeout_while(state, rest, |s| !s.closed));
        }
    }
}

impl State {
    fn take_in(&mut self, fetched: Result<Vec<u8>, String>) {
        match fetched {
            Ok(bytes) => {
                let room = POOL_BYTES - self.buffer.len();
                self.buffer.extend(bytes.into_iter().take(room));
                self.stats.refills += 1;
                self.stats.last_failure = None;
            }
            Err(cause) => {
                self.stats.failures += 1;
                self.stats.last_failure = Some(cause);
            }
        }
    }
}

/// Stops the background thread when the last clone of a pool goes.
struct Owner(Arc<Shared>);

impl Drop for Owner {
    fn drop(&mut self) {
        self.0.lock().closed = true;
        self.0.wake.notify_all();
    }
}

/// Makes server seeds. Clones share one buffer.
///
/// Each seed is a hash of fresh system bytes, buffered bytes and all that went before. So a remote source can
/// add entropy but cannot predict or steer a seed, and play goes on without it.
#[derive(Clone)]
pub struct EntropyPool(Arc<Owner>);

impl std::fmt::Debug for EntropyPool {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("EntropyPool").field(&self.stats()).finish()
    }
}

fn system_bytes(count: usize) -> Result<Vec<u8>, String> {
    let mut bytes = vec![0; count];
    getrandom::fill(&mut bytes).map_err(|error| format!("the system gave no random bytes ({error})"))?;
    Ok(bytes)
}

impl EntropyPool {
    /// A pool filled by the operating system.
    pub fn system() -> Result<Self, EntropyError> {
        let prefetched = system_bytes(POOL_BYTES).map_err(EntropyError::System)?;
        Self::start("system", prefetched, |shared| {
            shared.keep_full(Duration::from_millis(1), || system_bytes(POOL_BYTES));
        })
    }

    /// A pool filled by an Eris-style HTTP source. It returns at once, without waiting for the first reply.
    pub fn with_eris(config: ErisConfig) -> Result<Self, EntropyError> {
        let pause = config.pause;
        let mut client = ErisClient::new(config)?;
        Self::start("eris", Vec::new(), move |shared| shared.keep_full(pause, || client.fetch()))
    }

    fn start(
        source: &'static str,
        prefetched: Vec<u8>,
        refill: impl FnOnce(&Shared) + Send + 'static,
    ) -> Result<Self, EntropyError> {
        let chain = Digest::of(&system_bytes(SEED_BYTES).map_err(EntropyError::System)?);
        let stats = PoolStats { source, ..PoolStats::default() };
        let state = Mutex::new(State { buffer: prefetched.into(), chain, stats, closed: false });
        let shared = Arc::new(Shared { state, wake: Condvar::new() });
        let background = Arc::clone(&shared);
        std::thread::Builder::new()
            .name("entropy".into())
            .spawn(move || refill(&background))
            .map_err(|error| EntropyError::System(error.to_string()))?;
        Ok(Self(Arc::new(Owner(shared))))
    }

    /// A new secret seed. It never waits for the source, so async code may call it.
    pub fn seed(&self) -> Seed {
        let shared = &self.0.0;
        // Should the system ever fail after start-up, the chain alone still keeps seeds secret and distinct.
        let mut material = system_bytes(SEED_BYTES).unwrap_or_default();
        let mut state = shared.lock();
        let was_full_enough = state.buffer.len() >= REFILL_BELOW;
        if state.buffer.len() >= SEED_BYTES {
            material.extend(state.buffer.drain(..SEED_BYTES));
        } else {
            state.stats.unbuffered_seeds += 1;
        }
        state.stats.seeds += 1;
        let mixed = state.chain.then(&material);
        state.chain = mixed.then(b"chain");
        if was_full_enough && state.buffer.len() < REFILL_BELOW {
            shared.wake.notify_all();
        }
        Seed(mixed.then(b"seed").0)
    }

    /// Counters for metrics and health checks.
    pub fn stats(&self) -> PoolStats {
        let state = self.0.0.lock();
        PoolStats { buffered: state.buffer.len(), ..state.stats.clone() }
    }
}
