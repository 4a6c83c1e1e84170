//! What is stored of players, sessions and rounds. Every `data` column's JSON is a released format: add fields
//! with defaults, and never rename one.

mod round;
mod seat;
mod table;

pub(crate) use round::{Draft, RoundData, RoundRecord, RunRecord, StoredProof};
pub(crate) use seat::Seat;
pub(crate) use table::{Player, PlayerClocks, SessionData, SessionRecord, Table, Terms};

pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("records have only text keys")
}
