//! What is stored of players, sessions, rounds and runs. Every `data` column's JSON is a released format: add fields
//! with defaults, and never rename one.

mod profile;
pub(crate) mod ranks;
mod round;
mod run;
mod seat;
mod table;

pub(crate) use profile::{Board, ProfileData, nickname};
pub(crate) use round::{Draft, RoundData, RoundRecord, RunRecord, StoredProof};
pub(crate) use run::{PausedState, RunData, RunRow};
pub(crate) use seat::Seat;
pub(crate) use table::{Player, PlayerClocks, SessionData, SessionRecord, Table, Terms};

pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("records have only text keys")
}
