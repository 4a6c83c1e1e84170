//! Pebbles, a merging game on integer physics.
