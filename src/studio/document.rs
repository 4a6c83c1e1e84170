//! The game's file on disk, and the only other places where the studio writes.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use miette::{IntoDiagnostic, WrapErr, miette};
use oddsmith_core::Digest;
use oddsmith_gamefile::{MAX_FILE_BYTES, Source, decode_text};
use serde::Serialize;

use crate::catalog::GAME_FILE;
use crate::output::FileProblems;
use crate::save;

/// For packed themes and the files that commands write on their way to the page.
const SCRATCH: &str = ".oddsmith-studio";
/// No more of the folder than this is watched.
const MAX_WATCHED: usize = 5000;

pub struct Document {
    pub folder: PathBuf,
    pub file: PathBuf,
    saving: Mutex<()>,
}

/// The file as it is now.
#[derive(Serialize)]
pub struct OnDisk {
    pub text: String,
    /// Changes with the file's bytes.
    pub revision: String,
}

pub enum Saved {
    Done(OnDisk),
    /// Nothing was written, since the file is no longer the one that the draft began from.
    Conflict(OnDisk),
}

impl Document {
    pub fn open(path: &Path) -> miette::Result<Self> {
        let file = if path.is_file() { path.to_owned() } else { path.join(GAME_FILE) };
        if !file.is_file() {
            let help = "name a game's folder, or start one with `oddsmith new`";
            return Err(miette!(help = help, "there is no {}", file.display()));
        }
        let folder = Path::new(".").join(file.parent().unwrap_or(path)).canonicalize().into_diagnostic()?;
        let file = folder.join(file.file_name().unwrap_or_default());
        let document = Self { folder, file, saving: Mutex::default() };
        document.read()?;
        Ok(document)
    }

    pub fn name(&self) -> String {
        self.file.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// A draft, as if it were the file.
    pub fn source(&self, text: &str) -> Source {
        let mut source = Source::new(self.name(), text);
        source.folder = Some(self.folder.clone());
        source
    }

    fn bytes(&self) -> miette::Result<Vec<u8>> {
        let failed = || format!("cannot read {}", self.file.display());
        if self.file.metadata().into_diagnostic().wrap_err_with(failed)?.len() > MAX_FILE_BYTES as u64 {
            return Err(miette!(
                help = "make it smaller",
                "{} is over {} MB",
                self.name(),
                MAX_FILE_BYTES >> 20
            ));
        }
        std::fs::read(&self.file).into_diagnostic().wrap_err_with(failed)
    }

    fn described(&self, bytes: &[u8]) -> miette::Result<OnDisk> {
        let text = Source::from_bytes(self.name(), bytes).map_err(FileProblems)?.text;
        Ok(OnDisk { text, revision: Digest::of(bytes).to_string() })
    }

    pub fn read(&self) -> miette::Result<OnDisk> {
        self.described(&self.bytes()?)
    }

    /// Replaces the file in one step, in its own encoding, if it still has the `revision`. A file that has gone is
    /// written again.
    pub fn save(&self, text: &str, revision: &str) -> miette::Result<Saved> {
        let _alone = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let old = if self.file.exists() { Some(self.bytes()?) } else { None };
        if let Some(old) = old.as_ref().filter(|old| Digest::of(old).to_string() != revision) {
            return Ok(Saved::Conflict(self.described(old)?));
        }
        let bytes = encoded_like(&Source::new("", text).text, &old.unwrap_or_default());
        save::replace(self.confined(&self.file)?, &bytes)?;
        Ok(Saved::Done(self.described(&bytes)?))
    }

    /// Keeps the losing side of a conflict in a new file beside the game's, and gives its name.
    pub fn keep_copy(&self, text: &str) -> miette::Result<String> {
        let _alone = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let mut names = (1..).map(|number| format!("{stem}.conflict-{number}.json"));
        let name = names.find(|name| self.folder.join(name).symlink_metadata().is_err()).unwrap_or_default();
        save::replace(&self.folder.join(&name), text.as_bytes())?;
        Ok(name)
    }

    /// The scratch folder, made on first use.
    pub fn scratch(&self) -> miette::Result<PathBuf> {
        let folder = self.folder.join(SCRATCH);
        let ignore = self.confined(&folder)?.join(".gitignore");
        if ignore.symlink_metadata().is_err() {
            save::replace(&ignore, b"*\n")?;
        }
        Ok(folder)
    }

    fn confined<'a>(&self, path: &'a Path) -> miette::Result<&'a Path> {
        if !path.is_symlink() || path.canonicalize().is_ok_and(|target| target.starts_with(&self.folder)) {
            return Ok(path);
        }
        Err(miette!(
            help = "open the studio on the folder that holds the real file",
            "{} is a link that leads out of the game's folder, and the studio writes only inside it",
            path.display()
        ))
    }

    /// Changes when the game's other files do, such as its tables and theme.
    pub fn stamp_of_others(&self) -> String {
        let mut found: Vec<(PathBuf, u64, Option<SystemTime>)> = Vec::new();
        let mut folders = vec![self.folder.clone()];
        while let Some(folder) = folders.pop().filter(|_| found.len() < MAX_WATCHED) {
            for entry in std::fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_WATCHED) {
                let name = entry.file_name().to_string_lossy().into_owned();
                let is_ours =
                    entry.path() == self.file || name.contains(".conflict-") || name.ends_with(".tmp");
                if is_ours || name.starts_with(['.', '~']) || name == "node_modules" || name == "target" {
                    continue;
                }
                let Ok(facts) = entry.metadata() else { continue };
                folders.extend(facts.is_dir().then(|| entry.path()));
                found.push((entry.path(), facts.len(), facts.modified().ok()));
            }
        }
        found.sort();
        BuildHasherDefault::<DefaultHasher>::new().hash_one(found).to_string()
    }
}

/// `text` with the encoding, byte order mark and line ends of the `old` file.
fn encoded_like(text: &str, old: &[u8]) -> Vec<u8> {
    let is_crlf = decode_text(old).is_ok_and(|old| old.contains("\r\n"));
    let has_mark = matches!(old, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0xEF, 0xBB, 0xBF, ..]);
    let lines = if is_crlf { text.replace('\n', "\r\n") } else { text.into() };
    let text = format!("{}{lines}", if has_mark { "\u{feff}" } else { "" });
    match old {
        [0xFF, 0xFE, ..] | [1..=127, 0, ..] => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] | [0, 1..=127, ..] => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}
