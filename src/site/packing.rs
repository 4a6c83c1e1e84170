//! What `pack` and `serve` share: the studio's key and cache, and the way from a game to its theme.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use miette::miette;
use oddsmith_core::Setup;
use oddsmith_pack::{Cache, Folder, PackError, Packages, Packed, Role, StudioKey, Subject, Theme};
use serde_json::Value;

use crate::{GameFolder, LoadedGame, embedded, output};

/// The folder of a game's theme, beside its file.
const THEME_FOLDER: &str = "theme";

#[derive(clap::Args, Default)]
pub struct KeyOption {
    /// The key that signs themes, made on first use [default: ~/.config/oddsmith/studio-key.pem]
    #[arg(long, value_name = "FILE", env = "ODDSMITH_THEME_KEY")]
    pub theme_key: Option<PathBuf>,
}

impl KeyOption {
    pub fn path(&self) -> Option<PathBuf> {
        let usual = || Some(user_folder("XDG_CONFIG_HOME", "APPDATA", ".config")?.join("studio-key.pem"));
        self.theme_key.clone().or_else(usual)
    }

    pub fn is_named(&self) -> bool {
        self.theme_key.is_some()
    }

    pub fn exists(&self) -> bool {
        self.path().is_some_and(|path| path.exists())
    }

    pub fn open(&self) -> miette::Result<StudioKey> {
        let no_home =
            || miette!(help = "name a file with --theme-key", "there is no home folder to keep the key in");
        StudioKey::open_or_create(&self.path().ok_or_else(no_home)?).map_err(report)
    }
}

fn user_folder(xdg: &str, windows: &str, under_home: &str) -> Option<PathBuf> {
    let named = [xdg, windows]
        .into_iter()
        .filter_map(std::env::var_os)
        .map(PathBuf::from)
        .find(|path| path.is_absolute());
    Some(named.or_else(|| Some(std::env::home_dir()?.join(under_home)))?.join("oddsmith"))
}

pub fn report(error: PackError) -> miette::Report {
    miette!("{error}")
}

/// Where a theme is, and what it dresses.
pub struct ThemeSource {
    subject: Subject,
    /// On disk, the theme's own folder.
    folder: GameFolder,
}

impl ThemeSource {
    pub fn of(game: &LoadedGame) -> Self {
        let folder = match &game.folder {
            GameFolder::Disk(folder) => GameFolder::Disk(folder.join(THEME_FOLDER)),
            shipped => shipped.clone(),
        };
        Self { subject: subject(game), folder }
    }

    /// A folder of art with no game.
    pub fn bare(folder: &Path, id: &str) -> Self {
        Self { subject: Subject::new(id, id), folder: GameFolder::Disk(folder.into()) }
    }

    pub fn on_disk(&self) -> Option<&Path> {
        if let GameFolder::Disk(folder) = &self.folder { Some(folder) } else { None }
    }

    /// Checks the theme, and prints its warnings.
    pub fn open(&self) -> Result<Theme, PackError> {
        let built_in = Packages::built_in(embedded::packages());
        let (folder, packages) = match &self.folder {
            GameFolder::Disk(folder) => (Folder::read(folder)?, built_in.and_installed_near(folder)),
            GameFolder::Shipped(id) => {
                let mut folder = Folder::default();
                embedded::theme_files(id).for_each(|(path, bytes)| folder.insert(path, bytes));
                (folder, built_in)
            }
        };
        let theme = Theme::open(folder, self.subject.clone(), &packages)?;
        theme.warnings().iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
        Ok(theme)
    }
}

/// Packs through the user's cache.
pub fn pack(theme: &Theme) -> Result<Packed, PackError> {
    match user_folder("XDG_CACHE_HOME", "LOCALAPPDATA", ".cache") {
        Some(folder) => Cache::at(&folder.join("themes")).pack(theme),
        None => theme.pack(),
    }
}

/// Reads the symbols from the public rules sheet, so that any kind of game that lists some gets them drawn.
fn subject(game: &LoadedGame) -> Subject {
    let info = game.game.info();
    let sheet = game.game.sheet(&Setup::default()).unwrap_or_default();
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let features = list(&sheet["features"]);
    let role = |symbol: &Value| match &symbol["name"] {
        _ if !symbol["wild"].is_null() => Role::Wild,
        name if features.iter().any(|f| f["type"] == "holdAndSpin" && f["symbol"] == *name) => Role::Coin,
        name if features.iter().any(|f| f["start"]["symbol"] == *name) => Role::Scatter,
        _ if !symbol["scatterPays"].is_null() => Role::Scatter,
        _ if list(&symbol["pays"]).is_empty() => Role::Idle,
        _ => Role::Paying,
    };
    let top_pay = |symbol: &Value| list(&symbol["pays"]).iter().filter_map(|row| row["value"].as_u64()).max();
    let mut symbols = list(&sheet["symbols"]);
    symbols.sort_by_cached_key(|symbol| Reverse((role(symbol) == Role::Wild, top_pay(symbol))));
    symbols.iter().fold(Subject::new(&info.id, &info.title), |subject, symbol| {
        match symbol["name"].as_str() {
            Some(name) => subject.with_symbol(name, role(symbol)),
            None => subject,
        }
    })
}
