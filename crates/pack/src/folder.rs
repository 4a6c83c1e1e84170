//! A theme's files, in memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use oddsmith_gamefile::{decode_text, nearest, quoted};
use unicode_normalization::UnicodeNormalization;

use crate::{PackError, Problem};

const MAX_ENTRIES: usize = 5000;
const MAX_DEPTH: usize = 8;
pub(crate) const MAX_FILE_BYTES: u64 = 32 << 20;
const MAX_TOTAL_BYTES: u64 = 256 << 20;

pub(crate) const IMAGES: &[&str] = &["svg", "png", "webp", "jpg", "jpeg"];
/// Best first.
pub(crate) const SOUNDS: &[&str] = &["opus", "ogg", "webm", "m4a", "aac", "mp3", "wav"];
const OTHERS: &[&str] = &["json", "woff2", "woff", "ttf", "otf", "txt"];

/// A theme's files, by paths with `/` between folders.
#[derive(Debug, Clone, Default)]
pub struct Folder {
    /// Where it was read from, for messages.
    root: PathBuf,
    pub(crate) files: BTreeMap<String, Cow<'static, [u8]>>,
    /// The first of the paths that have each [`folded`] spelling.
    spellings: BTreeMap<String, String>,
}

#[derive(Hash)]
struct Listed {
    name: String,
    path: PathBuf,
    bytes: u64,
    modified: Option<SystemTime>,
}

impl Folder {
    /// Reads the files of a folder that a theme can use, such as no Photoshop file. A missing folder is empty.
    pub fn read(root: &Path) -> Result<Self, PackError> {
        let mut folder = Self { root: root.into(), ..Self::default() };
        for file in list(root)? {
            folder.insert(&file.name, read_bounded(&file.path, MAX_FILE_BYTES)?);
        }
        Ok(folder)
    }

    /// A number that changes when [`Folder::read`] would give something else. It reads no file.
    pub fn stamp(root: &Path) -> u64 {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        BuildHasherDefault::<DefaultHasher>::new().hash_one(list(root).ok())
    }

    /// Adds or replaces a file.
    pub fn insert(&mut self, path: &str, bytes: impl Into<Cow<'static, [u8]>>) {
        self.files.insert(path.into(), bytes.into());
        let first = self.spellings.entry(folded(path)).or_insert_with(|| path.into());
        *first = first.as_str().min(path).into();
    }

    pub(crate) fn get(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(AsRef::as_ref)
    }

    pub(crate) fn text(&self, path: &str) -> Result<String, Problem> {
        let bytes = self.get(path).unwrap_or_default();
        decode_text(bytes).map_err(|_| {
            self.problem(path, "it is not a PNG, JPEG or WebP, nor UTF-8 or UTF-16 text. Export it again.")
        })
    }

    pub(crate) fn problem(&self, path: &str, message: impl Into<String>) -> Problem {
        let place = if path.contains(':') { path.into() } else { self.root.join(path).display().to_string() };
        Problem::new(place, message)
    }

    /// The files named `stem` plus one of `extensions`, in their order. Case counts only to break a tie.
    pub(crate) fn named(&self, stem: &str, extensions: &[&str]) -> Vec<String> {
        let with = |extension: &&str| self.spelled(&format!("{stem}.{extension}"));
        extensions.iter().filter_map(with).collect()
    }

    /// The file that `written` means inside the file `from`, or why there is none.
    pub(crate) fn resolve(&self, from: &str, written: &str) -> Result<String, String> {
        let path = join(from, written)?;
        self.spelled(&path).ok_or_else(|| {
            if written.starts_with("npm:") {
                return format!(
                    "{} is not built in or installed. Run `npm install` for it in the game's folder.",
                    quoted(written)
                );
            }
            let known = [IMAGES, SOUNDS, OTHERS].concat();
            if !known.contains(&extension(&path).as_str()) {
                return format!(
                    "{} is not a kind of file that a theme can use: {}.",
                    quoted(written),
                    known.join(", ")
                );
            }
            let near =
                nearest(&path, self.files.keys().map(String::as_str).filter(|name| !name.contains(':')));
            let fix = near
                .map_or("Add it, or mend the name.".into(), |near| format!("Did you mean {}?", quoted(near)));
            format!("there is no file {} in the theme's folder. {fix}", quoted(&path))
        })
    }

    /// A theme made on Windows or macOS must work on a server that tells `Logo.PNG` from `logo.png`.
    fn spelled(&self, path: &str) -> Option<String> {
        if self.files.contains_key(path) {
            return Some(path.into());
        }
        self.spellings.get(&folded(path)).cloned()
    }
}

/// A name without its letter case, and with its accents in one form: macOS keeps them apart in the names of files.
pub(crate) fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

/// The path of `written` from the theme's root.
pub(crate) fn join(from: &str, written: &str) -> Result<String, String> {
    if written.starts_with("npm:") {
        return Ok(written.into());
    }
    let outside = || {
        format!(
            "{} is outside the theme's folder. Copy the file in, and use a relative path.",
            quoted(written)
        )
    };
    if written.contains(':') || written.starts_with(['/', '\\']) {
        return Err(outside());
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(outside)?),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

/// In lower case.
pub(crate) fn extension(path: &str) -> String {
    path.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

pub(crate) fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

pub(crate) fn read_bounded(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::io(path, "read", &error))?;
    if bytes.len() as u64 > limit { Err(too_large(path, limit)) } else { Ok(bytes) }
}

fn too_large(path: &Path, limit: u64) -> Problem {
    let message =
        format!("it is over the limit of {} MB. Export smaller files, or move some out.", limit >> 20);
    Problem::new(path.display().to_string(), message)
}

fn list(root: &Path) -> Result<Vec<Listed>, Problem> {
    let mut files = Vec::new();
    let mut folders = if root.exists() { vec![(root.to_path_buf(), String::new())] } else { Vec::new() };
    let mut entries = 0;
    while let Some((folder, prefix)) = folders.pop() {
        let refuse = |message: String| Err(Problem::new(folder.display().to_string(), message));
        if prefix.matches('/').count() > MAX_DEPTH {
            return refuse(format!(
                "it is over {MAX_DEPTH} folders deep. Move it up, or remove a looping link."
            ));
        }
        for entry in fs::read_dir(&folder).map_err(|error| Problem::io(&folder, "list", &error))? {
            let entry = entry.map_err(|error| Problem::io(&folder, "list", &error))?;
            entries += 1;
            if entries > MAX_ENTRIES {
                return refuse(format!(
                    "a theme holds at most {MAX_ENTRIES} files. Move the unused ones out."
                ));
            }
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            if name.starts_with('.') || name == "node_modules" || name == "__MACOSX" {
                continue;
            }
            if path.is_dir() {
                folders.push((path, format!("{prefix}{name}/")));
            } else if [IMAGES, SOUNDS, OTHERS].concat().contains(&extension(&name).as_str()) {
                let facts = fs::metadata(&path).map_err(|error| Problem::io(&path, "read", &error))?;
                if facts.len() > MAX_FILE_BYTES {
                    return Err(too_large(&path, MAX_FILE_BYTES));
                }
                if facts.is_file() {
                    let name = format!("{prefix}{name}");
                    files.push(Listed { name, path, bytes: facts.len(), modified: facts.modified().ok() });
                }
            }
        }
    }
    if files.iter().map(|file| file.bytes).sum::<u64>() > MAX_TOTAL_BYTES {
        return Err(too_large(root, MAX_TOTAL_BYTES));
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}
