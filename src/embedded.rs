//! The files that the build put into the binary. Only the games are there without the `web` feature.

/// Files by path, with `/` between folders, sorted.
pub type Files = &'static [(&'static str, &'static [u8])];

// GAMES, PAGES, SOURCE_MAPS and PACKAGES.
include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

fn find(files: Files, path: &str) -> Option<&'static [u8]> {
    files.binary_search_by_key(&path, |(name, _)| name).ok().map(|index| files[index].1)
}

/// The shipped games' ids.
pub fn game_ids() -> Vec<&'static str> {
    let folders = GAMES.iter().filter_map(|(path, _)| path.strip_suffix("/game.json"));
    let mut ids: Vec<_> = folders.filter(|id| !id.contains('/')).collect();
    // By path, `numbers-classic/` would come before `numbers/`.
    ids.sort_unstable();
    ids
}

/// A file of a shipped game's folder, such as `game.json`.
pub fn game_file(id: &str, path: &str) -> Option<&'static [u8]> {
    find(GAMES, &format!("{id}/{path}"))
}

/// Every file of a shipped game's theme, by its path in the theme's folder.
pub fn theme_files(id: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let folder = format!("{id}/theme/");
    GAMES.iter().filter_map(move |&(path, bytes)| Some((path.strip_prefix(&folder)?, bytes)))
}

/// A built page or one of its assets.
pub fn page_file(path: &str) -> Option<&'static [u8]> {
    find(PAGES, path)
}

/// The pages' source maps, by names such as `play-1a2b3c.js.map`. They are never served.
pub fn source_maps() -> Files {
    SOURCE_MAPS
}

/// The third-party fonts and icons, laid out as in `node_modules`.
pub fn packages() -> Files {
    PACKAGES
}

/// The notices of the third-party code, fonts and art in the pages.
pub fn notices() -> Option<&'static [u8]> {
    find(PACKAGES, "notices.txt")
}
