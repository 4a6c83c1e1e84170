//! Keeps SQLite's writer from waiting for the disk. One thread syncs the write-ahead log and only then lets the
//! transactions answer, while the writer is at the next group. Another copies the log into the database.

use std::fs::File;
use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};
use std::thread::JoinHandle;
use std::time::Duration;

use super::pool::Ended;
use super::sqlite::Sqlite;
use super::{Db, StoreError, Stored};

/// Often enough that the writer has little left to copy when it winds the log back.
const CHECKPOINT_PAUSE: Duration = Duration::from_millis(15);

/// Its threads end, and are waited for, once every sender is gone.
pub(super) struct Log(Vec<JoinHandle<()>>);

impl Log {
    /// `file` is the log. What is sent must already be written to it.
    pub fn start(file: File, mut checkpointer: Sqlite) -> Stored<(Self, Sender<Ended>)> {
        let (sender, ended) = channel();
        let (wake, woken) = sync_channel(1);
        let sync = move || {
            let _ = wake.try_send(());
            file.sync_data()
        };
        let checkpoint = move || {
            for () in woken {
                // A checkpoint that fails loses nothing: the log keeps what was not copied.
                let _ = checkpointer.query("PRAGMA wal_checkpoint(PASSIVE)", &[]);
                std::thread::sleep(CHECKPOINT_PAUSE);
            }
        };
        let named = |name: &str| std::thread::Builder::new().name(name.into());
        let threads = [
            named("sync").spawn(move || answer_when_synced(&ended, sync)),
            named("checkpoint").spawn(checkpoint),
        ];
        let threads = threads.into_iter().collect::<Result<_, _>>();
        Ok((Self(threads.map_err(|error| StoreError(error.to_string()))?), sender))
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            let _ = thread.join();
        }
    }
}

fn answer_when_synced(ended: &Receiver<Ended>, mut sync: impl FnMut() -> std::io::Result<()>) {
    // After one failure the system may have dropped the pages, and a later sync would succeed without them.
    let mut synced = Ok(());
    while let Ok(first) = ended.recv() {
        let groups: Vec<Ended> = std::iter::once(first).chain(ended.try_iter()).collect();
        synced = synced.and_then(|()| {
            sync()
                .map_err(|error| StoreError(format!("the disk failed to sync ({error}); restart the server")))
        });
        for mut group in groups {
            group.result = group.result.and(synced.clone());
            group.answer();
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;

    fn send(sender: &Sender<Ended>) -> oneshot::Receiver<Stored<()>> {
        let (done, answer) = oneshot::channel();
        sender.send(Ended { waiting: vec![done], result: Ok(()) }).unwrap();
        answer
    }

    #[test]
    fn a_transaction_waits_for_a_sync_that_began_after_it_and_one_failure_is_final() {
        let (sender, ended) = channel();
        let ((began, has_begun), (finish, outcomes)) = (channel(), channel());
        let thread = std::thread::spawn(move || {
            answer_when_synced(&ended, || {
                began.send(()).unwrap();
                outcomes.recv().unwrap()
            });
        });

        let mut first = send(&sender);
        has_begun.recv().unwrap();
        let mut second = send(&sender);
        assert!(first.try_recv().is_err());
        finish.send(Ok(())).unwrap();
        has_begun.recv().unwrap();
        assert!(first.try_recv().unwrap().is_ok());
        assert!(second.try_recv().is_err());

        finish.send(Err(std::io::Error::other("no space"))).unwrap();
        assert!(second.blocking_recv().unwrap().is_err());
        finish.send(Ok(())).unwrap();
        assert!(send(&sender).blocking_recv().unwrap().unwrap_err().0.contains("no space"));
        drop(sender);
        thread.join().unwrap();
    }
}
