//! The studio's signing key.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use ed25519_compact::{KeyPair, SecretKey};

use crate::folder::read_bounded;
use crate::{PackError, Problem};

/// An Ed25519 key. On disk it is PKCS #8 PEM, as `openssl genpkey -algorithm ed25519` writes.
#[derive(Clone)]
pub struct StudioKey(KeyPair);

impl StudioKey {
    /// A new key that is stored nowhere.
    pub fn generate() -> Self {
        Self(KeyPair::generate())
    }

    /// Reads the key, or makes one that only its owner can read. A damaged file is refused, never replaced.
    pub fn open_or_create(path: &Path) -> Result<Self, PackError> {
        if !path.exists() {
            Self::generate().store(path).map_err(|error| Problem::io(path, "write", &error))?;
        }
        let text = oddsmith_gamefile::decode_text(&read_bounded(path, 1 << 20)?).unwrap_or_default();
        let secret = SecretKey::from_pem(&text.replace('\r', "")).ok();
        secret.and_then(|secret| KeyPair::try_from_seed(secret.seed()).ok()).map(Self).ok_or_else(|| {
            let message = "it is not an Ed25519 private key in PEM. Restore it, or move it away to have a new one made.";
            Problem::new(path.display().to_string(), message).into()
        })
    }

    /// Of two processes that race to make the key, one wins, and neither sees half a file.
    fn store(&self, path: &Path) -> std::io::Result<()> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let draft = path.with_extension(&self.public_hex()[..16]);
        let mut options = fs::OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.write(true).create_new(true).open(&draft)?;
        file.write_all(self.0.sk.to_pem().as_bytes())?;
        file.sync_all()?;
        drop(file);
        match fs::hard_link(&draft, path) {
            // Some file systems have no links.
            Err(error) if error.kind() != ErrorKind::AlreadyExists => fs::rename(&draft, path),
            _ => fs::remove_file(&draft),
        }
    }

    /// The public half, as pages name it.
    pub fn public_hex(&self) -> String {
        hex::encode(*self.0.pk)
    }

    pub(crate) fn sign_hex(&self, message: &[u8]) -> String {
        hex::encode(*self.0.sk.sign(message, None))
    }
}
