//! The game server: sessions, rounds, wallets, stores, compliance and telemetry, for any game.

pub mod wire;
