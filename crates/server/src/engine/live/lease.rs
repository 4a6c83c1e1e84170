//! The runs that this server is playing, so that one can be asked to save and stop before it is taken over.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::watch;

/// A run that has not stopped by then is shut out by the store, as one on another server is.
const PATIENCE: Duration = Duration::from_secs(5);

/// A player and a game.
type Key = (String, String);
type Recall = Arc<watch::Sender<bool>>;

#[derive(Clone, Default)]
pub(crate) struct Leases(Arc<Mutex<HashMap<Key, Recall>>>);

/// The right to a player's run on this server, until it is dropped.
pub(super) struct Lease {
    leases: Leases,
    key: Key,
    recall: Recall,
    is_recalled: watch::Receiver<bool>,
}

impl Leases {
    fn lock(&self) -> MutexGuard<'_, HashMap<Key, Recall>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self) -> u64 {
        self.lock().len() as u64
    }

    pub(super) async fn take(&self, key: Key) -> Lease {
        let (recall, is_recalled) = watch::channel(false);
        let lease = Lease { leases: self.clone(), key, recall: Arc::new(recall), is_recalled };
        let earlier = self.lock().insert(lease.key.clone(), lease.recall.clone());
        if let Some(earlier) = earlier {
            earlier.send_replace(true);
            let _ = tokio::time::timeout(PATIENCE, earlier.closed()).await;
        }
        lease
    }
}

impl Lease {
    /// Resolves once somebody else wants the run.
    pub async fn recalled(&mut self) {
        let _ = self.is_recalled.wait_for(|is_recalled| *is_recalled).await;
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut leases = self.leases.lock();
        if leases.get(&self.key).is_some_and(|latest| Arc::ptr_eq(latest, &self.recall)) {
            leases.remove(&self.key);
        }
    }
}
