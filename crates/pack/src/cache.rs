//! Packed themes kept on disk, so that only a changed theme is drawn again.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::packed::{to_json, write_file};
use crate::{PackError, Packed, Theme};

/// Unsigned: an entry serves any key.
const PAYLOAD: &str = "payload.json";
const LOCK: &str = "lock";
const KEPT_ENTRIES: usize = 64;

/// A folder of packed themes. It is only ever a short cut: what cannot be read or written is packed anew.
#[derive(Debug, Clone)]
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    /// A cache in this folder, which is made when first needed.
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.into() }
    }

    /// The same as [`Theme::pack`].
    pub fn pack(&self, theme: &Theme) -> Result<Packed, PackError> {
        let entry = self.folder.join(theme.fingerprint());
        // Servers that start together wait for the first, and then find its work.
        let lock = fs::create_dir_all(&entry).and_then(|()| File::create(entry.join(LOCK)));
        let _held =
            lock.and_then(|file| file.set_modified(SystemTime::now()).and(file.lock()).map(|()| file));
        let manifest =
            fs::read(entry.join(PAYLOAD)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        if let Some(packed) = manifest.and_then(|manifest| Packed::read_files(manifest, &entry)) {
            return Ok(packed);
        }
        let packed = theme.pack()?;
        let payload = to_json(packed.manifest());
        let _ =
            packed.write_files(&entry).and_then(|()| write_file(&entry.join(PAYLOAD), payload.as_bytes()));
        self.evict();
        Ok(packed)
    }

    /// Removes the entries used longest ago.
    fn evict(&self) {
        let is_entry = |name: &str| name.len() == 64 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        let listed = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut entries: Vec<(SystemTime, PathBuf)> = listed
            .filter(|entry| entry.file_name().to_str().is_some_and(is_entry))
            .filter_map(|entry| {
                Some((fs::metadata(entry.path().join(LOCK)).ok()?.modified().ok()?, entry.path()))
            })
            .collect();
        entries.sort();
        for (_, path) in entries.iter().rev().skip(KEPT_ENTRIES) {
            let _ = fs::remove_dir_all(path);
        }
    }
}
