//! The bounded queues between a socket and the task that plays a run or a replay for it.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot};

use super::no_open_run;
use crate::engine::Reply;
use crate::records::to_json;
use crate::wire::{EndReason, ProblemCode, RunEnd, RunInput, RunUpdate, SocketPush, SocketReply};

const WAITING_INPUTS: usize = 256;

/// Frames for a socket to send. While it is full the run waits, and so a reader that has stalled holds little memory.
pub(crate) type Outbox = mpsc::Sender<String>;

/// The socket's end. Dropping it leaves the run.
pub(crate) struct Stream {
    inputs: mpsc::Sender<(u64, RunInput)>,
    silent: oneshot::Receiver<()>,
}

/// The task's end.
pub(super) struct Outlet {
    pub inputs: mpsc::Receiver<(u64, RunInput)>,
    link: Option<(Outbox, oneshot::Sender<()>)>,
    /// The tick and `seq` of the latest update.
    told: (u64, u32),
}

pub(super) fn connect(outbox: Outbox) -> (Stream, Outlet) {
    let ((sender, inputs), (speaking, silent)) = (mpsc::channel(WAITING_INPUTS), oneshot::channel());
    (Stream { inputs: sender, silent }, Outlet { inputs, link: Some((outbox, speaking)), told: (0, 0) })
}

impl Stream {
    /// Queues an input. Its reply, to the call `id`, will come through the outbox.
    pub fn send(&self, id: u64, input: RunInput) -> Reply<()> {
        self.inputs.try_send((id, input)).map_err(|error| match error {
            TrySendError::Full(_) => {
                ProblemCode::RateLimited.because("too many inputs are waiting; slow down")
            }
            TrySendError::Closed(_) => no_open_run(),
        })
    }

    pub fn has_ended(&self) -> bool {
        self.inputs.is_closed()
    }

    /// Resolves once the run is saved, and its last frame is in the outbox.
    pub async fn leave(self) {
        drop(self.inputs);
        let _ = self.silent.await;
    }
}

/// A panic in a game's rules ends only its own run, and the player is told.
pub(super) async fn guarded(work: impl Future<Output = Reply<()>>) -> Reply<()> {
    let failed = |_| Err(ProblemCode::Internal.because("the game's rules failed; see the server's log"));
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(failed)
}

impl Outlet {
    pub fn is_connected(&self) -> bool {
        self.link.is_some()
    }

    async fn send(&self, frame: impl serde::Serialize) {
        if let Some((outbox, _)) = &self.link {
            let _ = outbox.send(to_json(&frame)).await;
        }
    }

    pub async fn push(&mut self, update: Option<RunUpdate>) {
        if let Some(update) = update {
            self.told = (update.tick, update.seq);
            self.send(SocketPush { update }).await;
        }
    }

    pub async fn answer(&self, id: u64, reply: Reply<()>) {
        let result = reply.is_ok().then(|| serde_json::json!({}));
        self.send(SocketReply { id: Some(id), result, error: reply.err() }).await;
    }

    /// Reports a failure, refuses the inputs that still wait, and says no more.
    pub async fn close(&mut self, result: Reply<()>) {
        self.inputs.close();
        if let Err(problem) = result {
            let end = match problem.code {
                ProblemCode::NoOpenRun => RunEnd::new(EndReason::Replaced),
                _ => RunEnd { error: Some(problem), ..RunEnd::new(EndReason::Failed) },
            };
            let (tick, seq) = self.told;
            self.push(Some(RunUpdate { tick, seq, end: Some(end), ..RunUpdate::default() })).await;
        }
        while let Some((id, _)) = self.inputs.recv().await {
            self.answer(id, Err(no_open_run())).await;
        }
        self.link = None;
    }
}
