//! Equalizer, a duel of arithmetic cards.
