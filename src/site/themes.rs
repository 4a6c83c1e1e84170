//! One game's theme while it is served: packed when first wanted, and again after its files change.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use oddsmith_pack::{Folder, Packed, StudioKey, Theme};
use tokio::sync::Mutex;

use super::packing::{self, ThemeSource};
use super::reply::{Asset, Caching};
use crate::{LoadedGame, output};

const MANIFEST: &str = "manifest.json";
/// However many requests come, the folder is looked at no more often.
const LOOK_EVERY: Duration = Duration::from_millis(500);

type Files = HashMap<String, Asset>;

/// No version of the theme has packed.
pub struct Broken;

pub struct ServedTheme {
    source: ThemeSource,
    key: StudioKey,
    packer: Arc<Mutex<Packer>>,
    /// The newest version, then the one before, which a player may be half way through loading.
    versions: RwLock<Vec<Files>>,
}

struct Packer {
    /// Checked, and not yet drawn.
    waiting: Option<Theme>,
    stamp: Option<u64>,
    looked: Option<Instant>,
}

impl ServedTheme {
    pub fn open(game: &LoadedGame, key: &StudioKey) -> miette::Result<Self> {
        let source = ThemeSource::of(game);
        let stamp = source.on_disk().map(Folder::stamp);
        let packer = Packer { waiting: Some(source.open().map_err(packing::report)?), stamp, looked: None };
        Ok(Self {
            source,
            key: key.clone(),
            packer: Arc::new(Mutex::new(packer)),
            versions: RwLock::default(),
        })
    }

    pub async fn file(self: &Arc<Self>, name: &str) -> Result<Option<Asset>, Broken> {
        // A name with a hash in it cannot have changed.
        if name.matches('.').count() > 1
            && let Ok(Some(asset)) = self.find(name)
        {
            return Ok(Some(asset));
        }
        self.clone().refresh().await;
        self.find(name)
    }

    fn find(&self, name: &str) -> Result<Option<Asset>, Broken> {
        let versions = self.versions.read().unwrap_or_else(PoisonError::into_inner);
        versions.first().ok_or(Broken)?;
        Ok(versions.iter().find_map(|files| files.get(name)).cloned())
    }

    /// Returns when the newest version that packs is being served.
    pub async fn refresh(self: Arc<Self>) {
        let mut packer = self.packer.clone().lock_owned().await;
        if packer.looked.is_none_or(|looked| looked.elapsed() >= LOOK_EVERY) {
            // The lock goes with the work, which ends even if the request is dropped.
            let _ = tokio::task::spawn_blocking(move || self.pack_if_changed(&mut packer)).await;
        }
    }

    fn pack_if_changed(&self, packer: &mut Packer) {
        packer.looked = Some(Instant::now());
        let stamp = self.source.on_disk().map(Folder::stamp);
        let waiting = packer.waiting.take().map(Ok);
        let theme = if std::mem::replace(&mut packer.stamp, stamp) == stamp {
            waiting
        } else {
            Some(self.source.open())
        };
        match theme.map(|theme| packing::pack(&theme?)) {
            Some(Ok(packed)) => {
                let files = self.files(&packed);
                let mut versions = self.versions.write().unwrap_or_else(PoisonError::into_inner);
                versions.insert(0, files);
                versions.truncate(2);
            }
            Some(Err(error)) => output::note(format_args!("error: a theme could not be packed:\n{error}")),
            None => {}
        }
    }

    fn files(&self, packed: &Packed) -> Files {
        let asset = |name: &str, path: &str, caching| {
            (
                name.to_owned(),
                Asset::new(name, Bytes::copy_from_slice(packed.file(path).unwrap_or_default()), caching),
            )
        };
        let manifest = Asset::new(MANIFEST, packed.signed_manifest(&self.key).into(), Caching::Revalidate);
        let hashed = packed.manifest().files.keys().map(|path| asset(path, path, Caching::Forever));
        let aliases = packed.aliases().into_iter().map(|(name, path)| asset(name, path, Caching::Revalidate));
        hashed.chain(aliases).chain([(MANIFEST.into(), manifest)]).collect()
    }
}
