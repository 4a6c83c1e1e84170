//! What the packer needs to know of a game.

/// The part that a symbol plays, which its generated picture shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It pays, alone or in a combination.
    Paying,
    /// It stands for others.
    Wild,
    /// It counts anywhere on the screen.
    Scatter,
    /// It carries a prize, which the game writes on it.
    Coin,
    /// It does nothing. It is drawn as a gap if its name says so, such as `BLANK` or `-`.
    Idle,
}

/// The game that a theme dresses.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Subject {
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) symbols: Vec<(String, Role)>,
}

impl Subject {
    /// A game without symbols. Left so, it takes whichever symbols the theme has.
    pub fn new(id: &str, title: &str) -> Self {
        Self { id: id.into(), title: title.into(), symbols: Vec::new() }
    }

    /// Adds a symbol. Add the most valuable first: those are shown in the lobby.
    #[must_use]
    pub fn with_symbol(mut self, name: &str, role: Role) -> Self {
        self.symbols.push((name.into(), role));
        self
    }
}
