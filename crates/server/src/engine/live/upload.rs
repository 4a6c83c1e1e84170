//! The inputs of a transcript that is too long for one frame, as they arrive in parts.

use std::sync::Arc;

use oddsmith_core::Tick;
use serde_json::Value;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::run::MAX_RUN_INPUTS;
use crate::engine::{Engine, Reply};
use crate::records::to_json;
use crate::store::Access;
use crate::wire::{ProblemCode, Upload};

const MAX_BYTES: usize = 8_000_000;
const MAX_BYTES_ON_A_SERVER: usize = 4 * MAX_BYTES;
/// What an input takes besides its action's text.
const BYTES_AN_INPUT: usize = 32;

/// An input whose action is kept as JSON text, which is a small part of its size as a value.
pub(super) struct Packed {
    pub tick: Tick,
    action: Box<str>,
}

impl Packed {
    pub fn new(tick: Tick, action: &Value) -> Self {
        Self { tick, action: to_json(action).into() }
    }

    pub fn action(&self) -> Value {
        serde_json::from_str(&self.action).unwrap_or_default()
    }
}

/// The bytes that a server has left for uploads.
pub(crate) struct UploadRoom(Arc<Semaphore>);

impl Default for UploadRoom {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(MAX_BYTES_ON_A_SERVER)))
    }
}

/// Inputs, with the room that they hold until their replay ends.
#[derive(Default)]
pub(crate) struct Uploaded {
    pub(super) inputs: Vec<Packed>,
    room: Option<OwnedSemaphorePermit>,
}

impl Uploaded {
    fn with(mut self, part: Upload, room: &UploadRoom) -> Reply<Self> {
        if part.at as usize != self.inputs.len() {
            let held = self.inputs.len();
            return Err(ProblemCode::BadRequest.because(format!(
                "at is {}, and this socket holds {held} inputs; start again at 0",
                part.at
            )));
        }
        let inputs: Vec<_> = part.inputs.iter().map(|input| Packed::new(input.tick, &input.action)).collect();
        let bytes: usize = inputs.iter().map(|input| input.action.len() + BYTES_AN_INPUT).sum();
        let held = self.room.as_ref().map_or(0, OwnedSemaphorePermit::num_permits);
        if held + bytes > MAX_BYTES || self.inputs.len() + inputs.len() > MAX_RUN_INPUTS {
            return Err(ProblemCode::TooLarge.because(format!(
                "a run to watch may have {MAX_RUN_INPUTS} inputs and {MAX_BYTES} bytes; use `oddsmith replay`"
            )));
        }
        let mut taken = room.0.clone().try_acquire_many_owned(bytes as u32).map_err(|_| {
            ProblemCode::TooLarge.because("this server has no room for another long replay now; try later")
        })?;
        self.room.take().into_iter().for_each(|earlier| taken.merge(earlier));
        self.room = Some(taken);
        self.inputs.extend(inputs);
        Ok(self)
    }
}

impl Engine {
    /// Adds a part to what a socket holds. A refusal lets go of all of it.
    pub async fn upload(
        &self,
        token: &str,
        held: Uploaded,
        part: Upload,
        room: &UploadRoom,
    ) -> Reply<Uploaded> {
        self.seated(Access::Read, token, |context, _, table, _| context.run_game(table).map(drop)).await?;
        if part.at == 0 { Uploaded::default() } else { held }.with(part, room)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// One input that takes exactly this many bytes.
    fn part(at: u32, bytes: usize) -> Upload {
        let action = "a".repeat(bytes - BYTES_AN_INPUT - 2);
        serde_json::from_value(json!({ "at": at, "inputs": [{ "tick": 0, "action": action }] })).unwrap()
    }

    fn refusal(reply: Reply<Uploaded>) -> Option<ProblemCode> {
        reply.err().map(|problem| problem.code)
    }

    #[test]
    fn a_socket_and_a_server_each_hold_only_so_much() {
        let room = UploadRoom::default();
        let full = || Uploaded::default().with(part(0, MAX_BYTES), &room).unwrap();
        assert_eq!(refusal(full().with(part(1, 40), &room)), Some(ProblemCode::TooLarge));
        let others = [full(), full(), full(), full()];
        assert_eq!(refusal(Uploaded::default().with(part(0, 40), &room)), Some(ProblemCode::TooLarge));
        drop(others);
        assert_eq!(room.0.available_permits(), MAX_BYTES_ON_A_SERVER);
        assert_eq!(refusal(Uploaded::default().with(part(1, 40), &room)), Some(ProblemCode::BadRequest));
    }
}
