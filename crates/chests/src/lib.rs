//! Chests, a clicker with upgrades and rebirths.
