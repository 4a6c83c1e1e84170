//! A packed theme, and its folder on disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::folder::{extension, read_bounded};
use crate::manifest::{FileEntry, MANIFEST_FORMAT, SignedManifest, ThemeManifest};
use crate::{PackError, Problem, StudioKey};

const MANIFEST: &str = "manifest.json";
const MAX_OUTPUT_BYTES: u64 = 128 << 20;

/// The files that a manifest lists.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Output(BTreeMap<String, Vec<u8>>);

impl Output {
    /// Adds a file under a name that holds its hash, so that browsers may keep it for good.
    pub fn add(&mut self, label: &str, extension: &str, bytes: Vec<u8>) -> String {
        let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
        let label: String = label.chars().take(40).map(plain).collect();
        let path = format!("{label}.{}.{extension}", &sha256(&bytes)[..12]);
        self.0.insert(path.clone(), bytes);
        path
    }

    pub fn entries(&self) -> BTreeMap<String, FileEntry> {
        let entry = |bytes: &Vec<u8>| FileEntry { sha256: sha256(bytes), bytes: bytes.len() as u64 };
        self.0.iter().map(|(path, bytes)| (path.clone(), entry(bytes))).collect()
    }
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// A theme as the browser loads it.
#[derive(Debug, Clone, PartialEq)]
pub struct Packed {
    pub(crate) manifest: ThemeManifest,
    pub(crate) output: Output,
}

impl Packed {
    /// What it holds.
    pub fn manifest(&self) -> &ThemeManifest {
        &self.manifest
    }

    /// A file that the manifest lists.
    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.output.0.get(path).map(Vec::as_slice)
    }

    /// The paths of the files that pages link to without reading the manifest, by their fixed names.
    pub fn aliases(&self) -> BTreeMap<&'static str, &str> {
        let lobby = &self.manifest.lobby;
        let notices = self.manifest.files.keys().filter(|path| path.ends_with(".txt"));
        [("lobby.webp", lobby.webp.as_str()), ("lobby.png", lobby.png.as_str())]
            .into_iter()
            .chain(notices.map(|path| ("notices.txt", path.as_str())))
            .collect()
    }

    /// The text of `manifest.json`.
    pub fn signed_manifest(&self, key: &StudioKey) -> String {
        let payload = to_json(&self.manifest);
        let signature = key.sign_hex(payload.as_bytes());
        to_json(&SignedManifest { format: MANIFEST_FORMAT, key: key.public_hex(), signature, payload })
    }

    /// The most that a browser loads before the first spin: the best WebP of everything, and every font.
    pub fn bytes_before_first_spin(&self) -> u64 {
        let ThemeManifest { files, bundles, fonts, .. } = &self.manifest;
        let size = |path: &String| files.get(path).map_or(0, |file| file.bytes);
        let bundle = |name: &str| -> u64 {
            let best = bundles.get(name).into_iter().flatten().filter_map(|atlas| atlas.variants.last());
            best.map(|variant| size(&variant.picture.webp)).sum()
        };
        let fonts: u64 = fonts.faces.iter().map(|face| size(&face.file)).sum();
        let manifest = to_json(&self.manifest).len() as u64;
        manifest + fonts + bundle("main") + bundle("base/landscape").max(bundle("base/portrait"))
    }

    /// Writes a folder that any web server can serve. It must be new, empty or written by this method before;
    /// only the files of that earlier pack are removed.
    pub fn write(&self, folder: &Path, key: &StudioKey) -> Result<(), PackError> {
        let earlier = fs::read(folder.join(MANIFEST)).ok().and_then(|bytes| {
            let signed: SignedManifest = serde_json::from_slice(&bytes).ok()?;
            serde_json::from_str::<ThemeManifest>(&signed.payload).ok()
        });
        if earlier.is_none() && fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
            let message = "it holds files that are not a packed theme. Name a new or empty folder.";
            return Err(Problem::new(folder.display().to_string(), message).into());
        }
        self.write_files(folder)?;
        for (alias, path) in self.aliases() {
            write_file(&folder.join(alias), self.file(path).unwrap_or_default())?;
        }
        write_file(&folder.join(MANIFEST), self.signed_manifest(key).as_bytes())?;
        let stale = earlier.into_iter().flat_map(|manifest| manifest.files.into_keys());
        for path in stale.filter(|path| is_plain_name(path) && self.file(path).is_none()) {
            // A leftover does no harm.
            let _ = fs::remove_file(folder.join(path));
        }
        Ok(())
    }

    pub(crate) fn write_files(&self, folder: &Path) -> Result<(), Problem> {
        fs::create_dir_all(folder).map_err(|error| Problem::io(folder, "create", &error))?;
        self.output.0.iter().try_for_each(|(path, bytes)| write_file(&folder.join(path), bytes))
    }

    /// Reads the files of a manifest back, unless one is missing or changed.
    pub(crate) fn read_files(manifest: ThemeManifest, folder: &Path) -> Option<Self> {
        let read = |(path, entry): (&String, &FileEntry)| {
            let bytes =
                is_plain_name(path).then(|| read_bounded(&folder.join(path), MAX_OUTPUT_BYTES).ok())??;
            (sha256(&bytes) == entry.sha256).then(|| (path.clone(), bytes))
        };
        let output = Output(manifest.files.iter().map(read).collect::<Option<_>>()?);
        Some(Self { manifest, output })
    }
}

fn is_plain_name(path: &str) -> bool {
    !path.contains(['/', '\\', ':'])
}

pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("manifests have only string keys")
}

pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    fs::write(path, bytes).map_err(|error| Problem::io(path, "write", &error))
}

/// The `Content-Type` of a file of a theme or a page.
pub fn media_type(path: &str) -> &'static str {
    match extension(path).as_str() {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "json" | "webmanifest" => "application/json",
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "webp" => "image/webp",
        "jpg" | "jpeg" => "image/jpeg",
        "ico" => "image/x-icon",
        "woff2" => "font/woff2",
        "woff" => "font/woff",
        "ttf" => "font/ttf",
        "otf" => "font/otf",
        "opus" | "ogg" => "audio/ogg",
        "webm" => "audio/webm",
        "m4a" => "audio/mp4",
        "aac" => "audio/aac",
        "mp3" => "audio/mpeg",
        "wav" => "audio/wav",
        _ => "application/octet-stream",
    }
}
