//! The picture of a game that has no theme, for the lobby and its title screen.

use axum::body::Bytes;

use crate::{GameFolder, LoadedGame, embedded};

const NAMES: [&str; 4] = ["cover.svg", "cover.webp", "cover.png", "cover.jpg"];
const MAX_BYTES: u64 = 8 << 20;

pub struct Cover {
    folder: GameFolder,
    kind: String,
}

impl Cover {
    pub fn of(game: &LoadedGame) -> Self {
        Self { folder: game.folder.clone(), kind: game.game.info().kind.clone() }
    }

    /// The file's name and content. A variant with no picture of its own has that of its kind's shipped game.
    pub fn read(&self) -> Option<(&'static str, Bytes)> {
        let in_folder = |folder| NAMES.into_iter().find_map(|name| Some((name, read(folder, name)?)));
        let shipped = GameFolder::Shipped(self.kind.clone());
        in_folder(&self.folder).or_else(|| in_folder(&shipped))
    }
}

fn read(folder: &GameFolder, name: &str) -> Option<Bytes> {
    match folder {
        GameFolder::Shipped(id) => embedded::game_file(id, name).map(Bytes::from_static),
        GameFolder::Disk(folder) => {
            let path = folder.join(name);
            path.metadata().ok().filter(|file| file.is_file() && file.len() <= MAX_BYTES)?;
            std::fs::read(path).ok().map(Bytes::from)
        }
    }
}
