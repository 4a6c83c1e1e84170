//! Two tiny games that between them use every part of the `Game` trait.

pub mod catch;
pub mod duel;
