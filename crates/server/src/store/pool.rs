//! Threads that own the connections, behind a bounded queue.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use futures_util::future::BoxFuture;
use tokio::sync::oneshot;

use super::{Access, Db, StoreError, Stored, Work};

/// Past this many waiting transactions, new ones are refused.
const QUEUE: usize = 8192;

pub(super) trait Connection: Send + 'static {
    /// Runs the batch, and commits all that its members keep, or none of it.
    fn commit(&mut self, access: Access, batch: Vec<Work>) -> Stored<()>;
}

/// Runs one transaction's work. A panic, say in a game's rules, only loses that transaction.
pub(super) fn attempt(work: Work, db: &mut dyn Db) -> bool {
    catch_unwind(AssertUnwindSafe(|| work(db))).unwrap_or(false)
}

struct Job {
    access: Access,
    work: Work,
    done: oneshot::Sender<Stored<()>>,
}

/// Transactions that have run, and are yet to be told how it went.
pub(super) struct Ended {
    pub waiting: Vec<oneshot::Sender<Stored<()>>>,
    pub result: Stored<()>,
}

impl Ended {
    pub fn answer(self) {
        for done in self.waiting {
            let _ = done.send(self.result.clone());
        }
    }
}

pub(super) struct Pool {
    queue: Option<SyncSender<Job>>,
    threads: Vec<JoinHandle<()>>,
}

impl Pool {
    /// Each connection takes up to `group` of the waiting transactions at once, so that they share one sync.
    /// With a `log`, it is left to that to answer them.
    pub fn start<C: Connection>(
        connections: Vec<C>,
        group: usize,
        log: Option<Sender<Ended>>,
    ) -> Stored<Self> {
        let (queue, jobs) = sync_channel::<Job>(QUEUE);
        let jobs = Arc::new(Mutex::new(jobs));
        let spawn = |mut connection: C| {
            let (jobs, log) = (jobs.clone(), log.clone());
            let take = move || {
                let jobs = jobs.lock().unwrap_or_else(PoisonError::into_inner);
                let first = jobs.recv().ok()?;
                Some(std::iter::once(first).chain(jobs.try_iter()).take(group).collect::<Vec<_>>())
            };
            std::thread::Builder::new().name("store".into()).spawn(move || {
                while let Some(batch) = take() {
                    let writes = batch.iter().any(|job| job.access == Access::Write);
                    let (work, waiting): (_, Vec<_>) =
                        batch.into_iter().map(|job| (job.work, job.done)).unzip();
                    let result = connection.commit(if writes { Access::Write } else { Access::Read }, work);
                    let ended = Ended { waiting, result };
                    match &log {
                        // If the log has stopped, the transactions hear that the store has.
                        Some(log) => drop(log.send(ended)),
                        None => ended.answer(),
                    }
                }
            })
        };
        let threads = connections.into_iter().map(spawn).collect::<Result<_, _>>();
        Ok(Self { queue: Some(queue), threads: threads.map_err(|error| StoreError(error.to_string()))? })
    }

    pub fn submit(&self, access: Access, work: Work) -> BoxFuture<'static, Stored<()>> {
        let (done, result) = oneshot::channel();
        let queued =
            self.queue.as_ref().is_some_and(|queue| queue.try_send(Job { access, work, done }).is_ok());
        Box::pin(async move {
            let reason = if queued { "the store has stopped" } else { "too many transactions are waiting" };
            result.await.unwrap_or_else(|_| Err(StoreError(reason.into())))
        })
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.queue = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Receiver, channel};

    use super::*;

    /// Commits nothing until its sender is dropped.
    struct Stalled(Receiver<()>);

    impl Connection for Stalled {
        fn commit(&mut self, _: Access, _: Vec<Work>) -> Stored<()> {
            let _ = self.0.recv();
            Ok(())
        }
    }

    #[tokio::test]
    async fn a_stalled_store_refuses_what_its_queue_cannot_hold() {
        let (stall, stalled) = channel();
        let pool = Pool::start(vec![Stalled(stalled)], 1, None).unwrap();
        let sent: Vec<_> = (0..QUEUE + 2).map(|_| pool.submit(Access::Write, Box::new(|_| true))).collect();
        drop(stall);
        let mut refusals = Vec::new();
        for transaction in sent {
            refusals.extend(transaction.await.err().map(|error| error.0));
        }
        // The connection may have taken one off the queue.
        assert!((1..=2).contains(&refusals.len()) && refusals[0].contains("too many"), "{refusals:?}");
    }
}
